//! `kubectl describe` of what says how many pods there are and which may go: autoscalers, budgets and priorities.

use super::sheet::Sheet;
use crate::{
    api::{Autoscaler, Direction, DisruptionBudget, Json, MetricTarget, Object, time::SECOND},
    apiserver::table::{assignments, listed, or_none},
};

pub fn autoscaler<'a>(sheet: &'a mut Sheet, autoscaler: &Autoscaler) -> &'a mut Sheet {
    let target = autoscaler.target_reference();
    sheet.metadata(autoscaler).time("CreationTimestamp", autoscaler.at("metadata.creationTimestamp"));
    sheet
        .field("Reference", &format!("{}/{}", target.bare_kind(), target.name()))
        .field("Metrics", &"( current / target )");
    for (index, metric) in autoscaler.metrics().enumerate() {
        let (name, current) = (metric.name(), autoscaler.current_metric(index));
        let mut reading = current.worded("current").unwrap_or("<unknown>".into());
        let mut label = match metric.sort() {
            "Resource" => format!("  resource {name} on pods"),
            "ContainerResource" => {
                format!("  resource {name} of container \"{}\" on pods", metric.container())
            }
            "Pods" => format!("  \"{name}\" on pods"),
            _ => {
                let average = if metric.source().has("target.averageValue") { " average" } else { "" };
                let object = metric.source().find("describedObject");
                let on = object.map(|it| format!(" on {}/{}", it.get("kind").str(), it.get("name").str()));
                format!("  \"{name}\"{} (target{average} value)", on.unwrap_or_default())
            }
        };
        if metric.is_of_resource() && matches!(metric.target(), MetricTarget::Utilization(_)) {
            label += "  (as a percentage of request)";
            reading.extend(
                current
                    .source()
                    .get("current")
                    .find("averageValue")
                    .map(|value| format!(" ({})", value.str())),
            );
        }
        sheet.field(&label, &format!("{reading} / {}", metric.worded("target").unwrap_or_default()));
    }
    sheet.field("Min replicas", &autoscaler.min_replicas()).field("Max replicas", &autoscaler.max_replicas());
    for (direction, heading) in
        [(Direction::Up, "Behavior:\n  Scale Up:"), (Direction::Down, "  Scale Down:")]
    {
        let Some(rules) = autoscaler.rules(direction) else { continue };
        sheet.line(heading);
        if let Some(window) = rules.window() {
            sheet.line(&format!("    Stabilization Window: {} seconds", window / SECOND));
        }
        sheet.line(&format!("    Select Policy: {}\n    Policies:", rules.select_policy()));
        for policy in rules.policies() {
            let sort = if policy.is_percent { "Percent" } else { "Pods" };
            sheet.line(&format!(
                "      - Type: {sort}\tValue: {}\tPeriod: {} seconds",
                policy.value,
                policy.period / SECOND
            ));
        }
    }
    let counts = format!(
        "{} current / {} desired",
        autoscaler.at("status.currentReplicas").count(),
        autoscaler.desired_replicas()
    );
    sheet.field(&format!("{} pods", target.bare_kind()), &counts);
    if autoscaler.conditions().is_empty() {
        return sheet;
    }
    sheet.line("Conditions:").condition_table(autoscaler, &["type", "status", "reason", "message"])
}

pub fn budget<'a>(sheet: &'a mut Sheet, budget: &DisruptionBudget) -> &'a mut Sheet {
    sheet
        .optional("Min available", &budget.min_available().into())
        .optional("Max unavailable", &budget.max_unavailable().into());
    sheet.field(
        "Selector",
        &budget.selector().map_or("<unset>".into(), |selector| or_none(&selector.to_string())),
    );
    sheet.line("Status:").field("    Allowed disruptions", &budget.disruptions_allowed());
    sheet.field("    Current", &budget.current_healthy()).field("    Desired", &budget.desired_healthy());
    sheet.field("    Total", &budget.at("status.expectedPods").count())
}

pub fn priority_class<'a>(sheet: &'a mut Sheet, class: &Object) -> &'a mut Sheet {
    sheet.field("Value", class.get("value")).field("GlobalDefault", &class.get("globalDefault").is_true());
    sheet
        .field("PreemptionPolicy", &class.get("preemptionPolicy").str())
        .field("Description", &class.get("description").str());
    sheet.field("Annotations", &in_one_line(class.annotations()))
}

pub fn in_one_line(map: &Json) -> String {
    listed(assignments(map), ",")
}
