//! Everything that can happen to the page.

use std::cell::OnceCell;

use yew::Callback;

use super::app::{Dialog, Drawer};
use crate::api::{Key, Text};

#[derive(Clone)]
pub enum Action {
    /// A button's command, which is echoed in the terminal like a typed one.
    Run(String),
    Interrupt,
    Step,
    /// A step that lets Play go on.
    SkipWait,
    Back,
    Forward,
    Seek(u64),
    TogglePlay,
    Speed(String),
    /// The player's timer.
    Tick,
    Reset,
    Follow(String),
    /// Where the dial is being dragged to.
    Turn(Option<i64>),
    /// The answer to the first screen's question, and the command that settles it.
    Guess(usize, String),

    Select(Option<Key>),
    /// The labels typed into the inspector's field.
    AddLabel(Key),
    /// A node shown as totals is opened to its pods.
    OpenNode(Text),
    Why(u64),
    Show(Drawer),
    ToggleDrawer,
    Open(Option<Dialog>),
    Dismiss,
    TogglePresent,
    ToggleTheme,
    Language(String),
    TogglePanel(&'static str),
    Copy(String),
    Copied(bool),
    Key(String),

    Enter,
    Complete,
    /// Goes this far back through the typed commands.
    Recall(isize),

    Apply,
    Edited(String, Text),
    Review,
    Mend(usize),
    GoToLine(usize),
    OpenFile(String),
    NewFile,
    CloseFile,
    Reopen,
    DownloadFile,

    PickFiles,
    OpenBytes(String, Vec<u8>),
    Fetched(String, Result<String, String>),
    Navigated,
    Autosave,
    Export,
    Slot(SlotAction, String),
    Lesson(LessonAction),
}

#[derive(Clone, Copy)]
pub enum SlotAction {
    Open,
    Download,
    Delete,
}

#[derive(Clone)]
pub enum LessonAction {
    Guess(usize),
    Hint,
    ShowMe,
    Next,
    /// Back to the start of the step.
    Retry,
    Restart,
    Leave,
    /// Leaves, and takes the lesson's cluster along.
    Keep,
    Define(String),
    Draft,
    ExportProgress,
}

thread_local! {
    static PAGE: OnceCell<Callback<Action>> = const { OnceCell::new() };
}

pub fn connect(page: Callback<Action>) {
    PAGE.with(|cell| drop(cell.set(page)));
}

pub fn send(action: Action) {
    PAGE.with(|cell| cell.get().map(|page| page.emit(action)));
}
