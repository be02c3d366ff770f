//! Runs what is typed into the terminal: a shell for each paste, which calls on kubectl and sim, any of which may wait.

use super::{
    File, Line, Player, Recording, Terminal, Workspace,
    desk::Desk,
    terminal::{Blocked, Script},
};
use crate::{
    cluster::Cluster,
    command::{Context, Edit, Failure, Output, Progress, Stream, Wait, Waited, output},
    sh::{Shell, State},
    shell,
};

/// How many steps a shell takes before the page gets a turn.
const SLICE: usize = 200;
/// How many turns one command may have. A loop that would go on for ever ends here.
const MAX_SLICES: usize = 10_000;

const HELP: &str = "kubectl (or k)   works as on Kubernetes 1.34; 'kubectl help' lists the commands
sim              moves time and breaks things; 'sim help' lists how
This is a small shell, with pipes, redirections, variables, $(...), if, for and while. Among its programs are
base64, cat, clear, curl, cut, echo, grep, head, ls, rm, sed, seq, sleep, sort, tail, uniq, vi and wc.
Tab completes, Up and Down go through earlier commands, and Ctrl-C stops one that is waiting.
";

/// The terminal, with all that its commands can change.
pub struct Runner<'a> {
    pub terminal: &'a mut Terminal,
    pub recording: &'a mut Recording,
    pub workspace: &'a mut Workspace,
}

impl Runner<'_> {
    /// Polls the waiting commands and starts one other. Says whether anything started or ended.
    pub fn advance_scripts(&mut self) -> bool {
        for index in 0..self.terminal.scripts.len() {
            let script = &self.terminal.scripts[index];
            if script.blocked.is_none() {
                self.go_on(index);
            } else if matches!(script.blocked, Some(Blocked::Shell)) {
                if !self.run_shell(index) {
                    continue;
                }
            } else if self.poll(index) {
                self.end_call(index);
            } else {
                continue;
            }
            return true;
        }
        false
    }

    /// Says whether the waiting command is over.
    fn poll(&mut self, index: usize) -> bool {
        let (script, moment) = (&mut self.terminal.scripts[index], self.recording.cluster.moment());
        let Some(Blocked::On(wait)) = &mut script.blocked else { return false };
        let files = &self.workspace.with_input(None);
        let is_over =
            wait.poll(&mut Context { cluster: &mut self.recording.cluster, files, out: &mut script.out });
        if !is_over && !script.out.chunks().is_empty() {
            self.pass_on_output(index);
        }
        if self.recording.cluster.moment() != moment {
            self.recording.record_command();
            self.after_command();
        }
        is_over
    }

    /// Gives the waiting command one moment. Says whether to linger on the result.
    pub fn drive(&mut self, index: usize, player: &mut Player) -> bool {
        let Some(wait) = self.terminal.scripts[index].wait() else { return false };
        let now = self.recording.cluster.now();
        let (waited, pace) = (wait.advance(self.recording), wait.pace);
        self.tell_news();
        // A loop without an end goes at a pace that can be followed, and so leaves time to stop it.
        let lingers = self.terminal.scripts[index].is_endless() && self.recording.cluster.now() > now;
        match waited {
            Waited::Moved | Waited::RanOut if lingers => return true,
            Waited::Moved => return player.shows(self.recording, pace),
            Waited::RanOut => {}
            Waited::Stuck => {
                self.terminal.scripts[index].is_stuck = true;
                self.terminal.screen.push(Line::Remark(msg!("terminal.stuck")));
            }
            Waited::Done => self.end_call(index),
        }
        self.recording.stop();
        false
    }

    /// Takes the cluster as a command has left a copy of it. Says whether the command changed anything.
    pub fn adopt(&mut self, cluster: Cluster) -> bool {
        let has_changed = self.recording.adopt(cluster);
        if has_changed {
            self.after_command();
        }
        has_changed
    }

    /// The command may have brought what another was stuck on.
    fn after_command(&mut self) {
        self.tell_news();
        self.terminal.scripts.iter_mut().for_each(|script| script.is_stuck = false);
    }

    fn tell_news(&mut self) {
        if let Some(news) = self.recording.news.take() {
            self.terminal.screen.push(Line::Remark(news));
        }
    }

    fn open_edit(&mut self, edit: Edit) {
        let file = File::new(&edit.file_name(), edit.text().into());
        if let Err(why) = self.workspace.check_room(&file.name, file.text.len()) {
            return self.terminal.screen.print(Stream::Err, &format!("error: {why}"));
        }
        let name = self.workspace.add_file(File { edit: Some(edit), ..file });
        self.terminal.screen.push(Line::Remark(msg!("terminal.editing", file = name)));
    }

    /// Lets `work` use the script's shell, and then shows what that has printed.
    fn at_desk<T>(&mut self, index: usize, work: impl FnOnce(&mut Shell, &mut Desk) -> T) -> T {
        let scripts = &mut self.terminal.scripts;
        let mut desk = Desk {
            workspace: self.workspace,
            cluster: self.recording.cluster.clone(),
            forwards: scripts.iter().flat_map(|script| &script.out.console.forwards).cloned().collect(),
            has_jobs: scripts.iter().any(|script| script.is_job) && !scripts[index].is_job,
            out: Output::default(),
            request: None,
        };
        let result = work(&mut scripts[index].shell, &mut desk);
        let Desk { mut cluster, mut out, request, .. } = desk;
        scripts[index].note_errors(&out.text(Stream::Err));
        self.terminal.screen.take(&mut out, false);
        if let Some(command) = request {
            cluster.commit(&command);
            self.adopt(cluster);
        }
        result
    }

    /// Starts the script's next command, or takes the one under way a little further.
    fn go_on(&mut self, index: usize) {
        let script = &mut self.terminal.scripts[index];
        if let Some((words, input)) = script.call.take() {
            self.call(index, words, input);
        } else if script.source.is_some() {
            self.run_shell(index);
        } else {
            self.terminal.start_next(index);
        }
    }

    /// Says whether it has come any further.
    fn run_shell(&mut self, index: usize) -> bool {
        let mut fuel = SLICE;
        let state = self.at_desk(index, |shell, desk| shell.run(desk, &mut fuel));
        let script = &mut self.terminal.scripts[index];
        let has_moved = fuel < SLICE || !matches!(state, State::Blocked);
        (script.blocked, script.slices) = (None, script.slices + usize::from(has_moved));
        match state {
            State::Ended(_) => self.terminal.end_command(index),
            State::Unsimulated(what) => self.terminal.fail(index, &what),
            _ if script.slices > MAX_SLICES => {
                self.terminal.fail(index, "stopped, since it has gone on for too long")
            }
            State::OutOfFuel => {}
            State::Calls { words, input } => self.call(index, words, input),
            State::Forks(shell) => self.terminal.start_job(index, shell),
            State::Blocked => {
                let sleep = script.shell.wakes_at().map(|at| Blocked::On(Wait::for_time(at)));
                script.blocked = sleep.or(Some(Blocked::Shell));
            }
        }
        has_moved
    }

    /// Runs a program that the shell does not have.
    fn call(&mut self, index: usize, words: Vec<String>, input: Option<String>) {
        let mut out = Output::default();
        let progress = self.execute(&words, input.as_deref(), &mut out);
        let script = &mut self.terminal.scripts[index];
        script.out = out;
        match progress {
            Progress::Waiting(wait) => {
                script.blocked = Some(Blocked::On(wait));
                return self.pass_on_output(index);
            }
            Progress::Needs(path) => {
                (script.call, script.blocked) = (Some((words, input)), Some(Blocked::Asset(path)));
                return;
            }
            Progress::Editing(edit) => self.open_edit(edit),
            Progress::Done => {}
        }
        self.end_call(index);
    }

    /// What a program has printed goes where the shell says: to the screen, a pipe or a file.
    fn pass_on_output(&mut self, index: usize) {
        let chunks = self.terminal.scripts[index].out.take_chunks();
        let fits = self.at_desk(index, |shell, desk| {
            chunks.iter().all(|(stream, text)| shell.print(desk, *stream, text).is_ok())
        });
        let out = &mut self.terminal.scripts[index].out;
        if !fits {
            out.failed = true;
            out.warn(&output::too_large().alone);
        }
        self.terminal.screen.take(out, false);
    }

    fn end_call(&mut self, index: usize) {
        self.recording.cluster.drop_idle_keys();
        let Script { out, .. } = &mut self.terminal.scripts[index];
        for (name, text) in std::mem::take(&mut out.files) {
            let name = name.trim_start_matches("./");
            match self.workspace.check_room(name, text.len()) {
                Ok(()) => self.workspace.write(name, text.into()),
                Err(why) => out.fail(why.to_string().into()),
            }
        }
        out.flush_failures();
        let timeline = out.timeline.take();
        self.pass_on_output(index);
        if let Some(timeline) = timeline {
            let is_open = self.recording.open_as_future(timeline);
            let remark =
                if is_open { msg!("terminal.run-on-timeline") } else { msg!("terminal.run-outdated") };
            self.tell_news();
            self.terminal.screen.push(Line::Remark(remark));
        }
        self.terminal.scripts[index].end_call();
    }

    fn execute(&mut self, words: &[String], input: Option<&str>, out: &mut Output) -> Progress {
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["alias", "k=kubectl"] => {}
            ["clear"] => self.terminal.screen.clear(),
            ["help", ..] => out.write(HELP.to_owned()),
            [editor @ ("vi" | "vim" | "nano"), name] => {
                self.open_in_editor(editor, name.trim_start_matches("./"), out)
            }
            _ => {
                let (mut cluster, files) =
                    (self.recording.cluster.clone(), &self.workspace.with_input(input));
                let progress = shell::run(&mut Context { cluster: &mut cluster, files, out }, words);
                if self.adopt(cluster) {
                    self.recording.journal.note(
                        self.recording.cluster.moment(),
                        words,
                        input,
                        self.workspace,
                    );
                }
                return progress;
            }
        }
        Progress::Done
    }

    fn open_in_editor(&mut self, editor: &str, name: &str, out: &mut Output) {
        match self.workspace.check_room(name, 0) {
            Ok(()) => {
                self.workspace.open(name);
                out.line(format!("{name} is open in the editor"));
            }
            Err(why) => out.fail(Failure::plain(format!("{editor}: {why}"))),
        }
    }
}
