//! The list of saved work, and living beside other tabs that use the same storage.

use super::{Tab, target::Target};
use crate::api::Sort;
use crate::playground::slots::Slot;

/// What can be done with a slot from the list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SlotState {
    /// It is on show in this tab.
    OpenHere,
    /// Another tab is saving to it. It can be opened as a copy, and not deleted.
    OpenElsewhere,
    Closed,
    /// It can be put back, until this tab is closed.
    Deleted,
}

impl Tab {
    /// Newest first. A deleted slot keeps its place, so that the next row does not slide under the pointer.
    pub fn saved_work(&self) -> Vec<(Slot, SlotState)> {
        let stored = Slot::all(self.browser.storage());
        let is_gone = |deleted: &&Slot| stored.iter().all(|slot| slot.key != deleted.key);
        let mut rows: Vec<(Slot, SlotState)> =
            self.deleted.iter().filter(is_gone).map(|slot| (slot.clone(), SlotState::Deleted)).collect();
        rows.extend(stored.into_iter().map(|slot| {
            let state = self.state_of(&slot.key);
            (slot, state)
        }));
        rows.order_with(|(left, _), (right, _)| {
            (right.saved_at, &right.key).cmp(&(left.saved_at, &left.key))
        });
        rows
    }

    fn state_of(&self, key: &str) -> SlotState {
        if self.open_elsewhere.iter().any(|other| other == key) {
            SlotState::OpenElsewhere
        } else if self.work.key == key && self.work.has_own_slot() {
            SlotState::OpenHere
        } else {
            SlotState::Closed
        }
    }

    /// Brings the list up to date before it is shown.
    pub fn refresh_saved_work(&mut self) {
        self.save_now();
        self.hold_own_slot();
    }

    pub fn open_slot(&mut self, key: &str) {
        self.open_by_choice(Target::Slot(key.to_owned()));
    }

    /// The save's text, or if that is damaged, whatever the slot holds.
    pub fn slot_text(&self, key: &str) -> Option<String> {
        let deleted = || self.deleted.iter().find(|slot| slot.key == key).cloned();
        let slot = Slot::read(self.browser.storage(), key).or_else(deleted)?;
        Some(slot.unpack().unwrap_or_else(|_| slot.packed.to_string()))
    }

    /// Its room is free at once, for work that could not be saved.
    pub fn delete_slot(&mut self, key: &str) {
        let slot =
            Slot::read(self.browser.storage(), key).filter(|_| self.state_of(key) == SlotState::Closed);
        let Some(slot) = slot else { return };
        self.browser.storage().remove(key);
        self.parked.retain(|work| work.key != key || work.has_unsaved_changes());
        self.deleted.retain(|other| other.key != key);
        self.deleted.push(slot);
        self.save_now();
    }

    pub fn undo_deletion(&mut self, key: &str) {
        let Some(index) = self.deleted.iter().position(|slot| slot.key == key) else { return };
        match self.deleted[index].write(self.browser.storage()) {
            Ok(()) => drop(self.deleted.remove(index)),
            Err(_) => self.tell(vec![msg!("saved.no-room")]),
        }
    }

    pub(super) fn hold_own_slot(&self) {
        let work = Some(&self.work).filter(|work| !work.is_copy && !work.is_embedded);
        self.browser.hold_slot(work.map(|work| work.key.as_str()));
    }

    /// Answers [`super::Browser::hold_slot`], with the slots that other tabs have open.
    pub fn note_open_elsewhere(&mut self, keys: Vec<String>) {
        self.work.is_copy |= keys.contains(&self.work.key);
        self.open_elsewhere = keys;
    }

    /// Another tab has written to the storage.
    pub fn note_storage_changed(&mut self) {
        // Not every browser can tell tabs of each other's slots. If this one's was taken, it saves anew.
        let present = Slot::read(self.browser.storage(), &self.work.key).map(|slot| slot.packed);
        let was_taken = self.work.has_own_slot() && present != self.work.stored;
        if was_taken {
            self.work.saved = None;
        }
        if was_taken || self.saver.is_in_trouble() {
            self.save_now();
        }
    }
}
