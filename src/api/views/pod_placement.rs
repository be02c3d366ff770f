//! What a pod says about its place among other pods: affinity, spreading, host ports, priority and claims.

use super::pod::Pod;
use crate::api::{Json, Key, Millis, Selector, kind, time};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

/// One term of a pod affinity or anti-affinity.
#[derive(Clone, Copy)]
pub struct AffinityTerm<'a> {
    json: &'a Json,
    pub repels: bool,
    /// None if it is required.
    pub weight: Option<i64>,
}

#[derive(Clone, Copy)]
pub struct SpreadConstraint<'a>(&'a Json);

#[derive(Clone, Copy)]
pub struct HostPort<'a>(&'a Json);

impl Pod {
    pub fn affinity_terms(&self) -> Vec<AffinityTerm<'_>> {
        let mut terms = Vec::new();
        let Some(affinity) = self.spec().find("affinity") else { return terms };
        for (field, repels) in [("podAffinity", false), ("podAntiAffinity", true)] {
            let rules = affinity.get(field);
            terms.extend(rules.get(REQUIRED).items().iter().map(|json| AffinityTerm {
                json,
                repels,
                weight: None,
            }));
            terms.extend(rules.get(PREFERRED).items().iter().map(|one| AffinityTerm {
                json: one.get("podAffinityTerm"),
                repels,
                weight: Some(one.get("weight").count()),
            }));
        }
        terms
    }

    pub fn spread_constraints(&self) -> impl Iterator<Item = SpreadConstraint<'_>> {
        self.at("spec.topologySpreadConstraints").items().iter().map(SpreadConstraint)
    }

    /// Whether it matters to it where other pods are.
    pub fn minds_its_neighbours(&self) -> bool {
        self.spread_constraints().next().is_some() || !self.affinity_terms().is_empty()
    }

    pub fn host_ports(&self) -> impl Iterator<Item = HostPort<'_>> {
        let ports = self.containers().iter().flat_map(|container| container.get("ports").items());
        ports.filter(|port| port.has("hostPort")).map(HostPort)
    }

    pub fn priority(&self) -> i64 {
        self.at("spec.priority").count()
    }

    pub fn may_preempt(&self) -> bool {
        self.at("spec.preemptionPolicy").str() != "Never"
    }

    /// The node on which the scheduler is making room for it. Empty if there is none.
    pub fn nominated_node(&self) -> &str {
        self.at("status.nominatedNodeName").str()
    }

    pub fn start_time(&self) -> Option<Millis> {
        time::read(self.at("status.startTime"))
    }

    /// The PersistentVolumeClaims that its volumes name.
    pub fn claims(&self) -> impl Iterator<Item = Key> {
        let names = self.volumes().filter_map(|volume| volume.claim_name());
        names.map(|name| Key::new(kind::CLAIM, self.namespace(), name))
    }
}

impl<'a> AffinityTerm<'a> {
    /// The label of a node that says which nodes count as the same place.
    pub fn topology_key(self) -> &'a str {
        self.json.get("topologyKey").str()
    }

    /// Without a selector it matches no pod.
    pub fn selector(self) -> Option<Selector> {
        self.json.find("labelSelector").map(Selector::from_label_selector)
    }

    /// Whether it looks no further than its own pod's namespace.
    pub fn is_local(self) -> bool {
        !self.json.has("namespaces") && !self.json.has("namespaceSelector")
    }

    /// For a term that is not local.
    pub fn covers_namespace(self, name: &str, labels: &Json) -> bool {
        let selects = |selector: &Json| Selector::from_label_selector(selector).matches(labels);
        self.json.get("namespaces").contains(name) || self.json.find("namespaceSelector").is_some_and(selects)
    }
}

impl<'a> SpreadConstraint<'a> {
    pub fn topology_key(self) -> &'a str {
        self.0.get("topologyKey").str()
    }

    pub fn selector(self) -> Option<Selector> {
        self.0.find("labelSelector").map(Selector::from_label_selector)
    }

    pub fn max_skew(self) -> i64 {
        self.0.get("maxSkew").count()
    }

    pub fn min_domains(self) -> usize {
        self.0.get("minDomains").count().max(1) as usize
    }

    /// The other sort is ScheduleAnyway, which only scores.
    pub fn is_required(self) -> bool {
        self.0.get("whenUnsatisfiable").str() == "DoNotSchedule"
    }

    /// Whether the nodes that the pod does not select are left out of the count.
    pub fn honours_node_affinity(self) -> bool {
        self.0.get("nodeAffinityPolicy").str() != "Ignore"
    }

    pub fn honours_taints(self) -> bool {
        self.0.get("nodeTaintsPolicy").str() == "Honor"
    }
}

impl HostPort<'_> {
    pub fn number(self) -> i64 {
        self.0.get("hostPort").count()
    }

    pub fn container_port(self) -> i64 {
        self.0.get("containerPort").count()
    }

    pub fn clashes_with(self, other: HostPort) -> bool {
        let [own, others] =
            [self.0, other.0].map(|port| port.get("hostIP").str().trim_start_matches("0.0.0.0"));
        let shares_address = own.is_empty() || others.is_empty() || own == others;
        self.number() == other.number() && self.0.get("protocol") == other.0.get("protocol") && shares_address
    }
}
