//! The API server's state, and the one place where it changes.

use rpds::Queue;
use serde::{Deserialize, Serialize};

use super::{
    status::Status,
    store::Store,
    strategy::Strategy,
    watch::{Change, WatchLog},
};
use crate::api::{Json, Key, Map, Millis, Object, Resource, Text, kind, names};

/// Kubernetes lets Events expire after an hour. A limit on their number needs no timer.
const MAX_EVENTS: usize = 1000;

#[derive(Clone, Default)]
pub struct ApiServer {
    pub(super) store: Store,
    pub now: Millis,
    pub(super) counters: Counters,
    /// The size of all the object versions that it has stored since it was started.
    bytes_written: u64,
    pub(super) log: WatchLog,
    /// Stored Events, oldest first.
    pub(super) events: Queue<Key>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Counters {
    /// The latest resourceVersion.
    revision: i64,
    /// How many names each prefix has had, so that one controller's names never depend on another's.
    names: Map<Text, u64>,
}

impl Counters {
    /// The resourceVersions that they give are none that a stored object has.
    pub(super) fn beyond_any_real() -> Counters {
        Counters { revision: 1 << 50, ..Counters::default() }
    }

    pub fn is_plausible(&self) -> bool {
        (0..1 << 50).contains(&self.revision) && self.names.values().all(|count| *count < 1 << 50)
    }
}

impl ApiServer {
    /// For an informer's cache, which shares it while it is up to date, and for the page, which shows the truth.
    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn counters(&self) -> &Counters {
        &self.counters
    }

    pub fn revision(&self) -> i64 {
        self.counters.revision
    }

    pub fn bytes_written(&self) -> u64 {
        self.bytes_written
    }

    /// The changes after a resourceVersion, oldest first.
    pub fn watch(&self, after: i64) -> Result<impl Iterator<Item = &Change>, Status> {
        self.log.after(after)
    }

    /// Forgets the changes up to a resourceVersion that every watcher has reached.
    pub fn compact(&mut self, revision: i64) {
        self.log.compact(revision);
    }

    /// Stores `json`, or removes the object if nothing holds up its deletion. No change, no event.
    pub(super) fn write(
        &mut self,
        strategy: &dyn Strategy,
        key: Key,
        old: Option<Object>,
        mut json: Json,
    ) -> Object {
        if let Some(old) = old.as_ref().filter(|old| *old.json() == json) {
            return old.clone();
        }
        self.counters.revision += 1;
        json.set("metadata.resourceVersion", self.counters.revision.to_string());
        let object = match &old {
            Some(old) => old.succeeded_by(json),
            None => Object::with_key(key, json),
        };
        self.bytes_written += object.bytes() as u64;

        let is_gone = object.is_deleting()
            && object.deletion_grace_seconds().unwrap_or(0) == 0
            && object.finalizers().is_empty()
            && !strategy.holds_up_deletion(&object);
        let new = (!is_gone).then(|| object.clone());
        self.store.set(object.key(), new.as_ref());
        if is_gone {
            self.clear_up_after(&object);
        }
        // No controller watches Events, and they would be half of the log.
        if object.kind() != kind::EVENT {
            self.log.push(Change { old, new, revision: self.counters.revision });
        } else if old.is_none() {
            self.make_room_for_event(object.key());
        }
        object
    }

    fn clear_up_after(&mut self, gone: &Object) {
        // If its finalizer was taken off by hand, what is left of a custom kind can no longer be reached.
        if let Some(defined) = Resource::defined_by(gone).filter(|_| gone.kind() == kind::CRD) {
            let unreachable: Vec<Key> = self.store.all(&defined.id).map(|left| left.key().clone()).collect();
            for key in unreachable {
                self.store.set(&key, None);
            }
        }
        // A scheduled Job's name never comes back, so its counter would only pile up.
        if gone.kind() == kind::JOB && gone.controller_of_kind(kind::CRON_JOB).is_some() {
            self.counters.names.remove_mut(format!("{}-", gone.name()).as_str());
        }
    }

    fn make_room_for_event(&mut self, new: &Key) {
        self.events.enqueue_mut(new.clone());
        while self.store.count(kind::EVENT) > MAX_EVENTS
            && let Some(oldest) = self.events.peek()
        {
            self.store.set(oldest, None);
            self.events.dequeue_mut();
        }
    }

    pub(super) fn generate_name(&mut self, key: &Key, prefix: &str) -> Text {
        let prefix: String = prefix.chars().take(58).collect();
        let mut count = self.counters.names.get(prefix.as_str()).copied().unwrap_or(0);
        loop {
            count += 1;
            let name = Text::from(format!("{prefix}{}", names::suffix(names::hash(&prefix, count), 5)));
            if self.store.get(&Key { name: name.clone(), ..key.clone() }).is_none() {
                self.counters.names.insert_mut(prefix.into(), count);
                return name;
            }
        }
    }

    /// Looks like a random UUID, but the same commands always give the same one.
    pub(super) fn new_uid(&self, key: &Key) -> String {
        let high = names::hash(&key.name, self.revision() as u64);
        let low = names::hash(&key.kind, high);
        let (middle, version, variant) = ((high >> 16) & 0xffff, high & 0xfff, (low >> 48) & 0x3fff | 0x8000);
        format!(
            "{:08x}-{middle:04x}-4{version:03x}-{variant:04x}-{:012x}",
            high >> 32,
            low & 0xffff_ffff_ffff
        )
    }
}
