//! CustomResourceDefinitions, and what their OpenAPI schemas do to a custom resource: prune, default and validate.

use super::validation::Faults;
use crate::api::{Json, Millis, Resource, Text, condition, names};

/// Holds a deleted definition until its resources are gone.
pub const CLEANUP_FINALIZER: &str = "customresourcecleanup.apiextensions.k8s.io";
const PRESERVES: &str = "x-kubernetes-preserve-unknown-fields";
/// Defaults inside defaults can multiply.
const MAX_DEFAULTS: usize = 10_000;

pub fn default_definition(crd: &mut Json) {
    let kind = crd.at("spec.names.kind").text();
    crd.fill("spec.names.singular", kind.to_ascii_lowercase());
    crd.fill("spec.names.listKind", format!("{kind}List"));
    crd.fill("spec.conversion.strategy", "None");
}

pub fn established(crd: &Json, now: Millis) -> Json {
    let stored = Resource::defined_by(crd).map(|resource| list![resource.version()]);
    let mut status = obj! {"acceptedNames": crd.at("spec.names"), "storedVersions": stored};
    condition::set(
        &mut status,
        condition::new("NamesAccepted", true, "NoConflicts", "no conflicts found"),
        now,
    );
    condition::set(
        &mut status,
        condition::new("Established", true, "InitialNamesAccepted", "the initial names have been accepted"),
        now,
    );
    status
}

pub fn check_definition(faults: &mut Faults, crd: &Json, old: Option<&Json>) {
    let (spec, name) = (crd.get("spec"), crd.at("metadata.name"));
    if name.str() != format!("{}.{}", spec.at("names.plural").str(), spec.get("group").str()) {
        faults.invalid("metadata.name", name, "must be spec.names.plural+\".\"+spec.group");
    }
    if faults.require("spec", spec, "group") && !spec.get("group").str().contains('.') {
        faults.invalid("spec.group", spec.get("group"), "should be a domain with at least one dot");
    }
    faults.require("spec", spec, "scope");
    faults.one_of("spec", spec, "scope", &["Cluster", "Namespaced"]);
    for field in ["plural", "kind"] {
        if faults.require("spec.names", spec.get("names"), field) {
            faults.syntax(
                &format!("spec.names.{field}"),
                &spec.get("names").get(field).str().to_ascii_lowercase(),
                names::service_name,
            );
        }
    }
    for field in ["scope", "names.kind"] {
        faults.immutable("spec", spec, old.map(|old| old.get("spec")), field);
    }
    if spec.get("versions").items().iter().filter(|version| version.get("storage").is_true()).count() != 1 {
        faults.add(
            "spec.versions",
            "Invalid value: must have exactly one version marked as storage version".into(),
        );
    }
    let version = |crd: &Json| Resource::defined_by(crd).map(|resource| resource.api_version);
    if old.is_some_and(|old| version(crd).is_some() && version(old) != version(crd)) {
        faults.forbidden("spec.versions", "Setpoint does not simulate a change of the storage version");
    }
    faults.each("spec.versions", spec.get("versions"), &mut |faults, path, version| {
        faults.syntax(&format!("{path}.name"), version.get("name").str(), names::service_name);
        match version.at("schema.openAPIV3Schema") {
            Json::Null => faults.required(&format!("{path}.schema.openAPIV3Schema"), ""),
            schema => check_structure(faults, "spec.validation.openAPIV3Schema", schema),
        }
    });
}

fn check_structure(faults: &mut Faults, path: &str, schema: &Json) {
    if !schema.has("type")
        && !schema.get(PRESERVES).is_true()
        && !schema.get("x-kubernetes-int-or-string").is_true()
    {
        faults.required(&format!("{path}.type"), "must not be empty for specified object fields");
    }
    faults.one_of(path, schema, "type", &["array", "boolean", "integer", "number", "object", "string"]);
    for (name, property) in schema.get("properties").entries() {
        check_structure(faults, &format!("{path}.properties[{name}]"), property);
    }
    match schema.get("items") {
        Json::Null if schema.get("type").str() == "array" => {
            faults.required(&format!("{path}.items"), "must be specified")
        }
        Json::Null => {}
        items => check_structure(faults, &format!("{path}.items"), items),
    }
}

fn schema_of<'a>(schema: &'a Json, key: &str) -> Option<&'a Json> {
    schema.get("properties").find(key).or(schema.find("additionalProperties"))
}

fn child_path(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

fn is_envelope(path: &str, key: &str) -> bool {
    path.is_empty() && matches!(key, "apiVersion" | "kind" | "metadata")
}

/// Drops nulls, and the fields that the schema does not know, whose paths go to `unknown`.
pub fn prune(value: &Json, schema: &Json, path: &str, unknown: &mut Vec<String>) -> Json {
    match value {
        Json::List(items) if schema.has("items") => items
            .iter()
            .enumerate()
            .map(|(index, item)| prune(item, schema.get("items"), &format!("{path}[{index}]"), unknown))
            .collect(),
        Json::Map(entries) if schema.get("type").str() == "object" => {
            let mut kept = Vec::new();
            for (key, child) in entries.iter().filter(|(_, child)| !child.is_null()) {
                match schema_of(schema, key).filter(|_| !is_envelope(path, key)) {
                    Some(own) => kept.push((key.clone(), prune(child, own, &child_path(path, key), unknown))),
                    None if is_envelope(path, key) || schema.get(PRESERVES).is_true() => {
                        kept.push((key.clone(), child.clone()))
                    }
                    None => unknown.push(child_path(path, key)),
                }
            }
            Json::from_entries(kept)
        }
        other => other.clone(),
    }
}

pub fn fill_defaults(value: &mut Json, schema: &Json) {
    *value = with_defaults(value, schema, &mut MAX_DEFAULTS.clone());
}

fn with_defaults(value: &Json, schema: &Json, allowance: &mut usize) -> Json {
    if let Json::List(items) = value {
        return items.iter().map(|item| with_defaults(item, schema.get("items"), allowance)).collect();
    }
    let mut filled = value.clone();
    for (key, property) in schema.get("properties").entries().iter().filter(|_| value.is_map()) {
        let default = property.find("default").filter(|_| *allowance > 0 && value.get(key).is_null());
        *allowance -= usize::from(default.is_some());
        filled.insert(key.clone(), with_defaults(default.unwrap_or(value.get(key)), property, allowance));
    }
    filled
}

fn number(value: &Json) -> Option<f64> {
    match value {
        Json::Int(number) => Some(*number as f64),
        Json::Float(number) => Some(*number),
        _ => None,
    }
}

pub fn check(faults: &mut Faults, path: &str, value: &Json, schema: &Json) {
    let found = match value {
        Json::Int(_) if schema.get("type").str() != "number" => "integer",
        Json::Bool(_) => "boolean",
        other => other.type_name(),
    };
    if let Some(wanted) = schema.find("type").map(Json::str).filter(|wanted| *wanted != found) {
        return faults.invalid(
            path,
            &found.into(),
            &format!("{path} in body must be of type {wanted}: \"{found}\""),
        );
    }
    let allowed = schema.get("enum").items();
    if !allowed.is_empty() && !allowed.contains(value) {
        let listed =
            allowed.iter().map(|choice| format!("\"{}\"", choice.plain())).collect::<Vec<_>>().join(", ");
        faults.add(path, format!("Unsupported value: {value}: supported values: {listed}"));
    }
    check_bounds(faults, path, value, schema);
    for field in schema.get("required").items().iter().filter(|field| value.find(field.str()).is_none()) {
        faults.required(&child_path(path, field.str()), "");
    }
    let known = |(key, child): &(Text, Json)| {
        Some((
            child_path(path, key),
            child.clone(),
            schema_of(schema, key).filter(|_| !is_envelope(path, key))?,
        ))
    };
    value.entries().iter().filter_map(known).for_each(|(path, child, own)| check(faults, &path, &child, own));
    faults.each(path, value, &mut |faults, path, item| check(faults, path, item, schema.get("items")));
}

fn check_bounds(faults: &mut Faults, path: &str, value: &Json, schema: &Json) {
    let (size, low, high) = match value {
        Json::Str(text) => (Some(text.chars().count() as f64), "minLength", "maxLength"),
        Json::List(items) => (Some(items.len() as f64), "minItems", "maxItems"),
        _ => (number(value), "minimum", "maximum"),
    };
    let (least, most) = (schema.get(low), schema.get(high));
    if size.zip(number(least)).is_some_and(|(size, least)| size < least) {
        let rule = match value {
            Json::Str(_) => format!("be at least {least} chars long"),
            Json::List(_) => format!("have at least {least} items"),
            _ => format!("be greater than or equal to {least}"),
        };
        let shown = if let Json::List(items) = value { &items.len().into() } else { value };
        faults.invalid(path, shown, &format!("{path} in body should {rule}"));
    }
    if size.zip(number(most)).is_some_and(|(size, most)| size > most) {
        match value {
            Json::Str(_) => faults.add(path, format!("Too long: may not be more than {most} bytes")),
            Json::List(items) => {
                faults.add(path, format!("Too many: {}: must have at most {most} items", items.len()))
            }
            _ => {
                faults.invalid(path, value, &format!("{path} in body should be less than or equal to {most}"))
            }
        }
    }
}
