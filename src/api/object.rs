//! A stored object of any kind, with typed access to its metadata.

use std::{any::Any, cell::OnceCell, fmt, ops::Deref, rc::Rc};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{
    Extent, Json, Millis, Resource, Selector, Text,
    condition::{self, Condition},
    time,
};

/// Names one object. It is all that a work queue holds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub kind: Text,
    /// Empty for the kinds that belong to the whole cluster.
    pub namespace: Text,
    pub name: Text,
}

impl Key {
    pub fn new(kind: &'static str, namespace: &str, name: &str) -> Key {
        Key { kind: Text::Fixed(kind), namespace: namespace.into(), name: name.into() }
    }

    pub fn global(kind: &'static str, name: &str) -> Key {
        Key { kind: Text::Fixed(kind), namespace: Text::EMPTY, name: name.into() }
    }

    pub fn of(json: &Json) -> Key {
        Key {
            kind: Resource::id_in(json),
            namespace: json.at("metadata.namespace").text(),
            name: json.at("metadata.name").text(),
        }
    }

    /// `KIND/NAMESPACE/NAME`, as saves hold it.
    pub fn path(&self) -> String {
        format!("{}/{}/{}", self.kind, self.namespace, self.name)
    }

    pub fn parse(path: &str) -> Option<Key> {
        let (kind, rest) = path.split_once('/')?;
        let (namespace, name) = rest.split_once('/')?;
        Some(Key { kind: kind.into(), namespace: namespace.into(), name: name.into() })
    }

    /// The shortest word that kubectl accepts for the kind and that a newcomer can still read.
    pub fn short_kind(&self) -> String {
        match &*self.kind {
            "ReplicationController" => "rc".to_owned(),
            "ReplicaSet" => "rs".to_owned(),
            "CustomResourceDefinition" => "crd".to_owned(),
            "HorizontalPodAutoscaler" => "hpa".to_owned(),
            "PersistentVolume" => "pv".to_owned(),
            "PersistentVolumeClaim" => "pvc".to_owned(),
            "PodDisruptionBudget" => "pdb".to_owned(),
            other => other.split('.').next().unwrap_or_default().to_ascii_lowercase(),
        }
    }

    /// The words that name the object in a kubectl command.
    pub fn arguments(&self) -> String {
        let elsewhere = !matches!(&*self.namespace, "" | "default");
        let namespace = if elsewhere { format!(" -n {}", self.namespace) } else { String::new() };
        format!("{} {}{namespace}", self.short_kind(), self.name)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.short_kind(), self.name)
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.path())
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Key, D::Error> {
        Key::parse(&String::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("expected KIND/NAMESPACE/NAME"))
    }
}

/// One version of an object. Two are equal when they are the same version.
#[derive(Clone)]
pub struct Object(Rc<Version>);

struct Version {
    json: Json,
    key: Key,
    uid: Text,
    labels: Json,
    /// The UID and the kind of its controller.
    controller: Option<(Text, Text)>,
    deleting: bool,
    has_finalizers: bool,
    created: OnceCell<Millis>,
    bytes: OnceCell<usize>,
    selector: OnceCell<Option<Box<Selector>>>,
    facts: OnceCell<Box<dyn Any>>,
}

impl Object {
    pub fn new(json: Json) -> Object {
        Object::with_key(Key::of(&json), json)
    }

    /// For a caller that already has the key, whose strings the new version then shares.
    pub fn with_key(key: Key, json: Json) -> Object {
        let metadata = json.get("metadata");
        let (uid, deleting) = (metadata.get("uid").text(), metadata.has("deletionTimestamp"));
        let mut owners = metadata.get("ownerReferences").items().iter().map(OwnerRef);
        Object(Rc::new(Version {
            controller: owners
                .find(OwnerRef::is_controller)
                .map(|owner| (owner.0.get("uid").text(), owner.kind())),
            has_finalizers: metadata.has("finalizers"),
            labels: metadata.get("labels").clone(),
            json,
            key,
            uid,
            deleting,
            created: OnceCell::new(),
            bytes: OnceCell::new(),
            selector: OnceCell::new(),
            facts: OnceCell::new(),
        }))
    }

    /// The next version of this object.
    pub fn succeeded_by(&self, json: Json) -> Object {
        let next = Object::with_key(self.key().clone(), json);
        next.0.bytes.get_or_init(|| self.extent_as(next.json(), usize::MAX).bytes);
        next
    }

    pub fn json(&self) -> &Json {
        &self.0.json
    }

    /// About the length of its JSON text.
    pub fn bytes(&self) -> usize {
        *self.0.bytes.get_or_init(|| Extent::of(&self.0.json).bytes)
    }

    /// The extent that `json` would have as its next version. See [`Extent::after_change`].
    pub fn extent_as(&self, json: &Json, most_bytes: usize) -> Extent {
        Extent::after_change(self.json(), self.bytes(), json, most_bytes)
    }

    pub fn key(&self) -> &Key {
        &self.0.key
    }

    pub fn kind(&self) -> &str {
        &self.0.key.kind
    }

    /// A CustomResourceDefinition added its kind.
    pub fn is_custom(&self) -> bool {
        self.kind().contains('.')
    }

    pub fn name(&self) -> &str {
        &self.0.key.name
    }

    pub fn namespace(&self) -> &str {
        &self.0.key.namespace
    }

    pub fn uid(&self) -> &Text {
        &self.0.uid
    }

    pub fn labels(&self) -> &Json {
        &self.0.labels
    }

    /// Empty if it lacks the label.
    pub fn label(&self, key: &str) -> &str {
        self.labels().get(key).str()
    }

    pub fn annotations(&self) -> &Json {
        self.at("metadata.annotations")
    }

    /// Empty if it lacks the annotation.
    pub fn annotation(&self, key: &str) -> &str {
        self.annotations().get(key).str()
    }

    pub fn spec(&self) -> &Json {
        self.get("spec")
    }

    pub fn status(&self) -> &Json {
        self.get("status")
    }

    pub fn conditions(&self) -> &Json {
        self.at("status.conditions")
    }

    pub fn condition(&self, name: &str) -> Condition<'_> {
        condition::find(self.status(), name)
    }

    pub fn generation(&self) -> i64 {
        self.at("metadata.generation").count()
    }

    pub fn resource_version(&self) -> i64 {
        self.at("metadata.resourceVersion").str().parse().unwrap_or(0)
    }

    pub fn created(&self) -> Millis {
        *self.0.created.get_or_init(|| time::read(self.at("metadata.creationTimestamp")).unwrap_or(0))
    }

    /// It has a deletionTimestamp, and waits for a kubelet or a finalizer.
    pub fn is_deleting(&self) -> bool {
        self.0.deleting
    }

    /// How long it was given to stop, once it has been deleted.
    pub fn deletion_grace_seconds(&self) -> Option<i64> {
        self.at("metadata.deletionGracePeriodSeconds").int()
    }

    pub fn finalizers(&self) -> &Json {
        self.at("metadata.finalizers")
    }

    pub fn has_finalizer(&self, name: &str) -> bool {
        self.0.has_finalizers && self.finalizers().contains(name)
    }

    pub fn owner_references(&self) -> &Json {
        self.at("metadata.ownerReferences")
    }

    pub fn with_owners(&self, references: Json) -> Json {
        self.with("metadata.ownerReferences", references.omit_empty())
    }

    pub fn owners(&self) -> impl Iterator<Item = OwnerRef<'_>> {
        self.owner_references().items().iter().map(OwnerRef)
    }

    /// The one owner that manages it.
    pub fn controller(&self) -> Option<OwnerRef<'_>> {
        self.owners().find(OwnerRef::is_controller)
    }

    pub fn controller_uid(&self) -> Option<&Text> {
        self.0.controller.as_ref().map(|(uid, _)| uid)
    }

    /// The key of its controller, if that is of the given kind, which must be a namespaced one.
    pub fn controller_of_kind(&self, kind: &str) -> Option<Key> {
        let (_, own_kind) = self.0.controller.as_ref()?;
        if *own_kind == kind { Some(self.controller()?.key_in(&self.key().namespace)) } else { None }
    }

    /// The reference by which an Event, an endpoint or a status points to it.
    pub fn reference(&self) -> Json {
        obj! {
            "apiVersion": self.get("apiVersion"), "kind": self.get("kind"), "name": &self.key().name,
            "namespace": self.at("metadata.namespace"), "uid": self.uid(),
        }
    }

    /// The reference that marks a dependent as controlled by this object.
    pub fn as_controller(&self) -> Json {
        obj! {
            "apiVersion": self.get("apiVersion"), "kind": self.get("kind"), "name": &self.key().name,
            "uid": self.uid(), "controller": true, "blockOwnerDeletion": true,
        }
    }

    /// The selector that `parse` finds in this version, worked out on first use.
    pub(super) fn parsed_selector(&self, parse: fn(&Object) -> Option<Selector>) -> Option<&Selector> {
        self.0.selector.get_or_init(|| parse(self).map(Box::new)).as_deref()
    }

    /// What a typed view has parsed out of this version, worked out on first use. One type for each kind.
    pub(super) fn facts<T: Any>(&self, parse: fn(&Object) -> T) -> &T {
        let facts = self.0.facts.get_or_init(|| Box::new(parse(self)));
        facts.downcast_ref().expect("an object is read through the view of its own kind")
    }
}

impl Deref for Object {
    type Target = Json;

    fn deref(&self) -> &Json {
        &self.0.json
    }
}

impl From<&Object> for Object {
    fn from(object: &Object) -> Object {
        object.clone()
    }
}

impl AsRef<Object> for Object {
    fn as_ref(&self) -> &Object {
        self
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Object) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Object, D::Error> {
        Json::deserialize(deserializer).map(Object::new)
    }
}

#[derive(Clone, Copy)]
pub struct OwnerRef<'a>(pub &'a Json);

impl<'a> OwnerRef<'a> {
    pub fn uid(&self) -> &'a str {
        self.0.get("uid").str()
    }

    pub fn is_controller(&self) -> bool {
        self.0.get("controller").is_true()
    }

    pub fn blocks_deletion(&self) -> bool {
        self.0.get("blockOwnerDeletion").is_true()
    }

    pub fn api_version(&self) -> &'a str {
        self.0.get("apiVersion").str()
    }

    pub fn kind(&self) -> Text {
        Resource::id_in(self.0)
    }

    /// As the reference spells it, without a custom kind's group.
    pub fn bare_kind(&self) -> &'a str {
        self.0.get("kind").str()
    }

    pub fn name(&self) -> &'a str {
        self.0.get("name").str()
    }

    /// A reference has no namespace. An owner is in its dependent's, or in none.
    pub fn key_in(&self, namespace: &Text) -> Key {
        Key { kind: self.kind(), namespace: namespace.clone(), name: self.0.get("name").text() }
    }
}
