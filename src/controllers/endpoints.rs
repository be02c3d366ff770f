//! The endpoints controllers in one: list the pods that each Service selects, as Endpoints and EndpointSlices.

use std::rc::Rc;

use crate::{
    api::{Json, Key, Object, Pod, Selector, Text, kind, sorted},
    apiserver::Change,
    runtime::{Action, Observation, Observed, Plan, Reconciler, Sight, View},
};

const SLICE_SIZE: usize = 100;
const MAX_ADDRESSES: usize = 1000;
const SERVICE_NAME: &str = "kubernetes.io/service-name";
const MANAGED_BY: &str = "endpoints.kubernetes.io/managed-by";

pub struct Endpoints;

struct Seen {
    service: Object,
    /// The selected pods that have an address. Ownership plays no part.
    pods: Vec<Pod>,
    endpoints: Option<Object>,
    slices: Vec<Object>,
    is_behind: bool,
}

/// The Endpoints of a Service that is gone.
struct Leftover(Object);

fn selects(service: &Object, pod: &Object) -> bool {
    service.has("spec.selector") && Selector::from_labels(service.at("spec.selector")).matches(pod.labels())
}

impl Reconciler for Endpoints {
    fn name(&self) -> Text {
        Text::Fixed("endpoints-controller")
    }

    fn setpoint_kind(&self) -> Option<Text> {
        Some(Text::Fixed(kind::SERVICE))
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        let object = change.object();
        match object.kind() {
            kind::POD => {
                let services = view.store.in_namespace(kind::SERVICE, object.namespace());
                let concerned = services.filter(|service| {
                    change.versions().any(|pod| selects(service, pod) && pod.has("status.podIP"))
                });
                concerned.map(|service| service.key().clone()).collect()
            }
            kind::ENDPOINTS => vec![Key::new(kind::SERVICE, object.namespace(), object.name())],
            kind::ENDPOINT_SLICE => Vec::from_iter(object.controller_of_kind(kind::SERVICE)),
            _ => super::itself(change, kind::SERVICE),
        }
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let endpoints = view.store.get(&Key::new(kind::ENDPOINTS, &key.namespace, &key.name)).cloned();
        let Some(service) = view.store.get(key) else {
            return Some(Rc::new(Leftover(
                endpoints.filter(|own| own.labels().find(MANAGED_BY).is_some() && !own.is_deleting())?,
            )));
        };
        if !service.has("spec.selector") || service.is_deleting() {
            return None;
        }
        let selector = Selector::from_labels(service.at("spec.selector"));
        let pods = view
            .store
            .in_namespace(kind::POD, &key.namespace)
            .filter(|pod| selector.matches(pod.labels()))
            .map(Pod::from);
        Some(Rc::new(Seen {
            pods: pods.filter(|pod| !pod.ip().is_empty() && !pod.is_finished()).collect(),
            slices: view
                .store
                .dependents(service.uid())
                .filter(|o| o.kind() == kind::ENDPOINT_SLICE && !o.is_deleting())
                .cloned()
                .collect(),
            service: service.clone(),
            endpoints,
            is_behind: view.is_behind,
        }))
    }
}

impl Seen {
    fn serves(&self, pod: &Pod) -> bool {
        self.service.at("spec.publishNotReadyAddresses").is_true() || pod.is_ready() && !pod.is_deleting()
    }

    /// The pods, grouped by the ports that the Service's target ports come to on them.
    fn groups(&self) -> Vec<(Json, Vec<Pod>)> {
        let mut groups: Vec<(Json, Vec<Pod>)> = Vec::new();
        for pod in sorted(&self.pods, &|left, right| left.ip() < right.ip()) {
            let resolve = |port: &Json| {
                let target = port.get("targetPort");
                let named = || {
                    pod.containers().iter().find_map(|c| {
                        c.get("ports").item_with("name", target.str()).get("containerPort").int()
                    })
                };
                Some(
                    obj! {"name": port.get("name"), "port": target.int().or_else(named)?, "protocol": port.get("protocol")},
                )
            };
            let ports: Json = self.service.at("spec.ports").items().iter().filter_map(resolve).collect();
            match groups.iter_mut().find(|(other, _)| *other == ports) {
                Some((_, pods)) => pods.push(pod),
                None => groups.push((ports, vec![pod])),
            }
        }
        groups
    }

    fn wanted_endpoints(&self, groups: &[(Json, Vec<Pod>)]) -> Json {
        let subset = |(ports, pods): &(Json, Vec<Pod>)| {
            let addresses = |serving: bool| {
                let listed = pods
                    .iter()
                    .filter(|pod| !pod.is_deleting() && self.serves(pod) == serving)
                    .take(MAX_ADDRESSES);
                let address = |pod: &Pod| obj! {"ip": pod.at("status.podIP"), "nodeName": pod.node(), "targetRef": reference(pod)};
                listed.map(address).collect::<Json>().omit_empty()
            };
            let subset = obj! {"addresses": addresses(true), "notReadyAddresses": addresses(false)};
            let is_reachable = !ports.is_empty() || !self.service.has("spec.ports");
            (!subset.is_empty() && is_reachable).then(|| subset.with("ports", ports.clone().omit_empty()))
        };
        let metadata = obj! {"name": self.service.name(), "namespace": self.service.namespace()};
        let blank = obj! {"apiVersion": "v1", "kind": kind::ENDPOINTS, "metadata": metadata};
        (self.endpoints.as_ref().map_or(&blank, Object::json))
            .with("metadata.labels", self.service.labels().with_entry(MANAGED_BY, "endpoint-controller"))
            .with("subsets", groups.iter().filter_map(subset).collect::<Json>().omit_empty())
    }

    /// The `ports` and `endpoints` of each slice. With no pods there is one empty slice.
    fn wanted_slices(&self, groups: &[(Json, Vec<Pod>)]) -> Vec<(Json, Json)> {
        let endpoint = |pod: &Pod| {
            let conditions =
                obj! {"ready": self.serves(pod), "serving": pod.is_ready(), "terminating": pod.is_deleting()};
            obj! {"addresses": list![pod.at("status.podIP")], "conditions": conditions, "nodeName": pod.node(), "targetRef": reference(pod)}
        };
        let chunks =
            groups.iter().flat_map(|(ports, pods)| pods.chunks(SLICE_SIZE).map(move |pods| (ports, pods)));
        let slices: Vec<(Json, Json)> =
            chunks.map(|(ports, pods)| (ports.clone(), pods.iter().map(endpoint).collect())).collect();
        if slices.is_empty() { vec![(Json::Null, Json::Null)] } else { slices }
    }

    fn blank_slice(&self) -> Json {
        let service = &self.service;
        let labels = service.labels().with_entry(SERVICE_NAME, service.name());
        let metadata = obj! {
            "generateName": format!("{}-", service.name()), "namespace": service.namespace(),
            "labels": labels.with_entry("endpointslice.kubernetes.io/managed-by", "endpointslice-controller.k8s.io"),
            "ownerReferences": list![service.as_controller()],
        };
        obj! {"apiVersion": "discovery.k8s.io/v1", "kind": kind::ENDPOINT_SLICE, "addressType": "IPv4", "metadata": metadata}
    }
}

fn reference(pod: &Pod) -> Json {
    obj! {"kind": &pod.key().kind, "name": &pod.key().name, "namespace": &pod.key().namespace, "uid": pod.uid()}
}

fn write(existing: Option<&Object>, wanted: Json) -> Option<Action> {
    match existing {
        None => Some(Action::create(wanted)),
        Some(existing) => (*existing.json() != wanted).then(|| Action::update(wanted, msg!("did.update"))),
    }
}

impl Observation for Seen {
    fn sight(&self) -> Sight {
        let serving = self.pods.iter().filter(|pod| self.serves(pod)).count();
        let subsets = self.endpoints.iter().flat_map(|endpoints| endpoints.get("subsets").items());
        let listed: usize = subsets.map(|subset| subset.get("addresses").items().len()).sum();
        let selector = Selector::from_labels(self.service.at("spec.selector"));
        Sight::of(msg!("endpoints.sees", n = self.pods.len(), selector = selector, ready = serving))
            .gauge(serving as i64, listed, listed)
            .counting(&self.pods)
    }

    fn diff(&self) -> Plan {
        if self.is_behind {
            return Plan::rest(msg!("plan.expecting"));
        }
        let (groups, blank) = (self.groups(), self.blank_slice());
        let wanted = self.wanted_slices(&groups);
        let mut actions = Vec::from_iter(write(self.endpoints.as_ref(), self.wanted_endpoints(&groups)));
        for (index, (ports, endpoints)) in wanted.iter().enumerate() {
            let existing = self.slices.get(index);
            actions.extend(write(
                existing,
                existing.map_or(&blank, Object::json).with("ports", ports).with("endpoints", endpoints),
            ));
        }
        actions.extend(self.slices.iter().skip(wanted.len()).map(Action::delete));
        Plan::of(
            if actions.is_empty() { msg!("endpoints.current") } else { msg!("endpoints.outdated") },
            actions,
        )
    }
}

impl Observation for Leftover {
    fn sight(&self) -> Sight {
        Sight::of(msg!("endpoints.no-service", service = self.0.name()))
    }

    fn diff(&self) -> Plan {
        Plan::of(msg!("endpoints.outdated"), [Action::delete(&self.0)])
    }
}
