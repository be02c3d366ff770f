//! The Deployment controller: a thermostat that turns the dials of other thermostats.
//!
//! It wants all replicas in the ReplicaSet that has the Deployment's present template. It watches Deployments and
//! their ReplicaSets. It creates that ReplicaSet, and turns it up and the others down within maxSurge and
//! maxUnavailable. It never touches a pod.

mod progress;
mod sets;
mod sizing;

use std::rc::Rc;

use self::{progress::Progress, sets::Sets, sizing::Sizing};
use super::{
    claim::{self, Claim},
    revisions::TemplateHash,
};
use crate::{
    api::{Deployment, Json, Key, Millis, Pod, ReplicaSet, Sort, Text, Workload, annotation, kind},
    apiserver::{Change, Store},
    runtime::{
        Action, Event, Observation, Observed, Outcome, Plan, Reconciler, Report, Rollout, Summary, View,
    },
};

/// How long the list of a ReplicaSet's earlier revisions may grow.
const MAX_HISTORY_BYTES: usize = 2000;

pub struct Deployments;

struct ObservedDeployment {
    sets: Sets,
    claim: Claim,
    /// Pods of the old ReplicaSets that have not gone yet. Only Recreate cares.
    old_pods: usize,
    /// Of the new ReplicaSet, whether or not it exists.
    hash: TemplateHash,
    now: Millis,
}

impl Reconciler for Deployments {
    fn name(&self) -> Text {
        Text::Fixed("deployment-controller")
    }

    fn setpoint_kind(&self) -> Option<Text> {
        Some(Text::Fixed(kind::DEPLOYMENT))
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        // Recreate waits for the last old pod to be gone, which no ReplicaSet's status shows.
        if change.is(kind::POD) && change.is_removal() {
            let deployment =
                view.store.controller_of(change.object()).and_then(|set| view.store.controller_of(set));
            let recreating =
                deployment.filter(|one| one.kind() == kind::DEPLOYMENT && !Deployment::from(*one).rolls());
            return Vec::from_iter(recreating.map(|deployment| deployment.key().clone()));
        }
        claim::route(change, kind::DEPLOYMENT, kind::REPLICA_SET, view.store)
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let deployment = Deployment::from(view.store.get(key)?);
        let claim = Claim::of(&deployment, kind::REPLICA_SET, view.store);
        let sets = Sets::of(deployment, claim.matching());
        let old_pods = if sets.deployment.rolls() { 0 } else { unfinished_pods(&sets.old, view.store) };
        let hash = match &sets.new {
            Some(new) => TemplateHash::in_name(new.name(), &sets.deployment),
            None => TemplateHash::unused(&sets.deployment, kind::REPLICA_SET, view.store),
        };
        Some(Rc::new(ObservedDeployment { sets, claim, old_pods, hash, now: view.now }))
    }
}

fn unfinished_pods(sets: &[ReplicaSet], store: &Store) -> usize {
    let pods = sets.iter().flat_map(|set| store.dependents(set.uid())).filter(|pod| pod.kind() == kind::POD);
    pods.filter(|pod| !Pod::from(*pod).is_finished()).count()
}

impl Observation for ObservedDeployment {
    fn summary(&self) -> Summary {
        let sets = &self.sets;
        let new = sets.of_new(Workload::replicas);
        let old = sets.total(Workload::replicas) - new;
        let available = sets.total(Workload::available_replicas);
        let line = if sets.new.is_none() {
            msg!("deployment.sees-none", available = available)
        } else if old > 0 {
            msg!("deployment.sees", new = new, old = old, available = available)
        } else {
            msg!("deployment.sees-one", new = new, available = available)
        };
        let rollout = Rollout { available, old, fewest: sets.floor(), most: sets.ceiling() };
        let new_available = sets.of_new(Workload::available_replicas).max(0);
        Summary { rollout: Some(rollout), ..Summary::of(line) }
            .gauge(sets.deployment.replicas(), new as usize, new_available as usize)
            .counting(&sets.active())
    }

    fn diff(&self) -> Plan {
        let deployment = &self.sets.deployment;
        if deployment.is_deleting() {
            return Plan::rest(msg!("set.deleting"));
        }
        if let Some(settle_claims) = self.claim.plan(deployment) {
            return settle_claims;
        }
        let sizing = Sizing::of(&self.sets, self.old_pods);
        let creation = sizing.create.map(|size| self.create_set(size));
        let updates = self.sets.all().filter_map(|set| self.update_set(set, sizing.size_of(set)));
        let actions: Vec<Action> = creation.into_iter().chain(updates).collect();
        Plan::of(sizing.verdict, actions).then(self.prune_history()).because(sizing.reasons)
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let creation = done.iter().find(|outcome| outcome.is_create());
        let progress =
            Progress { sets: &self.sets, creation, collisions: self.hash.collisions, now: self.now };
        progress.report().events(done.iter().filter_map(|outcome| self.scaling_event(outcome)))
    }
}

impl ObservedDeployment {
    fn create_set(&self, size: i64) -> Action {
        let set = self.sized(&self.sets.deployment.new_replica_set(&self.hash.text), size);
        Action::create(self.as_newest(&set)).saying(msg!("did.create-set", n = size))
    }

    /// None if the ReplicaSet is as it should be.
    fn update_set(&self, set: &ReplicaSet, size: Option<i64>) -> Option<Action> {
        let mut wanted = size.map_or_else(|| set.json().clone(), |size| self.sized(set, size));
        if Some(set) == self.sets.new.as_ref() {
            wanted = self.as_newest(&wanted);
            if (1..self.sets.newest_revision()).contains(&set.revision()) {
                wanted =
                    wanted.with_annotation(annotation::REVISION_HISTORY, history_with_present_revision(set));
            }
        }
        let says = match size {
            Some(size) if size != set.replicas() => msg!("did.scale", from = set.replicas(), to = size),
            _ => msg!("did.annotate-set"),
        };
        (wanted != *set.json()).then(|| Action::update(wanted, says))
    }

    /// The annotations tell a later pass whether the Deployment has been scaled since.
    fn sized(&self, set: &Json, size: i64) -> Json {
        set.with("spec.replicas", size)
            .with_annotation(annotation::DESIRED_REPLICAS, self.sets.deployment.replicas().to_string())
            .with_annotation(annotation::MAX_REPLICAS, self.sets.ceiling().to_string())
    }

    /// The new ReplicaSet has the highest revision, and the Deployment's annotations and minReadySeconds.
    fn as_newest(&self, set: &Json) -> Json {
        let deployment = &self.sets.deployment;
        let mut newest = set.with_annotation(annotation::REVISION, self.sets.newest_revision().to_string());
        for (key, value) in deployment.own_annotations().entries() {
            newest = newest.with_annotation(key, value);
        }
        newest.with("spec.minReadySeconds", Json::unless_zero(deployment.min_ready_seconds()))
    }

    /// Old ReplicaSets are kept for `rollout undo`. Those beyond the limit go once they are empty.
    fn prune_history(&self) -> Vec<Action> {
        let deployment = &self.sets.deployment;
        if !deployment.is_paused() && !self.sets.is_rolled_out() {
            return Vec::new();
        }
        let mut old: Vec<&ReplicaSet> = self.sets.old.iter().filter(|set| !set.is_deleting()).collect();
        old.order_by(|set| set.revision());
        old.truncate(old.len().saturating_sub(deployment.revision_history_limit()));
        old.retain(|set| set.replicas() == 0 && set.current_replicas() == 0);
        old.into_iter().map(|set| Action::delete(set).saying(msg!("did.prune"))).collect()
    }

    fn scaling_event(&self, outcome: &Outcome) -> Option<Event> {
        let set = Workload::from(outcome.result.as_ref().ok().filter(|_| !outcome.is_delete())?);
        let before = self.sets.all().find(|before| before.uid() == set.uid());
        let (from, to) = (before.map_or(0, |before| before.replicas()), set.replicas());
        let way = if to > from { "up" } else { "down" };
        let message = format!("Scaled {way} replica set {} from {from} to {to}", set.name());
        (from != to).then(|| Event::normal(&self.sets.deployment, "ScalingReplicaSet", &message))
    }
}

/// A ReplicaSet that is used again gets a new revision, and keeps a list of those that it has had.
fn history_with_present_revision(set: &ReplicaSet) -> String {
    let mut history = match set.annotation(annotation::REVISION_HISTORY) {
        "" => set.revision().to_string(),
        earlier => format!("{earlier},{}", set.revision()),
    };
    while history.len() > MAX_HISTORY_BYTES
        && let Some((_oldest, rest)) = history.split_once(',')
    {
        history = rest.to_owned();
    }
    history
}
