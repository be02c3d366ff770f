//! Updating and patching an object, or one of its subresources.

use super::{
    body::{self, SERVER_OWNED},
    read::as_seen_through,
    scale,
};
use crate::{
    api::{Json, Key, Object, Resource, schema::Type},
    apiserver::{
        discovery::strategy_of,
        limits,
        patch::{self, PatchError},
        request::{Patch, Request, Response, Subresource},
        rules::Faults,
        server::ApiServer,
        status::{Reason, Status},
        versions::in_version,
    },
};

impl ApiServer {
    pub(in crate::apiserver) fn patch(
        &mut self,
        resource: &Resource,
        request: &Request,
        patch: &Patch,
    ) -> Result<Response, Status> {
        let old = as_seen_through(request.subresource, resource, self.stored(resource, &request.key, "")?)?;
        // Over HTTP it is the path that says which version a patch is for.
        let old = match patch {
            Patch::Merge(changes) if changes.has("apiVersion") => {
                Object::new(in_version(&old, changes.get("apiVersion").str()))
            }
            _ => old,
        };
        let patched = match patch {
            Patch::Json(operations) => patch::json_patch(&old, operations),
            Patch::Merge(changes) => patch::merge(&old, changes, Type::ANY),
            Patch::Strategic(_) if resource.is_custom() => return Err(no_strategic_patches()),
            Patch::Strategic(changes) => patch::merge(&old, changes, Type::named(old.kind())),
        };
        let patched = patched.map_err(|error| match error {
            PatchError::Rejected => Status::new(Reason::Invalid, error.to_string()),
            _ => Status::new(Reason::BadRequest, error.to_string()),
        })?;
        check_identity(resource, &patched, &old)?;
        self.update(resource, request, &patched)
    }

    pub(in crate::apiserver) fn update(
        &mut self,
        resource: &Resource,
        request: &Request,
        body: &Json,
    ) -> Result<Response, Status> {
        let strategy = strategy_of(resource);
        let old = self.stored_as_in(body, resource, &request.key)?;
        let read = |body: &Json| body::read(resource, body, request.field_validation);
        let (object, mut warnings) = match request.subresource {
            None => {
                let (object, warnings) = read(body)?;
                (self.with_spec_of(object, &old, resource)?, warnings)
            }
            Some(Subresource::Scale) => {
                let (object, warnings) = read(&scale::applied(resource, &old, body)?)?;
                (self.with_spec_of(object, &old, resource)?, warnings)
            }
            Some(Subresource::Status) if resource.has_status => {
                let (object, warnings) = read(body)?;
                (self.with_status_of(&object, &old, resource)?, warnings)
            }
            Some(other) => {
                (strategy.write_subresource(other, body, &old, self.context(resource))?, Vec::new())
            }
        };
        warnings.extend(body::advice(resource, request, &object, Some(&old)));
        let mut written = self.write(strategy, old.key().clone(), Some(old), object);
        if request.subresource == Some(Subresource::Scale) {
            written = scale::of(resource, &written)?;
        }
        Ok(Response { warnings, ..written.into() })
    }

    /// The stored object, provided that it is the one that the client last saw.
    fn stored_as_in(&self, body: &Json, resource: &Resource, key: &Key) -> Result<Object, Status> {
        let old = self.stored(resource, key, body.at("metadata.uid").str())?;
        let version = body.at("metadata.resourceVersion");
        if version.is_empty() || version == old.at("metadata.resourceVersion") {
            return Ok(old);
        }
        let why =
            "the object has been modified; please apply your changes to the latest version and try again";
        Err(Status::conflict(resource, old.name(), why))
    }

    /// Takes all but the status from `object`.
    fn with_spec_of(&self, mut object: Json, old: &Object, resource: &Resource) -> Result<Json, Status> {
        let (strategy, context) = (strategy_of(resource), self.context(resource));
        object.edit("metadata", &mut |metadata| {
            let deletion = metadata.get("deletionTimestamp").clone();
            SERVER_OWNED.into_iter().for_each(|field| metadata.set(field, old.get("metadata").get(field)));
            // Writing a time is no way to delete an object. It stays, for validation to refuse.
            metadata.fill("deletionTimestamp", deletion);
            // A patch may have taken the last owner off the list.
            metadata.set("ownerReferences", metadata.get("ownerReferences").clone().omit_empty());
        });
        if resource.has_status {
            object.set("status", old.status());
        }
        strategy.set_defaults(&mut object);
        strategy.admit(&mut object, Some(old), context)?;
        strategy.prepare_for_update(&mut object, old, context)?;
        body::validate(&object, Some(old), context)?;
        if old.generation() > 0 && strategy.is_new_generation(&object, old) {
            object.set("metadata.generation", old.generation().saturating_add(1));
        }
        Ok(object)
    }

    fn with_status_of(&self, body: &Json, old: &Object, resource: &Resource) -> Result<Json, Status> {
        let (strategy, mut faults) = (strategy_of(resource), Faults::default());
        let mut object = strategy.with_status_of(body, old);
        strategy.prepare_status(&mut object, old, self.now);
        limits::check_size(&self.store, resource, &object, Some(old))?;
        strategy.validate_status(&object, &mut faults);
        faults.into_result(resource, old.name())?;
        Ok(object)
    }
}

/// A patch cannot make an object into another one.
fn check_identity(resource: &Resource, patched: &Json, old: &Object) -> Result<(), Status> {
    let key = Key::of(patched);
    let refuse = |why: &str| Err(Status::new(Reason::BadRequest, why));
    if key.name != old.name() {
        let (new, old) = (&key.name, old.name());
        return refuse(&format!("the name of the object ({new}) does not match the name on the URL ({old})"));
    }
    if key.namespace != old.namespace() {
        return refuse(
            "the namespace of the provided object does not match the namespace sent on the request",
        );
    }
    if key != *old.key() {
        return refuse("a patch cannot change the apiVersion or kind");
    }
    let mut faults = Faults::default();
    if patched.has("metadata.uid") {
        faults.immutable(patched, old, "metadata.uid");
    }
    faults.into_result(resource, old.name())
}

fn no_strategic_patches() -> Status {
    let message = "the body of the request was in an unknown format - accepted media types include: \
        application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml";
    Status::new(Reason::UnsupportedMediaType, message)
}
