//! A Deployment's status: its counts, whether it is available, and whether its rollout is getting anywhere.

use super::Seen;
use crate::{
    api::{
        Json, Millis, Workload, annotation, condition,
        time::{self, SECOND},
    },
    runtime::{Outcome, Report},
};

const PROGRESSING: &str = "Progressing";

impl Seen {
    pub(super) fn progress(&self, done: &[Outcome]) -> Report {
        let deployment = &self.deployment;
        let asked_for: i64 = self.sets().map(Workload::replicas).sum();
        let (available, count) =
            (self.total("availableReplicas"), |n: i64| Json::from(n.min(i32::MAX.into())).omit_empty());
        let mut status = obj! {
            "observedGeneration": deployment.generation(),
            "replicas": count(self.total("replicas")),
            "updatedReplicas": count(self.new.as_ref().map_or(0, |new| new.status_count("replicas"))),
            "readyReplicas": count(self.total("readyReplicas")),
            "availableReplicas": count(available),
            "unavailableReplicas": count((asked_for - available).max(0)),
            "conditions": deployment.at("status.conditions"),
        };
        let availability = match available >= deployment.replicas() - self.leeway().1 {
            true => condition::new(
                "Available",
                true,
                "MinimumReplicasAvailable",
                "Deployment has minimum availability.",
            ),
            false => condition::new(
                "Available",
                false,
                "MinimumReplicasUnavailable",
                "Deployment does not have minimum availability.",
            ),
        };
        self.set_condition(&mut status, availability, false);
        let created = done
            .iter()
            .filter(|outcome| outcome.is_create())
            .find_map(|outcome| outcome.result.as_ref().ok());
        if let Some((progressing, is_fresh)) = self.progressing(&status, created.map(|set| set.name())) {
            self.set_condition(&mut status, progressing, is_fresh);
        }
        match self
            .sets()
            .rev()
            .map(|set| condition::find(set.get("status"), "ReplicaFailure"))
            .find(|found| !found.is_null())
        {
            Some(failure) => self.set_condition(&mut status, failure.clone(), false),
            None => condition::remove(&mut status, "ReplicaFailure"),
        }

        let deadline = self.deadline(&status);
        let mut written = deployment.with("status", status);
        if self.new.is_some() || created.is_some() {
            let notes = deployment
                .at("metadata.annotations")
                .with_entry(annotation::REVISION, self.next_revision().to_string());
            written.set("metadata.annotations", notes);
        }
        let report =
            Report { status: (written != *deployment.json()).then_some(written), ..Report::default() };
        report.requeue_at(deadline, msg!("wait.progress", object = deployment.key()))
    }

    /// A condition with the same status and reason is left alone, unless it reports fresh progress.
    fn set_condition(&self, status: &mut Json, new: Json, is_fresh: bool) {
        let old = condition::find(status, new.get("type").str());
        if is_fresh || old.get("status") != new.get("status") || old.get("reason") != new.get("reason") {
            condition::set(status, new.with("lastUpdateTime", time::stamp(self.now)), self.now);
        }
    }

    /// When the rollout will count as failed if nothing moves until then.
    fn deadline(&self, status: &Json) -> Option<Millis> {
        let progressing = condition::find(status, PROGRESSING);
        let is_settled = matches!(
            progressing.get("reason").str(),
            "NewReplicaSetAvailable" | "ProgressDeadlineExceeded" | "DeploymentPaused"
        );
        let patience = self.deployment.at("spec.progressDeadlineSeconds").count() * SECOND;
        time::read(progressing.get("lastUpdateTime"))
            .filter(|_| !is_settled)
            .map(|since| since + patience + SECOND)
    }

    /// The Progressing condition if there is news, and whether that restarts the deadline.
    fn progressing(&self, status: &Json, created: Option<&str>) -> Option<(Json, bool)> {
        let before = self.deployment.get("status");
        let reason = condition::find(before, PROGRESSING).get("reason").str();
        let subject = self.new.as_ref().map_or(format!("Deployment \"{}\"", self.deployment.name()), |new| {
            format!("ReplicaSet \"{}\"", new.name())
        });
        let says = |holds, reason, news: &str| {
            condition::new(PROGRESSING, holds, reason, &format!("{subject} {news}"))
        };
        let unknown = |reason, message| {
            Some((condition::new(PROGRESSING, true, reason, message).with("status", "Unknown"), false))
        };
        let grew = |counter: &str| status.get(counter).count() > before.get(counter).count();
        let old = |status: &Json| status.get("replicas").count() - status.get("updatedReplicas").count();
        match created {
            _ if self.is_paused() && reason == "ProgressDeadlineExceeded" => None,
            _ if self.is_paused() => unknown("DeploymentPaused", "Deployment is paused"),
            _ if reason == "DeploymentPaused" => unknown("DeploymentResumed", "Deployment is resumed"),
            Some(name) => Some((
                condition::new(
                    PROGRESSING,
                    true,
                    "NewReplicaSetCreated",
                    &format!("Created new replica set \"{name}\""),
                ),
                true,
            )),
            _ if reason == "NewReplicaSetAvailable" && old(status) == 0 => None,
            _ if self.is_complete() => {
                Some((says(true, "NewReplicaSetAvailable", "has successfully progressed."), false))
            }
            _ if ["updatedReplicas", "readyReplicas", "availableReplicas"].into_iter().any(grew)
                || old(status) < old(before) =>
            {
                Some((says(true, "ReplicaSetUpdated", "is progressing."), true))
            }
            _ if self.deadline(before)? <= self.now => {
                Some((says(false, "ProgressDeadlineExceeded", "has timed out progressing."), false))
            }
            _ => None,
        }
    }
}
