//! Starting from objects that did not come through the door, such as a save's.

use super::{
    decode::check_field_types,
    discovery::strategy_of,
    limits::MAX_OBJECTS,
    request::Request,
    rules::{Faults, metadata},
    server::{ApiServer, Counters},
    status::Status,
    store::Store,
    watch::{Change, WatchLog},
};
use crate::api::{Key, Millis, Object, Resource, Sort, kind};

/// Why stored objects cannot be served.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error("it holds more than {MAX_OBJECTS} objects")]
    TooManyObjects,
    #[error("{0} is of an unknown kind")]
    UnknownKind(Key),
    #[error("the grace period of {0} is out of range")]
    GracePeriod(Key),
    #[error(transparent)]
    Refused(#[from] Status),
}

impl ApiServer {
    /// A server holding objects that an earlier one stored.
    pub fn restore(objects: &[Object], counters: Counters, now: Millis) -> ApiServer {
        let mut server = ApiServer::default();
        (server.counters, server.now) = (counters, now);
        for object in objects {
            server.store.set(object.key(), Some(object));
        }
        // An Event's name ends in the revision at which it was made.
        let mut events: Vec<&Key> = server.store.all(kind::EVENT).map(Object::key).collect();
        events.order_by(|event| event.name.rsplit('.').next());
        server.events = events.into_iter().cloned().collect();
        server.restore_watch_log(Vec::new());
        server
    }

    /// A server as a client with this cache takes it to be, on which to try out writes.
    pub fn imagined(cache: &Store, now: Millis) -> ApiServer {
        let mut server = ApiServer::default();
        (server.store, server.counters, server.now) = (cache.clone(), Counters::beyond_any_real(), now);
        server
    }

    /// Puts back the changes that a watcher had yet to read.
    pub fn restore_watch_log(&mut self, changes: Vec<Change>) {
        self.log = WatchLog::resume(changes, self.revision());
    }

    /// Gives restored objects what a person who edits a save leaves out: defaults, and to a new object its UID.
    pub fn complete_edited_objects(&mut self) -> Result<(), Damage> {
        let (new, known): (Vec<Object>, Vec<Object>) =
            all_but_events(&self.store).cloned().partition(|object| object.uid().is_empty());
        for object in known {
            let mut json = object.json().clone();
            strategy_of(&resource_of(&object, &self.store)?).set_defaults(&mut json);
            self.store.set(object.key(), Some(&Object::with_key(object.key().clone(), json)));
        }
        for object in new {
            self.store.set(object.key(), None);
            let mut json = object.json().clone();
            json.fill("metadata.namespace", "default");
            self.handle(Request::create(json))?;
        }
        // Every controller is about to list everything anyway.
        self.restore_watch_log(Vec::new());
        Ok(())
    }
}

/// Checks the rules that controllers rely on.
pub fn check_stored(store: &Store) -> Result<(), Damage> {
    check_types(store)?;
    for object in all_but_events(store) {
        if !(0..=i32::MAX.into()).contains(&object.deletion_grace_seconds().unwrap_or(0)) {
            return Err(Damage::GracePeriod(object.key().clone()));
        }
        let resource = resource_of(object, store)?;
        let (strategy, mut faults) = (strategy_of(&resource), Faults::for_stored_object());
        metadata::check(&mut faults, object, &|name| strategy.check_name(name));
        strategy.validate(object, &mut faults);
        faults.into_result(&resource, object.name())?;
    }
    Ok(())
}

/// The first half of [`check_stored`]: every object is of a known kind, and its fields have their types.
pub fn check_types(store: &Store) -> Result<(), Damage> {
    if store.size() > 2 * MAX_OBJECTS {
        return Err(Damage::TooManyObjects);
    }
    for object in all_but_events(store) {
        check_field_types(&resource_of(object, store)?, object)?;
    }
    Ok(())
}

fn all_but_events(store: &Store) -> impl Iterator<Item = &Object> {
    store.everything().filter(|object| object.kind() != kind::EVENT)
}

fn resource_of(object: &Object, store: &Store) -> Result<Resource, Damage> {
    let served =
        store.resource(object.kind()).filter(|kind| kind.is_in_group_of(object.get("apiVersion").str()));
    served.ok_or_else(|| Damage::UnknownKind(object.key().clone()))
}
