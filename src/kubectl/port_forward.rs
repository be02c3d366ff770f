//! `kubectl port-forward`, which leads from the terminal's own `localhost` to one pod.

use super::{containers, flags::Args};
use crate::{
    api::{Object, Pod, Service, kind},
    command::{Context, Failure, Forward, Run, Wait},
};

/// Where the ports that the system would pick begin.
const FIRST_FREE_PORT: u16 = 40_000;

pub fn port_forward(context: &mut Context, args: &Args) -> Run {
    let [word, pairs @ ..] = &args.words[..] else { return Err(lacks_ports(args)) };
    if pairs.is_empty() {
        return Err(lacks_ports(args));
    }
    let object = containers::named(context, args, word)?;
    let pod = containers::pods_of(context, &object, "attach to")?.swap_remove(0);
    let mut forwards = Vec::new();
    for (number, pair) in (FIRST_FREE_PORT..u16::MAX).zip(pairs) {
        let (local, remote) = pair.split_once(':').unwrap_or((pair, pair));
        let port = port_on(&pod, &object, remote)?;
        let local_port = match local {
            "" => number,
            _ if local == remote => local.parse().unwrap_or(port),
            _ => local.parse().map_err(|_| format!("error parsing local port '{local}'"))?,
        };
        forwards.push(Forward { local_port, pod: pod.key().clone(), port });
    }
    if pod.phase() != "Running" {
        return Err(format!(
            "unable to forward port because pod is not running. Current status={}",
            pod.phase()
        )
        .into());
    }
    containers::check_kubelet(context, &pod)?;
    if !context.files.has_own_network() {
        return Err(
            "Setpoint opens no real port, so 'kubectl port-forward' works only in the page's terminal".into(),
        );
    }
    for Forward { local_port, port, .. } in &forwards {
        context.out.line(format!("Forwarding from 127.0.0.1:{local_port} -> {port}"));
    }
    context.out.console.forwards = forwards;
    let check = move |context: &mut Context| match context.client().get(pod.key()) {
        Ok(now) if now.uid() == pod.uid() => Ok(false),
        _ => Err("lost connection to pod".into()),
    };
    Wait::watching(context.cluster.now(), Box::new(check)).into()
}

fn lacks_ports(args: &Args) -> Failure {
    args.usage_error("TYPE/NAME and list of ports are required for port-forward")
}

/// A Service's port stands for its target on the pod.
fn port_on(pod: &Pod, object: &Object, word: &str) -> Result<u16, Failure> {
    let (number, name) = (word.parse().ok(), object.name());
    let port = if object.kind() == kind::SERVICE {
        let service = Service::from(object);
        let port_name = number.map_or(Some(word), |number| service.name_of_port("port", number));
        let target =
            port_name.and_then(|name| service.ports_on(pod).item_with("name", name).get("port").int());
        target.ok_or_else(|| format!("Service {name} does not have a service port {word}"))?
    } else {
        number
            .map(i64::from)
            .or(pod.port_named(word))
            .ok_or_else(|| format!("Pod '{}' does not have a named port '{word}'", pod.name()))?
    };
    port.try_into().map_err(|_| format!("error parsing remote port '{word}'").into())
}
