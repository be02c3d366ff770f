//! Grades a submission by making its moves again, on the teacher's own copy of the lesson.

use std::{cell::OnceCell, rc::Rc};

use super::{assignment, submission::Submission};
use crate::{
    explain::Msg,
    lesson::{
        attempt::Attempt,
        format::Lesson,
        job::{Bench, Job},
        log::Move,
        mark::Mark,
    },
    playground::{Pumped, Session},
    script,
};

/// The replay of a submission stops after this much work, so that it cannot hold up the others.
/// A turn counts for one, and for one more for each [`OBJECTS_PER_EFFORT`] that a probe may have to go through.
const MAX_EFFORT: usize = 500_000;
const OBJECTS_PER_EFFORT: usize = 100;

pub struct AnswerKey {
    pub lesson: Rc<Lesson>,
    /// Made when the first submission of it comes.
    assignment: OnceCell<Rc<Lesson>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Graded {
    pub marks: Vec<Mark>,
    /// Why the marks are of only the first part of the work, if they are.
    pub why_incomplete: Option<Msg>,
}

/// Why a submission has no marks.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Damaged(Msg),
    /// It is of another lesson.
    Foreign(Msg),
}

impl Refusal {
    pub fn message(&self) -> &Msg {
        let (Refusal::Damaged(message) | Refusal::Foreign(message)) = self;
        message
    }
}

impl AnswerKey {
    pub fn new(lesson: Rc<Lesson>) -> Rc<AnswerKey> {
        Rc::new(AnswerKey { lesson, assignment: OnceCell::new() })
    }

    pub fn is_source_of(&self, assignment: &Lesson) -> bool {
        !self.lesson.is_assignment()
            && assignment.assignment_of == Some(assignment::fingerprint(&self.lesson))
    }

    /// How many of the submissions this lesson can grade.
    pub fn count_fitting(lesson: &Lesson, submissions: &[&Submission]) -> usize {
        let fingerprint = assignment::fingerprint(lesson);
        let fits =
            |it: &Submission| it.fingerprint == fingerprint && (it.is_assignment || !lesson.is_assignment());
        submissions.iter().filter(|submission| fits(submission)).count()
    }

    pub fn grade(self: &Rc<Self>, submission: &Rc<Submission>) -> Job<Result<Graded, Refusal>> {
        let (key, submission) = (self.clone(), submission.clone());
        Job::new(move |bench| async move {
            let Replay { attempt, effort, .. } = key.replay(&bench, &submission, None).await?;
            let stopped = (effort > MAX_EFFORT).then(|| msg!("grade.stopped", part = attempt.index + 1));
            let why_incomplete = stopped.or(submission.is_cut.then(|| msg!("grade.cut")));
            Ok(Graded { marks: attempt.marks, why_incomplete })
        })
    }

    /// The student's attempt and session as they last left this part, with its history.
    pub fn rerun(
        self: &Rc<Self>,
        submission: &Rc<Submission>,
        part: usize,
    ) -> Job<Result<(Attempt, Session), Refusal>> {
        let (key, submission) = (self.clone(), submission.clone());
        Job::new(move |bench| async move {
            let Replay { attempt, session, .. } = key.replay(&bench, &submission, Some(part)).await?;
            Ok((attempt, session))
        })
    }

    /// The lesson as the student had it.
    async fn lesson_of(&self, bench: &Bench, submission: &Submission) -> Result<Rc<Lesson>, Refusal> {
        if AnswerKey::count_fitting(&self.lesson, &[submission]) == 0 {
            return Err(Refusal::Foreign(match submission.lesson == self.lesson.id {
                true => msg!("grade.other-version", lesson = submission.lesson),
                false => msg!("grade.other-lesson", lesson = submission.lesson),
            }));
        }
        if submission.is_assignment == self.lesson.is_assignment() {
            return Ok(self.lesson.clone());
        }
        if let Some(assignment) = self.assignment.get() {
            return Ok(assignment.clone());
        }
        let text =
            assignment::write(bench, &self.lesson).await.map_err(|it| Refusal::Damaged(it.message()))?;
        let assignment = Lesson::parse(&text).map_err(|mistake| Refusal::Damaged(mistake.says))?;
        Ok(self.assignment.get_or_init(|| Rc::new(assignment)).clone())
    }

    async fn replay(
        &self,
        bench: &Bench,
        submission: &Submission,
        until_part: Option<usize>,
    ) -> Result<Replay, Refusal> {
        let lesson = self.lesson_of(bench, submission).await?;
        let first = submission.first_part.checked_sub(1).filter(|index| *index < lesson.steps.len());
        let no_such_part = || msg!("lesson.no-part", part = submission.first_part, n = lesson.steps.len());
        let first = first.ok_or_else(|| Refusal::Damaged(no_such_part()))?;
        // To wait for it half way would take turns that the student's commands did not take.
        if !script::is_installed() {
            bench.fetch(script::INTERPRETER).await;
        }
        let last_move = until_part.and_then(|part| last_move_in(part, first, &lesson, submission));
        let (mut attempt, session) = Attempt::begin(lesson, first);
        attempt.log = None;
        let mut replay = Replay { attempt, session, effort: 0 };
        for (position, entry) in submission.moves.iter().enumerate() {
            for _ in 0..=entry.again {
                replay.wait(bench, entry.after).await;
                if entry.what == Move::HandIn || last_move == Some(position) || replay.effort > MAX_EFFORT {
                    return replay.unless_failed();
                }
                replay.attempt.perform(&mut replay.session, &entry.what);
            }
        }
        replay.unless_failed()
    }
}

/// The position of the last move that was made in this part, which is the one that left it or handed in.
fn last_move_in(part: usize, first_part: usize, lesson: &Lesson, submission: &Submission) -> Option<usize> {
    let (mut index, mut last) = (first_part, None);
    for (position, entry) in submission.moves.iter().enumerate() {
        last = if index == part { Some(position) } else { last };
        index = lesson.part_after(index, &entry.what).unwrap_or(index);
    }
    last
}

struct Replay {
    attempt: Attempt,
    session: Session,
    effort: usize,
}

impl Replay {
    /// Lets the part be set up, and the engine then take this many turns, or else all that it has use for.
    async fn wait(&mut self, bench: &Bench, turns: Option<u32>) {
        while self.attempt.is_setting_up() && self.turn(bench).await {}
        self.spend(bench).await;
        for _ in 0..turns.unwrap_or(u32::MAX) {
            if !self.turn(bench).await {
                break;
            }
        }
    }

    /// Says whether there was anything to do, and effort left to do it.
    async fn turn(&mut self, bench: &Bench) -> bool {
        if self.effort > MAX_EFFORT {
            return false;
        }
        if self.attempt.turn(&mut self.session) != Pumped::Idle {
            self.spend(bench).await;
            return true;
        }
        let Some(path) = self.attempt.needed_asset(&self.session) else { return false };
        self.attempt.provide(&mut self.session, path, &bench.fetch(path).await);
        true
    }

    async fn spend(&mut self, bench: &Bench) {
        self.effort += 1 + self.session.cluster().store().size() / OBJECTS_PER_EFFORT;
        bench.pause().await;
    }

    fn unless_failed(self) -> Result<Replay, Refusal> {
        match self.attempt.failure() {
            Some(error) => Err(Refusal::Damaged(error.message())),
            None => Ok(self),
        }
    }
}
