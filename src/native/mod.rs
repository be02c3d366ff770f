//! The `setpoint` command: the only module besides `web` that touches the outside world.

mod disk;
mod error;
mod exec;
mod keyboard;
mod lessons;
mod state;
mod streams;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};

use self::streams::print;
use crate::command::Stream;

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
    #[command(
        after_help = "Examples:\n  setpoint exec --state lab.json -- kubectl get nodes\n  setpoint exec --state lab.json -- sim help"
    )]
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
    /// Work on lesson files.
    #[command(subcommand)]
    Lesson(LessonCommand),
    /// Replay students' submissions, and print their marks as CSV.
    #[command(after_help = "Example:\n  setpoint grade my-lesson.yaml handed-in/*.json > marks.csv")]
    Grade {
        /// The lesson's file, with its solutions and answers.
        lesson: String,
        /// Files that students have handed in, or their links.
        #[arg(required = true, value_name = "SUBMISSION")]
        submissions: Vec<String>,
    },
}

#[derive(Subcommand)]
enum LessonCommand {
    /// Validate lessons and play their solutions.
    Check {
        /// Require every text in these languages, as in en,zh,ko.
        #[arg(long, value_delimiter = ',', value_name = "CODE,...")]
        languages: Vec<String>,
        #[arg(required = true, value_name = "FILE")]
        files: Vec<String>,
    },
    /// Print a lesson without its solutions, answers and explanations, to set as homework.
    Assign { file: String },
}

pub fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Exec { state, hints, words } => exec::exec(&state, hints, &words),
        Command::Lesson(LessonCommand::Check { languages, files }) => lessons::check(&files, &languages),
        Command::Lesson(LessonCommand::Assign { file }) => lessons::assign(&file),
        Command::Grade { lesson, submissions } => lessons::grade(&lesson, &submissions),
    };
    match result {
        Ok(code) => ExitCode::from(code),
        Err(problem) => {
            // If even this cannot be written, the exit code is all that is left to say it.
            print(Stream::Err, &format!("setpoint: {problem}\n")).ok();
            ExitCode::from(2)
        }
    }
}
