//! How a run can fail, each way with the usual cause.

use crate::{api::Key, explain::Msg};

#[derive(Debug, thiserror::Error)]
pub enum Finding {
    #[error(
        "Its children of kind {kind} came to {found}, and without faults to {expected}.\n\
        Does it hear when a child goes? That takes --owns={kind} and set_controller_reference. \
        Does it go by what exists, or by what it once did?"
    )]
    TooFew { kind: String, expected: usize, found: usize },
    #[error(
        "Its children of kind {kind} came to {found}, and without faults to {expected}.\n\
        A cache may not show a child that was just created. Give each child a fixed name, so that a second create \
        is refused, or delete those that are too many."
    )]
    TooMany { kind: String, expected: usize, found: usize },
    #[error(
        "It was at rest with work left, which only a restart brought out: {}\n\
        Does it catch an error and not try again, or read a kind that it does not watch?", .0.english()
    )]
    Missed(Msg),
    #[error("It writes in every pass, though nothing has changed: {}\nWrite only what differs.", .0.english())]
    NotIdempotent(Msg),
    #[error("It goes on writing, though nothing else changes: {}\nWrite only what differs.", .0.english())]
    KeepsWriting(Msg),
    #[error("It was still failing after three minutes.\n{}", .0.english())]
    KeepsFailing(Msg),
    #[error(
        "{0} was still there three minutes after its deletion.\n\
        Does it take its finalizer off, even if what it cleans up is gone already?"
    )]
    NeverLetsGo(Key),
    #[error(
        "{0} was left behind when the resources were deleted.\n\
        Give it an owner with set_controller_reference, or delete it under a finalizer."
    )]
    LeftBehind(Key),
    #[error(
        "too much goes on in this cluster for a run to be kept. Test the operator in one with fewer objects and no load"
    )]
    TooBusy,
}

impl Finding {
    /// None if it says nothing of the operator.
    pub fn verdict(&self) -> Option<&'static str> {
        Some(match self {
            Finding::TooFew { .. } | Finding::Missed(_) | Finding::NeverLetsGo(_) => "did not converge",
            Finding::TooMany { .. } | Finding::LeftBehind(_) => "leaked",
            Finding::NotIdempotent(_) | Finding::KeepsWriting(_) | Finding::KeepsFailing(_) => "never rested",
            Finding::TooBusy => return None,
        })
    }
}
