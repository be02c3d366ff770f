//! Keeps the work on show, the address bar and the browser's Back button in agreement.
//!
//! Each entry of the browser's history is marked with the work that it showed. An entry without a mark was just
//! made by a link, so the link wins. One with a mark was reached by Back, Forward or a reload, so the work does.

use super::{
    HistoryEntry, Tab,
    opening::Obstacle,
    saver::{HOME_SLOT, MOVED, REWOUND},
    target::{Entry, Opening, Target},
    work::Work,
};
use crate::playground::{Address, Session};

/// Saved work beyond this many leaves the tab's memory. Back then opens it from its slot.
const MAX_PARKED: usize = 3;

impl Tab {
    /// What the address bar says.
    pub fn address(&self) -> &Address {
        &self.entry.address
    }

    pub fn is_embedded(&self) -> bool {
        self.entry.address.has("embed")
    }

    /// The work on show is not what the user asked for, which is still on its way.
    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }

    /// Opens what the page was loaded for.
    pub(super) fn arrive(&mut self) {
        self.entry = self.browser.entry();
        let moved = self.browser.tab_storage().get(MOVED).unwrap_or_default();
        if let Some((old_key, new_key)) = moved.split_once('|')
            && self.entry.work.as_deref() == Some(old_key)
        {
            self.set_entry(HistoryEntry { work: Some(new_key.to_owned()), ..self.entry.clone() });
        }
        let rewound = self.browser.tab_storage().get(REWOUND).unwrap_or_default();
        match rewound.split_once('|') {
            Some((key, packed)) if self.entry.work.as_deref() == Some(key) => {
                self.open(Target::Rewound(packed.into()), Entry::Current);
            }
            _ => self.open(self.target_of_entry(), Entry::Current),
        }
    }

    /// Follows the browser, if it has gone to another entry. Says whether it had.
    pub fn navigate(&mut self) -> bool {
        let entry = self.browser.entry();
        if entry == self.entry {
            return false;
        }
        self.save_now();
        self.entry = entry;
        self.news.clear();
        self.open(self.target_of_entry(), Entry::Current);
        true
    }

    fn target_of_entry(&self) -> Target {
        let content = self.entry.address.content();
        match self.entry.work.as_ref().filter(|_| !self.is_embedded()) {
            Some(key) if self.knows_work(key) => Target::Slot(key.clone()),
            _ if !content.is_empty() => Target::Link(content),
            // It showed a first screen that was never changed.
            Some(_) => Target::FirstScreen,
            None => Target::Home,
        }
    }

    pub(super) fn open_by_choice(&mut self, target: Target) {
        self.save_now();
        self.news.clear();
        self.open(target, Entry::New);
    }

    pub(super) fn show_by_choice(&mut self, work: Work) {
        self.save_now();
        self.news.clear();
        self.show(work, Entry::New);
    }

    /// Starts again from the first screen, or in a frame from its link. The work so far stays in its slot.
    pub fn reset(&mut self) {
        if self.is_embedded() {
            return self.open(self.target_of_entry(), Entry::Current);
        }
        let work = self.new_work(Session::first_screen());
        self.show_by_choice(work.adopted());
    }

    fn open(&mut self, target: Target, entry: Entry) {
        if let Some(abandoned) = self.opening.take() {
            self.downloads.forget_failure(&abandoned.needs);
        }
        match self.load(&target) {
            Ok(Some(work)) => self.show(work, entry),
            Ok(None) => self.update_entry(),
            Err(Obstacle::Needs(needs)) => {
                self.downloads.request(&needs);
                self.opening = Some(Opening { target, needs, entry });
            }
            Err(Obstacle::Refused(reasons)) => {
                self.tell([target.cannot_open()].into_iter().chain(reasons).collect());
                self.show_something_instead_of(&target);
            }
        }
    }

    pub(super) fn go_on_opening(&mut self, arrived: &str) {
        if let Some(Opening { target, entry, .. }) = self.opening.take_if(|opening| opening.needs == arrived)
        {
            self.open(target, entry);
        }
    }

    pub(super) fn give_up_opening(&mut self, missing: &str) {
        if let Some(Opening { target, .. }) = self.opening.take_if(|opening| opening.needs == missing) {
            self.show_something_instead_of(&target);
        }
    }

    fn show_something_instead_of(&mut self, target: &Target) {
        match target {
            _ if self.has_shown_work && !self.work.is_setting_up() => self.update_entry(),
            Target::Home | Target::Slot(_) => self.open(Target::FirstScreen, Entry::Current),
            _ => self.open(Target::Home, Entry::Current),
        }
    }

    fn show(&mut self, work: Work, entry: Entry) {
        let left = std::mem::replace(&mut self.work, work);
        self.parked.retain(|other| other.key != self.work.key || other.has_unsaved_changes());
        if std::mem::replace(&mut self.has_shown_work, true) && !left.is_embedded {
            self.parked.push(left);
        }
        // Work that the storage would not take is nowhere else, so it stays.
        while self.parked.len() > MAX_PARKED
            && let Some(oldest) = self.parked.iter().position(|work| !work.has_unsaved_changes())
        {
            self.parked.remove(oldest);
        }
        self.hold_own_slot();
        self.check_lesson();
        self.browser.tab_storage().remove(MOVED);
        // A frame's entries would pile up in the history of the page around it.
        if entry == Entry::New && !self.is_embedded() {
            self.entry = self.entry_for_work();
            self.browser.push_entry(&self.entry);
        }
        self.update_entry();
    }

    fn entry_for_work(&self) -> HistoryEntry {
        let address = self.address().with_content(&self.work.address());
        HistoryEntry {
            address: if address.has("lesson") { address } else { address.without("path") },
            work: Some(self.work.key.clone()),
        }
    }

    /// Marks the browser's entry with the work on show, unless the browser is on its way to something else.
    pub(super) fn update_entry(&mut self) {
        if self.is_embedded() || self.is_opening() || self.browser.entry() != self.entry {
            return;
        }
        if self.work.lesson.is_none() && self.work.stored.is_some() {
            self.browser.tab_storage().set(HOME_SLOT, &self.work.key).ok();
        }
        self.set_entry(self.entry_for_work());
    }

    /// Takes a setting out of the address, since the user has changed it and a reload would undo that.
    pub fn drop_parameter(&mut self, name: &str) {
        if self.browser.entry() == self.entry {
            self.set_entry(HistoryEntry { address: self.address().without(name), ..self.entry.clone() });
        }
    }

    fn set_entry(&mut self, entry: HistoryEntry) {
        if entry != self.entry {
            self.browser.replace_entry(&entry);
            // A browser may spell the address its own way, or refuse to change it.
            self.entry = self.browser.entry();
        }
    }
}
