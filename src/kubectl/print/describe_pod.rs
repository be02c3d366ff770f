//! `kubectl describe` of a pod, and of the pod template inside other kinds.

use super::{
    describe_sources,
    sheet::{Sheet, capitalised},
};
use crate::{
    api::{Json, Pod, Selector, Sort, time},
    apiserver::table::listed,
};

pub fn pod<'a>(sheet: &'a mut Sheet, pod: &Pod) -> &'a mut Sheet {
    let (spec, status) = (pod.get("spec"), pod.get("status"));
    sheet
        .optional("Priority", spec.get("priority"))
        .optional("Priority Class Name", spec.get("priorityClassName"))
        .optional("Service Account", spec.get("serviceAccountName"));
    sheet.field(
        "Node",
        &if pod.is_scheduled() {
            format!("{}/{}", pod.node(), status.get("hostIP").str())
        } else {
            "<none>".into()
        },
    );
    sheet.time("Start Time", status.get("startTime")).metadata(pod);
    match time::read(pod.at("metadata.deletionTimestamp")).filter(|_| !pod.is_finished()) {
        Some(_) => sheet.field("Status", &"Terminating").field(
            "Termination Grace Period",
            &format!("{}s", pod.at("metadata.deletionGracePeriodSeconds")),
        ),
        None => sheet.field("Status", &pod.phase()),
    };
    sheet
        .optional("Reason", status.get("reason"))
        .optional("Message", status.get("message"))
        .field("IP", &pod.ip());
    if pod.ip().is_empty() {
        sheet.field("IPs", &"<none>")
    } else {
        sheet.line("IPs:").field("  IP", &pod.ip())
    };
    containers(sheet.controller(pod), spec, pod, "");
    if status.has("conditions") {
        sheet.line("Conditions:").line("  Type\tStatus");
    }
    for condition in status.get("conditions").items() {
        sheet.line(&format!("  {} \t{} ", condition.get("type").str(), condition.get("status").str()));
    }
    volumes(sheet, spec, "").optional("QoS Class", status.get("qosClass"));
    spread(placement(sheet, spec, ""), spec, "")
}

pub fn template<'a>(sheet: &'a mut Sheet, template: &Json) -> &'a mut Sheet {
    let spec = template.get("spec");
    sheet.line("Pod Template:").labels("  Labels", template.at("metadata.labels"));
    if template.has("metadata.annotations") {
        sheet.annotations("  Annotations", template.at("metadata.annotations"));
    }
    containers(sheet.optional("  Service Account", spec.get("serviceAccountName")), spec, Json::NULL, "  ");
    spread(volumes(sheet, spec, "  "), spec, "  ")
        .optional("  Priority Class Name", spec.get("priorityClassName"));
    placement(sheet, spec, "  ")
}

pub fn describe_template(pod_template: &Json) -> String {
    // kubectl leaves the tabs in here.
    template(&mut Sheet::default(), pod_template).unaligned()
}

/// Inside a template, a container's or volume's name is indented by one more space.
fn name_line(named: &Json, indent: &str) -> String {
    format!("  {}{}:", &indent[..indent.len() / 2], named.get("name").str())
}

/// `pod` is null for a template.
fn containers(sheet: &mut Sheet, spec: &Json, pod: &Json, indent: &str) {
    for (title, list) in [("Init Containers", "initContainers"), ("Containers", "containers")] {
        if spec.has(list) {
            sheet.line(&format!("{indent}{title}:"));
        }
        for one in spec.get(list).items() {
            container(sheet.line(&name_line(one, indent)), one, pod);
        }
    }
}

fn container(sheet: &mut Sheet, container: &Json, pod: &Json) {
    let in_list = |list: &str| pod.at(list).item_with("name", container.get("name").str());
    let status = in_list("status.containerStatuses").merged(in_list("status.initContainerStatuses"));
    sheet.field("    Image", &container.get("image").str());
    let ports = container.get("ports").items();
    for (label, field) in [("Port", "containerPort"), ("Host Port", "hostPort")] {
        let port = |port: &Json| {
            let name = port.find("name").map_or(String::new(), |name| format!(" ({})", name.str()));
            format!("{}/{}{name}", port.get(field).count(), port.get("protocol").str())
        };
        sheet.field(
            &format!("    {label}{}", if ports.len() > 1 { "s" } else { "" }),
            &listed(ports.iter().map(port), ", "),
        );
    }
    for (title, list) in
        [("Command", "command"), ("Args", "args")].into_iter().filter(|(_, list)| container.has(list))
    {
        section(
            sheet,
            title,
            container
                .get(list)
                .items()
                .iter()
                .flat_map(|word| word.str().lines())
                .map(str::to_owned)
                .collect(),
        );
    }
    if !status.is_null() {
        state(sheet, "State", status.get("state"));
        state(sheet, "Last State", status.get("lastState"));
        sheet.field("    Ready", &if status.get("ready").is_true() { "True" } else { "False" });
        sheet.field("    Restart Count", status.get("restartCount"));
    }
    for (title, path) in [("Limits", "resources.limits"), ("Requests", "resources.requests")]
        .into_iter()
        .filter(|(_, path)| container.has(path))
    {
        section(
            sheet,
            title,
            container
                .at(path)
                .entries()
                .iter()
                .map(|(name, amount)| format!("{name}:\t{}", amount.str()))
                .collect(),
        );
    }
    for (label, field) in [
        ("    Liveness", "livenessProbe"),
        ("    Readiness", "readinessProbe"),
        ("    Startup", "startupProbe"),
    ] {
        sheet.optional(label, &container.find(field).map(probe).into());
    }
    if container.has("envFrom") {
        let sources = container.get("envFrom").items().iter().map(describe_sources::env_source);
        section(sheet, "Environment Variables from", sources.collect());
    }
    let variables = container
        .get("env")
        .items()
        .iter()
        .map(|variable| describe_sources::variable(variable, container, pod));
    section(sheet, "Environment", variables.collect());
    let mount = |mount: &Json| {
        let access = if mount.get("readOnly").is_true() { "ro" } else { "rw" };
        let part = mount.find("subPath").map_or(String::new(), |path| format!(",path={path}"));
        format!("{} from {} ({access}{part})", mount.get("mountPath").str(), mount.get("name").str())
    };
    let mut mounts: Vec<String> = container.get("volumeMounts").items().iter().map(mount).collect();
    mounts.order();
    section(sheet, "Mounts", mounts);
}

fn section(sheet: &mut Sheet, title: &str, lines: Vec<String>) {
    sheet.line(&format!("    {title}:{}", if lines.is_empty() { "\t<none>" } else { "" }));
    for line in lines {
        sheet.line(&format!("      {line}"));
    }
}

fn state(sheet: &mut Sheet, label: &str, state: &Json) {
    let Some((name, details)) = state.entries().first() else { return };
    sheet.field(&format!("    {label}"), &capitalised(name)).optional("      Reason", details.get("reason"));
    if *name == "terminated" {
        sheet.optional("      Message", details.get("message"));
    }
    sheet.optional("      Exit Code", details.get("exitCode"));
    sheet.time("      Started", details.get("startedAt")).time("      Finished", details.get("finishedAt"));
}

fn probe(probe: &Json) -> String {
    let action = match (probe.find("httpGet"), probe.find("tcpSocket")) {
        (Some(http), _) => format!(
            "http-get {}://:{}{}",
            http.get("scheme").str().to_ascii_lowercase(),
            http.get("port").plain(),
            http.get("path").str()
        ),
        (_, Some(tcp)) => format!("tcp-socket :{}", tcp.get("port").plain()),
        _ if probe.has("grpc") => format!("grpc <pod>:{}", probe.at("grpc.port")),
        _ => format!(
            "exec [{}]",
            probe.at("exec.command").items().iter().map(Json::str).collect::<Vec<_>>().join(" ")
        ),
    };
    let [delay, timeout, period, success, failure] =
        ["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"]
            .map(|field| probe.get(field).count());
    format!(
        "{action} delay={delay}s timeout={timeout}s period={period}s #success={success} #failure={failure}"
    )
}

fn volumes<'a>(sheet: &'a mut Sheet, spec: &Json, indent: &str) -> &'a mut Sheet {
    sheet.line(&format!("{indent}Volumes:{}", if spec.has("volumes") { "" } else { "\t<none>" }));
    for volume in spec.get("volumes").items() {
        describe_sources::volume(sheet.line(&name_line(volume, indent)), volume);
    }
    sheet
}

fn placement<'a>(sheet: &'a mut Sheet, spec: &Json, indent: &str) -> &'a mut Sheet {
    let toleration = |toleration: &Json| {
        let part = |before: &str, field: &str, after: &str| {
            toleration.find(field).map_or(String::new(), |value| format!("{before}{}{after}", value.plain()))
        };
        let exists = if toleration.get("operator").str() == "Exists" { " op=Exists" } else { "" };
        let parts = [
            part("", "key", ""),
            part("=", "value", ""),
            part(":", "effect", ""),
            exists.into(),
            part(" for ", "tolerationSeconds", "s"),
        ];
        parts.concat().trim_start().to_owned()
    };
    let mut tolerations: Vec<String> = spec.get("tolerations").items().iter().map(toleration).collect();
    tolerations.order();
    sheet.labels(&format!("{indent}Node-Selectors"), spec.get("nodeSelector"));
    sheet.lines(&format!("{indent}Tolerations"), tolerations)
}

fn spread<'a>(sheet: &'a mut Sheet, spec: &Json, indent: &str) -> &'a mut Sheet {
    let mut constraints: Vec<String> =
        spec.get("topologySpreadConstraints").items().iter().map(spread_constraint).collect();
    constraints.order();
    if constraints.is_empty() {
        return sheet;
    }
    sheet.lines(&format!("{indent}Topology Spread Constraints"), constraints)
}

fn spread_constraint(constraint: &Json) -> String {
    let [key, action, skew] =
        ["topologyKey", "whenUnsatisfiable", "maxSkew"].map(|field| constraint.get(field).plain());
    let selector = constraint
        .find("labelSelector")
        .map(|it| format!(" for selector {}", Selector::from_label_selector(it)));
    format!("{key}:{action} when max skew {skew} is exceeded{}", selector.unwrap_or_default())
}
