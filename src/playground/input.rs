//! All that a person can do to a session, as data. The same inputs at the same turns give the same session.

use serde::{Deserialize, Serialize};

use super::{Line, Session};
use crate::api::{Key, Text, time::SECOND};

/// Submissions hold these by name, so a variant keeps its name and its meaning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Input {
    /// A button's commands.
    Run(Text),
    /// Commands that an author has written, which mean what they would if typed.
    Submit(Text),
    /// Enter, with this text at the prompt.
    Enter(Text),
    /// Tab, with this text at the prompt.
    Complete(Text),
    CtrlC,

    Step,
    /// One beat of Play: a step, or a second of a wait.
    Play,
    /// Rewinds, or goes forward again, to this moment.
    Seek(u64),
    SwitchBranch,
    Follow(Text),
    /// Puts an object on its controller's dial, until a command wakes another. The object is a [`Key::path`].
    Inspect {
        controller: Text,
        object: Text,
    },

    /// The file's whole text after some typing.
    Edit {
        file: Text,
        text: Text,
    },
    Apply,
    /// One of the editor's files, or an example.
    Open(Text),
    /// A new file, or one from the person's disk.
    Add {
        file: Text,
        text: Text,
    },
    Close,
    /// One of the files that were set aside.
    BringBack(usize),
}

impl Input {
    pub fn back(session: &Session) -> Input {
        Input::Seek(session.recording.history().stop_before(session.cluster().moment()))
    }

    pub fn forward(session: &Session) -> Input {
        Input::Seek(session.recording.history().stop_after(session.cluster().moment()))
    }

    /// To the nearest moment that the history has. A replay may have more of the past than there is after a reload.
    pub fn seek(session: &Session, moment: u64) -> Input {
        Input::Seek(moment.max(session.recording.history().start()))
    }

    /// The text that it carries.
    pub fn text(&self) -> &str {
        match self {
            Input::Run(text) | Input::Submit(text) | Input::Enter(text) | Input::Complete(text) => text,
            Input::Edit { text, .. } | Input::Add { text, .. } => text,
            _ => "",
        }
    }
}

impl Session {
    /// Commands and steps are only queued, for [`Session::pump`].
    pub fn perform(&mut self, input: &Input) {
        match input {
            Input::Run(commands) => self.submit_from_page(commands),
            Input::Submit(commands) => self.submit(commands),
            Input::Enter(typed) => {
                self.terminal.prompt.set_text(typed.to_string());
                self.press_enter();
            }
            Input::Complete(typed) => {
                self.terminal.prompt.set_text(typed.to_string());
                self.press_tab();
            }
            Input::CtrlC => self.press_ctrl_c(),
            Input::Step => self.player.step(),
            Input::Play => self.let_pass(SECOND),
            Input::Seek(moment) => self.seek(*moment),
            Input::SwitchBranch => self.switch_branch(),
            Input::Follow(controller) => self.recording.follow(controller, None),
            Input::Inspect { controller, object } => {
                self.recording.follow(controller, Key::parse(object));
                self.recording.unpin();
            }
            Input::Edit { file, text } => self.workspace.type_in(file, text.clone()),
            Input::Apply => self.apply(),
            Input::Open(file) => self.open_file(file),
            Input::Add { file, text } => {
                let file = self.workspace.add(file, text.clone());
                if !text.is_empty() {
                    self.terminal.screen.push(Line::Remark(msg!("editor.opened", file = file)));
                }
            }
            Input::Close => {
                if let Some(file) = self.workspace.current().cloned() {
                    self.workspace.close(&file.name);
                }
            }
            Input::BringBack(index) => self.workspace.reopen(*index),
        }
    }
}
