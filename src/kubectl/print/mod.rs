//! Objects as kubectl prints them.

mod describe;
mod describe_any;
mod describe_config;
mod describe_network;
mod describe_node;
mod describe_pod;
mod describe_roles;
mod describe_scaling;
mod describe_sources;
mod describe_storage;
mod sheet;
mod table;

pub use describe::describe;
pub use describe_pod::describe_template;
pub use sheet::event_age;
pub use table::{Table, align};

use super::flags::Args;
use crate::{
    api::{
        Json, Object,
        jsonpath::{Path, Template},
    },
    command::{Failure, output},
    manifest::to_yaml,
};

/// What `-o` asks for.
#[derive(Clone)]
pub enum Format {
    Default,
    Wide,
    Name,
    Yaml,
    Json,
    JsonPath(String, Template),
    Columns(Vec<(String, Path)>),
}

impl Format {
    pub fn of(args: &Args) -> Result<Format, Failure> {
        let asked = args.get("output").unwrap_or_default();
        let (name, argument) = asked.split_once('=').unwrap_or((asked, ""));
        let column = |spec: &str| match spec.split_once(':') {
            Some((header, path)) => Ok::<_, Failure>((header.to_owned(), Path::relaxed(path)?)),
            None => {
                Err(format!("unexpected custom-columns spec: {spec}, expected <header>:<json-path-expr>")
                    .into())
            }
        };
        Ok(match name.to_ascii_lowercase().as_str() {
            "" => Format::Default,
            "wide" => Format::Wide,
            "name" => Format::Name,
            "yaml" => Format::Yaml,
            "json" => Format::Json,
            "jsonpath" if argument.is_empty() => {
                return Err("template format specified but no template given".into());
            }
            "custom-columns" if argument.is_empty() => {
                return Err("custom-columns format specified but no custom columns given".into());
            }
            "jsonpath" => {
                let template = Template::parse(argument)
                    .map_err(|why| format!("error parsing jsonpath {argument}, {why}"))?;
                Format::JsonPath(argument.to_owned(), template)
            }
            "custom-columns" => {
                Format::Columns(argument.split(',').map(column).collect::<Result<_, Failure>>()?)
            }
            "custom-columns-file"
            | "go-template"
            | "go-template-file"
            | "jsonpath-as-json"
            | "jsonpath-file"
            | "template"
            | "templatefile" => {
                return Err(format!(
                    "-o {name} is real, but Setpoint does not simulate it. Try jsonpath or custom-columns"
                )
                .into());
            }
            _ => {
                return Err(format!(
                    "unable to match a printer suitable for the output format \"{asked}\", allowed formats are: \
                    custom-columns,custom-columns-file,go-template,go-template-file,json,jsonpath,jsonpath-as-json,\
                    jsonpath-file,name,template,templatefile,wide,yaml"
                )
                .into());
            }
        })
    }

    /// The whole of `json` in this format; none if the format is a table or a name.
    pub fn document(&self, json: &Json) -> Option<Result<String, Failure>> {
        match self {
            Format::Yaml => Some(Ok(to_yaml(json))),
            Format::Json => Some(Ok(json.pretty() + "\n")),
            Format::JsonPath(source, template) => Some(template.render(json).map_err(|why| {
                format!(
                    "error executing jsonpath {}: Error executing template: {why}",
                    Json::from(source.as_str())
                )
                .into()
            })),
            _ => None,
        }
    }
}

/// As in `replicaset.apps/web`.
pub fn reference(object: &Json) -> String {
    let group = object
        .get("apiVersion")
        .str()
        .split_once('/')
        .map_or(String::new(), |(group, _)| format!(".{group}"));
    format!("{}{group}/{}", object.get("kind").str().to_ascii_lowercase(), object.at("metadata.name").str())
}

/// A command may name one large object thousands of times, so its output is weighed before it is made.
pub fn check_printable(objects: &[Object]) -> Result<(), Failure> {
    let bytes: u64 = objects.iter().map(|object| object.bytes() as u64).sum();
    if bytes > output::MAX_BYTES as u64 { Err(output::too_large()) } else { Ok(()) }
}

pub fn as_list(objects: &[Object]) -> Json {
    let items: Json = objects.iter().map(|object| object.json().clone()).collect();
    obj! {"apiVersion": "v1", "kind": "List", "items": items, "metadata": obj! {"resourceVersion": ""}}
}
