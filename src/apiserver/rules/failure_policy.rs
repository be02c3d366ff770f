//! A Job's `podFailurePolicy`, and the replacement policy that it calls for.

use super::faults::{Faults, go_struct};
use crate::api::Json;

pub fn check(faults: &mut Faults, path: &str, spec: &Json) {
    let Some(policy) = spec.find("podFailurePolicy") else {
        return faults.one_of(path, spec, "podReplacementPolicy", &["Failed", "TerminatingOrFailed"]);
    };
    faults.each(&format!("{path}.podFailurePolicy.rules"), policy.get("rules"), &mut |faults, path, rule| {
        check_rule(faults, path, rule, spec);
    });
    faults.one_of(path, spec, "podReplacementPolicy", &["Failed"]);
    let restart = spec.at("template.spec.restartPolicy");
    if restart.str() == "OnFailure" {
        let why = "only \"Never\" is supported when podFailurePolicy is specified";
        faults.invalid(&format!("{path}.template.spec.restartPolicy"), restart, why);
    }
}

fn check_choice(faults: &mut Faults, path: &str, holder: &Json, field: &str, allowed: &[&str]) {
    if !holder.has(field) {
        faults
            .required(&format!("{path}.{field}"), &format!("valid values: [\"{}\"]", allowed.join("\" \"")));
    }
    faults.one_of(path, holder, field, allowed);
}

fn check_rule(faults: &mut Faults, path: &str, rule: &Json, spec: &Json) {
    check_choice(faults, path, rule, "action", &["Count", "FailIndex", "FailJob", "Ignore"]);
    if rule.get("action").str() == "FailIndex" && !spec.has("backoffLimitPerIndex") {
        faults.invalid(
            &format!("{path}.action"),
            rule.get("action"),
            "requires the backoffLimitPerIndex to be set",
        );
    }
    if let Some(codes) = rule.find("onExitCodes") {
        check_exit_codes(faults, &format!("{path}.onExitCodes"), codes, spec.at("template.spec"));
    }
    faults.each(
        &format!("{path}.onPodConditions"),
        rule.get("onPodConditions"),
        &mut |faults, path, pattern| {
            faults.one_of(path, pattern, "status", &["False", "True", "Unknown"]);
        },
    );
    let problem = match (rule.has("onExitCodes"), rule.has("onPodConditions")) {
        (true, true) => "specifying both OnExitCodes and OnPodConditions is not supported",
        (false, false) => "specifying one of OnExitCodes and OnPodConditions is required",
        _ => return,
    };
    faults.add(path, format!("Invalid value: {problem}"));
}

fn check_exit_codes(faults: &mut Faults, path: &str, codes: &Json, pod: &Json) {
    check_choice(faults, path, codes, "operator", &["In", "NotIn"]);
    let is_known = |name: &Json| {
        ["containers", "initContainers"]
            .iter()
            .any(|list| !pod.get(list).item_with("name", name.str()).is_null())
    };
    if let Some(name) = codes.find("containerName").filter(|name| !is_known(name)) {
        let why = "must be one of the container or initContainer names in the pod template";
        faults.invalid(&format!("{path}.containerName"), name, why);
    }
    let (values, path) = (codes.get("values"), format!("{path}.values"));
    if values.is_empty() {
        faults.invalid(&path, &list![], "at least one value is required");
    }
    let mut seen = std::collections::BTreeSet::new();
    faults.each(&path, values, &mut |faults, path, value| {
        if value.count() == 0 && codes.get("operator").str() == "In" {
            faults.invalid(path, value, "must not be 0 for the In operator");
        }
        if !seen.insert(value.count()) {
            faults.add(path, format!("Duplicate value: {value}"));
        }
    });
    if !values.items().is_sorted_by_key(Json::count) {
        faults.invalid(&path, values, "must be ordered");
    }
}

pub fn in_go_syntax(policy: &Json) -> String {
    let unless_null = |value: &Json, shown: String| if value.is_null() { value.to_string() } else { shown };
    let each = |list: &Json, show: &dyn Fn(&Json) -> String| {
        unless_null(list, format!("[{}]", list.items().iter().map(show).collect::<Vec<_>>().join(",")))
    };
    let pattern = |one: &Json| go_struct(&[("Type", one.get("type")), ("Status", one.get("status"))]);
    let rule = |rule: &Json| {
        let codes = rule.get("onExitCodes");
        let shown = go_struct(&[
            ("ContainerName", codes.get("containerName")),
            ("Operator", codes.get("operator")),
            ("Values", codes.get("values")),
        ]);
        go_struct(&[
            ("Action", rule.get("action")),
            ("OnExitCodes", &unless_null(codes, shown)),
            ("OnPodConditions", &each(rule.get("onPodConditions"), &pattern)),
        ])
    };
    unless_null(policy, go_struct(&[("Rules", &each(policy.get("rules"), &rule))]))
}
