//! The requests that a plan sends to the API server.
//!
//! The world may have changed since it was observed, so each request states what must still hold.

use crate::{
    api::{Json, Key, Object},
    apiserver::{
        ApiServer, Cascade, DeleteOptions, Patch, Reason, Request, Response, Status, Subresource, Verb,
    },
    explain::Msg,
};

#[derive(Clone)]
pub struct Action {
    pub request: Request,
    /// What to say once it is done. `{name}` and `{object}` are filled in then, when a new object has its name.
    pub says: Msg,
    /// A script deals with its refusal itself, so that is no failure of the pass.
    pub is_refusal_caught: bool,
}

impl Action {
    pub fn new(request: Request, says: Msg) -> Action {
        Action { request: request.typed(), says, is_refusal_caught: false }
    }

    pub fn create(object: Json) -> Action {
        Action::new(Request::create(object), msg!("did.create"))
    }

    /// Only if nobody has written the object since.
    pub fn update(object: Json, says: Msg) -> Action {
        Action::new(Request::update(object), says)
    }

    /// Only if nobody has written the object since.
    pub fn set_status(object: &Object, status: Json, says: Msg) -> Action {
        Action::new(Request::update(object.with("status", status)).on(Subresource::Status), says)
    }

    /// A strategic merge, if it is still the same object.
    pub fn patch(object: &Object, changes: Json, says: Msg) -> Action {
        let changes = changes.with("metadata.uid", object.uid());
        Action::new(Request::patch(object.key(), Patch::Strategic(changes)), says)
    }

    pub fn patch_status(object: &Object, status: Json, says: Msg) -> Action {
        let patch = Action::patch(object, obj! {"status": status}, says);
        Action { request: patch.request.on(Subresource::Status), ..patch }
    }

    /// If it is still the same object.
    pub fn delete(object: &Object) -> Action {
        Action::delete_with(object, DeleteOptions::default())
    }

    pub fn delete_cascading(object: &Object, cascade: Cascade) -> Action {
        Action::delete_with(object, DeleteOptions { cascade: Some(cascade), ..DeleteOptions::default() })
    }

    /// Without a grace period.
    pub fn delete_at_once(object: &Object) -> Action {
        Action::delete_with(object, DeleteOptions { grace_seconds: Some(0), ..DeleteOptions::default() })
    }

    fn delete_with(object: &Object, options: DeleteOptions) -> Action {
        let options = DeleteOptions { uid: Some(object.uid().clone()), ..options };
        Action::new(Request::delete(object.key(), options), msg!("did.delete"))
    }

    /// Takes the references to these owners off `object`.
    pub fn disown(object: &Object, owner_uids: &[&str], says: Msg) -> Action {
        // A custom kind takes no strategic patch, so its list is written whole.
        if object.is_custom() {
            let kept = object.owners().filter(|owner| !owner_uids.contains(&owner.uid()));
            let kept: Json = kept.map(|owner| owner.0.clone()).collect();
            return Action::update(object.with_owners(kept), says);
        }
        let removals: Json = owner_uids.iter().map(|uid| obj! {"$patch": "delete", "uid": *uid}).collect();
        Action::patch(object, obj! {"metadata": obj! {"ownerReferences": removals}}, says)
    }

    pub fn remove_finalizer(object: &Object, name: &str) -> Action {
        let others = object.finalizers().filtered(&|other| other.str() != name);
        Action::update(object.with("metadata.finalizers", others), msg!("did.finalize", finalizer = name))
    }

    pub fn saying(self, says: Msg) -> Action {
        Action { says, ..self }
    }
}

pub struct Outcome {
    pub action: Action,
    pub result: Result<Object, Status>,
}

impl Outcome {
    /// Only a creation's answer is needed for that, since the server may have chosen the name.
    pub fn key(&self) -> &Key {
        let created = self.result.as_ref().ok().filter(|_| self.is_create());
        created.map_or(&self.action.request.key, Object::key)
    }

    pub fn is_create(&self) -> bool {
        self.action.request.new_object().is_some()
    }

    pub fn is_delete(&self) -> bool {
        self.action.request.is_delete()
    }

    pub fn is_patch(&self) -> bool {
        matches!(self.action.request.verb, Verb::Patch(_))
    }

    /// The object, if this is a creation that went well.
    pub fn created(&self) -> Option<&Object> {
        self.result.as_ref().ok().filter(|_| self.is_create())
    }

    /// The error, unless it only says that the object was already gone, or was caught.
    pub fn failure(&self) -> Option<&Status> {
        let error = self.result.as_ref().err().filter(|_| !self.action.is_refusal_caught);
        error.filter(|error| self.is_create() || error.reason != Reason::NotFound)
    }
}

/// Sends the batches in order, and stops after one in which something fails.
pub fn carry_out(batches: &[Vec<Action>], server: &mut ApiServer) -> Vec<Outcome> {
    let mut done: Vec<Outcome> = Vec::new();
    for batch in batches {
        let start = done.len();
        for action in batch {
            let result = server.handle(action.request.clone()).map(Response::into_object);
            done.push(Outcome { action: action.clone(), result });
        }
        if done[start..].iter().any(|outcome| outcome.failure().is_some()) {
            break;
        }
    }
    done
}
