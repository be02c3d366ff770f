//! One controller's work queue: keys without duplicates, timers, back-off and expectations.

use rpds::{Queue, RedBlackTreeSet};
use serde::{Deserialize, Serialize};

use crate::{
    api::{
        Json, Key, Map, Millis,
        time::{MINUTE, SECOND},
    },
    explain::Msg,
};

const FIRST_RETRY: Millis = 5;
const LONGEST_RETRY: Millis = 1000 * SECOND;
const EXPECTATIONS_EXPIRE: Millis = 5 * MINUTE;

/// Why a key was queued. It is kept for people; the reconciler gets the key and nothing else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wake {
    /// The first few of the events that were merged into this one key.
    pub events: Vec<Msg>,
    pub count: usize,
    /// The trace entry behind the first of them.
    pub cause: u64,
    pub by_user: bool,
}

impl Wake {
    const MAX_EVENTS: usize = 4;

    pub fn new(event: Msg, cause: u64, by_user: bool) -> Wake {
        Wake { events: vec![event], count: 1, cause, by_user }
    }

    pub fn absorb(&mut self, later: &Wake) {
        self.events
            .extend(later.events.iter().take(Wake::MAX_EVENTS.saturating_sub(self.events.len())).cloned());
        self.count += later.count;
        self.by_user |= later.by_user;
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alarm {
    pub at: Millis,
    pub why: Msg,
    /// The trace entry that set it.
    pub cause: u64,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct KeyState {
    queued: Option<Wake>,
    alarm: Option<Alarm>,
    failures: u32,
    memory: Json,
    /// The revision that the cache must reach before the count can be trusted, and when it was written.
    expects: Option<(i64, Millis)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WorkQueue {
    order: Queue<Key>,
    states: Map<Key, KeyState>,
    /// The alarms again, by time.
    agenda: RedBlackTreeSet<(Millis, Key)>,
    /// A second of the clock, and how many passes wrote in it.
    writing_passes: (i64, u32),
}

impl WorkQueue {
    fn change(&mut self, key: &Key, change: &mut dyn FnMut(&mut KeyState)) {
        if !self.states.contains_key(key) {
            self.states.insert_mut(key.clone(), KeyState::default());
        }
        let Some(state) = self.states.get_mut(key) else { return };
        change(state);
        if *state == KeyState::default() {
            self.states.remove_mut(key);
        }
    }

    /// Queues the key, unless it is already waiting: then the two events become one piece of work.
    pub fn add(&mut self, key: &Key, wake: &Wake) {
        let mut is_new = false;
        self.change(key, &mut |state| match &mut state.queued {
            Some(earlier) => earlier.absorb(wake),
            None => (state.queued, is_new) = (Some(wake.clone()), true),
        });
        if is_new {
            self.order.enqueue_mut(key.clone());
        }
    }

    pub fn pop(&mut self) -> Option<(Key, Wake)> {
        let key = self.order.peek()?.clone();
        self.order.dequeue_mut();
        let mut wake = None;
        self.change(&key, &mut |state| wake = state.queued.take());
        Some((key, wake?))
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn is_blank(&self) -> bool {
        self.states.is_empty() && self.writing_passes.1 == 0
    }

    /// Whether its two lists of alarms agree, as they may not in a damaged save.
    pub fn is_consistent(&self) -> bool {
        self.agenda.iter().all(|(at, key)| self.alarm(key).is_some_and(|alarm| alarm.at == *at))
    }

    pub fn waiting(&self) -> impl Iterator<Item = (&Key, &Wake)> {
        self.order.iter().filter_map(|key| Some((key, self.states.get(key)?.queued.as_ref()?)))
    }

    pub fn alarm(&self, key: &Key) -> Option<&Alarm> {
        self.states.get(key)?.alarm.as_ref()
    }

    /// Soonest first.
    pub fn alarms(&self) -> impl Iterator<Item = (&Key, &Alarm)> {
        self.agenda.iter().filter_map(|(_, key)| Some((key, self.alarm(key)?)))
    }

    pub fn next_alarm_at(&self) -> Option<Millis> {
        self.agenda.first().map(|(at, _)| *at)
    }

    /// Replaces the key's alarm. One restated for the same time keeps its first cause.
    pub fn set_alarm(&mut self, key: &Key, alarm: Option<Alarm>) {
        let (old, new) = (self.alarm(key).map(|old| old.at), alarm.as_ref().map(|new| new.at));
        if old == new {
            return;
        }
        if let Some(at) = old {
            self.agenda.remove_mut(&(at, key.clone()));
        }
        if let Some(at) = new {
            self.agenda.insert_mut((at, key.clone()));
        }
        self.change(key, &mut |state| state.alarm = alarm.clone());
    }

    /// Queues the keys whose alarms are due.
    pub fn ring(&mut self, now: Millis) {
        while let Some(due) = self.agenda.first().filter(|(at, _)| *at <= now).cloned() {
            self.agenda.remove_mut(&due);
            let mut rung = None;
            self.change(&due.1, &mut |state| rung = state.alarm.take());
            if let Some(alarm) = rung {
                self.add(&due.1, &Wake::new(msg!("wake.timer"), alarm.cause, false));
            }
        }
    }

    /// Notes how a pass ended. After a failure, returns how long to wait: twice as long as the last time.
    pub fn finish(&mut self, key: &Key, failed: bool, memory: &Json) -> Option<Millis> {
        if !failed && memory.is_null() && !self.states.contains_key(key) {
            return None;
        }
        let mut delay = None;
        self.change(key, &mut |state| {
            delay = failed.then(|| (FIRST_RETRY << state.failures.min(20)).min(LONGEST_RETRY));
            state.failures = if failed { state.failures.saturating_add(1) } else { 0 };
            state.memory = memory.clone();
        });
        delay
    }

    pub fn writing_passes(&self, now: Millis) -> u32 {
        if self.writing_passes.0 == now / SECOND { self.writing_passes.1 } else { 0 }
    }

    pub fn count_writing_pass(&mut self, now: Millis) {
        self.writing_passes = (now / SECOND, self.writing_passes(now).saturating_add(1));
    }

    pub fn failures(&self, key: &Key) -> u32 {
        self.states.get(key).map_or(0, |state| state.failures)
    }

    pub fn memory(&self, key: &Key) -> &Json {
        self.states.get(key).map_or(Json::NULL, |state| &state.memory)
    }

    pub fn expect(&mut self, key: &Key, expects: Option<(i64, Millis)>) {
        if expects.is_some() || self.states.contains_key(key) {
            self.change(key, &mut |state| state.expects = expects);
        }
    }

    pub fn is_behind(&self, key: &Key, cached_revision: i64, now: Millis) -> bool {
        let expects = self.states.get(key).and_then(|state| state.expects);
        expects
            .is_some_and(|(revision, since)| cached_revision < revision && now < since + EXPECTATIONS_EXPIRE)
    }

    pub fn forget(&mut self, key: &Key) {
        self.set_alarm(key, None);
        self.change(key, &mut |state| {
            *state = KeyState { queued: state.queued.take(), ..KeyState::default() }
        });
    }
}
