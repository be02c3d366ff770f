//! Makes an assignment: the same lesson without its solutions, answers and explanations.

use std::rc::Rc;

use crate::{
    api::{Json, Text, names},
    lesson::{
        check::Checker,
        field::Mistake,
        format::Lesson,
        job::{Bench, Job},
        rehearsal,
    },
    manifest::to_yaml,
    playground::{SaveError, link},
};

/// The fields that have no bearing on what happens, so that a teacher can reword them after setting the work.
const WORDING: [&str; 7] = ["title", "panels", "say", "question", "text", "hints", "why"];
/// The fields of a step that students get as they are.
const HANDED_OUT: [&str; 6] = ["panels", "open", "follow", "say", "goals", "hints"];

/// The same for a lesson and its assignment, and for no lesson that would be graded otherwise.
pub fn fingerprint(lesson: &Lesson) -> Text {
    let of_document = || names::suffix(names::hash(&without_wording(&lesson.document).to_string(), 0), 12);
    lesson.assignment_of.clone().unwrap_or_else(|| of_document().into())
}

fn without_wording(value: &Json) -> Json {
    match value {
        Json::List(_) => value.items().iter().map(without_wording).collect(),
        Json::Map(_) => {
            let kept = value.entries().iter().filter(|(key, _)| !WORDING.contains(&&**key));
            Json::from_entries(kept.map(|(key, value)| (key.clone(), without_wording(value))).collect())
        }
        _ => value.clone(),
    }
}

/// The text of the assignment's file. A lesson with a mistake in it gets none.
pub fn assign(lesson: Rc<Lesson>, checker: Checker) -> Job<Result<String, Mistake>> {
    Job::new(move |bench| async move {
        if lesson.is_assignment() {
            return Err(Mistake { line: 1, says: msg!("check.is-assignment") });
        }
        checker.check_on(&bench, &lesson).await?;
        write(&bench, &lesson).await.map_err(|error| Mistake { line: 1, says: error.message() })
    })
}

/// Without the solutions nothing leads from one part to the next, so each brings the cluster that it starts from.
pub(super) async fn write(bench: &Bench, lesson: &Lesson) -> Result<String, SaveError> {
    let mut session = rehearsal::before_first_part(bench, lesson).await?;
    let mut steps = Vec::new();
    for (step, written) in lesson.steps.iter().zip(lesson.document.get("steps").items()) {
        let played = rehearsal::rehearse(bench, step, session).await?;
        // The trace would give the commands of the solution before.
        let start = link::pack(&played.start.write(0));
        let prediction = step.prediction.as_ref().map(|prediction| {
            let choices: Json =
                prediction.choices.iter().map(|choice| obj! {"text": &choice.text.0}).collect();
            obj! {"question": &prediction.question.0, "choices": choices}
        });
        let kept = written.entries().iter().filter(|(key, _)| HANDED_OUT.contains(&&**key));
        steps.push(
            Json::from_entries(kept.cloned().collect()).with("start", start).with("predict", prediction),
        );
        session = played.end;
    }
    let head = obj! {"id": &lesson.id, "title": &lesson.title.0, "assignment": fingerprint(lesson)};
    Ok(format!("lesson: 1\n{}{}", to_yaml(&head), to_yaml(&obj! {"steps": steps})))
}
