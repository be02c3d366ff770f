//! One step of each sort of command. A step starts a part of the command, or ends it.

use super::{
    expand::{Expander, whole},
    flow::{Blocker, Flow, State, Stop, complain, too_long},
    frame::{Frame, Role, Sink},
    host::{FileError, Host, Stream},
    shell::{BYTES_PER_FUEL, Shell, Stdin},
    syntax::{Command, Id, Node, Redirect, Statement, When, Word},
};
use crate::api::{Extent, Json, Text};

const MAX_VARIABLE_BYTES: usize = 4 << 20;

/// What a command does next.
enum Next {
    Run(Id),
    /// The same, for a command whose failure is an answer.
    Test(Id),
    /// It has seen to that itself.
    Nothing,
    End(i32),
}

impl Shell {
    pub(super) fn step(&mut self, host: &mut dyn Host) -> Flow<Option<State<Shell>>> {
        let (node, step) = (self.top().node.clone(), self.top().step);
        if self.top().role == Role::Prompt {
            return Err(Stop::Blocks(Blocker::Keyboard));
        }
        if step == 0 && (self.run_trap()? || self.substitute(&node)?) {
            return Ok(None);
        }
        self.top().step = step.saturating_add(1);
        let status = self.status;
        let next = match (node.command(), step) {
            (Command::Simple { assignments, words }, 0) => return self.simple(assignments, words, host),
            (Command::List(statements), _) => self.list(statements, step),
            (Command::Pipeline(stages), _) => self.pipeline(&node, stages, step)?,
            (Command::Not(inner), 0) | (Command::If { condition: inner, .. }, 0) => Next::Test(*inner),
            (Command::Not(_), _) => Next::End((status == 0).into()),
            (Command::If { then, .. }, 1) if status == 0 => Next::Run(*then),
            (Command::If { otherwise, .. }, 1) => otherwise.map_or(Next::End(0), Next::Run),
            (Command::Loop { condition, goes_on_after_success, body }, _) => {
                self.repeat(*condition, *goes_on_after_success, *body, step)
            }
            (Command::For { name, words, body }, _) => self.iterate(name, words, *body, step, host)?,
            (Command::Case { subject, arms }, 0) => self.select(subject, arms, host)?,
            (Command::Subshell(inner), 0) => self.push_subshell(node.at(*inner)).map(|_| Next::Nothing)?,
            (Command::Background(job), 0) => return Ok(Some(State::Forks(self.fork(node.at(*job))))),
            (Command::Function { name, body }, _) => {
                self.scope.functions.retain(|(other, _)| other != name);
                self.scope.functions.push((name.clone(), node.at(*body)));
                Next::End(0)
            }
            (Command::Redirected(redirect, inner), 0) => {
                self.redirect(redirect, host).map(|()| Next::Run(*inner))?
            }
            _ => Next::End(status),
        };
        match next {
            Next::Run(id) => drop(self.push(node.at(id))?),
            Next::Test(id) => self.push(node.at(id))?.is_tested = true,
            Next::Nothing => {}
            Next::End(status) => self.end_command(&node, status, host),
        }
        Ok(None)
    }

    fn end_command(&mut self, node: &Node, status: i32, host: &mut dyn Host) {
        self.status = status;
        let can_fail =
            matches!(node.command(), Command::Simple { .. } | Command::Pipeline(_) | Command::Subshell(_));
        let is_failure = status != 0 && can_fail && !self.top().is_tested;
        self.has_had_failure |= is_failure;
        if is_failure && self.scope.exits_on_error {
            return self.exit(host);
        }
        self.end_frame(host);
    }

    pub(super) fn exit(&mut self, host: &mut dyn Host) {
        self.unwind(host, &|frame| matches!(frame.role, Role::Process | Role::Prompt), false);
    }

    /// Says whether there was a signal to see to.
    fn run_trap(&mut self) -> Flow<bool> {
        let Some(trap) = self.scope.traps.find("TERM").filter(|_| self.is_signalled).map(Json::text) else {
            return Ok(false);
        };
        self.is_signalled = false;
        self.push_script(&trap).map(|_| true)
    }

    /// Runs the command's `$(...)` one by one. Says whether there was another.
    fn substitute(&mut self, node: &Node) -> Flow<bool> {
        let level = self.frames.len() - 1;
        let frame = self.top();
        if frame.outputs.len() < frame.substituted {
            let printed = std::mem::take(&mut frame.captured);
            frame.outputs.push(printed.trim_end_matches('\n').to_owned());
            if frame.outputs.iter().map(String::len).sum::<usize>() > MAX_VARIABLE_BYTES {
                return too_long();
            }
        }
        let Some(id) = node.substitutions().get(frame.substituted) else { return Ok(false) };
        frame.substituted += 1;
        self.push_subshell(node.at(*id))?.out = Sink::Frame(level);
        Ok(true)
    }

    fn expander<'a>(&'a mut self, host: &'a mut dyn Host) -> Expander<'a> {
        let Frame { node, outputs, .. } = &self.frames[self.frames.len() - 1];
        let (scope, draws) = (&mut self.scope, &mut self.draws);
        Expander { scope, host, status: self.status, draws, substitutions: node.substitutions(), outputs }
    }

    fn simple(
        &mut self,
        assignments: &[(String, Word)],
        words: &[Word],
        host: &mut dyn Host,
    ) -> Flow<Option<State<Shell>>> {
        let words = self.expander(host).fields(words)?;
        self.spent += words.len() / 8 + words.iter().map(String::len).sum::<usize>() / BYTES_PER_FUEL;
        // What is assigned in front of a program is for that program alone.
        if !words.is_empty() && !assignments.is_empty() && self.top().outer.is_none() {
            self.top().outer = Some(self.scope.clone());
        }
        for (name, value) in assignments {
            let value = self.expander(host).text(value)?;
            self.assign(name, &value)?;
            if !words.is_empty() {
                self.scope.export(name);
            }
        }
        if words.is_empty() {
            self.status = if self.top().substituted == 0 { 0 } else { self.status };
            return Ok(None);
        }
        if self.scope.traces {
            self.complain(host, &format!("+ {}\n", words.join(" ")));
        }
        self.call(&words, host)
    }

    pub(super) fn assign(&mut self, name: &str, value: &str) -> Flow<()> {
        let variables = self.scope.variables.with_entry(name, value);
        self.spent += value.len() / BYTES_PER_FUEL + variables.entries().len() / 16;
        if Extent::of(&variables).bytes > MAX_VARIABLE_BYTES {
            return complain(format!("variables may hold {} MiB in all", MAX_VARIABLE_BYTES >> 20));
        }
        self.scope.variables = variables;
        Ok(())
    }

    fn list(&mut self, statements: &[Statement], step: usize) -> Next {
        let is_tested = statements.get(step.saturating_add(1)).is_some_and(|next| next.when != When::Always);
        match statements.get(step) {
            None => Next::End(if statements.is_empty() { 0 } else { self.status }),
            Some(statement) if !statement.when.holds(self.status) => Next::Nothing,
            Some(statement) if is_tested => Next::Test(statement.id),
            Some(statement) => Next::Run(statement.id),
        }
    }

    /// Each stage runs to its end before the next one starts.
    fn pipeline(&mut self, node: &Node, stages: &[Id], step: usize) -> Flow<Next> {
        let (level, status) = (self.frames.len() - 1, self.status);
        let keeps_failure = self.scope.fails_with_any_stage && status == 0;
        let frame = self.top();
        if step > 0 && !keeps_failure {
            frame.status = status;
        }
        let Some(stage) = stages.get(step) else { return Ok(Next::End(frame.status)) };
        let piped = std::mem::take(&mut frame.captured);
        let stage = self.push_subshell(node.at(*stage))?;
        stage.input = (step > 0).then_some(piped);
        if step + 1 < stages.len() {
            stage.out = Sink::Frame(level);
        }
        Ok(Next::Nothing)
    }

    /// Step 1 follows the condition, and step 2 the body.
    fn repeat(&mut self, condition: Id, goes_on_after_success: bool, body: Id, step: usize) -> Next {
        let status = self.status;
        let frame = self.top();
        if step == 1 {
            return if (status == 0) == goes_on_after_success {
                Next::Run(body)
            } else {
                Next::End(frame.status)
            };
        }
        (frame.step, frame.status) = (1, if step == 0 { 0 } else { status });
        Next::Test(condition)
    }

    fn iterate(
        &mut self,
        name: &str,
        words: &[Word],
        body: Id,
        step: usize,
        host: &mut dyn Host,
    ) -> Flow<Next> {
        if step == 0 {
            let values = self.expander(host).fields(words)?;
            self.spent += values.len() / 8;
            self.top().remaining = values.into_iter().map(Text::from).collect();
            self.status = 0;
        }
        let Some(value) = self.top().remaining.first().cloned() else { return Ok(Next::End(self.status)) };
        self.top().remaining.drop_first_mut();
        self.assign(name, &value)?;
        Ok(Next::Run(body))
    }

    fn select(&mut self, subject: &Word, arms: &[(Vec<Word>, Id)], host: &mut dyn Host) -> Flow<Next> {
        let subject = self.expander(host).text(subject)?;
        for (patterns, body) in arms {
            for pattern in patterns {
                self.spent += 4 + subject.len() / 8;
                if whole(&self.expander(host).wildcard(pattern)?)
                    .is_some_and(|pattern| pattern.is_match(&subject))
                {
                    return Ok(Next::Run(*body));
                }
            }
        }
        Ok(Next::End(0))
    }

    fn fork(&mut self, node: Node) -> Shell {
        let mut job = Shell::new(self.scope.clone(), Stdin::Closed);
        job.scope.traps = Json::Null;
        job.start(node);
        self.status = 0;
        job
    }

    fn redirect(&mut self, redirect: &Redirect, host: &mut dyn Host) -> Flow<()> {
        match redirect {
            Redirect::Heredoc(text) => self.top().input = Some(self.expander(host).text(text)?),
            Redirect::Input(path) => {
                let path = self.expander(host).text(path)?;
                let text = if path == "/dev/null" {
                    Ok(String::new())
                } else {
                    host.read(&self.scope.resolve(&path))
                };
                self.top().input = Some(text.or_else(|why| complain(format!("can't open {path}: {why}")))?);
            }
            Redirect::Duplicate { stream, into } => *self.top().sink(*stream) = *self.top().sink(*into),
            Redirect::Output { stream, path, appends } => {
                let path = self.expander(host).text(path)?;
                *self.top().sink(*stream) = self.open(&path, *appends, host)?;
            }
        }
        Ok(())
    }

    fn open(&mut self, path: &str, appends: bool, host: &mut dyn Host) -> Flow<Sink> {
        Ok(match path {
            "/dev/null" => Sink::Nowhere,
            "/dev/stdout" => self.top().out,
            "/dev/stderr" => self.top().err,
            "/proc/1/fd/1" => Sink::Host(Stream::Out),
            _ => {
                // The file is emptied only when there is something to put in it, so `sed ... f > f` loses nothing.
                let resolved = self.scope.resolve(path);
                match host.write(&resolved, "", true) {
                    Ok(()) => self.top().file = Some((resolved, appends)),
                    Err(FileError::Missing) => {
                        return complain(format!("can't create {path}: nonexistent directory"));
                    }
                    Err(why) => return complain(format!("can't create {path}: {why}")),
                }
                Sink::Frame(self.frames.len() - 1)
            }
        })
    }
}
