//! `kubectl set resources`, and what it shares with `set env`: changing some of an object's containers.

use super::{flags::Args, targets, write};
use crate::{
    api::{Json, Object, pod_spec_path, quantity},
    command::{Context, Done, Failure},
};

/// What to say when an object has been changed, and before the reason why it has not.
#[derive(Clone, Copy)]
pub struct Verb {
    pub done: &'static str,
    pub refusal: &'static str,
}

/// It gets the containers that `--containers` picks.
type Change<'a> = &'a dyn Fn(&mut Context, &Object, Vec<&mut Json>) -> Done;

pub fn edit_containers(
    context: &mut Context,
    args: &Args,
    objects: &[Object],
    verb: Verb,
    change: Change,
) -> Done {
    write::each(context, args, objects, &|context, object| {
        let lack =
            || format!("the object is not a pod or does not have a pod template: *v1.{}", object.kind());
        let path = pod_spec_path(object.kind()).ok_or_else(|| about(context, object, &lack()))?;
        let mut lists =
            ["containers", "initContainers"].map(|list| (list, object.at(path).get(list).items().to_vec()));
        let is_picked = |one: &&mut Json| fits(args.get("containers").unwrap_or("*"), one.get("name").str());
        change(
            context,
            object,
            lists.iter_mut().flat_map(|(_, containers)| containers).filter(is_picked).collect(),
        )?;

        let spec = lists
            .into_iter()
            .fold(object.at(path).clone(), |spec, (list, all)| spec.with(list, Json::from(all).omit_empty()));
        if spec == *object.at(path) {
            return Ok(());
        }
        let updated = write::update(context, args, object.with(path, spec))
            .map_err(|error| format!("{} {error}", verb.refusal))?;
        write::confirm(context, args, &updated, verb.done)
    })
}

/// In the pattern, `*` stands for any text.
fn fits(pattern: &str, name: &str) -> bool {
    let parts: Vec<String> = pattern.split('*').map(regex_lite::escape).collect();
    regex_lite::Regex::new(&format!("^{}$", parts.join(".*"))).is_ok_and(|whole| whole.is_match(name))
}

pub fn about(context: &Context, object: &Object, problem: &str) -> Failure {
    let plural = context.client().resource(object.kind()).map(|resource| resource.plural).unwrap_or_default();
    format!("{plural}/{} {problem}", object.name()).into()
}

pub fn set_resources(context: &mut Context, args: &Args) -> Done {
    let (requests, limits) = (amounts(args, "requests")?, amounts(args, "limits")?);
    if requests.is_empty() && limits.is_empty() {
        return Err(
            "you must specify an update to requests or limits (in the form of --requests/--limits)".into()
        );
    }
    let objects = targets::to_change(context, args, &args.words)?;
    let verb = Verb {
        done: "resource requirements updated",
        refusal: "failed to patch resources update to pod template",
    };
    edit_containers(context, args, &objects, verb, &|_, _, containers| {
        if containers.is_empty() {
            return Err(format!(
                "unable to find container named {}",
                args.get("containers").unwrap_or_default()
            )
            .into());
        }
        for container in containers {
            container.edit("resources.requests", &mut |own| *own = own.merged(&requests));
            container.edit("resources.limits", &mut |own| *own = own.merged(&limits));
        }
        Ok(())
    })
}

fn amounts(args: &Args, flag: &str) -> Result<Json, Failure> {
    let mut amounts = Json::Null;
    for word in args.get(flag).unwrap_or_default().split(',').filter(|word| !word.is_empty()) {
        let (name, amount) = word
            .split_once('=')
            .ok_or_else(|| format!("Invalid argument syntax {word}, expected <resource>=<value>"))?;
        amounts.insert(name.into(), quantity::canonical(amount).ok_or(quantity::RULE)?.into());
    }
    Ok(amounts)
}
