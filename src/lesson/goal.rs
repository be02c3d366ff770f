//! A probe, and what it is to read.

use super::{
    field::{Field, Read, Words},
    probe::Probe,
    wanted::Wanted,
};
use crate::{
    api::time::{self, SECOND},
    explain::Msg,
};

const MAX_READING_SHOWN: usize = 20;

#[derive(Clone)]
pub struct Goal {
    pub text: Words,
    pub probe: Probe,
    wanted: Wanted,
    holds: Holds,
}

/// When the probe is to read what is wanted.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    InTheEnd,
    Always,
    Never,
}

impl Goal {
    pub(super) fn read(field: &Field) -> Read<Goal> {
        field.allow(&format!("text holds {} {}", Wanted::KEYS, Probe::KEYS))?;
        let wanted = Wanted::read(field)?;
        let holds = match &*field.get("holds").text()? {
            "" => Holds::InTheEnd,
            "always" => Holds::Always,
            "never" => Holds::Never,
            _ => return field.get("holds").wrong(msg!("format.unknown", known = "always never")),
        };
        Ok(Goal { text: field.required("text")?.words()?, probe: Probe::read(field)?, wanted, holds })
    }

    /// A premise is read only once the goals are met, so it cannot be a rule.
    pub(super) fn read_premise(field: &Field) -> Read<Goal> {
        field.allow(&format!("text {} {}", Wanted::KEYS, Probe::KEYS))?;
        Goal::read(field)
    }

    /// A rule has to be kept at every moment of its part. Any other goal has to be reached.
    pub fn is_rule(&self) -> bool {
        self.holds != Holds::InTheEnd
    }

    pub fn reads_output(&self) -> bool {
        matches!(self.probe, Probe::Printed(_))
    }

    pub fn accepts(&self, actual: &str) -> bool {
        self.wanted.accepts(actual) != (self.holds == Holds::Never)
    }

    /// How far from the goal a reading is, in words. None if it is met, or if "not yet" says it all.
    pub fn shortfall(&self, actual: &str) -> Option<Msg> {
        // A long reading is raw output, which is no help to a learner.
        let is_short = |text: &str| text.chars().count() <= MAX_READING_SHOWN;
        Some(match &self.wanted {
            _ if self.accepts(actual) || !is_short(actual) => return None,
            _ if self.is_rule() && actual.is_empty() || matches!(self.probe, Probe::Group { .. }) => {
                return None;
            }
            _ if self.is_rule() => msg!("goal.was", have = actual),
            Wanted::AtLeast(1) | Wanted::Contains(_) => return None,
            Wanted::AtLeast(least) if matches!(self.probe, Probe::Waited(_) | Probe::Elapsed(_)) => {
                let clock =
                    |seconds: i64| time::stopwatch(seconds.saturating_mul(SECOND).clamp(0, time::END));
                msg!("goal.so-far", have = clock(actual.parse().ok()?), want = clock(*least))
            }
            Wanted::AtLeast(least) => msg!("goal.so-far", have = actual, want = least),
            Wanted::AtMost(most) => msg!("goal.too-many", have = actual, want = most),
            Wanted::Is(value) if actual.is_empty() || !is_short(value) => return None,
            // "Now 1, should be 0" only says again that the thing has yet to go.
            Wanted::Is(value) if *value == "0" && actual == "1" => return None,
            // Beside the goal's own words, "now True" reads as if it were met.
            Wanted::Is(_) if matches!(actual, "True" | "False" | "Unknown") => return None,
            Wanted::Is(value) if value.is_empty() => msg!("goal.still", have = actual),
            Wanted::Is(value) => msg!("goal.differs", have = actual, want = value),
        })
    }

    /// For the author.
    pub fn wanted(&self) -> String {
        let when = match self.holds {
            Holds::InTheEnd => "",
            Holds::Always => "always ",
            Holds::Never => "never ",
        };
        format!("{when}{}", self.wanted)
    }
}
