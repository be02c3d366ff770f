//! The endpoints and EndpointSlice controllers, in one.
//!
//! It wants the addresses of the pods that each Service selects to be listed, and the Ready ones marked. It watches
//! Services, pods and its own lists, and rewrites the lists. Who owns a pod plays no part.

use std::rc::Rc;

use crate::{
    api::{Endpoints, Json, Key, Object, Pod, SERVICE_NAME_LABEL, Service, Sort, Text, kind},
    apiserver::Change,
    runtime::{Action, Observation, Observed, Plan, Reconciler, Summary, View, keys_of},
};

const SLICE_SIZE: usize = 100;
/// An Endpoints object lists no more than this.
const MAX_ADDRESSES: usize = 1000;
const HEADLESS_LABEL: &str = "service.kubernetes.io/headless";
const MANAGED_BY_LABEL: &str = "endpoints.kubernetes.io/managed-by";
pub const SLICE_MANAGED_BY_LABEL: &str = "endpointslice.kubernetes.io/managed-by";

pub struct EndpointsController;

struct ObservedService {
    service: Service,
    /// The selected pods that have an address, in the order of those.
    pods: Vec<Pod>,
    endpoints: Option<Endpoints>,
    slices: Vec<Object>,
    is_behind: bool,
}

/// The Endpoints of a Service that is gone. Its slices have an owner, and so go with it.
struct LeftoverEndpoints(Endpoints);

/// Pods on which the Service's ports come to the same numbers.
struct Group<'a> {
    ports: Json,
    pods: Vec<&'a Pod>,
}

impl Reconciler for EndpointsController {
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
                let with_address = change.versions().filter(|pod| Pod::from(*pod).has_ip());
                let mut services =
                    keys_of(with_address.flat_map(|pod| view.store.selecting(kind::SERVICE, pod)));
                services.dedup();
                services
            }
            kind::ENDPOINTS => vec![Key::new(kind::SERVICE, object.namespace(), object.name())],
            kind::ENDPOINT_SLICE => Vec::from_iter(object.controller_of_kind(kind::SERVICE)),
            _ => change.key_if(kind::SERVICE),
        }
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let endpoints =
            view.store.get(&Key::new(kind::ENDPOINTS, &key.namespace, &key.name)).map(Endpoints::from);
        let Some(service) = view.store.get(key).map(Service::from) else {
            let own =
                endpoints.filter(|own| !own.label(MANAGED_BY_LABEL).is_empty() && !own.is_deleting())?;
            return Some(Rc::new(LeftoverEndpoints(own)));
        };
        if service.is_external_name() || service.is_deleting() {
            return None;
        }
        // Without a selector, the lists are somebody else's to write. Those that are there stay as they are.
        let selected = view.store.matching(kind::POD, &key.namespace, service.selector()?);
        let mut pods: Vec<Pod> =
            selected.into_iter().map(Pod::from).filter(|pod| pod.has_ip() && !pod.is_finished()).collect();
        pods.order_with(|left, right| left.ip().cmp(right.ip()));
        let slices = view
            .store
            .dependents(service.uid())
            .filter(|one| one.kind() == kind::ENDPOINT_SLICE && !one.is_deleting());
        let slices = slices.cloned().collect();
        Some(Rc::new(ObservedService { service, pods, endpoints, slices, is_behind: view.is_behind }))
    }
}

impl Observation for ObservedService {
    fn summary(&self) -> Summary {
        let serving = self.pods.iter().filter(|pod| self.takes_traffic(pod)).count();
        let listed = self.endpoints.as_ref().map_or(0, Endpoints::ready_addresses);
        let selector = self.service.selector().map(ToString::to_string).unwrap_or_default();
        Summary::of(msg!("endpoints.sees", n = self.pods.len(), selector = selector, ready = serving))
            .gauge(serving as i64, listed, listed)
            .counting(&self.pods)
    }

    fn diff(&self) -> Plan {
        if self.is_behind {
            return Plan::rest(msg!("plan.expecting"));
        }
        let groups = self.groups();
        let mut actions = Vec::from_iter(write(self.endpoints.as_deref(), &self.wanted_endpoints(&groups)));
        actions.extend(write_all(&self.slices, &self.wanted_slices(&groups)));
        Plan::of(
            if actions.is_empty() { msg!("endpoints.current") } else { msg!("endpoints.outdated") },
            actions,
        )
    }
}

impl ObservedService {
    fn takes_traffic(&self, pod: &Pod) -> bool {
        self.service.publishes_not_ready_addresses() || pod.is_ready() && !pod.is_deleting()
    }

    /// A named target port may be another number on each pod.
    fn groups(&self) -> Vec<Group<'_>> {
        let mut groups: Vec<Group> = Vec::new();
        for pod in &self.pods {
            let ports = self.service.ports_on(pod);
            match groups.iter_mut().find(|group| group.ports == ports) {
                Some(group) => group.pods.push(pod),
                None => groups.push(Group { ports, pods: vec![pod] }),
            }
        }
        groups
    }

    fn labels(&self) -> Json {
        self.service.labels().with_entry(HEADLESS_LABEL, self.service.is_headless().then_some(""))
    }

    /// What both kinds of list say of a pod.
    fn entry(&self, pod: &Pod) -> Json {
        obj! {
            "hostname": pod.hostname_under(self.service.name()),
            "nodeName": pod.node(),
            "targetRef": pod.reference().with("apiVersion", Json::Null),
        }
    }

    fn wanted_endpoints(&self, groups: &[Group]) -> Json {
        let service = &self.service;
        let subset = |group: &Group| {
            let addresses = |ready: bool| {
                let listed = group
                    .pods
                    .iter()
                    .filter(|pod| !pod.is_deleting() || service.publishes_not_ready_addresses());
                let listed = listed.filter(|pod| self.takes_traffic(pod) == ready).take(MAX_ADDRESSES);
                listed.map(|pod| self.entry(pod).with("ip", pod.ip())).collect::<Json>().omit_empty()
            };
            let subset = obj! {"addresses": addresses(true), "notReadyAddresses": addresses(false)};
            let is_reachable = !group.ports.is_empty() || !service.has_ports();
            (!subset.is_empty() && is_reachable)
                .then(|| subset.with("ports", group.ports.clone().omit_empty()))
        };
        let labels = self.labels().with_entry(MANAGED_BY_LABEL, "endpoint-controller");
        let metadata = obj! {"name": service.name(), "namespace": service.namespace()};
        let blank = obj! {"apiVersion": "v1", "kind": kind::ENDPOINTS, "metadata": metadata};
        (self.endpoints.as_ref().map_or(&blank, |existing| existing.json()))
            .with("metadata.labels", labels)
            .with("subsets", groups.iter().filter_map(subset).collect::<Json>().omit_empty())
    }

    /// With no pods there is one empty slice.
    fn wanted_slices(&self, groups: &[Group]) -> Vec<Slice> {
        let endpoint = |pod: &&Pod| {
            let conditions = obj! {"ready": self.takes_traffic(pod), "serving": pod.is_ready(), "terminating": pod.is_deleting()};
            self.entry(pod).with("addresses", list![pod.ip()]).with("conditions", conditions)
        };
        let labels = self.labels().with_entry(SLICE_MANAGED_BY_LABEL, "endpointslice-controller.k8s.io");
        let slice = |ports: &Json, endpoints: Json| Slice::new(&self.service, &labels, ports, endpoints);
        let mut slices = Vec::new();
        for group in groups {
            slices.extend(
                group
                    .pods
                    .chunks(SLICE_SIZE)
                    .map(|pods| slice(&group.ports, pods.iter().map(endpoint).collect())),
            );
        }
        if slices.is_empty() {
            slices.push(slice(Json::NULL, Json::Null));
        }
        slices
    }
}

/// What an EndpointSlice should hold.
pub struct Slice {
    owner: Object,
    labels: Json,
    ports: Json,
    endpoints: Json,
}

impl Slice {
    /// `owner` has the name of the Service.
    pub fn new(owner: &Object, labels: &Json, ports: &Json, endpoints: Json) -> Slice {
        let labels = labels.with_entry(SERVICE_NAME_LABEL, owner.name());
        // Unlike in an Endpoints object, a port without a name has an empty one.
        let named = |port: &Json| obj! {"name": ""}.merged(port);
        let ports = ports.items().iter().map(named).collect::<Json>().omit_empty();
        Slice { owner: owner.clone(), labels, ports, endpoints }
    }

    /// `existing` with these contents, or else a new slice with them.
    fn over(&self, existing: Option<&Object>) -> Json {
        let metadata = obj! {
            "generateName": format!("{}-", self.owner.name()),
            "namespace": self.owner.namespace(),
            "ownerReferences": list![self.owner.as_controller()],
        };
        let blank = obj! {"apiVersion": "discovery.k8s.io/v1", "kind": kind::ENDPOINT_SLICE, "addressType": "IPv4", "metadata": metadata};
        (existing.map_or(&blank, Object::json))
            .with("metadata.labels", &self.labels)
            .with("ports", &self.ports)
            .with("endpoints", &self.endpoints)
    }
}

/// None if it is already so.
fn write(existing: Option<&Object>, wanted: &Json) -> Option<Action> {
    match existing {
        None => Some(Action::create(wanted.clone())),
        Some(existing) => {
            (existing.json() != wanted).then(|| Action::update(wanted.clone(), msg!("did.update")))
        }
    }
}

/// Reuses the slices that there are, and deletes those that are left over.
pub fn write_all(existing: &[Object], wanted: &[Slice]) -> Vec<Action> {
    let paired = wanted.iter().enumerate().map(|(index, slice)| (existing.get(index), slice));
    let writes = paired.filter_map(|(existing, slice)| write(existing, &slice.over(existing)));
    writes.chain(existing.iter().skip(wanted.len()).map(Action::delete)).collect()
}

impl Observation for LeftoverEndpoints {
    fn summary(&self) -> Summary {
        Summary::of(msg!("endpoints.no-service", service = self.0.name()))
    }

    fn diff(&self) -> Plan {
        Plan::of(msg!("endpoints.outdated"), [Action::delete(&self.0)])
    }
}
