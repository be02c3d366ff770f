//! From the API server's watch events to the controllers' work queues.

use std::rc::Rc;

use super::{Cluster, Routed, describe};
use crate::{
    api::{Key, Millis, Text, kind, time::SECOND},
    apiserver::Change,
    runtime::{Alarm, Cause, Entry, Routing, Wake, What},
};

const MAX_ROUTED: u64 = 60;

/// Controllers can wake each other for ever, as when a kubelet rejects every pod that a ReplicaSet makes.
/// A real cluster is slowed by its clients' rate limits. Here API calls take no time, so after this many
/// passes in a row the next one has to wait.
const LONGEST_CHAIN: u32 = 400;
const RUNAWAY_PAUSE: Millis = 15 * SECOND;
/// How many more passes a runaway loop gets after each pause.
const RUNAWAY_PASSES: u32 = 10;

impl Cluster {
    /// Records what just happened, and tells the watchers.
    pub(super) fn publish(&mut self, what: What, changes: &[Change]) {
        let cause = match &what {
            What::Command(_) => Cause::command(self.moment),
            What::Pass(pass) => Cause::controller(self.moment, pass.wake.cause.chain.saturating_add(1)),
        };
        let keys_of = |test: fn(&Change) -> bool| {
            changes.iter().filter(|change| test(change)).map(|change| change.object().key().clone()).collect()
        };
        self.trace.push(Rc::new(Entry {
            moment: self.moment,
            at: self.now(),
            what,
            created: keys_of(|change| change.old.is_none()),
            deleted: keys_of(Change::is_deletion),
        }));

        let is_slow = self.informer.is_slow();
        for change in changes {
            match change.object() {
                _ if change.new.is_some() => {}
                node if node.kind() == kind::NODE => self.machines.remove(node.name()),
                pod if pod.kind() == kind::POD => self.machines.remove_sandbox(pod.key()),
                volume if volume.kind() == kind::VOLUME => self.machines.reclaim(&volume.into()),
                _ => {}
            }
            self.route(change, cause, &|in_manager| !(in_manager && is_slow));
        }
        if is_slow {
            self.informer.await_late(changes, cause, &self.server);
        } else {
            self.informer.keep_up_with(self.prompt_watch);
        }
        self.receive_watch_events();
    }

    pub(super) fn receive_watch_events(&mut self) {
        while let Some(event) = self.informer.receive(&self.server) {
            self.route(&event.change, event.cause, &|in_manager| in_manager);
        }
        // No watcher is further behind than the controller manager.
        self.server.compact(self.informer.watch().0);
    }

    fn route(&mut self, change: &Change, cause: Cause, hears: &dyn Fn(bool) -> bool) {
        let mut wake = None;
        for index in 0..self.workers.len() {
            let worker = &self.workers[index];
            if !hears(worker.reconciler.is_in_controller_manager()) {
                continue;
            }
            let view = self.view(worker);
            let keys = match worker.reconciler.explained_routes(change, &view) {
                Some(routings) => self.note_routings(worker.name.clone(), change, routings),
                None => worker.reconciler.route(change, &view),
            };
            for key in keys {
                if cause.chain > LONGEST_CHAIN {
                    self.hold_back(index, &key, cause);
                    continue;
                }
                let wake = wake.get_or_insert_with(|| Wake::new(describe(change), cause));
                Rc::make_mut(&mut self.workers[index]).queue.add(&key, wake);
            }
        }
    }

    /// Queues the key after a pause, unless it is to be looked at before then anyway.
    fn hold_back(&mut self, index: usize, key: &Key, cause: Cause) {
        let at = self.now() + RUNAWAY_PAUSE;
        let worker = Rc::make_mut(&mut self.workers[index]);
        if worker.queue.alarm(key).is_none_or(|alarm| alarm.at > at) {
            let why = msg!("wait.throttled", controller = worker.name);
            let alarm = Alarm { at, why, cause: cause.moment, chain: LONGEST_CHAIN - RUNAWAY_PASSES };
            worker.queue.set_alarm(key, Some(alarm));
        }
    }

    fn note_routings(&mut self, controller: Text, change: &Change, routings: Vec<Routing>) -> Vec<Key> {
        let keys = routings.iter().flat_map(|routing| &routing.keys).cloned().collect();
        self.keep_routed(Rc::new(Routed {
            controller,
            at: self.now(),
            event: describe(change),
            routings,
            moment: self.moment,
            kind: change.object().key().kind.clone(),
        }));
        keys
    }

    pub(super) fn keep_routed(&mut self, routed: Rc<Routed>) {
        let serial = self.routings.last().map_or(MAX_ROUTED, |(last, _)| last + 1);
        self.routings.insert_mut(serial, routed);
        self.routings.remove_mut(&(serial - MAX_ROUTED));
    }

    /// What a controller does when it starts: forget all, and list everything.
    pub(super) fn relist(&mut self, index: usize, wake: &Wake) {
        Rc::make_mut(&mut self.workers[index]).queue = Default::default();
        self.resync(index, wake);
    }

    /// Queues what the controller would queue if each object had just been added. Its timers and memory stay.
    pub(super) fn resync(&mut self, index: usize, wake: &Wake) {
        let worker = self.workers[index].clone();
        let view = self.view(&worker);
        let added = view.store.everything().map(|object| Change {
            old: None,
            new: Some(object.clone()),
            revision: 0,
        });
        let keys: Vec<_> = added.flat_map(|change| worker.reconciler.route(&change, &view)).collect();
        let queue = &mut Rc::make_mut(&mut self.workers[index]).queue;
        keys.iter().for_each(|key| queue.add(key, wake));
    }
}
