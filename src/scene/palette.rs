//! Colour means owner and revision. Each gets the next hue when it is created, and keeps it.

use std::collections::BTreeMap;

use crate::{
    api::{Object, Pod, Sort, Text, Workload, kind},
    apiserver::Store,
};

const HUES: usize = 6;

/// One of the style sheet's colours for owners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hue {
    Owner(usize),
    /// Grey, for what has no owner.
    Nobody,
}

impl Hue {
    /// Another hue, and one that the next few owners do not have.
    pub fn variant(self, number: usize) -> Hue {
        match self {
            Hue::Owner(index) if number > 0 => Hue::Owner((index + 1 + number) % HUES),
            other => other,
        }
    }
}

pub struct Palette<'a> {
    store: &'a Store,
    by_uid: BTreeMap<&'a str, usize>,
}

impl<'a> Palette<'a> {
    pub fn of(store: &'a Store) -> Palette<'a> {
        let revisions = [kind::RC, kind::REPLICA_SET, kind::CONTROLLER_REVISION, kind::CRON_JOB];
        let lone_jobs = store.all(kind::JOB).filter(|job| job.controller_of_kind(kind::CRON_JOB).is_none());
        let resources = store.resources();
        let custom = resources.iter().filter(|resource| store.definition(&resource.id).is_some());
        let mut coloured: Vec<&Object> = revisions.iter().flat_map(|kind| store.all(kind)).collect();
        coloured.extend(lone_jobs.chain(custom.flat_map(|resource| store.all(&resource.id))));
        coloured.order_by(|object| (object.created(), revision_number(object)));
        let by_uid = coloured.iter().enumerate().map(|(index, object)| (&**object.uid(), index % HUES));
        Palette { store, by_uid: by_uid.collect() }
    }

    fn own(&self, object: &Object) -> Option<Hue> {
        self.by_uid.get(&**object.uid()).copied().map(Hue::Owner)
    }

    fn revisions(&self, owner: &Object) -> impl Iterator<Item = &'a Object> + use<'a> {
        let store = self.store;
        let uid: Text = owner.uid().clone();
        let is_own = move |revision: &&Object| revision.controller().is_some_and(|of| uid == of.uid());
        store.all(kind::CONTROLLER_REVISION).filter(is_own)
    }

    /// A StatefulSet or DaemonSet has the hue of its newest revision, and a CronJob's Jobs share their parent's.
    pub fn of_owner(&self, owner: &Object) -> Hue {
        let newest_revision = || self.own(self.revisions(owner).max_by_key(|one| revision_number(one))?);
        let parent = || self.own(self.store.controller_of(owner)?);
        self.own(owner).or_else(newest_revision).or_else(parent).unwrap_or(Hue::Owner(0))
    }

    /// The hue of the ControllerRevision that the pod was made from, if it has one.
    pub fn of_revision(&self, pod: &Pod, owner: &Object) -> Option<Hue> {
        let hash = pod.labels().find("controller-revision-hash")?.str();
        self.own(self.revisions(owner).find(|revision| revision.name().ends_with(hash))?)
    }
}

fn revision_number(object: &Object) -> i64 {
    match object.kind() {
        kind::CONTROLLER_REVISION => object.get("revision").count(),
        _ => Workload::of(object).map_or(0, |workload| workload.revision()),
    }
}
