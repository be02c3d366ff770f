//! The `setpoint` command: the only module besides `web` that touches the outside world.

mod disk;
mod exec;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};

/// A Kubernetes control plane that you can pause.
#[derive(Parser)]
#[command(name = "setpoint", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run one kubectl or sim command against a saved cluster.
    #[command(after_help = "Examples:\n  setpoint exec --state lab.json -- kubectl get nodes\n  setpoint exec --state lab.json -- sim help")]
    Exec {
        /// The cluster's save file. It is made on first use, with three empty nodes.
        #[arg(long, value_name = "FILE")]
        state: PathBuf,
        /// Give hints for a manifest on standard input even when standard error is not a terminal.
        #[arg(long)]
        hints: bool,
        /// The command, starting with kubectl or sim.
        #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true, value_name = "WORD")]
        words: Vec<String>,
    },
}

pub fn main() -> ExitCode {
    let Command::Exec { state, hints, words } = Arguments::parse().command;
    match exec::exec(&state, hints, &words) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(problem) => {
            eprintln!("setpoint: {problem}");
            ExitCode::from(2)
        }
    }
}
