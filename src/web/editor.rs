//! Keeps CodeMirror, the workspace and the verdict on the open file in step.

use gloo_timers::callback::Timeout;
use web_sys::Element;

use super::{
    action::Action,
    app::{App, Drawer, after},
    host, words,
};
use crate::{
    api::{Json, Text},
    manifest::Hint,
    playground::{File, Review, Session},
};

const PAUSE_IN_TYPING: u32 = 250;
/// A larger file is judged when it changes, but not again whenever the cluster does.
const SMALL_FILE: usize = 20_000;

/// The examples that need others first, and the commands that set them going.
const OPERATORS: [(&str, &str); 4] = [
    ("mysql", "--for=MySQL --owns=Pod"),
    ("tracker", "--for=Tracker"),
    ("site", "--for=Site --watches=ConfigMap:map"),
    ("certificate", "--for=Certificate --generation-changed"),
];

#[derive(Default)]
pub struct Editor {
    pub review: Review,
    /// The file and the moment that the review is of.
    reviewed: Option<(File, u64)>,
    timer: Option<Timeout>,
    /// What CodeMirror holds, and where it is mounted.
    shown: Option<File>,
    parent: Option<Element>,
    is_drawn: bool,
    /// The file that was closed last, if its text would otherwise be lost.
    pub closed: Option<File>,
}

impl Editor {
    pub fn review(&mut self, session: &Session) {
        self.review = session.review();
        self.reviewed = session.workspace.current().map(|file| (file.clone(), session.cluster().moment()));
        (self.timer, self.is_drawn) = (None, false);
    }

    pub fn notice_changes(&mut self, session: &Session) {
        match (&self.reviewed, session.workspace.current()) {
            (None, None) => {}
            (Some((then, moment)), Some(now)) if then == now => {
                if *moment != session.cluster().moment() && now.text.len() < SMALL_FILE {
                    self.timer.get_or_insert_with(|| after(PAUSE_IN_TYPING, Action::Review));
                }
            }
            (Some((then, _)), Some(now))
                if then.name == now.name && self.shown.as_ref() == Some(now) && self.timer.is_some() => {}
            _ => self.review(session),
        }
    }

    pub fn take_edit(&mut self, session: &mut Session, name: &str, text: Text) {
        session.workspace.write(name, text.clone());
        self.shown = Some(File { name: name.into(), text });
        self.timer = Some(after(PAUSE_IN_TYPING, Action::Review));
    }

    pub fn mend(&mut self, session: &mut Session, index: usize) {
        // A mend is the whole file, so one worked out before the last keystroke would undo it.
        let current = self
            .reviewed
            .as_ref()
            .map(|(file, _)| file)
            .filter(|file| session.workspace.current() == Some(file));
        if let Some((file, mend)) =
            current.zip(self.review.hints.get(index).and_then(|hint| hint.mend.as_ref()))
        {
            session.workspace.write(&file.name, mend.text.as_str().into());
        }
        self.review(session);
    }

    pub fn draw(&mut self, session: &Session) {
        let (Some(parent), Some(file)) = (host::element("code"), session.workspace.current()) else { return };
        let is_shown = self.shown.as_ref() == Some(file);
        if is_shown && self.is_drawn && self.parent.as_ref() == Some(&parent) {
            return;
        }
        let remark = |hint: &Hint| obj! {"line": hint.line, "severity": ["error", "warning", "info"][hint.severity as usize], "message": words::say(&hint.says)};
        let remarks: Json = self.review.hints.iter().map(remark).collect();
        host::show_in_editor(
            &parent,
            &t!("editor.manifest"),
            &file.name,
            (!is_shown).then_some(&file.text),
            &remarks.to_string(),
        );
        (self.shown, self.parent, self.is_drawn) = (Some(file.clone()), Some(parent), true);
    }
}

impl App {
    /// Opens one of the user's files or an example.
    pub fn open_file(&mut self, name: &str) {
        let (stem, cluster) = (name.trim_end_matches(".rhai"), self.session.cluster());
        let wiring = OPERATORS
            .iter()
            .find(|(other, _)| *other == stem)
            .filter(|_| cluster.worker(&format!("{stem}-operator")).is_none());
        let is_new = self.session.workspace.files().iter().all(|file| file.name != name);
        match wiring {
            Some((_, wiring)) if is_new => {
                self.run(&format!("kubectl apply -f {stem}-crd.yaml; kubectl apply -f {stem}.yaml; sim operator load {name} {wiring}"));
                self.ui.drawer = Drawer::Wiring;
            }
            _ if is_new && name == "room.yaml" => self.run("kubectl apply -f room-crd.yaml"),
            _ => {}
        }
        self.session.workspace.open(name);
    }

    /// Takes its name from the dialog's field.
    pub fn new_file(&mut self) {
        let typed = host::element("file-name").map(|field| host::value_of(&field)).unwrap_or_default();
        let name = Some(typed.trim()).filter(|name| !name.is_empty()).unwrap_or("new");
        self.session
            .workspace
            .add(&if name.contains('.') { name.to_owned() } else { format!("{name}.yaml") }, Text::EMPTY);
        self.ui.dialog = None;
    }

    pub fn close_file(&mut self) {
        if let Some(file) = self.session.workspace.current().cloned() {
            self.session.close_file(&file.name);
            self.editor.closed = Some(file).filter(|file| {
                !file.text.is_empty() && self.session.workspace.text(&file.name).as_ref() != Some(&file.text)
            });
        }
    }
}
