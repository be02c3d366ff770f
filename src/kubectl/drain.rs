//! `kubectl drain`: cordon a node, evict its pods, and keep asking for those that a disruption budget holds.

use super::{
    delete::is_gone,
    flags::{Args, DryRun},
    node::{nodes, set_cordon},
    write,
};
use crate::{
    api::{
        DisruptionBudget, Millis, Object, Pod, kind,
        time::{self, SECOND},
    },
    apiserver::{DeleteOptions, Reason, Request},
    command::{AlarmClock, Context, Failure, Progress, Retry, Run, Wait},
};

const RETRY_DELAY: Millis = 5 * SECOND;

/// A kind of pod that stops a drain, unless a flag is given.
struct Obstacle {
    is_one: fn(&Pod) -> bool,
    flag: &'static str,
    error: &'static str,
    warning: Option<&'static str>,
}

/// A pod is blamed for the first that it fails.
const OBSTACLES: [Obstacle; 3] = [
    Obstacle {
        is_one: is_daemon,
        flag: "ignore-daemonsets",
        error: "DaemonSet-managed Pods (use --ignore-daemonsets to ignore)",
        warning: Some("ignoring DaemonSet-managed Pods"),
    },
    Obstacle {
        is_one: |pod| {
            !is_daemon(pod) && pod.at("spec.volumes").items().iter().any(|volume| volume.has("emptyDir"))
        },
        flag: "delete-emptydir-data",
        error: "Pods with local storage (use --delete-emptydir-data to override)",
        warning: None,
    },
    Obstacle {
        is_one: |pod| pod.controller().is_none(),
        flag: "force",
        // kubectl says these two words twice.
        error: "cannot delete Pods that declare no controller (use --force to override)",
        warning: Some("deleting Pods that declare no controller"),
    },
];

fn is_daemon(pod: &Pod) -> bool {
    pod.controller_of_kind(kind::DAEMON_SET).is_some()
}

/// The drain of one node.
struct Drain {
    /// The pods to ask for at `next_try`.
    refused: Vec<Pod>,
    next_try: Millis,
    in_vain_since: Option<Millis>,
    leaving: Vec<Pod>,
    /// The pods that asking again would not help, each with the error.
    hopeless: Vec<(Pod, String)>,
}

pub fn drain(context: &mut Context, args: &Args) -> Run {
    let mut nodes = nodes(context, args)?;
    set_cordon(context, args, &nodes, true)?;
    nodes.reverse();
    let (timeout, alarm) = (args.timeout().filter(|timeout| *timeout > 0), AlarmClock::default());
    let (args, own_alarm, mut current) = (args.clone(), alarm.clone(), None::<Drain>);
    let mut check = move |context: &mut Context, is_time_up: bool| {
        while let Some(node) = nodes.last() {
            let mut drain = current.take().map_or_else(|| Drain::of(context, &args, node), Ok)?;
            drain.go_on(context, &args);
            let retry = Retry { at: drain.next_try, in_vain_since: drain.in_vain_since };
            own_alarm.set((!drain.refused.is_empty()).then_some(retry));
            if is_time_up {
                drain.give_up(context, &args);
            }
            if !(drain.refused.is_empty() && drain.leaving.is_empty()) {
                current = Some(drain);
                return Ok(false);
            }
            drain.finish(context, &args, node)?;
            nodes.pop();
        }
        Ok(true)
    };
    if check(context, false)? {
        return Ok(Progress::Done);
    }
    Wait::timed(context.cluster.now(), timeout, Box::new(check)).woken_by(alarm).into()
}

fn full_name(pod: &Pod) -> String {
    format!("{}/{}", pod.namespace(), pod.name())
}

fn when_evicting(pod: &Pod) -> String {
    format!("error when evicting pods/\"{}\" -n \"{}\"", pod.name(), pod.namespace())
}

/// kubectl would not know. Setpoint does, so as not to run the clock on for an hour.
fn is_held_for_good(context: &mut Context, pod: &Pod) -> bool {
    let budgets = context.client().select(kind::BUDGET, pod.namespace(), "", "").unwrap_or_default();
    budgets.iter().map(DisruptionBudget::from).any(|budget| {
        budget.can_never_allow() && budget.selector().is_some_and(|selector| selector.matches(pod.labels()))
    })
}

impl Drain {
    fn of(context: &mut Context, args: &Args, node: &Object) -> Result<Drain, Failure> {
        let refused = pods_to_evict(context, args, node)?;
        Ok(Drain {
            refused,
            next_try: context.cluster.now(),
            in_vain_since: None,
            leaving: Vec::new(),
            hopeless: Vec::new(),
        })
    }

    fn go_on(&mut self, context: &mut Context, args: &Args) {
        if context.cluster.now() >= self.next_try {
            self.next_try = context.cluster.now() + RETRY_DELAY;
            std::mem::take(&mut self.refused).into_iter().for_each(|pod| self.evict(context, args, pod));
        }
        let done = if args.is_on("disable-eviction") { "deleted" } else { "evicted" };
        for pod in self.leaving.extract_if(.., |pod| is_gone(pod, context.cluster.client())) {
            context.out.line(format!("pod/{} {done}", pod.name()));
        }
        let is_in_vain =
            self.leaving.is_empty() && self.refused.iter().all(|pod| is_held_for_good(context, pod));
        self.in_vain_since = is_in_vain.then(|| self.in_vain_since.unwrap_or(context.cluster.now()));
    }

    fn evict(&mut self, context: &mut Context, args: &Args, pod: Pod) {
        let grace_seconds = args.number("grace-period").filter(|seconds| *seconds >= 0);
        let request = if args.is_on("disable-eviction") {
            Request::delete(pod.key(), DeleteOptions { grace_seconds, ..DeleteOptions::default() })
        } else {
            context.out.line(format!("evicting pod {}{}", full_name(&pod), args.dry_run_suffix()));
            Request::evict(&pod, grace_seconds)
        };
        match write::send(context, args, request) {
            _ if args.dry_run == DryRun::Client => {}
            Ok(_) if args.is_dry_run() => {}
            Err(error) if error.reason == Reason::TooManyRequests => {
                context.out.warn(&format!("{} (will retry after 5s): {error}", when_evicting(&pod)));
                self.refused.push(pod);
            }
            Err(error) if error.reason != Reason::NotFound => {
                let why = format!("{}: {error}", when_evicting(&pod));
                self.hopeless.push((pod, why));
            }
            _ => self.leaving.push(pod),
        }
    }

    fn give_up(&mut self, context: &mut Context, args: &Args) {
        for pod in self.refused.drain(..) {
            // kubectl announces its next try before it looks at the time.
            context.out.line(format!("evicting pod {}{}", full_name(&pod), args.dry_run_suffix()));
            let why = format!(
                "{}: global timeout reached: {}",
                when_evicting(&pod),
                time::duration(args.timeout().unwrap_or(0))
            );
            self.hopeless.push((pod, why));
        }
        for pod in self.leaving.drain(..) {
            let (name, namespace) = (pod.name(), pod.namespace());
            let why = format!(
                "error when waiting for pod \"{name}\" in namespace \"{namespace}\" to terminate: context deadline exceeded"
            );
            self.hopeless.push((pod, why));
        }
    }

    fn finish(self, context: &mut Context, args: &Args, node: &Object) -> Result<(), Failure> {
        let (pods, errors): (Vec<Pod>, Vec<String>) = self.hopeless.into_iter().unzip();
        if errors.is_empty() {
            return write::confirm(context, args, node, "drained");
        }
        context.out.warn(&format!(
            "There are pending pods in node \"{}\" when an error occurred: {}",
            node.name(),
            as_one(&errors)
        ));
        pods.iter().for_each(|pod| context.out.warn(&format!("pod/{}", pod.name())));
        Err(undrained(node, &errors))
    }
}

fn as_one(errors: &[String]) -> String {
    if errors.len() > 1 { format!("[{}]", errors.join(", ")) } else { errors.concat() }
}

fn undrained(node: &Object, errors: &[String]) -> Failure {
    let (name, all, each) = (node.name(), as_one(errors), errors.join("\n"));
    format!(
        "unable to drain node \"{name}\" due to error: {all}, continuing command...\n\
        There are pending nodes to be drained:\n {name}\n{each}"
    )
    .into()
}

/// The pods to evict from the node, unless one of them needs a flag that was not given.
fn pods_to_evict(context: &mut Context, args: &Args, node: &Object) -> Result<Vec<Pod>, Failure> {
    let (labels, on_node) =
        (args.get("pod-selector").unwrap_or_default(), format!("spec.nodeName={}", node.name()));
    let pods: Vec<Pod> =
        context.client().select(kind::POD, "", labels, &on_node)?.into_iter().map(Pod).collect();
    let mut unblamed: Vec<&Pod> = pods.iter().filter(|pod| !pod.is_finished()).collect();
    let (mut errors, mut warnings) = (Vec::new(), Vec::new());
    for Obstacle { is_one, flag, error, warning } in OBSTACLES {
        let names: Vec<String> =
            unblamed.iter().filter(|pod| is_one(pod)).map(|pod| full_name(pod)).collect();
        match (names.join(", "), args.is_on(flag)) {
            (names, _) if names.is_empty() => {}
            (names, true) => warnings.extend(warning.map(|warning| format!("{warning}: {names}"))),
            (names, false) => {
                errors.push(format!("cannot delete {error}: {names}"));
                unblamed.retain(|pod| !is_one(pod));
            }
        }
    }
    if !errors.is_empty() {
        return Err(undrained(node, &errors));
    }
    if !warnings.is_empty() {
        context.out.warn(&format!("Warning: {}", warnings.join("; ")));
    }
    Ok(pods.into_iter().filter(|pod| !is_daemon(pod) || pod.is_finished()).collect())
}
