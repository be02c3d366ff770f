//! `explain`, `api-resources` and `version`.

use super::Done;
use crate::{
    api::{Json, KUBERNETES_VERSION, schema::Type},
    shell::{Context, Progress, Run, flags::Args, print::align, targets::find_resource},
};

const DESCRIPTIONS: &str = "schema/descriptions.json";
const WIDTH: usize = 76;

pub fn version(context: &mut Context, args: &Args) -> Done {
    context.out.line(format!("Client Version: {KUBERNETES_VERSION}"));
    if !args.is_on("client") {
        context.out.line(format!("Server Version: {KUBERNETES_VERSION}"));
    }
    context.out.line(format!("Simulated by Setpoint {}", env!("CARGO_PKG_VERSION")));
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
    for one in context.cluster.store().resources() {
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

pub fn explain(context: &mut Context, args: &Args) -> Run {
    let [path] = &args.words[..] else {
        return Err(
            "You must specify one type of resource to explain, as in 'kubectl explain pods.spec'".into()
        );
    };
    let mut steps = path.split_terminator('.');
    let resource = find_resource(context.cluster.store(), steps.next().unwrap_or_default())?;
    if Type::named(&resource.id) == Type::ANY {
        return Err(format!(
            "Setpoint does not simulate explain for {}. 'kubectl get crds -o yaml' shows the schemas",
            resource.plural
        )
        .into());
    }
    let Some(descriptions) = context.files.asset(DESCRIPTIONS) else {
        return Ok(Progress::Needs(DESCRIPTIONS));
    };
    let descriptions =
        Json::parse(&descriptions).map_err(|error| format!("the field descriptions are damaged: {error}"))?;
    let about = |holder: Type, field: &str| descriptions.get(&format!("{}.{field}", holder.name()));

    let group = if resource.group().is_empty() {
        String::new()
    } else {
        format!("GROUP:      {}\n", resource.group())
    };
    context.out.line(format!("{group}KIND:       {}\nVERSION:    {}\n", resource.kind(), resource.version()));
    let (mut of, mut heading, mut own) = (Type::named(&resource.id), String::new(), Json::NULL);
    for step in steps {
        let field = of.field(step).ok_or_else(|| format!("field \"{step}\" does not exist"))?;
        own = about(of, step);
        let choices: String =
            own.get("enum").items().iter().map(|choice| format!("\n    {}", choice.str())).collect();
        heading = format!(
            "FIELD: {step} <{}>\n{}{choices}\n\n",
            type_name(field.of),
            if choices.is_empty() { "" } else { "ENUM:" }
        );
        of = field.of.element();
    }
    let mut page = format!("{heading}DESCRIPTION:\n{}{}", wrapped(own), wrapped(about(of, "")));
    if of.is_struct() {
        page += "\nFIELDS:\n";
        list_fields(&mut page, of, 1, &|holder, field| {
            (!args.is_on("recursive")).then(|| wrapped(about(holder, field)))
        });
    }
    context.out.write(page);
    Ok(Progress::Done)
}

/// Lists each field with its description, or without one with its own fields.
fn list_fields(page: &mut String, of: Type, depth: usize, describe: &dyn Fn(Type, &str) -> Option<String>) {
    for field in of.fields() {
        let required = if field.required { " -required-" } else { "" };
        *page += &format!("{}{}\t<{}>{required}\n", "  ".repeat(depth), field.name, type_name(field.of));
        match describe(of, field.name) {
            Some(description) => page.extend([&description, "\n"]),
            None => list_fields(page, field.of.element(), depth + 1, describe),
        }
    }
}

fn type_name(of: Type) -> String {
    match (of.item(), of.value(), of.name()) {
        (Some(item), ..) => format!("[]{}", type_name(item)),
        (_, Some(value), _) => format!("map[string]{}", type_name(value)),
        (.., "int32" | "int64") => "integer".into(),
        (.., "bool") => "boolean".into(),
        (.., "intstr") => "IntOrString".into(),
        (.., "quantity") => "Quantity".into(),
        (.., "time") => "string".into(),
        (.., "any") => "Object".into(),
        (.., name) => name.into(),
    }
}

fn wrapped(description: &Json) -> String {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in description.get("text").str().lines() {
        lines.push(String::new());
        for word in paragraph.split_whitespace() {
            match lines.last_mut() {
                Some(line) if line.is_empty() => line.push_str(word),
                Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", word]),
                _ => lines.push(word.to_owned()),
            }
        }
    }
    lines.iter().map(|line| format!("    {line}\n")).collect()
}
