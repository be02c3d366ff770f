//! The difference between two boards, which is all that motion is drawn from. Going back is just another difference.

use std::{collections::BTreeSet, rc::Rc};

use super::{Board, card::PodCard, pods::Outline};
use crate::api::Text;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    /// The UIDs of the pods that were not there before, apart from the dots that fill outlines.
    pub arrived: BTreeSet<Text>,
    /// The outlines that dots have filled. They fade as one, which is far less work than a motion for each dot.
    pub filled: Vec<Outline>,
    /// The pods that are no longer there, as they last were.
    pub departed: Vec<Rc<PodCard>>,
    /// The board has another width, so what has shifted has not really moved.
    pub is_resize: bool,
    /// Dots have become pods with names, which would spill out of them while they grew.
    pub has_left_dots: bool,
}

impl Change {
    pub fn between(before: &Board, after: &Board) -> Change {
        if before.size.width != after.size.width {
            return Change { is_resize: true, ..Change::default() };
        }
        let uids = |board: &Board| board.pods.iter().map(|pod| pod.uid.clone()).collect::<BTreeSet<Text>>();
        let (then, now) = (uids(before), uids(after));
        let mut arrived: BTreeSet<Text> = now.difference(&then).cloned().collect();
        let mut filled = Vec::new();
        if after.has_dots() {
            for outline in &before.outlines {
                let pod = after.pods.iter().find(|pod| pod.place == outline.place);
                if pod.is_some_and(|pod| arrived.remove(&pod.uid)) {
                    filled.push(outline.clone());
                }
            }
        }
        Change {
            arrived,
            filled,
            departed: before.pods.iter().filter(|pod| !now.contains(&pod.uid)).cloned().collect(),
            is_resize: false,
            has_left_dots: before.has_dots() && !after.has_dots(),
        }
    }
}
