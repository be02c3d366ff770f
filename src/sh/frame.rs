//! One level of a shell's stack: a command that has begun and is not over.

use serde::{Deserialize, Serialize};

use super::{host::Stream, scope::Scope, syntax::Node};
use crate::api::Text;

/// Where output goes.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Sink {
    Host(Stream),
    Nowhere,
    /// To [`Frame::captured`] at this level of the stack.
    Frame(usize),
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    #[default]
    Plain,
    /// A subshell or a new `sh`, which `exit` ends.
    Process,
    /// A shell that runs what is typed, a line at a time.
    Prompt,
    /// The body of a function, which `return` ends.
    Function,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub node: Node,
    pub role: Role,
    /// How many of its `$(...)` have been started.
    pub substituted: usize,
    /// How far the command itself has come. Each sort counts in its own way.
    pub step: usize,
    /// What its `$(...)` have printed.
    pub outputs: Vec<String>,
    /// What a `for` has yet to go through.
    pub remaining: rpds::List<Text>,
    /// The status that it will end with, for a loop or a pipeline.
    pub status: i32,
    /// Its status is looked at, as by `if` or `&&`, so `set -e` lets it fail.
    pub is_tested: bool,
    pub out: Sink,
    pub err: Sink,
    /// What is left of its input, unless it reads that of the frame below.
    pub input: Option<String>,
    pub captured: String,
    /// The file that `captured` goes to, and whether what is in it stays.
    pub file: Option<(String, bool)>,
    /// The scope to go back to when it ends.
    pub outer: Option<Scope>,
}

impl Frame {
    pub fn outermost(node: Node) -> Frame {
        Frame {
            node,
            role: Role::Plain,
            substituted: 0,
            step: 0,
            outputs: Vec::new(),
            remaining: rpds::List::new(),
            status: 0,
            is_tested: false,
            out: Sink::Host(Stream::Out),
            err: Sink::Host(Stream::Err),
            input: None,
            captured: String::new(),
            file: None,
            outer: None,
        }
    }

    /// A frame for a part of this command, whose output goes to the same places.
    pub fn inner(&self, node: Node) -> Frame {
        Frame { out: self.out, err: self.err, is_tested: self.is_tested, ..Frame::outermost(node) }
    }

    pub fn sink(&mut self, stream: Stream) -> &mut Sink {
        if stream == Stream::Out { &mut self.out } else { &mut self.err }
    }
}
