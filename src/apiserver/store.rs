//! Every object, with the indexes that keep a reconcile's cost in proportion to what it manages.

use super::{
    index::{Index, Term, terms_by_requirement},
    load::Load,
};
use crate::api::{Key, Map, Node, Object, Pod, Resource, Selector, Service, Sort, Text, kind, selector_of};

/// Objects in named groups, each sorted by key.
type Groups = Map<Text, Map<Key, Object>>;

#[derive(Clone, Default)]
pub struct Store {
    by_kind: Groups,
    /// By the owner's UID.
    by_owner: Groups,
    /// Pods by node name; unscheduled ones under the empty name.
    by_node: Groups,
    /// By label, selector and address.
    index: Index,
    loads: Map<Text, Load>,
    unready_nodes: Map<Text, Node>,
    /// CustomResourceDefinitions, by the kind that they add.
    definitions: Map<Text, Object>,
    bytes: usize,
}

fn members<'a>(groups: &'a Groups, group: &str) -> impl Iterator<Item = &'a Object> + use<'a> {
    groups.get(group).into_iter().flat_map(|members| members.values())
}

/// What becomes of an object's place in a group.
#[derive(Clone, Copy, PartialEq)]
enum Filing {
    Add,
    /// A new version takes the place of the old, which spares the tree its balancing.
    Replace,
    Remove,
}

fn file(groups: &mut Groups, group: &Text, object: &Object, filing: Filing) {
    let key = object.key();
    match (groups.get_mut(group), filing) {
        (Some(members), Filing::Add) => members.insert_mut(key.clone(), object.clone()),
        (None, Filing::Add) => {
            groups.insert_mut(group.clone(), Map::new().insert(key.clone(), object.clone()))
        }
        (Some(members), Filing::Replace) => {
            if let Some(member) = members.get_mut(key) {
                *member = object.clone();
            }
        }
        (Some(members), Filing::Remove) => {
            members.remove_mut(key);
            if members.is_empty() {
                groups.remove_mut(group);
            }
        }
        (None, Filing::Replace | Filing::Remove) => {}
    }
}

impl Store {
    pub fn get(&self, key: &Key) -> Option<&Object> {
        self.by_kind.get(&key.kind)?.get(key)
    }

    pub fn node(&self, name: &str) -> Option<Node> {
        self.get(&Key::global(kind::NODE, name)).map(Node::from)
    }

    /// Sorted by namespace, then by name.
    pub fn all<'a>(&'a self, kind: &str) -> impl Iterator<Item = &'a Object> + use<'a> {
        members(&self.by_kind, kind)
    }

    /// Those of one kind and namespace, starting at the name in `first`.
    pub fn starting_at(&self, first: Key) -> impl Iterator<Item = &Object> {
        let namespace = first.namespace.clone();
        let rest = self.by_kind.get(&first.kind).map(|objects| objects.range(first..));
        rest.into_iter()
            .flatten()
            .map(|(_, object)| object)
            .take_while(move |object| namespace == object.namespace())
    }

    pub fn in_namespace<'a>(
        &'a self,
        kind: &str,
        namespace: &str,
    ) -> impl Iterator<Item = &'a Object> + use<'a> {
        self.starting_at(Key { kind: kind.into(), namespace: namespace.into(), name: Text::EMPTY })
    }

    pub fn everything(&self) -> impl Iterator<Item = &Object> {
        self.by_kind.values().flat_map(|objects| objects.values())
    }

    pub fn count(&self, kind: &str) -> usize {
        self.by_kind.get(kind).map_or(0, Map::size)
    }

    pub fn size(&self) -> usize {
        self.by_kind.values().map(Map::size).sum()
    }

    /// About the length of all its objects as JSON text.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whatever names `uid` as an owner.
    pub fn dependents<'a>(&'a self, uid: &str) -> impl Iterator<Item = &'a Object> + use<'a> {
        members(&self.by_owner, uid)
    }

    /// The objects of one kind and namespace that a selector matches.
    pub fn matching(&self, kind: &str, namespace: &str, selector: &Selector) -> Vec<&Object> {
        let ways = terms_by_requirement(selector, |key, value| Term::label(kind, namespace, key, value));
        let mut found = match self.index.narrowest(ways.into_iter()) {
            Some(terms) => self.look_up(&terms, kind, namespace),
            None => self.in_namespace(kind, namespace).collect(),
        };
        let mut matches = selector.matcher();
        found.retain(|object| matches(object.labels()));
        found
    }

    /// Those of [`Store::matching`] that have no controller.
    pub fn matching_orphans(&self, kind: &str, namespace: &str, selector: &Selector) -> Vec<&Object> {
        let by_label = terms_by_requirement(selector, |key, value| Term::label(kind, namespace, key, value));
        let ways = [vec![Term::orphan(kind, namespace)]].into_iter().chain(by_label);
        let mut found = self.look_up(&self.index.narrowest(ways).unwrap_or_default(), kind, namespace);
        found.retain(|object| object.controller_uid().is_none() && selector.matches(object.labels()));
        found
    }

    /// The objects of one kind, such as Services, whose selectors match `object`.
    pub fn selecting(&self, kind: &str, object: &Object) -> Vec<&Object> {
        if self.count(kind) == 0 {
            return Vec::new();
        }
        let (namespace, labels) = (object.namespace(), object.labels());
        let by_label =
            labels.entries().iter().map(|(key, value)| Term::selects(kind, namespace, key, value.str()));
        let terms: Vec<Term> = by_label.chain([Term::selects_broadly(kind, namespace)]).collect();
        let mut found = self.look_up(&terms, kind, namespace);
        found.retain(|other| selector_of(other).is_some_and(|selector| selector.matches(labels)));
        found
    }

    /// The Service that has this cluster IP or node port.
    pub fn service_at(&self, address: &str) -> Option<&Object> {
        let mut services = self.index.keys(Term::address(address)).filter_map(|key| self.get(key));
        services.find(|service| Service::from(*service).reserved_addresses().any(|own| own == address))
    }

    /// Two terms may collide, so the caller checks what is found.
    pub(super) fn filed_under(&self, term: Term) -> impl Iterator<Item = &Object> {
        self.index.keys(term).filter_map(|key| self.get(key))
    }

    /// In the order of their names, whichever terms they are filed under.
    fn look_up(&self, terms: &[Term], kind: &str, namespace: &str) -> Vec<&Object> {
        let mut keys: Vec<&Key> = terms.iter().flat_map(|term| self.index.keys(*term)).collect();
        keys.order();
        keys.dedup();
        let is_of_kind = |key: &&Key| key.kind == kind && key.namespace == namespace;
        keys.into_iter().filter(is_of_kind).filter_map(|key| self.get(key)).collect()
    }

    pub fn pods_on<'a>(&'a self, node: &str) -> impl Iterator<Item = Pod> + use<'a> {
        members(&self.by_node, node).map(Pod::from)
    }

    pub fn unscheduled_pods(&self) -> impl Iterator<Item = Pod> {
        self.pods_on("")
    }

    /// The node names that pods are bound to, whether or not such a Node exists.
    pub fn occupied_nodes(&self) -> impl Iterator<Item = &Text> {
        self.by_node.keys().filter(|name| !name.is_empty())
    }

    pub fn unready_nodes(&self) -> impl ExactSizeIterator<Item = &Node> {
        self.unready_nodes.values()
    }

    pub fn load(&self, node: &str) -> Option<&Load> {
        self.loads.get(node)
    }

    /// Every node, with its load if it has pods. Both are sorted by name, so nothing has to be looked up.
    pub fn nodes_with_loads(&self) -> impl Iterator<Item = (Node, Option<&Load>)> {
        let mut loads = self.loads.iter().peekable();
        self.all(kind::NODE).map(move |node| {
            let name = &node.key().name;
            // Pods may be bound to a node that no longer exists.
            while loads.next_if(|(other, _)| *other < name).is_some() {}
            (node.into(), loads.next_if(|(other, _)| *other == name).map(|(_, load)| load))
        })
    }

    pub fn definition(&self, kind: &str) -> Option<&Object> {
        self.definitions.get(kind)
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Object> {
        self.definitions.values()
    }

    /// Stores `new` under `key`, or with none removes what is there.
    pub fn set(&mut self, key: &Key, new: Option<&Object>) {
        let old = self.get(key).cloned();
        let old = old.as_ref();
        let bytes_of = |object: Option<&Object>| object.map_or(0, |object| object.bytes());
        self.bytes = self.bytes + bytes_of(new) - bytes_of(old);
        self.index.update(old, new);
        match (old, new) {
            (Some(old), Some(new)) => self.replace(old, new),
            (Some(old), None) => self.enter(old, Filing::Remove),
            (None, Some(new)) => self.enter(new, Filing::Add),
            (None, None) => {}
        }
    }

    fn enter(&mut self, object: &Object, filing: Filing) {
        self.file_by_kind(object, filing);
        self.file_by_owner(object, filing);
        self.file_by_node(object, filing);
    }

    /// Each grouping is redone only if the new version belongs elsewhere in it.
    fn replace(&mut self, old: &Object, new: &Object) {
        self.file_by_kind(new, Filing::Replace);
        if old.owner_references() == new.owner_references() {
            self.file_by_owner(new, Filing::Replace);
        } else {
            self.file_by_owner(old, Filing::Remove);
            self.file_by_owner(new, Filing::Add);
        }
        if weighs_alike(old, new) {
            self.file_by_node(new, Filing::Replace);
            self.follow_address(old, new);
        } else {
            self.file_by_node(old, Filing::Remove);
            self.file_by_node(new, Filing::Add);
        }
    }

    fn file_by_kind(&mut self, object: &Object, filing: Filing) {
        file(&mut self.by_kind, &object.key().kind, object, filing);
        let stays = filing != Filing::Remove;
        match (object.kind() == kind::CRD).then(|| Resource::defined_by(object)).flatten() {
            Some(resource) if stays => self.definitions.insert_mut(resource.id, object.clone()),
            Some(resource) => drop(self.definitions.remove_mut(&resource.id)),
            None => {}
        }
        match (object.kind() == kind::NODE).then(|| Node::from(object)) {
            Some(node) if stays && !node.is_ready() => {
                self.unready_nodes.insert_mut(node.key().name.clone(), node)
            }
            Some(node) => drop(self.unready_nodes.remove_mut(node.name())),
            None => {}
        }
    }

    fn file_by_owner(&mut self, object: &Object, filing: Filing) {
        for owner in object.owners() {
            file(&mut self.by_owner, &owner.0.get("uid").text(), object, filing);
        }
    }

    fn file_by_node(&mut self, object: &Object, filing: Filing) {
        if object.kind() != kind::POD {
            return;
        }
        file(&mut self.by_node, Pod::from(object).node(), object, filing);
        match filing {
            Filing::Add => self.weigh(object, 1),
            Filing::Remove => self.weigh(object, -1),
            Filing::Replace => {}
        }
    }

    fn weigh(&mut self, object: &Object, sign: i64) {
        let Some(pod) = as_load(object) else { return };
        if !self.loads.contains_key(pod.node()) {
            self.loads.insert_mut(pod.node().clone(), Load::default());
        }
        let Some(load) = self.loads.get_mut(pod.node()) else { return };
        load.add(&pod, sign);
        if load.pods == 0 {
            self.loads.remove_mut(pod.node());
        }
    }

    fn follow_address(&mut self, old: &Object, new: &Object) {
        let Some((old, new)) = as_load(old).zip(as_load(new)) else { return };
        if old.host_number() != new.host_number()
            && let Some(load) = self.loads.get_mut(new.node())
        {
            load.toggle_host(&old);
            load.toggle_host(&new);
        }
    }
}

/// The object as a pod that takes room on a node, if it is one.
fn as_load(object: &Object) -> Option<Pod> {
    (object.kind() == kind::POD)
        .then(|| Pod::from(object))
        .filter(|pod| pod.is_scheduled() && !pod.is_finished())
}

/// Whether the two versions add the same to the load of the same node.
fn weighs_alike(old: &Object, new: &Object) -> bool {
    old.kind() != kind::POD
        || old.spec() == new.spec()
            && old.controller_uid() == new.controller_uid()
            && Pod::from(old).is_finished() == Pod::from(new).is_finished()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::api::Json;

    const KEYS: [&str; 3] = ["app", "tier", "track"];
    const VALUES: [&str; 3] = ["a", "b", "c"];

    fn random_object(rng: &mut Rng) -> Object {
        let mut labels = obj! {};
        let mut expressions = Vec::new();
        for key in KEYS {
            labels = labels.with_entry(key, rng.bool().then(|| VALUES[rng.usize(..3)]));
            let operator = ["In", "NotIn", "Exists"][rng.usize(..3)];
            let values: Json = VALUES[rng.usize(..3)..].iter().map(|value| Json::from(*value)).collect();
            expressions.extend(rng.bool().then(|| obj! {"key": key, "operator": operator, "values": values}));
        }
        let metadata = obj! {
            "name": format!("object-{}", rng.u8(..12)),
            "namespace": ["default", "other"][rng.usize(..2)],
            "labels": labels,
            "ownerReferences": rng.bool().then(|| list![obj! {"uid": "owner", "controller": true}]),
        };
        let spec = obj! {"selector": obj! {"matchExpressions": expressions}};
        Object::new(
            obj! {"apiVersion": "apps/v1", "kind": kind::REPLICA_SET, "metadata": metadata, "spec": spec},
        )
    }

    #[test]
    fn the_indexes_find_what_a_search_of_everything_finds() {
        let (mut rng, mut store) = (Rng::with_seed(1), Store::default());
        for _ in 0..2000 {
            let written = random_object(&mut rng);
            store.set(written.key(), (rng.u8(..4) > 0).then_some(&written));

            let probe = random_object(&mut rng);
            let (selector, namespace) = (selector_of(&probe).unwrap(), probe.namespace());
            let search = |test: &dyn Fn(&Object) -> bool| -> Vec<&Object> {
                store.in_namespace(kind::REPLICA_SET, namespace).filter(|object| test(object)).collect()
            };
            let matching = search(&|object| selector.matches(object.labels()));
            let orphans =
                search(&|object| selector.matches(object.labels()) && object.controller().is_none());
            let selecting = search(&|object| selector_of(object).unwrap().matches(probe.labels()));
            assert!(store.matching(kind::REPLICA_SET, namespace, selector) == matching);
            assert!(store.matching_orphans(kind::REPLICA_SET, namespace, selector) == orphans);
            assert!(store.selecting(kind::REPLICA_SET, &probe) == selecting);
        }
    }
}
