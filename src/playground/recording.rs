//! The cluster on show, with the history that it is one moment of.

use super::{
    branch::Branch,
    history::{Focus, History},
    journal::Journal,
};
use crate::{
    api::{Millis, Text, time},
    cluster::{Cluster, Move},
    command::{Clockwork, Pace, Wait},
    explain::Msg,
    runtime::Causes,
};

pub struct Recording {
    pub(super) cluster: Cluster,
    pub(super) history: History,
    pub(super) journal: Journal,
    pub(super) other_branch: Option<Branch>,
    pub(super) focus: Focus,
    /// The user chose a controller while in the past, to see the replay through its eyes.
    pub(super) is_following_by_choice: bool,
    /// The answer to the last "Why?".
    pub(super) causes: Option<Causes>,
    /// How often the history has changed. Looking at the past does not count.
    pub(super) changes: u64,
    /// What the terminal has yet to tell the user.
    pub(super) news: Option<Msg>,
    /// The moment at which a run that a command put on the timeline ends, and what there is to see then.
    pub(super) ending: Option<(u64, Text)>,
    /// The time at which requests were last seen to have failed.
    last_failure_at: Option<Millis>,
}

impl Recording {
    pub fn starting_with(cluster: Cluster, focus: Focus) -> Recording {
        Recording {
            history: History::starting_with(&cluster, &focus),
            journal: Journal::default(),
            other_branch: None,
            is_following_by_choice: false,
            causes: None,
            changes: 0,
            news: None,
            ending: None,
            last_failure_at: None,
            focus,
            cluster,
        }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn is_in_the_past(&self) -> bool {
        self.cluster.moment() < self.history.end()
    }

    /// Makes this moment the only one.
    pub fn restart_history(&mut self) {
        self.history = History::starting_with(&self.cluster, &self.focus);
        self.journal = Journal::default();
        self.other_branch = None;
        self.causes = None;
    }

    /// The cluster at its newest moment, even while an earlier one is on show.
    pub fn latest_cluster(&self) -> Cluster {
        if self.is_in_the_past() { self.history.at(u64::MAX) } else { self.cluster.clone() }
    }

    /// Takes the cluster as a command has left a copy of it. Says whether the command changed anything.
    /// One that did not must leave no mark at all, or a replay would differ.
    pub(super) fn adopt(&mut self, cluster: Cluster) -> bool {
        if cluster.moment() == self.cluster.moment() {
            return false;
        }
        self.cluster = cluster;
        if let Some(branch) = &mut self.other_branch {
            branch.commands_since += 1;
        }
        self.record_command();
        true
    }

    pub(super) fn record_command(&mut self) {
        self.follow_the_action();
        self.record(Move::Command);
        self.cluster.drop_idle_keys();
    }

    /// Adds the moment that the cluster has just reached to the history.
    pub(super) fn record(&mut self, how: Move) {
        self.leave_recorded_future();
        self.history.record(how, &self.cluster, &self.focus);
    }

    pub(super) fn tick(&mut self, until: Millis) -> bool {
        let before = self.clock_and_failures();
        let moved = self.cluster.tick(until);
        if moved {
            self.record(Move::Tick);
            self.record_outage(before);
        }
        moved
    }

    pub(super) fn jump(&mut self, time: Millis) {
        let before = self.clock_and_failures();
        self.cluster.set_clock(time);
        self.record(Move::Jump(time));
        self.record_outage(before);
    }

    fn clock_and_failures(&self) -> (Millis, u64) {
        (self.cluster.now(), self.cluster.machines().failed_requests())
    }

    fn record_outage(&mut self, (clock, failures): (Millis, u64)) {
        let (now, failures_now) = self.clock_and_failures();
        if failures_now > failures {
            self.history.note_outage(self.last_failure_at == Some(clock));
            self.last_failure_at = Some(now);
        }
    }

    /// How the recorded future goes on, if there is one.
    pub(super) fn next_move(&self) -> Option<Move> {
        self.history.move_after(self.cluster.moment())
    }

    pub(super) fn replay(&mut self) -> bool {
        let moved = self.history.replay(&mut self.cluster);
        self.cluster.drop_idle_keys();
        self.follow_as_recorded();
        moved
    }

    /// Call this when the cluster has just moved on by one moment that was not replayed.
    fn leave_recorded_future(&mut self) {
        let last_shared = self.cluster.moment() - 1;
        self.changes += 1;
        self.is_following_by_choice = false;
        self.ending = None;
        if last_shared >= self.history.end() {
            return;
        }
        self.other_branch = Some(Branch {
            history: self.history.clone(),
            journal: self.journal.clone(),
            moment: last_shared,
            is_undone: false,
            commands_since: 0,
        });
        self.history.cut(last_shared);
        self.journal.cut(last_shared);
        self.causes.take_if(|causes| causes.entries.iter().any(|entry| entry.moment > last_shared));
        let time = time::stopwatch(self.history.at(last_shared).now());
        self.news = Some(msg!("terminal.future-replaced", time = time));
    }
}

/// kubectl only watches, so in the past it watches the recording. `sim` is there to move time: it keeps to the
/// recording only as long as that is what would happen anyway.
impl Clockwork for Recording {
    fn tick_for(&mut self, wait: &Wait) -> bool {
        let horizon = wait.horizon(&self.cluster);
        let is_something_due =
            || self.cluster.has_work() || self.cluster.next_due().is_some_and(|at| at <= horizon);
        match self.next_move() {
            Some(Move::Command) if wait.pace == Pace::Visible => self.replay(),
            Some(Move::Jump(time)) if time <= horizon && !wait.ends_at_rest() => self.replay(),
            Some(Move::Tick) if is_something_due() => self.replay(),
            _ => self.tick(horizon),
        }
    }

    fn skip_for(&mut self, wait: &Wait, deadline: Millis) {
        // A timeout that falls between two recorded moments is no reason to replace the later one.
        if wait.pace != Pace::Visible || !self.is_in_the_past() {
            self.jump(deadline);
        }
    }

    fn wake_at(&mut self, time: Millis) {
        self.jump(time);
    }
}
