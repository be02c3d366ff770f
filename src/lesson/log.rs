//! All that a learner has done in a lesson, in a form that can be done again with the same result.

use serde::{Deserialize, Serialize};

use crate::{api::Text, playground::Input};

pub const MAX_ENTRIES: usize = 20_000;
pub const MAX_BYTES: usize = 4 << 20;

/// Submissions hold these by name, so a variant keeps its name and its meaning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Move {
    Do(Input),
    /// Answers the prediction with this choice, counted from 0.
    Predict(usize),
    Hint,
    ShowMe,
    /// One command of the solution, as a clicker gives them.
    ShowCommand(Text),
    Reset,
    Next,
    /// To any part of an assignment, counted from 0.
    GoTo(usize),
    /// The work was opened from a save of this moment. That ends the commands that were under way.
    Reopen(u64),
    HandIn,
}

impl From<Input> for Move {
    fn from(input: Input) -> Move {
        Move::Do(input)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(rename = "move")]
    pub what: Move,
    /// If it came while the engine was at work: how many turns after the entry before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<u32>,
    /// How many more times it came, each with the engine idle.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub again: u32,
}

impl Entry {
    fn passes_time(&self) -> bool {
        self.after.is_none() && matches!(self.what, Move::Do(Input::Step | Input::Play))
    }
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Log {
    /// The part that the attempt began at, counted from 0.
    pub first_part: usize,
    pub entries: Vec<Entry>,
    /// It reached its limit, and what came later is not in it.
    pub is_cut: bool,
    bytes: usize,
    /// Those since the last entry.
    turns: u32,
    is_idle: bool,
}

impl Log {
    pub fn from_part(first_part: usize) -> Log {
        Log { first_part, is_idle: true, ..Log::default() }
    }

    pub fn note_turn(&mut self, was_idle: bool) {
        self.is_idle = was_idle;
        self.turns = self.turns.saturating_add(u32::from(!was_idle));
    }

    pub fn note(&mut self, what: &Move) {
        let entry = Entry { what: what.clone(), after: (!self.is_idle).then_some(self.turns), again: 0 };
        if self.is_cut || self.merge_typing(&entry) {
            return;
        }
        (self.turns, self.is_idle) = (0, false);
        let same = self.entries.last_mut().filter(|last| last.passes_time() && entry.passes_time());
        if let Some(last) = same.filter(|last| last.what == entry.what) {
            last.again = last.again.saturating_add(1);
            return;
        }
        self.bytes = self.bytes.saturating_add(bytes_of(what));
        self.is_cut = self.entries.len() >= MAX_ENTRIES || self.bytes > MAX_BYTES;
        if !self.is_cut {
            self.entries.push(entry);
        }
    }

    /// A hundred keystrokes make one entry. Says whether an earlier entry took this one in.
    fn merge_typing(&mut self, entry: &Entry) -> bool {
        let (Move::Do(Input::Edit { file, text }), None) = (&entry.what, entry.after) else { return false };
        // Passing time reads no file, so it makes no difference on which side of it the typing is.
        match self.entries.iter_mut().rfind(|earlier| !earlier.passes_time()) {
            Some(Entry {
                what: Move::Do(Input::Edit { file: earlier_file, text: earlier }),
                after: None,
                ..
            }) if earlier_file == file => {
                self.bytes = self.bytes.saturating_sub(earlier.len()).saturating_add(text.len());
                *earlier = text.clone();
                true
            }
            _ => false,
        }
    }
}

fn bytes_of(what: &Move) -> usize {
    match what {
        Move::Do(input) => input.text().len(),
        Move::ShowCommand(command) => command.len(),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn log_of(inputs: impl IntoIterator<Item = Input>) -> Log {
        let mut log = Log::from_part(0);
        for input in inputs {
            log.note(&input.into());
            log.note_turn(true);
        }
        log
    }

    fn edit(text: &str) -> Input {
        Input::Edit { file: "a.yaml".into(), text: text.into() }
    }

    #[test]
    fn typing_during_play_takes_two_entries_and_an_apply_keeps_the_text_that_it_applied() {
        let log = log_of([edit("a"), Input::Play, edit("ab"), Input::Play, Input::Apply, edit("abc")]);
        let entries: Vec<(Move, u32)> =
            log.entries.into_iter().map(|entry| (entry.what, entry.again)).collect();
        assert_eq!(
            entries,
            [(edit("ab"), 0), (Input::Play, 1), (Input::Apply, 0), (edit("abc"), 0)]
                .map(|(input, again)| (input.into(), again))
        );
    }

    #[test]
    fn a_log_stops_at_its_limit_and_says_so() {
        let log = log_of(std::iter::repeat_n(Input::Apply, MAX_ENTRIES + 5));
        assert_eq!((log.entries.len(), log.is_cut), (MAX_ENTRIES, true));
    }
}
