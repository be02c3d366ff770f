//! What happened and why: every command and reconcile, each pointing to its cause.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Summary, Wake};
use crate::{
    api::{Key, Map, Millis, Object, Text, time},
    explain::Msg,
};

const MAX_ENTRIES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    Observe,
    Diff,
    Act,
}

/// One reconcile of one key, as far as it has come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    pub controller: Text,
    pub key: Key,
    pub wake: Wake,
    /// The last phase that has run. What later ones will say is not to be shown yet.
    pub phase: Phase,
    #[serde(rename = "sight")]
    pub summary: Summary,
    pub verdict: Msg,
    pub reasons: Vec<Msg>,
    /// The plan asks for more than a status.
    pub has_actions: bool,
    #[serde(rename = "deeds")]
    pub writes: Vec<Write>,
    /// What followed the actions: a status written, a retry set.
    pub afterwards: Vec<Msg>,
}

/// One request that a pass sent, in words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Write {
    pub says: Msg,
    pub key: Key,
    pub failed: bool,
}

impl Pass {
    /// The error that a script ended on, as far as the pass has come. It names the script's line.
    pub fn script_error(&self) -> Option<&Msg> {
        let is_error = |says: &&Msg| !says.value("function").is_empty();
        self.afterwards.iter().chain([&self.verdict]).find(is_error)
    }

    /// What one phase saw, decided or did.
    pub fn lines(&self, phase: Phase) -> Vec<Msg> {
        match phase {
            Phase::Observe => self.summary.lines.clone(),
            Phase::Diff => [&self.verdict].into_iter().chain(&self.reasons).cloned().collect(),
            Phase::Act if self.writes.is_empty() && self.afterwards.is_empty() => vec![msg!("did.nothing")],
            Phase::Act => {
                self.writes.iter().map(|write| &write.says).chain(&self.afterwards).cloned().collect()
            }
        }
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum What {
    Command(Text),
    Pass(Rc<Pass>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The moment at which it was complete.
    pub moment: u64,
    pub at: Millis,
    pub what: What,
    pub created: Vec<Key>,
    /// The objects whose deletion it asked for, whether or not they went at once.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deleted: Vec<Key>,
}

/// An answer to "Why?".
#[derive(Clone, Default)]
pub struct Causes {
    /// First cause first.
    pub entries: Vec<Rc<Entry>>,
}

impl Causes {
    /// Everything starts with a command, so a chain that does not has lost its beginning.
    pub fn is_cut_short(&self) -> bool {
        self.entries.first().is_none_or(|first| first.pass().is_some())
    }
}

impl Entry {
    /// Whether its numbers are ones that it could have come by, as those in a damaged save may not be.
    pub fn is_plausible(&self) -> bool {
        let gauge = self.pass().and_then(|pass| pass.summary.gauge);
        let rollout = self.pass().and_then(|pass| pass.summary.rollout);
        let bounds = rollout.iter().flat_map(|seen| [seen.available, seen.old, seen.fewest, seen.most]);
        let mut readings = gauge.iter().flat_map(|gauge| [gauge.want, gauge.have, gauge.ready]).chain(bounds);
        let held_until = self.pass().and_then(|pass| pass.summary.scaling.as_ref()?.held_until);
        held_until.into_iter().chain([self.at]).all(time::is_plausible)
            && readings.all(|reading| reading.unsigned_abs() < 1 << 50)
    }

    pub fn command(&self) -> Option<&str> {
        if let What::Command(command) = &self.what { Some(command) } else { None }
    }

    pub fn pass(&self) -> Option<&Rc<Pass>> {
        if let What::Pass(pass) = &self.what { Some(pass) } else { None }
    }
}

#[derive(Clone, Default)]
pub struct Trace(Map<u64, Rc<Entry>>);

impl Trace {
    pub fn push(&mut self, entry: Rc<Entry>) {
        self.0.insert_mut(entry.moment, entry);
        if self.0.size() > MAX_ENTRIES
            && let Some(oldest) = self.0.first().map(|(moment, _)| *moment)
        {
            self.0.remove_mut(&oldest);
        }
    }

    /// From here on, each new entry pushes the oldest out.
    pub fn is_full(&self) -> bool {
        self.0.size() >= MAX_ENTRIES
    }

    pub fn get(&self, moment: u64) -> Option<&Rc<Entry>> {
        self.0.get(&moment)
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Rc<Entry>> {
        self.0.values().rev()
    }

    /// Why the object is going, or if it is not, why it is there.
    pub fn causes_of(&self, object: &Object) -> Causes {
        let explains = |entry: &&Rc<Entry>| {
            let keys = if object.is_deleting() { &entry.deleted } else { &entry.created };
            keys.contains(object.key())
        };
        self.newest_first().find(explains).map(|entry| self.causes_at(entry.moment)).unwrap_or_default()
    }

    /// The entry at `moment` and all that led to it.
    pub fn causes_at(&self, moment: u64) -> Causes {
        let cause = |entry: &&Rc<Entry>| {
            self.get(entry.pass()?.wake.cause.moment).filter(|cause| cause.moment < entry.moment)
        };
        let mut entries: Vec<Rc<Entry>> = std::iter::successors(self.get(moment), cause).cloned().collect();
        // Each look of an autoscaler sets the timer for the next, but is no reason for what that one finds.
        entries.dedup_by(|earlier, later| {
            let passes = earlier.pass().zip(later.pass());
            passes.is_some_and(|(earlier, later)| later.summary.scaling.is_some() && earlier.key == later.key)
        });
        entries.reverse();
        Causes { entries }
    }
}
