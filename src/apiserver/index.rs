//! Finds objects by their labels, and selectors by the labels that they want, without looking at the others.

use rpds::RedBlackTreeSet;

use crate::api::{
    Autoscaler, Key, Map, Object, PersistentVolume, Pod, Requirement, Selector, Service, VolumeClaim, kind,
    names::Hasher, selector_of,
};

/// Something to look up, as a hash. Two may collide, so whoever looks one up checks what is found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Term(u64);

impl Term {
    fn of(parts: &[&str]) -> Term {
        let mut hasher = Hasher::default();
        for part in parts {
            hasher.add(part);
            hasher.add("\n");
        }
        Term(hasher.finish(0))
    }

    /// The objects that have no controller.
    pub fn orphan(kind: &str, namespace: &str) -> Term {
        Term::of(&["orphan", kind, namespace])
    }

    /// The objects that have this label.
    pub fn label(kind: &str, namespace: &str, key: &str, value: &str) -> Term {
        Term::of(&["label", kind, namespace, key, value])
    }

    /// The objects whose selectors are filed under this label.
    pub fn selects(kind: &str, namespace: &str, key: &str, value: &str) -> Term {
        Term::of(&["selects", kind, namespace, key, value])
    }

    /// The objects whose selectors demand no particular label.
    pub fn selects_broadly(kind: &str, namespace: &str) -> Term {
        Term::selects(kind, namespace, "", "")
    }

    /// The pods and volumes that name this claim, or the autoscalers that name this workload.
    pub fn refers_to(key: &Key) -> Term {
        Term::of(&["refers", &key.kind, &key.namespace, &key.name])
    }

    /// The claims that have no volume, the volumes that have no claim, or the pods that are nominated for a node.
    pub fn awaits_match(kind: &str) -> Term {
        Term::of(&["awaits", kind])
    }

    /// The pods with an affinity term that is filed under this label, in any namespace.
    pub fn has_term_about(key: &str, value: &str) -> Term {
        Term::of(&["affinity", key, value])
    }

    /// The pods without a node that have an affinity term or a spread constraint.
    pub fn minds_neighbours() -> Term {
        Term::of(&["neighbours"])
    }

    /// The Service that has this cluster IP or node port.
    pub fn address(address: &str) -> Term {
        Term::of(&["address", address])
    }
}

#[derive(Clone, Default)]
pub struct Index(Map<Term, RedBlackTreeSet<Key>>);

impl Index {
    pub fn keys(&self, term: Term) -> impl Iterator<Item = &Key> {
        self.0.get(&term).into_iter().flatten()
    }

    pub fn count(&self, terms: &[Term]) -> usize {
        terms.iter().filter_map(|term| self.0.get(term)).map(RedBlackTreeSet::size).sum()
    }

    /// Of several ways to find the same objects, the one that leads to the fewest others.
    pub fn narrowest(&self, ways: impl Iterator<Item = Vec<Term>>) -> Option<Vec<Term>> {
        ways.min_by_key(|terms| self.count(terms))
    }

    pub fn update(&mut self, old: Option<&Object>, new: Option<&Object>) {
        if old.zip(new).is_some_and(|(old, new)| is_filed_alike(old, new)) {
            return;
        }
        if let Some(old) = old {
            for term in own_terms(old).into_iter().chain(selector_terms(old).concat()) {
                self.remove(term, old.key());
            }
        }
        if let Some(new) = new {
            // Any one requirement finds a selector. The rarest keeps a label that all share from finding them all.
            let selector = self.narrowest(selector_terms(new).into_iter()).unwrap_or_default();
            for term in own_terms(new).into_iter().chain(selector) {
                self.add(term, new.key());
            }
        }
    }

    fn add(&mut self, term: Term, key: &Key) {
        match self.0.get_mut(&term) {
            Some(keys) => keys.insert_mut(key.clone()),
            None => self.0.insert_mut(term, RedBlackTreeSet::new().insert(key.clone())),
        }
    }

    fn remove(&mut self, term: Term, key: &Key) {
        let Some(keys) = self.0.get_mut(&term) else { return };
        keys.remove_mut(key);
        if keys.is_empty() {
            self.0.remove_mut(&term);
        }
    }
}

/// For each requirement that demands a value, the terms of the labels that meet it.
pub fn terms_by_requirement(selector: &Selector, term: impl Fn(&str, &str) -> Term) -> Vec<Vec<Term>> {
    let terms =
        |demand: &Requirement| demand.values().iter().map(|value| term(demand.key(), value)).collect();
    selector.requirements().iter().filter(|requirement| requirement.demands_a_value()).map(terms).collect()
}

fn own_terms(object: &Object) -> Vec<Term> {
    let (kind, namespace) = (object.kind(), object.namespace());
    let labels = object.labels().entries().iter();
    let mut terms: Vec<Term> =
        labels.map(|(key, value)| Term::label(kind, namespace, key, value.str())).collect();
    if object.controller_uid().is_none() && kind != kind::EVENT {
        terms.push(Term::orphan(kind, namespace));
    }
    match kind {
        kind::SERVICE => {
            terms.extend(Service::from(object).reserved_addresses().map(|address| Term::address(&address)))
        }
        kind::POD => terms.extend(placement_terms(&object.into())),
        kind::AUTOSCALER => terms.push(Term::refers_to(&Autoscaler::from(object).target())),
        kind::CLAIM if !VolumeClaim::from(object).is_bound() => terms.push(Term::awaits_match(kind)),
        kind::VOLUME => {
            let claim = PersistentVolume::from(object).claim();
            terms.push(claim.map_or(Term::awaits_match(kind), |claim| Term::refers_to(&claim)));
        }
        _ => {}
    }
    terms
}

fn placement_terms(pod: &Pod) -> Vec<Term> {
    let mut terms: Vec<Term> = pod.claims().map(|claim| Term::refers_to(&claim)).collect();
    for selector in pod.affinity_terms().into_iter().filter_map(|term| term.selector()) {
        let first_way = terms_by_requirement(&selector, Term::has_term_about).into_iter().next();
        terms.extend(first_way.unwrap_or_else(|| vec![Term::has_term_about("", "")]));
    }
    if !pod.is_scheduled() {
        terms.extend(pod.minds_its_neighbours().then(Term::minds_neighbours));
        terms.extend((!pod.nominated_node().is_empty()).then(|| Term::awaits_match(kind::POD)));
    }
    terms
}

/// All else that a pod is filed by is fixed when it is created.
fn is_placed_alike(old: &Pod, new: &Pod) -> bool {
    old.is_scheduled()
        || old.nominated_node() == new.nominated_node()
            && (!new.is_scheduled() || old.nominated_node().is_empty() && !old.minds_its_neighbours())
}

/// The ways in which its selector could be filed.
fn selector_terms(object: &Object) -> Vec<Vec<Term>> {
    let Some(selector) = selector_of(object) else { return Vec::new() };
    let (kind, namespace) = (object.kind(), object.namespace());
    let ways = terms_by_requirement(selector, |key, value| Term::selects(kind, namespace, key, value));
    if ways.is_empty() { vec![vec![Term::selects_broadly(kind, namespace)]] } else { ways }
}

fn is_filed_alike(old: &Object, new: &Object) -> bool {
    let is_alike_for_its_kind = match old.kind() {
        kind::POD => old.uid() == new.uid() && is_placed_alike(&old.into(), &new.into()),
        kind::CLAIM => false,
        kind::SERVICE | kind::VOLUME | kind::AUTOSCALER => old.spec() == new.spec(),
        _ => old.at("spec.selector") == new.at("spec.selector"),
    };
    is_alike_for_its_kind
        && old.labels() == new.labels()
        && old.controller_uid().is_none() == new.controller_uid().is_none()
}
