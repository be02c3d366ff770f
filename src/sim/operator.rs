//! `sim operator`: load a learner's reconciler, and say what wakes it.

use super::operator_test;
use crate::{
    api::{Resource, Text, kind},
    cluster::Cluster,
    command::{Context, Failure, Output, Progress, Run},
    kubectl::targets::find_resource,
    manifest::{Hint, Severity},
    script::{self, Handler, Operator, Watch, Wiring},
};

const HELP: &str = "sim operator runs a reconciler that you wrote in Rhai.

  sim operator load FILE.rhai [--for=KIND] [WIRING...]   Start it, or restart it with the file's new text
  sim operator wire NAME WIRING...                       Add to its wiring
  sim operator unwire NAME WIRING...                     Take from its wiring
  sim operator test [NAME] [--runs=N]                    Put it through faults, on copies of the cluster
  sim operator list                                      Each operator's wiring, as Go would spell it
  sim operator remove NAME

WIRING:
  --owns=KIND                Owns
  --watches=KIND:HANDLER     Watches, with the handler object, owner, any-owner or map
  --generation-changed       GenerationChangedPredicate on For
";

pub fn run(context: &mut Context, words: &[&str]) -> Run {
    let cluster = &mut *context.cluster;
    let (mut operator, flags, adds) = match *words {
        [] | ["help"] | [.., "--help" | "-h"] => return print(context, HELP.into()),
        ["list"] => {
            let chain = |operator: &Operator| {
                let name = Operator::name_for(&operator.file);
                format!(
                    "// {name}{}\n{}\n",
                    if_off(cluster, &name),
                    operator.wiring.go_chain(cluster.store())
                )
            };
            let listing = cluster.operators().map(chain).collect::<Vec<_>>().join("\n");
            return print(
                context,
                if listing.is_empty() { "No operator is loaded.\n".into() } else { listing },
            );
        }
        ["remove", name] => {
            let (index, operator) = find(cluster, name)?;
            cluster.remove_operator(index);
            return print(context, format!("{} removed\n", Operator::name_for(&operator.file)));
        }
        ["test", ref rest @ ..] => {
            let (operator, flags) = match rest {
                [name, flags @ ..] if !name.starts_with('-') => (find(cluster, name)?.1, flags),
                flags => (only_operator(cluster)?, flags),
            };
            return operator_test::run(context, &operator, flags);
        }
        ["load", ..] if !script::is_installed() => return Ok(Progress::Needs(script::INTERPRETER)),
        ["load", file, ref flags @ ..] if file.ends_with(".rhai") => {
            let earlier = find(cluster, &Operator::name_for(file)).map(|(_, operator)| operator.wiring);
            let wiring = earlier.unwrap_or_else(|_| Wiring {
                for_kind: only_custom_kind(cluster),
                generation_changed: false,
                watches: Vec::new(),
            });
            let source = context.files.read(file)?;
            if source.len() > script::MAX_SOURCE_BYTES {
                return Err(format!("a script may have {} KiB", script::MAX_SOURCE_BYTES >> 10).into());
            }
            (Operator { file: file.into(), source: source.into(), wiring }, flags, true)
        }
        [verb @ ("wire" | "unwire"), name, ref flags @ ..] if !flags.is_empty() => {
            (find(cluster, name)?.1, flags, verb == "wire")
        }
        _ => {
            return Err(format!(
                "sim operator does not understand \"{}\"\n\n{}",
                words.join(" "),
                HELP.trim_end()
            )
            .into());
        }
    };
    rewire(&mut operator.wiring, flags, adds, cluster, context.out)?;
    if operator.wiring.for_kind.is_empty() {
        return Err("say which kind it reconciles, as in --for=MySQL".into());
    }
    let name = Operator::name_for(&operator.file);
    // A script that does not compile is never started, and an earlier version of it goes on running.
    if words[0] == "load"
        && let Err(error) = operator.check()
    {
        let failure = format!("{} does not compile, so it was not loaded", operator.file);
        let hint = Hint { line: error.line, severity: Severity::Error, says: error.says, mend: None };
        context.out.hints.push((operator.file.to_string(), hint));
        return Err(failure.into());
    }
    let is_unchanged = cluster.operators().any(|loaded| *loaded == operator);
    if !is_unchanged {
        cluster.load_operator(operator)?;
    }
    let state = if_off(cluster, &name);
    print(context, format!("{name} {}{state}\n", if is_unchanged { "unchanged" } else { "started" }))
}

fn if_off(cluster: &Cluster, name: &str) -> &'static str {
    if cluster.worker(name).is_some_and(|worker| !worker.is_on) { " (switched off)" } else { "" }
}

fn print(context: &mut Context, text: String) -> Run {
    context.out.write(text);
    Ok(Progress::Done)
}

fn find(cluster: &Cluster, name: &str) -> Result<(usize, Operator), Failure> {
    let name = Operator::name_for(name.trim_end_matches("-operator"));
    let found = cluster.workers().iter().enumerate().find(|(_, worker)| *worker.name == *name);
    found
        .and_then(|(index, worker)| Some((index, worker.operator.as_deref()?.clone())))
        .ok_or_else(|| format!("{name} is not loaded").into())
}

fn only_operator(cluster: &Cluster) -> Result<Operator, Failure> {
    match cluster.operators().collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        [] => Err("no operator is loaded".into()),
        _ => Err("several operators are loaded; say which one".into()),
    }
}

/// A CRD may give its kind the name of a built-in one. An operator is for the custom kind, and watches the
/// built-in one, unless the word has a group. Either way it says which was taken.
fn kind_named(word: &str, flag: &str, cluster: &Cluster, out: &mut Output) -> Result<Text, Failure> {
    let mut named = cluster.store().resources();
    named.retain(|resource| resource.answers_to(word));
    let custom = named.iter().find(|resource| flag == "--for" && resource.is_custom());
    let taken = custom.cloned().map_or_else(|| find_resource(cluster.client(), word), Ok)?;
    if let Some(other) = named.iter().find(|other| other.id != taken.id) {
        let in_full = |it: &Resource| match it.group() {
            "" => format!("{}.{}.", it.plural, it.version()),
            _ => it.qualified_plural(),
        };
        let (taken, other) = (in_full(&taken), in_full(other));
        out.warn(&format!(
            "Warning: {flag}={word} is taken as {taken}. For the other kind of that name, write {other}"
        ));
    }
    Ok(taken.id)
}

fn only_custom_kind(cluster: &Cluster) -> Text {
    let custom = cluster.store().resources().into_iter().find(|resource| resource.is_custom());
    custom.filter(|_| cluster.store().count(kind::CRD) == 1).map(|resource| resource.id).unwrap_or_default()
}

fn rewire(
    wiring: &mut Wiring,
    flags: &[&str],
    adds: bool,
    cluster: &Cluster,
    out: &mut Output,
) -> Result<(), Failure> {
    let mut words = flags.iter().flat_map(|flag| flag.splitn(2, '='));
    while let Some(flag) = words.next() {
        let mut value = || words.next().ok_or_else(|| format!("flag needs an argument: {flag}"));
        let mut kind_named = |word: &str| kind_named(word, flag, cluster, out);
        let watch = match flag {
            "--generation-changed" => {
                wiring.generation_changed = adds;
                continue;
            }
            "--for" if adds => {
                wiring.for_kind = kind_named(value()?)?;
                continue;
            }
            "--owns" => Watch { kind: kind_named(value()?)?, handler: Handler::Owns },
            "--watches" => {
                let (of, word) = value()?.split_once(':').unwrap_or_default();
                let handler = Handler::ALL.into_iter().find(|handler| handler.word() == word);
                Watch {
                    handler: handler
                        .ok_or("write --watches=KIND:HANDLER, with object, owner, any-owner or map")?,
                    kind: kind_named(of)?,
                }
            }
            _ => return Err(format!("unknown flag: {flag}\nSee 'sim operator help'.").into()),
        };
        match wiring.watches.iter().position(|other| *other == watch) {
            None if adds => wiring.watches.push(watch),
            Some(index) if !adds => drop(wiring.watches.remove(index)),
            _ => {}
        }
    }
    Ok(())
}
