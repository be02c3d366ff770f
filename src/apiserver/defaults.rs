//! The values that the API server fills in.

use super::custom;
use crate::api::{Json, Millis, Resource, Text, condition, container_total, kind, pod_spec_path};

/// Defaults that hold on every write.
pub fn apply(resource: &Resource, json: &mut Json) {
    if let Some(path) =
        pod_spec_path(&resource.id).filter(|_| resource.id != kind::RC || json.has("spec.template"))
    {
        json.edit(path, &mut pod_spec);
    }
    let labels = json.at("spec.template.metadata.labels").clone();
    match &*resource.id {
        kind::POD => {
            json.fill("spec.enableServiceLinks", true);
            json.edit_each("spec.containers", &mut request_what_is_limited);
            json.edit_each("spec.initContainers", &mut request_what_is_limited);
        }
        kind::RC => {
            json.fill("spec.selector", &labels);
            json.fill("metadata.labels", labels);
            json.fill("spec.replicas", 1);
        }
        kind::REPLICA_SET => json.fill("spec.replicas", 1),
        kind::DEPLOYMENT => {
            json.edit("spec", &mut |spec| {
                fill_all(
                    spec,
                    &obj! {"replicas": 1, "revisionHistoryLimit": 10, "progressDeadlineSeconds": 600},
                )
            });
            json.edit("spec.strategy", &mut |strategy| {
                rolling(strategy, obj! {"maxSurge": "25%", "maxUnavailable": "25%"})
            });
        }
        kind::DAEMON_SET => {
            json.fill("spec.revisionHistoryLimit", 10);
            json.edit("spec.updateStrategy", &mut |strategy| {
                rolling(strategy, obj! {"maxSurge": 0, "maxUnavailable": 1})
            });
        }
        kind::STATEFUL_SET => json.edit("spec", &mut |spec| {
            let retention = obj! {"whenDeleted": "Retain", "whenScaled": "Retain"};
            let values = obj! {
                "replicas": 1, "revisionHistoryLimit": 10, "podManagementPolicy": "OrderedReady",
                "persistentVolumeClaimRetentionPolicy": retention,
            };
            fill_all(spec, &values);
            spec.edit("updateStrategy", &mut |strategy| rolling(strategy, obj! {"partition": 0}));
        }),
        kind::JOB => json.edit("spec", &mut job_spec),
        kind::CRON_JOB => json.edit("spec", &mut |spec| {
            let values = obj! {
                "concurrencyPolicy": "Allow", "suspend": false,
                "successfulJobsHistoryLimit": 3, "failedJobsHistoryLimit": 1,
            };
            fill_all(spec, &values);
        }),
        kind::SERVICE => json.edit("spec", &mut service_spec),
        kind::CRD => custom::default_definition(json),
        _ if resource.is_custom() => custom::fill_defaults(json, resource.schema()),
        kind::NAMESPACE => {
            let labels = json
                .at("metadata.labels")
                .with_entry("kubernetes.io/metadata.name", json.at("metadata.name"));
            json.set("metadata.labels", labels);
        }
        kind::NODE => {
            json.fill("spec", obj! {});
            json.set("spec.unschedulable", json.at("spec.unschedulable").clone().omit_empty());
        }
        _ => {}
    }
}

/// What a new object starts with, whatever the client sent.
pub fn for_create(resource: &Resource, json: &mut Json, now: Millis) {
    let status = match &*resource.id {
        kind::POD => {
            let mut status =
                obj! {"phase": Text::Fixed("Pending"), "qosClass": Text::Fixed(qos_class(json.get("spec")))};
            if json.has("spec.schedulingGates") {
                let message = "Scheduling is blocked due to non-empty scheduling gates";
                status.set(
                    "conditions",
                    list![condition::new("PodScheduled", false, "SchedulingGated", message)],
                );
            }
            status
        }
        kind::RC | kind::REPLICA_SET => obj! {"replicas": 0},
        kind::STATEFUL_SET => obj! {"replicas": 0, "availableReplicas": 0},
        kind::DAEMON_SET => obj! {
            "currentNumberScheduled": 0, "desiredNumberScheduled": 0, "numberMisscheduled": 0, "numberReady": 0,
        },
        kind::DEPLOYMENT | kind::JOB | kind::CRON_JOB | kind::QUOTA => obj! {},
        kind::SERVICE => obj! {"loadBalancer": obj! {}},
        kind::NAMESPACE => {
            json.set("spec.finalizers", list!["kubernetes"]);
            obj! {"phase": "Active"}
        }
        // A kubelet registers its node together with the status.
        kind::NODE => json.get("status").clone(),
        kind::CRD => custom::established(json, now),
        _ if !resource.has_status() => json.get("status").clone(),
        _ => Json::Null,
    };
    json.set("status", status);
    if pod_spec_path(&resource.id).is_some()
        || resource.is_custom()
        || matches!(&*resource.id, kind::ENDPOINT_SLICE | kind::CRD)
    {
        json.set("metadata.generation", 1);
    }
    if resource.id == kind::JOB {
        label_job(json);
    }
}

fn fill_all(object: &mut Json, values: &Json) {
    *object = values.merged(object);
}

fn fill_words(object: &mut Json, words: &[(&'static str, &'static str)]) {
    words.iter().for_each(|(path, word)| object.fill(path, Text::Fixed(word)));
}

fn rolling(strategy: &mut Json, limits: Json) {
    strategy.fill("type", "RollingUpdate");
    if strategy.get("type").str() == "RollingUpdate" {
        strategy.edit("rollingUpdate", &mut |given| fill_all(given, &limits));
    }
}

fn pod_spec(spec: &mut Json) {
    fill_words(
        spec,
        &[("dnsPolicy", "ClusterFirst"), ("restartPolicy", "Always"), ("schedulerName", "default-scheduler")],
    );
    spec.fill("securityContext", obj! {});
    spec.fill("terminationGracePeriodSeconds", 30);
    spec.edit_each("containers", &mut container);
    spec.edit_each("initContainers", &mut container);
    spec.edit_each("volumes", &mut |volume| {
        if volume.entries().len() == 1 {
            volume.fill("emptyDir", obj! {});
        }
        for source in ["configMap", "secret", "downwardAPI", "projected"] {
            if volume.has(source) {
                volume.edit(source, &mut |source| source.fill("defaultMode", 0o644));
            }
        }
    });
}

fn container(container: &mut Json) {
    let name = container.get("image").str().rsplit('/').next().unwrap_or_default();
    let policy = if name.ends_with(":latest") || !name.contains(':') { "Always" } else { "IfNotPresent" };
    let words = [
        ("imagePullPolicy", policy),
        ("terminationMessagePath", "/dev/termination-log"),
        ("terminationMessagePolicy", "File"),
    ];
    fill_words(container, &words);
    container.fill("resources", obj! {});
    container.edit_each("ports", &mut |port| port.fill("protocol", "TCP"));
    container.edit_each("env", &mut |variable| {
        if variable.has("valueFrom.fieldRef") {
            variable.fill("valueFrom.fieldRef.apiVersion", "v1");
        }
    });
    for probe in ["livenessProbe", "readinessProbe", "startupProbe"] {
        container.edit(probe, &mut |probe| {
            if probe.has("httpGet") {
                fill_words(probe, &[("httpGet.path", "/"), ("httpGet.scheme", "HTTP")]);
            }
            if !probe.is_null() {
                fill_all(probe, &obj! {"timeoutSeconds": 1, "periodSeconds": 10, "successThreshold": 1, "failureThreshold": 3});
            }
        });
    }
}

fn request_what_is_limited(container: &mut Json) {
    let limits = container.at("resources.limits").clone();
    if !limits.is_empty() {
        container.edit("resources.requests", &mut |requests| fill_all(requests, &limits));
    }
}

fn qos_class(spec: &Json) -> &'static str {
    let total = |section, resource| container_total(spec, section, resource);
    let is_capped = |resource| {
        let each = spec
            .get("containers")
            .items()
            .iter()
            .all(|container| container.at("resources.limits").has(resource));
        each && total("limits", resource) == total("requests", resource)
    };
    match () {
        _ if total("requests", "cpu") + total("requests", "memory") == 0 => "BestEffort",
        _ if is_capped("cpu") && is_capped("memory") => "Guaranteed",
        _ => "Burstable",
    }
}

fn job_spec(spec: &mut Json) {
    if !spec.has("parallelism") {
        spec.fill("completions", 1);
    }
    let replacement = if spec.has("podFailurePolicy") { "Failed" } else { "TerminatingOrFailed" };
    let values = obj! {
        "parallelism": 1, "backoffLimit": 6, "completionMode": "NonIndexed", "suspend": false,
        "manualSelector": false, "podReplacementPolicy": replacement,
    };
    fill_all(spec, &values);
}

/// A Job selects its pods by its own UID, so that no two Jobs can overlap.
fn label_job(job: &mut Json) {
    if !job.at("spec.manualSelector").is_true() {
        let (uid, name) = (job.at("metadata.uid").clone(), job.at("metadata.name").clone());
        let labels = obj! {
            "batch.kubernetes.io/controller-uid": &uid, "controller-uid": &uid,
            "batch.kubernetes.io/job-name": &name, "job-name": &name,
        };
        job.edit("spec.template.metadata.labels", &mut |given| fill_all(given, &labels));
        job.edit("spec.selector.matchLabels", &mut |given| {
            fill_all(given, &obj! {"batch.kubernetes.io/controller-uid": &uid})
        });
    }
    job.fill("metadata.labels", job.at("spec.template.metadata.labels").clone());
}

fn service_spec(spec: &mut Json) {
    fill_words(spec, &[("type", "ClusterIP"), ("sessionAffinity", "None")]);
    spec.edit_each("ports", &mut |port| {
        port.fill("protocol", "TCP");
        port.fill("targetPort", port.get("port").clone());
    });
    let exposure = spec.get("type").text();
    if exposure != "ExternalName" {
        fill_words(spec, &[("internalTrafficPolicy", "Cluster"), ("ipFamilyPolicy", "SingleStack")]);
        spec.fill("ipFamilies", list!["IPv4"]);
    }
    if matches!(&*exposure, "NodePort" | "LoadBalancer") {
        spec.fill("externalTrafficPolicy", "Cluster");
    }
    if exposure == "LoadBalancer" {
        spec.fill("allocateLoadBalancerNodePorts", true);
    }
}
