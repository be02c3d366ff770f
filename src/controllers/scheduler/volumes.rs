//! A pod can go only where its claims have, or can get, a volume.

use super::objection::Objection;
use crate::{
    api::{Key, Node, PersistentVolume, Pod, StorageClass, VolumeClaim, kind, mark},
    apiserver::Store,
    runtime::{Action, Filter},
};

pub struct Volumes<'a> {
    store: &'a Store,
    bound: Vec<PersistentVolume>,
    /// The claims that wait for their first consumer, and so for the scheduler.
    unbound: Vec<(VolumeClaim, StorageClass)>,
    /// The other pods that have a claim which only one pod may use.
    holders: Vec<Pod>,
}

impl<'a> Volumes<'a> {
    /// The error says why the pod can go nowhere.
    pub fn of(pod: &Pod, store: &'a Store) -> Result<Volumes<'a>, String> {
        let mut volumes = Volumes { store, bound: Vec::new(), unbound: Vec::new(), holders: Vec::new() };
        let claims: Vec<VolumeClaim> =
            pod.claims().map(|key| usable(&key, store)).collect::<Result<_, _>>()?;
        for claim in claims {
            if claim.is_for_one_pod() {
                volumes
                    .holders
                    .extend(store.users_of(claim.key()).filter(|it| it.is_scheduled() && !it.is_finished()));
            }
            let class = store.get(&claim.class_key()).map(StorageClass::from);
            match (claim.volume(), class.filter(StorageClass::waits_for_first_consumer)) {
                (Some(volume), _) if claim.is_bound() => {
                    volumes.bound.extend(store.get(&volume).map(Into::into))
                }
                (None, Some(class)) => volumes.unbound.push((claim, class)),
                _ => return Err("pod has unbound immediate PersistentVolumeClaims".to_owned()),
            }
        }
        Ok(volumes)
    }

    pub fn objection(&self, node: &Node, absent: &[Pod]) -> Option<Objection> {
        if self.holders.iter().any(|holder| !absent.contains(holder)) {
            let reason = "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already \
                in-use by another pod";
            Objection::to_pods(Filter::Volumes, reason)
        } else if !self.bound.iter().all(|volume| volume.can_be_reached_from(node)) {
            Objection::to_node(Filter::Volumes, "node(s) didn't match PersistentVolume's node affinity")
        } else if self.reservations(node).is_none() {
            Objection::to_node(Filter::Volumes, "node(s) didn't find available persistent volumes to bind")
        } else {
            None
        }
    }

    /// The first claim that has yet to be bound. The pod is bound only after it.
    pub fn awaited(&self) -> Option<Key> {
        self.unbound.first().map(|(claim, _)| claim.key().clone())
    }

    /// What sets a volume aside on this node for each unbound claim, or has one made. None if some claim can get neither.
    pub fn reservations(&self, node: &Node) -> Option<Vec<Action>> {
        let (mut actions, mut taken) = (Vec::new(), Vec::new());
        for (claim, class) in &self.unbound {
            if let Some(reserved) = self.store.volume_for(claim) {
                reserved.can_be_reached_from(node).then_some(())?;
                continue;
            }
            if !claim.selected_node().is_empty() {
                (claim.selected_node() == node.name()).then_some(())?;
                continue;
            }
            let free = self.store.awaiting_match(kind::VOLUME).map(PersistentVolume::from);
            match claim
                .best_of(free.filter(|volume| volume.can_be_reached_from(node) && !taken.contains(volume)))
            {
                Some(volume) => {
                    actions.push(Action::update(
                        volume.bound_to(claim),
                        msg!("did.reserve", claim = claim.name()),
                    ));
                    taken.push(volume);
                }
                None if class.can_provision() => {
                    let asking = claim.with_annotation(mark::SELECTED_NODE, node.name());
                    actions.push(Action::update(asking, msg!("did.select-node", node = node.name())));
                }
                None => return None,
            }
        }
        Some(actions)
    }
}

fn usable(key: &Key, store: &Store) -> Result<VolumeClaim, String> {
    let why = match store.get(key).map(VolumeClaim::from) {
        None => "not found".to_owned(),
        Some(claim) if claim.phase() == "Lost" => {
            format!(
                "bound to non-existent persistentvolume \"{}\"",
                claim.volume().map(|it| it.name).unwrap_or_default()
            )
        }
        Some(claim) if claim.is_deleting() => "is being deleted".to_owned(),
        Some(claim) => return Ok(claim),
    };
    Err(format!("persistentvolumeclaim \"{}\" {why}", key.name))
}
