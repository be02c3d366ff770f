//! In `kubectl describe`, where a container's variables and a pod's volumes come from.

use super::sheet::{Sheet, capitalised};
use crate::{
    api::{Json, quantity},
    apiserver::table::or_none,
};

fn is_optional(source: &Json) -> bool {
    source.get("optional").is_true()
}

/// One line of `Environment Variables from`.
pub fn env_source(source: &Json) -> String {
    let (kind, reference) = match source.find("secretRef") {
        Some(secret) => ("Secret", secret),
        None => ("ConfigMap", source.get("configMapRef")),
    };
    let prefix =
        source.find("prefix").map_or(String::new(), |prefix| format!(" with prefix '{}'", prefix.str()));
    format!("{}\t{kind}{prefix}\tOptional: {}", reference.get("name").str(), is_optional(reference))
}

/// One line of `Environment`. `pod` is null for a template, which has no fields to show yet.
pub fn variable(variable: &Json, container: &Json, pod: &Json) -> String {
    let value = match variable.get("valueFrom").entries().first() {
        None => variable.get("value").str().replace('\n', "\n      \t"),
        Some((source, reference)) => {
            let (key, name, optional) =
                (reference.get("key").str(), reference.get("name").str(), is_optional(reference));
            match &**source {
                "fieldRef" => field_value(reference, pod),
                "resourceFieldRef" => resource_value(reference, container),
                "secretKeyRef" => {
                    format!("<set to the key '{key}' in secret '{name}'>\tOptional: {optional}")
                }
                "configMapKeyRef" => {
                    format!("<set to the key '{key}' of config map '{name}'>\tOptional: {optional}")
                }
                _ => reference.plain(),
            }
        }
    };
    format!("{}:\t{value}", variable.get("name").str())
}

/// kubectl looks up only the pod's metadata.
fn field_value(reference: &Json, pod: &Json) -> String {
    let path = reference.get("fieldPath").str();
    let value = if path.starts_with("metadata.") { pod.at(path).str() } else { "" };
    format!("{value} ({}:{path})", reference.get("apiVersion").str())
}

fn resource_value(reference: &Json, container: &Json) -> String {
    let resource = reference.get("resource").str();
    let amount = quantity::milli(container.get("resources").at(resource)).unsigned_abs();
    let divisor =
        Some(quantity::milli(reference.get("divisor")).unsigned_abs()).filter(|divisor| *divisor > 0);
    match amount.div_ceil(divisor.unwrap_or(1000)) {
        0 if matches!(resource, "limits.cpu" | "limits.memory") => format!("node allocatable ({resource})"),
        value => format!("{value} ({resource})"),
    }
}

pub fn volume(sheet: &mut Sheet, volume: &Json) {
    if let Some((field, settings)) = volume.entries().iter().find(|(key, _)| *key != "name") {
        source(sheet, field, settings);
    }
}

/// Where the files of a pod's volume, or of a PersistentVolume, are.
pub fn source(sheet: &mut Sheet, source: &str, settings: &Json) {
    let text = |field: &str| settings.get(field).plain();
    let (of_type, fields) = match source {
        "emptyDir" => {
            let limit = settings.find("sizeLimit").map_or("<unset>".to_owned(), Json::plain);
            (
                "EmptyDir (a temporary directory that shares a pod's lifetime)",
                vec![("Medium", text("medium")), ("SizeLimit", limit)],
            )
        }
        "hostPath" => (
            "HostPath (bare host directory volume)",
            vec![("Path", text("path")), ("HostPathType", text("type"))],
        ),
        "local" => (
            "LocalVolume (a persistent volume backed by local storage on a node)",
            vec![("Path", text("path"))],
        ),
        "nfs" => (
            "NFS (an NFS mount that lasts the lifetime of a pod)",
            vec![
                ("Server", text("server")),
                ("Path", text("path")),
                ("ReadOnly", settings.has("readOnly").to_string()),
            ],
        ),
        "configMap" => (
            "ConfigMap (a volume populated by a ConfigMap)",
            vec![("Name", text("name")), ("Optional", is_optional(settings).to_string())],
        ),
        "secret" => (
            "Secret (a volume populated by a Secret)",
            vec![("SecretName", text("secretName")), ("Optional", is_optional(settings).to_string())],
        ),
        "persistentVolumeClaim" => (
            "PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)",
            vec![
                ("ClaimName", text("claimName")),
                ("ReadOnly", settings.get("readOnly").is_true().to_string()),
            ],
        ),
        "projected" => (
            "Projected (a volume that contains injected data from multiple sources)",
            settings.get("sources").items().iter().flat_map(projected).collect(),
        ),
        "downwardAPI" => return downward_api(sheet, settings),
        _ => return other(sheet, source, settings),
    };
    sheet.field("    Type", &of_type);
    for (label, value) in fields {
        sheet.field(&format!("    {label}"), &value);
    }
}

fn projected(source: &Json) -> Vec<(&'static str, String)> {
    let Some((of, settings)) = source.entries().first() else { return Vec::new() };
    let named =
        |label| vec![(label, settings.get("name").plain()), ("Optional", is_optional(settings).to_string())];
    match &**of {
        "secret" => named("SecretName"),
        "configMap" => named("ConfigMapName"),
        "downwardAPI" => vec![("DownwardAPI", "true".to_owned())],
        "serviceAccountToken" => vec![("TokenExpirationSeconds", settings.get("expirationSeconds").plain())],
        _ => Vec::new(),
    }
}

fn downward_api(sheet: &mut Sheet, settings: &Json) {
    sheet
        .field("    Type", &"DownwardAPI (a volume populated by information about the pod)")
        .line("    Items:");
    for item in settings.get("items").items() {
        let source = item.get("fieldRef").find("fieldPath").unwrap_or(item.at("resourceFieldRef.resource"));
        sheet.line(&format!("      {} -> {}", source.str(), item.get("path").str()));
    }
}

fn other(sheet: &mut Sheet, source: &str, settings: &Json) {
    sheet.field("    Type", &capitalised(source));
    for (key, value) in settings.entries() {
        sheet.field(&format!("    {}", capitalised(key)), &or_none(&value.plain()));
    }
}
