//! The typed view of anything with a pod template.

use super::pod::Pod;
use crate::api::{Json, Millis, Object, Selector, Text, kind, time::SECOND};

pub mod annotation {
    pub const DESIRED_REPLICAS: &str = "deployment.kubernetes.io/desired-replicas";
    pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
    pub const MAX_REPLICAS: &str = "deployment.kubernetes.io/max-replicas";
    pub const REVISION: &str = "deployment.kubernetes.io/revision";
    pub const REVISION_HISTORY: &str = "deployment.kubernetes.io/revision-history";
}

view! {
    /// A ReplicationController, ReplicaSet, Deployment, StatefulSet, DaemonSet or Job.
    Workload: Object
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

    /// How many pods its status says it has.
    pub fn current_replicas(&self) -> i64 {
        self.status_count("replicas")
    }

    pub fn ready_replicas(&self) -> i64 {
        self.status_count("readyReplicas")
    }

    pub fn available_replicas(&self) -> i64 {
        self.status_count("availableReplicas")
    }

    /// How often the name for a new revision has turned out to be taken.
    pub fn collision_count(&self) -> i64 {
        self.status_count("collisionCount")
    }

    pub fn revision_history_limit(&self) -> usize {
        self.at("spec.revisionHistoryLimit").count() as usize
    }

    /// The revision of a Deployment that a ReplicaSet stands for.
    pub fn revision(&self) -> i64 {
        self.annotation(annotation::REVISION).parse().unwrap_or(0)
    }

    /// The annotations that a person gave it, which travel with its revisions.
    pub fn own_annotations(&self) -> Json {
        let is_own =
            |key: &str| key != annotation::LAST_APPLIED && !key.starts_with("deployment.kubernetes.io/");
        let own = self.annotations().entries().iter().filter(|(key, _)| is_own(key));
        Json::from_entries(own.cloned().collect()).omit_empty()
    }

    pub fn updates_on_delete(&self) -> bool {
        self.at("spec.updateStrategy.type").str() == "OnDelete"
    }

    pub fn min_ready_seconds(&self) -> i64 {
        self.at("spec.minReadySeconds").count()
    }

    pub fn min_ready(&self) -> Millis {
        self.min_ready_seconds() * SECOND
    }

    pub fn template(&self) -> &Json {
        self.at("spec.template")
    }

    pub fn template_labels(&self) -> &Json {
        self.at("spec.template.metadata.labels")
    }

    /// A ReplicaSet's template as its Deployment wrote it.
    pub fn template_without_hash(&self) -> Json {
        self.template().with("metadata.labels.pod-template-hash", Json::Null)
    }

    pub fn selector(&self) -> &Selector {
        selector_of(self).unwrap_or(Selector::EVERYTHING)
    }

    /// A pod cast from the template, for the API server to name.
    pub fn new_pod(&self) -> Json {
        self.pod_from(self.template())
    }

    pub fn pod_from(&self, template: &Json) -> Json {
        let metadata = template.get("metadata");
        obj! {
            "apiVersion": Text::Fixed("v1"),
            "kind": Text::Fixed(kind::POD),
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

/// The selector by which a workload, a Service or a disruption budget picks its pods.
pub fn selector_of(object: &Object) -> Option<&Selector> {
    object.parsed_selector(|object| {
        let picks_pods =
            matches!(object.kind(), kind::SERVICE | kind::BUDGET) || Workload::of(object).is_some();
        let selector = object.spec().find("selector").filter(|selector| picks_pods && !selector.is_null())?;
        Some(match object.kind() {
            kind::RC | kind::SERVICE => Selector::from_labels(selector),
            _ => Selector::from_label_selector(selector),
        })
    })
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
