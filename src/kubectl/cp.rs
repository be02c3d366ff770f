//! `kubectl cp`, for one text file at a time.

use super::{containers, flags::Args};
use crate::{
    api::Pod,
    command::{Context, Done, Failure, FileError},
    sh::{self, Entry, Host},
};

pub fn cp(context: &mut Context, args: &Args) -> Done {
    let [source, target] = &args.words[..] else { return Err("source and destination are required".into()) };
    match (source.split_once(':'), target.split_once(':')) {
        (None, None) => Err("one of src or dest must be a remote file specification".into()),
        (Some(_), Some(_)) => Err("one of src or dest must be a local file specification".into()),
        (None, Some((pod, path))) => copy_in(context, args, source, pod, path),
        (Some((pod, path)), None) => copy_out(context, args, pod, path, target),
    }
}

/// The pod may be written `NAMESPACE/NAME`.
fn enter(context: &mut Context, args: &Args, pod: &str) -> Result<(Pod, usize), Failure> {
    match pod.split_once('/') {
        Some((namespace, name)) => containers::enter(context, &args.with("namespace", namespace), name),
        None => containers::enter(context, args, pod),
    }
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn copy_in(context: &mut Context, args: &Args, source: &str, pod: &str, path: &str) -> Done {
    if context.files.list(source, false).is_some() {
        return Err("Setpoint copies one text file at a time, and no folders".into());
    }
    let text = context.files.read(source).map_err(|error| match error {
        FileError::Missing(_) => format!("{source} doesn't exist in local filesystem"),
        other => other.to_string(),
    })?;
    let (pod, index) = enter(context, args, pod)?;
    let path = format!("/{}", path.trim_matches('/'));
    let write = |host: &mut dyn Host| match host.entry(&path) {
        Some(Entry::Directory) => {
            host.write(&format!("{}/{}", path.trim_end_matches('/'), base_name(source)), &text, false)
        }
        _ => host.write(&path, &text, false),
    };
    // A copy that fails leaves no mark.
    if let Some(Err(why)) = context.cluster.inspect(|runtime| runtime.with_files(&pod, index, write)) {
        let directory = path.rsplit_once('/').map_or("", |(directory, _)| directory);
        context.out.warn(&match why {
            sh::FileError::Missing => format!("tar: can't change directory to '{directory}': {why}"),
            _ => format!("tar: can't open '{}': {why}", base_name(&path)),
        });
        return Err(Failure::plain("command terminated with exit code 1".into()));
    }
    context.cluster.intervene(|runtime| runtime.with_files(&pod, index, write));
    Ok(())
}

fn copy_out(context: &mut Context, args: &Args, pod: &str, path: &str, target: &str) -> Done {
    let (pod, index) = enter(context, args, pod)?;
    let read = |host: &mut dyn Host| host.read(&format!("/{}", path.trim_matches('/')));
    let text = match context.cluster.inspect(|runtime| runtime.with_files(&pod, index, read)) {
        Some(Ok(text)) => text,
        Some(Err(sh::FileError::IsDirectory)) => {
            return Err("Setpoint copies one text file at a time, and no folders".into());
        }
        _ => return Err(format!("{path} doesn't exist in the container").into()),
    };
    let is_folder = context.files.list(target, false).is_some();
    let target = if is_folder {
        format!("{}/{}", target.trim_end_matches('/'), base_name(path))
    } else {
        target.to_owned()
    };
    context.out.files.push((target, text));
    Ok(())
}
