//! `kubectl describe`, kind by kind.

use super::{
    describe_any, describe_config, describe_network, describe_node, describe_pod, describe_roles,
    describe_scaling, describe_storage, sheet::Sheet,
};
use crate::{
    api::{Json, Object, Pod, Workload, jsonpath::in_go_syntax, kind, time},
    apiserver::{
        Client,
        table::{assignments, listed, or_none},
    },
    cluster::Cluster,
};

pub fn describe(object: &Object, cluster: &Cluster, with_events: bool) -> String {
    let (client, mut sheet) = (cluster.client(), Sheet::default());
    // These lay out their own names. Of them, only an Ingress has Events.
    match object.kind() {
        "Ingress" if with_events => {
            return describe_network::ingress(&mut sheet, object, client).events(object, client).finish();
        }
        "Ingress" => return describe_network::ingress(&mut sheet, object, client).finish(),
        "Role" | "ClusterRole" => return describe_roles::role(&mut sheet, object).finish(),
        "RoleBinding" | "ClusterRoleBinding" => return describe_roles::binding(&mut sheet, object).finish(),
        _ => {}
    }
    let page = sheet.identity(object);
    match object.kind() {
        kind::POD => describe_pod::pod(page, &object.into()),
        kind::NODE => describe_node::node(page, &object.into(), cluster),
        kind::RC | kind::REPLICA_SET => replica_set(page, &object.into(), client),
        kind::DEPLOYMENT => deployment(page, &object.into(), client),
        kind::STATEFUL_SET => stateful_set(page, &object.into(), client),
        kind::DAEMON_SET => daemon_set(page, &object.into(), client),
        kind::JOB => job(page, &object.into()),
        kind::CRON_JOB => cron_job(page, object),
        kind::SERVICE => service(page, object, client),
        kind::CONFIG_MAP => describe_config::config_map(page, object),
        kind::SERVICE_ACCOUNT => describe_config::service_account(page, object, client),
        kind::AUTOSCALER => describe_scaling::autoscaler(page, &object.into()),
        kind::BUDGET => describe_scaling::budget(page, &object.into()),
        kind::PRIORITY_CLASS => describe_scaling::priority_class(page, object),
        kind::VOLUME => describe_storage::volume(page, &object.into(), client),
        kind::CLAIM => describe_storage::claim(page, &object.into(), client),
        kind::STORAGE_CLASS => describe_storage::class(page, &object.into()),
        // kubectl shows no Events for these.
        kind::LIMIT_RANGE => return describe_config::limits(page, "", std::slice::from_ref(object)).finish(),
        kind::QUOTA => return describe_config::quota(page, object).finish(),
        kind::NAMESPACE => return describe_config::namespace(page, object, client).finish(),
        "NetworkPolicy" => return describe_network::network_policy(page, object).finish(),
        "Secret" => return describe_config::secret(page, object).finish(),
        _ => describe_any::fields(page, object),
    };
    if with_events {
        sheet.events(object, client);
    }
    sheet.finish()
}

fn pods_status<'a>(sheet: &'a mut Sheet, owner: &Workload, client: Client) -> &'a mut Sheet {
    let pods: Vec<Pod> = client.controlled_by(owner, kind::POD).into_iter().map(Pod).collect();
    let [running, waiting, succeeded, failed] = ["Running", "Pending", "Succeeded", "Failed"]
        .map(|phase| pods.iter().filter(|pod| pod.phase() == phase).count());
    sheet.field(
        "Pods Status",
        &format!("{running} Running / {waiting} Waiting / {succeeded} Succeeded / {failed} Failed"),
    )
}

fn conditions<'a>(sheet: &'a mut Sheet, object: &Object) -> &'a mut Sheet {
    if object.conditions().is_empty() {
        return sheet;
    }
    sheet.line("Conditions:").condition_table(object, &["type", "status", "reason"])
}

fn replica_set<'a>(sheet: &'a mut Sheet, set: &Workload, client: Client) -> &'a mut Sheet {
    sheet.field("Selector", set.selector()).metadata(set).controller(set);
    sheet
        .field("Replicas", &format!("{} current / {} desired", set.status_count("replicas"), set.replicas()));
    conditions(describe_pod::template(pods_status(sheet, set, client), set.template()), set)
}

fn deployment<'a>(sheet: &'a mut Sheet, deployment: &Workload, client: Client) -> &'a mut Sheet {
    let [updated, total, available, unavailable] =
        ["updatedReplicas", "replicas", "availableReplicas", "unavailableReplicas"]
            .map(|field| deployment.status_count(field));
    let counts = format!(
        "{} desired | {updated} updated | {total} total | {available} available | {unavailable} unavailable",
        deployment.replicas()
    );
    let rolling = deployment.at("spec.strategy.rollingUpdate");
    let limits = format!(
        "{} max unavailable, {} max surge",
        rolling.get("maxUnavailable").plain(),
        rolling.get("maxSurge").plain()
    );
    sheet.time("CreationTimestamp", deployment.at("metadata.creationTimestamp")).metadata(deployment);
    sheet
        .field("Selector", deployment.selector())
        .field("Replicas", &counts)
        .optional("StrategyType", deployment.at("spec.strategy.type"));
    sheet.field("MinReadySeconds", &deployment.at("spec.minReadySeconds").count());
    sheet.optional("RollingUpdateStrategy", &rolling.is_map().then_some(limits).into());
    conditions(describe_pod::template(sheet, deployment.template()), deployment);
    let sets: Vec<Workload> =
        client.controlled_by(deployment, kind::REPLICA_SET).into_iter().map(Workload).collect();
    for (label, is_new) in [("OldReplicaSets", false), ("NewReplicaSet", true)] {
        let of_age =
            sets.iter().filter(|set| (set.template_without_hash() == *deployment.template()) == is_new);
        let size = |set: &Workload| {
            format!("{} ({}/{} replicas created)", set.name(), set.status_count("replicas"), set.replicas())
        };
        sheet.field(label, &listed(of_age.map(size), ", "));
    }
    sheet
}

fn stateful_set<'a>(sheet: &'a mut Sheet, set: &Workload, client: Client) -> &'a mut Sheet {
    sheet
        .time("CreationTimestamp", set.at("metadata.creationTimestamp"))
        .field("Selector", set.selector())
        .metadata(set);
    sheet.field("Replicas", &format!("{} desired | {} total", set.replicas(), set.status_count("replicas")));
    sheet.optional("Update Strategy", set.at("spec.updateStrategy.type"));
    sheet.optional("  Partition", set.at("spec.updateStrategy.rollingUpdate.partition"));
    describe_pod::template(pods_status(sheet, set, client), set.template());
    let claims = set.at("spec.volumeClaimTemplates").items();
    sheet.line(if claims.is_empty() { "Volume Claims:\t<none>" } else { "Volume Claims:" });
    for claim in claims {
        sheet.field("  Name", &claim.at("metadata.name").str());
        sheet.field("  StorageClass", &claim.at("spec.storageClassName").str());
        sheet
            .labels("  Labels", claim.at("metadata.labels"))
            .labels("  Annotations", claim.at("metadata.annotations"));
        let capacity = claim.at("spec.resources.requests").find("storage");
        sheet.field("  Capacity", &capacity.map_or("<default>", Json::str));
        sheet.field("  Access Modes", &in_go_syntax(claim.at("spec.accessModes")));
    }
    sheet
}

fn daemon_set<'a>(sheet: &'a mut Sheet, set: &Workload, client: Client) -> &'a mut Sheet {
    sheet.field("Selector", set.selector());
    sheet
        .field("Node-Selector", &listed(assignments(set.template().at("spec.nodeSelector")), ","))
        .metadata(set);
    for (label, field) in [
        ("Desired Number of Nodes Scheduled", "desiredNumberScheduled"),
        ("Current Number of Nodes Scheduled", "currentNumberScheduled"),
        ("Number of Nodes Scheduled with Up-to-date Pods", "updatedNumberScheduled"),
        ("Number of Nodes Scheduled with Available Pods", "numberAvailable"),
        ("Number of Nodes Misscheduled", "numberMisscheduled"),
    ] {
        sheet.line(&format!("{label}: {}", set.status_count(field)));
    }
    describe_pod::template(pods_status(sheet, set, client), set.template())
}

fn or_unset(value: &Json) -> String {
    if value.is_null() { "<unset>".into() } else { value.plain() }
}

fn job<'a>(sheet: &'a mut Sheet, job: &Workload) -> &'a mut Sheet {
    let (spec, status) = (job.get("spec"), job.get("status"));
    sheet
        .field("Selector", job.selector())
        .metadata(job)
        .controller(job)
        .optional("Parallelism", spec.get("parallelism"));
    sheet
        .field("Completions", &or_unset(spec.get("completions")))
        .optional("Completion Mode", spec.get("completionMode"));
    sheet.optional("Suspend", spec.get("suspend")).optional("Backoff Limit", spec.get("backoffLimit"));
    sheet.optional("TTL Seconds After Finished", spec.get("ttlSecondsAfterFinished"));
    sheet.time("Start Time", status.get("startTime")).time("Completed At", status.get("completionTime"));
    let span = time::read(status.get("startTime")).zip(time::read(status.get("completionTime")));
    sheet.optional("Duration", &span.map(|(start, end)| time::age(end - start)).into());
    sheet.optional(
        "Active Deadline Seconds",
        &spec.get("activeDeadlineSeconds").int().map(|seconds| format!("{seconds}s")).into(),
    );
    let [active, ready, succeeded, failed] =
        ["active", "ready", "succeeded", "failed"].map(|field| job.status_count(field));
    sheet.field(
        "Pods Statuses",
        &format!("{active} Active ({ready} Ready) / {succeeded} Succeeded / {failed} Failed"),
    );
    if spec.get("completionMode").str() == "Indexed" {
        sheet.field("Completed Indexes", &or_none(status.get("completedIndexes").str()));
    }
    describe_pod::template(sheet, job.template())
}

fn cron_job<'a>(sheet: &'a mut Sheet, cron_job: &Object) -> &'a mut Sheet {
    let (spec, job) = (cron_job.get("spec"), cron_job.at("spec.jobTemplate.spec"));
    sheet
        .metadata(cron_job)
        .optional("Schedule", spec.get("schedule"))
        .optional("Concurrency Policy", spec.get("concurrencyPolicy"));
    sheet.field("Suspend", &if spec.get("suspend").is_true() { "True" } else { "False" });
    let deadline = spec.get("startingDeadlineSeconds").int().map(|seconds| format!("{seconds}s"));
    for (label, value) in [
        ("Successful Job History Limit", spec.get("successfulJobsHistoryLimit")),
        ("Failed Job History Limit", spec.get("failedJobsHistoryLimit")),
        ("Starting Deadline Seconds", &deadline.into()),
        ("Selector", job.get("selector")),
        ("Parallelism", job.get("parallelism")),
        ("Completions", job.get("completions")),
    ] {
        sheet.field(label, &or_unset(value));
    }
    let last = time::read(cron_job.at("status.lastScheduleTime")).map(time::long);
    let active = cron_job.at("status.active").items().iter().map(|job| job.get("name").plain());
    describe_pod::template(sheet, job.get("template"))
        .field("Last Schedule Time", &or_unset(&last.into()))
        .field("Active Jobs", &listed(active, ", "))
}

fn service<'a>(sheet: &'a mut Sheet, service: &Object, client: Client) -> &'a mut Sheet {
    let spec = service.get("spec");
    let joined = |field: &str| {
        Json::from(spec.get(field).items().iter().map(Json::plain).collect::<Vec<_>>().join(","))
    };
    sheet
        .metadata(service)
        .field("Selector", &listed(assignments(spec.get("selector")), ","))
        .optional("Type", spec.get("type"));
    sheet
        .optional("IP Family Policy", spec.get("ipFamilyPolicy"))
        .optional("IP Families", &joined("ipFamilies"));
    sheet.field("IP", &spec.get("clusterIP").str()).field("IPs", &or_none(joined("clusterIPs").str()));
    sheet.optional("External Name", spec.get("externalName"));
    for port in spec.get("ports").items() {
        let (name, protocol) = (or_unset(port.get("name")), port.get("protocol").str());
        sheet.field("Port", &format!("{name}\t{}/{protocol}", port.get("port")));
        sheet.field("TargetPort", &format!("{}/{protocol}", port.get("targetPort").plain()));
        sheet.optional(
            "NodePort",
            &port.get("nodePort").int().map(|number| format!("{name}\t{number}/{protocol}")).into(),
        );
        sheet.field("Endpoints", &describe_network::endpoints(service, port, client));
    }
    sheet
        .optional("Session Affinity", spec.get("sessionAffinity"))
        .optional("External Traffic Policy", spec.get("externalTrafficPolicy"));
    sheet.optional("Internal Traffic Policy", spec.get("internalTrafficPolicy"))
}
