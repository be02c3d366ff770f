//! The machines, with all that is on them, and when each sandbox next changes by itself.

use rpds::RedBlackTreeSet;
use serde::{Deserialize, Serialize};

use super::{
    disk::Disk,
    images::{ImageError, ImageSpec},
    sandbox::{Due, Sandbox, Timer, is_default},
};
use crate::{
    api::{
        Json, Key, Map, Millis, PersistentVolume, Text, kind,
        time::{self, SECOND},
    },
    explain::Msg,
};

const HEARTBEAT: Millis = 10 * SECOND;
/// A node's images are forgotten beyond this many, the oldest first.
const MAX_PULLED: usize = 50;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Machines {
    nodes: Map<Text, Machine>,
    /// How many machines there have been.
    joined: i64,
    /// By the key of the pod.
    #[serde(default)]
    pub(super) sandboxes: Map<Key, Sandbox>,
    /// The images that a lesson or a user has added.
    #[serde(default, skip_serializing_if = "Json::is_null")]
    images: Json,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) loads: Vec<Load>,
    /// The files that outlive pods, by [where they are](crate::api::location_of).
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub(super) disks: Map<Text, Disk>,
    /// Counts connections and processes of `kubectl exec`, so that each is told from the last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) serial: u64,
    /// The sandboxes again, by [`Due::news`] and by [`Due::routine`].
    #[serde(skip)]
    agendas: [RedBlackTreeSet<(Millis, Key)>; 2],
    /// For each of [`Sandbox::sources`], the pods that have it.
    #[serde(skip)]
    readers: Map<Key, Map<Key, ()>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Machine {
    number: i64,
    up_since: Millis,
    /// When it dropped off the network.
    killed_at: Option<Millis>,
    #[serde(default, skip_serializing_if = "is_default")]
    has_lost_power: bool,
    /// The names of the images that it has pulled.
    #[serde(default, skip_serializing_if = "Json::is_null")]
    pulled: Json,
}

/// The requests that `sim load` sends to a Service. Its counts stay when it ends, and start over with the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Load {
    pub service: Key,
    /// A second.
    pub rate: u32,
    pub sent: u64,
    pub failed: u64,
    /// How many failed before the counts last started over.
    #[serde(default, rename = "failedEarlier")]
    pub failed_earlier: u64,
}

impl Machines {
    pub fn add(&mut self, name: &str, now: Millis) {
        self.joined += 1;
        let (number, pulled) = (self.joined, Json::Null);
        let machine = Machine { number, up_since: now, killed_at: None, has_lost_power: false, pulled };
        self.nodes.insert_mut(name.into(), machine);
    }

    pub fn remove(&mut self, name: &str) {
        self.nodes.remove_mut(name);
    }

    pub fn set_running(&mut self, name: &str, running: bool, now: Millis) {
        match self.nodes.get_mut(name) {
            Some(machine) if running => {
                (machine.up_since, machine.killed_at, machine.has_lost_power) = (now, None, false);
            }
            Some(machine) => machine.killed_at = machine.killed_at.or(Some(now)),
            None => {}
        }
    }

    pub(super) fn note_power_loss(&mut self, name: &str) {
        if let Some(machine) = self.nodes.get_mut(name) {
            machine.has_lost_power = true;
        }
    }

    pub fn has_lost_power(&self, name: &str) -> bool {
        self.nodes.get(name).is_some_and(|machine| machine.has_lost_power)
    }

    /// Whether its numbers are ones that it could have come by, as those in a damaged save may not be.
    pub fn is_plausible(&self, now: Millis) -> bool {
        let is_in_range = |machine: &Machine| {
            [machine.up_since, machine.killed_at.unwrap_or(now)].iter().all(|time| (0..=now).contains(time))
                && (0..1 << 40).contains(&machine.number)
        };
        self.nodes.values().all(is_in_range)
            && (0..1 << 40).contains(&self.joined)
            && self.sandboxes.values().all(Sandbox::is_plausible)
            && self.loads.iter().all(|load| load.sent < 1 << 60 && load.failed <= load.sent)
    }

    pub fn exists(&self, name: &str) -> bool {
        self.nodes.contains_key(name)
    }

    /// Whether the rest of the cluster can reach it.
    pub fn is_running(&self, name: &str) -> bool {
        self.nodes.get(name).is_some_and(|machine| machine.killed_at.is_none())
    }

    /// The first three numbers of its own address and of its pods'. The machine itself is `.1`.
    pub fn network(&self, name: &str) -> String {
        network(self.nodes.get(name).map_or(self.joined + 1, |machine| machine.number))
    }

    /// For a name that it does not have, that of the next to join.
    pub fn address(&self, name: &str) -> String {
        self.network(name) + ".1"
    }

    pub(super) fn node_on_network(&self, prefix: &str) -> Option<&Text> {
        self.nodes.iter().find(|(_, machine)| network(machine.number) == prefix).map(|(name, _)| name)
    }

    /// When the node's lease was last renewed. It is computed, so that idle time costs nothing.
    pub fn last_heartbeat(&self, name: &str, now: Millis) -> Option<Millis> {
        let machine = self.nodes.get(name)?;
        Some(machine.up_since + (machine.killed_at.unwrap_or(now) - machine.up_since) / HEARTBEAT * HEARTBEAT)
    }

    pub fn image(&self, name: &str) -> ImageSpec {
        ImageSpec::find(name, &self.images)
    }

    pub fn add_image(&mut self, image: &Json) -> Result<(), ImageError> {
        self.images = ImageSpec::add(image, &self.images)?;
        Ok(())
    }

    pub fn has_pulled(&self, node: &str, image: &str) -> bool {
        self.nodes.get(node).is_some_and(|machine| machine.pulled.contains(image))
    }

    pub(super) fn note_pull(&mut self, node: &str, image: &Text) {
        if !self.has_pulled(node, image)
            && let Some(machine) = self.nodes.get_mut(node)
        {
            let kept = machine.pulled.items().iter().take(MAX_PULLED - 1).cloned();
            machine.pulled = [image.into()].into_iter().chain(kept).collect();
        }
    }

    pub fn loads(&self) -> &[Load] {
        &self.loads
    }

    pub fn is_under_load(&self) -> bool {
        self.loads.iter().any(|load| load.rate > 0)
    }

    pub fn failed_requests(&self) -> u64 {
        self.loads
            .iter()
            .fold(0, |sum, load| load.failed.saturating_add(load.failed_earlier).saturating_add(sum))
    }

    pub fn sandbox(&self, pod: &Key) -> Option<&Sandbox> {
        self.sandboxes.get(pod)
    }

    pub fn note_cause(&mut self, pod: &Key, moment: u64) {
        if let Some(sandbox) = self.sandboxes.get_mut(pod) {
            sandbox.cause = moment;
        }
    }

    /// The pods whose variables or volumes come from this object.
    pub fn readers_of(&self, source: &Key) -> Vec<Key> {
        self.readers.get(source).into_iter().flat_map(|readers| readers.keys()).cloned().collect()
    }

    pub(super) fn insert_sandbox(&mut self, pod: &Key, sandbox: Sandbox) {
        for source in &sandbox.sources {
            let readers = self.readers.get(source).cloned().unwrap_or_default();
            self.readers.insert_mut(source.clone(), readers.insert(pod.clone(), ()));
        }
        self.sandboxes.insert_mut(pod.clone(), sandbox);
    }

    /// For a pod that is gone from the API. Nothing can reach its containers any more.
    pub fn remove_sandbox(&mut self, pod: &Key) {
        self.set_due(pod, Due::default());
        for source in self.sandboxes.get(pod).into_iter().flat_map(|sandbox| &sandbox.sources) {
            match self.readers.get(source).map(|readers| readers.remove(pod)) {
                Some(others) if !others.is_empty() => self.readers.insert_mut(source.clone(), others),
                _ => drop(self.readers.remove_mut(source)),
            }
        }
        self.sandboxes.remove_mut(pod);
    }

    /// For a volume that is gone from the API. Its files go with it only if its policy says so.
    pub fn reclaim(&mut self, volume: &PersistentVolume) {
        if volume.reclaim_policy() == "Delete" && volume.phase() == "Released" {
            for node in self.nodes.keys() {
                self.disks.remove_mut(&volume.location(node));
            }
        }
    }

    /// The machines with no more than a pass over this key can have seen. Only an autoscaler looks at other sandboxes.
    pub fn with_only(&self, key: &Key) -> Machines {
        if key.kind == kind::AUTOSCALER {
            return Machines { disks: Map::new(), ..self.clone() };
        }
        let own = self.sandboxes.get(key).map(|sandbox| (key.clone(), sandbox.clone()));
        Machines { sandboxes: own.into_iter().collect(), disks: Map::new(), ..self.clone() }
    }

    /// Works out again what a save leaves out. A sandbox that does not `fit` its pod is dropped.
    pub fn reindex(&mut self, fits: &dyn Fn(&Key, &Sandbox) -> bool, now: Millis) {
        for (pod, sandbox) in
            std::mem::take(&mut self.sandboxes).iter().filter(|(pod, sandbox)| fits(pod, sandbox))
        {
            self.insert_sandbox(pod, sandbox.clone());
            self.reschedule(pod, now);
        }
    }

    /// Call this after any change to the sandbox.
    pub(super) fn reschedule(&mut self, pod: &Key, now: Millis) {
        let mut due = Due::default();
        for (_, run) in self.sandboxes.get(pod).into_iter().flat_map(Sandbox::running) {
            // Load is counted an interval at a time, so short ones are needed to see when a server gives out.
            let will_give_out = run.server.as_ref().is_some_and(|server| server.requests_left.is_some());
            let count = (will_give_out && self.is_under_load())
                .then(|| (time::next_tick(now, SECOND), Timer::Routine));
            for (at, timer) in run.timers().chain(count) {
                let earliest = if timer == Timer::Routine { &mut due.routine } else { &mut due.news };
                *earliest = Some(earliest.map_or(at, |earlier| earlier.min(at)));
            }
        }
        self.set_due(pod, due);
    }

    fn set_due(&mut self, pod: &Key, due: Due) {
        let Some(old) = self.sandboxes.get(pod).map(|sandbox| sandbox.due).filter(|old| *old != due) else {
            return;
        };
        for (agenda, (old, new)) in
            self.agendas.iter_mut().zip([(old.news, due.news), (old.routine, due.routine)])
        {
            if let Some(at) = old {
                agenda.remove_mut(&(at, pod.clone()));
            }
            if let Some(at) = new {
                agenda.insert_mut((at, pod.clone()));
            }
        }
        if let Some(sandbox) = self.sandboxes.get_mut(pod) {
            sandbox.due = due;
        }
    }

    /// The sandbox that next changes by itself in any way, and when.
    pub fn next_due(&self) -> Option<&(Millis, Key)> {
        self.agendas.iter().filter_map(|agenda| agenda.first()).min()
    }

    pub fn has_routine_by(&self, time: Millis) -> bool {
        self.agendas[1].first().is_some_and(|(at, _)| *at <= time)
    }

    /// The next change that is worth waiting for.
    pub fn next_news(&self) -> Option<(Millis, Msg)> {
        let (at, key) = self.agendas[0].first()?;
        let mut timers = self.sandboxes.get(key)?.running().flat_map(|(_, run)| run.timers());
        let pod = &key.name;
        let why = match timers.find(|(due, timer)| due == at && *timer != Timer::Routine)?.1 {
            Timer::Exit if self.sandbox(key)?.running().any(|(_, run)| run.stopping.is_some()) => {
                msg!("wait.stop", pod = pod)
            }
            Timer::Exit => msg!("wait.exit", pod = pod),
            Timer::Kill => msg!("wait.kill", pod = pod),
            Timer::Open => msg!("wait.open", pod = pod),
            Timer::Fail => msg!("wait.fail", pod = pod),
            Timer::Probe(kind) => msg!("wait.probe", pod = pod, probe = kind.field()),
            Timer::Program | Timer::Routine => msg!("wait.program", pod = pod),
        };
        Some((*at, why))
    }
}

fn network(number: i64) -> String {
    format!("10.{}.{}", 244 + number / 256 % 12, number % 256)
}
