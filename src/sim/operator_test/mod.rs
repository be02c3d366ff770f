//! `sim operator test`: puts a learner's reconciler through seeded faults, on copies of the cluster.
//!
//! A first run without faults shows what the operator keeps. After the faults of each later run, it must come back
//! to that, have nothing more to write, and leave nothing behind once its resources are deleted.

mod faults;
mod finding;
mod judge;
mod trial;

use self::{faults::Tally, finding::Finding, trial::Trial};
use crate::{
    api::{Text, kind, time},
    cluster::Cluster,
    command::{Context, Failure, Printer, Run, Wait},
    script::Operator,
};

const USUAL_RUNS: usize = 24;
const RUNS_PER_LINE: usize = 8;
const MOST_RUNS: usize = 500;

struct Failed {
    /// 0 is the one without faults.
    run: usize,
    trial: Trial,
    finding: Finding,
}

pub fn run(context: &mut Context, operator: &Operator, flags: &[&str]) -> Run {
    let runs = runs_in(flags)?;
    let name: Text = Operator::name_for(&operator.file).into();
    check_cluster_is_whole(context.cluster, &name)?;
    let trial = Trial::begin(context.cluster, name.clone(), &operator.wiring.for_kind);
    if trial.resources.is_empty() {
        return Err(format!(
            "there is no {} to test {name} on; apply one, or go back to before it was deleted",
            operator.wiring.for_kind
        )
        .into());
    }
    if context.files.read(&operator.file).is_ok_and(|text| operator.source != text.as_str()) {
        context.out.warn(&format!(
            "Warning: {} has changed since it was loaded. This tests the loaded one",
            operator.file
        ));
    }
    context.out.line(format!("Testing {name} on copies of this cluster."));
    Wait::aside(
        |printer| search(trial, runs, printer),
        move |context, result| match result {
            Ok(tally) => {
                context.out.line(format!("Faults: {tally}."));
                context.out.line(format!(
                    "{name} converged in all {runs} runs. It came to rest, and leaked nothing."
                ));
                Ok(())
            }
            Err(failed) => Err(report(context, *failed)),
        },
    )
    .into()
}

/// Otherwise the operator would be blamed for a child that never goes.
fn check_cluster_is_whole(cluster: &Cluster, operator: &str) -> Result<(), Failure> {
    if let Some(off) = cluster.workers().iter().find(|worker| !worker.is_on && worker.name != operator) {
        return Err(format!("{} is switched off; resume it before the test", off.name).into());
    }
    match cluster.store().all(kind::NODE).find(|node| !cluster.machines().is_running(node.name())) {
        Some(dead) => Err(format!("{} is dead; revive it before the test", dead.name()).into()),
        None => Ok(()),
    }
}

fn runs_in(flags: &[&str]) -> Result<usize, Failure> {
    let words: Vec<&str> = flags.iter().flat_map(|flag| flag.splitn(2, '=')).collect();
    match words[..] {
        [] => Ok(USUAL_RUNS),
        ["--runs", count] => (count.parse().ok())
            .filter(|count| (1..=MOST_RUNS).contains(count))
            .ok_or_else(|| format!("--runs takes a number from 1 to {MOST_RUNS}").into()),
        _ => Err("sim operator test takes a name, and --runs=N".into()),
    }
}

/// Stops at the first run that fails. A run's number is its seed.
async fn search(mut start: Trial, runs: usize, printer: Printer) -> Result<Tally, Box<Failed>> {
    let expected = match judge::learn(&mut start).await {
        Ok(expected) => expected,
        Err(finding) => return Err(Box::new(Failed { run: 0, trial: start, finding })),
    };
    printer.line(expected.to_string());
    let mut tally = Tally::default();
    for run in 0..=runs {
        let mut trial = start.clone();
        let result = async {
            if run > 0 {
                faults::inflict(&mut trial, run, &mut tally).await?;
            }
            judge::judge(&mut trial, &expected).await
        };
        if let Err(finding) = result.await {
            return Err(Box::new(Failed { run, trial, finding }));
        }
        if run > 0 && run < runs && run % RUNS_PER_LINE == 0 {
            printer.line(format!("Runs {} to {run} converged.", run + 1 - RUNS_PER_LINE));
        }
    }
    Ok(tally)
}

fn report(context: &mut Context, Failed { run, trial, finding }: Failed) -> Failure {
    let Some(verdict) = finding.verdict() else { return finding.to_string().into() };
    let name = trial.operator.clone();
    context.out.line(if run == 0 {
        "The run without faults failed:".to_owned()
    } else {
        format!("Run {run} failed:")
    });
    for cluster in trial.after_each_command() {
        let command = cluster.latest_command().unwrap_or_default();
        context.out.line(format!("  {}  {command}", time::stopwatch(cluster.now())));
    }
    let error = format!("{name} {verdict}. {finding}");
    context.out.timeline = Some(trial.into_timeline(error.lines().next().unwrap_or_default().into()));
    error.into()
}
