//! What the details panel shows: one object with all that can be done to it, a whole pass, or a list.

use std::rc::Rc;

use super::{
    board::{columns, objects},
    circuit,
    containers::{self, ContainerDetails},
    face::turn,
    followed::Followed,
    relabel::{self, selector_of},
    requests, trouble, version,
};
use crate::{
    api::{
        Image, Json, Key, Node, Object, PersistentVolume, Pod, Text, VolumeClaim, Workload, annotation, kind,
    },
    apiserver::Store,
    cluster::Cluster,
    explain::Msg,
    manifest::to_yaml,
    playground::Session,
    runtime::{Pass, Phase},
    sh::quote,
};

const MISBEHAVING_TAGS: [&str; 3] = ["missing", "unready", "crash"];
const SHOP_TAGS: [&str; 2] = ["slow", "broken"];
const MAX_LABELS: usize = 20;
const MAX_SELECTORS: usize = 8;
const MAX_LISTED: usize = 200;

/// What the user has asked to see.
#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    Object(Key),
    /// The followed controller's latest pass.
    Pass,
    /// All nodes, or all other objects, for when the board has no room for each.
    Nodes,
    Objects,
}

#[derive(Clone, PartialEq)]
pub enum Details {
    Object(Rc<ObjectDetails>),
    Pass(Rc<PassDetails>),
    List { title: Msg, list: List },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct List {
    pub keys: Vec<Key>,
    /// How many were left out.
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ObjectDetails {
    pub key: Key,
    pub uid: Text,
    pub controls: Vec<Control>,
    pub labels: Vec<(Text, Text)>,
    pub selector: Option<String>,
    pub taints: Vec<String>,
    pub pod: Option<PodDetails>,
    /// The image of a pod or of a template, and the ways to change it.
    pub image: Option<(String, Vec<Control>)>,
    /// A node's pods, or what an owner owns.
    pub members: List,
    /// The pods, claims and volumes that are tied to it by storage.
    pub storage: List,
    pub yaml: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    pub label: Msg,
    pub command: String,
}

/// Matching and owning, side by side.
#[derive(Clone, Debug, PartialEq)]
pub struct PodDetails {
    /// As `kubectl get` has it, and whether it is Ready.
    pub status: String,
    /// For each selector in its namespace, each requirement and whether the pod meets it.
    pub matches: Vec<(Key, Vec<(String, bool)>)>,
    pub owner: Option<Key>,
    /// The rows that it could be moved to. None stands for "No owner".
    pub moves: Vec<Option<Key>>,
    pub node: Msg,
    pub is_outdated: bool,
    /// Empty until a kubelet has taken it on.
    pub containers: Vec<ContainerDetails>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PassDetails {
    pub controller: Text,
    pub purpose: Msg,
    pub pass: Option<Rc<Pass>>,
    pub phase: Option<Phase>,
    /// What the other controllers did during the last step.
    pub meanwhile: Vec<(Text, Msg)>,
}

impl Details {
    /// None if the object is gone.
    pub fn of(session: &Session, topic: &Topic) -> Option<Details> {
        let store = session.cluster().store();
        Some(match topic {
            Topic::Object(key) => Details::Object(Rc::new(of_object(session, store.get(key)?))),
            Topic::Pass => Details::Pass(Rc::new(of_pass(&Followed::of(session)))),
            Topic::Nodes => {
                let keys = columns::node_names(store).into_iter().map(|name| Key::global(kind::NODE, name));
                Details::List { title: msg!("details.nodes"), list: List::of(keys) }
            }
            Topic::Objects => {
                let keys = objects::all(store).into_iter().map(|object| object.key().clone());
                Details::List { title: msg!("details.objects"), list: List::of(keys) }
            }
        })
    }
}

impl List {
    fn of(mut keys: impl Iterator<Item = Key>) -> List {
        List { keys: keys.by_ref().take(MAX_LISTED).collect(), more: keys.count() }
    }
}

pub fn delete_command(key: &Key) -> String {
    format!("kubectl delete {} --wait=false", key.arguments())
}

pub fn power_command(node: &str, is_running: bool) -> String {
    if is_running { format!("sim node kill {node} --power") } else { format!("sim node revive {node}") }
}

fn of_pass(followed: &Followed) -> PassDetails {
    let writes =
        followed.meanwhile.iter().flat_map(|pass| pass.writes.iter().map(|write| (&pass.controller, write)));
    PassDetails {
        controller: followed.session.recording.followed().clone(),
        purpose: circuit::purpose(followed.session.recording.followed(), followed.is_operator()),
        pass: followed.pass.cloned(),
        phase: followed.phase,
        meanwhile: writes
            .take(30)
            .map(|(controller, write)| (controller.clone(), write.says.clone()))
            .collect(),
    }
}

fn of_object(session: &Session, object: &Object) -> ObjectDetails {
    let store = session.cluster().store();
    let annotations = object.at("metadata.annotations").with_entry(annotation::LAST_APPLIED, Json::Null);
    let labels = object.labels().entries().iter().take(MAX_LABELS);
    let node = (object.kind() == kind::NODE).then(|| Node::from(object));
    let members = match &node {
        Some(node) => List::of(store.pods_on(node.name()).map(|pod| pod.key().clone())),
        None => {
            let owned = store.dependents(object.uid());
            List::of(
                owned
                    .filter(|one| one.kind() == kind::POD || objects::is_worth_showing(one))
                    .map(|one| one.key().clone()),
            )
        }
    };
    ObjectDetails {
        key: object.key().clone(),
        uid: object.uid().clone(),
        controls: controls(session, object),
        labels: labels.map(|(key, value)| (key.clone(), value.text())).collect(),
        selector: selector_of(object).map(|selector| selector.to_string()),
        taints: node.iter().flat_map(|node| node.taints()).map(ToString::to_string).collect(),
        pod: (object.kind() == kind::POD).then(|| of_pod(session.cluster(), &object.into())),
        image: image(object),
        members,
        storage: List::of(storage(store, object).into_iter()),
        yaml: to_yaml(&object.with("metadata.annotations", annotations.omit_empty())),
    }
}

fn storage(store: &Store, object: &Object) -> Vec<Key> {
    match object.kind() {
        kind::POD => Pod::from(object).claims().collect(),
        kind::VOLUME => Vec::from_iter(PersistentVolume::from(object).claim()),
        kind::CLAIM => {
            let users = store.users_of(object.key()).map(|pod| pod.key().clone());
            VolumeClaim::from(object).volume().into_iter().chain(users).collect()
        }
        _ => Vec::new(),
    }
}

fn controls(session: &Session, object: &Object) -> Vec<Control> {
    let (key, name) = (object.key(), object.name());
    let control = |label: Msg, command: String| Control { label, command };
    let delete = delete_command(key);
    match object.kind() {
        kind::POD => {
            let harm = |verb: &str| format!("sim {verb} {}", key.arguments().trim_start_matches("pod "));
            let mut controls = vec![control(msg!("details.delete"), delete)];
            let sandbox = session.cluster().machines().sandbox(key);
            if sandbox.is_some_and(|sandbox| sandbox.running().next().is_some()) {
                controls.insert(0, control(msg!("details.crash"), harm("crash")));
                controls.push(control(msg!("details.sicken"), harm("unhealthy")));
            }
            controls
        }
        kind::SERVICE => {
            let loads = session.cluster().machines().loads();
            let is_under_load = loads.iter().any(|load| load.service == *key && load.rate > 0);
            let label = if is_under_load { msg!("shelf.stop") } else { msg!("shelf.send") };
            vec![
                control(label, requests::toggle_command(key, is_under_load)),
                control(msg!("details.delete"), delete),
            ]
        }
        kind::NODE => {
            let mut controls = power_controls(session.cluster(), name);
            if Node::from(object).is_cordoned() {
                controls.push(control(msg!("details.uncordon"), format!("kubectl uncordon {name}")));
            } else {
                controls.push(control(msg!("details.cordon"), format!("kubectl cordon {name}")));
            }
            controls
                .push(control(msg!("details.drain"), format!("kubectl drain {name} --ignore-daemonsets")));
            controls
        }
        _ if Workload::of(object).is_some() => {
            let mut controls = Vec::new();
            if let Some(replicas) = object.at("spec.replicas").int() {
                controls.push(control(msg!("details.fewer"), turn(key, replicas - 1)));
                controls.push(control(msg!("details.more"), turn(key, replicas + 1)));
            }
            controls.push(control(msg!("details.delete-with"), delete.clone()));
            controls.push(control(msg!("details.delete-without"), format!("{delete} --cascade=orphan")));
            controls
        }
        _ => vec![control(msg!("details.delete"), delete)],
    }
}

fn power_controls(cluster: &Cluster, node: &str) -> Vec<Control> {
    let switch_off = Control { label: msg!("details.kill"), command: power_command(node, true) };
    let revive = |label: Msg| Control { label, command: power_command(node, false) };
    match (cluster.machines().is_running(node), cluster.machines().has_lost_power(node)) {
        (true, _) => vec![
            switch_off,
            Control { label: msg!("details.cut-off"), command: format!("sim node kill {node}") },
        ],
        (_, true) => vec![revive(msg!("details.revive"))],
        _ => vec![revive(msg!("details.reconnect")), switch_off],
    }
}

fn of_pod(cluster: &Cluster, pod: &Pod) -> PodDetails {
    let store = cluster.store();
    let selecting_kinds = || kind::POD_OWNERS.into_iter().chain([kind::SERVICE]);
    let selecting = || selecting_kinds().flat_map(|kind| store.in_namespace(kind, pod.namespace()));
    let verdicts = |object: &Object| {
        let selector = selector_of(object)?;
        let clauses = selector.requirements().iter().map(|one| (one.to_string(), one.matches(pod.labels())));
        Some((object.key().clone(), clauses.collect()))
    };
    let owner = pod.controller().map(|owner| owner.key_in(&pod.key().namespace));
    let rows = selecting().filter(|one| one.kind() != kind::SERVICE).take(MAX_SELECTORS);
    let mut moves: Vec<Option<Key>> = rows.map(|row| Some(row.key().clone())).chain([None]).collect();
    moves.retain(|row| *row != owner && relabel::command(store, pod.key(), row.as_ref()).is_ok());
    let node = match trouble::scheduler_refusal(pod) {
        _ if pod.is_scheduled() => msg!("details.bound", node = pod.node()),
        Some(refusal) => msg!("scene.verbatim", text = refusal),
        None => msg!("details.unbound"),
    };
    PodDetails {
        status: format!("{}, Ready={}", pod.status_word(), if pod.is_ready() { "True" } else { "False" }),
        matches: selecting().filter_map(verdicts).take(MAX_SELECTORS).collect(),
        owner,
        moves,
        node,
        is_outdated: version::is_outdated(pod, store),
        containers: containers::of(cluster, pod),
    }
}

/// A template's image can be changed to the next version, or to one that misbehaves.
fn image(object: &Object) -> Option<(String, Vec<Control>)> {
    if object.kind() == kind::POD {
        return Some((version::image(object.get("spec")).to_owned(), Vec::new()));
    }
    let workload = Workload::of(object).filter(|_| object.kind() != kind::JOB)?;
    let container = workload.template().at("spec.containers").items().first()?;
    let (target, name) = (object.key().arguments(), container.get("image").str());
    let image = Image::parse(name);
    let version = image.tag.trim_start_matches('v').parse::<u16>().map_or(1, u32::from);
    let set = |tag: &str| {
        let assignment = quote(&format!("{}={}", container.get("name").str(), image.with_tag(tag)));
        Control {
            label: msg!("scene.verbatim", text = format!(":{tag}")),
            command: format!("kubectl set image {target} {assignment}"),
        }
    };
    let mut controls = vec![set(&format!("v{}", version + 1))];
    controls.extend(SHOP_TAGS.iter().filter(|_| image.repository == "shop").map(|tag| set(tag)));
    controls.extend(MISBEHAVING_TAGS.map(set));
    if !matches!(object.kind(), kind::RC | kind::REPLICA_SET) {
        controls
            .push(Control { label: msg!("details.undo"), command: format!("kubectl rollout undo {target}") });
    }
    Some((name.to_owned(), controls))
}
