//! The typed views of PersistentVolumeClaims, PersistentVolumes and StorageClasses.

use super::node::{Node, NodeSelectorTerm};
use crate::api::{Json, Key, Object, Selector, Text, kind, quantity, schema::Type};

/// The annotations and finalizers by which the storage controllers tell each other what they have done.
pub mod mark {
    pub const BIND_COMPLETED: &str = "pv.kubernetes.io/bind-completed";
    pub const BOUND_BY_CONTROLLER: &str = "pv.kubernetes.io/bound-by-controller";
    pub const CLAIM_PROTECTION: &str = "kubernetes.io/pvc-protection";
    pub const PROVISIONED_BY: &str = "pv.kubernetes.io/provisioned-by";
    pub const PROVISIONER: &str = "volume.kubernetes.io/storage-provisioner";
    pub const BETA_PROVISIONER: &str = "volume.beta.kubernetes.io/storage-provisioner";
    pub const SELECTED_NODE: &str = "volume.kubernetes.io/selected-node";
    pub const VOLUME_PROTECTION: &str = "kubernetes.io/pv-protection";
}

/// In the order in which kubectl prints them, with their short forms.
const ACCESS_MODES: [(&str, &str); 4] = [
    ("ReadWriteOnce", "RWO"),
    ("ReadOnlyMany", "ROX"),
    ("ReadWriteMany", "RWX"),
    ("ReadWriteOncePod", "RWOP"),
];

/// As in `RWO,ROX`.
pub fn short_access_modes(modes: &Json) -> String {
    let listed = ACCESS_MODES.iter().filter(|(mode, _)| modes.contains(mode));
    listed.map(|(_, short)| *short).collect::<Vec<_>>().join(",")
}

view! {
    /// What claims and volumes have in common.
    Storage: Object
}
view!(VolumeClaim: Storage);
view!(PersistentVolume: Storage);
view!(StorageClass: Object);

impl Storage {
    pub fn phase(&self) -> &str {
        self.at("status.phase").str()
    }

    /// The phase, unless it is on its way out.
    pub fn status_word(&self) -> &str {
        if self.is_deleting() { "Terminating" } else { self.phase() }
    }

    /// Empty for no class. Old manifests name it in an annotation.
    pub fn class_name(&self) -> &str {
        self.annotations()
            .find("volume.beta.kubernetes.io/storage-class")
            .unwrap_or(self.at("spec.storageClassName"))
            .str()
    }

    pub fn class_key(&self) -> Key {
        Key::global(kind::STORAGE_CLASS, self.class_name())
    }

    pub fn access_modes(&self) -> &Json {
        self.at("spec.accessModes")
    }

    pub fn volume_mode(&self) -> &Json {
        self.at("spec.volumeMode")
    }

    pub fn has_mark(&self, annotation: &str) -> bool {
        self.annotations().find(annotation).is_some()
    }
}

impl VolumeClaim {
    pub fn request(&self) -> &Json {
        self.at("spec.resources.requests.storage")
    }

    /// The volume that it is bound to, or that it asks for by name.
    pub fn volume(&self) -> Option<Key> {
        self.spec().find("volumeName").map(|name| Key::global(kind::VOLUME, name.str()))
    }

    /// The size of its volume, as kubectl shows it.
    pub fn capacity(&self) -> &str {
        let unknown = if self.volume().is_some() { "0" } else { "" };
        self.at("status.capacity").find("storage").map_or(unknown, Json::str)
    }

    /// For one that is bound.
    pub fn wants_to_grow(&self) -> bool {
        quantity::milli(self.request()) > quantity::milli(self.at("status.capacity.storage"))
    }

    pub fn is_bound(&self) -> bool {
        self.has("spec.volumeName") && self.has_mark(mark::BIND_COMPLETED)
    }

    /// One that asks for the class "" wants none. One that does not say gets the default.
    pub fn leaves_class_open(&self) -> bool {
        !self.has("spec.storageClassName") && self.class_name().is_empty()
    }

    pub fn with_class(&self, class: &Object) -> Json {
        self.with("spec.storageClassName", class.name())
    }

    pub fn has_selector(&self) -> bool {
        self.has("spec.selector")
    }

    pub fn is_for_one_pod(&self) -> bool {
        self.access_modes().contains("ReadWriteOncePod")
    }

    /// Where the scheduler wants its volume made. Empty if it has not said.
    pub fn selected_node(&self) -> &str {
        self.annotation(mark::SELECTED_NODE)
    }

    pub fn bound_to(&self, volume: &PersistentVolume) -> Json {
        let mut claim = self.with_annotation(mark::BIND_COMPLETED, "yes");
        if self.volume().is_none() {
            claim = claim.with_annotation(mark::BOUND_BY_CONTROLLER, "yes");
        }
        claim.with("spec.volumeName", volume.name())
    }

    /// Why it cannot have the volume that it names, in the binder's words.
    pub fn objection_to(&self, volume: &PersistentVolume) -> Option<String> {
        let has_mode = |mode: &Json| volume.access_modes().contains(mode.str());
        let why = match () {
            _ if volume.is_deleting() => {
                return Some(format!("the volume is marked for deletion \"{}\"", volume.name()));
            }
            _ if volume.size() < quantity::milli(self.request()) => "requested PV is too small",
            _ if volume.class_name() != self.class_name() => "storageClassName does not match",
            _ if volume.volume_mode() != self.volume_mode() => "incompatible volumeMode",
            _ if !self.access_modes().items().iter().all(has_mode) => "incompatible accessMode",
            _ => return None,
        };
        Some(why.to_owned())
    }

    /// For a volume that is set aside for it, which need not be of its class.
    pub fn could_take(&self, volume: &PersistentVolume) -> bool {
        !volume.is_deleting()
            && volume.size() >= quantity::milli(self.request())
            && volume.volume_mode() == self.volume_mode()
    }

    /// Of volumes that nobody has claimed, one with the fewest access modes to spare, and of those the smallest.
    pub fn best_of(&self, volumes: impl Iterator<Item = PersistentVolume>) -> Option<PersistentVolume> {
        let selector = Selector::from_label_selector(self.at("spec.selector"));
        volumes
            .filter(|volume| volume.phase() == "Available" && selector.matches(volume.labels()))
            .filter(|volume| self.objection_to(volume).is_none())
            .min_by_key(|volume| (volume.access_modes().items().len(), volume.size()))
    }
}

impl PersistentVolume {
    pub fn capacity(&self) -> &Json {
        self.at("spec.capacity")
    }

    /// In thousandths of a byte.
    pub fn size(&self) -> i128 {
        quantity::milli(self.capacity().get("storage"))
    }

    /// The claim that it is bound to or set aside for.
    pub fn claim(&self) -> Option<Key> {
        let reference = self.spec().find("claimRef")?;
        Some(Key::new(kind::CLAIM, reference.get("namespace").str(), reference.get("name").str()))
    }

    /// Empty while it is only set aside for a name.
    pub fn claim_uid(&self) -> &str {
        self.at("spec.claimRef.uid").str()
    }

    /// A new claim of the same name is another claim.
    pub fn is_for(&self, claim: &VolumeClaim) -> bool {
        self.claim().as_ref() == Some(claim.key())
            && (self.claim_uid().is_empty() || *claim.uid() == self.claim_uid())
    }

    pub fn bound_to(&self, claim: &VolumeClaim) -> Json {
        let reference = claim.reference().with("resourceVersion", claim.resource_version().to_string());
        let volume = self.with("spec.claimRef", reference);
        if self.is_for(claim) { volume } else { volume.with_annotation(mark::BOUND_BY_CONTROLLER, "yes") }
    }

    /// A reference that a person wrote keeps its name.
    pub fn unbound(&self) -> Json {
        let part =
            if self.has_mark(mark::BOUND_BY_CONTROLLER) { "spec.claimRef" } else { "spec.claimRef.uid" };
        self.with(part, Json::Null).with_annotation(mark::BOUND_BY_CONTROLLER, Json::Null)
    }

    /// `Retain`, `Delete` or `Recycle`.
    pub fn reclaim_policy(&self) -> &str {
        self.at("spec.persistentVolumeReclaimPolicy").str()
    }

    /// Empty if a person made it.
    pub fn provisioner(&self) -> &str {
        self.annotation(mark::PROVISIONED_BY)
    }

    /// The fields of a spec that say where the storage is. There should be one.
    pub fn sources(spec: &Json) -> Vec<&str> {
        let is_source =
            |field: &&str| Type::named("PersistentVolumeSpec").child(field).name().ends_with("Source");
        spec.entries().iter().map(|(field, _)| &**field).filter(is_source).collect()
    }

    pub fn is_of_csi_driver(&self) -> bool {
        self.has("spec.csi")
    }

    pub fn host_path(&self) -> Option<&str> {
        self.spec().find("hostPath").map(|source| source.get("path").str())
    }

    pub fn can_be_reached_from(&self, node: &Node) -> bool {
        let terms = self.at("spec.nodeAffinity.required.nodeSelectorTerms");
        terms.is_null() || terms.items().iter().any(|term| NodeSelectorTerm(term).matches(node))
    }

    /// Where a pod on this node finds its files.
    pub fn location(&self, node: &str) -> Text {
        location_of(self.spec(), node).unwrap_or_else(|| self.uid().clone())
    }
}

/// Names the place that a volume source points to. A path on a node is another place on each node.
pub fn location_of(source: &Json, node: &str) -> Option<Text> {
    let (host, folder) = match source.find("nfs") {
        Some(share) => (share.get("server").str(), share),
        None => (node, source.find("hostPath").or(source.find("local"))?),
    };
    Some(format!("{host}:{}", folder.get("path").str().trim_end_matches('/')).into())
}

impl StorageClass {
    pub fn provisioner(&self) -> &str {
        self.get("provisioner").str()
    }

    pub fn can_provision(&self) -> bool {
        self.provisioner() != "kubernetes.io/no-provisioner"
    }

    pub fn reclaim_policy(&self) -> &str {
        self.get("reclaimPolicy").str()
    }

    /// Its claims are bound only once the scheduler has found a node for a pod that uses them.
    pub fn waits_for_first_consumer(&self) -> bool {
        self.get("volumeBindingMode").str() == "WaitForFirstConsumer"
    }

    pub fn allows_expansion(&self) -> bool {
        self.get("allowVolumeExpansion").is_true()
    }

    pub fn is_default(&self) -> bool {
        ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"]
            .iter()
            .any(|annotation| self.annotation(annotation) == "true")
    }

    /// Of several that say they are the default, the newest.
    pub fn default_among<'a>(classes: impl Iterator<Item = &'a Object>) -> Option<StorageClass> {
        classes.map(StorageClass::from).filter(StorageClass::is_default).min_by_key(|class| -class.created())
    }
}
