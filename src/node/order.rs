//! What a kubelet asks of the container runtime on its machine.

use super::{disk::Disk, sandbox::Hold};
use crate::api::{Json, Key, Millis, Text};

/// A container goes by its place in the sandbox.
#[derive(Clone)]
pub enum Order {
    /// With the objects that the pod's variables and volumes come from.
    CreateSandbox(Vec<Key>),
    /// Mounts these volumes, or brings them up to date.
    Mount(Vec<(Text, Disk)>),
    NoteMountError(Text),
    AssignAddress(Text),
    Hold(usize, Hold),
    Start {
        container: usize,
        /// Its own variables, with their values looked up.
        env: Json,
        /// How long it is to wait if this run ends too.
        back_off: Millis,
    },
    Stop {
        container: usize,
        grace: Millis,
        restarts: bool,
    },
}
