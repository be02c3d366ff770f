//! A script with its wiring, and calls into it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Wiring, installed, interpreter::Host};
use crate::{
    api::{Json, Text},
    explain::Msg,
};

pub const MAX_SOURCE_BYTES: usize = 64 << 10;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Operator {
    /// Such as `mysql.rhai`, whose controller is then `mysql-operator`.
    pub file: Text,
    pub source: Text,
    pub wiring: Wiring,
}

/// Why a script did not finish.
#[derive(Clone)]
pub struct ScriptError {
    pub line: usize,
    pub says: Msg,
    /// The script calls a function that the first release did not have.
    pub uses_later_api: bool,
}

impl Operator {
    pub fn name_for(file: &str) -> String {
        format!("{}-operator", file.rsplit('/').next().unwrap_or(file).trim_end_matches(".rhai"))
    }

    /// Compiles the script and sees that it has a `reconcile`.
    pub fn check(&self) -> Result<(), ScriptError> {
        self.call("reconcile", Json::NULL, Rc::new(|_| String::new())).map(drop)
    }

    /// With a null argument the function is only looked for.
    pub(super) fn call(&self, function: &str, argument: &Json, host: Host) -> Result<Json, ScriptError> {
        let request = obj! {"source": &self.source, "function": function, "argument": argument};
        let answer = installed::interpreter().map(|interpret| interpret(&request.to_string(), host));
        let answer =
            answer.and_then(|text| Json::parse(&text).ok()).unwrap_or_else(|| obj! {"problem": "size"});
        let Some(problem) = answer.find("problem") else { return Ok(answer.get("value").clone()) };
        let line = answer.get("line").count().max(1);
        let says = Msg::named("script", problem.str()).with("line", &line.to_string());
        Err(ScriptError {
            line: line as usize,
            says: says.with("error", answer.get("error").str()).with("function", function),
            uses_later_api: answer.get("usesLaterApi").is_true(),
        })
    }
}
