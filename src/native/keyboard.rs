//! Typing into a shell in a container.

use std::{cell::RefCell, io};

use super::streams::print;
use crate::command::{Output, Stream};

/// It remembers what was typed, since a command runs again if another has changed the state file meanwhile.
#[derive(Default)]
pub struct Keyboard(RefCell<Vec<String>>);

impl Keyboard {
    /// Shows what has been printed so far and the prompt, and gives the command its line with this number.
    pub fn answer(&self, out: &mut Output, number: usize) {
        let (mut typed, printed) = (self.0.borrow_mut(), out.take_chunks());
        if number >= typed.len() {
            let prompt = (Stream::Err, format!("{} ", out.console.prompt.take().unwrap_or_default()));
            let is_shown = printed.iter().chain([&prompt]).all(|(stream, text)| print(*stream, text).is_ok());
            let line = io::stdin().lines().next().and_then(Result::ok).filter(|_| is_shown);
            typed.push(line.unwrap_or_else(|| "exit".into()));
        }
        out.console.typed.extend(typed.get(number).cloned());
    }
}
