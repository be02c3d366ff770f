//! Measurements of the cluster and of what has happened in it.

use serde::{Deserialize, Serialize};

use super::{
    field::{Field, Read},
    pod_filter::PodFilter,
    wanted::Wanted,
};
use crate::{
    api::{Millis, Pod, Text, time::SECOND},
    cluster::Cluster,
    playground::{Line, Session},
    runtime::{Pass, What},
};

/// What `happened` can count, and the messages in the trace that stand for it.
const HAPPENINGS: [(&str, &str); 13] = [
    ("reconciled", ""),
    ("created", "did.create did.create-for did.create-set"),
    ("deleted", "did.delete did.prune did.replace-job"),
    ("adopted", "did.adopt"),
    ("released", "did.release did.orphan"),
    ("scaled", "did.scale did.rescale"),
    ("evicted", "did.evict"),
    ("restarted", "did.restart"),
    ("refused", "did.refused did.caught"),
    ("retried", "did.retry"),
    ("expected", "set.expecting"),
    ("notified", "wake.changed"),
    ("switched", "did.cool did.stop-cooling"),
];

/// These narrow a probe, and are none themselves.
const MODIFIERS: [&str; 3] = ["by", "image", "behind"];
/// Each is read again whenever the cluster changes.
const MAX_PROBES_IN_GROUP: usize = 12;

#[derive(Clone)]
pub enum Probe {
    Pods {
        filter: PodFilter,
        only_ready: bool,
    },
    /// The arguments of `kubectl get`.
    Count(Text),
    Get(Text),
    Happened {
        messages: &'static str,
        by: Text,
    },
    /// The restarts of the containers in the pods that it selects.
    Restarts(PodFilter),
    /// How many controllers are switched off.
    Paused(Text),
    /// The requests a second that `sim load` sends to the Service of this name.
    Load(Text),
    /// Reads 1 if all of its parts hold, or any, and else 0.
    Group {
        needs_all: bool,
        parts: Vec<(Probe, Wanted)>,
    },
    /// The requests of `sim load` that have failed.
    FailedRequests(Text),
    Ran(Text),
    Printed(Text),
    /// With the unit that the author wrote, which is taken to be seconds.
    Elapsed(Text),
    /// The same since the last command that changed the cluster.
    Waited(Text),
}

/// Where a step began. Probes of the past look no further back.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Since {
    moment: u64,
    clock: Millis,
    line: usize,
    #[serde(default, rename = "failedRequests")]
    failed_requests: u64,
}

impl Since {
    pub fn now(session: &Session) -> Since {
        let cluster = session.cluster();
        Since {
            moment: cluster.moment(),
            clock: cluster.now(),
            line: session.terminal.screen.written(),
            failed_requests: cluster.machines().failed_requests(),
        }
    }

    /// The commands that have changed the cluster since, oldest first.
    pub fn commands(self, cluster: &Cluster) -> Vec<Text> {
        let entries = cluster.trace().newest_first().take_while(|entry| entry.moment > self.moment);
        let mut commands: Vec<Text> = entries.filter_map(|entry| entry.command()).map(Text::from).collect();
        commands.reverse();
        commands
    }

    /// Nothing has been waited for until there is a command.
    fn time_after_last_command(self, cluster: &Cluster) -> Millis {
        let mut oldest = None;
        for entry in cluster.trace().newest_first() {
            match entry.what {
                _ if entry.moment <= self.moment => return 0,
                What::Command(_) => return (cluster.now() - entry.at).max(0),
                What::Pass(_) => oldest = Some(entry.at),
            }
        }
        // The trace no longer reaches back to the command, so the wait has been at least as long as the trace.
        oldest.filter(|_| cluster.trace().is_full()).map_or(0, |at| (cluster.now() - at).max(0))
    }

    /// A save whose engine part was dropped counts its moments from the start again.
    pub fn no_later_than(self, cluster: &Cluster) -> Since {
        Since { moment: self.moment.min(cluster.moment()), clock: self.clock.clamp(0, cluster.now()), ..self }
    }
}

impl Probe {
    pub(super) const KEYS: &str = "pods ready image behind count get happened by ran printed elapsed waited restarts failed paused load all any";

    pub(super) fn read(field: &Field) -> Read<Probe> {
        let known: Vec<&str> = Probe::KEYS.split(' ').filter(|key| !MODIFIERS.contains(key)).collect();
        let given: Vec<&str> = known.iter().copied().filter(|key| field.value.has(key)).collect();
        let [key] = given[..] else {
            return field.wrong(msg!("format.probe", known = known.join(" ")));
        };
        if matches!(key, "all" | "any") {
            return Probe::read_group(&field.get(key), key == "all");
        }
        let text = field.get(key).text()?;
        Ok(match key {
            "pods" | "ready" => {
                Probe::Pods { filter: PodFilter::read(field, key)?, only_ready: key == "ready" }
            }
            "restarts" => Probe::Restarts(PodFilter::read(field, key)?),
            "paused" => Probe::Paused(text),
            "load" => Probe::Load(text),
            "count" => Probe::Count(text),
            "get" => Probe::Get(text),
            "happened" => match HAPPENINGS.iter().find(|(word, _)| text == *word) {
                Some((_, messages)) => Probe::Happened { messages, by: field.get("by").text()? },
                None => {
                    return field
                        .get(key)
                        .wrong(msg!("format.unknown", known = HAPPENINGS.map(|(word, _)| word).join(" ")));
                }
            },
            "failed" => Probe::FailedRequests(text),
            "ran" => Probe::Ran(text),
            "printed" => Probe::Printed(text),
            "waited" => Probe::Waited(text),
            _ => Probe::Elapsed(text),
        })
    }

    fn read_group(list: &Field, needs_all: bool) -> Read<Probe> {
        let read_part = |part: &Field| {
            part.allow(&format!("{} {}", Wanted::KEYS, Probe::KEYS))?;
            Ok((Probe::read(part)?, Wanted::read(part)?))
        };
        let group =
            Probe::Group { needs_all, parts: list.items()?.iter().map(read_part).collect::<Read<_>>()? };
        if !(1..=MAX_PROBES_IN_GROUP).contains(&group.size()) {
            return list.wrong(msg!("format.list", n = MAX_PROBES_IN_GROUP));
        }
        Ok(group)
    }

    fn size(&self) -> usize {
        match self {
            Probe::Group { parts, .. } => parts.iter().map(|(probe, _)| probe.size()).sum(),
            _ => 1,
        }
    }

    /// Whether it counts what has happened, and so goes on growing in a cluster that stays as it is.
    pub(super) fn is_of_the_past(&self) -> bool {
        match self {
            Probe::Group { parts, .. } => parts.iter().any(|(probe, _)| probe.is_of_the_past()),
            Probe::Pods { .. } | Probe::Count(_) | Probe::Get(_) | Probe::Restarts(_) => false,
            Probe::Paused(_) | Probe::Load(_) => false,
            _ => true,
        }
    }

    /// Why it cannot be read in this cluster, if it cannot. It then reads as empty, or as 0.
    pub(super) fn fault(&self, session: &Session) -> Option<String> {
        let command = match self {
            Probe::Count(arguments) => format!("kubectl get {arguments} -o name"),
            Probe::Get(arguments) => format!("kubectl get {arguments}"),
            Probe::Happened { by, .. } if !by.is_empty() && session.cluster().worker(by).is_none() => {
                return Some(format!("there is no controller with the full name \"{by}\""));
            }
            Probe::Elapsed(unit) | Probe::Waited(unit) if *unit != "seconds" => {
                return Some(format!("time is counted in seconds, not \"{unit}\""));
            }
            Probe::FailedRequests(what) if *what != "requests" => {
                return Some(format!("failed counts requests, not \"{what}\""));
            }
            Probe::Paused(what) if *what != "controllers" => {
                return Some(format!("paused counts controllers, not \"{what}\""));
            }
            Probe::Group { parts, .. } => return parts.iter().find_map(|(probe, _)| probe.fault(session)),
            _ => return None,
        };
        // That an object is not there is a reading like any other.
        session.try_out(&format!("{command} --ignore-not-found")).err()
    }

    pub fn measure(&self, session: &Session, since: Since) -> String {
        let cluster = session.cluster();
        let lines =
            session.terminal.screen.lines().filter(|(number, _)| *number >= since.line).map(|(_, line)| line);
        let count = match self {
            Probe::Pods { filter, only_ready } => {
                let counts = |pod: &&Pod| pod.is_active() && (pod.is_ready() || !only_ready);
                filter.pods(cluster.store()).iter().filter(counts).count()
            }
            Probe::Restarts(filter) => {
                return filter.pods(cluster.store()).iter().map(Pod::restarts).sum::<i64>().to_string();
            }
            Probe::Paused(_) => cluster.workers().iter().filter(|worker| !worker.is_on).count(),
            Probe::Load(service) => {
                let loads = cluster.machines().loads().iter().filter(|load| load.service.name == *service);
                loads.map(|load| load.rate as usize).sum()
            }
            Probe::Group { needs_all, parts } => {
                let mut hold =
                    parts.iter().map(|(probe, wanted)| wanted.accepts(&probe.measure(session, since)));
                usize::from(if *needs_all { hold.all(|holds| holds) } else { hold.any(|holds| holds) })
            }
            Probe::FailedRequests(_) => {
                return cluster
                    .machines()
                    .failed_requests()
                    .saturating_sub(since.failed_requests)
                    .to_string();
            }
            Probe::Count(arguments) => {
                session.ask(&format!("kubectl get {arguments} -o name")).lines().count()
            }
            Probe::Get(arguments) => {
                return session.ask(&format!("kubectl get {arguments}")).trim().to_owned();
            }
            Probe::Happened { messages, by } => {
                let passes = cluster
                    .trace()
                    .newest_first()
                    .take_while(|entry| entry.moment > since.moment)
                    .filter_map(|entry| entry.pass());
                passes
                    .filter(|pass| by.is_empty() || pass.controller == *by)
                    .map(|pass| occurrences(pass, messages))
                    .sum()
            }
            Probe::Ran(part) => lines
                .filter(|line| matches!(line, Line::Command(command) if command.contains(&**part)))
                .count(),
            Probe::Printed(part) => {
                lines.filter(|line| matches!(line, Line::Output(_, text) if text.contains(&**part))).count()
            }
            Probe::Waited(_) => (since.time_after_last_command(cluster) / SECOND) as usize,
            Probe::Elapsed(_) => ((cluster.now() - since.clock).max(0) / SECOND) as usize,
        };
        count.to_string()
    }
}

fn occurrences(pass: &Pass, messages: &str) -> usize {
    let said = pass
        .writes
        .iter()
        .map(|write| &write.says)
        .chain(&pass.afterwards)
        .chain([&pass.verdict])
        .chain(&pass.wake.events);
    if messages.is_empty() {
        1
    } else {
        said.filter(|message| messages.split(' ').any(|id| id == message.id())).count()
    }
}
