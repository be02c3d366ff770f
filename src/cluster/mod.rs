//! The whole control plane as one value: step it, let time pass, break it, copy it.

mod faults;
mod in_flight;
mod machinery;
mod operators;
mod reconcile;
mod routed;
mod routing;
mod saved;
mod worker;

use std::rc::Rc;

pub use faults::FaultError;
pub use operators::OperatorLimit;
pub use routed::{Routed, describe};
pub use saved::{Provenance, SavedCluster};
pub use worker::Worker;

use self::in_flight::InFlight;
use crate::{
    api::{
        Key, Map, Millis, Text, kind, shortened,
        time::{self, SECOND},
    },
    apiserver::{ApiServer, Client, Request, Store, system_priority_classes},
    controllers,
    node::Machines,
    runtime::{Alarm, InTransit, Informer, Pass, Trace, View, Watch, What},
};

/// A timer this near is part of what is happening now, such as a container starting. Later ones are waits.
pub const SHORT_WAIT: Millis = 8 * SECOND / 5;
/// The trace holds a thousand commands, and one may carry a whole patch.
const MAX_TRACED_COMMAND_BYTES: usize = 2000;

/// How one moment came about.
#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    Command,
    /// Time was let pass until then, with no timer ringing.
    Jump(Millis),
    /// A phase, or a move of the clock to a timer.
    Tick,
}

/// Cloning takes a moment's snapshot, at a cost that does not grow with the cluster.
#[derive(Clone)]
pub struct Cluster {
    /// Commands write here, then call [`Cluster::commit`].
    pub server: ApiServer,
    machines: Machines,
    /// The place in the watch log of the programs that are never late, such as the scheduler.
    prompt_watch: Watch,
    informer: Informer,
    workers: Vec<Rc<Worker>>,
    /// Whose turn it is, and how many more keys it may take before the next worker's.
    turn: (usize, usize),
    in_flight: Option<InFlight>,
    trace: Trace,
    /// The latest watch events as the operators heard them, by serial number.
    routings: Map<u64, Rc<Routed>>,
    /// Counts every phase, jump of the clock and command.
    moment: u64,
    /// A fault has been injected since the last commit.
    is_disturbed: bool,
    /// The namespace of kubectl's context. It is kept here so that it is saved and rewound with the commands that use it.
    context_namespace: Text,
}

impl Cluster {
    fn around(server: ApiServer, machines: Machines) -> Cluster {
        Cluster {
            prompt_watch: Watch(server.revision()),
            informer: Informer::up_to_date(&server),
            server,
            machines,
            workers: controllers::all().into_iter().map(Worker::new).map(Rc::new).collect(),
            turn: (0, 0),
            in_flight: None,
            trace: Trace::default(),
            routings: Map::new(),
            moment: 0,
            is_disturbed: false,
            context_namespace: Text::EMPTY,
        }
    }

    /// Three empty nodes, the standard namespaces and the `kubernetes` Service.
    pub fn fresh() -> Cluster {
        let mut cluster = Cluster::around(ApiServer::default(), Machines::default());
        let namespaces = ["default", "kube-node-lease", "kube-public", "kube-system"]
            .map(|name| obj! {"apiVersion": "v1", "kind": kind::NAMESPACE, "metadata": obj! {"name": name}});
        for object in
            namespaces.into_iter().chain([controllers::api_service()]).chain(system_priority_classes())
        {
            cluster.server.handle(Request::create(object)).expect("the standard objects are valid");
        }
        for name in ["node-1", "node-2", "node-3"] {
            cluster.add_node(name).expect("the first nodes are valid");
        }
        cluster.commit("");
        while cluster.tick(0) {}
        cluster.trace = Trace::default();
        cluster
    }

    pub fn now(&self) -> Millis {
        self.server.now
    }

    pub fn store(&self) -> &Store {
        self.server.store()
    }

    pub fn machines(&self) -> &Machines {
        &self.machines
    }

    /// Empty unless `kubectl config` has set one.
    pub fn context_namespace(&self) -> &Text {
        &self.context_namespace
    }

    pub fn set_context_namespace(&mut self, namespace: &str) {
        self.disturb();
        self.context_namespace = namespace.into();
    }

    pub fn informer(&self) -> &Informer {
        &self.informer
    }

    /// The watch events that have yet to reach the controller manager, oldest first.
    pub fn in_transit(&self) -> impl Iterator<Item = InTransit> {
        self.informer.in_transit(&self.server)
    }

    /// For a command that only looks.
    pub fn client(&self) -> Client<'_> {
        Client(&self.server)
    }

    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    pub fn moment(&self) -> u64 {
        self.moment
    }

    pub fn workers(&self) -> &[Rc<Worker>] {
        &self.workers
    }

    /// Leaves out those whose kind is not defined, and those that wait in the wings until the cluster has their kind.
    pub fn listed_workers(&self) -> impl Iterator<Item = &Worker> {
        let is_in_play = |kind: &str| match kind {
            kind::AUTOSCALER | kind::BUDGET | kind::STORAGE_CLASS => self.store().count(kind) > 0,
            kind::CLAIM | kind::VOLUME => {
                self.store().count(kind::CLAIM) + self.store().count(kind::VOLUME) > 0
            }
            _ => self.store().resource(kind).is_some(),
        };
        let has_a_use = move |worker: &&Worker| {
            worker.operator.is_some()
                || worker.reconciler.serves().is_none_or(|kind| is_in_play(&kind))
                || !worker.is_on
        };
        self.workers.iter().map(|worker| &**worker).filter(has_a_use)
    }

    /// Newest first.
    pub fn routings(&self) -> impl Iterator<Item = &Rc<Routed>> {
        self.routings.values().rev()
    }

    pub fn worker(&self, name: &str) -> Option<&Worker> {
        self.workers.iter().find(|worker| worker.name == name).map(|worker| &**worker)
    }

    fn worker_mut(&mut self, name: &str) -> Option<&mut Worker> {
        self.workers.iter_mut().find(|worker| worker.name == name).map(Rc::make_mut)
    }

    /// The reconcile that has observed but not yet acted.
    pub fn unfinished_pass(&self) -> Option<&Rc<Pass>> {
        self.in_flight.as_ref().map(|in_flight| &in_flight.pass)
    }

    /// The reconcile whose phase was the very last thing to happen.
    pub fn latest_pass(&self) -> Option<&Rc<Pass>> {
        self.unfinished_pass().or_else(|| self.trace.get(self.moment)?.pass())
    }

    /// The command that was the very last thing to happen.
    pub fn latest_command(&self) -> Option<&str> {
        self.trace.get(self.moment)?.command()
    }

    fn view(&self, worker: &Worker) -> View<'_> {
        View {
            store: if worker.reads_the_cache() { self.informer.cache(self.store()) } else { self.store() },
            machines: &self.machines,
            now: self.now(),
            memory: crate::api::Json::NULL,
            is_behind: false,
            writing_passes: 0,
        }
    }

    /// Puts a command in the trace and delivers its watch events. Says whether it changed anything.
    pub fn commit(&mut self, command: &str) -> bool {
        let changes = self.prompt_watch.catch_up(&self.server);
        if !std::mem::take(&mut self.is_disturbed) && changes.is_empty() {
            return false;
        }
        if !self.has_work() {
            self.turn = (0, 0);
        }
        self.moment += 1;
        self.publish(What::Command(shortened(command, MAX_TRACED_COMMAND_BYTES)), &changes);
        true
    }

    /// Whether a phase can run without the clock moving.
    pub fn has_work(&self) -> bool {
        self.in_flight.is_some() || self.workers.iter().any(|worker| worker.is_on && worker.queue.len() > 0)
    }

    /// Empties the queues if every key in them would turn out to be nobody's business, so that
    /// [`Cluster::has_work`] tells the truth. The next tick would do the same.
    pub fn drop_idle_keys(&mut self) {
        if self.in_flight.is_none() {
            let mut ahead = self.clone();
            if !ahead.run_phase() {
                *self = ahead;
            }
        }
    }

    /// The controller whose setpoint this object holds.
    pub fn in_charge_of(&self, key: &Key) -> Option<&Worker> {
        self.workers.iter().find(|worker| worker.holds_setpoint_of(key)).map(|worker| &**worker)
    }

    /// The next thing that the passing of time will bring. The endless rounds of programs and probes do not count.
    pub fn next_alarm(&self) -> Option<Alarm> {
        self.next_alarm_but_for("")
    }

    pub fn next_alarm_but_for(&self, controller: &str) -> Option<Alarm> {
        let own = self
            .workers
            .iter()
            .filter(|worker| worker.is_on && worker.name != controller)
            .filter_map(|worker| worker.queue.alarms().next());
        let delivery = self.informer.next_due().map(|at| Alarm::new(at, msg!("wait.watch"), 0));
        let in_container = self.machines.next_news().map(|(at, why)| Alarm::new(at.max(self.now()), why, 0));
        own.map(|(_, alarm)| alarm.clone())
            .chain(in_container)
            .chain(delivery)
            .min_by_key(|alarm| alarm.at)
            .filter(|alarm| alarm.at <= time::END)
    }

    /// When anything at all next happens by itself.
    pub fn next_due(&self) -> Option<Millis> {
        let own = self
            .workers
            .iter()
            .filter(|worker| worker.is_on)
            .filter_map(|worker| worker.queue.next_alarm_at());
        let in_container = self.machines.next_due().map(|(at, _)| *at);
        own.chain(self.informer.next_due()).chain(in_container).min().filter(|at| *at <= time::END)
    }

    /// How far the clock may move for the sake of what is happening right now.
    pub fn short_horizon(&self) -> Millis {
        let soon = self.now() + SHORT_WAIT;
        if !self.machines.has_routine_by(soon) {
            return soon;
        }
        // A program's loop is no reason to go on, or a cluster with one would never come to rest.
        self.next_alarm().map(|alarm| alarm.at).filter(|at| *at <= soon).unwrap_or(self.now())
    }

    /// Runs one phase, or else moves the clock to a timer due by `until`. Says whether there was either.
    pub fn tick(&mut self, until: Millis) -> bool {
        if self.run_phase() {
            return true;
        }
        let due = self.next_due().filter(|at| *at <= until);
        due.inspect(|at| self.set_clock(*at)).is_some()
    }

    /// Moves the clock on. It must not pass [`Cluster::next_due`], or that comes late.
    pub fn set_clock(&mut self, time: Millis) {
        self.moment += 1;
        let before = self.now();
        self.server.now = time.clamp(before, time::END);
        self.let_machines_catch_up(before);
        self.receive_watch_events();
        let now = self.now();
        for worker in
            self.workers.iter_mut().filter(|worker| worker.queue.next_alarm_at().is_some_and(|at| at <= now))
        {
            Rc::make_mut(worker).queue.ring(now);
        }
    }
}
