//! Tab completion: verbs, flags, kinds and the names that exist right now.

use crate::{
    api::{Object, kind},
    cluster::Cluster,
    kubectl::flags::{Command, bare_words},
    sim,
};

/// The words that the last word of `line` could become.
pub fn complete(line: &str, cluster: &Cluster, files: &[String]) -> Vec<String> {
    let line = line.rsplit(['|', ';', '\n']).next().unwrap_or_default();
    let mut words: Vec<String> = line.trim_start().split(' ').map(str::to_owned).collect();
    let partial = words.pop().unwrap_or_default();
    words.retain(|word| !word.is_empty());
    let mut candidates = match words.split_first() {
        None => owned(["kubectl", "sim", "cat", "clear", "help", "ls"]),
        Some((program, rest)) if program == "kubectl" || program == "k" => {
            for_kubectl(rest, &partial, cluster, files)
        }
        Some((program, rest)) if program == "sim" => for_sim(rest, cluster),
        Some(_) => files.to_vec(),
    };
    candidates.retain(|candidate| candidate.starts_with(&partial));
    candidates.dedup();
    candidates
}

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

fn names(cluster: &Cluster, of: &str, namespace: &str) -> Vec<String> {
    owned(cluster.client().list(of, namespace).iter().map(Object::name))
}

fn for_sim(words: &[String], cluster: &Cluster) -> Vec<String> {
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => owned(sim::VERBS),
        ["node"] => owned(["add", "kill", "revive"]),
        ["node", "kill" | "revive", ..] => names(cluster, kind::NODE, ""),
        ["crash" | "unhealthy"] => names(cluster, kind::POD, "default"),
        ["load"] => names(cluster, kind::SERVICE, "default"),
        ["image"] => owned(["add"]),
        ["controller"] => owned(["list", "pause", "restart", "resume"]),
        ["operator"] => owned(["list", "load", "remove", "test", "unwire", "wire"]),
        ["controller" | "operator", _] => owned(cluster.listed_workers().map(|worker| &*worker.name)),
        _ => Vec::new(),
    }
}

fn for_kubectl(words: &[String], partial: &str, cluster: &Cluster, files: &[String]) -> Vec<String> {
    match words.last().map(String::as_str) {
        Some("-f" | "--filename") => return files.to_vec(),
        Some("-n" | "--namespace") => return names(cluster, kind::NAMESPACE, ""),
        Some("-o" | "--output") => {
            return owned(["custom-columns=", "json", "jsonpath=", "name", "wide", "yaml"]);
        }
        _ => {}
    }
    let bare = bare_words(words);
    let subcommands = owned(
        Command::all().filter(|command| bare == [command.verb()]).filter_map(|command| command.subcommand()),
    );
    let command = match Command::find(&bare) {
        Some(command) if partial.starts_with('-') => {
            return command.flags().map(|flag| format!("--{}", flag.name)).collect();
        }
        _ if bare.is_empty() => return owned(Command::all().map(|command| command.verb())),
        Some(command) if subcommands.is_empty() => command,
        _ => return subcommands,
    };
    let namespace = words
        .windows(2)
        .find(|pair| pair[0] == "-n" || pair[0] == "--namespace")
        .map_or("default", |pair| &pair[1]);
    let resources = cluster.client().resources();
    let named = |word: &str| {
        resources
            .iter()
            .find(|resource| resource.answers_to(word))
            .map(|found| names(cluster, &found.id, namespace))
    };
    match (command.verb(), bare.get(command.name().split(' ').count()), partial.split_once('/')) {
        ("cordon" | "uncordon" | "drain", ..) => names(cluster, kind::NODE, ""),
        ("create" | "apply" | "replace" | "run" | "version" | "api-resources", ..) => Vec::new(),
        (.., Some((of, _))) => {
            named(of).unwrap_or_default().iter().map(|name| format!("{of}/{name}")).collect()
        }
        ("logs" | "exec" | "port-forward", ..) => names(cluster, kind::POD, namespace),
        (_, Some(of), _) => named(of).unwrap_or_default(),
        (_, None, _) => owned(resources.iter().map(|resource| &*resource.plural)),
    }
}
