//! The filters: whether a pod may go on a node.

use super::{neighbours::Neighbours, objection::Objection, volumes::Volumes};
use crate::{
    api::{HostPort, Node, Pod, Requests, Taint, Text, kind, taint},
    apiserver::{Load, Store},
    runtime::Filter,
};

/// What a pod asks of a node, read once for all the nodes.
pub struct Needs<'a> {
    pub pod: &'a Pod,
    pub store: &'a Store,
    pub requests: Requests,
    /// Such as a GPU.
    other_resources: Vec<&'a Text>,
    pinned_node: Option<&'a str>,
    selects_nodes: bool,
    has_claims: bool,
    ports: Vec<HostPort<'a>>,
    /// The pods, no less important than this one, for which room is being made.
    nominees: Vec<Pod>,
    pub volumes: Volumes<'a>,
    pub neighbours: Neighbours<'a>,
}

impl<'a> Needs<'a> {
    /// The error says why no node needs to be looked at.
    pub fn of(pod: &'a Pod, store: &'a Store) -> Result<Needs<'a>, String> {
        let mut other_resources = pod.other_requested_resources();
        // A real node has a disk. These report none, and that is not to keep a pod waiting.
        other_resources.retain(|resource| **resource != "ephemeral-storage");
        let goes_first = |other: &Pod| other.uid() != pod.uid() && other.priority() >= pod.priority();
        Ok(Needs {
            pod,
            store,
            requests: pod.requests(),
            other_resources,
            pinned_node: pod.pinned_node(),
            selects_nodes: pod.selects_nodes(),
            has_claims: pod.claims().next().is_some(),
            ports: pod.host_ports().collect(),
            nominees: store.awaiting_match(kind::POD).map(Pod::from).filter(goes_first).collect(),
            volumes: Volumes::of(pod, store)?,
            neighbours: Neighbours::of(pod, store),
        })
    }

    /// The filters that the pod's own spec gives something to check.
    pub fn filters(&self) -> Vec<Filter> {
        let asked = [
            (Filter::NodeAffinity, self.selects_nodes),
            (Filter::Ports, !self.ports.is_empty()),
            (Filter::Resources, true),
            (Filter::Volumes, self.has_claims),
            (Filter::Spread, self.neighbours.must_spread()),
            (Filter::PodAffinity, self.neighbours.has_required_terms()),
        ];
        asked.into_iter().filter(|(_, is_asked)| *is_asked).map(|(filter, _)| filter).collect()
    }

    /// None if it fits. The `absent` pods of the node are taken to be gone, which is how preemption tries them out.
    pub fn objection(&self, node: &Node, load: &Load, absent: &[Pod]) -> Option<Objection> {
        let pod = self.pod;
        if self.pinned_node.is_some_and(|pinned| pinned != node.name()) {
            return Objection::to_node(
                Filter::NodeAffinity,
                "node(s) didn't satisfy plugin(s) [NodeAffinity]",
            );
        }
        if node.is_cordoned() && !pod.tolerates(&Taint::new(taint::UNSCHEDULABLE, "NoSchedule")) {
            return Objection::to_node(Filter::Cordon, "node(s) were unschedulable");
        }
        if !pod.tolerates_joining(node) {
            return Objection::to_node(Filter::Taints, "node(s) had untolerated taint(s)");
        }
        if self.selects_nodes && !pod.selects(node) {
            return Objection::to_node(
                Filter::NodeAffinity,
                "node(s) didn't match Pod's node affinity/selector",
            );
        }
        let is_taken = |other: HostPort| self.ports.iter().any(|port| port.clashes_with(other));
        if !self.ports.is_empty()
            && self.occupants(node, absent).any(|other| other.host_ports().any(is_taken))
        {
            return Objection::to_pods(
                Filter::Ports,
                "node(s) didn't have free ports for the requested pod ports",
            );
        }
        if let Some(shortage) = self.shortage(node, load, absent) {
            return Some(shortage);
        }
        if self.has_claims
            && let Some(objection) = self.volumes.objection(node, absent)
        {
            return Some(objection);
        }
        if self.neighbours.has_rules() { self.neighbours.objection(node, absent) } else { None }
    }

    fn nominees_of(&self, node: &Node) -> impl Iterator<Item = &Pod> {
        self.nominees.iter().filter(|other| other.nominated_node() == node.name())
    }

    /// A pod that is terminating still has its ports and its requests.
    fn occupants(&self, node: &Node, absent: &[Pod]) -> impl Iterator<Item = Pod> {
        let bound =
            self.store.pods_on(node.name()).filter(|other| !other.is_finished() && !absent.contains(other));
        bound.chain(self.nominees_of(node).cloned())
    }

    /// What counts is what pods have requested, not what they use.
    fn shortage(&self, node: &Node, load: &Load, absent: &[Pod]) -> Option<Objection> {
        let (mut pods, mut taken) = (load.pods, load.requests);
        for gone in absent {
            pods -= 1;
            taken.add(gone.requests(), -1);
        }
        for nominee in self.nominees_of(node) {
            pods += 1;
            taken.add(nominee.requests(), 1);
        }
        let capacity = node.capacity();
        let (mut reasons, mut is_due_to_pods) = (Vec::new(), true);
        if pods >= capacity.pods {
            reasons.push(Text::Fixed("Too many pods"));
        }
        let mut check = |resource: &str, wanted: i128, taken: i128, allocatable: i128| {
            if wanted > 0 && taken + wanted > allocatable {
                reasons.push(format!("Insufficient {resource}").into());
                is_due_to_pods &= wanted <= allocatable;
            }
        };
        check("cpu", self.requests.milli_cpu.into(), taken.milli_cpu.into(), capacity.milli_cpu.into());
        check("memory", self.requests.memory.into(), taken.memory.into(), capacity.memory.into());
        for resource in &self.other_resources {
            let taken = self.occupants(node, absent).map(|other| other.request_of(resource)).sum();
            check(resource, self.pod.request_of(resource), taken, node.allocatable(resource));
        }
        (!reasons.is_empty()).then_some(Objection { filter: Filter::Resources, reasons, is_due_to_pods })
    }
}
