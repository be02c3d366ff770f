//! The requests of `sim load`: where they flow on the board, and why some fail.

use super::{caption::Caption, followed::Followed};
use crate::{
    api::{Key, Pod, ProbeKind},
    node::{Fate, Flow},
};

/// What the page's own button sends, a second.
const USUAL_RATE: u32 = 10;

pub fn flows<'a>(followed: &Followed<'a>) -> impl Iterator<Item = Flow> + use<'a> {
    let cluster = followed.cluster;
    cluster
        .machines()
        .loads()
        .iter()
        .filter(|load| load.rate > 0)
        .filter_map(|load| cluster.flow_to(&load.service))
}

/// The command that starts the load on a Service, or ends it.
pub fn toggle_command(service: &Key, is_under_load: bool) -> String {
    load_command(service, if is_under_load { 0 } else { USUAL_RATE })
}

pub fn load_command(service: &Key, rate: u32) -> String {
    let namespace =
        if service.namespace == "default" { String::new() } else { format!(" -n {}", service.namespace) };
    format!("sim load {} {rate}{namespace}", service.name)
}

pub fn failure(followed: &Followed) -> Option<Caption> {
    let flow = flows(followed).find(|flow| flow.is_failing)?;
    let failing: Vec<&(Key, Fate)> = flow.pods.iter().filter(|(_, fate)| *fate != Fate::Served).collect();
    if followed.store.get(&flow.load.service).is_none() {
        let lead = msg!("requests.no-service", service = flow.load.service.name);
        return Some(
            Caption::new(lead).and(msg!("requests.to-end", command = load_command(&flow.load.service, 0))),
        );
    }
    let Some((key, fate)) = failing.first() else {
        let lead = msg!("requests.no-endpoints", service = flow.load.service.name);
        return Some(Caption::new(lead));
    };
    let pod = followed.store.get(key).map(Pod::from)?;
    let is_probed = pod.all_containers().any(|container| container.probe(ProbeKind::Readiness).is_some());
    let (n, name) = (failing.len(), pod.name());
    let lead = match fate {
        Fate::Unreachable => msg!("requests.unreachable", node = pod.node()),
        Fate::Starting => msg!("requests.starting", n = n),
        Fate::Refused => msg!("requests.refused", pod = name),
        _ => msg!("requests.error", pod = name),
    };
    let why = match fate {
        Fate::Unreachable => msg!("requests.believed"),
        _ if is_probed => msg!("requests.not-noticed"),
        _ => msg!("requests.unprobed"),
    };
    Some(Caption::new(lead).and(why))
}
