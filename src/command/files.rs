//! Where a command's files come from, and why one cannot be read.

use std::{io, rc::Rc};

use crate::manifest::{self, EncodingError};

/// What one command may read from files, however many it names.
pub const MAX_READ_BYTES: usize = 16 << 20;

/// Why a file cannot be read.
#[derive(Clone, Debug, thiserror::Error)]
pub enum FileError {
    #[error("the path \"{0}\" does not exist")]
    Missing(String),
    #[error("there is no input; give it with <<EOF or a pipe")]
    NoInput,
    #[error("{} is larger than Setpoint's limit of {} MiB", .0, manifest::MAX_BYTES >> 20)]
    TooLarge(String),
    #[error("cannot read {path}: {cause}")]
    NotText { path: String, cause: EncodingError },
    #[error("cannot read {path}: {cause}")]
    Unreadable { path: String, cause: Rc<io::Error> },
}

/// Where a command's files come from: the disk, or the page's editor.
pub trait Files {
    /// `-` is standard input.
    fn read(&self, path: &str) -> Result<String, FileError>;

    /// The files in a folder, sorted; none if `path` is not a folder.
    fn list(&self, path: &str, recursive: bool) -> Option<Vec<String>>;

    /// Whether standard input is someone typing, and not a pipe or a file.
    fn has_keyboard(&self) -> bool;

    /// Whether the command's `localhost` is simulated too, as it is in the page.
    fn has_own_network(&self) -> bool;

    /// A file under `assets/`, unless it has yet to be fetched.
    fn asset(&self, path: &str) -> Option<Rc<str>>;
}
