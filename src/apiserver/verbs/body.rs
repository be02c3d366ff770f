//! The steps that creating and updating share: reading a body, and judging what it comes to.

use crate::{
    api::{Fault, Json, Object, Resource},
    apiserver::{
        decode::decode,
        discovery::strategy_of,
        limits,
        request::{FieldValidation, Request},
        rules::{Faults, metadata},
        status::Status,
        strategy::Context,
        versions,
    },
};

/// What a client may send but never sets.
pub const SERVER_OWNED: [&str; 7] = [
    "uid",
    "resourceVersion",
    "generation",
    "creationTimestamp",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
    "managedFields",
];

/// The object as the kind's types hold it, and the warnings that go with it.
pub fn read(
    resource: &Resource,
    body: &Json,
    validation: FieldValidation,
) -> Result<(Json, Vec<String>), Status> {
    if !resource.is_in_group_of(body.get("apiVersion").str()) {
        return Err(Status::no_such_path());
    }
    if validation == FieldValidation::Typed {
        return Ok((body.clone(), Vec::new()));
    }
    limits::check_request(body)?;
    let mut decoded = decode(resource, &versions::for_storage(body, resource)?)?;
    let mut warnings = match (decoded.unknown_fields, validation) {
        (Some(refusal), FieldValidation::Strict) => return Err(refusal),
        (Some(refusal), FieldValidation::Warn) => refusal.faults.iter().map(Fault::to_string).collect(),
        _ => Vec::new(),
    };
    warnings.extend(drop_repeated_owners(&mut decoded.json));
    Ok((decoded.json, warnings))
}

/// Gives the warning, if there were any.
fn drop_repeated_owners(object: &mut Json) -> Option<String> {
    let mut owners = object.at("metadata.ownerReferences").items().to_vec();
    let mut seen = std::collections::BTreeSet::new();
    let repeated: Vec<Json> = owners.extract_if(.., |owner| !seen.insert(owner.to_string())).collect();
    if repeated.is_empty() {
        return None;
    }
    object.set("metadata.ownerReferences", owners);
    let uids: Vec<&str> = repeated.iter().map(|owner| owner.get("uid").str()).collect();
    Some(format!(
        ".metadata.ownerReferences contains duplicate entries; API server dedups owner references in 1.20+, and may \
        reject such requests as early as 1.24; please fix your requests; duplicate UID(s) observed: {}",
        uids.join(", ")
    ))
}

/// What there is to say of an object that has been accepted. Controllers do not listen, and are told nothing.
pub fn advice(resource: &Resource, request: &Request, object: &Json, old: Option<&Object>) -> Vec<String> {
    match request.field_validation {
        FieldValidation::Typed => Vec::new(),
        _ => strategy_of(resource).warnings(object, old),
    }
}

pub fn validate(object: &Json, old: Option<&Object>, context: Context) -> Result<(), Status> {
    limits::check_size(context.store, context.resource, object, old)?;
    let (strategy, mut faults) = (strategy_of(context.resource), Faults::default());
    metadata::check(&mut faults, object, &|name| strategy.check_name(name));
    if strategy.needs_finalizer_domains() {
        metadata::check_finalizer_domains(&mut faults, object, old);
    }
    match old {
        None => strategy.validate(object, &mut faults),
        Some(old) => {
            metadata::check_update(&mut faults, object, old);
            if strategy.needs_validation(object, old) {
                strategy.validate(object, &mut faults);
                strategy.validate_update(object, old, &mut faults);
            }
        }
    }
    faults.into_result(context.resource, object.at("metadata.name").str())
}
