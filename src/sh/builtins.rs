//! The commands that change the shell itself.

use super::{
    flow::{Blocker, Flow, Stop, complain, lacks},
    frame::Role,
    host::{Entry, Host},
    quote::join,
    shell::{Shell, Stdin},
    syntax::Command,
};
use crate::api::Json;

const UNSIMULATED: [&str; 8] = ["getopts", "jobs", "fg", "bg", "readonly", "type", "ulimit", "umask"];

impl Shell {
    /// Says whether it is one.
    pub(super) fn builtin(&mut self, name: &str, arguments: &[String], host: &mut dyn Host) -> Flow<bool> {
        let (earlier_status, first) = (self.status, arguments.first().map(String::as_str));
        let number = |default: i32| match first {
            Some(word) => word.parse().map_err(|_| Stop::Fatal(format!("{name}: Illegal number: {word}"))),
            None => Ok(default),
        };
        self.status = 0;
        match name {
            ":" => {}
            "exit" => {
                self.status = number(earlier_status)? & 0xff;
                self.exit(host);
            }
            "return" => {
                self.status = number(earlier_status)? & 0xff;
                self.unwind(host, &|frame| frame.role != Role::Plain, true);
            }
            "break" | "continue" if number(1)? != 1 => return lacks(&format!("{name} with a number")),
            "break" | "continue" => self.leave_round(name == "break", host),
            "export" | "local" => self.declare(arguments, name == "export")?,
            "unset" => arguments
                .iter()
                .for_each(|name| self.scope.variables.insert(name.as_str().into(), false.into())),
            "set" => self.set(arguments)?,
            "shift" => {
                let end = (number(1)?.max(0) as usize + 1).min(self.scope.arguments.len());
                self.scope.arguments.drain(end.min(1)..end);
            }
            "cd" => self.change_directory(first.unwrap_or("/root"), host)?,
            "trap" => self.trap(arguments),
            "read" => self.read(arguments)?,
            "wait" => return Err(Stop::Blocks(Blocker::Jobs)),
            "eval" => drop(self.push_script(&arguments.join(" "))?),
            "exec" if arguments.is_empty() => return lacks("exec without a command"),
            "exec" => {
                // The program takes the shell's place, and knows nothing of its traps.
                self.scope.traps = Json::Null;
                self.push_script(&format!("{}; exit", join(arguments)))?;
            }
            "." | "source" => {
                let path = first.unwrap_or_default();
                let script = host.read(&self.scope.resolve(path));
                self.push_script(&script.map_err(|why| Stop::Fatal(format!("can't open '{path}': {why}")))?)?;
            }
            _ if UNSIMULATED.contains(&name) => return lacks(&format!("the shell's {name}")),
            _ => {
                self.status = earlier_status;
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn leave_round(&mut self, ends_loop: bool, host: &mut dyn Host) {
        let is_loop = |command: &Command| matches!(command, Command::Loop { .. } | Command::For { .. });
        let Some(level) = self.frames.iter().rposition(|frame| is_loop(frame.node.command())) else { return };
        for _ in level + usize::from(!ends_loop)..self.frames.len() {
            self.unwind(host, &|_| true, false);
        }
    }

    fn declare(&mut self, arguments: &[String], exports: bool) -> Flow<()> {
        for word in arguments {
            let (name, value) =
                word.split_once('=').map_or((word.as_str(), None), |(name, value)| (name, Some(value)));
            if let Some(value) = value {
                self.assign(name, value)?;
            }
            if exports {
                self.scope.export(name);
            }
        }
        Ok(())
    }

    fn set(&mut self, arguments: &[String]) -> Flow<()> {
        let is_known =
            |word: &str| word.starts_with(['-', '+']) && word[1..].chars().all(|c| "euxo".contains(c));
        let mut is_on = true;
        for word in arguments {
            match word.as_str() {
                "pipefail" => self.scope.fails_with_any_stage = is_on,
                switches if is_known(switches) => {
                    is_on = switches.starts_with('-');
                    self.set_options(switches, is_on);
                }
                other => return lacks(&format!("set {other}; there are -e, -u, -x and -o pipefail")),
            }
        }
        if arguments.is_empty() { lacks("set without options; try env") } else { Ok(()) }
    }

    pub(super) fn set_options(&mut self, switches: &str, is_on: bool) {
        let scope = &mut self.scope;
        for (letter, option) in
            [('e', &mut scope.exits_on_error), ('u', &mut scope.refuses_unset), ('x', &mut scope.traces)]
        {
            if switches.contains(letter) {
                *option = is_on;
            }
        }
    }

    fn change_directory(&mut self, path: &str, host: &dyn Host) -> Flow<()> {
        if self.scope.is_terminal() {
            return lacks("cd in the terminal, since the editor's files are in no folder");
        }
        let directory = self.scope.resolve(path);
        if host.entry(&directory) != Some(Entry::Directory) {
            return complain(format!("cd: line 0: can't cd to {path}: No such file or directory"));
        }
        self.scope.directory = directory.into();
        Ok(())
    }

    /// TERM is the only signal that is ever sent here, so traps for others are never sprung.
    fn trap(&mut self, arguments: &[String]) {
        let Some((commands, signals)) = arguments.split_first() else { return };
        for signal in signals {
            let name = match signal.to_ascii_uppercase().trim_start_matches("SIG") {
                "TERM" | "15" => "TERM",
                "EXIT" | "0" => "EXIT",
                _ => continue,
            };
            self.scope.traps.set(name, (commands != "-").then_some(commands.as_str()));
        }
    }

    fn read(&mut self, arguments: &[String]) -> Flow<()> {
        let names: Vec<&String> = arguments.iter().filter(|word| *word != "-r").collect();
        if let Some(flag) = names.iter().find(|word| word.starts_with('-')) {
            return lacks(&format!("read {flag}"));
        }
        let has_keyboard = self.stdin == Stdin::Keyboard;
        let line: String = match self.input() {
            Some(input) => input.drain(..input.find('\n').map_or(input.len(), |end| end + 1)).collect(),
            None if has_keyboard => return Err(Stop::Blocks(Blocker::Input)),
            None => String::new(),
        };
        let mut rest = line.trim();
        for (index, name) in names.iter().enumerate() {
            // The last name gets all that is left.
            let split = rest.split_once([' ', '\t']).filter(|_| index + 1 < names.len());
            let (field, after) = split.unwrap_or((rest, ""));
            self.assign(name, field)?;
            rest = after.trim_start();
        }
        self.status = (!line.ends_with('\n')).into();
        Ok(())
    }
}
