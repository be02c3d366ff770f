//! `sim crash`, `sim unhealthy`, `sim load` and `sim image`: what is done to containers from outside the API.

use crate::{
    api::{Key, Text, kind},
    command::{Context, Done, Failure},
    kubectl::print,
    manifest,
};

/// A second. More says nothing new, and a century of it must still be countable.
const MAX_RATE: u32 = 1_000_000;
const MAX_LOADS: usize = 20;

/// The words of a command, with `-n` and `-c` taken out.
struct Target<'a> {
    words: Vec<&'a str>,
    namespace: Text,
    container: Option<&'a str>,
}

fn target<'a>(context: &Context, mut rest: &[&'a str]) -> Target<'a> {
    let usual = Some(context.cluster.context_namespace()).filter(|name| !name.is_empty());
    let mut target = Target {
        words: Vec::new(),
        namespace: usual.map_or(Text::Fixed("default"), Text::clone),
        container: None,
    };
    loop {
        rest = match rest {
            ["-n" | "--namespace", name, rest @ ..] => {
                target.namespace = (*name).into();
                rest
            }
            ["-c" | "--container", name, rest @ ..] => {
                target.container = Some(name);
                rest
            }
            [word, rest @ ..] => {
                target.words.push(word);
                rest
            }
            [] => return target,
        };
    }
}

pub fn harm(context: &mut Context, verb: &str, words: &[&str]) -> Done {
    let Target { words, namespace, container } = target(context, words);
    let [pod] = words[..] else {
        return Err(format!("write it as: sim {verb} POD [-c CONTAINER] [-n NAMESPACE]").into());
    };
    let key = Key::new(kind::POD, &namespace, pod.trim_start_matches("pod/"));
    if verb == "crash" {
        context.cluster.crash(&key, container)?;
        context.out.line(format!("pod/{} crashed", key.name));
    } else {
        context.cluster.make_unhealthy(&key, container)?;
        context.out.line(format!("pod/{} is unhealthy until it restarts", key.name));
    }
    Ok(())
}

pub fn load(context: &mut Context, words: &[&str]) -> Done {
    let Target { words, namespace, .. } = target(context, words);
    let (name, rate) = match words[..] {
        [] => return list_loads(context),
        [name, rate] => (name.trim_start_matches("service/").trim_start_matches("svc/"), rate),
        _ => return Err("write it as: sim load SERVICE RATE [-n NAMESPACE]".into()),
    };
    let rate = rate.parse().ok().filter(|rate| *rate <= MAX_RATE).ok_or_else(|| {
        Failure::from(format!(
            "\"{rate}\" is not a rate; give the requests a second, as a whole number from 0 to {MAX_RATE}"
        ))
    })?;
    let (key, loads) = (Key::new(kind::SERVICE, &namespace, name), context.cluster.machines().loads());
    let is_known = loads.iter().any(|load| load.service == key);
    if !is_known && loads.len() >= MAX_LOADS {
        return Err(format!("Setpoint sends load to at most {MAX_LOADS} Services").into());
    } else if rate > 0 || !is_known {
        // A load can be ended after its Service has gone.
        context.client().get(&key)?;
    }
    context.cluster.intervene(|runtime| runtime.set_load(&key, rate));
    context.out.line(format!("service/{name} gets {rate} requests a second"));
    Ok(())
}

fn list_loads(context: &mut Context) -> Done {
    let rows = context.cluster.machines().loads().iter().map(|load| {
        format!(
            "{}\t{}\t{}\t{}\t{}\n",
            load.service.namespace, load.service.name, load.rate, load.sent, load.failed
        )
    });
    let table: String =
        ["NAMESPACE\tSERVICE\tRATE\tSENT\tFAILED\n".to_owned()].into_iter().chain(rows).collect();
    context.out.write(print::align(&table, 6, 3));
    Ok(())
}

/// Adds all of a file's images, or none.
pub fn add_images(context: &mut Context, path: &str) -> Done {
    let text = context.files.read(path)?;
    let parsed = manifest::parse(&text);
    if let Some(error) = &parsed.error {
        return Err(format!("{path}: {}", error.message).into());
    }
    let (mut cluster, mut added) = (context.cluster.clone(), Vec::new());
    for document in &parsed.documents {
        let listed = if document.value.is_map() {
            std::slice::from_ref(&document.value)
        } else {
            document.value.items()
        };
        for image in listed {
            cluster.add_image(image).map_err(|why| format!("{path}, image {}: {why}", added.len() + 1))?;
            added.push(format!("image/{} added\n", image.get("names").items()[0].str()));
        }
    }
    if added.is_empty() {
        return Err(format!("{path} describes no image").into());
    }
    *context.cluster = cluster;
    context.out.write(added.concat());
    Ok(())
}
