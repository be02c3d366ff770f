//! Saves the work soon after it changes. A large cluster is written a little at a time, between frames.

use super::{
    Tab,
    saver::{Draft, MOVED, REWOUND},
    work::Work,
};
use crate::{
    api::{Millis, Text},
    playground::{link, slots::Slot},
};

/// Just longer than the motion of a step, which a save would make stutter.
const SHORTEST_PAUSE: Millis = 700;
/// A save that takes long is followed by a pause this many times as long, so that saving stays in the background.
const PAUSE_PER_EFFORT: Millis = 2;

impl Tab {
    /// In how long [`Tab::save_some`] has something to do, if at all.
    pub fn save_due_in(&mut self) -> Option<Millis> {
        if self.saver.under_way.is_some() {
            return Some(0);
        }
        if !self.work.has_unsaved_changes()
            || self.work.is_setting_up()
            || self.saver.has_failed_at(&self.work.revision())
        {
            self.saver.due_at = None;
            return None;
        }
        let (now, pause) = (self.browser.now(), SHORTEST_PAUSE.max(PAUSE_PER_EFFORT * self.saver.effort));
        // The clock of a computer can be set back.
        Some((*self.saver.due_at.get_or_insert(now + pause) - now).clamp(0, pause))
    }

    /// Works on the save for as long as `has_time` allows. Says whether it has finished one.
    pub fn save_some(&mut self, has_time: &mut dyn FnMut() -> bool) -> bool {
        let started_at = self.browser.now();
        let begin = || Draft::of(Some(&self.work).filter(|work| work.has_unsaved_changes())?);
        let Some(mut draft) = self.saver.under_way.take().or_else(begin) else { return false };
        let is_complete = draft.write(has_time);
        draft.effort += (self.browser.now() - started_at).max(0);
        if !is_complete {
            self.saver.under_way = Some(draft);
            return false;
        }
        (self.saver.due_at, self.saver.effort) = (None, draft.effort);
        self.store_draft(None, draft);
        self.save_what_was_left_unsaved();
        true
    }

    /// Saves everything at once.
    pub fn save_now(&mut self) {
        let revision = self.work.revision();
        self.saver.under_way.take_if(|draft| draft.revision != revision);
        if !self.save_some(&mut || true) {
            self.save_what_was_left_unsaved();
        }
    }

    /// The tab is being hidden, reloaded or closed, and may not run again.
    pub fn prepare_to_leave(&mut self) {
        let rewound = self
            .work
            .to_save()
            .filter(|_| self.work.session.recording.is_in_the_past() && !self.work.is_embedded);
        if rewound.is_some() && self.work.stored.is_none() {
            self.work.saved = None;
        }
        self.save_now();
        if let Some((save, trace_entries)) = rewound {
            let packed = link::pack(&save.write(trace_entries));
            // If there is no room for it, the newest moment opens instead, and nothing is lost.
            self.browser.tab_storage().set(REWOUND, &format!("{}|{packed}", self.work.key)).ok();
        } else if !self.work.is_embedded {
            self.browser.tab_storage().remove(REWOUND);
        }
    }

    /// Whether closing the tab now would lose something, because the storage will not take it.
    pub fn has_work_at_risk(&self) -> bool {
        self.saver.is_in_trouble() && self.parked.iter().chain([&self.work]).any(Work::has_unsaved_changes)
    }

    /// After a failure, this is the work that is no longer on show, and the progress. The trouble ends with them.
    fn save_what_was_left_unsaved(&mut self) {
        if !self.saver.is_in_trouble() {
            return;
        }
        let has_failed_just_now =
            self.saver.has_failed_at(&self.work.revision()) && self.work.has_unsaved_changes();
        if has_failed_just_now {
            return;
        }
        for index in 0..self.parked.len() {
            let unsaved = Some(&self.parked[index]).filter(|work| work.has_unsaved_changes());
            if let Some(mut draft) = unsaved.and_then(Draft::of) {
                draft.write(&mut || true);
                self.store_draft(Some(index), draft);
            }
        }
        let is_all_saved =
            !self.parked.iter().any(|work| work.has_unsaved_changes() && !work.is_setting_up());
        if self.store_progress() && is_all_saved && self.browser.storage().keys().is_ok() {
            self.saver.end_trouble();
        }
    }

    /// `parked` is the index of the work that the draft is of, or none for the one on show.
    fn store_draft(&mut self, parked: Option<usize>, draft: Draft) {
        let Draft { revision, summary, packer, text, .. } = draft;
        let work = parked.map_or(&self.work, |index| &self.parked[index]);
        let packed = packer.finish().into();
        // What is on show stays the newest, so that a new tab opens that.
        let saved_at = self.browser.now() - Millis::from(parked.is_some()) * 1000;
        let slot = Slot { key: self.key_to_save_under(work, &packed), saved_at, summary, packed };
        if parked.is_none() {
            self.browser.keep_for_rescue(&text);
        }
        if let Err(error) = slot.write(self.browser.storage()) {
            let failed = if parked.is_none() { Some(revision) } else { None };
            return self.saver.note_trouble(error, failed);
        }

        let work = match parked {
            Some(index) => &mut self.parked[index],
            None => &mut self.work,
        };
        let has_moved = work.key != slot.key || work.is_copy;
        let keys = format!("{}|{}", work.key, slot.key);
        (work.key, work.stored, work.is_copy, work.saved) =
            (slot.key, Some(slot.packed), false, Some(revision));
        if parked.is_none() {
            self.browser.tab_storage().remove(REWOUND);
            if has_moved {
                self.browser.tab_storage().set(MOVED, &keys).ok();
                self.browser.hold_slot(Some(&self.work.key));
            }
            self.update_entry();
        }
        if !std::mem::replace(&mut self.saver.has_asked_for_persistence, true) {
            self.browser.ask_for_persistence();
        }
    }

    /// A work keeps its slot unless another tab has it open or has written to it.
    fn key_to_save_under(&self, work: &Work, packed: &Text) -> String {
        let storage = self.browser.storage();
        let present = Slot::read(storage, &work.key).map(|slot| slot.packed);
        if work.has_own_slot() && (present.is_none() || present == work.stored) {
            return work.key.clone();
        }
        // Opening the same file twice, or pressing Reset twice, is not two pieces of work.
        let is_twin = |slot: &Slot| slot.packed == *packed && !self.open_elsewhere.contains(&slot.key);
        match Slot::all(storage).into_iter().find(is_twin) {
            Some(twin) => twin.key,
            None if work.stored.is_none() => work.key.clone(),
            None => self.new_slot_key(),
        }
    }
}
