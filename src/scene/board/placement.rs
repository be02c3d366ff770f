//! What the scheduler weighs in a node's column: how much of the node is requested, and how it fared for a pod.

use crate::{
    api::{Node, Text},
    apiserver::Store,
    controllers::name,
    runtime::{Ballot, Filter, Phase, total},
    scene::followed::Followed,
};

/// Percent of what is allocatable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Requested {
    pub cpu: i64,
    pub memory: i64,
}

/// One line of a node's ballot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Passed(Filter),
    Failed(Filter),
    /// The node was out before this line, or Diff is yet to come.
    Blank,
    Score {
        points: i64,
        has_won: bool,
    },
}

impl Requested {
    pub(super) fn of(store: &Store, node: &Node) -> Requested {
        let requests = store.load(node.name()).map(|load| load.requests).unwrap_or_default();
        let percent =
            |part: i64, whole: i64| (i128::from(part) * 100 / i128::from(whole.max(1))).min(999) as i64;
        Requested {
            cpu: percent(requests.milli_cpu, node.capacity().milli_cpu),
            memory: percent(requests.memory, node.capacity().memory),
        }
    }
}

/// Until a pod asks for something, the nodes' heads stay as plain as on the first screen.
pub(super) fn is_anything_requested(store: &Store) -> bool {
    let mut loads = store.nodes_with_loads().filter_map(|(_, load)| load);
    loads.any(|load| load.requests.milli_cpu > 0 || load.requests.memory > 0)
}

/// The lines of a node while the scheduler is followed. Without room for all, there is only the one that decides.
pub(super) fn marks(followed: &Followed, node: &Text, max_lines: usize) -> Vec<Mark> {
    let Some(pass) = followed.pass.filter(|pass| pass.controller == name::SCHEDULER) else {
        return Vec::new();
    };
    let Some(ballot) = &pass.summary.ballot else { return Vec::new() };
    let mut marks = all_marks(ballot, node, pass.verdict.value("node"));
    if marks.len() > max_lines {
        marks = vec![marks.into_iter().rfind(|mark| *mark != Mark::Blank).unwrap_or(Mark::Blank)];
    }
    // The lines keep their room between passes, or the rows would jump at every step.
    let is_on_show = match followed.phase {
        Some(phase) => phase != Phase::Observe,
        None => followed.object().is_some_and(|pod| !pod.has("spec.nodeName")),
    };
    if !is_on_show {
        marks.fill(Mark::Blank);
    }
    marks
}

/// One for each filter of the ballot, and one for the score.
pub fn all_marks(ballot: &Ballot, node: &str, winner: &str) -> Vec<Mark> {
    let Some((_, result)) = ballot.nodes.iter().find(|(name, _)| *name == node) else {
        return vec![Mark::Blank; ballot.filters.len() + 1];
    };
    let at_filter = |filter: &Filter| match result {
        Err(failed) if filter == failed => Mark::Failed(*filter),
        Err(failed) if filter > failed => Mark::Blank,
        _ => Mark::Passed(*filter),
    };
    let score =
        result.map_or(Mark::Blank, |scores| Mark::Score { points: total(&scores), has_won: node == winner });
    ballot.filters.iter().map(at_filter).chain([score]).collect()
}
