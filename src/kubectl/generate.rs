//! Drafts an object from flags, for `create KIND` and `run`.

use super::{
    flags::{Args, DryRun},
    print::Format,
    sources::pairs,
    targets, write,
};
use crate::{
    api::{
        DisruptionBudget, Image, Json, Key, Selector, annotation::LAST_APPLIED, base64, kind, names,
        schema::Type,
    },
    apiserver,
    apiserver::patch,
    command::{Context, Done, Failure},
    manifest,
};

type Draft = Result<(&'static str, Json), Failure>;

pub fn generate(context: &mut Context, args: &Args) -> Done {
    if args.command.name() == "create secret" && args.words.first().is_none_or(|sort| sort != "generic") {
        return Err(
            "Setpoint simulates 'kubectl create secret' with generic, as in 'create secret generic NAME'"
                .into(),
        );
    }
    // Their first word says which sort is meant.
    let has_sort = matches!(args.command.name(), "create service" | "create secret");
    let name = match &args.words[usize::from(has_sort).min(args.words.len())..] {
        [name] => name,
        names => return Err(args.usage_error(&format!("exactly one NAME is required, got {}", names.len()))),
    };
    let (of, body) = match args.command.subcommand() {
        Some("namespace") => Ok((kind::NAMESPACE, obj! {"spec": obj! {}})),
        Some("configmap") => config_map(context, args, name),
        Some("secret") => secret(context, args),
        Some("serviceaccount") => Ok((kind::SERVICE_ACCOUNT, obj! {})),
        Some("quota") => Ok((kind::QUOTA, obj! {"spec": obj! {"hard": pairs(args.list("hard"), "limit")?}})),
        Some("poddisruptionbudget") => budget(args),
        Some("priorityclass") => Ok((kind::PRIORITY_CLASS, priority_class(args))),
        Some("service") => service(args, name),
        Some("deployment") => deployment(args, name),
        Some("job") => job(context, args, name),
        _ => cron_job(args, name),
    }?;
    submit(context, args, of, name, body, "created")
}

pub fn submit(context: &mut Context, args: &Args, of: &str, name: &str, mut json: Json, done: &str) -> Done {
    Format::of(args)?;
    let resource = targets::find_resource(context.client(), of)?;
    json = json.merged(&obj! {"apiVersion": &resource.api_version, "kind": of}).with("metadata.name", name);
    json.fill("status", resource.has_status.then(|| obj! {}));
    if resource.namespaced && (args.dry_run != DryRun::Client || args.get("namespace").is_some()) {
        json.set("metadata.namespace", args.namespace());
    }
    if args.is_on("save-config") {
        let as_asked = json.with("metadata.namespace", args.get("namespace"));
        json = json.with_annotation(LAST_APPLIED, format!("{as_asked}\n"));
    }
    if let Some(overrides) = args.get("overrides") {
        json = overridden(&json, overrides)?;
    }
    // kubectl builds its draft from Go's types, which leave out what is empty.
    let created = apiserver::decode(&resource, &json)
        .and_then(|typed| write::create(context, args, typed.json.with("status", json.get("status"))));
    let created = created.map_err(|error| match args.command.subcommand() {
        None | Some("namespace") => Failure::from(error),
        Some("secret") => format!("failed to create secret {error}").into(),
        Some("service") => format!("failed to create {} service: {error}", json.at("spec.type").str()).into(),
        Some("poddisruptionbudget") => format!("failed to create poddisruptionbudgets: {error}").into(),
        Some(word) => format!("failed to create {word}: {}", error.message).into(),
    })?;
    write::confirm(context, args, &created, done)
}

fn overridden(draft: &Json, overrides: &str) -> Result<Json, Failure> {
    let parsed = manifest::parse(overrides);
    let changes = parsed
        .documents
        .first()
        .map(|document| &document.value)
        .filter(|value| value.is_map() && parsed.error.is_none());
    let changes =
        changes.ok_or("--overrides takes a JSON object, as in '{\"spec\":{\"nodeName\":\"node-1\"}}'")?;
    Ok(patch::merge(draft, changes, Type::ANY).map_err(|error| error.to_string())?)
}

fn strings(words: &[String]) -> Json {
    words.iter().map(|word| Json::from(word.as_str())).collect::<Json>().omit_empty()
}

/// A number if it is one, and otherwise a port's name.
pub fn port(word: &str) -> Json {
    word.parse::<i32>().map_or_else(|_| word.into(), Json::from)
}

fn container(args: &Args, name: &str, image: &str) -> Json {
    let ports = args.get("port").map(|number| list![obj! {"containerPort": port(number)}]);
    obj! {"name": name, "image": image, "resources": obj! {}, "ports": ports, "command": strings(&args.trailing)}
}

pub fn pod(args: &Args, name: &str) -> Draft {
    let variable = |word: &str| match word.split_once('=') {
        Some((name, value)) if !name.is_empty() => Ok(obj! {"name": name, "value": value}),
        _ => Err(format!("invalid env: {word}")),
    };
    let env: Vec<Json> = args.all("env").map(variable).collect::<Result<_, _>>()?;
    let image = args.required("image")?;
    if !Image::is_well_formed(image) {
        return Err(format!("Invalid image name \"{image}\": invalid reference format").into());
    }
    let mut container = container(args, name, image).with("command", Json::Null);
    container.set(
        if args.is_on("command") { "command" } else { "args" },
        strings(&[&args.words[1..], &args.trailing].concat()),
    );
    container.set("env", Json::from(env).omit_empty());
    let has_stdin = args.is_on("stdin").then_some(true);
    container = container
        .merged(&obj! {"stdin": has_stdin, "stdinOnce": has_stdin, "tty": args.is_on("tty").then_some(true)});
    container.set("imagePullPolicy", args.get("image-pull-policy"));
    let mut metadata = obj! {"labels": pairs(args.list("labels"), "label")?, "annotations": pairs(args.all("annotations"), "annotation")?};
    metadata.fill("labels", obj! {"run": name});
    let policy = args.get("restart").unwrap_or("Always");
    if !matches!(policy, "Always" | "OnFailure" | "Never") {
        return Err(args.usage_error(&format!("invalid restart policy: {policy}")));
    }
    Ok((
        kind::POD,
        obj! {"metadata": metadata, "spec": obj! {"containers": list![container], "dnsPolicy": "ClusterFirst", "restartPolicy": policy}},
    ))
}

/// The `NAME=value` lines of a file. Quotes are part of the value.
fn env_file(text: &str) -> Result<Vec<(String, String)>, Failure> {
    let entry = |line: &str| {
        let (name, value) = line.split_once('=').unwrap_or((line, ""));
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
        if name.starts_with(|first: char| !first.is_ascii_digit()) && name.chars().all(is_allowed) {
            return Ok((name.to_owned(), value.to_owned()));
        }
        Err(format!(
            "\"{name}\" is not a valid key name: a valid environment variable name must consist of alphabetic \
            characters, digits, '_', '-', or '.', and must not start with a digit (e.g. 'my.env-name',  or \
            'MY_ENV.NAME',  or 'MyEnvName1', regex used for validation is '[-._a-zA-Z][-._a-zA-Z0-9]*')"
        )
        .into())
    };
    text.lines()
        .map(str::trim_start)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(entry)
        .collect()
}

/// What `--from-literal` and `--from-file` give, in that order, or else what `--from-env-file` does.
fn entries(context: &Context, args: &Args) -> Result<Vec<(String, String)>, Failure> {
    let mut entries = Vec::new();
    for path in args.list("from-env-file") {
        if args.get("from-literal").or(args.get("from-file")).is_some() {
            return Err("from-env-file cannot be combined with from-file or from-literal".into());
        }
        entries.extend(env_file(&context.files.read(path)?)?);
    }
    for source in args.all("from-literal") {
        let pair = source.split_once('=').filter(|(key, _)| !key.is_empty());
        let (key, value) =
            pair.ok_or_else(|| format!("invalid literal source {source}, expected key=value"))?;
        entries.push((key.to_owned(), value.to_owned()));
    }
    for source in args.list("from-file") {
        let (key, path) =
            source.split_once('=').unwrap_or((source.rsplit('/').next().unwrap_or(source), source));
        entries.push((key.to_owned(), context.files.read(path)?));
    }
    Ok(entries)
}

/// Why a ConfigMap or a Secret cannot have a key. kubectl words it differently for each.
enum BadKey {
    Malformed(String),
    Repeated,
}

fn data(context: &Context, args: &Args, refusal: &dyn Fn(&str, BadKey) -> String) -> Result<Json, Failure> {
    let mut data = Json::Null;
    for (key, value) in entries(context, args)? {
        let malformed = names::config_key(&key).pop().map(BadKey::Malformed);
        if let Some(bad) = malformed.or(data.find(&key).map(|_| BadKey::Repeated)) {
            return Err(refusal(&key, bad).into());
        }
        data.insert(key.into(), value.into());
    }
    Ok(data)
}

fn config_map(context: &Context, args: &Args, name: &str) -> Draft {
    let data = data(context, args, &|key, bad| match bad {
        BadKey::Malformed(why) => format!("\"{key}\" is not a valid key name for a ConfigMap: {why}"),
        BadKey::Repeated => format!(
            "cannot add key \"{key}\", another key by that name already exists in Data for ConfigMap \"{name}\""
        ),
    })?;
    Ok((kind::CONFIG_MAP, obj! {"data": data}))
}

fn secret(context: &Context, args: &Args) -> Draft {
    let data = data(context, args, &|key, bad| match bad {
        BadKey::Malformed(why) => format!("\"{key}\" is not valid key name for a Secret {why}"),
        BadKey::Repeated => format!("cannot add key {key}, another key by that name already exists"),
    })?;
    Ok(("Secret", obj! {"data": base64::encode_values(&data), "type": args.get("type")}))
}

fn deployment(args: &Args, name: &str) -> Draft {
    args.required("image")?;
    let named_after_image = |image: &str| {
        let base = image.rsplit('/').next().and_then(|last| last.split([':', '@']).next()).unwrap_or(image);
        let mut own_name = base.replace(['_', '.'], "-");
        // The name that it had to change may now be another container's.
        if own_name != base {
            own_name = format!("{own_name}-{}", names::suffix(names::hash(image, 0), 5));
        }
        container(args, &own_name, image)
    };
    let labelled = obj! {"labels": obj! {"app": name}};
    let spec = obj! {
        "replicas": args.number("replicas").unwrap_or(1),
        "selector": obj! {"matchLabels": labelled.get("labels")},
        "strategy": obj! {},
        "template": obj! {"metadata": &labelled, "spec": obj! {"containers": args.list("image").map(named_after_image).collect::<Json>()}},
    };
    Ok((kind::DEPLOYMENT, obj! {"metadata": labelled, "spec": spec}))
}

fn job_spec(args: &Args, name: &str, policy: &str) -> Result<Json, Failure> {
    let pod =
        obj! {"containers": list![container(args, name, args.required("image")?)], "restartPolicy": policy};
    Ok(obj! {"template": obj! {"metadata": obj! {}, "spec": pod}})
}

fn job(context: &Context, args: &Args, name: &str) -> Draft {
    let (of, source) = match (args.get("from"), args.get("image")) {
        (None, Some(_)) => return Ok((kind::JOB, obj! {"spec": job_spec(args, name, "Never")?})),
        (Some(from), None) => from.split_once('/').unwrap_or_default(),
        _ => return Err("either --image or --from must be specified".into()),
    };
    if !context.client().resource(kind::CRON_JOB).is_some_and(|cron_jobs| cron_jobs.answers_to(of)) {
        return Err("--from must be an existing cronjob, as in --from=cronjob/NAME".into());
    }
    let cron_job = context.client().get(&Key::new(kind::CRON_JOB, args.namespace(), source))?;
    let job = cron_job.at("spec.jobTemplate").with_annotation("cronjob.kubernetes.io/instantiate", "manual");
    Ok((kind::JOB, job.with("metadata.ownerReferences", list![cron_job.as_controller()])))
}

fn cron_job(args: &Args, name: &str) -> Draft {
    let template = obj! {"metadata": obj! {"name": name}, "spec": job_spec(args, name, args.get("restart").unwrap_or("OnFailure"))?};
    Ok((
        kind::CRON_JOB,
        obj! {"spec": obj! {"schedule": args.required("schedule")?, "jobTemplate": template}},
    ))
}

fn budget(args: &Args) -> Draft {
    let selector = Selector::parse(
        args.get("selector").filter(|text| !text.is_empty()).ok_or("a selector must be specified")?,
    )?;
    let (flag, field, amount) = match (args.get("min-available"), args.get("max-unavailable")) {
        (None, None) => return Err("one of min-available or max-unavailable must be specified".into()),
        (Some(_), Some(_)) => return Err("min-available and max-unavailable cannot be both specified".into()),
        (Some(amount), _) => ("min-available", "minAvailable", amount),
        (_, Some(amount)) => ("max-unavailable", "maxUnavailable", amount),
    };
    amount
        .strip_suffix('%')
        .unwrap_or(amount)
        .parse::<u32>()
        .map_err(|_| format!("invalid format specified for {flag}"))?;
    let selector = selector
        .to_label_selector()
        .map_err(|operator| format!("\"{operator}\" is not a valid label selector operator"))?;
    let spec = obj! {"selector": selector}.with(field, port(amount));
    Ok((kind::BUDGET, obj! {"spec": spec, "status": DisruptionBudget::blank_status()}))
}

fn priority_class(args: &Args) -> Json {
    obj! {
        "value": args.number("value").unwrap_or(0),
        "globalDefault": args.is_on("global-default"),
        "description": args.get("description"),
        "preemptionPolicy": args.get("preemption-policy").unwrap_or("PreemptLowerPriority"),
    }
}

pub fn service_with(labels: Json, spec: Json) -> Json {
    obj! {"metadata": obj! {"labels": labels}, "spec": spec, "status": obj! {"loadBalancer": obj! {}}}
}

fn service(args: &Args, name: &str) -> Draft {
    let exposure = ["ClusterIP", "NodePort", "LoadBalancer"]
        .into_iter()
        .find(|word| word.to_ascii_lowercase() == args.words[0]);
    let exposure = exposure
        .ok_or("Setpoint simulates 'kubectl create service' with clusterip, nodeport and loadbalancer")?;
    let tcp = |pair: &str| {
        let (own, target) = pair.split_once(':').unwrap_or((pair, pair));
        obj! {"name": pair.replace(':', "-"), "port": port(own), "protocol": "TCP", "targetPort": port(target), "nodePort": args.get("node-port").map(port)}
    };
    let (labels, ports) = (obj! {"app": name}, args.list("tcp").map(tcp).collect::<Json>());
    Ok((
        kind::SERVICE,
        service_with(
            labels.clone(),
            obj! {"type": exposure, "ports": ports, "selector": labels, "clusterIP": args.get("clusterip")},
        ),
    ))
}
