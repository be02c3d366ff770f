//! `kubectl config`. There is one cluster and one context, so all that can change is the context's namespace.

use super::{
    flags::Args,
    print::{Format, align},
};
use crate::{
    api::{Json, names},
    command::{Context, Done},
    manifest::to_yaml,
};

/// Of the context, the cluster and the user.
const NAME: &str = "setpoint";
/// It is the address of the `kubernetes` Service.
pub const SERVER: &str = "https://10.96.0.1:443";

pub fn config(context: &mut Context, args: &Args) -> Done {
    let namespace = context.cluster.context_namespace().clone();
    let other = args.words.iter().find(|name| *name != NAME);
    let text = match (args.command.subcommand().unwrap_or_default(), other) {
        ("set-context", _) => return set_context(context, args),
        ("use-context", _) if args.words.len() != 1 => {
            return Err(args.usage_error("exactly one NAME is required"));
        }
        ("use-context", Some(name)) => {
            return Err(format!("no context exists with the name: \"{name}\"").into());
        }
        ("use-context", None) => format!("Switched to context \"{NAME}\".\n"),
        ("get-contexts", other) => {
            other.into_iter().for_each(|name| context.out.fail(format!("context {name} not found").into()));
            let is_listed = args.words.is_empty() || args.words.iter().any(|name| name == NAME);
            let (header, row) = match args.get("output") {
                Some("name") => ("", format!("{NAME}\n")),
                _ => (
                    "CURRENT\tNAME\tCLUSTER\tAUTHINFO\tNAMESPACE\n",
                    format!("*\t{NAME}\t{NAME}\t{NAME}\t{namespace}\n"),
                ),
            };
            let lines = [(!args.is_on("no-headers"), header), (is_listed, &row)]
                .map(|(is_shown, line)| if is_shown { line } else { "" });
            align(&lines.concat(), 6, 3)
        }
        ("view", _) => {
            let file = kubeconfig(&namespace);
            Format::of(args)?.document(&file).unwrap_or_else(|| Ok(to_yaml(&file)))?
        }
        _ => format!("{NAME}\n"),
    };
    context.out.write(text);
    Ok(())
}

fn set_context(context: &mut Context, args: &Args) -> Done {
    match (&args.words[..], args.is_on("current")) {
        ([], false) => return Err("you must specify a non-empty context name or --current".into()),
        ([_, ..], true) => return Err("you cannot specify both a context name and --current".into()),
        ([], true) => {}
        ([name], false) if name == NAME => {}
        _ => {
            return Err(
                format!("Setpoint simulates one context, \"{NAME}\". Change it with --current").into()
            );
        }
    }
    if let Some(namespace) = args.get("namespace") {
        if let Some(problem) = names::dns_label(namespace).first().filter(|_| !namespace.is_empty()) {
            return Err(format!("invalid namespace \"{namespace}\": {problem}").into());
        }
        context.cluster.set_context_namespace(namespace);
    }
    context.out.line(format!("Context \"{NAME}\" modified."));
    Ok(())
}

fn kubeconfig(namespace: &str) -> Json {
    let context = obj! {"cluster": NAME, "user": NAME, "namespace": Json::from(namespace).omit_empty()};
    obj! {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": NAME,
        "clusters": list![obj! {"name": NAME, "cluster": obj! {"server": SERVER}}],
        "contexts": list![obj! {"name": NAME, "context": context}],
        "users": list![obj! {"name": NAME, "user": obj! {}}],
    }
}
