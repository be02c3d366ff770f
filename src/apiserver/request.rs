//! What a client can ask of the API server, and what it gets back. A request holds what one over HTTP would.

use crate::api::{Json, Key, Object, Resource, Text};

#[derive(Clone)]
pub struct Request {
    pub verb: Verb,
    /// The path. It has no name for a list, or for an object that the server is to name.
    pub key: Key,
    pub subresource: Option<Subresource>,
    /// Answer as usual, but store nothing.
    pub dry_run: bool,
    pub field_validation: FieldValidation,
}

#[derive(Clone)]
pub enum Verb {
    /// Which kinds are served.
    Discover,
    Get,
    /// With the selectors as kubectl's flags spell them. Without a namespace, it lists all of them.
    List {
        labels: String,
        fields: String,
    },
    Create(Json),
    /// A resourceVersion or a UID in the body must be the stored one.
    Update(Json),
    /// So must one in the patch.
    Patch(Patch),
    Delete(DeleteOptions),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subresource {
    Status,
    Scale,
    /// Gives a pod its node.
    Binding,
    /// Asks for a pod's deletion on behalf of a drain.
    Eviction,
    /// Lets an emptied namespace go.
    Finalize,
}

#[derive(Clone)]
pub enum Patch {
    /// RFC 6902.
    Json(Json),
    /// RFC 7386, which replaces lists.
    Merge(Json),
    /// Merges lists by the keys that the schema gives them. Custom kinds have no such keys.
    Strategic(Json),
}

/// What becomes of a field that the kind does not have.
#[derive(Clone, Copy, PartialEq)]
pub enum FieldValidation {
    Strict,
    Warn,
    Ignore,
    /// The client built the body from the kind's own types, as a Go controller does, so it is not decoded again.
    /// That also lets ten thousand pods share their template in memory.
    Typed,
}

/// The finalizers by which the garbage collector is told how to treat an object's dependents.
pub mod finalizer {
    pub const ORPHAN: &str = "orphan";
    pub const FOREGROUND: &str = "foregroundDeletion";
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cascade {
    Background,
    Foreground,
    Orphan,
}

#[derive(Clone, Debug, Default)]
pub struct DeleteOptions {
    /// With none, the object's finalizers decide.
    pub cascade: Option<Cascade>,
    pub grace_seconds: Option<i64>,
    /// Refuse if the name now belongs to another object.
    pub uid: Option<Text>,
}

impl Request {
    pub fn new(verb: Verb, key: Key) -> Request {
        Request { verb, key, subresource: None, dry_run: false, field_validation: FieldValidation::Warn }
    }

    pub fn get(key: &Key) -> Request {
        Request::new(Verb::Get, key.clone())
    }

    pub fn create(object: Json) -> Request {
        let key = Key::of(&object);
        Request::new(Verb::Create(object), key)
    }

    pub fn update(object: Json) -> Request {
        let key = Key::of(&object);
        Request::new(Verb::Update(object), key)
    }

    pub fn patch(key: &Key, patch: Patch) -> Request {
        Request::new(Verb::Patch(patch), key.clone())
    }

    pub fn delete(key: &Key, options: DeleteOptions) -> Request {
        Request::new(Verb::Delete(options), key.clone())
    }

    pub fn bind(pod: &Object, node: &Text) -> Request {
        let binding = obj! {"metadata": obj! {"uid": pod.uid()}, "target": obj! {"name": node}};
        Request::new(Verb::Create(binding), pod.key().clone()).on(Subresource::Binding)
    }

    pub fn evict(pod: &Object, grace_seconds: Option<i64>) -> Request {
        let eviction = obj! {"deleteOptions": obj! {"gracePeriodSeconds": grace_seconds}};
        Request::new(Verb::Create(eviction), pod.key().clone()).on(Subresource::Eviction)
    }

    /// Turns the dial of any kind that has one.
    pub fn scale(key: &Key, replicas: i64) -> Request {
        Request::new(Verb::Update(obj! {"spec": obj! {"replicas": replicas}}), key.clone())
            .on(Subresource::Scale)
    }

    pub fn on(self, subresource: Subresource) -> Request {
        Request { subresource: Some(subresource), ..self }
    }

    pub fn typed(self) -> Request {
        Request { field_validation: FieldValidation::Typed, ..self }
    }

    /// The object that it would add to the cluster.
    pub fn new_object(&self) -> Option<&Json> {
        match (&self.verb, self.subresource) {
            (Verb::Create(object), None) => Some(object),
            _ => None,
        }
    }

    pub fn is_delete(&self) -> bool {
        matches!(self.verb, Verb::Delete(_))
    }
}

#[derive(Default)]
pub struct Response {
    /// One, unless the request was for a list.
    pub objects: Vec<Object>,
    /// The answer to [`Verb::Discover`].
    pub resources: Vec<Resource>,
    pub warnings: Vec<String>,
}

impl Response {
    /// The object that was read or written. For a deletion it is the last version.
    pub fn into_object(mut self) -> Object {
        self.objects.pop().expect("a request about one object is answered with it")
    }
}

impl From<Object> for Response {
    fn from(object: Object) -> Response {
        Response { objects: vec![object], ..Response::default() }
    }
}
