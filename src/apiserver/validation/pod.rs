//! Pod specs, in a pod or in a template.

use super::{Faults, metadata};
use crate::api::{Json, names, quantity};

pub const TAINT_EFFECTS: [&str; 3] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];
pub const PROTOCOLS: [&str; 3] = ["SCTP", "TCP", "UDP"];

pub fn check_pod(faults: &mut Faults, spec: &Json, old: Option<&Json>) {
    check_spec(faults, "spec", spec);
    faults.each("spec.containers", spec.get("containers"), &mut |faults, path, container| {
        let image = container.get("image");
        if image.str() != image.str().trim() {
            faults.invalid(&format!("{path}.image"), image, "must not have leading or trailing whitespace");
        }
    });
    let Some(old) = old else { return };
    if old.get("containers").items().len() != spec.get("containers").items().len() {
        return faults.forbidden("spec.containers", "pod updates may not add or remove containers");
    }
    let fixed_part = |spec: &Json| {
        let mut fixed = spec.clone();
        ["activeDeadlineSeconds", "tolerations", "schedulingGates"]
            .into_iter()
            .for_each(|field| fixed.remove(field));
        ["containers", "initContainers"]
            .into_iter()
            .for_each(|list| fixed.edit_each(list, &mut |c| c.remove("image")));
        fixed
    };
    if fixed_part(old) != fixed_part(spec) {
        let why = "pod updates may not change fields other than `spec.containers[*].image`,\
            `spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to \
            existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was \
            previously negative)";
        faults.forbidden("spec", why);
    }
    let timeless = |toleration: &Json| toleration.with("tolerationSeconds", Json::Null);
    let kept: Vec<Json> = spec.get("tolerations").items().iter().map(timeless).collect();
    if !old.get("tolerations").items().iter().all(|toleration| kept.contains(&timeless(toleration))) {
        faults.forbidden(
            "spec.tolerations",
            "existing toleration can not be modified except its tolerationSeconds",
        );
    }
}

pub fn check_template(faults: &mut Faults, path: &str, template: &Json) {
    metadata::check_labels_and_annotations(faults, path, template.get("metadata"));
    check_spec(faults, &format!("{path}.spec"), template.get("spec"));
}

fn check_spec(faults: &mut Faults, path: &str, spec: &Json) {
    let volumes = format!("{path}.volumes");
    faults.each(&volumes, spec.get("volumes"), &mut |faults, path, volume| {
        check_name(faults, path, volume);
        if let Some((extra, _)) = volume.entries().iter().filter(|(key, _)| *key != "name").nth(1) {
            faults.forbidden(&format!("{path}.{extra}"), "may not specify more than 1 volume type");
        }
        for (source, field) in
            [("hostPath", "hostPath.path"), ("persistentVolumeClaim", "persistentVolumeClaim.claimName")]
        {
            if volume.has(source) {
                faults.require(path, volume, field);
            }
        }
    });
    faults.unique_names(&volumes, spec.get("volumes"));
    faults.require(path, spec, "containers");
    for list in ["containers", "initContainers"].into_iter().filter(|list| spec.has(list)) {
        let path = format!("{path}.{list}");
        faults.each(&path, spec.get(list), &mut |faults, path, container| {
            check_container(faults, path, container, spec)
        });
        faults.unique_names(&path, spec.get(list));
    }
    faults.one_of(path, spec, "restartPolicy", &["Always", "OnFailure", "Never"]);
    faults.one_of(path, spec, "dnsPolicy", &["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    metadata::check_labels(faults, &format!("{path}.nodeSelector"), spec.get("nodeSelector"));
    let required = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution";
    if spec.has(required) {
        let (terms, path) =
            (spec.at(required).get("nodeSelectorTerms"), format!("{path}.{required}.nodeSelectorTerms"));
        if terms.is_empty() {
            faults.required(&path, "must have at least one node selector term");
        }
        faults.each(&path, terms, &mut |faults, path, term| {
            metadata::check_expressions(
                faults,
                &format!("{path}.matchExpressions"),
                term.get("matchExpressions"),
                true,
            );
        });
    }
    faults.each(&format!("{path}.tolerations"), spec.get("tolerations"), &mut check_toleration);
    if spec.has("nodeName") {
        faults.syntax(&format!("{path}.nodeName"), spec.get("nodeName").str(), names::dns_subdomain);
    }
}

fn check_name(faults: &mut Faults, path: &str, named: &Json) {
    if faults.require(path, named, "name") {
        faults.syntax(&format!("{path}.name"), named.get("name").str(), names::dns_label);
    }
}

fn check_container(faults: &mut Faults, path: &str, container: &Json, spec: &Json) {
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
        faults.one_of(path, port, "protocol", &PROTOCOLS);
    });
    faults.unique_names(&ports, container.get("ports"));
    faults.each(&format!("{path}.env"), container.get("env"), &mut |faults, path, variable| {
        faults.require(path, variable, "name");
        if variable.has("value") && variable.has("valueFrom") {
            faults.invalid(
                &format!("{path}.valueFrom"),
                &"".into(),
                "may not be specified when `value` is not empty",
            );
        }
    });
    faults.each(
        &format!("{path}.volumeMounts"),
        container.get("volumeMounts"),
        &mut |faults, path, mount| {
            let name = mount.get("name");
            if faults.require(path, mount, "name")
                && spec.get("volumes").item_with("name", name.str()).is_null()
            {
                faults.add(&format!("{path}.name"), format!("Not found: {name}"));
            }
            faults.require(path, mount, "mountPath");
        },
    );
    faults.one_of(path, container, "imagePullPolicy", &["Always", "IfNotPresent", "Never"]);
    check_resources(faults, path, container.get("resources"));
    for probe in
        ["livenessProbe", "readinessProbe", "startupProbe"].into_iter().filter(|probe| container.has(probe))
    {
        check_probe(faults, &format!("{path}.{probe}"), container.get(probe));
    }
}

fn check_resources(faults: &mut Faults, path: &str, resources: &Json) {
    for section in ["limits", "requests"] {
        for (name, amount) in resources.get(section).entries() {
            let at = format!("{path}.resources.{section}[{name}]");
            if !matches!(&**name, "cpu" | "memory" | "ephemeral-storage")
                && !name.contains('/')
                && !name.starts_with("hugepages-")
            {
                faults.invalid(&at, &name.into(), "must be a standard resource type or fully qualified");
                faults.invalid(&at, &name.into(), "must be a standard resource for containers");
            }
            if amount.str().starts_with('-') {
                faults.invalid(&at, amount, "must be greater than or equal to 0");
            }
            let limit = resources.get("limits").get(name);
            if !limit.is_null() && quantity::milli(amount) > quantity::milli(limit) {
                let why = format!("must be less than or equal to {name} limit of {}", limit.str());
                faults.invalid(&format!("{path}.resources.requests"), amount, &why);
            }
        }
    }
}

fn check_probe(faults: &mut Faults, path: &str, probe: &Json) {
    let handlers: Vec<&str> =
        ["exec", "httpGet", "tcpSocket", "grpc"].into_iter().filter(|handler| probe.has(handler)).collect();
    match handlers[..] {
        [] => faults.required(path, "must specify a handler type"),
        ["exec"] => drop(faults.require(path, probe, "exec.command")),
        [handler] => faults.port(&format!("{path}.{handler}.port"), probe.get(handler).get("port")),
        [_, extra, ..] => {
            faults.forbidden(&format!("{path}.{extra}"), "may not specify more than 1 handler type")
        }
    }
    faults.not_negative(
        path,
        probe,
        &["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "failureThreshold"],
    );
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
