//! One person's cluster, and their place in its history.

use super::{Save, Workspace, commands::Script, history::History, motion::Motion, screen::Screen};
use crate::{
    api::{Json, Key, Text},
    cluster::Cluster,
    controllers::name,
    shell::{self, Context, Edit, Output, Stream, line},
};

pub struct Session {
    pub workspace: Workspace,
    pub screen: Screen,
    pub(super) cluster: Cluster,
    pub(super) history: History,
    pub(super) focus: Focus,
    pub(super) motion: Motion,
    /// What has been typed and is not over yet.
    pub(super) scripts: Vec<Script>,
    pub(super) variables: Json,
    /// Each `kubectl edit` that is open in the editor.
    pub(super) edits: Vec<Edit>,
    /// By the moment at which each was given.
    pub(super) journal: Vec<(u64, String)>,
}

/// The controller that Step follows. It never changes the order in which things happen.
#[derive(Clone)]
pub struct Focus {
    pub controller: Text,
    /// The object on the dial.
    pub subject: Option<Key>,
    /// The user chose it, so it does not move to whichever controller a command wakes.
    pub is_pinned: bool,
}

impl Session {
    pub fn open(save: Save) -> Session {
        let Save { mut cluster, files, view } = save;
        cluster.drop_idle_keys();
        let followed = cluster
            .worker(view.get("follow").str())
            .map_or(Text::Fixed(name::RC), |worker| worker.name.clone());
        Session {
            workspace: Workspace::of(files, view.get("file").str()),
            screen: Screen::default(),
            history: History::starting_with(&cluster),
            focus: Focus {
                controller: followed,
                subject: Key::parse(view.get("subject").str()),
                is_pinned: view.get("pinned").is_true(),
            },
            motion: Motion::default(),
            scripts: Vec::new(),
            variables: Json::Null,
            edits: Vec::new(),
            journal: Vec::new(),
            cluster,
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

    /// Makes this moment the first, with a clean terminal.
    pub fn forget_the_past(&mut self) {
        self.history = History::starting_with(&self.cluster);
        self.screen.clear();
    }

    pub fn save(&self) -> Save {
        let view = obj! {
            "follow": &self.focus.controller,
            "subject": self.focus.subject.as_ref().map(Key::path),
            "pinned": self.focus.is_pinned,
            "file": self.workspace.current().map(|file| &file.name),
        };
        Save { cluster: self.cluster.clone(), files: self.workspace.files().to_vec(), view }
    }

    /// The newest moment, even while an earlier one is on show.
    pub fn save_latest(&self) -> Save {
        if self.is_in_the_past() {
            Save { cluster: self.history.at(u64::MAX), ..self.save() }
        } else {
            self.save()
        }
    }

    pub fn cluster(&self) -> &Cluster {
        &self.cluster
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn is_in_the_past(&self) -> bool {
        self.cluster.moment() < self.history.end()
    }

    /// Commands that were waiting are stopped, since what they waited for may not have been asked yet.
    pub fn seek(&mut self, moment: u64) {
        self.interrupt();
        self.cluster = self.history.at(moment);
        self.track_subject();
    }

    /// Goes back to an earlier save of this session, files and all, and drops what followed.
    pub fn return_to(&mut self, save: Save) {
        self.interrupt();
        self.cluster = save.cluster;
        self.history = History::starting_with(&self.cluster);
        save.files.into_iter().for_each(|file| self.workspace.write(&file.name, file.text));
    }

    /// What one kubectl command would print. Nothing changes.
    pub fn ask(&self, command: &str) -> String {
        let mut out = Output::default();
        let context = &mut Context {
            cluster: &mut self.cluster.clone(),
            files: &self.workspace.with_input(None),
            out: &mut out,
        };
        if let Some(words) = line::parse(command)
            .ok()
            .and_then(|pipelines| pipelines.into_iter().next()?.stages.into_iter().next())
        {
            shell::run(context, &words);
        }
        out.text(Stream::Out)
    }

    pub fn back(&mut self) {
        self.seek(self.history.stop_before(self.cluster.moment()));
    }

    pub fn forward(&mut self) {
        self.seek(self.history.stop_after(self.cluster.moment()));
    }

    pub fn followed(&self) -> &Text {
        &self.focus.controller
    }

    pub fn follow(&mut self, controller: &Text, subject: Option<Key>) {
        self.focus = Focus { controller: controller.clone(), subject, is_pinned: true };
    }

    /// Lets the next command move the focus again.
    pub fn unpin(&mut self) {
        self.focus.is_pinned = false;
    }

    pub(super) fn track_subject(&mut self) {
        if let Some(pass) = self.cluster.latest_pass().filter(|pass| pass.controller == self.focus.controller)
        {
            self.focus.subject = Some(pass.key.clone());
        }
    }

    /// After a command, turns to a controller whose setpoint or pods it touched.
    pub(super) fn follow_the_action(&mut self) {
        let (cluster, focus) = (&self.cluster, &self.focus);
        let created = cluster.trace().get(cluster.moment()).map_or(&[][..], |entry| &entry.created);
        let mut woken: Vec<(&Text, &Key)> = Vec::new();
        for worker in cluster.workers() {
            let own =
                worker.queue.waiting().filter(|(key, wake)| wake.by_user && worker.holds_setpoint_of(key));
            woken.extend(own.map(|(key, _)| (&worker.name, key)));
        }
        let new = woken.iter().find(|(_, key)| created.contains(key));
        let same = || woken.iter().find(|(name, _)| **name == focus.controller);
        if let Some((name, key)) = new.or_else(same).or(woken.first().filter(|_| !focus.is_pinned)) {
            self.focus = Focus {
                controller: (*name).clone(),
                subject: Some((*key).clone()),
                is_pinned: focus.is_pinned && new.is_none(),
            };
        } else if cluster.worker(&focus.controller).is_none() {
            self.focus = Focus { controller: Text::Fixed(name::RC), subject: None, is_pinned: false };
        }
    }
}
