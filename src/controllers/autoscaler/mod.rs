//! The HorizontalPodAutoscaler controller: a thermostat that turns another's dial.
//!
//! It wants each pod of a workload to use about as much as its target says. No event tells of CPU, so it watches
//! nothing and looks every 15 s. It works out how many pods would share the work at the target, and writes that number
//! to the workload's `replicas`. It never touches a pod.

mod decision;
mod formula;
mod restraint;

use std::rc::Rc;

use self::{decision::Decision, restraint::History};
use crate::{
    api::{
        Autoscaler, Json, Key, Millis, Text, condition, kind,
        time::{self, SECOND},
    },
    apiserver::{Change, Request},
    runtime::{Action, Event, Observation, Observed, Outcome, Plan, Reconciler, Report, Summary, View},
};

const PERIOD: Millis = 15 * SECOND;

pub struct Autoscalers;

struct ObservedAutoscaler {
    autoscaler: Autoscaler,
    /// None if the controller has only just heard of it. Even its first look waits for a period.
    decision: Option<Decision>,
    now: Millis,
}

impl Reconciler for Autoscalers {
    fn name(&self) -> Text {
        Text::Fixed(super::name::AUTOSCALER)
    }

    fn setpoint_kind(&self) -> Option<Text> {
        Some(Text::Fixed(kind::AUTOSCALER))
    }

    /// A change to an autoscaler is found at its next look.
    fn route(&self, change: &Change, _view: &View) -> Vec<Key> {
        if change.old.is_none() || change.is_removal() { change.key_if(kind::AUTOSCALER) } else { Vec::new() }
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let autoscaler = Autoscaler::from(view.store.get(key)?);
        let is_known = *autoscaler.uid() == view.memory.get("uid").str();
        let decision =
            is_known.then(|| Decision::of(&autoscaler, History::recall(view.memory, view.now), view));
        Some(Rc::new(ObservedAutoscaler { autoscaler, decision, now: view.now }))
    }
}

impl Observation for ObservedAutoscaler {
    fn summary(&self) -> Summary {
        match &self.decision {
            Some(decision) => decision.summary.clone(),
            None => Summary::of(msg!("hpa.new", target = self.autoscaler.target())),
        }
    }

    fn diff(&self) -> Plan {
        let Some(decision) = &self.decision else { return Plan::rest(msg!("hpa.first-look")) };
        let target = self.autoscaler.target();
        let turn = decision.rescale.as_ref().map(|rescale| {
            let says = msg!("did.rescale", target = target, from = rescale.from, to = rescale.to);
            Action::new(Request::scale(&target, rescale.to), says)
        });
        Plan::of(decision.verdict.clone(), turn).because(decision.reasons.clone())
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let (report, history) = match &self.decision {
            Some(decision) => self.record(decision, done),
            None => (Report::default(), History::default()),
        };
        report
            .requeue_at(Some(self.now + PERIOD), msg!("wait.autoscaler", object = self.autoscaler.key()))
            .remember(history.to_memory().with("uid", self.autoscaler.uid()))
    }
}

impl ObservedAutoscaler {
    fn record(&self, decision: &Decision, done: &[Outcome]) -> (Report, History) {
        let (autoscaler, mut history) = (&self.autoscaler, decision.history.clone());
        let (mut status, mut events): (Json, Vec<Event>) = (decision.status.clone(), decision.events.clone());
        if let Some((rescale, outcome)) = decision.rescale.as_ref().zip(done.first()) {
            let news = format!("New size: {}; reason: {}", rescale.to, rescale.reason);
            let able = match &outcome.result {
                Ok(_) => {
                    history.note_change(rescale.to - rescale.from, self.now);
                    status.set("lastScaleTime", time::stamp(self.now));
                    events.push(Event::normal(autoscaler, "SuccessfulRescale", &news));
                    let message =
                        format!("the HPA controller was able to update the target scale to {}", rescale.to);
                    condition::new("AbleToScale", true, "SucceededRescale", &message)
                }
                Err(error) => {
                    status.set("desiredReplicas", autoscaler.desired_replicas());
                    events.push(Event::warning(
                        autoscaler,
                        "FailedRescale",
                        &format!("{news}; error: {error}"),
                    ));
                    let message =
                        format!("the HPA controller was unable to update the target scale: {error}");
                    condition::new("AbleToScale", false, "FailedUpdateScale", &message)
                }
            };
            condition::set(&mut status, able, self.now);
        }
        (Report::status(autoscaler, status).events(events), history)
    }
}
