//! The typed view of a Node, with taints and the tolerations that answer them.

use std::{collections::BTreeSet, fmt};

use crate::api::{Json, Millis, Object, Selector, Text, quantity, time};

/// Taint keys that mean something to Kubernetes itself.
pub mod taint {
    pub const NOT_READY: &str = "node.kubernetes.io/not-ready";
    pub const OUT_OF_SERVICE: &str = "node.kubernetes.io/out-of-service";
    pub const UNREACHABLE: &str = "node.kubernetes.io/unreachable";
    pub const UNSCHEDULABLE: &str = "node.kubernetes.io/unschedulable";
}

view!(Node: Object);

/// What a node has for pods.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub milli_cpu: i64,
    pub memory: i64,
    pub pods: i64,
}

/// What the scheduler and the node controller ask of every node on every pass.
struct Facts {
    capacity: Capacity,
    cordoned: bool,
    taints: Vec<Taint>,
    readiness: Text,
    readiness_since: Millis,
    evicts_since: Option<Millis>,
}

impl Node {
    fn facts(&self) -> &Facts {
        self.0.facts(|object: &Object| {
            let node = Node::from(object);
            let ready = node.condition("Ready");
            let taints: Vec<Taint> = node.at("spec.taints").items().iter().cloned().map(Taint).collect();
            Facts {
                capacity: Capacity {
                    milli_cpu: quantity::clamp(node.allocatable("cpu")),
                    memory: quantity::clamp(node.allocatable("memory") / 1000),
                    pods: quantity::clamp(node.allocatable("pods") / 1000),
                },
                cordoned: node.at("spec.unschedulable").is_true(),
                readiness: ready.status().into(),
                readiness_since: ready.since().unwrap_or(0),
                evicts_since: taints
                    .iter()
                    .filter(|taint| taint.is_for_lost_node())
                    .map(|taint| taint.added().unwrap_or(0))
                    .max(),
                taints,
            }
        })
    }

    /// How much of a resource it has for pods, in thousandths.
    pub fn allocatable(&self, resource: &str) -> i128 {
        quantity::milli(self.all_allocatable().get(resource))
    }

    pub fn all_allocatable(&self) -> &Json {
        self.at("status.allocatable")
    }

    pub fn capacity(&self) -> &Capacity {
        &self.facts().capacity
    }

    pub fn roles(&self) -> impl Iterator<Item = &str> {
        let keys = self.labels().entries().iter().map(|(key, _)| key);
        let mut roles: BTreeSet<&str> =
            keys.filter_map(|key| key.strip_prefix("node-role.kubernetes.io/")).collect();
        roles.insert(self.label("kubernetes.io/role"));
        roles.into_iter().filter(|role| !role.is_empty())
    }

    pub fn is_cordoned(&self) -> bool {
        self.facts().cordoned
    }

    pub fn taints(&self) -> &[Taint] {
        &self.facts().taints
    }

    pub fn has_taint(&self, wanted: &Taint) -> bool {
        self.taints().iter().any(|taint| taint.is_like(wanted))
    }

    pub fn with_taints(&self, taints: &[Taint]) -> Json {
        self.with("spec.taints", taints.iter().map(|taint| taint.0.clone()).collect::<Json>().omit_empty())
    }

    /// `True`, `False`, `Unknown`, or empty if no kubelet has ever reported.
    pub fn readiness(&self) -> &str {
        &self.facts().readiness
    }

    pub fn readiness_since(&self) -> Millis {
        self.facts().readiness_since
    }

    pub fn is_ready(&self) -> bool {
        self.readiness() == "True"
    }

    /// It has reported, and is not Ready now.
    pub fn is_lost(&self) -> bool {
        matches!(self.readiness(), "False" | "Unknown")
    }

    /// When the node controller gave it the taint that evicts the pods of a lost node.
    pub fn evicts_since(&self) -> Option<Millis> {
        self.facts().evicts_since
    }
}

/// One alternative of a node affinity.
#[derive(Clone, Copy)]
pub struct NodeSelectorTerm<'a>(pub &'a Json);

impl<'a> NodeSelectorTerm<'a> {
    /// The term that only this node meets.
    pub fn for_node(name: &Text) -> Json {
        obj! {"matchFields": list![obj! {"key": "metadata.name", "operator": "In", "values": list![name]}]}
    }

    /// The one node that it allows, if it goes by name.
    pub fn node_name(self) -> Option<&'a str> {
        let field = self.0.get("matchFields").item_with("operator", "In");
        let [only] = field.get("values").items() else { return None };
        Some(only.str())
    }

    /// An empty term matches no node.
    pub fn matches(self, node: &Node) -> bool {
        let (labels, fields) = (self.0.get("matchExpressions"), self.0.get("matchFields"));
        !(labels.is_empty() && fields.is_empty())
            && Selector::from_expressions(labels).matches(node.labels())
            && Selector::from_expressions(fields).matches(&obj! {"metadata.name": &node.key().name})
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

    pub fn added(&self) -> Option<Millis> {
        time::read(self.0.get("timeAdded"))
    }

    pub fn added_at(&self, now: Millis) -> Taint {
        Taint(self.0.with("timeAdded", time::stamp(now)))
    }

    /// A node has at most one taint for each key and effect.
    pub fn is_like(&self, other: &Taint) -> bool {
        self.key() == other.key() && self.effect() == other.effect()
    }

    pub fn evicts(&self) -> bool {
        self.effect() == "NoExecute"
    }

    pub fn bars_new_pods(&self) -> bool {
        matches!(self.effect(), "NoSchedule" | "NoExecute")
    }

    fn is_for_lost_node(&self) -> bool {
        self.evicts() && matches!(self.key(), taint::NOT_READY | taint::UNREACHABLE)
    }
}

impl fmt::Display for Taint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let equals = if self.value().is_empty() { "" } else { "=" };
        write!(f, "{}{equals}{}:{}", self.key(), self.value(), self.effect())
    }
}

#[derive(Clone, Copy)]
pub struct Toleration<'a>(pub &'a Json);

impl Toleration<'_> {
    /// A key or an effect that is left out stands for any.
    pub fn tolerates(self, taint: &Taint) -> bool {
        let agrees =
            |field: &str, with: &str| self.0.get(field).is_empty() || self.0.get(field).str() == with;
        let takes_value =
            self.0.get("operator").str() == "Exists" || self.0.get("value").str() == taint.value();
        agrees("effect", taint.effect()) && agrees("key", taint.key()) && takes_value
    }

    /// How long it lasts against a NoExecute taint. None is for ever.
    pub fn duration(self) -> Option<Millis> {
        time::seconds(self.0.get("tolerationSeconds"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_toleration_must_agree_in_all_that_it_states() {
        let taint = Taint(obj! {"key": "team", "value": "db", "effect": "NoSchedule"});
        for (toleration, tolerates) in [
            (obj! {"operator": "Exists"}, true),
            (obj! {"key": "team", "value": "db"}, true),
            (obj! {"key": "team", "value": "web"}, false),
            (obj! {"key": "team"}, false),
            (obj! {"key": "team", "operator": "Exists", "effect": "NoExecute"}, false),
        ] {
            assert_eq!(Toleration(&toleration).tolerates(&taint), tolerates, "{toleration}");
        }
    }
}
