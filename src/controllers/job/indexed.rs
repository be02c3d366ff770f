//! An Indexed Job wants one success for each index from 0 up, and not just so many.

use std::collections::{BTreeMap, BTreeSet};

use super::{back_off, ending::Ending, tally::result_of};
use crate::api::{FailureAction, Indexes, Job, Json, Millis, Pod, PodResult};

/// With `backoffLimitPerIndex`, each pod carries the failures of those before it.
const FAILURES: &str = "batch.kubernetes.io/job-index-failure-count";
const IGNORED_FAILURES: &str = "batch.kubernetes.io/job-index-ignored-failure-count";

pub struct Progress {
    pub completed: Indexes,
    pub failed: Indexes,
    /// The indexes that a pod is working on.
    occupied: BTreeSet<i64>,
    /// Active pods whose index is out of range, or is another's.
    pub strays: Vec<Pod>,
    /// The last failure of each index that is to be tried again. The pod is kept until its successor has its count.
    retries: BTreeMap<i64, Pod>,
}

fn count_in(pod: &Pod, annotation: &str) -> i64 {
    pod.annotation(annotation).parse::<u32>().map_or(0, i64::from)
}

fn attempts_before(pod: &Pod) -> i64 {
    count_in(pod, FAILURES) + count_in(pod, IGNORED_FAILURES)
}

impl Progress {
    /// `held` are the pods that have yet to be counted.
    pub fn of(job: &Job, pods: &[Pod], held: &[&Pod]) -> Progress {
        let (mut completed, mut failed) = (job.completed_indexes(), job.failed_indexes());
        let (mut occupied, mut strays, mut retries) =
            (BTreeSet::new(), Vec::new(), BTreeMap::<i64, Pod>::new());
        for pod in pods.iter().filter(|pod| result_of(job, pod).is_none()) {
            let is_first = job.index_of(pod).is_some_and(|index| occupied.insert(index));
            strays.extend((!is_first && pod.is_active()).then(|| pod.clone()));
        }
        // The pods that a failed Job stops say nothing about their indexes.
        let is_over = Ending::announced_by(job).is_some();
        for (pod, index) in held.iter().filter_map(|pod| Some((*pod, job.index_of(pod)?))) {
            match (result_of(job, pod), job.backoff_limit_per_index()) {
                (Some(PodResult::Succeeded), _) => completed.insert(index),
                (Some(PodResult::Failed), Some(limit)) if !is_over => match job.failure_action(pod) {
                    FailureAction::FailIndex => failed.insert(index),
                    FailureAction::Count if count_in(pod, FAILURES) >= limit => failed.insert(index),
                    _ if retries
                        .get(&index)
                        .is_some_and(|other| attempts_before(other) > attempts_before(pod)) => {}
                    _ => drop(retries.insert(index, pod.clone())),
                },
                _ => {}
            }
        }
        retries.retain(|index, _| {
            !(occupied.contains(index) || completed.contains(*index) || failed.contains(*index))
        });
        Progress { completed, failed, occupied, strays, retries }
    }

    pub fn keeps(&self, pod: &Pod) -> bool {
        self.retries.values().any(|kept| kept == pod)
    }

    pub fn has_retries(&self) -> bool {
        !self.retries.is_empty()
    }

    pub fn ending(&self, job: &Job) -> Option<Ending> {
        let failed = self.failed.count();
        if job.max_failed_indexes().is_some_and(|most| failed > most) {
            return Some(Ending::MaxFailedIndexesExceeded);
        }
        (failed > 0 && failed + self.completed.count() >= job.completions()?).then_some(Ending::FailedIndexes)
    }

    fn retry_at(pod: &Pod) -> Millis {
        pod.finished_at() + back_off::delay(attempts_before(pod) + 1)
    }

    pub fn next_retry(&self, now: Millis) -> Option<Millis> {
        self.retries.values().map(Progress::retry_at).filter(|at| *at > now).min()
    }

    /// Pods for the lowest indexes that need one. An index that is backing off still takes its place among the `most`.
    pub fn new_pods(&self, job: &Job, most: usize, now: Millis) -> Vec<Json> {
        let unfinished = std::iter::successors(Some(self.completed.next_gap(0)), |index| {
            Some(self.completed.next_gap(index + 1))
        });
        let idle = unfinished
            .take_while(|index| Some(*index) < job.completions())
            .filter(|index| !self.occupied.contains(index) && !self.failed.contains(*index));
        let is_due = |index: &i64| self.retries.get(index).is_none_or(|last| Progress::retry_at(last) <= now);
        idle.take(most).filter(is_due).map(|index| self.new_pod(job, index)).collect()
    }

    fn new_pod(&self, job: &Job, index: i64) -> Json {
        let pod = job.pod_for(index);
        if job.backoff_limit_per_index().is_none() {
            return pod;
        }
        let (failures, ignored) = self.retries.get(&index).map_or((0, 0), |last| {
            let is_ignored = i64::from(job.failure_action(last) == FailureAction::Ignore);
            (count_in(last, FAILURES) + 1 - is_ignored, count_in(last, IGNORED_FAILURES) + is_ignored)
        });
        pod.with_annotation(FAILURES, failures.to_string())
            .with_annotation(IGNORED_FAILURES, (ignored > 0).then(|| ignored.to_string()))
    }
}
