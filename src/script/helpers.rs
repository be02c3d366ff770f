//! The calls that change a script's own copy of an object, as `controllerutil` and `meta` do in Go.

use super::refusal::Refusal;
use crate::api::{Json, Millis, Object, OwnerRef, condition};

pub fn with_finalizer(object: &Json, finalizer: &Json) -> Json {
    let finalizers = object.at("metadata.finalizers");
    if finalizers.items().contains(finalizer) {
        return object.clone();
    }
    object.with("metadata.finalizers", finalizers.appended(finalizer.clone()))
}

pub fn without_finalizer(object: &Json, finalizer: &Json) -> Json {
    let finalizers = object.at("metadata.finalizers");
    if !finalizers.items().contains(finalizer) {
        return object.clone();
    }
    object.with("metadata.finalizers", finalizers.filtered(&|other| other != finalizer))
}

/// A reference has no namespace, so the garbage collector looks for the owner in the dependent's own.
pub fn check_owner(object: &Json, owner: &Json) -> Result<(), Refusal> {
    let [own, owners] = [object, owner].map(|it| it.at("metadata.namespace").text());
    if owner.at("metadata.uid").is_empty() {
        Err(Refusal::OwnerNotStored)
    } else if owners.is_empty() || own == owners {
        Ok(())
    } else if own.is_empty() {
        Err(Refusal::NoNamespace { owners })
    } else {
        Err(Refusal::OtherNamespace { owners, own })
    }
}

pub fn with_owner(object: &Json, owner: &Json, is_controller: bool) -> Result<Json, Refusal> {
    let (dependent, owner) = (Object::new(object.clone()), Object::new(owner.clone()));
    // It goes by name and not by UID, so an owner that was deleted and made again takes its children back.
    let is_to_owner =
        |reference: OwnerRef| reference.kind() == owner.kind() && reference.name() == owner.name();
    if is_controller && dependent.controller().is_some_and(|controller| !is_to_owner(controller)) {
        return Err(Refusal::AlreadyOwned(dependent.key().clone()));
    }
    let mut reference = owner.as_controller();
    if !is_controller {
        reference.remove("controller");
        reference.remove("blockOwnerDeletion");
    }
    let mut references = dependent.owner_references().items().to_vec();
    match dependent.owners().position(is_to_owner) {
        Some(index) => references[index] = reference,
        None => references.push(reference),
    }
    Ok(dependent.with_owners(references.into()))
}

pub fn with_condition(object: &Json, new: &Json, now: Millis) -> Result<Json, Refusal> {
    let is_named = ["type", "reason"].iter().all(|field| !new.get(field).str().is_empty());
    if !is_named || !matches!(new.get("status").str(), "True" | "False" | "Unknown") {
        return Err(Refusal::BadCondition);
    }
    let (mut status, mut new) = (object.get("status").clone(), new.clone());
    new.fill("message", "");
    condition::set(&mut status, new, now);
    Ok(object.with("status", status))
}
