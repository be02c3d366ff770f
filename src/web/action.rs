//! Everything that can happen to the page, and the one way to make it happen.

use std::cell::OnceCell;

use gloo_timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::host;
use crate::{
    api::{Json, Key, Text},
    scene::{
        board::{Landing, Size},
        details::Topic,
        frame::Panel,
    },
    tab,
};

thread_local! {
    static RECEIVER: OnceCell<fn(Action)> = const { OnceCell::new() };
}

/// Says where actions go from now on.
pub fn deliver_to(receiver: fn(Action)) {
    RECEIVER.with(|cell| cell.set(receiver).ok());
}

pub fn send(action: impl Into<Action>) {
    if let Some(receiver) = RECEIVER.with(|cell| cell.get().copied()) {
        receiver(action.into());
    }
}

/// A listener that sends this action, whatever the event.
pub fn on<Event>(action: impl Into<Action>) -> Callback<Event> {
    let action = action.into();
    Callback::from(move |_| send(action.clone()))
}

/// Dropping the timer cancels the action.
pub fn after(milliseconds: u32, action: impl Into<Action>) -> Timeout {
    let action = action.into();
    Timeout::new(milliseconds, move || send(action))
}

/// Sends the action once what is being drawn is on the screen.
pub fn after_paint(action: impl Into<Action>) {
    let (action, painted) = (action.into(), host::next_paint());
    spawn_local(async {
        painted.await;
        send(action);
    });
}

/// Declares [`Action`] with one variant for each part of the state, and lets that part's actions stand for it.
macro_rules! actions {
    ($($variant:ident($inner:ty)),* $(,)?) => {
        #[derive(Clone, PartialEq)]
        pub enum Action {
            /// A button's command, which is echoed in the terminal like a typed one.
            Run(String),
            $($variant($inner)),*
        }

        $(impl From<$inner> for Action {
            fn from(action: $inner) -> Action {
                Action::$variant(action)
            }
        })*

        $(impl yew::html::IntoPropValue<Action> for $inner {
            fn into_prop_value(self) -> Action {
                self.into()
            }
        })*
    };
}

actions! {
    Time(TimeAction),
    Stage(StageAction),
    Panel(PanelAction),
    Prompt(PromptAction),
    Editor(EditorAction),
    Lesson(LessonAction),
    Dialog(DialogAction),
    Homework(HomeworkAction),
    Setting(SettingAction),
    Shortcut(Shortcut),
    Browser(BrowserEvent),
}

#[derive(Clone, Copy, PartialEq)]
pub enum TimeAction {
    Step,
    /// A step that lets Play go on.
    SkipWait,
    Back,
    Forward,
    SeekMoment(u64),
    SeekStep(usize),
    /// Goes to the history that a command in the past replaced, or back from it.
    SwitchBranch,
    TogglePlay,
    /// An index into the player's speeds.
    Speed(usize),
    /// Ctrl-C.
    Interrupt,
    /// The player's timer.
    Tick,
    /// The first frame after a press is on the screen.
    Painted,
}

#[derive(Clone, PartialEq)]
pub enum StageAction {
    Follow(Text),
    /// Opens these details, or closes them if they are open.
    Inspect(Topic),
    CloseDetails,
    /// The answer to the first screen's question, and the command that settles it.
    Guess(i64, String),
    Move(Key, Landing),
    /// A label's chip on the board turns into a field.
    EditLabel(Key, Text),
    /// `field` is the id of the field that the labels were typed in.
    SetLabels {
        object: Key,
        field: String,
        labels: Vec<String>,
    },
    CancelLabel,
    /// The focus has left the field on this pod.
    LeaveLabel(Key),
}

#[derive(Clone, PartialEq)]
pub enum PanelAction {
    Show(Panel),
    /// Shows it, or puts it away if it is on show.
    Toggle(Panel),
    Why(Key),
    /// Of the reconcile that ended at this moment.
    WhyAt(u64),
    ToggleDrawerHeight,
    /// In pixels.
    DrawerHeight(i32),
    EditorWidth(i32),
    BoardMeasured(Size),
}

#[derive(Clone, PartialEq)]
pub enum PromptAction {
    Typed(String),
    Clear,
    Enter,
    Complete,
    /// Goes this far back through the typed commands.
    Recall(isize),
}

#[derive(Clone, PartialEq)]
pub enum EditorAction {
    /// Puts the open script's operator through faults.
    Test,
    Apply,
    Edited {
        file: String,
        text: Text,
    },
    /// The pointer or the focus has come to the editor.
    Reach,
    Review,
    Mend(usize),
    GoToLine(usize),
    Open(String),
    Create(String),
    Close,
    /// One of the files that were set aside.
    Reopen(usize),
    Download,
}

#[derive(Clone, PartialEq)]
pub enum LessonAction {
    Guess(usize),
    /// A command in the lesson's text.
    Run(String),
    Hint,
    ShowMe,
    Next,
    /// To a part of an assignment, counted from 0.
    GoTo(usize),
    /// Back to the start of the part, or outside a lesson, to the first screen.
    Reset,
    Restart,
    Leave,
    /// Leaves, and takes the lesson's cluster along.
    Keep,
    /// Explains a term of the glossary.
    Define(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Menu,
    Share,
    Keys,
    SavedWork,
    Course,
    NewFile,
    /// The open lesson as an assignment.
    Homework,
    HandIn,
    Grades,
}

#[derive(Clone, PartialEq)]
pub enum DialogAction {
    Open(Dialog),
    Close,
    Dismiss(tab::Topic),
    PickFiles,
    ExportSave,
    ExportProgress,
    DraftLesson,
    OpenSlot(String),
    DownloadSlot(String),
    DeleteSlot(String),
    RestoreSlot(String),
    /// A frame's link to a tab of its own is about to be followed.
    PrepareLink,
}

#[derive(Clone, PartialEq)]
pub enum HomeworkAction {
    DownloadAssignment,
    DownloadLesson,
    /// The student's, as it is typed.
    Name(String),
    DownloadSubmission,
    /// A submission's link, for the table of grades.
    AddLink(String),
    /// Both counted from 0.
    OpenRun {
        row: usize,
        part: usize,
    },
    DownloadGrades,
    ClearGrades,
}

#[derive(Clone, PartialEq)]
pub enum SettingAction {
    TogglePresenting,
    ToggleTheme,
    Language(String),
}

/// A key that means the same all over the page.
#[derive(Clone, Copy, PartialEq)]
pub enum Shortcut {
    Forward,
    Back,
    Play,
    Present,
    Terminal,
    /// Escape, on an empty prompt.
    LeaveTerminal,
    Help,
    Escape,
}

#[derive(Clone, PartialEq)]
pub enum BrowserEvent {
    /// One of the site's files, or why it did not come.
    Fetched(String, Result<String, String>),
    /// A file that the user picked or dropped, or why it could not be read.
    FileRead(String, Result<Vec<u8>, String>),
    /// From the page around this frame.
    Message(Json),
    /// The network is back, or the user wants to try again.
    Retry,
    Navigated,
    Resized,
    /// The saver's timer.
    Save,
    /// The tab is being hidden or closed.
    Leaving,
    StorageChanged,
    /// The slots that other tabs have open.
    OpenElsewhere(Vec<String>),
}
