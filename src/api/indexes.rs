//! The sets of numbers in an Indexed Job's status, written as in `0-3,7`.

use std::{fmt, ops::RangeInclusive};

/// Runs of numbers, in order, that do not touch.
#[derive(Clone, Default)]
pub struct Indexes(Vec<RangeInclusive<i64>>);

impl Indexes {
    /// Leaves out what is unreadable, out of order, or not below `limit`.
    pub fn parse(text: &str, limit: i64) -> Indexes {
        let mut runs: Vec<RangeInclusive<i64>> = Vec::new();
        for part in text.split(',') {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let (Ok(first), Ok(last)) = (first.parse::<u32>(), last.parse::<u32>()) else { continue };
            let run = i64::from(first)..=i64::from(last).min(limit - 1);
            match runs.last_mut() {
                _ if run.is_empty() => {}
                Some(before) if before.end() + 1 == *run.start() => *before = *before.start()..=*run.end(),
                Some(before) if before.end() >= run.start() => {}
                _ => runs.push(run),
            }
        }
        Indexes(runs)
    }

    /// The place of the first run that does not end before `index`.
    fn place_of(&self, index: i64) -> usize {
        self.0.partition_point(|run| *run.end() < index)
    }

    pub fn contains(&self, index: i64) -> bool {
        self.0.get(self.place_of(index)).is_some_and(|run| run.contains(&index))
    }

    pub fn insert(&mut self, index: i64) {
        let from = self.place_of(index - 1);
        let touching = self.0[from..].iter().take_while(|run| *run.start() <= index + 1).count();
        let join = |all: RangeInclusive<i64>, run: RangeInclusive<i64>| {
            *all.start().min(run.start())..=*all.end().max(run.end())
        };
        let joined = self.0.drain(from..from + touching).fold(index..=index, join);
        self.0.insert(from, joined);
    }

    pub fn count(&self) -> i64 {
        self.0.iter().map(|run| run.end() - run.start() + 1).sum()
    }

    /// The first number from `index` on that it lacks.
    pub fn next_gap(&self, index: i64) -> i64 {
        let runs = self.0[self.place_of(index)..].iter();
        runs.fold(index, |gap, run| if run.contains(&gap) { run.end() + 1 } else { gap })
    }
}

impl fmt::Display for Indexes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let worded = |run: &RangeInclusive<i64>| match run.end() - run.start() {
            0 => run.start().to_string(),
            1 => format!("{},{}", run.start(), run.end()),
            _ => format!("{}-{}", run.start(), run.end()),
        };
        f.write_str(&self.0.iter().map(worded).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_three_or_more_are_written_as_ranges() {
        let mut indexes = Indexes::parse("0,1,5,x,3,8-20", 10);
        assert_eq!((indexes.next_gap(0), indexes.count()), (2, 5));
        [2, 7, 7].into_iter().for_each(|index| indexes.insert(index));
        assert_eq!(indexes.to_string(), "0-2,5,7-9");
        assert!(indexes.contains(8) && !indexes.contains(6));
    }
}
