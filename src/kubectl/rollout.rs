//! `kubectl rollout`: history, undo, pause, resume and restart.

use super::{flags::Args, print, targets, write};
use crate::{
    api::{ControllerRevision, Json, Object, Sort, Workload, annotation, kind, time},
    apiserver::Client,
    command::{Context, Done, Failure},
};

/// One entry in an object's history: a ReplicaSet or a ControllerRevision.
#[derive(Clone)]
struct Revision {
    number: i64,
    template: Json,
    holder: Object,
}

pub fn rollout(context: &mut Context, args: &Args) -> Done {
    let objects =
        targets::Query::new(context, args, &args.words, targets::Scope::Broad)?.found(context, args);
    if objects.is_empty() && !context.out.failed {
        context.out.warn(&format!("No resources found in {} namespace.", args.namespace()));
    }
    write::each(context, args, &objects, &|context, object| match args.command.name() {
        "rollout history" => history(context, args, object),
        "rollout undo" => undo(context, args, object),
        verb => switch(context, args, object, verb.trim_start_matches("rollout ")),
    })
}

pub fn has_rollouts(object: &Object) -> bool {
    matches!(object.kind(), kind::DEPLOYMENT | kind::STATEFUL_SET | kind::DAEMON_SET)
}

/// As in `ReplicaSet.apps`.
pub fn group_kind(object: &Object, client: Client) -> String {
    client.resource(object.kind()).map(|resource| resource.qualify(resource.kind())).unwrap_or_default()
}

/// Oldest first. `tool` is what kubectl says it lacks for other kinds.
fn revisions(object: &Object, client: Client, tool: &str) -> Result<Vec<Revision>, Failure> {
    if !has_rollouts(object) {
        return Err(format!("no {tool} has been implemented for \"{}\"", group_kind(object, client)).into());
    }
    let is_deployment = object.kind() == kind::DEPLOYMENT;
    let revision = |holder: Object| {
        let (set, recorded) = (Workload::from(&holder), ControllerRevision::from(&holder));
        match is_deployment {
            true => Revision { number: set.revision(), template: set.template().clone(), holder },
            false => Revision { number: recorded.number(), template: recorded.template(), holder },
        }
    };
    let holders = client
        .controlled_by(object, if is_deployment { kind::REPLICA_SET } else { kind::CONTROLLER_REVISION });
    let mut revisions: Vec<Revision> = holders.into_iter().map(revision).collect();
    revisions.order_by(|revision| revision.number);
    Ok(revisions)
}

fn history(context: &mut Context, args: &Args, object: &Object) -> Done {
    let (all, name) = (revisions(object, context.client(), "history viewer")?, print::reference(object));
    let page = match args.number("revision").filter(|number| *number != 0) {
        Some(number) => {
            let revision = all
                .iter()
                .find(|revision| revision.number == number)
                .ok_or("unable to find the specified revision")?;
            format!("{name} with revision #{number}\n{}", print::describe_template(&revision.template))
        }
        None if all.is_empty() => format!("{name} \nNo rollout history found."),
        None => {
            let row = |revision: &Revision| {
                let cause =
                    Some(revision.holder.annotation(write::CHANGE_CAUSE)).filter(|cause| !cause.is_empty());
                format!("{}\t{}\n", revision.number, cause.unwrap_or("<none>"))
            };
            format!(
                "{name} \n{}",
                print::align(
                    &all.iter()
                        .map(row)
                        .fold("REVISION\tCHANGE-CAUSE\n".to_owned(), |table, row| table + row.as_str()),
                    0,
                    2
                )
            )
        }
    };
    context.out.line(page);
    Ok(())
}

fn undo(context: &mut Context, args: &Args, object: &Object) -> Done {
    let (all, is_deployment) =
        (revisions(object, context.client(), "rollbacker")?, object.kind() == kind::DEPLOYMENT);
    let revision = match args.number("to-revision").filter(|number| *number != 0) {
        Some(number) => all
            .iter()
            .find(|revision| revision.number == number)
            .ok_or(format!("unable to find specified revision {number} in history")),
        None if is_deployment => all
            .iter()
            .nth_back(1)
            .ok_or(format!("no rollout history found for deployment \"{}\"", object.name())),
        None => all.iter().nth_back(1).ok_or("no last revision to roll back to".to_owned()),
    }?;
    if object.at("spec.paused").is_true() {
        return Err("you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again".into());
    }
    let template = revision.template.with("metadata.labels.pod-template-hash", Json::Null);
    if template == *object.at("spec.template") {
        return write::confirm(
            context,
            args,
            object,
            &format!("skipped rollback (current template already matches revision {})", revision.number),
        );
    }
    let mut json = object.with("spec.template", template);
    if is_deployment {
        // The change cause goes back with the template.
        let kept = [annotation::REVISION, annotation::LAST_APPLIED];
        let notes =
            kept.into_iter().fold(Workload::from(&revision.holder).own_annotations(), |notes, key| {
                notes.with_entry(key, object.at("metadata.annotations").get(key))
            });
        json.set("metadata.annotations", notes);
    }
    let updated = write::update(context, args, json)?;
    write::confirm(context, args, &updated, "rolled back")
}

fn switch(context: &mut Context, args: &Args, object: &Object, verb: &str) -> Done {
    let resource = targets::find_resource(context.client(), object.kind())?.qualified_plural();
    let refuse = |why: &str| Err(format!("{resource} \"{}\" {why}", object.name()).into());
    let (json, done) = match (verb, object.at("spec.paused").is_true()) {
        ("restart", _) if !has_rollouts(object) => return refuse("restarting is not supported"),
        ("restart", true) => return refuse("can't restart paused deployment (run rollout resume first)"),
        ("restart", false) => {
            let now = time::stamp(context.cluster.now());
            let template =
                object.at("spec.template").with_annotation("kubectl.kubernetes.io/restartedAt", now);
            if template == *object.at("spec.template") {
                let advice = "if restart has already been triggered within the past second, please wait before attempting to trigger another";
                return Err(format!("failed to create patch for {}: {advice}", object.name()).into());
            }
            (object.with("spec.template", template), "restarted")
        }
        _ if object.kind() != kind::DEPLOYMENT => {
            return refuse(&format!("{}ing is not supported", verb.trim_end_matches('e')));
        }
        ("pause", true) => return refuse("is already paused"),
        ("pause", false) => (object.with("spec.paused", true), "paused"),
        (_, false) => return refuse("is not paused"),
        (_, true) => (object.with("spec.paused", Json::Null), "resumed"),
    };
    let updated = write::update(context, args, json)?;
    write::confirm(context, args, &updated, done)
}
