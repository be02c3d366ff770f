//! What containers use, as a metrics server would report it. CPU follows the requests that they serve.

use std::collections::BTreeMap;

use super::{machines::Machines, network::backends};
use crate::{
    api::{Key, Millis, Pod, Service, Text},
    apiserver::Store,
};

const IDLE_MILLI_CPU: i128 = 1;
const MEMORY_BYTES: i128 = 16 << 20;

/// One container's use. Both are in thousandths, as quantities are.
pub struct Usage {
    pub container: Text,
    pub cpu: i128,
    pub memory: i128,
}

impl Usage {
    pub fn of(&self, resource: &str) -> Option<i128> {
        match resource {
            "cpu" => Some(self.cpu),
            "memory" => Some(self.memory),
            _ => None,
        }
    }
}

pub struct Meter<'a> {
    machines: &'a Machines,
    store: &'a Store,
    now: Millis,
    /// What `sim load` sends to each container, in requests a second.
    rates: BTreeMap<(Key, usize), f64>,
}

impl<'a> Meter<'a> {
    pub fn new(machines: &'a Machines, store: &'a Store, now: Millis) -> Meter<'a> {
        let mut rates = BTreeMap::new();
        for load in machines.loads().iter().filter(|load| load.rate > 0) {
            let Some(service) = store.get(&load.service).map(Service::from) else { continue };
            let backends = backends(store, &service, Some(service.first_port_name()));
            for backend in &backends {
                let Some(pod) = backend.pod.as_ref().and_then(|key| store.get(key)).map(Pod::from) else {
                    continue;
                };
                if let Ok((container, _)) = machines.listener(&pod, backend.port) {
                    *rates.entry((pod.key().clone(), container)).or_default() +=
                        f64::from(load.rate) / backends.len() as f64;
                }
            }
        }
        Meter { machines, store, now, rates }
    }

    /// Of the containers that run. Nothing is heard from a node that is cut off.
    pub fn read(&self, pod: &Pod) -> Vec<Usage> {
        let sandbox = self.machines.sandbox(pod.key()).filter(|_| self.machines.is_running(pod.node()));
        let whole_node = self.store.node(pod.node()).map_or(0, |node| node.capacity().milli_cpu.into());
        let mut usages = Vec::new();
        for (index, run) in sandbox.into_iter().flat_map(|sandbox| sandbox.running()) {
            let from_programs = run.server.as_ref().map_or(0.0, |server| server.hits.rate(self.now));
            let rate = self.rates.get(&(pod.key().clone(), index)).unwrap_or(&0.0) + from_programs;
            // A millisecond of work in each second is a millicore.
            let busy = (rate * self.machines.image(&run.image).work_per_request() as f64).ceil() as i128;
            let container = pod.container_at(index);
            let limit = container.amount("limits", "cpu").filter(|limit| *limit > 0).unwrap_or(whole_node);
            let cpu = (IDLE_MILLI_CPU + busy).min(limit);
            usages.push(Usage { container: container.name().into(), cpu, memory: MEMORY_BYTES * 1000 });
        }
        usages
    }
}
