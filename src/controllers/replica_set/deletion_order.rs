//! Which pods go first when there are too many.

use std::{cmp::Reverse, collections::BTreeMap};

use crate::{
    api::{Millis, Pod, Sort, Text},
    explain::Msg,
};

/// How many pods on each side of the cut the explanation lists.
const EXPLAINED: usize = 3;

/// Pods in the order in which they would be deleted.
pub struct Ranking(Vec<(Standing, Pod)>);

/// The lowest is deleted first. A field counts only where all those above it are equal.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    is_scheduled: bool,
    /// Pending, then Unknown, then Running.
    progress: Option<usize>,
    is_ready: bool,
    cost: i32,
    neighbours: Reverse<usize>,
    ready_for: RoughAge,
    restarts: Reverse<i64>,
    age: RoughAge,
    /// Kubernetes has no rule left here, and takes whichever pod it happens to list first.
    chance: Text,
}

/// Ages are compared in powers of two, so that pods of about one age are picked at random.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RoughAge {
    magnitude: Option<u32>,
    /// Kubernetes then goes by UID, unless the two times are the very same.
    /// Pods with one time share their lowest UID here, which leaves them to the next rule and keeps the order total.
    lot: Text,
}

impl Standing {
    /// The first rule that tells the two apart.
    fn rule_against(&self, other: &Standing) -> &'static str {
        let rules = [
            ("unscheduled", self.is_scheduled != other.is_scheduled),
            ("pending", self.progress != other.progress),
            ("unready", self.is_ready != other.is_ready),
            ("cheaper", self.cost != other.cost),
            ("crowded", self.neighbours != other.neighbours),
            ("ready-later", self.ready_for.magnitude != other.ready_for.magnitude),
            ("tie", self.ready_for != other.ready_for),
            ("restarts", self.restarts != other.restarts),
            ("newer", self.age.magnitude != other.age.magnitude),
            ("tie", self.age != other.age),
        ];
        rules.into_iter().find(|(_, differs)| *differs).map_or("alike", |(rule, _)| rule)
    }
}

/// Gives each of these pods its rough age, counted from the time that `since` reads.
fn rough_ages(pods: &[Pod], since: fn(&Pod) -> Millis, now: Millis) -> impl Fn(&Pod) -> RoughAge {
    let mut lots: BTreeMap<Millis, &Text> = BTreeMap::new();
    for pod in pods {
        let lot = lots.entry(since(pod)).or_insert(pod.uid());
        *lot = pod.uid().min(lot);
    }
    move |pod| {
        let nanoseconds = i128::from(now - since(pod)) * 1_000_000;
        RoughAge { magnitude: nanoseconds.checked_ilog2(), lot: lots[&since(pod)].clone() }
    }
}

impl Ranking {
    /// A node that has more of `cousins` gives up a pod sooner.
    pub fn new(pods: &[Pod], cousins: &[Pod], now: Millis) -> Ranking {
        let mut on_node: BTreeMap<&Text, usize> = BTreeMap::new();
        for cousin in cousins {
            *on_node.entry(cousin.node()).or_default() += 1;
        }
        let ready_for = rough_ages(pods, |pod| pod.ready_since().unwrap_or(0), now);
        let age = rough_ages(pods, |pod| pod.created(), now);
        let standing = |pod: &Pod| Standing {
            is_scheduled: pod.is_scheduled(),
            progress: ["Pending", "Unknown", "Running"].iter().position(|phase| *phase == pod.phase()),
            is_ready: pod.is_ready(),
            cost: pod.deletion_cost(),
            neighbours: Reverse(on_node.get(pod.node()).copied().unwrap_or(0)),
            ready_for: ready_for(pod),
            restarts: Reverse(pod.restart_counts().max().unwrap_or(0)),
            age: age(pod),
            chance: pod.uid().clone(),
        };
        let mut ranked: Vec<(Standing, Pod)> = pods.iter().map(|pod| (standing(pod), pod.clone())).collect();
        ranked.order_with(|(left, _), (right, _)| left.cmp(right));
        Ranking(ranked)
    }

    /// The pods that go, each with the rule that put it before the first that stays, if any does.
    pub fn first(&self, count: usize) -> impl Iterator<Item = (&Pod, &'static str)> {
        let survivor = self.0.get(count).map(|(standing, _)| standing);
        let going = self.0.iter().take(count);
        going.map(move |(standing, pod)| {
            (pod, survivor.map_or("", |survivor| standing.rule_against(survivor)))
        })
    }

    /// For the pods nearest the cut: each that goes, with the rule that put it before the first that stays.
    pub fn explain(&self, going: usize) -> Vec<Msg> {
        let Some((survivor, _)) = self.0.get(going) else { return Vec::new() };
        let line = |(index, (standing, pod)): (usize, &(Standing, Pod))| {
            let rule = if index < going { standing.rule_against(survivor) } else { "stays" };
            Msg::named("rank", rule).with("place", &(index + 1).to_string()).with("pod", pod.name())
        };
        let near_the_cut =
            self.0.iter().enumerate().take(going + EXPLAINED).skip(going.saturating_sub(EXPLAINED));
        near_the_cut.map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::{Json, Object, time};

    const NOW: Millis = 100_000;

    fn pod(name: &str, ready_at: Millis, restarts: i64) -> Json {
        let ready = obj! {"type": "Ready", "status": "True", "lastTransitionTime": time::stamp(ready_at)};
        obj! {
            "metadata": obj! {"name": name, "uid": name, "creationTimestamp": time::stamp(0)},
            "spec": obj! {"nodeName": "node-1"},
            "status": obj! {
                "phase": "Running",
                "conditions": list![ready],
                "containerStatuses": list![obj! {"restartCount": restarts}],
            },
        }
    }

    fn first_to_go(pods: [Json; 2]) -> (String, &'static str) {
        let ranking = Ranking::new(&pods.map(|pod| Pod(Object::new(pod))), &[], NOW);
        ranking.first(1).map(|(pod, rule)| (pod.name().to_owned(), rule)).next().unwrap()
    }

    #[test]
    fn the_first_rule_that_tells_two_pods_apart_decides() {
        let cheap = pod("b", 0, 0).with_annotation("controller.kubernetes.io/pod-deletion-cost", "-1");
        for (other, rule) in [
            (pod("b", 0, 0).with("spec", Json::Null), "unscheduled"),
            (pod("b", 0, 0).with("status.conditions", Json::Null), "unready"),
            (cheap, "cheaper"),
            (pod("b", 90_000, 0), "ready-later"),
            (pod("b", 0, 2), "restarts"),
        ] {
            assert_eq!(first_to_go([pod("a", 0, 0), other]), ("b".to_owned(), rule));
        }
    }

    #[test]
    fn the_uid_decides_only_between_times_that_are_close_but_not_equal() {
        assert_eq!(first_to_go([pod("a", 0, 0), pod("b", 1000, 5)]), ("a".to_owned(), "tie"));
        assert_eq!(first_to_go([pod("a", 0, 0), pod("b", 0, 0)]).1, "alike");
    }
}
