//! The scheduler.
//!
//! It wants a node for every pod. It watches pods that have none, and whatever might make room for one. It filters
//! out the nodes where the pod may not go, scores the rest, and binds the pod to the best. If none is left, it looks
//! for pods of a lower priority to preempt.

mod choice;
mod filter;
mod neighbours;
mod objection;
mod preemption;
mod score;
mod volumes;

use std::rc::Rc;

use self::{
    choice::{Choice, NoRoom, Weighing},
    preemption::{Preemption, Victims},
};
use crate::{
    api::{Json, Key, Millis, Node, Object, Pod, Sort, Text, condition, kind},
    apiserver::{Change, Request},
    runtime::{
        Action, EVERYTHING, Event, Observation, Observed, Outcome, Plan, Reconciler, Report, Summary, View,
    },
};

pub struct Scheduler;

struct UnscheduledPod {
    pod: Pod,
    weighing: Weighing,
    now: Millis,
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
                if !change.is_removal()
                    && !pod.is_scheduled()
                    && (change.alters(Object::spec) || change.alters(Object::labels))
                {
                    return vec![pod.key().clone()];
                }
                pod_may_make_room(change, &pod, view)
            }
            kind::CLAIM => {
                let waiting = view.store.users_of(change.object().key()).filter(is_waiting);
                return waiting.map(|pod| pod.key().clone()).collect();
            }
            kind::VOLUME | kind::STORAGE_CLASS => !change.is_removal(),
            _ => false,
        };
        if may_make_room && view.store.unscheduled_pods().next().is_some() {
            vec![EVERYTHING]
        } else {
            Vec::new()
        }
    }

    /// The highest priority is first, and then the pod that has waited longest.
    fn everything(&self, view: &View) -> Vec<Key> {
        let mut waiting: Vec<Pod> = view.store.unscheduled_pods().collect();
        waiting.order_by(|pod| (-pod.priority(), pod.created()));
        waiting.iter().map(|pod| pod.key().clone()).collect()
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let pod = Some(Pod::from(view.store.get(key)?)).filter(is_waiting)?;
        Some(Rc::new(UnscheduledPod { weighing: Weighing::of(&pod, view.store), pod, now: view.now }))
    }
}

fn pod_may_make_room(change: &Change, pod: &Pod, view: &View) -> bool {
    let is_gone = change.is_removal() || pod.is_finished() && change.alters(Pod::phase);
    if !pod.is_scheduled() {
        // The room that was kept for it is free again.
        let was_nominated =
            change.old.as_ref().is_some_and(|old| !Pod::from(old).nominated_node().is_empty());
        return was_nominated && change.alters(Pod::nominated_node);
    }
    is_gone
        || view.store.has_unplaced_pod_with_neighbour_rules()
            && (change.alters(Pod::node) || change.is_deletion())
        || change.old.is_some() && change.alters(Object::labels)
}

impl Observation for UnscheduledPod {
    fn summary(&self) -> Summary {
        let Weighing { fitting, nodes, ballot, .. } = &self.weighing;
        let seen =
            Summary::of(msg!("scheduler.sees", pod = self.pod.name(), fitting = fitting, nodes = nodes));
        Summary { ballot: ballot.clone(), ..seen.counting(&[&self.pod]) }
    }

    fn diff(&self) -> Plan {
        match &self.weighing.choice {
            Choice::Node(node) => {
                let bind = Action::new(Request::bind(&self.pod, node), msg!("did.bind", node = node));
                Plan::of(msg!("scheduler.picks", node = node), [bind])
            }
            Choice::VolumesFirst { node, claim, reservations } => Plan::of(
                msg!("scheduler.volumes-first", node = node, claim = claim.name),
                reservations.clone(),
            ),
            Choice::ClaimInTheWay(why) => {
                Plan::of(msg!("scheduler.claim", why = why), self.mark_unschedulable(""))
            }
            Choice::NoRoom(no_room) => self.without_room(no_room),
        }
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let pod = &self.pod;
        let mut events = Vec::new();
        match &self.weighing.choice {
            Choice::Node(node) if done.iter().all(|outcome| outcome.result.is_ok()) => {
                let message = format!("Successfully assigned {}/{} to {node}", pod.namespace(), pod.name());
                events.push(Event::normal(pod, "Scheduled", &message));
            }
            Choice::Node(_) | Choice::VolumesFirst { .. } => {}
            _ => events.push(Event::warning(pod, "FailedScheduling", &self.weighing.refusal())),
        }
        for victim in done
            .iter()
            .filter(|outcome| outcome.is_delete())
            .filter_map(|outcome| outcome.result.as_ref().ok())
        {
            let message = format!("Preempted by pod {} on node {}", pod.uid(), Pod::from(victim).node());
            events.push(Event::normal(victim, "Preempted", &message));
        }
        Report::default().events(events)
    }
}

impl UnscheduledPod {
    fn without_room(&self, no_room: &NoRoom) -> Plan {
        let verdict = msg!("scheduler.no-room", why = no_room.tally);
        match &no_room.preemption {
            Preemption::Found(victims) => self.preempt(victims),
            Preemption::UnderWay => {
                let node = self.pod.nominated_node();
                Plan::of(msg!("scheduler.awaits-victims", on = node), self.mark_unschedulable(node))
            }
            Preemption::Forbidden | Preemption::Useless(_) => Plan::of(verdict, self.mark_unschedulable("")),
        }
    }

    /// The pod is not bound yet. The node is only kept for it until the victims have stopped.
    fn preempt(&self, Victims { node, pods, .. }: &Victims) -> Plan {
        let message = "default-scheduler: preempting to accommodate a higher priority pod";
        let why = condition::new("DisruptionTarget", true, "PreemptionByScheduler", message);
        let mark = |victim: &Pod| {
            Action::set_status(victim, victim.status_with(why.clone(), self.now), msg!("did.mark-disrupted"))
        };
        let delete =
            |victim: &Pod| Action::delete(victim).saying(msg!("did.preempt", priority = victim.priority()));
        let verdict =
            msg!("scheduler.preempts", n = pods.len(), on = node.name(), priority = self.pod.priority());
        Plan::of(verdict, pods.iter().map(mark))
            .then(pods.iter().map(delete))
            .then(self.mark_unschedulable(node.name()))
    }

    fn mark_unschedulable(&self, nominated_node: &str) -> Option<Action> {
        let unschedulable = condition::new("PodScheduled", false, "Unschedulable", &self.weighing.refusal());
        let status = self.pod.status_with(unschedulable, self.now);
        let status = status.with("nominatedNodeName", Json::from(nominated_node).omit_empty());
        let says = match nominated_node {
            "" => msg!("did.unschedulable"),
            node => msg!("did.nominate", node = node),
        };
        (status != *self.pod.status()).then(|| Action::set_status(&self.pod, status, says))
    }
}
