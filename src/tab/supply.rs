//! Hands a download to whatever was waiting for it.

use super::Tab;
use crate::script;

impl Tab {
    /// Answers [`Browser::fetch`]. The error says what went wrong.
    pub fn receive(&mut self, path: &str, fetched: Result<&str, &str>) {
        self.downloads.arrive(path, fetched);
        if fetched.is_ok() {
            self.add_to_library(path);
            self.go_on_opening(path);
            self.find_answer_key();
        }
    }

    /// Fetches what the commands, the set-up and the open file need. Says whether it could hand something over.
    pub(super) fn supply_work(&mut self) -> bool {
        let has_script_open = self.work.session.workspace.current().is_some_and(|file| file.is_script());
        if has_script_open && !script::is_installed() {
            self.downloads.want(script::INTERPRETER);
        }
        let Some(path) = self.work.needed_asset() else { return false };
        self.downloads.need(path).map(|text| self.work.provide(path, text)).is_some()
    }

    /// Ends whatever was waiting for the files that failed.
    pub(super) fn do_without_failed_downloads(&mut self) {
        for path in self.downloads.give_up() {
            if self.work.is_setting_up() && self.work.needed_asset() == Some(&path) {
                // A lesson without its set-up would only mislead. It goes on from here when it is opened again.
                self.leave_lesson();
            } else {
                self.work.session.terminal.do_without(&path);
            }
            self.give_up_opening(&path);
            self.give_up_errands(&path);
        }
    }
}
