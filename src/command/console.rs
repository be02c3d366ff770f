//! The way back from the terminal to a command that is still running.

use crate::api::Key;

#[derive(Default)]
pub struct Console {
    /// The command is waiting for a line, and this is its prompt.
    pub prompt: Option<String>,
    /// Lines that it has yet to take.
    pub typed: Vec<String>,
    /// It wants to hear of Ctrl-C, and will then end or go on as it sees fit.
    pub takes_interrupts: bool,
    pub is_interrupted: bool,
    /// It may go on for ever, so the page shows each round of it.
    pub is_endless: bool,
    pub forwards: Vec<Forward>,
}

/// A port of `localhost` that leads to a pod, for as long as `kubectl port-forward` runs.
#[derive(Clone)]
pub struct Forward {
    pub local_port: u16,
    pub pod: Key,
    pub port: u16,
}
