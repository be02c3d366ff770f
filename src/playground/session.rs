//! One person's cluster, with its files, terminal and history.

use serde::{Deserialize, Serialize};

use super::{
    File, Player, Prompt, Recording, Save, Terminal, Workspace, commands::Runner, history::Focus,
    screen::Screen,
};
use crate::{
    api::{Json, Key, Millis, Text},
    cluster::Cluster,
    controllers::name,
};

/// Ends a step or a run in a cluster that never comes to rest.
const MAX_TICKS: u32 = 5_000_000;

/// Each part looks after itself. A session does what involves several.
pub struct Session {
    pub workspace: Workspace,
    pub terminal: Terminal,
    pub recording: Recording,
    pub player: Player,
}

/// What the caller of [`Session::pump`] is to do next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pumped {
    Idle,
    /// There is more to do: call again.
    Busy,
    /// Something worth seeing is on screen: call again in a moment.
    Showing,
}

/// Tells whether a session has changed since it was saved.
#[derive(Clone, Debug, PartialEq)]
pub struct Revision {
    /// Counts the changes that make it someone's work: to the cluster, and to files.
    pub work: u64,
    /// Counts those to the terminal.
    terminal: u64,
    /// The followed controller and the open file.
    on_show: (Text, Option<Text>),
}

/// What the user's own saves hold, and links and exports leave out.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Personal {
    screen: Screen,
    prompt: Prompt,
    set_aside: Vec<File>,
}

impl Session {
    pub fn open(save: Save) -> Session {
        let Save { mut cluster, files, view } = save;
        cluster.drop_idle_keys();
        let personal: Personal = view.get("personal").deserialized().unwrap_or_default();
        let scope = view.find("shell").and_then(Json::deserialized);
        let followed = cluster.worker(view.get("follow").str());
        let focus = Focus {
            controller: followed.map_or(Text::Fixed(name::RC), |worker| worker.name.clone()),
            subject: Key::parse(view.get("subject").str()),
            is_pinned: view.get("pinned").is_true(),
        };
        Session {
            workspace: Workspace::of(files, view.get("file").str(), personal.set_aside),
            terminal: Terminal::showing(personal.screen.within_limits(), personal.prompt, scope),
            recording: Recording::starting_with(cluster, focus),
            player: Player::default(),
        }
    }

    /// Three empty nodes.
    pub fn empty() -> Session {
        Session::open(Save::of(Cluster::fresh()))
    }

    /// Three healthy pods under the ReplicationController `web`.
    pub fn first_screen() -> Session {
        let mut session = Session::empty();
        session.workspace.open("rc.yaml");
        session.run_to_end("kubectl apply -f rc.yaml; sim settle");
        session.forget_the_past();
        session
    }

    pub fn cluster(&self) -> &Cluster {
        &self.recording.cluster
    }

    pub fn revision(&self) -> Revision {
        Revision {
            work: self.recording.changes
                + self.workspace.changes()
                + self.terminal.prompt.changes_to_long_text(),
            terminal: self.terminal.screen.written() as u64 + self.terminal.prompt.changes(),
            on_show: (
                self.recording.focus.controller.clone(),
                self.workspace.current().map(|file| file.name.clone()),
            ),
        }
    }

    /// The moment on show, as it may be given to others.
    pub fn save(&self) -> Save {
        let view = obj! {
            "follow": &self.recording.focus.controller,
            "subject": self.recording.focus.subject.as_ref().map(Key::path),
            "pinned": self.recording.focus.is_pinned,
            "file": self.workspace.current().map(|file| &file.name),
        };
        Save { cluster: self.recording.cluster.clone(), files: self.workspace.files().to_vec(), view }
    }

    /// [`Session::save`] with the shell's variables and functions.
    pub fn save_with_shell(&self) -> Save {
        let save = self.save();
        Save { view: save.view.with("shell", Json::serialized(&self.terminal.scope)), ..save }
    }

    /// [`Session::save_with_shell`] with what the terminal shows, and the files that were set aside.
    pub fn save_personal(&self) -> Save {
        let personal = Personal {
            screen: self.terminal.screen.clone(),
            prompt: self.terminal.prompt.clone(),
            set_aside: self.workspace.set_aside().to_vec(),
        };
        let save = self.save_with_shell();
        Save { view: save.view.with("personal", Json::serialized(&personal)), ..save }
    }

    /// Takes the cluster, the files and the shell of a save. The terminal's text stays, and the user's is set aside.
    pub fn return_to(&mut self, save: Save) {
        self.interrupt();
        let saved = Session::open(save);
        let changes = self.recording.changes + 1;
        self.recording = saved.recording;
        self.recording.changes = changes;
        self.terminal.scope = saved.terminal.scope;
        self.workspace.take_files_of(saved.workspace);
    }

    /// Leaves the session as a save of that moment would open, except that the history before it is kept.
    pub fn reopen_at(&mut self, moment: u64) {
        self.player = Player::default();
        self.terminal.scripts.clear();
        self.recording.end_at(moment);
    }

    /// Makes this moment the first, with a clean terminal.
    pub fn forget_the_past(&mut self) {
        self.recording.restart_history();
        self.terminal.screen.clear();
    }

    /// Commands that were waiting are stopped, since what they waited for may not have been asked yet.
    pub fn seek(&mut self, moment: u64) {
        self.interrupt();
        self.recording.seek(moment);
    }

    /// Undo, or redo. It stops commands as a seek does.
    pub fn switch_branch(&mut self) {
        if self.recording.possible_switch().is_some() {
            self.interrupt();
            self.recording.switch_branch();
        }
    }

    /// Queues commands for [`Session::pump`].
    pub fn submit(&mut self, commands: &str) {
        if self.terminal.submit(commands) {
            self.player.reset_pace();
        }
    }

    /// [`Session::submit`] for the page's own commands, which name a namespace only if it is not `default`.
    /// They must mean the same after `kubectl config` has moved the terminal to another.
    pub fn submit_from_page(&mut self, commands: &str) {
        if matches!(&**self.cluster().context_namespace(), "" | "default") || commands.contains(" -n ") {
            return self.submit(commands);
        }
        let namespaced = ["kubectl ", "sim load ", "sim crash ", "sim unhealthy "];
        let program = namespaced.into_iter().find(|program| commands.starts_with(program));
        self.submit(
            &program.map_or(commands.to_owned(), |it| commands.replacen(it, &format!("{it}-n default "), 1)),
        );
    }

    /// Lets part of a wait go by.
    pub fn let_pass(&mut self, span: Millis) {
        self.player.let_pass(&mut self.recording, span);
    }

    /// Ctrl-C. What the commands have already asked of the cluster stands.
    pub fn interrupt(&mut self) {
        self.player = Player::default();
        self.terminal.interrupt();
    }

    /// Hands over an asset that a command has asked for.
    pub fn provide(&mut self, path: &str, text: &str) {
        self.workspace.keep_asset(path, text);
        self.terminal.release(path);
    }

    /// Works on commands and steps for as long as `has_time` allows.
    pub fn pump(&mut self, has_time: &mut dyn FnMut() -> bool) -> Pumped {
        loop {
            let pumped = self.turn();
            if pumped != Pumped::Busy || !has_time() {
                return pumped;
            }
        }
    }

    /// The smallest piece of work, which moves the cluster on by a moment at most.
    pub fn turn(&mut self) -> Pumped {
        let Session { workspace, terminal, recording, player } = self;
        let mut runner = Runner { terminal, recording, workspace };
        let started_command = runner.advance_scripts();
        match runner.terminal.driving_script() {
            _ if started_command => {}
            Some(index) if runner.drive(index, player) => return Pumped::Showing,
            Some(_) => {}
            None if player.is_stepping() => player.step_on(runner.recording),
            None => return Pumped::Idle,
        }
        Pumped::Busy
    }

    /// Whether a command or a step is under way that will end by itself.
    pub fn is_busy(&self) -> bool {
        self.terminal.is_busy() || self.player.is_stepping()
    }

    /// Runs commands without showing anything on the way. Says whether they all came to an end.
    pub fn run_to_end(&mut self, commands: &str) -> bool {
        self.submit(commands);
        self.finish()
    }

    pub fn finish(&mut self) -> bool {
        let mut ticks = 0;
        let mut has_time = || {
            ticks += 1;
            ticks < MAX_TICKS
        };
        while self.pump(&mut has_time) == Pumped::Showing && has_time() {}
        !self.terminal.is_running() && !self.player.is_stepping()
    }
}
