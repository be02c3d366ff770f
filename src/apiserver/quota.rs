//! What a ResourceQuota counts, and when it refuses.

use super::store::Store;
use crate::api::{Json, Resource, container_total, kind, quantity};

/// The part of a container's resources that a quota entry such as `limits.memory` adds up.
fn compute_resource(entry: &str) -> Option<(&str, &str)> {
    match entry.split_once('.') {
        Some((section @ ("requests" | "limits"), resource)) => Some((section, resource)),
        _ => matches!(entry, "cpu" | "memory" | "ephemeral-storage").then_some(("requests", entry)),
    }
}

/// How much of a quota entry one object uses, in thousandths.
fn cost(entry: &str, resource: &Resource, object: &Json) -> i128 {
    let is_pod = resource.id == kind::POD;
    let is_finished = is_pod && matches!(object.at("status.phase").str(), "Succeeded" | "Failed");
    match (entry.strip_prefix("count/"), compute_resource(entry)) {
        (Some(plural), _) => 1000 * i128::from(plural == resource.qualified_plural()),
        _ if is_finished => 0,
        _ if resource.id == kind::CLAIM => cost_of_claim(entry, object),
        (_, Some((section, name))) if is_pod => container_total(object.get("spec"), section, name),
        _ if entry == "services.loadbalancers" => {
            1000 * i128::from(object.at("spec.type").str() == "LoadBalancer")
        }
        _ if entry == "services.nodeports" => {
            1000 * object.at("spec.ports").items().iter().filter(|port| port.has("nodePort")).count() as i128
        }
        _ => 1000 * i128::from(resource.group().is_empty() && resource.plural == entry),
    }
}

/// An entry may be about the claims of one class alone.
fn cost_of_claim(entry: &str, claim: &Json) -> i128 {
    let own_prefix = format!("{}.storageclass.storage.k8s.io/", claim.at("spec.storageClassName").str());
    match entry.strip_prefix(&own_prefix).unwrap_or(entry) {
        "persistentvolumeclaims" => 1000,
        "requests.storage" => quantity::milli(claim.at("spec.resources.requests.storage")),
        _ => 0,
    }
}

fn used(store: &Store, namespace: &str, entry: &str, resource: &Resource) -> i128 {
    store.in_namespace(&resource.id, namespace).map(|object| cost(entry, resource, object)).sum()
}

fn spelt(amount: i128, entry: &str) -> String {
    quantity::format(amount, entry.contains("memory") || entry.ends_with("storage"))
}

/// The `status.used` of a quota.
pub fn usage(store: &Store, quota: &Json) -> Json {
    let namespace = quota.at("metadata.namespace").str();
    let resources: Vec<Resource> =
        store.resources().into_iter().filter(|resource| resource.id != kind::EVENT).collect();
    let total = |entry: &str| resources.iter().map(|resource| used(store, namespace, entry, resource)).sum();
    let entries = quota.at("spec.hard").entries().iter();
    Json::from_entries(entries.map(|(entry, _)| (entry.clone(), spelt(total(entry), entry).into())).collect())
}

/// Why a quota in its namespace refuses a new object.
pub(super) fn refusal(store: &Store, resource: &Resource, object: &Json) -> Option<String> {
    let namespace = object.at("metadata.namespace").str();
    store.in_namespace(kind::QUOTA, namespace).find_map(|quota| {
        let hard = quota.at("spec.hard").entries();
        let unspecified = hard.iter().filter(|_| resource.id == kind::POD).filter_map(|(entry, _)| {
            let (section, name) =
                compute_resource(entry).filter(|(_, name)| matches!(*name, "cpu" | "memory"))?;
            let lacking = object
                .at("spec.containers")
                .items()
                .iter()
                .filter(|c| !c.get("resources").get(section).has(name));
            let names: Vec<&str> = lacking.map(|container| container.get("name").str()).collect();
            (!names.is_empty()).then(|| format!("{entry} for: {}", names.join(",")))
        });
        let unspecified: Vec<String> = unspecified.collect();
        if !unspecified.is_empty() {
            return Some(format!("failed quota: {}: must specify {}", quota.name(), unspecified.join("; ")));
        }
        let exceeded = hard.iter().filter_map(|(entry, limit)| {
            let requested = Some(cost(entry, resource, object)).filter(|requested| *requested > 0)?;
            let amounts = [requested, used(store, namespace, entry, resource), quantity::milli(limit)];
            (amounts[0] + amounts[1] > amounts[2])
                .then(|| amounts.map(|amount| format!("{entry}={}", spelt(amount, entry))))
        });
        let exceeded: Vec<[String; 3]> = exceeded.collect();
        let [requested, used, limited] =
            [0, 1, 2].map(|i| exceeded.iter().map(|row| row[i].as_str()).collect::<Vec<_>>().join(","));
        let name = quota.name();
        (!exceeded.is_empty()).then(|| {
            format!("exceeded quota: {name}, requested: {requested}, used: {used}, limited: {limited}")
        })
    })
}
