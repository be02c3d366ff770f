//! The terminal: what it shows, what is being typed, and the commands that are under way.

use std::collections::VecDeque;

use super::{Line, Prompt, screen::Screen};
use crate::{
    api::{Text, shortened},
    command::{Output, Pace, Stream, Wait},
    sh::{self, Blocker, Dialect, Node, Scope, Shell, Statement, Stdin},
};

const MAX_SCRIPTS: usize = 20;
const TOO_MANY: &str = "too many commands are waiting; stop them with Ctrl-C";

const MAX_FAILURES_KEPT: usize = 20;

const MAX_NOTED_BYTES: usize = 2000;

/// A command that ended with an error.
#[derive(Clone)]
pub struct FailedCommand {
    pub command: Text,
    pub error: Text,
}

/// The commands of one paste, link or click. Several can be under way, as if in terminals of their own.
#[derive(Default)]
pub struct Script {
    later: VecDeque<(Statement, Node)>,
    /// The command under way, as it was typed.
    pub source: Option<String>,
    pub shell: Shell,
    /// How many turns that command has had.
    pub slices: usize,
    /// What it has complained of.
    errors: String,
    /// A program to run again, with its input, once the asset that it needs is there.
    pub call: Option<(Vec<String>, Option<String>)>,
    /// That of the program under way.
    pub out: Output,
    pub blocked: Option<Blocked>,
    pub is_stuck: bool,
    /// It was started with `&`.
    pub is_job: bool,
}

pub enum Blocked {
    On(Wait),
    Asset(&'static str),
    /// Its shell waits for something other than time, as `wait` and `tail -f` do.
    Shell,
}

impl Script {
    pub fn wait(&mut self) -> Option<&mut Wait> {
        if let Some(Blocked::On(wait)) = &mut self.blocked { Some(wait) } else { None }
    }

    fn needs(&self, asset: &str) -> bool {
        matches!(self.blocked, Some(Blocked::Asset(own)) if own == asset)
    }

    pub fn is_endless(&self) -> bool {
        self.shell.is_in_endless_loop() || self.out.console.is_endless
    }

    pub fn note_errors(&mut self, errors: &str) {
        if self.errors.len() <= MAX_NOTED_BYTES {
            self.errors += errors;
        }
    }

    /// The program that its shell was waiting for is over.
    pub fn end_call(&mut self) {
        let out = std::mem::take(&mut self.out);
        (self.blocked, self.is_stuck) = (None, false);
        if self.shell.blocker() == Some(&Blocker::Host) {
            self.shell.finish(out.status());
        }
    }
}

#[derive(Default)]
pub struct Terminal {
    pub screen: Screen,
    pub prompt: Prompt,
    /// What has been typed and is not over yet.
    pub(super) scripts: Vec<Script>,
    /// The variables that all scripts share. None until the first command has ended.
    pub(super) scope: Option<Scope>,
    failures: Vec<FailedCommand>,
    /// How often commands were submitted.
    submissions: u64,
}

impl Terminal {
    pub fn showing(screen: Screen, prompt: Prompt, scope: Option<Scope>) -> Terminal {
        Terminal { screen, prompt, scope, ..Terminal::default() }
    }

    /// Queues commands. Says whether it could.
    pub(super) fn submit(&mut self, commands: &str) -> bool {
        self.submissions += 1;
        let problem = match sh::parse(commands, Dialect::Typed) {
            Err(error) => error.to_string(),
            Ok(_) if self.scripts.len() >= MAX_SCRIPTS => TOO_MANY.to_owned(),
            Ok(whole) => {
                let later = whole.statements().iter().map(|one| (one.clone(), whole.at(one.id))).collect();
                self.scripts.push(Script { later, ..Script::default() });
                return true;
            }
        };
        self.screen.echo(commands);
        self.screen.print(Stream::Err, &format!("error: {problem}"));
        self.note_failure(commands, &problem);
        false
    }

    /// Starts the script's next command, or drops the script if it has none.
    pub(super) fn start_next(&mut self, index: usize) {
        let script = &mut self.scripts[index];
        let Some((statement, node)) = script.later.pop_front() else {
            return drop(self.scripts.remove(index));
        };
        if statement.when.holds(script.shell.status()) {
            script.shell.scope = self.scope.clone().unwrap_or_else(Scope::for_terminal);
            script.shell.start(node);
            script.source = Some(statement.source.clone());
            self.begin(&statement.source);
        }
    }

    /// A job has its first turn before the script that started it goes on.
    pub(super) fn start_job(&mut self, index: usize, shell: Shell) {
        if self.scripts.len() >= MAX_SCRIPTS {
            return self.fail(index, TOO_MANY);
        }
        let source = self.scripts[index].source.clone();
        self.scripts.insert(index, Script { shell, source, is_job: true, ..Script::default() });
    }

    pub(super) fn end_command(&mut self, index: usize) {
        let script = &mut self.scripts[index];
        if !script.is_job {
            self.scope = Some(script.shell.scope.clone());
        }
        let has_failed = std::mem::take(&mut script.shell.has_had_failure) || script.shell.status() != 0;
        let (source, errors) = (script.source.take().unwrap_or_default(), std::mem::take(&mut script.errors));
        script.slices = 0;
        if has_failed {
            self.note_failure(&source, &errors);
        }
    }

    /// Shows a command that is starting. One that is tried again is judged by its last try.
    pub(super) fn begin(&mut self, command: &str) {
        self.screen.echo(command);
        self.failures.retain(|failed| *failed.command != *shortened(command, MAX_NOTED_BYTES));
    }

    /// The same for one that a button runs at once.
    pub(super) fn begin_at_once(&mut self, command: &str) {
        self.submissions += 1;
        self.begin(command);
    }

    pub fn submissions(&self) -> u64 {
        self.submissions
    }

    /// The first of the commands that have failed since this was last called.
    pub fn take_failures(&mut self) -> Vec<FailedCommand> {
        std::mem::take(&mut self.failures)
    }

    pub(super) fn note_failure(&mut self, command: &str, error: &str) {
        // A `grep` that finds nothing fails without a word, and that is an answer rather than an error.
        if !error.is_empty() && self.failures.len() < MAX_FAILURES_KEPT {
            self.failures.push(FailedCommand {
                command: shortened(command, MAX_NOTED_BYTES),
                error: shortened(error.trim(), MAX_NOTED_BYTES),
            });
        }
    }

    /// Ends the script's command for a reason of the terminal's own.
    pub(super) fn fail(&mut self, index: usize, why: &str) {
        self.screen.print(Stream::Err, &format!("error: {why}"));
        let script = &mut self.scripts[index];
        script.shell = Shell::new(self.scope.clone().unwrap_or_else(Scope::for_terminal), Stdin::Closed);
        script.shell.finish(1);
        script.note_errors(why);
        self.end_command(index);
    }

    /// The prompt of a shell in a container, if one is waiting for what is typed here.
    pub fn remote_prompt(&self) -> Option<&str> {
        self.scripts.iter().rev().find_map(|script| script.out.console.prompt.as_deref())
    }

    /// Says whether there was such a shell.
    pub(super) fn type_into_container(&mut self, line: &str) -> bool {
        let Some(script) = self.scripts.iter_mut().rfind(|script| script.out.console.prompt.is_some()) else {
            return false;
        };
        let prompt = script.out.console.prompt.take().unwrap_or_default();
        script.out.console.typed.push(line.to_owned());
        script.is_stuck = false;
        self.screen.print(Stream::Out, &format!("{prompt} {line}"));
        true
    }

    /// Hands Ctrl-C to the latest command that is attached to a process. Says whether there was one.
    pub(super) fn interrupt_container(&mut self) -> bool {
        let Some(script) = self.scripts.iter_mut().rfind(|script| script.out.console.takes_interrupts) else {
            return false;
        };
        (script.out.console.is_interrupted, script.is_stuck) = (script.out.console.prompt.is_none(), false);
        self.screen.print(Stream::Err, "^C");
        true
    }

    /// Whether a command is under way.
    pub fn is_running(&self) -> bool {
        !self.scripts.is_empty()
    }

    /// Whether a command is under way that will end by itself.
    pub fn is_busy(&self) -> bool {
        self.scripts.iter().any(|script| {
            let is_passive = match &script.blocked {
                Some(Blocked::On(wait)) => wait.pace == Pace::Passive,
                other => matches!(other, Some(Blocked::Shell)),
            };
            !script.is_stuck && !is_passive && !script.is_endless()
        })
    }

    pub(super) fn interrupt(&mut self) {
        if !std::mem::take(&mut self.scripts).is_empty() {
            self.screen.print(Stream::Err, "^C");
        }
    }

    /// What a command is waiting to have fetched. `Session::provide` answers it.
    pub fn needed_asset(&self) -> Option<&'static str> {
        self.scripts.iter().find_map(|script| {
            if let Some(Blocked::Asset(path)) = script.blocked { Some(path) } else { None }
        })
    }

    /// The commands that were waiting for the asset go on.
    pub(super) fn release(&mut self, path: &str) {
        for script in self.scripts.iter_mut().filter(|script| script.needs(path)) {
            script.blocked = None;
        }
    }

    /// Stops the commands that are waiting for something that will not come.
    pub fn do_without(&mut self, path: &str) {
        if self.scripts.iter().any(|script| script.needs(path)) {
            self.scripts.retain(|script| !script.needs(path));
            self.screen.push(Line::Remark(msg!("terminal.not-loaded", path = path)));
        }
    }

    /// The script whose command needs time to pass.
    pub(super) fn driving_script(&mut self) -> Option<usize> {
        self.scripts.iter_mut().position(|script| {
            !script.is_stuck && script.wait().is_some_and(|wait| wait.pace != Pace::Passive)
        })
    }
}
