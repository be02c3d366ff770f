//! What an autoscaler last measured, and the sum that it did with that.

use super::{
    followed::{Followed, latest_pass},
    reading,
};
use crate::{
    api::{Autoscaler, Millis, Object},
    controllers::name,
    explain::Msg,
    runtime::{Phase, Scaling},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// None if it could measure nothing.
    pub numbers: Option<Scaling>,
    /// False while Observe is on show.
    pub has_decided: bool,
    /// Why it does not do what the formula gives, or else its verdict.
    pub remark: Msg,
    /// How much longer the stabilisation window holds the replicas where they are.
    pub held_for: Option<Millis>,
    pub is_blind: bool,
    /// The plain formula is what it went by, and the dial is still where that left it.
    pub has_formula: bool,
}

impl Look {
    /// None until the controller has heard of the autoscaler, and while it is switched off.
    pub(super) fn last(followed: &Followed, autoscaler: &Object) -> Option<Look> {
        followed.cluster.worker(name::AUTOSCALER).filter(|worker| worker.is_on)?;
        let pass = latest_pass(followed.cluster, name::AUTOSCALER, autoscaler.key())?;
        let (numbers, has_decided) = (pass.summary.scaling.clone(), pass.phase != Phase::Observe);
        let held_until = numbers.as_ref().and_then(|numbers| numbers.held_until);
        // If pods were left out of the sum, that is what makes it differ from the board.
        let set_aside = pass.reasons.iter().find(|reason| reason.id() == "hpa.set-aside");
        let restraint = set_aside.or(pass.reasons.iter().find(|reason| reason.id() != "hpa.formula"));
        let left_at = numbers.as_ref().filter(|_| pass.phase == Phase::Act).map(|it| i64::from(it.desired));
        let target = followed.store.get(&Autoscaler::from(autoscaler).target());
        let turned_to =
            target.and_then(reading::setpoint).filter(|now| left_at.is_some_and(|then| then != *now));
        Some(Look {
            remark: match turned_to {
                _ if !has_decided => msg!("face.looking"),
                Some(n) => msg!("scaling.overruled", n = n),
                None => restraint.unwrap_or(&pass.verdict).clone(),
            },
            has_formula: has_decided && set_aside.is_none() && turned_to.is_none(),
            held_for: held_until.map(|end| (end - followed.cluster.now()).max(0)),
            is_blind: has_decided && pass.verdict.id() == "hpa.blind",
            numbers,
            has_decided,
        })
    }

    /// How many replicas it adds. Negative if it takes some away.
    pub fn change(&self) -> i64 {
        let decided = self.numbers.as_ref().filter(|_| self.has_decided);
        decided.map_or(0, |numbers| i64::from(numbers.desired) - i64::from(numbers.replicas))
    }
}

/// The percentage that a knob could change: the target of its only metric.
pub fn utilization_target(autoscaler: &Autoscaler) -> Option<i64> {
    let only = autoscaler.metrics().next().filter(|_| autoscaler.metrics().len() == 1)?;
    only.source().at("target.averageUtilization").int().filter(|_| only.sort() == "Resource")
}
