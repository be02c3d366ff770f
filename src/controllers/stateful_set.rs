//! The StatefulSet controller: keep one pod for each ordinal, and never two.

use std::{ops::Range, rc::Rc};

use super::{
    claim::Claim,
    replica_set::{BURST, next_available},
    revisions::{self, HASH_LABEL, Revisions},
};
use crate::{
    api::{Json, Key, Map, Millis, Object, Pod, Text, Workload, kind, time::SECOND},
    apiserver::{Change, Event},
    explain::Msg,
    runtime::{Action, Observation, Observed, Outcome, Plan, Reconciler, Report, Sight, View},
};

pub struct StatefulSets;

struct Seen {
    set: Workload,
    claim: Claim,
    /// By ordinal. One that is terminating still holds its place.
    pods: Map<i64, Pod>,
    revisions: Revisions,
    now: Millis,
}

fn ordinal(set: &Workload, pod: &Object) -> Option<i64> {
    let digits = pod.name().strip_prefix(set.name())?.strip_prefix('-')?;
    digits.parse::<u32>().ok().filter(|number| number.to_string() == digits).map(i64::from)
}

impl Reconciler for StatefulSets {
    fn name(&self) -> Text {
        Text::Fixed("statefulset-controller")
    }

    fn setpoint_kind(&self) -> Option<Text> {
        Some(Text::Fixed(kind::STATEFUL_SET))
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        revisions::route(change, kind::STATEFUL_SET, view.store)
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let set = Workload::from(view.store.get(key)?);
        let claim = Claim::of(&set, kind::POD, view.store, &|pod| ordinal(&set, pod).is_some());
        let pods =
            claim.matching::<Pod>().into_iter().filter_map(|pod| Some((ordinal(&set, &pod)?, pod))).collect();
        Some(Rc::new(Seen { revisions: Revisions::of(&set, view.store), set, claim, pods, now: view.now }))
    }
}

impl Observation for Seen {
    fn sight(&self) -> Sight {
        let (have, ready) = (self.pods.size(), self.count(&Pod::is_ready));
        let latest = self.revisions.latest_name();
        Sight::of(msg!(
            "stateful.sees",
            have = have,
            ready = ready,
            updated = self.count(&|pod| pod.labels().get(HASH_LABEL).str() == latest)
        ))
        .gauge(self.set.replicas(), have, ready)
        .counting(&self.all())
    }

    fn diff(&self) -> Plan {
        if self.set.is_deleting() {
            return Plan::rest(msg!("set.deleting"));
        }
        (self.claim.plan(&self.set))
            .or_else(|| self.revisions.plan())
            .or_else(|| self.fill_ordinals())
            .or_else(|| self.remove_surplus())
            .or_else(|| self.update())
            .unwrap_or_else(|| {
                Plan::of(msg!("set.equal", n = self.set.replicas()), self.revisions.prune(&self.all()))
            })
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let (set, latest) = (&self.set, self.revisions.latest_name());
        let (want, ready, updated) =
            (set.replicas() as usize, self.count(&Pod::is_ready), self.count_at(&latest));
        let is_rolled_out = updated >= want && ready >= want && self.pods.size() == want;
        let current = if is_rolled_out { latest.clone() } else { self.current_revision() };
        let status = obj! {
            "observedGeneration": set.generation(),
            "replicas": self.pods.size(),
            "readyReplicas": Json::from(ready).omit_empty(),
            "availableReplicas": self.count(&|pod| pod.is_available(set.min_ready(), self.now)),
            "currentReplicas": Json::from(self.count_at(&current)).omit_empty(),
            "updatedReplicas": Json::from(updated).omit_empty(),
            "currentRevision": current,
            "updateRevision": latest,
            "collisionCount": 0,
        };
        let event = |outcome: &Outcome| {
            let key = Some(outcome.key())
                .filter(|key| key.kind == kind::POD && (outcome.is_create() || outcome.is_delete()))?;
            let deed = format!(
                "{} Pod {} in StatefulSet {}",
                if outcome.is_create() { "create" } else { "delete" },
                key.name,
                set.name()
            );
            Some(match &outcome.result {
                Ok(_) => Event::normal(
                    set,
                    if outcome.is_create() { "SuccessfulCreate" } else { "SuccessfulDelete" },
                    deed + " successful",
                ),
                Err(error) => Event::warning(
                    set,
                    if outcome.is_create() { "FailedCreate" } else { "FailedDelete" },
                    format!("{deed} failed error: {}", error.message),
                ),
            })
        };
        let stillborn = self.pods.values().any(|pod| pod.is_finished() && !self.may_replace(pod));
        Report::status(set, status)
            .events(done.iter().filter_map(event))
            .requeue_at(next_available(&self.all(), set.min_ready(), self.now), msg!("wait.available"))
            .requeue_at(stillborn.then_some(self.now + SECOND), msg!("wait.retry", object = set.key()))
    }
}

impl Seen {
    fn all(&self) -> Vec<Pod> {
        self.pods.values().cloned().collect()
    }

    fn count(&self, test: &dyn Fn(&Pod) -> bool) -> usize {
        self.pods.values().filter(|pod| test(pod)).count()
    }

    fn count_at(&self, revision: &str) -> usize {
        self.count(&|pod| !pod.is_deleting() && pod.labels().get(HASH_LABEL).str() == revision)
    }

    fn ordinals(&self) -> Range<i64> {
        let start = self.set.at("spec.ordinals.start").count();
        start..start + self.set.replicas()
    }

    /// Pods below this ordinal keep the old template.
    fn partition(&self) -> i64 {
        self.ordinals().start + self.set.at("spec.updateStrategy.rollingUpdate.partition").count()
    }

    fn is_ordered(&self) -> bool {
        self.set.at("spec.podManagementPolicy").str() != "Parallel"
    }

    fn current_revision(&self) -> String {
        let name = self.set.at("status.currentRevision").str();
        self.revisions.template_named(name).map_or_else(|| self.revisions.latest_name(), |_| name.to_owned())
    }

    /// A pod that its kubelet refused at once is not replaced in the same instant, or time could never pass.
    fn may_replace(&self, pod: &Pod) -> bool {
        pod.is_finished() && !pod.is_deleting() && pod.created() + SECOND <= self.now
    }

    /// Why the others have to wait for this pod, if they do.
    fn hold_up(&self, pod: &Pod) -> Option<Plan> {
        let reason = match () {
            _ if pod.is_deleting() => msg!("stateful.terminating", pod = pod.name()),
            _ if !pod.is_available(self.set.min_ready(), self.now) => {
                msg!("stateful.unready", pod = pod.name())
            }
            _ => return None,
        };
        Some(Plan::rest(msg!("stateful.waits", pod = pod.name())).because([reason]))
    }

    fn fill_ordinals(&self) -> Option<Plan> {
        let mut actions = Vec::new();
        for ordinal in self.ordinals() {
            match self.pods.get(&ordinal) {
                None => actions.push(Action::create(self.new_pod(ordinal))),
                Some(pod) if self.may_replace(pod) => actions.push(Action::delete(pod)),
                Some(pod) if self.is_ordered() && self.hold_up(pod).is_some() => return self.hold_up(pod),
                Some(_) => {}
            }
            if actions.len() == if self.is_ordered() { 1 } else { BURST } {
                break;
            }
        }
        let order: Option<Msg> = self.is_ordered().then(|| msg!("stateful.in-order"));
        (!actions.is_empty())
            .then(|| Plan::slow_start(msg!("stateful.missing", n = actions.len()), actions).because(order))
    }

    fn remove_surplus(&self) -> Option<Plan> {
        let surplus: Vec<&Pod> = self
            .pods
            .iter()
            .rev()
            .filter(|(ordinal, _)| !self.ordinals().contains(ordinal))
            .map(|(_, pod)| pod)
            .collect();
        let highest = surplus.first()?;
        let lowest_unhealthy = surplus.iter().rfind(|pod| self.hold_up(pod).is_some());
        if self.is_ordered()
            && (highest.is_deleting() || self.hold_up(highest).is_some() && Some(highest) != lowest_unhealthy)
        {
            return self.hold_up(highest);
        }
        let going =
            surplus.iter().filter(|pod| !pod.is_deleting()).take(if self.is_ordered() { 1 } else { BURST });
        let plan =
            Plan::of(msg!("stateful.surplus", n = surplus.len()), going.map(|pod| Action::delete(pod)));
        (!plan.batches.is_empty()).then_some(plan)
    }

    /// One pod at a time, from the highest ordinal down to the partition.
    fn update(&self) -> Option<Plan> {
        let latest = self.revisions.latest_name();
        let is_old = |pod: &Pod| pod.labels().get(HASH_LABEL).str() != latest;
        let old = self.pods.values().filter(|pod| is_old(pod)).count();
        if old == 0 {
            return None;
        }
        if self.set.updates_on_delete() {
            return Some(Plan::rest(msg!("revision.on-delete", n = old)));
        }
        let turns = self
            .pods
            .iter()
            .rev()
            .filter(|(ordinal, _)| **ordinal >= self.partition() && self.ordinals().contains(ordinal));
        let next = turns.map(|(_, pod)| pod).find_map(|pod| match is_old(pod) && !pod.is_deleting() {
            true => Some(Plan::of(msg!("stateful.outdated", pod = pod.name()), [Action::delete(pod)])),
            false => self.hold_up(pod),
        });
        next.or_else(|| Some(Plan::rest(msg!("stateful.partition", n = old, partition = self.partition()))))
    }

    fn new_pod(&self, ordinal: i64) -> Json {
        let revision =
            if ordinal < self.partition() { self.current_revision() } else { self.revisions.latest_name() };
        let name = Json::from(format!("{}-{ordinal}", self.set.name()));
        let mut pod = self
            .set
            .pod_from(self.revisions.template_named(&revision).as_ref().unwrap_or(self.set.template()));
        let labels = obj! {"apps.kubernetes.io/pod-index": ordinal.to_string(), "statefulset.kubernetes.io/pod-name": &name};
        pod.set(
            "metadata.labels",
            pod.at("metadata.labels").merged(&labels).with_entry(HASH_LABEL, revision),
        );
        pod.with("metadata.name", &name)
            .with("spec.hostname", &name)
            .with("spec.subdomain", self.set.at("spec.serviceName"))
    }
}
