//! A script's writes. A copy of the API server answers each at once, and the Act phase sends them to the real one.

use super::{
    host::{Host, note},
    refusal::Refusal,
};
use crate::{
    api::{Json, Key, Resource, kind},
    apiserver::{self, DeleteOptions, Patch, Reason, Request, Status, Subresource},
    explain::Msg,
    runtime::Action,
};

const MAX_WRITES: usize = 100;
/// A script may not create anything in a cluster that has this many objects.
const MAX_OBJECTS: usize = 1000;
/// Nor in one whose objects are this large together.
const MAX_CLUSTER_BYTES: usize = 16 << 20;

impl Host {
    /// Gives the object as the server has stored it. `changes` is for a patch.
    pub(super) fn write(&mut self, verb: &str, object: &Json, changes: &Json) -> Result<Json, Refusal> {
        self.check_limits(verb)?;
        let (resource, key) = self.locate(verb, object)?;
        let is_for_status = verb.ends_with("_status");
        if is_for_status && !resource.has_status {
            return Err(Refusal::NoStatus(resource.kind().into()));
        }
        let (request, says) = match verb {
            "create" => (Request::create(self.body(&resource, &key, object)), msg!("did.create")),
            "delete" => (Request::delete(&key, DeleteOptions::default()), msg!("did.delete")),
            "patch" | "patch_status" => (Request::patch(&key, patch_of(changes)?), msg!("did.patch")),
            _ => (Request::update(self.body(&resource, &key, object)), self.update_in_words(&key, object)),
        };
        let (request, says) = match is_for_status {
            true => (request.on(Subresource::Status), msg!("did.write-status")),
            false => (request, says),
        };
        self.send(verb, Action { request, says, is_refusal_caught: false })
    }

    /// A change of finalizers is the point of the update that makes it.
    fn update_in_words(&self, key: &Key, object: &Json) -> Msg {
        let before = self.around.cache.get(key).map_or(Json::NULL, |cached| cached.finalizers()).items();
        let after = object.at("metadata.finalizers").items();
        match (before.iter().find(|it| !after.contains(it)), after.iter().find(|it| !before.contains(it))) {
            (Some(removed), _) => msg!("did.finalize", finalizer = removed.plain()),
            (_, Some(added)) => msg!("did.add-finalizer", finalizer = added.plain()),
            _ => msg!("did.update"),
        }
    }

    fn check_limits(&self, verb: &str) -> Result<(), Refusal> {
        let cache = &self.around.cache;
        if self.run.actions.len() >= MAX_WRITES {
            return Err(Refusal::TooManyWrites(MAX_WRITES));
        }
        if verb == "create" && cache.size() - cache.count(kind::EVENT) >= MAX_OBJECTS {
            return Err(Refusal::TooManyObjects(MAX_OBJECTS));
        }
        if verb == "create" && cache.bytes() >= MAX_CLUSTER_BYTES {
            return Err(Refusal::ClusterTooLarge(MAX_CLUSTER_BYTES));
        }
        Ok(())
    }

    /// The server drops a misspelt field with a warning that a program never shows, so it is shown here.
    fn body(&mut self, resource: &Resource, key: &Key, object: &Json) -> Json {
        let unknown = apiserver::decode(resource, object).ok().and_then(|decoded| decoded.unknown_fields);
        for fault in unknown.iter().flat_map(|error| &error.faults) {
            note(&mut self.run.remarks, msg!("script.pruned", line = self.line, field = fault.path));
        }
        object.with("metadata.namespace", Json::from(&key.namespace).omit_empty())
    }

    fn send(&mut self, verb: &str, action: Action) -> Result<Json, Refusal> {
        let server = self.around.server.as_mut().ok_or_else(|| Refusal::ReadOnly(verb.into()))?;
        let revision = server.revision();
        let answer = server.handle(action.request.clone());
        let has_changed = server.revision() != revision;

        let key = action.request.key.clone();
        self.run.targets.push(key.clone());
        if has_changed || answer.is_err() {
            let prefix = action.request.new_object().filter(|_| key.name.is_empty());
            let prefix = prefix.map(|new| format!("{}…", new.at("metadata.generateName").str()));
            let object = format!("{key}{}", prefix.unwrap_or_default());
            note(&mut self.run.remarks, msg!("script.asks", line = self.line, verb = verb, object = object));
            // Whether a refusal really is caught is known only once the script has ended.
            self.run.actions.push(Action { is_refusal_caught: answer.is_err(), ..action });
        }
        if has_changed {
            self.run.changed.push((key.clone(), self.line));
        }
        match answer {
            Ok(response) => Ok(response.into_object().json().clone()),
            Err(status) => self.refused(verb, &key, status),
        }
    }

    fn refused(&mut self, verb: &str, key: &Key, status: Status) -> Result<Json, Refusal> {
        let earlier = self.run.changed.iter().rfind(|(changed, _)| changed == key);
        if let Some((_, earlier)) = earlier.filter(|_| status.reason == Reason::Conflict) {
            let hint = msg!("script.own-conflict", line = self.line, earlier = earlier, object = key);
            note(&mut self.run.later_remarks, hint);
        }
        let is_gone = status.reason == Reason::NotFound && verb != "create";
        self.let_pass(Refusal::Server { status, is_gone })?;
        Ok(Json::Null)
    }
}

fn patch_of(changes: &Json) -> Result<Patch, Refusal> {
    match changes {
        Json::Map(_) => Ok(Patch::Merge(changes.clone())),
        Json::List(_) => Ok(Patch::Json(changes.clone())),
        _ => Err(Refusal::BadPatch),
    }
}
