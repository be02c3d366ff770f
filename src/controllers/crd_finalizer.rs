//! When a CustomResourceDefinition is deleted, its resources go first.

use std::rc::Rc;

use crate::{
    api::{Key, Object, Resource, Text, kind},
    apiserver::{CLEANUP_FINALIZER, Change},
    runtime::{Action, Observation, Observed, Plan, Reconciler, Sight, View},
};

pub struct CrdFinalizer;

struct Seen {
    definition: Object,
    resources: Vec<Object>,
}

impl Reconciler for CrdFinalizer {
    fn name(&self) -> Text {
        Text::Fixed("crd-finalizer")
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        let definition = if change.is(kind::CRD) {
            change.new.as_ref()
        } else {
            view.store.definition(change.object().kind())
        };
        Vec::from_iter(
            definition
                .filter(|definition| definition.is_deleting())
                .map(|definition| definition.key().clone()),
        )
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let definition = view
            .store
            .get(key)
            .filter(|crd| crd.is_deleting() && crd.has_finalizer(CLEANUP_FINALIZER))?
            .clone();
        let resources = view.store.all(&Resource::defined_by(&definition)?.id).cloned().collect();
        Some(Rc::new(Seen { definition, resources }))
    }

    fn is_in_controller_manager(&self) -> bool {
        false
    }
}

impl Observation for Seen {
    fn sight(&self) -> Sight {
        Sight::of(msg!("collector.sees-owner", object = self.definition.name(), n = self.resources.len()))
    }

    fn diff(&self) -> Plan {
        if self.resources.is_empty() {
            return Plan::of(
                msg!("collector.unblocked"),
                [Action::remove_finalizer(&self.definition, CLEANUP_FINALIZER)],
            );
        }
        let undeleted = self.resources.iter().filter(|resource| !resource.is_deleting());
        Plan::of(msg!("collector.blocked", n = self.resources.len()), undeleted.map(Action::delete))
    }
}
