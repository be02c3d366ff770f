//! The kubelet's diff: from a pod's spec and its sandbox to orders for the machine.

use super::{
    config::{self, Reader},
    status::{self, DEADLINE_MESSAGE},
};
use crate::{
    api::{
        ContainerSpec, Millis, Pod, ProbeKind, Text,
        time::{self, MINUTE, SECOND},
    },
    explain::Msg,
    node::{Order, Run, STEP, Sandbox},
    runtime::{Event, View},
};

/// A kubelet goes over each pod this often, and only then brings its volumes up to date.
const SYNC_PERIOD: Millis = MINUTE;

/// What one pass decides.
#[derive(Default)]
pub struct Sync {
    /// Why it gives the first of its orders.
    pub verdict: Msg,
    pub orders: Vec<(Order, Option<Msg>)>,
    pub events: Vec<Event>,
    /// When to look again, though the machine has no news.
    pub next: Option<(Millis, Msg)>,
    /// When the volumes that are out of date will be brought up to date.
    pub refresh_at: Option<Millis>,
}

pub(super) struct Syncer<'a> {
    pub pod: &'a Pod,
    pub sandbox: &'a Sandbox,
    pub view: &'a View<'a>,
    /// The address that the pod has, or gets in this pass.
    pub ip: Text,
    pub sync: Sync,
}

pub fn decide(pod: &Pod, view: &View) -> Sync {
    let Some(sandbox) = view.machines.sandbox(pod.key()) else { return admit(pod, view.now) };
    let mut syncer = Syncer { pod, sandbox, view, ip: sandbox.ip.clone(), sync: Sync::default() };
    if let Some(why) = status::reason_to_stop(pod, sandbox, view.now) {
        syncer.stop_all(why);
        return syncer.sync;
    }
    if let Some(deadline) = status::deadline(pod, sandbox) {
        syncer.wait(deadline, msg!("wait.pod-deadline", pod = pod.name()));
    }
    if syncer.mount_volumes() {
        syncer.run_containers();
    }
    syncer.sync
}

fn admit(pod: &Pod, now: Millis) -> Sync {
    if !pod.is_active() {
        return Sync::default();
    }
    Sync {
        verdict: msg!("kubelet.new"),
        orders: vec![(
            Order::CreateSandbox(config::sources(pod)),
            Some(msg!("did.accept", name = pod.name())),
        )],
        next: Some((now + STEP, msg!("wait.start", pod = pod.name()))),
        ..Sync::default()
    }
}

impl Syncer<'_> {
    pub fn order(&mut self, order: Order, verdict: Msg, says: Msg) {
        if self.sync.orders.iter().all(|(_, says)| says.is_none()) {
            self.sync.verdict = verdict;
        }
        self.sync.orders.push((order, Some(says)));
    }

    pub fn wait(&mut self, at: Millis, why: Msg) {
        if self.sync.next.as_ref().is_none_or(|(earlier, _)| at < *earlier) {
            self.sync.next = Some((at, why));
        }
    }

    pub fn note(&mut self, container: ContainerSpec, reason: &'static str, message: &str) {
        self.sync.events.push(Event::normal(self.pod, reason, message).on(container.field_path()));
    }

    pub fn warn(&mut self, container: ContainerSpec, reason: &'static str, message: &str) {
        self.sync.events.push(Event::warning(self.pod, reason, message).on(container.field_path()));
    }

    pub fn read<T>(&self, read: impl FnOnce(&Reader) -> T) -> T {
        let host_ip = &self.view.machines.address(self.pod.node());
        read(&Reader { pod: self.pod, store: self.view.store, ip: &self.ip, host_ip })
    }

    /// Says whether containers can start. Until its volumes are mounted, a pod has no address either.
    fn mount_volumes(&mut self) -> bool {
        let (pod, sandbox, now) = (self.pod, self.sandbox, self.view.now);
        let (mut changed, mut errors) = (Vec::new(), Vec::new());
        let volumes: Vec<_> =
            if sandbox.sources.is_empty() { Vec::new() } else { self.read(|it| it.volumes().collect()) };
        for (name, files) in volumes {
            match files {
                Ok(files) if sandbox.volume(&name) == Some(&files) => {}
                Ok(files) => changed.push((name, files)),
                Err(why) => errors.push(format!("MountVolume.SetUp failed for volume \"{name}\" : {why}")),
            }
        }
        if !sandbox.ip.is_empty() {
            if !changed.is_empty() {
                self.refresh(Order::Mount(changed));
            }
            return true;
        }
        if now < sandbox.created_at + STEP {
            self.wait(sandbox.created_at + STEP, msg!("wait.start", pod = pod.name()));
            return false;
        }
        errors.extend(self.read(|it| it.claim_error()));
        if let Some(error) = errors.first() {
            if sandbox.mount_error != error.as_str() {
                self.sync.events.extend(errors.iter().map(|error| Event::warning(pod, "FailedMount", error)));
                let says = msg!("did.hold", name = pod.name(), reason = "FailedMount");
                self.order(
                    Order::NoteMountError(error.as_str().into()),
                    msg!("kubelet.cannot", why = error),
                    says,
                );
            }
            return false;
        }
        self.ip = self.view.machines.free_address(pod, self.view.store);
        self.sync.verdict = msg!("kubelet.new");
        self.sync.orders.push((Order::AssignAddress(self.ip.clone()), None));
        self.sync.orders.extend((!sandbox.sources.is_empty()).then_some((Order::Mount(changed), None)));
        true
    }

    fn refresh(&mut self, mount: Order) {
        let (name, now, origin) = (self.pod.name(), self.view.now, self.sandbox.created_at);
        let due = self.view.memory.int().unwrap_or(origin + time::next_tick(now - origin, SYNC_PERIOD));
        // A container that is about to start sees the files as they are now.
        if due <= now || self.sandbox.running().next().is_none() {
            self.order(mount, msg!("kubelet.stale-files"), msg!("did.refresh", name = name));
        } else {
            self.sync.refresh_at = Some(due);
            self.wait(due, msg!("wait.refresh", pod = name));
        }
    }

    /// Init containers go one at a time. The others start together when those are through.
    fn run_containers(&mut self) {
        let is_initialised = status::is_initialised(self.pod, self.sandbox);
        let mut turn = self.sandbox.created_at + STEP;
        for (index, (spec, container)) in self.pod.all_containers().zip(&self.sandbox.containers).enumerate()
        {
            match container.running() {
                Some(run) => self.tend(index, spec, run),
                None => self.start_when_due(index, spec, container, turn),
            }
            if !spec.is_init {
                continue;
            }
            match status::through_at(spec, container) {
                Some(at) => turn = turn.max(at + STEP),
                None if is_initialised => {}
                None => return,
            }
        }
    }

    /// Stops a running container that has to start over.
    fn tend(&mut self, index: usize, spec: ContainerSpec, run: &Run) {
        let (name, may_restart) = (spec.name(), self.pod.restart_policy_of(spec) != "Never");
        let has_failed =
            |kind: &ProbeKind| run.probe(*kind).is_some_and(|probing| probing.passes == Some(false));
        let failed_probe = [ProbeKind::Startup, ProbeKind::Liveness].into_iter().find(has_failed);
        let (verdict, message, restarts) = match failed_probe {
            _ if run.stopping.is_some() => return,
            _ if run.image != spec.image() => {
                let message = format!("Container {name} definition changed, will be restarted");
                (msg!("kubelet.new-image", container = name, image = spec.image()), message, true)
            }
            // With nothing left to run, it is the whole pod that is stopped.
            Some(kind) if !may_restart && self.sandbox.running().count() == 1 => (
                msg!("kubelet.probe-failed", container = name, probe = kind.field()),
                format!("Stopping container {name}"),
                false,
            ),
            Some(kind) => {
                let sequel = if may_restart { ", will be restarted" } else { "" };
                let message = format!(
                    "Container {name} failed {} probe{sequel}",
                    kind.field().trim_end_matches("Probe")
                );
                (msg!("kubelet.probe-failed", container = name, probe = kind.field()), message, may_restart)
            }
            None if run.has_failed_post_start => {
                (msg!("kubelet.hook-failed", container = name), "FailedPostStartHook".into(), false)
            }
            None => return,
        };
        let grace =
            failed_probe.and_then(|kind| spec.probe(kind)?.grace()).unwrap_or(self.pod.grace_period());
        self.note(spec, "Killing", &message);
        self.order(Order::Stop { container: index, grace, restarts }, verdict, self.did_stop(spec, grace));
    }

    fn did_stop(&self, spec: ContainerSpec, grace: Millis) -> Msg {
        msg!("did.stop", container = spec.name(), name = self.pod.name(), grace = time::duration(grace))
    }

    /// Sidecars go last, one at a time, unless the grace period is over.
    fn stop_all(&mut self, why: Msg) {
        let (pod, now) = (self.pod, self.view.now);
        let grace = pod
            .deletion_grace_seconds()
            .map_or(pod.grace_period(), |seconds| seconds.clamp(0, i32::MAX.into()) * SECOND);
        let running: Vec<(usize, &Run)> = self.sandbox.running().collect();
        let is_sidecar = |index: usize| pod.container_at(index).is_sidecar();
        let last_sidecar = running
            .iter()
            .map(|(index, _)| *index)
            .filter(|_| running.iter().all(|(it, _)| is_sidecar(*it)))
            .max();
        // What the others have used of the grace period is gone.
        let runs = self.sandbox.containers.iter().filter_map(|container| container.run.as_ref()?.stopping);
        let ends_at = runs
            .filter(|stopping| !stopping.restarts)
            .map(|stopping| stopping.kill_at)
            .fold(now + grace, Millis::min);

        let has_begun_to_stop = self
            .sandbox
            .containers
            .iter()
            .any(|it| it.run.as_ref().is_some_and(|run| run.stopping.is_some()));
        if status::is_past_deadline(pod, self.sandbox, now) && pod.is_active() && !has_begun_to_stop {
            self.sync.events.push(Event::normal(pod, "DeadlineExceeded", DEADLINE_MESSAGE));
        }
        for (index, run) in
            running.iter().filter(|(index, _)| !is_sidecar(*index) || Some(*index) == last_sidecar)
        {
            let (spec, grace) = (pod.container_at(*index), (ends_at - now).max(0));
            match run.stopping {
                Some(stopping) if stopping.kill_at <= ends_at.max(now + 2 * SECOND) => continue,
                Some(_) => {}
                None => self.note(spec, "Killing", &format!("Stopping container {}", spec.name())),
            }
            self.order(
                Order::Stop { container: *index, grace, restarts: false },
                why.clone(),
                self.did_stop(spec, grace),
            );
        }
    }
}
