//! `kubectl explain`.

use super::{flags::Args, targets::find_resource};
use crate::{
    api::{Json, schema::Type},
    command::{Context, Progress, Run},
};

const DESCRIPTIONS: &str = "schema/descriptions.json";
const WIDTH: usize = 76;

/// A kind, or a field at any depth in it.
#[derive(Clone, Copy)]
enum Subject<'a> {
    /// `about` is the field's own entry among all the `descriptions`.
    BuiltIn { of: Type, about: &'a Json, descriptions: &'a Json },
    /// A part of a CustomResourceDefinition's schema.
    Custom(&'a Json),
}

struct Field<'a> {
    name: &'a str,
    is_required: bool,
    subject: Subject<'a>,
}

impl<'a> Subject<'a> {
    /// Those of its items, if it is a list or a map.
    fn fields(self) -> Vec<Field<'a>> {
        match self {
            Subject::BuiltIn { of, descriptions, .. } => {
                let holder = of.element();
                let field = |field: &crate::api::schema::Field| {
                    let about = descriptions.get(&format!("{}.{}", holder.name(), field.name));
                    let subject = Subject::BuiltIn { of: field.of, about, descriptions };
                    Field { name: field.name, is_required: field.required, subject }
                };
                holder.fields().iter().map(field).collect()
            }
            Subject::Custom(schema) => {
                let holder = schema.find("items").unwrap_or(schema);
                let properties = holder.get("properties").entries().iter();
                let is_required = |name: &str| holder.get("required").contains(name);
                properties
                    .map(|(name, own)| Field {
                        name,
                        is_required: is_required(name),
                        subject: Subject::Custom(own),
                    })
                    .collect()
            }
        }
    }

    fn description(self) -> &'a str {
        match self {
            Subject::BuiltIn { about, .. } => about.get("text").str(),
            Subject::Custom(schema) => schema.get("description").str(),
        }
    }

    /// What is said of its type, wherever that is used.
    fn description_of_type(self) -> &'a str {
        match self {
            Subject::BuiltIn { of, descriptions, .. } => {
                descriptions.get(&format!("{}.", of.element().name())).get("text").str()
            }
            Subject::Custom(schema) => schema.at("items.description").str(),
        }
    }

    fn choices(self) -> &'a [Json] {
        match self {
            Subject::BuiltIn { about: entry, .. } | Subject::Custom(entry) => entry.get("enum").items(),
        }
    }

    fn type_name(self) -> String {
        match self {
            Subject::BuiltIn { of, .. } => built_in_type_name(of),
            Subject::Custom(schema) => custom_type_name(schema),
        }
    }
}

fn built_in_type_name(of: Type) -> String {
    match (of.item(), of.value(), of.name()) {
        (Some(item), ..) => format!("[]{}", built_in_type_name(item)),
        (_, Some(value), _) => format!("map[string]{}", built_in_type_name(value)),
        (.., "int32" | "int64") => "integer".into(),
        (.., "bool") => "boolean".into(),
        (.., "intstr") => "IntOrString".into(),
        (.., "quantity") => "Quantity".into(),
        (.., "time" | "bytes") => "string".into(),
        (.., "any") => "Object".into(),
        (.., name) => name.into(),
    }
}

fn custom_type_name(schema: &Json) -> String {
    match (schema.get("type").str(), schema.get("additionalProperties")) {
        ("array", _) => format!("[]{}", custom_type_name(schema.get("items"))),
        ("object", values) if values.is_map() => format!("map[string]{}", custom_type_name(values)),
        ("object" | "", _) => "Object".into(),
        (name, _) => name.into(),
    }
}

pub fn explain(context: &mut Context, args: &Args) -> Run {
    let [path] = &args.words[..] else {
        return Err(
            "You must specify one type of resource to explain, as in 'kubectl explain pods.spec'".into()
        );
    };
    let mut steps = path.split_terminator('.');
    let resource = find_resource(context.client(), steps.next().unwrap_or_default())?;
    let descriptions;
    let mut subject = match Type::named(&resource.id) {
        _ if resource.is_custom() => Subject::Custom(resource.schema()),
        Type::ANY => return Err(format!("Setpoint does not simulate explain for {}", resource.plural).into()),
        of => {
            let Some(text) = context.files.asset(DESCRIPTIONS) else {
                return Ok(Progress::Needs(DESCRIPTIONS));
            };
            descriptions =
                Json::parse(&text).map_err(|error| format!("the field descriptions are damaged: {error}"))?;
            Subject::BuiltIn { of, about: Json::NULL, descriptions: &descriptions }
        }
    };
    if !resource.group().is_empty() {
        context.out.line(format!("GROUP:      {}", resource.group()));
    }
    context.out.line(format!("KIND:       {}\nVERSION:    {}\n", resource.kind(), resource.version()));

    let mut page = String::new();
    for step in steps {
        let field = subject.fields().into_iter().find(|field| field.name == step);
        subject = field.ok_or_else(|| format!("field \"{step}\" does not exist"))?.subject;
        let choices: String =
            subject.choices().iter().map(|choice| format!("\n    {}", choice.plain())).collect();
        let heading = if choices.is_empty() { "" } else { "ENUM:" };
        page = format!("FIELD: {step} <{}>\n{heading}{choices}\n\n", subject.type_name());
    }
    let description = [subject.description(), subject.description_of_type()].map(wrapped).concat();
    page += &format!("DESCRIPTION:\n{}", if description.is_empty() { "    <empty>\n" } else { &description });
    if !subject.fields().is_empty() {
        page += "    \nFIELDS:\n";
        list_fields(&mut page, subject, 1, args.is_on("recursive"));
        page += "\n";
    } else {
        page += "    \n\n";
    }
    context.out.write(page);
    Ok(Progress::Done)
}

/// Lists each field with its description, or else with its own fields.
fn list_fields(page: &mut String, subject: Subject, depth: usize, is_recursive: bool) {
    for Field { name, is_required, subject } in subject.fields() {
        let required = if is_required { " -required-" } else { "" };
        *page += &format!("{}{name}\t<{}>{required}\n", "  ".repeat(depth), subject.type_name());
        match subject.description() {
            _ if is_recursive => list_fields(page, subject, depth + 1, true),
            "" => *page += "    <no description>\n\n",
            description => *page += &(wrapped(description) + "\n"),
        }
    }
}

fn wrapped(description: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in description.lines() {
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
