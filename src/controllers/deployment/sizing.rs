//! How many replicas each of a Deployment's ReplicaSets should have next.

use super::{DESIRED, MAX_REPLICAS, Seen};
use crate::{
    api::{Workload, sorted},
    explain::Msg,
};

pub struct Sizing {
    pub verdict: Msg,
    pub reasons: Vec<Msg>,
    /// The size of a ReplicaSet to create for the present template.
    pub create: Option<i64>,
    pub sizes: Vec<(Workload, i64)>,
}

impl Sizing {
    fn of(verdict: Msg, sizes: Vec<(Workload, i64)>) -> Sizing {
        Sizing { verdict, reasons: Vec::new(), create: None, sizes }
    }

    fn because(mut self, reason: Msg) -> Sizing {
        self.reasons.push(reason);
        self
    }
}

impl Seen {
    pub(super) fn sizing(&self) -> Sizing {
        let want = self.deployment.replicas();
        let was_scaled = self
            .active()
            .iter()
            .any(|set| set.annotation(DESIRED).parse().is_ok_and(|then: i64| then != want));
        match () {
            _ if self.is_paused() => self.rescale().because(msg!("deployment.paused")),
            _ if was_scaled => self.rescale(),
            _ if self.deployment.has("spec.strategy.rollingUpdate") => self.roll(),
            _ => self.recreate(),
        }
    }

    fn active(&self) -> Vec<Workload> {
        self.sets().filter(|set| set.replicas() > 0).cloned().collect()
    }

    fn asked_for(&self) -> i64 {
        self.sets().map(Workload::replicas).sum()
    }

    fn at_rest(&self) -> Sizing {
        Sizing::of(msg!("deployment.equal", n = self.deployment.replicas()), Vec::new())
    }

    fn resize_new(&self, size: i64) -> Sizing {
        match &self.new {
            None => Sizing { create: Some(size), ..Sizing::of(msg!("deployment.no-set"), Vec::new()) },
            Some(new) => Sizing::of(
                msg!("deployment.resize-new", from = new.replicas(), to = size),
                vec![(new.clone(), size)],
            ),
        }
    }

    fn empty_the_old(&self) -> Vec<(Workload, i64)> {
        self.old.iter().filter(|set| set.replicas() > 0).map(|set| (set.clone(), 0)).collect()
    }

    /// All old pods go before any new one comes.
    fn recreate(&self) -> Sizing {
        let (want, old) = (self.deployment.replicas(), self.empty_the_old());
        match &self.new {
            _ if !old.is_empty() => Sizing::of(msg!("deployment.recreate"), old),
            _ if self.old_pods > 0 => Sizing::of(msg!("deployment.waits"), old)
                .because(msg!("deployment.old-linger", n = self.old_pods)),
            Some(new) if new.replicas() == want => self.at_rest(),
            _ => self.resize_new(want),
        }
    }

    /// Grow the new as far as maxSurge allows, or else shrink the old as far as maxUnavailable does.
    fn roll(&self) -> Sizing {
        let (want, total, (surge, unavailable)) =
            (self.deployment.replicas(), self.asked_for(), self.leeway());
        let (most, fewest) = (want + surge, want - unavailable);
        let updated = self.new.as_ref().map_or(0, Workload::replicas);
        let grown = want.min(updated + (most - total).max(0));
        if self.new.is_none() || grown != updated {
            let sizing = self.resize_new(grown);
            return if total > updated {
                sizing.because(msg!("deployment.surge", most = most, total = total))
            } else {
                sizing
            };
        }
        if total == updated {
            return self.at_rest();
        }
        let (shrunk, available) = (self.shrink_old(fewest), self.total("availableReplicas"));
        if !shrunk.is_empty() {
            let going: i64 = shrunk.iter().map(|(set, size)| set.replicas() - size).sum();
            let reason = msg!("deployment.spare", available = available, fewest = fewest);
            return Sizing::of(msg!("deployment.shrink-old", n = going), shrunk).because(reason);
        }
        let stuck = Sizing::of(msg!("deployment.waits"), Vec::new());
        let stuck = if updated < want {
            stuck.because(msg!("deployment.no-surge", total = total, most = most))
        } else {
            stuck
        };
        stuck.because(msg!("deployment.no-spare", fewest = fewest))
    }

    /// Old pods that are unavailable anyway go first, then as many others as can be spared.
    fn shrink_old(&self, fewest: i64) -> Vec<(Workload, i64)> {
        let unavailable = |set: &Workload| set.replicas() - set.status_count("availableReplicas");
        let mut allowance = self.asked_for() - fewest - self.new.as_ref().map_or(0, unavailable);
        // A ReplicaSet that has yet to act on a smaller size still reports the pods that are about to go.
        let available: i64 =
            self.sets().map(|set| set.status_count("availableReplicas").min(set.replicas())).sum();
        let mut spare = if allowance > 0 { (available - fewest).max(0) } else { 0 };
        let mut shrink = |set: &Workload| {
            let unhealthy = unavailable(set).min(allowance).max(0);
            let healthy = (set.replicas() - unhealthy).min(spare);
            (allowance, spare) = (allowance - unhealthy, spare - healthy);
            (unhealthy + healthy > 0).then(|| (set.clone(), set.replicas() - unhealthy - healthy))
        };
        self.old.iter().filter_map(&mut shrink).collect()
    }

    /// The number of replicas changed, perhaps in the middle of a rollout.
    fn rescale(&self) -> Sizing {
        let (want, active) = (self.deployment.replicas(), self.active());
        let is_saturated = |new: &Workload| {
            new.replicas() == want
                && new.status_count("availableReplicas") == want
                && new.annotation(DESIRED) == want.to_string()
        };
        let only = if active.len() > 1 { None } else { active.first().or(self.sets().next_back()) };
        match only {
            Some(set) if set.replicas() == want => {
                Sizing::of(msg!("deployment.sized", n = want), vec![(set.clone(), want)])
            }
            Some(set) => Sizing::of(
                msg!("deployment.rescale", from = set.replicas(), to = want),
                vec![(set.clone(), want)],
            ),
            None if active.is_empty() => Sizing::of(msg!("deployment.waits"), Vec::new()),
            None if self.new.as_ref().is_some_and(is_saturated) => {
                Sizing::of(msg!("deployment.saturated"), self.empty_the_old())
            }
            None if !self.deployment.has("spec.strategy.rollingUpdate") => self.recreate(),
            None => Sizing::of(msg!("deployment.proportional", n = want), self.in_proportion(active)),
        }
    }

    /// Each ReplicaSet keeps its share, and the largest takes what rounding leaves over.
    fn in_proportion(&self, mut active: Vec<Workload>) -> Vec<(Workload, i64)> {
        let want = self.deployment.replicas();
        let allowed = if want > 0 { want + self.leeway().0 } else { 0 };
        let change = allowed - self.asked_for();
        if change > 0 {
            active.reverse();
        }
        let mut left = change;
        let mut resize = |set: Workload| {
            let before =
                i128::from(set.annotation(MAX_REPLICAS).parse().unwrap_or(self.total("replicas")).max(1));
            let share = (2 * i128::from(set.replicas()) * i128::from(allowed) + before) / (2 * before);
            let step = share.min(i32::MAX.into()) as i64 - set.replicas();
            let step = if left == 0 {
                0
            } else if change > 0 {
                step.min(left)
            } else {
                step.max(left)
            };
            left -= step;
            let size = set.replicas() + step;
            (set, size)
        };
        let mut sizes: Vec<_> = sorted(&active, &|left, right| left.replicas() > right.replicas())
            .into_iter()
            .map(&mut resize)
            .collect();
        sizes[0].1 = (sizes[0].1 + left).clamp(0, i32::MAX.into());
        sizes
    }
}
