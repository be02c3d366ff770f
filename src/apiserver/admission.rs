//! What the default admission plugins add or refuse, and the allocation of Service addresses.

use super::{ApiError, MAX_OBJECTS, Store, quota, validation::Faults};
use crate::api::{Json, Key, Object, Resource, Taint, kind, names, taint};

const TOKEN_VOLUME: &str = "kube-api-access-";
const MAX_NODES: usize = 1000;

pub fn check_namespace(store: &Store, resource: &Resource, key: &Key) -> Result<(), ApiError> {
    let (Some(namespaces), true) = (Resource::built_in(kind::NAMESPACE), resource.namespaced) else {
        return Ok(());
    };
    match store.get(&Key::global(kind::NAMESPACE, &key.namespace)) {
        None => Err(ApiError::not_found(namespaces, &key.namespace)),
        Some(namespace) if namespace.is_deleting() => {
            let why = format!(
                "unable to create new content in namespace {} because it is being terminated",
                key.namespace
            );
            Err(ApiError::forbidden(resource, &key.name, &why))
        }
        Some(_) => Ok(()),
    }
}

/// Refuses a new object that a quota or Setpoint itself has no room for.
pub fn check_room(store: &Store, resource: &Resource, json: &Json) -> Result<(), ApiError> {
    let refusal = if store.size() - store.count(kind::EVENT) >= MAX_OBJECTS {
        Some(format!("Setpoint simulates at most {MAX_OBJECTS} objects"))
    } else if store.definition(&resource.id).is_some_and(Object::is_deleting) {
        Some("create not allowed while custom resource definition is terminating".into())
    } else if resource.id == kind::NODE && store.count(kind::NODE) >= MAX_NODES {
        Some(format!("Setpoint simulates at most {MAX_NODES} nodes"))
    } else {
        quota::refusal(store, resource, json)
    };
    refusal.map_or(Ok(()), |why| Err(ApiError::forbidden(resource, json.at("metadata.name").str(), &why)))
}

pub fn complete(
    store: &Store,
    resource: &Resource,
    json: &mut Json,
    old: Option<&Object>,
) -> Result<(), ApiError> {
    match (&*resource.id, old) {
        (kind::POD, None) => complete_pod(json),
        (kind::NAMESPACE, Some(old)) => json.set("spec.finalizers", old.at("spec.finalizers")),
        (kind::CRD, None)
            if Resource::defined_by(json)
                .and_then(|new| store.definition(&new.id))
                .is_some_and(|other| other.name() != json.at("metadata.name").str()) =>
        {
            return Err(ApiError::forbidden(
                resource,
                json.at("metadata.name").str(),
                "another definition in its group has that kind",
            ));
        }
        (kind::DAEMON_SET, _) => count_templates(json, old),
        (kind::SERVICE, _) => return allocate_addresses(store, resource, json, old),
        _ => {}
    }
    Ok(())
}

fn count_templates(json: &mut Json, old: Option<&Object>) {
    const GENERATION: &str = "deprecated.daemonset.template.generation";
    let before: i64 = old.and_then(|old| old.annotation(GENERATION).parse().ok()).unwrap_or(0);
    let is_new = old.is_none_or(|old| old.at("spec.template") != json.at("spec.template"));
    let count = before.saturating_add(is_new.into()).to_string();
    json.set("metadata.annotations", json.at("metadata.annotations").with_entry(GENERATION, count));
}

/// The parts that admission gives to every pod, built once and shared.
struct PodParts {
    tolerations: [(Taint, Json); 2],
    token: Json,
    fields: Json,
}

thread_local! {
    static POD_PARTS: PodParts = PodParts {
        tolerations: [taint::NOT_READY, taint::UNREACHABLE].map(|key| {
            let toleration = obj! {"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300};
            (Taint::new(key, "NoExecute"), toleration)
        }),
        token: obj! {
            "defaultMode": 0o644,
            "sources": list![
                obj! {"serviceAccountToken": obj! {"expirationSeconds": 3607, "path": "token"}},
                obj! {"configMap": obj! {"name": "kube-root-ca.crt", "items": list![obj! {"key": "ca.crt", "path": "ca.crt"}]}},
                obj! {"downwardAPI": obj! {"items": list![
                    obj! {"path": "namespace", "fieldRef": obj! {"apiVersion": "v1", "fieldPath": "metadata.namespace"}}
                ]}},
            ],
        },
        fields: obj! {"priority": 0, "preemptionPolicy": "PreemptLowerPriority", "serviceAccountName": "default"},
    };
}

fn complete_pod(pod: &mut Json) {
    let volume = Json::from(format!(
        "{TOKEN_VOLUME}{}",
        names::suffix(names::hash(pod.at("metadata.uid").str(), 0), 5)
    ));
    POD_PARTS.with(|parts| {
        let mut spec = parts.fields.merged(pod.get("spec"));
        spec.set("serviceAccount", spec.get("serviceAccountName").clone());
        for (taint, toleration) in &parts.tolerations {
            if !spec.get("tolerations").items().iter().any(|own| taint.is_tolerated_by(own)) {
                spec.set("tolerations", spec.get("tolerations").appended(toleration.clone()));
            }
        }
        let has_token = spec
            .get("volumes")
            .items()
            .iter()
            .any(|volume| volume.get("name").str().starts_with(TOKEN_VOLUME));
        if !has_token && *spec.get("automountServiceAccountToken") != Json::Bool(false) {
            spec.set(
                "volumes",
                spec.get("volumes").appended(obj! {"name": &volume, "projected": &parts.token}),
            );
            let path = crate::api::Text::Fixed("/var/run/secrets/kubernetes.io/serviceaccount");
            let mount = obj! {"name": &volume, "mountPath": path, "readOnly": true};
            for list in ["containers", "initContainers"] {
                spec.edit_each(list, &mut |c| {
                    c.set("volumeMounts", c.get("volumeMounts").appended(mount.clone()))
                });
            }
        }
        pod.set("spec", spec);
    });
}

fn allocate_addresses(
    store: &Store,
    resource: &Resource,
    json: &mut Json,
    old: Option<&Object>,
) -> Result<(), ApiError> {
    let (key, mut faults) = (Key::of(json), Faults::default());
    let others: Vec<&Object> = store.all(kind::SERVICE).filter(|other| *other.key() != key).collect();
    let seed = names::hash(json.at("metadata.uid").str(), 0);
    let before = old.map_or(Json::NULL, |old| old.get("spec"));
    let exposure = json.at("spec.type").text();

    if exposure != "ExternalName" {
        let is_taken =
            |ip: &str| ip != "None" && others.iter().any(|other| other.at("spec.clusterIP").str() == ip);
        let mut candidates = (0..1 << 16)
            .map(|step| seed.wrapping_add(step))
            .map(|n| format!("10.96.{}.{}", n / 254 % 255 + 1, n % 254 + 1));
        json.fill("spec.clusterIP", before.get("clusterIP"));
        json.fill("spec.clusterIP", candidates.find(|ip| !is_taken(ip)));
        let ip = json.at("spec.clusterIP").clone();
        let problem = match ip.str() {
            ip if is_taken(ip) => "provided IP is already allocated",
            ip if ip == "None"
                || ip
                    .parse::<std::net::Ipv4Addr>()
                    .is_ok_and(|address| address.octets()[..2] == [10, 96]) =>
            {
                ""
            }
            _ => "the provided network does not match the current range",
        };
        if !problem.is_empty() {
            faults.invalid(
                "spec.clusterIPs",
                &list![&ip],
                &format!("failed to allocate IP {}: {problem}", ip.str()),
            );
        }
        json.set("spec.clusterIPs", list![ip]);
    }

    let node_ports = |spec: &Json| {
        spec.get("ports").items().iter().filter_map(|port| port.get("nodePort").int()).collect::<Vec<_>>()
    };
    let taken: Vec<i64> = others.iter().flat_map(|other| node_ports(other.get("spec"))).collect();
    let mut own = node_ports(json.get("spec"));
    let is_exposed = matches!(&*exposure, "NodePort" | "LoadBalancer");
    let mut index = 0;
    json.edit_each("spec.ports", &mut |port| {
        let earlier = before.get("ports").item_with("name", port.get("name").str()).get("nodePort");
        let path = format!("spec.ports[{index}].nodePort");
        index += 1;
        match port.get("nodePort").int() {
            Some(_) if !is_exposed && port.get("nodePort") == earlier => port.remove("nodePort"),
            Some(_) if !is_exposed => faults.forbidden(&path, "may not be used when `type` is 'ClusterIP'"),
            Some(number) if !(30_000..=32_767).contains(&number) => {
                let why = "provided port is not in the valid range. The range of valid ports is 30000-32767";
                faults.invalid(&path, port.get("nodePort"), why);
            }
            Some(number) if taken.contains(&number) => {
                faults.invalid(&path, port.get("nodePort"), "provided port is already allocated")
            }
            None if is_exposed => {
                let mut candidates = (0..2768).map(|step| 30_000 + ((seed >> 20) as i64 + step) % 2768);
                let number =
                    earlier.int().or_else(|| candidates.find(|n| !taken.contains(n) && !own.contains(n)));
                own.extend(number);
                port.set("nodePort", number);
            }
            _ => {}
        }
    });
    if !is_exposed {
        json.remove("spec.externalTrafficPolicy");
    }
    faults.into_result(resource, &key.name)
}
