//! What happened and why: every command and reconcile, each pointing to its cause.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Sight, Wake};
use crate::{
    api::{Key, Map, Millis, Text},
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
    pub sight: Sight,
    pub verdict: Msg,
    pub reasons: Vec<Msg>,
    /// The plan asks for more than a status.
    pub has_actions: bool,
    pub deeds: Vec<Deed>,
    /// What followed the actions: a status written, a retry set.
    pub afterwards: Vec<Msg>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deed {
    pub says: Msg,
    pub key: Key,
    pub failed: bool,
}

impl Pass {
    /// What one phase saw, decided or did.
    pub fn lines(&self, phase: Phase) -> Vec<Msg> {
        match phase {
            Phase::Observe => self.sight.lines.clone(),
            Phase::Diff => [&self.verdict].into_iter().chain(&self.reasons).cloned().collect(),
            Phase::Act if self.deeds.is_empty() && self.afterwards.is_empty() => vec![msg!("did.nothing")],
            Phase::Act => self.deeds.iter().map(|deed| &deed.says).chain(&self.afterwards).cloned().collect(),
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
}

impl Entry {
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

    pub fn get(&self, moment: u64) -> Option<&Rc<Entry>> {
        self.0.get(&moment)
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Rc<Entry>> {
        self.0.values().rev()
    }

    /// The entry that deleted the object, or else the one that made it, if the trace still goes back that far.
    pub fn latest_news_of(&self, key: &Key, is_deleted: bool) -> Option<&Rc<Entry>> {
        let deletes = |entry: &Entry| match &entry.what {
            What::Command(command) => command.contains("delete") && command.contains(&*key.name),
            What::Pass(pass) => pass
                .deeds
                .iter()
                .any(|deed| deed.key == *key && matches!(deed.says.id(), "did.delete" | "did.evict")),
        };
        self.newest_first().find(|entry| entry.created.contains(key) || is_deleted && deletes(entry))
    }

    /// The entry at `moment` and all that led to it, first cause first.
    pub fn chain(&self, moment: u64) -> Vec<Rc<Entry>> {
        let cause = |entry: &&Rc<Entry>| {
            self.get(entry.pass()?.wake.cause).filter(|cause| cause.moment < entry.moment)
        };
        let mut chain: Vec<Rc<Entry>> = std::iter::successors(self.get(moment), cause).cloned().collect();
        chain.reverse();
        chain
    }
}
