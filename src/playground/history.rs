//! The past, as snapshots. Whatever lies between two of them is worked out again, since the engine is deterministic.

use std::collections::VecDeque;

use crate::{
    api::{Key, Millis, Text, kind, time},
    cluster::{Cluster, Move},
    runtime::{Gauge, Pass, Phase},
};

/// The most moments that a seek has to replay.
const SPACING: u64 = 150;
/// How much the snapshots may keep alive, in stored objects and trace entries. The oldest make way.
const BUDGET: u64 = 24_000;
/// What a snapshot costs when nothing has changed, in the same unit.
const OVERHEAD: u64 = 2;
/// An object larger than a pod counts as several.
const BYTES_PER_UNIT: u64 = 4096;

/// The chart has no use for more.
const MAX_SAMPLES: usize = 2000;
const MAX_OUTAGES: usize = 100;

/// A change in what a controller observed of its object, or made of it.
#[derive(Clone)]
pub struct Sample {
    pub key: Key,
    pub gauge: Gauge,
    /// When it was observed.
    moment: u64,
    /// When it came about, as far as that is known.
    pub since: u64,
}

/// The controller that Step follows.
#[derive(Clone, PartialEq)]
pub struct Focus {
    pub controller: Text,
    /// The object on the dial.
    pub subject: Option<Key>,
    /// The user chose it, so it does not move to whichever controller a command wakes.
    pub is_pinned: bool,
}

#[derive(Clone)]
pub struct History {
    /// One after every command, since commands are not replayed. Never empty.
    snapshots: VecDeque<(Cluster, u64)>,
    weight: u64,
    /// Moves of the clock that no timer asked for.
    jumps: VecDeque<(u64, Millis)>,
    /// Where Step came to a halt, and so where Back goes.
    stops: VecDeque<u64>,
    /// What was followed from each of these moments on. Never empty.
    foci: VecDeque<(u64, Focus)>,
    samples: VecDeque<Sample>,
    /// For each stretch in which requests failed, the moments before its first and at its last jump of the clock.
    outages: VecDeque<(u64, u64)>,
    end: u64,
}

impl History {
    pub fn starting_with(cluster: &Cluster, focus: &Focus) -> History {
        History {
            snapshots: VecDeque::from([(cluster.clone(), 0)]),
            weight: 0,
            jumps: VecDeque::new(),
            stops: VecDeque::new(),
            foci: VecDeque::from([(cluster.moment(), focus.clone())]),
            samples: VecDeque::new(),
            outages: VecDeque::new(),
            end: cluster.moment(),
        }
    }

    pub fn start(&self) -> u64 {
        self.snapshots[0].0.moment()
    }

    pub fn end(&self) -> u64 {
        self.end
    }

    /// The cluster at the start.
    pub fn first(&self) -> &Cluster {
        &self.snapshots[0].0
    }

    /// The cluster at the end, or shortly before.
    pub fn last_snapshot(&self) -> &Cluster {
        &self.snapshots[self.snapshots.len() - 1].0
    }

    /// Oldest first.
    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter()
    }

    pub fn outages(&self) -> impl Iterator<Item = (u64, u64)> {
        self.outages.iter().copied()
    }

    /// Requests have failed as the clock moved to the end. `goes_on` says that some did when it last moved, too.
    pub fn note_outage(&mut self, goes_on: bool) {
        match self.outages.back_mut() {
            Some((_, last)) if goes_on => *last = self.end,
            _ => self.outages.push_back((self.end - 1, self.end)),
        }
        if self.outages.len() > MAX_OUTAGES {
            self.outages.pop_front();
        }
    }

    /// How many steps lead from the start to `moment`, or to the last stop before it. The end counts as a stop.
    pub fn steps_until(&self, moment: u64) -> usize {
        let passed = |until: u64| self.stops.partition_point(|stop| *stop <= until);
        let ends_between_stops =
            moment >= self.end && self.end > self.start() && self.stops.back() != Some(&self.end);
        passed(moment).saturating_sub(passed(self.start())) + usize::from(ends_between_stops)
    }

    /// The inverse of [`History::steps_until`].
    pub fn moment_of_step(&self, step: usize) -> u64 {
        let first = self.stops.partition_point(|stop| *stop <= self.start());
        match step {
            0 => self.start(),
            _ => self.stops.get(first.saturating_add(step - 1)).copied().unwrap_or(self.end),
        }
    }

    /// The commands since the start. One at the very start belongs to what came before, such as a lesson's set-up.
    pub fn later_marks(&self) -> impl DoubleEndedIterator<Item = (u64, &str)> {
        self.marks().filter(|(moment, _)| *moment > self.start())
    }

    /// The moments at which the user did something, with the command.
    pub fn marks(&self) -> impl DoubleEndedIterator<Item = (u64, &str)> {
        self.snapshots.iter().filter_map(|(cluster, _)| Some((cluster.moment(), cluster.latest_command()?)))
    }

    pub fn stop_before(&self, moment: u64) -> u64 {
        let index = self.stops.partition_point(|stop| *stop < moment);
        index.checked_sub(1).map_or(self.start(), |index| self.stops[index])
    }

    pub fn stop_after(&self, moment: u64) -> u64 {
        self.stops.get(self.stops.partition_point(|stop| *stop <= moment)).copied().unwrap_or(self.end)
    }

    pub fn note_stop(&mut self, moment: u64) {
        if let Err(index) = self.stops.binary_search(&moment) {
            self.stops.insert(index, moment);
        }
    }

    /// Drops the future that followed `moment`.
    pub fn cut(&mut self, moment: u64) {
        while self.snapshots.len() > 1
            && self.snapshots.back().is_some_and(|(last, _)| last.moment() > moment)
        {
            self.weight -= self.snapshots.pop_back().map_or(0, |(_, weight)| weight);
        }
        self.jumps.truncate(self.jumps.partition_point(|(at, _)| *at <= moment));
        self.stops.truncate(self.stops.partition_point(|stop| *stop <= moment));
        self.samples.truncate(self.samples.partition_point(|sample| sample.moment <= moment));
        self.foci.truncate(self.focus_index(moment) + 1);
        self.outages.retain(|(first, _)| *first < moment);
        self.outages.iter_mut().for_each(|(_, last)| *last = moment.min(*last));
        self.end = moment;
    }

    fn focus_index(&self, moment: u64) -> usize {
        self.foci.partition_point(|(since, _)| *since <= moment).saturating_sub(1)
    }

    pub fn focus_at(&self, moment: u64) -> &Focus {
        &self.foci[self.focus_index(moment)].1
    }

    /// What is followed from the end on.
    pub fn note_focus(&mut self, focus: &Focus) {
        if self.focus_at(self.end) != focus {
            self.foci.push_back((self.end, focus.clone()));
        }
    }

    /// Adds the moment that the cluster has just reached, which must be the one after the end.
    pub fn record(&mut self, how: Move, cluster: &Cluster, focus: &Focus) {
        self.end = cluster.moment();
        self.note_focus(focus);
        match how {
            Move::Command => self.note_stop(self.end),
            Move::Jump(time) => self.jumps.push_back((self.end, time)),
            Move::Tick => self.take_sample(cluster),
        }
        // In a large cluster a snapshot makes the writes after it copy much more, so they are further apart.
        let spacing = SPACING.max(cluster.store().size() as u64 / 8);
        if how == Move::Command || self.end >= self.last_snapshot().moment() + spacing {
            self.snapshot(cluster);
        }
    }

    fn take_sample(&mut self, cluster: &Cluster) {
        let Some(pass) = cluster.latest_pass() else { return };
        let Some(gauge) = gauge_after(pass, cluster) else { return };
        let previous = self.samples.iter().rfind(|sample| sample.key == pass.key);
        if previous.is_some_and(|previous| previous.gauge == gauge) {
            return;
        }
        // What a command changed was so from the command on, however long the controller took to look.
        let cause = pass.wake.cause;
        let earliest = previous.map_or(0, |previous| previous.moment);
        let is_commanded = cause.by_user && pass.phase == Phase::Observe;
        let since = if is_commanded { cause.moment.clamp(earliest, self.end) } else { self.end };
        self.samples.push_back(Sample { key: pass.key.clone(), gauge, moment: self.end, since });
        if self.samples.len() > MAX_SAMPLES {
            self.samples.pop_front();
        }
    }

    fn snapshot(&mut self, cluster: &Cluster) {
        let last = self.last_snapshot();
        let writes = (cluster.server.revision() - last.server.revision()).unsigned_abs();
        let bytes = cluster.server.bytes_written().abs_diff(last.server.bytes_written());
        let weight = OVERHEAD + writes.max(bytes / BYTES_PER_UNIT) + (cluster.moment() - last.moment()) / 3;
        self.snapshots.push_back((cluster.clone(), weight));
        self.weight += weight;
        while self.weight > BUDGET && self.snapshots.len() > 2 {
            self.weight -= self.snapshots.pop_front().map_or(0, |(_, weight)| weight);
        }
        let start = self.start();
        self.jumps.drain(..self.jumps.partition_point(|(at, _)| *at <= start));
        self.stops.drain(..self.stops.partition_point(|stop| *stop <= start));
        self.samples.drain(..self.samples.partition_point(|sample| sample.moment <= start));
        self.outages.retain(|(_, last)| *last > start);
        self.foci.drain(..self.focus_index(start));
    }

    fn snapshot_at(&self, moment: u64) -> Option<&Cluster> {
        let index = self.snapshots.binary_search_by_key(&moment, |(snapshot, _)| snapshot.moment()).ok()?;
        Some(&self.snapshots[index].0)
    }

    /// How the moment after this one came about; none if the recording ends here.
    pub fn move_after(&self, moment: u64) -> Option<Move> {
        let next = Some(moment + 1).filter(|next| *next <= self.end)?;
        let command = self.snapshot_at(next).and_then(Cluster::latest_command);
        Some(match self.jumps.binary_search_by_key(&next, |(at, _)| *at) {
            Ok(index) => Move::Jump(self.jumps[index].1),
            _ if command.is_some() => Move::Command,
            _ => Move::Tick,
        })
    }

    /// Takes `cluster` one moment along the recorded future. Says whether there was one.
    pub fn replay(&self, cluster: &mut Cluster) -> bool {
        match (self.move_after(cluster.moment()), self.snapshot_at(cluster.moment() + 1)) {
            (None, _) => return false,
            (_, Some(snapshot)) => *cluster = snapshot.clone(),
            (Some(Move::Jump(time)), _) => {
                cluster.drop_idle_keys();
                cluster.set_clock(time);
            }
            _ => return cluster.tick(time::END),
        }
        true
    }

    /// The cluster at that moment, or at the nearest one that is kept.
    pub fn at(&self, moment: u64) -> Cluster {
        let index = self.snapshots.partition_point(|(snapshot, _)| snapshot.moment() <= moment);
        let mut cluster = self.snapshots[index.saturating_sub(1)].0.clone();
        while cluster.moment() < moment && self.replay(&mut cluster) {}
        cluster.drop_idle_keys();
        cluster
    }
}

/// The numbers as the phase that has just run leaves them, if it has any news of them.
fn gauge_after(pass: &Pass, cluster: &Cluster) -> Option<Gauge> {
    let gauge = pass.summary.gauge?;
    match pass.phase {
        Phase::Observe => return Some(gauge),
        Phase::Act if pass.has_actions => {}
        Phase::Diff | Phase::Act => return None,
    }
    // The board shows a set's new pods at once, so the chart must not wait for its next count.
    let entry = cluster.trace().get(cluster.moment())?;
    let pods = |keys: &[Key]| keys.iter().filter(|key| key.kind == kind::POD).count() as i64;
    let have = match &*pass.key.kind {
        kind::RC | kind::REPLICA_SET => gauge.have + pods(&entry.created) - pods(&entry.deleted),
        // It goes on counting a pod that is terminating.
        kind::STATEFUL_SET => gauge.have + pods(&entry.created),
        _ => return None,
    };
    Some(Gauge { have, ready: gauge.ready.min(have), ..gauge })
}
