//! The built-in controllers. None calls another: they meet only in the API server.

mod autoscaler;
mod claim;
mod crd_finalizer;
mod cron_job;
mod daemon_set;
mod deployment;
mod disruption;
mod endpoint_slice_mirroring;
mod endpoints;
mod garbage_collector;
mod job;
mod kubelet;
mod kubernetes_service;
mod namespace;
mod node_lifecycle;
mod pod_collector;
mod pods;
mod quota;
mod replica_set;
mod revisions;
pub mod room;
mod root_ca;
mod scheduler;
mod service_account;
mod stateful_set;
mod storage;
mod taint_eviction;
mod ttl_after_finished;

use std::rc::Rc;

pub use kubelet::{new_node, take_over};
pub use kubernetes_service::api_service;
pub use node_lifecycle::silence_noticed_at;
pub use service_account::default_account;

use crate::{api::kind, runtime::Reconciler};

/// Names of the controllers that other modules single out.
pub mod name {
    pub const AUTOSCALER: &str = "horizontal-pod-autoscaler";
    pub const BINDER: &str = "persistentvolume-controller";
    pub const DISRUPTION: &str = "disruption-controller";
    pub const GARBAGE_COLLECTOR: &str = "garbage-collector";
    pub const KUBELET: &str = "kubelet";
    pub const NODE: &str = "node-controller";
    pub const RC: &str = "replication-controller";
    pub const REPLICA_SET: &str = "replicaset-controller";
    pub const SCHEDULER: &str = "default-scheduler";
    pub const TAINT_EVICTION: &str = "taint-eviction-controller";
}

/// In the order in which they take their turns.
pub fn all() -> Vec<Rc<dyn Reconciler>> {
    vec![
        Rc::new(deployment::Deployments),
        Rc::new(replica_set::ReplicaSets { kind: kind::RC, name: name::RC }),
        Rc::new(replica_set::ReplicaSets { kind: kind::REPLICA_SET, name: name::REPLICA_SET }),
        Rc::new(stateful_set::StatefulSets),
        Rc::new(daemon_set::DaemonSets),
        Rc::new(cron_job::CronJobs),
        Rc::new(job::Jobs),
        Rc::new(scheduler::Scheduler),
        Rc::new(kubelet::Kubelet),
        Rc::new(node_lifecycle::NodeLifecycle),
        Rc::new(taint_eviction::TaintEviction),
        Rc::new(garbage_collector::GarbageCollector),
        Rc::new(pod_collector::PodCollector),
        Rc::new(endpoints::EndpointsController),
        Rc::new(namespace::Namespaces),
        Rc::new(quota::Quotas),
        Rc::new(crd_finalizer::CrdFinalizer),
        Rc::new(ttl_after_finished::TtlAfterFinished),
        Rc::new(root_ca::RootCaPublisher),
        Rc::new(kubernetes_service::KubernetesService),
        Rc::new(service_account::ServiceAccounts),
        Rc::new(endpoint_slice_mirroring::EndpointSliceMirroring),
        Rc::new(room::Thermostat),
        Rc::new(room::Weather),
        Rc::new(autoscaler::Autoscalers),
        Rc::new(disruption::Disruptions),
        Rc::new(storage::Binder),
        Rc::new(storage::Provisioner),
        Rc::new(storage::Protection::OF_CLAIMS),
        Rc::new(storage::Protection::OF_VOLUMES),
    ]
}
