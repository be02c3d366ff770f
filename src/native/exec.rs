//! `setpoint exec`: one command against a saved cluster.

use std::{
    env, fs,
    io::{self, IsTerminal, Write},
    path::Path,
    process,
};

use super::disk::{self, Disk};
use crate::{
    manifest::{Hint, Severity},
    shell::{self, Context, Edit, Output, Pace, Progress, Stream, Wait, Waited},
};

/// Ends a run in a cluster that never comes to rest.
const MAX_TICKS: u64 = 20_000_000;

/// Says whether the command succeeded. An error is Setpoint's own, such as an unreadable state file.
pub fn exec(state: &Path, always_hint: bool, words: &[String]) -> Result<bool, String> {
    let (before, mut save) = disk::load(state)?;
    let mut out = Output::default();
    let mut context = Context { cluster: &mut save.cluster, files: &Disk, out: &mut out };
    match shell::run(&mut context, words) {
        Progress::Done | Progress::Needs(_) => {}
        Progress::Waiting(wait) => drive(&mut context, wait),
        Progress::Editing(edit) => run_editor(&mut context, &edit)?,
    }
    let after = save.write(usize::MAX);
    if after != before {
        disk::store(state, &after)?;
    }
    // A closed pipe, as with `| head`, is no error.
    for (stream, text) in &out.chunks {
        let _ = match stream {
            Stream::Out => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()),
            Stream::Err => io::stderr().write_all(text.as_bytes()),
        };
    }
    // A script that pipes a manifest in gets kubectl's own words and nothing else.
    let hints_for_stdin = always_hint || io::stderr().is_terminal();
    for (file, hint) in out.hints.iter().filter(|(file, _)| hints_for_stdin || file != "STDIN") {
        let _ = writeln!(io::stderr(), "{}", worded(file, hint));
    }
    Ok(!out.failed)
}

fn worded(file: &str, hint: &Hint) -> String {
    let severity = match hint.severity {
        Severity::Error => "hint",
        Severity::Warning => "warning",
        Severity::Note => "note",
    };
    let mend =
        hint.mend.as_ref().map_or(String::new(), |mend| format!(" To mend it: {}.", mend.label.english()));
    format!("{severity}: {file}, line {}: {}{mend}", hint.line, hint.says.english())
}

fn drive(context: &mut Context, mut wait: Wait) {
    let ending = (0..MAX_TICKS).map(|_| wait.advance(context)).find(|waited| *waited != Waited::Going);
    let problem = match ending {
        Some(Waited::Stuck) if wait.pace != Pace::Passive => {
            "this would wait for ever, since nothing that is due to happen would end it. Is a node dead, a \
            controller off or a finalizer left? What was asked for so far stands."
                .to_owned()
        }
        None => format!("stopped after {MAX_TICKS} phases, which is Setpoint's limit for one command"),
        _ => return,
    };
    context.out.warn(&format!("error: {problem}"));
    context.out.failed = true;
}

fn run_editor(context: &mut Context, edit: &Edit) -> Result<(), String> {
    let editor = ["KUBE_EDITOR", "EDITOR"]
        .into_iter()
        .find_map(|name| env::var(name).ok().filter(|value| !value.is_empty()));
    let editor = editor.unwrap_or_else(|| "vi".into());
    let failed = |error: io::Error| format!("cannot edit with \"{editor}\": {error}");
    let draft = tempfile::Builder::new()
        .prefix("kubectl-edit-")
        .suffix(".yaml")
        .tempfile()
        .map_err(failed)?
        .into_temp_path();
    fs::write(&draft, &edit.text).map_err(failed)?;
    // As in kubectl, the variable may hold arguments and quotes.
    let status = process::Command::new("sh")
        .args(["-c", &format!("{editor} \"$1\""), "sh"])
        .arg(&draft)
        .status()
        .map_err(failed)?;
    if !status.success() {
        return Err(format!("there was a problem with the editor \"{editor}\""));
    }
    edit.finish(context, &fs::read_to_string(&draft).map_err(failed)?);
    if context.out.failed {
        let kept = draft.keep().map_err(|failure| failed(failure.error))?;
        context.out.warn(&format!("A copy of your changes has been stored to \"{}\"", kept.display()));
    }
    Ok(())
}
