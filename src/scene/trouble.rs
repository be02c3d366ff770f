//! Captions for a cluster that is not well although the followed controller has nothing to do.

use super::{
    board::card::{self, Health},
    caption::Caption,
    followed::{Followed, latest_pass},
    relabel::selector_of,
};
use crate::{
    api::{DisruptionBudget, Node, Object, Pod, kind},
    apiserver::finalizer,
    controllers::name,
    explain::Msg,
};

/// A caption needs one example, and a large cluster need not be searched to its end for it.
const MAX_PODS_SEARCHED: usize = 1000;
const MAX_CLAIMS_SEARCHED: usize = 10;

/// The most pressing thing that is wrong.
pub fn in_cluster(followed: &Followed) -> Option<Caption> {
    unnoticed_death(followed)
        .or_else(|| lost_node(followed))
        .or_else(|| waiting_claim(followed))
        .or_else(|| unschedulable_pods(followed))
        .or_else(|| failing_pod(followed))
        .or_else(|| unnoticed_illness(followed))
        .or_else(|| pod_stuck_on_dead_node(followed))
        .or_else(|| held_by_finalizer(followed))
}

/// A deletion is waiting for nothing but a finalizer.
fn held_by_finalizer(followed: &Followed) -> Option<Caption> {
    let is_held = |object: &&Object| {
        object.is_deleting()
            && !object.finalizers().is_empty()
            && object.deletion_grace_seconds().unwrap_or(0) == 0
    };
    let objects = followed.store.everything().filter(|object| object.kind() != kind::EVENT);
    let held = objects.take(MAX_PODS_SEARCHED).find(is_held)?;
    let finalizer = held.finalizers().items().first()?.str();
    let lead = match held.namespace() {
        "" | "default" => msg!("trouble.held", object = held.key()),
        namespace => msg!("trouble.held-in", object = held.key(), namespace = namespace),
    };
    Some(Caption::new(lead).and(msg!("trouble.finalizer", finalizer = finalizer)))
}

fn dead_nodes<'a>(followed: &Followed<'a>) -> impl Iterator<Item = Node> + use<'a> {
    let machines = followed.cluster.machines();
    followed.store.all(kind::NODE).filter(|node| !machines.is_running(node.name())).map(Node::from)
}

/// A machine is silent, and the API still has it as Ready.
pub fn unnoticed_death(followed: &Followed) -> Option<Caption> {
    let unnoticed: Vec<Node> = dead_nodes(followed).filter(Node::is_ready).collect();
    let lead = match &unnoticed[..] {
        [] => return None,
        [node] if !followed.cluster.machines().has_lost_power(node.name()) => {
            msg!("trouble.cut-off", node = node.name())
        }
        [node] => msg!("trouble.unnoticed", node = node.name()),
        several => msg!("trouble.unnoticed-many", n = several.len()),
    };
    let counted =
        followed.pass.filter(|pass| pass.verdict.id() == "set.equal").and_then(|pass| pass.summary.gauge);
    Some(Caption::new(lead).and(counted.map(|gauge| msg!("trouble.still-counts", n = gauge.have))))
}

/// A node is known to be silent, and its pods have not been evicted.
fn lost_node(followed: &Followed) -> Option<Caption> {
    let store = followed.store;
    let has_active_pods = |node: &Node| store.pods_on(node.name()).any(|pod| pod.is_active());
    let evictor = &followed.cluster.worker(name::TAINT_EVICTION)?.queue;
    let awaits_eviction =
        |node: &Node| store.pods_on(node.name()).any(|pod| evictor.alarm(pod.key()).is_some());
    let lost: Vec<Node> = dead_nodes(followed).filter(has_active_pods).collect();
    let first = lost.first()?;
    if store.all(kind::NODE).all(|node| !Node::from(node).is_ready()) {
        return Some(Caption::new(msg!("trouble.all-silent")).and(msg!("trouble.blames-network")));
    }
    if let Some(node) = lost.iter().find(|node| awaits_eviction(node)) {
        return Some(
            Caption::new(msg!("trouble.not-ready", node = node.name())).and(msg!("trouble.until-evicted")),
        );
    }
    let restraint = latest_pass(followed.cluster, name::NODE, first.key())?.reasons.first()?;
    Some(Caption::new(msg!("trouble.not-ready", node = first.name())).and(restraint.clone()))
}

/// A claim has no volume, and none is on its way.
fn waiting_claim(followed: &Followed) -> Option<Caption> {
    let mut claims = followed.store.awaiting_match(kind::CLAIM).take(MAX_CLAIMS_SEARCHED);
    claims.find_map(|claim| {
        let why = latest_pass(followed.cluster, name::BINDER, claim.key())?.reasons.first()?;
        let has_pod = followed.store.users_of(claim.key()).next().is_some();
        // If it waits for a pod that is there, it is the pod that has no node.
        let is_the_cause = why.id() != "pvc.first-consumer" || !has_pod;
        is_the_cause.then(|| Caption::new(msg!("trouble.claim-waits", claim = claim.name())).and(why.clone()))
    })
}

/// A command waits, and a cordoned node has a pod whose budget has no room.
pub fn held_drain(followed: &Followed) -> Option<Caption> {
    let store = followed.store;
    if store.count(kind::BUDGET) == 0 || !followed.session.terminal.is_running() {
        return None;
    }
    let cordoned = store.all(kind::NODE).map(Node::from).filter(Node::is_cordoned);
    let staying = cordoned.flat_map(|node| store.pods_on(node.name()).collect::<Vec<_>>());
    staying.filter(Pod::is_active).take(MAX_PODS_SEARCHED).find_map(|pod| {
        let budget = DisruptionBudget::from(*store.selecting(kind::BUDGET, &pod).first()?);
        if budget.can_never_allow() {
            let lead = msg!("trouble.budget-never", budget = budget.key(), n = budget.desired_healthy());
            return Some(Caption::new(lead).and(msg!("trouble.loosen-budget")));
        }
        let sum = msg!("budget.sum", healthy = budget.current_healthy(), needed = budget.desired_healthy());
        (budget.disruptions_allowed() == 0).then(|| {
            Caption::new(msg!("trouble.budget-holds", budget = budget.key(), pod = pod.name())).and(sum)
        })
    })
}

fn unschedulable_pods(followed: &Followed) -> Option<Caption> {
    let mut refusals = followed.store.unscheduled_pods().filter_map(|pod| scheduler_refusal(&pod));
    let first = refusals.next()?;
    let count = 1 + refusals.count();
    Some(Caption::new(msg!("trouble.no-node", n = count)).and(msg!("scene.verbatim", text = first)))
}

/// Why the scheduler found no node for the pod, without its remarks on preemption.
pub fn scheduler_refusal(pod: &Pod) -> Option<String> {
    let message = pod.condition("PodScheduled").message();
    let cause = message.split(" no new claims").next().unwrap_or_default().trim_end_matches(" not found");
    (!cause.is_empty()).then(|| cause.to_owned())
}

fn pods<'a>(followed: &Followed<'a>) -> impl Iterator<Item = Pod> + use<'a> {
    followed.store.all(kind::POD).take(MAX_PODS_SEARCHED).map(Pod::from)
}

/// A pod that runs without being Ready, or fails to run, and the words for that.
fn find_failing(followed: &Followed, is_of_interest: impl Fn(&Pod) -> bool) -> Option<(Pod, Msg)> {
    let is_failing = |pod: &Pod| {
        let is_on_the_way = pod.status_word() != "Running" && card::health(pod) == Health::Starting;
        pod.is_active()
            && !pod.is_ready()
            && !is_on_the_way
            && followed.cluster.machines().is_running(pod.node())
    };
    let pod = pods(followed).find(|pod| is_failing(pod) && is_of_interest(pod))?;
    let words = match &*pod.status_word() {
        "Running" => msg!("trouble.unready", pod = pod.name()),
        status => msg!("trouble.failing", pod = pod.name(), status = status),
    };
    Some((pod, words))
}

/// The followed controller waits, and one of its own pods will not become Ready.
pub fn holding_up(followed: &Followed) -> Option<Caption> {
    let selector = selector_of(followed.object()?)?;
    let is_own = |pod: &Pod| selector.matches(pod.labels());
    if followed.store.unscheduled_pods().take(MAX_PODS_SEARCHED).any(|pod| is_own(&pod)) {
        return waiting_claim(followed).or_else(|| unschedulable_pods(followed));
    }
    let (_, lead) = find_failing(followed, is_own)?;
    Some(Caption::new(lead).and(msg!("trouble.holds-up")))
}

pub fn is_stalled(deployment: &Object) -> bool {
    deployment.condition("Progressing").reason() == "ProgressDeadlineExceeded"
}

pub fn stalled_rollout(followed: &Followed) -> Option<Caption> {
    followed.object().filter(|object| is_stalled(object))?;
    Some(Caption::new(msg!("trouble.stalled")).and(msg!("trouble.no-rollback")))
}

fn failing_pod(followed: &Followed) -> Option<Caption> {
    let (pod, lead) = find_failing(followed, |_| true)?;
    let is_counted = followed
        .pass
        .is_some_and(|pass| pass.verdict.id() == "set.equal" && pass.summary.counted.contains(pod.key()));
    Some(Caption::new(lead).and(is_counted.then(|| msg!("trouble.not-replaced"))))
}

fn unnoticed_illness(followed: &Followed) -> Option<Caption> {
    let is_unnoticed = |pod: &Pod| {
        let sandbox = followed.cluster.machines().sandbox(pod.key());
        sandbox.is_some_and(|sandbox| {
            sandbox.running().any(|(_, run)| run.is_unhealthy && run.probes.is_empty())
        })
    };
    let pod = pods(followed).find(is_unnoticed)?;
    Some(Caption::new(msg!("trouble.unhealthy", pod = pod.name())).and(msg!("trouble.unprobed")))
}

fn pod_stuck_on_dead_node(followed: &Followed) -> Option<Caption> {
    let mut stranded = dead_nodes(followed).flat_map(|node| followed.store.pods_on(node.name()));
    let pod = stranded.find(|pod| pod.is_deleting())?;
    Some(
        Caption::new(msg!("trouble.stuck", pod = pod.name()))
            .and(msg!("trouble.no-kubelet", node = pod.node())),
    )
}

/// Watch events are still on their way to the followed controller.
pub fn stale_cache(followed: &Followed) -> Option<Caption> {
    let behind = followed.cluster.informer().lag();
    let is_behind = behind > 0 && followed.worker?.reads_the_cache();
    is_behind.then(|| Caption::new(msg!("trouble.in-transit")).and(msg!("trouble.cache-behind", n = behind)))
}

/// An owner has been deleted, and the garbage collector has yet to deal with what it owned.
pub fn pending_collection(followed: &Followed) -> Option<Caption> {
    let store = followed.store;
    let queue = &followed.cluster.worker(name::GARBAGE_COLLECTOR)?.queue;
    let mut waiting = queue.waiting().take(MAX_PODS_SEARCHED).filter_map(|(key, _)| store.get(key));
    let caption = |object: &Object| {
        if object.has_finalizer(finalizer::ORPHAN) {
            let lead = msg!("trouble.marked", object = object.key());
            return Some(Caption::new(lead).and(msg!("trouble.to-orphan")));
        }
        let owner = object.controller().filter(|owner| store.owner(*owner, object).is_none())?;
        Some(
            Caption::new(msg!("trouble.owner-gone", object = store.owner_key(owner, object)))
                .and(msg!("trouble.to-collect")),
        )
    };
    waiting.find_map(caption)
}
