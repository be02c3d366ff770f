//! The page that `kubectl describe` fills: lines of tab-separated cells, lined up at the end.

use std::fmt::Display;

use super::table::align;
use crate::{
    api::{Json, Millis, Object, Sort, kind, time},
    apiserver::{
        Client,
        table::{assignments, listed},
    },
};

#[derive(Default)]
pub struct Sheet(String);

impl Sheet {
    pub fn line(&mut self, text: &str) -> &mut Sheet {
        self.0.extend([text, "\n"]);
        self
    }

    /// `label` includes its indentation.
    pub fn field(&mut self, label: &str, value: &dyn Display) -> &mut Sheet {
        self.line(&format!("{label}:\t{value}"))
    }

    /// A field that is left out if there is no value.
    pub fn optional(&mut self, label: &str, value: &Json) -> &mut Sheet {
        if value.is_empty() { self } else { self.field(label, &value.plain()) }
    }

    pub fn time(&mut self, label: &str, stamp: &Json) -> &mut Sheet {
        self.optional(label, &time::read(stamp).map(time::long).into())
    }

    /// One item on each line, or `<none>`.
    pub fn lines(&mut self, label: &str, items: Vec<String>) -> &mut Sheet {
        self.field(label, &listed(items, "\n\t"))
    }

    pub fn labels(&mut self, label: &str, map: &Json) -> &mut Sheet {
        self.lines(label, assignments(map).collect())
    }

    pub fn annotations(&mut self, label: &str, map: &Json) -> &mut Sheet {
        let shown = map.entries().iter().filter(|(key, _)| !key.ends_with("/last-applied-configuration"));
        self.lines(
            label,
            shown
                .map(|(key, value)| format!("{key}: {}", value.str().trim_end().replace('\n', "\n\t  ")))
                .collect(),
        )
    }

    pub fn identity(&mut self, object: &Object) -> &mut Sheet {
        self.field("Name", &object.name()).optional("Namespace", object.at("metadata.namespace"))
    }

    pub fn metadata(&mut self, object: &Object) -> &mut Sheet {
        self.labels("Labels", object.labels()).annotations("Annotations", object.at("metadata.annotations"))
    }

    pub fn controller(&mut self, object: &Object) -> &mut Sheet {
        let owner = object
            .controller()
            .map(|owner| format!("{}/{}", owner.0.get("kind").str(), owner.0.get("name").str()));
        self.optional("Controlled By", &owner.into())
    }

    /// A heading row with a rule under each word.
    pub fn heading(&mut self, indent: &str, headers: &[&str]) -> &mut Sheet {
        let rules: Vec<String> = headers.iter().map(|header| "-".repeat(header.len())).collect();
        self.line(&format!("{indent}{}", headers.join("\t"))).line(&format!("{indent}{}", rules.join("\t")))
    }

    /// The object's conditions, with one column for each of these fields.
    pub fn condition_table(&mut self, object: &Object, fields: &[&str]) -> &mut Sheet {
        let headers: Vec<String> = fields.iter().map(|field| capitalised(field)).collect();
        self.heading("  ", &headers.iter().map(String::as_str).collect::<Vec<_>>());
        for condition in object.conditions().items() {
            let cell = |field: &&str| match condition.get(field) {
                stamp if field.ends_with("Time") => time::read(stamp).map(time::long).unwrap_or_default(),
                other => other.plain(),
            };
            self.line(&format!("  {}", fields.iter().map(cell).collect::<Vec<_>>().join("\t")));
        }
        self
    }

    pub fn events(&mut self, object: &Object, client: Client) -> &mut Sheet {
        let (about_it, now) = (format!("involvedObject.uid={}", object.uid()), client.now());
        let mut own = client.select(kind::EVENT, object.namespace(), "", &about_it).unwrap_or_default();
        own.order_by(|event| time::read(event.get("lastTimestamp")));
        if own.is_empty() {
            return self.field("Events", &"<none>");
        }
        self.line("Events:")
            .line("  Type\tReason\tAge\tFrom\tMessage")
            .line("  ----\t------\t----\t----\t-------");
        for event in own {
            let age = event_age(&event, now);
            let [kind, reason, source, message] =
                ["type", "reason", "source.component", "message"].map(|path| event.at(path).str());
            self.line(&format!("  {kind}\t{reason}\t{age}\t{source}\t{message}"));
        }
        self
    }

    pub fn unaligned(&self) -> String {
        self.0.clone()
    }

    pub fn finish(&self) -> String {
        align(&self.0, 0, 2)
    }
}

/// As in `5s (x3 over 2m)`.
pub fn event_age(event: &Object, now: Millis) -> String {
    let since = |field: &str| time::age(now - time::read(event.get(field)).unwrap_or(now));
    match event.get("count").count() {
        count @ 2.. => format!("{} (x{count} over {})", since("lastTimestamp"), since("firstTimestamp")),
        _ => since("firstTimestamp"),
    }
}

pub fn capitalised(word: &str) -> String {
    word.chars().enumerate().map(|(index, c)| if index == 0 { c.to_ascii_uppercase() } else { c }).collect()
}
