//! What is allowed in a pod or a template, but will not work as it seems to.

use std::collections::{BTreeMap, BTreeSet};

use crate::api::{Json, Object, names, pod_spec_path, quantity};

/// More would only bury the first.
const MAX_WARNINGS: usize = 20;

/// A label that nodes once had, the version that deprecated it, and the label that they have now.
const OUTDATED_NODE_LABELS: [(&str, &str, &str); 5] = [
    ("beta.kubernetes.io/arch", "1.14", "kubernetes.io/arch"),
    ("beta.kubernetes.io/instance-type", "1.17", "node.kubernetes.io/instance-type"),
    ("beta.kubernetes.io/os", "1.14", "kubernetes.io/os"),
    ("failure-domain.beta.kubernetes.io/region", "1.17", "topology.kubernetes.io/region"),
    ("failure-domain.beta.kubernetes.io/zone", "1.17", "topology.kubernetes.io/zone"),
];

/// For a kind whose pods are named after it.
pub fn of_name_and_template(object: &Json, old: Option<&Object>) -> Vec<String> {
    let of_name = of_name(object, "Pod names and hostnames").filter(|_| old.is_none());
    of_name.into_iter().chain(of_template(object, old)).collect()
}

/// An update repeats them only if it changes the spec.
pub fn of_template(object: &Json, old: Option<&Object>) -> Vec<String> {
    let is_new_spec = old.is_none_or(|old| old.spec() != object.get("spec"));
    if is_new_spec { of_pod_spec(object) } else { Vec::new() }
}

pub fn of_name(object: &Json, used_in: &str) -> Option<String> {
    let problems = names::dns_label(object.at("metadata.name").str()).join(" ");
    let risk = "which can result in surprising behavior; a DNS label is recommended";
    (!problems.is_empty()).then(|| format!("metadata.name: this is used in {used_in}, {risk}: [{problems}]"))
}

pub fn of_pod_spec(object: &Json) -> Vec<String> {
    let path = pod_spec_path(object.get("kind").str()).unwrap_or_default();
    let spec = object.at(path);
    let mut warnings = Vec::new();
    for (label, version, successor) in OUTDATED_NODE_LABELS {
        if spec.get("nodeSelector").find(label).is_some() {
            let advice = format!("deprecated since v{version}; use \"{successor}\" instead");
            warnings.push(format!("{path}.nodeSelector[{label}]: {advice}"));
        }
    }
    warnings.extend(super::placement::warnings(path, spec));
    let containers = |list: &'static str| {
        let all = spec.get(list).items().iter().enumerate();
        all.map(move |(index, container)| (format!("{path}.{list}[{index}]"), container))
    };
    for (path, container) in containers("initContainers").chain(containers("containers")) {
        warn_of_fractional_bytes(&mut warnings, &path, container);
        warn_of_hidden_variables(&mut warnings, &path, container);
    }
    let mut first_with_port = BTreeMap::new();
    for (path, container) in containers("containers") {
        for (index, port) in container.get("ports").items().iter().enumerate() {
            let path = format!("{path}.ports[{index}]");
            let first =
                first_with_port.entry(port.with("name", Json::Null).to_string()).or_insert(path.clone());
            if *first != path {
                warnings.push(format!("{path}: duplicate port definition with {first}"));
            }
        }
    }
    warnings.truncate(MAX_WARNINGS);
    warnings
}

/// `512m` is half a byte. What is meant is nearly always `512Mi`.
fn warn_of_fractional_bytes(warnings: &mut Vec<String>, path: &str, container: &Json) {
    for resource in ["memory", "ephemeral-storage"] {
        for section in ["limits", "requests"] {
            let amount = container.get("resources").get(section).get(resource);
            if quantity::has_fraction(amount) {
                let problem = format!("fractional byte value {amount} is invalid, must be an integer");
                warnings.push(format!("{path}.resources.{section}[{resource}]: {problem}"));
            }
        }
    }
}

fn warn_of_hidden_variables(warnings: &mut Vec<String>, path: &str, container: &Json) {
    let mut defined = BTreeSet::new();
    for (index, variable) in container.get("env").items().iter().enumerate() {
        let name = variable.get("name");
        if !defined.insert(name.str()) {
            let problem =
                format!("hides previous definition of {name}, which may be dropped when using apply");
            warnings.push(format!("{path}.env[{index}]: {problem}"));
        }
    }
}
