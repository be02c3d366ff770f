//! Long work out of sight, such as playing a lesson's solutions, in slices that leave the page usable.
//!
//! The work is written as an `async fn`, which reads from top to bottom. There is no runtime: whoever holds the
//! [`Job`] advances it.

use std::{
    cell::RefCell,
    pin::Pin,
    rc::Rc,
    task::{Context, Poll, Waker},
};

use crate::{
    command,
    playground::{Pumped, Save, SaveError, Session, link},
    script,
};

/// Commands that take more turns than this are taken never to end.
const MAX_TURNS: u32 = 1_000_000;

pub struct Job<T> {
    work: Pin<Box<dyn Future<Output = T>>>,
    bench: Bench,
}

/// What the work has of the world outside: pauses, and the site's files.
#[derive(Clone, Default)]
pub struct Bench(Rc<RefCell<Asset>>);

#[derive(Default)]
enum Asset {
    #[default]
    None,
    Needed(&'static str),
    Provided(String),
}

impl<T> Job<T> {
    pub fn new<Work: Future<Output = T> + 'static>(begin: impl FnOnce(Bench) -> Work) -> Job<T> {
        let bench = Bench::default();
        Job { work: Box::pin(begin(bench.clone())), bench }
    }

    pub fn map<U>(self, then: impl FnOnce(T) -> U + 'static) -> Job<U>
    where
        T: 'static,
    {
        let Job { work, bench } = self;
        Job { work: Box::pin(async { then(work.await) }), bench }
    }

    /// Goes on to the work's next pause. It must not be called again once it has given the result.
    pub fn advance(&mut self) -> Option<T> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// The file of the site without which it cannot go on.
    pub fn needed_asset(&self) -> Option<&'static str> {
        if let Asset::Needed(path) = *self.bench.0.borrow() { Some(path) } else { None }
    }

    pub fn provide(&mut self, text: &str) {
        self.bench.0.replace(Asset::Provided(text.to_owned()));
    }

    /// Does all of it at once. `fetch` gives a file of the site.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn finish(mut self, fetch: &dyn Fn(&str) -> String) -> T {
        loop {
            if let Some(result) = self.advance() {
                return result;
            }
            if let Some(path) = self.needed_asset() {
                self.provide(&fetch(path));
            }
        }
    }
}

impl Bench {
    /// Lets the page have a turn.
    pub async fn pause(&self) {
        command::pause().await
    }

    pub async fn fetch(&self, path: &'static str) -> String {
        self.0.replace(Asset::Needed(path));
        loop {
            if let Asset::Provided(text) = self.0.replace(Asset::Needed(path)) {
                self.0.replace(Asset::None);
                return text;
            }
            self.pause().await;
        }
    }

    /// Opens a packed save.
    pub async fn unpack(&self, packed: &str) -> Result<Save, SaveError> {
        let text = link::unpack(packed.trim(), link::MAX_LINK_BYTES)?;
        self.pause().await;
        match Save::read(&text) {
            Err(SaveError::NeedsInterpreter) => {
                self.fetch(script::INTERPRETER).await;
                Save::read(&text)
            }
            read => read,
        }
    }

    /// Runs commands, and calls `watch` after every turn. Says whether they came to an end.
    pub async fn run(&self, session: &mut Session, commands: &str, watch: &mut dyn FnMut(&Session)) -> bool {
        session.submit(commands);
        for _ in 0..MAX_TURNS {
            if session.turn() != Pumped::Idle {
                watch(session);
                self.pause().await;
            } else if let Some(path) = session.terminal.needed_asset() {
                session.provide(path, &self.fetch(path).await);
            } else {
                break;
            }
        }
        let has_ended = !session.terminal.is_running();
        session.interrupt();
        has_ended
    }
}
