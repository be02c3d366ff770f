//! A small POSIX shell and its programs, for the terminal and for containers alike.
//!
//! A script is parsed to a tree and run a step at a time. A [`Shell`] is plain data, so it can be copied and saved
//! while it sleeps. All that it knows of the world comes through a [`Host`].

mod arithmetic;
mod builtins;
mod call;
mod expand;
mod flow;
mod frame;
mod host;
mod parse;
mod programs;
mod quote;
mod scope;
mod shell;
mod step;
mod syntax;

pub use flow::{Blocker, State};
pub use host::{Entry, FileError, Host, NetError, Response, Stream, Url};
pub use parse::{Dialect, SyntaxError, Unclosed, parse};
pub use programs::{exists as has_program, is_lacking as lacks_program};
pub use quote::{join, quote};
pub use scope::Scope;
pub use shell::{Shell, Stdin};
pub use syntax::{Node, Statement};
