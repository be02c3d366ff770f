//! `kubectl run`, with its Service if it is to be exposed, and its session if it is to be attached to.

use super::{
    flags::Args,
    generate::{self, port, service_with},
    relay::{self, Relay},
    sources::pairs,
    write,
};
use crate::{
    api::{Json, Key, Millis, Pod, kind, time::MINUTE},
    apiserver::{DeleteOptions, Request},
    command::{Context, Failure, Progress, Run, Wait},
    node::{NOT_SIMULATED, ProcessId},
    sh::Stdin,
};

/// How long kubectl waits for the container to start.
const START_TIMEOUT: Millis = MINUTE;

pub fn run(context: &mut Context, args: &Args) -> Run {
    let name = args.words.first().ok_or_else(|| args.usage_error("NAME is required for run"))?;
    let attaches = args.switch("attach").unwrap_or(args.is_on("stdin"));
    let (_, pod) = generate::pod(args, name)?;
    let misuse = match () {
        _ if args.is_on("tty") && !args.is_on("stdin") => {
            "-i/--stdin is required for containers with -t/--tty=true"
        }
        _ if args.is_on("expose") && args.get("port").is_none() => {
            "--port must be set when exposing a service"
        }
        _ if args.is_on("rm") && !attaches => "--rm should only be used for attached containers",
        _ if attaches && args.is_dry_run() => {
            "--dry-run=[server|client] can't be used with attached containers options (--attach, --stdin, or --tty)"
        }
        _ => "",
    };
    if !misuse.is_empty() {
        return Err(args.usage_error(misuse));
    }
    let stdin = relay::stdin(context, args)?;

    // The pod is created first, and told of last. kubectl says nothing of one that it attaches to.
    let before = context.out.chunks().len();
    generate::submit(context, args, kind::POD, name, pod, "created")?;
    let confirmation = context.out.take_output_after(before);
    if args.is_on("expose") {
        expose(context, args, name)?;
    }
    if !attaches {
        context.out.write(confirmation);
        return Ok(Progress::Done);
    }
    let (key, now) = (Key::new(kind::POD, args.namespace(), name), context.cluster.now());
    let mut session = Session {
        args: args.clone(),
        key,
        stdin,
        gives_up_at: now + START_TIMEOUT,
        relay: None,
        status: None,
    };
    Wait::timed(now, None, Box::new(move |context, _| session.go_on(context))).into()
}

fn expose(context: &mut Context, args: &Args, name: &str) -> Result<(), Failure> {
    let (labels, number) = (pairs(args.list("labels"), "label")?, args.get("port").map(port));
    let selector = if labels.is_empty() {
        obj! {"run": name}
    } else {
        labels.clone()
    };
    let ports = list![obj! {"port": number.clone(), "protocol": "TCP", "targetPort": number}];
    let service = service_with(labels, obj! {"selector": selector, "ports": ports});
    generate::submit(context, &args.without("overrides"), kind::SERVICE, name, service, "created")?;
    if args.get("output") == Some("yaml") {
        context.out.line("---\n---".into());
    }
    Ok(())
}

struct Session {
    args: Args,
    key: Key,
    stdin: Stdin,
    gives_up_at: Millis,
    relay: Option<Relay>,
    /// The container's exit code.
    status: Option<i32>,
}

impl Session {
    /// Says whether it is over.
    fn go_on(&mut self, context: &mut Context) -> Result<bool, Failure> {
        let pod = Pod(context.client().get(&self.key)?);
        let reported = pod.container_statuses().first().unwrap_or(Json::NULL);
        if self.relay.is_none() && (reported.has("state.running") || reported.has("state.terminated")) {
            self.attach(context, reported.has("state.running"));
        }
        let Some(relay) = &mut self.relay else {
            if context.cluster.now() < self.gives_up_at
                && reported.at("state.waiting.reason").str() != NOT_SIMULATED
            {
                return Ok(false);
            }
            self.remove(context);
            let why = reported
                .at("state.waiting")
                .find("message")
                .map_or(String::new(), |why| format!(": {}", why.str()));
            return Err(format!("timed out waiting for the condition{why}").into());
        };
        self.status = self.status.or_else(|| relay.pass_on(context));
        // The pod's status is to show how it ended by the time that kubectl returns.
        let Some(status) = self.status.filter(|_| !reported.has("state.running")) else { return Ok(false) };
        self.remove(context);
        if status != 0 && self.args.get("restart").is_some_and(|policy| policy != "Always") {
            context.out.exit_code = Some(status);
            let reason = reported.at("state.terminated.reason").str();
            return Err(Failure::plain(format!(
                "pod {}/{} terminated ({reason})",
                pod.namespace(),
                pod.name()
            )));
        }
        Ok(true)
    }

    fn attach(&mut self, context: &mut Context, is_running: bool) {
        let process = ProcessId::main(&self.key, 0, 0);
        if is_running && !self.args.is_on("quiet") {
            context.out.warn(
                "All commands and output from this session will be recorded in container logs, including credentials \
                and sensitive information passed through the command prompt.\n\
                If you don't see a command prompt, try pressing enter.",
            );
        }
        if let Stdin::Text(text) = &self.stdin {
            context.cluster.intervene(|runtime| runtime.pipe_in(&process, text));
        }
        self.relay = Some(Relay::new(process, self.stdin == Stdin::Keyboard));
    }

    fn remove(&self, context: &mut Context) {
        let service =
            self.args.is_on("expose").then(|| Key { kind: kind::SERVICE.into(), ..self.key.clone() });
        for key in [self.key.clone()].into_iter().chain(service).filter(|_| self.args.is_on("rm")) {
            let is_deleted =
                write::send(context, &self.args, Request::delete(&key, DeleteOptions::default())).is_ok();
            if is_deleted && !self.args.is_on("quiet") {
                let of = key.kind.to_ascii_lowercase();
                context.out.line(format!("{of} \"{}\" deleted from {} namespace", key.name, key.namespace));
            }
        }
    }
}
