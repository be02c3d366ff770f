//! What can be done to a cluster from outside the API.

use std::rc::Rc;

use super::Cluster;
use crate::{
    api::{ContainerSpec, Json, Key, Millis, Pod, Text, kind},
    apiserver::{Request, Status},
    controllers::{self, name},
    explain::Msg,
    node::ImageError,
    runtime::{Alarm, Cause, Wake},
};

#[derive(Debug, thiserror::Error)]
pub enum FaultError {
    #[error("there is no machine named \"{0}\"")]
    NoSuchMachine(String),
    #[error("{0} is already running")]
    AlreadyRunning(String),
    #[error("{0} is already dead")]
    AlreadyDead(String),
    #[error("pod {0} has no running container to crash")]
    NothingToCrash(String),
    #[error("pod {0} has no running container to make unhealthy")]
    NothingToSicken(String),
    #[error("pod {pod} has no container named \"{container}\"")]
    NoSuchContainer { pod: String, container: String },
    #[error("there is no controller named \"{name}\"; there are: {}", known.join(", "))]
    NoSuchController { name: String, known: Vec<Text> },
    #[error(transparent)]
    Refused(#[from] Status),
}

impl Cluster {
    /// The moment that the command under way will have in the trace.
    pub(super) fn disturb(&mut self) -> u64 {
        self.is_disturbed = true;
        self.moment + 1
    }

    fn wake_kubelet(&mut self, keys: &[Key], event: Msg) {
        let wake = Wake::new(event, Cause::command(self.disturb()));
        if let Some(kubelet) = self.worker_mut(name::KUBELET) {
            keys.iter().for_each(|key| kubelet.queue.add(key, &wake));
        }
    }

    fn everything_on(&self, node: &str) -> Vec<Key> {
        [Key::global(kind::NODE, node)]
            .into_iter()
            .chain(self.store().pods_on(node).map(|pod| pod.key().clone()))
            .collect()
    }

    fn set_lease_alarm(&mut self, node: &str, at: Option<Millis>) {
        let alarm = at.map(|at| Alarm::new(at, msg!("wait.not-ready", node = node), self.moment + 1));
        if let Some(controller) = self.worker_mut(name::NODE) {
            controller.queue.set_alarm(&Key::global(kind::NODE, node), alarm);
        }
    }

    pub fn add_node(&mut self, node: &str) -> Result<(), FaultError> {
        self.server.handle(Request::create(controllers::new_node(
            node,
            &self.machines.address(node),
            self.now(),
        )))?;
        self.machines.add(node, self.now());
        self.wake_kubelet(&self.everything_on(node), msg!("wake.machine", node = node));
        Ok(())
    }

    fn switch_machine(&mut self, node: &str, on: bool) -> Result<(), FaultError> {
        match (self.machines.exists(node), self.machines.is_running(node)) {
            (false, _) => Err(FaultError::NoSuchMachine(node.to_owned())),
            (_, true) if on => Err(FaultError::AlreadyRunning(node.to_owned())),
            (_, false) if !on => Err(FaultError::AlreadyDead(node.to_owned())),
            _ => {
                self.machines.set_running(node, on, self.now());
                self.disturb();
                Ok(())
            }
        }
    }

    /// Nobody is told. The node controller finds out when the lease has run out.
    pub fn kill_node(&mut self, node: &str) -> Result<(), FaultError> {
        self.switch_machine(node, false)?;
        self.set_lease_alarm(
            node,
            self.machines.last_heartbeat(node, self.now()).map(controllers::silence_noticed_at),
        );
        let keys = self.everything_on(node);
        if let Some(kubelet) = self.worker_mut(name::KUBELET) {
            keys.iter().for_each(|key| kubelet.queue.forget(key));
        }
        Ok(())
    }

    /// Its containers stop too. A node that is only cut off can still lose its power.
    pub fn cut_power(&mut self, node: &str) -> Result<(), FaultError> {
        if self.machines.is_running(node) || self.machines.has_lost_power(node) || !self.machines.exists(node)
        {
            self.kill_node(node)?;
        }
        self.intervene(|runtime| runtime.cut_power(node));
        Ok(())
    }

    pub fn revive_node(&mut self, node: &str) -> Result<(), FaultError> {
        self.switch_machine(node, true)?;
        self.set_lease_alarm(node, None);
        self.wake_kubelet(&self.everything_on(node), msg!("wake.machine", node = node));
        Ok(())
    }

    /// The pod, and the place of the named container or else of its first.
    fn container_in(&self, key: &Key, container: Option<&str>) -> Result<(Pod, usize), FaultError> {
        let pod = Pod(self.client().get(key)?);
        let is_meant = |spec: ContainerSpec| container.map_or(!spec.is_init, |name| spec.name() == name);
        let index = pod.all_containers().position(is_meant).ok_or_else(|| FaultError::NoSuchContainer {
            pod: pod.name().to_owned(),
            container: container.unwrap_or_default().to_owned(),
        })?;
        Ok((pod, index))
    }

    fn is_within_reach(&self, pod: &Pod, index: usize) -> bool {
        let sandbox = self.machines.sandbox(pod.key()).filter(|_| self.machines.is_running(pod.node()));
        !pod.is_deleting()
            && sandbox.is_some_and(|sandbox| sandbox.running().any(|(running, _)| running == index))
    }

    pub fn crash(&mut self, key: &Key, container: Option<&str>) -> Result<(), FaultError> {
        let (pod, index) = self.container_in(key, container)?;
        if !self.is_within_reach(&pod, index) {
            return Err(FaultError::NothingToCrash(pod.name().to_owned()));
        }
        self.intervene(|runtime| runtime.crash(&pod, index));
        Ok(())
    }

    pub fn make_unhealthy(&mut self, key: &Key, container: Option<&str>) -> Result<(), FaultError> {
        let (pod, index) = self.container_in(key, container)?;
        if !self.is_within_reach(&pod, index) {
            return Err(FaultError::NothingToSicken(pod.name().to_owned()));
        }
        self.intervene(|runtime| runtime.make_unhealthy(&pod, index));
        Ok(())
    }

    pub fn add_image(&mut self, image: &Json) -> Result<(), ImageError> {
        self.machines.add_image(image)?;
        self.disturb();
        Ok(())
    }

    /// Takes `replicaset` for `replicaset-controller`, and `scheduler` for `default-scheduler`.
    pub fn find_controller(&self, word: &str) -> Result<usize, FaultError> {
        let short = |name: &str| {
            name.trim_start_matches("default-")
                .trim_end_matches("-controller")
                .trim_end_matches("-operator")
                .to_owned()
        };
        let word = match word {
            "rc" | "replicationcontroller" => name::RC,
            "rs" => name::REPLICA_SET,
            "deploy" => "deployment",
            other => other,
        };
        let exact = self.workers.iter().position(|worker| worker.name == word);
        let found =
            exact.or_else(|| self.workers.iter().position(|worker| short(&worker.name) == short(word)));
        found.ok_or_else(|| {
            let known = self.listed_workers().map(|worker| worker.name.clone()).collect();
            FaultError::NoSuchController { name: word.to_owned(), known }
        })
    }

    /// A controller that is off drops the pass it was in, and finds its queue waiting when it is back.
    pub fn switch_controller(&mut self, index: usize, on: bool) {
        self.disturb();
        let worker = Rc::make_mut(&mut self.workers[index]);
        worker.is_on = on;
        if let Some(dropped) = self.in_flight.take_if(|in_flight| in_flight.worker == index && !on) {
            worker.queue.add(&dropped.pass.key, &dropped.pass.wake);
        }
    }

    /// It loses its queue, timers and memory, and starts over from a list of everything.
    pub fn restart_controller(&mut self, index: usize) {
        let wake = Wake::new(msg!("wake.start"), Cause::command(self.disturb()));
        self.in_flight.take_if(|in_flight| in_flight.worker == index);
        Rc::make_mut(&mut self.workers[index]).is_on = true;
        self.relist(index, &wake);
    }

    pub fn delay_watches(&mut self, delay: Millis) {
        self.disturb();
        self.informer.set_delay(delay, self.now());
        self.receive_watch_events();
    }
}
