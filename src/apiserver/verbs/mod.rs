//! The verbs, as they are for every kind.

mod body;
mod create;
mod delete;
mod evict;
mod read;
mod scale;
mod update;
