//! The namespace controller: furnish a new namespace, and empty one that is being deleted.

use std::rc::Rc;

use crate::{
    api::{Json, Key, Object, Text, kind},
    apiserver::{Cascade, Change},
    runtime::{Action, Observation, Observed, Plan, Reconciler, Request, Sight, View},
};

const ROOT_CA: &str = "kube-root-ca.crt";

pub struct Namespaces;

struct Seen {
    namespace: Object,
    /// What is left in it, if it is being deleted.
    contents: Vec<Object>,
}

struct NoApiService;

/// The Service through which pods reach the API server. It comes back if it is deleted.
pub fn api_service() -> Json {
    let labels = obj! {"component": "apiserver", "provider": "kubernetes"};
    obj! {
        "apiVersion": "v1",
        "kind": kind::SERVICE,
        "metadata": obj! {"name": "kubernetes", "namespace": "default", "labels": labels},
        "spec": obj! {"clusterIP": "10.96.0.1", "ports": list![obj! {"name": "https", "port": 443, "targetPort": 6443}]},
    }
}

impl Reconciler for Namespaces {
    fn name(&self) -> Text {
        Text::Fixed("namespace-controller")
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        let object = change.object();
        if change.new.is_none() && change.is(kind::SERVICE) && *object.key() == Key::of(&api_service()) {
            return vec![object.key().clone()];
        }
        if change.new.is_some() || object.namespace().is_empty() {
            return super::itself(change, kind::NAMESPACE);
        }
        let key = Key::global(kind::NAMESPACE, object.namespace());
        if object.name() == ROOT_CA || view.store.get(&key).is_some_and(Object::is_deleting) {
            vec![key]
        } else {
            Vec::new()
        }
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        if key.kind == kind::SERVICE {
            return view.store.get(key).is_none().then(|| Rc::new(NoApiService) as _);
        }
        let namespace = view.store.get(key)?.clone();
        if !namespace.is_deleting() {
            let is_furnished = view.store.get(&Key::new(kind::CONFIG_MAP, &key.name, ROOT_CA)).is_some();
            return (!is_furnished).then(|| Rc::new(Seen { namespace, contents: Vec::new() }) as _);
        }
        let contents =
            view.store.everything().filter(|object| key.name == object.namespace()).cloned().collect();
        Some(Rc::new(Seen { namespace, contents }))
    }
}

impl Observation for Seen {
    fn sight(&self) -> Sight {
        let name = self.namespace.name();
        Sight::of(match self.namespace.is_deleting() {
            true => msg!("namespace.sees-deleting", namespace = name, n = self.contents.len()),
            false => msg!("namespace.sees-new", namespace = name),
        })
    }

    fn diff(&self) -> Plan {
        if !self.namespace.is_deleting() {
            let certificate = obj! {
                "apiVersion": "v1", "kind": kind::CONFIG_MAP,
                "metadata": obj! {"name": ROOT_CA, "namespace": self.namespace.name()},
                "data": obj! {"ca.crt": "Setpoint has no certificates.\n"},
            };
            return Plan::of(msg!("namespace.furnish"), [Action::create(certificate)]);
        }
        let undeleted = self.contents.iter().filter(|object| !object.is_deleting());
        let deletions = undeleted.map(|object| Action::delete_with(object, Some(Cascade::Background), None));
        // Removing an Event wakes nobody, so the pass that removes the last ones also finishes.
        let is_emptied = self.contents.iter().all(|object| object.kind() == kind::EVENT);
        let finish = Action {
            request: Request::FinalizeNamespace(self.namespace.key().clone()),
            says: msg!("did.remove-namespace"),
        };
        let is_finished = self.namespace.at("spec.finalizers").is_empty();
        Plan::of(msg!("namespace.empty"), deletions)
            .then(Vec::from_iter((is_emptied && !is_finished).then_some(finish)))
    }
}

impl Observation for NoApiService {
    fn sight(&self) -> Sight {
        Sight::of(msg!("namespace.sees-no-service"))
    }

    fn diff(&self) -> Plan {
        Plan::of(msg!("namespace.furnish"), [Action::create(api_service())])
    }
}
