//! What a namespace's LimitRanges add to a new pod, and when they refuse a pod or a claim.

use super::{status::Status, strategy::Context};
use crate::api::{Json, Text, container_total, kind, quantity};

const ANNOTATION: &str = "kubernetes.io/limit-ranger";

fn ranges<'a>(object: &'a Json, context: Context<'a>) -> impl Iterator<Item = &'a [Json]> {
    let ranges = context.store.in_namespace(kind::LIMIT_RANGE, object.at("metadata.namespace").str());
    ranges.map(|range| range.at("spec.limits").items())
}

/// Gives containers the requests and limits that they lack, and says so in an annotation.
pub fn fill_in(pod: &mut Json, context: Context) {
    let for_containers =
        ranges(pod, context).flatten().filter(|limit| limit.get("type").str() == "Container");
    for limit in for_containers.cloned().collect::<Vec<Json>>() {
        let mut added = Vec::new();
        for (list, noun) in [("spec.containers", "container"), ("spec.initContainers", "init container")] {
            pod.edit_each(list, &mut |container| {
                for (section, defaults, word) in [
                    ("resources.requests", "defaultRequest", "request"),
                    ("resources.limits", "default", "limit"),
                ] {
                    let names = limit.get(defaults).entries().iter().map(|(name, _)| &**name);
                    let lacking: Vec<&str> =
                        names.filter(|name| container.at(section).find(name).is_none()).collect();
                    if !lacking.is_empty() {
                        added.push(format!(
                            "{} {word} for {noun} {}",
                            lacking.join(", "),
                            container.get("name").str()
                        ));
                        container.edit(section, &mut |own| own.fill_all(limit.get(defaults)));
                    }
                }
            });
        }
        if !added.is_empty() {
            *pod = pod.with_annotation(ANNOTATION, format!("LimitRanger plugin set: {}", added.join("; ")));
        }
    }
}

pub fn check_pod(pod: &Json, context: Context) -> Result<(), Status> {
    let spec = pod.get("spec");
    let containers = || spec.get("containers").items().iter().chain(spec.get("initContainers").items());
    let total = |section: &'static str| {
        let names = containers().flat_map(|container| container.get("resources").get(section).entries());
        let sum = |(name, amount): &(Text, Json)| {
            (
                name.clone(),
                quantity::format(container_total(spec, section, name), amount.str().ends_with('i')).into(),
            )
        };
        Json::from_entries(names.map(sum).collect())
    };
    refuse(pod, context, &|limit| match limit.get("type").str() {
        "Container" => {
            containers().flat_map(|container| breaches(limit, container.get("resources"))).collect()
        }
        "Pod" => breaches(limit, &obj! {"requests": total("requests"), "limits": total("limits")}),
        _ => Vec::new(),
    })
}

pub fn check_claim(claim: &Json, context: Context) -> Result<(), Status> {
    refuse(claim, context, &|limit| match limit.get("type").str() {
        kind::CLAIM => breaches(limit, &obj! {"requests": claim.at("spec.resources.requests")}),
        _ => Vec::new(),
    })
}

/// The first range that objects says all that it has to.
fn refuse(object: &Json, context: Context, breaches_of: &dyn Fn(&Json) -> Vec<String>) -> Result<(), Status> {
    for limits in ranges(object, context) {
        let mut all: Vec<String> = limits.iter().flat_map(breaches_of).collect();
        all.dedup();
        match &all[..] {
            [] => {}
            [only] => return Err(context.forbid(object, only)),
            several => return Err(context.forbid(object, &format!("[{}]", several.join(", ")))),
        }
    }
    Ok(())
}

fn breaches(limit: &Json, resources: &Json) -> Vec<String> {
    let (sort, mut found) = (limit.get("type").str(), Vec::new());
    // A claim has no limits, so there it is the request that the maximum needs.
    let capped = if sort == kind::CLAIM { "request" } else { "limit" };
    let amount = |word: &str, name: &str| resources.get(&format!("{word}s")).find(name);
    for (field, needed, other) in [("min", "request", "limit"), ("max", capped, "request")] {
        for (name, bound) in limit.get(field).entries() {
            let rule = format!("{field}imum {name} usage per {sort} is {}", bound.str());
            let breach = |word: &str| {
                let excess = quantity::milli(amount(word, name)?) - quantity::milli(bound);
                let is_beyond = if field == "min" { excess < 0 } else { excess > 0 };
                is_beyond
                    .then(|| format!("{rule}, but {word} is {}", amount(word, name).map_or("", Json::str)))
            };
            found.extend(match amount(needed, name) {
                None => Some(format!("{rule}.  No {needed} is specified")),
                Some(_) => breach(needed).or_else(|| breach(other)),
            });
        }
    }
    for (name, most) in limit.get("maxLimitRequestRatio").entries() {
        let rule = format!("{name} max limit to request ratio per {sort} is {}", most.str());
        match ["request", "limit"].map(|word| amount(word, name).map_or(0, quantity::milli)) {
            [0, _] => found.push(format!("{rule}, but no request is specified or request is 0")),
            [_, 0] => found.push(format!("{rule}, but no limit is specified or limit is 0")),
            [request, limit] if limit as f64 / request as f64 * 1000.0 > quantity::milli(most) as f64 => {
                found.push(format!("{rule}, but provided ratio is {:.6}", limit as f64 / request as f64));
            }
            _ => {}
        }
    }
    found
}
