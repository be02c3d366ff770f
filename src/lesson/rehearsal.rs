//! Sets a part up and plays its solution, out of sight, to see whether it works from a given cluster.
//!
//! `lesson check` does that for each part in turn. So does the page before it lets a part begin, which is why
//! Reset and Show me always work.

use super::{
    format::{Lesson, Step},
    job::Bench,
    probe::Probe,
    tally::Tally,
};
use crate::{
    api::Text,
    explain::Msg,
    playground::{FailedCommand, Save, SaveError, Session},
    sh::{self, Dialect},
};

/// Enough for "Why?" to reach back into the set-up.
const TRACE_AT_START: usize = 60;

pub struct Rehearsal {
    /// After the set-up.
    pub start: Save,
    /// After the solution.
    pub end: Session,
    /// The commands by which the solution changed the cluster.
    pub commands: Vec<Text>,
    /// The first way in which the part did not go as written.
    pub fault: Option<Msg>,
}

/// What the first part's set-up runs on.
pub async fn before_first_part(bench: &Bench, lesson: &Lesson) -> Result<Session, SaveError> {
    let mut session = match &*lesson.start {
        "" => Session::empty(),
        packed => Session::open(bench.unpack(packed).await?),
    };
    lesson.files.iter().for_each(|(name, text)| session.workspace.write(name, text.clone()));
    Ok(session)
}

/// The part as it goes for someone who has followed the solutions up to it.
pub async fn as_written(bench: &Bench, lesson: &Lesson, index: usize) -> Result<Rehearsal, SaveError> {
    let first = lesson.steps[..=index].iter().rposition(|step| !step.start.is_empty()).unwrap_or(0);
    let mut session = before_first_part(bench, lesson).await?;
    for step in &lesson.steps[first..index] {
        session = rehearse(bench, step, session).await?.end;
    }
    rehearse(bench, &lesson.steps[index], session).await
}

/// `session` is as the part before left it.
pub async fn rehearse(bench: &Bench, step: &Step, mut session: Session) -> Result<Rehearsal, SaveError> {
    if !step.start.is_empty() {
        session = Session::open(bench.unpack(&step.start).await?);
    }
    let setting_up = set_up(bench, step, &mut session).await;
    // By way of text, so that it is the very same start after a reload.
    let start = Save::read(&session.save_with_shell().write(TRACE_AT_START))?;
    let mut end = Session::open(start.clone());
    let mut tally = Tally::begin(step, &end);
    let has_solution = !step.goals.is_empty() && !step.solution.is_empty();
    let solving = if has_solution { solve(bench, step, &mut end, &mut tally).await } else { Ok(()) };
    Ok(Rehearsal { commands: tally.commands(&end), fault: setting_up.and(solving).err(), start, end })
}

async fn run(
    bench: &Bench,
    session: &mut Session,
    commands: &str,
    watch: &mut dyn FnMut(&Session),
) -> Result<(), Msg> {
    if sh::parse(commands, Dialect::Typed).is_err() {
        return Err(msg!("check.unreadable"));
    }
    if bench.run(session, commands, watch).await { Ok(()) } else { Err(msg!("check.endless")) }
}

async fn set_up(bench: &Bench, step: &Step, session: &mut Session) -> Result<(), Msg> {
    session.terminal.take_failures();
    let ran = run(bench, session, &step.setup, &mut |_| {}).await;
    let lacks_file = !step.open.is_empty() && session.workspace.text(&step.open).is_none();
    if !step.open.is_empty() {
        session.workspace.open(&step.open);
    }
    let followed = (!step.follow.is_empty()).then(|| session.cluster().find_controller(&step.follow));
    if let Some(Ok(index)) = followed {
        session.recording.follow(&session.cluster().workers()[index].name.clone(), None);
    }

    ran?;
    if let Some(failed) = session.terminal.take_failures().first() {
        return Err(msg!("check.setup", error = failed.error));
    }
    if lacks_file {
        return Err(msg!("check.no-file", file = step.open));
    }
    followed.transpose().map(drop).map_err(|error| msg!("check.setup", error = error))
}

async fn solve(bench: &Bench, step: &Step, session: &mut Session, tally: &mut Tally) -> Result<(), Msg> {
    let was_met = step.goals_hold(&tally.readings);
    let unreadable_before: Vec<&Probe> =
        step.probes().filter(|probe| probe.fault(session).is_some()).collect();
    run(bench, session, &step.solution, &mut |session| tally.watch_rules(step, session)).await?;
    tally.judge(step, session);
    tally.read(step, session);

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
    if let Some((goal, actual)) = step.unmet_goals(&tally.readings).next() {
        return Err(msg!("check.unmet", goal = goal.text.of("en"), wanted = goal.wanted(), actual = actual));
    }
    let evidence = tally.evidence.as_ref().map_or(&[][..], |evidence| &evidence.readings);
    if let Some((index, actual)) = step.failed_premises(evidence).first() {
        let premise = &step.given[*index];
        return Err(msg!(
            "check.premise",
            premise = premise.text.of("en"),
            wanted = premise.wanted(),
            actual = actual
        ));
    }
    step.other_outcome(evidence).map_or(Ok(()), |actual| Err(msg!("check.answer", actual = actual)))
}

/// A step that is about a refusal says so, with a `printed` probe for words of the error.
pub fn first_unexpected(step: &Step, failures: Vec<FailedCommand>) -> Option<FailedCommand> {
    let is_expected = |failed: &FailedCommand| {
        step.probes().any(|probe| matches!(probe, Probe::Printed(words) if failed.error.contains(&**words)))
    };
    failures.into_iter().find(|failed| !is_expected(failed))
}
