//! One learner's way through one lesson.

use std::rc::Rc;

use super::{Lesson, Step, probe::Since};
use crate::playground::{Save, SaveError, Session, link};

pub struct Attempt {
    pub lesson: Rc<Lesson>,
    pub index: usize,
    /// The choice that the learner committed to.
    pub guess: Option<usize>,
    pub hints_shown: usize,
    /// What each goal's probe last read. They stop changing once all are met.
    pub readings: Vec<String>,
    pub is_met: bool,
    /// None while the step's set-up is still running.
    since: Option<Since>,
    /// The step as it began, for "Show me".
    outset: Option<Save>,
}

impl Attempt {
    /// The session has yet to be pumped, with a call to [`Attempt::update`] after each go.
    pub fn begin(lesson: Rc<Lesson>) -> Result<(Attempt, Session), SaveError> {
        let mut session = match &*lesson.start {
            "" => Session::empty(),
            packed => Session::open(Save::read(&link::unpack(packed.trim(), link::MAX_LINK_BYTES)?)?),
        };
        lesson.files.iter().for_each(|(name, text)| session.workspace.write(name, text.clone()));
        Ok((Attempt::at(lesson, 0, &mut session), session))
    }

    /// The start of the step under way, with the files as they are now. [`Attempt::resume`] takes it.
    pub fn bookmark(&self, session: &Session) -> Option<Save> {
        let outset = self.outset.clone()?;
        let view = outset.view.merged(&obj! {"lesson": &self.lesson.id, "step": self.index});
        Some(Save { view, files: session.workspace.files().to_vec(), ..outset })
    }

    /// None if the bookmark is from another lesson.
    pub fn resume(lesson: Rc<Lesson>, bookmark: Save) -> Option<(Attempt, Session)> {
        let index = usize::try_from(bookmark.view.get("step").int()?)
            .ok()
            .filter(|index| *index < lesson.steps.len())?;
        (lesson.id == bookmark.view.get("lesson").str())
            .then(|| (Attempt::new(lesson, index), Session::open(bookmark)))
    }

    fn at(lesson: Rc<Lesson>, index: usize, session: &mut Session) -> Attempt {
        session.interrupt();
        session.submit(&lesson.steps[index].setup);
        session.hurry();
        Attempt::new(lesson, index)
    }

    fn new(lesson: Rc<Lesson>, index: usize) -> Attempt {
        Attempt {
            lesson,
            index,
            guess: None,
            hints_shown: 0,
            readings: Vec::new(),
            is_met: false,
            since: None,
            outset: None,
        }
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    pub fn is_last_step(&self) -> bool {
        self.index + 1 == self.lesson.steps.len()
    }

    pub fn is_setting_up(&self) -> bool {
        self.since.is_none()
    }

    pub fn awaits_guess(&self) -> bool {
        self.step().prediction.is_some() && self.guess.is_none()
    }

    pub fn next_step(&mut self, session: &mut Session) {
        if !self.is_last_step() {
            *self = Attempt::at(self.lesson.clone(), self.index + 1, session);
        }
    }

    /// Takes the goals' readings.
    pub fn update(&mut self, session: &mut Session) {
        if self.since.is_none() && !session.is_busy() {
            self.open_step(session);
        }
        let Some(since) = self.since.filter(|_| !self.is_met) else { return };
        self.readings = self.step().goals.iter().map(|goal| goal.probe.measure(session, since)).collect();
        let all_hold =
            self.step().goals.iter().zip(&self.readings).all(|(goal, actual)| goal.accepts(actual));
        self.is_met = all_hold && !self.awaits_guess();
    }

    fn open_step(&mut self, session: &mut Session) {
        let step = &self.lesson.steps[self.index];
        if !step.open.is_empty() {
            session.workspace.open(&step.open);
        }
        if let Some(index) =
            session.cluster().find_controller(&step.follow).ok().filter(|_| !step.follow.is_empty())
        {
            session.follow(&session.cluster().workers()[index].name.clone(), None);
        }
        // Back must not reach into the set-up.
        session.forget_the_past();
        self.outset = Some(session.save());
        self.since = Some(Since {
            moment: session.cluster().moment(),
            clock: session.cluster().now(),
            line: session.screen.written(),
        });
    }

    /// Goes back to where the step began, whatever was tried since.
    pub fn retry(&mut self, session: &mut Session) {
        let (Some(since), Some(outset)) = (&mut self.since, &self.outset) else { return };
        session.return_to(outset.clone());
        (since.line, self.is_met) = (session.screen.written(), false);
    }

    pub fn show_solution(&mut self, session: &mut Session) {
        self.retry(session);
        session.submit(&self.lesson.steps[self.index].solution);
        session.linger();
    }

    /// What really came of the step's prediction.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn outcome(&self, session: &Session) -> Option<String> {
        Some(self.step().prediction.as_ref()?.probe.measure(session, self.since?))
    }
}
