//! One file for each kind: its names, defaults, validation, immutable fields and table columns.

mod config_map;
mod controller_revision;
mod cron_job;
mod custom_resource;
mod custom_resource_definition;
mod daemon_set;
mod deployment;
mod endpoint_slice;
mod endpoints;
mod event;
mod horizontal_pod_autoscaler;
mod ingress;
mod job;
mod limit_range;
mod namespace;
mod network_policy;
mod node;
mod persistent_volume;
mod persistent_volume_claim;
mod pod;
mod pod_disruption_budget;
mod priority_class;
mod replica_set;
mod replication_controller;
mod resource_quota;
mod role;
mod role_binding;
mod secret;
mod service;
mod service_account;
mod stateful_set;
mod storage_class;

pub use custom_resource_definition::CLEANUP_FINALIZER;
pub use priority_class::system_priority_classes;

use super::strategy::Kind;

/// In the order of discovery, which is that of `kubectl api-resources` and `kubectl get all`.
pub const ALL: &[Kind] = &[
    config_map::KIND,
    endpoints::KIND,
    event::KIND,
    limit_range::KIND,
    namespace::KIND,
    node::KIND,
    persistent_volume_claim::KIND,
    persistent_volume::KIND,
    pod::KIND,
    replication_controller::KIND,
    resource_quota::KIND,
    secret::KIND,
    service_account::KIND,
    service::KIND,
    custom_resource_definition::KIND,
    controller_revision::KIND,
    daemon_set::KIND,
    deployment::KIND,
    replica_set::KIND,
    stateful_set::KIND,
    horizontal_pod_autoscaler::KIND,
    cron_job::KIND,
    job::KIND,
    endpoint_slice::KIND,
    ingress::KIND,
    network_policy::KIND,
    pod_disruption_budget::KIND,
    role_binding::CLUSTER_KIND,
    role::CLUSTER_KIND,
    role_binding::KIND,
    role::KIND,
    priority_class::KIND,
    storage_class::KIND,
];
