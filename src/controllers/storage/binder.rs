//! The PersistentVolume controller.
//!
//! It wants each claim bound to one volume, and each volume to at most one claim. It watches claims, volumes and
//! classes. It matches a claim with the smallest volume that will do, or else asks a provisioner for one, and it
//! releases a volume whose claim is gone.

use std::rc::Rc;

use super::{claim::ObservedClaim, volume::ObservedVolume};
use crate::{
    api::{Key, PersistentVolume, Sort, Text, VolumeClaim, kind},
    apiserver::Change,
    controllers::name,
    runtime::{EVERYTHING, Observed, Reconciler, View, keys_of},
};

pub struct Binder;

impl Reconciler for Binder {
    fn name(&self) -> Text {
        Text::Fixed(name::BINDER)
    }

    fn serves(&self) -> Option<Text> {
        Some(Text::Fixed(kind::CLAIM))
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        let own = change.object().key();
        match change.object().kind() {
            kind::CLAIM => {
                let volumes = view.store.volumes_naming(own).map(|volume| volume.key().clone());
                [own.clone()].into_iter().chain(volumes).collect()
            }
            kind::VOLUME => {
                let claims = change.versions().filter_map(|volume| PersistentVolume::from(volume).claim());
                let is_free = change
                    .new
                    .as_ref()
                    .is_some_and(|volume| PersistentVolume::from(volume).claim().is_none());
                [own.clone()].into_iter().chain(claims).chain(is_free.then_some(EVERYTHING)).collect()
            }
            kind::STORAGE_CLASS => vec![EVERYTHING],
            _ => Vec::new(),
        }
    }

    /// The claims that wait, the oldest first.
    fn everything(&self, view: &View) -> Vec<Key> {
        let mut waiting: Vec<_> = view.store.awaiting_match(kind::CLAIM).collect();
        waiting.order_by(|claim| claim.created());
        keys_of(waiting)
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let object = view.store.get(key)?;
        Some(match object.kind() {
            kind::CLAIM => Rc::new(ObservedClaim::of(VolumeClaim::from(object), view.store)),
            _ => Rc::new(ObservedVolume::of(PersistentVolume::from(object), view.store)),
        })
    }
}
