//! The typed view of anything with a pod template.

use super::{Json, Millis, Object, Pod, Selector, kind, object::view, time::SECOND};

pub mod annotation {
    pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
    pub const REVISION: &str = "deployment.kubernetes.io/revision";
}

view! {
    /// A ReplicationController, ReplicaSet, Deployment, StatefulSet, DaemonSet or Job.
    Workload
}

impl Workload {
    pub fn of(object: &Object) -> Option<Workload> {
        (pod_spec_path(object.kind()) == Some("spec.template.spec")).then(|| object.into())
    }

    pub fn replicas(&self) -> i64 {
        self.at("spec.replicas").count()
    }

    /// A counter in its status, such as `readyReplicas`.
    pub fn status_count(&self, field: &str) -> i64 {
        self.get("status").get(field).count()
    }

    /// The revision of a Deployment that a ReplicaSet stands for.
    pub fn revision(&self) -> i64 {
        self.annotation(annotation::REVISION).parse().unwrap_or(0)
    }

    /// The annotations that a person gave it, which travel with its revisions.
    pub fn own_annotations(&self) -> Json {
        let is_own =
            |key: &str| key != annotation::LAST_APPLIED && !key.starts_with("deployment.kubernetes.io/");
        Json::from_entries(
            self.at("metadata.annotations")
                .entries()
                .iter()
                .filter(|(key, _)| is_own(key))
                .cloned()
                .collect(),
        )
        .omit_empty()
    }

    pub fn updates_on_delete(&self) -> bool {
        self.at("spec.updateStrategy.type").str() == "OnDelete"
    }

    pub fn min_ready(&self) -> Millis {
        self.at("spec.minReadySeconds").count() * SECOND
    }

    pub fn template(&self) -> &Json {
        self.at("spec.template")
    }

    /// A ReplicaSet's template as its Deployment wrote it.
    pub fn template_without_hash(&self) -> Json {
        self.template().with("metadata.labels.pod-template-hash", Json::Null)
    }

    pub fn selector(&self) -> &Selector {
        self.0.facts(|workload: &Object| match workload.kind() {
            kind::RC => Selector::from_labels(workload.at("spec.selector")),
            _ => Selector::from_label_selector(workload.at("spec.selector")),
        })
    }

    /// A pod cast from the template, for the API server to name.
    pub fn new_pod(&self) -> Json {
        self.pod_from(self.template())
    }

    pub fn pod_from(&self, template: &Json) -> Json {
        let metadata = template.get("metadata");
        obj! {
            "apiVersion": "v1",
            "kind": kind::POD,
            "metadata": obj! {
                "generateName": format!("{}-", self.name()),
                "namespace": &self.key().namespace,
                "labels": metadata.get("labels"),
                "annotations": metadata.get("annotations"),
                "finalizers": metadata.get("finalizers"),
                "ownerReferences": list![self.as_controller()],
            },
            "spec": template.get("spec"),
        }
    }

    /// Whether the template would still give `pod` the containers it has.
    pub fn would_make(&self, pod: &Pod) -> bool {
        // Admission adds mounts and requests to a pod, so those differ from the template's anyway.
        let authored = |container: &Json| {
            container.with("volumeMounts", Json::Null).with("resources.requests", Json::Null)
        };
        let template = self.template().at("spec.containers").items();
        template.iter().map(authored).eq(pod.containers().iter().map(authored))
    }
}

/// Where an object of this kind keeps its pod spec.
pub fn pod_spec_path(kind: &str) -> Option<&'static str> {
    match kind {
        kind::POD => Some("spec"),
        kind::CRON_JOB => Some("spec.jobTemplate.spec.template.spec"),
        kind::RC
        | kind::REPLICA_SET
        | kind::DEPLOYMENT
        | kind::STATEFUL_SET
        | kind::DAEMON_SET
        | kind::JOB => Some("spec.template.spec"),
        _ => None,
    }
}

/// Resolves a count or a percentage of `total`, such as maxSurge.
pub fn scaled(amount: &Json, total: i64, round_up: bool) -> i64 {
    match amount.str().strip_suffix('%').and_then(|percent| percent.parse::<i32>().ok()) {
        Some(percent) => (i64::from(percent) * total + if round_up { 99 } else { 0 }) / 100,
        None => amount.count(),
    }
}
