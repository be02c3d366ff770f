//! A learner's reconciler: a Rhai script, and the wiring that says which events wake it.

mod budget;
mod helpers;
mod host;
mod installed;
mod interpreter;
mod operator;
mod reconcile;
mod refusal;
mod routing;
mod wiring;
mod writes;

pub use installed::{INTERPRETER, install, is_installed};
pub use interpreter::interpret;
pub use operator::{MAX_SOURCE_BYTES, Operator, ScriptError};
pub use wiring::{Handler, Watch, Wiring};
