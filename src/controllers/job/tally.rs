//! Counts each of a Job's finished pods exactly once, even if the pod is deleted or the controller restarts.
//!
//! A finalizer holds the pod until its UID is in the Job's status. Once the finalizer is off, the UID becomes a count.

use crate::{
    api::{Json, Pod, Workload},
    runtime::Action,
};

pub const FINALIZER: &str = "batch.kubernetes.io/job-tracking";

pub struct Tally {
    pub counted: i64,
    /// The UIDs of pods that still have the finalizer.
    pub uncounted: Vec<Json>,
    /// Those of them that the status already lists.
    listed: Vec<Pod>,
}

impl Tally {
    /// `field` is `succeeded` or `failed`.
    pub fn of(job: &Workload, field: &str, pods: &[Pod], belongs: &dyn Fn(&Pod) -> bool) -> Tally {
        let uncounted = job.at("status.uncountedTerminatedPods");
        let is_listed_anywhere =
            |pod: &Pod| uncounted.entries().iter().any(|(_, uids)| uids.contains(pod.uid()));
        let held = pods.iter().filter(|pod| pod.has_finalizer(FINALIZER));
        let listed: Vec<Pod> =
            held.clone().filter(|pod| uncounted.get(field).contains(pod.uid())).cloned().collect();
        let fresh = held.filter(|pod| belongs(pod) && !is_listed_anywhere(pod));
        Tally {
            counted: job.status_count(field) + (uncounted.get(field).items().len() - listed.len()) as i64,
            uncounted: listed.iter().chain(fresh).map(|pod| pod.uid().into()).collect(),
            listed,
        }
    }

    pub fn total(&self) -> i64 {
        self.counted + self.uncounted.len() as i64
    }

    pub fn releases(&self) -> impl Iterator<Item = Action> {
        self.listed.iter().map(|pod| release(pod).saying(msg!("did.count")))
    }
}

pub fn release(pod: &Pod) -> Action {
    Action::remove_finalizer(pod, FINALIZER)
}
