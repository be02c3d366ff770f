//! One round of the scheduler for one pod: every node through the filters, and those that are left through the scores.

use std::{collections::BTreeMap, rc::Rc};

use super::{
    filter::Needs,
    objection::Objection,
    preemption::Preemption,
    score::{self, Candidate},
};
use crate::{
    api::{Key, Node, Pod, Sort, Text, kind},
    apiserver::{Load, Store},
    runtime::{Action, Ballot, Scores},
};

/// Every pass is kept in the trace, so its ballot must not grow with the cluster.
const MAX_LISTED_NODES: usize = 8;

pub struct Weighing {
    pub nodes: usize,
    pub fitting: usize,
    pub choice: Choice,
    pub ballot: Option<Rc<Ballot>>,
}

pub enum Choice {
    Node(Text),
    /// The pod is to go on this node once its claims have volumes there.
    VolumesFirst {
        node: Text,
        claim: Key,
        reservations: Vec<Action>,
    },
    /// No node was looked at.
    ClaimInTheWay(String),
    NoRoom(NoRoom),
}

pub struct NoRoom {
    /// How many nodes each reason rules out.
    pub tally: String,
    pub preemption: Preemption,
}

type Refusal<'a> = (Node, &'a Load, Objection);

impl Weighing {
    pub fn of(pod: &Pod, store: &Store) -> Weighing {
        let nodes = store.count(kind::NODE);
        let needs = match Needs::of(pod, store) {
            Ok(needs) => needs,
            Err(why) => {
                return Weighing { nodes, fitting: 0, choice: Choice::ClaimInTheWay(why), ballot: None };
            }
        };
        let idle = Load::default();
        // A pod that can go on only one node, or for which one was cleared, tries that before all the others.
        let favourite = pod.pinned_node().unwrap_or(pod.nominated_node());
        let favourite = store.node(favourite).map(|node| (node, store.load(favourite)));
        let (mut fitting, mut refusals) = filter(&needs, &mut favourite.into_iter(), &idle);
        if fitting.is_empty() {
            (fitting, refusals) = filter(&needs, &mut store.nodes_with_loads(), &idle);
        }
        let scores = score::score(&needs, &fitting);
        let best = score::best(pod, &fitting, &scores);
        let choice = match (best.map(|index| &fitting[index].0), needs.volumes.awaited()) {
            (Some(node), None) => Choice::Node(node.key().name.clone()),
            (Some(node), Some(claim)) => {
                let reservations = needs.volumes.reservations(node).unwrap_or_default();
                Choice::VolumesFirst { node: node.key().name.clone(), claim, reservations }
            }
            (None, _) => Choice::NoRoom(NoRoom {
                tally: histogram(&mut refusals.iter().flat_map(|(.., objection)| &objection.reasons)),
                preemption: Preemption::seek(&needs, &refusals),
            }),
        };
        let ballot = Some(Rc::new(ballot(&needs, &fitting, &scores, best, &refusals)));
        Weighing { nodes, fitting: fitting.len(), choice, ballot }
    }

    /// What the pod's condition and its Event say, if it got no node.
    pub fn refusal(&self) -> String {
        let none = format!("0/{} nodes are available", self.nodes);
        let NoRoom { tally, preemption } = match &self.choice {
            _ if self.nodes == 0 => return "no nodes available to schedule pods".into(),
            Choice::NoRoom(no_room) => no_room,
            Choice::ClaimInTheWay(why) => return format!("{none}: {why}. not found"),
            Choice::Node(_) | Choice::VolumesFirst { .. } => return String::new(),
        };
        let sequel = match preemption {
            Preemption::Found(_) => return format!("{none}: {tally}."),
            Preemption::UnderWay => "not eligible due to a terminating pod on the nominated node".to_owned(),
            Preemption::Forbidden => "not eligible due to preemptionPolicy=Never".to_owned(),
            Preemption::Useless(reasons) => format!("{none}: {}", histogram(&mut reasons.iter())),
        };
        format!("{none}: {tally}. no new claims to deallocate, preemption: {sequel}.")
    }
}

fn filter<'a>(
    needs: &Needs,
    nodes: &mut dyn Iterator<Item = (Node, Option<&'a Load>)>,
    idle: &'a Load,
) -> (Vec<Candidate<'a>>, Vec<Refusal<'a>>) {
    let (mut fitting, mut refusals) = (Vec::new(), Vec::new());
    for (node, load) in nodes {
        let load = load.unwrap_or(idle);
        match needs.objection(&node, load, &[]) {
            None => fitting.push((node, load)),
            Some(objection) => refusals.push((node, load, objection)),
        }
    }
    (fitting, refusals)
}

fn ballot(
    needs: &Needs,
    fitting: &[Candidate],
    scores: &[Scores],
    best: Option<usize>,
    refusals: &[Refusal],
) -> Ballot {
    let listed =
        (0..fitting.len().min(MAX_LISTED_NODES)).chain(best.filter(|best| *best >= MAX_LISTED_NODES));
    let refused = refusals.iter().take(MAX_LISTED_NODES);
    let mut filters = needs.filters();
    filters.extend(refused.clone().map(|(.., objection)| objection.filter));
    filters.order();
    filters.dedup();
    let passed = listed.map(|index| (fitting[index].0.key().name.clone(), Ok(scores[index])));
    let failed = refused.map(|(node, _, objection)| (node.key().name.clone(), Err(objection.filter)));
    Ballot { filters, nodes: passed.chain(failed).collect() }
}

fn histogram(reasons: &mut dyn Iterator<Item = &Text>) -> String {
    let mut counts: BTreeMap<Text, i64> = BTreeMap::new();
    reasons.for_each(|reason| *counts.entry(reason.clone()).or_default() += 1);
    let mut lines: Vec<String> = counts.iter().map(|(why, count)| format!("{count} {why}")).collect();
    lines.order();
    lines.join(", ")
}
