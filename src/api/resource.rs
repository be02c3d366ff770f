//! The kinds that the API server serves, and the names that kubectl knows them by.

use super::{Json, Text};

/// Identifiers of the built-in kinds. A custom kind's is `Kind.group`, since it may reuse a built-in name.
pub mod kind {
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
    pub const NAMESPACE: &str = "Namespace";
    pub const NODE: &str = "Node";
    pub const POD: &str = "Pod";
    pub const QUOTA: &str = "ResourceQuota";
    pub const RC: &str = "ReplicationController";
    pub const REPLICA_SET: &str = "ReplicaSet";
    pub const SERVICE: &str = "Service";
    pub const STATEFUL_SET: &str = "StatefulSet";
}

#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    pub id: Text,
    pub api_version: Text,
    pub plural: Text,
    /// Separated by commas.
    pub short_names: Text,
    pub namespaced: bool,
    /// For a custom kind, its version's entry in the CRD: the schema, subresources and printer columns.
    pub definition: Json,
}

const fn built_in(
    id: &'static str,
    api_version: &'static str,
    plural: &'static str,
    short_names: &'static str,
    namespaced: bool,
) -> Resource {
    Resource {
        id: Text::Fixed(id),
        api_version: Text::Fixed(api_version),
        plural: Text::Fixed(plural),
        short_names: Text::Fixed(short_names),
        definition: Json::Null,
        namespaced,
    }
}

/// Real kinds that Setpoint leaves out: the kind, its plural and its short name.
const UNSIMULATED: &str = "APIService apiservices,CertificateSigningRequest certificatesigningrequests csr,\
    ClusterRole clusterroles,ClusterRoleBinding clusterrolebindings,ComponentStatus componentstatuses cs,\
    CSIDriver csidrivers,CSINode csinodes,CSIStorageCapacity csistoragecapacities,DeviceClass deviceclasses,\
    FlowSchema flowschemas,HorizontalPodAutoscaler horizontalpodautoscalers hpa,Ingress ingresses ing,\
    IngressClass ingressclasses,IPAddress ipaddresses ip,Lease leases,LimitRange limitranges limits,\
    MutatingWebhookConfiguration mutatingwebhookconfigurations,NetworkPolicy networkpolicies netpol,\
    PersistentVolume persistentvolumes pv,PersistentVolumeClaim persistentvolumeclaims pvc,\
    PodDisruptionBudget poddisruptionbudgets pdb,PodTemplate podtemplates,PriorityClass priorityclasses pc,\
    PriorityLevelConfiguration prioritylevelconfigurations,ResourceClaim resourceclaims,\
    ResourceClaimTemplate resourceclaimtemplates,ResourceSlice resourceslices,Role roles,\
    RoleBinding rolebindings,RuntimeClass runtimeclasses,Secret secrets,ServiceAccount serviceaccounts sa,\
    ServiceCIDR servicecidrs,StorageClass storageclasses sc,VolumeAttachment volumeattachments,\
    ValidatingAdmissionPolicy validatingadmissionpolicies,VolumeAttributesClass volumeattributesclasses vac,\
    ValidatingAdmissionPolicyBinding validatingadmissionpolicybindings,\
    ValidatingWebhookConfiguration validatingwebhookconfigurations";

impl Resource {
    pub const BUILT_IN: &[Resource] = &[
        built_in(kind::CONFIG_MAP, "v1", "configmaps", "cm", true),
        built_in(kind::ENDPOINTS, "v1", "endpoints", "ep", true),
        built_in(kind::EVENT, "v1", "events", "ev", true),
        built_in(kind::NAMESPACE, "v1", "namespaces", "ns", false),
        built_in(kind::NODE, "v1", "nodes", "no", false),
        built_in(kind::POD, "v1", "pods", "po", true),
        built_in(kind::RC, "v1", "replicationcontrollers", "rc", true),
        built_in(kind::QUOTA, "v1", "resourcequotas", "quota", true),
        built_in(kind::SERVICE, "v1", "services", "svc", true),
        built_in(kind::CRD, "apiextensions.k8s.io/v1", "customresourcedefinitions", "crd,crds", false),
        built_in(kind::CONTROLLER_REVISION, "apps/v1", "controllerrevisions", "", true),
        built_in(kind::DAEMON_SET, "apps/v1", "daemonsets", "ds", true),
        built_in(kind::DEPLOYMENT, "apps/v1", "deployments", "deploy", true),
        built_in(kind::REPLICA_SET, "apps/v1", "replicasets", "rs", true),
        built_in(kind::STATEFUL_SET, "apps/v1", "statefulsets", "sts", true),
        built_in(kind::CRON_JOB, "batch/v1", "cronjobs", "cj", true),
        built_in(kind::JOB, "batch/v1", "jobs", "", true),
        built_in(kind::ENDPOINT_SLICE, "discovery.k8s.io/v1", "endpointslices", "", true),
    ];

    pub fn built_in(id: &str) -> Option<&'static Resource> {
        Resource::BUILT_IN.iter().find(|resource| resource.id == id)
    }

    /// The kind that a CustomResourceDefinition adds. Only its storage version is served.
    pub fn defined_by(crd: &Json) -> Option<Resource> {
        let (spec, names) = (crd.get("spec"), crd.at("spec.names"));
        let version = spec.get("versions").items().iter().find(|version| version.get("storage").is_true())?;
        let api_version = format!("{}/{}", spec.get("group").str(), version.get("name").str());
        Some(Resource {
            id: format!("{}.{}", names.get("kind").str(), spec.get("group").str()).into(),
            api_version: api_version.into(),
            plural: names.get("plural").text(),
            short_names: names
                .get("shortNames")
                .items()
                .iter()
                .map(Json::str)
                .collect::<Vec<_>>()
                .join(",")
                .into(),
            namespaced: spec.get("scope").str() != "Cluster",
            definition: version.clone(),
        })
    }

    pub fn is_custom(&self) -> bool {
        !self.definition.is_null()
    }

    pub fn schema(&self) -> &Json {
        self.definition.at("schema.openAPIV3Schema")
    }

    /// Its status is written apart from the rest.
    pub fn has_status(&self) -> bool {
        !self.is_custom() || self.definition.has("subresources.status")
    }

    /// The identifier of the kind that an object or an owner reference names.
    pub fn id_of(api_version: &str, kind: &str) -> Text {
        let group = group_of(api_version);
        match Resource::built_in(kind) {
            Some(resource) if resource.group() == group => resource.id.clone(),
            _ => format!("{kind}.{group}").into(),
        }
    }

    /// The real Kubernetes kind that `word` names, if Setpoint does not simulate it.
    pub fn unsimulated(word: &str) -> Option<&'static str> {
        let word = word.split('.').next()?;
        let names =
            UNSIMULATED.split(',').find(|names| names.split(' ').any(|n| n.eq_ignore_ascii_case(word)));
        names?.split(' ').next()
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
        let named = self.plural == name
            || self.kind().eq_ignore_ascii_case(name)
            || self.short_names.split_terminator(',').any(|short| short == name);
        in_group && named
    }
}

fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}
