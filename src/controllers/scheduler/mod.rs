//! The scheduler.
//!
//! It wants a node for every pod. It watches pods that have none, and whatever might make room for one. It filters
//! out the nodes where the pod does not fit, scores the rest, and binds the pod to the best.

mod fit;

use std::{collections::BTreeMap, rc::Rc};

use self::fit::{Needs, Score};
use crate::{
    api::{Key, Millis, Node, Object, Pod, Sort, Text, condition, kind},
    apiserver::{Change, Load, Request, Store},
    runtime::{
        Action, EVERYTHING, Event, Observation, Observed, Outcome, Plan, Reconciler, Report, Summary, View,
    },
};

pub struct Scheduler;

struct UnscheduledPod {
    pod: Pod,
    nodes: usize,
    fitting: usize,
    choice: Result<Node, NoRoom>,
    now: Millis,
}

#[derive(Default)]
struct NoRoom {
    /// How many nodes each objection rules out.
    objections: BTreeMap<String, usize>,
    /// Nodes that would do if they were emptier.
    merely_full: usize,
}

fn is_waiting(pod: &Pod) -> bool {
    !pod.is_scheduled()
        && pod.is_active()
        && pod.scheduler_name() == super::name::SCHEDULER
        && !pod.has_scheduling_gates()
}

impl Reconciler for Scheduler {
    fn name(&self) -> Text {
        Text::Fixed(super::name::SCHEDULER)
    }

    fn is_in_controller_manager(&self) -> bool {
        false
    }

    /// A pod that fits nowhere is not retried until something happens that could make room.
    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        let may_make_room = match change.object().kind() {
            kind::NODE => {
                change.alters(Object::spec)
                    || change.alters(Object::labels)
                    || change.alters(Node::all_allocatable)
            }
            kind::POD => {
                let pod = Pod::from(change.object());
                if !change.is_removal() && !pod.is_scheduled() && change.alters(Object::spec) {
                    return vec![pod.key().clone()];
                }
                pod.is_scheduled() && (change.is_removal() || pod.is_finished() && change.alters(Pod::phase))
            }
            _ => false,
        };
        if may_make_room && view.store.unscheduled_pods().next().is_some() {
            vec![EVERYTHING]
        } else {
            Vec::new()
        }
    }

    /// The pod that has waited longest is first.
    fn everything(&self, view: &View) -> Vec<Key> {
        let mut waiting: Vec<Pod> = view.store.unscheduled_pods().collect();
        waiting.order_by(|pod| pod.created());
        waiting.iter().map(|pod| pod.key().clone()).collect()
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let pod = Some(Pod::from(view.store.get(key)?)).filter(is_waiting)?;
        let (needs, idle) = (Needs::of(&pod, view.store), Load::default());
        let mut fitting = 0;
        let mut best: Option<(Score, Node)> = None;
        for (node, load) in candidates(&pod, view.store) {
            let load = load.unwrap_or(&idle);
            if needs.objections(&node, load).is_empty() {
                fitting += 1;
                let score = needs.score(&node, load);
                if best.as_ref().is_none_or(|(best, _)| score < *best) {
                    best = Some((score, node));
                }
            }
        }
        let choice = best.map(|(_, node)| node).ok_or_else(|| NoRoom::for_pod(&needs, view.store));
        Some(Rc::new(UnscheduledPod {
            nodes: view.store.count(kind::NODE),
            fitting,
            choice,
            now: view.now,
            pod: pod.clone(),
        }))
    }
}

/// The nodes that are worth a look. For a DaemonSet's pod there is only one.
fn candidates<'a>(pod: &Pod, store: &'a Store) -> Box<dyn Iterator<Item = (Node, Option<&'a Load>)> + 'a> {
    match pod.pinned_node() {
        Some(name) => Box::new(store.node(name).map(|node| (node, store.load(name))).into_iter()),
        None => Box::new(store.nodes_with_loads()),
    }
}

impl NoRoom {
    fn for_pod(needs: &Needs, store: &Store) -> NoRoom {
        let (mut no_room, idle) = (NoRoom::default(), Load::default());
        for (node, load) in store.nodes_with_loads() {
            for objection in needs.objections(&node, load.unwrap_or(&idle)) {
                *no_room.objections.entry(objection.in_schedulers_words()).or_default() += 1;
            }
            no_room.merely_full += usize::from(needs.objections(&node, &idle).is_empty());
        }
        no_room
    }

    fn tally(&self) -> String {
        histogram(self.objections.iter().map(|(why, count)| (why.as_str(), *count)).collect())
    }

    /// Every pod here has the same priority, so preemption never finds a victim.
    fn message(&self, nodes: usize) -> String {
        if nodes == 0 {
            return "no nodes available to schedule pods".into();
        }
        let preemption = histogram(vec![
            ("No preemption victims found for incoming pod", self.merely_full),
            ("Preemption is not helpful for scheduling", nodes - self.merely_full),
        ]);
        format!(
            "0/{nodes} nodes are available: {}. no new claims to deallocate, \
            preemption: 0/{nodes} nodes are available: {preemption}.",
            self.tally()
        )
    }
}

fn histogram(counts: Vec<(&str, usize)>) -> String {
    let mut lines: Vec<String> =
        counts.iter().filter(|(_, count)| *count > 0).map(|(why, count)| format!("{count} {why}")).collect();
    lines.order();
    lines.join(", ")
}

impl Observation for UnscheduledPod {
    fn summary(&self) -> Summary {
        Summary::of(msg!("scheduler.sees", pod = self.pod.name(), fitting = self.fitting, nodes = self.nodes))
            .counting(&[&self.pod])
    }

    fn diff(&self) -> Plan {
        let pod = &self.pod;
        match &self.choice {
            Ok(node) => {
                let bind =
                    Action::new(Request::bind(pod, &node.key().name), msg!("did.bind", node = node.name()));
                Plan::of(msg!("scheduler.picks", node = node.name()), [bind])
            }
            Err(no_room) => {
                let unschedulable =
                    condition::new("PodScheduled", false, "Unschedulable", &no_room.message(self.nodes));
                let status = pod.status_with(unschedulable, self.now);
                let mark = (status != *pod.status())
                    .then(|| Action::set_status(pod, status, msg!("did.unschedulable")));
                Plan::of(msg!("scheduler.no-room", why = no_room.tally()), mark)
            }
        }
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let pod = &self.pod;
        let event = match &self.choice {
            Ok(_) if done.iter().any(|outcome| outcome.result.is_err()) => return Report::default(),
            Ok(node) => {
                let message =
                    format!("Successfully assigned {}/{} to {}", pod.namespace(), pod.name(), node.name());
                Event::normal(pod, "Scheduled", &message)
            }
            Err(no_room) => Event::warning(pod, "FailedScheduling", &no_room.message(self.nodes)),
        };
        Report::default().events([event])
    }
}
