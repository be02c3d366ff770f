//! The pod garbage collector: remove the pods that no kubelet will ever confirm as gone.

use std::rc::Rc;

use crate::{
    api::{
        Key, Millis, Node, Pod, Text, kind,
        time::{self, SECOND},
    },
    apiserver::Change,
    runtime::{Action, Observation, Observed, Outcome, Plan, Reconciler, Report, Sight, View},
};

const SWEEP_PERIOD: Millis = 20 * SECOND;
/// In case the Node comes back.
const QUARANTINE: Millis = 40 * SECOND;

pub struct PodCollector;

struct Seen {
    node: Text,
    pods: Vec<Pod>,
    due: Millis,
    now: Millis,
}

/// An administrator has vouched that the machine is off.
fn is_out_of_service(node: &Node) -> bool {
    !node.is_ready() && node.taints().iter().any(|taint| taint.key() == "node.kubernetes.io/out-of-service")
}

impl Reconciler for PodCollector {
    fn name(&self) -> Text {
        Text::Fixed("pod-garbage-collector")
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        if !change.is(kind::POD) {
            return super::itself(change, kind::NODE);
        }
        let pod = Pod::from(change.object());
        let is_stranded =
            pod.is_scheduled() && view.store.node(pod.node()).is_none_or(|node| is_out_of_service(&node));
        if is_stranded { vec![Key::global(kind::NODE, pod.node())] } else { Vec::new() }
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let node = view.store.node(&key.name);
        let is_stranded =
            |pod: &Pod| node.as_ref().is_none_or(|node| pod.is_deleting() && is_out_of_service(node));
        let is_held = |pod: &Pod| pod.at("metadata.deletionGracePeriodSeconds").int() == Some(0);
        let pods: Vec<Pod> =
            view.store.pods_on(&key.name).filter(|pod| is_stranded(pod) && !is_held(pod)).collect();
        let first_chance =
            time::next_tick(view.now, SWEEP_PERIOD) + if node.is_none() { QUARANTINE } else { 0 };
        let due = view.memory.int().unwrap_or(first_chance);
        (!pods.is_empty()).then(|| Rc::new(Seen { node: key.name.clone(), pods, due, now: view.now }) as _)
    }
}

impl Observation for Seen {
    fn sight(&self) -> Sight {
        Sight::of(msg!("stranded.sees", node = self.node, n = self.pods.len())).counting(&self.pods)
    }

    fn diff(&self) -> Plan {
        if self.now < self.due {
            return Plan::rest(msg!("stranded.quarantine"));
        }
        Plan::of(msg!("stranded.remove"), self.pods.iter().map(|pod| Action::delete_with(pod, None, Some(0))))
    }

    fn report(&self, _done: &[Outcome]) -> Report {
        let due = Some(self.due).filter(|due| *due > self.now);
        Report::default().requeue_at(due, msg!("wait.stranded", node = self.node)).remember(due)
    }
}
