//! The disruption controller.
//!
//! It wants each PodDisruptionBudget to say how many of its pods may be evicted right now. It watches the budgets and
//! their pods, and writes the budget's status. It stops nothing: the API server refuses an eviction that the status
//! has no room for.

use std::{collections::BTreeMap, rc::Rc};

use crate::{
    api::{
        DisruptionBudget, Json, Key, Millis, Object, Pod, Text, kind, scaled,
        time::{self, MINUTE},
    },
    apiserver::{Change, Store},
    runtime::{Event, Observation, Observed, Outcome, Plan, Reconciler, Report, Summary, View, keys_of},
};

/// A pod that is still there this long after its eviction was granted counts as healthy again.
const DELETION_TIMEOUT: Millis = 2 * MINUTE;

pub struct Disruptions;

struct ObservedBudget {
    budget: DisruptionBudget,
    pods: usize,
    healthy: Vec<Pod>,
    /// The granted evictions that it has yet to see the effect of.
    disrupted: Json,
    /// The error says why the owners of the pods cannot tell.
    need: Result<Need, String>,
    now: Millis,
}

#[derive(Default)]
struct Need {
    /// How many pods there should be.
    expected: i64,
    desired_healthy: i64,
    /// Some pods have no owner to say how many there should be.
    has_unmanaged_pods: bool,
}

impl Reconciler for Disruptions {
    fn name(&self) -> Text {
        Text::Fixed(super::name::DISRUPTION)
    }

    fn setpoint_kind(&self) -> Option<Text> {
        Some(Text::Fixed(kind::BUDGET))
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        if !change.is(kind::POD) {
            return change.key_if(kind::BUDGET);
        }
        keys_of(change.versions().flat_map(|pod| view.store.selecting(kind::BUDGET, pod)))
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let budget = DisruptionBudget::from(view.store.get(key)?);
        let covered =
            budget.selector().map(|selector| view.store.matching(kind::POD, budget.namespace(), selector));
        let pods: Vec<Pod> = covered.into_iter().flatten().map(Pod::from).collect();
        let granted = |pod: &Pod| {
            let stamp = budget.disrupted_pods().find(pod.name()).filter(|_| !pod.is_deleting())?;
            (time::read(stamp)? + DELETION_TIMEOUT > view.now)
                .then(|| (pod.key().name.clone(), stamp.clone()))
        };
        let disrupted = Json::from_entries(pods.iter().filter_map(granted).collect());
        let is_healthy =
            |pod: &&Pod| pod.is_ready() && !pod.is_deleting() && disrupted.find(pod.name()).is_none();
        Some(Rc::new(ObservedBudget {
            healthy: pods.iter().filter(is_healthy).cloned().collect(),
            need: Need::of(&budget, &pods, view.store),
            pods: pods.len(),
            disrupted,
            budget,
            now: view.now,
        }))
    }
}

impl Need {
    /// Only a plain `minAvailable` can do without asking the pods' owners for their replicas.
    fn of(budget: &DisruptionBudget, pods: &[Pod], store: &Store) -> Result<Need, String> {
        let amount = match (budget.max_unavailable(), budget.min_available()) {
            (None, None) => return Ok(Need::default()),
            (None, Some(Json::Int(count))) => {
                return Ok(Need {
                    expected: pods.len() as i64,
                    desired_healthy: *count,
                    has_unmanaged_pods: false,
                });
            }
            (Some(amount), _) | (_, Some(amount)) => amount,
        };
        let (mut replicas_by_owner, mut last_owner) = (BTreeMap::new(), None);
        for pod in pods.iter().filter(|pod| pod.controller_uid().is_some()) {
            if last_owner.replace(pod.controller_uid()) != Some(pod.controller_uid()) {
                let (owner, replicas) = replicas_of_owner(pod, store)?;
                replicas_by_owner.insert(owner, replicas);
            }
        }
        let expected: i64 = replicas_by_owner.values().sum::<i64>().min(i32::MAX.into());
        let share = scaled(amount, expected, true);
        Ok(Need {
            expected,
            desired_healthy: if budget.max_unavailable().is_some() {
                (expected - share).max(0)
            } else {
                share
            },
            has_unmanaged_pods: pods.iter().any(|pod| pod.controller_uid().is_none()),
        })
    }
}

/// With the owner's UID. For the pods of a Deployment it is the Deployment that counts, whichever ReplicaSet has them.
fn replicas_of_owner(pod: &Pod, store: &Store) -> Result<(Text, i64), String> {
    let missing = || format!("found no controllers for pod \"{}\"", pod.name());
    let owner = store.controller_of(pod).ok_or_else(missing)?;
    let dependent: &Object = if owner.controller_of_kind(kind::DEPLOYMENT).is_some() { owner } else { pod };
    let reference = dependent.controller().ok_or_else(missing)?;
    let scale = store.scale_of(reference, pod).map_err(|_| match store.resource_of(reference) {
        Some(resource) if store.controller_of(dependent).is_some() => {
            format!("{} does not implement the scale subresource", resource.qualified_plural())
        }
        _ => missing(),
    })?;
    Ok((reference.uid().into(), scale.replicas))
}

impl ObservedBudget {
    fn allowed(&self, need: &Need) -> i64 {
        if need.expected > 0 { (self.healthy.len() as i64 - need.desired_healthy).max(0) } else { 0 }
    }
}

impl Observation for ObservedBudget {
    fn summary(&self) -> Summary {
        let seen = Summary::of(msg!("budget.sees", healthy = self.healthy.len(), n = self.pods))
            .counting(&self.healthy);
        match &self.need {
            Ok(need) => seen.gauge(need.desired_healthy, self.healthy.len(), self.healthy.len()),
            Err(_) => seen,
        }
    }

    fn diff(&self) -> Plan {
        let (verdict, reason) = match &self.need {
            Err(why) => (msg!("budget.none"), msg!("scene.verbatim", text = why)),
            Ok(need) => {
                let sum = msg!("budget.sum", healthy = self.healthy.len(), needed = need.desired_healthy);
                match self.allowed(need) {
                    0 => (msg!("budget.none"), sum),
                    allowed => (msg!("budget.allows", n = allowed), sum),
                }
            }
        };
        Plan::rest(verdict).because([reason])
    }

    fn report(&self, _done: &[Outcome]) -> Report {
        let budget = &self.budget;
        let no_pods = (self.pods == 0).then(|| Event::normal(budget, "NoPods", "No matching pods found"));
        let need = match &self.need {
            Ok(need) => need,
            Err(why) => {
                let message = format!("Failed to calculate the number of expected pods: {why}");
                let status = DisruptionBudget::allowing(budget.status().clone(), 0, Some(why), self.now);
                return Report::status(budget, status).events([Event::warning(
                    budget,
                    "CalculateExpectedPodCountFailed",
                    &message,
                )]);
            }
        };
        let unmanaged = need.has_unmanaged_pods.then(|| {
            let message = format!(
                "Pods selected by this PodDisruptionBudget (selector: {}) were found to be unmanaged. As a result, the \
                status of the PDB cannot be calculated correctly, which may result in undefined behavior. To account \
                for these pods please set \".spec.minAvailable\" field of the PDB to an integer value.",
                budget.selector_in_go_syntax()
            );
            Event::warning(budget, "UnmanagedPods", &message)
        });
        let status = obj! {
            "observedGeneration": budget.generation(),
            "expectedPods": need.expected,
            "currentHealthy": self.healthy.len(),
            "desiredHealthy": need.desired_healthy,
            "disruptedPods": self.disrupted.clone().omit_empty(),
            "conditions": budget.conditions(),
        };
        let first_granted = self.disrupted.entries().iter().filter_map(|(_, stamp)| time::read(stamp)).min();
        Report::status(budget, DisruptionBudget::allowing(status, self.allowed(need), None, self.now))
            .events(no_pods.into_iter().chain(unmanaged))
            .requeue_at(
                first_granted.map(|at| at + DELETION_TIMEOUT),
                msg!("wait.retry", object = budget.key()),
            )
    }
}
