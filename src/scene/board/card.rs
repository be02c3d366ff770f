//! What one pod shows of itself: its state, its labels, and what the loop makes of it.

use std::collections::{BTreeMap, BTreeSet};

use super::{Density, Rect, layout::MAX_SINGLE_PODS, objects};
use crate::{
    api::{Job, Json, Key, Object, Pod, Selector, Sort, Text, kind, time},
    explain::Msg,
    node,
    runtime::Action,
    scene::{
        Hue, Viewer, containers, followed::Followed, palette::Palette, relabel::selector_of, requests,
        version,
    },
};

const MAX_LABEL_LINES: usize = 3;
/// The API server adds this many characters to a `generateName`.
const GENERATED_SUFFIX: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct PodCard {
    pub uid: Text,
    pub key: Key,
    pub place: Rect,
    /// Its row and its column.
    pub cell: (usize, usize),
    pub hue: Hue,
    pub health: Health,
    /// What the API says of it, which on a dead node is not what is so.
    pub status: Msg,
    pub restarts: i64,
    /// Its image's tag, where its row has pods of more than one template.
    pub version: Option<Msg>,
    pub labels: Vec<Chip>,
    /// Its place in Observe's count.
    pub number: Option<usize>,
    pub fate: Option<Fate>,
    /// The followed controller's cache does not have it as it is.
    pub is_news_to_cache: bool,
    pub is_deleting: bool,
    /// The pass on show is about this very pod, as the scheduler's and the kubelets' are.
    pub is_in_hand: bool,
    /// It no longer matches its owner's selector.
    pub is_straying: bool,
    pub is_endpoint: bool,
    /// Whether it serves the requests that it gets. None if it gets none.
    pub serves: Option<bool>,
    /// What its containers are up to, where its status does not say: a back-off, a slow start, or life
    /// on a machine that is cut off.
    pub remark: Option<Msg>,
    pub is_selected: bool,
    /// The selector of the chosen object picks it.
    pub is_picked: bool,
}

impl PodCard {
    /// The part of its name that was made up for it, which is what tells it from its sisters.
    pub fn short_name(&self) -> &str {
        let suffix = self.key.name.rsplit('-').next().filter(|suffix| suffix.len() == GENERATED_SUFFIX);
        suffix.unwrap_or(&self.key.name)
    }
}

/// Each has a shape of its own, so that colour is never the only clue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Health {
    Starting,
    Ready,
    Failing,
    Leaving,
    Done,
    /// Its machine is off, or cut off.
    Lost,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chip {
    pub key: Text,
    /// None for a label that a selector asks for and the pod lacks.
    pub value: Option<Text>,
    /// None if no selector in view cares about it.
    pub matches: Option<bool>,
}

/// What Diff has decided to do with a pod.
#[derive(Clone, Debug, PartialEq)]
pub struct Fate {
    pub is_deletion: bool,
    pub says: Msg,
}

/// The labels that a person chose, without those that controllers add for their own use.
fn own_labels(labels: &Json) -> impl Iterator<Item = &(Text, Json)> {
    labels.entries().iter().filter(|(key, _)| !is_bookkeeping(key))
}

fn is_bookkeeping(key: &str) -> bool {
    key.contains("kubernetes.io/") || key.ends_with("-hash") || matches!(key, "controller-uid" | "job-name")
}

pub(super) fn label_lines(followed: &Followed) -> i32 {
    let pods = followed.store.all(kind::POD).take(MAX_SINGLE_PODS);
    pods.map(|pod| own_labels(pod.labels()).count()).max().unwrap_or(0).clamp(1, MAX_LABEL_LINES) as i32
}

/// What all the cards need, worked out once.
pub(super) struct Painter<'a> {
    followed: &'a Followed<'a>,
    palette: &'a Palette<'a>,
    selected: Option<&'a Object>,
    fates: BTreeMap<Key, Fate>,
    endpoints: BTreeSet<Key>,
    requests: BTreeMap<Key, node::Fate>,
    label_lines: usize,
    /// A dot has no room for a version or a remark, and dots come by the hundred.
    has_tags: bool,
}

impl<'a> Painter<'a> {
    pub fn new(
        followed: &'a Followed<'a>,
        palette: &'a Palette<'a>,
        viewer: &Viewer,
        density: Density,
    ) -> Painter<'a> {
        let selected = viewer.selected.as_ref().and_then(|key| followed.store.get(key));
        let services: Vec<&Object> = match selected {
            Some(service) if service.kind() == kind::SERVICE => vec![service],
            _ => objects::services(followed).take(objects::MAX_SERVICES).collect(),
        };
        Painter {
            followed,
            palette,
            selected,
            fates: followed
                .planned()
                .filter_map(|action| Some((action.request.key.clone(), fate(action)?)))
                .collect(),
            endpoints: services
                .iter()
                .flat_map(|service| objects::endpoints(followed.store, service))
                .collect(),
            requests: requests::flows(followed).flat_map(|flow| flow.pods).collect(),
            label_lines: label_lines(followed) as usize,
            has_tags: !matches!(density, Density::Dots(_)),
        }
    }

    /// It has no place on the board yet.
    pub fn card(&self, pod: &Pod, owner: Option<&Object>, images: &[&str]) -> PodCard {
        let (cluster, store) = (self.followed.cluster, self.followed.store);
        let is_lost = pod.is_scheduled() && !cluster.machines().is_running(pod.node()) && !pod.is_finished();
        let reads_cache = self.followed.worker.is_some_and(|worker| worker.reads_the_cache());
        let cached = cluster.informer().cache(store).get(pod.key());
        let version =
            || self.version(pod, owner, images).or_else(|| index(pod, owner)).or_else(|| priority(pod));
        PodCard {
            uid: pod.uid().clone(),
            key: pod.key().clone(),
            place: Rect::default(),
            cell: (0, 0),
            hue: self.hue(pod, owner, images),
            health: if is_lost { Health::Lost } else { health(pod) },
            status: status(pod, is_lost),
            restarts: pod.restarts(),
            version: self.has_tags.then(version).flatten(),
            labels: self.chips(pod, owner),
            number: None,
            fate: self.fates.get(pod.key()).cloned(),
            is_news_to_cache: reads_cache
                && cached.is_none_or(|cached| cached.is_deleting() != pod.is_deleting()),
            is_in_hand: self.followed.current().is_some_and(|pass| pass.key == *pod.key()),
            is_deleting: pod.is_deleting(),
            is_straying: owner.is_some_and(|owner| !picks(owner, pod)),
            is_endpoint: self.endpoints.contains(pod.key()),
            serves: self.requests.get(pod.key()).map(|fate| *fate == node::Fate::Served),
            remark: self.has_tags.then(|| self.remark(pod)).flatten(),
            is_selected: self.selected.is_some_and(|object| object.key() == pod.key()),
            is_picked: self.selected.is_some_and(|object| picks(object, pod)),
        }
    }

    fn remark(&self, pod: &Pod) -> Option<Msg> {
        let cluster = self.followed.cluster;
        if !pod.is_scheduled() && !pod.nominated_node().is_empty() {
            return Some(msg!("pod.nominated", node = pod.nominated_node()));
        }
        let sandbox = cluster.machines().sandbox(pod.key())?;
        match containers::next_try(cluster, pod) {
            Some(span) => Some(msg!("pod.next-try", time = time::stopwatch(span))),
            None if !cluster.machines().is_running(pod.node()) => {
                sandbox.running().next().map(|_| msg!("pod.still-runs"))
            }
            None if sandbox.running().any(|(_, run)| run.is_unhealthy) => Some(msg!("pod.unhealthy")),
            None => sandbox.is_warming_up().then(|| msg!("pod.warming-up")),
        }
    }

    fn hue(&self, pod: &Pod, owner: Option<&Object>, images: &[&str]) -> Hue {
        let Some(owner) = owner else { return Hue::Nobody };
        self.palette.of_revision(pod, owner).unwrap_or_else(|| {
            // A ReplicationController keeps no revisions, so its pods are told apart by their images.
            let image = version::image(pod.get("spec"));
            self.palette.of_owner(owner).variant(images.iter().position(|other| *other == image).unwrap_or(0))
        })
    }

    fn version(&self, pod: &Pod, owner: Option<&Object>, images: &[&str]) -> Option<Msg> {
        // A Deployment's row says which version it holds.
        owner.filter(|owner| owner.controller_of_kind(kind::DEPLOYMENT).is_none())?;
        let tag = version::tag(pod.get("spec"));
        if version::is_outdated(pod, self.followed.store) {
            Some(msg!("pod.old", tag = tag))
        } else {
            (images.len() > 1).then(|| msg!("scene.verbatim", text = tag))
        }
    }

    /// Labels are judged by the selector of the chosen object, or else the owner's, or else the followed controller's.
    fn chips(&self, pod: &Pod, owner: Option<&Object>) -> Vec<Chip> {
        let judges = [self.selected, owner, self.followed.object()].into_iter().flatten();
        let selector = judges.filter(|judge| judge.namespace() == pod.namespace()).find_map(selector_of);
        let selector = selector.unwrap_or_default();
        let mut chips: Vec<Chip> = own_labels(pod.labels())
            .map(|(key, value)| Chip {
                key: key.clone(),
                value: Some(value.text()),
                matches: verdict(&selector, key, pod),
            })
            .collect();
        // A pod that was never meant for this selector need not show everything that it lacks.
        let unmet =
            selector.requirements().iter().filter(|one| owner.is_some() && !one.matches(pod.labels()));
        let lacking =
            unmet.filter(|one| pod.labels().find(one.key()).is_none() && !is_bookkeeping(one.key()));
        chips.extend(lacking.map(|one| Chip { key: one.key().clone(), value: None, matches: Some(false) }));
        if chips.len() > self.label_lines {
            chips.order_by(|chip| chip.matches.unwrap_or(true));
            chips.truncate(self.label_lines);
        }
        chips
    }
}

fn index(pod: &Pod, owner: Option<&Object>) -> Option<Msg> {
    let job = Job::from(owner.filter(|owner| owner.kind() == kind::JOB)?);
    Some(msg!("pod.index", n = job.index_of(pod)?))
}

fn priority(pod: &Pod) -> Option<Msg> {
    (pod.priority() != 0).then(|| msg!("pod.priority", n = pod.priority()))
}

fn verdict(selector: &Selector, key: &Text, pod: &Pod) -> Option<bool> {
    let mut concerned =
        selector.requirements().iter().filter(|requirement| requirement.key() == key).peekable();
    concerned.peek()?;
    Some(concerned.all(|requirement| requirement.matches(pod.labels())))
}

fn picks(object: &Object, pod: &Pod) -> bool {
    match selector_of(object) {
        Some(selector) => object.namespace() == pod.namespace() && selector.matches(pod.labels()),
        None if object.kind() == kind::CLAIM => pod.claims().any(|claim| claim == *object.key()),
        None => pod.controller_uid() == Some(object.uid()),
    }
}

pub fn health(pod: &Pod) -> Health {
    match &*pod.status_word() {
        "Terminating" => Health::Leaving,
        "Completed" | "Succeeded" => Health::Done,
        "Running" if pod.is_ready() => Health::Ready,
        "Pending" | "ContainerCreating" | "SchedulingGated" | "Running" => Health::Starting,
        "PodInitializing" => Health::Starting,
        // As in Init:0/2, which is no failure.
        word if word.contains('/') => Health::Starting,
        _ => Health::Failing,
    }
}

fn status(pod: &Pod, is_lost: bool) -> Msg {
    match (&*pod.status_word(), pod.is_ready()) {
        ("Running", true) if is_lost => msg!("pod.believed", status = "Ready"),
        ("Running", true) => msg!("scene.verbatim", text = "Ready"),
        ("Running" | "NotReady", false) if pod.containers().len() > 1 && !is_lost => {
            let ready = pod.container_statuses().iter().filter(|status| status.get("ready").is_true());
            msg!("pod.ready-of", n = ready.count(), of = pod.containers().len())
        }
        ("Running", false) => msg!("pod.not-ready"),
        (word, _) => msg!("scene.verbatim", text = word),
    }
}

fn fate(action: &Action) -> Option<Fate> {
    let is_deletion = action.request.is_delete();
    let says = match (action.says.id(), action.says.value("rule")) {
        ("did.adopt", _) => msg!("fate.adopt"),
        ("did.release" | "did.orphan", _) => msg!("fate.release"),
        ("did.bind", _) => msg!("fate.bind", node = action.says.value("node")),
        ("did.nominate", _) => msg!("pod.nominated", node = action.says.value("node")),
        ("did.preempt", _) => msg!("fate.preempt"),
        _ if !is_deletion => return None,
        (_, "") => msg!("fate.delete"),
        (_, rule) => Msg::named("rule", rule),
    };
    Some(Fate { is_deletion, says })
}
