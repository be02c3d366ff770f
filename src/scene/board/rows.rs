//! The board's rows: one for each owner of pods, and last the pods that have none.

use std::{collections::BTreeMap, rc::Rc};

use super::{
    Landing, Rect,
    cell::{Cell, planned_pods},
    layout::{
        COMFORTABLE_ROW_HEIGHT, EMPTY_ROW_HEIGHT, HEADING_HEIGHT, Layout, ROW_GAP, RowShape,
        TOTALS_ROW_HEIGHT,
    },
    owner::{Owner, describe},
};
use crate::{
    api::{Key, Object, Pod, Sort, Text, Workload, kind},
    apiserver::Store,
    scene::{Hue, Viewer, followed::Followed, palette::Palette},
};

/// A custom resource may own a Deployment, which owns a ReplicaSet.
const MAX_ANCESTORS: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// Stays the same for as long as the row does.
    pub id: Text,
    pub place: Rect,
    pub hue: Hue,
    pub title: Title,
    pub cells: Vec<Tally>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Title {
    Owner(Owner),
    /// All the owners that have no row of their own, each by the name of its workload.
    Others(Vec<Text>),
    Nobody,
}

impl Row {
    /// What dropping a pod on it asks for.
    pub fn landing(&self) -> Landing {
        match &self.title {
            Title::Owner(owner) => Landing::Row(Some(owner.key.clone())),
            Title::Nobody => Landing::Row(None),
            Title::Others(_) => Landing::Nowhere,
        }
    }
}

/// One cell in numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub pods: usize,
    pub ready: usize,
    pub missing: usize,
}

/// The owners of a run of rows, outermost first.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    /// From the heading down to the end of its last row.
    pub place: Rect,
    pub first_row: usize,
    pub owners: Vec<Owner>,
}

/// A row before it has a place.
pub(super) struct Lane<'a> {
    pub holder: Holder<'a>,
    /// Outermost first.
    pub ancestors: Vec<&'a Object>,
    has_pods: bool,
    has_heading: bool,
}

pub(super) enum Holder<'a> {
    Owner(&'a Object),
    /// Pods name it, but it no longer exists.
    Gone {
        key: Key,
        uid: Text,
    },
    Others(Vec<Text>),
    Nobody,
}

impl<'a> Lane<'a> {
    fn of(holder: Holder<'a>) -> Lane<'a> {
        Lane { holder, ancestors: Vec::new(), has_pods: true, has_heading: false }
    }

    pub fn owner(&self) -> Option<&'a Object> {
        if let Holder::Owner(object) = self.holder { Some(object) } else { None }
    }

    pub fn owner_uid(&self) -> Option<&str> {
        match &self.holder {
            Holder::Owner(object) => Some(object.uid()),
            Holder::Gone { uid, .. } => Some(uid),
            Holder::Others(_) | Holder::Nobody => None,
        }
    }

    fn workload_name(&self) -> Text {
        match &self.holder {
            Holder::Gone { key, .. } => key.name.clone(),
            _ => self.lineage().next().map(|outermost| outermost.key().name.clone()).unwrap_or_default(),
        }
    }

    /// The owner and those above it.
    pub fn lineage(&self) -> impl Iterator<Item = &'a Object> {
        self.ancestors.iter().copied().chain(self.owner())
    }

    /// A Deployment's ReplicaSet that is scaled to zero, or a CronJob's Job whose pods are gone.
    fn is_history(&self) -> bool {
        let wants_none = self.owner().is_some_and(|owner| owner.at("spec.replicas").count() == 0);
        !self.has_pods && !self.ancestors.is_empty() && wants_none
    }

    pub fn shape(&self, cells: &[Cell], columns: usize) -> RowShape {
        // A ReplicaSet in a rollout will have had all of its Deployment's pods by the end, or at the start.
        let wanted = self.lineage().filter_map(|owner| owner.at("spec.replicas").int()).max().unwrap_or(0);
        let is_spread = self.has_pods && cells.iter().map(Cell::len).sum::<usize>() * 8 >= wanted as usize;
        let (expected, stretch) = match self.holder {
            _ if self.is_history() => (0, 0),
            Holder::Nobody => (0, 1),
            _ if is_spread => ((wanted as usize).div_ceil((columns - 1).max(1)).max(1), 2),
            _ => (1, 2),
        };
        RowShape {
            counts: cells.iter().map(Cell::len).collect(),
            expected,
            has_heading: self.has_heading,
            stretch,
        }
    }

    pub fn draw(
        &self,
        followed: &Followed,
        palette: &Palette,
        viewer: &Viewer,
        cells: &[Cell],
        place: Rect,
    ) -> Row {
        let machines = followed.cluster.machines();
        let tally = |cell: &Cell| Tally {
            pods: cell.pods.len(),
            ready: cell.pods.iter().filter(|pod| pod.is_ready() && machines.is_running(pod.node())).count(),
            missing: cell.missing.len(),
        };
        let (id, hue, title) = match &self.holder {
            Holder::Owner(object) => {
                let owner = describe(followed, viewer, object, Some(cells));
                (object.uid().clone(), palette.of_owner(object), Title::Owner(owner))
            }
            Holder::Gone { key, uid } => {
                let owner = Owner {
                    is_going: true,
                    facts: vec![msg!("row.gone")],
                    ..Owner::named(key, followed, viewer)
                };
                (uid.clone(), Hue::Nobody, Title::Owner(owner))
            }
            Holder::Others(names) => (Text::Fixed("others"), Hue::Nobody, Title::Others(names.clone())),
            Holder::Nobody => (Text::Fixed("nobody"), Hue::Nobody, Title::Nobody),
        };
        Row { id, place, hue, title, cells: cells.iter().map(tally).collect() }
    }
}

/// The height in which each row would have room for pods with names.
pub(super) fn comfortable_height(lanes: &[Lane]) -> i32 {
    let in_use = lanes.iter().filter(|lane| !lane.is_history()).count() as i32;
    height_of(lanes) + in_use * (COMFORTABLE_ROW_HEIGHT - TOTALS_ROW_HEIGHT) + ROW_GAP + TOTALS_ROW_HEIGHT
}

/// As many of the rows as fit into `height`, and "No owner", which is where a pod goes when it is let go.
pub(super) fn fitting<'a>(
    followed: &Followed,
    viewer: &Viewer,
    mut lanes: Vec<Lane<'a>>,
    height: i32,
) -> Vec<Lane<'a>> {
    let has_strays = followed.store.all(kind::POD).any(|pod| Pod::from(pod).controller_uid().is_none());
    let room = height - ROW_GAP - if has_strays { TOTALS_ROW_HEIGHT } else { EMPTY_ROW_HEIGHT };
    if height_of(&lanes) > room {
        lanes.retain(|lane| !lane.is_history());
    }
    // The headings go before any row does.
    let has_headings = height_of(&lanes) <= room;
    let most_rows = (room / (ROW_GAP + TOTALS_ROW_HEIGHT)).max(1) as usize;
    if lanes.len() > most_rows {
        let uid_of = |lane: &Lane| lane.owner_uid().map(Text::from);
        let all: Vec<(Option<Text>, Text)> =
            lanes.iter().map(|lane| (uid_of(lane), lane.workload_name())).collect();
        lanes = most_telling(followed, viewer, lanes, most_rows - 1);
        let kept: Vec<Option<Text>> = lanes.iter().map(uid_of).collect();
        let others = all.into_iter().filter(|(uid, _)| !kept.contains(uid)).map(|(_, name)| name).collect();
        lanes.push(Lane::of(Holder::Others(others)));
    }
    for index in 0..lanes.len() {
        lanes[index].has_heading = has_headings && starts_family(&lanes, index);
    }
    lanes.push(Lane::of(Holder::Nobody));
    lanes
}

/// A row for each owner. Those of one Deployment sit together, oldest first.
pub(super) fn lanes<'a>(followed: &Followed<'a>) -> Vec<Lane<'a>> {
    let store = followed.store;
    let mut by_uid: BTreeMap<Text, Lane> = BTreeMap::new();
    for owner in kind::POD_OWNERS.iter().flat_map(|kind| store.all(kind)) {
        by_uid.insert(owner.uid().clone(), Lane { has_pods: false, ..Lane::of(Holder::Owner(owner)) });
    }
    let planned = planned_pods(followed).map(|(_, pod)| Pod(pod));
    for pod in store.all(kind::POD).map(Pod::from).chain(planned) {
        let Some(uid) = pod.controller_uid() else { continue };
        if let Some(lane) = by_uid.get_mut(uid) {
            lane.has_pods = true;
        } else if let Some(reference) = pod.controller() {
            let gone = || Holder::Gone { key: store.owner_key(reference, &pod), uid: uid.clone() };
            by_uid
                .insert(uid.clone(), Lane::of(store.owner(reference, &pod).map_or_else(gone, Holder::Owner)));
        }
    }
    let mut lanes: Vec<Lane> = by_uid.into_values().collect();
    for lane in &mut lanes {
        lane.ancestors = lane.owner().map(|owner| ancestors(store, owner)).unwrap_or_default();
    }
    let age = |object: &Object| {
        (object.created(), Workload::of(object).map(|one| one.revision()), object.key().clone())
    };
    // A Deployment's own revision rises with every rollout, which must not reorder the families.
    let family_age = |object: &Object| (object.created(), None, object.key().clone());
    lanes.order_by(|lane| {
        lane.ancestors.iter().copied().map(family_age).chain(lane.owner().map(age)).collect::<Vec<_>>()
    });
    drop_old_history(&mut lanes);
    lanes
}

fn ancestors<'a>(store: &'a Store, object: &'a Object) -> Vec<&'a Object> {
    let parent = |child: &&'a Object| store.controller_of(child);
    let mut ancestors: Vec<&Object> =
        std::iter::successors(Some(object), parent).skip(1).take(MAX_ANCESTORS).collect();
    ancestors.reverse();
    ancestors
}

/// Of a Deployment's empty ReplicaSets, only the newest keeps its row.
fn drop_old_history(lanes: &mut Vec<Lane>) {
    let is_outlived = |index: usize| {
        let mut later_sisters =
            lanes[index + 1..].iter().take_while(|later| later.ancestors == lanes[index].ancestors);
        lanes[index].is_history() && later_sisters.any(Lane::is_history)
    };
    let mut outlived = (0..lanes.len()).map(is_outlived).collect::<Vec<_>>().into_iter();
    lanes.retain(|_| outlived.next() == Some(false));
}

fn starts_family(lanes: &[Lane], index: usize) -> bool {
    let ancestors = &lanes[index].ancestors;
    !ancestors.is_empty() && (index == 0 || lanes[index - 1].ancestors != *ancestors)
}

fn height_of(lanes: &[Lane]) -> i32 {
    let headings = (0..lanes.len()).filter(|index| starts_family(lanes, *index)).count();
    lanes.len() as i32 * (ROW_GAP + TOTALS_ROW_HEIGHT) + headings as i32 * HEADING_HEIGHT
}

/// The rows that keep their place when not all can: those that the loop or the user is looking at come first.
fn most_telling<'a>(
    followed: &Followed,
    viewer: &Viewer,
    mut lanes: Vec<Lane<'a>>,
    count: usize,
) -> Vec<Lane<'a>> {
    let watched: Vec<&Key> = followed.subject.iter().chain(&viewer.selected).collect();
    let is_watched = |lane: &Lane| lane.lineage().any(|owner| watched.contains(&owner.key()));
    let mut ranked: Vec<usize> = (0..lanes.len()).collect();
    ranked.order_by(|index| (!is_watched(&lanes[*index]), !lanes[*index].has_pods));
    ranked.truncate(count);
    let mut indexes = 0..;
    lanes.retain(|_| indexes.next().is_some_and(|index| ranked.contains(&index)));
    lanes
}

pub(super) fn headings(
    followed: &Followed,
    viewer: &Viewer,
    lanes: &[Lane],
    layout: &Layout,
) -> Vec<Rc<Heading>> {
    let heading = |(first, lane): (usize, &Lane)| {
        let rows = lanes[first..].iter().take_while(|other| other.ancestors == lane.ancestors).count();
        let (top, last) = (layout.rows[first], layout.rows[first + rows - 1]);
        let y = top.y - HEADING_HEIGHT - ROW_GAP + 4;
        Rc::new(Heading {
            place: Rect { y, height: last.y + last.height - y, ..top },
            first_row: first,
            owners: lane.ancestors.iter().map(|owner| describe(followed, viewer, owner, None)).collect(),
        })
    };
    lanes.iter().enumerate().filter(|(_, lane)| lane.has_heading).map(heading).collect()
}
