//! What a controller last observed of an object, in numbers.

use super::followed::{Followed, latest_pass};
use crate::{
    api::{Object, Pod, Workload, kind},
    apiserver::Store,
    cluster::Cluster,
    controllers::room::{ROOM, Room},
    runtime::{Gauge, Rollout},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub gauge: Gauge,
    pub rollout: Option<Rollout>,
}

impl Reading {
    /// None if the controller in charge has never looked, or has nothing to count.
    pub fn last(cluster: &Cluster, object: &Object) -> Option<Reading> {
        let worker = cluster.in_charge_of(object.key()).filter(|worker| worker.operator.is_none())?;
        let recorded = latest_pass(cluster, &worker.name, object.key())
            .and_then(|pass| Some(Reading { gauge: pass.summary.gauge?, rollout: pass.summary.rollout }));
        let is_whole = |reading: &Reading| object.kind() != kind::DEPLOYMENT || reading.rollout.is_some();
        recorded.filter(is_whole).or_else(|| Reading::reported(object))
    }

    /// The trace forgets old passes. The status is what the last of them wrote down.
    fn reported(object: &Object) -> Option<Reading> {
        let workload = Workload::of(object)?;
        if !object.has("status.observedGeneration") && !object.has("status.startTime") {
            return None;
        }
        let count = |field: &str| workload.status_count(field).clamp(0, i32::MAX.into());
        let (have, ready) = match object.kind() {
            kind::JOB => (count("succeeded"), count("succeeded")),
            kind::DAEMON_SET => (count("currentNumberScheduled"), count("numberReady")),
            kind::DEPLOYMENT => (count("updatedReplicas"), count("readyReplicas")),
            _ => (count("replicas"), count("readyReplicas")),
        };
        let want = setpoint(object)?;
        let rollout = (object.kind() == kind::DEPLOYMENT).then(|| Rollout {
            available: count("availableReplicas"),
            old: count("replicas") - have,
            fewest: want,
            most: want,
        });
        Some(Reading { gauge: Gauge { want, have, ready }, rollout })
    }
}

/// What the object asks for now, whether or not its controller has seen that.
pub fn setpoint(object: &Object) -> Option<i64> {
    let wanted = match object.kind() {
        ROOM => Room(object.clone()).setpoint(),
        kind::JOB => object.at("spec.completions").int().unwrap_or(1),
        kind::DAEMON_SET => object.at("status.desiredNumberScheduled").count(),
        _ => Workload::of(object)?.replicas(),
    };
    Some(wanted.clamp(i32::MIN.into(), i32::MAX.into()))
}

pub(super) fn active_pods<'a>(store: &'a Store, owner: &Object) -> impl Iterator<Item = Pod> + use<'a> {
    store.dependents(owner.uid()).filter(|one| one.kind() == kind::POD).map(Pod::from).filter(Pod::is_active)
}

/// How many pods of a Deployment are available now. Its controller knows only what its ReplicaSets last reported.
pub(super) fn available_pods(followed: &Followed, deployment: &Object) -> i64 {
    let (store, now) = (followed.store, followed.cluster.now());
    let available_in = |set: Workload| {
        let min_ready = set.min_ready();
        active_pods(store, &set).filter(|pod| pod.is_available(min_ready, now)).count() as i64
    };
    store.dependents(deployment.uid()).filter_map(Workload::of).map(available_in).sum()
}

/// That number, if it is not the one that the followed Deployment read. A Deployment counts no pods itself.
pub(super) fn available_unlike(read: Rollout, followed: &Followed) -> Option<i64> {
    Some(available_pods(followed, followed.object()?)).filter(|available| *available != read.available)
}
