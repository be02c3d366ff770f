//! `kubectl diff`: what `apply` would change, found by a dry run on the server.

use similar::TextDiff;

use super::{
    apply,
    flags::Args,
    sources::{self, File, Item},
    write,
};
use crate::{
    api::{Json, Key, Text, annotation::LAST_APPLIED, kind},
    apiserver::{Request, in_version},
    command::{Context, Done, Failure},
    manifest::to_yaml,
};

/// The time that a comparison takes can grow with the square of this.
const MAX_LINES: usize = 5000;

/// It exits with 1 if there are differences, and so with 2 for an error.
pub fn diff(context: &mut Context, args: &Args) -> Done {
    let result = print_differences(context, &args.with("validate", "warn").as_server_dry_run());
    let differs = context.out.attempt(result) == Some(true);
    context.out.exit_code = Some(if context.out.failed { 2 } else { 1 });
    context.out.failed |= differs;
    Ok(())
}

fn print_differences(context: &mut Context, args: &Args) -> Result<bool, Failure> {
    if !args.words.is_empty() {
        return Err(args.usage_error(&format!("Unexpected args: [{}]", args.words.join(" "))));
    }
    args.get("filename").ok_or("must specify one of -f and -k")?;
    let mut differences = String::new();
    for mut file in sources::load(context, args)? {
        for item in file.items.clone() {
            let compared = compare(context, args, &mut file, &item);
            differences += &compared.inspect_err(|_| file.give_hints(context))?;
        }
    }
    let differs = !differences.is_empty();
    context.out.write(differences);
    Ok(differs)
}

fn compare(context: &mut Context, args: &Args, file: &mut File, item: &Item) -> Result<String, Failure> {
    let (key, version) = (Key::of(&item.json), item.json.get("apiVersion").str());
    let live = context.client().get(&key).ok().map(|live| in_version(&live, version));
    let request = match &live {
        Some(live) => {
            // The annotation stays as it is, or every change would show twice.
            let annotation = live.at("metadata.annotations").get(LAST_APPLIED);
            let last = Json::parse(annotation.str()).unwrap_or_default();
            let changes = apply::three_way_patch(
                args,
                live,
                &last,
                &item.json.with_annotation(LAST_APPLIED, annotation),
            );
            apply::patch_request(&key, changes, version)
        }
        None => Request::create(item.json.clone()),
    };
    let merged = write::send(context, args, request).map_err(|error| {
        file.explain(item, &error.faults);
        Failure::from(error)
    })?;
    let live = live.unwrap_or_default();
    let merged =
        in_version(&merged, version).with("metadata.resourceVersion", live.at("metadata.resourceVersion"));
    let [before, after] =
        masked(live, merged).map(|json| if json.is_null() { String::new() } else { to_yaml(&json) });
    if before == after {
        return Ok(String::new());
    }
    if before.lines().count().max(after.lines().count()) > MAX_LINES {
        return Err(format!("{key} differs, but Setpoint compares at most {MAX_LINES} lines").into());
    }
    let name =
        format!("{}.{}.{}.{}", version.replace('/', "."), item.resource.kind(), key.namespace, key.name);
    let [old, new] = ["LIVE", "MERGED"].map(|side| format!("/tmp/{side}/{name}"));
    let hunks = TextDiff::from_lines(&before, &after).unified_diff().header(&old, &new).to_string();
    Ok(format!("diff -u -N {old} {new}\n{hunks}"))
}

/// Of a Secret's values it shows only which have changed.
fn masked(live: Json, merged: Json) -> [Json; 2] {
    let mask = |own: &Json, other: &Json, changed: &str| {
        let hide = |(key, value): &(Text, Json)| {
            let differs = other.get("data").find(key).is_some_and(|other| other != value);
            (key.clone(), Json::from(if differs { changed } else { "***" }))
        };
        match own.get("kind").str() {
            kind::SECRET => own.with(
                "data",
                own.get("data").with_fields(own.get("data").entries().iter().map(hide).collect()),
            ),
            _ => own.clone(),
        }
    };
    [mask(&live, &merged, "*** (before)"), mask(&merged, &live, "*** (after)")]
}
