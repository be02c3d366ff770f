//! `sim`: time, and the faults that no kubectl command can cause.

mod containers;
mod operator;
mod operator_test;

use crate::{
    api::{Millis, time},
    cluster::{Cluster, SHORT_WAIT},
    command::{Context, Failure, LONGEST_SETTLING, Progress, Run, Wait},
    kubectl::print,
};

const HELP: &str = "sim moves time and breaks things.

  sim step [N]                                 Run N phases, and print what each saw, decided or did
  sim run DURATION                             Let that much time pass, as in 45s or 6m
  sim settle                                   Run until nothing is left to do right now
  sim node kill NAME... [--power]              Cut nodes off the network; with --power, their containers stop too
  sim node revive|add NAME...                  Bring nodes back, or join new ones
  sim crash POD [-c CONTAINER]                 The container exits with 1, once
  sim unhealthy POD [-c CONTAINER]             It answers 500 and fails its probes, until it restarts
  sim load [SERVICE RATE]                      Send so many requests a second, or list the counts; 0 ends it
  sim image add FILE                           Describe images of your own
  sim controller pause|resume|restart NAME     Switch a controller off and on
  sim controller list                          The controllers and their queues
  sim operator ...                             Run your own reconciler; see sim operator help
  sim watch-delay DURATION                     Watch events reach the controller manager this late; 0 ends it
";

pub const VERBS: [&str; 12] = [
    "controller",
    "crash",
    "help",
    "image",
    "load",
    "node",
    "operator",
    "run",
    "settle",
    "step",
    "unhealthy",
    "watch-delay",
];

pub fn run(context: &mut Context, words: &[String]) -> Run {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (cluster, out) = (&mut *context.cluster, &mut *context.out);
    match words[..] {
        ["operator", ref rest @ ..] => return operator::run(context, rest),
        [] | ["help" | "--help" | "-h"] | [_, "--help" | "-h"] => out.write(HELP.into()),
        ["step"] => return step(cluster, 1),
        ["step", count] => {
            return step(
                cluster,
                count.parse().map_err(|_| format!("\"{count}\" is not a number of phases"))?,
            );
        }
        ["run", span] => return Wait::for_time(time_after(cluster, duration(span)?)?).into(),
        ["settle"] => return settle(cluster),
        ["node", verb @ ("kill" | "revive" | "add"), ref rest @ ..]
            if rest.iter().any(|word| *word != "--power") =>
        {
            let cuts_power = verb == "kill" && rest.contains(&"--power");
            for node in rest.iter().filter(|word| !cuts_power || **word != "--power") {
                let (result, done) = match verb {
                    "kill" if cuts_power => (cluster.cut_power(node), "switched off"),
                    "kill" => (cluster.kill_node(node), "killed"),
                    "revive" => (cluster.revive_node(node), "revived"),
                    _ => (cluster.add_node(node), "added"),
                };
                result?;
                out.line(format!("node/{node} {done}"));
            }
        }
        [verb @ ("crash" | "unhealthy"), ref rest @ ..] => containers::harm(context, verb, rest)?,
        ["load", ref rest @ ..] => containers::load(context, rest)?,
        ["image", "add", path] => containers::add_images(context, path)?,
        ["controller"] | ["controller", "list"] => out.write(controllers(cluster)),
        ["controller", verb @ ("pause" | "resume" | "restart"), name] => {
            let index = cluster.find_controller(name)?;
            match verb {
                "restart" => cluster.restart_controller(index),
                _ => cluster.switch_controller(index, verb == "resume"),
            }
            out.line(format!("{} {}ed", cluster.workers()[index].name, verb.trim_end_matches('e')));
        }
        ["watch-delay", span] => {
            cluster.delay_watches(duration(span)?);
            out.line(format!("watch events now take {}", time::duration(cluster.informer().delay)));
        }
        _ => {
            return Err(
                format!("sim does not understand \"{}\"\n\n{}", words.join(" "), HELP.trim_end()).into()
            );
        }
    }
    Ok(Progress::Done)
}

fn duration(text: &str) -> Result<Millis, Failure> {
    time::parse_duration(text)
        .ok_or_else(|| format!("\"{text}\" is not a duration; write it as in 45s, 6m or 1h30m").into())
}

/// Fails if the clock ends before then, since nothing could happen any more.
fn time_after(cluster: &Cluster, span: Millis) -> Result<Millis, Failure> {
    let time = cluster.now() + span;
    if time >= time::END {
        return Err("that is past the end of Setpoint's clock, which runs for 100 years".into());
    }
    Ok(time)
}

fn controllers(cluster: &Cluster) -> String {
    let rows = cluster.listed_workers().map(|worker| {
        let (state, queue) = (if worker.is_on { "on" } else { "off" }, &worker.queue);
        format!("{}\t{state}\t{}\t{}\n", worker.name, queue.len(), queue.alarms().count())
    });
    print::align(
        &rows.fold("NAME\tSTATE\tQUEUED\tTIMERS\n".to_owned(), |table, row| table + row.as_str()),
        6,
        3,
    )
}

fn settle(cluster: &Cluster) -> Run {
    let end = time_after(cluster, LONGEST_SETTLING)?;
    let give_up = move |context: &mut Context| {
        let cluster = &*context.cluster;
        let is_restless = cluster.now() + SHORT_WAIT > end
            && !cluster.has_work()
            && cluster
                .next_alarm()
                .is_some_and(|alarm| (end + 1..=cluster.now() + SHORT_WAIT).contains(&alarm.at));
        if is_restless {
            context.out.warn(&format!(
                "Warning: the cluster is still busy after {}",
                time::duration(LONGEST_SETTLING)
            ));
        }
        Ok(is_restless)
    };
    Wait::for_quiet(cluster.now(), Box::new(give_up)).into()
}

fn step(cluster: &Cluster, count: u32) -> Run {
    let (mut left, mut printed) = (count, cluster.moment());
    let print_latest = move |context: &mut Context| {
        let cluster = &*context.cluster;
        if let Some(pass) = cluster.latest_pass().filter(|_| cluster.moment() != printed) {
            let lines: Vec<String> = pass.lines(pass.phase).iter().map(|line| line.english()).collect();
            let phase = ["observe", "diff", "act"][pass.phase as usize];
            context.out.line(format!(
                "{} {} {} {phase}: {}",
                time::stopwatch(cluster.now()),
                pass.controller,
                pass.key,
                lines.join(" ")
            ));
            left = left.saturating_sub(1);
        }
        printed = cluster.moment();
        let next = cluster.next_alarm();
        let is_idle =
            !cluster.has_work() && next.as_ref().is_none_or(|alarm| alarm.at > cluster.now() + SHORT_WAIT);
        if is_idle && left > 0 {
            let next = next
                .map(|alarm| format!(" In {}: {}", time::age(alarm.at - cluster.now()), alarm.why.english()));
            context.out.line(format!("Nothing is left to do right now.{}", next.unwrap_or_default()));
        }
        Ok(left == 0 || is_idle)
    };
    Wait::for_quiet(cluster.now(), Box::new(print_latest)).into()
}
