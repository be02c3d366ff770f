//! The fields of every built-in kind, from the table that `scripts/generate-schema` writes.

use std::sync::OnceLock;

const TABLE: &str = include_str!("../../assets/schema/fields.txt");

/// A type in the table's notation: `string`, `Container`, `[Container/name` or `{quantity`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Type(&'static str);

#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub required: bool,
    pub of: Type,
}

type Struct = (&'static str, Vec<Field>);

fn structs() -> &'static [Struct] {
    static PARSED: OnceLock<Vec<Struct>> = OnceLock::new();
    let field = |word: &'static str| {
        let (name, of) = word.split_once(':')?;
        Some(Field { name: name.trim_end_matches('!'), required: name.ends_with('!'), of: Type(of) })
    };
    let line = |line: &'static str| {
        (line.split(' ').next().unwrap_or(line), line.split(' ').filter_map(field).collect())
    };
    PARSED.get_or_init(|| TABLE.lines().map(line).collect())
}

fn lookup(name: &str) -> Option<&'static Struct> {
    structs().binary_search_by(|(other, _)| (*other).cmp(name)).ok().map(|index| &structs()[index])
}

impl Type {
    /// Accepts anything.
    pub const ANY: Type = Type("any");

    pub fn named(name: &str) -> Type {
        lookup(name).map_or(Type::ANY, |(name, _)| Type(name))
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn is_struct(self) -> bool {
        self.0.starts_with(|first: char| first.is_ascii_uppercase())
    }

    pub fn fields(self) -> &'static [Field] {
        lookup(self.0).map_or(&[], |(_, fields)| fields)
    }

    pub fn field(self, name: &str) -> Option<Field> {
        self.fields().iter().find(|field| field.name == name).copied()
    }

    /// The type of a list's items.
    pub fn item(self) -> Option<Type> {
        self.0.strip_prefix('[')?.split('/').next().map(Type)
    }

    /// The type of a map's values.
    pub fn value(self) -> Option<Type> {
        self.0.strip_prefix('{').map(Type)
    }

    /// The type under `key`, in a struct or a map.
    pub fn child(self, key: &str) -> Type {
        self.value().or_else(|| Some(self.field(key)?.of)).unwrap_or(Type::ANY)
    }

    /// The field by which a strategic patch merges this list: empty for a set of strings, none if it replaces.
    pub fn merge_key(self) -> Option<&'static str> {
        self.0.split_once('/').map(|(_, key)| key)
    }

    /// The type of a field once any list or map around it is taken off.
    pub fn element(self) -> Type {
        self.item().or(self.value()).unwrap_or(self)
    }
}
