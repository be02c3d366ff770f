//! The node controller: notice a silent node, say so, and taint it so that its pods can be evicted.

use std::rc::Rc;

use crate::{
    api::{
        Json, Key, Millis, Node, Pod, Taint, Text, condition, kind, taint,
        time::{self, SECOND},
    },
    apiserver::{Change, Event, Store},
    explain::Msg,
    runtime::{Action, EVERYTHING, Observation, Observed, Outcome, Plan, Reconciler, Report, Sight, View},
};

const GRACE: Millis = 50 * SECOND;
/// For a Node whose kubelet has never reported.
const STARTUP_GRACE: Millis = 60 * SECOND;
const CHECK_PERIOD: Millis = 5 * SECOND;
/// Between one NoExecute taint and the next: 0.1 nodes a second, or 0.01 when much of a large cluster is down.
const TAINT_INTERVAL: Millis = 10 * SECOND;
const CAUTIOUS_TAINT_INTERVAL: Millis = 100 * SECOND;
const LARGE_CLUSTER: usize = 50;

/// The first check at which a lease last renewed at `heartbeat` is too old.
pub fn silence_noticed_at(heartbeat: Millis) -> Millis {
    time::next_tick(heartbeat + GRACE, CHECK_PERIOD)
}

pub struct NodeLifecycle;

struct Seen {
    node: Node,
    heartbeat: Millis,
    /// When its silence will be noticed; none while its kubelet runs.
    deadline: Option<Millis>,
    /// Its pods that are still called Ready, if it is not.
    ready_pods: Vec<Pod>,
    eviction: Eviction,
    now: Millis,
}

/// Whether a node that is not Ready may get the taint that evicts.
#[derive(Clone, Copy, PartialEq)]
enum Eviction {
    From(Millis),
    /// Every node is silent, so the fault is probably the network's.
    AllDown,
    TooManyDown,
}

fn eviction(store: &Store) -> Eviction {
    let (total, down): (usize, Vec<Node>) = (store.count(kind::NODE), unready(store).collect());
    let tainted_at = down
        .iter()
        .flat_map(Node::taints)
        .filter_map(|taint| time::read(taint.0.get("timeAdded")).filter(|_| taint.evicts()));
    let after = |interval: Millis| Eviction::From(tainted_at.clone().max().map_or(0, |last| last + interval));
    match down.len() {
        all if all == total => Eviction::AllDown,
        few if few <= 2 || few * 100 < total * 55 => after(TAINT_INTERVAL),
        _ if total > LARGE_CLUSTER => after(CAUTIOUS_TAINT_INTERVAL),
        _ => Eviction::TooManyDown,
    }
}

fn unready(store: &Store) -> impl Iterator<Item = Node> {
    store.all(kind::NODE).map(Node::from).filter(|node| !node.is_ready())
}

impl Reconciler for NodeLifecycle {
    fn name(&self) -> Text {
        Text::Fixed(super::name::NODE)
    }

    fn route(&self, change: &Change, _view: &View) -> Vec<Key> {
        let mut keys = super::itself(change, kind::NODE);
        // One node's health changes what may be done about the others.
        keys.extend((change.is(kind::NODE) && change.touches("status.conditions")).then_some(EVERYTHING));
        keys
    }

    fn everything(&self, view: &View) -> Vec<Key> {
        unready(view.store).map(|node| node.key().clone()).collect()
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let node = Node::from(view.store.get(key)?);
        let lease = view.machines.last_heartbeat(node.name(), view.now);
        let deadline =
            lease.map_or(time::next_tick(node.created() + STARTUP_GRACE, CHECK_PERIOD), silence_noticed_at);
        let is_running = view.machines.is_running(node.name());
        let pods = view.store.pods_on(node.name()).filter(|pod| !is_running && pod.is_ready());
        Some(Rc::new(Seen {
            heartbeat: lease.unwrap_or(node.created()),
            deadline: (!is_running).then_some(deadline),
            ready_pods: pods.collect(),
            eviction: if node.is_ready() { Eviction::From(0) } else { eviction(view.store) },
            now: view.now,
            node,
        }))
    }
}

impl Seen {
    fn is_lost(&self) -> bool {
        self.deadline.is_some_and(|deadline| deadline <= self.now)
    }

    fn unknown_status(&self) -> Json {
        let mut status = self.node.get("status").clone();
        let (reason, message) = match self.node.readiness() {
            "" => ("NodeStatusNeverUpdated", "Kubelet never posted node status."),
            _ => ("NodeStatusUnknown", "Kubelet stopped posting node status."),
        };
        for name in ["MemoryPressure", "DiskPressure", "PIDPressure", "Ready"] {
            let unknown = obj! {"type": name, "status": "Unknown", "reason": reason, "message": message};
            let condition = condition::find(&status, name).merged(&unknown);
            condition::set(&mut status, condition, self.now);
        }
        status
    }

    fn mark_pods(&self) -> Vec<Action> {
        let mark = |pod: &Pod| {
            let mut status = pod.get("status").clone();
            condition::set(&mut status, condition::new("Ready", false, "", ""), self.now);
            Action::set_status(pod, status, msg!("did.pod-not-ready"))
        };
        self.ready_pods.iter().map(mark).collect()
    }

    fn has_taint(&self, key: &str, effect: &str) -> bool {
        self.node.taints().iter().any(|taint| taint.is(key, effect))
    }

    /// The taints that this controller manages, and whether the node should have each.
    fn wanted_taints(&self) -> [(Taint, bool); 4] {
        let is_unknown = self.node.readiness() == "Unknown";
        let may_evict = match self.eviction {
            Eviction::AllDown => false,
            Eviction::From(from) if from <= self.now => true,
            _ => self.has_taint(taint::UNREACHABLE, "NoExecute"),
        };
        [
            (Taint::new(taint::UNSCHEDULABLE, "NoSchedule"), self.node.is_cordoned()),
            (Taint::new(taint::NOT_READY, "NoSchedule"), matches!(self.node.readiness(), "" | "False")),
            (Taint::new(taint::UNREACHABLE, "NoSchedule"), is_unknown),
            (Taint::new(taint::UNREACHABLE, "NoExecute"), is_unknown && may_evict),
        ]
    }

    fn restraint(&self) -> Option<Msg> {
        match self.eviction {
            _ if self.node.readiness() != "Unknown" => None,
            Eviction::AllDown => Some(msg!("node.all-down")),
            _ if self.has_taint(taint::UNREACHABLE, "NoExecute") => None,
            Eviction::TooManyDown => Some(msg!("node.too-many-down")),
            Eviction::From(from) => (from > self.now).then(|| msg!("node.rate-limited")),
        }
    }
}

impl Observation for Seen {
    fn sight(&self) -> Sight {
        Sight::of(msg!("node.sees", node = self.node.name(), age = time::age(self.now - self.heartbeat)))
    }

    fn diff(&self) -> Plan {
        let node = &self.node;
        if self.is_lost() && node.readiness() != "Unknown" {
            let mark = Action::set_status(node, self.unknown_status(), msg!("did.node-not-ready"));
            return Plan::of(msg!("node.lost", node = node.name(), grace = time::age(GRACE)), [mark])
                .then(self.mark_pods());
        }
        let (mut taints, mut changes) = (node.at("spec.taints").clone(), Vec::new());
        for (taint, is_wanted) in self.wanted_taints() {
            match (is_wanted, self.has_taint(taint.key(), taint.effect())) {
                (true, false) => taints = taints.appended(taint.0.with("timeAdded", time::stamp(self.now))),
                (false, true) => {
                    taints = taints.filtered(&|other| !Taint(other.clone()).is(taint.key(), taint.effect()))
                }
                _ => continue,
            }
            changes.push(
                format!("{}{taint}", if is_wanted { "+" } else { "−" }).replace("node.kubernetes.io/", ""),
            );
        }
        let plan = if changes.is_empty() {
            Plan::rest(msg!("node.as-it-should-be"))
        } else {
            let retaint = Action::update(
                node.with("spec.taints", taints),
                msg!("did.taint", taints = changes.join(", ")),
            );
            Plan::of(msg!("node.taints-differ"), [retaint])
        };
        plan.then(if self.is_lost() { self.mark_pods() } else { Vec::new() }).because(self.restraint())
    }

    fn report(&self, _done: &[Outcome]) -> Report {
        let (node, name) = (&self.node, self.node.name());
        let is_news = self.is_lost() && node.is_ready();
        let turn = match self.eviction {
            Eviction::From(from) if self.restraint().is_some() => Some(from),
            _ => None,
        };
        Report::default()
            .events(is_news.then(|| {
                Event::normal(node, "NodeNotReady", format!("Node {name} status is now: NodeNotReady"))
            }))
            .events(
                self.ready_pods
                    .iter()
                    .filter(|_| is_news)
                    .map(|pod| Event::warning(pod, "NodeNotReady", "Node is not ready".into())),
            )
            .requeue_at(self.deadline.filter(|_| !self.is_lost()), msg!("wait.not-ready", node = name))
            .requeue_at(turn, msg!("wait.taint", node = name))
    }
}
