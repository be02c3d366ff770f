//! The loops that give a claim its volume, and take it back.

mod binder;
mod claim;
mod protection;
mod provisioner;
mod volume;

pub use binder::Binder;
pub use protection::Protection;
pub use provisioner::Provisioner;
