//! The machines at work: one short spell in which orders are carried out or time catches up with them.

use super::{
    machines::Machines,
    order::Order,
    sandbox::{Container, Run, Sandbox},
};
use crate::{
    api::{ContainerSpec, Key, Millis, Pod, Text, kind},
    apiserver::Store,
    explain::Msg,
};

/// How many steps all programs together may take in one spell. Those left over go on in the next.
const FUEL: usize = 5000;

/// The store is read for what a machine has been told: its pods' specs, and the Services that kube-proxy knows.
pub struct ContainerRuntime<'a> {
    pub(super) machines: &'a mut Machines,
    pub(super) store: &'a Store,
    pub(super) now: Millis,
    pub(super) fuel: usize,
    /// A shell has written a file, made a request or started something that outlives it.
    pub has_left_a_mark: bool,
    changed: Vec<Key>,
    aftermath: Aftermath,
}

/// What the kubelets are to hear of a spell.
#[derive(Default)]
pub struct Aftermath {
    /// The pods that need a look, and why.
    pub news: Vec<(Key, Msg)>,
    pub remarks: Vec<Remark>,
}

/// Something for a kubelet to record as an Event.
pub struct Remark {
    pub pod: Pod,
    pub container: usize,
    pub is_warning: bool,
    pub reason: &'static str,
    pub message: String,
}

/// One container of one pod.
#[derive(Clone)]
pub(super) struct Place {
    pub pod: Pod,
    pub index: usize,
}

impl Place {
    pub fn spec(&self) -> ContainerSpec<'_> {
        self.pod.container_at(self.index)
    }
}

impl<'a> ContainerRuntime<'a> {
    pub fn new(machines: &'a mut Machines, store: &'a Store, now: Millis) -> ContainerRuntime<'a> {
        let (changed, aftermath) = (Vec::new(), Aftermath::default());
        ContainerRuntime { machines, store, now, fuel: FUEL, has_left_a_mark: false, changed, aftermath }
    }

    pub fn machines(&self) -> &Machines {
        self.machines
    }

    pub fn finish(mut self) -> Aftermath {
        self.reschedule_changed();
        self.aftermath
    }

    fn reschedule_changed(&mut self) {
        self.changed.drain(..).for_each(|pod| self.machines.reschedule(&pod, self.now));
    }

    /// Does what is due by now, as far as its fuel goes.
    pub fn catch_up(&mut self) {
        while self.fuel > 0
            && let Some((_, key)) = self.machines.next_due().filter(|(at, _)| *at <= self.now).cloned()
        {
            self.fuel -= 1;
            self.changed.push(key.clone());
            match self.pod(&key) {
                Some(pod) => self.places_in(&pod).iter().for_each(|place| self.ring_timers(place)),
                None => self.machines.remove_sandbox(&key),
            }
            self.reschedule_changed();
        }
    }

    pub fn carry_out(&mut self, key: &Key, order: &Order) {
        let Some(pod) = self.pod(key).filter(|pod| self.machines.is_running(pod.node())) else { return };
        let place = |index: &usize| Place { pod: pod.clone(), index: *index };
        match order {
            Order::CreateSandbox(sources) => self.create_sandbox(&pod, sources.clone(), self.now),
            Order::Mount(volumes) => {
                let Some(sandbox) = self.sandbox_mut(key) else { return };
                sandbox.mount_error = Text::EMPTY;
                sandbox.volumes.retain(|(name, _)| volumes.iter().all(|(new, _)| new != name));
                sandbox.volumes.extend(volumes.iter().cloned());
                self.note_changed_files(&pod, true);
            }
            Order::NoteMountError(why) => {
                self.sandbox_mut(key).into_iter().for_each(|it| it.mount_error = why.clone())
            }
            Order::AssignAddress(ip) => {
                self.sandbox_mut(key).into_iter().for_each(|sandbox| sandbox.ip = ip.clone())
            }
            Order::Hold(index, hold) => {
                self.container_mut(&place(index))
                    .into_iter()
                    .for_each(|it| it.hold = Some(hold.clone().into()));
            }
            Order::Start { container, env, back_off } => self.start(&place(container), env, *back_off),
            Order::Stop { container, grace, restarts } => self.stop(&place(container), *grace, *restarts),
        }
    }

    pub(super) fn create_sandbox(&mut self, pod: &Pod, sources: Vec<Key>, created_at: Millis) {
        if self.machines.sandbox(pod.key()).is_none() {
            let containers = vec![Container::default(); pod.all_containers().count()];
            let sandbox =
                Sandbox { node: pod.node().clone(), created_at, containers, sources, ..Sandbox::default() };
            self.machines.insert_sandbox(pod.key(), sandbox);
        }
    }

    pub(super) fn pod(&self, key: &Key) -> Option<Pod> {
        self.store.get(key).filter(|object| object.kind() == kind::POD).map(Pod::from)
    }

    /// The pod's containers that are running.
    pub(super) fn places_in(&self, pod: &Pod) -> Vec<Place> {
        let running = self.machines.sandbox(pod.key()).into_iter().flat_map(Sandbox::running);
        running.map(|(index, _)| Place { pod: pod.clone(), index }).collect()
    }

    pub(super) fn sandbox_mut(&mut self, key: &Key) -> Option<&mut Sandbox> {
        if self.changed.last() != Some(key) {
            self.changed.push(key.clone());
        }
        self.machines.sandboxes.get_mut(key)
    }

    pub(super) fn container_mut(&mut self, place: &Place) -> Option<&mut Container> {
        self.sandbox_mut(place.pod.key())?.containers.get_mut(place.index)
    }

    /// None unless it is running.
    pub(super) fn run(&self, place: &Place) -> Option<&Run> {
        self.machines.sandbox(place.pod.key())?.containers.get(place.index)?.running()
    }

    pub(super) fn run_mut(&mut self, place: &Place) -> Option<&mut Run> {
        self.container_mut(place)?.run.as_deref_mut().filter(|run| run.exit.is_none())
    }

    pub(super) fn tell_kubelet(&mut self, place: &Place, news: Msg) {
        self.aftermath.news.push((place.pod.key().clone(), news));
    }

    pub(super) fn remark(&mut self, place: &Place, is_warning: bool, reason: &'static str, message: String) {
        let (pod, container) = (place.pod.clone(), place.index);
        self.aftermath.remarks.push(Remark { pod, container, is_warning, reason, message });
    }

    /// A pod's share of `total` bytes, up to `most`. So the memory of a large cluster stays within bounds.
    pub(super) fn share_of(&self, total: usize, most: usize) -> usize {
        (total / self.machines.sandboxes.size().max(1)).min(most)
    }
}
