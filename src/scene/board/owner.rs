//! What the name of a row or a heading says about its owner.

use super::{
    card::{Health, health},
    cell::Cell,
    layout::MAX_SINGLE_PODS,
    shelf,
};
use crate::{
    api::{Key, Object, Workload, kind},
    apiserver::{Verb, finalizer},
    explain::Msg,
    scene::{
        Viewer,
        followed::Followed,
        reading::{self, Reading},
        version,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct Owner {
    pub key: Key,
    /// It is deleted, or being deleted, while pods still name it.
    pub is_going: bool,
    /// What it has and wants, as the API server knows it.
    pub dial: Option<(i64, i64)>,
    pub facts: Vec<Msg>,
    pub selector: Option<String>,
    /// The number that Diff has decided to turn its dial to.
    pub turning_to: Option<i64>,
    pub is_counted: bool,
    pub is_selected: bool,
}

impl Owner {
    pub(super) fn named(key: &Key, followed: &Followed, viewer: &Viewer) -> Owner {
        Owner {
            key: key.clone(),
            is_going: false,
            dial: None,
            facts: Vec::new(),
            selector: None,
            turning_to: None,
            is_counted: followed.counted().contains(key),
            is_selected: viewer.selected.as_ref() == Some(key),
        }
    }
}

/// `cells` are those of its row, if it has one of its own.
pub(super) fn describe(
    followed: &Followed,
    viewer: &Viewer,
    object: &Object,
    cells: Option<&[Cell]>,
) -> Owner {
    let want = match object.kind() {
        // How many it wants is something that its controller works out.
        kind::DAEMON_SET => Reading::last(followed.cluster, object).map(|reading| reading.gauge.want),
        _ => reading::setpoint(object),
    };
    let dial = want.map(|want| (have(followed, object, cells), want));
    // The selectors of these are made by controllers, and would teach nothing.
    let is_generated = object.controller_of_kind(kind::DEPLOYMENT).is_some() || object.kind() == kind::JOB;
    let selector = Workload::of(object).filter(|_| !is_generated).map(|owner| owner.selector().to_string());
    Owner {
        is_going: object.is_deleting(),
        facts: facts(followed, object, dial).into_iter().chain(failure(cells)).collect(),
        selector: selector.filter(|_| !object.is_deleting()),
        turning_to: turning_to(followed, object),
        dial,
        ..Owner::named(object.key(), followed, viewer)
    }
}

/// A status lags behind the pods that are drawn under it, so they are counted instead.
fn have(followed: &Followed, object: &Object, cells: Option<&[Cell]>) -> i64 {
    let pods = || cells.into_iter().flatten().flat_map(|cell| &cell.pods);
    match (object.kind(), Workload::of(object), cells) {
        (kind::JOB, ..) => {
            let succeeded = pods().filter(|pod| pod.status_word() == "Completed").count();
            object.at("status.succeeded").count().max(succeeded as i64)
        }
        (_, Some(owner), Some(_)) => {
            let mut matches = owner.selector().matcher();
            pods().filter(|pod| pod.is_active() && matches(pod.labels())).count() as i64
        }
        _ => reading::available_pods(followed, object),
    }
}

fn facts(followed: &Followed, object: &Object, dial: Option<(i64, i64)>) -> Vec<Msg> {
    if object.has_finalizer(finalizer::ORPHAN) {
        return vec![msg!("row.to-orphan")];
    }
    if object.is_deleting() {
        return vec![msg!("row.deleting")];
    }
    let Some((have, want)) = dial else {
        return Vec::from_iter(shelf::summary(followed, object));
    };
    match object.kind() {
        kind::JOB if object.condition("Failed").holds() => vec![msg!("row.failed")],
        kind::JOB => vec![msg!("row.completions", have = have, want = want)],
        kind::DEPLOYMENT => vec![msg!("row.available", have = have, want = want)],
        _ => revision(followed, object)
            .into_iter()
            .chain([msg!("row.count", have = have, want = want)])
            .collect(),
    }
}

/// What its first failing pod fails with, since a small pod has no room to say so.
fn failure(cells: Option<&[Cell]>) -> Option<Msg> {
    let mut pods = cells?.iter().flat_map(|cell| &cell.pods).take(MAX_SINGLE_PODS);
    let pod = pods.find(|pod| pod.is_active() && health(pod) == Health::Failing)?;
    Some(msg!("scene.verbatim", text = pod.status_word()))
}

/// Which of a Deployment's ReplicaSets this is.
fn revision(followed: &Followed, object: &Object) -> Option<Msg> {
    object.controller_of_kind(kind::DEPLOYMENT)?;
    let set = Workload::of(object)?;
    let tag = version::tag(set.template().get("spec"));
    let is_old = version::is_superseded(&set, followed.store);
    Some(if is_old { msg!("row.old", tag = tag) } else { msg!("row.new", tag = tag) })
}

fn turning_to(followed: &Followed, object: &Object) -> Option<i64> {
    followed.planned().find_map(|action| match &action.request.verb {
        Verb::Update(json) if action.request.key == *object.key() => {
            json.at("spec.replicas").int().filter(|wanted| Some(*wanted) != reading::setpoint(object))
        }
        _ => None,
    })
}
