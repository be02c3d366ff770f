//! What the terminal shows.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{
    api::Text,
    command::{Output, Stream},
    explain::Msg,
    manifest::Severity,
};

const MAX_LINES: usize = 300;
/// A browser takes seconds to lay out much more than this.
const MAX_CHUNK: usize = 100_000;
const MAX_BYTES: usize = 3 * MAX_CHUNK;

/// A command, or a piece of output, which may span several lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Line {
    Command(Text),
    Output(Stream, Text),
    /// Setpoint's own remark, on a line of a file.
    Hint {
        file: Text,
        line: usize,
        severity: Severity,
        says: Msg,
    },
    Remark(Msg),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Screen {
    lines: VecDeque<Line>,
    /// How many lines there have ever been.
    written: usize,
}

impl Screen {
    /// A screen from a save may hold anything.
    pub fn within_limits(self) -> Screen {
        let scrolled_away = self.written.saturating_sub(self.lines.len()).min(1 << 30);
        let mut screen = Screen { lines: VecDeque::new(), written: scrolled_away };
        for line in self.lines {
            match line {
                Line::Command(command) => screen.echo(&command),
                Line::Output(stream, text) => screen.push(Line::Output(stream, start_of(&text).into())),
                other => screen.push(other),
            }
        }
        screen
    }

    /// Each with a number that stays the same as older ones scroll away.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = (usize, &Line)> {
        let first = self.written - self.lines.len();
        self.lines.iter().enumerate().map(move |(index, line)| (first + index, line))
    }

    pub fn written(&self) -> usize {
        self.written
    }

    /// How many rows of 80 columns have been filled since `written` had this value.
    pub fn height_since(&self, written: usize) -> usize {
        let height = |(_, line): (usize, &Line)| match line {
            Line::Command(text) | Line::Output(_, text) => {
                text.lines().map(|row| row.len().div_ceil(80).max(1)).sum()
            }
            Line::Hint { .. } | Line::Remark(_) => 1,
        };
        self.lines().filter(|(number, _)| *number >= written).map(height).sum()
    }

    pub fn clear(&mut self) {
        self.lines.clear();
    }

    pub fn push(&mut self, line: Line) {
        self.lines.push_back(line);
        self.written += 1;
        let size =
            |line: &Line| if let Line::Command(text) | Line::Output(_, text) = line { text.len() } else { 0 };
        while self.lines.len() > MAX_LINES
            || self.lines.len() > 2 && self.lines.iter().map(size).sum::<usize>() > MAX_BYTES
        {
            self.lines.pop_front();
        }
    }

    pub fn echo(&mut self, command: &str) {
        self.push(Line::Command(start_of(command).into()));
    }

    pub fn print(&mut self, stream: Stream, text: &str) {
        let shown = start_of(text);
        if !shown.is_empty() {
            self.push(Line::Output(stream, shown.strip_suffix('\n').unwrap_or(shown).into()));
        }
        if shown.len() < text.len() {
            self.push(Line::Remark(msg!("terminal.cut", n = text[shown.len()..].lines().count())));
        }
    }

    /// Takes what a command has printed so far. Its standard output is left if that goes elsewhere.
    pub fn take(&mut self, out: &mut Output, is_redirected: bool) {
        for same in out.take_chunks().chunk_by(|left, right| left.0 == right.0) {
            let text: String = same.iter().map(|(_, text)| text.as_str()).collect();
            match same[0].0 {
                Stream::Out if is_redirected => out.write(text),
                stream => self.print(stream, &text),
            }
        }
        for (file, hint) in out.hints.drain(..) {
            self.push(Line::Hint {
                file: file.into(),
                line: hint.line,
                severity: hint.severity,
                says: hint.says,
            });
        }
    }
}

fn start_of(text: &str) -> &str {
    text.char_indices().find(|(at, _)| *at >= MAX_CHUNK).map_or(text, |(at, _)| &text[..at])
}
