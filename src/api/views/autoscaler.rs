//! The typed view of a HorizontalPodAutoscaler.

use crate::api::{Json, Key, Millis, Object, OwnerRef, quantity, time};

view!(Autoscaler: Object);

/// The sorts of metric, each with the field that holds it.
pub const METRIC_SOURCES: [(&str, &str); 5] = [
    ("Object", "object"),
    ("External", "external"),
    ("Pods", "pods"),
    ("Resource", "resource"),
    ("ContainerResource", "containerResource"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Up,
    Down,
}

impl Autoscaler {
    pub fn target_reference(&self) -> OwnerRef<'_> {
        OwnerRef(self.at("spec.scaleTargetRef"))
    }

    /// The object whose dial it turns.
    pub fn target(&self) -> Key {
        self.target_reference().key_in(&self.key().namespace)
    }

    pub fn min_replicas(&self) -> i64 {
        self.at("spec.minReplicas").count()
    }

    pub fn max_replicas(&self) -> i64 {
        self.at("spec.maxReplicas").count()
    }

    pub fn metrics(&self) -> impl ExactSizeIterator<Item = Metric<'_>> {
        self.at("spec.metrics").items().iter().map(Metric)
    }

    /// What it last measured of the metric in this place.
    pub fn current_metric(&self, index: usize) -> Metric<'_> {
        Metric(self.at("status.currentMetrics").items().get(index).unwrap_or(Json::NULL))
    }

    pub fn blank_status() -> Json {
        obj! {"desiredReplicas": 0}.with_null("currentMetrics")
    }

    pub fn desired_replicas(&self) -> i64 {
        self.at("status.desiredReplicas").count()
    }

    /// None if it has no `behavior`. One that has any has rules for both directions.
    pub fn rules(&self, direction: Direction) -> Option<ScalingRules<'_>> {
        let field = if direction == Direction::Up { "scaleUp" } else { "scaleDown" };
        Some(ScalingRules(self.spec().find("behavior")?.get(field)))
    }
}

/// An entry of `spec.metrics` or of `status.currentMetrics`.
#[derive(Clone, Copy)]
pub struct Metric<'a>(pub &'a Json);

/// What the pods should use, on average.
#[derive(Clone, Copy, PartialEq)]
pub enum MetricTarget {
    /// In percent of what they request.
    Utilization(i64),
    /// In thousandths.
    AverageValue(i128),
}

impl<'a> Metric<'a> {
    /// A number is a percentage of the requests, and a text an amount for each pod.
    pub fn of_resource(name: &str, target: Json) -> Json {
        let target = match target {
            Json::Str(_) => obj! {"type": "AverageValue", "averageValue": target},
            _ => obj! {"type": "Utilization", "averageUtilization": target},
        };
        obj! {"type": "Resource", "resource": obj! {"name": name, "target": target}}
    }

    /// Such as `Resource`.
    pub fn sort(self) -> &'a str {
        self.0.get("type").str()
    }

    fn field(self) -> &'static str {
        METRIC_SOURCES.iter().find(|(sort, _)| *sort == self.sort()).map_or("", |(_, field)| field)
    }

    pub fn source(self) -> &'a Json {
        self.0.get(self.field())
    }

    /// Whether it is one that the metrics server measures, and needs no adapter.
    pub fn is_of_resource(self) -> bool {
        matches!(self.sort(), "Resource" | "ContainerResource")
    }

    /// Such as `cpu`.
    pub fn name(self) -> &'a str {
        self.source().find("name").unwrap_or(self.source().at("metric.name")).str()
    }

    /// Empty if it is of whole pods.
    pub fn container(self) -> &'a str {
        self.source().get("container").str()
    }

    pub fn target(self) -> MetricTarget {
        let target = self.source().get("target");
        match target.find("averageValue") {
            Some(value) => MetricTarget::AverageValue(quantity::milli(value)),
            None => MetricTarget::Utilization(target.get("averageUtilization").count()),
        }
    }

    /// Its `target`, or the `current` of a status, as in `50%` or `200m`.
    pub fn worded(self, part: &str) -> Option<String> {
        let value = self.source().get(part);
        let percent = value.get("averageUtilization").int().map(|percent| format!("{percent}%"));
        percent.or_else(|| value.find("averageValue").or(value.find("value")).map(Json::plain))
    }

    /// The entry of a status that says what was measured for it.
    pub fn measured_as(self, average: String, utilization: Option<i64>) -> Json {
        let current = obj! {"averageValue": average, "averageUtilization": utilization};
        let source = self.source().with("target", Json::Null).with("current", current);
        obj! {"type": self.sort()}.with(self.field(), source)
    }
}

/// One direction of `spec.behavior`.
#[derive(Clone, Copy)]
pub struct ScalingRules<'a>(&'a Json);

/// At most this many pods, or percent of them, in this time.
pub struct ScalingPolicy {
    pub is_percent: bool,
    pub value: i64,
    pub period: Millis,
}

impl<'a> ScalingRules<'a> {
    pub fn window(self) -> Option<Millis> {
        time::seconds(self.0.get("stabilizationWindowSeconds"))
    }

    /// `Max`, `Min` or `Disabled`.
    pub fn select_policy(self) -> &'a str {
        self.0.get("selectPolicy").str()
    }

    pub fn policies(self) -> impl Iterator<Item = ScalingPolicy> + use<'a> {
        self.0.get("policies").items().iter().map(|policy| ScalingPolicy {
            is_percent: policy.get("type").str() == "Percent",
            value: policy.get("value").count(),
            period: time::seconds(policy.get("periodSeconds")).unwrap_or(0),
        })
    }
}
