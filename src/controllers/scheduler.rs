//! The scheduler: give every pod that has no node the best node that fits.

use std::rc::Rc;

use crate::{
    api::{Json, Key, Map, Millis, Node, Pod, Requests, Taint, Text, condition, kind, sorted, taint},
    apiserver::{Change, Event, Load},
    runtime::{
        Action, EVERYTHING, Observation, Observed, Outcome, Plan, Reconciler, Report, Request, Sight, View,
    },
};

pub struct Scheduler;

struct Seen {
    pod: Pod,
    nodes: usize,
    fitting: usize,
    best: Option<(Score, Node)>,
    /// How many nodes each objection rules out.
    objections: Map<Text, i64>,
    /// Nodes that would do if they were emptier.
    merely_full: usize,
    now: Millis,
}

/// Lower is better, field by field.
#[derive(PartialEq, PartialOrd)]
struct Score {
    discouraging_taints: usize,
    unmet_preferences: i64,
    siblings: i64,
    per_mille_used: i64,
}

fn is_waiting(pod: &Pod) -> bool {
    !pod.is_scheduled()
        && pod.is_active()
        && pod.at("spec.schedulerName").str() == super::name::SCHEDULER
        && !pod.has("spec.schedulingGates")
}

impl Reconciler for Scheduler {
    fn name(&self) -> Text {
        Text::Fixed(super::name::SCHEDULER)
    }

    /// A pod that fits nowhere is not retried until something happens that could make room.
    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        let may_make_room = match change.object().kind() {
            kind::NODE => change.touches("spec") || change.touches("metadata.labels"),
            kind::POD => {
                let pod = Pod::from(change.object());
                if change.new.is_some() && !pod.is_scheduled() && change.touches("spec") {
                    return vec![pod.key().clone()];
                }
                pod.is_scheduled()
                    && (change.new.is_none() || pod.is_finished() && change.touches("status.phase"))
            }
            _ => false,
        };
        if may_make_room && view.store.unscheduled_pods().next().is_some() {
            vec![EVERYTHING]
        } else {
            Vec::new()
        }
    }

    fn everything(&self, view: &View) -> Vec<Key> {
        let waiting: Vec<(Millis, Key)> =
            view.store.unscheduled_pods().map(|pod| (pod.created(), pod.key().clone())).collect();
        sorted(&waiting, &|left, right| left.0 < right.0).into_iter().map(|(_, key)| key).collect()
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let pod = Some(Pod::from(view.store.get(key)?)).filter(is_waiting)?;
        let needs = Needs::of(&pod);
        let mut seen = Seen {
            pod: pod.clone(),
            nodes: 0,
            fitting: 0,
            best: None,
            objections: Map::new(),
            merely_full: 0,
            now: view.now,
        };
        let (idle, mut refusals) = (Load::default(), Vec::new());
        for (node, load) in view.store.nodes_with_loads() {
            let load = load.unwrap_or(&idle);
            let objections = needs.objections(&node, load);
            seen.nodes += 1;
            if objections.is_empty() {
                seen.fitting += 1;
                let score = needs.score(&node, load);
                if seen.best.as_ref().is_none_or(|(best, _)| score < *best) {
                    seen.best = Some((score, node));
                }
            } else if seen.best.is_none() {
                seen.merely_full += usize::from(needs.objections(&node, &idle).is_empty());
                refusals.extend(objections);
            }
        }
        for objection in refusals.into_iter().filter(|_| seen.best.is_none()) {
            let count = seen.objections.get(objection).map_or(1, |count| count + 1);
            seen.objections.insert_mut(Text::Fixed(objection), count);
        }
        Some(Rc::new(seen))
    }

    fn is_in_controller_manager(&self) -> bool {
        false
    }
}

/// What a pod asks of a node, read once for all the nodes.
struct Needs<'a> {
    pod: &'a Pod,
    requests: Requests,
    is_choosy: bool,
    preferences: &'a [Json],
    /// Such as a GPU, which no node here has.
    exotic_resource: bool,
}

impl Needs<'_> {
    fn of(pod: &Pod) -> Needs<'_> {
        let mut requested =
            pod.containers().iter().flat_map(|container| container.at("resources.requests").entries());
        Needs {
            pod,
            requests: pod.requests(),
            is_choosy: pod.has("spec.nodeSelector") || pod.has("spec.affinity"),
            preferences: pod
                .at("spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution")
                .items(),
            exotic_resource: requested.any(|(name, amount)| name.contains('/') && amount.str() != "0"),
        }
    }

    /// Why the pod cannot go on this node, in the scheduler's words. The first filter that fails decides.
    fn objections(&self, node: &Node, load: &Load) -> Vec<&'static str> {
        let minds = |taint: &Taint| self.pod.toleration_of(taint).is_none();
        if node.is_cordoned() && minds(&Taint::new(taint::UNSCHEDULABLE, "NoSchedule")) {
            return vec!["node(s) were unschedulable"];
        }
        if node.taints().iter().any(|taint| taint.bars_new_pods() && minds(taint)) {
            return vec!["node(s) had untolerated taint(s)"];
        }
        if self.is_choosy && !node.suits(self.pod.get("spec")) {
            return vec!["node(s) didn't match Pod's node affinity/selector"];
        }
        let (wants, used, room) = (self.requests, load.requests, node.allocatable());
        let shortages = [
            (load.pods >= node.max_pods(), "Too many pods"),
            (wants.milli_cpu > 0 && used.milli_cpu + wants.milli_cpu > room.milli_cpu, "Insufficient cpu"),
            (wants.memory > 0 && used.memory + wants.memory > room.memory, "Insufficient memory"),
            (self.exotic_resource, "Insufficient extended resources"),
        ];
        if shortages.iter().all(|(is_short, _)| !is_short) {
            return Vec::new();
        }
        shortages.iter().filter(|(is_short, _)| *is_short).map(|(_, objection)| *objection).collect()
    }

    fn score(&self, node: &Node, load: &Load) -> Score {
        let unmet = self.preferences.iter().filter(|preferred| !node.meets(preferred.get("preference")));
        let room = node.allocatable();
        let share = |used: i64, of: i64| used * 1000 / of.max(1);
        Score {
            discouraging_taints: node
                .taints()
                .iter()
                .filter(|taint| self.pod.toleration_of(taint).is_none())
                .count(),
            unmet_preferences: unmet.map(|preferred| preferred.get("weight").count()).sum(),
            siblings: load.siblings_of(self.pod),
            per_mille_used: share(load.requests.milli_cpu, room.milli_cpu)
                + share(load.requests.memory, room.memory)
                + share(load.pods, node.max_pods()),
        }
    }
}

impl Observation for Seen {
    fn sight(&self) -> Sight {
        Sight::of(msg!("scheduler.sees", pod = self.pod.name(), fitting = self.fitting, nodes = self.nodes))
            .counting(std::slice::from_ref(&self.pod))
    }

    fn diff(&self) -> Plan {
        let Some((_, node)) = &self.best else {
            let mut status = self.pod.get("status").clone();
            condition::set(
                &mut status,
                condition::new("PodScheduled", false, "Unschedulable", &self.refusal()),
                self.now,
            );
            let is_news = status != *self.pod.get("status");
            let mark = is_news.then(|| Action::set_status(&self.pod, status, msg!("did.unschedulable")));
            return Plan::of(msg!("scheduler.no-room", why = self.tally()), mark);
        };
        let request = Request::Bind(self.pod.0.clone(), node.key().name.clone());
        let verdict = msg!("scheduler.picks", node = node.name());
        Plan::of(verdict, [Action { request, says: msg!("did.bind", node = node.name()) }])
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let pod = &self.pod;
        Report::default().events(match &self.best {
            None => Some(Event::warning(pod, "FailedScheduling", self.refusal())),
            Some((_, node)) => done.iter().all(|outcome| outcome.result.is_ok()).then(|| {
                let message =
                    format!("Successfully assigned {}/{} to {}", pod.namespace(), pod.name(), node.name());
                Event::normal(pod, "Scheduled", message)
            }),
        })
    }
}

fn histogram(counts: &mut dyn Iterator<Item = (&str, i64)>) -> String {
    let lines: Vec<String> =
        counts.filter(|(_, count)| *count > 0).map(|(why, count)| format!("{count} {why}")).collect();
    sorted(&lines, &|left, right| left < right).join(", ")
}

impl Seen {
    fn tally(&self) -> String {
        histogram(&mut self.objections.iter().map(|(why, count)| (&**why, *count)))
    }

    /// Every pod here has the same priority, so preemption never finds a victim.
    fn refusal(&self) -> String {
        if self.nodes == 0 {
            return "no nodes available to schedule pods".into();
        }
        let preemption = [
            ("No preemption victims found for incoming pod", self.merely_full as i64),
            ("Preemption is not helpful for scheduling", (self.nodes - self.merely_full) as i64),
        ];
        let (nodes, tally, preemption) = (self.nodes, self.tally(), histogram(&mut preemption.into_iter()));
        format!(
            "0/{nodes} nodes are available: {tally}. no new claims to deallocate, \
            preemption: 0/{nodes} nodes are available: {preemption}."
        )
    }
}
