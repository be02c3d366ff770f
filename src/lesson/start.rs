//! Where a part begins: a cluster from which its solution is known to work.

use std::rc::Rc;

use super::{
    format::Lesson,
    job::{Bench, Job},
    rehearsal::{self, Rehearsal},
};
use crate::{
    api::Text,
    playground::{Save, SaveError, Session, link},
};

/// A learner who has left more objects than this is not kept waiting while a solution is tried on them.
const MAX_OBJECTS_TRIED: usize = 2000;

pub struct Start {
    pub save: Save,
    /// The same, as every save of the attempt holds it.
    pub packed: Text,
    /// The commands by which the solution changes the cluster from here.
    pub expected: Vec<Text>,
    /// The learner's cluster would not do, so this is the lesson's own.
    pub replaces_their_cluster: bool,
}

impl Start {
    /// `theirs` is what the learner made of the part before. The part goes on from that if it works from there.
    pub fn find(lesson: Rc<Lesson>, index: usize, theirs: Option<Save>) -> Job<Result<Start, SaveError>> {
        Job::new(move |bench| async move { choose(&bench, &lesson, index, theirs).await })
    }

    fn of(rehearsal: Rehearsal, replaces_their_cluster: bool) -> Start {
        Start {
            packed: link::pack(&rehearsal.start.write(usize::MAX)).into(),
            save: rehearsal.start,
            expected: rehearsal.commands,
            replaces_their_cluster,
        }
    }
}

async fn choose(
    bench: &Bench,
    lesson: &Lesson,
    index: usize,
    theirs: Option<Save>,
) -> Result<Start, SaveError> {
    let step = &lesson.steps[index];
    let Some(theirs) = theirs.filter(|_| step.start.is_empty()) else {
        return Ok(Start::of(rehearsal::as_written(bench, lesson, index).await?, false));
    };
    if theirs.cluster.store().size() > MAX_OBJECTS_TRIED {
        return Ok(Start::of(rehearsal::as_written(bench, lesson, index).await?, true));
    }
    let from_theirs = rehearsal::rehearse(bench, step, Session::open(theirs)).await?;
    if from_theirs.fault.is_none() {
        return Ok(Start::of(from_theirs, false));
    }
    let as_written = rehearsal::as_written(bench, lesson, index).await?;
    // If the fault is the author's, nothing is gained by taking the learner's cluster away.
    Ok(if as_written.fault.is_none() { Start::of(as_written, true) } else { Start::of(from_theirs, false) })
}
