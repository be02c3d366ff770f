//! The kinds that make pods from a template.

use super::{Faults, metadata, pod};
use crate::api::{Json, Selector, cron::Schedule, kind, scaled};

pub fn check(faults: &mut Faults, of: &str, spec: &Json, old: Option<&Json>) {
    faults.not_negative("spec", spec, &["replicas", "minReadySeconds", "revisionHistoryLimit"]);
    let selector = spec.get("selector");
    let has_selector = faults.require("spec", spec, "selector");
    if of == kind::RC {
        if faults.require("spec", spec, "template") {
            check_template(faults, spec, Selector::from_labels(selector).matches(template_labels(spec)));
        }
        return;
    }
    let is_sound = metadata::check_selector(faults, "spec.selector", selector);
    if has_selector && selector.is_empty() {
        let word = if of == kind::REPLICA_SET { "deployment".to_owned() } else { of.to_ascii_lowercase() };
        faults.invalid("spec.selector", selector, &format!("empty selector is invalid for {word}"));
    }
    if is_sound {
        let matches = has_selector && Selector::from_label_selector(selector).matches(template_labels(spec));
        check_template(faults, &with_claims_as_volumes(spec), matches);
    } else {
        faults.invalid("spec.selector", selector, "invalid label selector");
    }
    match of {
        kind::DEPLOYMENT => check_deployment(faults, spec),
        kind::DAEMON_SET => {
            check_strategy(faults, "spec.updateStrategy", spec.get("updateStrategy"), "OnDelete")
        }
        kind::STATEFUL_SET => return check_stateful_set(faults, spec, old),
        _ => {}
    }
    faults.immutable("spec", spec, old, "selector");
}

fn template_labels(spec: &Json) -> &Json {
    spec.at("template.metadata.labels")
}

/// A StatefulSet's containers may mount its claim templates.
fn with_claims_as_volumes(spec: &Json) -> Json {
    spec.get("volumeClaimTemplates").items().iter().fold(spec.clone(), |spec, claim| {
        let name = claim.at("metadata.name");
        let others = spec.at("template.spec.volumes").filtered(&|volume| volume.get("name") != name);
        spec.with("template.spec.volumes", others.appended(obj! {"name": name}))
    })
}

fn check_template(faults: &mut Faults, spec: &Json, selector_matches: bool) {
    if !selector_matches {
        faults.invalid(
            "spec.template.metadata.labels",
            template_labels(spec),
            "`selector` does not match template `labels`",
        );
    }
    pod::check_template(faults, "spec.template", spec.get("template"));
    faults.one_of("spec", spec, "template.spec.restartPolicy", &["Always"]);
    if spec.has("template.spec.activeDeadlineSeconds") {
        faults.forbidden(
            "spec.template.spec.activeDeadlineSeconds",
            "activeDeadlineSeconds in ReplicaSet is not Supported",
        );
    }
}

fn check_strategy(faults: &mut Faults, path: &str, strategy: &Json, alternative: &str) {
    faults.one_of(path, strategy, "type", &[alternative, "RollingUpdate"]);
    let Some(rolling) = strategy.find("rollingUpdate") else { return };
    let path = format!("{path}.rollingUpdate");
    if strategy.get("type").str() == "Recreate" {
        return faults.forbidden(&path, "may not be specified when strategy `type` is 'Recreate'");
    }
    faults.not_negative(&path, rolling, &["maxUnavailable", "maxSurge", "partition"]);
    for (field, amount) in rolling.entries() {
        if matches!(amount, Json::Str(text) if text.strip_suffix('%').is_none_or(|digits| digits.parse::<u32>().is_err()))
        {
            let why = "a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or \
                '93%', regex used for validation is '[0-9]+%')";
            faults.invalid(&format!("{path}.{field}"), amount, why);
        }
    }
    let (unavailable, path) = (rolling.get("maxUnavailable"), format!("{path}.maxUnavailable"));
    if rolling.has("maxSurge")
        && scaled(unavailable, 100, true) == 0
        && scaled(rolling.get("maxSurge"), 100, true) == 0
    {
        faults.invalid(&path, unavailable, "may not be 0 when `maxSurge` is 0");
    }
    if unavailable.int().is_none() && scaled(unavailable, 100, true) > 100 {
        faults.invalid(&path, unavailable, "must not be greater than 100%");
    }
}

fn check_deployment(faults: &mut Faults, spec: &Json) {
    check_strategy(faults, "spec.strategy", spec.get("strategy"), "Recreate");
    let deadline = spec.get("progressDeadlineSeconds");
    if deadline.count() <= spec.get("minReadySeconds").count() {
        faults.invalid("spec.progressDeadlineSeconds", deadline, "must be greater than minReadySeconds");
    }
}

fn check_stateful_set(faults: &mut Faults, spec: &Json, old: Option<&Json>) {
    const MUTABLE: [&str; 7] = [
        "replicas",
        "ordinals",
        "template",
        "updateStrategy",
        "revisionHistoryLimit",
        "persistentVolumeClaimRetentionPolicy",
        "minReadySeconds",
    ];
    let policy = spec.get("podManagementPolicy");
    if !matches!(policy.str(), "OrderedReady" | "Parallel") {
        faults.invalid("spec.podManagementPolicy", policy, "must be 'OrderedReady' or 'Parallel'");
    }
    faults.not_negative("spec", spec, &["ordinals.start"]);
    check_strategy(faults, "spec.updateStrategy", spec.get("updateStrategy"), "OnDelete");
    let fixed_part =
        |spec: &Json| MUTABLE.into_iter().fold(spec.clone(), |spec, field| spec.with(field, Json::Null));
    if old.is_some_and(|old| fixed_part(old) != fixed_part(spec)) {
        let fields = format!("'{}' and '{}'", MUTABLE[..6].join("', '"), MUTABLE[6]);
        faults.forbidden(
            "spec",
            &format!("updates to statefulset spec for fields other than {fields} are forbidden"),
        );
    }
}

pub fn check_job(faults: &mut Faults, path: &str, spec: &Json, old: Option<&Json>) {
    let counts =
        ["parallelism", "completions", "activeDeadlineSeconds", "backoffLimit", "ttlSecondsAfterFinished"];
    faults.not_negative(path, spec, &counts);
    faults.one_of(path, spec, "completionMode", &["NonIndexed", "Indexed"]);
    if spec.get("completionMode").str() == "Indexed" && !spec.has("completions") {
        faults.required(&format!("{path}.completions"), "when completion mode is Indexed");
    }
    pod::check_template(faults, &format!("{path}.template"), spec.get("template"));
    if spec.at("template.spec.restartPolicy").str() == "Always" {
        faults.required(
            &format!("{path}.template.spec.restartPolicy"),
            "valid values: \"OnFailure\", \"Never\"",
        );
    }
    let is_own = path == "spec";
    if is_own && faults.require(path, spec, "selector") {
        metadata::check_selector(faults, "spec.selector", spec.get("selector"));
        if !Selector::from_label_selector(spec.get("selector")).matches(template_labels(spec)) {
            faults.invalid(
                "spec.template.metadata.labels",
                template_labels(spec),
                "`selector` does not match template `labels`",
            );
        }
    }
    ["completions", "selector", "template", "completionMode"]
        .into_iter()
        .for_each(|field| faults.immutable(path, spec, old, field));
}

pub fn check_cron_job(faults: &mut Faults, cron_job: &Json) {
    let (spec, name) = (cron_job.get("spec"), cron_job.at("metadata.name"));
    if faults.require("spec", spec, "schedule")
        && let Err(problem) = Schedule::parse(spec.get("schedule").str())
    {
        faults.invalid("spec.schedule", spec.get("schedule"), &problem);
    }
    faults.not_negative(
        "spec",
        spec,
        &["startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"],
    );
    faults.one_of("spec", spec, "concurrencyPolicy", &["Allow", "Forbid", "Replace"]);
    check_job(faults, "spec.jobTemplate.spec", spec.at("jobTemplate.spec"), None);
    // A Job's name adds eleven characters, and must fit in a label.
    if name.str().len() > 52 {
        faults.invalid("metadata.name", name, "must be no more than 52 characters");
    }
}
