//! `create -f`, `apply` and `replace`.

use super::{
    Done, delete,
    write::{self, LAST_APPLIED},
};
use crate::{
    api::{Fault, Json, Key, Object, Problem, schema::Type},
    apiserver::{self, patch},
    shell::{
        Context, Failure, Progress, Run,
        flags::{Args, DryRun},
        print::Format,
        sources::{self, File, Item},
    },
};

type Step<'a> = &'a dyn Fn(&mut Context, &Args, &mut File, &Item) -> Done;

fn load(context: &mut Context, args: &Args) -> Result<Vec<File>, Failure> {
    Format::of(args)?;
    if args.get("filename").is_none() {
        return Err(args.usage_error("must specify one of -f and -k"));
    }
    if !args.words.is_empty() {
        return Err(args.usage_error(&format!("Unexpected args: [{}]", args.words.join(" "))));
    }
    let files = sources::load(context, args)?;
    if !context.out.failed && files.iter().all(|file| file.items.is_empty()) {
        return Err(format!("no objects passed to {}", args.command.verb()).into());
    }
    Ok(files)
}

/// An object that is refused does not stop the others.
fn for_each(context: &mut Context, args: &Args, files: &mut [File], step: Step) {
    for file in files {
        for item in file.items.clone() {
            let result = step(context, args, file, &item);
            context.out.attempt(result);
        }
        file.give_hints(context);
    }
}

fn create_one(context: &mut Context, args: &Args, file: &mut File, item: &Item, done: &str) -> Done {
    // With a client-side dry run the server is never asked.
    let mut json = if args.dry_run == DryRun::Client {
        item.json.clone()
    } else {
        file.decode(context, args, item, "creating")?
    };
    if args.is_on("save-config") || args.command.verb() == "apply" {
        json = write::with_last_applied(&json, &item.json);
    }
    let created =
        write::create(context, args, json).map_err(|error| file.refusal(item, &error, "creating"))?;
    write::confirm(context, args, &created, done)
}

pub fn create(context: &mut Context, args: &Args) -> Done {
    let mut files = load(context, args)?;
    for_each(context, args, &mut files, &|context, args, file, item| {
        create_one(context, args, file, item, "created")
    });
    Ok(())
}

pub fn apply(context: &mut Context, args: &Args) -> Done {
    let mut files = load(context, args)?;
    for_each(context, args, &mut files, &apply_one);
    Ok(())
}

fn nameless(file: &mut File, item: &Item) -> Failure {
    file.explain(
        item,
        &[Fault { path: "metadata.name".into(), problem: Problem::Rule("Required value".into()) }],
    );
    if let Some(prefix) = item.json.get("metadata").find("generateName") {
        return format!("from {}: cannot use generate name with apply", prefix.str()).into();
    }
    let (resource, namespace) = (&item.resource, item.json.at("metadata.namespace").str());
    let version = format!("{}/{}", resource.group(), resource.version());
    format!(
        "error when retrieving current configuration of:\n\
        Resource: \"{version}, Resource={}\", GroupVersionKind: \"{version}, Kind={}\"\n\
        Name: \"\", Namespace: \"{namespace}\"\nfrom server for: \"{}\": resource name may not be empty",
        resource.plural,
        resource.kind(),
        file.name
    )
    .into()
}

fn apply_one(context: &mut Context, args: &Args, file: &mut File, item: &Item) -> Done {
    let key = Key::of(&item.json);
    if key.name.is_empty() {
        return Err(nameless(file, item));
    }
    let Some(live) = context.cluster.store().get(&key).cloned() else {
        return create_one(context, args, file, item, "created");
    };
    file.decode(context, args, item, "patching")?;
    let last = Json::parse(live.annotation(LAST_APPLIED)).unwrap_or_else(|_| {
        context.out.warn(&format!(
            "Warning: resource {}/{} is missing the {LAST_APPLIED} annotation which is required by kubectl apply. \
            kubectl apply should only be used on resources created declaratively by either kubectl create \
            --save-config or kubectl apply. The missing annotation will be patched automatically.",
            item.resource.plural, key.name
        ));
        Json::Null
    });
    let wanted = write::with_last_applied(&item.json, &item.json);
    let updated = merge_into(context, args, &live, &last, &wanted, item)
        .map_err(|error| file.refusal(item, &error, "patching"))?;
    if updated == live {
        return write::confirm(context, args, &updated, "unchanged");
    }
    if live.is_deleting() {
        context.out.warn(&format!(
            "Warning: Detected changes to resource {} which is currently being deleted.",
            key.name
        ));
    }
    write::confirm(context, args, &updated, "configured")
}

/// Writes the difference from `last` to `wanted` into the live object, and keeps what others put there.
pub fn merge_into(
    context: &mut Context,
    args: &Args,
    live: &Object,
    last: &Json,
    wanted: &Json,
    item: &Item,
) -> Result<Object, apiserver::ApiError> {
    let merged = patch::three_way(last, wanted, live, Type::named(&item.resource.id));
    let merged = apiserver::decode(&item.resource, &merged)?.json;
    let updated = write::update(context, args, merged)?;
    Ok(if updated.json() == live.json() { live.clone() } else { updated })
}

pub fn replace(context: &mut Context, args: &Args) -> Run {
    let mut files = load(context, args)?;
    if !args.is_on("force") {
        for_each(context, args, &mut files, &|context, args, file, item| {
            let json = file.decode(context, args, item, "replacing")?;
            let json =
                if args.is_on("save-config") { write::with_last_applied(&json, &item.json) } else { json };
            let replaced = write::update(context, args, json)
                .map_err(|error| file.refusal(item, &error, "replacing"))?;
            write::confirm(context, args, &replaced, "replaced")
        });
        return Ok(Progress::Done);
    }
    if args.dry_run != DryRun::No {
        return Err("--dry-run can not be used when --force is set".into());
    }
    let store = context.cluster.store();
    let existing: Vec<Object> = files
        .iter()
        .flat_map(|file| &file.items)
        .filter_map(|item| store.get(&Key::of(&item.json)))
        .cloned()
        .collect();
    let deleted = delete::delete_all(context, args, &existing)?;
    let own_args = args.clone();
    delete::when_gone(context, args, deleted, move |context| {
        for_each(context, &own_args, &mut files, &|context, args, file, item| {
            create_one(context, args, file, item, "replaced")
        });
    })
}
