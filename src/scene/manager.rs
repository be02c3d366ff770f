//! The controller manager: every controller with its switch, gauges and queue, and the watch events on their way.

use super::{circuit::purpose, reading::Reading};
use crate::{
    api::{Key, Millis, Sort, Text, kind, time},
    cluster::{Cluster, Worker, describe},
    explain::Msg,
    runtime::{Alarm, EVERYTHING, Gauge, Wake},
    sh::quote,
};

const MAX_CHIPS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Manager {
    pub watch_delay: Millis,
    /// The first few late events, with the time until each arrives, and how many there are.
    pub in_transit: Vec<(Msg, Millis)>,
    pub behind: usize,
    /// Those with something to look after come first.
    pub controllers: Vec<Controller>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Controller {
    pub name: Text,
    pub is_on: bool,
    pub is_followed: bool,
    pub purpose: Msg,
    /// What it last observed of each of its objects.
    pub gauges: Vec<(Text, Gauge)>,
    /// The first keys in its queue, each with the events that woke it.
    pub queued: Vec<(Msg, Vec<Msg>)>,
    pub more_queued: usize,
    /// Its first timers, each with what it is for.
    pub timers: Vec<(Msg, Msg)>,
}

pub fn switch_command(controller: &str, is_on: bool) -> String {
    format!("sim controller {} {}", if is_on { "pause" } else { "resume" }, quote(controller))
}

impl Manager {
    pub fn of(cluster: &Cluster, followed: &str) -> Manager {
        let informer = cluster.informer();
        let late = cluster.in_transit().take(MAX_CHIPS);
        let is_idle = |worker: &&Worker| {
            worker.setpoint_kind().is_none_or(|of| of == kind::SERVICE || cluster.store().count(&of) == 0)
        };
        let mut workers: Vec<&Worker> = cluster.listed_workers().collect();
        workers.order_by(is_idle);
        Manager {
            watch_delay: informer.delay,
            in_transit: late.map(|event| (describe(&event.change), event.due - cluster.now())).collect(),
            behind: informer.lag(),
            controllers: workers.into_iter().map(|worker| controller(cluster, worker, followed)).collect(),
        }
    }
}

fn controller(cluster: &Cluster, worker: &Worker, followed: &str) -> Controller {
    let queue = &worker.queue;
    let objects =
        worker.setpoint_kind().into_iter().flat_map(|kind| cluster.store().all(&kind)).take(MAX_CHIPS);
    let gauges =
        objects.filter_map(|object| Some((object.key().name.clone(), Reading::last(cluster, object)?.gauge)));
    let queued = |(key, wake): (&Key, &Wake)| {
        let name = if *key == EVERYTHING { "*".to_owned() } else { key.to_string() };
        (msg!("manager.queued", key = name, n = wake.count), wake.events.clone())
    };
    let timer = |(key, alarm): (&Key, &Alarm)| {
        let left = time::duration(alarm.at - cluster.now());
        let says = match queue.failures(key) {
            0 => msg!("manager.timer", key = key, time = left),
            failures => msg!("manager.backing-off", key = key, time = left, n = failures),
        };
        (says, alarm.why.clone())
    };
    Controller {
        name: worker.name.clone(),
        is_on: worker.is_on,
        is_followed: worker.name == followed,
        purpose: purpose(&worker.name, worker.operator.is_some()),
        gauges: gauges.collect(),
        queued: queue.waiting().take(MAX_CHIPS).map(queued).collect(),
        more_queued: queue.len().saturating_sub(MAX_CHIPS),
        timers: queue.alarms().take(2).map(timer).collect(),
    }
}
