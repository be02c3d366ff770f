//! Which objects besides pods and nodes are on show, and which pods the Services among them lead to.

use crate::{
    api::{Json, Key, Object, kind},
    apiserver::Store,
    scene::followed::Followed,
};

pub const MAX_SERVICES: usize = 2;

/// Whether people make objects like this one, or at least want to know of them.
pub fn is_worth_showing(object: &Object) -> bool {
    match object.kind() {
        kind::SERVICE => object.name() != "kubernetes",
        kind::CONFIG_MAP => object.name() != "kube-root-ca.crt",
        kind::SERVICE_ACCOUNT => object.name() != "default",
        kind::PRIORITY_CLASS => !object.name().starts_with("system-"),
        kind::CRD => object.name() != "rooms.setpoint.example",
        kind::POD | kind::NODE | kind::EVENT | kind::NAMESPACE => false,
        kind::ENDPOINTS | kind::ENDPOINT_SLICE | kind::CONTROLLER_REVISION => false,
        _ => true,
    }
}

/// Every object that is worth showing, by kind.
pub fn all(store: &Store) -> Vec<&Object> {
    let resources = store.resources();
    let kinds = resources.iter().filter(|resource| !matches!(&*resource.id, kind::POD | kind::EVENT));
    kinds.flat_map(|resource| store.all(&resource.id)).filter(|object| is_worth_showing(object)).collect()
}

/// Those under load come first.
pub fn services<'a>(followed: &Followed<'a>) -> impl Iterator<Item = &'a Object> + use<'a> {
    let (store, loads) = (followed.store, followed.cluster.machines().loads());
    let loaded =
        move || loads.iter().filter(|load| load.rate > 0).filter_map(move |load| store.get(&load.service));
    loaded().chain(
        store
            .all(kind::SERVICE)
            .filter(move |service| is_worth_showing(service) && loaded().all(|other| other != *service)),
    )
}

pub fn addresses<'a>(store: &'a Store, service: &Object) -> impl Iterator<Item = &'a Json> + use<'a> {
    let listed = store.get(&Key::new(kind::ENDPOINTS, service.namespace(), service.name()));
    let subsets = listed.into_iter().flat_map(|endpoints| endpoints.get("subsets").items());
    subsets.flat_map(|subset| subset.get("addresses").items())
}

/// The pods that the Service's Endpoints list as ready.
pub fn endpoints(store: &Store, service: &Object) -> Vec<Key> {
    let pod = |address: &Json| Key::new(kind::POD, service.namespace(), address.at("targetRef.name").str());
    addresses(store, service).map(pod).collect()
}
