//! The API server's refusals.

use crate::api::{Fault, Resource};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    AlreadyExists,
    BadRequest,
    Conflict,
    Expired,
    Forbidden,
    InternalError,
    Invalid,
    MethodNotAllowed,
    NotFound,
    RequestEntityTooLarge,
    TooManyRequests,
    UnsupportedMediaType,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Status {
    pub reason: Reason,
    pub message: String,
    /// The fields that are to blame.
    pub faults: Vec<Fault>,
}

impl Status {
    pub fn new(reason: Reason, message: impl Into<String>) -> Status {
        Status { reason, message: message.into(), faults: Vec::new() }
    }

    /// For a kind or a subresource that is not served.
    pub fn no_such_path() -> Status {
        Status::new(Reason::NotFound, "the server could not find the requested resource")
    }

    pub fn not_found(resource: &Resource, name: &str) -> Status {
        Status::new(Reason::NotFound, format!("{} \"{name}\" not found", resource.qualified_plural()))
    }

    pub fn forbidden(resource: &Resource, name: &str, why: &str) -> Status {
        let plural = resource.qualified_plural();
        Status::new(Reason::Forbidden, format!("{plural} \"{name}\" is forbidden: {why}"))
    }

    pub fn conflict(resource: &Resource, name: &str, why: &str) -> Status {
        let plural = resource.qualified_plural();
        Status::new(Reason::Conflict, format!("Operation cannot be fulfilled on {plural} \"{name}\": {why}"))
    }

    pub fn invalid(resource: &Resource, name: &str, faults: Vec<Fault>) -> Status {
        let all = faults.iter().map(Fault::to_string).collect::<Vec<_>>().join(", ");
        let all = if faults.len() > 1 { format!("[{all}]") } else { all };
        let message = format!("{} \"{name}\" is invalid: {all}", resource.qualify(resource.kind()));
        Status { reason: Reason::Invalid, message, faults }
    }
}
