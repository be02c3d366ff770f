//! The loop that every controller follows: observe, diff, act.
//!
//! A reconciler keeps no state and writes nothing. It returns values, the runtime acts on them, and the
//! page draws the very same values, so the explanation cannot drift from the behaviour.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{
    action::{Action, Outcome},
    ballot::Ballot,
    events::Event,
    queue::Retry,
};
use crate::{
    api::{Json, Key, Millis, Object, Text},
    apiserver::{ApiServer, Change, Store},
    explain::Msg,
    node::{Machines, Order},
};

pub trait Reconciler {
    fn name(&self) -> Text;

    /// The keys that a watch event makes worth a look.
    fn route(&self, change: &Change, view: &View) -> Vec<Key>;

    /// [`Reconciler::route`] with its reasons, for a controller whose wiring is on show.
    fn explained_routes(&self, _change: &Change, _view: &View) -> Option<Vec<Routing>> {
        None
    }

    /// What [`EVERYTHING`] stands for. It is worked out once a round, however many events asked for it.
    fn everything(&self, _view: &View) -> Vec<Key> {
        Vec::new()
    }

    /// Reads all that the decision will rest on. `None` means that the key is no longer its business.
    fn observe(&self, key: &Key, view: &View) -> Observed;

    /// The kind of object that tells it what is wanted, if it has a dial.
    fn setpoint_kind(&self) -> Option<Text> {
        None
    }

    /// The kind that it works on. The page lists it only while that kind is defined.
    fn serves(&self) -> Option<Text> {
        self.setpoint_kind()
    }

    fn retry(&self) -> Retry {
        Retry::USUAL
    }

    /// Whether each pass says anew when the next is due, so that a timer which it no longer needs can be dropped.
    /// Otherwise the earliest timer stands, as in any Kubernetes work queue, whatever later passes ask for.
    fn restates_its_timer(&self) -> bool {
        true
    }

    /// Step stops even at the passes in which it does nothing.
    fn shows_every_pass(&self) -> bool {
        false
    }

    /// The scheduler and the kubelets are programs of their own, with their own watches.
    fn is_in_controller_manager(&self) -> bool {
        true
    }
}

/// A key that [`Reconciler::route`] returns to ask for all of [`Reconciler::everything`].
pub const EVERYTHING: Key = Key { kind: Text::EMPTY, namespace: Text::EMPTY, name: Text::EMPTY };

pub fn keys_of<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Vec<Key> {
    objects.into_iter().map(|object| object.key().clone()).collect()
}

/// What one handler made of a watch event.
#[derive(Clone, Serialize, Deserialize)]
pub struct Routing {
    /// Empty if none heard it.
    pub handler: Text,
    pub keys: Vec<Key>,
    /// Why there are no keys, or what is odd about them.
    pub remark: Option<Msg>,
}

pub type Observed = Option<Rc<dyn Observation>>;

pub trait Observation {
    fn summary(&self) -> Summary;

    fn diff(&self) -> Plan;

    /// For a script, whose later writes rest on the answers to its earlier ones: the same observation, as it
    /// turns out when this server answers them. It is that one's plan that is carried out.
    fn with_answers_of(&self, _server: &ApiServer) -> Observed {
        None
    }

    /// What to record once the plan has been carried out.
    fn report(&self, _done: &[Outcome]) -> Report {
        Report::default()
    }

    /// The same, for a kubelet. It looks at its machine again, to report what its orders have come to.
    fn report_afresh(&self, done: &[Outcome], _view: &View) -> Report {
        self.report(done)
    }
}

/// All that a reconciler may read.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// The informer cache, which may lag behind the API server.
    pub store: &'a Store,
    pub machines: &'a Machines,
    pub now: Millis,
    /// What the last pass over this key asked to remember. A restart loses it.
    pub memory: &'a Json,
    /// The cache has yet to show pods that an earlier pass created or deleted: expectations are unmet.
    pub is_behind: bool,
    /// How many of its passes have written something in this simulated second.
    pub writing_passes: u32,
}

/// The thermostat's reading.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gauge {
    pub want: i64,
    pub have: i64,
    pub ready: i64,
}

/// What a Deployment sees beyond its gauge, which is that of its newest ReplicaSet alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rollout {
    /// The available pods of all its ReplicaSets.
    pub available: i64,
    /// What its old ReplicaSets are set to, together.
    pub old: i64,
    /// The floor that maxUnavailable sets, and the ceiling that maxSurge does.
    pub fewest: i64,
    pub most: i64,
}

/// What an autoscaler measured of the metric that decides, and what it made of that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scaling {
    /// Such as `cpu`.
    pub resource: Text,
    /// `%`, `m` or `Mi`.
    pub unit: Text,
    pub measured: u32,
    pub target: u32,
    /// How many pods the measurement is the average of.
    pub pods: u32,
    pub replicas: u32,
    /// What is left of the formula's result after the stabilisation window and the limits.
    pub desired: u32,
    /// When the window will no longer hold the replicas where they are.
    pub held_until: Option<Millis>,
}

/// An observation, for people.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub gauge: Option<Gauge>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rollout: Option<Rollout>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ballot: Option<Rc<Ballot>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scaling: Option<Scaling>,
    pub lines: Vec<Msg>,
    /// The objects to light up.
    pub counted: Vec<Key>,
}

impl Summary {
    const MAX_COUNTED: usize = 300;

    /// Whether it has numbers for a dial.
    pub fn has_reading(&self) -> bool {
        self.gauge.is_some() || self.scaling.is_some()
    }

    pub fn of(line: Msg) -> Summary {
        Summary { lines: vec![line], ..Summary::default() }
    }

    pub fn and(mut self, line: Option<Msg>) -> Summary {
        self.lines.extend(line);
        self
    }

    pub fn gauge(self, want: i64, have: usize, ready: usize) -> Summary {
        Summary { gauge: Some(Gauge { want, have: have as i64, ready: ready as i64 }), ..self }
    }

    pub fn counting<T: AsRef<Object>>(self, objects: &[T]) -> Summary {
        let shown = if objects.len() > Summary::MAX_COUNTED { &[] } else { objects };
        Summary { counted: shown.iter().map(|object| object.as_ref().key().clone()).collect(), ..self }
    }
}

pub struct Plan {
    pub verdict: Msg,
    pub reasons: Vec<Msg>,
    /// Carried out in order, stopping after a batch in which something fails.
    pub batches: Vec<Vec<Action>>,
    /// What a kubelet asks of its machine, each with what to say once it is done, if that is worth saying.
    pub orders: Vec<(Order, Option<Msg>)>,
}

impl Plan {
    /// Nothing to do, and why.
    pub fn rest(verdict: Msg) -> Plan {
        Plan { verdict, reasons: Vec::new(), batches: Vec::new(), orders: Vec::new() }
    }

    pub fn of(verdict: Msg, actions: impl IntoIterator<Item = Action>) -> Plan {
        Plan::rest(verdict).then(actions)
    }

    /// Batches of 1, 2, 4 and so on, so that a doomed request fails once rather than five hundred times.
    pub fn slow_start(verdict: Msg, mut actions: Vec<Action>) -> Plan {
        let mut plan = Plan::rest(verdict);
        while !actions.is_empty() {
            let rest = actions.split_off(actions.len().min(1 << plan.batches.len()));
            plan = plan.then(std::mem::replace(&mut actions, rest));
        }
        plan
    }

    /// Adds a batch that is sent only if all before it went well.
    pub fn then(mut self, batch: impl IntoIterator<Item = Action>) -> Plan {
        let batch: Vec<Action> = batch.into_iter().collect();
        self.batches.extend((!batch.is_empty()).then_some(batch));
        self
    }

    /// Puts a batch before all the others.
    pub fn after(mut self, batch: Vec<Action>) -> Plan {
        self.batches.splice(..0, (!batch.is_empty()).then_some(batch));
        self
    }

    pub fn because(mut self, reasons: impl IntoIterator<Item = Msg>) -> Plan {
        self.reasons.extend(reasons);
        self
    }
}

#[derive(Default)]
pub struct Report {
    /// The observed object with its new status. If the object has changed since, the next pass writes it.
    pub status: Option<Json>,
    pub events: Vec<Event>,
    /// When to look again even if nothing happens, and what for.
    pub requeue: Option<(Millis, Msg)>,
    pub memory: Json,
    /// What else there is to say of the Act phase, such as a script's log.
    pub remarks: Vec<Msg>,
    /// The pass went wrong in a way that no action shows, and is to be retried.
    pub failure: Option<Msg>,
}

impl Report {
    pub fn status(object: &Object, status: Json) -> Report {
        let changed = *object.get("status") != status;
        Report { status: changed.then(|| object.with("status", status)), ..Report::default() }
    }

    pub fn events(mut self, events: impl IntoIterator<Item = Event>) -> Report {
        self.events.extend(events);
        self
    }

    /// Keeps the earliest of the times asked for.
    pub fn requeue_at(mut self, at: Option<Millis>, why: Msg) -> Report {
        if let Some(at) = at.filter(|at| self.requeue.as_ref().is_none_or(|(earlier, _)| at < earlier)) {
            self.requeue = Some((at, why));
        }
        self
    }

    pub fn remember(self, memory: impl Into<Json>) -> Report {
        Report { memory: memory.into(), ..self }
    }
}
