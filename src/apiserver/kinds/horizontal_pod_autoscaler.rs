//! HorizontalPodAutoscalers. They are stored as `autoscaling/v2`, and served as `autoscaling/v1` too.

use crate::{
    api::{Autoscaler, Json, METRIC_SOURCES, Metric, Object, kind, quantity},
    apiserver::{
        rules::Faults,
        status::Status,
        strategy::{Context, Kind, Strategy},
        table::{Row, listed},
    },
};

pub const KIND: Kind = Kind {
    name: kind::AUTOSCALER,
    api_version: "autoscaling/v2",
    plural: "horizontalpodautoscalers",
    short_names: "hpa",
    namespaced: true,
    is_in_all: true,
    has_status: true,
    strategy: &Autoscalers,
};

struct Autoscalers;

const MAX_METRICS_IN_TABLE: usize = 2;

impl Strategy for Autoscalers {
    fn set_defaults(&self, autoscaler: &mut Json) {
        autoscaler.edit("spec", &mut |spec| {
            spec.fill("minReplicas", 1);
            spec.fill("metrics", list![Metric::of_resource("cpu", 80.into())]);
            if spec.has("behavior") {
                spec.edit("behavior", &mut default_behavior);
            }
        });
    }

    fn prepare_for_create(&self, autoscaler: &mut Json, _context: Context) -> Result<(), Status> {
        autoscaler.set("status", Autoscaler::blank_status());
        Ok(())
    }

    fn validate(&self, autoscaler: &Json, faults: &mut Faults) {
        let spec = autoscaler.get("spec");
        let (min, max) = (spec.get("minReplicas").count(), spec.get("maxReplicas").count());
        if min < 1 {
            faults.invalid("spec.minReplicas", &min.into(), "must be greater than or equal to 1");
        }
        if max < 1 {
            faults.invalid("spec.maxReplicas", &max.into(), "must be greater than 0");
        }
        if max < min {
            faults.invalid("spec.maxReplicas", &max.into(), "must be greater than or equal to `minReplicas`");
        }
        check_target(faults, spec.get("scaleTargetRef"));
        faults.each("spec.metrics", spec.get("metrics"), &mut check_metric);
        let is_without_pods = |metric: &Json| matches!(Metric(metric).sort(), "Object" | "External");
        if min == 0 && !spec.get("metrics").items().iter().any(is_without_pods) {
            let why =
                "must specify at least one Object or External metric to support scaling to zero replicas";
            faults.forbidden("spec.metrics", why);
        }
        for direction in ["scaleUp", "scaleDown"].into_iter().filter(|_| spec.has("behavior")) {
            check_rules(faults, &format!("spec.behavior.{direction}"), spec.get("behavior").get(direction));
        }
    }

    fn columns(&self, object: &Object, row: &mut Row) {
        let autoscaler = Autoscaler::from(object);
        let reading = |(index, metric): (usize, Metric)| {
            let current = autoscaler.current_metric(index).worded("current").unwrap_or("<unknown>".into());
            let name = if metric.is_of_resource() { format!("{}: ", metric.name()) } else { String::new() };
            format!("{name}{current}/{}", metric.worded("target").unwrap_or_default())
        };
        let mut targets =
            listed(autoscaler.metrics().enumerate().take(MAX_METRICS_IN_TABLE).map(reading), ", ");
        if autoscaler.metrics().len() > MAX_METRICS_IN_TABLE {
            targets += &format!(" + {} more...", autoscaler.metrics().len() - MAX_METRICS_IN_TABLE);
        }
        let reference = autoscaler.target_reference();
        row.name(object).add("REFERENCE", &format!("{}/{}", reference.bare_kind(), reference.name()));
        row.add("TARGETS", &targets)
            .add("MINPODS", &autoscaler.min_replicas())
            .add("MAXPODS", &autoscaler.max_replicas());
        row.add("REPLICAS", &object.at("status.currentReplicas").count()).age(object);
    }
}

/// The window for scaling down is left out, since it is a flag of the controller manager.
fn default_behavior(behavior: &mut Json) {
    let policy = |sort: &str, value: i64| obj! {"type": sort, "value": value, "periodSeconds": 15};
    let up = list![policy("Pods", 4), policy("Percent", 100)];
    let up = obj! {"stabilizationWindowSeconds": 0, "selectPolicy": "Max", "policies": up};
    let down = obj! {"selectPolicy": "Max", "policies": list![policy("Percent", 100)]};
    for (direction, defaults) in [("scaleUp", up), ("scaleDown", down)] {
        behavior.edit(direction, &mut |rules| {
            rules.fill_all(&defaults);
            // It is behind a feature gate that is off.
            rules.remove("tolerance");
        });
    }
}

fn check_target(faults: &mut Faults, reference: &Json) {
    let path = "spec.scaleTargetRef";
    faults.require(path, reference, "kind");
    faults.require(path, reference, "name");
    let version = reference.get("apiVersion").text();
    if !version.contains('/') && reference.get("kind").str() != kind::RC {
        faults.invalid(&format!("{path}.apiVersion"), &version.into(), "apiVersion must specify API group");
    }
}

fn check_metric(faults: &mut Faults, path: &str, json: &Json) {
    let metric = Metric(json);
    if metric.sort().is_empty() {
        faults.required(&format!("{path}.type"), "must specify a metric source type");
    }
    faults.must_be_one_of(
        path,
        json,
        "type",
        &["ContainerResource", "External", "Object", "Pods", "Resource"],
    );
    let Some((_, field)) = METRIC_SOURCES.iter().find(|(sort, _)| *sort == metric.sort()) else { return };
    let path = format!("{path}.{field}");
    if metric.source().is_null() {
        return faults.required(&path, "must populate information for the given metric source");
    }
    match (metric.name(), metric.is_of_resource()) {
        ("", true) => faults.required(&format!("{path}.name"), "must specify a resource name"),
        ("", false) => faults.required(&format!("{path}.metric.name"), "must specify a metric name"),
        _ => {}
    }
    if metric.sort() == "ContainerResource" && metric.container().is_empty() {
        faults.required(&format!("{path}.container"), "must specify a container");
    }
    check_metric_target(faults, &format!("{path}.target"), metric);
}

fn check_metric_target(faults: &mut Faults, path: &str, metric: Metric) {
    let (target, at) = (metric.source().get("target"), |field: &str| format!("{path}.{field}"));
    let sort = target.get("type").text();
    if sort.is_empty() {
        faults.required(&at("type"), "must specify a metric target type");
    }
    if !matches!(&*sort, "Utilization" | "Value" | "AverageValue") {
        faults.invalid(&at("type"), &sort.into(), "must be either Utilization, Value, or AverageValue");
    }
    for (field, why) in [
        ("value", "must be positive"),
        ("averageValue", "must be positive"),
        ("averageUtilization", "must be greater than 0"),
    ] {
        if target.has(field) && quantity::milli(target.get(field)) <= 0 {
            faults.invalid(&at(field), target.get(field), why);
        }
    }
    match (target.has("averageUtilization"), target.has("averageValue")) {
        _ if !metric.is_of_resource() => {}
        (false, false) => faults.required(
            &at("averageUtilization"),
            "must set either a target raw value or a target utilization",
        ),
        (true, true) => faults
            .forbidden(&at("averageValue"), "may not set both a target raw value and a target utilization"),
        _ => {}
    }
}

fn check_rules(faults: &mut Faults, path: &str, rules: &Json) {
    let at_most = |faults: &mut Faults, path: &str, holder: &Json, field: &str, most: i64| {
        if holder.get(field).count() > most {
            faults.invalid(
                &format!("{path}.{field}"),
                holder.get(field),
                &format!("must be less than or equal to {most}"),
            );
        }
    };
    let window = "stabilizationWindowSeconds";
    if rules.get(window).count() < 0 {
        faults.invalid(
            &format!("{path}.{window}"),
            rules.get(window),
            "must be greater than or equal to zero",
        );
    }
    at_most(faults, path, rules, window, 3600);
    faults.one_of(path, rules, "selectPolicy", &["Disabled", "Max", "Min"]);
    if rules.get("policies").is_empty() {
        faults.required(&format!("{path}.policies"), "must specify at least one Policy");
    }
    faults.each(&format!("{path}.policies"), rules.get("policies"), &mut |faults, path, policy| {
        faults.must_be_one_of(path, policy, "type", &["Percent", "Pods"]);
        faults.positive(path, policy, "value");
        faults.positive(path, policy, "periodSeconds");
        at_most(faults, path, policy, "periodSeconds", 1800);
    });
}
