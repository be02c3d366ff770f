//! Jobs: pods that run to their end. A Job selects its pods by its own UID, so that no two Jobs can overlap.

use crate::{
    api::{Job, Json, Object, Selector, kind, names, time},
    apiserver::{
        rules::{Faults, job_spec, metadata, pod_defaults, pod_warnings, workload},
        status::Status,
        strategy::{Context, Kind, Strategy},
        table::Row,
    },
};

pub const KIND: Kind = Kind {
    name: kind::JOB,
    api_version: "batch/v1",
    plural: "jobs",
    short_names: "",
    namespaced: true,
    is_in_all: true,
    has_status: true,
    strategy: &Jobs,
};

struct Jobs;

const UID_LABEL: &str = "batch.kubernetes.io/controller-uid";
/// The labels that its pods are given, and the field of its metadata that each holds.
const GENERATED_LABELS: [(&str, &str); 4] = [
    ("controller-uid", "uid"),
    ("job-name", "name"),
    (UID_LABEL, "uid"),
    ("batch.kubernetes.io/job-name", "name"),
];
/// What a queueing system may still change while a Job is suspended and has never run.
const SCHEDULING_DIRECTIVES: [&str; 6] = [
    "metadata.annotations",
    "metadata.labels",
    "spec.affinity.nodeAffinity",
    "spec.nodeSelector",
    "spec.schedulingGates",
    "spec.tolerations",
];

impl Strategy for Jobs {
    fn set_defaults(&self, job: &mut Json) {
        job.edit("spec", &mut |spec| {
            spec.edit("template.spec", &mut pod_defaults::set);
            if !spec.has("parallelism") {
                spec.fill("completions", 1);
            }
            let replacement = if spec.has("podFailurePolicy") { "Failed" } else { "TerminatingOrFailed" };
            spec.fill("backoffLimit", spec.has("backoffLimitPerIndex").then_some(i32::MAX));
            spec.edit_each("podFailurePolicy.rules", &mut |rule| {
                rule.edit_each("onPodConditions", &mut |pattern| pattern.fill("status", "True"));
            });
            spec.fill_all(&obj! {
                "parallelism": 1, "backoffLimit": 6, "completionMode": "NonIndexed", "suspend": false,
                "manualSelector": false, "podReplacementPolicy": replacement,
            });
        });
    }

    fn prepare_for_create(&self, job: &mut Json, _context: Context) -> Result<(), Status> {
        if !job.at("spec.manualSelector").is_true() {
            let mut labels = job.at("spec.template.metadata.labels").clone();
            for (label, field) in GENERATED_LABELS {
                labels.fill_all(&Json::Null.with_entry(label, job.get("metadata").get(field)));
            }
            job.set("spec.template.metadata.labels", labels);
            let by_uid = Json::Null.with_entry(UID_LABEL, job.at("metadata.uid"));
            job.edit("spec.selector.matchLabels", &mut |given| given.fill_all(&by_uid));
        }
        job.fill("metadata.labels", job.at("spec.template.metadata.labels").clone());
        job.set("status", obj! {});
        Ok(())
    }

    fn validate(&self, job: &Json, faults: &mut Faults) {
        let spec = job.get("spec");
        let is_new = !job.has("metadata.resourceVersion");
        if is_new && faults.is_for_write() && !spec.get("manualSelector").is_true() {
            check_generated_selector(faults, job);
        }
        job_spec::check(faults, "spec", spec);
        let has_selector = faults.require("spec", spec, "selector");
        metadata::check_selector(faults, "spec.selector", spec.get("selector"));
        let selector = has_selector.then(|| Selector::from_label_selector(spec.get("selector")));
        workload::check_template_matches(faults, spec, selector.as_ref());
        let (name, completions) = (job.at("metadata.name"), spec.get("completions").count());
        let last_host = format!("{}-{}", name.str(), completions - 1);
        let is_indexed = spec.get("completionMode").str() == "Indexed";
        if is_indexed && completions > 0 && faults.is_for_write() && !names::dns_label(&last_host).is_empty()
        {
            faults.invalid(
                "metadata.name",
                name,
                &format!("will not able to create pod with invalid DNS label: {last_host}"),
            );
        }
    }

    fn validate_update(&self, job: &Json, old: &Object, faults: &mut Faults) {
        let completions = job.at("spec.completions");
        if job.at("spec.completionMode").str() != "Indexed" {
            faults.immutable(job, old, "spec.completions");
        } else if completions != old.at("spec.completions") && completions != job.at("spec.parallelism") {
            faults.invalid(
                "spec.completions",
                completions,
                "can only be modified in tandem with spec.parallelism",
            );
        }
        faults.immutable(job, old, "spec.selector");

        let old = Job::from(old);
        let fixed_part = |template: &Json| {
            let mut fixed = template.clone();
            if old.is_suspended() && old.start_time().is_none() {
                SCHEDULING_DIRECTIVES.into_iter().for_each(|path| fixed.remove(path));
                fixed.set("spec.affinity", fixed.at("spec.affinity").clone().omit_empty());
            }
            fixed
        };
        if fixed_part(job.at("spec.template")) != fixed_part(old.template()) {
            faults.immutable(job, &old, "spec.template");
        }
        faults.immutable(job, &old, "spec.completionMode");
        job_spec::check_failure_handling_is_kept(faults, job.get("spec"), old.spec());
    }

    fn warnings(&self, job: &Json, old: Option<&Object>) -> Vec<String> {
        pod_warnings::of_name_and_template(job, old)
    }

    fn has_generation(&self) -> bool {
        true
    }

    fn validate_status(&self, object: &Json, faults: &mut Faults) {
        workload::check_status(faults, object);
    }

    fn columns(&self, object: &Object, row: &mut Row) {
        let job = Job::from(object);
        let states = ["Complete", "Failed", "Suspended", "FailureTarget", "SuccessCriteriaMet"];
        let state = match states.into_iter().find(|state| job.condition(state).holds()) {
            _ if job.is_deleting() && !job.is_finished() => "Terminating",
            state => state.unwrap_or("Running"),
        };
        let wanted = match (job.completions(), job.parallelism()) {
            (None, parallel @ 2..) => format!("1 of {parallel}"),
            (completions, _) => completions.unwrap_or(1).to_string(),
        };
        let end = job.completion_time().unwrap_or(row.now);
        row.name(&job).add("STATUS", &state);
        row.add("COMPLETIONS", &format!("{}/{wanted}", job.status_count("succeeded")));
        row.add("DURATION", &job.start_time().map(|start| time::age(end - start)).unwrap_or_default());
        row.age(&job).containers(&job).selector(&job);
    }
}

/// A saved copy of a Job still has the labels of the original, and would take its pods.
fn check_generated_selector(faults: &mut Faults, job: &Json) {
    let labels = job.at("spec.template.metadata.labels");
    let mut expected = obj! {};
    for (label, field) in GENERATED_LABELS {
        let own = job.get("metadata").get(field);
        if labels.get(label) != own {
            faults.invalid(
                &format!("spec.template.metadata.labels[{label}]"),
                labels,
                &format!("must be '{}'", own.str()),
            );
        }
        expected = expected.with_entry(label, own);
    }
    let selector = job.at("spec.selector");
    if !Selector::from_label_selector(selector).matches(&expected) {
        faults.invalid("spec.selector", selector, "`selector` not auto-generated");
    }
}
