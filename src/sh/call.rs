//! Finding what a command's first word stands for, and starting that.

use super::{
    flow::{Blocker, Flow, State, Stop, lacks},
    frame::Role,
    host::{Entry, Host, Stream},
    programs::{self, Call},
    shell::{BYTES_PER_FUEL, Shell, Stdin},
};

const SHELLS: [&str; 4] = ["sh", "ash", "dash", "bash"];
const BIN_DIRECTORIES: [&str; 5] = ["/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/usr/local/bin/"];

/// `/bin/sh` is `sh`.
fn program_name(word: &str) -> &str {
    BIN_DIRECTORIES.iter().find_map(|directory| word.strip_prefix(directory)).unwrap_or(word)
}

impl Shell {
    /// Whether a container could be started with this as its command.
    pub fn can_run(&self, word: &str, host: &dyn Host) -> bool {
        let name = program_name(word);
        host.provides(name) || host.would_have(name) || self.script_named(word, host).is_some()
    }

    pub(super) fn call(&mut self, words: &[String], host: &mut dyn Host) -> Flow<Option<State<Shell>>> {
        let Some((word, arguments)) = words.split_first() else { return Ok(None) };
        let name = program_name(word);
        if let Some((_, body)) = self.scope.functions.iter().find(|(function, _)| function == word) {
            let (body, outer) = (body.clone(), self.scope.clone());
            let frame = self.push(body)?;
            (frame.role, frame.outer) = (Role::Function, Some(outer));
            self.scope.arguments = words.to_vec();
        } else if self.builtin(word, arguments, host)? {
        } else if let Some(script) = self.script_named(word, host) {
            self.start_shell(&script, words.to_vec(), host)?;
        } else if SHELLS.contains(&name) && host.would_have(name) {
            self.shell(name, arguments, host)?;
        } else if host.provides(name) {
            self.blocker = Some(Blocker::Host);
            let words = [&[name.to_owned()], arguments].concat();
            return Ok(Some(State::Calls { words, input: self.input().cloned() }));
        } else if !host.would_have(name) {
            self.complain(host, &format!("sh: {word}: not found\n"));
            self.status = 127;
        } else {
            self.program(name, arguments, host)?;
        }
        Ok(None)
    }

    fn script_named(&self, word: &str, host: &dyn Host) -> Option<String> {
        let path =
            if word.contains('/') { self.scope.resolve(word) } else { format!("/usr/local/bin/{word}") };
        host.read(&path).ok().filter(|_| host.entry(&path) == Some(Entry::File))
    }

    fn program(&mut self, name: &str, arguments: &[String], host: &mut dyn Host) -> Flow<()> {
        let Some(program) = programs::find(name) else { return lacks(&format!("the program {name}")) };
        let (scope, has_keyboard) = (self.scope.clone(), self.stdin == Stdin::Keyboard);
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        let mut call = Call::new(name, &scope, host, self.input(), has_keyboard);
        let ending = program(&mut call, &arguments);
        let Call { out, err, bytes_read, has_failed, .. } = call;
        self.spent += bytes_read / BYTES_PER_FUEL;
        self.print(host, Stream::Err, &err)?;
        self.print(host, Stream::Out, &out)?;
        self.status = match ending {
            Ok(status) => status.max(has_failed.into()),
            Err(Stop::Complaint(problem)) => {
                self.complain(host, &format!("{name}: {problem}\n"));
                1
            }
            Err(stop) => return Err(stop),
        };
        Ok(())
    }

    /// `sh -c SCRIPT`, `sh FILE`, or `sh` with what is piped or typed into it.
    fn shell(&mut self, name: &str, arguments: &[String], host: &mut dyn Host) -> Flow<()> {
        let count = arguments.iter().take_while(|word| word.starts_with('-')).count();
        let (switches, operands) = (arguments[..count].concat(), &arguments[count..]);
        if let Some(unknown) = switches.chars().find(|switch| !"-ceuxil".contains(*switch)) {
            return lacks(&format!("{name} -{unknown}"));
        }
        match operands {
            [script] if switches.contains('c') => self.start_shell(script, vec![name.to_owned()], host)?,
            [script, rest @ ..] if switches.contains('c') => self.start_shell(script, rest.to_vec(), host)?,
            [path, ..] => {
                let script = host.read(&self.scope.resolve(path));
                let script = script.map_err(|why| Stop::Fatal(format!("can't open '{path}': {why}")))?;
                self.start_shell(&script, operands.to_vec(), host)?;
            }
            [] => {
                let piped = self.input().map(std::mem::take);
                self.start_shell(piped.as_deref().unwrap_or_default(), vec![name.to_owned()], host)?;
                if piped.is_none() && self.stdin == Stdin::Keyboard {
                    self.top().role = Role::Prompt;
                }
            }
        }
        self.set_options(&switches, true);
        Ok(())
    }

    fn start_shell(&mut self, script: &str, arguments: Vec<String>, host: &mut dyn Host) -> Flow<()> {
        // A mistake in the script ends only the new shell.
        match self.push_script(script) {
            Err(Stop::Fatal(problem)) => {
                self.complain(host, &format!("sh: {problem}\n"));
                self.status = 2;
                return Ok(());
            }
            other => other?,
        };
        let inner = self.scope.for_new_shell(arguments, host);
        let outer = std::mem::replace(&mut self.scope, inner);
        let frame = self.top();
        (frame.role, frame.outer, frame.is_tested) = (Role::Process, Some(outer), false);
        Ok(())
    }
}
