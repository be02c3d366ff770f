//! A JSON tree whose copies share their unchanged subtrees.

use std::rc::Rc;

use super::text::{self, Text};
use crate::api::order::Sort;

/// Builds a JSON object, leaving out the fields that are null or `None`.
macro_rules! obj {
    ($($key:literal : $value:expr),* $(,)?) => {
        $crate::api::Json::object(&mut [$(($key, $crate::api::Json::from($value))),*])
    };
}

/// Builds a JSON list.
macro_rules! list {
    ($($value:expr),* $(,)?) => {
        $crate::api::Json::from(vec![$($crate::api::Json::from($value)),*])
    };
}

mod edit;
mod encoding;
mod reading;

/// Up to this many fields, looking at each is quicker than halving.
const SHORT_MAP: usize = 24;

/// Reading never fails: what is absent reads as null, and null as empty.
#[derive(Clone, Default)]
pub enum Json {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(Text),
    List(Rc<[Json]>),
    /// Sorted by key, which is also the order that kubectl prints.
    Map(Rc<[(Text, Json)]>),
}

impl Json {
    pub const NULL: &'static Json = &Json::Null;

    /// For `obj!`. It takes the values out of `fields`.
    pub fn object(fields: &mut [(&'static str, Json)]) -> Json {
        let mut entries: Vec<(Text, Json)> = Vec::with_capacity(fields.len());
        for (key, value) in fields {
            if !value.is_null() {
                let place = entries.partition_point(|(other, _)| text::compare(other, key).is_lt());
                entries.insert(place, (Text::Fixed(key), std::mem::take(value)));
            }
        }
        Json::Map(entries.into())
    }

    /// An object that keeps its nulls. Of two entries with one key, the later wins.
    pub fn from_entries(mut entries: Vec<(Text, Json)>) -> Json {
        if !entries.is_sorted_by(|left, right| left.0 < right.0) {
            entries.reverse();
            entries.order_with(|left, right| left.0.cmp(&right.0));
            entries.dedup_by(|left, right| left.0 == right.0);
        }
        Json::Map(entries.into())
    }

    /// The field, even if it is an explicit null.
    pub fn find(&self, key: &str) -> Option<&Json> {
        Some(&self.entries()[self.index_of(key)?].1)
    }

    #[inline(always)]
    fn index_of(&self, key: &str) -> Option<usize> {
        let entries = self.entries();
        if entries.len() > SHORT_MAP {
            return self.position(key).ok();
        }
        entries.iter().position(|(name, _)| text::is_equal(name, key))
    }

    /// Where the field is, or else where it would go.
    fn position(&self, key: &str) -> Result<usize, usize> {
        self.entries().binary_search_by(|(name, _)| text::compare(name, key))
    }

    pub fn get(&self, key: &str) -> &Json {
        self.find(key).unwrap_or(Json::NULL)
    }

    /// Follows a path such as `spec.template.metadata`.
    pub fn at(&self, path: &str) -> &Json {
        match split_path(path) {
            (key, None) => self.get(key),
            (key, Some(rest)) => self.get(key).at(rest),
        }
    }

    pub fn has(&self, path: &str) -> bool {
        !self.at(path).is_null()
    }

    pub fn str(&self) -> &str {
        if let Json::Str(text) = self { text } else { "" }
    }

    pub fn text(&self) -> Text {
        if let Json::Str(text) = self { text.clone() } else { Text::EMPTY }
    }

    pub fn int(&self) -> Option<i64> {
        if let Json::Int(number) = self { Some(*number) } else { None }
    }

    /// An integer that is left out when it is zero.
    pub fn count(&self) -> i64 {
        self.int().unwrap_or(0)
    }

    pub fn items(&self) -> &[Json] {
        if let Json::List(items) = self { items } else { &[] }
    }

    #[inline(always)]
    pub fn entries(&self) -> &[(Text, Json)] {
        if let Json::Map(entries) = self { entries } else { &[] }
    }

    /// The first item of a list whose `key` is `value`.
    pub fn item_with(&self, key: &str, value: &str) -> &Json {
        self.items().iter().find(|item| item.get(key).str() == value).unwrap_or(Json::NULL)
    }

    pub fn contains(&self, text: &str) -> bool {
        self.items().iter().any(|item| item.str() == text)
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Json::Null)
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Json::Bool(true))
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Json::Map(_))
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Json::Null => true,
            Json::Str(text) => text.is_empty(),
            Json::List(items) => items.is_empty(),
            Json::Map(entries) => entries.is_empty(),
            Json::Bool(_) | Json::Int(_) | Json::Float(_) => false,
        }
    }

    /// Null in place of an empty or zero value, like Go's `omitempty`.
    pub fn omit_empty(self) -> Json {
        if self.is_empty() || matches!(self, Json::Int(0) | Json::Bool(false)) { Json::Null } else { self }
    }

    /// A count in a status, which is left out while it is zero.
    pub fn unless_zero(count: impl Into<Json>) -> Json {
        count.into().omit_empty()
    }

    /// A string without its quotes, nothing for null, and JSON for the rest.
    pub fn plain(&self) -> String {
        match self {
            Json::Null | Json::Str(_) => self.str().to_owned(),
            other => other.to_string(),
        }
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Json::Null => "null",
            Json::Bool(_) => "bool",
            Json::Int(_) | Json::Float(_) => "number",
            Json::Str(_) => "string",
            Json::List(_) => "array",
            Json::Map(_) => "object",
        }
    }

    /// Whether the two are one list or object in memory, and so equal without a look inside.
    pub fn is_shared_with(&self, other: &Json) -> bool {
        match (self, other) {
            (Json::List(left), Json::List(right)) => Rc::ptr_eq(left, right),
            (Json::Map(left), Json::Map(right)) => Rc::ptr_eq(left, right),
            _ => false,
        }
    }
}

fn split_path(path: &str) -> (&str, Option<&str>) {
    match path.bytes().position(|byte| byte == b'.') {
        Some(dot) => (&path[..dot], Some(&path[dot + 1..])),
        None => (path, None),
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Json) -> bool {
        match (self, other) {
            (Json::Null, Json::Null) => true,
            (Json::Bool(left), Json::Bool(right)) => left == right,
            (Json::Int(left), Json::Int(right)) => left == right,
            (Json::Float(left), Json::Float(right)) => left == right,
            (Json::Str(left), Json::Str(right)) => left == right,
            (Json::List(left), Json::List(right)) => Rc::ptr_eq(left, right) || left == right,
            (Json::Map(left), Json::Map(right)) => Rc::ptr_eq(left, right) || left == right,
            _ => false,
        }
    }
}

macro_rules! converts {
    ($($source:ty => |$value:ident| $json:expr;)*) => {
        $(impl From<$source> for Json {
            fn from($value: $source) -> Json {
                $json
            }
        })*
    };
}

converts! {
    bool => |value| Json::Bool(value);
    i32 => |value| Json::Int(value.into());
    i64 => |value| Json::Int(value);
    usize => |value| Json::Int(value as i64);
    &str => |value| Json::Str(value.into());
    String => |value| Json::Str(value.into());
    Text => |value| Json::Str(value);
    &Text => |value| Json::Str(value.clone());
    &Json => |value| value.clone();
    Vec<Json> => |value| Json::List(value.into());
}

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Json {
        value.map_or(Json::Null, Into::into)
    }
}

impl FromIterator<Json> for Json {
    fn from_iter<I: IntoIterator<Item = Json>>(items: I) -> Json {
        Vec::from_iter(items).into()
    }
}
