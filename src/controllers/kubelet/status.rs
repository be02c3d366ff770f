//! What a kubelet reports of a pod. It all follows from the pod's sandbox.

use crate::{
    api::{ContainerSpec, Image, Json, Millis, Pod, Sort, Text, condition, time},
    explain::Msg,
    node::{Container, Machines, NOT_SIMULATED, Run, Sandbox},
};

pub const DEADLINE_MESSAGE: &str = "Pod was active on the node longer than the specified deadline";
/// In the order in which they are listed, after any that others have set.
const OWN_CONDITIONS: [&str; 5] =
    ["PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"];

/// As the kubelet's messages name a pod.
pub fn full_name(pod: &Pod) -> String {
    format!("{}_{}({})", pod.name(), pod.namespace(), pod.uid())
}

fn containers<'a>(
    pod: &'a Pod,
    sandbox: &'a Sandbox,
) -> impl Iterator<Item = (ContainerSpec<'a>, &'a Container)> {
    pod.all_containers().zip(&sandbox.containers)
}

/// It has ended, and will not be started again.
pub fn is_done(pod: &Pod, spec: ContainerSpec, container: &Container) -> bool {
    let Some((run, exit)) = container.run.as_ref().zip(container.exit()) else { return false };
    let stays_down = match pod.restart_policy_of(spec) {
        "Always" => false,
        "OnFailure" => exit.code == 0,
        _ => true,
    };
    stays_down && exit.reason != NOT_SIMULATED && run.stopping.is_none_or(|stopping| !stopping.restarts)
}

/// Since when an init container has let the next one start.
pub fn through_at(spec: ContainerSpec, container: &Container) -> Option<Millis> {
    let run = container.run.as_ref()?;
    if spec.is_sidecar() {
        return run.has_started().then_some(run.started_at);
    }
    run.exit.as_ref().filter(|exit| exit.code == 0 && run.stopping.is_none()).map(|exit| exit.at)
}

pub fn is_initialised(pod: &Pod, sandbox: &Sandbox) -> bool {
    containers(pod, sandbox).any(|(spec, container)| !spec.is_init && container.run.is_some())
        || containers(pod, sandbox)
            .all(|(spec, container)| !spec.is_init || through_at(spec, container).is_some())
}

pub fn deadline(pod: &Pod, sandbox: &Sandbox) -> Option<Millis> {
    Some(sandbox.created_at + pod.active_deadline()?)
}

/// Whether its containers have done all that they will: the main ones have ended, or an init container has failed.
fn has_run_its_course(pod: &Pod, sandbox: &Sandbox) -> bool {
    let is_done = |(spec, container): (ContainerSpec, &Container)| is_done(pod, spec, container);
    let has_failed = |container: &Container| container.exit().is_some_and(|exit| exit.code != 0);
    containers(pod, sandbox).filter(|(spec, _)| !spec.is_init).all(is_done)
        || containers(pod, sandbox)
            .any(|(spec, container)| spec.is_init && has_failed(container) && is_done((spec, container)))
}

pub fn is_past_deadline(pod: &Pod, sandbox: &Sandbox, now: Millis) -> bool {
    deadline(pod, sandbox).is_some_and(|deadline| deadline <= now)
}

/// Why nothing of the pod should run any more.
pub fn reason_to_stop(pod: &Pod, sandbox: &Sandbox, now: Millis) -> Option<Msg> {
    match () {
        _ if pod.is_deleting() => Some(msg!("kubelet.deleted")),
        _ if pod.is_finished() => Some(msg!("kubelet.over")),
        _ if is_past_deadline(pod, sandbox, now) => Some(msg!("kubelet.deadline")),
        _ => has_run_its_course(pod, sandbox).then(|| msg!("kubelet.over")),
    }
}

fn phase(pod: &Pod, sandbox: &Sandbox, now: Millis) -> &'static str {
    let main = || containers(pod, sandbox).filter(|(spec, _)| !spec.is_init).map(|(_, container)| container);
    if sandbox.running().next().is_none() && reason_to_stop(pod, sandbox, now).is_some() {
        let has_succeeded = main().all(|container| container.exit().is_some_and(|exit| exit.code == 0));
        return if has_succeeded && !is_past_deadline(pod, sandbox, now) { "Succeeded" } else { "Failed" };
    }
    let has_run = |container: &Container| {
        container.restarts > 0 || container.run.as_ref().is_some_and(|run| !run.is_being_set_up())
    };
    if main().all(has_run) { "Running" } else { "Pending" }
}

/// The status of a pod that is finished, or that has no sandbox, stays as it is.
pub fn of(pod: &Pod, machines: &Machines, now: Millis) -> Json {
    let Some(sandbox) = machines.sandbox(pod.key()).filter(|_| !pod.is_finished()) else {
        return pod.status().clone();
    };
    let phase = phase(pod, sandbox, now);
    let is_over = matches!(phase, "Succeeded" | "Failed");
    let statuses = |of_init: bool| {
        let listed = containers(pod, sandbox).filter(|(spec, _)| spec.is_init == of_init);
        let mut all: Vec<Json> = listed
            .map(|(spec, container)| container_status(pod, spec, container, machines, is_over))
            .collect();
        // Init containers are listed in their order, and the others by name.
        if !of_init {
            all.order_with(|left, right| left.get("name").str().cmp(right.get("name").str()));
        }
        Json::from(all).omit_empty()
    };
    let (ip, host_ip) = (Json::from(&sandbox.ip).omit_empty(), pod.status().find("hostIP").cloned());
    let is_late = is_over && is_past_deadline(pod, sandbox, now);
    let mut changes = obj! {
        "phase": Text::Fixed(phase),
        "reason": is_late.then_some("DeadlineExceeded"),
        "message": is_late.then_some(DEADLINE_MESSAGE),
        "conditions": conditions(pod, sandbox, phase, now),
        "containerStatuses": statuses(false),
        "initContainerStatuses": pod.has_init_containers().then(|| statuses(true)),
        "podIPs": (!ip.is_null() && !pod.has_ip()).then(|| list![obj! {"ip": &ip}]),
        "podIP": ip,
        "hostIP": host_ip.unwrap_or_else(|| machines.address(pod.node()).into()),
    };
    if !pod.is_admitted() {
        changes.set("startTime", time::stamp(sandbox.created_at));
    }
    pod.status().merged(&changes)
}

fn container_status(
    pod: &Pod,
    spec: ContainerSpec,
    container: &Container,
    machines: &Machines,
    is_over: bool,
) -> Json {
    let waiting = |reason: Text, message: &str| {
        let message = Json::from(message).omit_empty();
        obj! {"waiting": obj! {"reason": reason, "message": message}}
    };
    let unstarted = || {
        let reason = if pod.has_init_containers() { "PodInitializing" } else { "ContainerCreating" };
        obj! {"waiting": obj! {"reason": Text::Fixed(reason)}}
    };
    let (run, previous) = (container.run.as_deref(), container.previous.as_deref());
    let (state, last) = match (run, container.hold.as_deref().filter(|_| !is_over), container.exit()) {
        (_, Some(hold), _) => (waiting(hold.reason.clone(), &hold.message), run),
        (_, _, Some(exit)) if exit.reason == NOT_SIMULATED && !is_over => {
            (waiting(exit.reason.clone(), &exit.message), previous)
        }
        (Some(run), ..) if run.is_being_set_up() => (unstarted(), previous),
        (Some(run), ..) => (state_of(run), previous),
        (None, ..) => (unstarted(), None),
    };
    let has_done_its_part = spec.is_init && !spec.is_sidecar() && through_at(spec, container).is_some();
    let is_ready =
        if spec.is_init && !spec.is_sidecar() { has_done_its_part } else { run.is_some_and(Run::is_ready) };
    obj! {
        "name": spec.json.get("name"),
        "image": run.map_or_else(|| spec.image(), |run| image_of(run, machines)),
        "imageID": Text::EMPTY,
        "ready": is_ready,
        "started": run.is_some_and(Run::has_started),
        "restartCount": i64::from(container.restarts),
        "state": state,
        "lastState": last.map_or_else(|| obj! {}, state_of),
    }
}

/// A stand-in comes from no registry.
fn image_of(run: &Run, machines: &Machines) -> Text {
    let is_stand_in = machines.image(&run.image).is_stand_in();
    if is_stand_in { run.image.clone() } else { Image::parse(&run.image).in_full().into() }
}

fn state_of(run: &Run) -> Json {
    let started_at = time::stamp(run.started_at);
    let Some(exit) = &run.exit else { return obj! {"running": obj! {"startedAt": started_at}} };
    let message = Json::from(&exit.message).omit_empty();
    obj! {"terminated": obj! {
        "exitCode": exit.code, "reason": &exit.reason, "message": message,
        "startedAt": started_at, "finishedAt": time::stamp(exit.at),
    }}
}

fn conditions(pod: &Pod, sandbox: &Sandbox, phase: &str, now: Millis) -> Json {
    let names = |is_listed: &dyn Fn(ContainerSpec, &Container) -> bool| {
        let listed = containers(pod, sandbox).filter(|(spec, container)| is_listed(*spec, container));
        listed.map(|(spec, _)| spec.name()).collect::<Vec<_>>().join(" ")
    };
    let unready =
        names(&|spec, it| (!spec.is_init || spec.is_sidecar()) && !it.running().is_some_and(Run::is_ready));
    let containers_ready = match phase {
        "Succeeded" => (false, "PodCompleted", String::new()),
        "Failed" => (false, "PodFailed", String::new()),
        _ if unready.is_empty() => (true, "", String::new()),
        _ => (false, "ContainersNotReady", format!("containers with unready status: [{unready}]")),
    };
    let closed_gates: Vec<String> = pod.readiness_gates().filter_map(|gate| why_closed(pod, gate)).collect();
    let ready = if containers_ready.0 && !closed_gates.is_empty() {
        (false, "ReadinessGatesNotReady", closed_gates.join(", "))
    } else {
        containers_ready.clone()
    };
    let initialised = if is_initialised(pod, sandbox) {
        (true, if phase == "Succeeded" { "PodCompleted" } else { "" }, String::new())
    } else {
        let incomplete = names(&|spec, container| spec.is_init && through_at(spec, container).is_none());
        (false, "ContainersNotInitialized", format!("containers with incomplete status: [{incomplete}]"))
    };
    let has_sandbox = !sandbox.ip.is_empty() && matches!(phase, "Pending" | "Running");
    let own =
        [(has_sandbox, "", String::new()), initialised, ready, containers_ready, (true, "", String::new())];

    let others =
        pod.conditions().items().iter().filter(|other| !OWN_CONDITIONS.contains(&other.get("type").str()));
    let own = OWN_CONDITIONS.into_iter().zip(own).map(|(name, (holds, reason, message))| {
        condition::following(pod.condition(name), name, holds, reason, &message, now)
    });
    others.cloned().chain(own).collect()
}

fn why_closed(pod: &Pod, gate: &str) -> Option<String> {
    match pod.condition(gate).status() {
        "True" => None,
        "" => Some(format!("corresponding condition of pod readiness gate \"{gate}\" does not exist.")),
        other => Some(format!("the status of pod readiness gate \"{gate}\" is not \"True\", but {other}")),
    }
}

/// What to say of a report that follows no order.
pub fn news(pod: &Pod, status: &Json) -> Msg {
    let statuses = ["initContainerStatuses", "containerStatuses"].into_iter().flat_map(|list| {
        let old = pod.status().get(list);
        status.get(list).items().iter().map(move |new| (old.item_with("name", new.get("name").str()), new))
    });
    let mut exits = statuses.filter(|(old, new)| new.has("state.terminated") && !old.has("state.terminated"));
    match (exits.next(), condition::find(status, "Ready").holds()) {
        (Some((_, ended)), _) => msg!("did.exit", code = ended.at("state.terminated.exitCode")),
        (_, true) if !pod.is_ready() => msg!("did.report-ready"),
        (_, false) if pod.is_ready() => msg!("did.report-unready"),
        _ => msg!("did.report-pod"),
    }
}
