//! Where the machines meet the control plane: what happens on them wakes their kubelets.

use super::Cluster;
use crate::{
    api::{Key, Millis, Pod, Text, kind},
    apiserver::{ApiServer, Request, Subresource},
    controllers::{self, name},
    node::{Aftermath, ContainerRuntime, Flow, Machines, Meter, Remark, Sandbox},
    runtime::{Cause, Event, Wake, events},
};

impl Cluster {
    pub(super) fn operate<T>(&mut self, work: impl FnOnce(&mut ContainerRuntime) -> T) -> (T, Aftermath) {
        let mut runtime = ContainerRuntime::new(&mut self.machines, self.server.store(), self.server.now);
        (work(&mut runtime), runtime.finish())
    }

    /// For a command that reaches past the API, into a machine.
    pub fn intervene<T>(&mut self, work: impl FnOnce(&mut ContainerRuntime) -> T) -> T {
        let cause = Cause::command(self.disturb());
        let (result, aftermath) = self.operate(work);
        self.tell_kubelets(aftermath, |_| cause);
        result
    }

    /// The same for one that only looks. Whatever it changes is forgotten.
    pub fn inspect<T>(&self, look: impl FnOnce(&mut ContainerRuntime) -> T) -> T {
        look(&mut ContainerRuntime::new(&mut self.machines.clone(), self.store(), self.now()))
    }

    /// What the metrics server would answer now.
    pub fn meter(&self) -> Meter<'_> {
        Meter::new(&self.machines, self.store(), self.now())
    }

    /// None if the Service has never been under load.
    pub fn flow_to(&self, service: &Key) -> Option<Flow> {
        self.inspect(|runtime| runtime.flow_to(service))
    }

    pub(super) fn let_machines_catch_up(&mut self, since: Millis) {
        let ((), aftermath) = self.operate(|runtime| {
            runtime.send_load_since(since);
            runtime.catch_up();
        });
        self.tell_kubelets(aftermath, |sandbox| Cause::controller(sandbox.cause, 0));
    }

    /// A kubelet that is cut off can tell the API nothing. It looks at all its pods when it is back.
    pub(super) fn tell_kubelets(&mut self, aftermath: Aftermath, cause_in: impl Fn(&Sandbox) -> Cause) {
        for (pod, news) in aftermath.news {
            let sandbox =
                self.machines.sandbox(&pod).filter(|sandbox| self.machines.is_running(&sandbox.node));
            if let Some(cause) = sandbox.map(&cause_in)
                && let Some(kubelet) = self.worker_mut(name::KUBELET)
            {
                kubelet.queue.add(&pod, &Wake::new(news, cause));
            }
        }
        let heard = aftermath.remarks.iter().filter(|remark| self.machines.is_running(remark.pod.node()));
        events::record(
            &heard.map(as_event).collect::<Vec<_>>(),
            &Text::Fixed(name::KUBELET),
            &mut self.server,
        );
    }
}

fn as_event(remark: &Remark) -> Event {
    let new = if remark.is_warning { Event::warning } else { Event::normal };
    new(&remark.pod, remark.reason, &remark.message)
        .on(remark.pod.container_at(remark.container).field_path())
}

/// Fits saved machines to saved objects, which may be from the first release or have been edited by hand.
pub(super) fn restore(mut machines: Machines, server: &mut ApiServer) -> Machines {
    let (store, now) = (server.store().clone(), server.now);
    let fits = |key: &Key, sandbox: &Sandbox| {
        let pod = store.get(key).filter(|object| object.kind() == kind::POD).map(Pod::from);
        pod.is_some_and(|pod| {
            *pod.node() == sandbox.node && pod.all_containers().count() == sandbox.containers.len()
        })
    };
    machines.reindex(&fits, now);
    let revision = server.revision();
    for pod in store.all(kind::POD).map(Pod::from) {
        if let Some(status) = controllers::take_over(&pod, &mut machines, &store, now) {
            // If this is refused, the kubelet's next pass reports it.
            let _ =
                server.handle(Request::update(pod.with("status", status)).on(Subresource::Status).typed());
        }
    }
    if server.revision() != revision {
        server.restore_watch_log(Vec::new());
    }
    machines
}
