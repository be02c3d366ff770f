//! One container of a pod spec: its ports, mounts, resources, probes and hooks.

use std::collections::BTreeSet;

use super::{env, faults::Faults};
use crate::api::{Json, names, quantity};

pub const PROTOCOLS: [&str; 3] = ["SCTP", "TCP", "UDP"];

pub fn check_name(faults: &mut Faults, path: &str, named: &Json) {
    if faults.require(path, named, "name") {
        faults.syntax(&format!("{path}.name"), named.get("name").str(), names::dns_label);
    }
}

pub fn check(faults: &mut Faults, path: &str, container: &Json, spec: &Json) {
    check_name(faults, path, container);
    faults.require(path, container, "image");
    faults.one_of(path, container, "terminationMessagePolicy", &["File", "FallbackToLogsOnError"]);
    let ports = format!("{path}.ports");
    faults.each(&ports, container.get("ports"), &mut |faults, path, port| {
        if port.has("name") {
            faults.port(&format!("{path}.name"), port.get("name"));
        }
        match port.get("containerPort").count() {
            0 => faults.required(&format!("{path}.containerPort"), ""),
            _ => faults.port(&format!("{path}.containerPort"), port.get("containerPort")),
        }
        if port.has("hostPort") && faults.is_for_write() {
            faults.port(&format!("{path}.hostPort"), port.get("hostPort"));
        }
        faults.one_of(path, port, "protocol", &PROTOCOLS);
    });
    faults.unique_names(&ports, container.get("ports"));
    env::check(faults, path, container);
    check_mounts(faults, path, container.get("volumeMounts"), spec);
    faults.one_of(path, container, "imagePullPolicy", &["Always", "IfNotPresent", "Never"]);
    check_resources(faults, path, container.get("resources"));
    for field in ["livenessProbe", "readinessProbe", "startupProbe"] {
        let Some(probe) = container.find(field) else { continue };
        let path = format!("{path}.{field}");
        check_probe(faults, &path, probe);
        let threshold = probe.get("successThreshold");
        if faults.is_for_write() && field != "readinessProbe" && threshold.count() != 1 {
            faults.invalid(&format!("{path}.successThreshold"), threshold, "must be 1");
        }
    }
    if faults.is_for_write() {
        check_hooks(faults, path, container.get("lifecycle"));
        check_user(faults, path, container);
    }
}

/// `holder` is a container or a whole pod spec.
pub fn check_user(faults: &mut Faults, path: &str, holder: &Json) {
    for field in ["securityContext.runAsUser", "securityContext.runAsGroup"] {
        faults.within(path, holder, field, 0..=i32::MAX.into());
    }
}

fn check_mounts(faults: &mut Faults, path: &str, mounts: &Json, spec: &Json) {
    let (all_mounts, mut places) = (format!("{path}.volumeMounts"), BTreeSet::new());
    faults.each(&all_mounts, mounts, &mut |faults, path, mount| {
        let (name, place) = (mount.get("name"), mount.get("mountPath"));
        if faults.require(path, mount, "name") && spec.get("volumes").item_with("name", name.str()).is_null()
        {
            faults.add(&format!("{path}.name"), format!("Not found: {name}"));
        }
        if faults.require(path, mount, "mountPath") && !places.insert(place.plain()) && faults.is_for_write()
        {
            faults.invalid(&format!("{path}.mountPath"), place, "must be unique");
        }
        if faults.is_for_write() {
            check_sub_path(faults, &all_mounts, mount.get("subPath"));
        }
    });
}

/// A mount may not reach out of its volume.
fn check_sub_path(faults: &mut Faults, path: &str, sub_path: &Json) {
    if sub_path.str().starts_with('/') {
        faults.invalid(&format!("{path}.subPath"), sub_path, "must be a relative path");
    }
    if sub_path.str().split('/').any(|step| step == "..") {
        faults.invalid(&format!("{path}.subPath"), sub_path, "must not contain '..'");
    }
}

/// Such as `example.com/dongle`. A node has so many of them, and cannot promise more than it has.
fn is_extended_resource(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/")
}

pub fn check_resource_name(faults: &mut Faults, path: &str, name: &str) {
    if !matches!(name, "cpu" | "memory" | "ephemeral-storage")
        && !name.contains('/')
        && !name.starts_with("hugepages-")
    {
        faults.invalid(path, &name.into(), "must be a standard resource type or fully qualified");
        faults.invalid(path, &name.into(), "must be a standard resource for containers");
    }
}

fn check_resources(faults: &mut Faults, path: &str, resources: &Json) {
    for section in ["limits", "requests"] {
        for (name, amount) in resources.get(section).entries() {
            let at = format!("{path}.resources.{section}[{name}]");
            check_resource_name(faults, &at, name);
            faults.amount(&at, amount, is_extended_resource(name));
        }
    }
    for (name, request) in resources.get("requests").entries() {
        let limit = resources.get("limits").get(name);
        let must_be_exact = is_extended_resource(name) && faults.is_for_write();
        let (requests, is_equal) = (format!("{path}.resources.requests"), request == limit);
        if limit.is_null() && must_be_exact {
            faults.required(
                &format!("{path}.resources.limits"),
                "Limit must be set for non overcommitable resources",
            );
        } else if must_be_exact && !is_equal {
            faults.invalid(&requests, request, &format!("must be equal to {name} limit of {}", limit.str()));
        } else if !limit.is_null() && quantity::milli(request) > quantity::milli(limit) {
            faults.invalid(
                &requests,
                request,
                &format!("must be less than or equal to {name} limit of {}", limit.str()),
            );
        }
    }
}

fn check_hooks(faults: &mut Faults, path: &str, lifecycle: &Json) {
    for moment in ["postStart", "preStop"] {
        if let Some(hook) = lifecycle.find(moment) {
            check_handler(faults, &format!("{path}.lifecycle.{moment}"), hook);
        }
    }
}

/// What a probe or a hook does.
fn check_handler(faults: &mut Faults, path: &str, holder: &Json) {
    let kinds = ["exec", "httpGet", "tcpSocket", "grpc", "sleep"];
    let handlers: Vec<&str> = kinds.into_iter().filter(|handler| holder.has(handler)).collect();
    match handlers[..] {
        [] => faults.required(path, "must specify a handler type"),
        ["exec"] => drop(faults.require(path, holder, "exec.command")),
        ["sleep"] => {}
        [handler] => faults.port(&format!("{path}.{handler}.port"), holder.get(handler).get("port")),
        [_, extra, ..] => {
            faults.forbidden(&format!("{path}.{extra}"), "may not specify more than 1 handler type")
        }
    }
    if faults.is_for_write() {
        faults.one_of(path, holder, "httpGet.scheme", &["HTTP", "HTTPS"]);
    }
}

fn check_probe(faults: &mut Faults, path: &str, probe: &Json) {
    check_handler(faults, path, probe);
    faults.not_negative(
        path,
        probe,
        &["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "failureThreshold"],
    );
}
