//! Text that grows at its end and is cut off at its start, as a log is.

use serde::{Deserialize, Serialize};

use crate::api::Text;

/// Adding a line copies only the recent part, until that has this many bytes.
pub const RECENT_BYTES: usize = 2048;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tape {
    /// How many bytes have been cut off.
    dropped: usize,
    older: Text,
    recent: Text,
}

impl Tape {
    /// Keeps about the last `most_bytes`, in whole lines where it can.
    pub fn add(&mut self, text: &str, most_bytes: usize) {
        self.recent = [&self.recent, text].concat().into();
        if self.recent.len() <= RECENT_BYTES.min(most_bytes) {
            return;
        }
        let all = [&*self.older, &*std::mem::take(&mut self.recent)].concat();
        let excess = all.len().saturating_sub(most_bytes);
        let starts_a_line = |at: &usize| *at == 0 || all.as_bytes()[at - 1] == b'\n';
        let start =
            (excess..all.len()).find(starts_a_line).or((excess..).find(|at| all.is_char_boundary(*at)));
        let start = start.unwrap_or(0);
        (self.dropped, self.older) = (self.dropped.saturating_add(start), all[start..].into());
    }

    /// How many bytes have ever been added.
    pub fn end(&self) -> usize {
        self.dropped.saturating_add(self.older.len() + self.recent.len())
    }

    pub fn is_whole(&self) -> bool {
        self.dropped == 0
    }

    /// What it still has of all that came after an earlier [`Tape::end`].
    pub fn since(&self, seen: usize) -> String {
        let seen = seen.saturating_sub(self.dropped);
        let older = self.older.get(seen..).unwrap_or_default();
        [older, self.recent.get(seen.saturating_sub(self.older.len())..).unwrap_or_default()].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_misses_only_what_was_cut_off_before_it_looked() {
        let (mut tape, mut read, mut seen) = (Tape::default(), String::new(), 0);
        let lines: Vec<String> = (0..2000).map(|number| format!("línea {number}\n")).collect();
        for line in &lines {
            tape.add(line, 5000);
            read += &tape.since(seen);
            seen = tape.end();
        }
        assert_eq!(read, lines.concat());
        let kept = tape.since(0);
        assert!(kept.starts_with("línea") && read.ends_with(&kept) && kept.len() <= 5000 + RECENT_BYTES);
    }
}
