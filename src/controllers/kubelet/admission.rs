//! A kubelet checks each pod for itself, since one that names its node has bypassed the scheduler.

use crate::{
    api::{Capacity, Json, Millis, Node, Pod, time},
    runtime::View,
};

pub struct Rejection {
    pub reason: &'static str,
    pub message: String,
}

impl Rejection {
    pub fn status(&self, pod: &Pod, now: Millis) -> Json {
        pod.status().merged(&obj! {
            "phase": "Failed",
            "reason": self.reason,
            "message": format!("Pod was rejected: {}", self.message),
            "startTime": time::stamp(now),
        })
    }
}

pub fn rejection(pod: &Pod, view: &View) -> Option<Rejection> {
    let node = view.store.node(pod.node()).filter(|_| pod.is_active())?;
    let unmet = |predicate: &'static str, why: &str| {
        Some(Rejection { reason: predicate, message: format!("Predicate {predicate} failed: {why}") })
    };
    if let Some(shortage) = shortage(pod, &node, view) {
        Some(shortage)
    } else if !pod.selects(&node) {
        unmet("NodeAffinity", "node(s) didn't match Pod's node affinity/selector")
    } else if has_port_clash(pod, view) {
        unmet("NodePorts", "node(s) didn't have free ports for the requested pod ports")
    } else if node.taints().iter().any(|taint| taint.evicts() && !pod.tolerates(taint)) {
        unmet("TaintToleration", "node(s) had taints that the pod didn't tolerate")
    } else {
        None
    }
}

fn has_port_clash(pod: &Pod, view: &View) -> bool {
    pod.host_ports().any(|port| {
        let mut admitted =
            view.store.pods_on(pod.node()).filter(|other| other.is_admitted() && !other.is_finished());
        admitted.any(|other| other.host_ports().any(|taken| taken.clashes_with(port)))
    })
}

fn shortage(pod: &Pod, node: &Node, view: &View) -> Option<Rejection> {
    let Capacity { pods, milli_cpu, memory } = *node.capacity();
    let capacity = [pods, milli_cpu, memory];
    let needs = |pod: &Pod| [1, pod.requests().milli_cpu, pod.requests().memory];

    // If all that is bound to the node fits, so does this pod, and there is nothing to add up.
    let load = view.store.load(pod.node())?;
    let bound = [load.pods, load.requests.milli_cpu, load.requests.memory];
    (0..3).find(|resource| bound[*resource] > capacity[*resource])?;

    let mut used = [0; 3];
    for other in view.store.pods_on(pod.node()).filter(|other| other.is_admitted() && !other.is_finished()) {
        used.iter_mut().zip(needs(&other)).for_each(|(sum, more)| *sum += more);
    }
    let asked = needs(pod);
    let short = (0..3)
        .find(|resource| asked[*resource] > 0 && used[*resource] + asked[*resource] > capacity[*resource])?;
    let (name, reason) = [("pods", "OutOfpods"), ("cpu", "OutOfcpu"), ("memory", "OutOfmemory")][short];
    let message = format!(
        "Node didn't have enough resource: {name}, requested: {}, used: {}, capacity: {}",
        asked[short], used[short], capacity[short]
    );
    Some(Rejection { reason, message })
}
