//! Pod specs, in a pod or in a template.

use std::collections::BTreeSet;

use super::{container, faults::Faults, metadata, placement};
use crate::api::{Json, names};

pub const TAINT_EFFECTS: [&str; 3] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

pub fn check_template(faults: &mut Faults, path: &str, template: &Json) {
    metadata::check_labels_and_annotations(faults, path, template.get("metadata"));
    check(faults, &format!("{path}.spec"), template.get("spec"));
}

pub fn check(faults: &mut Faults, path: &str, spec: &Json) {
    let volumes = format!("{path}.volumes");
    faults.each(&volumes, spec.get("volumes"), &mut |faults, path, volume| {
        container::check_name(faults, path, volume);
        if let Some((extra, _)) = volume.entries().iter().filter(|(key, _)| *key != "name").nth(1) {
            faults.forbidden(&format!("{path}.{extra}"), "may not specify more than 1 volume type");
        }
        let mut names_of_sources = vec![("hostPath", "path"), ("persistentVolumeClaim", "claimName")];
        if faults.is_for_write() {
            names_of_sources.extend([("configMap", "name"), ("secret", "secretName")]);
        }
        for (source, field) in names_of_sources.into_iter().filter(|(source, _)| volume.has(source)) {
            faults.require(&format!("{path}.{source}"), volume.get(source), field);
        }
    });
    faults.unique_names(&volumes, spec.get("volumes"));
    faults.require(path, spec, "containers");
    for list in ["containers", "initContainers"].into_iter().filter(|list| spec.has(list)) {
        let path = format!("{path}.{list}");
        faults
            .each(&path, spec.get(list), &mut |faults, path, one| container::check(faults, path, one, spec));
        faults.unique_names(&path, spec.get(list));
    }
    if faults.is_for_write() {
        check_init_containers(faults, path, spec);
        check_host_ports(faults, path, spec);
        check_dns(faults, path, spec);
        faults.within(path, spec, "activeDeadlineSeconds", 1..=i32::MAX.into());
        container::check_user(faults, path, spec);
    }
    faults.one_of(path, spec, "restartPolicy", &["Always", "OnFailure", "Never"]);
    faults.one_of(path, spec, "dnsPolicy", &["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    metadata::check_labels(faults, &format!("{path}.nodeSelector"), spec.get("nodeSelector"));
    placement::check(faults, path, spec);
    faults.each(&format!("{path}.tolerations"), spec.get("tolerations"), &mut check_toleration);
    if spec.has("nodeName") {
        faults.syntax(&format!("{path}.nodeName"), spec.get("nodeName").str(), names::dns_subdomain);
    }
}

fn check_init_containers(faults: &mut Faults, path: &str, spec: &Json) {
    let Some(init_containers) = spec.find("initContainers") else { return };
    let names: BTreeSet<&str> =
        spec.get("containers").items().iter().map(|one| one.get("name").str()).collect();
    faults.each(&format!("{path}.initContainers"), init_containers, &mut |faults, path, container| {
        let name = container.get("name");
        if names.contains(name.str()) {
            faults.add(&format!("{path}.name"), format!("Duplicate value: {name}"));
        }
        let is_sidecar = container.get("restartPolicy").str() == "Always";
        for field in ["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"] {
            if container.has(field) && !is_sidecar {
                let why = "may not be set for init containers without restartPolicy=Always";
                faults.forbidden(&format!("{path}.{field}"), why);
            }
        }
    });
}

/// A port of the node can lead to only one place.
fn check_host_ports(faults: &mut Faults, path: &str, spec: &Json) {
    let mut taken = BTreeSet::new();
    for (index, container) in spec.get("containers").items().iter().enumerate() {
        let Some(ports) = container.find("ports") else { continue };
        faults.each(&format!("{path}.containers[{index}].ports"), ports, &mut |faults, path, port| {
            let Some(number) = port.get("hostPort").int() else { return };
            if spec.has("hostNetwork") && port.get("containerPort").count() != number {
                let why = "must match `containerPort` when `hostNetwork` is true";
                faults.invalid(&format!("{path}.hostPort"), &number.into(), why);
            }
            let address = format!("{}/{}/{number}", port.get("protocol").str(), port.get("hostIP").str());
            if !taken.insert(address.clone()) {
                faults.add(&format!("{path}.hostPort"), format!("Duplicate value: {}", Json::from(address)));
            }
        });
    }
}

fn check_dns(faults: &mut Faults, path: &str, spec: &Json) {
    for field in ["hostname", "subdomain"].into_iter().filter(|field| spec.has(field)) {
        faults.syntax(&format!("{path}.{field}"), spec.get(field).str(), names::dns_label);
    }
    if spec.get("dnsPolicy").str() == "None" && spec.find("dnsConfig").is_none() {
        faults.required(&format!("{path}.dnsConfig"), "must provide `dnsConfig` when `dnsPolicy` is None");
    }
}

fn check_toleration(faults: &mut Faults, path: &str, toleration: &Json) {
    let exists = toleration.get("operator").str() == "Exists";
    if !toleration.has("key") && !exists {
        let why =
            "operator must be Exists when `key` is empty, which means \"match all values and all keys\"";
        faults.invalid(&format!("{path}.operator"), &toleration.get("operator").text().into(), why);
    }
    if toleration.has("tolerationSeconds") && toleration.get("effect").str() != "NoExecute" {
        let why = "effect must be 'NoExecute' when `tolerationSeconds` is set";
        faults.invalid(&format!("{path}.effect"), &toleration.get("effect").text().into(), why);
    }
    if exists && toleration.has("value") {
        faults.invalid(
            &format!("{path}.operator"),
            toleration.get("value"),
            "value must be empty when `operator` is 'Exists'",
        );
    }
    faults.one_of(path, toleration, "operator", &["Equal", "Exists"]);
    faults.one_of(path, toleration, "effect", &TAINT_EFFECTS);
}
