//! `kubectl logs`.

use super::{containers, flags::Args};
use crate::{
    api::{Millis, Pod, kind, selector_of, time::SECOND},
    command::{Context, Failure, Progress, Run, Wait},
    node::{ProcessId, Sandbox},
};

/// With a selector, this many lines of each pod.
const USUAL_TAIL: i64 = 10;
const POD_TIMEOUT: Millis = 20 * SECOND;

/// A log that is being followed.
struct Followed {
    run: ProcessId,
    seen: usize,
    prefix: String,
}

pub fn logs(context: &mut Context, args: &Args) -> Run {
    let now = context.cluster.now();
    if !lacks_pods(context, args) {
        let mut followed = print_all(context, args)?;
        if followed.is_empty() {
            return Ok(Progress::Done);
        }
        return Wait::watching(now, Box::new(move |context| Ok(follow(context, &mut followed)))).into();
    }
    let (is_followed, args, mut followed) = (args.is_on("follow"), args.clone(), None);
    let check = move |context: &mut Context, _| {
        let is_too_soon = context.cluster.has_work() || lacks_pods(context, &args);
        if followed.is_none() && (!is_too_soon || context.cluster.now() >= now + POD_TIMEOUT) {
            followed = Some(print_all(context, &args)?);
        }
        Ok(followed.as_mut().is_some_and(|followed| follow(context, followed)))
    };
    Wait::timed(now, (!is_followed).then_some(POD_TIMEOUT), Box::new(check)).into()
}

/// Whether it names a workload that has yet to make a pod. kubectl waits a while for that.
fn lacks_pods(context: &Context, args: &Args) -> bool {
    let object = args.words.first().and_then(|word| containers::named(context, args, word).ok());
    object.is_some_and(|object| {
        selector_of(&object).is_some() && containers::pods_of(context, &object, "").is_err()
    })
}

/// Says whether all of them have ended.
fn follow(context: &mut Context, followed: &mut Vec<Followed>) -> bool {
    followed.retain_mut(|log| log.print_more(context));
    followed.is_empty()
}

/// Gives the logs that are to be followed.
fn print_all(context: &mut Context, args: &Args) -> Result<Vec<Followed>, Failure> {
    let (pods, named_container) = match (&args.words[..], args.get("selector")) {
        ([], None) => {
            let expected = "expected 'logs [-f] [-p] (POD | TYPE/NAME) [-c CONTAINER]'.\n\
                POD or TYPE/NAME is a required argument for the logs command";
            return Err(args.usage_error(expected));
        }
        ([], Some(selector)) => (
            context
                .client()
                .select(kind::POD, args.namespace(), selector, "")?
                .iter()
                .map(Pod::from)
                .collect(),
            None,
        ),
        (_, Some(_)) => return Err(args.usage_error("only a selector (-l) or a POD name is allowed")),
        ([word, rest @ ..], None) => (named_pods(context, args, word)?, rest.first()),
    };
    if pods.is_empty() {
        context.out.warn(&format!("No resources found in {} namespace.", args.namespace()));
    }
    let args = &named_container.map_or_else(|| args.clone(), |name| args.with("container", name));
    let mut followed = Vec::new();
    for pod in &pods {
        for index in containers_meant(context, args, pod)? {
            followed.extend(print(context, args, pod, index)?);
        }
    }
    Ok(if args.is_on("follow") { followed } else { Vec::new() })
}

fn named_pods(context: &mut Context, args: &Args, word: &str) -> Result<Vec<Pod>, Failure> {
    let object = containers::named(context, args, word).map_err(|failure| {
        match failure.alone.strip_prefix("Error from server (NotFound): ") {
            Some(missing) => {
                format!("error from server (NotFound): {missing} in namespace \"{}\"", args.namespace())
                    .into()
            }
            None => failure,
        }
    })?;
    let mut pods = containers::pods_of(context, &object, "get the logs from")?;
    if pods.len() > 1 && !args.is_on("all-pods") {
        context.out.warn(&format!("Found {} pods, using pod/{}", pods.len(), pods[0].name()));
        pods.truncate(1);
    }
    Ok(pods)
}

fn containers_meant(context: &mut Context, args: &Args, pod: &Pod) -> Result<Vec<usize>, Failure> {
    if args.is_on("all-containers") {
        return Ok((0..pod.all_containers().count()).collect());
    }
    let invalid = || {
        format!("container {} is not valid for pod {}", args.get("container").unwrap_or_default(), pod.name())
    };
    Ok(vec![containers::chosen(context, args, pod).ok_or_else(invalid)?])
}

/// Prints the log so far. A pod without a node has none, and that is no error.
fn print(context: &mut Context, args: &Args, pod: &Pod, index: usize) -> Result<Option<Followed>, Failure> {
    if !pod.is_scheduled() {
        return Ok(None);
    }
    containers::check_kubelet(context, pod)?;
    let (machines, spec) = (context.cluster.machines(), pod.container_at(index));
    let restarts = run_meant(pod, machines.sandbox(pod.key()), index, args.is_on("previous"))?;
    let id = ProcessId::main(pod.key(), index, restarts);
    let Some(run) = machines.run_of(&id) else { return Ok(None) };

    let has_prefix = args.is_on("prefix") || args.is_on("all-pods");
    let prefix = if has_prefix { format!("[pod/{}/{}] ", pod.name(), spec.name()) } else { String::new() };
    let tail = args
        .number("tail")
        .or(args.get("selector").map(|_| USUAL_TAIL))
        .and_then(|lines| usize::try_from(lines).ok());
    let log = machines.log_of(run);
    let skipped = tail.map_or(0, |tail| log.lines().count().saturating_sub(tail));
    context.out.write(log.split_inclusive('\n').skip(skipped).flat_map(|line| [&prefix, line]).collect());
    Ok(Some(Followed { seen: run.log.end(), run: id, prefix }))
}

/// Which run the log is of, by its count of restarts. One that waits to be restarted shows its last run either way.
fn run_meant(
    pod: &Pod,
    sandbox: Option<&Sandbox>,
    index: usize,
    wants_previous: bool,
) -> Result<u32, Failure> {
    let (spec, container) =
        (pod.container_at(index), sandbox.and_then(|sandbox| sandbox.containers.get(index)));
    let subject = format!("container \"{}\" in pod \"{}\"", spec.name(), pod.name());
    let problem = match (
        container.filter(|container| container.run.is_some()),
        pod.status_of(spec).at("state.waiting.reason").str(),
    ) {
        (Some(container), _) if !wants_previous || container.hold.is_some() => return Ok(container.restarts),
        (Some(container), _) if container.restarts > 0 => return Ok(container.restarts - 1),
        _ if wants_previous => format!("previous terminated {subject} not found"),
        (_, "") if pod.is_active() => format!("{subject} is waiting to start: ContainerCreating"),
        (_, "") => format!("{subject} is not available"),
        (_, "ErrImagePull") => format!("{subject} is waiting to start: image can't be pulled"),
        (_, "ImagePullBackOff") => format!("{subject} is waiting to start: trying and failing to pull image"),
        (_, reason) => format!("{subject} is waiting to start: {reason}"),
    };
    Err(containers::bad_request(&problem))
}

impl Followed {
    /// Says whether more may come.
    fn print_more(&mut self, context: &mut Context) -> bool {
        let Some(run) = context.cluster.machines().run_of(&self.run) else { return false };
        let more = run.log.since(std::mem::replace(&mut self.seen, run.log.end()));
        if !more.is_empty() {
            context.out.write(more.split_inclusive('\n').flat_map(|line| [&self.prefix, line]).collect());
        }
        run.exit.is_none()
    }
}
