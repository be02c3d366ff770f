//! One look of an autoscaler: the scale, the metrics, the formula and the restraints, with the status that tells of them.

use super::{
    formula::{self, NoReading, Proposal},
    restraint::{History, Restraint},
};
use crate::{
    api::{Autoscaler, Direction, Json, Metric, MetricTarget, Millis, Pod, Selector, Text, condition, kind},
    explain::Msg,
    node::Meter,
    runtime::{Event, Scaling, Summary, View},
};

pub struct Decision {
    autoscaler: Autoscaler,
    now: Millis,
    pub summary: Summary,
    pub verdict: Msg,
    pub reasons: Vec<Msg>,
    pub rescale: Option<Rescale>,
    pub status: Json,
    pub events: Vec<Event>,
    pub history: History,
}

pub struct Rescale {
    pub from: i64,
    pub to: i64,
    /// As its Event gives it.
    pub reason: String,
}

/// Why a metric could not be read.
struct Blindness {
    reason: &'static str,
    error: String,
    /// The same, with which metric it was.
    in_full: String,
    says: Msg,
}

impl Decision {
    pub fn of(autoscaler: &Autoscaler, history: History, view: &View) -> Decision {
        let mut decision = Decision {
            autoscaler: autoscaler.clone(),
            now: view.now,
            summary: Summary::default(),
            verdict: msg!("hpa.blind"),
            reasons: Vec::new(),
            rescale: None,
            status: autoscaler.status().clone(),
            events: Vec::new(),
            history,
        };
        decision.look(autoscaler, view);
        decision
    }

    fn look(&mut self, autoscaler: &Autoscaler, view: &View) {
        let target = autoscaler.target();
        let scale = match view.store.scale_of(autoscaler.target_reference(), autoscaler) {
            Ok(scale) => scale,
            Err(error) => {
                let message =
                    format!("the HPA controller was unable to get the target's current scale: {error}");
                self.note("AbleToScale", false, "FailedGetScale", &message);
                self.warn("FailedGetScale", &error);
                self.summary = Summary::of(msg!("hpa.no-target", target = target));
                return;
            }
        };
        let (replicas, min, max) = (scale.replicas, autoscaler.min_replicas(), autoscaler.max_replicas());
        self.note(
            "AbleToScale",
            true,
            "SucceededGetScale",
            "the HPA controller was able to get the target's current scale",
        );
        self.history.start_with(replicas, self.now);
        self.status.set("currentReplicas", Json::unless_zero(replicas));
        self.status = self.status.with_null("currentMetrics");
        self.summary = Summary::of(msg!("hpa.sees-scale", target = target, n = replicas));
        if replicas == 0 && min > 0 {
            let message = "scaling is disabled since the replica count of the target is zero";
            self.note("ScalingActive", false, "ScalingDisabled", message);
            self.settle_on(0, 0, "", msg!("hpa.disabled"));
        } else if replicas > max {
            self.settle_on(
                replicas,
                max,
                "Current number of replicas above Spec.MaxReplicas",
                msg!("hpa.above-max", from = replicas, n = max),
            );
        } else if replicas < min {
            self.settle_on(
                replicas,
                min,
                "Current number of replicas below Spec.MinReplicas",
                msg!("hpa.below-min", from = replicas, n = min),
            );
        } else if let Some(pods) = self.own_pods(scale.selector, view) {
            self.follow_metrics(autoscaler, replicas, &pods, view);
        }
    }

    fn note(&mut self, name: &'static str, holds: bool, reason: &str, message: &str) {
        condition::set(&mut self.status, condition::new(name, holds, reason, message), self.now);
    }

    fn warn(&mut self, reason: &'static str, message: &str) {
        self.events.push(Event::warning(&self.autoscaler, reason, message));
    }

    fn settle_on(&mut self, from: i64, to: i64, reason: &str, verdict: Msg) {
        self.status.set("desiredReplicas", to);
        self.rescale = (from != to).then(|| Rescale { from, to, reason: reason.to_owned() });
        self.verdict = verdict;
    }

    /// None if it cannot tell which they are, or another autoscaler has them too.
    fn own_pods(&mut self, selector: Option<Selector>, view: &View) -> Option<Vec<Pod>> {
        let Some(selector) = selector else {
            self.warn("SelectorRequired", "selector is required");
            self.warn("FailedComputeMetricsReplicas", "selector is required");
            self.note(
                "ScalingActive",
                false,
                "InvalidSelector",
                "the HPA target's scale is missing a selector",
            );
            self.reasons.push(msg!("hpa.no-selector"));
            return None;
        };
        let (namespace, target) = (self.autoscaler.namespace(), self.autoscaler.target());
        let pods: Vec<Pod> =
            view.store.matching(kind::POD, namespace, &selector).into_iter().map(Pod::from).collect();
        let rivals: Vec<String> =
            view.store.autoscalers_of(&target).map(|one| format!("{namespace}/{}", one.name())).collect();
        if rivals.len() < 2 || pods.is_empty() {
            return Some(pods);
        }
        let error =
            format!("pods by selector {selector} are controlled by multiple HPAs: [{}]", rivals.join(" "));
        self.warn("AmbiguousSelector", &error);
        self.warn("FailedComputeMetricsReplicas", &error);
        self.note("ScalingActive", false, "AmbiguousSelector", &error);
        self.reasons.push(msg!("hpa.rivals", n = rivals.len()));
        None
    }

    /// Of several metrics, the one that asks for the most pods decides. With one unreadable, it never scales down.
    fn follow_metrics(&mut self, autoscaler: &Autoscaler, replicas: i64, pods: &[Pod], view: &View) {
        let meter = Meter::new(view.machines, view.store, self.now);
        let (mut highest, mut unreadable, mut statuses) =
            (None::<(Metric, Proposal)>, Vec::new(), Vec::new());
        for metric in autoscaler.metrics() {
            let proposal = read(metric, pods, replicas, &meter, self.now);
            statuses.push(
                proposal.as_ref().map_or_else(|_| obj! {"type": ""}, |proposal| proposal.status.clone()),
            );
            match proposal {
                Ok(proposal)
                    if highest.as_ref().is_some_and(|(_, best)| best.replicas >= proposal.replicas) => {}
                Ok(proposal) => highest = Some((metric, proposal)),
                Err(blindness) => {
                    self.warn(blindness.reason, &blindness.error);
                    unreadable.push(blindness);
                }
            }
        }
        self.status.set("currentMetrics", statuses);
        match (
            highest.filter(|(_, proposal)| unreadable.is_empty() || proposal.replicas >= replicas),
            unreadable.first(),
        ) {
            (Some((metric, proposal)), _) => {
                self.restrain(autoscaler, replicas, metric, &proposal);
                self.summary = std::mem::take(&mut self.summary).counting(pods);
            }
            (None, Some(first)) => {
                let message = format!("the HPA was unable to compute the replica count: {}", first.error);
                self.note("ScalingActive", false, first.reason, &message);
                let counts = format!("{} invalid out of {}", unreadable.len(), autoscaler.metrics().len());
                self.warn(
                    "FailedComputeMetricsReplicas",
                    &format!("invalid metrics ({counts}), first error is: {}", first.in_full),
                );
                self.reasons.push(first.says.clone());
            }
            (None, None) => {}
        }
    }

    fn restrain(&mut self, autoscaler: &Autoscaler, replicas: i64, metric: Metric, proposal: &Proposal) {
        let (now, proposed, name) = (self.now, proposal.replicas, name_of(metric));
        let message = format!("the HPA was able to successfully calculate a replica count from {name}");
        self.note("ScalingActive", true, "ValidMetricFound", &message);

        let stabilised = self.history.stabilise(autoscaler, replicas, proposed, now);
        let (desired, limit) = self.history.limit(autoscaler, replicas, stabilised, now);
        self.history.note_proposal(proposed, now);
        self.note_restraints(proposed, stabilised, limit);

        let direction = if proposed < replicas { Direction::Down } else { Direction::Up };
        let could_go = proposed.clamp(autoscaler.min_replicas(), autoscaler.max_replicas()) != replicas;
        let held_until = self
            .history
            .held_until(autoscaler, replicas, direction)
            .filter(|end| could_go && desired == replicas && *end > now);
        let scaling = in_numbers(metric, proposal, replicas, desired, held_until);
        let Scaling { resource, unit, measured, target, pods, .. } = &scaling;
        let (measured, target) = (format!("{measured}{unit}"), format!("{target}{unit}"));

        let verdict = match desired - replicas {
            1.. => msg!("hpa.up", from = replicas, to = desired),
            ..0 => msg!("hpa.down", from = replicas, to = desired),
            0 => msg!("hpa.stays", n = replicas),
        };
        let reason = if proposed > replicas {
            format!("{name} above target")
        } else {
            "All metrics below target".to_owned()
        };
        self.settle_on(replicas, desired, &reason, verdict);
        let limited = limit.map(|limit| match limit {
            Restraint::TooManyReplicas => msg!("hpa.at-max", n = desired),
            Restraint::TooFewReplicas => msg!("hpa.at-min", n = desired),
            Restraint::ScaleUpLimit | Restraint::ScaleDownLimit => msg!("hpa.rate", n = desired),
        });
        if !proposal.is_within_tolerance && proposal.set_aside == 0 {
            self.reasons.push(msg!(
                "hpa.formula",
                pods = pods,
                measured = measured,
                target = target,
                n = proposed
            ));
        }
        self.reasons.extend(match () {
            _ if proposal.is_within_tolerance && proposed == replicas => Some(msg!("hpa.tolerance")),
            _ if held_until.is_some() && direction == Direction::Up => Some(msg!("hpa.held-low")),
            _ if proposed < desired && desired == autoscaler.min_replicas() => {
                Some(msg!("hpa.at-min", n = desired))
            }
            _ if held_until.is_some() || proposed < desired && stabilised == desired => {
                Some(msg!("hpa.held"))
            }
            _ => limited,
        });
        self.reasons.extend((proposal.set_aside > 0).then(|| msg!("hpa.set-aside", n = proposal.set_aside)));
        let seen = msg!("hpa.sees", n = pods, resource = resource, measured = measured, target = target);
        self.summary = Summary { scaling: Some(scaling), ..Summary::of(seen) };
    }

    fn note_restraints(&mut self, proposed: i64, stabilised: i64, limit: Option<Restraint>) {
        let (reason, message) = match stabilised - proposed {
            0 => ("ReadyForNewScale", "recommended size matches current size"),
            1.. => (
                "ScaleDownStabilized",
                "recent recommendations were higher than current one, applying the highest recent recommendation",
            ),
            _ => (
                "ScaleUpStabilized",
                "recent recommendations were lower than current one, applying the lowest recent recommendation",
            ),
        };
        self.note("AbleToScale", true, reason, message);
        let Some(limit) = limit else {
            return self.note(
                "ScalingLimited",
                false,
                "DesiredWithinRange",
                "the desired count is within the acceptable range",
            );
        };
        let how = match limit {
            Restraint::TooManyReplicas => "more than the maximum replica count",
            Restraint::TooFewReplicas => "less than the minimum replica count",
            Restraint::ScaleUpLimit => "increasing faster than the maximum scale rate",
            Restraint::ScaleDownLimit => "decreasing faster than the maximum scale rate",
        };
        self.note(
            "ScalingLimited",
            true,
            &format!("{limit:?}"),
            &format!("the desired replica count is {how}"),
        );
    }
}

fn is_percentage(metric: Metric) -> bool {
    matches!(metric.target(), MetricTarget::Utilization(_))
}

fn name_of(metric: Metric) -> String {
    let of = if metric.container().is_empty() { "resource" } else { "container resource" };
    let terms = if is_percentage(metric) { " utilization (percentage of request)" } else { "" };
    format!("{} {of}{terms}", metric.name())
}

fn read(
    metric: Metric,
    pods: &[Pod],
    replicas: i64,
    meter: &Meter,
    now: Millis,
) -> Result<Proposal, Blindness> {
    let name = metric.name();
    let (reason, subject) = match metric.sort() {
        "Resource" => ("FailedGetResourceMetric", format!("{name} resource")),
        "ContainerResource" => {
            ("FailedGetContainerResourceMetric", format!("{} container", metric.container()))
        }
        "Pods" => ("FailedGetPodsMetric", "pods".to_owned()),
        "Object" => ("FailedGetObjectMetric", "object".to_owned()),
        _ => ("FailedGetExternalMetric", format!("{name} external")),
    };
    let blindness = |error: String, says: Msg| Blindness {
        reason,
        in_full: format!("failed to get {subject} metric value: {error}"),
        error,
        says,
    };
    if !metric.is_of_resource() {
        let error = format!(
            "unable to get metric {name}: Setpoint simulates no adapter for custom or external metrics"
        );
        return Err(blindness(error, msg!("hpa.no-adapter", metric = name)));
    }
    formula::propose(metric, pods, replicas, meter, now).map_err(|why| {
        let says = match why {
            NoReading::NoRequest { .. } => msg!("hpa.no-request", resource = name),
            NoReading::NoMetrics(_) | NoReading::NoneReady => msg!("hpa.no-metrics"),
        };
        blindness(
            format!(
                "failed to get {name} {}: {why}",
                if is_percentage(metric) { "utilization" } else { "usage" }
            ),
            says,
        )
    })
}

fn in_numbers(
    metric: Metric,
    proposal: &Proposal,
    replicas: i64,
    desired: i64,
    held_until: Option<Millis>,
) -> Scaling {
    let (unit, size, target) = match metric.target() {
        MetricTarget::Utilization(percent) => ("%", 1, percent.into()),
        MetricTarget::AverageValue(value) if metric.name() == "memory" => ("Mi", 1000 << 20, value),
        MetricTarget::AverageValue(value) => ("m", 1, value),
    };
    let narrow = |number: i128| u32::try_from(number).unwrap_or(u32::MAX);
    Scaling {
        resource: metric.name().into(),
        unit: Text::Fixed(unit),
        measured: narrow(proposal.measured / size),
        target: narrow(target / size),
        pods: proposal.pods as u32,
        replicas: narrow(replicas.into()),
        desired: narrow(desired.into()),
        held_until,
    }
}
