//! The pods that a probe counts.

use super::field::{Field, Read};
use crate::{
    api::{EndpointSlice, Key, Pod, SERVICE_NAME_LABEL, Selector, Text, kind},
    apiserver::Store,
};

#[derive(Clone)]
pub struct PodFilter {
    selector: Selector,
    /// Unless it is empty, one of the pod's containers must have it.
    image: Text,
    /// Unless it is empty, the Service of this name must send requests to the pod.
    service: Text,
}

impl PodFilter {
    /// `key` is that of the selector.
    pub(super) fn read(field: &Field, key: &str) -> Read<PodFilter> {
        let selector = Selector::parse(&field.get(key).text()?)
            .or_else(|why| field.get(key).wrong(msg!("format.invalid", why = why)))?;
        Ok(PodFilter { selector, image: field.get("image").text()?, service: field.get("behind").text()? })
    }

    pub fn pods(&self, store: &Store) -> Vec<Pod> {
        let served = (!self.service.is_empty()).then(|| self.served(store));
        let has_image = |pod: &Pod| pod.all_containers().any(|container| container.image() == self.image);
        (store.all(kind::POD).filter(|pod| self.selector.matches(pod.labels())).map(Pod::from))
            .filter(|pod| self.image.is_empty() || has_image(pod))
            .filter(|pod| served.as_ref().is_none_or(|served| served.contains(pod.key())))
            .collect()
    }

    fn served(&self, store: &Store) -> Vec<Key> {
        let is_of_the_service = |slice: &EndpointSlice| self.service == slice.label(SERVICE_NAME_LABEL);
        let slices = store.all(kind::ENDPOINT_SLICE).map(EndpointSlice::from).filter(is_of_the_service);
        let backends = slices.flat_map(|slice| slice.backends(None));
        backends.filter(|backend| backend.is_ready).filter_map(|backend| backend.pod).collect()
    }
}
