//! What discovery says of a kind: the names that kubectl knows it by, and its subresources.

use super::{Json, Text};

/// The built-in kinds that several modules single out.
/// A custom kind's identifier is `Kind.group`, since it may reuse a built-in name.
pub mod kind {
    pub const AUTOSCALER: &str = "HorizontalPodAutoscaler";
    pub const BUDGET: &str = "PodDisruptionBudget";
    pub const CLAIM: &str = "PersistentVolumeClaim";
    pub const CONFIG_MAP: &str = "ConfigMap";
    pub const CONTROLLER_REVISION: &str = "ControllerRevision";
    pub const CRD: &str = "CustomResourceDefinition";
    pub const CRON_JOB: &str = "CronJob";
    pub const DAEMON_SET: &str = "DaemonSet";
    pub const DEPLOYMENT: &str = "Deployment";
    pub const ENDPOINTS: &str = "Endpoints";
    pub const ENDPOINT_SLICE: &str = "EndpointSlice";
    pub const EVENT: &str = "Event";
    pub const JOB: &str = "Job";
    pub const LIMIT_RANGE: &str = "LimitRange";
    pub const NAMESPACE: &str = "Namespace";
    pub const NODE: &str = "Node";
    pub const POD: &str = "Pod";
    pub const PRIORITY_CLASS: &str = "PriorityClass";
    pub const QUOTA: &str = "ResourceQuota";
    pub const RC: &str = "ReplicationController";
    pub const REPLICA_SET: &str = "ReplicaSet";
    pub const SECRET: &str = "Secret";
    pub const SERVICE: &str = "Service";
    pub const SERVICE_ACCOUNT: &str = "ServiceAccount";
    pub const STATEFUL_SET: &str = "StatefulSet";
    pub const STORAGE_CLASS: &str = "StorageClass";
    pub const VOLUME: &str = "PersistentVolume";

    /// The kinds that select pods and control them directly.
    pub const POD_OWNERS: [&str; 5] = [RC, REPLICA_SET, STATEFUL_SET, DAEMON_SET, JOB];

    /// These are stored so that a tutorial's file applies whole, but nothing acts on them.
    pub const UNENFORCED: [&str; 6] =
        ["Ingress", "NetworkPolicy", "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"];
}

/// Kubernetes' own groups that have a dot in their name. The group of a custom kind must have one.
const DOTTED_BUILT_IN_GROUPS: [&str; 6] = [
    "apiextensions.k8s.io",
    "discovery.k8s.io",
    "networking.k8s.io",
    "rbac.authorization.k8s.io",
    "scheduling.k8s.io",
    "storage.k8s.io",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    pub id: Text,
    pub api_version: Text,
    pub plural: Text,
    /// Separated by commas.
    pub short_names: Text,
    /// Words such as `all` that stand for several kinds, separated by commas.
    pub categories: Text,
    pub namespaced: bool,
    /// Its status is written apart from the rest.
    pub has_status: bool,
    /// For a custom kind, its version's entry in the CRD: the schema, subresources and printer columns.
    pub definition: Json,
}

impl Resource {
    /// The kind that a CustomResourceDefinition adds. Only its storage version is served.
    pub fn defined_by(crd: &Json) -> Option<Resource> {
        let (spec, names) = (crd.get("spec"), crd.at("spec.names"));
        let version = spec.get("versions").items().iter().find(|version| version.get("storage").is_true())?;
        let group = spec.get("group").str();
        let joined = |list: &str| names.get(list).items().iter().map(Json::str).collect::<Vec<_>>().join(",");
        Some(Resource {
            id: format!("{}.{group}", names.get("kind").str()).into(),
            api_version: format!("{group}/{}", version.get("name").str()).into(),
            plural: names.get("plural").text(),
            short_names: joined("shortNames").into(),
            categories: joined("categories").into(),
            namespaced: spec.get("scope").str() != "Cluster",
            has_status: version.has("subresources.status"),
            definition: version.clone(),
        })
    }

    pub fn is_custom(&self) -> bool {
        !self.definition.is_null()
    }

    pub fn schema(&self) -> &Json {
        self.definition.at("schema.openAPIV3Schema")
    }

    /// The identifier of the kind that an object or an owner reference names.
    pub fn id_in(object: &Json) -> Text {
        let (group, kind) = (group_of(object.get("apiVersion").str()), object.get("kind"));
        if !group.contains('.') || DOTTED_BUILT_IN_GROUPS.contains(&group) {
            return kind.text();
        }
        format!("{}.{group}", kind.str()).into()
    }

    pub fn kind(&self) -> &str {
        self.id.split('.').next().unwrap_or_default()
    }

    pub fn group(&self) -> &str {
        group_of(&self.api_version)
    }

    pub fn version(&self) -> &str {
        self.api_version.rsplit('/').next().unwrap_or_default()
    }

    pub fn is_in_group_of(&self, api_version: &str) -> bool {
        self.group() == group_of(api_version)
    }

    /// `name` followed by the group, if there is one.
    pub fn qualify(&self, name: &str) -> String {
        if self.group().is_empty() { name.to_owned() } else { format!("{name}.{}", self.group()) }
    }

    /// As in `replicasets.apps "web" not found`.
    pub fn qualified_plural(&self) -> String {
        self.qualify(&self.plural)
    }

    /// Whether kubectl takes `word` to mean this kind: `rs`, `ReplicaSet`, `replicasets.v1.apps`.
    pub fn answers_to(&self, word: &str) -> bool {
        let word = word.to_ascii_lowercase();
        let (name, group) = word.split_once('.').unwrap_or((&word, ""));
        let unversioned = group.strip_prefix(self.version()).and_then(|rest| rest.strip_prefix('.'));
        let in_group = group.is_empty() || group == self.group() || unversioned == Some(self.group());
        let is_short = self.short_names.split_terminator(',').any(|short| short == name);
        // kubectl drops the version when it expands a short name.
        let in_any_version = group.split_once('.').is_some_and(|(_, rest)| rest == self.group());
        in_group && (self.plural == name || self.kind().eq_ignore_ascii_case(name))
            || is_short && (in_group || in_any_version)
    }

    pub fn is_in_category(&self, word: &str) -> bool {
        self.categories.split_terminator(',').any(|category| category == word)
    }
}

fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_custom_kind_may_reuse_a_built_in_name() {
        let id = |version: &str| Resource::id_in(&obj! {"apiVersion": version, "kind": "CronJob"});
        assert_eq!(id("batch/v1"), "CronJob");
        assert_eq!(id("batch.tutorial.kubebuilder.io/v1"), "CronJob.batch.tutorial.kubebuilder.io");
    }
}
