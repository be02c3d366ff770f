//! What claims and volumes share: access modes, a size, a class, and a finalizer that protects them.

use super::faults::Faults;
use crate::{
    api::{Json, Storage, names, quantity},
    apiserver::table::Row,
};

const ACCESS_MODES: [&str; 4] = ["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"];

pub fn protect(object: &mut Json, finalizer: &str) {
    if !object.at("metadata.finalizers").contains(finalizer) {
        object.push("metadata.finalizers", finalizer);
    }
}

pub fn check_access_modes(faults: &mut Faults, spec: &Json) {
    let modes = spec.get("accessModes");
    for mode in modes.items().iter().filter(|mode| !ACCESS_MODES.contains(&mode.str())) {
        faults.unsupported("spec.accessModes", &mode.to_string(), &ACCESS_MODES);
    }
    if modes.contains("ReadWriteOncePod") && ACCESS_MODES[..3].iter().any(|other| modes.contains(other)) {
        faults.forbidden("spec.accessModes", "may not use ReadWriteOncePod with other access modes");
    }
}

pub fn check_size(faults: &mut Faults, path: &str, size: &Json) {
    if !size.is_null() && quantity::milli(size) <= 0 {
        faults.invalid(path, size, "must be greater than zero");
    }
}

pub fn check_class_and_mode(faults: &mut Faults, spec: &Json) {
    if !spec.get("storageClassName").is_empty() {
        faults.syntax("spec.storageClassName", spec.get("storageClassName").str(), names::dns_subdomain);
    }
    faults.one_of("spec", spec, "volumeMode", &["Block", "Filesystem"]);
}

impl Row {
    pub(in crate::apiserver) fn storage_classes(&mut self, object: &Storage) -> &mut Row {
        let attributes = object.spec().find("volumeAttributesClassName").map_or("<unset>", Json::str);
        self.add("STORAGECLASS", &object.class_name()).add("VOLUMEATTRIBUTESCLASS", &attributes)
    }
}
