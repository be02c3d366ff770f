//! `kubectl set env`.

use super::{flags::Args, set, targets};
use crate::{
    api::{Json, Key, Object, base64, kind},
    command::{Context, Done, Failure},
};

/// The variables to set, and the names of those to take away.
#[derive(Default)]
struct Changes {
    set: Vec<Json>,
    unset: Vec<String>,
}

fn is_change(word: &str) -> bool {
    word.find('=').is_some_and(|place| place > 0) || word.len() > 1 && word.ends_with('-')
}

pub fn set_env(context: &mut Context, args: &Args) -> Done {
    let (names, words) =
        args.words.split_at(args.words.iter().position(|word| is_change(word)).unwrap_or(args.words.len()));
    if !words.iter().all(|word| is_change(word)) {
        return Err(format!(
            "all resources must be specified before environment changes: {}",
            args.words.join(" ")
        )
        .into());
    }
    if names.is_empty() && args.get("filename").is_none() {
        return Err(
            "one or more resources must be specified as <resource> <name> or <resource>/<name>".into()
        );
    }
    if args.is_on("list") && args.get("output").is_some() {
        return Err("--list and --output may not be specified together".into());
    }
    let changes = changes(context, args, words)?;
    let objects = targets::to_change(context, args, names)?;
    let verb = set::Verb { done: "env updated", refusal: "failed to patch env update to pod template:" };
    set::edit_containers(context, args, &objects, verb, &|context, object, containers| {
        if containers.is_empty() {
            let pattern = args.get("containers").unwrap_or_default();
            context.out.warn(&format!(
                "Warning: {}/{} does not have any containers matching \"{pattern}\"",
                object.kind(),
                object.name()
            ));
        }
        for container in containers {
            let env = changed(container.get("env"), &changes, args)
                .map_err(|why| set::about(context, object, &why))?;
            if args.is_on("list") {
                context.out.line(format!(
                    "# {} {}, container {}",
                    object.kind(),
                    object.name(),
                    container.get("name").str()
                ));
                for variable in env.items() {
                    context.out.line(listed(variable, object, context, args));
                }
            } else {
                container.set("env", env);
            }
        }
        Ok(())
    })
}

fn changes(context: &mut Context, args: &Args, words: &[String]) -> Result<Changes, Failure> {
    let mut changes = Changes::default();
    let given = || args.all("env").chain(words.iter().map(String::as_str));
    let piped = if given().any(|word| word == "-") { context.files.read("-")? } else { String::new() };
    let lines = piped.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    for word in given().filter(|word| *word != "-").chain(lines.filter(|line| line.contains('='))) {
        match (word.split_once('='), word.strip_suffix('-')) {
            (Some((name, value)), _) => {
                changes.set.push(obj! {"name": name, "value": Json::from(value).omit_empty()})
            }
            (_, Some(name)) => changes.unset.push(name.to_owned()),
            _ => return Err(format!("unknown environment variable: {word}").into()),
        }
    }
    match args.get("from") {
        Some(source) => changes.set.extend(references_to(source, context, args)?),
        None if args.get("keys").is_some() => {
            return Err("when specifying --keys, a configmap or secret must be provided with --from".into());
        }
        None => {}
    }
    for variable in &mut changes.set {
        variable
            .set("name", format!("{}{}", args.get("prefix").unwrap_or_default(), variable.get("name").str()));
    }
    Ok(changes)
}

/// A variable for each key of a ConfigMap or a Secret.
fn references_to(source: &str, context: &mut Context, args: &Args) -> Result<Vec<Json>, Failure> {
    let (of, name) = source.split_once('/').ok_or("--from takes configmap/NAME or secret/NAME")?;
    let (of, field) = match &*targets::find_resource(context.client(), of)?.id {
        kind::CONFIG_MAP => (kind::CONFIG_MAP, "configMapKeyRef"),
        kind::SECRET => (kind::SECRET, "secretKeyRef"),
        _ => return Err("unsupported resource specified in --from".into()),
    };
    let object = context.client().get(&Key::new(of, args.namespace(), name))?;
    let keys = object.get("data").entries().iter().map(|(key, _)| key);
    let variable = |key: &str| {
        let own_name = key.to_ascii_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if own_name != key {
            context.out.warn(&format!("Warning: key {key} transferred to {own_name}"));
        }
        obj! {"name": own_name, "valueFrom": obj! {}.with(field, obj! {"name": name, "key": key})}
    };
    let is_wanted = |key: &&str| args.get("keys").is_none() || args.list("keys").any(|wanted| wanted == *key);
    Ok(keys.map(|key| &**key).filter(is_wanted).map(variable).collect())
}

/// A variable that is there keeps its place.
fn changed(env: &Json, changes: &Changes, args: &Args) -> Result<Json, String> {
    let mut env = env.items().to_vec();
    env.retain(|variable| !changes.unset.iter().any(|name| name == variable.get("name").str()));
    for new in &changes.set {
        match env.iter_mut().find(|old| old.get("name") == new.get("name")) {
            Some(old) if args.switch("overwrite") == Some(false) && old.get("value") != new.get("value") => {
                let (name, value) = (old.get("name").str(), old.get("value").str());
                return Err(format!("'{name}' already has a value ({value}), and --overwrite is false"));
            }
            Some(old) => *old = new.clone(),
            None => env.push(new.clone()),
        }
    }
    Ok(Json::from(env).omit_empty())
}

fn listed(variable: &Json, holder: &Object, context: &Context, args: &Args) -> String {
    let name = variable.get("name").str();
    let Some((sort, source)) = variable.get("valueFrom").entries().first() else {
        return format!("{name}={}", variable.get("value").str());
    };
    let of = match &**sort {
        "configMapKeyRef" => kind::CONFIG_MAP,
        "secretKeyRef" => kind::SECRET,
        "fieldRef" => return format!("# {name} from field path {}", source.get("fieldPath").str()),
        _ => return format!("# {name} from resource field {}", source.get("resource").str()),
    };
    let (object, key) = (Key::new(of, holder.namespace(), source.get("name").str()), source.get("key").str());
    let found = context.client().get(&object).ok().filter(|_| args.is_on("resolve"));
    match found.as_ref().and_then(|found| found.get("data").find(key)).map(Json::str) {
        Some(value) if of == kind::SECRET => {
            format!("{name}={}", String::from_utf8_lossy(&base64::decode(value).unwrap_or_default()))
        }
        Some(value) => format!("{name}={value}"),
        None => format!("# {name} from {} {}, key {key}", object.short_kind(), object.name),
    }
}
