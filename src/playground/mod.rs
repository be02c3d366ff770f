//! A cluster with its files and history: what the page and the native tool both work on.

mod save;

pub use save::{Save, SaveError};
