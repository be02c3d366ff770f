//! Runs what is typed into the terminal: pipelines, one stage at a time, any of which may wait.

use std::collections::VecDeque;

use super::{Line, Session, builtins};
use crate::{
    manifest::MAX_BYTES,
    shell::{
        self, Context, Output, Pace, Progress, Stream, Wait,
        line::{self, LineError, Pipeline},
    },
};

const MAX_SCRIPTS: usize = 20;
const MAX_NESTING: usize = 4;

/// The commands of one paste, link or click. Several can be under way, as if in terminals of their own.
#[derive(Default)]
pub struct Script {
    later: VecDeque<Pipeline>,
    /// The stages that have yet to start, of the pipeline under way.
    stages: VecDeque<Vec<String>>,
    output_file: Option<String>,
    input: Option<String>,
    out: Output,
    blocked: Option<Blocked>,
    has_failed: bool,
    pub(super) is_stuck: bool,
}

enum Blocked {
    On(Wait),
    /// The stage runs again once the asset is there.
    Asset(&'static str),
}

impl Script {
    pub(super) fn wait(&mut self) -> Option<&mut Wait> {
        if let Some(Blocked::On(wait)) = &mut self.blocked { Some(wait) } else { None }
    }

    fn is_redirected(&self) -> bool {
        !self.stages.is_empty() || self.output_file.is_some()
    }
}

impl Session {
    /// Queues commands for [`Session::pump`]. Says no if they end in the middle of a quote or a heredoc.
    pub fn submit(&mut self, commands: &str) -> bool {
        let problem = match line::parse(commands) {
            Err(LineError::Incomplete) => return false,
            Err(LineError::Unsupported(what)) => format!("Setpoint's terminal does not simulate {what}"),
            Ok(_) if self.scripts.len() >= MAX_SCRIPTS => {
                "too many commands are waiting; stop them with Ctrl-C".to_owned()
            }
            Ok(pipelines) => {
                self.scripts.push(Script { later: pipelines.into(), ..Script::default() });
                (self.motion.shown_stops, self.motion.lingers) = (0, false);
                return true;
            }
        };
        self.screen.echo(commands);
        self.screen.print(Stream::Err, &format!("error: {problem}"));
        true
    }

    /// Whether a command is under way.
    pub fn is_running(&self) -> bool {
        !self.scripts.is_empty()
    }

    /// Whether a command is under way that will end by itself.
    pub fn is_busy(&self) -> bool {
        self.scripts.iter().any(|script| {
            !script.is_stuck
                && !matches!(&script.blocked, Some(Blocked::On(wait)) if wait.pace == Pace::Passive)
        })
    }

    pub fn has_printed_an_error(&self) -> bool {
        self.screen.lines().any(|(_, line)| matches!(line, Line::Output(Stream::Err, _)))
    }

    /// Ctrl-C. What the commands have already asked of the cluster stands.
    pub fn interrupt(&mut self) {
        self.halt();
        if !std::mem::take(&mut self.scripts).is_empty() {
            self.screen.print(Stream::Err, "^C");
        }
    }

    pub(super) fn needed_asset(&self) -> Option<&'static str> {
        self.scripts.iter().find_map(|script| {
            if let Some(Blocked::Asset(path)) = script.blocked { Some(path) } else { None }
        })
    }

    /// Answers [`super::Pumped::Needs`].
    pub fn provide(&mut self, path: &str, fetched: Result<&str, &str>) {
        let is_for = |script: &Script| matches!(script.blocked, Some(Blocked::Asset(own)) if own == path);
        match fetched {
            Ok(text) => self.workspace.keep_asset(path, text),
            Err(why) => {
                self.scripts.retain(|script| !is_for(script));
                self.screen.push(Line::Remark(msg!("page.fetch-failed", path = path, why = why)));
            }
        }
        self.scripts.iter_mut().filter(|script| is_for(script)).for_each(|script| script.blocked = None);
    }

    /// The script whose command needs time to pass.
    pub(super) fn driving_script(&mut self) -> Option<usize> {
        self.scripts.iter_mut().position(|script| {
            !script.is_stuck && script.wait().is_some_and(|wait| wait.pace != Pace::Passive)
        })
    }

    /// Polls the waiting commands and starts one other. Says whether anything started or ended.
    pub(super) fn advance_scripts(&mut self) -> bool {
        self.scripts.retain(|script| {
            script.blocked.is_some() || !script.stages.is_empty() || !script.later.is_empty()
        });
        for index in 0..self.scripts.len() {
            if self.scripts[index].blocked.is_none() {
                self.start_stage(index);
                return true;
            }
            if self.poll(index) {
                self.end_stage(index);
                return true;
            }
        }
        false
    }

    fn poll(&mut self, index: usize) -> bool {
        let (script, moment) = (&mut self.scripts[index], self.cluster.moment());
        let is_redirected = script.is_redirected();
        let Some(Blocked::On(wait)) = &mut script.blocked else { return false };
        let files = &self.workspace.with_input(None);
        let is_over = wait.poll(&mut Context { cluster: &mut self.cluster, files, out: &mut script.out });
        if !is_redirected && !script.out.chunks.is_empty() {
            self.screen.take(&mut script.out, false);
        }
        if self.cluster.moment() != moment {
            self.after_command();
        }
        is_over
    }

    pub(super) fn after_command(&mut self) {
        self.history.record_command(&self.cluster);
        self.follow_the_action();
        self.cluster.drop_idle_keys();
        self.scripts.iter_mut().for_each(|script| script.is_stuck = false);
    }

    fn start_pipeline(&mut self, index: usize) -> Result<(), String> {
        let Some(pipeline) = self.scripts[index].later.pop_front() else { return Ok(()) };
        if pipeline.needs_success && self.scripts[index].has_failed {
            return Ok(());
        }
        self.screen.echo(&pipeline.source);
        let (input, stages) = (self.input_of(&pipeline)?, self.expand_stages(&pipeline, 0)?);
        let script = &mut self.scripts[index];
        (script.input, script.stages, script.output_file) = (input, stages.into(), pipeline.output_file);
        Ok(())
    }

    fn input_of(&self, pipeline: &Pipeline) -> Result<Option<String>, String> {
        let read = |path: &String| shell::Files::read(&self.workspace.with_input(None), path);
        Ok(pipeline.input_file.as_ref().map(read).transpose()?.or(pipeline.heredoc.clone()))
    }

    fn start_stage(&mut self, index: usize) {
        if self.scripts[index].stages.is_empty()
            && let Err(why) = self.start_pipeline(index)
        {
            self.scripts[index].has_failed = true;
            return self.screen.print(Stream::Err, &format!("error: {why}"));
        }
        let Some(words) = self.scripts[index].stages.pop_front() else { return };
        let (input, mut out) = (self.scripts[index].input.take(), Output::default());
        let progress = self.execute(&words, input.as_deref(), &mut out);
        let script = &mut self.scripts[index];
        script.out = out;
        match progress {
            Progress::Waiting(wait) => {
                script.blocked = Some(Blocked::On(wait));
                let is_redirected = script.is_redirected();
                return self.screen.take(&mut script.out, is_redirected);
            }
            Progress::Needs(path) => {
                script.stages.push_front(words);
                (script.input, script.blocked) = (input, Some(Blocked::Asset(path)));
                return;
            }
            Progress::Editing(edit) => self.open_edit(edit),
            Progress::Done => {}
        }
        self.end_stage(index);
    }

    pub(super) fn end_stage(&mut self, index: usize) {
        self.cluster.drop_idle_keys();
        let script = &mut self.scripts[index];
        let mut out = std::mem::take(&mut script.out);
        self.screen.take(&mut out, script.is_redirected());
        (script.blocked, script.is_stuck, script.has_failed) = (None, false, out.failed);
        let text = out.text(Stream::Out);
        match script.output_file.take_if(|_| script.stages.is_empty()) {
            Some(name) if name == "/dev/null" => {}
            Some(_) if text.len() > MAX_BYTES => {
                self.screen.print(Stream::Err, "error: the output is too large for a file")
            }
            Some(name) => self.workspace.write(name.trim_start_matches("./"), text.into()),
            None => script.input = Some(text),
        }
    }

    fn execute(&mut self, words: &[String], input: Option<&str>, out: &mut Output) -> Progress {
        if let Some(result) = builtins::run(words, input, &mut self.workspace) {
            out.failed = result.is_err();
            out.chunks.push(result.map_or_else(|why| (Stream::Err, why), |text| (Stream::Out, text)));
            return Progress::Done;
        }
        let sleep;
        let words = match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] | ["alias", "k=kubectl"] => return Progress::Done,
            ["clear"] => {
                self.screen.clear();
                return Progress::Done;
            }
            [word] | ["export", word] if line::assignment(word).is_some() => {
                let (name, value) = line::assignment(word).unwrap_or_default();
                self.variables.insert(name.into(), value.into());
                return Progress::Done;
            }
            ["sleep", span] => {
                let unit = if span.ends_with(|last: char| last.is_ascii_digit()) { "s" } else { "" };
                sleep = ["sim".to_owned(), "run".to_owned(), format!("{span}{unit}")];
                &sleep
            }
            _ => words,
        };
        // A command that changes nothing must leave no mark at all, or a replay would differ.
        let mut cluster = self.cluster.clone();
        let progress = shell::run(
            &mut Context { cluster: &mut cluster, files: &self.workspace.with_input(input), out },
            words,
        );
        if cluster.moment() != self.cluster.moment() {
            self.cluster = cluster;
            self.note_in_journal(words, input);
            self.after_command();
        }
        progress
    }

    fn expand_stages(&mut self, pipeline: &Pipeline, depth: usize) -> Result<Vec<Vec<String>>, String> {
        let mut value_of = |source: &str| match source.strip_prefix('$') {
            Some(name) => self
                .variables
                .find(name)
                .map(|value| value.plain())
                .ok_or_else(|| format!("${name} is not set")),
            None => self.capture_within(source, depth + 1),
        };
        pipeline.stages.iter().map(|words| line::expand(words, &mut value_of)).collect()
    }

    /// The output of commands that need no time, as for `$(...)`.
    fn capture_within(&mut self, commands: &str, depth: usize) -> Result<String, String> {
        let pipelines = line::parse(commands).ok().filter(|_| depth <= MAX_NESTING);
        let mut printed = String::new();
        for pipeline in pipelines.ok_or_else(|| format!("cannot make sense of $({commands})"))? {
            let mut text = self.input_of(&pipeline)?;
            for words in self.expand_stages(&pipeline, depth)? {
                let mut out = Output::default();
                if !matches!(self.execute(&words, text.as_deref(), &mut out), Progress::Done) {
                    return Err("a command in $(...) cannot wait".into());
                }
                self.screen.take(&mut out, true);
                text = Some(out.text(Stream::Out));
            }
            printed += &text.unwrap_or_default();
        }
        Ok(printed.trim_end().to_owned())
    }
}
