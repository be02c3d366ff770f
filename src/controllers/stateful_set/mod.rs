//! The StatefulSet controller.
//!
//! It wants one pod for each ordinal, and never two. It watches its sets, their pods and their revisions.
//! It creates pods from the lowest ordinal up, each after its claims, and deletes or replaces them from the highest down. Unless the
//! policy is Parallel, each has to be available before the next is touched.

mod claims;

use std::{collections::BTreeMap, rc::Rc};

use self::claims::Claims;
use super::{
    claim::Claim,
    pods::{self, BURST},
    revisions::{self, Revisions},
};
use crate::{
    api::{Json, Key, Millis, Pod, REVISION_HASH_LABEL, StatefulSet, Text, kind, time::SECOND},
    apiserver::Change,
    runtime::{
        Action, Event, Observation, Observed, Outcome, Plan, Reconciler, Report, Summary, View, keys_of,
    },
};

const NAME_LABEL: &str = "statefulset.kubernetes.io/pod-name";
const INDEX_LABEL: &str = "apps.kubernetes.io/pod-index";

pub struct StatefulSets;

struct ObservedSet {
    set: StatefulSet,
    claim: Claim,
    /// One that is terminating still holds its place.
    all: Vec<Pod>,
    by_ordinal: BTreeMap<i64, Pod>,
    revisions: Revisions,
    volume_claims: Claims,
    min_ready: Millis,
    now: Millis,
}

impl Reconciler for StatefulSets {
    fn name(&self) -> Text {
        Text::Fixed("statefulset-controller")
    }

    fn setpoint_kind(&self) -> Option<Text> {
        Some(Text::Fixed(kind::STATEFUL_SET))
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        if change.is(kind::CLAIM) && change.is_removal() {
            return keys_of(view.store.selecting(kind::STATEFUL_SET, change.object()));
        }
        revisions::route(change, kind::STATEFUL_SET, view.store)
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let set = StatefulSet::from(view.store.get(key)?);
        let claim = Claim::among(&set, kind::POD, view.store, &|pod| set.ordinal_of(pod).is_some());
        let all: Vec<Pod> = claim.matching();
        let by_ordinal = all.iter().filter_map(|pod| Some((set.ordinal_of(pod)?, pod.clone()))).collect();
        let (revisions, min_ready) = (Revisions::of(&set, view.store), set.min_ready());
        let volume_claims = Claims::of(&set, view.store);
        Some(Rc::new(ObservedSet {
            set,
            claim,
            all,
            by_ordinal,
            revisions,
            volume_claims,
            min_ready,
            now: view.now,
        }))
    }
}

impl Observation for ObservedSet {
    fn summary(&self) -> Summary {
        let (have, ready) = (self.all.len(), self.count(&Pod::is_ready));
        let updated = self.count(&|pod| !self.is_outdated(pod));
        Summary::of(msg!("stateful.sees", have = have, ready = ready, updated = updated))
            .gauge(self.set.replicas(), have, ready)
            .counting(&self.all)
    }

    fn diff(&self) -> Plan {
        if self.set.is_deleting() {
            return Plan::rest(msg!("set.deleting"));
        }
        // The first step that has something to do, or to wait for, is the whole pass.
        (self.claim.plan(&self.set))
            .or_else(|| self.revisions.plan())
            .or_else(|| self.tend_claims())
            .or_else(|| self.fill_ordinals())
            .or_else(|| self.repair_identities())
            .or_else(|| self.remove_surplus())
            .or_else(|| self.roll_out())
            .unwrap_or_else(|| {
                let old_revisions = self.revisions.prune(&self.all, self.set.current_revision());
                Plan::of(msg!("set.equal", n = self.set.replicas()), old_revisions)
            })
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let (set, latest) = (&self.set, self.revisions.latest_name.as_str());
        let (want, ready, updated) =
            (set.replicas() as usize, self.count(&Pod::is_ready), self.count_at(latest));
        // With OnDelete there is no rollout to finish, so the current revision never moves on.
        let is_rolled_out =
            !set.updates_on_delete() && updated >= want && ready >= want && self.all.len() == want;
        let current = if is_rolled_out { latest } else { self.current_revision() };
        let status = obj! {
            "observedGeneration": set.generation(),
            "replicas": self.all.len(),
            "readyReplicas": Json::unless_zero(ready),
            "availableReplicas": self.count(&|pod| pod.is_available(self.min_ready, self.now)),
            "currentReplicas": Json::unless_zero(self.count_at(current)),
            "updatedReplicas": Json::unless_zero(updated),
            "currentRevision": current,
            "updateRevision": latest,
            "collisionCount": self.revisions.hash.collisions,
        };
        let awaits_replacement =
            self.all.iter().any(|pod| pod.is_finished() && !pod.is_deleting() && !self.may_replace(pod));
        Report::status(set, status)
            .events(
                done.iter()
                    .flat_map(|outcome| self.claim_events(outcome).into_iter().chain(self.event(outcome))),
            )
            .requeue_at(pods::next_available(&self.all, self.min_ready, self.now), msg!("wait.available"))
            .requeue_at(
                awaits_replacement.then_some(self.now + SECOND),
                msg!("wait.retry", object = set.key()),
            )
    }
}

impl ObservedSet {
    fn count(&self, test: &dyn Fn(&Pod) -> bool) -> usize {
        self.all.iter().filter(|pod| test(pod)).count()
    }

    fn count_at(&self, revision: &str) -> usize {
        self.count(&|pod| !pod.is_deleting() && pod.revision_hash() == revision)
    }

    fn is_outdated(&self, pod: &Pod) -> bool {
        pod.revision_hash() != self.revisions.latest_name
    }

    /// A new set has none yet, and starts with the latest.
    fn current_revision(&self) -> &str {
        let name = self.set.current_revision();
        if self.revisions.template_named(name).is_some() { name } else { &self.revisions.latest_name }
    }

    fn most_at_once(&self) -> usize {
        if self.set.is_ordered() { 1 } else { BURST }
    }

    /// A pod that its kubelet refused at once is not replaced in the same instant, or time could never pass.
    fn may_replace(&self, pod: &Pod) -> bool {
        pod.is_finished() && !pod.is_deleting() && pod.created() + SECOND <= self.now
    }

    fn is_healthy(&self, pod: &Pod) -> bool {
        !pod.is_deleting() && pod.is_available(self.min_ready, self.now)
    }

    fn wait_for(&self, pod: &Pod) -> Plan {
        let reason = if pod.is_deleting() {
            msg!("stateful.terminating", pod = pod.name())
        } else {
            msg!("stateful.unready", pod = pod.name())
        };
        Plan::rest(msg!("stateful.waits", pod = pod.name())).because([reason])
    }

    /// A pod that cannot start for lack of a claim gets it back, and each claim the owner that the policy calls for.
    fn tend_claims(&self) -> Option<Plan> {
        let (set, claims) = (&self.set, &self.volume_claims);
        set.claim_prefixes().next()?;
        let mut actions = Vec::new();
        for (ordinal, pod) in self.by_ordinal.iter().filter(|(_, pod)| !pod.is_deleting()) {
            if pod.phase() == "Pending" && set.ordinals().contains(ordinal) {
                actions.extend(claims.creations(set, *ordinal));
            }
            actions.extend(claims.follow_retention_policy(set, pod, *ordinal));
        }
        (!actions.is_empty()).then(|| Plan::of(msg!("stateful.claims", n = actions.len()), actions))
    }

    /// Creates the pods that are missing. One that has ended is deleted, and comes back under the same name.
    fn fill_ordinals(&self) -> Option<Plan> {
        let (is_ordered, most_at_once, mut actions) =
            (self.set.is_ordered(), self.most_at_once(), Vec::new());
        let mut claims = Vec::new();
        for ordinal in self.set.ordinals() {
            match self.by_ordinal.get(&ordinal) {
                None => match self.volume_claims.departing(&self.set, ordinal) {
                    Some(claim) if is_ordered => {
                        return Some(Plan::rest(msg!("stateful.claim-going", claim = claim.name())));
                    }
                    Some(_) => {}
                    None => {
                        claims.extend(self.volume_claims.creations(&self.set, ordinal));
                        actions.push(Action::create(self.new_pod(ordinal)));
                    }
                },
                Some(pod) if self.may_replace(pod) => actions.push(Action::delete(pod)),
                Some(pod) if is_ordered && !self.is_healthy(pod) => {
                    return Some(self.wait_for(pod));
                }
                Some(_) => {}
            }
            if actions.len() == most_at_once {
                break;
            }
        }
        if actions.is_empty() {
            return None;
        }
        let order = is_ordered.then(|| msg!("stateful.in-order"));
        Some(
            Plan::slow_start(msg!("stateful.missing", n = actions.len()), actions)
                .after(claims)
                .because(order),
        )
    }

    /// A Service may pick one pod by the label that holds its name, so that label is put back.
    fn repair_identities(&self) -> Option<Plan> {
        let in_range = self.by_ordinal.range(self.set.ordinals());
        let damaged = in_range.filter(|(_, pod)| !pod.is_deleting() && pod.label(NAME_LABEL) != pod.name());
        let repair = |(ordinal, pod): (&i64, &Pod)| {
            Action::update(with_identity(pod, pod.name(), *ordinal), msg!("did.update"))
        };
        let repairs: Vec<Action> = damaged.map(repair).collect();
        (!repairs.is_empty()).then(|| Plan::of(msg!("stateful.identity", n = repairs.len()), repairs))
    }

    fn remove_surplus(&self) -> Option<Plan> {
        let wanted = self.set.ordinals();
        let highest_first = self.by_ordinal.iter().rev();
        let surplus: Vec<&Pod> =
            highest_first.filter(|(ordinal, _)| !wanted.contains(ordinal)).map(|(_, pod)| pod).collect();
        let highest = *surplus.first()?;
        // An unhealthy pod may go only if it is the one that holds the others up.
        let is_only_unhealthy = surplus[1..].iter().all(|pod| self.is_healthy(pod));
        if self.set.is_ordered() && (highest.is_deleting() || !self.is_healthy(highest) && !is_only_unhealthy)
        {
            return Some(self.wait_for(highest));
        }
        let going = surplus.iter().filter(|pod| !pod.is_deleting()).take(self.most_at_once());
        let deletions: Vec<Action> = going.map(|pod| Action::delete(pod)).collect();
        (!deletions.is_empty()).then(|| Plan::of(msg!("stateful.surplus", n = surplus.len()), deletions))
    }

    /// One pod at a time, from the highest ordinal down to the partition.
    fn roll_out(&self) -> Option<Plan> {
        let outdated = self.count(&|pod| self.is_outdated(pod));
        if outdated == 0 {
            return None;
        }
        if self.set.updates_on_delete() {
            return Some(Plan::rest(msg!("revision.on-delete", n = outdated)));
        }
        let partition = self.set.partition();
        for (_, pod) in
            self.by_ordinal.range(self.set.ordinals()).rev().take_while(|(ordinal, _)| **ordinal >= partition)
        {
            if self.is_outdated(pod) && !pod.is_deleting() {
                return Some(Plan::of(msg!("stateful.outdated", pod = pod.name()), [Action::delete(pod)]));
            }
            if !self.is_healthy(pod) {
                return Some(self.wait_for(pod));
            }
        }
        Some(Plan::rest(msg!("stateful.partition", n = outdated, partition = partition)))
    }

    fn new_pod(&self, ordinal: i64) -> Json {
        let is_held_back = ordinal < self.set.partition();
        let revision = if is_held_back { self.current_revision() } else { &self.revisions.latest_name };
        let template = self.revisions.template_named(revision).unwrap_or_else(|| self.set.template().clone());
        let pod = self.set.pod_for(ordinal, &template).with_label(REVISION_HASH_LABEL, revision);
        with_identity(&pod, &self.set.pod_name(ordinal), ordinal)
    }

    /// A claim that is refused also keeps its pod from being made.
    fn claim_events(&self, outcome: &Outcome) -> Vec<Event> {
        let (set, claim) = (&self.set, &outcome.key().name);
        if outcome.key().kind != kind::CLAIM || !outcome.is_create() {
            return Vec::new();
        }
        let pod =
            format!("Pod {}-{} in StatefulSet {0}", set.name(), claim.rsplit('-').next().unwrap_or_default());
        match &outcome.result {
            Ok(_) => {
                vec![Event::normal(set, "SuccessfulCreate", &format!("create Claim {claim} {pod} success"))]
            }
            Err(error) => vec![
                Event::warning(
                    set,
                    "FailedCreate",
                    &format!("create Claim {claim} for {pod} failed error: {error}"),
                ),
                Event::warning(
                    set,
                    "FailedCreate",
                    &format!("create {pod} failed error: failed to create PVC {claim}: {error}"),
                ),
            ],
        }
    }

    fn event(&self, outcome: &Outcome) -> Option<Event> {
        let (verb, success, failure) = match outcome {
            _ if outcome.key().kind != kind::POD || outcome.is_patch() => return None,
            _ if outcome.is_create() => ("create", "SuccessfulCreate", "FailedCreate"),
            _ if outcome.is_delete() => ("delete", "SuccessfulDelete", "FailedDelete"),
            _ => ("update", "SuccessfulUpdate", "FailedUpdate"),
        };
        let attempt = format!("{verb} Pod {} in StatefulSet {}", outcome.key().name, self.set.name());
        Some(match &outcome.result {
            Ok(_) => Event::normal(&self.set, success, &format!("{attempt} successful")),
            Err(error) => Event::warning(&self.set, failure, &format!("{attempt} failed error: {error}")),
        })
    }
}

fn with_identity(pod: &Json, name: &str, ordinal: i64) -> Json {
    pod.with_label(NAME_LABEL, name).with_label(INDEX_LABEL, ordinal.to_string())
}
