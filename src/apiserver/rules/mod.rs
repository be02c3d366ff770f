//! The defaults and validation that several kinds share, in the API server's words and order.

pub mod container;
pub mod data;
mod env;
mod failure_policy;
mod faults;
pub mod job_spec;
pub mod metadata;
pub mod openapi;
pub mod placement;
pub mod pod_defaults;
pub mod pod_spec;
pub mod pod_warnings;
pub mod storage;
pub mod workload;

pub use faults::{Faults, go_struct, go_value};
