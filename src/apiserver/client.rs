//! Reading from the API server without spelling out each request.

use super::{
    request::{Request, Verb},
    server::ApiServer,
    status::Status,
    versions::older_version,
};
use crate::api::{Key, Millis, Object, Resource, Text};

#[derive(Clone, Copy)]
pub struct Client<'a>(pub &'a ApiServer);

impl Client<'_> {
    pub fn now(self) -> Millis {
        self.0.now
    }

    pub fn resources(self) -> Vec<Resource> {
        let request = Request::new(Verb::Discover, Key::global("", ""));
        self.0.handle_read(&request).map(|response| response.resources).unwrap_or_default()
    }

    /// Each kind's preferred version comes before its older one.
    pub fn resources_in_all_versions(self) -> Vec<Resource> {
        let mut all = self.resources();
        all.extend(all.iter().filter_map(older_version).collect::<Vec<_>>());
        all
    }

    pub fn resource(self, kind: &str) -> Option<Resource> {
        self.resources().into_iter().find(|resource| resource.id == kind)
    }

    pub fn get(self, key: &Key) -> Result<Object, Status> {
        Ok(self.0.handle_read(&Request::get(key))?.into_object())
    }

    /// An empty namespace stands for all, and an empty selector selects everything.
    pub fn select(
        self,
        kind: &str,
        namespace: &str,
        labels: &str,
        fields: &str,
    ) -> Result<Vec<Object>, Status> {
        let path = Key { kind: kind.into(), namespace: namespace.into(), name: Text::EMPTY };
        let verb = Verb::List { labels: labels.to_owned(), fields: fields.to_owned() };
        Ok(self.0.handle_read(&Request::new(verb, path))?.objects)
    }

    /// None if the kind is not served.
    pub fn list(self, kind: &str, namespace: &str) -> Vec<Object> {
        self.select(kind, namespace, "", "").unwrap_or_default()
    }

    /// The objects of one kind that `owner` controls, among those that its selector matches.
    pub fn controlled_by(self, owner: &Object, kind: &str) -> Vec<Object> {
        let labels = crate::api::selector_of(owner).map(ToString::to_string).unwrap_or_default();
        let mut matching = self.select(kind, owner.namespace(), &labels, "").unwrap_or_default();
        matching.retain(|object| object.controller_uid() == Some(owner.uid()));
        matching
    }
}
