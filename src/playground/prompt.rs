//! The terminal's input line, and the commands that were typed into it before.

use serde::{Deserialize, Serialize};

use crate::sh::{self, Dialect, SyntaxError, Unclosed};

const MAX_COMMANDS: usize = 100;
const MAX_BYTES: usize = 200_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Prompt {
    text: String,
    /// Oldest first.
    earlier: Vec<String>,
    /// How far back Up has gone, and what was being typed before.
    #[serde(skip)]
    recalled: Option<(usize, String)>,
    #[serde(skip)]
    changes: u64,
    #[serde(skip)]
    changes_to_long_text: u64,
}

impl Prompt {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn set_text(&mut self, text: String) {
        self.changes += 1;
        self.changes_to_long_text += u64::from(text.trim().contains('\n'));
        self.text = text;
    }

    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Text of several lines, such as a heredoc, is as much the user's work as a file is.
    pub fn changes_to_long_text(&self) -> u64 {
        self.changes_to_long_text
    }

    /// Why Enter gave a new line instead of running the text, if it did.
    pub fn unclosed(&self) -> Option<Unclosed> {
        match sh::parse(&self.text[..=self.text.rfind('\n')?], Dialect::Typed) {
            Err(SyntaxError::Incomplete(unclosed)) => Some(unclosed),
            _ => None,
        }
    }

    /// Empties the line. What it held can be recalled.
    pub fn clear(&mut self) {
        let text = self.text.trim_end().to_owned();
        if !text.is_empty() && self.earlier.last() != Some(&text) {
            self.earlier.push(text);
        }
        let bytes = |commands: &[String]| commands.iter().map(String::len).sum::<usize>();
        while self.earlier.len() > MAX_COMMANDS || self.earlier.len() > 1 && bytes(&self.earlier) > MAX_BYTES
        {
            self.earlier.remove(0);
        }
        self.recalled = None;
        self.set_text(String::new());
    }

    /// Goes this far back through the earlier commands, or forward if it is negative.
    pub fn recall(&mut self, distance: isize) {
        let (back, draft) = self.recalled.take().unwrap_or_else(|| (0, self.text.clone()));
        let back = back.saturating_add_signed(distance).min(self.earlier.len());
        self.changes += 1;
        match back {
            0 => self.text = draft,
            _ => {
                self.text = self.earlier[self.earlier.len() - back].clone();
                self.recalled = Some((back, draft));
            }
        }
    }

    /// Extends the last word by as much as all the candidates share. Says whether that added anything.
    pub fn complete(&mut self, candidates: &[String]) -> bool {
        let Some(first) = candidates.first() else { return false };
        let ends = first.char_indices().map(|(at, c)| at + c.len_utf8());
        let is_shared = |end: &usize| candidates.iter().all(|other| other.starts_with(&first[..*end]));
        let shared = &first[..ends.take_while(is_shared).last().unwrap_or(0)];
        let partial = self.text.rsplit([' ', '|', ';', '\n']).next().unwrap_or_default();
        let space = if candidates.len() == 1 && !shared.ends_with('=') { " " } else { "" };
        let completed = format!("{}{shared}{space}", &self.text[..self.text.len() - partial.len()]);
        let has_grown = completed != self.text;
        self.set_text(completed);
        has_grown
    }
}
