//! Matching is not owning. A controller adopts the orphans that match, and releases its own that stop matching.

use crate::{
    api::{Key, Object, Pod, Workload, kind},
    apiserver::{Change, Store},
    runtime::{Action, Plan},
};

/// The objects of one kind that a controller has, or is about to have, a say over.
#[derive(Default)]
pub struct Claim {
    /// Its own that match.
    pub owned: Vec<Object>,
    /// Orphans that match.
    pub to_adopt: Vec<Object>,
    /// Its own that no longer match.
    pub to_release: Vec<Object>,
}

impl Claim {
    pub fn of(
        owner: &Workload,
        of_kind: &str,
        store: &Store,
        is_candidate: &dyn Fn(&Object) -> bool,
    ) -> Claim {
        let (mut claim, wants_pods) = (Claim::default(), of_kind == kind::POD);
        let mut selects = owner.selector().matcher();
        let mut matches = |object: &Object| selects(object.labels()) && is_candidate(object);
        for object in store.dependents(owner.uid()).filter(|object| object.kind() == of_kind) {
            let is_controlled = match wants_pods {
                true => Pod::from(object).controller_uid() == Some(owner.uid()),
                false => object.controller().is_some_and(|controller| *owner.uid() == controller.uid()),
            };
            if is_controlled && object.key().namespace == owner.key().namespace {
                if matches(object) { &mut claim.owned } else { &mut claim.to_release }.push(object.clone());
            }
        }
        if owner.is_deleting() {
            claim.to_release.clear();
            return claim;
        }
        let orphans: Vec<Object> = match of_kind {
            kind::POD => store.orphan_pods(owner.namespace()).map(|pod| pod.0).collect(),
            _ => store
                .in_namespace(of_kind, owner.namespace())
                .filter(|o| o.controller().is_none())
                .cloned()
                .collect(),
        };
        claim.to_adopt =
            orphans.into_iter().filter(|orphan| !orphan.is_deleting() && matches(orphan)).collect();
        claim
    }

    pub fn pods(owner: &Workload, store: &Store) -> Claim {
        Claim::of(owner, kind::POD, store, &|_| true)
    }

    /// Leaves out the pods that are finished or on their way out.
    pub fn active(mut self) -> Claim {
        for pods in [&mut self.owned, &mut self.to_adopt, &mut self.to_release] {
            pods.retain(|pod| Pod::from(pod).is_active());
        }
        self
    }

    /// What it will own once the claims are settled.
    pub fn matching<T: for<'a> From<&'a Object>>(&self) -> Vec<T> {
        self.owned.iter().chain(&self.to_adopt).map(T::from).collect()
    }

    /// Settling claims changes the count, so it is a pass of its own.
    pub fn plan(&self, owner: &Workload) -> Option<Plan> {
        let verdict = match (self.to_adopt.len(), self.to_release.len()) {
            (0, 0) => return None,
            (adopt, 0) => msg!("claim.adopt", n = adopt),
            (0, release) => msg!("claim.release", n = release),
            (adopt, release) => msg!("claim.both", adopt = adopt, release = release),
        };
        let reference = obj! {"metadata": obj! {"ownerReferences": list![owner.as_controller()]}};
        let adoptions =
            self.to_adopt.iter().map(|object| Action::patch(object, reference.clone(), msg!("did.adopt")));
        let releases =
            self.to_release.iter().map(|object| Action::disown(object, owner.uid(), msg!("did.release")));
        Some(Plan::of(verdict, adoptions.chain(releases)))
    }
}

/// `For` and `Owns`, and for an orphan every controller that might adopt it.
pub fn route(change: &Change, owner_kind: &str, owned_kind: &str, store: &Store) -> Vec<Key> {
    if !change.is(owned_kind) {
        return super::itself(change, owner_kind);
    }
    if store.count(owner_kind) == 0 {
        return Vec::new();
    }
    let mut keys: Vec<Key> =
        change.versions().filter_map(|object| object.controller_of_kind(owner_kind)).collect();
    keys.dedup();
    let is_orphan = change.versions().last().is_some_and(|object| object.controller().is_none());
    let is_news = change.touches("metadata.labels") || change.touches("metadata.ownerReferences");
    if let Some(orphan) = change.new.as_ref().filter(|_| is_orphan && is_news) {
        let owners = store.in_namespace(owner_kind, orphan.namespace()).map(Workload::from);
        keys.extend(
            owners.filter(|owner| owner.selector().matches(orphan.labels())).map(|owner| owner.key().clone()),
        );
    }
    keys
}
