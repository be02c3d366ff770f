//! Lessons in the page: fetching them, going through one, and remembering which are done.

use std::rc::Rc;

use super::{
    action::LessonAction,
    address,
    app::{App, Dialog, Drawer},
    host, storage, words,
};
use crate::{
    api::{Map, Text},
    lesson::{self, Attempt, Lesson, Progress},
    playground::{Save, SaveError, Session, link},
    script,
};

const PROGRESS: &str = "setpoint.progress";

#[derive(Default)]
pub struct Course {
    /// The built-in lessons that have been fetched.
    pub library: Map<Text, Rc<Lesson>>,
    pub attempt: Option<Attempt>,
    /// The glossary term that is being explained.
    pub term: Option<String>,
    pub progress: Progress,
    /// The text of the lesson under way, unless it is built in.
    source: Option<String>,
    wanted: Option<String>,
    /// A lesson and its source, which wait for the interpreter.
    postponed: Option<(Rc<Lesson>, Option<String>)>,
    /// Where this tab was in a lesson before it was reloaded.
    pub bookmark: Option<String>,
    /// The playground, set aside.
    outside: Option<Session>,
}

fn stored_progress() -> Result<Progress, SaveError> {
    storage::get(PROGRESS).map_or(Ok(Progress::default()), |text| Progress::read(&text))
}

impl App {
    pub fn fetch_course(&mut self) {
        self.keep_progress(Progress::default());
        for (_, name) in lesson::course() {
            self.fetch_lesson(name);
        }
    }

    fn fetch_lesson(&mut self, name: &str) {
        if !self.course.library.contains_key(name) {
            self.fetch(&format!("lessons/{name}.yaml"));
        }
    }

    pub fn want_lesson(&mut self, name: &str) {
        match self.course.library.get(name).cloned() {
            Some(lesson) => self.begin(lesson, None),
            None if lesson::course().any(|(_, known)| known == name) => {
                self.course.wanted = Some(name.to_owned());
                self.fetch_lesson(name);
            }
            None => self.ui.notice = Some(msg!("lesson.unknown", name = name)),
        }
    }

    fn parse_lesson(&mut self, name: &str, text: &str) -> Option<Rc<Lesson>> {
        let refuse = |mistake: lesson::Mistake| {
            self.refuse(name, &msg!("script.syntax", line = mistake.line, error = words::say(&mistake.says)))
        };
        Lesson::parse(text).map_err(refuse).ok().map(Rc::new)
    }

    pub fn receive_lesson(&mut self, name: &str, text: &str) {
        let Some(lesson) = self.parse_lesson(name, text) else { return };
        self.course.library.insert_mut(name.into(), lesson.clone());
        if self.course.wanted.take_if(|wanted| wanted == name).is_some() {
            self.begin(lesson, None);
        }
    }

    pub fn begin_lesson(&mut self, name: &str, text: String) {
        if let Some(lesson) = self.parse_lesson(name, &text) {
            self.begin(lesson, Some(text));
        }
    }

    /// Goes on with a lesson that had to wait for the interpreter.
    pub fn resume_lesson(&mut self) {
        if let Some((lesson, source)) = self.course.postponed.take() {
            self.begin(lesson, source);
        }
    }

    fn begin(&mut self, lesson: Rc<Lesson>, source: Option<String>) {
        self.autosave();
        let bookmark = self
            .course
            .bookmark
            .as_ref()
            .map(|packed| Save::read(&link::unpack(packed, link::MAX_LINK_BYTES)?));
        let started =
            match bookmark.map(|bookmark| bookmark.map(|save| Attempt::resume(lesson.clone(), save))) {
                Some(Ok(Some(resumed))) => Ok(resumed),
                Some(Err(SaveError::NeedsInterpreter)) => Err(SaveError::NeedsInterpreter),
                _ => Attempt::begin(lesson.clone()),
            };
        match started {
            Ok((attempt, session)) => {
                self.course.bookmark = None;
                let left = self.take_session(session);
                self.course.outside.get_or_insert(left);
                (self.course.attempt, self.course.source) = (Some(attempt), source);
                self.enter_step();
            }
            Err(SaveError::NeedsInterpreter) => {
                self.course.postponed = Some((lesson, source));
                self.fetch(script::INTERPRETER);
            }
            Err(error) => self.refuse(&lesson.id, &error.message()),
        }
    }

    fn enter_step(&mut self) {
        let drawers = [
            ("terminal", Drawer::Terminal),
            ("trace", Drawer::Trace),
            ("controllers", Drawer::Controllers),
            ("routing", Drawer::Wiring),
        ];
        let panels = self.course.attempt.iter().flat_map(|attempt| &attempt.step().panels);
        let front = panels.filter_map(|panel| drawers.iter().find(|(name, _)| panel == name)).next_back();
        self.show(front.map_or(Drawer::Terminal, |(_, drawer)| *drawer));
        // A lesson shows the drawer because what is in it matters.
        self.ui.is_drawer_tall = front.is_some();
        let is_about_a_file = self
            .course
            .attempt
            .as_ref()
            .is_some_and(|attempt| attempt.step().panels.contains(&"editor".into()));
        if is_about_a_file && self.ui.drawer == Drawer::Terminal {
            self.ui.drawer = Drawer::Editor;
        }
        self.player.pause();
        (self.course.term, self.ui.selected, self.ui.to_focus) =
            (None, None, self.ui.embedded.is_none().then_some("lesson"));
    }

    pub fn leave_lesson(&mut self) {
        (self.course.attempt, self.course.wanted) = (None, None);
        if let Some(outside) = self.course.outside.take() {
            self.take_session(outside);
        }
    }

    pub fn lesson_link(&self) -> Option<String> {
        let lesson = &self.course.attempt.as_ref()?.lesson;
        Some(self.course.source.as_ref().map_or_else(
            || format!("lesson={}", lesson.id),
            |text| format!("lesson-file={}", link::pack(text)),
        ))
    }

    pub fn update_lesson(&mut self) {
        let Some(attempt) = &mut self.course.attempt else { return };
        let was_met = attempt.is_met;
        attempt.update(&mut self.session);
        // What the goals asked for stays on screen while the learner reads why.
        self.player.is_playing &= was_met || !attempt.is_met || attempt.step().goals.is_empty();
        if attempt.is_met && attempt.is_last_step() && !self.course.progress.has(&attempt.lesson.id) {
            let finished = Progress::of(&attempt.lesson.id);
            self.keep_progress(finished);
        }
    }

    /// Adds to what is stored, which another tab may have added to as well.
    fn keep_progress(&mut self, more: Progress) {
        self.course.progress.add(&more);
        match stored_progress() {
            Ok(stored) => {
                self.course.progress.add(&stored);
                if self.course.progress != stored
                    && storage::set(PROGRESS, &self.course.progress.write()).is_none()
                {
                    self.complain_of_storage();
                }
            }
            Err(error) => self.refuse(&t!("lesson.progress"), &error.message()),
        }
    }

    pub fn import_progress(&mut self, name: &str, text: &str) {
        match Progress::read(text) {
            Ok(progress) => {
                self.keep_progress(progress);
                self.open_dialog(Some(Dialog::Course));
            }
            Err(error) => self.refuse(name, &error.message()),
        }
    }

    pub fn reduce_lesson(&mut self, action: LessonAction) {
        match (action, &mut self.course.attempt) {
            (LessonAction::ExportProgress, _) => {
                host::download("setpoint-progress.json", &self.course.progress.write())
            }
            (LessonAction::Draft, _) => {
                self.ui.dialog = None;
                match lesson::draft(&self.session) {
                    Some(text) => host::download("my-lesson.yaml", &text),
                    None => self.ui.notice = Some(msg!("lesson.nothing-to-draft")),
                }
            }
            (LessonAction::Define(term), _) => {
                self.course.term = self.course.term.take().filter(|shown| *shown == term).xor(Some(term))
            }
            (LessonAction::Leave, _) => {
                address::clear();
                self.leave_lesson();
            }
            (LessonAction::Keep, _) => {
                let session = self.take_session(Session::empty());
                self.adopt(session);
            }
            (_, None) => {}
            (LessonAction::Guess(choice), Some(attempt)) => {
                (attempt.guess, self.ui.to_focus) = (Some(choice), Some("lesson"))
            }
            (LessonAction::Hint, Some(attempt)) => attempt.hints_shown += 1,
            (LessonAction::ShowMe, Some(attempt)) => {
                self.player.pause();
                attempt.show_solution(&mut self.session);
            }
            (LessonAction::Retry, Some(attempt)) => {
                self.player.pause();
                attempt.retry(&mut self.session);
            }
            (LessonAction::Next, Some(attempt)) => {
                attempt.next_step(&mut self.session);
                self.enter_step();
            }
            (LessonAction::Restart, Some(attempt)) => {
                let (lesson, source) = (attempt.lesson.clone(), self.course.source.clone());
                self.begin(lesson, source);
            }
        }
    }
}
