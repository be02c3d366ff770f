//! What a kubelet says of its own Node.

use crate::{
    api::{Json, KUBERNETES_VERSION, Millis, Node, condition, kind, time},
    runtime::{Action, Observation, Plan, Summary},
};

pub struct OwnNode {
    pub node: Node,
    pub address: String,
    pub now: Millis,
}

impl Observation for OwnNode {
    fn summary(&self) -> Summary {
        Summary::of(msg!("kubelet.sees-node", node = self.node.name(), ready = self.node.readiness()))
    }

    fn diff(&self) -> Plan {
        let OwnNode { node, address, now } = self;
        if node.is_ready() {
            return Plan::rest(msg!("kubelet.as-reported"));
        }
        Plan::of(
            msg!("kubelet.differs"),
            [Action::set_status(node, healthy_status(address, *now), msg!("did.report-node"))],
        )
    }
}

/// The Node that a new machine registers.
pub fn new_node(name: &str, address: &str, now: Millis) -> Json {
    let labels =
        obj! {"beta.kubernetes.io/os": "linux", "kubernetes.io/hostname": name, "kubernetes.io/os": "linux"};
    obj! {"apiVersion": "v1", "kind": kind::NODE, "metadata": obj! {"name": name, "labels": labels}, "status": healthy_status(address, now)}
}

fn healthy_status(address: &str, now: Millis) -> Json {
    let conditions = [
        ("MemoryPressure", false, "KubeletHasSufficientMemory"),
        ("DiskPressure", false, "KubeletHasNoDiskPressure"),
        ("PIDPressure", false, "KubeletHasSufficientPID"),
        ("Ready", true, "KubeletReady"),
    ];
    let resources = obj! {"cpu": "4", "memory": "8Gi", "pods": "110"};
    let system = obj! {"kubeletVersion": KUBERNETES_VERSION, "operatingSystem": "linux"};
    let mut status = obj! {"capacity": &resources, "allocatable": &resources, "nodeInfo": system};
    status.set("addresses", list![obj! {"type": "InternalIP", "address": address}]);
    for (name, holds, reason) in conditions {
        condition::set(
            &mut status,
            condition::new(name, holds, reason, "").with("lastHeartbeatTime", time::stamp(now)),
            now,
        );
    }
    status
}
