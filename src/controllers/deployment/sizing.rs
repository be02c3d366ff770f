//! How many replicas each of a Deployment's ReplicaSets should have next.

use std::cmp::Reverse;

use super::sets::Sets;
use crate::{
    api::{ReplicaSet, Sort, Workload},
    explain::Msg,
};

/// ReplicaSets, each with its next size.
type Sizes = Vec<(ReplicaSet, i64)>;

pub struct Sizing {
    pub verdict: Msg,
    pub reasons: Vec<Msg>,
    /// The size of a ReplicaSet to create for the present template.
    pub create: Option<i64>,
    sizes: Sizes,
}

impl Sizing {
    /// `old_pods` is how many pods of the old ReplicaSets have yet to go.
    pub fn of(sets: &Sets, old_pods: usize) -> Sizing {
        let deployment = &sets.deployment;
        let was_sized_for_another_number =
            |set: &ReplicaSet| set.desired_replicas().is_some_and(|then| then != deployment.replicas());
        if deployment.is_paused() {
            rescale(sets, old_pods).because(msg!("deployment.paused"))
        } else if sets.active().iter().any(was_sized_for_another_number) {
            rescale(sets, old_pods)
        } else if deployment.rolls() {
            roll(sets)
        } else {
            recreate(sets, old_pods)
        }
    }

    /// None if it is to be left alone.
    pub fn size_of(&self, set: &ReplicaSet) -> Option<i64> {
        self.sizes.iter().find(|(other, _)| other == set).map(|(_, size)| *size)
    }

    fn resize(verdict: Msg, sizes: Sizes) -> Sizing {
        Sizing { verdict, reasons: Vec::new(), create: None, sizes }
    }

    fn rest(verdict: Msg) -> Sizing {
        Sizing::resize(verdict, Vec::new())
    }

    fn because(mut self, reason: impl Into<Option<Msg>>) -> Sizing {
        self.reasons.extend(reason.into());
        self
    }
}

fn resize_new(sets: &Sets, size: i64) -> Sizing {
    let Some(new) = &sets.new else {
        return Sizing { create: Some(size), ..Sizing::rest(msg!("deployment.no-set")) };
    };
    Sizing::resize(msg!("deployment.resize-new", from = new.replicas(), to = size), vec![(new.clone(), size)])
}

fn empty_the_old(sets: &Sets) -> Sizes {
    sets.old.iter().filter(|set| set.replicas() > 0).map(|set| (set.clone(), 0)).collect()
}

/// All old pods go before any new one comes.
fn recreate(sets: &Sets, old_pods: usize) -> Sizing {
    let (want, emptied) = (sets.deployment.replicas(), empty_the_old(sets));
    if !emptied.is_empty() {
        Sizing::resize(msg!("deployment.recreate"), emptied)
    } else if old_pods > 0 {
        Sizing::rest(msg!("deployment.waits")).because(msg!("deployment.old-linger", n = old_pods))
    } else if sets.new.as_ref().is_some_and(|new| new.replicas() == want) {
        Sizing::rest(msg!("deployment.equal", n = want))
    } else {
        resize_new(sets, want)
    }
}

/// Grow the new as far as maxSurge allows, or else shrink the old as far as maxUnavailable does.
fn roll(sets: &Sets) -> Sizing {
    let (want, most, fewest) = (sets.deployment.replicas(), sets.ceiling(), sets.floor());
    let (total, new) = (sets.total(Workload::replicas), sets.of_new(Workload::replicas));
    let has_old = total > new;

    let room = (most - total).max(0);
    let grown = want.min(new + room);
    if sets.new.is_none() || grown != new {
        return resize_new(sets, grown)
            .because(has_old.then(|| msg!("deployment.surge", most = most, total = total)));
    }
    if !has_old {
        return Sizing::rest(msg!("deployment.equal", n = want));
    }

    let shrunk = shrink_old(sets);
    if shrunk.is_empty() {
        return Sizing::rest(msg!("deployment.waits"))
            .because((new < want).then(|| msg!("deployment.no-surge", total = total, most = most)))
            .because(msg!("deployment.no-spare", fewest = fewest));
    }
    let going: i64 = shrunk.iter().map(|(set, size)| set.replicas() - size).sum();
    let available = sets.total(Workload::available_replicas);
    Sizing::resize(msg!("deployment.shrink-old", n = going), shrunk).because(msg!(
        "deployment.spare",
        available = available,
        fewest = fewest
    ))
}

/// Old pods that are unavailable anyway go first, then as many others as can be spared.
fn shrink_old(sets: &Sets) -> Sizes {
    let unavailable = |set: &Workload| set.replicas() - set.available_replicas();
    // New pods that are not available may never be, so they give no room for old ones to go.
    let mut unhealthy_to_spare = sets.total(Workload::replicas) - sets.floor() - sets.of_new(unavailable);
    if unhealthy_to_spare <= 0 {
        return Vec::new();
    }
    // A ReplicaSet that has yet to act on a smaller size still reports the pods that are about to go.
    let available = sets.total(|set| set.available_replicas().min(set.replicas()));
    let mut healthy_to_spare = (available - sets.floor()).max(0);

    let mut sizes = Vec::new();
    for set in &sets.old {
        let unhealthy = unavailable(set).clamp(0, unhealthy_to_spare);
        let healthy = (set.replicas() - unhealthy).min(healthy_to_spare);
        unhealthy_to_spare -= unhealthy;
        healthy_to_spare -= healthy;
        if unhealthy + healthy > 0 {
            sizes.push((set.clone(), set.replicas() - unhealthy - healthy));
        }
    }
    sizes
}

/// The number of replicas changed, perhaps in the middle of a rollout.
fn rescale(sets: &Sets, old_pods: usize) -> Sizing {
    let (want, active) = (sets.deployment.replicas(), sets.active());
    if active.len() <= 1 {
        let Some(only) = active.first().or(sets.all().next_back()) else {
            return Sizing::rest(msg!("deployment.waits"));
        };
        let verdict = if only.replicas() == want {
            msg!("deployment.sized", n = want)
        } else {
            msg!("deployment.rescale", from = only.replicas(), to = want)
        };
        return Sizing::resize(verdict, vec![(only.clone(), want)]);
    }
    let is_saturated = |new: &ReplicaSet| {
        new.replicas() == want && new.available_replicas() == want && new.desired_replicas() == Some(want)
    };
    if sets.new.as_ref().is_some_and(is_saturated) {
        Sizing::resize(msg!("deployment.saturated"), empty_the_old(sets))
    } else if sets.deployment.rolls() {
        Sizing::resize(msg!("deployment.proportional", n = want), in_proportion(sets, active))
    } else {
        recreate(sets, old_pods)
    }
}

/// Each ReplicaSet keeps its share, and the largest takes what rounding leaves over.
fn in_proportion(sets: &Sets, mut active: Vec<ReplicaSet>) -> Sizes {
    let allowed = if sets.deployment.replicas() > 0 { sets.ceiling() } else { 0 };
    let change = allowed - sets.total(Workload::replicas);
    // Of two of one size, the newer is the first to grow and the older the first to shrink.
    if change > 0 {
        active.reverse();
    }
    active.order_by(|set| Reverse(set.replicas()));

    let (mut sizes, mut left) = (Vec::new(), change);
    for set in active {
        let allowed_before = set.max_replicas().unwrap_or(sets.total(Workload::current_replicas)).max(1);
        let share = (set.replicas() as f64 * allowed as f64 / allowed_before as f64).round() as i32;
        let step = match i64::from(share) - set.replicas() {
            _ if left == 0 => 0,
            step if change > 0 => step.min(left),
            step => step.max(left),
        };
        left -= step;
        let size = set.replicas() + step;
        sizes.push((set, size));
    }
    if let Some((_, largest)) = sizes.first_mut() {
        *largest = (*largest + left).clamp(0, i32::MAX.into());
    }
    sizes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::{Deployment, Json, Object, annotation};

    /// Each ReplicaSet is its size and how many of its pods are available. Gives their next sizes.
    fn next_sizes(want: i64, last_sized_for: i64, old: (i64, i64), new: (i64, i64)) -> (i64, i64) {
        let limits = obj! {"rollingUpdate": obj! {"maxSurge": 3, "maxUnavailable": 2}};
        let deployment = obj! {"spec": obj! {"replicas": want, "strategy": limits}};
        let set = |(size, available): (i64, i64)| {
            let set: Json =
                obj! {"spec": obj! {"replicas": size}, "status": obj! {"availableReplicas": available}};
            let set = set
                .with_annotation(annotation::DESIRED_REPLICAS, last_sized_for.to_string())
                .with_annotation(annotation::MAX_REPLICAS, (last_sized_for + 3).to_string());
            ReplicaSet::from(&Object::new(set))
        };
        let (old, new) = (set(old), set(new));
        let sets = Sets {
            deployment: Deployment::from(&Object::new(deployment)),
            old: vec![old.clone()],
            new: Some(new.clone()),
        };
        let sizing = Sizing::of(&sets, 0);
        let next = |set: &ReplicaSet| sizing.size_of(set).unwrap_or(set.replicas());
        (next(&old), next(&new))
    }

    #[test]
    fn a_rollout_grows_to_the_ceiling_and_shrinks_to_the_floor() {
        assert_eq!(next_sizes(10, 10, (10, 10), (0, 0)), (10, 3));
        assert_eq!(next_sizes(10, 10, (10, 10), (3, 0)), (8, 3));
        assert_eq!(next_sizes(10, 10, (8, 8), (3, 0)), (8, 5));
    }

    #[test]
    fn new_pods_that_are_not_available_hold_the_old_ones() {
        assert_eq!(next_sizes(10, 10, (8, 8), (5, 0)), (8, 5));
        assert_eq!(next_sizes(10, 10, (8, 8), (5, 2)), (6, 5));
    }

    #[test]
    fn scaling_in_the_middle_of_a_rollout_keeps_the_shares() {
        assert_eq!(next_sizes(15, 10, (8, 8), (5, 0)), (11, 7));
    }
}
