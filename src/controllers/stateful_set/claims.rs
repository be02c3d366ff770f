//! A StatefulSet's claims. Each ordinal has one for each template, made before its first pod and kept for the next.

use std::collections::BTreeMap;

use crate::{
    api::{Key, Object, Pod, StatefulSet, Text, kind},
    apiserver::Store,
    runtime::Action,
};

/// By name, which is all that ties a claim to its set.
pub struct Claims(BTreeMap<Text, Object>);

impl Claims {
    pub fn of(set: &StatefulSet, store: &Store) -> Claims {
        let mut claims = BTreeMap::new();
        for prefix in set.claim_prefixes() {
            let from_prefix = store.starting_at(Key::new(kind::CLAIM, set.namespace(), &prefix));
            let named = from_prefix.take_while(|claim| claim.name().starts_with(&prefix));
            claims.extend(named.map(|claim| (claim.key().name.clone(), claim.clone())));
        }
        Claims(claims)
    }

    fn existing(&self, set: &StatefulSet, ordinal: i64) -> impl Iterator<Item = &Object> {
        set.claim_prefixes().filter_map(move |prefix| self.0.get(format!("{prefix}{ordinal}").as_str()))
    }

    pub fn creations(&self, set: &StatefulSet, ordinal: i64) -> Vec<Action> {
        let missing = set.claims_for(ordinal).filter(|claim| !self.0.contains_key(&Key::of(claim).name));
        missing.map(Action::create).collect()
    }

    /// A claim of this ordinal that is being deleted, or is about to be with the pod that owned it.
    /// A new pod must not be given that.
    pub fn departing(&self, set: &StatefulSet, ordinal: i64) -> Option<&Object> {
        self.existing(set, ordinal)
            .find(|claim| claim.is_deleting() || claim.controller_of_kind(kind::POD).is_some())
    }

    /// The set deletes no claim itself. It gives one an owner to go with, and the garbage collector does the rest.
    pub fn follow_retention_policy(&self, set: &StatefulSet, pod: &Pod, ordinal: i64) -> Vec<Action> {
        let owner: Option<&Object> = match () {
            _ if set.deletes_claims_when_scaled() && !set.ordinals().contains(&ordinal) => Some(pod),
            _ if set.deletes_claims_when_deleted() => Some(set),
            _ => None,
        };
        let is_ours = |uid: &str| *set.uid() == uid || *pod.uid() == uid;
        let update = |claim: &Object| {
            let others = claim.owners().filter(|other| !is_ours(other.uid())).map(|other| other.0.clone());
            let owners = others.chain(owner.map(Object::as_controller)).collect();
            Action::update(claim.with_owners(owners), msg!("did.update"))
        };
        let needs_update = |claim: &&Object| {
            claim.controller_uid().is_none_or(|uid| is_ours(uid))
                && claim.controller_uid() != owner.map(Object::uid)
        };
        self.existing(set, ordinal).filter(needs_update).map(update).collect()
    }
}
