//! The browser's storage. Each line of work has a slot of its own, so that no tab or link overwrites another's.

use super::host;
use crate::api::sorted;

const SLOT_PREFIX: &str = "setpoint.save.";
/// In session storage, which belongs to one tab and outlives a reload.
const OWN_SLOT: &str = "setpoint.slot";
const BOOKMARK: &str = "setpoint.bookmark";

/// Stored as `TIME|SUMMARY|PACKED SAVE`.
#[derive(Clone)]
pub struct Slot {
    pub key: String,
    pub time: i64,
    pub summary: String,
    pub packed: String,
}

#[derive(Default)]
pub struct Storage {
    /// This tab's slot, as it last read or wrote it.
    own: Option<Slot>,
}

fn local() -> Option<web_sys::Storage> {
    host::window().local_storage().ok()?
}

fn of_tab() -> Option<web_sys::Storage> {
    host::window().session_storage().ok()?
}

pub fn is_available() -> bool {
    local().is_some()
}

pub fn get(key: &str) -> Option<String> {
    local()?.get_item(key).ok()?
}

/// None if the storage is full or blocked. What was there is then left as it was.
pub fn set(key: &str, value: &str) -> Option<()> {
    local()?.set_item(key, value).ok()
}

pub fn bookmark() -> Option<String> {
    of_tab()?.get_item(BOOKMARK).ok()?
}

pub fn set_bookmark(packed: &str) {
    of_tab().map(|storage| storage.set_item(BOOKMARK, packed));
}

pub fn remove(key: &str) {
    local().map(|storage| storage.remove_item(key));
}

pub fn slot(key: &str) -> Option<Slot> {
    let value = get(key)?;
    let mut parts = value.splitn(3, '|');
    let (time, summary) = (parts.next()?.parse().unwrap_or(0), parts.next().unwrap_or_default().to_owned());
    Some(Slot { key: key.to_owned(), time, summary, packed: parts.next().unwrap_or(&value).to_owned() })
}

/// Newest first.
pub fn slots() -> Vec<Slot> {
    let Some(storage) = local() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let slots: Vec<Slot> =
        keys.filter(|key| key.starts_with(SLOT_PREFIX)).filter_map(|key| slot(&key)).collect();
    sorted(&slots, &|left, right| left.time > right.time)
}

impl Storage {
    /// This tab's work, or in a new tab the latest of any. That one is only copied: its tab may still be open.
    pub fn resume(&mut self) -> Option<Slot> {
        self.own = of_tab().and_then(|storage| storage.get_item(OWN_SLOT).ok()?).and_then(|key| slot(&key));
        self.own.clone().or_else(|| slots().into_iter().next())
    }

    /// The next save goes to a new slot.
    pub fn branch(&mut self) {
        self.own = None;
    }

    pub fn is_own(&self, slot: &Slot) -> bool {
        self.own.as_ref().is_some_and(|own| own.key == slot.key)
    }

    pub fn save(&mut self, summary: String, packed: String) -> Option<()> {
        let time = js_sys::Date::now() as i64;
        // A duplicated tab starts out with the same slot. Whichever finds it changed moves out.
        let untouched =
            self.own.as_ref().filter(|own| slot(&own.key).is_some_and(|stored| stored.packed == own.packed));
        let key = untouched.map_or_else(
            || format!("{SLOT_PREFIX}{time}-{}", (js_sys::Math::random() * 1e6) as u32),
            |own| own.key.clone(),
        );
        set(&key, &format!("{time}|{summary}|{packed}"))?;
        of_tab().map(|storage| storage.set_item(OWN_SLOT, &key));
        self.own = Some(Slot { key, time, summary, packed });
        Some(())
    }
}
