//! Collects broken rules in the API server's vocabulary.

use std::{collections::BTreeSet, ops::RangeInclusive};

use crate::{
    api::{Fault, Json, Problem, Resource, names, quantity},
    apiserver::status::Status,
};

/// More would only bury the first.
const MAX_FAULTS: usize = 100;

#[derive(Default)]
pub struct Faults {
    found: Vec<Fault>,
    is_for_stored_object: bool,
}

/// A value as Go prints it: JSON, with HTML's characters escaped and the fields of a struct in their own order.
pub fn go_value(value: &Json) -> String {
    const FIRST: [&str; 6] = ["matchLabels", "apiVersion", "kind", "name", "uid", "controller"];
    let is_struct = value.has("matchLabels") || value.has("apiVersion");
    let entry = |key: &str| format!("{}:{}", Json::from(key), go_value(value.get(key)));
    match value {
        Json::List(items) => format!("[{}]", items.iter().map(go_value).collect::<Vec<_>>().join(",")),
        Json::Map(entries) if is_struct => {
            let rest = entries.iter().map(|(key, _)| &**key).filter(|key| !FIRST.contains(key));
            let keys = FIRST.into_iter().filter(|key| value.has(key)).chain(rest);
            format!("{{{}}}", keys.map(entry).collect::<Vec<_>>().join(","))
        }
        _ => value.to_string().replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026"),
    }
}

/// One of the server's internal structs, which Go prints with every field, in order and under its Go name.
pub fn go_struct(fields: &[(&str, &dyn ToString)]) -> String {
    let fields: Vec<String> =
        fields.iter().map(|(name, value)| format!("\"{name}\":{}", value.to_string())).collect();
    format!("{{{}}}", fields.join(","))
}

impl Faults {
    pub fn for_stored_object() -> Faults {
        Faults { is_for_stored_object: true, ..Faults::default() }
    }

    /// A save must open even if its objects break a rule that the release which wrote it did not have.
    /// Such a rule is checked only when this is true, and no controller may rely on it.
    pub fn is_for_write(&self) -> bool {
        !self.is_for_stored_object
    }

    pub fn into_result(self, resource: &Resource, name: &str) -> Result<(), Status> {
        if self.found.is_empty() { Ok(()) } else { Err(Status::invalid(resource, name, self.found)) }
    }

    pub fn len(&self) -> usize {
        self.found.len()
    }

    pub fn add(&mut self, path: &str, rule: String) {
        // A field at the top of an object has nothing before its dot.
        let fault = Fault { path: path.trim_start_matches('.').to_owned(), problem: Problem::Rule(rule) };
        if self.found.len() < MAX_FAULTS && !self.found.contains(&fault) {
            self.found.push(fault);
        }
    }

    pub fn invalid(&mut self, path: &str, value: &Json, why: &str) {
        self.add(path, format!("Invalid value: {}: {why}", go_value(value)));
    }

    /// `stand_in` is shown in place of a value that is not for the logs.
    pub fn invalid_unshown(&mut self, path: &str, stand_in: &str, why: &str) {
        self.add(path, format!("Invalid value: \"{stand_in}\": {why}"));
    }

    pub fn forbidden(&mut self, path: &str, why: &str) {
        self.add(path, format!("Forbidden: {why}"));
    }

    pub fn required(&mut self, path: &str, why: &str) {
        self.add(path, format!("Required value{}{why}", if why.is_empty() { "" } else { ": " }));
    }

    /// Complains if `object` lacks `field`, and says whether it has it.
    pub fn require(&mut self, path: &str, object: &Json, field: &str) -> bool {
        let present = object.has(field);
        if !present {
            self.required(&format!("{path}.{field}"), "");
        }
        present
    }

    /// Runs one of the checks in `names`.
    pub fn syntax(&mut self, path: &str, text: &str, check: fn(&str) -> Vec<String>) {
        check(text).iter().for_each(|problem| self.invalid(path, &text.into(), problem));
    }

    pub fn one_of(&mut self, path: &str, object: &Json, field: &str, allowed: &[&str]) {
        let value = object.at(field);
        if !value.is_null() && !allowed.contains(&value.str()) {
            self.unsupported(&format!("{path}.{field}"), &go_value(value), allowed);
        }
    }

    /// The same for a field that may not be left out.
    pub fn must_be_one_of(&mut self, path: &str, object: &Json, field: &'static str, allowed: &[&str]) {
        self.one_of(path, &object.with(field, object.at(field).text()), field, allowed);
    }

    pub fn positive(&mut self, path: &str, object: &Json, field: &str) {
        let number = object.at(field).count();
        if number <= 0 {
            self.invalid(&format!("{path}.{field}"), &number.into(), "must be greater than zero");
        }
    }

    pub fn unsupported(&mut self, path: &str, shown: &str, allowed: &[&str]) {
        self.add(
            path,
            format!("Unsupported value: {shown}: supported values: \"{}\"", allowed.join("\", \"")),
        );
    }

    /// A number that is absent passes.
    pub fn within(&mut self, path: &str, object: &Json, field: &str, range: RangeInclusive<i64>) {
        if object.at(field).int().is_some_and(|number| !range.contains(&number)) {
            let why = format!("must be between {} and {}, inclusive", range.start(), range.end());
            self.invalid(&format!("{path}.{field}"), object.at(field), &why);
        }
    }

    /// An amount of some resource. What `is_counted` comes only in whole numbers.
    pub fn amount(&mut self, path: &str, amount: &Json, is_counted: bool) {
        if amount.str().starts_with('-') {
            self.invalid(path, amount, "must be greater than or equal to 0");
        }
        if is_counted && quantity::has_fraction(amount) && self.is_for_write() {
            self.invalid(path, amount, "must be an integer");
        }
    }

    pub fn not_negative(&mut self, path: &str, object: &Json, fields: &[&str]) {
        for field in fields.iter().filter(|field| object.at(field).count() < 0) {
            self.invalid(&format!("{path}.{field}"), object.at(field), "must be greater than or equal to 0");
        }
    }

    pub fn immutable(&mut self, object: &Json, old: &Json, path: &str) {
        if old.at(path) != object.at(path) {
            self.invalid(path, object.at(path), "field is immutable");
        }
    }

    pub fn each(&mut self, path: &str, list: &Json, check: &mut dyn FnMut(&mut Faults, &str, &Json)) {
        for (index, item) in list.items().iter().enumerate() {
            check(self, &format!("{path}[{index}]"), item);
        }
    }

    pub fn unique_names(&mut self, path: &str, list: &Json) {
        let mut seen = BTreeSet::new();
        for (index, item) in list.items().iter().enumerate() {
            let name = item.get("name");
            if !name.is_empty() && !seen.insert(name.str()) {
                self.add(&format!("{path}[{index}].name"), format!("Duplicate value: {name}"));
            }
        }
    }

    /// A port number, or the name of one.
    pub fn port(&mut self, path: &str, port: &Json) {
        match port {
            Json::Str(name) => self.syntax(path, name, names::port_name),
            _ if (1..=65_535).contains(&port.count()) => {}
            _ => self.invalid(path, &port.count().into(), "must be between 1 and 65535, inclusive"),
        }
    }
}
