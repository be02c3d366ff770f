//! `sim load`: a steady stream of requests, worked out an interval at a time.

use super::{
    machines::Load,
    network::{OUTSIDE_CLIENT, backends},
    runtime::{ContainerRuntime, Place},
    sandbox::Sandbox,
};
use crate::api::{Backend, Key, Millis, Service, time::SECOND};

/// Where a load's requests are going right now.
#[derive(Clone, Debug, PartialEq)]
pub struct Flow {
    pub load: Load,
    /// The pods that get them, each with what becomes of them there.
    pub pods: Vec<(Key, Fate)>,
    /// Some or all of them fail.
    pub is_failing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Served,
    Unreachable,
    /// Its server has yet to open.
    Starting,
    Refused,
    Error,
}

impl ContainerRuntime<'_> {
    pub fn set_load(&mut self, service: &Key, rate: u32) {
        let fresh = Load { service: service.clone(), rate, sent: 0, failed: 0, failed_earlier: 0 };
        match self.machines.loads.iter_mut().find(|load| load.service == *service) {
            Some(load) if load.rate > 0 || rate == 0 => load.rate = rate,
            Some(load) => {
                *load = Load { failed_earlier: load.failed_earlier.saturating_add(load.failed), ..fresh }
            }
            None => self.machines.loads.push(fresh),
        }
        let pods: Vec<Key> = self.machines.sandboxes.keys().cloned().collect();
        pods.iter().for_each(|pod| self.machines.reschedule(pod, self.now));
    }

    /// It asks for `/` on the Service's first port.
    fn backends_of(&self, load: &Load) -> Vec<Backend> {
        let Some(service) = self.store.get(&load.service).map(Service::from) else { return Vec::new() };
        backends(self.store, &service, Some(service.first_port_name()))
    }

    /// Sends the requests of the interval that ends now. Nothing that would change their fate happened within it.
    pub fn send_load_since(&mut self, since: Millis) {
        for index in 0..self.machines.loads.len() {
            let load = self.machines.loads[index].clone();
            let sent_by =
                |time: Millis| (i128::from(time) * i128::from(load.rate) / i128::from(SECOND)) as u64;
            let count = sent_by(self.now) - sent_by(since);
            if count == 0 {
                continue;
            }
            let backends = self.backends_of(&load);
            let (ways, mut failed) = (backends.len() as u64, if backends.is_empty() { count } else { 0 });
            for (turn, backend) in (0..).zip(&backends) {
                // They take turns, so each gets its part of all that have been sent so far.
                let share_of = |total: u64| (total + turn) / ways;
                let share = share_of(load.sent + count) - share_of(load.sent);
                let pod = self.reach(backend).filter(|_| share > 0);
                let served = pod
                    .and_then(|pod| self.answer(&pod, backend.port, "/", share, Some(OUTSIDE_CLIENT)).ok());
                failed += served.map_or(share, |served| served.failed);
            }
            self.machines.loads[index] =
                Load { sent: load.sent + count, failed: load.failed + failed, ..load };
        }
    }

    pub fn flow_to(&self, service: &Key) -> Option<Flow> {
        let load = self.machines.loads.iter().find(|load| load.service == *service)?.clone();
        let backends = if load.rate > 0 { self.backends_of(&load) } else { Vec::new() };
        let fates: Vec<(Option<Key>, Fate)> =
            backends.iter().map(|backend| (backend.pod.clone(), self.fate_at(backend))).collect();
        let is_failing =
            load.rate > 0 && (fates.is_empty() || fates.iter().any(|(_, fate)| *fate != Fate::Served));
        let pods = fates.into_iter().filter_map(|(pod, fate)| Some((pod?, fate))).collect();
        Some(Flow { load, pods, is_failing })
    }

    fn fate_at(&self, backend: &Backend) -> Fate {
        let Some(pod) = self.reach(backend) else { return Fate::Unreachable };
        let Ok((index, _)) = self.machines.listener(&pod, backend.port) else {
            let is_starting = self.machines.sandbox(pod.key()).is_some_and(Sandbox::is_warming_up);
            return if is_starting { Fate::Starting } else { Fate::Refused };
        };
        let response = self.response(&Place { pod, index }, "/");
        if response.is_ok_and(|response| response.status < 400) { Fate::Served } else { Fate::Error }
    }
}
