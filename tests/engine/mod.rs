//! Tests that reach inside the crate. `src/lib.rs` includes them, so that nothing has to be exported for their sake.

mod bounds;
mod catalogue;
mod containers;
mod formats;
mod fuzz;
mod history;
mod imports;
mod layout;
mod lessons;
mod manifests;
mod mends;
mod operator_test;
mod operators;
mod other_loops;
mod scene;
mod script_api;
mod storm;
mod tab;
mod terminal;
mod workspace;

use std::rc::Rc;

use crate::{
    api::{Pod, kind},
    lesson::{self, Job, Lesson, Mistake, commonmark},
    playground::{Input, Line, Session},
};

/// Runs commands as if typed, and returns all that the terminal shows for them.
fn run(session: &mut Session, commands: &str) -> String {
    let before = session.terminal.screen.written();
    session.run_to_end(commands);
    printed_since(session, before)
}

fn printed_since(session: &Session, before: usize) -> String {
    let text = |line: &Line| match line {
        Line::Command(_) => String::new(),
        Line::Output(_, text) => format!("{text}\n"),
        Line::Hint { line, says, .. } => format!("line {line}: {}\n", says.english()),
        Line::Remark(remark) => remark.english() + "\n",
    };
    session
        .terminal
        .screen
        .lines()
        .filter(|(number, _)| *number >= before)
        .map(|(_, line)| text(line))
        .collect()
}

fn step(session: &mut Session) {
    session.player.step();
    session.finish();
}

fn back(session: &mut Session) {
    session.perform(&Input::back(session));
}

/// The result of a job that the page would advance between frames.
fn finish<T>(job: Job<T>) -> T {
    job.finish(&|path| read(&format!("assets/{path}")))
}

/// What `setpoint lesson check` says of this text.
fn check_lesson(text: &str, languages: &[String]) -> Result<(), Mistake> {
    finish(lesson::checker(Rc::new(commonmark::parse), languages).check(Rc::new(Lesson::parse(text)?)))
}

fn pods(session: &Session) -> Vec<Pod> {
    session.cluster().store().all(kind::POD).map(Pod::from).collect()
}

fn saved(session: &Session) -> String {
    session.save().write(usize::MAX)
}

/// `SETPOINT_SEEDS=1000 cargo test` searches longer than the usual few.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    let number = |name| std::env::var(name).ok().and_then(|text| text.parse().ok());
    let first = number("SETPOINT_FIRST_SEED").unwrap_or(0);
    first..first + number("SETPOINT_SEEDS").unwrap_or(usual)
}

fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn files_under(folder: &str) -> Vec<String> {
    let mut paths: Vec<String> =
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().display().to_string()).collect();
    paths.sort();
    paths
        .into_iter()
        .flat_map(|path| if std::path::Path::new(&path).is_dir() { files_under(&path) } else { vec![path] })
        .collect()
}
