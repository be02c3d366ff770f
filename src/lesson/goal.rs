//! A probe, and what it is to read.

use super::{
    field::{Field, Read, Words},
    probe::Probe,
};
use crate::{api::Text, explain::Msg};

const MAX_READING_SHOWN: usize = 20;

#[derive(Clone)]
pub struct Goal {
    pub text: Words,
    pub probe: Probe,
    wanted: Wanted,
    holds: Holds,
}

#[derive(Clone)]
enum Wanted {
    Is(Text),
    AtLeast(i64),
    AtMost(i64),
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
        field.allow(&format!("text is atLeast atMost holds {}", Probe::KEYS))?;
        let wanted =
            match (field.value.find("is"), field.value.get("atLeast").int(), field.value.get("atMost").int())
            {
                (Some(_), None, None) => Wanted::Is(field.get("is").text()?),
                (None, Some(least), None) => Wanted::AtLeast(least),
                (None, None, Some(most)) => Wanted::AtMost(most),
                _ => return field.wrong(msg!("format.probe", known = "is atLeast atMost")),
            };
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
        field.allow(&format!("text is atLeast atMost {}", Probe::KEYS))?;
        Goal::read(field)
    }

    /// A rule has to be kept at every moment of its part. Any other goal has to be reached.
    pub fn is_rule(&self) -> bool {
        self.holds != Holds::InTheEnd
    }

    pub fn accepts(&self, actual: &str) -> bool {
        let is_as_written = match &self.wanted {
            Wanted::Is(value) => *value == actual,
            Wanted::AtLeast(least) => actual.parse().is_ok_and(|number: i64| number >= *least),
            Wanted::AtMost(most) => actual.parse().is_ok_and(|number: i64| number <= *most),
        };
        is_as_written != (self.holds == Holds::Never)
    }

    /// How far from the goal a reading is, in words. None if it is met, or if "not yet" says it all.
    pub fn shortfall(&self, actual: &str) -> Option<Msg> {
        // A long reading is raw output, which is no help to a learner.
        let is_short = |text: &str| text.chars().count() <= MAX_READING_SHOWN;
        Some(match &self.wanted {
            _ if self.accepts(actual) || !is_short(actual) => return None,
            _ if self.is_rule() && actual.is_empty() => return None,
            _ if self.is_rule() => msg!("goal.was", have = actual),
            Wanted::AtLeast(1) => return None,
            Wanted::AtLeast(least) => msg!("goal.so-far", have = actual, want = least),
            Wanted::AtMost(most) => msg!("goal.too-many", have = actual, want = most),
            Wanted::Is(value) if actual.is_empty() || !is_short(value) => return None,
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
        match &self.wanted {
            Wanted::Is(value) => format!("{when}{value}"),
            Wanted::AtLeast(least) => format!("{when}≥ {least}"),
            Wanted::AtMost(most) => format!("{when}≤ {most}"),
        }
    }
}
