//! PersistentVolumeClaims: requests for storage. Admission gives each the default class and a finalizer.

use similar::TextDiff;

use crate::{
    api::{Json, Object, StorageClass, VolumeClaim, kind, mark, quantity, short_access_modes},
    apiserver::{
        limit_ranger,
        rules::{Faults, metadata, storage},
        status::Status,
        strategy::{Context, Kind, Strategy},
        table::Row,
    },
};

pub const KIND: Kind = Kind {
    name: kind::CLAIM,
    api_version: "v1",
    plural: "persistentvolumeclaims",
    short_names: "pvc",
    namespaced: true,
    is_in_all: false,
    has_status: true,
    strategy: &Claims,
};

struct Claims;

const REQUEST: &str = "spec.resources.requests.storage";

/// The API server names the fields that changed by a diff of its own Go struct.
fn as_go_prints(spec: &Json) -> String {
    let block = |open: char, lines: Vec<String>, close: char| {
        format!("{open}\n {}\n{close}", lines.join(",\n").replace('\n', "\n "))
    };
    let field = |name: &str, value: String| format!("\"{name}\": {value}");
    let amounts = |map: &Json| match map.entries() {
        [] => "null".to_owned(),
        entries => {
            block('{', entries.iter().map(|(name, amount)| field(name, amount.to_string())).collect(), '}')
        }
    };
    let resources = ["Limits", "Requests"]
        .map(|name| field(name, amounts(spec.get("resources").get(&name.to_lowercase()))));
    let fields = vec![
        field(
            "AccessModes",
            block('[', spec.get("accessModes").items().iter().map(Json::to_string).collect(), ']'),
        ),
        field("Selector", spec.get("selector").to_string()),
        field("Resources", block('{', resources.to_vec(), '}')),
        field("VolumeName", Json::from(spec.get("volumeName").str()).to_string()),
        field("StorageClassName", spec.get("storageClassName").to_string()),
        field("VolumeMode", spec.get("volumeMode").to_string()),
        field("DataSource", spec.get("dataSource").to_string()),
        field("DataSourceRef", spec.get("dataSourceRef").to_string()),
        field("VolumeAttributesClassName", spec.get("volumeAttributesClassName").to_string()),
    ];
    block('{', fields, '}') + "\n"
}

impl Strategy for Claims {
    fn set_defaults(&self, claim: &mut Json) {
        claim.fill("spec.volumeMode", "Filesystem");
    }

    fn admit(&self, claim: &mut Json, old: Option<&Object>, context: Context) -> Result<(), Status> {
        let Some(old) = old.map(VolumeClaim::from) else {
            let default = StorageClass::default_among(context.store.all(kind::STORAGE_CLASS));
            let is_open = VolumeClaim::from(&Object::new(claim.clone())).leaves_class_open();
            claim.fill(
                "spec.storageClassName",
                default.filter(|_| is_open).map(|class| class.key().name.clone()),
            );
            return Ok(());
        };
        let grows = quantity::milli(claim.at(REQUEST)) > quantity::milli(old.request());
        let may_grow = context
            .store
            .get(&old.class_key())
            .is_some_and(|class| StorageClass::from(class).allows_expansion());
        if grows && old.phase() == "Bound" && !may_grow {
            let why = "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc \
                must support resize";
            return Err(context.blame(claim, REQUEST, why));
        }
        Ok(())
    }

    fn prepare_for_create(&self, claim: &mut Json, _context: Context) -> Result<(), Status> {
        storage::protect(claim, mark::CLAIM_PROTECTION);
        claim.set("status", obj! {"phase": "Pending"});
        Ok(())
    }

    fn validate(&self, claim: &Json, faults: &mut Faults) {
        let spec = claim.get("spec");
        if !spec.has("accessModes") {
            faults.required("spec.accessModes", "at least 1 access mode is required");
        }
        metadata::check_selector(faults, "spec.selector", spec.get("selector"));
        storage::check_access_modes(faults, spec);
        if !claim.has(REQUEST) {
            faults.required("spec.resources[storage]", "");
        }
        storage::check_size(faults, "spec.resources[storage]", claim.at(REQUEST));
        storage::check_class_and_mode(faults, spec);
    }

    fn validate_update(&self, claim: &Json, old: &Object, faults: &mut Faults) {
        let is_bound = VolumeClaim::from(old).phase() == "Bound";
        // The binder fills in these two.
        let mut allowed = old.json().clone();
        allowed.fill("spec.volumeName", claim.at("spec.volumeName"));
        allowed.fill("spec.storageClassName", claim.at("spec.storageClassName"));
        if is_bound {
            allowed.set(REQUEST, claim.at(REQUEST));
        }
        if allowed.get("spec") != claim.get("spec") {
            let why = "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims";
            let (before, after) = (as_go_prints(allowed.get("spec")), as_go_prints(claim.get("spec")));
            faults.forbidden(
                "spec",
                &format!("{why}\n{}", TextDiff::from_lines(&before, &after).unified_diff()),
            );
        }
        let [asked, before, capacity] =
            [claim.at(REQUEST), old.at(REQUEST), old.at("status.capacity.storage")].map(quantity::milli);
        if asked < before && asked <= capacity {
            faults.forbidden(REQUEST, "field can not be less than status.capacity");
        }
        faults.immutable(claim.get("spec"), old.spec(), "volumeMode");
    }

    fn admit_once_valid(&self, claim: &Json, context: Context) -> Result<(), Status> {
        limit_ranger::check_claim(claim, context)
    }

    fn columns(&self, object: &Object, row: &mut Row) {
        let claim = VolumeClaim::from(object);
        row.name(object)
            .add("STATUS", &claim.status_word())
            .add("VOLUME", &object.at("spec.volumeName").str());
        row.add("CAPACITY", &claim.capacity())
            .add("ACCESS MODES", &short_access_modes(object.at("status.accessModes")));
        row.storage_classes(&claim).age(object).wide("VOLUMEMODE", &claim.volume_mode().str());
    }
}
