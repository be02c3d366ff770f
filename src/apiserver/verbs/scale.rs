//! The scale subresource: one shape in which `kubectl scale` can turn the dial of any kind that has one.

use crate::{
    api::{Json, Object, OwnerRef, Resource, Selector, selector_of},
    apiserver::{discovery::strategy_of, status::Status, store::Store},
};

pub struct Scale {
    pub replicas: i64,
    /// That of its pods. A custom kind has one only if its definition says where.
    pub selector: Option<Selector>,
}

impl Store {
    /// For a controller that reads the scale of what `holder` refers to. The error is in its scale client's words.
    pub fn scale_of(&self, reference: OwnerRef, holder: &Object) -> Result<Scale, String> {
        let resource = self.resource_of(reference).ok_or_else(|| {
            let group = reference.api_version().split_once('/').map_or("", |(group, _)| group);
            format!("no matches for kind \"{}\" in group \"{group}\"", reference.bare_kind())
        })?;
        let object = self.get(&reference.key_in(&holder.key().namespace));
        let object = object.ok_or_else(|| Status::not_found(&resource, reference.name()).message)?;
        let scale = of(&resource, object).map_err(|error| error.message)?;
        let selector = scale.status().find("selector").and_then(|text| Selector::parse(text.str()).ok());
        Ok(Scale { replicas: scale.at("spec.replicas").count().clamp(0, i32::MAX.into()), selector })
    }
}

pub fn of(resource: &Resource, object: &Object) -> Result<Object, Status> {
    let paths = strategy_of(resource).scale_paths().ok_or_else(|| not_served(resource, object))?;
    let mut metadata = obj! {};
    for field in ["name", "namespace", "uid", "resourceVersion", "creationTimestamp"] {
        metadata.set(field, object.get("metadata").get(field));
    }
    let selector =
        match resource.definition.at("subresources.scale.labelSelectorPath").str().strip_prefix('.') {
            Some(path) => path.split('.').fold(object.json(), Json::get).clone().omit_empty(),
            None => selector_of(object).map(ToString::to_string).into(),
        };
    Ok(Object::new(obj! {
        "apiVersion": "autoscaling/v1",
        "kind": "Scale",
        "metadata": metadata,
        "spec": obj! {"replicas": object.at(paths.wanted).clone().omit_empty()},
        "status": obj! {
            "replicas": object.at(paths.current).count(),
            "selector": selector,
        },
    }))
}

/// The object with the number that `scale` asks for.
pub fn applied(resource: &Resource, object: &Object, scale: &Json) -> Result<Json, Status> {
    let paths = strategy_of(resource).scale_paths().ok_or_else(|| not_served(resource, object))?;
    let mut scaled = object.json().clone();
    scaled.set_at(paths.wanted, scale.get("spec").find("replicas").cloned().unwrap_or(Json::Int(0)));
    Ok(scaled)
}

/// The server of custom kinds answers for a subresource that is lacking as if the object were.
pub fn not_served(resource: &Resource, object: &Object) -> Status {
    if resource.is_custom() { Status::not_found(resource, object.name()) } else { Status::no_such_path() }
}
