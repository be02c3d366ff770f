//! What is under the board: the bars of an autoscaler and of Services, and a shelf for the objects that have no row.

use std::collections::BTreeSet;

use super::{
    autoscaler::AutoscalerBar,
    objects::{self, MAX_SERVICES, addresses, services},
};
use crate::{
    api::{DisruptionBudget, Json, Key, Object, PersistentVolume, Sort, StorageClass, VolumeClaim, kind},
    apiserver::Store,
    explain::Msg,
    node::Load,
    scene::{Viewer, followed::Followed, relabel::selector_of},
};

/// The width that one object takes on the shelf, roughly.
const ITEM_WIDTH: i32 = 190;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shelf {
    pub autoscaler: Option<AutoscalerBar>,
    pub services: Vec<ServiceBar>,
    pub items: Vec<Item>,
    /// How many objects there was no room for.
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ServiceBar {
    pub key: Key,
    pub selector: Option<String>,
    pub endpoints: usize,
    /// None if it has never been under load.
    pub load: Option<Load>,
    pub is_failing: bool,
    pub is_selected: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub key: Key,
    pub says: Option<Msg>,
    /// Diff has decided to create it.
    pub is_missing: bool,
    /// A claim without a volume, or a budget without room: pods may be waiting for it.
    pub is_waiting: bool,
    pub is_counted: bool,
    pub is_selected: bool,
}

impl Shelf {
    /// `owners` are the objects that have a row, or are named in one.
    pub(super) fn of(followed: &Followed, viewer: &Viewer, owners: &BTreeSet<&Key>) -> Shelf {
        let store = followed.store;
        let is_selected = |key: &Key| viewer.selected.as_ref() == Some(key);
        let bar = |service: &Object| {
            let flow = followed.cluster.flow_to(service.key());
            ServiceBar {
                is_failing: flow.as_ref().is_some_and(|flow| flow.is_failing),
                load: flow.map(|flow| flow.load),
                key: service.key().clone(),
                selector: selector_of(service).map(|selector| selector.to_string()),
                endpoints: addresses(store, service).count(),
                is_selected: is_selected(service.key()),
            }
        };
        let services: Vec<ServiceBar> = services(followed).take(MAX_SERVICES).map(bar).collect();

        let autoscaler = AutoscalerBar::of(followed, viewer);

        let is_drawn = |object: &Object| {
            // A Deployment's old ReplicaSets have no row, but are in its details.
            let is_on_board = owners.contains(object.key()) || object.kind() == kind::REPLICA_SET;
            // A bound volume is told of by its claim.
            let is_claimed =
                object.kind() == kind::VOLUME && PersistentVolume::from(object).status_word() == "Bound";
            let mut bars = services.iter().map(|bar| &bar.key).chain(autoscaler.as_ref().map(|bar| &bar.key));
            is_on_board || is_claimed || bars.any(|key| key == object.key())
        };
        let mut loose: Vec<&Object> = objects::all(store);
        loose.retain(|object| !is_drawn(object));
        loose.order_by(|object| object.kind() == kind::CRD);

        let room = ((viewer.board_size.width / ITEM_WIDTH).max(1) * 2) as usize;
        let item = |object: &&Object| Item {
            key: object.key().clone(),
            says: summary(followed, object),
            is_missing: false,
            is_waiting: is_waiting(object),
            is_counted: followed.counted().contains(object.key()),
            is_selected: is_selected(object.key()),
        };
        let missing: Vec<Item> = planned_objects(followed).take(room / 2).collect();
        let shown = loose.len().min(room - missing.len());
        // What the loop is looking at must not be among those left out.
        if let Some(subject) =
            loose[shown..].iter().position(|object| Some(object.key()) == followed.subject.as_ref())
        {
            loose.swap(shown - 1, shown + subject);
        }
        Shelf {
            autoscaler,
            services,
            items: loose[..shown].iter().map(item).chain(missing).collect(),
            more: loose.len() - shown,
        }
    }
}

fn planned_objects<'a>(followed: &Followed<'a>) -> impl Iterator<Item = Item> + use<'a> {
    let creations = followed.planned().filter(|action| action.request.new_object().is_some());
    let is_for_shelf =
        |key: &Key| !matches!(&*key.kind, kind::POD | kind::ENDPOINT_SLICE | kind::CONTROLLER_REVISION);
    let item = |key| Item {
        key,
        says: Some(msg!("pod.missing")),
        is_missing: true,
        is_waiting: false,
        is_counted: false,
        is_selected: false,
    };
    creations.map(|action| action.request.key.clone()).filter(is_for_shelf).map(item)
}

fn is_waiting(object: &Object) -> bool {
    match object.kind() {
        kind::CLAIM => !VolumeClaim::from(object).is_bound(),
        kind::BUDGET => DisruptionBudget::from(object).disruptions_allowed() == 0,
        _ => false,
    }
}

fn claim_summary(store: &Store, claim: &VolumeClaim) -> Msg {
    let volume = claim.volume().filter(|_| claim.is_bound()).and_then(|key| store.get(&key));
    let Some(volume) = volume.map(PersistentVolume::from) else {
        return msg!("scene.verbatim", text = claim.status_word());
    };
    let mut within_reach = store.all(kind::NODE).filter(|node| volume.can_be_reached_from(&(*node).into()));
    match (within_reach.next(), within_reach.next()) {
        (Some(only), None) => msg!("shelf.disk-on", size = claim.capacity(), node = only.name()),
        _ => msg!("scene.verbatim", text = format!("{} Bound", claim.capacity())),
    }
}

/// A few words on an object that has no dial.
pub(super) fn summary(followed: &Followed, object: &Object) -> Option<Msg> {
    let is_custom = followed.store.definition(object.kind()).is_some();
    let fields = match object.kind() {
        _ if object.is_deleting() => return Some(msg!("row.deleting")),
        _ if is_custom && followed.cluster.in_charge_of(object.key()).is_none() => {
            return Some(msg!("shelf.no-controller"));
        }
        kind::CRON_JOB => return Some(msg!("scene.verbatim", text = object.at("spec.schedule").str())),
        kind::QUOTA => {
            let (name, limit) = object.at("spec.hard").entries().first()?;
            let used = object.at("status.used").find(name).map_or("?", Json::str);
            return Some(msg!("scene.verbatim", text = format!("{name} {used}/{}", limit.str())));
        }
        kind::BUDGET => {
            return Some(msg!("face.may-go", n = DisruptionBudget::from(object).disruptions_allowed()));
        }
        kind::CLAIM => return Some(claim_summary(followed.store, &object.into())),
        kind::VOLUME => {
            let volume = PersistentVolume::from(object);
            return Some(msg!(
                "scene.verbatim",
                text = format!("{} {}", volume.capacity().get("storage").str(), volume.phase())
            ));
        }
        kind::STORAGE_CLASS => return StorageClass::from(object).is_default().then(|| msg!("shelf.default")),
        kind::PRIORITY_CLASS => return Some(msg!("scene.verbatim", text = object.get("value").count())),
        name if kind::UNENFORCED.contains(&name) => return Some(msg!("shelf.unenforced")),
        kind::CONFIG_MAP => object.get("data"),
        _ if is_custom && object.condition("Ready").exists() => {
            return Some(msg!(
                "scene.verbatim",
                text = format!("Ready={:.16}", object.condition("Ready").status())
            ));
        }
        _ if is_custom => object.get("status"),
        _ => return None,
    };
    let plain = fields.entries().iter().filter(|(_, value)| !matches!(value, Json::Map(_) | Json::List(_)));
    let pairs: Vec<String> =
        plain.take(2).map(|(key, value)| format!("{key:.16}={:.16}", value.plain())).collect();
    (!pairs.is_empty()).then(|| msg!("scene.verbatim", text = pairs.join(" ")))
}
