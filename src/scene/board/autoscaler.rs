//! An autoscaler's bar under the board: a second thermostat, which turns the dial of a workload.

use crate::{
    api::{Autoscaler, Key, Object, Workload, kind},
    controllers::name,
    scene::{
        Viewer,
        face::{self, Face},
        followed::Followed,
        relabel::selector_of,
        scaling::Look,
    },
};

/// On a narrow board, with the bar of its Service.
pub(super) const HEIGHT: i32 = 140;

#[derive(Clone, Debug, PartialEq)]
pub struct AutoscalerBar {
    pub key: Key,
    /// What the target's dial says now. None if there is no such object.
    pub replicas: Option<i64>,
    pub face: Face,
    pub look: Option<Look>,
    pub is_on: bool,
    /// The Service that leads to the target's pods, and the requests that it gets in a second.
    pub load: Option<(Key, u32)>,
    /// It has turned the target's dial in the last step.
    pub is_turning: bool,
    pub is_selected: bool,
}

impl AutoscalerBar {
    /// There is room for one: the one on the loop, the chosen one, the one of the loop's workload, or else the first.
    pub(super) fn of(followed: &Followed, viewer: &Viewer) -> Option<AutoscalerBar> {
        let store = followed.store;
        let in_view = || [&followed.subject, &viewer.selected].into_iter().flatten();
        let named = in_view().filter(|key| key.kind == kind::AUTOSCALER).find_map(|key| store.get(key));
        let autoscaler = named
            .map(Autoscaler::from)
            .or_else(|| in_view().find_map(|key| store.autoscalers_of(key).next()))
            .or_else(|| store.all(kind::AUTOSCALER).next().map(Autoscaler::from))?;

        let (key, target) = (autoscaler.key().clone(), autoscaler.target());
        let mut recent = followed.meanwhile.iter().copied().chain(followed.current());
        let look = Look::last(followed, &autoscaler);
        Some(AutoscalerBar {
            replicas: store.scale_of(autoscaler.target_reference(), &autoscaler).ok().map(|it| it.replicas),
            face: face::of_autoscaler(&autoscaler, look.as_ref()),
            load: store.get(&target).and_then(|workload| load_on(followed, workload)),
            is_turning: recent.any(|pass| {
                pass.controller == name::AUTOSCALER && pass.key == key && !pass.writes.is_empty()
            }),
            is_on: followed.cluster.worker(name::AUTOSCALER).is_some_and(|worker| worker.is_on),
            is_selected: viewer.selected.as_ref() == Some(&key),
            look,
            key,
        })
    }
}

fn load_on(followed: &Followed, workload: &Object) -> Option<(Key, u32)> {
    let labels = Workload::of(workload)?.template().at("metadata.labels").clone();
    let leads_to_it =
        |service: &&Object| selector_of(service).is_some_and(|selector| selector.matches(&labels));
    let service = followed.store.in_namespace(kind::SERVICE, workload.namespace()).find(leads_to_it)?.key();
    let load = followed.cluster.machines().loads().iter().find(|load| load.service == *service);
    Some((service.clone(), load.map_or(0, |load| load.rate)))
}
