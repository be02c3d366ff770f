//! The kubelets of all nodes.
//!
//! Each wants the pods that are bound to its node running, and truly reported. It watches those pods, the objects
//! that they read and its own Node, and it hears from its machine when a container ends or a probe changes its
//! verdict. It starts and stops containers, writes the pods' status, and confirms a deletion. A dead one does nothing.

mod admission;
mod config;
mod own_node;
mod start;
mod status;
mod sync;

use std::rc::Rc;

pub use self::own_node::new_node;
use self::{own_node::OwnNode, sync::Sync};
use crate::{
    api::{Json, Key, Millis, Node, Pod, Text, kind},
    apiserver::{Change, Store},
    node::{ContainerRuntime, Machines},
    runtime::{Action, Event, Observation, Observed, Outcome, Plan, Reconciler, Report, Summary, View},
};

pub struct Kubelet;

impl Reconciler for Kubelet {
    fn name(&self) -> Text {
        Text::Fixed(super::name::KUBELET)
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        let Some(object) = &change.new else { return Vec::new() };
        let concerns_it = match object.kind() {
            kind::CONFIG_MAP | kind::SECRET | kind::CLAIM => return view.machines.readers_of(object.key()),
            kind::NODE => view.machines.is_running(object.name()) && !Node::from(object).is_ready(),
            kind::POD => view.machines.is_running(Pod::from(object).node()) && needs_a_look(change, view),
            _ => false,
        };
        if concerns_it { vec![object.key().clone()] } else { Vec::new() }
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let object = view.store.get(key)?;
        if object.kind() == kind::NODE {
            let node =
                OwnNode { node: object.into(), address: view.machines.address(object.name()), now: view.now };
            return view.machines.is_running(object.name()).then(|| Rc::new(node) as _);
        }
        let pod = Some(Pod::from(object)).filter(|pod| view.machines.is_running(pod.node()))?;
        let sandbox = view.machines.sandbox(key);
        let rejection = sandbox.is_none().then(|| admission::rejection(&pod, view)).flatten();
        let sync = if rejection.is_some() { Sync::default() } else { sync::decide(&pod, view) };
        let status = match &rejection {
            Some(rejection) => rejection.status(&pod, view.now),
            None if sync.orders.is_empty() => status::of(&pod, view.machines, view.now),
            // It is worked out when the orders have been carried out.
            None => Json::Null,
        };
        let is_cleared = sandbox.is_none_or(|sandbox| sandbox.running().next().is_none());
        Some(Rc::new(OwnPod { pod, sync, status, is_cleared, rejection }))
    }

    fn is_in_controller_manager(&self) -> bool {
        false
    }
}

/// Most changes to a pod are the kubelet's own reports.
fn needs_a_look(change: &Change, view: &View) -> bool {
    let (Some(old), pod) = (change.old.as_ref().map(Pod::from), Pod::from(change.object())) else {
        return true;
    };
    let is_contradicted = !pod.is_ready() && pod.condition("ContainersReady").holds();
    let is_relabelled = old.labels() != pod.labels() || old.annotations() != pod.annotations();
    old.spec() != pod.spec()
        || old.deletion_grace_seconds() != pod.deletion_grace_seconds()
        || is_contradicted
        || pod.readiness_gates().any(|gate| old.condition(gate).holds() != pod.condition(gate).holds())
        || is_relabelled && !view.machines.readers_of(pod.key()).is_empty()
}

struct OwnPod {
    pod: Pod,
    sync: Sync,
    /// What is true of the pod now.
    status: Json,
    /// None of its containers is running.
    is_cleared: bool,
    rejection: Option<admission::Rejection>,
}

impl Observation for OwnPod {
    fn summary(&self) -> Summary {
        let pod = &self.pod;
        Summary::of(msg!("kubelet.sees", pod = pod.name(), node = pod.node(), status = pod.status_word()))
            .counting(std::slice::from_ref(pod))
    }

    fn diff(&self) -> Plan {
        let OwnPod { pod, sync, status, .. } = self;
        if !sync.orders.is_empty() {
            return Plan { orders: sync.orders.clone(), ..Plan::rest(sync.verdict.clone()) };
        }
        let says = match &self.rejection {
            Some(rejection) => msg!("did.reject", resource = rejection.reason),
            None => status::news(pod, status),
        };
        let report = (status != pod.status()).then(|| Action::set_status(pod, status.clone(), says));
        let awaits_removal = pod.deletion_grace_seconds().is_some_and(|grace| grace > 0);
        match report {
            _ if awaits_removal && self.is_cleared => Plan::of(msg!("kubelet.stopped"), report)
                .then([Action::delete_at_once(pod).saying(msg!("did.remove"))]),
            Some(report) => Plan::of(msg!("kubelet.differs"), [report]),
            None if awaits_removal => Plan::rest(msg!("kubelet.stopping")),
            None => Plan::rest(msg!("kubelet.as-reported")),
        }
    }

    fn report_afresh(&self, _done: &[Outcome], view: &View) -> Report {
        let current = view.store.get(self.pod.key()).filter(|_| !self.sync.orders.is_empty()).map(Pod::from);
        let report = current.map(|pod| Report::status(&pod, status::of(&pod, view.machines, view.now)));
        let refusal = self.rejection.iter().map(|it| Event::warning(&self.pod, it.reason, &it.message));
        Report { requeue: self.sync.next.clone(), ..report.unwrap_or_default() }
            .events(refusal.chain(self.sync.events.iter().cloned()))
            .remember(self.sync.refresh_at)
    }
}

/// Gives a sandbox to a pod that was admitted and has none, and says what its status is then.
pub fn take_over(pod: &Pod, machines: &mut Machines, store: &Store, now: Millis) -> Option<Json> {
    if !pod.is_admitted()
        || pod.is_finished()
        || machines.sandbox(pod.key()).is_some()
        || !machines.exists(pod.node())
    {
        return None;
    }
    let reader = config::Reader { pod, store, ip: pod.ip(), host_ip: &machines.address(pod.node()) };
    let mut runtime = ContainerRuntime::new(machines, store, now);
    runtime.adopt(pod, config::sources(pod), &|container| reader.env(container).unwrap_or_default());
    runtime.finish();
    machines.is_running(pod.node()).then(|| status::of(pod, machines, now))
}
