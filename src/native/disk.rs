//! Files on disk: manifests, and the state file.

use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
    rc::Rc,
};

use crate::{cluster::Cluster, manifest, playground::Save, shell::Files};

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Result<String, String> {
        // UTF-16 takes two bytes for what the limit counts as one.
        let (mut bytes, limit) = (Vec::new(), 2 * manifest::MAX_BYTES + 2);
        let source: io::Result<Box<dyn Read>> = if path == "-" {
            Ok(Box::new(io::stdin()))
        } else {
            fs::File::open(path).map(|f| Box::new(f) as _)
        };
        match source.and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes)) {
            Ok(length) if length > limit => {
                Err(format!("{path} is larger than Setpoint's limit of {} MiB", manifest::MAX_BYTES >> 20))
            }
            Ok(_) => manifest::decode(&bytes).map_err(|why| format!("cannot read {path}: {why}")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(format!("the path \"{path}\" does not exist"))
            }
            Err(error) => Err(format!("cannot read {path}: {error}")),
        }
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

    fn asset(&self, _path: &str) -> Option<Rc<str>> {
        Some(include_str!("../../assets/schema/descriptions.json").into())
    }
}

/// The saved text and what it holds. A missing or empty file is a fresh cluster.
pub fn load(path: &Path) -> Result<(String, Save), String> {
    let text = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|error| format!("cannot read {}: {error}", path.display()))?,
    };
    let text = String::from_utf8_lossy(&text).into_owned();
    let save = if text.is_empty() { Ok(Save::of(Cluster::fresh())) } else { Save::read(&text) };
    Ok((text, save.map_err(|error| format!("{}: {error} The file was left as it is.", path.display()))?))
}

/// Writes beside the file and renames, so that a crash leaves the old state or the new, never half of one.
pub fn store(path: &Path, text: &str) -> Result<(), String> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let write = || -> io::Result<()> {
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(text.as_bytes())?;
        if let Ok(existing) = fs::metadata(&target) {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| format!("cannot write {}: {error}", path.display()))
}
