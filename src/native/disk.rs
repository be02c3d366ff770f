//! Manifests, lessons and submissions on disk.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fs,
    io::{self, IsTerminal, Read},
    rc::Rc,
};

use crate::{
    command::{FileError, Files},
    manifest,
};

/// It remembers what it has read, since a pipe can be read only once and a command may have to run again.
#[derive(Default)]
pub struct Disk(RefCell<BTreeMap<String, Result<String, FileError>>>);

/// The one file of the site that a command can ask for.
pub const DESCRIPTIONS: &str = include_str!("../../assets/schema/descriptions.json");

pub fn read_text(path: &str, most_bytes: usize) -> Result<String, FileError> {
    // UTF-16 takes two bytes for what the limit counts as one.
    let (mut bytes, limit) = (Vec::new(), 2 * most_bytes + 2);
    let source: io::Result<Box<dyn Read>> =
        if path == "-" { Ok(Box::new(io::stdin())) } else { fs::File::open(path).map(|f| Box::new(f) as _) };
    match source.and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes)) {
        Ok(length) if length > limit => Err(FileError::TooLarge(path.into())),
        Ok(_) => manifest::decode(&bytes).map_err(|cause| FileError::NotText { path: path.into(), cause }),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(FileError::Missing(path.into())),
        Err(error) => Err(FileError::Unreadable { path: path.into(), cause: Rc::new(error) }),
    }
}

impl Files for Disk {
    fn read(&self, path: &str) -> Result<String, FileError> {
        self.0
            .borrow_mut()
            .entry(path.to_owned())
            .or_insert_with(|| read_text(path, manifest::MAX_BYTES))
            .clone()
    }

    fn list(&self, path: &str, recursive: bool) -> Option<Vec<String>> {
        let mut found = Vec::new();
        for entry in fs::read_dir(path).ok()?.flatten() {
            let path = entry.path().to_string_lossy().into_owned();
            match entry.file_type().is_ok_and(|of| of.is_dir()) {
                true if recursive => found.extend(self.list(&path, true).unwrap_or_default()),
                true => {}
                false => found.push(path),
            }
        }
        found.sort();
        Some(found)
    }

    fn has_keyboard(&self) -> bool {
        io::stdin().is_terminal()
    }

    fn has_own_network(&self) -> bool {
        false
    }

    fn asset(&self, _path: &str) -> Option<Rc<str>> {
        Some(DESCRIPTIONS.into())
    }
}
