//! What `kubectl` and `sim` have in common: what a command reads, what it prints, and how it ends or waits.

mod console;
mod context;
mod failure;
mod files;
pub mod output;
mod progress;
mod wait;

pub use console::Forward;
pub use context::Context;
pub use failure::{Done, Failure};
pub use files::{FileError, Files, MAX_READ_BYTES};
pub use output::{Output, Stream, Timeline};
pub use progress::{Edit, Progress, Run};
pub use wait::{AlarmClock, Clockwork, LONGEST_SETTLING, Pace, Printer, Retry, Wait, Waited, pause};
