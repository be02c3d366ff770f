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
mod pod_filter;
mod prediction;
mod probe;
mod progress;
mod rehearsal;
mod saved_attempt;
mod start;
mod tally;
mod verdict;
mod wanted;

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

/// The chapter of the lessons that give a goal and no instructions.
pub const CHALLENGES: &str = "challenges";

/// Each line has a chapter, a name under `assets/lessons/`, and a star if the lesson is on the short path.
fn lines_of_course() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../../assets/lessons/course.txt").lines().filter_map(|line| line.split_once(' '))
}

/// The built-in lessons in order, each with its chapter.
pub fn course() -> impl Iterator<Item = (&'static str, &'static str)> {
    lines_of_course().map(|(chapter, name)| (chapter, name.trim_end_matches(" *")))
}

/// Half an hour through the core, for a newcomer.
pub fn short_path() -> impl Iterator<Item = &'static str> {
    lines_of_course().filter_map(|(_, name)| name.strip_suffix(" *"))
}

/// The built-in lesson that comes after this one.
pub fn after(id: &str) -> Option<&'static str> {
    course().map(|(_, name)| name).skip_while(|name| *name != id).nth(1)
}

/// What `lesson check` does, with this parser of Markdown.
pub fn checker(parse: Parser, languages: &[String]) -> Checker {
    Checker { parse, languages: languages.to_vec(), course: course().map(|(_, name)| name).collect() }
}
