//! Names for pod templates, and the ControllerRevisions in which StatefulSets and DaemonSets keep theirs.

use super::claim::{self, Claim};
use crate::{
    api::{ControllerRevision, Json, Key, Pod, REVISION_HASH_LABEL, Sort, Workload, kind, names},
    apiserver::{Change, Store},
    runtime::{Action, Plan},
};

/// The end of the name of a template's revision.
pub struct TemplateHash {
    pub text: String,
    /// How often the name has turned out to be taken. The count is part of what is hashed.
    pub collisions: i64,
}

impl TemplateHash {
    /// A hash of the owner's template such that no object of this kind is called `NAME-HASH` yet.
    pub fn unused(owner: &Workload, of_kind: &'static str, store: &Store) -> TemplateHash {
        let template = owner.template().to_string();
        let mut collisions = owner.collision_count();
        loop {
            let text = names::suffix(names::hash(&template, collisions as u64), 10);
            if store.get(&Key::new(of_kind, owner.namespace(), &format!("{}-{text}", owner.name()))).is_none()
            {
                return TemplateHash { text, collisions };
            }
            collisions += 1;
        }
    }

    /// The hash that an existing revision has in its name.
    pub fn in_name(name: &str, owner: &Workload) -> TemplateHash {
        TemplateHash { text: last_word(name).to_owned(), collisions: owner.collision_count() }
    }
}

fn last_word(name: &str) -> &str {
    name.rsplit('-').next().unwrap_or(name)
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
    all: Vec<ControllerRevision>,
    /// The one that holds the present template.
    latest: Option<ControllerRevision>,
    pub hash: TemplateHash,
    /// The name that the latest has, or will have.
    pub latest_name: String,
}

impl Revisions {
    pub fn of(owner: &Workload, store: &Store) -> Revisions {
        let claim = Claim::of(owner, kind::CONTROLLER_REVISION, store);
        let mut all: Vec<ControllerRevision> = claim.matching();
        all.order_by(ControllerRevision::number);
        let latest = all.iter().rfind(|revision| revision.template() == *owner.template()).cloned();
        let hash = match &latest {
            Some(latest) => TemplateHash::in_name(latest.name(), owner),
            None => TemplateHash::unused(owner, kind::CONTROLLER_REVISION, store),
        };
        let latest_name = format!("{}-{}", owner.name(), hash.text);
        Revisions { owner: owner.clone(), claim, all, latest, hash, latest_name }
    }

    pub fn template_named(&self, name: &str) -> Option<Json> {
        self.all.iter().find(|revision| revision.name() == name).map(ControllerRevision::template)
    }

    /// Records the present template as the newest revision, if that has yet to be done.
    pub fn plan(&self) -> Option<Plan> {
        if let Some(settle_claims) = self.claim.plan(&self.owner) {
            return Some(settle_claims);
        }
        let next = self.all.last().map_or(1, |last| last.number().saturating_add(1));
        let says = msg!("did.revision", n = next);
        let action = match &self.latest {
            Some(latest) if Some(latest) == self.all.last() => return None,
            // A template that comes back keeps its revision, under a new number.
            Some(latest) => Action::update(latest.with("revision", next), says),
            None => Action::create(self.new_revision(next)).saying(says),
        };
        Some(Plan::of(msg!("revision.new"), [action]))
    }

    fn new_revision(&self, number: i64) -> Json {
        let owner = &self.owner;
        let label = if owner.kind() == kind::DAEMON_SET {
            REVISION_HASH_LABEL
        } else {
            "controller.kubernetes.io/hash"
        };
        obj! {
            "apiVersion": "apps/v1",
            "kind": kind::CONTROLLER_REVISION,
            "metadata": obj! {
                "name": self.latest_name.as_str(),
                "namespace": owner.namespace(),
                "labels": owner.template_labels().with_entry(label, self.hash.text.as_str()),
                "annotations": owner.own_annotations(),
                "ownerReferences": list![owner.as_controller()],
            },
            "data": obj! {"spec": obj! {"template": owner.template().with("$patch", "replace")}},
            "revision": number,
        }
    }

    /// Deletes the oldest of the revisions that nothing uses, beyond the limit. The one named `current` is in use.
    pub fn prune(&self, pods: &[Pod], current: &str) -> Vec<Action> {
        let is_used = |revision: &ControllerRevision| {
            Some(revision) == self.latest.as_ref()
                || revision.name() == current
                || pods.iter().any(|pod| last_word(pod.revision_hash()) == last_word(revision.name()))
        };
        let unused: Vec<_> =
            self.all.iter().filter(|revision| !revision.is_deleting() && !is_used(revision)).collect();
        let surplus = unused.len().saturating_sub(self.owner.revision_history_limit());
        unused[..surplus].iter().map(|revision| Action::delete(revision).saying(msg!("did.prune"))).collect()
    }
}
