//! A Job's spec, in a Job or in a CronJob's template.

use super::{failure_policy, faults::Faults, pod_spec};
use crate::api::Json;

const MAX_INDEXED_PARALLELISM: i64 = 100_000;

pub fn check(faults: &mut Faults, path: &str, spec: &Json) {
    let counts =
        ["parallelism", "completions", "activeDeadlineSeconds", "backoffLimit", "ttlSecondsAfterFinished"];
    faults.not_negative(path, spec, &counts);
    faults.one_of(path, spec, "completionMode", &["NonIndexed", "Indexed"]);
    if spec.get("completionMode").str() == "Indexed" && !spec.has("completions") {
        faults.required(&format!("{path}.completions"), "when completion mode is Indexed");
    }
    if faults.is_for_write() {
        check_indexes(faults, path, spec);
        failure_policy::check(faults, path, spec);
    }
    pod_spec::check_template(faults, &format!("{path}.template"), spec.get("template"));
    if spec.at("template.spec.restartPolicy").str() == "Always" {
        faults.required(
            &format!("{path}.template.spec.restartPolicy"),
            "valid values: \"OnFailure\", \"Never\"",
        );
    }
}

fn check_indexes(faults: &mut Faults, path: &str, spec: &Json) {
    let per_index = ["backoffLimitPerIndex", "maxFailedIndexes"];
    faults.not_negative(path, spec, &per_index);
    if spec.has("maxFailedIndexes") && !spec.has("backoffLimitPerIndex") {
        faults.required(&format!("{path}.backoffLimitPerIndex"), "when maxFailedIndexes is specified");
    }
    let mut refuse =
        |field: &str, why: &str| faults.invalid(&format!("{path}.{field}"), spec.get(field), why);
    if spec.get("completionMode").str() != "Indexed" {
        let given = per_index.into_iter().filter(|field| spec.has(field));
        return given.for_each(|field| refuse(field, "requires indexed completion mode"));
    }
    if spec.get("parallelism").count() > MAX_INDEXED_PARALLELISM {
        refuse(
            "parallelism",
            &format!(
                "must be less than or equal to {MAX_INDEXED_PARALLELISM} when completion mode is Indexed"
            ),
        );
    }
    if spec.has("completions") && spec.get("maxFailedIndexes").count() > spec.get("completions").count() {
        refuse("maxFailedIndexes", "must be less than or equal to completions");
    }
}

pub fn check_failure_handling_is_kept(faults: &mut Faults, spec: &Json, old: &Json) {
    let policy = spec.get("podFailurePolicy");
    if policy != old.get("podFailurePolicy") {
        let shown = failure_policy::in_go_syntax(policy);
        faults.add("spec.podFailurePolicy", format!("Invalid value: {shown}: field is immutable"));
    }
    faults.immutable(&obj! {"spec": spec}, &obj! {"spec": old}, "spec.backoffLimitPerIndex");
}
