//! The user's commands in a form that can be run again.

use std::collections::VecDeque;

use super::{Workspace, history::History};
use crate::{
    api::{Text, time},
    cluster::Cluster,
    manifest, sh,
};

const MAX_ENTRIES: usize = 200;
/// It becomes a lesson file, which can be no larger.
const MAX_BYTES: usize = manifest::MAX_BYTES;

/// By the moment at which each was given.
#[derive(Clone, Default)]
pub struct Journal(VecDeque<(u64, Text)>);

fn heredoc(command: &str, text: &str) -> String {
    format!("{command} <<'END_OF_FILE'\n{}\nEND_OF_FILE", text.trim_end())
}

impl Journal {
    /// Notes a command that has just changed the cluster, with the text of whatever it read.
    pub fn note(&mut self, moment: u64, words: &[String], input: Option<&str>, workspace: &Workspace) {
        let is_named = |name: &str| words.iter().any(|word| word.ends_with(name));
        let read = workspace.files().iter().filter(|file| is_named(&file.name) && file.is_own_work());
        let mut lines: Vec<String> =
            read.map(|file| heredoc(&format!("cat > {}", sh::quote(&file.name)), &file.text)).collect();
        let command = sh::join(words);
        lines.push(match input {
            Some(text) if !text.is_empty() => heredoc(&command, text),
            _ => command,
        });
        self.0.push_back((moment, lines.join("\n").into()));
        while self.0.len() > MAX_ENTRIES
            || self.0.iter().map(|(_, text)| text.len()).sum::<usize>() > MAX_BYTES
        {
            self.0.pop_front();
        }
    }

    /// Drops the commands that came after `moment`.
    pub fn cut(&mut self, moment: u64) {
        self.0.retain(|(given_at, _)| *given_at <= moment);
    }

    /// The cluster before the first remembered command, and commands that lead from there to `end`.
    pub fn retrace(&self, history: &History, end: u64) -> Option<(Cluster, String)> {
        let is_in_history = |moment: u64| moment <= end && history.marks().any(|(mark, _)| mark == moment);
        let entries: Vec<&(u64, Text)> = self.0.iter().filter(|(moment, _)| is_in_history(*moment)).collect();
        let start = history.at(entries.first()?.0 - 1);
        let mut commands = String::new();
        for (index, (moment, command)) in entries.iter().enumerate() {
            let until = entries.get(index + 1).map_or(end, |(next, _)| next - 1);
            let passage = match history.at(until).now() - history.at(*moment).now() {
                _ if until == *moment => String::new(),
                0 => format!("sim step {}\n", until - moment),
                span => format!("sim run {}\n", time::duration(span)),
            };
            commands += &format!("{command}\n{passage}");
        }
        Some((start, commands))
    }
}
