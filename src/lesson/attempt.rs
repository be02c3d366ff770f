//! One learner's way through one lesson.
//!
//! All that they do comes through [`Attempt::perform`], and all that the engine does through [`Attempt::turn`].
//! So the log of an attempt is enough to make it again, which is how homework is graded.

use std::rc::Rc;

use super::{
    format::{Lesson, Step},
    job::Job,
    log::{Log, Move},
    mark::{Mark, Outcome},
    start::Start,
    tally::Tally,
    verdict::Verdict,
};
use crate::playground::{Pumped, Save, SaveError, Session};

pub struct Attempt {
    pub lesson: Rc<Lesson>,
    pub index: usize,
    /// One for each part.
    pub marks: Vec<Mark>,
    pub(super) stage: Stage,
    /// None if the attempt was saved by a release that kept none.
    pub(super) log: Option<Log>,
    /// How many moves it has had since it was opened.
    pub(super) moves: u64,
}

pub(super) enum Stage {
    /// With the moves that have come in the meantime.
    SettingUp(Job<Result<Start, SaveError>>, Vec<Move>),
    /// The start is missing from the saves of releases that did not make sure of it.
    UnderWay(Option<Rc<Start>>, Tally),
    /// The lesson holds a damaged save.
    Failed(SaveError),
}

impl Attempt {
    /// The session is empty until the part has been set up, which takes some turns.
    pub fn begin(lesson: Rc<Lesson>, index: usize) -> (Attempt, Session) {
        let attempt = Attempt {
            stage: Stage::SettingUp(Start::find(lesson.clone(), index, None), Vec::new()),
            marks: vec![Mark::default(); lesson.steps.len()],
            log: Some(Log::from_part(index)),
            moves: 0,
            lesson,
            index,
        };
        (attempt, Session::empty())
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    pub fn mark(&self) -> &Mark {
        &self.marks[self.index]
    }

    /// None until the part is set up.
    pub fn tally(&self) -> Option<&Tally> {
        if let Stage::UnderWay(_, tally) = &self.stage { Some(tally) } else { None }
    }

    pub fn start(&self) -> Option<&Start> {
        if let Stage::UnderWay(start, _) = &self.stage { start.as_deref() } else { None }
    }

    pub fn failure(&self) -> Option<&SaveError> {
        if let Stage::Failed(error) = &self.stage { Some(error) } else { None }
    }

    /// None until the goals are met.
    pub fn verdict(&self) -> Option<Verdict> {
        Verdict::of(self.step(), self.tally()?, self.start().map_or(&[], |start| &start.expected))
    }

    /// The goals are met, and the verdict is no longer pending.
    pub fn has_verdict(&self) -> bool {
        self.verdict().is_some_and(|verdict| verdict != Verdict::Pending)
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn is_setting_up(&self) -> bool {
        self.tally().is_none()
    }

    pub fn is_met(&self) -> bool {
        self.tally().is_some_and(|tally| tally.is_met)
    }

    pub fn is_last_step(&self) -> bool {
        self.index + 1 == self.lesson.steps.len()
    }

    /// In an assignment a part can be skipped and come back to, so it is not the last part that counts.
    pub fn is_finished(&self) -> bool {
        match self.lesson.is_assignment() {
            true => self.marks.iter().all(|mark| matches!(mark.outcome, Outcome::Met | Outcome::Read)),
            false => self.is_met() && self.is_last_step(),
        }
    }

    pub fn awaits_guess(&self) -> bool {
        self.step().prediction.is_some() && self.mark().guess.is_none()
    }

    /// The file of the site that the set-up or a command is waiting for.
    pub fn needed_asset(&self, session: &Session) -> Option<&'static str> {
        match &self.stage {
            Stage::SettingUp(job, _) => job.needed_asset(),
            _ => session.terminal.needed_asset(),
        }
    }

    pub fn provide(&mut self, session: &mut Session, path: &str, text: &str) {
        match &mut self.stage {
            Stage::SettingUp(job, _) => job.provide(text),
            _ => session.provide(path, text),
        }
    }

    pub fn perform(&mut self, session: &mut Session, what: &Move) {
        let start = match &mut self.stage {
            Stage::UnderWay(start, _) => start.clone(),
            // A second Next is the rest of a double click.
            Stage::SettingUp(_, waiting) if !matches!(what, Move::Next | Move::GoTo(_)) => {
                return waiting.push(what.clone());
            }
            _ => return,
        };
        self.moves += 1;
        self.log.iter_mut().for_each(|log| log.note(what));
        let (lesson, history) = (self.lesson.clone(), HistoryWatch::of(session));
        let (step, mark) = (&lesson.steps[self.index], &mut self.marks[self.index]);
        match (what, start) {
            (Move::Do(input), _) => session.perform(input),
            (Move::Predict(choice), _) => {
                let choices = step.prediction.as_ref().map_or(0, |prediction| prediction.choices.len());
                mark.guess = mark.guess.or(Some(*choice).filter(|choice| *choice < choices));
            }
            (Move::Hint, _) => mark.hints = (mark.hints + 1).min(step.hints.len()),
            (Move::Reset | Move::ShowMe, None) => self.set_up(session, None, vec![what.clone()]),
            (Move::Reset, Some(start)) => {
                mark.resets += 1;
                self.try_from(session, start);
            }
            (Move::ShowMe, Some(start)) => {
                self.try_from(session, start);
                self.show(session, &step.solution);
            }
            (Move::ShowCommand(command), _) => self.show(session, command),
            (Move::Next | Move::GoTo(_), _) => {
                if let Some(index) = lesson.part_after(self.index, what) {
                    let theirs =
                        Save { cluster: session.recording.latest_cluster(), ..session.save_with_shell() };
                    self.index = index;
                    self.set_up(session, Some(theirs), Vec::new());
                }
            }
            (Move::Reopen(moment), _) => session.reopen_at(*moment),
            (Move::HandIn, _) => {}
        }
        self.watch(session, history);
    }

    /// Works for as long as `has_time` allows, and then brings the readings up to date.
    pub fn pump(&mut self, session: &mut Session, has_time: &mut dyn FnMut() -> bool) -> Pumped {
        let mut pumped = self.turn(session);
        while pumped == Pumped::Busy && has_time() {
            pumped = self.turn(session);
        }
        if let Stage::UnderWay(_, tally) = &mut self.stage {
            tally.read(&self.lesson.steps[self.index], session);
        }
        pumped
    }

    pub(super) fn turn(&mut self, session: &mut Session) -> Pumped {
        let (job, waiting) = match &mut self.stage {
            Stage::SettingUp(job, waiting) => (job, waiting),
            Stage::Failed(_) => return Pumped::Idle,
            Stage::UnderWay(..) => {
                let history = HistoryWatch::of(session);
                let pumped = session.turn();
                self.log.iter_mut().for_each(|log| log.note_turn(pumped == Pumped::Idle));
                self.watch(session, history);
                return pumped;
            }
        };
        match job.advance() {
            Some(Ok(start)) => {
                let waiting = std::mem::take(waiting);
                self.open_part(session, start, &waiting);
            }
            Some(Err(error)) => self.stage = Stage::Failed(error),
            None if job.needed_asset().is_some() => return Pumped::Idle,
            None => {}
        }
        Pumped::Busy
    }

    fn set_up(&mut self, session: &mut Session, theirs: Option<Save>, waiting: Vec<Move>) {
        session.interrupt();
        self.stage = Stage::SettingUp(Start::find(self.lesson.clone(), self.index, theirs), waiting);
    }

    fn open_part(&mut self, session: &mut Session, start: Start, waiting: &[Move]) {
        session.terminal.screen.clear();
        self.try_from(session, Rc::new(start));
        self.log.iter_mut().for_each(|log| log.note_turn(true));
        self.watch(session, HistoryWatch::of(session));
        waiting.iter().for_each(|what| self.perform(session, what));
    }

    fn try_from(&mut self, session: &mut Session, start: Rc<Start>) {
        session.return_to(start.save.clone());
        self.stage = Stage::UnderWay(Some(start), Tally::begin(self.step(), session));
    }

    fn show(&mut self, session: &mut Session, commands: &str) {
        self.marks[self.index].note(Outcome::Shown);
        session.submit(commands);
        session.player.linger();
    }

    /// Follows every move and every turn.
    fn watch(&mut self, session: &Session, history: HistoryWatch) {
        let awaits_guess = self.awaits_guess();
        let Stage::UnderWay(_, tally) = &mut self.stage else { return };
        let step = &self.lesson.steps[self.index];
        if history.was_replaced(session) {
            tally.drop_evidence();
        }
        tally.watch_rules(step, session);
        if !awaits_guess {
            tally.judge(step, session);
        }
        self.marks[self.index].note(match () {
            _ if step.goals.is_empty() => Outcome::Read,
            _ if tally.is_met => Outcome::Met,
            _ if tally.broken_at.is_some() => Outcome::RuleBroken,
            _ => Outcome::NotMet,
        });
    }
}

/// Tells whether what happens next takes the place of a recorded future.
struct HistoryWatch {
    end: u64,
    changes: u64,
}

impl HistoryWatch {
    fn of(session: &Session) -> HistoryWatch {
        HistoryWatch { end: session.recording.history().end(), changes: session.recording.changes() }
    }

    /// A history that only goes on has one more moment for each change.
    fn was_replaced(&self, session: &Session) -> bool {
        let now = HistoryWatch::of(session);
        now.end + self.changes != self.end + now.changes
    }
}
