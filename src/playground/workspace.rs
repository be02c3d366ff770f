//! The editor's files, and the examples that commands can name without opening them.

use std::rc::Rc;

use super::File;
use crate::{
    api::{Map, Text},
    shell::Files,
};

macro_rules! examples {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../assets/examples/", $name)))),*] };
}

pub const EXAMPLES: &[(&str, &str)] = examples![
    "rc.yaml",
    "rs.yaml",
    "rs-expressions.yaml",
    "pod.yaml",
    "service.yaml",
    "deployment.yaml",
    "statefulset.yaml",
    "daemonset.yaml",
    "job.yaml",
    "cronjob.yaml",
    "room-crd.yaml",
    "room.yaml",
    "mysql-crd.yaml",
    "mysql.yaml",
    "mysql.rhai",
    "tracker-crd.yaml",
    "tracker.yaml",
    "tracker.rhai",
    "site-crd.yaml",
    "site.yaml",
    "site.rhai",
    "certificate-crd.yaml",
    "certificate.yaml",
    "certificate.rhai",
];

#[derive(Clone, Default)]
pub struct Workspace {
    files: Vec<File>,
    open: Text,
    /// Shown again when the open one is closed.
    previous: Text,
    /// What has been fetched from `assets/`.
    assets: Map<Text, Rc<str>>,
}

impl Workspace {
    pub fn of(files: Vec<File>, open: &str) -> Workspace {
        Workspace { files, open: open.into(), ..Workspace::default() }
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// The file in the editor.
    pub fn current(&self) -> Option<&File> {
        let named = |name: &Text| self.files.iter().find(|file| file.name == *name);
        named(&self.open).or(named(&self.previous)).or(self.files.first())
    }

    /// One of the user's files, or else an example.
    pub fn text(&self, name: &str) -> Option<Text> {
        let name = name.trim_start_matches("./");
        let example = || EXAMPLES.iter().find(|(other, _)| *other == name).map(|(_, text)| Text::Fixed(text));
        self.files.iter().find(|file| file.name == name).map(|file| file.text.clone()).or_else(example)
    }

    pub fn names(&self) -> Vec<String> {
        let unopened = EXAMPLES.iter().map(|(name, _)| *name).filter(|name| !self.has(name));
        self.files.iter().map(|file| &*file.name).chain(unopened).map(str::to_owned).collect()
    }

    fn has(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.name == name)
    }

    pub fn write(&mut self, name: &str, text: Text) {
        match self.files.iter_mut().find(|file| file.name == name) {
            Some(file) => file.text = text,
            None => self.files.push(File { name: name.into(), text }),
        }
    }

    pub fn open(&mut self, name: &str) {
        self.write(name, self.text(name).unwrap_or_default());
        if self.open != name {
            self.previous = std::mem::replace(&mut self.open, name.into());
        }
    }

    /// Opens a new file, with a number added to its name if another text already has it.
    pub fn add(&mut self, name: &str, text: Text) -> String {
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, "yaml"));
        let mut names = (1..).map(|n| if n == 1 { name.to_owned() } else { format!("{stem}-{n}.{ending}") });
        let is_free =
            |name: &String| !self.has(name) || !text.is_empty() && self.text(name).as_ref() == Some(&text);
        let name = names.find(is_free).unwrap_or_default();
        self.write(&name, text);
        self.open(&name);
        name
    }

    pub fn remove(&mut self, name: &str) {
        self.files.retain(|file| file.name != name);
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
    fn read(&self, path: &str) -> Result<String, String> {
        if path == "-" {
            return self
                .input
                .map(str::to_owned)
                .ok_or_else(|| "there is no input; give it with <<EOF or a pipe".into());
        }
        let text = self.workspace.text(path).ok_or_else(|| format!("the path \"{path}\" does not exist"))?;
        Ok(text.to_string())
    }

    fn list(&self, path: &str, _recursive: bool) -> Option<Vec<String>> {
        matches!(path, "." | "./")
            .then(|| self.workspace.files.iter().map(|file| file.name.to_string()).collect())
    }

    fn asset(&self, path: &str) -> Option<Rc<str>> {
        self.workspace.assets.get(path).cloned()
    }
}
