//! Creating an object: defaults, admission, a name and a UID, validation, quota.

use super::body::{self, SERVER_OWNED};
use crate::{
    api::{Json, Resource, Text, time},
    apiserver::{
        admission,
        discovery::strategy_of,
        request::{Request, Response},
        server::ApiServer,
        status::{Reason, Status},
        strategy::Context,
    },
};

impl ApiServer {
    pub(in crate::apiserver) fn create(
        &mut self,
        resource: &Resource,
        request: &Request,
        body: &Json,
    ) -> Result<Response, Status> {
        let (strategy, mut key) = (strategy_of(resource), request.key.clone());
        let (mut object, mut warnings) = body::read(resource, body, request.field_validation)?;
        key.kind = resource.id.clone();
        if !resource.namespaced {
            object.remove("metadata.namespace");
            key.namespace = Text::EMPTY;
        }
        object.edit("metadata", &mut |metadata| {
            SERVER_OWNED.into_iter().for_each(|field| metadata.remove(field))
        });
        strategy.set_defaults(&mut object);
        admission::check_namespace(&object, &key.namespace, self.context(resource))?;
        strategy.admit(&mut object, None, self.context(resource))?;

        if key.name.is_empty() && object.has("metadata.generateName") {
            key.name = self.generate_name(&key, object.at("metadata.generateName").str());
            object.set("metadata.name", &key.name);
        }
        let identity = obj! {
            "uid": self.new_uid(&key),
            "creationTimestamp": time::stamp(self.now),
            "generation": strategy.has_generation().then_some(1),
        };
        object.set("metadata", object.get("metadata").merged(&identity));
        strategy.prepare_for_create(&mut object, self.context(resource))?;
        body::validate(&object, None, self.context(resource))?;
        strategy.admit_once_valid(&object, self.context(resource))?;

        if let Some(existing) = self.store.get(&key) {
            let prefix = if existing.is_deleting() { "object is being deleted: " } else { "" };
            let message = format!("{prefix}{} \"{}\" already exists", resource.qualified_plural(), key.name);
            return Err(Status::new(Reason::AlreadyExists, message));
        }
        admission::check_room(&object, self.context(resource))?;
        warnings.extend(body::advice(resource, request, &object, None));
        Ok(Response { warnings, ..self.write(strategy, key, None, object).into() })
    }

    pub(super) fn context<'a>(&'a self, resource: &'a Resource) -> Context<'a> {
        Context { resource, store: &self.store, now: self.now }
    }
}
