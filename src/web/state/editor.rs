//! Keeps CodeMirror, the workspace and the verdict on the open file in step.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use web_sys::Element;

use crate::{
    api::{Json, Text},
    manifest::Hint,
    playground::{EXAMPLES, File, Input, Review, Session, Standing},
    scene::in_use::InUse,
    script::Operator,
    sh,
    tab::{Tab, Work},
    web::{
        action::{EditorAction, after},
        dom, host, words,
    },
};

/// The id of the element that CodeMirror is put into.
pub const CODE: &str = "code";
/// CodeMirror, which loads when it is needed. The first screen does with a listing until then.
const SCRIPT: &str = "editor.js";
const PAUSE_IN_TYPING: u32 = 250;
/// A larger file is judged when it changes, but not again whenever the cluster does.
const SMALL_FILE: usize = 20_000;

#[derive(Default)]
pub struct Editor {
    pub review: Rc<Review>,
    /// The file and the moment that the review is of.
    reviewed: Option<(File, u64)>,
    timer: Option<Timeout>,
    /// The name and the text of what CodeMirror holds, and where it is mounted.
    shown: Option<(Text, Text)>,
    parent: Option<Element>,
    is_drawn: bool,
    /// The pointer or the focus has come to the editor.
    is_reached_for: bool,
    lit_lines: Vec<usize>,
    /// The open file as it last was when the cluster agreed with it.
    applied: Option<File>,
}

/// What the rest of the page may have to act on.
#[derive(Clone, Copy, PartialEq)]
pub enum News {
    None,
    /// `kubectl edit` has brought a file to the front.
    EditOpened,
    /// An example was opened, and its operator runs.
    OperatorStarted,
    TestStarted,
}

impl Editor {
    pub fn reduce(&mut self, action: EditorAction, tab: &mut Tab) -> News {
        let work = &mut tab.work;
        match action {
            EditorAction::Apply => {
                tab.apply();
                self.review(tab.work.session());
            }
            EditorAction::Edited { file, text } => {
                work.perform(Input::Edit { file: file.as_str().into(), text: text.clone() });
                self.shown = Some((file.into(), text));
                self.timer = Some(after(PAUSE_IN_TYPING, EditorAction::Review));
            }
            EditorAction::Test => {
                let Some(file) = work.session().workspace.current() else { return News::None };
                let command = format!("sim operator test {}", sh::quote(&Operator::name_for(&file.name)));
                work.perform(Input::Run(command.into()));
                return News::TestStarted;
            }
            EditorAction::Reach => self.is_reached_for = true,
            EditorAction::Review => self.review(work.session()),
            EditorAction::Mend(index) => self.mend(work, index),
            EditorAction::GoToLine(line) => host::go_to_line(line),
            EditorAction::Open(name) => {
                let starts_operator = work.session().would_start_operator(&name);
                work.perform(Input::Open(name.into()));
                if starts_operator {
                    return News::OperatorStarted;
                }
            }
            EditorAction::Create(typed) => {
                work.perform(Input::Add { file: file_name(&typed).into(), text: Text::EMPTY })
            }
            EditorAction::Reopen(index) => work.perform(Input::BringBack(index)),
            EditorAction::Close => work.perform(Input::Close),
            EditorAction::Download => {
                if let Some(file) = work.session().workspace.current() {
                    host::download(&file.name, &file.text);
                }
            }
        }
        News::None
    }

    pub fn review(&mut self, session: &Session) {
        self.review = Rc::new(session.review());
        self.reviewed = session.workspace.current().map(|file| (file.clone(), session.cluster().moment()));
        (self.timer, self.is_drawn) = (None, false);
        if self.review.standing == Standing::Applied {
            self.applied = session.workspace.current().cloned();
        }
    }

    /// If it is the cluster that has changed and not the text, Apply would undo that, and is not to be urged.
    pub fn has_news_to_apply(&self, session: &Session) -> bool {
        self.review.standing == Standing::Differs && self.applied.as_ref() != session.workspace.current()
    }

    /// Judges the open file again if it or the cluster has changed: at once, or after a pause in typing.
    pub fn notice_changes(&mut self, session: &Session) -> News {
        let Some(file) = session.workspace.current() else {
            if self.reviewed.is_some() {
                self.review(session);
            }
            return News::None;
        };
        let same_file = self.reviewed.as_ref().filter(|(reviewed, _)| reviewed.name == file.name);
        let is_new_edit = same_file.is_none() && file.edit.is_some();
        match same_file {
            Some((reviewed, moment)) if reviewed == file => {
                if *moment != session.cluster().moment() && file.text.len() < SMALL_FILE {
                    self.timer.get_or_insert_with(|| after(PAUSE_IN_TYPING, EditorAction::Review));
                }
            }
            Some(_) if self.is_showing(file) && self.timer.is_some() => {}
            _ => self.review(session),
        }
        if is_new_edit { News::EditOpened } else { News::None }
    }

    /// The open file, if the review is of its very text.
    fn reviewed_file<'a>(&self, session: &'a Session) -> Option<&'a File> {
        let (reviewed, _) = self.reviewed.as_ref()?;
        session.workspace.current().filter(|file| *file == reviewed)
    }

    fn mend(&mut self, work: &mut Work, index: usize) {
        // A mend is the whole file, so one worked out before the last keystroke would undo it.
        let name = self.reviewed_file(work.session()).map(|file| file.name.clone());
        let mend = self.review.hints.get(index).and_then(|hint| hint.mend.as_ref());
        if let Some((name, mend)) = name.zip(mend) {
            work.perform(Input::Edit { file: name, text: mend.text.as_str().into() });
        }
        self.review(work.session());
    }

    fn is_showing(&self, file: &File) -> bool {
        self.shown.as_ref().is_some_and(|(name, text)| (name, text) == (&file.name, &file.text))
    }

    pub fn draw(&mut self, tab: &mut Tab, in_use: Option<&InUse>) {
        let session = tab.work.session();
        let (Some(parent), Some(file)) = (dom::element(CODE), session.workspace.current()) else { return };
        if tab.downloads.text(SCRIPT).is_none() {
            let is_first_file = file.name == EXAMPLES[0].0 && !file.is_own_work() && !file.text.is_empty();
            if is_first_file {
                host::show_listing(
                    &parent,
                    &t!("editor.manifest"),
                    &file.text,
                    self.lines_in_use(session, in_use),
                );
            }
            if !is_first_file || self.is_reached_for {
                tab.downloads.want(SCRIPT);
            }
            return;
        }
        let is_up_to_date = self.is_showing(file) && self.is_drawn && self.parent.as_ref() == Some(&parent);
        let is_other_text = !self.is_showing(file);
        if !is_up_to_date {
            self.show(file, parent);
        }
        let lines = self.lines_in_use(session, in_use);
        if lines != self.lit_lines || is_other_text {
            self.lit_lines = lines.clone();
            host::light_lines(lines);
        }
    }

    fn show(&mut self, file: &File, parent: Element) {
        let remark = |hint: &Hint| {
            let severity = ["error", "warning", "info"][hint.severity as usize];
            obj! {"line": hint.line, "severity": severity, "message": words::say(&hint.says)}
        };
        let remarks: Json = self.review.hints.iter().map(remark).collect();
        let text = (!self.is_showing(file)).then_some(&*file.text);
        host::show_in_editor(&parent, &t!("editor.manifest"), &file.name, text, &remarks.to_string());
        self.shown = Some((file.name.clone(), file.text.clone()));
        (self.parent, self.is_drawn) = (Some(parent), true);
    }

    /// Lines are lit only while they say what the live object does.
    fn lines_in_use(&self, session: &Session, in_use: Option<&InUse>) -> Vec<usize> {
        let is_live = |file: &&File| file.is_script() || self.review.standing == Standing::Applied;
        let file = self.reviewed_file(session).filter(is_live).filter(|file| file.text.len() < SMALL_FILE);
        file.zip(in_use).into_iter().flat_map(|(file, in_use)| in_use.lines_in(file)).flatten().collect()
    }
}

fn file_name(typed: &str) -> String {
    match typed.trim() {
        "" => "new.yaml".to_owned(),
        name if name.contains('.') => name.to_owned(),
        name => format!("{name}.yaml"),
    }
}
