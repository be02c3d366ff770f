//! The API server: the only writer to the store, and the judge of every write.
//!
//! Every client goes through [`ApiServer::handle`]. The verbs are the same for all kinds, and ask each kind's
//! strategy, in `kinds/`, for what is particular to it.

mod admission;
mod client;
mod decode;
mod discovery;
mod handler;
mod index;
mod kinds;
mod limit_ranger;
mod limits;
mod load;
pub mod patch;
pub mod quota;
mod references;
mod request;
mod restore;
mod rules;
mod server;
mod status;
mod store;
mod strategy;
pub mod table;
mod verbs;
mod versions;
mod watch;

pub use client::Client;
pub use decode::decode;
pub use discovery::{built_in_resource, built_in_resources, unsimulated_kind};
pub use kinds::{CLEANUP_FINALIZER, system_priority_classes};
pub use load::Load;
pub use request::{
    Cascade, DeleteOptions, FieldValidation, Patch, Request, Response, Subresource, Verb, finalizer,
};
pub use restore::{Damage, check_stored, check_types};
pub use server::{ApiServer, Counters};
pub use status::{Reason, Status};
pub use store::Store;
pub use versions::in_version;
pub use watch::Change;
