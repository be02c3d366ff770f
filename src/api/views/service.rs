//! The typed views of a Service, and of its Endpoints and EndpointSlices.

use super::{pod::Pod, workload::selector_of};
use crate::api::{Json, Key, Object, Selector, Text, kind};

/// The label by which an EndpointSlice names its Service.
pub const SERVICE_NAME_LABEL: &str = "kubernetes.io/service-name";

view!(Service: Object);

view!(Endpoints: Object);

view!(EndpointSlice: Object);

/// One endpoint of a Service, on one of its ports.
pub struct Backend {
    pub ip: Text,
    pub port: u16,
    pub pod: Option<Key>,
    pub hostname: Text,
    pub is_ready: bool,
    pub is_serving: bool,
}

impl Service {
    /// With none, someone else writes its Endpoints.
    pub fn selector(&self) -> Option<&Selector> {
        selector_of(self)
    }

    /// It is only a name for another host.
    pub fn is_external_name(&self) -> bool {
        self.at("spec.type").str() == "ExternalName"
    }

    /// It has no address of its own, and its name stands for those of its pods.
    pub fn is_headless(&self) -> bool {
        self.at("spec.clusterIP").str() == "None"
    }

    pub fn external_name(&self) -> &str {
        self.at("spec.externalName").str()
    }

    pub fn cluster_ip(&self) -> &str {
        self.at("spec.clusterIP").str()
    }

    /// The name of its port whose `port` or `nodePort` is this number. An only port may have an empty one.
    pub fn name_of_port(&self, field: &str, number: u16) -> Option<&str> {
        let mut ports = self.at("spec.ports").items().iter();
        ports.find(|port| port.get(field).count() == i64::from(number)).map(|port| port.get("name").str())
    }

    pub fn first_port_name(&self) -> &str {
        self.at("spec.ports").items().first().map_or("", |port| port.get("name").str())
    }

    /// The variables by which a container can find it.
    pub fn link_variables(&self) -> Vec<(Text, Json)> {
        let (ip, ports) = (self.cluster_ip(), self.at("spec.ports").items());
        let mut variables = Vec::new();
        let mut add = |suffix: &str, value: String| {
            let name = format!("{}_{suffix}", self.name()).to_ascii_uppercase().replace('-', "_");
            variables.push((name.into(), value.into()));
        };
        for (index, port) in ports.iter().enumerate().filter(|_| !ip.is_empty() && !self.is_headless()) {
            let (number, protocol) =
                (port.get("port").plain(), port.get("protocol").str().to_ascii_lowercase());
            let url = format!("{protocol}://{ip}:{number}");
            if index == 0 {
                add("SERVICE_HOST", ip.into());
                add("SERVICE_PORT", number.clone());
                add("PORT", url.clone());
            }
            if let Some(name) = port.find("name") {
                add(&format!("SERVICE_PORT_{}", name.str()), number.clone());
            }
            for (suffix, value) in [("", &*url), ("_PROTO", &protocol), ("_PORT", &number), ("_ADDR", ip)] {
                add(&format!("PORT_{number}_{protocol}{suffix}"), value.into());
            }
        }
        variables
    }

    pub fn publishes_not_ready_addresses(&self) -> bool {
        self.at("spec.publishNotReadyAddresses").is_true()
    }

    pub fn has_ports(&self) -> bool {
        self.has("spec.ports")
    }

    /// Its ports as they are on this pod. A port that names one which the pod lacks is left out.
    pub fn ports_on(&self, pod: &Pod) -> Json {
        let resolve = |port: &Json| {
            let target = port.get("targetPort");
            let number = target.int().or_else(|| pod.port_named(target.str()))?;
            Some(obj! {
                "name": port.get("name"),
                "port": number,
                "protocol": port.get("protocol"),
                "appProtocol": port.get("appProtocol"),
            })
        };
        self.at("spec.ports").items().iter().filter_map(resolve).collect()
    }

    /// The cluster IP and node ports that no other Service may have.
    pub fn reserved_addresses(&self) -> impl Iterator<Item = String> {
        let ip = Some(self.at("spec.clusterIP")).filter(|_| !self.is_headless());
        let node_ports = self.at("spec.ports").items().iter().map(|port| port.get("nodePort"));
        ip.into_iter().chain(node_ports).filter(|address| !address.is_null()).map(Json::plain)
    }
}

impl EndpointSlice {
    /// Its endpoints on the port with this name. With none, they are wanted for their addresses alone.
    pub fn backends(&self, port_name: Option<&str>) -> Vec<Backend> {
        let port = port_name.map(|name| self.get("ports").item_with("name", name).get("port").int());
        let Some(port) = port.unwrap_or(Some(0)).and_then(|port| port.try_into().ok()) else {
            return Vec::new();
        };
        let backend = |endpoint: &Json| {
            let (target, conditions) = (endpoint.get("targetRef"), endpoint.get("conditions"));
            let is_ready = *conditions.get("ready") != Json::Bool(false);
            Backend {
                ip: endpoint.get("addresses").items().first().map(Json::text).unwrap_or_default(),
                port,
                pod: target
                    .find("name")
                    .map(|name| Key::new(kind::POD, target.get("namespace").str(), name.str())),
                hostname: endpoint.get("hostname").text(),
                is_ready,
                is_serving: is_ready || conditions.get("serving").is_true(),
            }
        };
        self.get("endpoints").items().iter().map(backend).collect()
    }
}

impl Endpoints {
    /// The `ports` and `endpoints` that each subset would have as an EndpointSlice.
    pub fn subsets_as_slices(&self) -> impl Iterator<Item = (&Json, Json)> {
        self.get("subsets").items().iter().map(|subset| {
            let listed = |field: &str, ready: bool| {
                let endpoint = move |address: &Json| {
                    let fields =
                        obj! {"addresses": list![address.get("ip")], "conditions": obj! {"ready": ready}};
                    address.with("ip", Json::Null).merged(&fields)
                };
                subset.get(field).items().iter().map(endpoint)
            };
            (
                subset.get("ports"),
                listed("addresses", true).chain(listed("notReadyAddresses", false)).collect(),
            )
        })
    }

    /// How many addresses take traffic.
    pub fn ready_addresses(&self) -> usize {
        self.get("subsets").items().iter().map(|subset| subset.get("addresses").items().len()).sum()
    }
}
