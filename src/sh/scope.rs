//! What a subshell gets a copy of: variables, functions, traps, options and the working directory.

use serde::{Deserialize, Serialize};

use super::{host::Host, syntax::Node};
use crate::api::{Json, Text};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Scope {
    /// What has been set, over the host's environment. One that was unset is `false`.
    pub(super) variables: Json,
    /// The names of those that programs get too, each as `true`.
    pub(super) exported: Json,
    /// `$0`, `$1` and so on.
    pub(super) arguments: Vec<String>,
    pub(super) functions: Vec<(String, Node)>,
    /// The commands for each signal, by its name.
    pub(super) traps: Json,
    /// Empty in the terminal, whose files are in no directory.
    pub directory: Text,
    /// `set -e`
    pub(super) exits_on_error: bool,
    /// `set -u`
    pub(super) refuses_unset: bool,
    /// `set -x`
    pub(super) traces: bool,
    /// `set -o pipefail`
    pub(super) fails_with_any_stage: bool,
}

impl Scope {
    pub fn in_directory(directory: Text) -> Scope {
        Scope { directory, ..Scope::default() }
    }

    /// A variable that a tutorial forgot to set is better refused than left empty.
    pub fn for_terminal() -> Scope {
        Scope { refuses_unset: true, ..Scope::default() }
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.directory.is_empty()
    }

    pub(super) fn get(&self, name: &str, host: &dyn Host) -> Option<Text> {
        match self.variables.find(name) {
            Some(Json::Str(value)) => Some(value.clone()),
            Some(_) => None,
            None if name == "PWD" => Some(self.directory.clone()),
            None => host.environment().find(name).map(Json::text),
        }
    }

    pub(super) fn set(&mut self, name: &str, value: &str) {
        self.variables.insert(name.into(), value.into());
    }

    pub(super) fn export(&mut self, name: &str) {
        self.exported.insert(name.into(), true.into());
    }

    /// The variables that a program started from here would find.
    pub(super) fn environment(&self, host: &dyn Host) -> Json {
        let inherited = host.environment();
        let passed_on = self.passed_on(&inherited);
        let without_unset = passed_on.entries().iter().map(|(name, value)| match value {
            Json::Str(_) => (name.clone(), value.clone()),
            _ => (name.clone(), Json::Null),
        });
        inherited.with_fields(without_unset.collect())
    }

    fn passed_on(&self, inherited: &Json) -> Json {
        let is_exported = |name: &str| self.exported.find(name).or(inherited.find(name)).is_some();
        Json::from_entries(
            self.variables.entries().iter().filter(|(name, _)| is_exported(name)).cloned().collect(),
        )
    }

    /// The scope of a new `sh`.
    pub(super) fn for_new_shell(&self, arguments: Vec<String>, host: &dyn Host) -> Scope {
        let variables =
            if self.variables.is_empty() { Json::Null } else { self.passed_on(&host.environment()) };
        Scope {
            variables,
            exported: self.exported.clone(),
            arguments,
            ..Scope::in_directory(self.directory.clone())
        }
    }

    /// The path as the host knows it: absolute, and without `.` and `..`.
    pub(super) fn resolve(&self, path: &str) -> String {
        if self.is_terminal() {
            return path.trim_start_matches("./").to_owned();
        }
        let start = if path.starts_with('/') { "" } else { &self.directory };
        let mut steps = Vec::new();
        for step in start.split('/').chain(path.split('/')) {
            match step {
                "" | "." => {}
                ".." => drop(steps.pop()),
                name => steps.push(name),
            }
        }
        format!("/{}", steps.join("/"))
    }
}
