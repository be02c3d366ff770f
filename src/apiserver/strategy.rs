//! What each kind tells the API server: its names, and its part in every verb.

use super::{request::Subresource, rules::Faults, status::Status, store::Store, table::Row};
use crate::api::{Fault, Json, Millis, Object, Problem, Resource, Text, names};

/// A built-in kind.
pub struct Kind {
    pub name: &'static str,
    pub api_version: &'static str,
    pub plural: &'static str,
    /// Separated by commas.
    pub short_names: &'static str,
    pub namespaced: bool,
    /// `kubectl get all` lists it.
    pub is_in_all: bool,
    /// It has a status, which is written apart from the rest.
    pub has_status: bool,
    pub strategy: &'static dyn Strategy,
}

impl Kind {
    pub fn resource(&self) -> Resource {
        Resource {
            id: Text::Fixed(self.name),
            api_version: Text::Fixed(self.api_version),
            plural: Text::Fixed(self.plural),
            short_names: Text::Fixed(self.short_names),
            categories: Text::Fixed(if self.is_in_all { "all" } else { "" }),
            namespaced: self.namespaced,
            has_status: self.has_status,
            definition: Json::Null,
        }
    }
}

/// What a strategy may look at while an object is being written.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub resource: &'a Resource,
    pub store: &'a Store,
    pub now: Millis,
}

impl Context<'_> {
    /// An object that the server has yet to name goes by the prefix of its name.
    pub fn forbid(&self, object: &Json, why: &str) -> Status {
        let metadata = object.get("metadata");
        let name = metadata.find("name").unwrap_or(metadata.get("generateName"));
        Status::forbidden(self.resource, name.str(), why)
    }

    /// The same, with the field that a hint should point to.
    pub fn blame(&self, object: &Json, path: &str, why: &str) -> Status {
        let fault = Fault { path: path.to_owned(), problem: Problem::Rule(why.to_owned()) };
        Status { faults: vec![fault], ..self.forbid(object, why) }
    }
}

/// Where a kind with a scale subresource keeps its two numbers.
pub struct ScalePaths<'a> {
    pub wanted: &'a str,
    pub current: &'a str,
}

/// The hooks are in the order in which a write meets them. Each does nothing unless the kind says otherwise.
pub trait Strategy {
    /// Fills in what the client left out, on every write.
    fn set_defaults(&self, _object: &mut Json) {}

    /// What Kubernetes' default admission plugins add or refuse. A new object may have no name yet.
    fn admit(&self, _object: &mut Json, _old: Option<&Object>, _context: Context) -> Result<(), Status> {
        Ok(())
    }

    /// What a new object starts with, whatever the client sent.
    fn prepare_for_create(&self, _object: &mut Json, _context: Context) -> Result<(), Status> {
        Ok(())
    }

    fn prepare_for_update(&self, _object: &mut Json, _old: &Object, _context: Context) -> Result<(), Status> {
        Ok(())
    }

    /// What is wrong with a name, if anything.
    fn check_name(&self, name: &str) -> Vec<String> {
        names::dns_subdomain(name)
    }

    /// Whether a finalizer's name must have a domain, as in `example.com/cleanup`.
    fn needs_finalizer_domains(&self) -> bool {
        true
    }

    fn validate(&self, _object: &Json, _faults: &mut Faults) {}

    /// The fields that may not change.
    fn validate_update(&self, _object: &Json, _old: &Object, _faults: &mut Faults) {}

    /// Whether an update calls for [`Strategy::validate`] again. Most touch only metadata, and a spec that was
    /// valid still is.
    fn needs_validation(&self, object: &Json, old: &Object) -> bool {
        !object.has("spec") || object.get("spec") != old.spec()
    }

    /// The admission plugins that only judge. They see a new object that has its name and has passed validation.
    fn admit_once_valid(&self, _object: &Json, _context: Context) -> Result<(), Status> {
        Ok(())
    }

    /// What is valid, but probably not what was meant.
    fn warnings(&self, _object: &Json, _old: Option<&Object>) -> Vec<String> {
        Vec::new()
    }

    /// Whether it counts the changes to what is wanted, in `metadata.generation`.
    fn has_generation(&self) -> bool {
        false
    }

    fn is_new_generation(&self, object: &Json, old: &Object) -> bool {
        object.get("spec") != old.spec()
    }

    /// The object as a write to its status leaves it.
    fn with_status_of(&self, body: &Json, old: &Object) -> Json {
        old.with("status", body.get("status"))
    }

    /// What the server itself adds to a status that is being written.
    fn prepare_status(&self, _object: &mut Json, _old: &Object, _now: Millis) {}

    fn validate_status(&self, _object: &Json, _faults: &mut Faults) {}

    fn scale_paths(&self) -> Option<ScalePaths<'_>> {
        None
    }

    /// The object as a write to a subresource that only this kind has leaves it.
    fn write_subresource(
        &self,
        _of: Subresource,
        _body: &Json,
        _old: &Object,
        _context: Context,
    ) -> Result<Json, Status> {
        Err(Status::no_such_path())
    }

    /// `object` is about to get its deletionTimestamp, unless `old` has one already.
    fn prepare_for_delete(&self, _object: &mut Json, _old: &Object, _context: Context) -> Result<(), Status> {
        Ok(())
    }

    /// How long a deleted object is given to stop.
    fn grace_seconds(&self, _object: &Object, _asked: Option<i64>) -> i64 {
        0
    }

    /// Whether something other than `metadata.finalizers` keeps a deleted object.
    fn holds_up_deletion(&self, _object: &Object) -> bool {
        false
    }

    /// What a field selector may name besides `metadata.name` and `metadata.namespace`.
    fn selectable_fields(&self) -> &'static [&'static str] {
        &[]
    }

    /// The value that a field selector compares.
    fn selected_value(&self, object: &Object, field: &str) -> String {
        object.at(field).plain()
    }

    /// Its row in `kubectl get`.
    fn columns(&self, object: &Object, row: &mut Row) {
        row.name(object).age(object);
    }
}
