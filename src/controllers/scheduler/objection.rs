//! Why a pod cannot go on a node, in the scheduler's words.

use crate::{api::Text, runtime::Filter};

pub struct Objection {
    pub filter: Filter,
    pub reasons: Vec<Text>,
    /// The node might do if some of its pods were gone.
    pub is_due_to_pods: bool,
}

impl Objection {
    pub fn to_node(filter: Filter, reason: &'static str) -> Option<Objection> {
        Some(Objection { filter, reasons: vec![Text::Fixed(reason)], is_due_to_pods: false })
    }

    pub fn to_pods(filter: Filter, reason: &'static str) -> Option<Objection> {
        Some(Objection { filter, reasons: vec![Text::Fixed(reason)], is_due_to_pods: true })
    }
}
