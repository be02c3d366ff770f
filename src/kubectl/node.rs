//! `cordon`, `uncordon` and `taint`.

use super::{
    flags::Args,
    targets::{self, Query, Scope},
    write,
};
use crate::{
    api::{Json, Node, Object, Taint, kind, names},
    command::{Context, Done, Failure},
};

pub fn nodes(context: &mut Context, args: &Args) -> Result<Vec<Object>, Failure> {
    if args.words.is_empty() && args.get("selector").is_none() {
        return Err(args.usage_error(&format!("USAGE: {} NODE [flags]", args.command.verb())));
    }
    let names = args
        .words
        .iter()
        .map(|word| word.trim_start_matches("nodes/").trim_start_matches("node/").to_owned());
    let words: Vec<String> = ["nodes".to_owned()].into_iter().chain(names).collect();
    let nodes = targets::to_change(context, args, &words)?;
    // One wrong name, and no node is touched.
    Ok(if context.out.failed { Vec::new() } else { nodes })
}

pub fn set_cordon(context: &mut Context, args: &Args, nodes: &[Object], cordon: bool) -> Done {
    write::each(context, args, nodes, &|context, node| {
        let already = if Node::from(node).is_cordoned() == cordon { "already " } else { "" };
        let updated = write::update(context, args, node.with("spec.unschedulable", cordon))?;
        write::confirm(
            context,
            args,
            &updated,
            &format!("{already}{}", if cordon { "cordoned" } else { "uncordoned" }),
        )
    })
}

pub fn cordon(context: &mut Context, args: &Args) -> Done {
    let nodes = nodes(context, args)?;
    set_cordon(context, args, &nodes, args.command.verb() == "cordon")
}

/// A taint, and whether it is to be removed.
fn parse_taint(args: &Args, word: &str) -> Result<(Taint, bool), Failure> {
    let (spec, is_removal) = word.strip_suffix('-').map_or((word, false), |spec| (spec, true));
    let (pair, effect) = spec.split_once(':').unwrap_or((spec, ""));
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    // Without an effect, kubectl takes all of it for the key.
    let problems = match effect {
        "" => names::qualified_name(pair),
        _ => [names::label_value(value), names::qualified_name(key)].concat(),
    };
    match effect {
        _ if !problems.is_empty() => {
            Err(args.usage_error(&format!("invalid taint spec: {spec}, {}", problems.join("; "))))
        }
        "" if !is_removal => Err(args.usage_error(&format!("invalid taint spec: {word}"))),
        "" | "NoSchedule" | "PreferNoSchedule" | "NoExecute" => Ok((
            Taint(obj! {"key": key, "value": Json::from(value).omit_empty(), "effect": effect}),
            is_removal,
        )),
        _ => Err(args.usage_error(&format!("invalid taint effect: {effect}, unsupported taint effect"))),
    }
}

pub fn taint(context: &mut Context, args: &Args) -> Done {
    let first_taint = args.words.iter().position(|word| word.contains(['=', ':']) || word.ends_with('-'));
    let (names, taints) = args.words.split_at(first_taint.ok_or("at least one taint update is required")?);
    let updates: Vec<(Taint, bool)> =
        taints.iter().map(|word| parse_taint(args, word)).collect::<Result<_, _>>()?;
    let query = Query::new(context, args, names, Scope::Narrow)?;
    if query.targets.iter().any(|target| target.resource.id != kind::NODE) {
        let typed = names.first().and_then(|word| word.split('/').next()).unwrap_or_default();
        return Err(format!("invalid resource type {typed}, only node types are supported").into());
    }
    let nodes = query.found(context, args);
    write::each(context, args, &nodes, &|context, node| {
        let mut taints = node.at("spec.taints").clone();
        for (taint, is_removal) in &updates {
            let is_same = |other: &Taint| {
                other.key() == taint.key() && (taint.effect().is_empty() || other.effect() == taint.effect())
            };
            let others = taints.filtered(&|other| !is_same(&Taint(other.clone())));
            let (key, existed) = (taint.key(), others.items().len() < taints.items().len());
            taints = match (is_removal, existed) {
                (true, true) => others,
                (true, false) => {
                    return Err(
                        format!("taint \"{}\" not found", taint.to_string().trim_end_matches(':')).into()
                    );
                }
                (false, true) if !args.is_on("overwrite") => {
                    return Err(format!(
                        "node {} already has {key} taint(s) with same effect(s) and --overwrite is false",
                        node.name()
                    )
                    .into());
                }
                (false, _) => [&taint.0].into_iter().chain(others.items()).cloned().collect(),
            };
        }
        let removals = updates.iter().filter(|(_, is_removal)| *is_removal).count();
        let done = match removals {
            0 if !args.is_on("overwrite") => "tainted",
            all if all == updates.len() && !args.is_on("overwrite") => "untainted",
            _ => "modified",
        };
        let updated = write::update(context, args, node.with("spec.taints", taints))?;
        write::confirm(context, args, &updated, done)
    })
}
