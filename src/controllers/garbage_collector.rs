//! The garbage collector.
//!
//! It wants no object whose owners are all gone. It watches everything. It deletes such an object, and for an owner
//! that is being deleted it either frees the dependents (orphan) or sees them gone first (foreground).

use std::rc::Rc;

use crate::{
    api::{Json, Key, Object, OwnerRef, Text, kind},
    apiserver::{Cascade, Change, Store, finalizer},
    runtime::{
        Action, Event, Observation, Observed, Outcome, Plan, Reconciler, Report, Summary, View, keys_of,
    },
};

pub struct GarbageCollector;

/// An object with an owner that no longer keeps it.
struct Dependent {
    object: Object,
    /// One for each of its references, in their order.
    owners: Vec<Owner>,
    dependents: Vec<Object>,
}

/// An object whose deletion waits for the collector.
struct DeletedOwner {
    object: Object,
    dependents: Vec<Object>,
}

/// What has become of one owner.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Alive,
    Gone,
    /// It is being deleted in the foreground, and waits for its dependents to go.
    Waiting,
    /// It is in another namespace, which counts as gone.
    Elsewhere,
    /// It cannot be looked up: its kind is unknown, or it needs a namespace and its dependent has none.
    Unreachable,
}

impl Owner {
    fn of(reference: OwnerRef, dependent: &Object, store: &Store) -> Owner {
        let can_be_looked_up = store
            .resource_of(reference)
            .is_some_and(|of| !of.namespaced || !dependent.namespace().is_empty());
        if !can_be_looked_up {
            return Owner::Unreachable;
        }
        let is_in = |namespace: &Object| {
            store
                .get(&reference.key_in(&namespace.key().name))
                .is_some_and(|owner| *owner.uid() == reference.uid())
        };
        match store.owner(reference, dependent) {
            Some(owner) if is_in_foreground(owner) => Owner::Waiting,
            Some(_) => Owner::Alive,
            None if store.all(kind::NAMESPACE).any(is_in) => Owner::Elsewhere,
            None => Owner::Gone,
        }
    }
}

fn is_in_foreground(object: &Object) -> bool {
    object.is_deleting() && object.has_finalizer(finalizer::FOREGROUND)
}

fn is_orphaning(object: &Object) -> bool {
    object.is_deleting() && object.has_finalizer(finalizer::ORPHAN)
}

fn has_lapsed_owner(object: &Object, store: &Store) -> bool {
    object.owners().any(|reference| store.owner(reference, object).is_none_or(is_in_foreground))
}

impl Reconciler for GarbageCollector {
    fn name(&self) -> Text {
        Text::Fixed(super::name::GARBAGE_COLLECTOR)
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        let (object, store) = (change.object(), view.store);
        let mut due: Vec<&Object> = Vec::new();
        if change.is_removal() || is_in_foreground(object) && change.alters(Object::finalizers) {
            due.extend(store.dependents(object.uid()));
        }
        if change.alters(Object::owner_references) {
            // An owner in the foreground may have been waiting for just this.
            let former_owners =
                change.old.iter().flat_map(|old| old.owners().filter_map(|owner| store.owner(owner, old)));
            due.extend(former_owners.filter(|owner| is_in_foreground(owner)));
            due.extend(change.new.iter().filter(|new| has_lapsed_owner(new, store)));
        }
        due.extend(change.new.iter().filter(|new| is_in_foreground(new) || is_orphaning(new)));
        keys_of(due)
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let (object, store) = (view.store.get(key)?.clone(), view.store);
        let dependents = store.dependents(object.uid()).cloned().collect();
        if is_in_foreground(&object) || is_orphaning(&object) {
            return Some(Rc::new(DeletedOwner { object, dependents }));
        }
        if object.is_deleting() || !has_lapsed_owner(&object, store) {
            return None;
        }
        let owners = object.owners().map(|reference| Owner::of(reference, &object, store)).collect();
        Some(Rc::new(Dependent { object, owners, dependents }))
    }
}

impl Observation for Dependent {
    fn summary(&self) -> Summary {
        let line = if self.owners.contains(&Owner::Unreachable) {
            msg!("collector.sees-unreachable", object = self.object.key())
        } else {
            msg!("collector.sees-dependent", object = self.object.key())
        };
        Summary::of(line).counting(&[&self.object])
    }

    fn diff(&self) -> Plan {
        let object = &self.object;
        if self.owners.contains(&Owner::Unreachable) {
            return Plan::rest(msg!("collector.cannot-tell"));
        }
        if self.owners.contains(&Owner::Alive) {
            let lapsed: Vec<&str> =
                self.references(|owner| owner != Owner::Alive).map(|owner| owner.uid()).collect();
            return Plan::of(
                msg!("collector.still-owned"),
                [Action::disown(object, &lapsed, msg!("did.drop-owner"))],
            );
        }
        if !self.owners.contains(&Owner::Waiting) || self.dependents.is_empty() {
            return Plan::of(msg!("collector.garbage"), [Action::delete(object)]);
        }
        // It is deleted in the foreground too. If one of its dependents already is, the owners may form a ring,
        // in which each would wait for the next for ever. So this one stops holding its owners up.
        let unblock = self.dependents.iter().any(is_in_foreground).then(|| {
            let references: Json =
                object.owners().map(|owner| owner.0.with("blockOwnerDeletion", false)).collect();
            Action::update(object.with_owners(references), msg!("did.update"))
        });
        Plan::of(msg!("collector.garbage"), unblock)
            .then([Action::delete_cascading(object, Cascade::Foreground)])
    }

    fn report(&self, _done: &[Outcome]) -> Report {
        let namespace = self.object.namespace();
        let warning = |owner: OwnerRef| {
            let (version, kind, name, uid) =
                (owner.api_version(), owner.bare_kind(), owner.name(), owner.uid());
            let reference = format!("[{version}/{kind}, namespace: {namespace}, name: {name}, uid: {uid}]");
            let message = format!("ownerRef {reference} does not exist in namespace \"{namespace}\"");
            Event::warning(&self.object, "OwnerRefInvalidNamespace", &message)
        };
        Report::default().events(self.references(|owner| owner == Owner::Elsewhere).map(warning))
    }
}

impl Dependent {
    fn references(&self, test: fn(Owner) -> bool) -> impl Iterator<Item = OwnerRef<'_>> {
        let paired = self.object.owners().zip(&self.owners);
        paired.filter(move |(_, owner)| test(**owner)).map(|(reference, _)| reference)
    }
}

impl Observation for DeletedOwner {
    fn summary(&self) -> Summary {
        Summary::of(msg!("collector.sees-owner", object = self.object.key(), n = self.dependents.len()))
            .counting(&[&self.object])
    }

    fn diff(&self) -> Plan {
        let (object, uid) = (&self.object, self.object.uid());
        if is_orphaning(object) {
            let releases =
                self.dependents.iter().map(|dependent| Action::disown(dependent, &[uid], msg!("did.orphan")));
            return Plan::of(msg!("collector.orphan"), releases)
                .then([Action::remove_finalizer(object, finalizer::ORPHAN)]);
        }
        let blocks = |dependent: &&Object| {
            dependent.owners().any(|owner| *uid == owner.uid() && owner.blocks_deletion())
        };
        match self.dependents.iter().filter(blocks).count() {
            0 => Plan::of(
                msg!("collector.unblocked"),
                [Action::remove_finalizer(object, finalizer::FOREGROUND)],
            ),
            blocking => Plan::rest(msg!("collector.blocked", n = blocking)),
        }
    }
}
