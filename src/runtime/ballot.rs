//! How each node fared when the scheduler weighed it for one pod.

use serde::{Deserialize, Serialize};

use crate::api::Text;

/// The scheduler's filters, in the order in which a node meets them. It is out at the first that it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Filter {
    Cordon,
    Taints,
    NodeAffinity,
    Ports,
    Resources,
    Volumes,
    Spread,
    PodAffinity,
}

/// What the scheduler scores, each from 0 to 100, with its weight in the total.
pub const CRITERIA: [(&str, i64); 6] =
    [("taints", 3), ("node-affinity", 2), ("spread", 2), ("pod-affinity", 2), ("room", 1), ("balance", 1)];

/// In the order of [`CRITERIA`].
pub type Scores = [u8; CRITERIA.len()];

pub fn total(scores: &Scores) -> i64 {
    scores.iter().zip(CRITERIA).map(|(score, (_, weight))| i64::from(*score) * weight).sum()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ballot {
    /// The filters that had anything to check.
    pub filters: Vec<Filter>,
    /// In a large cluster, only the first few and the winner.
    pub nodes: Vec<(Text, Result<Scores, Filter>)>,
}
