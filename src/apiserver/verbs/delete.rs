//! Deleting an object. It goes at once, unless a finalizer or a kubelet must act first: then it is only marked.

use crate::{
    api::{
        Json, Key, Millis, Object, Resource,
        time::{self, SECOND},
    },
    apiserver::{
        discovery::strategy_of,
        request::{Cascade, DeleteOptions, Response, finalizer},
        server::ApiServer,
        status::Status,
    },
};

impl ApiServer {
    pub(in crate::apiserver) fn delete(
        &mut self,
        resource: &Resource,
        key: &Key,
        options: &DeleteOptions,
    ) -> Result<Response, Status> {
        let strategy = strategy_of(resource);
        let old = self.stored(resource, key, options.uid.as_deref().unwrap_or_default())?;
        let mut object = old.json().clone();
        if let Some(cascade) = options.cascade {
            object.set("metadata.finalizers", finalizers_for(cascade, &old));
        }
        strategy.prepare_for_delete(&mut object, &old, self.context(resource))?;

        // A second deletion can only shorten the wait.
        let grace = strategy.grace_seconds(&old, options.grace_seconds);
        if old.deletion_grace_seconds().is_none_or(|earlier| grace < earlier) {
            let asked_at = first_asked_at(&old).unwrap_or(self.now);
            object.set("metadata.deletionTimestamp", time::stamp(asked_at + grace * SECOND));
            object.set("metadata.deletionGracePeriodSeconds", grace);
        }
        if !old.is_deleting() && old.generation() > 0 {
            object.set("metadata.generation", old.generation().saturating_add(1));
        }
        Ok(self.write(strategy, old.key().clone(), Some(old), object).into())
    }
}

fn finalizers_for(cascade: Cascade, object: &Object) -> Json {
    let is_other = |name: &Json| !matches!(name.str(), finalizer::ORPHAN | finalizer::FOREGROUND);
    let others = object.finalizers().filtered(&is_other);
    match cascade {
        Cascade::Background => others,
        Cascade::Foreground => others.appended(finalizer::FOREGROUND.into()),
        Cascade::Orphan => others.appended(finalizer::ORPHAN.into()),
    }
}

/// The deletionTimestamp is the end of the grace period, not its start.
fn first_asked_at(object: &Object) -> Option<Millis> {
    Some(time::read(object.at("metadata.deletionTimestamp"))? - object.deletion_grace_seconds()? * SECOND)
}
