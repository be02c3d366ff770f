//! Plays a lesson's solutions, to see that it teaches what the engine really does.

use std::rc::Rc;

use super::{
    Attempt, Lesson, Mistake, Step, Words, commonmark,
    markdown::{self, Node},
    probe::Probe,
};
use crate::{
    explain::{Catalogue, Msg},
    playground::{FailedCommand, Save, Session},
    sh::{self, Dialect},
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
    for text in words.versions() {
        let nodes = commonmark::parse(&text);
        if let Some(term) = markdown::terms(&nodes).find(|term| !Catalogue::knows(&format!("term.{term}"))) {
            return Err(msg!("check.term", term = term));
        }
    }
    Ok(())
}

fn play(step: &Step, attempt: &mut Attempt, session: &mut Session) -> Result<(), Msg> {
    if [&step.setup, &step.solution].iter().any(|commands| sh::parse(commands, Dialect::Typed).is_err()) {
        return Err(msg!("check.unreadable"));
    }
    set_up(step, session)?;
    attempt.guess = Some(0);
    attempt.update(session);
    let outset = session.save();
    if !step.goals.is_empty() {
        solve(step, attempt, session)?;
    }
    check_snippets(step, &[outset, session.save()])
}

fn set_up(step: &Step, session: &mut Session) -> Result<(), Msg> {
    if !session.finish() {
        return Err(msg!("check.endless"));
    }
    if let Some(failed) = session.terminal.take_failures().first() {
        return Err(msg!("check.setup", error = failed.error));
    }
    if !step.open.is_empty() && session.workspace.text(&step.open).is_none() {
        return Err(msg!("check.no-file", file = step.open));
    }
    if !step.follow.is_empty() {
        session
            .cluster()
            .find_controller(&step.follow)
            .map_err(|error| msg!("check.setup", error = error))?;
    }
    Ok(())
}

fn probes(step: &Step) -> impl Iterator<Item = &Probe> {
    step.goals
        .iter()
        .map(|goal| &goal.probe)
        .chain(step.prediction.iter().map(|prediction| &prediction.probe))
}

fn solve(step: &Step, attempt: &mut Attempt, session: &mut Session) -> Result<(), Msg> {
    let was_met = attempt.is_met;
    let unreadable_before: Vec<&Probe> =
        probes(step).filter(|probe| probe.fault(session).is_some()).collect();
    attempt.show_solution(session);
    if !session.finish() {
        return Err(msg!("check.endless"));
    }
    attempt.update(session);
    // The solution may define the kind that a probe reads, or remove it, so it need only work at one end.
    if let Some(error) = unreadable_before.iter().find_map(|probe| probe.fault(session)) {
        return Err(msg!("check.probe", error = error));
    }
    if was_met {
        return Err(msg!("check.already-met"));
    }
    if let Some(failed) = first_unexpected(step, session.terminal.take_failures()) {
        return Err(msg!("check.solution", command = failed.command, error = failed.error));
    }
    if let Some((goal, actual)) =
        step.goals.iter().zip(&attempt.readings).find(|(goal, actual)| !goal.accepts(actual))
    {
        return Err(msg!("check.unmet", goal = goal.text.of("en"), wanted = goal.wanted(), actual = actual));
    }
    match step.prediction.as_ref().zip(attempt.outcome(session)) {
        Some((prediction, actual)) if *prediction.choices[prediction.answer].1 != *actual => {
            Err(msg!("check.answer", actual = actual))
        }
        _ => Ok(()),
    }
}

/// A step that is about a refusal says so, with a `printed` probe for words of the error.
fn first_unexpected(step: &Step, failures: Vec<FailedCommand>) -> Option<FailedCommand> {
    let is_expected = |failed: &FailedCommand| {
        probes(step).any(|probe| matches!(probe, Probe::Printed(words) if failed.error.contains(&**words)))
    };
    failures.into_iter().find(|failed| !is_expected(failed))
}

/// The commands that get a Run button must work, in their order, from one of `starts`.
fn check_snippets(step: &Step, starts: &[Save]) -> Result<(), Msg> {
    let failure_from = |start: &Save, snippets: &[String]| {
        let mut session = Session::open(start.clone());
        for snippet in snippets {
            session.run_to_end(snippet);
            session.interrupt();
            session.run_to_end("sim settle");
        }
        first_unexpected(step, session.terminal.take_failures())
    };
    for text in step.say.versions() {
        let runnable = |node: &Node| match node {
            Node::Snippet { text, is_runnable: true } => Some(text.clone()),
            _ => None,
        };
        let nodes = commonmark::parse(&text);
        let snippets: Vec<String> = markdown::descendants(&nodes).into_iter().filter_map(runnable).collect();
        let failures: Option<Vec<FailedCommand>> =
            starts.iter().map(|start| failure_from(start, &snippets)).collect();
        if let Some(failed) = failures.iter().flatten().next() {
            return Err(msg!("check.snippet", command = failed.command, error = failed.error));
        }
    }
    Ok(())
}
