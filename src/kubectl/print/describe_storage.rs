//! `kubectl describe` of volumes, claims and storage classes.

use super::{describe_scaling::in_one_line, describe_sources, sheet::Sheet};
use crate::{
    api::{
        Json, PersistentVolume, Pod, Storage, StorageClass, VolumeClaim, jsonpath::in_go_syntax, kind,
        short_access_modes, time,
    },
    apiserver::Client,
};

fn status(object: &Storage, client: Client) -> String {
    match time::read(object.at("metadata.deletionTimestamp")) {
        Some(since) => format!("Terminating (lasts {})", time::age(client.now() - since)),
        None => object.phase().to_owned(),
    }
}

fn finalizers(object: &Storage) -> String {
    in_go_syntax(&object.finalizers().items().to_vec().into())
}

/// One line for each requirement, as in `zone in [a, b]`.
fn terms(sheet: &mut Sheet, indent: &str, terms: &Json, list: &str) {
    let worded = |requirement: &Json| {
        let operator = requirement.find("operator").map_or("in", Json::str).to_ascii_lowercase();
        let values: Vec<&str> = requirement.get("values").items().iter().map(Json::str).collect();
        let values = if values.is_empty() { String::new() } else { format!(" [{}]", values.join(", ")) };
        format!("{} {operator}{values}", requirement.get("key").str())
    };
    for (index, term) in terms.items().iter().enumerate() {
        sheet.lines(&format!("{indent}Term {index}"), term.get(list).items().iter().map(worded).collect());
    }
}

pub fn volume<'a>(sheet: &'a mut Sheet, volume: &PersistentVolume, client: Client) -> &'a mut Sheet {
    sheet
        .metadata(volume)
        .field("Finalizers", &finalizers(volume))
        .field("StorageClass", &volume.class_name());
    let claim = volume.claim().map(|claim| format!("{}/{}", claim.namespace, claim.name));
    sheet.field("Status", &status(volume, client)).field("Claim", &claim.unwrap_or_default());
    sheet
        .field("Reclaim Policy", &volume.reclaim_policy())
        .field("Access Modes", &short_access_modes(volume.access_modes()));
    sheet
        .field("VolumeMode", &volume.volume_mode().str())
        .field("Capacity", &volume.capacity().get("storage").str());
    let affinity = volume.at("spec.nodeAffinity.required.nodeSelectorTerms");
    sheet.line(if affinity.is_null() {
        "Node Affinity:\t<none>"
    } else {
        "Node Affinity:\t\n  Required Terms:\t"
    });
    terms(sheet, "    ", affinity, "matchExpressions");
    sheet.field("Message", &volume.at("status.message").str()).line("Source:");
    for field in PersistentVolume::sources(volume.spec()) {
        describe_sources::source(sheet, field, volume.spec().get(field));
    }
    sheet
}

pub fn claim<'a>(sheet: &'a mut Sheet, claim: &VolumeClaim, client: Client) -> &'a mut Sheet {
    sheet.field("StorageClass", &claim.class_name()).field("Status", &status(claim, client));
    sheet
        .field("Volume", &claim.at("spec.volumeName").str())
        .metadata(claim)
        .field("Finalizers", &finalizers(claim));
    sheet
        .field("Capacity", &claim.capacity())
        .field("Access Modes", &short_access_modes(claim.at("status.accessModes")));
    let pods = client.list(kind::POD, claim.namespace()).into_iter().map(Pod);
    let users = pods.filter(|pod| pod.claims().any(|own| own == *claim.key()));
    sheet
        .field("VolumeMode", &claim.volume_mode().str())
        .lines("Used By", users.map(|pod| pod.name().to_owned()).collect())
}

pub fn class<'a>(sheet: &'a mut Sheet, class: &StorageClass) -> &'a mut Sheet {
    sheet.field("IsDefaultClass", &if class.is_default() { "Yes" } else { "No" });
    sheet.field("Annotations", &in_one_line(class.annotations())).field("Provisioner", &class.provisioner());
    let expansion = class
        .find("allowVolumeExpansion")
        .map_or("<unset>", |is_on| if is_on.is_true() { "True" } else { "False" });
    sheet
        .field("Parameters", &in_one_line(class.get("parameters")))
        .field("AllowVolumeExpansion", &expansion);
    sheet.line(if class.has("mountOptions") { "MountOptions:" } else { "MountOptions:\t<none>" });
    for option in class.get("mountOptions").items() {
        sheet.line(&format!("  {}", option.str()));
    }
    sheet
        .field("ReclaimPolicy", &class.reclaim_policy())
        .optional("VolumeBindingMode", class.get("volumeBindingMode"));
    if class.has("allowedTopologies") {
        terms(
            sheet.line("AllowedTopologies:\t"),
            "  ",
            class.get("allowedTopologies"),
            "matchLabelExpressions",
        );
    }
    sheet
}
