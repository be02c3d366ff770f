//! The Job controller.
//!
//! It wants as many pods to succeed as `spec.completions` says. It watches Jobs and their pods. It keeps up to
//! `spec.parallelism` pods running, counts each that ends, and gives up after too many failures or too long a time.

mod back_off;
mod ending;
mod indexed;
mod tally;

use std::rc::Rc;

use self::{
    back_off::BackOff,
    ending::Ending,
    indexed::Progress,
    tally::{FINALIZER, Tally, result_of},
};
use super::{
    claim::{self, Claim},
    pods::{self, BURST},
    replica_set::deletion_order::Ranking,
};
use crate::{
    api::{
        FailureAction, Job, Json, Key, Millis, Object, Pod, PodResult, Text, condition, kind,
        time::{self, MINUTE, SECOND},
    },
    apiserver::{Change, Store},
    explain::Msg,
    runtime::{
        Action, Event, Observation, Observed, Outcome, Plan, Reconciler, Report, Retry, Summary, View,
        keys_of,
    },
};

pub struct Jobs;

struct ObservedJob {
    job: Job,
    claim: Claim,
    active: Vec<Pod>,
    terminating: usize,
    succeeded: Tally,
    failed: Tally,
    /// The failed pods that its policy does not count.
    ignored: Vec<Pod>,
    /// What its policy says of the first pod that dooms it.
    fatal_failure: Option<String>,
    /// None unless it is Indexed.
    indexes: Option<Progress>,
    back_off: BackOff,
    is_behind: bool,
    now: Millis,
}

/// A pod that still has the finalizer, with no Job left to count it.
struct UncountablePod(Pod);

fn counts_its_pods(job: &Object) -> bool {
    job.kind() == kind::JOB && !job.is_deleting() && !Job::from(job).is_finished()
}

fn is_uncountable(pod: &Object, store: &Store) -> bool {
    pod.kind() == kind::POD
        && pod.has_finalizer(FINALIZER)
        && !store.controller_of(pod).is_some_and(counts_its_pods)
}

impl Reconciler for Jobs {
    fn name(&self) -> Text {
        Text::Fixed("job-controller")
    }

    fn setpoint_kind(&self) -> Option<Text> {
        Some(Text::Fixed(kind::JOB))
    }

    fn retry(&self) -> Retry {
        Retry { first: SECOND, longest: MINUTE }
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        let mut keys = claim::route(change, kind::JOB, kind::POD, view.store);
        let is_stray = |pod: &&Object| is_uncountable(pod, view.store);
        if change.is(kind::JOB) && !change.new.as_ref().is_some_and(counts_its_pods) {
            keys.extend(keys_of(view.store.dependents(change.object().uid()).filter(is_stray)));
        }
        keys.extend(keys_of(change.new.iter().filter(is_stray)));
        keys
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let object = view.store.get(key)?;
        if object.kind() == kind::POD {
            return if is_uncountable(object, view.store) {
                Some(Rc::new(UncountablePod(object.into())))
            } else {
                None
            };
        }
        let job = Job::from(object);
        let claim = Claim::of(&job, kind::POD, view.store);
        let pods: Vec<Pod> = claim.matching();
        let mut held: Vec<&Pod> = pods.iter().filter(|pod| pod.has_finalizer(FINALIZER)).collect();
        let has_failed = |pod: &Pod| result_of(&job, pod) == Some(PodResult::Failed);
        let mut verdicts = held.iter().filter(|pod| has_failed(pod)).filter_map(|pod| job.judge_failure(pod));
        let fatal_failure =
            verdicts.find(|(action, _)| *action == FailureAction::FailJob).map(|(_, why)| why);
        let indexes = job.is_indexed().then(|| Progress::of(&job, &pods, &held));
        held.retain(|pod| indexes.as_ref().is_none_or(|indexes| !indexes.keeps(pod)));
        let is_ignored = |pod: &mut &Pod| has_failed(pod) && job.failure_action(pod) == FailureAction::Ignore;
        let ignored: Vec<Pod> = held.extract_if(.., is_ignored).cloned().collect();
        let succeeded = match &indexes {
            Some(indexes) => Tally::of_indexes(&job, indexes.completed.count(), &held),
            None => Tally::of(&job, PodResult::Succeeded, &held),
        };
        let failed = Tally::of(&job, PodResult::Failed, &held);
        let back_off =
            BackOff::recall(view.memory, failed.counted).updated(succeeded.total(), failed.total(), view.now);
        Some(Rc::new(ObservedJob {
            active: pods.iter().filter(|pod| pod.is_active()).cloned().collect(),
            terminating: pods.iter().filter(|pod| pod.is_deleting() && !pod.is_finished()).count(),
            back_off: back_off.with_ignored(ignored.len(), view.now),
            ignored,
            fatal_failure,
            indexes,
            is_behind: view.is_behind,
            now: view.now,
            job,
            claim,
            succeeded,
            failed,
        }))
    }
}

impl Observation for ObservedJob {
    fn summary(&self) -> Summary {
        let (succeeded, failed) = (self.succeeded.total().max(0) as usize, self.failed.total());
        Summary::of(msg!("job.sees", succeeded = succeeded, failed = failed, active = self.active.len()))
            .gauge(self.job.completions().unwrap_or(1), succeeded, succeeded)
            .counting(&self.active)
    }

    fn diff(&self) -> Plan {
        if self.job.is_deleting() {
            return Plan::rest(msg!("set.deleting"));
        }
        if self.job.is_finished() {
            return Plan::rest(msg!("job.over")).because(self.failed_indexes());
        }
        if let Some(settle_claims) = self.claim.plan(&self.job) {
            return settle_claims;
        }
        let plan = match self.ending() {
            Some(Ending::CompletionsReached) => Plan::rest(msg!("job.complete", n = self.succeeded.total())),
            Some(failure) => {
                let deletions = self.active.iter().map(|pod| Action::delete(pod));
                Plan::of(msg!("job.failed", reason = failure.reason_and_message().0), deletions)
                    .because(self.failed_indexes())
            }
            None => self.keep_pods_running(),
        };
        let ignored = self.ignored.iter().map(|pod| tally::release(pod).saying(msg!("did.ignore")));
        plan.then(self.succeeded.releases().chain(self.failed.releases()).chain(ignored))
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let job = &self.job;
        if job.is_finished() {
            return Report::default();
        }
        let uncounted =
            obj! {"succeeded": self.succeeded.uncounted_uids(), "failed": self.failed.uncounted_uids()};
        let mut status = obj! {
            "active": Json::unless_zero(self.active.len()),
            "ready": self.active.iter().filter(|pod| pod.is_ready()).count(),
            "terminating": self.terminating,
            "succeeded": Json::unless_zero(self.succeeded.counted),
            "failed": Json::unless_zero(self.failed.counted),
            "uncountedTerminatedPods": uncounted,
            "startTime": self.start_time().map(time::stamp),
            "conditions": job.conditions(),
        };
        if let Some(indexes) = &self.indexes {
            status.set("completedIndexes", Json::from(indexes.completed.to_string()).omit_empty());
            status.set("failedIndexes", job.backoff_limit_per_index().map(|_| indexes.failed.to_string()));
        }
        let (news, next_pod) = match self.ending() {
            Some(ending) => (self.note_ending(&ending, &mut status), None),
            None => (self.note_suspension(&mut status), self.next_attempt()),
        };
        Report::status(job, status)
            .events(pods::events(job, done))
            .events(news)
            .requeue_at(
                self.deadline().filter(|at| *at > self.now),
                msg!("wait.deadline", object = job.key()),
            )
            .requeue_at(next_pod, msg!("wait.back-off", object = job.key()))
            .remember(self.back_off.to_memory())
    }
}

impl ObservedJob {
    fn was_suspended(&self) -> bool {
        self.job.condition("Suspended").holds()
    }

    /// Resuming a Job starts its clock afresh.
    fn start_time(&self) -> Option<Millis> {
        if self.job.is_suspended() {
            return self.job.start_time();
        }
        Some(self.job.start_time().filter(|_| !self.was_suspended()).unwrap_or(self.now))
    }

    fn deadline(&self) -> Option<Millis> {
        Some(self.start_time()? + self.job.active_deadline()?).filter(|_| !self.job.is_suspended())
    }

    fn ending(&self) -> Option<Ending> {
        if let Some(failure) =
            Ending::announced_by(&self.job).or(self.fatal_failure.clone().map(Ending::PodFailurePolicy))
        {
            return Some(failure);
        }
        let limit = self.job.backoff_limit();
        let restarts: i64 = self.active.iter().map(Pod::restarts).sum();
        if self.failed.total() > limit || self.job.restarts_in_place() && restarts >= limit.max(1) {
            Some(Ending::BackoffLimitExceeded)
        } else if self.deadline().is_some_and(|deadline| deadline <= self.now) {
            Some(Ending::DeadlineExceeded)
        } else if self.active.is_empty() && self.succeeded.total() >= self.job.completions().unwrap_or(1) {
            Some(Ending::CompletionsReached)
        } else {
            self.indexes.as_ref()?.ending(&self.job)
        }
    }

    /// When a back-off ends: that of the whole Job, or with a limit for each index, the first of theirs.
    fn next_attempt(&self) -> Option<Millis> {
        match self.indexes.as_ref().filter(|_| self.job.backoff_limit_per_index().is_some()) {
            Some(indexes) => indexes.next_retry(self.now),
            None => self.back_off.ends_after(self.now),
        }
    }

    fn new_pods(&self, most: usize) -> Vec<Action> {
        let create = |mut pod: Json| {
            pod.push("metadata.finalizers", FINALIZER);
            Action::create(pod)
        };
        let is_backing_off = self.job.backoff_limit_per_index().is_none() && self.next_attempt().is_some();
        match &self.indexes {
            _ if is_backing_off => Vec::new(),
            Some(indexes) => indexes.new_pods(&self.job, most, self.now).into_iter().map(create).collect(),
            None => vec![create(self.job.new_pod()); most],
        }
    }

    fn failed_indexes(&self) -> Option<Msg> {
        let failed = &self.indexes.as_ref()?.failed;
        (failed.count() > 0).then(|| msg!("job.failed-indexes", n = failed.count(), indexes = failed))
    }

    /// How many pods should be running.
    fn wanted(&self) -> usize {
        let (job, succeeded) = (&self.job, self.succeeded.total());
        let given_up = self.indexes.as_ref().map_or(0, |indexes| indexes.failed.count());
        match job.completions() {
            _ if job.is_suspended() => 0,
            Some(completions) => (completions - succeeded - given_up).clamp(0, job.parallelism()) as usize,
            // In a work queue, one success means that the work is done. The others may finish, and none is added.
            None if succeeded > 0 => self.active.len(),
            None => job.parallelism() as usize,
        }
    }

    fn keep_pods_running(&self) -> Plan {
        let (want, have) = (self.wanted(), self.active.len());
        let strays = self.indexes.as_ref().map_or(&[][..], |indexes| &indexes.strays);
        let remove = |surplus: Vec<&Pod>| {
            // Without the finalizer they do not count as failures.
            let releases =
                surplus.iter().filter(|pod| pod.has_finalizer(FINALIZER)).map(|pod| tally::release(pod));
            Plan::of(msg!("job.surplus", want = want, have = have), releases)
                .then(surplus.iter().map(|pod| Action::delete(pod)))
        };
        let awaited = if self.job.awaits_terminating_pods() { self.terminating } else { 0 };
        if self.is_behind {
            Plan::rest(msg!("plan.expecting"))
        } else if !strays.is_empty() {
            remove(strays.iter().take(BURST).collect())
        } else if have > want {
            remove(
                Ranking::new(&self.active, &[], self.now)
                    .first(have - want)
                    .map(|(pod, _)| pod)
                    .take(BURST)
                    .collect(),
            )
        } else if self.job.is_suspended() {
            Plan::rest(msg!("job.suspended"))
        } else if have == want {
            Plan::rest(msg!("job.running", n = have))
        } else {
            match self.new_pods((want - have).saturating_sub(awaited).min(BURST)) {
                creations if !creations.is_empty() => {
                    Plan::slow_start(msg!("job.too-few", want = want, have = have), creations)
                }
                _ if self.next_attempt().is_some() => Plan::rest(msg!("job.waits"))
                    .because([msg!("job.back-off", n = self.back_off.streak.max(1))]),
                _ if awaited > 0 => {
                    Plan::rest(msg!("job.waits")).because([msg!("job.awaits-end", n = awaited)])
                }
                _ => Plan::rest(msg!("job.running", n = have)),
            }
        }
    }

    fn note_suspension(&self, status: &mut Json) -> Option<Event> {
        let (event, reason, message) = match (self.was_suspended(), self.job.is_suspended()) {
            (false, true) => ("Suspended", "JobSuspended", "Job suspended"),
            (true, false) => ("Resumed", "JobResumed", "Job resumed"),
            _ => return None,
        };
        condition::set_probed(
            status,
            condition::new("Suspended", self.job.is_suspended(), reason, message),
            self.now,
        );
        Some(Event::normal(&self.job, event, message))
    }

    /// A Job first says how it will end, and ends once its pods are gone and counted.
    fn note_ending(&self, ending: &Ending, status: &mut Json) -> Option<Event> {
        let (reason, message) = ending.reason_and_message();
        let is_success = *ending == Ending::CompletionsReached;
        let (target, end) =
            if is_success { ("SuccessCriteriaMet", "Complete") } else { ("FailureTarget", "Failed") };
        condition::set_probed(status, condition::new(target, true, reason, message), self.now);

        let uncounted = self.succeeded.uncounted.len() + self.failed.uncounted.len();
        if self.active.len() + self.terminating + uncounted > 0
            || self.indexes.as_ref().is_some_and(Progress::has_retries)
        {
            return None;
        }
        condition::set_probed(status, condition::new(end, true, reason, message), self.now);
        if !is_success {
            return Some(Event::warning(&self.job, reason, message));
        }
        status.set("completionTime", time::stamp(self.now));
        Some(Event::normal(&self.job, "Completed", "Job completed"))
    }
}

impl Observation for UncountablePod {
    fn summary(&self) -> Summary {
        Summary::of(msg!("job.sees-stray", pod = self.0.name()))
    }

    fn diff(&self) -> Plan {
        Plan::of(msg!("job.let-go"), [tally::release(&self.0)])
    }
}
