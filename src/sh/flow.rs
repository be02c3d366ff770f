//! How a command ends, and why a shell stops running.

use serde::{Deserialize, Serialize};

use crate::api::Millis;

/// What a command that is not over waits for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Blocker {
    /// It then complains of this, unless it is empty, and exits with this status.
    Until(Millis, String, i32),
    /// `wait`
    Jobs,
    /// `tail -f`, with the path and how much of the file it has seen.
    Appends(String, usize),
    /// A shell at its prompt.
    Keyboard,
    /// A program that reads what is typed.
    Input,
    /// A program of the host's, until [`Shell::finish`](super::Shell::finish).
    Host,
    Forever,
}

/// Why [`Shell::run`](super::Shell::run) has returned.
pub enum State<Job> {
    /// It has more to do.
    OutOfFuel,
    Blocked,
    /// The host is to run this program of its own.
    Calls {
        words: Vec<String>,
        input: Option<String>,
    },
    /// The host is to run this shell beside it.
    Forks(Job),
    Ended(i32),
    /// It came to something that Setpoint lacks, so how it would have ended is unknown.
    Unsimulated(String),
}

/// Anything but a plain exit status.
pub enum Stop {
    /// The program prints this after its name, and exits with 1.
    Complaint(String),
    /// The shell prints this and exits with 2, as after a syntax error.
    Fatal(String),
    Unsimulated(String),
    Blocks(Blocker),
}

pub type Flow<T = i32> = Result<T, Stop>;

pub fn complain<T>(problem: String) -> Flow<T> {
    Err(Stop::Complaint(problem))
}

pub fn lacks<T>(what: &str) -> Flow<T> {
    Err(Stop::Unsimulated(format!("Setpoint does not simulate {what}")))
}

/// What a variable, a command line or a pipe may grow to in a container. Variables can double their way to any size.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

pub fn too_long<T>() -> Flow<T> {
    lacks(&format!("text that grows to more than {} MiB", MAX_TEXT_BYTES >> 20))
}
