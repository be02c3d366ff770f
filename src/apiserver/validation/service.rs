//! Services.

use super::{Faults, metadata, pod::PROTOCOLS};
use crate::api::{Json, names};

pub fn check(faults: &mut Faults, spec: &Json, old: Option<&Json>) {
    let (exposure, ip) = (spec.get("type").str(), spec.get("clusterIP"));
    if exposure == "ExternalName" {
        faults.require("spec", spec, "externalName");
    } else if ip.str() != "None" {
        faults.require("spec", spec, "ports");
    } else if exposure != "ClusterIP" {
        faults.invalid(
            "spec.clusterIPs[0]",
            ip,
            &format!("may not be set to 'None' for {exposure} services"),
        );
    }
    let ports = spec.get("ports");
    faults.each("spec.ports", ports, &mut |faults, path, port| {
        if port.has("name") {
            faults.syntax(&format!("{path}.name"), port.get("name").str(), names::dns_label);
        } else if ports.items().len() > 1 {
            faults.require(path, port, "name");
        }
        faults.port(&format!("{path}.port"), port.get("port"));
        faults.one_of(path, port, "protocol", &PROTOCOLS);
        faults.port(&format!("{path}.targetPort"), port.get("targetPort"));
    });
    faults.unique_names("spec.ports", ports);
    metadata::check_labels(faults, "spec.selector", spec.get("selector"));
    faults.one_of("spec", spec, "sessionAffinity", &["ClientIP", "None"]);
    faults.one_of("spec", spec, "type", &["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]);
    if old.is_some_and(|old| old.has("clusterIP") && !ip.is_null() && old.get("clusterIP") != ip) {
        faults.invalid("spec.clusterIPs[0]", &list![ip], "may not change once set");
    }
}
