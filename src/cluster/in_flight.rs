//! A reconcile that has observed and has yet to act.

use std::rc::Rc;

use super::worker::Worker;
use crate::{
    api::{Json, Key, Millis},
    apiserver::Store,
    explain::Msg,
    node::{Machines, Order},
    runtime::{Action, Observation, Pass, Phase, View, Wake},
};

#[derive(Clone)]
pub struct InFlight {
    pub worker: usize,
    pub pass: Rc<Pass>,
    /// All that it could read. A save keeps this, and observes again when it is opened.
    pub world: World,
    pub observation: Rc<dyn Observation>,
    pub batches: Rc<Vec<Vec<Action>>>,
    pub orders: Rc<Vec<(Order, Option<Msg>)>>,
}

/// The cluster as a pass found it.
#[derive(Clone)]
pub struct World {
    pub store: Store,
    pub machines: Machines,
    pub now: Millis,
    pub memory: Json,
    pub is_behind: bool,
}

impl InFlight {
    /// The diff is a pure function of the observation, so it is worked out at once and shown when its turn comes.
    pub fn begin(index: usize, worker: &Worker, key: &Key, wake: Wake, world: World) -> Option<InFlight> {
        let World { store, machines, now, memory, is_behind } = &world;
        let observation = worker.reconciler.observe(
            key,
            &View {
                store,
                machines,
                now: *now,
                memory,
                is_behind: *is_behind,
                writing_passes: worker.queue.writing_passes(*now),
            },
        )?;
        let plan = observation.diff();
        let pass = Pass {
            controller: worker.name.clone(),
            key: key.clone(),
            wake,
            phase: Phase::Observe,
            summary: observation.summary(),
            verdict: plan.verdict,
            reasons: plan.reasons,
            has_actions: !plan.batches.is_empty() || !plan.orders.is_empty(),
            writes: Vec::new(),
            afterwards: Vec::new(),
        };
        Some(InFlight {
            worker: index,
            pass: Rc::new(pass),
            world,
            observation,
            batches: Rc::new(plan.batches),
            orders: Rc::new(plan.orders),
        })
    }
}
