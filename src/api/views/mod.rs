//! Typed, read-only views of objects. The paths of fields are spelt here, so that a controller cannot mistype one.

/// Declares a view that adds to another: a Job is a Workload, which is an Object.
macro_rules! view {
    ($(#[$doc:meta])* $name:ident: $base:ty) => {
        $(#[$doc])*
        #[derive(Clone, PartialEq)]
        pub struct $name(pub $base);

        impl std::ops::Deref for $name {
            type Target = $base;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl AsRef<$crate::api::Object> for $name {
            fn as_ref(&self) -> &$crate::api::Object {
                &self.0
            }
        }

        impl From<&$crate::api::Object> for $name {
            fn from(object: &$crate::api::Object) -> Self {
                $name(object.into())
            }
        }
    };
}

pub mod autoscaler;
pub mod container;
pub mod cron_job;
pub mod daemon_set;
pub mod deployment;
pub mod disruption_budget;
pub mod job;
pub mod namespace;
pub mod node;
pub mod pod;
mod pod_containers;
pub mod pod_placement;
pub mod revision;
pub mod service;
pub mod stateful_set;
pub mod storage;
pub mod workload;
