//! StorageClasses: who makes a claim's volume, and when.

use crate::{
    api::{Json, Object, StorageClass, kind, names},
    apiserver::{
        rules::Faults,
        strategy::{Kind, Strategy},
        table::Row,
    },
};

pub const KIND: Kind = Kind {
    name: kind::STORAGE_CLASS,
    api_version: "storage.k8s.io/v1",
    plural: "storageclasses",
    short_names: "sc",
    namespaced: false,
    is_in_all: false,
    has_status: false,
    strategy: &StorageClasses,
};

struct StorageClasses;

impl Strategy for StorageClasses {
    fn set_defaults(&self, class: &mut Json) {
        class.fill_all(&obj! {"reclaimPolicy": "Delete", "volumeBindingMode": "Immediate"});
    }

    fn validate(&self, class: &Json, faults: &mut Faults) {
        if faults.require("", class, "provisioner") {
            faults.syntax("provisioner", class.get("provisioner").str(), |name| {
                names::qualified_name(&name.to_ascii_lowercase())
            });
        }
        faults.one_of("", class, "reclaimPolicy", &["Delete", "Retain"]);
        faults.one_of("", class, "volumeBindingMode", &["Immediate", "WaitForFirstConsumer"]);
    }

    fn validate_update(&self, class: &Json, old: &Object, faults: &mut Faults) {
        for field in ["parameters", "provisioner", "reclaimPolicy"] {
            if class.get(field) != old.get(field) {
                faults.forbidden(field, &format!("updates to {field} are forbidden."));
            }
        }
        faults.immutable(class, old, "volumeBindingMode");
    }

    fn columns(&self, object: &Object, row: &mut Row) {
        let class = StorageClass::from(object);
        row.add(
            Row::NAME,
            &format!("{}{}", class.name(), if class.is_default() { " (default)" } else { "" }),
        );
        row.add("PROVISIONER", &class.provisioner()).add("RECLAIMPOLICY", &class.reclaim_policy());
        row.add("VOLUMEBINDINGMODE", &object.get("volumeBindingMode").str());
        row.add("ALLOWVOLUMEEXPANSION", &class.allows_expansion()).age(object);
    }
}
