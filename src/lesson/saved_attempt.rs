//! An attempt as the `view` of a save holds it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{
    attempt::{Attempt, Stage},
    format::Lesson,
    log::{Log, Move},
    mark::Mark,
    start::Start,
    tally::Tally,
};
use crate::{
    api::{Json, Text},
    playground::{Save, SaveError, Session, link},
};

/// It shares its map with the fields of the [`Tally`].
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SavedAttempt {
    marks: Vec<Mark>,
    log: Option<Log>,
    start: Option<SavedStart>,
    /// Saves without `marks` have these two, for the part under way.
    #[serde(skip_serializing)]
    guess: Option<usize>,
    #[serde(skip_serializing)]
    hints_shown: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SavedStart {
    packed: Text,
    expected: Vec<Text>,
    replaces_their_cluster: bool,
}

impl Attempt {
    /// The fields of a save's `view` that [`Attempt::resume`] reads. None while the part is being set up.
    pub fn to_view(&self) -> Option<Json> {
        let tally = Json::serialized(self.tally()?);
        let start = self.start().map(|start| SavedStart {
            packed: start.packed.clone(),
            expected: start.expected.clone(),
            replaces_their_cluster: start.replaces_their_cluster,
        });
        let saved = SavedAttempt {
            marks: self.marks.clone(),
            log: self.log.clone(),
            start,
            ..SavedAttempt::default()
        };
        let attempt = Json::serialized(&saved).merged(&tally);
        Some(obj! {"lesson": &self.lesson.id, "step": self.index, "attempt": attempt})
    }

    /// Goes on where a save left off, in the session opened from it. None if the lesson has no such part, or is another.
    pub fn resume(lesson: Rc<Lesson>, view: &Json, session: &Session) -> Result<Option<Attempt>, SaveError> {
        let index = view.get("step").int().and_then(|index| usize::try_from(index).ok());
        let is_same_lesson = lesson.id == view.get("lesson").str();
        let Some(index) = index.filter(|index| is_same_lesson && *index < lesson.steps.len()) else {
            return Ok(None);
        };
        let step = &lesson.steps[index];
        let SavedAttempt { mut marks, mut log, start, guess, hints_shown } =
            view.get("attempt").deserialized().unwrap_or_default();
        if marks.len() != lesson.steps.len() {
            marks = vec![Mark::default(); lesson.steps.len()];
            marks[index] = Mark { guess, hints: hints_shown, ..Mark::default() };
        }
        for (mark, step) in marks.iter_mut().zip(&lesson.steps) {
            let choices = step.prediction.as_ref().map_or(0, |prediction| prediction.choices.len());
            mark.guess.take_if(|guess| *guess >= choices);
            mark.hints = mark.hints.min(step.hints.len());
        }
        let tally = match view.get("attempt").deserialized::<Tally>() {
            Some(tally) => tally.restored(step, session),
            None => Tally::begin(step, session),
        };
        log.iter_mut().for_each(|log| log.note(&Move::Reopen(session.cluster().moment())));
        let stage = Stage::UnderWay(start.map(SavedStart::open).transpose()?.map(Rc::new), tally);
        Ok(Some(Attempt { lesson, index, marks, stage, log, moves: 0 }))
    }
}

impl SavedStart {
    fn open(self) -> Result<Start, SaveError> {
        let SavedStart { packed, expected, replaces_their_cluster } = self;
        let save = Save::read(&link::unpack(&packed, link::MAX_SAVE_BYTES)?)?;
        Ok(Start { save, packed, expected, replaces_their_cluster })
    }
}
