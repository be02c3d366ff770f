//! What a command prints.

use super::Failure;
use crate::manifest::Hint;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stream {
    Out,
    Err,
}

#[derive(Default)]
pub struct Output {
    pub chunks: Vec<(Stream, String)>,
    /// Setpoint's own remarks on a manifest, by file name. They are apart from what kubectl would print.
    pub hints: Vec<(String, Hint)>,
    pub failed: bool,
    /// kubectl carries on past a failure, and reports them all at the end.
    failures: Vec<Failure>,
}

impl Output {
    pub fn write(&mut self, text: String) {
        self.chunks.push((Stream::Out, text));
    }

    pub fn line(&mut self, text: String) {
        self.write(text + "\n");
    }

    pub fn warn(&mut self, text: &str) {
        self.chunks.push((Stream::Err, format!("{text}\n")));
    }

    pub(super) fn fail(&mut self, failure: Failure) {
        self.failed = true;
        self.failures.push(failure);
    }

    /// Notes a failure, and gives the value if there is one.
    pub(super) fn attempt<T>(&mut self, result: Result<T, Failure>) -> Option<T> {
        result.map_err(|failure| self.fail(failure)).ok()
    }

    pub(super) fn flush_failures(&mut self) {
        match &std::mem::take(&mut self.failures)[..] {
            [only] => self.warn(&only.alone),
            several => several.iter().for_each(|failure| self.warn(&failure.listed)),
        }
    }

    pub fn text(&self, stream: Stream) -> String {
        self.chunks.iter().filter(|(of, _)| *of == stream).map(|(_, text)| text.as_str()).collect()
    }
}
