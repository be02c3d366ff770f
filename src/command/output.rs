//! What a command prints.

use std::collections::BTreeSet;

use super::{console::Console, failure::Failure};
pub use crate::sh::Stream;
use crate::{
    api::Text,
    cluster::{Cluster, Move},
    manifest::Hint,
};

/// What one command may print: enough for the largest cluster, as YAML.
pub const MAX_BYTES: usize = 128 << 20;

pub fn too_large() -> Failure {
    format!("the output would be larger than Setpoint's limit of {} MiB", MAX_BYTES >> 20).into()
}

/// A run that a command made on a copy of the cluster, and that is worth watching.
pub struct Timeline {
    /// The moment at which the copy was taken.
    pub start: u64,
    pub followed: Text,
    pub moments: Vec<(Move, Cluster)>,
    /// What there is to see at its end.
    pub ending: Text,
}

#[derive(Default)]
pub struct Output {
    chunks: Vec<(Stream, String)>,
    /// The length of all the chunks.
    bytes: usize,
    has_overflowed: bool,
    /// Setpoint's own remarks on a manifest, by file name. They are apart from what kubectl would print.
    pub hints: Vec<(String, Hint)>,
    pub failed: bool,
    /// What it exits with if it has failed, where that is a container's code and not 1.
    pub exit_code: Option<i32>,
    /// The files that it wants written, each with its text.
    pub files: Vec<(String, String)>,
    pub timeline: Option<Timeline>,
    pub console: Console,
    /// kubectl carries on past a failure, and reports them all at the end.
    failures: Vec<Failure>,
    /// The API server's warnings that have been printed.
    passed_on: BTreeSet<String>,
}

impl Output {
    pub fn write(&mut self, text: String) {
        self.print(Stream::Out, text);
    }

    /// Past the limit, the command fails and prints no more.
    pub fn print(&mut self, stream: Stream, text: String) {
        if self.has_overflowed {
            return;
        }
        self.bytes += text.len();
        if self.bytes > MAX_BYTES {
            (self.failed, self.has_overflowed) = (true, true);
            return self.chunks.push((Stream::Err, too_large().alone + "\n"));
        }
        self.chunks.push((stream, text));
    }

    pub fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    pub fn chunks(&self) -> &[(Stream, String)] {
        &self.chunks
    }

    /// Takes what has been printed so far, which makes room for more.
    pub fn take_chunks(&mut self) -> Vec<(Stream, String)> {
        self.bytes = 0;
        std::mem::take(&mut self.chunks)
    }

    /// Takes back the standard output that came after the first `count` chunks.
    pub fn take_output_after(&mut self, count: usize) -> String {
        self.chunks.extract_if(count.., |(stream, _)| *stream == Stream::Out).map(|(_, text)| text).collect()
    }

    pub fn status(&self) -> i32 {
        if self.failed { self.exit_code.unwrap_or(1) } else { 0 }
    }

    pub fn line(&mut self, text: String) {
        self.write(text + "\n");
    }

    pub fn warn(&mut self, text: &str) {
        self.print(Stream::Err, format!("{text}\n"));
    }

    /// kubectl prints each of the server's warnings once, however many requests get it.
    pub fn pass_on(&mut self, warning: &str) {
        if self.passed_on.insert(warning.to_owned()) {
            self.warn(&format!("Warning: {warning}"));
        }
    }

    pub fn fail(&mut self, failure: Failure) {
        self.failed = true;
        self.failures.push(failure);
    }

    /// Notes a failure, and gives the value if there is one.
    pub fn attempt<T>(&mut self, result: Result<T, Failure>) -> Option<T> {
        result.map_err(|failure| self.fail(failure)).ok()
    }

    pub fn flush_failures(&mut self) {
        match &std::mem::take(&mut self.failures)[..] {
            [only] => self.warn(&only.alone),
            several => several.iter().for_each(|failure| self.warn(&failure.listed)),
        }
    }

    pub fn text(&self, stream: Stream) -> String {
        self.chunks.iter().filter(|(of, _)| *of == stream).map(|(_, text)| text.as_str()).collect()
    }
}
