//! `kubectl events`.

use super::{
    flags::Args,
    print::{self, Format, align},
    targets,
};
use crate::{
    api::{Millis, Object, Sort, kind, time},
    command::{Context, Done, Failure, Progress, Run, Wait},
};

pub fn events(context: &mut Context, args: &Args) -> Run {
    let types: Vec<String> = args.list("types").map(str::to_ascii_lowercase).collect();
    if types.iter().any(|word| word != "normal" && word != "warning") {
        return Err("valid --types are Normal or Warning".into());
    }
    let (fields, format) = (subject(context, args)?, Format::of(args)?);
    let (args, mut shown) = (args.clone(), None::<i64>);
    let is_watch = args.is_on("watch");
    let mut print_news = move |context: &mut Context| -> Done {
        let (revision, namespace) = (
            context.cluster.server.revision(),
            if args.is_on("all-namespaces") { "" } else { args.namespace() },
        );
        let since = shown.replace(revision);
        if since == shown {
            return Ok(());
        }
        let mut events = context.client().select(kind::EVENT, namespace, "", &fields)?;
        events.retain(|event| Some(event.resource_version()) > since);
        events.retain(|event| {
            types.is_empty() || types.contains(&event.get("type").str().to_ascii_lowercase())
        });
        events.order_by(|event| (time::read(event.get("lastTimestamp")), event.resource_version()));
        let text = match format.document(&print::as_list(&events).with("kind", "EventList")) {
            _ if events.is_empty() && is_watch => return Ok(()),
            _ if events.is_empty() => {
                let place =
                    if namespace.is_empty() { String::new() } else { format!(" in {namespace} namespace") };
                context.out.warn(&format!("No events found{place}."));
                return Ok(());
            }
            Some(document) => document?,
            None => table(&events, &args, since.is_none(), context.cluster.now()),
        };
        context.out.write(text);
        Ok(())
    };
    print_news(context)?;
    if !is_watch {
        return Ok(Progress::Done);
    }
    Wait::watching(context.cluster.now(), Box::new(move |context| print_news(context).map(|()| false))).into()
}

/// The field selector that `--for` stands for.
fn subject(context: &Context, args: &Args) -> Result<String, Failure> {
    let Some(word) = args.get("for") else { return Ok(String::new()) };
    let (of, name) = word.split_once('/').ok_or("--for must be in resource/name form")?;
    let resource =
        targets::find_resource(context.client(), of).map_err(|failure| Failure::plain(failure.listed))?;
    Ok(format!("involvedObject.kind={},involvedObject.name={name}", resource.kind()))
}

fn table(events: &[Object], args: &Args, is_first: bool, now: Millis) -> String {
    let mut rows = Vec::new();
    if is_first && !args.is_on("no-headers") {
        rows.push(("NAMESPACE", "LAST SEEN\tTYPE\tREASON\tOBJECT\tMESSAGE\n".to_owned()));
    }
    for event in events {
        let [sort, reason, of, name, message] =
            ["type", "reason", "involvedObject.kind", "involvedObject.name", "message"]
                .map(|path| event.at(path).str());
        let (age, message) = (print::event_age(event, now), message.replace(['\t', '\n'], " "));
        rows.push((event.namespace(), format!("{age}\t{sort}\t{reason}\t{of}/{name}\t{message}\n")));
    }
    let line =
        |(namespace, rest)| if args.is_on("all-namespaces") { format!("{namespace}\t{rest}") } else { rest };
    align(&rows.into_iter().map(line).collect::<String>(), 6, 3)
}
