//! Connects the terminal to a process in a container, for `exec` and `run -i`.

use super::flags::Args;
use crate::{
    command::{Context, Failure, Output, Stream},
    node::{Machines, ProcessId},
    sh::{Blocker, Stdin},
};

const KILLED: i32 = 137;

/// What `-i` gives the process to read.
pub fn stdin(context: &mut Context, args: &Args) -> Result<Stdin, Failure> {
    if !args.is_on("stdin") {
        return Ok(Stdin::Closed);
    } else if context.files.has_keyboard() {
        return Ok(Stdin::Keyboard);
    }
    if args.is_on("tty") {
        context.out.warn("Unable to use a TTY - input is not a terminal or the right kind of file");
    }
    Ok(Stdin::Text(context.files.read("-")?))
}

pub struct Relay {
    process: ProcessId,
    /// How much of its output, its errors and its container's log has been printed.
    seen: [usize; 3],
    has_keyboard: bool,
}

impl Relay {
    pub fn new(process: ProcessId, has_keyboard: bool) -> Relay {
        Relay { process, seen: [0; 3], has_keyboard }
    }

    /// Passes on what was typed and what was printed. Gives the exit code once there is one.
    pub fn pass_on(&mut self, context: &mut Context) -> Option<i32> {
        for line in std::mem::take(&mut context.out.console.typed) {
            context.cluster.intervene(|runtime| runtime.type_line(&self.process, &line));
        }
        if std::mem::take(&mut context.out.console.is_interrupted) {
            context.cluster.intervene(|runtime| runtime.interrupt(&self.process));
        }
        self.print(context.cluster.machines(), context.out)
    }

    pub fn print(&mut self, machines: &Machines, out: &mut Output) -> Option<i32> {
        let Some(run) = machines.run_of(&self.process) else { return Some(KILLED) };
        let process = machines.process(&self.process);
        let tapes = [
            (process.map(|process| &process.out), Stream::Out),
            (process.map(|process| &process.err), Stream::Err),
            (self.process.is_main().then_some(&run.log), Stream::Out),
        ];
        for ((tape, stream), seen) in tapes.into_iter().zip(&mut self.seen) {
            if let Some(tape) = tape.filter(|tape| tape.end() > *seen) {
                out.print(stream, tape.since(std::mem::replace(seen, tape.end())));
            }
        }
        let shell = process.map(|process| &process.shell);
        let at_prompt =
            shell.filter(|shell| self.has_keyboard && shell.blocker() == Some(&Blocker::Keyboard));
        out.console.prompt = at_prompt.map(|shell| format!("{} #", shell.scope.directory));
        out.console.takes_interrupts = shell.is_some();
        out.console.is_endless = shell.is_some_and(|shell| shell.is_in_endless_loop());
        match process {
            _ if self.process.is_main() => run.exit.as_ref().map(|exit| exit.code),
            Some(process) => process.status,
            None => Some(KILLED),
        }
    }
}
