//! One run on a copy of the cluster: it moves the copy on, keeps every moment, and notes what the operator does.

use std::rc::Rc;

use super::finding::Finding;
use crate::{
    api::{
        Key, Millis, Object, Text,
        time::{self, SECOND},
    },
    apiserver::Request,
    cluster::{Cluster, Move},
    command::{Timeline, pause},
    explain::Msg,
    runtime::{Entry, Pass},
};

/// Every moment of a run is kept for the timeline, so there is a limit to them, and to the objects that they hold.
const MAX_MOMENTS: usize = 10_000;
const MAX_BYTES_WRITTEN: u64 = 64 << 20;
/// An operator is at rest once it has gone this long without a write.
const QUIET: Millis = 5 * SECOND;
/// How long it gets to come to rest, or to let a deleted resource go.
pub const PATIENCE: Millis = 180 * SECOND;

#[derive(Clone)]
pub struct Trial {
    pub cluster: Cluster,
    pub operator: Text,
    /// Those of its `For` kind, as the test found them.
    pub resources: Vec<Object>,
    /// What it has created, whether or not it set an owner.
    created: Vec<Key>,
    /// How many of its passes have changed something.
    pub writing_passes: usize,
    /// The last write that it made, and the last error that it ended on.
    pub last_write: Option<Msg>,
    last_error: Option<Msg>,
    start: u64,
    bytes_at_start: u64,
    moments: Vec<(Move, Cluster)>,
}

impl Trial {
    pub fn begin(cluster: &Cluster, operator: Text, for_kind: &str) -> Trial {
        let is_the_users = |object: &&Object| !object.is_deleting() && object.controller().is_none();
        let is_its_own = |entry: &&Rc<Entry>| entry.pass().is_some_and(|pass| pass.controller == operator);
        let created = cluster.trace().newest_first().filter(is_its_own).flat_map(|entry| &entry.created);
        Trial {
            cluster: cluster.clone(),
            resources: cluster.store().all(for_kind).filter(is_the_users).cloned().collect(),
            created: created.cloned().collect(),
            operator,
            writing_passes: 0,
            last_write: None,
            last_error: None,
            start: cluster.moment(),
            bytes_at_start: cluster.server.bytes_written(),
            moments: Vec::new(),
        }
    }

    /// What the operator has created, and what its resources own. Those on their way out are among them.
    pub fn children(&self) -> Vec<Object> {
        let store = self.cluster.store();
        let resources = self.resources.iter().filter_map(|resource| store.get(resource.key()));
        let owned = resources.flat_map(|resource| store.dependents(resource.uid()));
        let mut children: Vec<Object> = Vec::new();
        for child in owned.chain(self.created.iter().filter_map(|key| store.get(key))) {
            if children.iter().all(|other| other.key() != child.key()) {
                children.push(child.clone());
            }
        }
        children
    }

    pub fn live_children(&self) -> Vec<Object> {
        self.children().into_iter().filter(|child| !child.is_deleting()).collect()
    }

    /// Its pass that has observed and has yet to act.
    pub fn unfinished_pass(&self) -> Option<&Pass> {
        self.cluster.unfinished_pass().map(|pass| &**pass).filter(|pass| pass.controller == self.operator)
    }

    /// When the last of its timers rings.
    pub fn last_timer(&self) -> Option<Millis> {
        Some(self.cluster.worker(&self.operator)?.queue.alarms().last()?.1.at)
    }

    /// Changes the cluster as that command would.
    pub fn command(&mut self, command: &str, change: impl FnOnce(&mut Cluster)) {
        change(&mut self.cluster);
        if self.cluster.commit(command) {
            self.moments.push((Move::Command, self.cluster.clone()));
        }
    }

    /// Says whether the API server took it.
    pub fn request(&mut self, command: &str, request: Request) -> bool {
        let mut is_taken = false;
        self.command(command, |cluster| is_taken = cluster.server.handle(request).is_ok());
        is_taken
    }

    pub fn restart(&mut self) {
        if let Ok(index) = self.cluster.find_controller(&self.operator) {
            let command = format!("sim controller restart {}", self.operator);
            self.command(&command, |cluster| cluster.restart_controller(index));
        }
    }

    pub fn delay_watches(&mut self, seconds: i64) {
        if self.cluster.informer().delay != seconds * SECOND {
            self.command(&format!("sim watch-delay {seconds}s"), |it| it.delay_watches(seconds * SECOND));
        }
    }

    /// Runs until `is_there`, or for at most `span`. Says whether it got there.
    pub async fn run_until(
        &mut self,
        span: Millis,
        is_there: &dyn Fn(&Trial) -> bool,
    ) -> Result<bool, Finding> {
        let end = self.cluster.now() + span;
        while !is_there(self) {
            let bytes_written = self.cluster.server.bytes_written() - self.bytes_at_start;
            if self.moments.len() >= MAX_MOMENTS || bytes_written > MAX_BYTES_WRITTEN {
                return Err(Finding::TooBusy);
            }
            let how = if self.cluster.tick(end) {
                Move::Tick
            } else if self.cluster.now() < end && end < time::END {
                self.cluster.set_clock(end);
                Move::Jump(end)
            } else {
                return Ok(false);
            };
            self.moments.push((how, self.cluster.clone()));
            self.note_pass();
            pause().await;
        }
        Ok(true)
    }

    pub async fn run(&mut self, span: Millis) -> Result<(), Finding> {
        self.run_until(span, &|_| false).await.map(drop)
    }

    fn note_pass(&mut self) {
        let Some(entry) = self.cluster.trace().get(self.cluster.moment()) else { return };
        let Some(pass) = entry.pass().filter(|pass| pass.controller == self.operator) else { return };
        self.created.extend(entry.created.iter().cloned());
        if let Some(write) = pass.writes.iter().find(|write| !write.failed && write.says.id() != "did.caught")
        {
            self.writing_passes += 1;
            self.last_write = Some(write.says.clone());
        }
        if pass.afterwards.iter().any(|says| says.id() == "did.retry") {
            self.last_error = Some(pass.script_error().unwrap_or(&pass.verdict).clone());
        }
    }

    fn is_failing(&self) -> bool {
        let Some(worker) = self.cluster.worker(&self.operator) else { return false };
        worker.queue.alarms().any(|(key, _)| worker.queue.failures(key) > 0)
    }

    pub async fn come_to_rest(&mut self) -> Result<(), Finding> {
        let mut is_writing = false;
        for _ in 0..PATIENCE / QUIET {
            let before = self.writing_passes;
            self.run(QUIET).await?;
            is_writing = self.writing_passes > before;
            if !is_writing && !self.is_failing() && !self.children().iter().any(Object::is_deleting) {
                return Ok(());
            }
        }
        match (self.last_error.clone(), self.last_write.clone()) {
            // Setpoint stops one that wakes itself without end, which makes its passes fail.
            (Some(error), Some(write)) if self.is_failing() && error.id() == "script.wakes-itself" => {
                Err(Finding::KeepsWriting(write))
            }
            (Some(error), _) if self.is_failing() => Err(Finding::KeepsFailing(error)),
            (_, Some(write)) if is_writing => Err(Finding::KeepsWriting(write)),
            // A child that will not go is for the count of them to find.
            _ => Ok(()),
        }
    }

    pub fn after_each_command(&self) -> impl Iterator<Item = &Cluster> {
        self.moments.iter().filter(|(how, _)| *how == Move::Command).map(|(_, cluster)| cluster)
    }

    pub fn into_timeline(self, ending: Text) -> Timeline {
        Timeline { start: self.start, followed: self.operator, moments: self.moments, ending }
    }
}
