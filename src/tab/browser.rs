//! What a tab needs from the browser around it. The page gives it a real one, and the tests a pretend one.

use crate::{
    api::Millis,
    lesson::markdown::Node,
    playground::{Address, slots::Storage},
};

pub trait Browser {
    /// Since the Unix epoch.
    fn now(&self) -> Millis;

    fn random(&self) -> u32;

    /// Shared by all tabs.
    fn storage(&self) -> &dyn Storage;

    /// This tab's own, which outlives a reload.
    fn tab_storage(&self) -> &dyn Storage;

    /// Asks that the storage be kept, however long it goes unused.
    fn ask_for_persistence(&self);

    fn entry(&self) -> HistoryEntry;

    fn replace_entry(&self, entry: &HistoryEntry);

    fn push_entry(&self, entry: &HistoryEntry);

    /// Lets other tabs know that this slot is open here, and no other. It answers with [`super::Tab::note_open_elsewhere`].
    fn hold_slot(&self, key: Option<&str>);

    /// It answers with [`super::Tab::receive`].
    fn fetch(&self, path: &str);

    /// Hands the user a file.
    fn download(&self, name: &str, text: &str);

    /// Not before [`crate::lesson::markdown::PARSER`] has been fetched.
    fn parse_markdown(&self, text: &str) -> Vec<Node>;

    /// Keeps a save where it can be downloaded after a crash.
    fn keep_for_rescue(&self, save: &str);
}

/// One stop of the browser's Back button.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HistoryEntry {
    pub address: Address,
    /// The slot key of the work that was on show there. An entry that a link has just made has none.
    pub work: Option<String>,
}
