//! What keeps the `setpoint` command from doing its work at all.

use std::{io, path::PathBuf};

use crate::{command::FileError, playground::SaveError};

/// These end it with code 2. A kubectl command that fails is not one of them.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {cause}", .path.display())]
    ReadState { path: PathBuf, cause: io::Error },
    #[error("{}: {cause} The file was left as it is.", .path.display())]
    BadState { path: PathBuf, cause: SaveError },
    #[error("cannot write {}: {cause}", .path.display())]
    WriteState { path: PathBuf, cause: io::Error },
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error("cannot edit with \"{editor}\": {cause}")]
    StartEditor { editor: String, cause: io::Error },
    #[error("there was a problem with the editor \"{0}\"")]
    EditorFailed(String),
    /// With its file and line.
    #[error("{0}")]
    Lesson(String),
    #[error(transparent)]
    Draft(#[from] FileError),
    #[error("{cause}\n{where_to_find}")]
    EditNotSaved { cause: Box<Error>, where_to_find: String },
}
