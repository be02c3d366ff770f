//! What is really so, whatever the API believes: machines, images, processes, files and the network.
//!
//! Containers live here by themselves, on simulated time. The kubelet looks at them and gives [`Order`]s.

mod adopt;
mod disk;
mod exec;
mod files;
mod hits;
mod host;
mod images;
mod lifecycle;
mod load;
mod machines;
mod network;
mod order;
mod probing;
mod process;
mod runtime;
mod sandbox;
mod serving;
mod tape;
mod usage;

pub use disk::Disk;
pub use exec::{ExecError, ProcessId};
pub use hits::METRICS_WINDOW;
pub use images::ImageError;
pub use load::{Fate, Flow};
pub use machines::{Load, Machines};
pub use order::Order;
pub use runtime::{Aftermath, ContainerRuntime, Remark};
pub use sandbox::{Container, Hold, NOT_SIMULATED, Probing, Run, STEP, Sandbox};
pub use usage::{Meter, Usage};
