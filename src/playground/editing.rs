//! The editor's side of a session: judging a file as it is typed, and applying it.

use super::{File, Line, Session};
use crate::{
    cluster::Cluster,
    manifest::{Hint, Severity},
    shell::{self, Context, Edit, Output, Stream, line},
};

/// What applying a file would come to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    pub standing: Standing,
    pub hints: Vec<Hint>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Standing {
    #[default]
    Blank,
    Refused,
    /// Applying it would change the cluster.
    Differs,
    Applied,
}

impl Session {
    pub(super) fn open_edit(&mut self, mut edit: Edit) {
        edit.file_name = self.workspace.add(&edit.file_name, edit.text.as_str().into());
        self.screen.push(Line::Remark(msg!("terminal.editing", file = edit.file_name)));
        self.edits.retain(|other| other.file_name != edit.file_name);
        self.edits.push(edit);
    }

    fn edit_of(&self, file: &File) -> Option<&Edit> {
        self.edits.iter().find(|edit| file.name == edit.file_name.as_str())
    }

    pub fn close_file(&mut self, name: &str) {
        self.edits.retain(|edit| edit.file_name != name);
        self.workspace.remove(name);
    }

    /// Applies the file to a copy of the cluster.
    fn rehearse(&self, file: &File) -> (Cluster, Output) {
        let (mut cluster, mut out) = (self.cluster.clone(), Output::default());
        let context =
            &mut Context { cluster: &mut cluster, files: &self.workspace.with_input(None), out: &mut out };
        match self.edit_of(file) {
            Some(edit) => edit.finish(context, &file.text),
            None => drop(shell::run(context, &apply_command(file))),
        }
        (cluster, out)
    }

    pub fn review(&self) -> Review {
        let Some(file) = self.workspace.current().filter(|file| !file.text.trim().is_empty()) else {
            return Review::default();
        };
        let (cluster, out) = self.rehearse(file);
        let mut hints: Vec<Hint> = out.hints.iter().map(|(_, hint)| hint.clone()).collect();
        if out.failed && hints.iter().all(|hint| hint.severity != Severity::Error) {
            hints.insert(
                0,
                Hint::at(
                    "",
                    0,
                    Severity::Error,
                    msg!("editor.refusal", error = out.text(Stream::Err).trim()),
                ),
            );
        }
        hints.extend(self.last_mishap(file).filter(|_| hints.is_empty()));
        let standing = match () {
            _ if out.failed => Standing::Refused,
            _ if cluster.moment() == self.cluster.moment() => Standing::Applied,
            _ => Standing::Differs,
        };
        Review { standing, hints }
    }

    /// The error in the latest pass of a script that runs just as the editor has it.
    fn last_mishap(&self, file: &File) -> Option<Hint> {
        let worker =
            self.cluster.workers().iter().find(|worker| {
                worker.operator.as_ref().is_some_and(|operator| operator.source == file.text)
            })?;
        let passes = self.cluster.trace().newest_first().filter_map(|entry| entry.pass());
        let says = self
            .cluster
            .unfinished_pass()
            .into_iter()
            .chain(passes)
            .find(|pass| pass.controller == worker.name)?
            .verdict
            .clone();
        Some(Hint { line: says.value("line").parse().ok()?, severity: Severity::Error, says, mend: None })
    }

    /// The Apply button. Unlike kubectl it applies all of a file or none, so that a refusal changes nothing.
    pub fn apply(&mut self) {
        let Some(file) = self.workspace.current().cloned() else { return };
        let (command, is_edit) = (line::join(&apply_command(&file)), self.edit_of(&file).is_some());
        let (cluster, mut out) = self.rehearse(&file);
        if !is_edit && !out.failed {
            self.submit(&command);
            return;
        }
        if !is_edit {
            self.screen.echo(&command);
        }
        self.screen.take(&mut out, true);
        if out.failed {
            return self.screen.push(Line::Remark(msg!("editor.nothing-applied")));
        }
        self.screen.take(&mut out, false);
        self.close_file(&file.name);
        if cluster.moment() != self.cluster.moment() {
            self.cluster = cluster;
            self.after_command();
        }
    }
}

fn apply_command(file: &File) -> Vec<String> {
    let words: &[&str] =
        if file.is_script() { &["sim", "operator", "load"] } else { &["kubectl", "apply", "-f"] };
    words.iter().chain([&&*file.name]).map(|word| word.to_string()).collect()
}
