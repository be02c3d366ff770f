//! The history as a chart of want, have and Ready. Its width is shared out by steps, not by time, because a whole
//! rollout can happen within a second.

use super::{
    Hue,
    followed::Followed,
    palette::Palette,
    reading::{self, Reading},
};
use crate::{
    api::{Key, Millis, Object, Pod, Sort, Text, Workload, kind},
    controllers::room::{ROOM, Room},
    playground::History,
    runtime::Gauge,
};

/// Places are in thousandths of the chart's width and height.
pub const FULL: i64 = 1000;
/// A short history leaves room for this many steps, so that the chart grows instead of being squeezed.
const FEWEST_STEPS: usize = 10;
const MAX_MARKS: usize = 60;
/// A Deployment's latest revisions.
const MAX_AREAS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    pub now: Millis,
    /// The step on show, from 0 to `steps`.
    pub step: usize,
    pub steps: usize,
    /// Where the history starts, where it is being looked at, and where it ends.
    pub start: i64,
    pub playhead: i64,
    pub end: i64,
    pub marks: Vec<Mark>,
    /// From where to where requests failed.
    pub outages: Vec<(i64, i64)>,
    pub chart: Option<Chart>,
    pub can_go_back: bool,
    pub can_go_forward: bool,
}

/// A command.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub x: i64,
    pub moment: u64,
    pub command: Text,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// The numbers at the playhead, as the board has them.
    pub gauge: Gauge,
    pub unit: &'static str,
    pub want: Line,
    /// What there was, one area for each revision. They are stacked, so each line is the top of its area.
    pub have: Vec<(Hue, Line)>,
    pub ready: Option<Line>,
}

/// Each height holds from its place until the next one.
pub type Line = Vec<(i64, i64)>;

impl Timeline {
    pub(super) fn of(followed: &Followed, palette: &Palette) -> Timeline {
        let (history, moment) = (followed.session.recording.history(), followed.cluster.moment());
        let axis = Axis::of(history);
        let mark =
            |(moment, command): (u64, &str)| Mark { x: axis.x(moment), moment, command: command.into() };
        Timeline {
            now: followed.cluster.now(),
            step: history.steps_until(moment),
            steps: axis.steps,
            start: axis.x(history.start()),
            playhead: axis.x(moment),
            end: axis.x(history.end()),
            marks: history.later_marks().rev().take(MAX_MARKS).map(mark).collect(),
            outages: history.outages().map(|(first, last)| (axis.x(first), axis.x(last))).collect(),
            chart: charted(followed).and_then(|object| chart(followed, object, palette, &axis)),
            can_go_back: moment > history.start(),
            can_go_forward: followed.session.recording.is_in_the_past(),
        }
    }
}

struct Axis<'a> {
    history: &'a History,
    steps: usize,
}

impl Axis<'_> {
    fn of(history: &History) -> Axis<'_> {
        Axis { history, steps: history.steps_until(history.end()) }
    }

    fn x(&self, moment: u64) -> i64 {
        // Some of the width shows how things stood before the history began.
        let (lead_in, span) = (FULL / 8, FULL * 17 / 20);
        let step = self.history.steps_until(moment);
        let (from, to) = (self.history.moment_of_step(step), self.history.moment_of_step(step + 1));
        let within = moment.saturating_sub(from) as f64 / to.saturating_sub(from).max(1) as f64;
        lead_in + ((step as f64 + within) * span as f64 / self.steps.max(FEWEST_STEPS) as f64) as i64
    }
}

/// The gauge of one object through the history.
struct Series(Vec<(u64, Gauge)>);

impl Series {
    fn of(history: &History, key: &Key) -> Series {
        let first = history.first();
        let at_start = first.store().get(key).and_then(|object| Reading::last(first, object));
        let samples = history.samples().filter(|sample| sample.key == *key);
        let start = at_start.map(|reading| (0, reading.gauge));
        Series(start.into_iter().chain(samples.map(|sample| (sample.since, sample.gauge))).collect())
    }

    fn at(&self, moment: u64) -> Gauge {
        let index = self.0.partition_point(|(since, _)| *since <= moment);
        index.checked_sub(1).map_or(Gauge { want: 0, have: 0, ready: 0 }, |index| self.0[index].1)
    }
}

/// The object on the dial. A loop without one leaves the chart to the owner of the pods that it works on.
fn charted<'a>(followed: &Followed<'a>) -> Option<&'a Object> {
    let store = followed.store;
    let has_setpoint = |object: &&Object| reading::setpoint(object).is_some();
    if let Some(object) = followed.object().filter(has_setpoint) {
        return Some(object).filter(|_| !followed.is_operator());
    }
    let pod =
        followed.object().filter(|object| object.kind() == kind::POD).or_else(|| store.all(kind::POD).next());
    let owner = |object: &'a Object| store.controller_of(object).filter(has_setpoint);
    let set = owner(pod?)?;
    // A CronJob's Jobs come and go, and have no chart in common.
    set.controller_of_kind(kind::CRON_JOB).is_none().then(|| owner(set).unwrap_or(set))
}

fn chart(followed: &Followed, object: &Object, palette: &Palette, axis: &Axis) -> Option<Chart> {
    let (history, is_room) = (axis.history, object.kind() == ROOM);
    let own = Series::of(history, object.key());
    let parts: Vec<(Hue, Series)> = match object.kind() {
        kind::DEPLOYMENT => {
            let sets = replica_sets(followed, object).into_iter();
            sets.map(|set| (palette.of_owner(set), Series::of(history, set.key()))).collect()
        }
        _ => vec![(palette.of_owner(object), Series::of(history, object.key()))],
    };
    let mut moments: Vec<u64> =
        parts.iter().flat_map(|(_, series)| &series.0).chain(&own.0).map(|(moment, _)| *moment).collect();
    moments.order();
    moments.dedup();

    let stacked = |moment: u64, count: usize, of: fn(Gauge) -> i64| -> i64 {
        parts[..count].iter().map(|(_, series)| of(series.at(moment))).sum()
    };
    let gauge_at = |moment: u64| Gauge {
        want: own.at(moment).want,
        have: stacked(moment, parts.len(), |gauge| gauge.have),
        ready: stacked(moment, parts.len(), |gauge| gauge.ready),
    };
    let values = || moments.iter().map(|moment| gauge_at(*moment)).flat_map(|gauge| [gauge.want, gauge.have]);
    let low = if is_room { values().min()? - 1 } else { 0 };
    let high = values().max()?.max(low + 1);
    let line = |value: &dyn Fn(u64) -> i64| -> Line {
        let place = |moment: u64| if moment <= history.start() { 0 } else { axis.x(moment) };
        let height = |moment: u64| ((value(moment) - low) as f64 * FULL as f64 / (high - low) as f64) as i64;
        let mut points: Line = moments.iter().map(|moment| (place(*moment), height(*moment))).collect();
        points.dedup_by_key(|(_, height)| *height);
        points
    };
    let area = |(index, (hue, _)): (usize, &(Hue, Series))| {
        (*hue, line(&|moment| stacked(moment, index + 1, |gauge| gauge.have)))
    };
    let has_readiness = !is_room && object.kind() != kind::JOB;
    Some(Chart {
        gauge: as_it_is(followed, object).unwrap_or_else(|| gauge_at(followed.cluster.moment())),
        unit: if is_room { "°" } else { "" },
        want: line(&|moment| own.at(moment).want),
        have: parts.iter().enumerate().map(area).collect(),
        ready: has_readiness.then(|| line(&|moment| gauge_at(moment).ready)),
    })
}

/// What a controller last counted lags behind, which is for its dial to show. None where pods are not what counts.
fn as_it_is(followed: &Followed, object: &Object) -> Option<Gauge> {
    let want = reading::setpoint(object)?;
    let store = followed.store;
    let owners: Vec<&Object> = match object.kind() {
        ROOM => return Some(Gauge { want, have: Room(object.clone()).temperature(), ready: 0 }),
        kind::JOB | kind::DAEMON_SET => return None,
        kind::DEPLOYMENT => store.dependents(object.uid()).collect(),
        _ => vec![object],
    };
    let workload = Workload::of(object)?;
    let mut matches = workload.selector().matcher();
    let active = owners.iter().flat_map(|owner| reading::active_pods(store, owner));
    let pods: Vec<Pod> = active.filter(|pod| matches(pod.labels())).collect();
    Some(Gauge {
        want,
        have: pods.len() as i64,
        ready: pods.iter().filter(|pod| pod.is_ready()).count() as i64,
    })
}

/// Oldest first. In the past, those that are still to come are included, since the chart shows the recorded future.
fn replica_sets<'a>(followed: &Followed<'a>, deployment: &Object) -> Vec<&'a Object> {
    let latest = followed.session.recording.history().last_snapshot().store();
    let known = followed.store.dependents(deployment.uid()).chain(latest.dependents(deployment.uid()));
    let mut sets: Vec<&Object> = known.filter(|set| set.kind() == kind::REPLICA_SET).collect();
    sets.order_by(|set| (set.created(), set.key().clone()));
    sets.dedup_by(|left, right| left.key() == right.key());
    sets.split_off(sets.len().saturating_sub(MAX_AREAS))
}
