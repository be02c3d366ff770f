//! What must hold once the faults are over.

use std::fmt;

use super::{faults, finding::Finding, trial::Trial};
use crate::api::{Millis, Object, time::MINUTE};

/// A timer that is further off than this is not waited for.
const LONGEST_TIMER: Millis = 10 * MINUTE;

/// The children that the operator keeps when nothing goes wrong.
pub enum Expected {
    Children(Vec<Object>),
    /// It makes or deletes some as time passes, as a CronJob does.
    Varying,
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Expected::Children(children) => {
                write!(f, "Children that it keeps without faults: {}.", children.len())
            }
            Expected::Varying => write!(f, "Its children come and go with time, so they were not counted."),
        }
    }
}

/// Also brings the trial to where the runs start from.
pub async fn learn(trial: &mut Trial) -> Result<Expected, Finding> {
    trial.delay_watches(0);
    trial.restart();
    trial.come_to_rest().await?;

    // What is there may have been left by an earlier version of the script, so it is what it makes anew that counts.
    let as_found = trial.clone();
    faults::start_from_nothing(trial).await?;
    let children = trial.live_children();
    await_timers(trial).await?;
    if compare(&children, &trial.live_children()).is_err() {
        return Ok(Expected::Varying);
    }
    // A run that need not begin with all that is easier to follow.
    if compare(&children, &as_found.live_children()).is_ok() {
        *trial = as_found;
    }
    Ok(Expected::Children(children))
}

pub async fn judge(trial: &mut Trial, expected: &Expected) -> Result<(), Finding> {
    trial.come_to_rest().await?;
    await_timers(trial).await?;
    if let Expected::Children(children) = expected {
        compare(children, &trial.live_children())?;
    }
    check_nothing_is_left_to_do(trial).await?;
    check_nothing_is_left_behind(trial).await
}

/// An operator that polls may heal at its next timer.
async fn await_timers(trial: &mut Trial) -> Result<(), Finding> {
    let left = trial.last_timer().map(|at| at - trial.cluster.now());
    if let Some(left) = left.filter(|left| *left <= LONGEST_TIMER) {
        trial.run(left).await?;
        trial.come_to_rest().await?;
    }
    Ok(())
}

/// By their number of each kind, since their names may be generated.
fn compare(expected: &[Object], found: &[Object]) -> Result<(), Finding> {
    for child in expected.iter().chain(found) {
        let count =
            |children: &[Object]| children.iter().filter(|other| other.kind() == child.kind()).count();
        let (kind, expected, found) = (child.key().short_kind(), count(expected), count(found));
        if found < expected {
            return Err(Finding::TooFew { kind, expected, found });
        }
        if found > expected {
            return Err(Finding::TooMany { kind, expected, found });
        }
    }
    Ok(())
}

/// A restart reconciles everything, so it brings out work that was missed. A second one shows if that never ends.
async fn check_nothing_is_left_to_do(trial: &mut Trial) -> Result<(), Finding> {
    let mut missed = None;
    loop {
        let before = trial.writing_passes;
        trial.restart();
        trial.run(0).await?;
        match (trial.last_write.clone().filter(|_| trial.writing_passes > before), missed) {
            (None, None) => return Ok(()),
            (None, Some(write)) => return Err(Finding::Missed(write)),
            (Some(write), Some(_)) => return Err(Finding::NotIdempotent(write)),
            (write, None) => missed = write,
        }
        trial.come_to_rest().await?;
    }
}

async fn check_nothing_is_left_behind(trial: &mut Trial) -> Result<(), Finding> {
    let children = trial.children();
    for resource in trial.resources.clone() {
        faults::delete_resource(trial, resource.key()).await?;
    }
    trial.come_to_rest().await?;
    let is_left =
        |child: &&Object| trial.cluster.store().get(child.key()).is_some_and(|it| it.uid() == child.uid());
    children.iter().find(is_left).map_or(Ok(()), |child| Err(Finding::LeftBehind(child.key().clone())))
}
