//! Preemption: making room for a pod that fits nowhere, by deleting pods of a lower priority.

use std::collections::BTreeMap;

use super::{filter::Needs, objection::Objection};
use crate::{
    api::{DisruptionBudget, Millis, Node, Pod, Sort, Text, kind},
    apiserver::{Load, Store},
};

pub enum Preemption {
    Found(Victims),
    /// The pods that it has preempted are still stopping.
    UnderWay,
    Forbidden,
    /// For each node, why it does not help.
    Useless(Vec<Text>),
}

pub struct Victims {
    pub node: Node,
    /// The most important first.
    pub pods: Vec<Pod>,
    /// How many of them a disruption budget would have kept. It is a wish here, and not a rule.
    against_budgets: usize,
}

impl Preemption {
    pub fn seek(needs: &Needs, refusals: &[(Node, &Load, Objection)]) -> Preemption {
        let pod = needs.pod;
        if !pod.may_preempt() {
            return Preemption::Forbidden;
        }
        let (priority, nominated) = (pod.priority(), pod.nominated_node());
        let is_making_way = |other: Pod| {
            other.is_deleting()
                && other.priority() < priority
                && other.condition("DisruptionTarget").reason() == "PreemptionByScheduler"
        };
        let is_promising = |(node, _, objection): &(Node, &Load, Objection)| {
            node.name() == nominated && objection.is_due_to_pods
        };
        if refusals.iter().any(is_promising) && needs.store.pods_on(nominated).any(is_making_way) {
            return Preemption::UnderWay;
        }
        let (mut choices, mut reasons) = (Vec::new(), Vec::new());
        for (node, load, objection) in refusals {
            if !objection.is_due_to_pods {
                reasons.push(Text::Fixed("Preemption is not helpful for scheduling"));
            } else if !load.has_pod_below(priority) {
                reasons.push(Text::Fixed("No preemption victims found for incoming pod"));
            } else {
                match Victims::on(node, load, needs) {
                    Ok(victims) => choices.push(victims),
                    Err(why_not) => reasons.extend(why_not),
                }
            }
        }
        choices.into_iter().min_by_key(Victims::harm).map_or(Preemption::Useless(reasons), Preemption::Found)
    }
}

impl Victims {
    /// Takes away all the pods of a lower priority, and then gives back as many as will fit, the most important first.
    fn on(node: &Node, load: &Load, needs: &Needs) -> Result<Victims, Vec<Text>> {
        let priority = needs.pod.priority();
        let lower = needs
            .store
            .pods_on(node.name())
            .filter(|other| !other.is_finished() && other.priority() < priority);
        let mut pods: Vec<Pod> = lower.collect();
        if let Some(objection) = needs.objection(node, load, &pods) {
            return Err(objection.reasons);
        }
        pods.order_by(importance);
        let (protected, others) = split_by_budgets(&pods, needs.store);
        for spared in protected.iter().chain(&others) {
            let without: Vec<Pod> = pods.iter().filter(|pod| *pod != spared).cloned().collect();
            if needs.objection(node, load, &without).is_none() {
                pods = without;
            }
        }
        let against_budgets = pods.iter().filter(|pod| protected.contains(pod)).count();
        Ok(Victims { node: node.clone(), pods, against_budgets })
    }

    /// Lower is better. A part counts only where all those before it are equal.
    fn harm(&self) -> (usize, Option<i64>, i64, Option<Millis>) {
        let most_important = self.pods.first();
        // With this added, no priority is negative, and so fewer victims always add up to less.
        let sum = self.pods.iter().map(|pod| pod.priority() + (1 << 31)).sum();
        (
            self.against_budgets,
            most_important.map(Pod::priority),
            sum,
            most_important.map(|pod| -importance(pod).1),
        )
    }
}

/// Sorts the higher priority first, and then the pod that has run longer.
fn importance(pod: &Pod) -> (i64, Millis) {
    (-pod.priority(), pod.start_time().unwrap_or(Millis::MAX))
}

/// The pods that a budget would not let go, if all before them went, and the rest.
fn split_by_budgets(pods: &[Pod], store: &Store) -> (Vec<Pod>, Vec<Pod>) {
    let mut allowed: BTreeMap<Text, i64> = BTreeMap::new();
    pods.iter().cloned().partition(|pod| {
        let mut is_protected = false;
        for budget in store.selecting(kind::BUDGET, pod).into_iter().map(DisruptionBudget::from) {
            let left = allowed.entry(budget.uid().clone()).or_insert(budget.disruptions_allowed());
            *left -= 1;
            is_protected |= *left < 0;
        }
        is_protected
    })
}
