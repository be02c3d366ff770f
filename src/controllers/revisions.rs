//! Names for pod templates, and the ControllerRevisions in which StatefulSets and DaemonSets keep theirs.

use super::claim::{self, Claim};
use crate::{
    api::{Json, Key, Object, Pod, Workload, kind, names, sorted},
    apiserver::{Change, Store},
    runtime::{Action, Plan},
};

pub const HASH_LABEL: &str = "controller-revision-hash";

/// A hash of the template such that no object of this kind is called `NAME-HASH` yet.
pub fn free_hash(owner: &Workload, of_kind: &'static str, store: &Store) -> String {
    let template = owner.template().to_string();
    let is_free = |hash: &String| {
        store.get(&Key::new(of_kind, owner.namespace(), &format!("{}-{hash}", owner.name()))).is_none()
    };
    (0..)
        .map(|collisions| names::suffix(names::hash(&template, collisions), 10))
        .find(is_free)
        .unwrap_or_default()
}

/// For a controller that owns both pods and ControllerRevisions.
pub fn route(change: &Change, owner_kind: &str, store: &Store) -> Vec<Key> {
    let owned = if change.is(kind::CONTROLLER_REVISION) { kind::CONTROLLER_REVISION } else { kind::POD };
    claim::route(change, owner_kind, owned, store)
}

pub struct Revisions {
    owner: Workload,
    claim: Claim,
    /// Oldest first.
    all: Vec<Object>,
    /// The one that holds the present template.
    latest: Option<Object>,
    pub hash: String,
}

impl Revisions {
    pub fn of(owner: &Workload, store: &Store) -> Revisions {
        let claim = Claim::of(owner, kind::CONTROLLER_REVISION, store, &|_| true);
        let all = sorted(&[&claim.owned[..], &claim.to_adopt].concat(), &|left, right| {
            left.get("revision").count() < right.get("revision").count()
        });
        let latest = all.iter().rfind(|revision| revision.recorded_template() == *owner.template()).cloned();
        let hash = latest.as_ref().map_or_else(
            || free_hash(owner, kind::CONTROLLER_REVISION, store),
            |latest| hash_in(latest.name()).to_owned(),
        );
        Revisions { owner: owner.clone(), claim, all, latest, hash }
    }

    pub fn latest_name(&self) -> String {
        format!("{}-{}", self.owner.name(), self.hash)
    }

    pub fn template_named(&self, name: &str) -> Option<Json> {
        self.all.iter().find(|revision| revision.name() == name).map(Object::recorded_template)
    }

    /// Records the present template as the newest revision, if that has yet to be done.
    pub fn plan(&self) -> Option<Plan> {
        if let Some(settle_claims) = self.claim.plan(&self.owner) {
            return Some(settle_claims);
        }
        let next = self.all.last().map_or(1, |last| last.get("revision").count().saturating_add(1));
        let says = msg!("did.revision", n = next);
        let action = match &self.latest {
            Some(latest) if Some(latest) == self.all.last() => return None,
            Some(latest) => Action::update(latest.with("revision", next), says),
            None => Action::create(self.new_revision(next)).saying(says),
        };
        Some(Plan::of(msg!("revision.new"), [action]))
    }

    fn new_revision(&self, number: i64) -> Json {
        let owner = &self.owner;
        let label =
            if owner.kind() == kind::DAEMON_SET { HASH_LABEL } else { "controller.kubernetes.io/hash" };
        let metadata = obj! {
            "name": self.latest_name(),
            "namespace": owner.namespace(),
            "labels": owner.template().at("metadata.labels").with_entry(label, self.hash.as_str()),
            "annotations": owner.own_annotations(),
            "ownerReferences": list![owner.as_controller()],
        };
        let data = obj! {"spec": obj! {"template": owner.template().with("$patch", "replace")}};
        obj! {"apiVersion": "apps/v1", "kind": kind::CONTROLLER_REVISION, "metadata": metadata, "data": data, "revision": number}
    }

    /// Deletes the oldest of the revisions that nothing uses, beyond the limit.
    pub fn prune(&self, pods: &[Pod]) -> Vec<Action> {
        let is_used = |revision: &Object| {
            Some(revision) == self.latest.as_ref()
                || self.owner.at("status.currentRevision").str() == revision.name()
                || pods
                    .iter()
                    .any(|pod| hash_in(pod.labels().get(HASH_LABEL).str()) == hash_in(revision.name()))
        };
        let unused: Vec<&Object> =
            self.all.iter().filter(|revision| !revision.is_deleting() && !is_used(revision)).collect();
        let surplus =
            unused.len().saturating_sub(self.owner.at("spec.revisionHistoryLimit").count() as usize);
        unused[..surplus].iter().map(|revision| Action::delete(revision).saying(msg!("did.prune"))).collect()
    }
}

fn hash_in(name: &str) -> &str {
    name.rsplit('-').next().unwrap_or(name)
}
