//! Pods. Admission gives each its account, its token and its patience with a lost node, and little changes afterwards.

use super::priority_class::give_priority;
use crate::{
    api::{
        Fault, Json, Key, Object, Pod, Problem, TOKEN_VOLUME, Taint, Text, Toleration, condition,
        container_total, kind, names, taint, time,
    },
    apiserver::{
        limit_ranger,
        request::Subresource,
        rules::{Faults, placement, pod_defaults, pod_spec, pod_warnings},
        status::Status,
        strategy::{Context, Kind, Strategy},
        table::{Row, or_none},
    },
};

pub const KIND: Kind = Kind {
    name: kind::POD,
    api_version: "v1",
    plural: "pods",
    short_names: "po",
    namespaced: true,
    is_in_all: true,
    has_status: true,
    strategy: &Pods,
};

struct Pods;

const CONTAINER_LISTS: [&str; 2] = ["containers", "initContainers"];
const TOKEN_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

// What every pod is given is built once, so that all share it in memory.
thread_local! {
    static DEFAULT_TOLERATIONS: [(Taint, Json); 2] = [taint::NOT_READY, taint::UNREACHABLE].map(|key| {
        let toleration = obj! {"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300};
        (Taint::new(key, "NoExecute"), toleration)
    });
    static TOKEN: Json = token_projection();
}

impl Strategy for Pods {
    fn set_defaults(&self, pod: &mut Json) {
        pod.edit("spec", &mut |spec| {
            pod_defaults::set(spec);
            spec.fill("enableServiceLinks", true);
            for list in CONTAINER_LISTS {
                spec.edit_each(list, &mut request_what_is_limited);
            }
            if spec.has("hostNetwork") {
                let open_on_host =
                    &mut |port: &mut Json| port.fill("hostPort", port.get("containerPort").clone());
                spec.edit_each("containers", &mut |container| container.edit_each("ports", open_on_host));
            }
        });
    }

    fn admit(&self, pod: &mut Json, old: Option<&Object>, context: Context) -> Result<(), Status> {
        if old.is_none() {
            limit_ranger::fill_in(pod, context);
        }
        let mut spec = pod.get("spec").clone();
        tolerate_a_lost_node(&mut spec);
        if old.is_none() {
            give_priority(pod, &mut spec, context)?;
            run_as_service_account(pod, &mut spec, context)?;
        }
        pod.set("spec", spec);
        Ok(())
    }

    fn prepare_for_create(&self, pod: &mut Json, _context: Context) -> Result<(), Status> {
        let mut status =
            obj! {"phase": Text::Fixed("Pending"), "qosClass": Text::Fixed(qos_class(pod.get("spec")))};
        if pod.has("spec.schedulingGates") {
            let message = "Scheduling is blocked due to non-empty scheduling gates";
            status.push("conditions", condition::new("PodScheduled", false, "SchedulingGated", message));
        }
        pod.set("status", status);
        placement::merge_label_keys(pod);
        Ok(())
    }

    fn validate(&self, pod: &Json, faults: &mut Faults) {
        pod_spec::check(faults, "spec", pod.get("spec"));
        if pod.has("spec.nodeName") && pod.has("spec.schedulingGates") && faults.is_for_write() {
            faults.forbidden("spec.nodeName", "cannot be set until all schedulingGates have been cleared");
        }
        faults.each("spec.containers", pod.at("spec.containers"), &mut |faults, path, container| {
            let image = container.get("image");
            if image.str() != image.str().trim() {
                faults.invalid(
                    &format!("{path}.image"),
                    image,
                    "must not have leading or trailing whitespace",
                );
            }
        });
    }

    fn validate_update(&self, pod: &Json, old: &Object, faults: &mut Faults) {
        let (spec, old) = (pod.get("spec"), old.spec());
        if old.get("containers").items().len() != spec.get("containers").items().len() {
            return faults.forbidden("spec.containers", "pod updates may not add or remove containers");
        }
        check_deadline_comes_no_later(faults, spec, old);
        check_no_gate_is_added(faults, spec, old);
        if fixed_part(old) != fixed_part(&without_narrowing(spec, old)) {
            let why = "pod updates may not change fields other than `spec.containers[*].image`,\
                `spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to \
                existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was \
                previously negative)";
            faults.forbidden("spec", why);
        }
        let timeless = |toleration: &Json| toleration.with("tolerationSeconds", Json::Null);
        let kept: Vec<Json> = spec.get("tolerations").items().iter().map(timeless).collect();
        if !old.get("tolerations").items().iter().all(|toleration| kept.contains(&timeless(toleration))) {
            let why = "existing toleration can not be modified except its tolerationSeconds";
            faults.forbidden("spec.tolerations", why);
        }
    }

    fn admit_once_valid(&self, pod: &Json, context: Context) -> Result<(), Status> {
        limit_ranger::check_pod(pod, context)
    }

    fn warnings(&self, pod: &Json, old: Option<&Object>) -> Vec<String> {
        if old.is_some() {
            return Vec::new();
        }
        let of_name = pod_warnings::of_name(pod, "the Pod's hostname");
        of_name.into_iter().chain(pod_warnings::of_pod_spec(pod)).collect()
    }

    fn has_generation(&self) -> bool {
        true
    }

    fn write_subresource(
        &self,
        of: Subresource,
        body: &Json,
        old: &Object,
        context: Context,
    ) -> Result<Json, Status> {
        let pod = Pod::from(old);
        match of {
            Subresource::Binding if pod.is_scheduled() || pod.is_deleting() => {
                let why = format!("pod {} is already assigned to a node or being deleted", pod.name());
                Err(Status::conflict(context.resource, pod.name(), &why))
            }
            Subresource::Binding => {
                let status = pod.status_with(condition::new("PodScheduled", true, "", ""), context.now);
                Ok(pod.with("spec.nodeName", body.at("target.name")).with("status", status))
            }
            Subresource::Eviction => {
                let why = condition::new(
                    "DisruptionTarget",
                    true,
                    "EvictionByEvictionAPI",
                    "Eviction API: evicting",
                );
                Ok(pod.with("status", pod.status_with(why, context.now)))
            }
            _ => Err(Status::no_such_path()),
        }
    }

    /// Only a pod with a kubelet and with containers to stop has anything to wait for.
    fn grace_seconds(&self, object: &Object, asked: Option<i64>) -> i64 {
        let pod = Pod::from(object);
        if !pod.is_scheduled() || pod.is_finished() {
            return 0;
        }
        asked.unwrap_or(pod.at("spec.terminationGracePeriodSeconds").count()).clamp(0, i32::MAX.into())
    }

    fn selectable_fields(&self) -> &'static [&'static str] {
        &[
            "spec.hostNetwork",
            "spec.nodeName",
            "spec.restartPolicy",
            "spec.schedulerName",
            "spec.serviceAccountName",
            "status.phase",
            "status.podIP",
        ]
    }

    fn selected_value(&self, pod: &Object, field: &str) -> String {
        match field {
            "spec.hostNetwork" => pod.at(field).is_true().to_string(),
            _ => pod.at(field).plain(),
        }
    }

    fn columns(&self, object: &Object, row: &mut Row) {
        let pod = Pod::from(object);
        let statuses = pod.counted_statuses();
        let lasting = || pod.all_containers().filter(|spec| !spec.is_init || spec.is_sidecar());
        let ready = lasting().filter(|spec| pod.status_of(*spec).get("ready").is_true()).count();
        let exits =
            statuses.iter().filter_map(|status| time::read(status.at("lastState.terminated.finishedAt")));
        let restarts = match (pod.restarts(), exits.max()) {
            (count @ 1.., Some(last_exit)) => format!("{count} ({} ago)", time::age(row.now - last_exit)),
            (count, _) => count.to_string(),
        };
        row.name(&pod).add("READY", &format!("{ready}/{}", lasting().count()));
        row.add("STATUS", &pod.status_word()).add("RESTARTS", &restarts).age(&pod);
        row.wide("IP", &or_none(pod.ip())).wide("NODE", &or_none(pod.node()));
        let gates: Vec<bool> = pod.readiness_gates().map(|gate| pod.condition(gate).holds()).collect();
        let open = gates.iter().filter(|holds| **holds).count();
        let gates = if gates.is_empty() { String::new() } else { format!("{open}/{}", gates.len()) };
        row.wide("NOMINATED NODE", &or_none(pod.nominated_node())).wide("READINESS GATES", &or_none(&gates));
    }
}

fn request_what_is_limited(container: &mut Json) {
    let limits = container.at("resources.limits").clone();
    if !limits.is_empty() {
        container.edit("resources.requests", &mut |requests| requests.fill_all(&limits));
    }
}

/// This is where the five minutes between a node's loss and its pods' eviction come from.
fn tolerate_a_lost_node(spec: &mut Json) {
    DEFAULT_TOLERATIONS.with(|defaults| {
        for (taint, toleration) in defaults {
            if !spec.get("tolerations").items().iter().any(|own| Toleration(own).tolerates(taint)) {
                spec.push("tolerations", toleration);
            }
        }
    });
}

fn run_as_service_account(pod: &Json, spec: &mut Json, context: Context) -> Result<(), Status> {
    spec.fill("serviceAccountName", spec.get("serviceAccount").clone());
    spec.fill("serviceAccountName", Text::Fixed("default"));
    let (namespace, name) = (pod.at("metadata.namespace").str(), spec.get("serviceAccountName").text());
    spec.set("serviceAccount", &name);

    let account = match context.store.get(&Key::new(kind::SERVICE_ACCOUNT, namespace, &name)) {
        Some(account) => account.json(),
        // Kubernetes waits a moment for the default account of a new namespace. A request here cannot wait.
        None if name == "default" => Json::NULL,
        None => {
            let missing = format!("serviceaccount \"{name}\" not found");
            let why = format!("error looking up service account {namespace}/{name}: {missing}");
            let blamed = Fault { path: "spec.serviceAccountName".into(), problem: Problem::Rule(missing) };
            return Err(Status { faults: vec![blamed], ..context.forbid(pod, &why) });
        }
    };
    spec.fill("imagePullSecrets", account.get("imagePullSecrets"));
    let automount =
        spec.find("automountServiceAccountToken").unwrap_or(account.get("automountServiceAccountToken"));
    let has_token =
        spec.get("volumes").items().iter().any(|volume| volume.get("name").str().starts_with(TOKEN_VOLUME));
    if *automount != Json::Bool(false) && !has_token {
        let seed = names::hash(pod.at("metadata.name").str(), context.store.count(kind::POD) as u64);
        mount_token(spec, format!("{TOKEN_VOLUME}{}", names::suffix(seed, 5)).into());
    }
    Ok(())
}

fn mount_token(spec: &mut Json, volume: Text) {
    spec.push("volumes", obj! {"name": &volume, "projected": TOKEN.with(Json::clone)});
    let mount = obj! {"name": &volume, "mountPath": Text::Fixed(TOKEN_PATH), "readOnly": true};
    for list in CONTAINER_LISTS {
        spec.edit_each(list, &mut |container| {
            if container.get("volumeMounts").item_with("mountPath", TOKEN_PATH).is_null() {
                container.push("volumeMounts", &mount);
            }
        });
    }
}

fn token_projection() -> Json {
    let token = obj! {"expirationSeconds": 3607, "path": "token"};
    let certificate =
        obj! {"name": "kube-root-ca.crt", "items": list![obj! {"key": "ca.crt", "path": "ca.crt"}]};
    let namespace =
        obj! {"path": "namespace", "fieldRef": obj! {"apiVersion": "v1", "fieldPath": "metadata.namespace"}};
    let sources = list![
        obj! {"serviceAccountToken": token},
        obj! {"configMap": certificate},
        obj! {"downwardAPI": obj! {"items": list![namespace]}},
    ];
    obj! {"defaultMode": 0o644, "sources": sources}
}

fn check_deadline_comes_no_later(faults: &mut Faults, spec: &Json, old: &Json) {
    let Some(before) = old.get("activeDeadlineSeconds").int() else { return };
    let deadline = spec.get("activeDeadlineSeconds");
    let why = match deadline.int() {
        None => "must not update from a positive integer to nil value",
        Some(seconds) if seconds > before => "must be less than or equal to previous value",
        Some(_) => return,
    };
    faults.invalid("spec.activeDeadlineSeconds", deadline, why);
}

fn check_no_gate_is_added(faults: &mut Faults, spec: &Json, old: &Json) {
    faults.each("spec.schedulingGates", spec.get("schedulingGates"), &mut |faults, path, gate| {
        let name = gate.get("name").str();
        if old.get("schedulingGates").item_with("name", name).is_null() {
            let why = format!("only deletion is allowed, but found new scheduling gate '{name}'");
            faults.forbidden(&format!("{path}.name"), &why);
        }
    });
}

/// While a pod is gated, its node selector may gain entries. This takes them out again.
fn without_narrowing(spec: &Json, old: &Json) -> Json {
    let (selector, old_selector) = (spec.get("nodeSelector"), old.get("nodeSelector"));
    let keeps_all = old_selector.entries().iter().all(|(key, value)| selector.get(key) == value);
    if old.has("schedulingGates") && keeps_all {
        spec.with("nodeSelector", old_selector)
    } else {
        spec.clone()
    }
}

/// The spec without the few fields that an update may change.
fn fixed_part(spec: &Json) -> Json {
    let mut fixed = spec.clone();
    for field in ["activeDeadlineSeconds", "tolerations", "schedulingGates"] {
        fixed.remove(field);
    }
    for list in CONTAINER_LISTS {
        fixed.edit_each(list, &mut |container| container.remove("image"));
    }
    fixed
}

fn qos_class(spec: &Json) -> &'static str {
    let total = |section, resource| container_total(spec, section, resource);
    let is_capped = |resource| {
        let mut containers = spec.get("containers").items().iter();
        let all_have_a_limit = containers.all(|container| container.at("resources.limits").has(resource));
        all_have_a_limit && total("limits", resource) == total("requests", resource)
    };
    if total("requests", "cpu") + total("requests", "memory") == 0 {
        "BestEffort"
    } else if is_capped("cpu") && is_capped("memory") {
        "Guaranteed"
    } else {
        "Burstable"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pod_is_guaranteed_only_if_it_requests_all_that_it_may_use() {
        let class = |resources: &str| {
            let container = obj! {"resources": Json::parse(resources).unwrap()};
            let mut pod = obj! {"spec": obj! {"containers": list![container]}};
            Pods.set_defaults(&mut pod);
            qos_class(pod.get("spec"))
        };
        assert_eq!(class("{}"), "BestEffort");
        assert_eq!(class(r#"{"limits": {"cpu": "1"}}"#), "Burstable");
        assert_eq!(class(r#"{"limits": {"cpu": "1", "memory": "1Gi"}}"#), "Guaranteed");
        assert_eq!(
            class(r#"{"limits": {"cpu": "1", "memory": "1Gi"}, "requests": {"cpu": "500m"}}"#),
            "Burstable"
        );
    }

    #[test]
    fn a_toleration_of_its_own_takes_the_place_of_the_default() {
        let mut spec = obj! {"tolerations": list![obj! {"key": taint::UNREACHABLE, "operator": "Exists"}]};
        tolerate_a_lost_node(&mut spec);
        let keys: Vec<&str> =
            spec.get("tolerations").items().iter().map(|one| one.get("key").str()).collect();
        assert_eq!(keys, [taint::UNREACHABLE, taint::NOT_READY]);
    }
}
