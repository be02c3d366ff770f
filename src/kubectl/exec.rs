//! `kubectl exec`.

use super::{
    containers,
    flags::Args,
    relay::{self, Relay},
};
use crate::{
    api::names,
    command::{Context, Done, Failure, Output, Progress, Run, Wait},
    node::ExecError,
    sh::Stdin,
};

pub fn exec(context: &mut Context, args: &Args) -> Run {
    let word = match &args.words[..] {
        [] => return Err("pod, type/name or --filename must be specified".into()),
        [_] if args.trailing.is_empty() => {
            return Err("you must specify at least one command for the container".into());
        }
        [word] => word,
        _ => {
            return Err(args.usage_error(
                "exec [POD] [COMMAND] is not supported anymore. Use exec [POD] -- [COMMAND] instead",
            ));
        }
    };
    let (pod, index) = containers::enter(context, args, word)?;
    let (words, stdin) = (&args.trailing, relay::stdin(context, args)?);

    // A command that only looks is tried on a copy, so that it leaves no mark on the timeline.
    let mut printed = Output::default();
    let glance = context.cluster.inspect(|runtime| {
        let process = runtime.exec(&pod, index, words, stdin.clone())?;
        let status = Relay::new(process, false).print(runtime.machines(), &mut printed);
        Ok(status.filter(|_| !runtime.has_left_a_mark))
    });
    if let Some(status) = glance.map_err(|error| refusal(error, pod.uid()))? {
        printed.take_chunks().into_iter().for_each(|(stream, text)| context.out.print(stream, text));
        return end(context, status).map(|()| Progress::Done);
    }

    let has_keyboard = stdin == Stdin::Keyboard;
    let process = context.cluster.intervene(|runtime| runtime.exec(&pod, index, words, stdin));
    let mut relay = Relay::new(process.map_err(|error| refusal(error, pod.uid()))?, has_keyboard);
    if let Some(status) = relay.pass_on(context) {
        return end(context, status).map(|()| Progress::Done);
    }
    let check = move |context: &mut Context, _| {
        containers::check_kubelet(context, &pod)?;
        relay.pass_on(context).map_or(Ok(false), |status| end(context, status).map(|()| true))
    };
    Wait::timed(context.cluster.now(), None, Box::new(check)).into()
}

fn end(context: &mut Context, status: i32) -> Done {
    if status == 0 {
        return Ok(());
    }
    context.out.exit_code = Some(status);
    Err(Failure::plain(format!("command terminated with exit code {status}")))
}

fn refusal(error: ExecError, seed: &str) -> Failure {
    match error {
        ExecError::CannotStart(why) => {
            let id: String = (0..4).map(|part| format!("{:016x}", names::hash(seed, part))).collect();
            format!(
                "Internal error occurred: Internal error occurred: error executing command in container: failed to exec \
                in container: failed to start exec \"{id}\": OCI runtime exec failed: exec failed: {why}"
            )
            .into()
        }
        ExecError::NotRunning => "the container is not running".into(),
        ExecError::TooMany => "the container already has as many processes as Setpoint simulates".into(),
    }
}
