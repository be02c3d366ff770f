//! Where each field of a document stands in its file.

use crate::api::{Json, Text, schema::Type};

pub const ROOT: usize = 0;

/// A field or a list item.
#[derive(Clone)]
pub struct Spot {
    pub parent: usize,
    pub name: Name,
    /// The byte at which its key starts; for an item, its first key or its text.
    pub offset: Option<usize>,
}

#[derive(Clone, PartialEq)]
pub enum Name {
    Key(Text),
    Index(usize),
}

/// The spots of one document in reading order, each after its parent.
#[derive(Clone)]
pub struct Outline(pub Vec<Spot>);

impl Outline {
    pub fn starting_at(offset: usize) -> Outline {
        Outline(vec![Spot { parent: ROOT, name: Name::Index(0), offset: Some(offset) }])
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let descendants = (parent + 1..self.0.len()).take_while(move |spot| self.0[*spot].parent >= parent);
        descendants.filter(move |spot| self.0[*spot].parent == parent)
    }

    pub fn child(&self, parent: usize, key: &str) -> Option<usize> {
        self.children(parent).filter(|spot| self.key(*spot) == Some(key)).last()
    }

    pub fn key(&self, spot: usize) -> Option<&str> {
        if let Name::Key(key) = &self.0[spot].name { Some(key) } else { None }
    }

    pub fn parent(&self, spot: usize) -> usize {
        self.0[spot].parent
    }

    /// The spot itself, then each ancestor below the root.
    pub fn lineage(&self, spot: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(spot), |spot| Some(self.parent(*spot))).take_while(|spot| *spot != ROOT)
    }

    /// The deepest spot on the way to `path`, such as `spec.containers[0].image`.
    pub fn find(&self, path: &str) -> usize {
        let (mut spot, mut rest) = (ROOT, path);
        loop {
            let after = |child: usize| {
                let bracketed = |name: &str| rest.strip_prefix('[')?.strip_prefix(name)?.strip_prefix(']');
                let after = match &self.0[child].name {
                    Name::Key(key) => rest.strip_prefix(&**key).or_else(|| bracketed(key))?,
                    Name::Index(index) => bracketed(&index.to_string())?,
                };
                (after.is_empty() || after.starts_with(['.', '[']))
                    .then(|| (child, after.trim_start_matches('.')))
            };
            // A key may hold dots, so the longest match is the right one.
            match self.children(spot).filter_map(after).max_by_key(|(_, after)| rest.len() - after.len()) {
                Some(deeper) => (spot, rest) = deeper,
                None => return spot,
            }
        }
    }

    /// Where the spot starts, or its nearest ancestor that has a known place.
    pub fn offset(&self, spot: usize) -> usize {
        self.lineage(spot).chain([ROOT]).find_map(|spot| self.0[spot].offset).unwrap_or(0)
    }

    fn way_to(&self, spot: usize) -> impl Iterator<Item = &Name> {
        self.lineage(spot).collect::<Vec<_>>().into_iter().rev().map(|spot| &self.0[spot].name)
    }

    pub fn value<'a>(&self, spot: usize, root: &'a Json) -> &'a Json {
        self.way_to(spot).fold(root, |value, name| match name {
            Name::Key(key) => value.get(key),
            Name::Index(index) => value.items().get(*index).unwrap_or(Json::NULL),
        })
    }

    pub fn type_of(&self, spot: usize, root: Type) -> Type {
        self.way_to(spot).fold(root, |of, name| match name {
            Name::Key(key) => of.child(key),
            Name::Index(_) => of.item().unwrap_or(Type::ANY),
        })
    }

    /// Such as `spec.template.metadata`; empty for the root.
    pub fn path(&self, spot: usize) -> String {
        let segment = |name: &Name| match name {
            Name::Key(key) => format!(".{key}"),
            Name::Index(index) => format!("[{index}]"),
        };
        self.way_to(spot).map(segment).collect::<String>().trim_start_matches('.').to_owned()
    }
}
