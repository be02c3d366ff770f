//! The command line: the one path by which clicks, typing, links and tests reach the cluster.

mod complete;

pub use complete::complete;

use crate::{
    command::{Context, Failure, Progress},
    kubectl, sh, sim,
};

/// Runs one command. Its errors go to the output.
pub fn run(context: &mut Context, words: &[String]) -> Progress {
    let result = match words.split_first() {
        Some((program, rest)) if program == "kubectl" || program == "k" => kubectl::run(context, rest),
        Some((program, rest)) if program == "sim" => sim::run(context, rest),
        other => {
            let program = other.map_or("", |(program, _)| program);
            Err(Failure::plain(format!(
                "{program}: command not found. Setpoint has kubectl and sim; try 'kubectl help'."
            )))
        }
    };
    let command = sh::join(words);
    context.cluster.commit(&command);
    let mut progress = result.unwrap_or_else(|failure| {
        context.out.fail(failure);
        Progress::Done
    });
    if let Progress::Waiting(wait) = &mut progress {
        wait.command = command;
    }
    context.out.flush_failures();
    progress
}
