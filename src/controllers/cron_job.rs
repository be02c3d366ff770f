//! The CronJob controller.
//!
//! It wants a Job for the latest time on the schedule. It watches CronJobs and their Jobs, and sets a timer for the
//! next time. It creates that Job as the concurrency policy allows, and deletes finished ones beyond the limits.

use std::{collections::BTreeMap, rc::Rc};

use crate::{
    api::{
        Concurrency, CronJob, Job, Json, Key, Millis, Sort, Text,
        cron::Schedule,
        kind,
        time::{self, SECOND},
    },
    apiserver::{Cascade, Change, Reason},
    runtime::{Action, Event, Observation, Observed, Outcome, Plan, Reconciler, Report, Summary, View},
};

pub struct CronJobs;

struct ObservedCronJob {
    cron_job: CronJob,
    /// Oldest first.
    jobs: Vec<Job>,
    /// Those of them that it started and that have not finished.
    active: Vec<Job>,
    /// The latest scheduled time that the status does not know of, unless it is too late for that.
    due: Option<Millis>,
    next: Option<Millis>,
    now: Millis,
}

impl Reconciler for CronJobs {
    fn name(&self) -> Text {
        Text::Fixed("cronjob-controller")
    }

    fn setpoint_kind(&self) -> Option<Text> {
        Some(Text::Fixed(kind::CRON_JOB))
    }

    fn route(&self, change: &Change, _view: &View) -> Vec<Key> {
        if change.is(kind::JOB) {
            return Vec::from_iter(change.object().controller_of_kind(kind::CRON_JOB));
        }
        change.key_if(kind::CRON_JOB)
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let (cron_job, now) = (CronJob::from(view.store.get(key)?), view.now);
        let schedule = cron_job.schedule()?;
        let dependents = view.store.dependents(cron_job.uid());
        let mut jobs: Vec<Job> =
            dependents.filter(|job| job.kind() == kind::JOB && !job.is_deleting()).map(Job::from).collect();
        jobs.order_by(|job| job.created());
        let active =
            jobs.iter().filter(|job| !job.is_finished() && !job.was_made_by_hand()).cloned().collect();

        // However many runs were missed, only the latest is made up for.
        let last = cron_job.last_schedule_time().unwrap_or(cron_job.created());
        let latest = schedule.latest(last, now);
        let is_in_time =
            |at: &Millis| cron_job.starting_deadline().is_none_or(|deadline| now - at < deadline + SECOND);
        let is_on = !cron_job.is_suspended() && !cron_job.is_deleting();
        let due = latest.filter(|at| is_on && is_in_time(at));
        // `@every` counts from the last run, and any other schedule goes by the clock.
        let counted_from = if matches!(schedule, Schedule::Every(_)) { latest.unwrap_or(last) } else { now };
        let next = schedule.next(counted_from).filter(|_| is_on);
        Some(Rc::new(ObservedCronJob { cron_job, jobs, active, due, next, now }))
    }
}

fn delete(job: &Job) -> Action {
    Action::delete_cascading(job, Cascade::Background)
}

impl Observation for ObservedCronJob {
    fn summary(&self) -> Summary {
        let (running, schedule) = (self.active.len(), self.cron_job.schedule_text());
        let want = running + usize::from(self.unstarted().is_some());
        Summary::of(msg!("cron.sees", time = time::stopwatch(self.now), schedule = schedule, n = running))
            .gauge(want as i64, running, running)
            .counting(&self.active)
    }

    fn diff(&self) -> Plan {
        let cron_job = &self.cron_job;
        let plan = match self.unstarted() {
            None if cron_job.is_suspended() => Plan::rest(msg!("cron.suspended")),
            None => Plan::rest(msg!("cron.not-due")),
            Some(_) if self.is_held_up() => Plan::rest(msg!("cron.waits")).because([msg!("cron.forbid")]),
            Some(at) => {
                let replaced =
                    if cron_job.concurrency() == Concurrency::Replace { &self.active[..] } else { &[] };
                let deletions = replaced.iter().map(|job| delete(job).saying(msg!("did.replace-job")));
                Plan::of(msg!("cron.due", time = time::stopwatch(at)), deletions)
                    .then([Action::create(cron_job.new_job(at))])
            }
        };
        let successes = self.beyond_limit(Job::is_complete, cron_job.successful_jobs_history_limit());
        let failures = self.beyond_limit(Job::has_failed, cron_job.failed_jobs_history_limit());
        plan.then(successes.chain(failures))
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let cron_job = &self.cron_job;
        let created = done.iter().find_map(Outcome::created);
        let was_deleted =
            |job: &&Job| done.iter().any(|outcome| outcome.is_delete() && outcome.key() == job.key());
        let survivors = self.active.iter().filter(|job| !was_deleted(job)).map(|job| job.as_active().clone());
        let started = self.due.filter(|_| created.is_some() || self.unstarted().is_none());
        let last_success =
            self.jobs.iter().filter_map(Job::completion_time).chain(cron_job.last_successful_time()).max();
        let status = obj! {
            "active": survivors.chain(created.map(|job| job.reference())).collect::<Json>().omit_empty(),
            "lastScheduleTime": started.or(cron_job.last_schedule_time()).map(time::stamp),
            "lastSuccessfulTime": last_success.map(time::stamp),
        };
        Report::status(cron_job, status)
            .events(self.departures())
            .events(self.remarks())
            .events(done.iter().filter_map(|outcome| self.event(outcome)))
            .requeue_at(self.next, msg!("wait.schedule", object = cron_job.key()))
    }
}

impl ObservedCronJob {
    /// The time that is due, unless its Job exists and only the status has yet to say so.
    fn unstarted(&self) -> Option<Millis> {
        let name = self.cron_job.job_name(self.due?);
        self.due.filter(|_| self.jobs.iter().all(|job| job.name() != name))
    }

    fn is_held_up(&self) -> bool {
        self.unstarted().is_some()
            && self.cron_job.concurrency() == Concurrency::Forbid
            && !self.active.is_empty()
    }

    fn beyond_limit(&self, has_ended_so: fn(&Job) -> bool, limit: usize) -> impl Iterator<Item = Action> {
        let mut ended: Vec<&Job> = self.jobs.iter().filter(|job| has_ended_so(job)).collect();
        ended.truncate(ended.len().saturating_sub(limit));
        ended.into_iter().map(|job| delete(job).saying(msg!("did.prune")))
    }

    /// The Jobs that its status lists as running, and that have finished or are gone.
    fn departures(&self) -> Vec<Event> {
        let cron_job = &self.cron_job;
        if cron_job.lists_as_active(&self.active) {
            return Vec::new();
        }
        let mut listed: BTreeMap<&str, &str> = cron_job.active_jobs().collect();
        let mut events = Vec::new();
        for job in &self.jobs {
            let was_listed = listed.remove(job.name()).is_some_and(|uid| *job.uid() == uid);
            if was_listed && job.is_finished() {
                let ending = if job.is_complete() { "Complete" } else { "Failed" };
                let message = format!("Saw completed job: {}, condition: {ending}", job.name());
                events.push(Event::normal(cron_job, "SawCompletedJob", &message));
            }
        }
        for name in listed.keys() {
            events.push(Event::normal(cron_job, "MissingJob", &format!("Active job went missing: {name}")));
        }
        events
    }

    /// What it says on every pass, for as long as it is so.
    fn remarks(&self) -> Vec<Event> {
        let (cron_job, mut events) = (&self.cron_job, Vec::new());
        for job in self.jobs.iter().filter(|job| job.was_made_by_hand() && !job.is_finished()) {
            let message = format!("Saw a job that the controller did not create or forgot: {}", job.name());
            events.push(Event::warning(cron_job, "UnexpectedJob", &message));
        }
        if self.is_held_up() {
            let message =
                "Not starting job because prior execution is running and concurrency policy is Forbid";
            events.push(Event::normal(cron_job, "JobAlreadyActive", message));
        }
        events
    }

    fn event(&self, outcome: &Outcome) -> Option<Event> {
        let (cron_job, name) = (&self.cron_job, &outcome.key().name);
        match &outcome.result {
            Ok(_) if outcome.is_create() => {
                Some(Event::normal(cron_job, "SuccessfulCreate", &format!("Created job {name}")))
            }
            Ok(_) => Some(Event::normal(cron_job, "SuccessfulDelete", &format!("Deleted job {name}"))),
            Err(error) if outcome.is_create() && error.reason != Reason::AlreadyExists => {
                Some(Event::warning(cron_job, "FailedCreate", &format!("Error creating job: {error}")))
            }
            Err(_) => None,
        }
    }
}
