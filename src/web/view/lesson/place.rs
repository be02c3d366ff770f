//! Where the learner is: all that the lesson's panel is drawn from.

use std::rc::Rc;

use yew::Html;

use super::prose::{Context, prose};
use crate::{
    api::{Millis, Text},
    lesson::{self, Attempt, Lesson, Mark, Step, Verdict, Words},
    playground::Address,
    web::state::State,
};

/// A lesson never changes once it is read, so it is the same if it is the very same one.
pub struct SameLesson(pub Rc<Lesson>);

impl PartialEq for SameLesson {
    fn eq(&self, other: &SameLesson) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(PartialEq)]
pub struct Place {
    pub lesson: SameLesson,
    /// In the course, counted from 1.
    pub number: Option<usize>,
    pub is_challenge: bool,
    /// On the short path, counted from 0.
    pub place_on_path: Option<usize>,
    pub part: usize,
    pub is_setting_up: bool,
    pub has_lessons_own_cluster: bool,
    pub mark: Mark,
    pub readings: Vec<String>,
    pub broken_at: Option<Millis>,
    pub verdict: Option<Verdict>,
    pub is_finished: bool,
    /// The verdict is of a later moment than the one on show.
    pub is_looking_back: bool,
    pub term: Option<String>,
    pub language: &'static str,
    /// The answer that a presenter's clicker is on.
    pub clicker_choice: Option<usize>,
    /// The address of the lesson that comes next in the course.
    pub next_lesson: Option<String>,
    /// Those of the address, which a link to another lesson keeps.
    pub settings: Address,
    pub is_embedded: bool,
}

impl Place {
    pub fn of(attempt: &Attempt, state: &State) -> Place {
        let (tally, verdict) = (attempt.tally(), attempt.verdict());
        let built_in = state.tab.work.built_in_lesson();
        Place {
            lesson: SameLesson(attempt.lesson.clone()),
            number: built_in
                .and_then(|own| lesson::course().position(|(_, name)| *own == name))
                .map(|at| at + 1),
            is_challenge: built_in
                .is_some_and(|own| lesson::course().any(|it| it == (lesson::CHALLENGES, own))),
            place_on_path: state.place_on_path(),
            part: attempt.index,
            is_setting_up: attempt.is_setting_up(),
            has_lessons_own_cluster: attempt.start().is_some_and(|start| start.replaces_their_cluster),
            mark: attempt.mark().clone(),
            readings: tally.map(|tally| tally.readings.clone()).unwrap_or_default(),
            broken_at: tally.and_then(|tally| tally.broken_at),
            is_looking_back: verdict.is_some() && state.session().recording.is_in_the_past(),
            verdict,
            is_finished: attempt.is_finished(),
            term: state.part.term.clone(),
            language: state.settings.language,
            clicker_choice: state.settings.is_presenting.then_some(state.part.clicker.choice),
            next_lesson: state.next_lesson().map(|address| format!("#{address}")),
            settings: state.tab.address_with(&Address::default()),
            is_embedded: state.tab.is_embedded(),
        }
    }

    pub fn step(&self) -> &Step {
        &self.lesson.0.steps[self.part]
    }

    pub fn is_last_part(&self) -> bool {
        self.part + 1 == self.lesson.0.steps.len()
    }

    pub fn prose(&self, words: &Words) -> Html {
        self.prose_with(words, &[])
    }

    pub fn prose_with(&self, words: &Words, values: &[(Text, String)]) -> Html {
        prose(
            &words.of(self.language),
            &Context { term: self.term.as_deref(), settings: &self.settings, values },
        )
    }
}
