//! Lessons in a tab: finding one, going on where the learner left off, and remembering which are done.

use std::rc::Rc;

use super::{
    Tab,
    opening::{Loaded, Obstacle},
    target::Target,
    work::{LessonSource, OpenLesson, Work},
};
use crate::{
    api::{Json, Text},
    lesson::{self, Attempt, Lesson, Mistake, Move, Progress, markdown},
    playground::{
        Save, SaveError, Session, link,
        slots::{LessonSummary, Slot},
    },
};

const PROGRESS: &str = "setpoint.progress";
/// In the tab's own storage, left by a release without saves for lessons: a packed save of a part's start.
const BOOKMARK: &str = "setpoint.bookmark";

pub(super) fn path_of(name: &str) -> String {
    format!("lessons/{name}.yaml")
}

fn index_of(part: &str, lesson: &Lesson) -> Result<usize, Obstacle> {
    let index = part.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let no_such_part =
        || Obstacle::Refused(vec![msg!("lesson.no-part", part = part, n = lesson.steps.len())]);
    index.filter(|index| *index < lesson.steps.len()).ok_or_else(no_such_part)
}

impl From<Mistake> for Obstacle {
    fn from(mistake: Mistake) -> Obstacle {
        Obstacle::Refused(mistake.sentences())
    }
}

impl Tab {
    /// A built-in lesson, once it has arrived.
    pub fn built_in_lesson(&self, name: &str) -> Option<&Rc<Lesson>> {
        self.library.get(name)?.as_ref().ok()
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Gets what the list of lessons shows.
    pub fn load_course(&mut self) {
        self.save_now();
        self.store_progress();
        lesson::course().for_each(|(_, name)| self.downloads.request(&path_of(name)));
        self.downloads.request(markdown::PARSER);
    }

    pub(super) fn add_to_library(&mut self, path: &str) {
        let name = lesson::course().map(|(_, name)| name).find(|name| path_of(name) == path);
        if let Some((name, text)) = name.zip(self.downloads.text(path)) {
            self.library.insert_mut(Text::Fixed(name), Lesson::parse(text).map(Rc::new));
        }
    }

    fn lesson_from(&self, source: &LessonSource) -> Result<Rc<Lesson>, Obstacle> {
        let lesson = match source {
            LessonSource::File(text) => Rc::new(Lesson::parse(text)?),
            LessonSource::BuiltIn(name) if lesson::course().all(|(_, known)| *name != known) => {
                return Err(Obstacle::Refused(vec![msg!("lesson.unknown", name = name)]));
            }
            LessonSource::BuiltIn(name) => {
                self.library.get(name).ok_or(Obstacle::Needs(path_of(name)))?.clone()?
            }
        };
        match self.downloads.text(markdown::PARSER) {
            Some(_) => Ok(lesson),
            None => Err(Obstacle::Needs(markdown::PARSER.to_owned())),
        }
    }

    /// The learner's latest attempt at each lesson, newest first.
    pub fn latest_attempts(&self) -> Vec<(Slot, LessonSummary)> {
        let mut latest: Vec<(Slot, LessonSummary)> = Vec::new();
        for slot in Slot::all(self.browser.storage()) {
            let is_first =
                |lesson: &LessonSummary| latest.iter().all(|(_, other)| other.identity != lesson.identity);
            latest.extend(slot.summary.lesson.clone().filter(is_first).map(|lesson| (slot, lesson)));
        }
        latest
    }

    /// Goes on with an unfinished attempt, or else starts a new one. `part` is as a link gives it, counted from 1.
    pub(super) fn load_lesson(&mut self, source: LessonSource, part: Option<&str>) -> Loaded {
        let lesson = self.lesson_from(&source)?;
        let part = part.map(|part| index_of(part, &lesson)).transpose()?;
        if !self.is_embedded() {
            // Homework is all one attempt, which has yet to be handed in even when it is finished.
            let is_to_resume = |index: usize, is_finished: bool| {
                lesson.is_assignment() || !is_finished && part.is_none_or(|part| part == index)
            };
            if let Some(key) = self.attempt_to_resume(&source, &is_to_resume) {
                match self.load_slot(&key) {
                    // A damaged attempt stays under Saved work, and must not bar the way into the lesson.
                    Err(Obstacle::Refused(_)) => {}
                    Err(needs) => return Err(needs),
                    Ok(mut resumed) => {
                        if let Some(part) = part.filter(|_| lesson.is_assignment()) {
                            resumed.as_mut().unwrap_or(&mut self.work).perform(Move::GoTo(part));
                        }
                        return Ok(resumed);
                    }
                }
            }
            if let Some(work) = if part.is_none() { self.take_bookmark(&source)? } else { None } {
                return Ok(Some(work));
            }
        }
        Ok(Some(self.begin_lesson(lesson, source, part.unwrap_or(0))))
    }

    fn attempt_to_resume(
        &self,
        source: &LessonSource,
        is_to_resume: &dyn Fn(usize, bool) -> bool,
    ) -> Option<String> {
        let is_of_it = |work: &&Work| work.lesson.as_ref().is_some_and(|open| open.source == *source);
        let in_memory =
            self.parked.iter().chain([&self.work]).rfind(is_of_it).filter(|work| !work.is_embedded);
        if let Some(unsaved) = in_memory.filter(|work| work.has_unsaved_changes()) {
            let attempt = unsaved.attempt().filter(|attempt| attempt.failure().is_none())?;
            return is_to_resume(attempt.index, attempt.is_finished()).then(|| unsaved.key.clone());
        }
        let identity = source.identity();
        let (slot, latest) =
            self.latest_attempts().into_iter().find(|(_, lesson)| lesson.identity == identity)?;
        is_to_resume(latest.part.saturating_sub(1), latest.is_finished).then_some(slot.key)
    }

    fn take_bookmark(&mut self, source: &LessonSource) -> Loaded {
        let packed = self.browser.tab_storage().get(BOOKMARK).unwrap_or_default();
        let save = match link::unpack(&packed, link::MAX_SAVE_BYTES).and_then(|text| Save::read(&text)) {
            Err(error @ SaveError::NeedsInterpreter) => return Err(error.into()),
            Err(_) => return Ok(None),
            Ok(save) => save,
        };
        let (view, session) = (save.view.clone(), Session::open(save));
        let Some(lesson) = self.resume_lesson(source.clone(), &view, &session)? else { return Ok(None) };
        self.browser.tab_storage().remove(BOOKMARK);
        Ok(Some(self.new_work_in(Some(lesson), session).adopted()))
    }

    pub(super) fn resume_lesson(
        &self,
        source: LessonSource,
        view: &Json,
        session: &Session,
    ) -> Result<Option<OpenLesson>, Obstacle> {
        let attempt = Attempt::resume(self.lesson_from(&source)?, view, session)?;
        Ok(attempt.map(|attempt| OpenLesson { attempt, source }))
    }

    fn begin_lesson(&mut self, lesson: Rc<Lesson>, source: LessonSource, index: usize) -> Work {
        let (attempt, session) = Attempt::begin(lesson, index);
        self.new_work_in(Some(OpenLesson { attempt, source }), session)
    }

    /// Starts a new attempt. The one so far stays under Saved work.
    pub fn restart_lesson(&mut self) {
        let Some((lesson, source)) = self.work.lesson_with_source() else { return };
        let work = self.begin_lesson(lesson, source, 0);
        self.show_by_choice(Work { link: self.work.link.without("part"), ..work.adopted() });
    }

    pub fn leave_lesson(&mut self) {
        self.open_by_choice(Target::Home);
    }

    /// Leaves the lesson, and takes its cluster and files along.
    pub fn keep_lesson_cluster(&mut self) {
        let work = self.new_work(Session::open(self.work.session.save_personal()));
        self.show_by_choice(work.adopted());
    }

    /// Notes a lesson that has been finished, and leaves one that cannot go on.
    pub(super) fn update_lesson(&mut self) {
        let Some(OpenLesson { attempt, source }) = &self.work.lesson else { return };
        if let Some(error) = attempt.failure().map(SaveError::message) {
            self.leave_lesson();
            return self.tell(vec![msg!("lesson.cannot-start"), error]);
        }
        if attempt.is_finished() && !self.progress.has(&source.identity()) {
            self.progress.add(&Progress::of(&source.identity()));
            self.store_progress();
        }
    }

    pub(super) fn import_progress(&mut self, progress: &Progress) {
        self.progress.add(progress);
        self.store_progress();
    }

    /// Adds to what is stored, which another tab may have added to as well. Says no if the storage refused.
    pub(super) fn store_progress(&mut self) -> bool {
        let storage = self.browser.storage();
        let stored = match storage.get(PROGRESS).map(|text| Progress::read(&text)).transpose() {
            Ok(stored) => stored.unwrap_or_default(),
            Err(error) => {
                self.tell(vec![msg!("page.cannot-open-progress"), error.message()]);
                return true;
            }
        };
        self.progress.add(&stored);
        let written =
            if self.progress == stored { Ok(()) } else { storage.set(PROGRESS, &self.progress.write()) };
        written.inspect_err(|error| self.saver.note_trouble(*error, None)).is_ok()
    }
}
