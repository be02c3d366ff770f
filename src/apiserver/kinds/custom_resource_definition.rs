//! CustomResourceDefinitions: each adds a kind, which `custom_resource.rs` then serves.

use crate::{
    api::{Json, Object, Resource, condition, kind, names},
    apiserver::{
        rules::{Faults, openapi},
        status::Status,
        strategy::{Context, Kind, Strategy},
        table::Row,
    },
};

pub const KIND: Kind = Kind {
    name: kind::CRD,
    api_version: "apiextensions.k8s.io/v1",
    plural: "customresourcedefinitions",
    short_names: "crd,crds",
    namespaced: false,
    is_in_all: false,
    has_status: true,
    strategy: &Definitions,
};

struct Definitions;

/// Holds a deleted definition until its resources are gone.
pub const CLEANUP_FINALIZER: &str = "customresourcecleanup.apiextensions.k8s.io";

impl Strategy for Definitions {
    fn set_defaults(&self, crd: &mut Json) {
        let kind = crd.at("spec.names.kind").text();
        crd.fill("spec.names.singular", kind.to_ascii_lowercase());
        crd.fill("spec.names.listKind", format!("{kind}List"));
        crd.fill("spec.conversion.strategy", "None");
    }

    /// Kubernetes establishes a definition a moment after it is created. Here it is served at once.
    fn prepare_for_create(&self, crd: &mut Json, context: Context) -> Result<(), Status> {
        let defined = Resource::defined_by(crd);
        let namesake = defined.as_ref().and_then(|new| context.store.definition(&new.id));
        if namesake.is_some_and(|other| other.name() != crd.at("metadata.name").str()) {
            return Err(context.forbid(crd, "another definition in its group has that kind"));
        }
        let stored = defined.map(|resource| list![resource.version()]);
        let mut status = obj! {"acceptedNames": crd.at("spec.names"), "storedVersions": stored};
        for (name, reason, message) in [
            ("NamesAccepted", "NoConflicts", "no conflicts found"),
            ("Established", "InitialNamesAccepted", "the initial names have been accepted"),
        ] {
            condition::set(&mut status, condition::new(name, true, reason, message), context.now);
        }
        crd.set("status", status);
        Ok(())
    }

    /// New names, too, are accepted at once.
    fn prepare_for_update(&self, crd: &mut Json, _old: &Object, _context: Context) -> Result<(), Status> {
        crd.set("status.acceptedNames", crd.at("spec.names").clone());
        Ok(())
    }

    fn needs_finalizer_domains(&self) -> bool {
        false
    }

    fn validate(&self, crd: &Json, faults: &mut Faults) {
        let (spec, name) = (crd.get("spec"), crd.at("metadata.name"));
        if name.str() != format!("{}.{}", spec.at("names.plural").str(), spec.get("group").str()) {
            faults.invalid("metadata.name", name, "must be spec.names.plural+\".\"+spec.group");
        }
        if faults.require("spec", spec, "group") && !spec.get("group").str().contains('.') {
            faults.invalid("spec.group", spec.get("group"), "should be a domain with at least one dot");
        }
        faults.require("spec", spec, "scope");
        faults.one_of("spec", spec, "scope", &["Cluster", "Namespaced"]);
        for field in ["plural", "kind"] {
            if faults.require("spec.names", spec.get("names"), field) {
                let word = spec.get("names").get(field).str().to_ascii_lowercase();
                faults.syntax(&format!("spec.names.{field}"), &word, names::service_name);
            }
        }
        if faults.is_for_write() {
            for list in ["names.shortNames", "names.categories"] {
                faults.each(&format!("spec.{list}"), spec.at(list), &mut |faults, path, name| {
                    faults.syntax(path, name.str(), names::service_name);
                });
            }
        }
        check_versions(faults, spec.get("versions"));
    }

    fn validate_update(&self, crd: &Json, old: &Object, faults: &mut Faults) {
        faults.immutable(crd, old, "spec.scope");
        faults.immutable(crd, old, "spec.names.kind");
        let version = |crd: &Json| Resource::defined_by(crd).map(|resource| resource.api_version);
        if version(crd).is_some() && version(old) != version(crd) {
            faults.forbidden("spec.versions", "Setpoint does not simulate a change of the storage version");
        }
    }

    fn has_generation(&self) -> bool {
        true
    }

    fn prepare_for_delete(&self, crd: &mut Json, old: &Object, _context: Context) -> Result<(), Status> {
        if !old.is_deleting() {
            crd.push("metadata.finalizers", CLEANUP_FINALIZER);
        }
        Ok(())
    }

    fn columns(&self, crd: &Object, row: &mut Row) {
        row.name(crd).created_at(crd);
    }
}

fn check_versions(faults: &mut Faults, versions: &Json) {
    if versions.items().iter().filter(|version| version.get("storage").is_true()).count() != 1 {
        faults.add(
            "spec.versions",
            "Invalid value: must have exactly one version marked as storage version".into(),
        );
    }
    faults.each("spec.versions", versions, &mut |faults, path, version| {
        faults.syntax(&format!("{path}.name"), version.get("name").str(), names::service_name);
        match version.at("schema.openAPIV3Schema") {
            Json::Null => faults.required(&format!("{path}.schema.openAPIV3Schema"), ""),
            schema => openapi::check_structure(faults, "spec.validation.openAPIV3Schema", schema),
        }
        let Some(scale) = version.get("subresources").find("scale").filter(|_| faults.is_for_write()) else {
            return;
        };
        for (field, under) in [("specReplicasPath", ".spec"), ("statusReplicasPath", ".status")] {
            let is_given = faults.require("spec.subresources.scale", scale, field);
            if is_given && !scale.get(field).str().starts_with(&format!("{under}.")) {
                let why = format!("should be a json path under {under}");
                faults.invalid(&format!("spec.subresources.scale.{field}"), scale.get(field), &why);
            }
        }
    });
}
