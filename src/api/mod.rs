//! Kubernetes objects as immutable JSON trees, and the typed views that controllers read them through.

#[macro_use]
mod json;

pub mod base64;
pub mod condition;
pub mod cron;
mod extent;
mod fault;
mod image;
mod indexes;
pub mod jsonpath;
pub mod names;
mod object;
mod order;
pub mod quantity;
mod resource;
pub mod schema;
mod selector;
mod text;
pub mod time;
mod views;

pub use extent::Extent;
pub use fault::{Fault, Problem};
pub use image::Image;
pub use indexes::Indexes;
pub use json::Json;
pub use object::{Key, Object, OwnerRef};
pub use order::Sort;
pub use resource::{Resource, kind};
pub use selector::{Requirement, Selector, SelectorError};
pub use text::{Text, shortened};
pub use time::Millis;
pub use views::{
    autoscaler::{Autoscaler, Direction, METRIC_SOURCES, Metric, MetricTarget, ScalingRules},
    container::{ContainerSpec, Handler, Mount, Probe, ProbeKind, TOKEN_VOLUME, Volume, expand_references},
    cron_job::{Concurrency, CronJob},
    daemon_set::DaemonSet,
    deployment::{Deployment, ReplicaSet},
    disruption_budget::DisruptionBudget,
    job::{FailureAction, Job, PodResult},
    namespace::{Namespace, Quota},
    node::{Capacity, Node, Taint, Toleration, taint},
    pod::{DELETION_COST, Pod, REVISION_HASH_LABEL, Requests, container_total},
    pod_placement::{AffinityTerm, HostPort, SpreadConstraint},
    revision::ControllerRevision,
    service::{Backend, EndpointSlice, Endpoints, SERVICE_NAME_LABEL, Service},
    stateful_set::StatefulSet,
    storage::{PersistentVolume, Storage, StorageClass, VolumeClaim, location_of, mark, short_access_modes},
    workload::{Workload, annotation, pod_spec_path, scaled, selector_of},
};

/// A sorted map that clones in constant time, which makes a snapshot of the cluster cheap.
pub type Map<K, V> = rpds::RedBlackTreeMap<K, V>;

/// The release of Kubernetes that Setpoint imitates.
pub const KUBERNETES_VERSION: &str = "v1.34.3";
