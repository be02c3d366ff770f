//! The terminal's input line: history, completion and Ctrl-C.

use wasm_bindgen::JsCast;
use web_sys::{HtmlTextAreaElement, KeyboardEvent};

use super::{action::Action, app::App, host};
use crate::{
    playground::Session,
    shell::{Stream, complete},
};

const MAX_CANDIDATES: usize = 40;

#[derive(Default)]
pub struct Prompt {
    history: Vec<String>,
    /// How far back Up has gone, and what was being typed before.
    recalled: usize,
    draft: String,
    lines_seen: usize,
}

fn field() -> Option<HtmlTextAreaElement> {
    host::element("terminal-input").map(JsCast::unchecked_into)
}

fn typed() -> String {
    field().map(|field| field.value()).unwrap_or_default()
}

fn retype(text: &str) {
    field().inspect(|field| field.set_value(text));
}

/// Tab on an empty line, and Shift-Tab always, move on to the next control.
pub fn on_key(event: &KeyboardEvent, typed: String) -> Option<Action> {
    let selection = field()
        .and_then(|field| Some((field.selection_start().ok()??, field.selection_end().ok()??)))
        .unwrap_or_default();
    let is_at_an_end =
        !typed.contains('\n') || selection.0 == 0 || selection.0 as usize == typed.encode_utf16().count();
    Some(match event.key().as_str() {
        _ if event.shift_key() => return None,
        "Enter" => Action::Enter,
        "Tab" if !typed.trim().is_empty() => Action::Complete,
        "ArrowUp" if is_at_an_end => Action::Recall(1),
        "ArrowDown" if is_at_an_end => Action::Recall(-1),
        "c" if event.ctrl_key() && selection.0 == selection.1 => Action::Interrupt,
        "l" if event.ctrl_key() => Action::Run("clear".into()),
        _ => return None,
    })
}

impl App {
    pub fn enter(&mut self) {
        let commands = typed();
        if !self.session.submit(&commands) {
            return retype(&(commands + "\n"));
        }
        retype("");
        self.prompt.recalled = 0;
        if !commands.trim().is_empty() && self.prompt.history.last() != Some(&commands) {
            self.prompt.history.push(commands);
        }
        self.ui.is_drawer_tall = true;
    }

    pub fn interrupt(&mut self) {
        if !self.session.is_running() && !self.session.is_stepping() {
            retype("");
        }
        self.player.pause();
        self.session.interrupt();
    }
}

impl Prompt {
    pub fn recall(&mut self, distance: isize) {
        if self.recalled == 0 {
            self.draft = typed();
        }
        self.recalled = self.recalled.saturating_add_signed(distance).min(self.history.len());
        retype(self.history.get(self.history.len() - self.recalled).unwrap_or(&self.draft));
    }

    pub fn complete(&self, session: &mut Session) {
        let line = typed();
        let candidates = complete(&line, session.cluster(), &session.workspace.names());
        let Some(first) = candidates.first() else { return };
        let is_shared = |end: &usize| candidates.iter().all(|other| other.starts_with(&first[..*end]));
        let shared = &first[..first
            .char_indices()
            .map(|(at, c)| at + c.len_utf8())
            .take_while(is_shared)
            .last()
            .unwrap_or(0)];
        let partial = line.rsplit([' ', '|', ';', '\n']).next().unwrap_or_default();
        let space = if candidates.len() == 1 && !shared.ends_with('=') { " " } else { "" };
        retype(&format!("{}{shared}{space}", &line[..line.len() - partial.len()]));
        if candidates.len() > 1 && shared == partial {
            let more = if candidates.len() > MAX_CANDIDATES { "  …" } else { "" };
            session
                .screen
                .print(Stream::Out, &(candidates[..candidates.len().min(MAX_CANDIDATES)].join("  ") + more));
        }
    }

    pub fn follow_output(&mut self, session: &Session) {
        let Some(output) = host::element("terminal-output") else { return self.lines_seen = 0 };
        if std::mem::replace(&mut self.lines_seen, session.screen.written()) != self.lines_seen {
            output.set_scroll_top(0);
        }
    }
}
