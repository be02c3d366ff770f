//! What an autoscaler last measured, and the sum that it did with that.

use super::followed::{Followed, latest_pass};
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
        Some(Look {
            remark: if has_decided {
                restraint.unwrap_or(&pass.verdict).clone()
            } else {
                msg!("face.looking")
            },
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
