//! A tab in a pretend browser: whatever was typed can be had back, and links tell the truth.

mod browser;
mod challenges;
mod detours;
mod homework;
mod lessons;
mod links;
mod loading;
mod messages;
mod storage;
mod verdicts;

use std::rc::Rc;

use self::browser::{Profile, Visit};

fn profile() -> Rc<Profile> {
    Rc::default()
}

/// A first visit, in a profile of its own.
fn visit(fragment: &str) -> Visit {
    Visit::new(&profile(), fragment)
}
