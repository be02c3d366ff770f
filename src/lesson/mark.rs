//! How one part of a lesson went for one learner.

use serde::{Deserialize, Serialize};

use crate::explain::Msg;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Mark {
    pub outcome: Outcome,
    /// The choice that they committed to.
    pub guess: Option<usize>,
    pub hints: usize,
    pub resets: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    #[default]
    NotReached,
    NotMet,
    /// Their last try broke an `always` or `never` goal.
    RuleBroken,
    /// They saw the solution before they had met the goals.
    Shown,
    Met,
    /// It has no goals.
    Read,
}

impl Mark {
    /// Once a part is met or shown, nothing that follows changes that.
    pub(super) fn note(&mut self, outcome: Outcome) {
        if matches!(self.outcome, Outcome::NotReached | Outcome::NotMet | Outcome::RuleBroken) {
            self.outcome = outcome;
        }
    }
}

impl Outcome {
    pub fn message(self) -> Msg {
        match self {
            Outcome::NotReached => msg!("outcome.not-reached"),
            Outcome::NotMet => msg!("outcome.not-met"),
            Outcome::RuleBroken => msg!("outcome.rule-broken"),
            Outcome::Shown => msg!("outcome.shown"),
            Outcome::Met => msg!("outcome.met"),
            Outcome::Read => msg!("outcome.read"),
        }
    }
}
