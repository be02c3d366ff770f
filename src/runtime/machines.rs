//! What is really so, as opposed to what the API believes: which machines run, and which containers were crashed.

use serde::{Deserialize, Serialize};

use crate::api::{Map, Millis, Pod, Text, time::SECOND};

const HEARTBEAT: Millis = 10 * SECOND;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Machines {
    nodes: Map<Text, Machine>,
    /// How many machines there have been.
    joined: i64,
    /// By pod UID: the restart count of the run that was told to exit.
    crashes: Map<Text, i64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Machine {
    number: i64,
    up_since: Millis,
    killed_at: Option<Millis>,
}

impl Machines {
    pub fn add(&mut self, name: &str, now: Millis) {
        self.joined += 1;
        self.nodes.insert_mut(name.into(), Machine { number: self.joined, up_since: now, killed_at: None });
    }

    pub fn remove(&mut self, name: &str) {
        self.nodes.remove_mut(name);
    }

    pub fn set_running(&mut self, name: &str, running: bool, now: Millis) {
        match self.nodes.get_mut(name) {
            Some(machine) if running => (machine.up_since, machine.killed_at) = (now, None),
            Some(machine) => machine.killed_at = Some(now),
            None => {}
        }
    }

    /// Whether its numbers are ones that it could have come by, as those in a damaged save may not be.
    pub fn is_plausible(&self, now: Millis) -> bool {
        let is_in_range = |machine: &Machine| {
            [machine.up_since, machine.killed_at.unwrap_or(now)].iter().all(|time| (0..=now).contains(time))
        };
        self.nodes.values().all(is_in_range) && (0..1 << 40).contains(&self.joined)
    }

    pub fn exists(&self, name: &str) -> bool {
        self.nodes.contains_key(name)
    }

    pub fn is_running(&self, name: &str) -> bool {
        self.nodes.get(name).is_some_and(|machine| machine.killed_at.is_none())
    }

    /// Tells the machines' pod networks apart.
    pub fn number(&self, name: &str) -> i64 {
        self.nodes.get(name).map_or(0, |machine| machine.number)
    }

    /// When the node's lease was last renewed. It is computed, so that idle time costs nothing.
    pub fn last_heartbeat(&self, name: &str, now: Millis) -> Option<Millis> {
        let machine = self.nodes.get(name)?;
        Some(machine.up_since + (machine.killed_at.unwrap_or(now) - machine.up_since) / HEARTBEAT * HEARTBEAT)
    }

    pub fn crash(&mut self, pod: &Pod) {
        self.crashes.insert_mut(pod.uid().clone(), first_restarts(pod));
    }

    /// Whether the current run of the pod's first container has been told to exit.
    pub fn has_crashed(&self, pod: &Pod) -> bool {
        self.crashes.get(pod.uid()) == Some(&first_restarts(pod))
    }

    pub fn forget_pod(&mut self, uid: &str) {
        self.crashes.remove_mut(uid);
    }
}

fn first_restarts(pod: &Pod) -> i64 {
    pod.container_statuses().first().map_or(0, |status| status.get("restartCount").count())
}
