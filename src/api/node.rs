//! The typed view of a Node, and its taints.

use std::fmt;

use super::{Json, Object, Requests, Selector, condition, object::view, quantity};

/// Taint keys that Kubernetes sets by itself.
pub mod taint {
    pub const NOT_READY: &str = "node.kubernetes.io/not-ready";
    pub const UNREACHABLE: &str = "node.kubernetes.io/unreachable";
    pub const UNSCHEDULABLE: &str = "node.kubernetes.io/unschedulable";
}

view!(Node);

/// What the scheduler asks of every node for every pod.
struct Facts {
    allocatable: Requests,
    max_pods: i64,
    cordoned: bool,
    taints: Vec<Taint>,
}

impl Node {
    fn facts(&self) -> &Facts {
        self.0.facts(|node: &Object| {
            let milli = |resource| quantity::milli(node.at("status.allocatable").get(resource));
            Facts {
                allocatable: Requests {
                    milli_cpu: quantity::clamp(milli("cpu")),
                    memory: quantity::clamp(milli("memory") / 1000),
                },
                max_pods: quantity::clamp(milli("pods") / 1000),
                cordoned: node.at("spec.unschedulable").is_true(),
                taints: node.at("spec.taints").items().iter().cloned().map(Taint).collect(),
            }
        })
    }

    pub fn allocatable(&self) -> Requests {
        self.facts().allocatable
    }

    pub fn max_pods(&self) -> i64 {
        self.facts().max_pods
    }

    pub fn is_cordoned(&self) -> bool {
        self.facts().cordoned
    }

    pub fn taints(&self) -> &[Taint] {
        &self.facts().taints
    }

    /// `True`, `False`, `Unknown`, or empty if no kubelet has ever reported.
    pub fn readiness(&self) -> &str {
        condition::find(self.get("status"), "Ready").get("status").str()
    }

    pub fn is_ready(&self) -> bool {
        self.readiness() == "True"
    }

    /// Whether a pod's nodeSelector and required node affinity allow this node.
    pub fn suits(&self, pod_spec: &Json) -> bool {
        let required = pod_spec.at("affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution");
        let labelled =
            pod_spec.get("nodeSelector").entries().iter().all(|(key, value)| self.labels().get(key) == value);
        labelled
            && (required.is_null() || required.get("nodeSelectorTerms").items().iter().any(|t| self.meets(t)))
    }

    /// Whether it meets one term of a node affinity. An empty term matches no node.
    pub fn meets(&self, term: &Json) -> bool {
        let (labels, fields) = (term.get("matchExpressions"), term.get("matchFields"));
        !(labels.is_empty() && fields.is_empty())
            && Selector::from_expressions(labels).matches(self.labels())
            && Selector::from_expressions(fields).matches(&obj! {"metadata.name": &self.key().name})
    }
}

#[derive(Clone, PartialEq)]
pub struct Taint(pub Json);

impl Taint {
    pub fn new(key: &str, effect: &str) -> Taint {
        Taint(obj! {"key": key, "effect": effect})
    }

    pub fn key(&self) -> &str {
        self.0.get("key").str()
    }

    pub fn value(&self) -> &str {
        self.0.get("value").str()
    }

    pub fn effect(&self) -> &str {
        self.0.get("effect").str()
    }

    pub fn is(&self, key: &str, effect: &str) -> bool {
        self.key() == key && self.effect() == effect
    }

    pub fn evicts(&self) -> bool {
        self.effect() == "NoExecute"
    }

    pub fn bars_new_pods(&self) -> bool {
        matches!(self.effect(), "NoSchedule" | "NoExecute")
    }

    pub fn is_tolerated_by(&self, toleration: &Json) -> bool {
        let agrees =
            |field, own| matches!(toleration.get(field).str(), wanted if wanted.is_empty() || wanted == own);
        agrees("effect", self.effect())
            && agrees("key", self.key())
            && (toleration.get("operator").str() == "Exists" || toleration.get("value").str() == self.value())
    }
}

impl fmt::Display for Taint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let equals = if self.value().is_empty() { "" } else { "=" };
        write!(f, "{}{equals}{}:{}", self.key(), self.value(), self.effect())
    }
}
