//! Lessons: data that sets a cluster up, asks for predictions, and says when its goals are met.

mod attempt;
mod check;
pub mod clicker;
pub mod commonmark;
mod draft;
mod field;
mod format;
mod goal;
pub mod homework;
mod job;
mod log;
mod mark;
pub mod markdown;
mod prediction;
mod probe;
mod progress;
mod rehearsal;
mod saved_attempt;
mod start;
mod tally;
mod verdict;

pub use attempt::Attempt;
pub use check::{Checker, Parser};
pub use draft::{Draft, draft};
pub use field::{Mistake, Words};
pub use format::{Lesson, Step};
pub use goal::Goal;
pub use job::Job;
pub use log::Move;
pub use mark::{Mark, Outcome};
pub use prediction::Prediction;
pub use progress::Progress;
pub use verdict::{Difference, Verdict};

/// The built-in lessons in order: the part, and the name under `assets/lessons/`.
pub fn course() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../../assets/lessons/course.txt").lines().filter_map(|line| line.split_once(' '))
}

/// The built-in lesson that comes after this one.
pub fn after(id: &str) -> Option<&'static str> {
    course().map(|(_, name)| name).skip_while(|name| *name != id).nth(1)
}

/// What `lesson check` does, with this parser of Markdown.
pub fn checker(parse: Parser, languages: &[String]) -> Checker {
    Checker { parse, languages: languages.to_vec(), course: course().map(|(_, name)| name).collect() }
}
