//! What the terminal's keys do: Enter, Tab and Ctrl-C.

use super::Session;
use crate::{
    command::Stream,
    sh::{self, Dialect, SyntaxError},
    shell,
};

const MAX_CANDIDATES: usize = 40;

impl Session {
    /// Runs what was typed, or starts a new line if a quote or a heredoc is still open.
    pub fn press_enter(&mut self) {
        let typed = self.terminal.prompt.text().to_owned();
        if matches!(sh::parse(&typed, Dialect::Typed), Err(SyntaxError::Incomplete(_))) {
            return self.terminal.prompt.set_text(typed + "\n");
        }
        if self.terminal.type_into_container(&typed) {
            self.player.reset_pace();
        } else {
            self.submit(&typed);
        }
        self.terminal.prompt.clear();
    }

    /// Completes the last word, or lists the ways to.
    pub fn press_tab(&mut self) {
        let candidates =
            shell::complete(self.terminal.prompt.text(), self.cluster(), &self.workspace.names());
        if !self.terminal.prompt.complete(&candidates) && candidates.len() > 1 {
            let shown = candidates[..candidates.len().min(MAX_CANDIDATES)].join("  ");
            let more = if candidates.len() > MAX_CANDIDATES { "  …" } else { "" };
            self.terminal.screen.print(Stream::Out, &(shown + more));
        }
    }

    /// Stops the commands that are waiting, or if there are none, gives up the line.
    pub fn press_ctrl_c(&mut self) {
        if !self.terminal.is_running() && !self.player.is_stepping()
            || self.terminal.remote_prompt().is_some()
        {
            self.terminal.prompt.clear();
        }
        if !self.terminal.interrupt_container() {
            self.interrupt();
        }
    }
}
