//! The objects that point to another, or wait for one, found by the store's index.

use super::{index::Term, store::Store};
use crate::api::{Autoscaler, Key, Object, PersistentVolume, Pod, Sort, VolumeClaim, kind};

impl Store {
    fn referring_to<'a>(&'a self, key: &Key, of: &'static str) -> impl Iterator<Item = &'a Object> + use<'a> {
        self.filed_under(Term::refers_to(key)).filter(move |object| object.kind() == of)
    }

    /// The pods that have a volume from this claim.
    pub fn users_of(&self, claim: &Key) -> impl Iterator<Item = Pod> {
        self.referring_to(claim, kind::POD).map(Pod::from).filter(|pod| pod.claims().any(|own| own == *claim))
    }

    /// The volumes that are, or were, for a claim of this name.
    pub fn volumes_naming(&self, claim: &Key) -> impl Iterator<Item = PersistentVolume> {
        let volumes = self.referring_to(claim, kind::VOLUME).map(PersistentVolume::from);
        volumes.filter(|volume| volume.claim().as_ref() == Some(claim))
    }

    /// The volume that is set aside for this claim, or was made for it.
    pub fn volume_for(&self, claim: &VolumeClaim) -> Option<PersistentVolume> {
        self.volumes_naming(claim.key()).find(|volume| volume.is_for(claim) && claim.could_take(volume))
    }

    pub fn autoscalers_of(&self, target: &Key) -> impl Iterator<Item = Autoscaler> {
        self.referring_to(target, kind::AUTOSCALER).map(Autoscaler::from).filter(|it| it.target() == *target)
    }

    /// The claims that have no volume, the volumes that have no claim, or the pods that are nominated for a node.
    pub fn awaiting_match(&self, of: &'static str) -> impl Iterator<Item = &Object> {
        self.filed_under(Term::awaits_match(of)).filter(move |object| object.kind() == of)
    }

    /// The pods that have an affinity term which may match `pod`.
    pub fn pods_with_terms_about(&self, pod: &Pod) -> impl Iterator<Item = Pod> {
        let labels = pod.labels().entries().iter().map(|(key, value)| (&**key, value.str()));
        let terms = labels.chain([("", "")]).map(|(key, value)| Term::has_term_about(key, value));
        let mut found: Vec<&Object> = terms.flat_map(|term| self.filed_under(term)).collect();
        found.order_by(|other| other.key());
        found.dedup();
        found.into_iter().filter(|other| other.kind() == kind::POD).map(Pod::from)
    }

    pub fn has_unplaced_pod_with_neighbour_rules(&self) -> bool {
        self.filed_under(Term::minds_neighbours()).next().is_some()
    }
}
