//! The past, as snapshots. Whatever lies between two of them is worked out again, since the engine is deterministic.

use std::collections::VecDeque;

use crate::{
    api::{Millis, time},
    cluster::Cluster,
    runtime::What,
};

/// The most moments that a seek has to replay.
const SPACING: u64 = 150;
/// How much the snapshots may keep alive, in stored objects and trace entries. The oldest make way.
const BUDGET: u64 = 60_000;
/// What a snapshot costs when nothing has changed, in the same unit.
const OVERHEAD: u64 = 2;

pub struct History {
    /// One after every command, since commands are not replayed. Never empty.
    snapshots: VecDeque<(Cluster, u64)>,
    weight: u64,
    /// Moves of the clock that no timer asked for.
    jumps: VecDeque<(u64, Millis)>,
    /// Where Step came to a halt, and so where Back goes.
    stops: VecDeque<u64>,
    end: u64,
    /// How often something was recorded. Looking at the past does not count.
    pub changes: u64,
}

impl History {
    pub fn starting_with(cluster: &Cluster) -> History {
        let snapshots = VecDeque::from([(cluster.clone(), 0)]);
        History {
            snapshots,
            weight: 0,
            jumps: VecDeque::new(),
            stops: VecDeque::new(),
            end: cluster.moment(),
            changes: 0,
        }
    }

    pub fn start(&self) -> u64 {
        self.snapshots[0].0.moment()
    }

    pub fn end(&self) -> u64 {
        self.end
    }

    /// The moments at which the user did something, with the command.
    pub fn marks(&self) -> impl DoubleEndedIterator<Item = (u64, &str)> {
        self.snapshots.iter().filter_map(|(cluster, _)| match &cluster.trace().get(cluster.moment())?.what {
            What::Command(command) => Some((cluster.moment(), &**command)),
            What::Pass(_) => None,
        })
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
        self.end = moment;
    }

    pub fn record_command(&mut self, cluster: &Cluster) {
        self.cut(cluster.moment() - 1);
        self.end = cluster.moment();
        self.changes += 1;
        self.note_stop(self.end);
        self.snapshot(cluster);
    }

    pub fn record_jump(&mut self, cluster: &Cluster) {
        self.cut(cluster.moment() - 1);
        self.jumps.push_back((cluster.moment(), cluster.now()));
        self.record_tick(cluster);
    }

    pub fn record_tick(&mut self, cluster: &Cluster) {
        self.changes += 1;
        self.end = cluster.moment();
        // In a large cluster a snapshot makes the writes after it copy much more, so they are further apart.
        let spacing = SPACING.max(cluster.store().size() as u64 / 8);
        if self.end >= self.snapshots[self.snapshots.len() - 1].0.moment() + spacing {
            self.snapshot(cluster);
        }
    }

    fn snapshot(&mut self, cluster: &Cluster) {
        // Wasm's allocator grows its memory by 64 KiB at a time, and each time is slow. This leaves it a larger piece.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(cluster.store().size() * 1024)));
        let last = &self.snapshots[self.snapshots.len() - 1].0;
        let writes = (cluster.server.counters.revision - last.server.counters.revision).unsigned_abs();
        let weight = OVERHEAD + writes + (cluster.moment() - last.moment()) / 3;
        self.snapshots.push_back((cluster.clone(), weight));
        self.weight += weight;
        while self.weight > BUDGET && self.snapshots.len() > 2 {
            self.weight -= self.snapshots.pop_front().map_or(0, |(_, weight)| weight);
        }
        let start = self.start();
        self.jumps.drain(..self.jumps.partition_point(|(at, _)| *at <= start));
        self.stops.drain(..self.stops.partition_point(|stop| *stop <= start));
    }

    /// Takes `cluster` one moment along the recorded future. Says whether there was one.
    pub fn replay(&self, cluster: &mut Cluster) -> bool {
        let next = cluster.moment() + 1;
        if next > self.end {
            return false;
        }
        if let Ok(index) = self.snapshots.binary_search_by_key(&next, |(snapshot, _)| snapshot.moment()) {
            *cluster = self.snapshots[index].0.clone();
        } else if let Ok(index) = self.jumps.binary_search_by_key(&next, |(at, _)| *at) {
            cluster.drop_idle_keys();
            cluster.set_clock(self.jumps[index].1);
        } else {
            return cluster.tick(time::END);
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
