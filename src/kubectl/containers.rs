//! From a command's words to the pod and the container that it means.

use super::{flags::Args, targets};
use crate::{
    api::{ContainerSpec, Key, Object, Pod, Sort, kind, selector_of},
    command::{Context, Failure},
};

const DEFAULT_CONTAINER: &str = "kubectl.kubernetes.io/default-container";

/// `NAME` is a pod. Anything else is written `TYPE/NAME`.
pub fn named(context: &Context, args: &Args, word: &str) -> Result<Object, Failure> {
    let (of, name) = word.split_once('/').unwrap_or(("pod", word));
    let resource = targets::find_resource(context.client(), of)?;
    let namespace = if resource.namespaced { args.namespace() } else { "" };
    Ok(context.client().get(&Key { kind: resource.id, namespace: namespace.into(), name: name.into() })?)
}

/// The pod itself, or those that a workload or a Service selects, the healthiest first.
/// `verb` says what cannot be done with any other object.
pub fn pods_of(context: &Context, object: &Object, verb: &str) -> Result<Vec<Pod>, Failure> {
    if object.kind() == kind::POD {
        return Ok(vec![object.into()]);
    }
    let of = format!("*v1.{}", object.kind());
    let selector = selector_of(object)
        .ok_or_else(|| format!("cannot {verb} {of}: selector for {of} not implemented"))?;
    let selected = context.client().select(kind::POD, object.namespace(), &selector.to_string(), "")?;
    let mut pods: Vec<Pod> = selected.iter().map(Pod::from).collect();
    pods.order_by(|pod| (pod.is_deleting(), !pod.is_ready(), pod.phase() != "Running"));
    if pods.is_empty() { Err("timed out waiting for the condition".into()) } else { Ok(pods) }
}

/// The place of the container that `-c` names, or else of the default one. None if there is no such container.
pub fn chosen(context: &mut Context, args: &Args, pod: &Pod) -> Option<usize> {
    let place_of = |name: &str| pod.all_containers().position(|spec| spec.name() == name);
    if let Some(name) = args.get("container") {
        return place_of(name);
    }
    place_of(pod.annotation(DEFAULT_CONTAINER)).or_else(|| {
        let (init, main): (Vec<ContainerSpec>, Vec<_>) = pod.all_containers().partition(|spec| spec.is_init);
        let listed =
            |spec: &ContainerSpec| format!("{}{}", spec.name(), if spec.is_init { " (init)" } else { "" });
        let names: Vec<String> = main.iter().chain(&init).map(listed).collect();
        if names.len() > 1 && !args.is_on("quiet") {
            context.out.warn(&format!("Defaulted container \"{}\" out of: {}", names[0], names.join(", ")));
        }
        Some(init.len())
    })
}

pub fn bad_request(problem: &str) -> Failure {
    Failure::plain(format!("Error from server (BadRequest): {problem}"))
}

/// The API server reaches a container through the kubelet of its node.
pub fn check_kubelet(context: &Context, pod: &Pod) -> Result<(), Failure> {
    let machines = context.cluster.machines();
    if machines.is_running(pod.node()) {
        return Ok(());
    }
    let address = machines.address(pod.node());
    Err(Failure::plain(format!(
        "Error from server: error dialing backend: dial tcp {address}:10250: i/o timeout"
    )))
}

/// A running container that the command can enter.
pub fn enter(context: &mut Context, args: &Args, word: &str) -> Result<(Pod, usize), Failure> {
    let pod = pods_of(context, &named(context, args, word)?, "attach to")?.swap_remove(0);
    if pod.is_finished() {
        return Err(format!(
            "cannot exec into a container in a completed pod; current phase is {}",
            pod.phase()
        )
        .into());
    }
    let index = chosen(context, args, &pod).ok_or_else(|| {
        bad_request(&format!(
            "container {} is not valid for pod {}",
            args.get("container").unwrap_or_default(),
            pod.name()
        ))
    })?;
    if !pod.is_scheduled() {
        return Err(bad_request(&format!("pod {} does not have a host assigned", pod.name())));
    }
    check_kubelet(context, &pod)?;
    let container =
        context.cluster.machines().sandbox(pod.key()).and_then(|sandbox| sandbox.containers.get(index));
    if container.is_none_or(|container| container.running().is_none()) {
        let name = pod.container_at(index).name();
        return Err(format!(
            "Internal error occurred: unable to upgrade connection: container not found (\"{name}\")"
        )
        .into());
    }
    Ok((pod, index))
}
