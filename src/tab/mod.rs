//! One browser tab, without the drawing: which work it shows, where that came from, and where it is kept.
//!
//! It reaches the browser only through the [`Browser`] trait, so all of this is tested natively.

mod browser;
mod course;
mod downloads;
mod errands;
mod files;
mod gradebook;
mod grading;
mod homework;
mod messages;
mod navigation;
mod notice;
mod opening;
mod saved_work;
mod saver;
mod saving;
mod supply;
mod target;
mod work;

use std::rc::Rc;

pub use browser::{Browser, HistoryEntry};
pub use files::FileKind;
pub use gradebook::Gradebook;
pub use messages::Messenger;
pub use notice::{Notice, Topic};
pub use saved_work::SlotState;
pub use work::Work;

use self::{downloads::Downloads, saver::Saver, target::Opening, work::OpenLesson};
use crate::{
    api::{Map, Millis, Text},
    explain::Msg,
    lesson::{Job, Lesson, Mistake, Progress},
    playground::{Address, Input, Pumped, Session, slots::Slot},
};

/// A second Apply this soon after the first is the rest of a double click, or a key that repeats.
const DOUBLE_PRESS: Millis = 600;

/// A job whose result is what the tab is to do next.
type Errand = Job<Box<dyn FnOnce(&mut Tab)>>;

pub struct Tab {
    pub work: Work,
    pub downloads: Downloads,
    pub gradebook: Gradebook,
    /// The assignment that was last made, with the identity of its lesson.
    assignment: Option<(Text, Result<Text, Mistake>)>,
    /// Work out of sight, first come first served.
    errands: Vec<Errand>,
    browser: Rc<dyn Browser>,
    /// Until it has, `work` is an empty cluster that only holds its place.
    has_shown_work: bool,
    /// Work that was on show before, oldest first.
    parked: Vec<Work>,
    works_made: u64,
    opening: Option<Opening>,
    /// The browser's entry as the tab last saw it.
    entry: HistoryEntry,
    saver: Saver,
    /// The slots that other tabs have open.
    open_elsewhere: Vec<String>,
    /// The slots that were deleted from this tab, to be put back on request.
    deleted: Vec<Slot>,
    /// The built-in lessons that have arrived.
    library: Map<Text, Result<Rc<Lesson>, Mistake>>,
    progress: Progress,
    news: Vec<Msg>,
    /// When Apply last closed a `kubectl edit`, and so brought another file to the front.
    edit_closed_at: Option<Millis>,
}

impl Tab {
    pub fn open_in(browser: Rc<dyn Browser>) -> Tab {
        let mut tab = Tab {
            work: Work::new(0, String::new(), None, Session::empty()),
            downloads: Downloads::new(browser.clone()),
            gradebook: Gradebook::default(),
            assignment: None,
            errands: Vec::new(),
            has_shown_work: false,
            parked: Vec::new(),
            works_made: 0,
            opening: None,
            entry: HistoryEntry::default(),
            saver: Saver::default(),
            open_elsewhere: Vec::new(),
            deleted: Vec::new(),
            library: Map::new(),
            progress: Progress::default(),
            news: Vec::new(),
            edit_closed_at: None,
            browser,
        };
        tab.arrive();
        if let Some(error) = tab.browser.storage().keys().err().filter(|_| !tab.is_embedded()) {
            tab.saver.note_trouble(error, None);
        }
        tab
    }

    fn new_slot_key(&self) -> String {
        Slot::new_key(self.browser.now(), self.browser.random())
    }

    fn new_work(&mut self, session: Session) -> Work {
        self.new_work_in(None, session)
    }

    fn new_work_in(&mut self, lesson: Option<OpenLesson>, session: Session) -> Work {
        self.works_made += 1;
        Work {
            is_embedded: self.is_embedded(),
            ..Work::new(self.works_made, self.new_slot_key(), lesson, session)
        }
    }

    /// Runs the session's commands and steps for as long as `has_time` allows, and keeps the lesson up to date.
    pub fn pump(&mut self, has_time: &mut dyn FnMut() -> bool) -> Pumped {
        if self.is_opening() {
            return Pumped::Idle;
        }
        self.supply_work();
        let pumped = self.work.pump(has_time);
        let is_supplied = self.supply_work();
        self.update_lesson();
        match pumped {
            _ if is_supplied => Pumped::Busy,
            Pumped::Idle => self.run_errands(has_time),
            _ => pumped,
        }
    }

    /// The Apply button.
    pub fn apply(&mut self) {
        let now = self.browser.now();
        if self.edit_closed_at.is_some_and(|at| (at..at + DOUBLE_PRESS).contains(&now)) {
            // A key that is held down keeps this going.
            self.edit_closed_at = Some(now);
            return;
        }
        let files_before = self.work.session.workspace.files().len();
        self.work.perform(Input::Apply);
        self.edit_closed_at =
            (self.work.session.workspace.files().len() < files_before).then(|| self.browser.now());
    }

    /// The address that opens a built-in lesson, with the settings of this one.
    pub fn address_of_lesson(&self, name: &str) -> Address {
        self.address_with(&Address::parse(&format!("lesson={name}"))).without("path")
    }

    /// The address that opens something else, with the settings of this one.
    pub fn address_with(&self, content: &Address) -> Address {
        self.address().without("lessons").without("submission").with_content(content)
    }
}
