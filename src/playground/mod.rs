//! A cluster with its files, terminal and history: what the page, lessons and the native tool work on.

mod builtins;
mod commands;
mod editing;
mod history;
mod journal;
pub mod link;
mod motion;
mod save;
mod screen;
mod session;
mod story;
mod workspace;

pub use editing::{Review, Standing};
pub use motion::Pumped;
pub use save::{File, Save, SaveError};
pub use screen::Line;
pub use session::Session;
pub use story::Reading;
pub use workspace::{EXAMPLES, Workspace};
