//! `get` and `describe`.

use super::{
    flags::Args,
    print,
    print::{Format, Table},
    targets::{Query, Scope, Target},
};
use crate::{
    api::{Json, Key, Map, Object, Sort, jsonpath::Path, quantity},
    apiserver::{Request, Response, in_version},
    command::{Context, Done, Failure, Progress, Run, Wait},
};

pub fn get(context: &mut Context, args: &Args) -> Run {
    if args.words.is_empty() && args.get("filename").is_none() {
        let advice = "Use \"kubectl api-resources\" for a complete list of supported resources.";
        context.out.warn(&format!("You must specify the type of resource to get. {advice}\n"));
        return Err(args.usage_error(
            "Required resource not specified.\n\
            Use \"kubectl explain <resource>\" for a detailed description of that resource (e.g. kubectl explain pods).",
        ));
    }
    let (format, query) = (Format::of(args)?, Query::new(context, args, &args.words, Scope::Broad)?);
    if args.is_on("show-labels") && !matches!(format, Format::Default | Format::Wide) {
        let printer = args.get("output").unwrap_or_default();
        return Err(format!("--show-labels option cannot be used with {printer} printer").into());
    }
    let mut objects = query.found(context, args);
    if let [Target { resource, .. }] = &query.targets[..] {
        let is_older = |object: &&mut Object| resource.api_version != object.get("apiVersion").str();
        let wants_document = !matches!(format, Format::Default | Format::Wide);
        for object in objects.iter_mut().filter(|object| wants_document && is_older(object)) {
            *object = Object::new(in_version(object, &resource.api_version));
        }
    }
    if let Some(subresource) = args.subresource()? {
        let part =
            |object: &Object| context.cluster.server.handle_read(&Request::get(object.key()).on(subresource));
        objects =
            objects.iter().map(|object| part(object).map(Response::into_object)).collect::<Result<_, _>>()?;
    }
    if let Some(path) = args.get("sort-by") {
        objects = sort_by(&objects, path)?;
    }
    let has_kinds = query.targets.iter().any(|target| target.resource != query.targets[0].resource);
    if (args.is_on("watch") || args.is_on("watch-only")) && !context.out.failed {
        return if has_kinds {
            Err("you may only specify a single resource type".into())
        } else {
            watch(context, args, format, query)
        };
    }
    print::check_printable(&objects)?;
    let whole = match (&query.targets[..], &objects[..]) {
        ([Target { key: Some(_), .. }], []) | ([], _) => return Ok(Progress::Done),
        ([Target { key: Some(_), .. }], [only]) => only.json().clone(),
        _ => print::as_list(&objects),
    };
    // Of named objects, only the kinds that were found count.
    let are_all_named = query.targets.iter().all(|target| target.key.is_some());
    let shows_kinds =
        has_kinds && !(are_all_named && objects.iter().all(|one| one.kind() == objects[0].kind()));
    let table = Table {
        args,
        format: &format,
        with_kind: shows_kinds || args.is_on("show-kind"),
        client: context.cluster.client(),
    };
    match (format.document(&whole), &format) {
        (Some(document), _) => context.out.write(document?),
        (_, Format::Name) => objects.iter().for_each(|object| context.out.line(print::reference(object))),
        (_, Format::Columns(_)) => context.out.write(table.render(&objects, &[], true)?),
        _ if objects.is_empty() && !context.out.failed && !args.is_on("ignore-not-found") => {
            context.out.warn(&query.nothing_found())
        }
        _ => {
            let tables = objects
                .chunk_by(|left, right| left.kind() == right.kind())
                .map(|same| table.render(same, &[], true));
            context.out.write(tables.collect::<Result<Vec<_>, _>>()?.join(if args.is_on("no-headers") {
                ""
            } else {
                "\n"
            }));
        }
    }
    Ok(Progress::Done)
}

fn sort_by(objects: &[Object], field: &str) -> Result<Vec<Object>, Failure> {
    let path = Path::relaxed(field)?;
    let values: Vec<&Json> = objects.iter().map(|object| path.first(object)).collect::<Result<_, _>>()?;
    if values.len() > 1 && values.iter().all(|value| value.is_null()) {
        return Err(
            format!("couldn't find any field with path \"{{{field}}}\" in the list of objects").into()
        );
    }
    let rank = |value: &Json| (!value.is_null(), quantity::parse(&value.plain()), value.plain());
    let mut ranked: Vec<_> = values.into_iter().map(rank).zip(objects).collect();
    ranked.order_with(|(left, _), (right, _)| left.cmp(right));
    Ok(ranked.into_iter().map(|(_, object)| object.clone()).collect())
}

fn watch(context: &mut Context, args: &Args, format: Format, query: Query) -> Run {
    let by_key = |objects: Vec<Object>| {
        objects.into_iter().map(|object| (object.key().clone(), object)).collect::<Map<Key, Object>>()
    };
    let mut known =
        by_key(if args.is_on("watch-only") { query.objects(context.client()) } else { Vec::new() });
    let (args, mut seen_revision, mut needs_header) = (args.clone(), None, true);
    let print_news = move |context: &mut Context| {
        if seen_revision.replace(context.cluster.server.revision()) == seen_revision {
            return Ok(false);
        }
        let current = by_key(query.objects(context.client()));
        let changed = current.values().filter_map(|object| match known.get(object.key()) {
            None => Some(("ADDED", object.clone())),
            Some(old) => (old != object).then(|| ("MODIFIED", object.clone())),
        });
        let removed =
            known.values().filter(|old| !current.contains_key(old.key())).map(|old| ("DELETED", old.clone()));
        let (events, news): (Vec<&str>, Vec<Object>) = changed.chain(removed).unzip();
        known = current;
        let table = Table {
            args: &args,
            format: &format,
            with_kind: args.is_on("show-kind"),
            client: context.cluster.client(),
        };
        if matches!(format, Format::Default | Format::Wide | Format::Columns(_)) && !news.is_empty() {
            let events = if args.is_on("output-watch-events") { &events[..] } else { &[] };
            context.out.write(table.render(&news, events, std::mem::take(&mut needs_header))?);
            return Ok(false);
        }
        for object in news {
            let document =
                format.document(&object).unwrap_or_else(|| Ok(print::reference(&object) + "\n"))?;
            context.out.write(document + if matches!(format, Format::Yaml) { "---\n" } else { "" });
        }
        Ok(false)
    };
    Wait::watching(context.cluster.now(), Box::new(print_news)).into()
}

pub fn describe(context: &mut Context, args: &Args) -> Done {
    let query = Query::new(context, args, &args.words, Scope::Broad)?;
    let client = context.client();
    // A name that matches nothing exactly is taken as a prefix.
    let by_prefix: Vec<Object> = match &query.targets[..] {
        [Target { key: Some(key), .. }] if client.get(key).is_err() => client
            .list(&key.kind, &key.namespace)
            .into_iter()
            .filter(|object| object.name().starts_with(&*key.name))
            .collect(),
        _ => Vec::new(),
    };
    let objects = if by_prefix.is_empty() { query.found(context, args) } else { by_prefix };
    if objects.is_empty() && !context.out.failed {
        context.out.warn(&query.nothing_found());
    }
    print::check_printable(&objects)?;
    let pages = objects
        .iter()
        .map(|object| print::describe(object, context.cluster, args.switch("show-events") != Some(false)));
    context.out.write(pages.collect::<Vec<_>>().join("\n\n"));
    Ok(())
}
