//! The files of a volume, or of a container's own layer.

use serde::{Deserialize, Serialize};

use super::tape::RECENT_BYTES;
use crate::{
    api::Json,
    sh::{Entry, FileError},
};

const MAX_ENTRIES: usize = 500;

/// By absolute path. A directory is `true`. A file is its text in two parts, so that appending copies only one.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Disk(Json);

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

impl Disk {
    pub fn entry(&self, path: &str) -> Option<Entry> {
        match self.0.find(path) {
            Some(Json::List(_)) => Some(Entry::File),
            Some(_) => Some(Entry::Directory),
            None => matches!(path, "" | "/").then_some(Entry::Directory),
        }
    }

    pub fn read(&self, path: &str) -> Result<String, FileError> {
        match self.entry(path).ok_or(FileError::Missing)? {
            Entry::Directory => Err(FileError::IsDirectory),
            Entry::File => Ok(self.0.get(path).items().iter().map(Json::str).collect()),
        }
    }

    pub fn list(&self, directory: &str) -> Vec<String> {
        let directory = directory.trim_end_matches('/');
        let inside = self.0.entries().iter().filter(|(path, _)| parent(path) == directory);
        inside.filter_map(|(path, _)| Some(path.rsplit_once('/')?.1.to_owned())).collect()
    }

    /// Adds a file, or with no text a directory, and the directories above it.
    pub fn put(&mut self, path: &str, text: Option<&str>) {
        let mut above = parent(path);
        while self.entry(above).is_none() {
            self.0.insert(above.into(), true.into());
            above = parent(above);
        }
        if !matches!(path, "" | "/") {
            self.0.insert(path.into(), text.map_or(true.into(), |text| list![text, ""]));
        }
    }

    fn check_room(&self, path: &str, added: usize, most_bytes: usize) -> Result<(), FileError> {
        if self.entry(parent(path)) != Some(Entry::Directory) {
            return Err(FileError::Missing);
        }
        let size = |parts: &Json| parts.items().iter().map(|part| part.str().len()).sum::<usize>();
        let bytes: usize = self.0.entries().iter().map(|(path, parts)| path.len() + size(parts)).sum();
        if bytes + path.len() + added > most_bytes || self.0.entries().len() >= MAX_ENTRIES {
            let limit =
                format!("Setpoint keeps at most {MAX_ENTRIES} files and {} KiB here", most_bytes >> 10);
            return Err(FileError::Refused(limit));
        }
        Ok(())
    }

    pub fn write(
        &mut self,
        path: &str,
        text: &str,
        appends: bool,
        most_bytes: usize,
    ) -> Result<(), FileError> {
        if self.entry(path) == Some(Entry::Directory) {
            return Err(FileError::IsDirectory);
        }
        let mut changed = self.clone();
        if !appends {
            changed.0.insert(path.into(), Json::Null);
        }
        changed.check_room(path, text.len(), most_bytes)?;
        let parts = match changed.0.get(path).items() {
            [older, recent] if recent.str().len() < RECENT_BYTES => {
                list![older, [recent.str(), text].concat()]
            }
            [older, recent] => list![[older.str(), recent.str(), text].concat(), ""],
            _ => list![text, ""],
        };
        self.0.insert(path.into(), parts);
        Ok(())
    }

    pub fn make_directory(&mut self, path: &str, most_bytes: usize) -> Result<(), FileError> {
        self.check_room(path, 0, most_bytes)?;
        self.put(path, None);
        Ok(())
    }

    pub fn remove(&mut self, path: &str) -> Result<(), FileError> {
        self.entry(path).ok_or(FileError::Missing)?;
        let inside = format!("{}/", path.trim_end_matches('/'));
        let kept = self.0.entries().iter().filter(|(other, _)| *other != path && !other.starts_with(&inside));
        self.0 = Json::from_entries(kept.cloned().collect());
        Ok(())
    }
}
