//! A pod as it is on its machine: its address, its volumes, and each run of its containers. All of it is saved.

use serde::{Deserialize, Serialize};

use super::{disk::Disk, hits::Hits, tape::Tape};
use crate::{
    api::{
        Image, Json, Key, Millis, ProbeKind, Text,
        time::{self, SECOND},
    },
    sh::Shell,
};

/// How long it takes to start a container, or for one that heeds TERM to stop.
pub const STEP: Millis = SECOND;
/// The reason for the end of a run that came to something which Setpoint lacks.
pub const NOT_SIMULATED: &str = "NotSimulated";

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Sandbox {
    pub node: Text,
    /// Empty until its volumes are mounted.
    pub ip: Text,
    pub created_at: Millis,
    /// In the order of [`Pod::all_containers`](crate::api::Pod::all_containers).
    pub containers: Vec<Container>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub volumes: Vec<(Text, Disk)>,
    /// Why a volume cannot be mounted.
    #[serde(skip_serializing_if = "is_default")]
    pub mount_error: Text,
    /// The objects that its variables and volumes come from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<Key>,
    /// The trace entry of the last thing that was done to it, which is the cause of what follows.
    pub cause: u64,
    /// Its times on the machines' two agendas.
    #[serde(skip)]
    pub(super) due: Due,
}

/// When a sandbox next changes by itself.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Due {
    /// In a way that is worth waiting for, as when a program ends.
    pub news: Option<Millis>,
    /// In a way that may go on for ever, as when a loop goes round.
    pub routine: Option<Millis>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Container {
    #[serde(skip_serializing_if = "is_default")]
    pub restarts: u32,
    /// The latest, whether or not it is over.
    pub run: Option<Box<Run>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<Box<Run>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<Box<Hold>>,
    /// How long it waits after its latest run before it starts again.
    #[serde(skip_serializing_if = "is_default")]
    pub back_off: Millis,
}

/// Why the kubelet is not starting a container.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hold {
    pub reason: Text,
    pub message: Text,
    /// After a failed pull: of which image, when, and how long the next has to wait.
    pub pull: Option<(Text, Millis, Millis)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Run {
    pub image: Text,
    pub started_at: Millis,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit: Option<Exit>,
    /// Its own variables, as they were when it started.
    #[serde(skip_serializing_if = "Json::is_empty")]
    pub env: Json,
    /// When it will exit by itself, and with what code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ends: Option<(Millis, i32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopping: Option<Stopping>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<Server>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub processes: Vec<Process>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub probes: Vec<Probing>,
    /// It answers 500 and fails its probes, until it is restarted.
    #[serde(skip_serializing_if = "is_default")]
    pub is_unhealthy: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub has_failed_post_start: bool,
    /// Its own layer of files. None as long as it is just as its image has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<Disk>,
    #[serde(skip_serializing_if = "is_default")]
    pub log: Tape,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Exit {
    pub at: Millis,
    pub code: i32,
    pub reason: Text,
    pub message: Text,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stopping {
    pub kill_at: Millis,
    pub has_had_term: bool,
    /// It is to start again whatever its exit code.
    pub restarts: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Server {
    /// None for every port. Nothing reaches port 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub port: Option<u16>,
    /// The directory whose files it serves. With none, it has one answer for every path.
    #[serde(skip_serializing_if = "is_default")]
    pub root: Text,
    /// It is still starting, and refuses connections until then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opens_at: Option<Millis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fails_at: Option<Millis>,
    /// How many more requests it will serve before it turns unhealthy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub requests_left: Option<u64>,
    /// It is not what the container's life hangs on, and gets no signal.
    #[serde(skip_serializing_if = "is_default")]
    pub is_in_background: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub hits: Hits,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    /// PID 1. The container ends when it does.
    Main,
    /// Started with `&`.
    #[default]
    Job,
    PostStart,
    PreStop,
    /// Started by `kubectl exec`, with a number of its own.
    Exec(u64),
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Process {
    pub purpose: Purpose,
    /// For a job, what started it. Its output goes where that of the other does.
    pub parent: Option<Purpose>,
    pub shell: Shell,
    pub status: Option<i32>,
    /// What a process of `kubectl exec` has printed to each stream.
    pub out: Tape,
    pub err: Tape,
    /// It has work to do at this time, though its shell waits for nothing.
    pub resumes_at: Option<Millis>,
    /// The fuel that it has used and not yet earned back, as of this time.
    pub debt: (u64, Millis),
}

/// One of the kubelet's probe workers.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Probing {
    pub kind: ProbeKind,
    /// None until a threshold has been reached.
    pub passes: Option<bool>,
    /// Why the latest try failed. Empty if it did not.
    pub failure: Text,
    /// How many tries in a row have gone as the latest did.
    pub streak: u32,
    /// None while the answer cannot change, so that a healthy pod costs nothing.
    pub next_at: Option<Millis>,
    /// The next try may change the verdict.
    pub is_in_doubt: bool,
}

impl Sandbox {
    pub fn volume(&self, name: &str) -> Option<&Disk> {
        self.volumes.iter().find(|(other, _)| *other == name).map(|(_, disk)| disk)
    }

    pub fn running(&self) -> impl Iterator<Item = (usize, &Run)> {
        self.containers
            .iter()
            .enumerate()
            .filter_map(|(index, container)| Some((index, container.running()?)))
    }

    /// A server in it has started, and takes no connections yet.
    pub fn is_warming_up(&self) -> bool {
        self.running().any(|(_, run)| run.server.as_ref().is_some_and(|server| server.opens_at.is_some()))
    }

    /// Whether its times are ones that it could have come by, as those in a damaged save may not be.
    pub(super) fn is_plausible(&self) -> bool {
        let mut times = vec![self.created_at];
        for container in &self.containers {
            times.push(container.back_off);
            times.extend(
                container.hold.iter().flat_map(|hold| &hold.pull).flat_map(|(_, at, delay)| [*at, *delay]),
            );
            for run in container.run.iter().chain(&container.previous) {
                times.push(run.started_at);
                times.extend(run.exit.as_ref().map(|exit| exit.at));
                times.extend(run.timers().map(|(at, _)| at));
                times.extend(run.processes.iter().map(|process| process.debt.1));
            }
        }
        times.iter().all(|at| (0..=2 * time::END).contains(at))
    }
}

impl Container {
    pub fn running(&self) -> Option<&Run> {
        self.run.as_deref().filter(|run| run.exit.is_none())
    }

    /// How its latest run ended.
    pub fn exit(&self) -> Option<&Exit> {
        self.run.as_ref()?.exit.as_ref()
    }
}

/// What a run's timer is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Timer {
    Exit,
    Kill,
    Open,
    Fail,
    Probe(ProbeKind),
    Program,
    /// A loop's next round, or a probe that will most likely say what it said before.
    Routine,
}

impl Run {
    pub fn tag(&self) -> &str {
        Image::parse(&self.image).tag
    }

    pub fn probe(&self, kind: ProbeKind) -> Option<&Probing> {
        self.probes.iter().find(|probing| probing.kind == kind)
    }

    pub fn process(&self, purpose: Purpose) -> Option<&Process> {
        self.processes.iter().find(|process| process.purpose == purpose)
    }

    /// Until its postStart hook is over, the kubelet does not call it running.
    pub fn is_being_set_up(&self) -> bool {
        self.exit.is_none() && (self.has_failed_post_start || self.process(Purpose::PostStart).is_some())
    }

    pub fn has_started(&self) -> bool {
        let has_passed = self.probe(ProbeKind::Startup).is_none_or(|probing| probing.passes == Some(true));
        self.exit.is_none() && has_passed && !self.is_being_set_up()
    }

    /// Without a readiness probe, a container that has started is Ready.
    pub fn is_ready(&self) -> bool {
        let has_passed = self.probe(ProbeKind::Readiness).is_none_or(|probing| probing.passes == Some(true));
        self.has_started() && has_passed && self.tag() != "unready"
    }

    pub(super) fn timers(&self) -> impl Iterator<Item = (Millis, Timer)> {
        let server = self.server.as_ref();
        let own = [
            (self.ends.map(|(at, _)| at), Timer::Exit),
            (self.stopping.map(|stopping| stopping.kill_at), Timer::Kill),
            (server.and_then(|server| server.opens_at), Timer::Open),
            (server.and_then(|server| server.fails_at), Timer::Fail),
        ];
        let probes = self.probes.iter().map(|probing| {
            (probing.next_at, if probing.is_in_doubt { Timer::Probe(probing.kind) } else { Timer::Routine })
        });
        let processes = self.processes.iter().map(|process| {
            let is_routine = process.shell.is_looping() && !process.shell.is_signalled();
            (process.due(), if is_routine { Timer::Routine } else { Timer::Program })
        });
        own.into_iter().chain(probes).chain(processes).filter_map(|(at, timer)| Some((at?, timer)))
    }
}

impl Process {
    pub(super) fn due(&self) -> Option<Millis> {
        self.resumes_at.or(self.shell.wakes_at()).filter(|_| self.status.is_none())
    }
}
