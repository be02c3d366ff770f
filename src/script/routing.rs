//! Which keys a watch event puts in an operator's queue, and why.

use super::{Handler, Operator, host::Surroundings, wiring::bare};
use crate::{
    api::{Json, Key, Object, Text},
    apiserver::Change,
    explain::Msg,
    runtime::{Routing, View},
};

const MAX_MAPPED_KEYS: usize = 1000;

impl Operator {
    /// One for each handler that heard the event, or else one that says that none did.
    pub(super) fn routings(&self, change: &Change, view: &View) -> Vec<Routing> {
        let (wiring, object) = (&self.wiring, change.object());
        let mut results: Vec<(&'static str, Result<Vec<Key>, Msg>)> = Vec::new();
        if change.is(&wiring.for_kind) {
            let is_filtered = wiring.generation_changed && !change.touches("metadata.generation");
            results.push((
                "For",
                if is_filtered { Err(msg!("route.filtered")) } else { Ok(vec![object.key().clone()]) },
            ));
        }
        let watches = wiring.watches.iter().filter(|watch| change.is(&watch.kind));
        results
            .extend(watches.map(|watch| (watch.handler.go_name(), self.handle(watch.handler, change, view))));
        if results.is_empty() {
            results.push(("", Err(msg!("route.no-watch", kind = bare(object.kind())))));
        }
        let routing = |(handler, result): (&'static str, Result<Vec<Key>, Msg>)| {
            let nameless = result
                .iter()
                .flatten()
                .find(|key| view.store.get(key).is_none())
                .map(|key| msg!("route.no-object", object = key));
            Routing {
                handler: Text::Fixed(handler),
                remark: result.as_ref().err().cloned().or(nameless),
                keys: result.unwrap_or_default(),
            }
        };
        results.into_iter().map(routing).collect()
    }

    /// An update is handled for both its old and its new version.
    fn handle(&self, handler: Handler, change: &Change, view: &View) -> Result<Vec<Key>, Msg> {
        let own_kind = &self.wiring.for_kind;
        let is_namespaced = view.store.resource(own_kind).is_none_or(|resource| resource.namespaced);
        let mut keys: Vec<Key> = Vec::new();
        for object in change.versions() {
            let namespace = if is_namespaced { object.key().namespace.clone() } else { Text::EMPTY };
            for name in self.names(handler, object, view)?.into_iter().take(MAX_MAPPED_KEYS) {
                let key = Key { kind: own_kind.clone(), namespace: namespace.clone(), name };
                keys.extend((!keys.contains(&key)).then_some(key));
            }
        }
        let object = change.object();
        match handler {
            _ if !keys.is_empty() => Ok(keys),
            Handler::Map => Err(msg!("route.maps-to-nothing")),
            _ if object.owners().any(|owner| owner.kind() == *own_kind) => Err(msg!("route.not-controller")),
            _ => Err(msg!("route.no-owner", kind = bare(own_kind))),
        }
    }

    fn names(&self, handler: Handler, object: &Object, view: &View) -> Result<Vec<Text>, Msg> {
        let owners = object
            .owners()
            .filter(|owner| handler == Handler::AnyOwner || owner.is_controller())
            .map(|owner| owner.key_in(&object.key().namespace));
        Ok(match handler {
            Handler::Object => vec![object.key().name.clone()],
            Handler::Map => {
                let namespace = object.key().namespace.clone();
                let around =
                    Surroundings { cache: view.store.clone(), server: None, now: view.now, namespace };
                let (run, names) = self.run("map_func", object.json(), &around);
                if let Some(error) = run.error {
                    return Err(error.says);
                }
                names.items().iter().map(Json::text).filter(|name| !name.is_empty()).collect()
            }
            _ => owners.filter(|key| key.kind == self.wiring.for_kind).map(|key| key.name).collect(),
        })
    }
}
