//! `setpoint exec`: one command against a saved cluster.

use std::{
    env, fs,
    io::{self, IsTerminal},
    path::Path,
    process,
};

use super::{
    disk::Disk,
    error::Error,
    keyboard::Keyboard,
    state::{Commit, StateFile},
    streams::print,
};
use crate::{
    command::{Context, Edit, Files, Output, Pace, Progress, Stream, Wait, Waited},
    manifest::{Hint, Severity},
    shell,
};

/// Ends a run in a cluster that never comes to rest.
const MAX_TICKS: u64 = 20_000_000;

/// Gives the command's exit code. An error is Setpoint's own, such as an unreadable state file.
pub fn exec(state: &Path, always_hint: bool, words: &[String]) -> Result<u8, Error> {
    let keyboard = Keyboard::default();
    let (mut out, edit) = transact(state, &|context| match shell::run(context, words) {
        Progress::Done | Progress::Needs(_) => None,
        Progress::Waiting(wait) => {
            drive(context, wait, &keyboard);
            None
        }
        Progress::Editing(edit) => Some(edit),
    })?;
    if let Some(edit) = edit {
        out = run_editor(state, &edit)?;
    }
    for (path, text) in std::mem::take(&mut out.files) {
        if let Err(why) = fs::write(&path, text) {
            out.fail(format!("cannot write {path}: {why}").into());
            out.flush_failures();
        }
    }
    for (stream, text) in out.chunks() {
        print(*stream, text)?;
    }
    // A script gets nothing but kubectl's words for a manifest that it pipes in, and for a file no repeat of them.
    let is_for_a_person = always_hint || io::stderr().is_terminal();
    let adds_something = |file: &str, hint: &Hint| file != "STDIN" && hint.says.id() != "hint.rule";
    for (file, hint) in out.hints.iter().filter(|(file, hint)| is_for_a_person || adds_something(file, hint))
    {
        print(Stream::Err, &worded(file, hint))?;
    }
    Ok(out.status() as u8)
}

/// Does `work` on the saved cluster and saves it. If another command got there first, it starts over from that.
fn transact<T>(state: &Path, work: &dyn Fn(&mut Context) -> T) -> Result<(Output, T), Error> {
    let disk = Disk::default();
    loop {
        let (file, mut save) = StateFile::read(state)?;
        let mut out = Output::default();
        let result = work(&mut Context { cluster: &mut save.cluster, files: &disk, out: &mut out });
        if file.commit(&save)? == Commit::Done {
            return Ok((out, result));
        }
    }
}

fn worded(file: &str, hint: &Hint) -> String {
    let severity = match hint.severity {
        Severity::Error => "hint",
        Severity::Warning => "warning",
        Severity::Note => "note",
    };
    let mend =
        hint.mend.as_ref().map_or(String::new(), |mend| format!(" To mend it: {}.", mend.label.english()));
    format!("{severity}: {file}, line {}: {}{mend}\n", hint.line, hint.says.english())
}

fn drive(context: &mut Context, mut wait: Wait, keyboard: &Keyboard) {
    let mut lines = 0..;
    let advance = |_| match wait.poll(context) {
        true => Waited::Done,
        false if context.out.console.prompt.is_some() => {
            keyboard.answer(context.out, lines.next().unwrap_or_default());
            Waited::Moved
        }
        false => wait.advance(context.cluster),
    };
    let ending = (0..MAX_TICKS).map(advance).find(|waited| matches!(waited, Waited::Done | Waited::Stuck));
    let problem = match ending {
        Some(Waited::Stuck) if wait.pace != Pace::Passive => {
            "this would wait for ever, since nothing that is due to happen would end it. Is a node dead, a \
            controller off, a budget too tight or a finalizer left? What was asked for so far stands."
                .to_owned()
        }
        None => format!("stopped after {MAX_TICKS} phases, which is Setpoint's limit for one command"),
        _ => return,
    };
    context.out.warn(&format!("error: {problem}"));
    context.out.failed = true;
}

fn run_editor(state: &Path, edit: &Edit) -> Result<Output, Error> {
    let editor = ["KUBE_EDITOR", "EDITOR"]
        .into_iter()
        .find_map(|name| env::var(name).ok().filter(|value| !value.is_empty()));
    let editor = editor.unwrap_or_else(|| "vi".into());
    let failed = |cause: io::Error| Error::StartEditor { editor: editor.clone(), cause };
    let draft = tempfile::Builder::new()
        .prefix("kubectl-edit-")
        .suffix(".yaml")
        .tempfile()
        .map_err(failed)?
        .into_temp_path();
    fs::write(&draft, edit.text()).map_err(failed)?;
    // As in kubectl, the variable may hold arguments and quotes.
    let status = process::Command::new("sh")
        .args(["-c", &format!("{editor} \"$1\""), "sh"])
        .arg(&draft)
        .status()
        .map_err(failed)?;
    if !status.success() {
        return Err(Error::EditorFailed(editor));
    }
    let saved = Disk::default()
        .read(&draft.to_string_lossy())
        .map_err(Error::from)
        .and_then(|text| transact(state, &|context| edit.finish(context, &text)));
    let out = match saved {
        Ok((out, ())) if !out.failed => return Ok(out),
        Ok((out, ())) => Ok(out),
        Err(problem) => Err(problem),
    };
    let kept = draft.keep().map_err(|failure| failed(failure.error))?;
    let where_to_find = format!("A copy of your changes has been stored to \"{}\"", kept.display());
    match out {
        Ok(mut out) => {
            out.warn(&where_to_find);
            Ok(out)
        }
        Err(cause) => Err(Error::EditNotSaved { cause: Box::new(cause), where_to_find }),
    }
}
