//! The board's columns: one for the pods that have no node yet, and one for each node that there is room for.

use super::placement::{self, Mark, Requested};
use crate::{
    api::{Key, Millis, Sort, Text, kind},
    apiserver::Store,
    controllers::{name, silence_noticed_at},
    runtime::Pass,
    scene::{Viewer, followed::Followed, trouble},
};

/// A node's name and its power button need this much.
const NARROWEST: i32 = 68;
/// Below this, a head says of a node that is Ready only that its kubelet runs.
pub const NARROW: i32 = 140;
/// Below this, a name has no room for the power button beside it.
pub const TINY: i32 = 86;
const LINE_HEIGHT: i32 = 18;
/// What a ballot must leave of the board, for the rest of the heads and for the rows.
const HEIGHT_BESIDE_BALLOT: i32 = 290;
/// A lower board needs that line for its pods.
const LOWEST_WITH_REQUESTS: i32 = 210;

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub x: i32,
    pub width: i32,
    pub head: Head,
    /// Its scheduler or kubelet has acted in the last step.
    pub is_busy: bool,
    pub is_selected: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Head {
    NoNode {
        has_unschedulable: bool,
    },
    Node(NodeHead),
    /// All the nodes that have no column of their own.
    Others {
        count: usize,
        dead: usize,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct NodeHead {
    pub name: Text,
    /// Whether the machine runs. None if there is no machine to switch.
    pub power: Option<bool>,
    /// What the API believes. None if pods are bound to a Node that is gone.
    pub is_ready: Option<bool>,
    pub countdown: Option<Countdown>,
    pub is_cordoned: bool,
    /// Those that people gave it. The node controller's own follow from its state.
    pub taints: Vec<String>,
    /// None while no pod in the cluster requests anything.
    pub requested: Option<Requested>,
    /// How it fared with the scheduler, while that is followed.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Countdown {
    NotReady(Millis),
    Eviction(Millis),
}

impl Column {
    /// Stays the same for as long as the column does.
    pub fn id(&self) -> String {
        match &self.head {
            Head::NoNode { .. } => "none".to_owned(),
            Head::Node(node) => format!("node/{}", node.name),
            Head::Others { .. } => "others".to_owned(),
        }
    }

    pub fn node_name(&self) -> Option<&str> {
        if let Head::Node(node) = &self.head { Some(&node.name) } else { None }
    }

    pub(super) fn is_of(&self, key: Option<&Key>) -> bool {
        key.is_some_and(|key| key.kind == kind::NODE && self.node_name() == Some(&key.name))
    }
}

/// Every node, `node-2` before `node-10`. Pods can outlive their Node for a while, so its name stays.
pub fn node_names(store: &Store) -> Vec<&Text> {
    let vanished = store.occupied_nodes().filter(|name| store.node(name).is_none());
    let mut names: Vec<&Text> = store.all(kind::NODE).map(|node| &node.key().name).chain(vanished).collect();
    names.order_by(|name| (name.len(), *name));
    names
}

pub fn free_name(store: &Store) -> String {
    let mut names = (1..).map(|number| format!("node-{number}"));
    names.find(|name| store.node(name).is_none()).unwrap_or_default()
}

pub(super) fn of(followed: &Followed, viewer: &Viewer, width: i32) -> Vec<Column> {
    let machines = followed.cluster.machines();
    let all = node_names(followed.store);
    let room = (width / NARROWEST).max(3) as usize;
    // The shared column is twice as wide as the others.
    let shown = if all.len() < room { all.clone() } else { most_telling(followed, viewer, &all, room - 3) };

    let is_acting = |controller: &str, node: &str| {
        let concerns = |pass: &Pass| {
            pass.controller == controller
                && pass.summary.lines.first().is_some_and(|line| line.value("node") == node)
        };
        followed.meanwhile.iter().copied().chain(followed.current()).any(|pass| concerns(pass))
    };
    let has_unschedulable =
        followed.store.unscheduled_pods().any(|pod| trouble::scheduler_refusal(&pod).is_some());
    let mut heads = vec![(Head::NoNode { has_unschedulable }, is_acting(name::SCHEDULER, ""), 1)];
    let shows_requests =
        viewer.board_size.height >= LOWEST_WITH_REQUESTS && placement::is_anything_requested(followed.store);
    let ballot_lines = ((viewer.board_size.height - HEIGHT_BESIDE_BALLOT) / LINE_HEIGHT).max(1) as usize;
    let head = |name: &Text| NodeHead {
        requested: followed
            .store
            .node(name)
            .filter(|_| shows_requests)
            .map(|node| Requested::of(followed.store, &node)),
        marks: placement::marks(followed, name, ballot_lines),
        ..node_head(followed, name)
    };
    heads.extend(shown.iter().map(|node| (Head::Node(head(node)), is_acting(name::KUBELET, node), 1)));
    if shown.len() < all.len() {
        let dead = all.iter().filter(|node| !shown.contains(node) && !machines.is_running(node)).count();
        heads.push((Head::Others { count: all.len() - shown.len(), dead }, false, 2));
    }

    let unit = width / heads.iter().map(|(.., share)| share).sum::<i32>();
    let mut x = 0;
    let column = |(head, is_busy, share): (Head, bool, i32)| {
        let column = Column { x, width: unit * share, head, is_busy, is_selected: false };
        x += column.width;
        column
    };
    heads.into_iter().map(column).collect()
}

/// The nodes that keep a column when not all can: the chosen one, then the dead, then the first.
fn most_telling<'a>(followed: &Followed, viewer: &Viewer, all: &[&'a Text], room: usize) -> Vec<&'a Text> {
    let is_chosen =
        |name: &Text| viewer.selected.as_ref().is_some_and(|key| key.kind == kind::NODE && key.name == *name);
    let mut ranked = all.to_vec();
    ranked.order_by(|name| (!is_chosen(name), followed.cluster.machines().is_running(name)));
    ranked.truncate(room.min(4));
    all.iter().copied().filter(|name| ranked.contains(name)).collect()
}

fn node_head(followed: &Followed, name: &Text) -> NodeHead {
    let (node, machines) = (followed.store.node(name), followed.cluster.machines());
    let taints = node.iter().flat_map(|node| node.taints());
    let own_taints = taints.filter(|taint| !taint.key().starts_with("node.kubernetes.io/"));
    NodeHead {
        name: name.clone(),
        power: machines.exists(name).then(|| machines.is_running(name)),
        is_ready: node.as_ref().map(|node| node.is_ready()),
        countdown: countdown(followed, name),
        is_cordoned: node.as_ref().is_some_and(|node| node.is_cordoned()),
        taints: own_taints.map(ToString::to_string).collect(),
        requested: None,
        marks: Vec::new(),
    }
}

fn countdown(followed: &Followed, node: &str) -> Option<Countdown> {
    let (cluster, now) = (followed.cluster, followed.cluster.now());
    if followed.store.node(node)?.is_ready() && !cluster.machines().is_running(node) {
        // The node controller may not have set its timer yet, but when that will ring is already certain.
        cluster.worker(name::NODE).filter(|worker| worker.is_on)?;
        let noticed_at = silence_noticed_at(cluster.machines().last_heartbeat(node, now)?);
        return Some(Countdown::NotReady(noticed_at - now));
    }
    let evictor = &cluster.worker(name::TAINT_EVICTION)?.queue;
    let first = followed.store.pods_on(node).filter_map(|pod| Some(evictor.alarm(pod.key())?.at)).min()?;
    Some(Countdown::Eviction(first - now))
}

/// All heads are as high as the one with the most to say.
pub(super) fn head_height(columns: &[Column]) -> i32 {
    let lines = |column: &Column| {
        let (is_narrow, is_tiny) = (i32::from(column.width < NARROW), i32::from(column.width < TINY));
        match &column.head {
            Head::NoNode { has_unschedulable } => is_tiny + i32::from(*has_unschedulable) * (1 + is_narrow),
            Head::Others { .. } => 0,
            Head::Node(node) => {
                let is_ailing = node.power == Some(true) && node.is_ready != Some(true);
                let notes = i32::from(node.is_cordoned) + i32::from(!node.taints.is_empty());
                let countdown = i32::from(node.countdown.is_some()) * (1 + is_narrow);
                let weighing = i32::from(node.requested.is_some()) + node.marks.len() as i32;
                is_tiny + i32::from(is_ailing) * is_narrow + notes + countdown + weighing
            }
        }
    };
    // A bar, unlike a line of text, fills its line to the bottom.
    let has_bar = |column: &Column| matches!(&column.head, Head::Node(node) if node.requested.is_some());
    let margin = if columns.iter().any(has_bar) { 4 } else { 0 };
    50 + LINE_HEIGHT * columns.iter().map(lines).max().unwrap_or(0) + margin
}
