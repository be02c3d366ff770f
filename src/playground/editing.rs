//! The editor's side of a session: judging a file as it is typed, and applying it.

use super::{File, Line, Session, commands::Runner, examples, rehearsal::Rehearsal};
use crate::{
    api::{Json, Key},
    apiserver::patch,
    cluster::Cluster,
    command::{Progress, Stream},
    manifest::{Hint, Severity},
    script::Operator,
    sh, shell,
};

/// What applying a file would come to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    pub standing: Standing,
    pub hints: Vec<Hint>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Standing {
    /// It is empty, or cannot be judged yet.
    #[default]
    Blank,
    Refused,
    /// Applying it would change the cluster.
    Differs,
    Applied,
    /// It is in a language that Setpoint does not run.
    OnlyToRead,
}

impl Session {
    /// Opens one of the user's files, or an example with whatever that needs to run.
    pub fn open_file(&mut self, name: &str) {
        let setup = self.setup_for(name);
        self.workspace.open(name);
        if let Some(commands) = setup {
            // The example's own controller is the one to watch.
            self.recording.unpin();
            self.submit(&commands);
        }
    }

    /// Whether opening this file would set an example operator going.
    pub fn would_start_operator(&self, name: &str) -> bool {
        name.ends_with(".rhai") && self.setup_for(name).is_some()
    }

    fn setup_for(&self, name: &str) -> Option<String> {
        let is_running = self.cluster().worker(&Operator::name_for(name)).is_some();
        examples::setup_for(name, self.cluster().store()).filter(|_| !self.workspace.has(name) && !is_running)
    }

    /// Applies the file to a copy of the cluster.
    fn rehearse_file(&self, file: &File) -> Rehearsal {
        self.rehearse(&|context| match &file.edit {
            Some(edit) => {
                edit.finish(context, &file.text);
                Progress::Done
            }
            None => shell::run(context, &apply_command(file)),
        })
    }

    pub fn review(&self) -> Review {
        let Some(file) = self.workspace.current().filter(|file| !file.text.trim().is_empty()) else {
            return Review::default();
        };
        if file.is_listing() {
            return Review { standing: Standing::OnlyToRead, hints: Vec::new() };
        }
        let Rehearsal { cluster, out, lacks_asset } = self.rehearse_file(file);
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
        hints.extend(self.last_script_error(file).filter(|_| hints.is_empty()));
        let standing = match () {
            _ if lacks_asset => Standing::Blank,
            _ if out.failed => Standing::Refused,
            _ if cluster.moment() == self.cluster().moment() => Standing::Applied,
            _ => Standing::Differs,
        };
        Review { standing, hints }
    }

    /// The latest error or warning of a script that runs just as the editor has it.
    fn last_script_error(&self, file: &File) -> Option<Hint> {
        let worker =
            self.cluster().workers().iter().find(|worker| {
                worker.operator.as_ref().is_some_and(|operator| operator.source == file.text)
            })?;
        let is_a_load =
            |command: &str| command.starts_with("sim operator load") && command.contains(&*file.name);
        let since_loaded =
            self.cluster().trace().newest_first().take_while(|it| !it.command().is_some_and(is_a_load));
        let passes = since_loaded.filter_map(|entry| entry.pass());
        let passes = self.cluster().unfinished_pass().into_iter().chain(passes);
        let mut passes = passes.filter(|pass| pass.controller == worker.name).peekable();
        let error = passes.peek()?.script_error().map(|says| (Severity::Error, says));
        // A mistake that is made only when a child is created does not show in the passes after that.
        let warning =
            passes.find_map(|pass| pass.reasons.iter().find(|says| says.id() == "script.would-fail"));
        let (severity, says) = error.or(warning.map(|says| (Severity::Warning, says)))?;
        Some(Hint { line: says.value("line").parse().ok()?, severity, says: says.clone(), mend: None })
    }

    /// The Apply button. Unlike kubectl it applies all of a file or none, so that a refusal changes nothing.
    pub fn apply(&mut self) {
        let Some(file) = self.workspace.current().filter(|file| !file.is_listing()).cloned() else { return };
        let words = apply_command(&file);
        let Rehearsal { cluster, mut out, lacks_asset } = self.rehearse_file(&file);
        if lacks_asset {
            return self.submit(&sh::join(&words));
        }
        let Session { workspace, terminal, recording, .. } = self;
        if file.edit.is_none() {
            terminal.begin_at_once(&sh::join(&words));
        }
        if out.failed {
            // Its standard output tells of changes that were made only to the copy.
            terminal.screen.take(&mut out, true);
            return terminal.screen.push(Line::Remark(msg!("editor.nothing-applied")));
        }
        let words = match &file.edit {
            Some(edit) => patch_command(&Key::of(&edit.original), &recording.cluster, &cluster),
            None => words,
        };
        let has_changed = Runner { terminal, recording, workspace }.adopt(cluster);
        terminal.screen.take(&mut out, false);
        if file.edit.is_some() {
            workspace.take(&file.name);
        }
        if has_changed {
            recording.journal.note(recording.cluster.moment(), &words, None, workspace);
        }
    }
}

fn apply_command(file: &File) -> Vec<String> {
    let words: &[&str] =
        if file.is_script() { &["sim", "operator", "load"] } else { &["kubectl", "apply", "-f"] };
    words.iter().chain([&&*file.name]).map(|word| word.to_string()).collect()
}

/// An edit needs a person at the editor, so it is remembered as the patch that does the same.
fn patch_command(key: &Key, before: &Cluster, after: &Cluster) -> Vec<String> {
    let [before, after] =
        [before, after].map(|cluster| cluster.store().get(key).map_or(Json::NULL, |it| it.json()));
    let mut changes = patch::difference(before, after);
    changes.remove("metadata.resourceVersion");
    changes.remove("metadata.generation");
    let changes = changes.with("metadata", changes.get("metadata").clone().omit_empty());
    let command = format!("kubectl patch {} --type=merge -p", key.arguments());
    command.split(' ').map(str::to_owned).chain([changes.to_string()]).collect()
}
