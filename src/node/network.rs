//! The cluster's network: DNS, and what kube-proxy makes of Services.

use super::{machines::Machines, runtime::ContainerRuntime};
use crate::{
    api::{Backend, EndpointSlice, Key, Pod, SERVICE_NAME_LABEL, Selector, Service, Text, kind, names},
    apiserver::Store,
    sh::{NetError, Response, Url},
};

const LOOPBACK: &str = "127.0.0.1";
/// The address that requests from outside the cluster seem to come from.
pub const OUTSIDE_CLIENT: &str = "203.0.113.7";

fn is_address(name: &str) -> bool {
    name.split('.').count() == 4 && name.split('.').all(|number| number.parse::<u8>().is_ok())
}

/// The endpoints that the Service sends to. It goes by what the API says of them, which may not be so.
pub fn backends(store: &Store, service: &Service, port_name: Option<&str>) -> Vec<Backend> {
    let selector = Selector::from_labels(&obj! {}.with_entry(SERVICE_NAME_LABEL, service.name()));
    let slices = store.matching(kind::ENDPOINT_SLICE, service.namespace(), &selector);
    let mut all: Vec<Backend> =
        slices.into_iter().flat_map(|slice| EndpointSlice::from(slice).backends(port_name)).collect();
    // With none that is ready, kube-proxy falls back on those that still serve as they terminate.
    let has_ready = all.iter().any(|backend| backend.is_ready);
    all.retain(|backend| if has_ready { backend.is_ready } else { backend.is_serving });
    all
}

impl Machines {
    /// An address on its node's network that no other pod has.
    pub fn free_address(&self, pod: &Pod, store: &Store) -> Text {
        if pod.uses_host_network() {
            return self.address(pod.node()).into();
        }
        let (first, load) = (names::hash(pod.uid(), 0) % 253, store.load(pod.node()));
        let is_free = |number: &u64| load.is_none_or(|load| !load.has_host(*number as u8));
        let free = (0..253).map(|step| (first + step) % 253 + 2).find(is_free);
        format!("{}.{}", self.network(pod.node()), free.unwrap_or(2)).into()
    }
}

impl ContainerRuntime<'_> {
    /// The full name, and its addresses. `from` is the pod that asks, or none for the terminal.
    pub fn look_up(&self, name: &str, from: Option<&Pod>) -> Result<(String, Vec<String>), NetError> {
        let only = |address: &str| Ok((name.to_owned(), vec![address.to_owned()]));
        match from {
            _ if is_address(name) => return only(name),
            _ if name == "localhost" => return only(LOOPBACK),
            Some(pod) if name == pod.hostname() && self.service(pod.namespace(), name).is_none() => {
                return only(self.machines.sandbox(pod.key()).map_or("", |sandbox| &sandbox.ip));
            }
            _ if self.machines.exists(name) => return only(&self.machines.address(name)),
            _ => {}
        }
        let is_public = [".com", ".org", ".net", ".io", ".dev"].iter().any(|ending| name.ends_with(ending));
        let namespace =
            from.ok_or(if is_public { NetError::Outside } else { NetError::UnknownHost })?.namespace();
        let search_path =
            [&format!(".{namespace}.svc.cluster.local"), ".svc.cluster.local", ".cluster.local", ""];
        for suffix in search_path {
            let full_name = format!("{}{suffix}", name.trim_end_matches('.'));
            let addresses = self.addresses_of(&full_name)?;
            if !addresses.is_empty() {
                return Ok((full_name, addresses));
            }
        }
        Err(if is_public { NetError::Outside } else { NetError::UnknownHost })
    }

    fn service(&self, namespace: &str, name: &str) -> Option<Service> {
        self.store.get(&Key::new(kind::SERVICE, namespace, name)).map(Service::from)
    }

    fn addresses_of(&self, full_name: &str) -> Result<Vec<String>, NetError> {
        let (host, name, namespace) = match full_name.split('.').collect::<Vec<_>>()[..] {
            [dashed, _, "pod", "cluster", "local"] => {
                return Ok(Vec::from_iter(Some(dashed.replace('-', ".")).filter(|ip| is_address(ip))));
            }
            [name, namespace, "svc", "cluster", "local"] => (None, name, namespace),
            [host, name, namespace, "svc", "cluster", "local"] => (Some(host), name, namespace),
            _ => return Ok(Vec::new()),
        };
        let Some(mut service) = self.service(namespace, name) else { return Ok(Vec::new()) };
        if service.is_external_name() {
            let steps: Vec<&str> = service.external_name().trim_end_matches('.').split('.').collect();
            let [name, namespace, "svc", "cluster", "local"] = steps[..] else {
                return Err(NetError::Outside);
            };
            service = self.service(namespace, name).ok_or(NetError::UnknownHost)?;
        }
        if host.is_none() && !service.is_headless() {
            return Ok(Vec::from_iter(Some(service.cluster_ip().to_owned()).filter(|ip| !ip.is_empty())));
        }
        let is_named =
            |backend: &Backend| backend.is_ready && host.is_none_or(|host| backend.hostname == host);
        Ok(backends(self.store, &service, None)
            .into_iter()
            .filter(is_named)
            .map(|it| it.ip.to_string())
            .collect())
    }

    /// One of `count`, as if by chance.
    fn draw(&mut self, count: usize) -> usize {
        self.machines.serial = self.machines.serial.wrapping_add(1);
        (names::hash("connection", self.machines.serial) % count.max(1) as u64) as usize
    }

    pub fn request(&mut self, url: &Url, from: Option<&Pod>) -> Result<Response, NetError> {
        let (_, addresses) = self.look_up(&url.host, from)?;
        let address = addresses[self.draw(addresses.len())].clone();
        let is_local = address == LOOPBACK || from.is_some_and(|pod| pod.ip() == address);
        let target = match from {
            Some(pod) if is_local => Ok((pod.clone(), url.port)),
            Some(pod) if !self.machines.is_running(pod.node()) => Err(NetError::NoAnswer(String::new())),
            None if is_local => Err(NetError::Refused(String::new())),
            _ => self.route(&address, url.port, from.is_some()),
        };
        let client = if is_local { LOOPBACK } else { from.map_or(OUTSIDE_CLIENT, Pod::ip) };
        let served = target.and_then(|(pod, port)| self.answer_program(&pod, port, &url.path, client));
        // The client knows only the address that it asked.
        match served {
            Ok(served) => Ok(Response { address, ..served.response }),
            Err(NetError::Refused(_)) => Err(NetError::Refused(address)),
            Err(NetError::NoAnswer(_)) => Err(NetError::NoAnswer(address)),
            Err(other) => Err(other),
        }
    }

    /// A request that `kubectl port-forward` carries straight to the pod.
    pub fn forward(&mut self, pod: &Key, port: u16, path: &str) -> Result<Response, NetError> {
        let pod = self.pod(pod).filter(|pod| self.machines.is_running(pod.node()));
        let served = pod.and_then(|pod| self.answer_program(&pod, port, path, LOOPBACK).ok());
        Ok(Response { address: LOOPBACK.into(), ..served.ok_or(NetError::NotHttp)?.response })
    }

    /// The pod and port that a connection ends at. From outside, only nodes can be reached.
    fn route(&mut self, address: &str, port: u16, is_inside: bool) -> Result<(Pod, u16), NetError> {
        let (silence, refusal) = (NetError::NoAnswer(String::new()), NetError::Refused(String::new()));
        if !address.starts_with("10.") {
            return Err(NetError::Outside);
        }
        let node =
            address.strip_suffix(".1").and_then(|network| self.machines.node_on_network(network)).cloned();
        let service = match &node {
            Some(node) if !self.machines.is_running(node) => return Err(silence),
            Some(_) => self.store.service_at(&port.to_string()),
            None if is_inside => self.store.service_at(address),
            None => return Err(silence),
        };
        let Some(service) = service.map(Service::from) else {
            let missed = if node.is_some() { refusal } else { silence };
            let behind_host_port = node.and_then(|node| self.behind_host_port(&node, port));
            return behind_host_port.or_else(|| Some((self.pod_at(address, port)?, port))).ok_or(missed);
        };
        let port_name = service
            .name_of_port(if node.is_some() { "nodePort" } else { "port" }, port)
            .ok_or(silence.clone())?;
        let backends = backends(self.store, &service, Some(port_name));
        let backend = backends.get(self.draw(backends.len())).ok_or(refusal)?;
        self.reach(backend).map(|pod| (pod, backend.port)).ok_or(silence)
    }

    /// The pod, and the port of its own, that a `hostPort` of this node leads to.
    fn behind_host_port(&self, node: &str, port: u16) -> Option<(Pod, u16)> {
        self.store.pods_on(node).filter(|pod| !pod.is_finished()).find_map(|pod| {
            let inner = pod.host_ports().find(|open| open.number() == i64::from(port))?.container_port();
            Some((pod, inner.try_into().ok()?))
        })
    }

    /// None if nothing has the endpoint's address any more, or its machine cannot be reached.
    pub(super) fn reach(&self, backend: &Backend) -> Option<Pod> {
        let pod = match &backend.pod {
            Some(key) => self.pod(key).filter(|pod| backend.ip == pod.ip() && !pod.is_finished()),
            None => self.pod_at(&backend.ip, backend.port),
        };
        pod.filter(|pod| self.machines.is_running(pod.node()))
    }

    /// Pods on the host's network share an address, and only the port tells them apart.
    fn pod_at(&self, address: &str, port: u16) -> Option<Pod> {
        let node = self
            .machines
            .node_on_network(address.rsplit_once('.')?.0)
            .filter(|node| self.machines.is_running(node))?;
        let there = self.store.pods_on(node).filter(|pod| pod.ip() == address && !pod.is_finished());
        there.max_by_key(|pod| self.machines.listener(pod, port).is_ok())
    }
}
