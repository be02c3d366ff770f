//! `create -f`, `apply` and `replace`.

use super::{
    delete,
    flags::{Args, DryRun},
    print::Format,
    sources,
    sources::{File, Item},
    targets, write,
};
use crate::{
    api::{Fault, Json, Key, Object, Problem, Resource, annotation::LAST_APPLIED, schema::Type},
    apiserver::{Patch, Request, in_version, patch},
    command::{Context, Done, Failure, Progress, Run},
    manifest::to_yaml,
};

type Step<'a> = &'a dyn Fn(&mut Context, &Args, &mut File, &Item) -> Done;

fn load(context: &mut Context, args: &Args) -> Result<Vec<File>, Failure> {
    Format::of(args)?;
    if let Some(verb) =
        args.words.first().filter(|word| matches!(word.as_str(), "set-last-applied" | "edit-last-applied"))
    {
        return Err(format!("'kubectl apply {verb}' is real, but Setpoint does not simulate it").into());
    }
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
    let mut json = item.json.clone();
    if args.is_on("save-config") || args.command.verb() == "apply" {
        json = write::with_last_applied(&json, &item.json);
    }
    let created =
        write::create(context, args, json).map_err(|error| file.refusal(item, &error, "creating"))?;
    write::confirm(context, args, &in_version(&created, &item.resource.api_version), done)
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
    let (subject, file) = (identified(item), &file.name);
    format!("error when retrieving current configuration of:\n{subject}\nfrom server for: \"{file}\": resource name may not be empty").into()
}

/// How apply's longer errors name an object.
fn identified(item: &Item) -> String {
    let (resource, key) = (&item.resource, Key::of(&item.json));
    let version = format!("{}/{}", resource.group(), resource.version());
    format!(
        "Resource: \"{version}, Resource={}\", GroupVersionKind: \"{version}, Kind={}\"\nName: \"{}\", Namespace: \"{}\"",
        resource.plural,
        resource.kind(),
        key.name,
        key.namespace
    )
}

fn apply_one(context: &mut Context, args: &Args, file: &mut File, item: &Item) -> Done {
    let key = Key::of(&item.json);
    if key.name.is_empty() {
        return Err(nameless(file, item));
    }
    let Ok(live) = context.client().get(&key) else {
        return create_one(context, args, file, item, "created");
    };
    let version = &item.resource.api_version;
    let live = Object::new(in_version(&live, version));
    let last = Json::parse(live.annotation(LAST_APPLIED)).unwrap_or_else(|_| {
        context.out.warn(&format!(
            "Warning: resource {}/{} is missing the {LAST_APPLIED} annotation which is required by kubectl apply. \
            kubectl apply should only be used on resources created declaratively by either kubectl create \
            --save-config or kubectl apply. The missing annotation will be patched automatically.",
            item.resource.plural, key.name
        ));
        Json::Null
    });
    let changes = three_way_patch(args, &live, &last, &write::with_last_applied(&item.json, &item.json));
    // It is the patch that decides the word. One that the server makes nothing of still counts as a change.
    if changes.is_empty() {
        return write::confirm(context, args, &live, "unchanged");
    }
    let updated = write::send(context, args, patch_request(&key, changes.clone(), version)).map_err(|error| {
        file.explain(item, &error.faults);
        let (subject, file) = (identified(item), &file.name);
        let doing = format!("error when applying patch:\n{changes}\nto:\n{subject}\nfor: \"{file}\": error when patching \"{file}\": ");
        Failure::from_server(&error, &doing)
    })?;
    if live.is_deleting() {
        context.out.warn(&format!(
            "Warning: Detected changes to resource {} which is currently being deleted.",
            key.name
        ));
    }
    write::confirm(context, args, &in_version(&updated, version), "configured")
}

/// The merge patch that takes the live object from `last` to `wanted`, and keeps what others put there.
pub fn three_way_patch(args: &Args, live: &Json, last: &Json, wanted: &Json) -> Json {
    let merged = patch::three_way(last, wanted, live, Type::named(&Resource::id_in(live)));
    patch::difference(live, &write::recorded(args, merged))
}

pub fn patch_request(key: &Key, changes: Json, api_version: &str) -> Request {
    Request::patch(key, Patch::Merge(changes.with("apiVersion", api_version)))
}

pub fn view_last_applied(context: &mut Context, args: &Args) -> Done {
    let format = Format::of(args)?;
    for object in targets::to_change(context, args, &args.words)? {
        let missing =
            |_| format!("no last-applied-configuration annotation found on resource: {}", object.name());
        let applied = Json::parse(object.annotation(LAST_APPLIED)).map_err(missing)?;
        context.out.write(if matches!(format, Format::Json) {
            applied.pretty() + "\n"
        } else {
            to_yaml(&applied)
        });
    }
    Ok(())
}

pub fn replace(context: &mut Context, args: &Args) -> Run {
    let mut files = load(context, args)?;
    if !args.is_on("force") {
        for_each(context, args, &mut files, &|context, args, file, item| {
            let json = item.json.clone();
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
    let items = files.iter().flat_map(|file| &file.items);
    let existing: Vec<Object> =
        items.filter_map(|item| context.client().get(&Key::of(&item.json)).ok()).collect();
    let deleted = delete::delete_all(context, args, &existing)?;
    let own_args = args.clone();
    delete::when_gone(context, args, deleted, move |context| {
        for_each(context, &own_args, &mut files, &|context, args, file, item| {
            create_one(context, args, file, item, "replaced")
        });
    })
}
