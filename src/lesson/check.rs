//! Plays a lesson's solutions, to see that it teaches what the engine really does.

use std::rc::Rc;

use super::{Attempt, Lesson, Mistake, Step, Words, markdown};
use crate::{
    explain::{Catalogue, Msg},
    playground::{Line, Session},
    shell::{Stream, line},
};

/// Every text must be there in each of `languages`.
pub fn check(text: &str, languages: &[String]) -> Result<Lesson, Mistake> {
    let lesson = Rc::new(Lesson::parse(text)?);
    check_words(&lesson.title, languages).map_err(|says| Mistake { line: 1, says })?;
    let (mut attempt, mut session) =
        Attempt::begin(lesson.clone()).map_err(|error| Mistake { line: 1, says: error.message() })?;
    for step in &lesson.steps {
        let worded = texts(step).try_for_each(|words| check_words(words, languages));
        worded
            .and_then(|()| play(step, &mut attempt, &mut session))
            .map_err(|says| Mistake { line: step.line, says })?;
        attempt.next_step(&mut session);
    }
    Ok(Lesson::clone(&lesson))
}

fn texts(step: &Step) -> impl Iterator<Item = &Words> {
    let asked = step
        .prediction
        .iter()
        .flat_map(|prediction| prediction.choices.iter().map(|(text, _)| text).chain([&prediction.question]));
    [&step.say, &step.why]
        .into_iter()
        .chain(&step.hints)
        .chain(step.goals.iter().map(|goal| &goal.text))
        .chain(asked)
}

fn check_words(words: &Words, languages: &[String]) -> Result<(), Msg> {
    // A number, or something in backticks, reads the same everywhere.
    let english = words.of("en");
    let is_prose = english.split('`').step_by(2).any(|outside| outside.contains(char::is_alphabetic));
    let has = |language: &String| {
        words.0.find(language).is_some_and(|text| !text.is_empty()) || language == "en" && !words.0.is_map()
    };
    if let Some(language) = languages.iter().find(|language| is_prose && !has(language)) {
        return Err(msg!(
            "check.untranslated",
            language = language,
            text = english.chars().take(40).collect::<String>()
        ));
    }
    let versions = words.0.entries().iter().map(|(_, text)| text.plain()).chain([english]);
    let mut terms = versions.flat_map(|text| markdown::terms(&text));
    terms
        .find(|term| !Catalogue::knows(&format!("term.{term}")))
        .map_or(Ok(()), |term| Err(msg!("check.term", term = term)))
}

fn play(step: &Step, attempt: &mut Attempt, session: &mut Session) -> Result<(), Msg> {
    if [&step.setup, &step.solution].iter().any(|commands| line::parse(commands).is_err()) {
        return Err(msg!("check.unreadable"));
    }
    let before = session.screen.written();
    if !session.finish() {
        return Err(msg!("check.endless"));
    }
    if let Some(error) = errors(session, before).next() {
        return Err(msg!("check.setup", error = error));
    }
    if !step.follow.is_empty() {
        session
            .cluster()
            .find_controller(&step.follow)
            .map_err(|error| msg!("check.setup", error = error))?;
    }
    attempt.guess = Some(0);
    attempt.update(session);
    if step.goals.is_empty() {
        return Ok(());
    }
    if attempt.is_met {
        return Err(msg!("check.already-met"));
    }
    let before = session.screen.written();
    attempt.show_solution(session);
    if !session.finish() {
        return Err(msg!("check.endless"));
    }
    attempt.update(session);
    if let Some((goal, actual)) =
        step.goals.iter().zip(&attempt.readings).find(|(goal, actual)| !goal.accepts(actual))
    {
        let errors = errors(session, before).collect::<Vec<_>>().join(" ");
        return Err(msg!(
            "check.unmet",
            goal = goal.text.of("en"),
            wanted = goal.wanted(),
            actual = actual,
            errors = errors
        ));
    }
    match step.prediction.as_ref().zip(attempt.outcome(session)) {
        Some((prediction, actual)) if *prediction.choices[prediction.answer].1 != *actual => {
            Err(msg!("check.answer", actual = actual))
        }
        _ => Ok(()),
    }
}

fn errors(session: &Session, since: usize) -> impl Iterator<Item = &str> {
    session.screen.lines().filter(move |(number, _)| *number >= since).filter_map(|(_, line)| match line {
        Line::Output(Stream::Err, text)
            if !text.starts_with("Warning") && !text.starts_with("No resources") =>
        {
            Some(&**text)
        }
        _ => None,
    })
}
