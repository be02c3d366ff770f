//! A running shell: its stack, its output, and what its host can do to it.

use serde::{Deserialize, Serialize};

use super::{
    flow::{Blocker, Flow, MAX_TEXT_BYTES, State, Stop, lacks, too_long},
    frame::{Frame, Role, Sink},
    host::{Host, Stream},
    parse::{Dialect, SyntaxError, Unclosed, parse},
    scope::Scope,
    syntax::{Command, Node},
};
use crate::api::{Json, Millis};

const MAX_FRAMES: usize = 200;
/// A pipe in the terminal may carry the whole cluster as YAML.
const MAX_TERMINAL_PIPE_BYTES: usize = 128 << 20;
/// Handling this much text costs as much fuel as a step does.
pub(super) const BYTES_PER_FUEL: usize = 256;

/// What a program reads if nothing is piped into it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Stdin {
    /// This, and then the end.
    Text(String),
    /// Whatever is typed, for as long as it takes.
    Keyboard,
    #[default]
    Closed,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Shell {
    pub scope: Scope,
    pub stdin: Stdin,
    /// `$?`
    pub(super) status: i32,
    pub(super) frames: Vec<Frame>,
    pub(super) blocker: Option<Blocker>,
    /// It has had TERM, and runs its trap when the command under way is over.
    pub(super) is_signalled: bool,
    pub(super) draws: u32,
    /// A command has failed, and no `if`, `&&` or `||` was there to hear of it.
    #[serde(skip)]
    pub has_had_failure: bool,
    /// The fuel that the step under way has used.
    #[serde(skip)]
    pub(super) spent: usize,
}

impl Shell {
    pub fn new(scope: Scope, stdin: Stdin) -> Shell {
        Shell { scope, stdin, ..Shell::default() }
    }

    /// Makes this the next thing to run. Whatever ran before must be over.
    pub fn start(&mut self, node: Node) {
        self.frames = vec![Frame::outermost(node)];
    }

    pub fn status(&self) -> i32 {
        self.status
    }

    pub fn blocker(&self) -> Option<&Blocker> {
        self.blocker.as_ref()
    }

    /// Whether it is in a `while` or `until`, which may go round for ever.
    pub fn is_looping(&self) -> bool {
        self.frames.iter().any(|frame| matches!(frame.node.command(), Command::Loop { .. }))
    }

    pub fn is_in_endless_loop(&self) -> bool {
        self.frames.iter().any(|frame| frame.node.is_endless_loop())
    }

    pub fn is_signalled(&self) -> bool {
        self.is_signalled
    }

    /// Runs until it has to stop. Each step uses a unit of fuel, or more if it handles much text.
    pub fn run(&mut self, host: &mut dyn Host, fuel: &mut usize) -> State<Shell> {
        let state = loop {
            if !self.wake(host) {
                break State::Blocked;
            } else if self.frames.is_empty() {
                break State::Ended(self.status);
            } else if *fuel == 0 {
                break State::OutOfFuel;
            }
            self.spent = 1;
            let stepped = self.step(host).unwrap_or_else(|stop| self.stop(stop, host));
            *fuel = fuel.saturating_sub(self.spent);
            if let Some(state) = stepped {
                break state;
            }
        };
        // A file shows what a command has written to it so far, once that command waits.
        if matches!(state, State::Blocked | State::OutOfFuel) {
            (0..self.frames.len()).for_each(|level| self.flush(level, host));
        }
        state
    }

    fn stop(&mut self, stop: Stop, host: &mut dyn Host) -> Option<State<Shell>> {
        let name = if self.scope.is_terminal() { "error" } else { "sh" };
        match stop {
            Stop::Blocks(blocker) => self.blocker = Some(blocker),
            Stop::Complaint(problem) => {
                self.complain(host, &format!("{name}: {problem}\n"));
                self.status = 1;
                self.end_frame(host);
            }
            Stop::Fatal(problem) => {
                host.print(Stream::Err, &format!("{name}: {problem}\n"));
                self.status = 2;
                self.unwind(host, &|frame| frame.role == Role::Process, true);
            }
            // No `||` or `if` gets to see a status, since nobody knows what it would have been.
            Stop::Unsimulated(what) => {
                self.status = 126;
                self.frames.iter_mut().for_each(|frame| frame.file = None);
                self.unwind(host, &|_| false, true);
                if self.frames.is_empty() {
                    return Some(State::Unsimulated(what));
                }
                host.print(Stream::Err, &format!("{what}\n"));
            }
        }
        None
    }

    /// Says whether it can go on.
    fn wake(&mut self, host: &mut dyn Host) -> bool {
        match self.blocker.clone() {
            None => return true,
            Some(Blocker::Until(at, complaint, status)) if at <= host.now() => {
                self.complain(host, &complaint);
                self.finish(status);
            }
            Some(Blocker::Jobs) if self.is_signalled => self.finish(143),
            Some(Blocker::Jobs) if !host.has_jobs() => self.finish(0),
            Some(Blocker::Appends(path, seen)) => {
                let text = host.read(&path).unwrap_or_default();
                // What does not fit in a pipe is lost, as it would be to a reader that never reads.
                let _ = self.print(host, Stream::Out, text.get(seen..).unwrap_or(&text));
                self.blocker = Some(Blocker::Appends(path, text.len()));
            }
            Some(_) => {}
        }
        self.blocker.is_none()
    }

    /// When it goes on by itself.
    pub fn wakes_at(&self) -> Option<Millis> {
        if let Some(Blocker::Until(at, ..)) = self.blocker { Some(at) } else { None }
    }

    /// Ends the program that it was waiting for.
    pub fn finish(&mut self, status: i32) {
        (self.blocker, self.status) = (None, status);
    }

    /// Sends TERM. Says whether it has a trap for that.
    pub fn signal(&mut self) -> bool {
        self.is_signalled = self.scope.traps.find("TERM").is_some();
        self.is_signalled
    }

    /// Ctrl-C: back to its prompt, or else to its end.
    pub fn interrupt(&mut self, host: &mut dyn Host) {
        self.finish(130);
        self.unwind(host, &|_| false, true);
    }

    /// Gives a shell at its prompt a line to run.
    pub fn type_line(&mut self, line: &str, host: &mut dyn Host) {
        self.blocker = None;
        if let Err(stop) = self.push_script(line) {
            self.stop(stop, host);
        }
    }

    /// Gives a shell that was waiting for the keyboard this text instead, and then the end of its input.
    pub fn pipe_in(&mut self, text: &str, host: &mut dyn Host) {
        self.stdin = Stdin::Text(text.into());
        match self.blocker {
            Some(Blocker::Keyboard) => {
                self.stdin = Stdin::Closed;
                for frame in self.frames.iter_mut().filter(|frame| frame.role == Role::Prompt) {
                    frame.role = Role::Process;
                }
                self.type_line(&format!("{text}\nexit"), host);
            }
            // The command that found nothing to read starts over.
            Some(Blocker::Input) => {
                self.blocker = None;
                self.frames.last_mut().into_iter().for_each(|frame| frame.step = 0);
            }
            _ => {}
        }
    }

    /// Prints as the command under way does.
    pub fn print(&mut self, host: &mut dyn Host, stream: Stream, text: &str) -> Flow<()> {
        self.spent += text.len() / BYTES_PER_FUEL;
        let limit = if self.scope.is_terminal() { MAX_TERMINAL_PIPE_BYTES } else { MAX_TEXT_BYTES };
        match self.frames.last_mut().map_or(Sink::Host(stream), |frame| *frame.sink(stream)) {
            _ if text.is_empty() => {}
            Sink::Host(stream) => host.print(stream, text),
            Sink::Nowhere => {}
            Sink::Frame(level) => match self.frames.get_mut(level) {
                Some(frame) if frame.captured.len() + text.len() <= limit => frame.captured += text,
                _ => return too_long(),
            },
        }
        Ok(())
    }

    pub(super) fn complain(&mut self, host: &mut dyn Host, text: &str) {
        // A complaint that does not fit is not worth another.
        let _ = self.print(host, Stream::Err, text);
    }

    /// What the command under way can read. None if it would have to wait for the keyboard, or has no input.
    pub(super) fn input(&mut self) -> Option<&mut String> {
        let piped = self.frames.iter_mut().rev().find_map(|frame| frame.input.as_mut());
        piped.or(if let Stdin::Text(text) = &mut self.stdin { Some(text) } else { None })
    }

    pub(super) fn top(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a shell only takes a step while it has a command")
    }

    pub(super) fn push(&mut self, node: Node) -> Flow<&mut Frame> {
        if self.frames.len() >= MAX_FRAMES {
            return lacks("commands that call each other this deeply");
        }
        let frame = match self.frames.last() {
            Some(outer) => outer.inner(node),
            None => Frame::outermost(node),
        };
        self.frames.push(frame);
        Ok(self.top())
    }

    /// Runs the node with a copy of the scope, which it cannot change for anyone else.
    pub(super) fn push_subshell(&mut self, node: Node) -> Flow<&mut Frame> {
        self.push(node)?;
        let outer = self.scope.clone();
        self.scope.traps = Json::Null;
        let frame = self.top();
        (frame.role, frame.outer) = (Role::Process, Some(outer));
        Ok(frame)
    }

    pub(super) fn push_script(&mut self, text: &str) -> Flow<&mut Frame> {
        self.spent += text.len() / 8;
        let node = parse(text, Dialect::Posix).map_err(|error| match error {
            SyntaxError::Unsimulated(_) => Stop::Unsimulated(error.to_string()),
            SyntaxError::Incomplete(Unclosed::Keyword(word)) => {
                Stop::Fatal(format!("syntax error: unexpected end of file (expecting \"{word}\")"))
            }
            SyntaxError::Incomplete(_) => Stop::Fatal("syntax error: unterminated quoted string".into()),
            _ => Stop::Fatal(error.to_string()),
        })?;
        self.push(node)
    }

    fn flush(&mut self, level: usize, host: &mut dyn Host) {
        let frame = &mut self.frames[level];
        let Some((path, appends)) = &mut frame.file else { return };
        if frame.captured.is_empty() && *appends {
            return;
        }
        let written =
            host.write(path, &std::mem::take(&mut frame.captured), std::mem::replace(appends, true));
        if let Err(why) = written {
            host.print(Stream::Err, &format!("error: can't write to {path}: {why}\n"));
            self.status = 1;
        }
    }

    /// Takes the innermost command off the stack. A shell with a trap for its exit runs that first.
    pub(super) fn end_frame(&mut self, host: &mut dyn Host) {
        let is_process = matches!(self.top().role, Role::Process | Role::Prompt);
        if is_process && let Some(trap) = self.scope.traps.find("EXIT").map(Json::text) {
            self.scope.traps.remove("EXIT");
            if self.push_script(&format!("{trap}\nexit {}", self.status)).is_ok() {
                return;
            }
        }
        self.flush(self.frames.len() - 1, host);
        let Some(Frame { role, outer: Some(outer), .. }) = self.frames.pop() else { return };
        match role {
            Role::Function => self.scope.arguments = outer.arguments,
            _ => self.scope = outer,
        }
    }

    /// Ends commands up to and including the first that `is_last`. A prompt may outlive that.
    pub(super) fn unwind(
        &mut self,
        host: &mut dyn Host,
        is_last: &dyn Fn(&Frame) -> bool,
        spares_prompt: bool,
    ) {
        while let Some(frame) = self.frames.last() {
            if spares_prompt && frame.role == Role::Prompt {
                return;
            }
            if is_last(frame) {
                return self.end_frame(host);
            }
            // A shell that is cut short from outside has no chance to run its trap.
            if matches!(frame.role, Role::Process | Role::Prompt) {
                self.scope.traps.remove("EXIT");
            }
            self.end_frame(host);
        }
    }
}
