//! A cluster in a save file: a stable part that every release opens, and an engine part that may be dropped.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{
    Cluster,
    in_flight::{InFlight, World},
    machinery,
    operators::OperatorLimit,
};
use crate::{
    api::{Json, Key, Millis, Object, Text, kind, time},
    apiserver::{self, ApiServer, Counters, Damage, Request},
    controllers,
    node::Machines,
    runtime::{Cause, Entry, Informer, Phase, SavedInformer, Wake, WorkQueue, is_plausible_memory},
    script::{self, Operator},
};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedCluster {
    clock: Millis,
    counters: Counters,
    #[serde(deserialize_with = "Json::by_way_of_tree")]
    machines: Machines,
    paused_controllers: Vec<Text>,
    watch_delay: Millis,
    #[serde(deserialize_with = "Json::by_way_of_tree")]
    operators: Vec<Operator>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    context_namespace: Text,
    /// They are most of a save, so its writer takes them a few at a time.
    #[serde(skip_serializing)]
    pub objects: Vec<Object>,
}

/// Whether a save's engine part was written for its stable part as that is now.
#[derive(Clone, Copy, PartialEq)]
pub enum Provenance {
    Untouched,
    /// The stable part was changed by hand, and no controller has heard of it.
    Edited,
    /// The save is from a release that had no checksum, and fewer controllers.
    Unknown,
}

/// What is wrong with the stable part of a save.
#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error("its clock is out of range")]
    Clock,
    #[error("its counters are out of range")]
    Counters,
    #[error(transparent)]
    Objects(#[from] Damage),
    #[error(transparent)]
    Operators(#[from] OperatorLimit),
}

impl SavedCluster {
    pub fn lacks_interpreter(&self) -> bool {
        !self.operators.is_empty() && !script::is_installed()
    }
}

/// Losing this is like a restart of the control plane: every controller lists everything and carries on.
#[derive(Serialize, Deserialize)]
pub struct SavedEngine {
    moment: u64,
    turn: (usize, usize),
    informer: SavedInformer,
    /// Only those with something in them.
    queues: Vec<(Text, WorkQueue)>,
    in_flight: Option<SavedPass>,
    trace: Vec<Rc<Entry>>,
    routings: Vec<Rc<super::Routed>>,
}

/// A half-finished reconcile, as the world that it observed.
#[derive(Serialize, Deserialize)]
struct SavedPass {
    controller: Text,
    key: Key,
    wake: Wake,
    phase: Phase,
    /// The objects that were then other than they are now.
    then: Vec<(Key, Option<Object>)>,
    machines: Machines,
    clock: Millis,
    memory: Json,
    is_behind: bool,
}

impl SavedEngine {
    /// Whether its times and counts are ones that a cluster could have come by. Sums of others could overflow.
    fn is_plausible(&self, latest_revision: i64) -> bool {
        let is_plausible_pass = |pass: &SavedPass| {
            time::is_plausible(pass.clock)
                && pass.machines.is_plausible(pass.clock)
                && is_plausible_memory(&pass.memory)
        };
        self.moment < 1 << 53
            && self.informer.is_plausible(latest_revision)
            && self.queues.iter().all(|(_, queue)| queue.is_plausible())
            && self.in_flight.as_ref().is_none_or(is_plausible_pass)
            && self.trace.iter().all(|entry| entry.moment <= self.moment && entry.is_plausible())
    }
}

impl Cluster {
    /// Keeps at most `entries` of the trace.
    pub fn save(&self, entries: usize) -> (SavedCluster, SavedEngine) {
        let cluster = SavedCluster {
            clock: self.now(),
            counters: self.server.counters().clone(),
            machines: self.machines.clone(),
            paused_controllers: self
                .workers
                .iter()
                .filter(|worker| !worker.is_on)
                .map(|worker| worker.name.clone())
                .collect(),
            watch_delay: self.informer.delay,
            context_namespace: self.context_namespace.clone(),
            objects: self.store().everything().cloned().collect(),
            operators: self.operators().cloned().collect(),
        };
        let busy = self.workers.iter().filter(|worker| !worker.queue.is_blank());
        let engine = SavedEngine {
            moment: self.moment,
            turn: self.turn,
            informer: self.informer.save(&self.server),
            queues: busy.map(|worker| (worker.name.clone(), worker.queue.clone())).collect(),
            in_flight: self.in_flight.as_ref().map(|in_flight| self.save_pass(in_flight)),
            trace: self.trace.newest_first().take(entries).cloned().collect(),
            routings: self.routings().take(entries).cloned().collect(),
        };
        (cluster, engine)
    }

    fn save_pass(&self, InFlight { pass, world, .. }: &InFlight) -> SavedPass {
        let changed = world
            .store
            .everything()
            .filter(|then| self.store().get(then.key()).is_none_or(|now| now.json() != then.json()));
        let added = self.store().everything().filter(|now| world.store.get(now.key()).is_none());
        SavedPass {
            controller: pass.controller.clone(),
            key: pass.key.clone(),
            wake: pass.wake.clone(),
            phase: pass.phase,
            then: changed
                .chain(added)
                // Events are not watched, so a lagging cache has no definite set of them.
                .filter(|object| object.kind() != kind::EVENT)
                .map(|object| (object.key().clone(), world.store.get(object.key()).cloned()))
                .collect(),
            machines: world.machines.with_only(&pass.key),
            clock: world.now,
            memory: world.memory.clone(),
            is_behind: world.is_behind,
        }
    }

    pub fn restore(
        saved: SavedCluster,
        engine: Option<SavedEngine>,
        provenance: Provenance,
    ) -> Result<Cluster, RestoreError> {
        if !time::is_plausible(saved.clock) || !time::is_plausible(saved.watch_delay) {
            return Err(RestoreError::Clock);
        }
        if !saved.machines.is_plausible(saved.clock) || !saved.counters.is_plausible() {
            return Err(RestoreError::Counters);
        }
        let mut server = ApiServer::restore(&saved.objects, saved.counters, saved.clock);
        if provenance != Provenance::Untouched {
            apiserver::check_types(server.store())?;
            server.complete_edited_objects()?;
            add_default_accounts(&mut server);
        }
        add_system_priority_classes(&mut server);
        apiserver::check_stored(server.store())?;
        let machines = machinery::restore(saved.machines, &mut server);
        let mut cluster = Cluster::around(server, machines);
        cluster.context_namespace = saved.context_namespace;
        for operator in saved.operators {
            cluster.add_operator(operator)?;
        }
        for worker in
            cluster.workers.iter_mut().filter(|worker| saved.paused_controllers.contains(&worker.name))
        {
            Rc::make_mut(worker).is_on = false;
        }
        let mut resumed = cluster.clone();
        let engine = engine.filter(|engine| engine.is_plausible(cluster.server.revision()));
        if engine.and_then(|engine| resumed.resume(engine)).is_some() {
            cluster = resumed;
            cluster.catch_up_with_edits(provenance);
        } else {
            let wake = Wake::new(msg!("wake.start"), Cause::controller(0, 0));
            (0..cluster.workers.len()).for_each(|index| cluster.relist(index, &wake));
        }
        cluster.informer.delay = saved.watch_delay;
        Ok(cluster)
    }

    /// Has the controllers look at everything, if the objects may have changed behind their backs.
    fn catch_up_with_edits(&mut self, provenance: Provenance) {
        if provenance == Provenance::Untouched {
            return;
        }
        let was_idle = !self.has_work();
        let wake = Wake::new(msg!("wake.resync"), Cause::controller(0, 0));
        for index in 0..self.workers.len() {
            // An operator may have missed an event on purpose, to show what its wiring lacks.
            if provenance == Provenance::Edited || self.workers[index].operator.is_none() {
                self.resync(index, &wake);
            }
        }
        // If they find nothing to change, a save that was at rest opens at rest.
        let mut ahead = self.clone();
        while was_idle && ahead.prompt_watch == self.prompt_watch {
            if !ahead.run_phase() {
                *self = ahead;
                return;
            }
        }
    }

    fn resume(&mut self, engine: SavedEngine) -> Option<()> {
        if engine.turn.0 > self.workers.len() {
            return None;
        }
        (self.moment, self.turn) = (engine.moment, engine.turn);
        self.informer = Informer::restore(engine.informer, &mut self.server);
        for (name, queue) in engine.queues {
            self.worker_mut(&name)?.queue = queue;
        }
        engine.trace.into_iter().for_each(|entry| self.trace.push(entry));
        engine.routings.into_iter().rev().for_each(|routed| self.keep_routed(routed));
        let Some(saved) = engine.in_flight else { return Some(()) };
        let mut store = self.store().clone();
        saved.then.iter().for_each(|(key, object)| store.set(key, object.as_ref()));
        apiserver::check_stored(&store).ok()?;
        let world = World {
            store,
            machines: saved.machines,
            now: saved.clock,
            memory: saved.memory,
            is_behind: saved.is_behind,
        };
        let index = self.workers.iter().position(|worker| worker.name == saved.controller)?;
        let mut in_flight = InFlight::begin(index, &self.workers[index], &saved.key, saved.wake, world)?;
        Rc::make_mut(&mut in_flight.pass).phase = saved.phase;
        self.in_flight = Some(in_flight);
        Some(())
    }
}

/// The first release had no ServiceAccounts. Its saves get theirs here, so that one at rest still opens at rest.
fn add_default_accounts(server: &mut ApiServer) {
    let namespaces: Vec<Object> = server.store().all(kind::NAMESPACE).cloned().collect();
    for namespace in namespaces {
        // A namespace that has the account, or is on its way out, refuses it.
        let _ = server.handle(Request::create(controllers::default_account(namespace.name())));
    }
    server.restore_watch_log(Vec::new());
}

/// Nor had it PriorityClasses. These two cannot be deleted, so a save that lacks them is from then.
fn add_system_priority_classes(server: &mut ApiServer) {
    for class in apiserver::system_priority_classes() {
        if server.handle(Request::create(class)).is_ok() {
            server.restore_watch_log(Vec::new());
        }
    }
}
