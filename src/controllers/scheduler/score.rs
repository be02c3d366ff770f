//! The scores: which of the nodes that will do is best.

use std::collections::BTreeSet;

use super::filter::Needs;
use crate::{
    api::{Capacity, Node, Pod, Requests, kind},
    apiserver::Load,
    runtime::{Scores, total},
};

const BEST: i64 = 100;
/// The skew over nodes that the scheduler asks of a workload's pods, if they have no constraints of their own.
const DEFAULT_MAX_SKEW: i64 = 3;

pub type Candidate<'a> = (Node, &'a Load);

/// Each criterion gives the best of the nodes up to 100, so that the weights mean the same in any cluster.
pub fn score(needs: &Needs, nodes: &[Candidate]) -> Vec<Scores> {
    let pod = needs.pod;
    let each =
        |measure: &dyn Fn(&Node) -> i64| nodes.iter().map(|(node, _)| measure(node)).collect::<Vec<i64>>();
    let intolerance = |node: &Node| node.taints().iter().filter(|taint| !pod.tolerates(taint)).count() as i64;
    let preference = |node: &Node| {
        pod.node_preferences().filter(|(term, _)| term.matches(node)).map(|(_, weight)| weight).sum()
    };

    let taints = share_of_most(each(&intolerance));
    // A criterion that has nothing to say about this pod is skipped, and gives every node 0.
    let preferences = pod.node_preferences().next().map(|_| share_of_most(each(&preference)));
    let spread = crowding(needs, nodes).map(spread);
    let attraction =
        needs.neighbours.has_rules().then(|| place_in_range(each(&|node| needs.neighbours.attraction(node))));

    let assumed = pod.assumed_requests(needs.requests);
    let scores = nodes.iter().enumerate().map(|(index, (node, load))| {
        let own = |scores: &Option<Vec<i64>>| scores.as_ref().map_or(0, |scores| scores[index]);
        let capacity = node.capacity();
        [
            points(BEST - taints[index]),
            points(own(&preferences)),
            points(own(&spread)),
            points(own(&attraction)),
            points(room(assumed, capacity, load)),
            points(balance(needs.requests, capacity, load)),
        ]
    });
    scores.collect()
}

fn points(score: i64) -> u8 {
    score.clamp(0, BEST) as u8
}

/// The place of the winner. Kubernetes draws lots between equals. Here the emptier wins, and then the first.
pub fn best(pod: &Pod, nodes: &[Candidate], scores: &[Scores]) -> Option<usize> {
    let totals: Vec<i64> = scores.iter().map(total).collect();
    let highest = *totals.iter().max()?;
    let equals = (0..nodes.len()).filter(|index| totals[*index] == highest);
    equals.min_by_key(|index| (nodes[*index].1.siblings_of(pod), nodes[*index].1.pods))
}

fn share_of_most(mut amounts: Vec<i64>) -> Vec<i64> {
    if let Some(most) = amounts.iter().copied().max().filter(|most| *most > 0) {
        amounts.iter_mut().for_each(|amount| *amount = *amount * BEST / most);
    }
    amounts
}

fn place_in_range(mut amounts: Vec<i64>) -> Vec<i64> {
    let least = amounts.iter().copied().min().unwrap_or(0);
    amounts.iter_mut().for_each(|amount| *amount -= least);
    share_of_most(amounts)
}

/// The share of its CPU and memory that would be left.
fn room(assumed: Requests, capacity: &Capacity, load: &Load) -> i64 {
    let free = |taken: i64, of: i64| (of - taken).max(0) * BEST / of.max(1);
    let cpu = free(load.assumed.milli_cpu + assumed.milli_cpu, capacity.milli_cpu);
    let memory = free(load.assumed.memory + assumed.memory, capacity.memory);
    (cpu + memory) / 2
}

/// The nearer the shares of CPU and of memory that would be requested, the better.
fn balance(requests: Requests, capacity: &Capacity, load: &Load) -> i64 {
    if requests == Requests::default() {
        return 0;
    }
    let share = |taken: i64, of: i64| (taken as f64 / of.max(1) as f64).min(1.0);
    let cpu = share(load.requests.milli_cpu + requests.milli_cpu, capacity.milli_cpu);
    let memory = share(load.requests.memory + requests.memory, capacity.memory);
    ((1.0 - (cpu - memory).abs() / 2.0) * BEST as f64) as i64
}

/// The less crowded, the better.
fn spread(crowding: Vec<Option<f64>>) -> Vec<i64> {
    let crowding: Vec<Option<i64>> = crowding.iter().map(|amount| Some((*amount)?.round() as i64)).collect();
    let (mut least, mut most) = (i64::MAX, 0);
    for amount in crowding.iter().flatten() {
        (least, most) = (least.min(*amount), most.max(*amount));
    }
    let score = |amount: i64| if most == 0 { BEST } else { BEST * (most + least - amount) / most };
    crowding.iter().map(|amount| amount.map_or(0, score)).collect()
}

/// How many like pods are around each node. It is none for a node that is in no domain, and for a pod that need not spread.
fn crowding(needs: &Needs, nodes: &[Candidate]) -> Option<Vec<Option<f64>>> {
    // A pod counts for more where there are more domains to choose from.
    let weight = |domains: usize| ((domains + 2) as f64).ln();
    if !needs.neighbours.has_constraints() {
        [kind::RC, kind::REPLICA_SET, kind::STATEFUL_SET]
            .iter()
            .find_map(|kind| needs.pod.controller_of_kind(kind))?;
        let weight = weight(nodes.len());
        let around =
            |load: &Load| load.siblings_of(needs.pod) as f64 * weight + (DEFAULT_MAX_SKEW - 1) as f64;
        return Some(nodes.iter().map(|(_, load)| Some(around(load))).collect());
    }
    let mut crowding = None;
    for (topology_key, count, max_skew) in needs.neighbours.soft_spreads() {
        let domains = nodes.iter().filter_map(|(node, _)| Some(node.labels().find(topology_key)?.str()));
        let weight = weight(domains.collect::<BTreeSet<&str>>().len());
        let sums: &mut Vec<Option<f64>> = crowding.get_or_insert_with(|| vec![Some(0.0); nodes.len()]);
        for (sum, (node, _)) in sums.iter_mut().zip(nodes) {
            *sum =
                sum.zip(count(node)).map(|(sum, count)| sum + count as f64 * weight + (max_skew - 1) as f64);
        }
    }
    crowding
}
