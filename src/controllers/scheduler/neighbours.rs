//! The rules about other pods: affinity, anti-affinity and topology spread.
//!
//! Each counts some pods by domain. A domain is all the nodes that have one value for a label, such as a zone.

use std::collections::BTreeMap;

use super::objection::Objection;
use crate::{
    api::{AffinityTerm, Node, Pod, Selector, SpreadConstraint, Text, kind},
    apiserver::Store,
    runtime::Filter,
};

#[derive(Default)]
pub struct Neighbours<'a> {
    spreads: Vec<Spread<'a>>,
    /// The pod's own terms.
    terms: Vec<(AffinityTerm<'a>, Census<'a>)>,
    /// Nothing meets its required affinity yet, but the pod itself would. Or else the first of a group could never start.
    is_first_of_its_group: bool,
    /// What the pods that are placed already say about this one, by topology key and domain.
    opinions: BTreeMap<Text, BTreeMap<Text, Opinion>>,
}

#[derive(Default)]
struct Opinion {
    /// The pods whose required anti-affinity it matches.
    refusers: Vec<Pod>,
    weight: i64,
}

struct Spread<'a> {
    constraint: SpreadConstraint<'a>,
    census: Census<'a>,
    /// How many pods the emptiest domain has.
    fewest: i64,
    /// 1 if the pod would count itself.
    own: i64,
}

/// The pods that a rule is about.
#[derive(Clone)]
struct Group {
    selector: Option<Selector>,
    namespaces: Vec<Text>,
    includes_terminating: bool,
}

/// How many pods each domain has that are in all of some groups.
struct Census<'a> {
    topology_key: &'a str,
    groups: Vec<Group>,
    by_domain: BTreeMap<Text, i64>,
}

impl Group {
    fn of(term: AffinityTerm, owner: &Pod, store: &Store) -> Group {
        let namespaces = if term.is_local() {
            vec![owner.key().namespace.clone()]
        } else {
            let covered =
                store.all(kind::NAMESPACE).filter(|one| term.covers_namespace(one.name(), one.labels()));
            covered.map(|namespace| namespace.key().name.clone()).collect()
        };
        Group { selector: term.selector(), namespaces, includes_terminating: true }
    }

    fn includes(&self, pod: &Pod) -> bool {
        (pod.is_active() || self.includes_terminating && !pod.is_finished())
            && self.namespaces.contains(&pod.key().namespace)
            && self.selector.as_ref().is_some_and(|selector| selector.matches(pod.labels()))
    }
}

impl<'a> Census<'a> {
    fn take(
        topology_key: &'a str,
        groups: Vec<Group>,
        store: &Store,
        counts: &dyn Fn(&Node) -> bool,
    ) -> Census<'a> {
        let mut by_node: BTreeMap<Text, i64> = BTreeMap::new();
        let Group { selector, namespaces, .. } = &groups[0];
        for (selector, namespace) in
            selector.iter().flat_map(|it| namespaces.iter().map(move |name| (it, name)))
        {
            for pod in store.matching(kind::POD, namespace, selector).into_iter().map(Pod::from) {
                if pod.is_scheduled() && groups.iter().all(|group| group.includes(&pod)) {
                    *by_node.entry(pod.node().clone()).or_default() += 1;
                }
            }
        }
        let mut by_domain = BTreeMap::new();
        for node in store.all(kind::NODE).map(Node::from).filter(counts) {
            if let Some(domain) = node.labels().find(topology_key) {
                *by_domain.entry(domain.text()).or_default() += by_node.get(node.name()).unwrap_or(&0);
            }
        }
        Census { topology_key, groups, by_domain }
    }

    fn would_count(&self, pod: &Pod) -> bool {
        self.groups.iter().all(|group| group.includes(pod))
    }

    /// None if the node is in no domain.
    fn around(&self, node: &Node, absent: &[Pod]) -> Option<i64> {
        let domain = node.labels().find(self.topology_key)?;
        let gone = absent.iter().filter(|pod| self.would_count(pod)).count() as i64;
        Some(self.by_domain.get(domain.str()).unwrap_or(&0) - gone)
    }
}

impl<'a> Spread<'a> {
    fn of(constraint: SpreadConstraint<'a>, pod: &'a Pod, store: &Store) -> Spread<'a> {
        let counts = |node: &Node| {
            let mut alike =
                pod.spread_constraints().filter(|other| other.is_required() == constraint.is_required());
            alike.all(|other| node.labels().find(other.topology_key()).is_some())
                && (!constraint.honours_node_affinity() || pod.selects(node))
                && (!constraint.honours_taints() || pod.tolerates_joining(node))
        };
        let namespaces = vec![pod.key().namespace.clone()];
        let group = Group { selector: constraint.selector(), namespaces, includes_terminating: false };
        let census = Census::take(constraint.topology_key(), vec![group], store, &counts);
        let has_enough_domains = census.by_domain.len() >= constraint.min_domains();
        let fewest = census.by_domain.values().copied().min().filter(|_| has_enough_domains).unwrap_or(0);
        Spread { constraint, fewest, own: census.would_count(pod).into(), census }
    }

    fn objection(&self, node: &Node, absent: &[Pod]) -> Option<Objection> {
        let Some(count) = self.census.around(node, absent) else {
            let reason = "node(s) didn't match pod topology spread constraints (missing required label)";
            return Objection::to_node(Filter::Spread, reason);
        };
        let skew = count + self.own - self.fewest.min(count);
        if skew <= self.constraint.max_skew() {
            return None;
        }
        Objection::to_pods(Filter::Spread, "node(s) didn't match pod topology spread constraints")
    }
}

fn is_required_affinity(term: &AffinityTerm) -> bool {
    !term.repels && term.weight.is_none()
}

/// Above zero for affinity, and below for anti-affinity.
fn signed_weight(term: AffinityTerm, if_required: i64) -> i64 {
    term.weight.unwrap_or(if_required) * if term.repels { -1 } else { 1 }
}

impl<'a> Neighbours<'a> {
    pub fn of(pod: &'a Pod, store: &Store) -> Neighbours<'a> {
        let terms = pod.affinity_terms();
        let group = |term: &AffinityTerm| Group::of(*term, pod, store);
        // A pod is the company that it needs only if it meets all the required terms at once.
        let company: Vec<Group> = terms.iter().filter(|term| is_required_affinity(term)).map(group).collect();
        let counted = |term: &AffinityTerm<'a>| {
            let groups = if is_required_affinity(term) { company.clone() } else { vec![group(term)] };
            (*term, Census::take(term.topology_key(), groups, store, &|_| true))
        };
        let terms: Vec<(AffinityTerm, Census)> = terms.iter().map(counted).collect();
        let mut required = terms.iter().filter(|(term, _)| is_required_affinity(term));
        let mut neighbours = Neighbours {
            spreads: pod.spread_constraints().map(|constraint| Spread::of(constraint, pod, store)).collect(),
            is_first_of_its_group: required.all(|(_, census)| {
                census.would_count(pod) && census.by_domain.values().all(|count| *count == 0)
            }),
            terms,
            opinions: BTreeMap::new(),
        };
        for other in
            store.pods_with_terms_about(pod).filter(|other| other.is_scheduled() && !other.is_finished())
        {
            neighbours.hear(&other, pod, store);
        }
        neighbours
    }

    /// Affinity works both ways: a pod that is placed also draws or repels the pods that its terms match.
    fn hear(&mut self, other: &Pod, pod: &Pod, store: &Store) {
        let Some(node) = store.node(other.node()) else { return };
        for term in
            other.affinity_terms().into_iter().filter(|term| Group::of(*term, other, store).includes(pod))
        {
            let Some(domain) = node.labels().find(term.topology_key()) else { continue };
            let opinion = self
                .opinions
                .entry(term.topology_key().into())
                .or_default()
                .entry(domain.text())
                .or_default();
            if term.repels && term.weight.is_none() {
                opinion.refusers.push(other.clone());
            } else {
                opinion.weight += signed_weight(term, 1);
            }
        }
    }

    fn opinions_around(&self, node: &Node) -> impl Iterator<Item = &Opinion> {
        self.opinions.iter().filter_map(|(key, domains)| domains.get(node.labels().find(key)?.str()))
    }

    /// Most pods have none, and as in Kubernetes the filters and scores about them are then skipped.
    pub fn has_rules(&self) -> bool {
        !self.spreads.is_empty() || !self.terms.is_empty() || !self.opinions.is_empty()
    }

    pub fn must_spread(&self) -> bool {
        self.spreads.iter().any(|spread| spread.constraint.is_required())
    }

    /// Without constraints of its own, a pod is spread from its siblings.
    pub fn has_constraints(&self) -> bool {
        !self.spreads.is_empty()
    }

    pub fn has_required_terms(&self) -> bool {
        self.terms.iter().any(|(term, _)| term.weight.is_none())
    }

    pub fn objection(&self, node: &Node, absent: &[Pod]) -> Option<Objection> {
        let mut required_spreads = self.spreads.iter().filter(|spread| spread.constraint.is_required());
        if let Some(objection) = required_spreads.find_map(|spread| spread.objection(node, absent)) {
            return Some(objection);
        }
        let counts = |repels: bool| {
            let required =
                self.terms.iter().filter(move |(term, _)| term.repels == repels && term.weight.is_none());
            required.map(|(_, census)| census.around(node, absent))
        };
        let mut refusers = self.opinions_around(node).flat_map(|opinion| &opinion.refusers);
        if !counts(false).all(|count| count.is_some_and(|count| count > 0 || self.is_first_of_its_group)) {
            Objection::to_node(Filter::PodAffinity, "node(s) didn't match pod affinity rules")
        } else if counts(true).any(|count| count > Some(0)) {
            Objection::to_pods(Filter::PodAffinity, "node(s) didn't match pod anti-affinity rules")
        } else if refusers.any(|refuser| !absent.contains(refuser)) {
            Objection::to_pods(
                Filter::PodAffinity,
                "node(s) didn't satisfy existing pods anti-affinity rules",
            )
        } else {
            None
        }
    }

    /// The weights of the preferences that a place on this node would meet, less those that it would break.
    pub fn attraction(&self, node: &Node) -> i64 {
        let own = self
            .terms
            .iter()
            .map(|(term, census)| signed_weight(*term, 0) * census.around(node, &[]).unwrap_or(0));
        own.chain(self.opinions_around(node).map(|opinion| opinion.weight)).sum()
    }

    /// For each constraint that only scores: the domain of each node with its count, and the skew that it allows.
    pub fn soft_spreads(&self) -> impl Iterator<Item = (&'a str, impl Fn(&Node) -> Option<i64>, i64)> {
        self.spreads.iter().filter(|spread| !spread.constraint.is_required()).map(|spread| {
            let count = |node: &Node| spread.census.around(node, &[]);
            (spread.census.topology_key, count, spread.constraint.max_skew())
        })
    }
}
