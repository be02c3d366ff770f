//! Moving a pod to another row of the board, which only a change of its labels can do.

use crate::{
    api::{self, Json, Key, Object, Pod, Requirement, Selector, Text, Workload, kind},
    apiserver::Store,
    explain::Msg,
    sh::quote,
};

/// The value that takes a pod out of a selector, as people use it to set one aside for debugging.
const SET_ASIDE: &str = "debug";

/// The selector by which a controller or a Service finds its pods.
pub fn selector_of(object: &Object) -> Option<Selector> {
    api::selector_of(object).cloned()
}

/// The `kubectl label` after which `owner` adopts the pod, or with none, after which it is let go.
/// The error says why no labels could do that.
pub fn command(store: &Store, pod: &Key, owner: Option<&Key>) -> Result<String, Msg> {
    let pod = Pod::from(store.get(pod).ok_or_else(|| msg!("move.gone"))?);
    if !pod.is_active() {
        return Err(msg!("move.not-active", pod = pod.name()));
    }
    let target = owner.map(|key| adopter(store, &pod, key)).transpose()?;
    let mut labels = pod.labels().clone();
    if let Some(target) = &target {
        labels = matching(&labels, target);
    }
    if let Some(present) = pod.controller().and_then(|owner| store.owner(owner, &pod)) {
        let present =
            Workload::of(present).ok_or_else(|| msg!("move.by-reference", owner = present.key()))?;
        labels = escaping(&labels, &present, target.as_ref())?;
    }
    let changes = changes(pod.labels(), &labels);
    if changes.is_empty() {
        return Err(msg!("move.already", pod = pod.name()));
    }
    Ok(label_command(pod.key(), &changes))
}

/// Each change is as `kubectl label` takes it: `app=web` sets a label, and `app-` removes it.
pub fn label_command(object: &Key, changes: &[String]) -> String {
    let words: Vec<String> = changes.iter().map(|change| quote(change)).collect();
    format!("kubectl label {} {} --overwrite", object.arguments(), words.join(" "))
}

fn adopter(store: &Store, pod: &Pod, key: &Key) -> Result<Workload, Msg> {
    let object = store.get(key).filter(|object| !object.is_deleting()).ok_or_else(|| msg!("move.gone"))?;
    let owner = Workload::of(object).ok_or_else(|| msg!("move.by-reference", owner = key))?;
    if owner.namespace() != pod.namespace() {
        return Err(msg!("move.other-namespace", owner = key));
    }
    let ordinal = pod.name().strip_prefix(owner.name()).and_then(|rest| rest.strip_prefix('-'));
    if owner.kind() == kind::STATEFUL_SET && ordinal.is_none_or(|ordinal| ordinal.parse::<u32>().is_err()) {
        return Err(msg!("move.needs-ordinal", name = owner.name()));
    }
    Ok(owner)
}

/// A template always meets its owner's selector, so its labels are the way to meet each requirement.
fn matching(labels: &Json, owner: &Workload) -> Json {
    let model = owner.template().at("metadata.labels");
    let unmet = owner.selector().requirements().iter().filter(|requirement| !requirement.matches(labels));
    unmet.fold(labels.clone(), |labels, requirement| {
        with_label(&labels, requirement.key(), model.find(requirement.key()).map(Json::str))
    })
}

/// An owner keeps a pod for as long as it matches, so one of its requirements has to fail.
fn escaping(labels: &Json, present: &Workload, target: Option<&Workload>) -> Result<Json, Msg> {
    let selector = present.selector();
    if !selector.matches(labels) {
        return Ok(labels.clone());
    }
    let attempts = |requirement: &Requirement| {
        let listed = requirement.values().first().map(|value| &**value);
        [Some(SET_ASIDE), None, listed].map(|value| with_label(labels, requirement.key(), value))
    };
    let works = |labels: &Json| {
        !selector.matches(labels) && target.is_none_or(|target| target.selector().matches(labels))
    };
    let escape = selector.requirements().iter().flat_map(attempts).find(works);
    escape.ok_or_else(|| msg!("move.same-selector", owner = present.key()))
}

fn with_label(labels: &Json, key: &Text, value: Option<&str>) -> Json {
    let others = labels.entries().iter().filter(|(other, _)| other != key).cloned();
    Json::from_entries(others.chain(value.map(|value| (key.clone(), Json::from(value)))).collect())
}

fn changes(before: &Json, after: &Json) -> Vec<String> {
    let set = after.entries().iter().filter(|(key, value)| before.find(key) != Some(value));
    let removed = before.entries().iter().filter(|(key, _)| after.find(key).is_none());
    let set = set.map(|(key, value)| format!("{key}={}", value.str()));
    set.chain(removed.map(|(key, _)| format!("{key}-"))).collect()
}
