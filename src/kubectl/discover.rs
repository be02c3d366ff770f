//! `api-resources`, `api-versions`, `cluster-info` and `version`.

use super::{config::SERVER, flags::Args, print::align};
use crate::{
    api::{KUBERNETES_VERSION, Sort},
    command::{Context, Done},
};

pub fn version(context: &mut Context, args: &Args) -> Done {
    context.out.line(format!("Client Version: {KUBERNETES_VERSION}"));
    if !args.is_on("client") {
        context.out.line(format!("Server Version: {KUBERNETES_VERSION}"));
    }
    context.out.line(format!("Simulated by Setpoint {}", env!("CARGO_PKG_VERSION")));
    Ok(())
}

pub fn cluster_info(context: &mut Context, args: &Args) -> Done {
    if args.words.first().is_some_and(|word| word == "dump") {
        return Err("'kubectl cluster-info dump' is real, but Setpoint does not simulate it".into());
    }
    context.out.line(format!(
        "Kubernetes control plane is running at {SERVER}\n\nSetpoint simulates it: nothing listens there."
    ));
    Ok(())
}

pub fn api_versions(context: &mut Context, args: &Args) -> Done {
    if !args.words.is_empty() {
        return Err(args.usage_error(&format!("unexpected arguments: [{}]", args.words.join(" "))));
    }
    let served = context.client().resources_in_all_versions();
    let mut versions: Vec<String> =
        served.iter().map(|resource| format!("{}\n", resource.api_version)).collect();
    versions.order();
    versions.dedup();
    context.out.write(versions.concat());
    Ok(())
}

pub fn api_resources(context: &mut Context, args: &Args) -> Done {
    let only_names = match args.get("output") {
        None => false,
        Some("name") => true,
        Some(other) => {
            return Err(format!("Setpoint simulates api-resources with -o name, not -o {other}").into());
        }
    };
    let mut table = String::from(if only_names || args.is_on("no-headers") {
        ""
    } else {
        "NAME\tSHORTNAMES\tAPIVERSION\tNAMESPACED\tKIND\n"
    });
    for one in context.client().resources() {
        if args.switch("namespaced").is_none_or(|wanted| wanted == one.namespaced)
            && args.get("api-group").is_none_or(|group| group == one.group())
        {
            let row = format!(
                "{}\t{}\t{}\t{}\t{}",
                one.plural,
                one.short_names,
                one.api_version,
                one.namespaced,
                one.kind()
            );
            table.extend([if only_names { one.qualified_plural() } else { row }, "\n".into()]);
        }
    }
    context.out.write(align(&table, 6, 3));
    Ok(())
}
