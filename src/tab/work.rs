//! One line of work: a session, perhaps in a lesson, and the slot that it is saved to.

use std::rc::Rc;

use crate::{
    api::{Json, Key, Text, names},
    explain::Msg,
    lesson::{Attempt, Lesson, Move},
    playground::{
        Address, Prompt, Pumped, Revision, Save, Session,
        slots::{LessonSummary, Slot, Summary},
    },
};

/// How much of the trace a save of the playground keeps.
const STORED_TRACE: usize = 150;

pub struct Work {
    /// It changes only through [`Work::perform`], so that a lesson's log misses nothing.
    pub(super) session: Session,
    pub(super) lesson: Option<OpenLesson>,
    /// It tells this work from any other that the tab has shown.
    pub serial: u64,
    /// The key of its slot, which need not exist yet.
    pub(super) key: String,
    /// What the slot held when this tab last read or wrote it.
    pub(super) stored: Option<Text>,
    /// The slot is open in another tab, so this is a copy, which gets a slot of its own when it changes.
    pub(super) is_copy: bool,
    /// What opens it afresh, for as long as it has no slot.
    pub(super) link: Address,
    /// It was opened in a frame, and is never saved.
    pub(super) is_embedded: bool,
    /// How it stood when it was last saved or opened. None if it is to be saved whether or not it changes.
    pub(super) saved: Option<WorkRevision>,
    /// While the commands that it started with are running: the session's count of submissions.
    pub(super) starting: Option<u64>,
    /// If it is the replay of a student's work, words that say so.
    pub(super) whose: Vec<Msg>,
}

pub struct OpenLesson {
    pub attempt: Attempt,
    pub source: LessonSource,
}

#[derive(Clone, PartialEq)]
pub enum LessonSource {
    /// By its name in the course.
    BuiltIn(Text),
    /// The text of the file.
    File(Text),
}

impl LessonSource {
    /// Authors choose their lessons' ids, so only its text tells one file from another.
    pub fn identity(&self) -> Text {
        match self {
            LessonSource::BuiltIn(name) => name.clone(),
            LessonSource::File(text) => {
                format!("{}{}", LessonSummary::FILE, names::suffix(names::hash(text, 0), 12)).into()
            }
        }
    }

    /// The lesson that a save was made in, if any.
    pub fn of(save: &Save) -> Option<LessonSource> {
        let built_in = || save.view.find("lesson").map(|name| LessonSource::BuiltIn(name.text()));
        save.view.find("lessonFile").map(|text| LessonSource::File(text.text())).or_else(built_in)
    }
}

#[derive(Clone, PartialEq)]
pub struct WorkRevision {
    session: Revision,
    /// The count of the learner's moves.
    lesson: Option<u64>,
}

impl Work {
    pub(super) fn new(serial: u64, key: String, lesson: Option<OpenLesson>, session: Session) -> Work {
        let mut work = Work {
            starting: session.terminal.is_busy().then(|| session.terminal.submissions()),
            stored: None,
            is_copy: false,
            link: Address::default(),
            is_embedded: false,
            saved: None,
            whose: Vec::new(),
            session,
            lesson,
            serial,
            key,
        };
        work.mark_as_saved();
        work
    }

    /// What a link's commands or a lesson's set-up do is not the user's work, and does not get it a slot.
    fn absorb_start(&mut self, was_untouched: bool, was_setting_up: bool) {
        let is_starting = was_untouched && self.starting == Some(self.session.terminal.submissions());
        if is_starting || was_untouched && was_setting_up && self.attempt().is_some_and(|it| it.moves() == 0)
        {
            self.mark_as_saved();
        }
        self.starting = self.starting.filter(|_| is_starting && self.session.terminal.is_busy());
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    #[cfg(test)]
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// Outside a lesson, only a move of [`Move::Do`] means anything.
    pub fn perform(&mut self, what: impl Into<Move>) {
        match (&mut self.lesson, what.into()) {
            (Some(lesson), what) => lesson.attempt.perform(&mut self.session, &what),
            (None, Move::Do(input)) => self.session.perform(&input),
            (None, _) => {}
        }
    }

    /// What is typed there does nothing until Enter or Tab is pressed.
    pub fn prompt(&mut self) -> &mut Prompt {
        &mut self.session.terminal.prompt
    }

    pub fn ask_why(&mut self, key: &Key) {
        self.session.recording.ask_why(key);
    }

    pub fn ask_why_at(&mut self, moment: u64) {
        self.session.recording.ask_why_at(moment);
    }

    pub(super) fn pump(&mut self, has_time: &mut dyn FnMut() -> bool) -> Pumped {
        let (was_untouched, was_setting_up) = (!self.has_unsaved_changes(), self.is_setting_up());
        let pumped = match &mut self.lesson {
            Some(lesson) => lesson.attempt.pump(&mut self.session, has_time),
            None => self.session.pump(has_time),
        };
        self.absorb_start(was_untouched, was_setting_up);
        pumped
    }

    /// The file of the site that a command or a lesson's set-up is waiting for.
    pub fn needed_asset(&self) -> Option<&'static str> {
        self.attempt().map_or(self.session.terminal.needed_asset(), |it| it.needed_asset(&self.session))
    }

    pub(super) fn provide(&mut self, path: &str, text: &str) {
        match &mut self.lesson {
            Some(lesson) => lesson.attempt.provide(&mut self.session, path, text),
            None => self.session.provide(path, text),
        }
    }

    /// The lesson's name in the course. A file's lesson has none, whatever its id.
    pub fn built_in_lesson(&self) -> Option<&Text> {
        if let LessonSource::BuiltIn(name) = &self.lesson.as_ref()?.source { Some(name) } else { None }
    }

    pub fn lesson_identity(&self) -> Option<Text> {
        self.lesson.as_ref().map(|lesson| lesson.source.identity())
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.lesson.as_ref().map(|lesson| &lesson.attempt)
    }

    pub(super) fn lesson_with_source(&self) -> Option<(Rc<Lesson>, LessonSource)> {
        self.lesson.as_ref().map(|open| (open.attempt.lesson.clone(), open.source.clone()))
    }

    /// The commands of the link that opened it are still running.
    pub fn is_starting(&self) -> bool {
        self.starting.is_some()
    }

    pub fn is_setting_up(&self) -> bool {
        self.attempt().is_some_and(Attempt::is_setting_up)
    }

    pub(super) fn revision(&self) -> WorkRevision {
        WorkRevision { session: self.session.revision(), lesson: self.attempt().map(Attempt::moves) }
    }

    fn mark_as_saved(&mut self) {
        self.saved = Some(self.revision());
    }

    pub(super) fn has_own_slot(&self) -> bool {
        self.stored.is_some() && !self.is_copy
    }

    pub(super) fn has_unsaved_changes(&self) -> bool {
        let (Some(saved), now) = (&self.saved, self.revision()) else { return !self.is_embedded };
        // Looking around in a link does not make it the visitor's work. In a lesson, looking may be the task.
        let counts_looking = self.has_own_slot() || self.lesson.is_some();
        let has_changed = if counts_looking { *saved != now } else { saved.session.work != now.session.work };
        has_changed && !self.is_embedded
    }

    /// The moment on show, with how many entries of its trace to keep. None while a lesson is being set up.
    pub(super) fn to_save(&self) -> Option<(Save, usize)> {
        let save = self.session.save_personal();
        let Some(OpenLesson { attempt, source }) = &self.lesson else { return Some((save, STORED_TRACE)) };
        let file = if let LessonSource::File(text) = source { Json::from(text) } else { Json::Null };
        let view = save.view.merged(&attempt.to_view()?).with("lessonFile", file);
        // Goals count what has happened since the part began.
        Some((Save { view, ..save }, usize::MAX))
    }

    pub(super) fn summary(&self, save: &Save) -> Summary {
        let lesson = self.lesson.as_ref().map(|OpenLesson { attempt, source }| LessonSummary {
            identity: source.identity(),
            title: attempt.lesson.title.0.clone(),
            part: attempt.index + 1,
            parts: attempt.lesson.steps.len(),
            is_finished: attempt.is_finished(),
            is_assignment: attempt.lesson.is_assignment(),
        });
        Summary { lesson, ..Summary::of(&self.session, &save.cluster) }
    }

    /// Makes it the work that the slot holds.
    pub(super) fn stored_in(self, slot: &Slot) -> Work {
        Work { key: slot.key.clone(), stored: Some(slot.packed.clone()), ..self }
    }

    /// The user chose to start it, so it is theirs before they have changed anything.
    pub(super) fn adopted(self) -> Work {
        Work { saved: None, starting: None, ..self }
    }

    /// The part of the address that says what this is.
    pub(super) fn address(&self) -> Address {
        match &self.lesson {
            // Until there is a slot, only the link knows the part.
            Some(_) if self.stored.is_none() && self.link.has("part") => self.link.clone(),
            Some(OpenLesson { source: LessonSource::BuiltIn(name), .. }) => {
                Address::parse(&format!("lesson={name}"))
            }
            // Once the visitor has changed a link's cluster, the link no longer tells the truth about it.
            None if self.stored.is_some() => Address::default(),
            _ => self.link.clone(),
        }
    }
}
