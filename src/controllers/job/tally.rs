//! Counts each of a Job's finished pods exactly once, even if the pod is deleted or the controller restarts.
//!
//! A finalizer holds the pod until its UID is in the Job's status. Once the finalizer is off, the UID becomes a count.

use std::collections::BTreeSet;

use crate::{
    api::{Job, Json, Pod, PodResult},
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

/// None while it runs. A pod that someone deletes counts as a failure at once, unless the Job waits for its end.
pub fn result_of(job: &Job, pod: &Pod) -> Option<PodResult> {
    if pod.has_succeeded() {
        return Some(PodResult::Succeeded);
    }
    let is_given_up =
        pod.is_deleting() && !(job.awaits_terminating_pods() && pod.deletion_grace_seconds() > Some(0));
    (pod.is_finished() || is_given_up).then_some(PodResult::Failed)
}

impl Tally {
    /// `held` are the Job's pods that have the finalizer.
    pub fn of(job: &Job, result: PodResult, held: &[&Pod]) -> Tally {
        let uids = |result| job.uncounted(result).iter().map(Json::str).collect::<BTreeSet<&str>>();
        let (own, succeeded, failed) = (uids(result), uids(PodResult::Succeeded), uids(PodResult::Failed));
        let is_listed_anywhere =
            |pod: &Pod| succeeded.contains(&**pod.uid()) || failed.contains(&**pod.uid());

        let listed: Vec<Pod> =
            held.iter().filter(|pod| own.contains(&**pod.uid())).copied().cloned().collect();
        let fresh = held
            .iter()
            .copied()
            .filter(|pod| result_of(job, pod) == Some(result) && !is_listed_anywhere(pod));
        let released = own.len().saturating_sub(listed.len());
        Tally {
            counted: job.counted(result) + released as i64,
            uncounted: listed.iter().chain(fresh).map(|pod| pod.uid().into()).collect(),
            listed,
        }
    }

    /// An Indexed Job needs no UIDs for its successes, since an index cannot be counted twice.
    pub fn of_indexes(job: &Job, completed: i64, held: &[&Pod]) -> Tally {
        let recorded = job.completed_indexes();
        let is_recorded = |pod: &&&Pod| {
            pod.has_succeeded() && job.index_of(pod).is_none_or(|index| recorded.contains(index))
        };
        Tally {
            counted: completed,
            uncounted: Vec::new(),
            listed: held.iter().filter(is_recorded).copied().cloned().collect(),
        }
    }

    pub fn total(&self) -> i64 {
        self.counted + self.uncounted.len() as i64
    }

    pub fn uncounted_uids(&self) -> Json {
        Json::from(self.uncounted.clone()).omit_empty()
    }

    pub fn releases(&self) -> impl Iterator<Item = Action> {
        self.listed.iter().map(|pod| release(pod).saying(msg!("did.count")))
    }
}

pub fn release(pod: &Pod) -> Action {
    Action::remove_finalizer(pod, FINALIZER)
}
