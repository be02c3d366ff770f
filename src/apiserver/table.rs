//! One object's row in a table. In Kubernetes it is the server that knows each kind's columns.

use std::fmt::Display;

use crate::api::{Json, Millis, Object, time};

pub struct Cell {
    pub header: String,
    pub text: String,
    /// Only `-o wide` shows it.
    pub is_wide: bool,
}

pub struct Row {
    pub cells: Vec<Cell>,
    pub now: Millis,
}

impl Row {
    pub const NAME: &str = "NAME";

    pub(super) fn new(now: Millis) -> Row {
        Row { cells: Vec::new(), now }
    }

    pub(super) fn add(&mut self, header: &str, text: &dyn Display) -> &mut Row {
        self.cells.push(Cell { header: header.to_owned(), text: text.to_string(), is_wide: false });
        self
    }

    pub(super) fn wide(&mut self, header: &str, text: &dyn Display) -> &mut Row {
        self.cells.push(Cell { header: header.to_owned(), text: text.to_string(), is_wide: true });
        self
    }

    pub(super) fn name(&mut self, object: &Object) -> &mut Row {
        self.add(Row::NAME, &object.name())
    }

    pub(super) fn age(&mut self, object: &Object) -> &mut Row {
        self.add("AGE", &self.since(object.at("metadata.creationTimestamp")))
    }

    /// What a kind without columns of its own has in place of an age.
    pub(super) fn created_at(&mut self, object: &Object) -> &mut Row {
        self.add("CREATED AT", &object.at("metadata.creationTimestamp").str())
    }

    pub(super) fn since(&self, stamp: &Json) -> String {
        time::read(stamp).map_or("<none>".into(), |then| time::age(self.now - then))
    }
}

pub fn or_none(text: &str) -> String {
    if text.is_empty() { "<none>" } else { text }.to_owned()
}

/// The items with `separator` between them, or `<none>`.
pub fn listed(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    or_none(&items.into_iter().collect::<Vec<_>>().join(separator))
}

/// Each entry as `key=value`.
pub fn assignments(map: &Json) -> impl Iterator<Item = String> {
    map.entries().iter().map(|(key, value)| format!("{key}={}", value.plain()))
}

pub fn first_three(items: Vec<String>, if_none: &str) -> String {
    match items.len() {
        0 => if_none.to_owned(),
        1..=3 => items.join(","),
        count => format!("{} + {} more...", items[..3].join(","), count - 3),
    }
}
