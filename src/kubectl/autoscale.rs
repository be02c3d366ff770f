//! `kubectl autoscale`.

use super::{
    flags::{Args, DryRun},
    generate, targets, write,
};
use crate::{
    api::{Autoscaler, Json, Metric, kind, quantity},
    apiserver::{Request, Subresource},
    command::{Context, Done, Failure},
};

pub fn autoscale(context: &mut Context, args: &Args) -> Done {
    if args.get("cpu-percent").is_some() {
        context.out.warn(
            "Flag --cpu-percent has been deprecated, Use --cpu with percentage or resource quantity format (e.g., '70%' \
            for utilization or '500m' for milliCPU).",
        );
    }
    args.required("max")?;
    let (min, max) = (args.number("min").filter(|min| *min > 0), args.number("max").unwrap_or(0));
    if max < 1 {
        return Err(format!("--max=MAXPODS is required and must be at least 1, max: {max}").into());
    }
    if let Some(min) = min.filter(|min| max < *min) {
        return Err(format!(
            "--max=MAXPODS must be larger or equal to --min=MINPODS, max: {max}, min: {min}"
        )
        .into());
    }
    let metrics = metrics(args)?;
    let objects = targets::to_change(context, args, &args.words)?;
    write::each(context, args, &objects, &|context, object| {
        if context.cluster.server.handle_read(&Request::get(object.key()).on(Subresource::Scale)).is_err() {
            let resource = targets::find_resource(context.client(), object.kind())?;
            let (of, version, plural) =
                (resource.kind(), format!("{}/{}", resource.group(), resource.version()), &resource.plural);
            let lack = format!(
                "could not find scale subresource for {version}, Resource={plural} in discovery information"
            );
            return Err(format!("cannot autoscale a {of}: {lack}").into());
        }
        let target =
            obj! {"apiVersion": object.get("apiVersion"), "kind": object.get("kind"), "name": object.name()};
        let spec =
            obj! {"scaleTargetRef": target, "minReplicas": min, "maxReplicas": max, "metrics": &metrics};
        let draft = obj! {"spec": spec, "status": Autoscaler::blank_status()};
        let done = if args.dry_run == DryRun::Client { "created" } else { "autoscaled" };
        generate::submit(
            context,
            args,
            kind::AUTOSCALER,
            args.get("name").unwrap_or(object.name()),
            draft,
            done,
        )
    })
}

fn metrics(args: &Args) -> Result<Json, Failure> {
    let in_percent =
        args.number("cpu-percent").filter(|percent| *percent > 0).map(|percent| format!("{percent}%"));
    if in_percent.is_some() && args.get("cpu").is_some() {
        return Err("--cpu-percent and --cpu are mutually exclusive".into());
    }
    let mut metrics = Vec::new();
    for (name, word, usual_unit) in
        [("cpu", in_percent.as_deref().or(args.get("cpu")), "m"), ("memory", args.get("memory"), "Mi")]
    {
        let Some(word) = word else { continue };
        let target: Option<Json> = match word.strip_suffix('%') {
            Some("0") => continue,
            Some(percent) => percent.parse::<i32>().ok().map(Json::from),
            None if word.parse::<f64>().is_ok() => {
                quantity::canonical(&format!("{word}{usual_unit}")).map(Json::from)
            }
            None => quantity::canonical(word).map(Json::from),
        };
        metrics.push(Metric::of_resource(
            name,
            target.ok_or_else(|| format!("invalid resource {name} value: {word}"))?,
        ));
    }
    Ok(Json::from(metrics).omit_empty())
}
