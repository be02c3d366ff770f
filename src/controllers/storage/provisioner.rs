//! A provisioner, for the classes that name `setpoint.example/disks`. Kubernetes has none: a cluster's vendor adds one.
//!
//! It wants a volume for each claim that is handed to it. It watches claims and the volumes that it has made. It makes
//! a volume on the node that the scheduler chose, or else on a network share, and deletes it once it is released.

use std::rc::Rc;

use crate::{
    api::{Json, Key, PersistentVolume, StorageClass, Text, VolumeClaim, kind, mark},
    apiserver::Change,
    runtime::{Action, Event, Observation, Observed, Outcome, Plan, Reconciler, Report, Summary, View},
};

const PROVISIONER: &str = "setpoint.example/disks";

pub struct Provisioner;

struct Order {
    claim: VolumeClaim,
    class: StorageClass,
}

struct ReleasedVolume(PersistentVolume);

impl Reconciler for Provisioner {
    fn name(&self) -> Text {
        Text::Fixed("disk-provisioner")
    }

    fn serves(&self) -> Option<Text> {
        Some(Text::Fixed(kind::STORAGE_CLASS))
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        let object = change.object();
        let is_its_own = |mark: &str| object.annotation(mark) == PROVISIONER;
        match object.kind() {
            kind::CLAIM if is_its_own(mark::PROVISIONER) => vec![object.key().clone()],
            kind::VOLUME if is_its_own(mark::PROVISIONED_BY) => vec![object.key().clone()],
            kind::STORAGE_CLASS => {
                view.store.awaiting_match(kind::CLAIM).map(|claim| claim.key().clone()).collect()
            }
            _ => Vec::new(),
        }
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let object = view.store.get(key).filter(|object| !object.is_deleting())?;
        if object.kind() == kind::VOLUME {
            let volume = PersistentVolume::from(object);
            let is_due = volume.phase() == "Released" && volume.reclaim_policy() == "Delete";
            return is_due.then(|| Rc::new(ReleasedVolume(volume)) as _);
        }
        let claim = VolumeClaim::from(object);
        let class = StorageClass::from(view.store.get(&claim.class_key())?);
        let is_served = claim.volume().is_some()
            || view.store.get(&Key::global(kind::VOLUME, &volume_name(&claim))).is_some();
        (claim.annotation(mark::PROVISIONER) == PROVISIONER && !is_served)
            .then(|| Rc::new(Order { claim, class }) as _)
    }
}

fn volume_name(claim: &VolumeClaim) -> String {
    format!("pvc-{}", claim.uid())
}

impl Order {
    /// It names its claim from the start, so that no other can take it.
    fn volume(&self) -> Json {
        let (claim, name) = (&self.claim, volume_name(&self.claim));
        let place = match claim.selected_node() {
            "" => obj! {"nfs": obj! {"server": "disks.setpoint.example", "path": format!("/{name}")}},
            node => {
                let on_it = obj! {"key": "kubernetes.io/hostname", "operator": "In", "values": list![node]};
                let terms = obj! {"nodeSelectorTerms": list![obj! {"matchExpressions": list![on_it]}]};
                obj! {"local": obj! {"path": format!("/disks/{name}")}, "nodeAffinity": obj! {"required": terms}}
            }
        };
        let spec = obj! {
            "accessModes": claim.access_modes(),
            "capacity": obj! {"storage": claim.request()},
            "claimRef": claim.reference(),
            "persistentVolumeReclaimPolicy": self.class.reclaim_policy(),
            "storageClassName": self.class.name(),
            "volumeMode": claim.volume_mode(),
        };
        let volume = obj! {"apiVersion": "v1", "kind": kind::VOLUME, "metadata": obj! {"name": name}, "spec": spec.merged(&place)};
        volume.with_annotation(mark::PROVISIONED_BY, PROVISIONER)
    }
}

impl Observation for Order {
    fn summary(&self) -> Summary {
        let claim = &self.claim;
        Summary::of(msg!("provisioner.sees", claim = claim.name(), size = claim.request().str()))
            .counting(&[claim])
    }

    fn diff(&self) -> Plan {
        let verdict = match self.claim.selected_node() {
            _ if self.claim.has_selector() => return Plan::rest(msg!("provisioner.selector")),
            "" => msg!("provisioner.share"),
            node => msg!("provisioner.local", on = node),
        };
        Plan::of(verdict, [Action::create(self.volume())])
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let failure = |why: &str| {
            let message =
                format!("failed to provision volume with StorageClass \"{}\": {why}", self.class.name());
            Event::warning(&self.claim, "ProvisioningFailed", &message)
        };
        let event = match done.first().map(|outcome| &outcome.result) {
            Some(Ok(volume)) => Event::normal(
                &self.claim,
                "ProvisioningSucceeded",
                &format!("Successfully provisioned volume {}", volume.name()),
            ),
            Some(Err(error)) => failure(&error.message),
            None => failure("claim Selector is not supported"),
        };
        Report::default().events([event])
    }
}

impl Observation for ReleasedVolume {
    fn summary(&self) -> Summary {
        Summary::of(msg!("provisioner.sees-released", volume = self.0.name())).counting(&[&self.0])
    }

    fn diff(&self) -> Plan {
        Plan::of(msg!("volume.reclaim"), [Action::delete(&self.0)])
    }
}
