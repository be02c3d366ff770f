//! The files of the site that load after the page has started, and what became of each.

use std::rc::Rc;

use super::Browser;
use crate::{api::Map, explain::Msg};

#[derive(Clone, PartialEq)]
enum State {
    Loading,
    /// It is being tried again, after this failure.
    Retrying(String),
    Loaded(Rc<str>),
    Failed(String),
    /// It failed, and the user has chosen to go on without it.
    GivenUp,
}

pub struct Downloads {
    browser: Rc<dyn Browser>,
    states: Map<String, State>,
}

impl Downloads {
    pub fn new(browser: Rc<dyn Browser>) -> Downloads {
        Downloads { browser, states: Map::new() }
    }

    /// A script's text is empty: what counts is that it has run.
    pub fn text(&self, path: &str) -> Option<&str> {
        if let State::Loaded(text) = self.states.get(path)? { Some(text) } else { None }
    }

    /// For what the user has just asked for, which is worth another try even if it failed before.
    pub fn request(&mut self, path: &str) {
        let state = match self.states.get(path) {
            None | Some(State::GivenUp) => State::Loading,
            Some(State::Failed(why)) => State::Retrying(why.clone()),
            Some(_) => return,
        };
        self.states.insert_mut(path.to_owned(), state);
        self.browser.fetch(path);
    }

    /// For what the page would like to have. It may ask at every frame: a failure is left to the user to retry.
    pub fn want(&mut self, path: &str) {
        if !self.states.contains_key(path) {
            self.request(path);
        }
    }

    /// For what a command is waiting for. Giving up stopped the commands that were waiting then, so this is a new one.
    /// It gives the text if that is there already.
    pub(super) fn need(&mut self, path: &str) -> Option<&str> {
        if matches!(self.states.get(path), None | Some(State::GivenUp)) {
            self.request(path);
        }
        self.text(path)
    }

    pub(super) fn arrive(&mut self, path: &str, fetched: Result<&str, &str>) {
        let state = match fetched {
            Ok(text) => State::Loaded(text.into()),
            Err(why) => State::Failed(why.to_owned()),
        };
        self.states.insert_mut(path.to_owned(), state);
    }

    /// Stops offering to retry the files that failed, and says which they are.
    pub(super) fn give_up(&mut self) -> Vec<String> {
        let paths = self.failed_paths();
        paths.iter().for_each(|path| self.states.insert_mut(path.clone(), State::GivenUp));
        paths
    }

    /// Drops the failure of a file that is no longer wanted.
    pub fn forget_failure(&mut self, path: &str) {
        if self.text(path).is_none() {
            self.states.remove_mut(path);
        }
    }

    pub fn retry(&mut self) {
        self.failed_paths().iter().for_each(|path| self.request(path));
    }

    pub fn is_retrying(&self) -> bool {
        self.states.values().any(|state| matches!(state, State::Retrying(_)))
    }

    fn failed(&self) -> impl Iterator<Item = (&String, &String)> {
        self.states.iter().filter_map(|(path, state)| match state {
            State::Failed(why) | State::Retrying(why) => Some((path, why)),
            _ => None,
        })
    }

    fn failed_paths(&self) -> Vec<String> {
        self.failed().map(|(path, _)| path.clone()).collect()
    }

    /// The first failure in words, and how many others there are.
    pub(super) fn failures(&self) -> Vec<Msg> {
        let first = self.failed().next().map(|(path, why)| msg!("page.fetch-failed", path = path, why = why));
        let others = self.failed().count().saturating_sub(1);
        first.into_iter().chain((others > 0).then(|| msg!("page.fetch-failed-more", n = others))).collect()
    }
}
