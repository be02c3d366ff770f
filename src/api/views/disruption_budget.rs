//! The typed view of a PodDisruptionBudget.

use super::workload::selector_of;
use crate::api::{Json, Millis, Object, Selector, condition};

view!(DisruptionBudget: Object);

impl DisruptionBudget {
    /// Without one it covers no pod. An empty one covers all.
    pub fn selector(&self) -> Option<&Selector> {
        selector_of(self)
    }

    /// The selector as the controller's Events print it.
    pub fn selector_in_go_syntax(&self) -> String {
        let selector = self.at("spec.selector");
        let label = |(key, value): &(_, Json)| format!("{key}: {},", value.str());
        let expression = |one: &Json| {
            let values: Vec<&str> = one.get("values").items().iter().map(Json::str).collect();
            let (key, operator) = (one.get("key").str(), one.get("operator").str());
            format!(
                "LabelSelectorRequirement{{Key:{key},Operator:{operator},Values:[{}],}},",
                values.join(" ")
            )
        };
        format!(
            "&LabelSelector{{MatchLabels:map[string]string{{{}}},MatchExpressions:[]LabelSelectorRequirement{{{}}},}}",
            selector.get("matchLabels").entries().iter().map(label).collect::<String>(),
            selector.get("matchExpressions").items().iter().map(expression).collect::<String>(),
        )
    }

    /// A number or a percentage.
    pub fn min_available(&self) -> Option<&Json> {
        self.spec().find("minAvailable")
    }

    pub fn max_unavailable(&self) -> Option<&Json> {
        self.spec().find("maxUnavailable")
    }

    /// Otherwise a pod that is not Ready may go only while the budget is met.
    pub fn always_lets_unhealthy_pods_go(&self) -> bool {
        self.at("spec.unhealthyPodEvictionPolicy").str() == "AlwaysAllow"
    }

    /// Its controller has seen its latest spec.
    pub fn is_observed(&self) -> bool {
        self.at("status.observedGeneration").count() >= self.generation()
    }

    pub fn current_healthy(&self) -> i64 {
        self.at("status.currentHealthy").count()
    }

    pub fn desired_healthy(&self) -> i64 {
        self.at("status.desiredHealthy").count()
    }

    pub fn disruptions_allowed(&self) -> i64 {
        self.at("status.disruptionsAllowed").count()
    }

    /// It has no room even with all of its pods healthy.
    pub fn can_never_allow(&self) -> bool {
        self.is_observed()
            && self.desired_healthy() >= self.at("status.expectedPods").count()
            && self.disruptions_allowed() == 0
    }

    /// When each eviction was granted that the controller has yet to see the effect of, by the pod's name.
    pub fn disrupted_pods(&self) -> &Json {
        self.at("status.disruptedPods")
    }

    pub fn blank_status() -> Json {
        obj! {"currentHealthy": 0, "desiredHealthy": 0, "disruptionsAllowed": 0, "expectedPods": 0}
    }

    /// `status` with this allowance, and the condition that goes with it.
    pub fn allowing(mut status: Json, allowed: i64, failure: Option<&str>, now: Millis) -> Json {
        let reason = match failure {
            Some(_) => "SyncFailed",
            None if allowed > 0 => "SufficientPods",
            None => "InsufficientPods",
        };
        let details = obj! {"message": failure.unwrap_or_default(), "observedGeneration": status.get("observedGeneration")};
        let verdict = condition::new("DisruptionAllowed", allowed > 0, reason, "").merged(&details);
        condition::set(&mut status, verdict, now);
        status.with("disruptionsAllowed", allowed)
    }
}
