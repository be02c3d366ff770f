//! Taint eviction: delete a pod once it has been on a NoExecute node for longer than it tolerates.

use std::rc::Rc;

use crate::{
    api::{
        Key, Millis, Node, Pod, Taint, Text, kind,
        time::{self, SECOND},
    },
    apiserver::{Change, Event},
    runtime::{Action, Observation, Observed, Outcome, Plan, Reconciler, Report, Sight, View},
};

pub struct TaintEviction;

struct Seen {
    pod: Pod,
    /// The taint that it tolerates for the shortest time, and that time.
    taint: Taint,
    patience: Millis,
    /// The countdown starts when this controller first sees the taint, and starts again if it restarts.
    since: Millis,
    now: Millis,
}

fn evicts(node: &Node) -> bool {
    node.taints().iter().any(Taint::evicts)
}

impl Reconciler for TaintEviction {
    fn name(&self) -> Text {
        Text::Fixed(super::name::TAINT_EVICTION)
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        let object = change.object();
        match object.kind() {
            kind::NODE
                if change.touches("spec.taints") && change.versions().any(|node| evicts(&node.into())) =>
            {
                view.store.pods_on(object.name()).map(|pod| pod.key().clone()).collect()
            }
            kind::POD if change.touches("spec") || change.touches("metadata.deletionTimestamp") => {
                let is_tainted = view.store.node(Pod::from(object).node()).is_some_and(|node| evicts(&node));
                if is_tainted { vec![object.key().clone()] } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let pod = Some(Pod::from(view.store.get(key)?)).filter(|pod| !pod.is_deleting())?;
        let node = view.store.node(pod.node())?;
        let patience = |taint: &Taint| match pod.toleration_of(taint) {
            Some(toleration) => {
                Some(toleration.get("tolerationSeconds").int()?.clamp(0, time::END / SECOND) * SECOND)
            }
            None => Some(0),
        };
        let limits = node
            .taints()
            .iter()
            .filter(|taint| taint.evicts())
            .filter_map(|taint| Some((patience(taint)?, taint.clone())));
        let (patience, taint) = limits.min_by_key(|(patience, _)| *patience)?;
        Some(Rc::new(Seen {
            taint,
            patience,
            since: view.memory.int().unwrap_or(view.now),
            now: view.now,
            pod,
        }))
    }
}

impl Seen {
    fn is_due(&self) -> bool {
        self.now >= self.since + self.patience
    }
}

impl Observation for Seen {
    fn sight(&self) -> Sight {
        Sight::of(msg!("evict.sees", pod = self.pod.name(), node = self.pod.node(), taint = self.taint))
            .counting(std::slice::from_ref(&self.pod))
    }

    fn diff(&self) -> Plan {
        let (patience, evict) =
            (time::age(self.patience), [Action::delete(&self.pod).saying(msg!("did.evict"))]);
        match self.is_due() {
            true if self.patience == 0 => Plan::of(msg!("evict.intolerant"), evict),
            true => Plan::of(msg!("evict.time-up", patience = patience), evict),
            false => Plan::rest(msg!("evict.tolerates", pod = self.pod.name(), patience = patience)),
        }
    }

    fn report(&self, _done: &[Outcome]) -> Report {
        let pod = &self.pod;
        let message = || format!("Marking for deletion Pod {}/{}", pod.namespace(), pod.name());
        Report::default()
            .events(self.is_due().then(|| Event::normal(pod, "TaintManagerEviction", message())))
            .requeue_at(
                (!self.is_due()).then_some(self.since + self.patience),
                msg!("wait.evict", pod = pod.name()),
            )
            .remember(self.since)
    }
}
