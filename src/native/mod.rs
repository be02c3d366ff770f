//! The `setpoint` command: the only module besides `web` that touches the outside world.

mod disk;
mod error;
mod exec;
mod keyboard;
mod state;
mod streams;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};

use self::{error::Error, streams::print};
use crate::{
    command::{Files, Stream},
    lesson,
};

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
}

/// Says whether all of them are sound.
fn check_lessons(files: &[String], languages: &[String]) -> Result<bool, Error> {
    let check = |file: &String| {
        let text = disk::Disk::default().read(file).map_err(|why| format!("{file}: {why}"))?;
        lesson::check(&text, languages)
            .map_err(|mistake| format!("{file}:{}: {}", mistake.line, mistake.says.english().trim()))
    };
    let mut are_sound = true;
    for file in files {
        match check(file) {
            Ok(lesson) => print(Stream::Out, &format!("{file}: ok, {} steps\n", lesson.steps.len()))?,
            Err(problem) => {
                are_sound = false;
                print(Stream::Err, &format!("{problem}\n"))?;
            }
        }
    }
    Ok(are_sound)
}

pub fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Exec { state, hints, words } => exec::exec(&state, hints, &words),
        Command::Lesson(LessonCommand::Check { languages, files }) => {
            check_lessons(&files, &languages).map(|are_sound| (!are_sound).into())
        }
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
