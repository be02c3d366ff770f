//! Setpoint: a Kubernetes control plane that you can pause.
//!
//! The modules are listed from the bottom up, and each uses only those before it.

#[macro_use]
mod api;

#[macro_use]
mod explain;

mod apiserver;

mod manifest;

mod sh;

mod node;

mod runtime;

mod script;

mod controllers;

mod cluster;

mod command;

mod kubectl;

mod sim;

mod shell;

mod playground;

mod lesson;

mod tab;

mod scene;

// It is compiled for every target, so that the lint for dead code sees all that the page uses.
mod web;

#[cfg(not(target_arch = "wasm32"))]
mod native;

/// The entry point of the `setpoint` command.
#[cfg(not(target_arch = "wasm32"))]
pub use native::main as run_command_line;

/// What this package's other programs need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        lesson::commonmark::parse_to_json as markdown_as_json,
        script::interpret,
        web::{mount, time_commands},
    };
}

#[cfg(test)]
#[path = "../tests/engine/mod.rs"]
mod tests;
