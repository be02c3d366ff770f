//! The typed view of a Pod.

use super::node::{Node, NodeSelectorTerm, Taint, Toleration};
use crate::api::{Json, Millis, Object, Text, condition, quantity};

const REQUIRED_NODE_TERMS: &str =
    "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";

/// The label that says which revision of a StatefulSet or DaemonSet a pod was made from.
pub const REVISION_HASH_LABEL: &str = "controller-revision-hash";

/// The annotation by which a pod asks to be deleted sooner or later than its siblings.
pub const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

view!(Pod: Object);

/// What a pod reserves on its node.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Requests {
    pub milli_cpu: i64,
    pub memory: i64,
}

impl Requests {
    /// `sign` is 1 for a pod that comes, and -1 for one that goes.
    pub fn add(&mut self, other: Requests, sign: i64) {
        self.milli_cpu += sign * other.milli_cpu;
        self.memory += sign * other.memory;
    }
}

/// What is asked of every pod on every pass.
struct Facts {
    node: Text,
    phase: Text,
    is_finished: bool,
    /// The last number of the IP, which tells it from the others on its node.
    host_number: Option<u8>,
    ready_since: Option<Millis>,
    revision_hash: Text,
}

impl Pod {
    fn facts(&self) -> &Facts {
        self.0.facts(|pod: &Object| {
            let (ready, phase) = (pod.condition("Ready"), pod.at("status.phase"));
            let host_number = pod.at("status.podIP").str().rsplit('.').next();
            Facts {
                node: pod.at("spec.nodeName").text(),
                phase: phase.text(),
                is_finished: matches!(phase.str(), "Succeeded" | "Failed"),
                host_number: host_number.and_then(|number| number.parse().ok()),
                ready_since: ready.holds().then(|| ready.since().unwrap_or(0)),
                revision_hash: pod.labels().get(REVISION_HASH_LABEL).text(),
            }
        })
    }

    /// The node it is bound to; empty while it waits for the scheduler.
    pub fn node(&self) -> &Text {
        &self.facts().node
    }

    pub fn is_scheduled(&self) -> bool {
        !self.node().is_empty()
    }

    pub fn phase(&self) -> &str {
        &self.facts().phase
    }

    pub fn is_finished(&self) -> bool {
        self.facts().is_finished
    }

    pub fn has_succeeded(&self) -> bool {
        self.phase() == "Succeeded"
    }

    /// It counts as a replica: Ready or not, running or still Pending.
    pub fn is_active(&self) -> bool {
        !self.is_finished() && !self.is_deleting()
    }

    pub fn ready_since(&self) -> Option<Millis> {
        self.facts().ready_since
    }

    pub fn is_ready(&self) -> bool {
        self.ready_since().is_some()
    }

    /// Empty unless a StatefulSet or a DaemonSet made it.
    pub fn revision_hash(&self) -> &str {
        &self.facts().revision_hash
    }

    /// When it will have been Ready for long enough to count as available.
    pub fn available_at(&self, min_ready: Millis) -> Option<Millis> {
        self.ready_since().map(|since| since + min_ready)
    }

    pub fn is_available(&self, min_ready: Millis, now: Millis) -> bool {
        self.available_at(min_ready).is_some_and(|at| at <= now)
    }

    /// Its status with one condition added or replaced.
    pub fn status_with(&self, condition: Json, now: Millis) -> Json {
        let mut status = self.status().clone();
        condition::set(&mut status, condition, now);
        status
    }

    pub fn containers(&self) -> &[Json] {
        self.at("spec.containers").items()
    }

    /// Of two pods that are otherwise alike, the cheaper is deleted first.
    pub fn deletion_cost(&self) -> i32 {
        self.annotation(DELETION_COST).parse().unwrap_or(0)
    }

    pub fn ip(&self) -> &str {
        self.at("status.podIP").str()
    }

    pub fn has_ip(&self) -> bool {
        self.host_number().is_some() || !self.ip().is_empty()
    }

    pub fn host_number(&self) -> Option<u8> {
        self.facts().host_number
    }

    /// The name that it has in the DNS domain of this Service, if it asked for one there.
    pub fn hostname_under(&self, service: &str) -> Option<&Json> {
        self.spec().find("hostname").filter(|_| self.at("spec.subdomain").str() == service)
    }

    pub fn port_named(&self, name: &str) -> Option<i64> {
        let in_container =
            |container: &Json| container.get("ports").item_with("name", name).get("containerPort").int();
        self.containers().iter().find_map(in_container)
    }

    pub fn requests(&self) -> Requests {
        Requests {
            milli_cpu: quantity::clamp(self.request_of("cpu")),
            memory: quantity::clamp(self.request_of("memory") / 1000),
        }
    }

    /// What the scheduler's scores count it for, given its `requests`. Pods that ask for nothing would otherwise pile up.
    pub fn assumed_requests(&self, requests: Requests) -> Requests {
        let or_usual =
            |asked: i64, usual: i64| if asked > 0 { asked } else { usual * self.containers().len() as i64 };
        Requests {
            milli_cpu: or_usual(requests.milli_cpu, 100),
            memory: or_usual(requests.memory, 200 << 20),
        }
    }

    /// In thousandths.
    pub fn request_of(&self, resource: &str) -> i128 {
        container_total(self.spec(), "requests", resource)
    }

    /// What it asks for besides CPU and memory, such as a GPU.
    pub fn other_requested_resources(&self) -> Vec<&Text> {
        let containers = self.containers().iter().chain(self.at("spec.initContainers").items());
        let requests = containers.flat_map(|container| container.at("resources.requests").entries());
        let mut names: Vec<&Text> = Vec::new();
        for (name, amount) in requests {
            if !matches!(&**name, "cpu" | "memory") && amount.str() != "0" && !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    pub fn scheduler_name(&self) -> &str {
        self.at("spec.schedulerName").str()
    }

    pub fn has_scheduling_gates(&self) -> bool {
        self.has("spec.schedulingGates")
    }

    /// Its first toleration of `taint`.
    pub fn toleration_of(&self, taint: &Taint) -> Option<Toleration<'_>> {
        let mut tolerations = self.at("spec.tolerations").items().iter().map(Toleration);
        tolerations.find(|toleration| toleration.tolerates(taint))
    }

    pub fn tolerates(&self, taint: &Taint) -> bool {
        self.toleration_of(taint).is_some()
    }

    /// Whether it tolerates every taint that keeps new pods off this node.
    pub fn tolerates_joining(&self, node: &Node) -> bool {
        node.taints().iter().all(|taint| !taint.bars_new_pods() || self.tolerates(taint))
    }

    /// Whether a nodeSelector or an affinity narrows its choice of nodes.
    pub fn selects_nodes(&self) -> bool {
        self.has("spec.nodeSelector") || self.has(REQUIRED_NODE_TERMS)
    }

    /// Whether its nodeSelector and its required node affinity allow this node.
    pub fn selects(&self, node: &Node) -> bool {
        let mut wanted_labels = self.at("spec.nodeSelector").entries().iter();
        let mut terms = self.at(REQUIRED_NODE_TERMS).items().iter().map(NodeSelectorTerm);
        wanted_labels.all(|(key, value)| node.labels().get(key) == value)
            && (!self.has(REQUIRED_NODE_TERMS) || terms.any(|term| term.matches(node)))
    }

    /// Its preferred node affinities, each with its weight.
    pub fn node_preferences(&self) -> impl Iterator<Item = (NodeSelectorTerm<'_>, i64)> {
        let preferences =
            self.at("spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution");
        let weighted = |one| (NodeSelectorTerm(Json::get(one, "preference")), one.get("weight").count());
        preferences.items().iter().map(weighted)
    }

    /// The one node that its affinity allows, as a DaemonSet's pod has.
    pub fn pinned_node(&self) -> Option<&str> {
        let [only] = self.at(REQUIRED_NODE_TERMS).items() else { return None };
        NodeSelectorTerm(only).node_name()
    }

    /// A copy that the scheduler can place nowhere but on this node.
    pub fn pinned_to(&self, node: &Text) -> Json {
        self.with(REQUIRED_NODE_TERMS, list![NodeSelectorTerm::for_node(node)])
    }
}

/// A pod's `requests` or `limits` of one resource, in thousandths. Init containers run one at a time.
pub fn container_total(spec: &Json, section: &str, resource: &str) -> i128 {
    let amount = |container: &Json| quantity::milli(container.get("resources").get(section).get(resource));
    let at_start = spec.get("initContainers").items().iter().map(amount).max().unwrap_or(0);
    spec.get("containers").items().iter().map(amount).sum::<i128>().max(at_start)
}
