//! `kubectl delete`.

use super::{
    flags::{Args, DryRun, boolean},
    print,
    targets::{Query, Scope},
    write,
};
use crate::{
    api::Object,
    apiserver::{Cascade, Client, DeleteOptions, Request},
    command::{Context, Done, Failure, Progress, Run, Wait},
};

pub fn delete(context: &mut Context, args: &Args) -> Run {
    if args.get("output").is_some_and(|format| format != "name") {
        return Err("unexpected -o output mode: we only support '-o name'".into());
    }
    check_grace_flags(args)?;
    let query = Query::new(context, args, &args.words, Scope::Narrow)?;
    if args.get("namespace").is_some() && query.targets.iter().any(|target| !target.resource.namespaced) {
        context.out.warn("Warning: deleting cluster-scoped resources, not scoped to the provided namespace");
    }
    let objects = query.found(context, args);
    if objects.is_empty() && query.targets.iter().all(|target| target.key.is_none()) && !context.out.failed {
        context.out.line("No resources found".into());
    }
    let deleted = delete_all(context, args, &objects)?;
    if args.switch("wait") == Some(false) || args.dry_run != DryRun::No {
        return Ok(Progress::Done);
    }
    when_gone(context, args, deleted, |_| {})
}

fn check_grace_flags(args: &Args) -> Done {
    match args.number("grace-period") {
        Some(0..) if args.is_on("now") => Err("--now and --grace-period cannot be specified together".into()),
        Some(1..) if args.is_on("force") => {
            Err("--force and --grace-period greater than 0 cannot be specified together".into())
        }
        _ => Ok(()),
    }
}

fn options(context: &mut Context, args: &Args) -> Result<DeleteOptions, Failure> {
    let asked = args.get("cascade").unwrap_or("background");
    let word = boolean(asked).map_or(asked, |cascades| if cascades { "background" } else { "orphan" });
    if word != asked {
        context.out.warn(&format!("warning: --cascade={asked} is deprecated (boolean value) and can be replaced with --cascade={word}."));
    }
    let cascade = match word {
        "background" => Cascade::Background,
        "foreground" => Cascade::Foreground,
        "orphan" => Cascade::Orphan,
        _ => {
            return Err(format!(
                "invalid cascade value ({word}). Must be \"background\", \"foreground\", or \"orphan\""
            )
            .into());
        }
    };
    let is_forced = args.is_on("force") && args.command.verb() == "delete";
    let grace_seconds = match args.number("grace-period").filter(|seconds| *seconds >= 0) {
        None if args.is_on("now") => Some(1),
        None | Some(0) if is_forced => Some(0),
        // Without --force, kubectl never asks for an immediate deletion.
        Some(0) => Some(1),
        given => given,
    };
    if grace_seconds == Some(0) {
        context.out.warn(
            "Warning: Immediate deletion does not wait for confirmation that the running resource has been \
            terminated. The resource may continue to run on the cluster indefinitely.",
        );
    }
    Ok(DeleteOptions { cascade: Some(cascade), grace_seconds, uid: None })
}

/// Asks for each deletion, and returns the objects for which it was accepted.
pub fn delete_all(context: &mut Context, args: &Args, objects: &[Object]) -> Result<Vec<Object>, Failure> {
    let deletion = options(context, args)?;
    let mut deleted = Vec::new();
    for object in objects {
        let result = write::send(context, args, Request::delete(object.key(), deletion.clone()));
        if context.out.attempt(result.map_err(Failure::from)).is_none() {
            continue;
        }
        let reference = print::reference(object);
        let of = reference.split('/').next().unwrap_or_default();
        let force = if deletion.grace_seconds == Some(0) { "force " } else { "" };
        let place = if object.namespace().is_empty() {
            String::new()
        } else {
            format!(" from {} namespace", object.namespace())
        };
        let said = format!("{of} \"{}\" {force}deleted{place}{}", object.name(), args.dry_run_suffix());
        context.out.line(if args.get("output") == Some("name") { reference } else { said });
        deleted.push(object.clone());
    }
    Ok(deleted)
}

/// Another object may have taken the name.
pub fn is_gone(object: &Object, client: Client) -> bool {
    !client.get(object.key()).is_ok_and(|live| live.uid() == object.uid())
}

pub fn when_gone(
    context: &Context,
    args: &Args,
    mut left: Vec<Object>,
    mut then: impl FnMut(&mut Context) + 'static,
) -> Run {
    let check = move |context: &mut Context, is_time_up: bool| {
        while left.pop_if(|last| is_gone(last, context.client())).is_some() {}
        if left.is_empty() {
            then(context);
        }
        if let Some(late) = left.first().filter(|_| is_time_up) {
            let plural =
                context.client().resource(late.kind()).map(|resource| resource.plural).unwrap_or_default();
            return Err(format!("timed out waiting for the condition on {plural}/{}", late.name()).into());
        }
        Ok(left.is_empty())
    };
    let timeout = args.timeout().filter(|timeout| *timeout > 0);
    Wait::timed(context.cluster.now(), timeout, Box::new(check)).into()
}
