//! The user's commands in a form that can be run again.

use super::{Session, workspace::EXAMPLES};
use crate::{api::time, cluster::Cluster, shell::line};

const MAX_ENTRIES: usize = 200;

fn heredoc(command: &str, text: &str) -> String {
    format!("{command} <<'END_OF_FILE'\n{}\nEND_OF_FILE", text.trim_end())
}

impl Session {
    /// Notes a command that has just changed the cluster, with the text of whatever it read.
    pub(super) fn note_in_journal(&mut self, words: &[String], input: Option<&str>) {
        let is_own = |file: &&super::File| !EXAMPLES.contains(&(&file.name, &file.text));
        let read = self
            .workspace
            .files()
            .iter()
            .filter(|file| words.iter().any(|word| word.ends_with(&*file.name)))
            .filter(is_own);
        let mut lines: Vec<String> =
            read.map(|file| heredoc(&format!("cat > {}", line::quote(&file.name)), &file.text)).collect();
        let command = line::join(words);
        lines.push(
            input
                .filter(|text| !text.is_empty())
                .map_or_else(|| command.clone(), |text| heredoc(&command, text)),
        );
        let moment = self.cluster.moment();
        self.journal.retain(|(earlier, _)| *earlier < moment);
        self.journal.drain(..self.journal.len().saturating_sub(MAX_ENTRIES));
        self.journal.push((moment, lines.join("\n")));
    }

    /// The cluster before the first remembered command, and commands that lead from there to now.
    pub fn retrace(&self) -> Option<(Cluster, String)> {
        let is_in_history = |moment: u64| {
            moment <= self.cluster.moment() && self.history.marks().any(|(mark, _)| mark == moment)
        };
        let entries: Vec<&(u64, String)> =
            self.journal.iter().filter(|(moment, _)| is_in_history(*moment)).collect();
        let start = self.history.at(entries.first()?.0 - 1);
        let mut commands = String::new();
        for (index, (moment, command)) in entries.iter().enumerate() {
            let until = entries.get(index + 1).map_or(self.cluster.moment(), |(next, _)| next - 1);
            let passage = match self.history.at(until).now() - self.history.at(*moment).now() {
                _ if until == *moment => String::new(),
                0 => format!("sim step {}\n", until - moment),
                span => format!("sim run {}\n", time::duration(span)),
            };
            commands += &format!("{command}\n{passage}");
        }
        Some((start, commands))
    }
}
