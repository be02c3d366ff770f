//! What a pod spec says about where it may go: affinities and topology spread.

use super::{faults::Faults, metadata};
use crate::api::{Json, names};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub fn check(faults: &mut Faults, path: &str, spec: &Json) {
    if let Some(affinity) = spec.find("affinity") {
        let (nodes, at) = (affinity.get("nodeAffinity"), format!("{path}.affinity.nodeAffinity"));
        metadata::check_node_selector(faults, &format!("{at}.{REQUIRED}"), nodes.get(REQUIRED));
        if faults.is_for_write() {
            check_preferences(faults, path, affinity);
            pod_terms(path, spec).iter().for_each(|(path, term)| check_pod_term(faults, path, term));
        }
    }
    if spec.has("topologySpreadConstraints") && faults.is_for_write() {
        check_spread(
            faults,
            &format!("{path}.topologySpreadConstraints"),
            spec.get("topologySpreadConstraints"),
        );
    }
}

/// A rule without a selector is valid, and does nothing.
pub fn warnings(path: &str, spec: &Json) -> Vec<String> {
    let constraints = spec.get("topologySpreadConstraints").items().iter().enumerate();
    let constraints =
        constraints.map(|(index, one)| (format!("{path}.topologySpreadConstraints[{index}]"), one));
    let aimless = constraints.chain(pod_terms(path, spec)).filter(|(_, rule)| !rule.has("labelSelector"));
    aimless
        .map(|(path, _)| format!("{path}.labelSelector: a null labelSelector results in matching no pod"))
        .collect()
}

/// Every term of pod affinity and anti-affinity, with its path.
fn pod_terms<'a>(path: &str, spec: &'a Json) -> Vec<(String, &'a Json)> {
    let mut terms = Vec::new();
    for sort in ["podAffinity", "podAntiAffinity"] {
        let listed = |list: &str| spec.get("affinity").get(sort).get(list).items().iter().enumerate();
        terms.extend(
            listed(REQUIRED)
                .map(|(index, term)| (format!("{path}.affinity.{sort}.{REQUIRED}[{index}]"), term)),
        );
        terms.extend(listed(PREFERRED).map(|(index, one)| {
            (
                format!("{path}.affinity.{sort}.{PREFERRED}[{index}].podAffinityTerm"),
                one.get("podAffinityTerm"),
            )
        }));
    }
    terms
}

fn check_preferences(faults: &mut Faults, path: &str, affinity: &Json) {
    for (sort, rules) in affinity.entries() {
        faults.each(
            &format!("{path}.affinity.{sort}.{PREFERRED}"),
            rules.get(PREFERRED),
            &mut |faults, path, term| {
                let weight = term.get("weight").count();
                if !(1..=100).contains(&weight) {
                    faults.invalid(&format!("{path}.weight"), &weight.into(), "must be in the range 1-100");
                }
                let expressions = "preference.matchExpressions";
                metadata::check_expressions(
                    faults,
                    &format!("{path}.{expressions}"),
                    term.at(expressions),
                    true,
                );
            },
        );
    }
}

fn check_pod_term(faults: &mut Faults, path: &str, term: &Json) {
    for field in ["labelSelector", "namespaceSelector"] {
        metadata::check_selector(faults, &format!("{path}.{field}"), term.get(field));
    }
    if !term.has("topologyKey") {
        faults.required(&format!("{path}.topologyKey"), "can not be empty");
    }
    faults.syntax(&format!("{path}.topologyKey"), term.get("topologyKey").str(), names::qualified_name);
}

fn check_spread(faults: &mut Faults, path: &str, constraints: &Json) {
    let pair =
        |one: &Json| format!("{{{}, {}}}", one.get("topologyKey").str(), one.get("whenUnsatisfiable").str());
    let mut later: Vec<String> = constraints.items().iter().rev().map(pair).collect();
    faults.each(path, constraints, &mut |faults, path, constraint| {
        faults.positive(path, constraint, "maxSkew");
        if !constraint.has("topologyKey") {
            faults.required(&format!("{path}.topologyKey"), "can not be empty");
        }
        faults.must_be_one_of(path, constraint, "whenUnsatisfiable", &["DoNotSchedule", "ScheduleAnyway"]);
        if let Some(own) = later.pop().filter(|own| later.contains(own)) {
            faults.add(
                &format!("{path}.{{topologyKey, whenUnsatisfiable}}"),
                format!("Duplicate value: {}", Json::from(own)),
            );
        }
        if let Some(domains) = constraint.find("minDomains") {
            faults.positive(path, constraint, "minDomains");
            let action = constraint.get("whenUnsatisfiable").str();
            if action != "DoNotSchedule" {
                let why = format!("can only use minDomains if whenUnsatisfiable=DoNotSchedule, not {action}");
                faults.invalid(&format!("{path}.minDomains"), domains, &why);
            }
        }
        for policy in ["nodeAffinityPolicy", "nodeTaintsPolicy"] {
            faults.one_of(path, constraint, policy, &["Honor", "Ignore"]);
        }
        metadata::check_selector(faults, &format!("{path}.labelSelector"), constraint.get("labelSelector"));
    });
}

/// Narrows the selectors of a new pod's terms and constraints to the pods that share some of its labels' values.
pub fn merge_label_keys(pod: &mut Json) {
    let labels = pod.at("metadata.labels").clone();
    let merged = |rule: &Json| {
        let mut rule = rule.clone();
        for (field, operator) in [("matchLabelKeys", "In"), ("mismatchLabelKeys", "NotIn")] {
            for key in rule.get(field).clone().items() {
                if let Some(value) = labels.find(key.str()).filter(|_| rule.find("labelSelector").is_some()) {
                    let requirement = obj! {"key": key, "operator": operator, "values": list![value]};
                    rule.push("labelSelector.matchExpressions", requirement);
                }
            }
        }
        rule
    };
    let weighted = |term: &Json| term.with("podAffinityTerm", merged(term.get("podAffinityTerm")));
    let mut merge_all = |path: &'static str, merge: &dyn Fn(&Json) -> Json| {
        if pod.has(path) {
            pod.set(path, pod.at(path).items().iter().map(merge).collect::<Json>());
        }
    };
    merge_all("spec.topologySpreadConstraints", &merged);
    merge_all("spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution", &merged);
    merge_all("spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution", &merged);
    merge_all("spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution", &weighted);
    merge_all("spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution", &weighted);
}
