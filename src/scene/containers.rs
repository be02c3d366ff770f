//! A pod's containers as they really are on their machine: state, probes, back-off and log.

use crate::{
    api::{ContainerSpec, Millis, Pod, Text, time},
    apiserver::table::assignments,
    cluster::Cluster,
    controllers::name,
    explain::Msg,
    node::{Container, Probing, Run},
    sh::quote,
};

const MAX_CONTAINERS: usize = 10;
const MAX_LOG_LINES: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct ContainerDetails {
    pub name: Text,
    /// Whether it is an init container or a sidecar.
    pub role: Option<Msg>,
    pub image: Text,
    pub is_stand_in: bool,
    /// A line for its requests and one for its limits, if it has them.
    pub resources: Vec<String>,
    pub state: Msg,
    pub is_well: bool,
    /// Why it waits or ended, in the kubelet's words.
    pub message: Text,
    pub restarts: u32,
    pub probes: Vec<ProbeResult>,
    /// What follows `sim crash` or `sim unhealthy`, if it can be harmed.
    pub target: Option<String>,
    /// None if its node cannot be reached.
    pub log: Option<String>,
    pub previous_log: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProbeResult {
    pub name: &'static str,
    /// How its latest try went. None before the first.
    pub passes: Option<bool>,
    pub says: Msg,
}

pub fn of(cluster: &Cluster, pod: &Pod) -> Vec<ContainerDetails> {
    let Some(sandbox) = cluster.machines().sandbox(pod.key()) else { return Vec::new() };
    let containers = pod.all_containers().zip(&sandbox.containers).take(MAX_CONTAINERS);
    containers.map(|(spec, container)| details(cluster, pod, spec, container, &sandbox.mount_error)).collect()
}

fn amounts(spec: ContainerSpec, section: &str) -> Option<String> {
    let pairs: Vec<String> = assignments(spec.json.get("resources").get(section)).collect();
    (!pairs.is_empty()).then(|| format!("{section}: {}", pairs.join(" ")))
}

fn details(
    cluster: &Cluster,
    pod: &Pod,
    spec: ContainerSpec,
    container: &Container,
    mount_error: &Text,
) -> ContainerDetails {
    let machines = cluster.machines();
    let is_reachable = machines.is_running(pod.node());
    let log = |run: &Run| {
        let log = machines.log_of(run);
        log.split_inclusive('\n').skip(log.lines().count().saturating_sub(MAX_LOG_LINES)).collect::<String>()
    };
    let (state, is_well) = state(cluster, pod, container);
    let why =
        container.hold.as_ref().map(|hold| &hold.message).or(container.exit().map(|exit| &exit.message));
    let probes = container.running().into_iter().flat_map(|run| &run.probes);
    let target = format!("{} -c {}", pod.key().arguments().trim_start_matches("pod "), quote(spec.name()));
    ContainerDetails {
        name: spec.name().into(),
        role: spec
            .is_init
            .then(|| if spec.is_sidecar() { msg!("container.sidecar") } else { msg!("container.init") }),
        image: spec.image(),
        is_stand_in: machines.image(&spec.image()).is_stand_in(),
        resources: ["requests", "limits"].into_iter().filter_map(|section| amounts(spec, section)).collect(),
        state,
        is_well,
        message: why.unwrap_or(mount_error).clone(),
        restarts: container.restarts,
        probes: probes.map(|probing| probe_result(spec, probing)).collect(),
        target: (is_reachable && container.running().is_some() && !pod.is_deleting()).then_some(target),
        log: is_reachable.then(|| container.run.as_deref().map(log).unwrap_or_default()),
        previous_log: container.previous.as_deref().filter(|_| is_reachable).map(log),
    }
}

/// In words, and whether that is as it should be.
fn state(cluster: &Cluster, pod: &Pod, container: &Container) -> (Msg, bool) {
    let left = |at: Millis| time::stopwatch(at - cluster.now());
    if let Some(hold) = &container.hold {
        let retry = next_try(cluster, pod)
            .map(|span| msg!("container.retries", reason = hold.reason, time = time::stopwatch(span)));
        return (retry.unwrap_or_else(|| msg!("scene.verbatim", text = hold.reason)), false);
    }
    let Some(run) = &container.run else { return (msg!("container.unstarted"), true) };
    let opens_at = run.server.as_ref().and_then(|server| server.opens_at);
    match (&run.exit, run.stopping, opens_at) {
        (Some(exit), ..) => {
            (msg!("container.exited", reason = exit.reason, code = exit.code), exit.code == 0)
        }
        (_, Some(stopping), _) => (msg!("container.stopping", time = left(stopping.kill_at)), false),
        _ if run.is_unhealthy => (msg!("container.unhealthy"), false),
        (_, _, Some(at)) => (msg!("container.opening", time = left(at)), false),
        _ => (msg!("container.running"), true),
    }
}

fn probe_result(spec: ContainerSpec, probing: &Probing) -> ProbeResult {
    let threshold = spec.probe(probing.kind).map_or(1, |probe| probe.threshold(false));
    let why = probing.failure.split_once("probe failed: ").map_or(&*probing.failure, |(_, why)| why);
    let (passes, says) = match probing.streak {
        0 => (None, msg!("container.unprobed")),
        _ if probing.failure.is_empty() => (Some(true), msg!("container.passes")),
        streak => {
            (Some(false), msg!("container.fails", n = streak.min(threshold), of = threshold, why = why))
        }
    };
    ProbeResult { name: probing.kind.field(), passes, says }
}

/// How long until the kubelet next tries a container that is backing off.
pub fn next_try(cluster: &Cluster, pod: &Pod) -> Option<Millis> {
    let alarm = cluster.worker(name::KUBELET)?.queue.alarm(pod.key())?;
    matches!(alarm.why.id(), "wait.restart" | "wait.pull").then(|| alarm.at - cluster.now())
}
