//! The taint eviction controller.
//!
//! It wants no pod on a node whose NoExecute taint the pod does not tolerate. It watches taints and pods. It deletes
//! such a pod at once, or starts a countdown of its `tolerationSeconds`, which only the taint's removal stops.

use std::rc::Rc;

use crate::{
    api::{Json, Key, Millis, Node, Object, Pod, Taint, Text, condition, kind, time},
    apiserver::Change,
    runtime::{Action, Event, Observation, Observed, Outcome, Plan, Reconciler, Report, Summary, View},
};

const REASON: &str = "TaintManagerEviction";

pub struct TaintEviction;

struct TaintedPod {
    pod: Pod,
    /// The taint that it tolerates for the shortest time.
    taint: Taint,
    countdown: Countdown,
    now: Millis,
}

/// A pod whose countdown was running, and has no more reason to.
struct ReprievedPod(Pod);

/// It lives in the controller's memory alone, so it starts again if the controller does.
struct Countdown {
    since: Millis,
    length: Millis,
}

impl Countdown {
    /// Once it runs, a change of `tolerationSeconds` does not move its end.
    fn recall_or_start(memory: &Json, length: Millis, now: Millis) -> Countdown {
        // A save of the first release holds the start alone.
        let since = memory.get("since").int().or(memory.int()).unwrap_or(now);
        Countdown { since, length: memory.get("length").int().unwrap_or(length) }
    }

    fn to_memory(&self) -> Json {
        obj! {"since": self.since, "length": self.length}
    }

    fn end(&self) -> Millis {
        self.since + self.length
    }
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
                if change.alters(Node::taints) && change.versions().any(|node| evicts(&node.into())) =>
            {
                view.store.pods_on(object.name()).map(|pod| pod.key().clone()).collect()
            }
            kind::POD if change.alters(Object::spec) || change.is_deletion() => {
                let pod = Pod::from(object);
                // If its node went with it, it may still have a timer from that node's taint.
                let has_lost_its_node = change.is_deletion() && !pod.node().is_empty();
                if view.store.node(pod.node()).map_or(has_lost_its_node, |node| evicts(&node)) {
                    vec![object.key().clone()]
                } else {
                    Vec::new()
                }
            }
            _ => Vec::new(),
        }
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let pod = Pod::from(view.store.get(key).filter(|pod| !pod.is_deleting())?);
        let node = view.store.node(pod.node())?;
        let evicting = || node.taints().iter().filter(|taint| taint.evicts());
        let now = view.now;

        if let Some(taint) = evicting().find(|taint| !pod.tolerates(taint)).cloned() {
            return Some(Rc::new(TaintedPod {
                pod,
                taint,
                countdown: Countdown { since: now, length: 0 },
                now,
            }));
        }
        let limited = evicting().filter_map(|taint| Some((pod.toleration_of(taint)?.duration()?, taint)));
        let Some((length, taint)) = limited.min_by_key(|(length, _)| *length) else {
            return if view.memory.is_null() { None } else { Some(Rc::new(ReprievedPod(pod))) };
        };
        let countdown = Countdown::recall_or_start(view.memory, length, now);
        Some(Rc::new(TaintedPod { pod, taint: taint.clone(), countdown, now }))
    }
}

impl Observation for TaintedPod {
    fn summary(&self) -> Summary {
        Summary::of(msg!("evict.sees", pod = self.pod.name(), node = self.pod.node(), taint = self.taint))
            .counting(&[&self.pod])
    }

    fn diff(&self) -> Plan {
        let (pod, patience) = (&self.pod, time::age(self.countdown.length));
        if self.now < self.countdown.end() {
            return Plan::rest(msg!("evict.tolerates", pod = pod.name(), patience = patience));
        }
        let verdict = match self.countdown.length {
            0 => msg!("evict.intolerant"),
            _ => msg!("evict.time-up", patience = patience),
        };
        let why = condition::new(
            "DisruptionTarget",
            true,
            "DeletionByTaintManager",
            "Taint manager: deleting due to NoExecute taint",
        );
        let conditions = list![why.with("lastTransitionTime", time::stamp(self.now))];
        let mark = Action::patch_status(pod, obj! {"conditions": conditions}, msg!("did.mark-disrupted"));
        Plan::of(verdict, [mark]).then([Action::delete(pod).saying(msg!("did.evict"))])
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let pod = &self.pod;
        let message = format!("Marking for deletion Pod {}/{}", pod.namespace(), pod.name());
        Report::default()
            .events((!done.is_empty()).then(|| Event::normal(pod, REASON, &message)))
            .requeue_at(
                Some(self.countdown.end()).filter(|end| *end > self.now),
                msg!("wait.evict", pod = pod.name()),
            )
            .remember(self.countdown.to_memory())
    }
}

impl Observation for ReprievedPod {
    fn summary(&self) -> Summary {
        Summary::of(msg!("evict.sees-clear", pod = self.0.name(), node = self.0.node())).counting(&[&self.0])
    }

    fn diff(&self) -> Plan {
        Plan::rest(msg!("evict.cancelled"))
    }

    fn report(&self, _done: &[Outcome]) -> Report {
        let message = format!("Cancelling deletion of Pod {}/{}", self.0.namespace(), self.0.name());
        Report::default().events([Event::normal(&self.0, REASON, &message)])
    }
}
