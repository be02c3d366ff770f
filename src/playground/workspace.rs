//! The editor's files. Text that the user typed is never dropped: it is set aside, and can be brought back.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::examples::{self, EXAMPLES};
use crate::{
    api::{Map, Text},
    command::{Edit, FileError, Files},
    manifest,
};

/// What commands may fill the editor with. Typing is never refused.
pub const MAX_FILES: usize = 200;
const MAX_BYTES_IN_ALL: usize = 16 << 20;
/// The oldest make way beyond these.
const MAX_SET_ASIDE: usize = 30;
const MAX_BYTES_SET_ASIDE: usize = 2 * manifest::MAX_BYTES;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub name: Text,
    pub text: Text,
    /// The user has typed in it since a command last wrote it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub typed: bool,
    /// The `kubectl edit` that applying it finishes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edit: Option<Edit>,
}

impl File {
    pub fn new(name: &str, text: Text) -> File {
        File { name: name.into(), text, typed: false, edit: None }
    }

    /// It is a reconciler rather than a manifest.
    pub fn is_script(&self) -> bool {
        self.name.ends_with(".rhai")
    }

    /// It is a reconciler in Go or Rust, which is there to be read beside a script.
    pub fn is_listing(&self) -> bool {
        self.name.ends_with(".go") || self.name.ends_with(".rs")
    }

    /// It holds something that no example and no `kubectl edit` would give again.
    pub fn is_own_work(&self) -> bool {
        let is_example = examples::text_of(&self.name) == Some(&self.text);
        let is_untouched_edit = self.edit.as_ref().is_some_and(|edit| *edit.text() == *self.text);
        !self.text.is_empty() && !is_example && !is_untouched_edit
    }
}

#[derive(Clone, Default)]
pub struct Workspace {
    files: Vec<File>,
    /// The files as they were when the work was opened.
    originals: Vec<File>,
    open: Text,
    /// Shown again when the open one is closed.
    previous: Text,
    /// Files that were closed or written over, oldest first.
    set_aside: Vec<File>,
    /// What has been fetched from `assets/`.
    assets: Map<Text, Rc<str>>,
    /// How often a file has changed.
    changes: u64,
}

/// Why a command may not write a file.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NoRoom {
    #[error("{} would be larger than Setpoint's limit of {} MiB", .0, manifest::MAX_BYTES >> 20)]
    InFile(String),
    #[error("the editor holds at most {MAX_FILES} files")]
    ForAnotherFile,
    #[error("the editor holds at most {} MiB in all", MAX_BYTES_IN_ALL >> 20)]
    InEditor,
}

impl Workspace {
    pub fn of(files: Vec<File>, open: &str, set_aside: Vec<File>) -> Workspace {
        let originals = files.clone();
        let mut workspace =
            Workspace { files, originals, open: open.into(), set_aside, ..Workspace::default() };
        workspace.drop_oldest_set_aside();
        workspace
    }

    /// Has just the other's files from now on. Those that hold text of the user's own are set aside.
    pub(super) fn take_files_of(&mut self, other: Workspace) {
        for file in std::mem::take(&mut self.files) {
            let successor = other.files.iter().find(|successor| successor.name == file.name);
            if successor.is_none_or(|successor| file.typed && successor.text != file.text) {
                self.put_aside(file);
            }
        }
        (self.files, self.originals, self.open) = (other.files, other.originals, other.open);
        self.changes += 1;
    }

    /// What the file held before the text that it has now, as far as that is known.
    pub fn earlier_text(&self, file: &File) -> Text {
        let original = self.originals.iter().find(|it| it.name == file.name && it.text != file.text);
        let example = || examples::text_of(&file.name).map(Text::Fixed);
        original.map(|original| original.text.clone()).or_else(example).unwrap_or_default()
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    pub fn set_aside(&self) -> &[File] {
        &self.set_aside
    }

    pub fn changes(&self) -> u64 {
        self.changes
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.files.iter().position(|file| file.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    /// The file in the editor.
    pub fn current(&self) -> Option<&File> {
        let first = || self.files.iter().position(|file| !file.is_listing());
        self.files
            .get(self.position(&self.open).or(self.position(&self.previous)).or_else(first).unwrap_or(0))
    }

    /// One of the user's files, or else an example.
    pub fn text(&self, name: &str) -> Option<Text> {
        let name = name.trim_start_matches("./");
        let own = self.position(name).map(|index| self.files[index].text.clone());
        own.or_else(|| examples::text_of(name).map(Text::Fixed))
    }

    pub fn names(&self) -> Vec<String> {
        let unopened = EXAMPLES.iter().map(|(name, _)| *name).filter(|name| !self.has(name));
        self.files.iter().map(|file| &*file.name).chain(unopened).map(str::to_owned).collect()
    }

    /// Whether a command may put this many bytes in that file.
    pub fn check_room(&self, name: &str, bytes: usize) -> Result<(), NoRoom> {
        let others = self.files.iter().filter(|file| file.name != name);
        if bytes > manifest::MAX_BYTES {
            return Err(NoRoom::InFile(name.into()));
        }
        if !self.has(name) && self.files.len() >= MAX_FILES {
            return Err(NoRoom::ForAnotherFile);
        }
        if others.map(|file| file.text.len()).sum::<usize>() + bytes > MAX_BYTES_IN_ALL {
            return Err(NoRoom::InEditor);
        }
        Ok(())
    }

    /// Gives the file a text from elsewhere, such as a command's output.
    pub fn write(&mut self, name: &str, text: Text) {
        if let Some(replaced) = self.position(name).map(|index| &mut self.files[index])
            && replaced.text != text
            && std::mem::take(&mut replaced.typed)
        {
            let replaced = File { typed: true, ..replaced.clone() };
            self.put_aside(replaced);
        }
        self.amend(name, text);
    }

    /// Gives the file a text that was made from the one it had, so that nothing is lost.
    pub fn amend(&mut self, name: &str, text: Text) {
        match self.position(name) {
            Some(index) if self.files[index].text == text => return,
            Some(index) => self.files[index].text = text,
            None => self.files.push(File::new(name, text)),
        }
        self.changes += 1;
    }

    pub fn type_in(&mut self, name: &str, text: Text) {
        self.amend(name, text);
        if let Some(index) = self.position(name) {
            self.files[index].typed = true;
        }
    }

    pub fn open(&mut self, name: &str) {
        self.amend(name, self.text(name).unwrap_or_default());
        if self.open != name {
            self.previous = std::mem::replace(&mut self.open, name.into());
        }
    }

    /// Opens a new file and returns its name, which gets a number if another text already has it.
    pub fn add(&mut self, name: &str, text: Text) -> Text {
        self.add_file(File::new(name, text))
    }

    pub fn add_file(&mut self, file: File) -> Text {
        let (stem, ending) = file.name.rsplit_once('.').unwrap_or((&file.name, "yaml"));
        let (mut name, mut number) = (file.name.clone(), 1);
        while let Some(index) = self.position(&name) {
            let taken = &self.files[index];
            if !file.text.is_empty() && (&taken.text, &taken.edit) == (&file.text, &file.edit) {
                self.open(&name);
                return name;
            }
            number += 1;
            name = format!("{stem}-{number}.{ending}").into();
        }
        self.files.push(File { name: name.clone(), ..file });
        self.changes += 1;
        self.open(&name);
        name
    }

    /// Takes the file out of the editor for good.
    pub fn take(&mut self, name: &str) -> Option<File> {
        let index = self.position(name)?;
        self.changes += 1;
        Some(self.files.remove(index))
    }

    /// The file beside it comes to the front.
    pub fn close(&mut self, name: &str) {
        let Some(index) = self.position(name) else { return };
        let was_in_front = self.current().is_some_and(|file| file.name == name);
        self.take(name).into_iter().for_each(|closed| self.put_aside(closed));
        if let Some(neighbour) = self.files.get(index).or(self.files.last()).filter(|_| was_in_front) {
            self.open = neighbour.name.clone();
        }
    }

    /// Brings back one of [`Workspace::set_aside`] under its own name, since a lesson or an operator goes by that.
    /// A file that has taken the name is set aside in turn.
    pub fn reopen(&mut self, index: usize) {
        if index < self.set_aside.len() {
            let file = self.set_aside.remove(index);
            self.close(&file.name);
            self.add_file(file);
            self.changes += 1;
        }
    }

    fn put_aside(&mut self, file: File) {
        if file.is_own_work() {
            self.set_aside.retain(|other| *other != file);
            self.set_aside.push(file);
            self.drop_oldest_set_aside();
        }
    }

    fn drop_oldest_set_aside(&mut self) {
        self.set_aside.drain(..self.set_aside.len().saturating_sub(MAX_SET_ASIDE));
        let bytes = |files: &[File]| files.iter().map(|file| file.text.len()).sum::<usize>();
        while self.set_aside.len() > 1 && bytes(&self.set_aside) > MAX_BYTES_SET_ASIDE {
            self.set_aside.remove(0);
        }
    }

    pub fn keep_asset(&mut self, path: &str, text: &str) {
        self.assets.insert_mut(path.into(), text.into());
    }

    pub fn with_input<'a>(&'a self, input: Option<&'a str>) -> WithInput<'a> {
        WithInput { workspace: self, input }
    }
}

/// The files as one command sees them.
pub struct WithInput<'a> {
    workspace: &'a Workspace,
    input: Option<&'a str>,
}

impl Files for WithInput<'_> {
    fn read(&self, path: &str) -> Result<String, FileError> {
        if path == "-" {
            return self.input.map(str::to_owned).ok_or(FileError::NoInput);
        }
        let text = self.workspace.text(path).ok_or_else(|| FileError::Missing(path.into()))?;
        Ok(text.to_string())
    }

    fn list(&self, path: &str, _recursive: bool) -> Option<Vec<String>> {
        matches!(path, "." | "./")
            .then(|| self.workspace.files.iter().map(|file| file.name.to_string()).collect())
    }

    fn has_keyboard(&self) -> bool {
        self.input.is_none()
    }

    fn has_own_network(&self) -> bool {
        true
    }

    fn asset(&self, path: &str) -> Option<Rc<str>> {
        self.workspace.assets.get(path).cloned()
    }
}
