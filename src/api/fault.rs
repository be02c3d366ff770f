//! What is wrong with one field of an object.

use std::fmt;

use super::{Json, schema::Type};

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// Such as `spec.containers[0].image`.
    pub path: String,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    UnknownField,
    WrongType {
        expected: Type,
        found: Json,
    },
    /// A broken rule, in the API server's words: `Required value`, `Invalid value: ...`.
    Rule(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.problem {
            Problem::UnknownField => write!(f, "unknown field \"{}\"", self.path),
            Problem::WrongType { found, .. } => write!(f, "{}: unexpected {}", self.path, found.type_name()),
            Problem::Rule(rule) => write!(f, "{}: {rule}", self.path),
        }
    }
}
