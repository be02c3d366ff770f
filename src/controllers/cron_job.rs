//! The CronJob controller: see to it that there is a Job for the latest time on the schedule.

use std::rc::Rc;

use super::job::finished_at;
use crate::{
    api::{
        Json, Key, Millis, Object, Text, condition,
        cron::Schedule,
        kind, sorted,
        time::{self, MINUTE, SECOND},
    },
    apiserver::{Cascade, Change, Event},
    runtime::{Action, Observation, Observed, Outcome, Plan, Reconciler, Report, Sight, View},
};

pub struct CronJobs;

struct Seen {
    cron: Object,
    /// Oldest first.
    jobs: Vec<Object>,
    /// The latest scheduled time that has had no Job yet.
    due: Option<Millis>,
    next: Option<Millis>,
    /// The Job for that time exists, though the status does not say so yet.
    is_started: bool,
    now: Millis,
}

/// Looks back over ever longer spans, so that a year's missed minutes are not counted one by one.
fn latest_run(schedule: &Schedule, after: Millis, now: Millis) -> Option<Millis> {
    if let Schedule::Every(span) = schedule {
        return Some(after + (now - after) / span.max(&1) * span).filter(|at| *at > after);
    }
    let starts = (0..30).map(|doublings| after.max(now - (MINUTE << doublings)));
    let first = starts.into_iter().find_map(|start| schedule.next(start).filter(|at| *at <= now))?;
    std::iter::successors(Some(first), |at| schedule.next(*at)).take_while(|at| *at <= now).last()
}

fn job_name(cron: &Object, at: Millis) -> String {
    format!("{}-{}", cron.name(), (time::ORIGIN + at) / MINUTE)
}

impl Reconciler for CronJobs {
    fn name(&self) -> Text {
        Text::Fixed("cronjob-controller")
    }

    fn setpoint_kind(&self) -> Option<Text> {
        Some(Text::Fixed(kind::CRON_JOB))
    }

    fn route(&self, change: &Change, _view: &View) -> Vec<Key> {
        let owner =
            change.is(kind::JOB).then(|| change.object().controller_of_kind(kind::CRON_JOB)).flatten();
        owner.map_or_else(|| super::itself(change, kind::CRON_JOB), |owner| vec![owner])
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let (cron, now) = (view.store.get(key)?.clone(), view.now);
        let schedule = Schedule::parse(cron.at("spec.schedule").str()).ok()?;
        let jobs: Vec<Object> = view
            .store
            .dependents(cron.uid())
            .filter(|job| job.kind() == kind::JOB && !job.is_deleting())
            .cloned()
            .collect();
        let last = time::read(cron.at("status.lastScheduleTime")).unwrap_or(cron.created());
        let in_time = |at: &Millis| {
            cron.at("spec.startingDeadlineSeconds")
                .int()
                .is_none_or(|patience| (now - at) / SECOND <= patience)
        };
        let is_on = !cron.at("spec.suspend").is_true() && !cron.is_deleting();
        let latest = latest_run(&schedule, last, now);
        let due = latest.filter(in_time).filter(|_| is_on);
        let from = if matches!(schedule, Schedule::Every(_)) { latest.unwrap_or(last) } else { now };
        Some(Rc::new(Seen {
            is_started: due.is_some_and(|at| jobs.iter().any(|job| job.name() == job_name(&cron, at))),
            jobs: sorted(&jobs, &|left, right| left.created() < right.created()),
            next: schedule.next(from).filter(|_| is_on),
            cron,
            due,
            now,
        }))
    }
}

impl Observation for Seen {
    fn sight(&self) -> Sight {
        let active = self.active();
        let schedule = self.cron.at("spec.schedule").str();
        Sight::of(msg!("cron.sees", time = time::stopwatch(self.now), schedule = schedule, n = active.len()))
            .gauge(active.len() as i64 + i64::from(self.unstarted().is_some()), active.len(), active.len())
            .counting(&active)
    }

    fn diff(&self) -> Plan {
        let (active, policy) = (self.active(), self.cron.at("spec.concurrencyPolicy").str());
        let plan = match self.unstarted() {
            None if self.cron.at("spec.suspend").is_true() => Plan::rest(msg!("cron.suspended")),
            None => Plan::rest(msg!("cron.not-due")),
            Some(_) if policy == "Forbid" && !active.is_empty() => {
                Plan::rest(msg!("cron.waits")).because([msg!("cron.forbid")])
            }
            Some(at) => {
                let replaced = active
                    .iter()
                    .filter(|_| policy == "Replace")
                    .map(|job| delete(job).saying(msg!("did.replace-job")));
                Plan::of(msg!("cron.due", time = time::stopwatch(at)), replaced)
                    .then(vec![Action::create(self.new_job(at))])
            }
        };
        plan.then(
            self.beyond_limit("Complete", "successfulJobsHistoryLimit")
                .chain(self.beyond_limit("Failed", "failedJobsHistoryLimit"))
                .collect(),
        )
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let cron = &self.cron;
        let written =
            || done.iter().filter_map(|outcome| Some((outcome.is_create(), outcome.result.as_ref().ok()?)));
        let created = written().find(|(is_create, _)| *is_create).map(|(_, job)| job.clone());
        let reference = |job: &Object| obj! {"apiVersion": "batch/v1", "kind": kind::JOB, "name": job.name(), "namespace": job.namespace(), "uid": job.uid()};
        let survivors =
            self.active().into_iter().filter(|job| written().all(|(_, other)| other.uid() != job.uid()));
        let successes = self
            .jobs
            .iter()
            .map(|job| job.at("status.completionTime"))
            .chain([cron.at("status.lastSuccessfulTime")]);
        let scheduled = self.due.filter(|_| self.is_started || created.is_some()).map(time::stamp);
        let status = obj! {
            "active": survivors.chain(created).map(|job| reference(&job)).collect::<Json>().omit_empty(),
            "lastScheduleTime": scheduled.as_ref().unwrap_or(cron.at("status.lastScheduleTime")),
            "lastSuccessfulTime": successes.filter_map(time::read).max().map(time::stamp),
        };
        let event = |(is_create, job): (bool, &Object)| match is_create {
            true => Event::normal(cron, "SuccessfulCreate", format!("Created job {}", job.name())),
            false => Event::normal(cron, "SuccessfulDelete", format!("Deleted job {}", job.name())),
        };
        Report::status(cron, status)
            .events(written().map(event))
            .requeue_at(self.next, msg!("wait.schedule", object = cron.key()))
    }
}

fn delete(job: &Object) -> Action {
    Action::delete_with(job, Some(Cascade::Background), None)
}

impl Seen {
    fn unstarted(&self) -> Option<Millis> {
        self.due.filter(|_| !self.is_started)
    }

    /// A Job made by hand with `--from` is its dependent too, but not one of its runs.
    fn active(&self) -> Vec<Object> {
        let is_run = |job: &&Object| job.annotation("cronjob.kubernetes.io/instantiate") != "manual";
        self.jobs.iter().filter(is_run).filter(|job| finished_at(job).is_none()).cloned().collect()
    }

    fn beyond_limit(&self, ending: &str, limit: &str) -> impl Iterator<Item = Action> {
        let ended: Vec<&Object> =
            self.jobs.iter().filter(|job| condition::holds(job.get("status"), ending)).collect();
        let surplus = ended.len().saturating_sub(self.cron.get("spec").get(limit).count() as usize);
        ended.into_iter().take(surplus).map(|job| delete(job).saying(msg!("did.prune")))
    }

    /// Its name comes from the time, so the same run cannot be started twice.
    fn new_job(&self, at: Millis) -> Json {
        let (cron, template) = (&self.cron, self.cron.at("spec.jobTemplate"));
        let metadata = obj! {
            "name": job_name(cron, at),
            "namespace": cron.namespace(),
            "labels": template.at("metadata.labels"),
            "annotations": template.at("metadata.annotations").with_entry("batch.kubernetes.io/cronjob-scheduled-timestamp", time::stamp(at)),
            "ownerReferences": list![cron.as_controller()],
        };
        obj! {"apiVersion": "batch/v1", "kind": kind::JOB, "metadata": metadata, "spec": template.get("spec")}
    }
}
