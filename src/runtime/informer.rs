//! The controller manager's cache, and the watch events on their way to it.

use rpds::Queue;
use serde::{Deserialize, Serialize};

use crate::{
    api::Millis,
    apiserver::{Change, Store},
};

#[derive(Clone, Serialize, Deserialize)]
pub struct InTransit {
    pub due: Millis,
    pub change: Change,
    pub cause: u64,
    pub by_user: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Informer {
    /// How late watch events arrive; none, unless a fault says so.
    pub delay: Millis,
    in_transit: Queue<InTransit>,
    /// A copy of its own only while it lags. Otherwise the cache is the store itself.
    #[serde(skip)]
    stale: Option<Store>,
}

impl Informer {
    pub fn cache<'a>(&'a self, live: &'a Store) -> &'a Store {
        self.stale.as_ref().unwrap_or(live)
    }

    /// Events keep their order, so after a delay is lifted new ones still wait behind the old.
    pub fn is_slow(&self) -> bool {
        self.delay > 0 || self.stale.is_some()
    }

    /// The newest revision that the cache is sure to have seen.
    pub fn revision(&self) -> i64 {
        self.in_transit.peek().map_or(i64::MAX, |next| next.change.revision - 1)
    }

    pub fn in_transit(&self) -> &Queue<InTransit> {
        &self.in_transit
    }

    pub fn next_due(&self) -> Option<Millis> {
        self.in_transit.peek().map(|next| next.due)
    }

    /// Sends off changes that `live` already holds.
    pub fn send(&mut self, changes: &[Change], live: &Store, now: Millis, cause: u64, by_user: bool) {
        for change in changes {
            self.in_transit.enqueue_mut(InTransit {
                due: now + self.delay,
                change: change.clone(),
                cause,
                by_user,
            });
        }
        if self.stale.is_none() {
            self.rebuild(live);
        }
    }

    /// Works the cache out again, by undoing in `live` what is still on its way.
    pub fn rebuild(&mut self, live: &Store) {
        let undelivered: Vec<&InTransit> = self.in_transit.iter().collect();
        let mut cache = live.clone();
        for InTransit { change, .. } in undelivered.iter().rev() {
            cache.set(change.object().key(), change.old.as_ref());
        }
        self.stale = (!undelivered.is_empty()).then_some(cache);
    }

    /// Takes the next event that is due, and applies it to the cache.
    pub fn receive(&mut self, now: Millis) -> Option<InTransit> {
        let next = self.in_transit.peek().filter(|next| next.due <= now)?.clone();
        self.in_transit.dequeue_mut();
        match &mut self.stale {
            Some(cache) if !self.in_transit.is_empty() => {
                cache.set(next.change.object().key(), next.change.new.as_ref())
            }
            _ => self.stale = None,
        }
        Some(next)
    }
}
