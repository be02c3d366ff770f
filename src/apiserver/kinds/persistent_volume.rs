//! PersistentVolumes: storage that exists apart from any pod, and that one claim at a time can have.

use crate::{
    api::{Json, Millis, Object, PersistentVolume, kind, mark, schema::Type, short_access_modes, time},
    apiserver::{
        rules::{Faults, metadata, storage},
        status::Status,
        strategy::{Context, Kind, Strategy},
        table::Row,
    },
};

pub const KIND: Kind = Kind {
    name: kind::VOLUME,
    api_version: "v1",
    plural: "persistentvolumes",
    short_names: "pv",
    namespaced: false,
    is_in_all: false,
    has_status: true,
    strategy: &Volumes,
};

struct Volumes;

const HOST_PATH_TYPES: [&str; 8] =
    ["", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket"];

impl Strategy for Volumes {
    fn set_defaults(&self, volume: &mut Json) {
        volume.fill("spec.persistentVolumeReclaimPolicy", "Retain");
        volume.fill("spec.volumeMode", "Filesystem");
        // Only for a claim does "" differ from saying nothing.
        volume.set("spec.storageClassName", volume.at("spec.storageClassName").clone().omit_empty());
        if volume.has("spec.hostPath") {
            volume.fill("spec.hostPath.type", "");
        }
    }

    fn prepare_for_create(&self, volume: &mut Json, context: Context) -> Result<(), Status> {
        storage::protect(volume, mark::VOLUME_PROTECTION);
        volume.set("status", obj! {"phase": "Pending", "lastPhaseTransitionTime": time::stamp(context.now)});
        Ok(())
    }

    fn validate(&self, volume: &Json, faults: &mut Faults) {
        let spec = volume.get("spec");
        faults.require("spec", spec, "accessModes");
        storage::check_access_modes(faults, spec);
        faults.require("spec", spec, "capacity");
        if !spec.has("capacity.storage") || spec.get("capacity").entries().len() > 1 {
            faults.unsupported("spec.capacity", &spec.get("capacity").to_string(), &["storage"]);
        }
        storage::check_size(faults, "spec.capacity[storage]", spec.at("capacity.storage"));
        faults.one_of("spec", spec, "persistentVolumeReclaimPolicy", &["Delete", "Recycle", "Retain"]);
        if spec.has("nodeAffinity") && !spec.has("nodeAffinity.required") {
            faults.required("spec.nodeAffinity.required", "must specify required node constraints");
        }
        metadata::check_node_selector(faults, "spec.nodeAffinity.required", spec.at("nodeAffinity.required"));
        check_source(faults, spec);
        storage::check_class_and_mode(faults, spec);
    }

    fn validate_update(&self, volume: &Json, old: &Object, faults: &mut Faults) {
        let (spec, old) = (volume.get("spec"), old.spec());
        let sources = [spec, old].map(PersistentVolume::sources).concat();
        if sources.iter().any(|source| spec.get(source) != old.get(source)) {
            faults.forbidden(
                "spec.persistentvolumesource",
                "spec.persistentvolumesource is immutable after creation",
            );
        }
        faults.immutable(spec, old, "volumeMode");
        if old.has("nodeAffinity") && spec.get("nodeAffinity") != old.get("nodeAffinity") {
            let why = "field is immutable, except for updating from beta label to GA";
            faults.invalid("nodeAffinity", spec.get("nodeAffinity"), why);
        }
    }

    fn warnings(&self, volume: &Json, _old: Option<&Object>) -> Vec<String> {
        let warning = "spec.persistentVolumeReclaimPolicy: The Recycle reclaim policy is deprecated. Instead, the \
            recommended approach is to use dynamic provisioning.";
        Vec::from_iter(
            (volume.at("spec.persistentVolumeReclaimPolicy").str() == "Recycle").then(|| warning.to_owned()),
        )
    }

    fn prepare_status(&self, volume: &mut Json, old: &Object, now: Millis) {
        let since = "status.lastPhaseTransitionTime";
        let is_same = volume.at("status.phase") == old.at("status.phase");
        volume.set(since, if is_same { old.at(since).clone() } else { time::stamp(now) });
    }

    fn columns(&self, object: &Object, row: &mut Row) {
        let volume = PersistentVolume::from(object);
        let claim = volume.claim().map(|claim| format!("{}/{}", claim.namespace, claim.name));
        row.name(object).add("CAPACITY", &volume.capacity().get("storage").str());
        row.add("ACCESS MODES", &short_access_modes(volume.access_modes()));
        row.add("RECLAIM POLICY", &volume.reclaim_policy()).add("STATUS", &volume.status_word());
        row.add("CLAIM", &claim.unwrap_or_default()).storage_classes(&volume);
        row.add("REASON", &object.at("status.reason").str())
            .age(object)
            .wide("VOLUMEMODE", &volume.volume_mode().str());
    }
}

fn check_source(faults: &mut Faults, spec: &Json) {
    let sources = PersistentVolume::sources(spec);
    let Some((first, others)) = sources.split_first() else {
        return faults.required("spec", "must specify a volume type");
    };
    let (path, source) = (format!("spec.{first}"), spec.get(first));
    for field in
        Type::named("PersistentVolumeSpec").child(first).fields().iter().rev().filter(|field| field.required)
    {
        faults.require(&path, source, field.name);
    }
    match *first {
        "hostPath" => faults.one_of(&path, source, "type", &HOST_PATH_TYPES),
        "nfs" if !source.get("path").str().starts_with('/') => {
            faults.invalid("spec.nfs.path", &source.get("path").text().into(), "must be an absolute path");
        }
        "local" if !spec.has("nodeAffinity") => {
            faults.required("spec.nodeAffinity", "Local volume requires node affinity")
        }
        _ => {}
    }
    for other in others {
        faults.forbidden(&format!("spec.{other}"), "may not specify more than 1 volume type");
    }
}
