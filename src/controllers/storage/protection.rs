//! The two protection controllers, of claims and of volumes.
//!
//! They want nothing that is in use to vanish. Admission gives each claim and volume a finalizer. They watch those
//! that are being deleted, and take the finalizer off once no pod has the claim, or no claim has the volume.

use std::rc::Rc;

use crate::{
    api::{Key, PersistentVolume, Pod, Storage, Text, kind, mark},
    apiserver::Change,
    runtime::{Action, Observation, Observed, Plan, Reconciler, Summary, View},
};

pub struct Protection {
    name: &'static str,
    kind: &'static str,
    finalizer: &'static str,
}

struct Deleted {
    object: Storage,
    finalizer: &'static str,
    user: Option<Key>,
}

impl Protection {
    pub const OF_CLAIMS: Protection = Protection {
        name: "pvc-protection-controller",
        kind: kind::CLAIM,
        finalizer: mark::CLAIM_PROTECTION,
    };
    pub const OF_VOLUMES: Protection = Protection {
        name: "pv-protection-controller",
        kind: kind::VOLUME,
        finalizer: mark::VOLUME_PROTECTION,
    };
}

impl Reconciler for Protection {
    fn name(&self) -> Text {
        Text::Fixed(self.name)
    }

    fn serves(&self) -> Option<Text> {
        Some(Text::Fixed(self.kind))
    }

    fn route(&self, change: &Change, _view: &View) -> Vec<Key> {
        match change.object() {
            pod if self.kind == kind::CLAIM && change.is_removal() && change.is(kind::POD) => {
                Pod::from(pod).claims().collect()
            }
            object if object.is_deleting() => change.key_if(self.kind),
            _ => Vec::new(),
        }
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let object = view
            .store
            .get(key)
            .filter(|object| object.is_deleting() && object.has_finalizer(self.finalizer))?;
        let user = match self.kind {
            // A pod that has no node never will, since the scheduler refuses a claim that is going.
            kind::CLAIM => view.store.users_of(key).find(Pod::is_scheduled).map(|pod| pod.key().clone()),
            _ => Some(PersistentVolume::from(object))
                .filter(|volume| volume.phase() == "Bound")
                .and_then(|it| it.claim()),
        };
        Some(Rc::new(Deleted { object: object.into(), finalizer: self.finalizer, user }))
    }
}

impl Observation for Deleted {
    fn summary(&self) -> Summary {
        Summary::of(msg!("protection.sees", object = self.object.key())).counting(&[&self.object])
    }

    fn diff(&self) -> Plan {
        match &self.user {
            Some(user) => {
                Plan::rest(msg!("protection.holds")).because([msg!("protection.in-use", user = user)])
            }
            None => {
                Plan::of(msg!("protection.unused"), [Action::remove_finalizer(&self.object, self.finalizer)])
            }
        }
    }
}
