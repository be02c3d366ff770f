//! The difference between two boards, which is all that motion is drawn from. Going back is just another difference.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use super::{Board, card::PodCard, pods::Outline};
use crate::api::Text;

/// More pods in motion at once would make a slow machine stutter, and keep the next press waiting.
const MAX_IN_MOTION: usize = 60;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    /// The UIDs of the pods that were not there before, apart from the dots that fill outlines.
    pub arrived: BTreeSet<Text>,
    /// The outlines that dots have filled. They fade as one, which is far less work than a motion for each dot.
    pub filled: Vec<Outline>,
    /// The pods that are no longer there, as they last were.
    pub departed: Vec<Rc<PodCard>>,
    /// The UIDs of the pods that have come, gone or moved without motion, because too many did.
    pub still: BTreeSet<Text>,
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
        let by_uid = |board: &Board| -> BTreeMap<Text, Rc<PodCard>> {
            board.pods.iter().map(|pod| (pod.uid.clone(), pod.clone())).collect()
        };
        let (then, now) = (by_uid(before), by_uid(after));
        let mut arrived: BTreeSet<Text> =
            now.keys().filter(|uid| !then.contains_key(*uid)).cloned().collect();
        let mut filled = Vec::new();
        if after.has_dots() {
            for outline in &before.outlines {
                let pod = after.pods.iter().find(|pod| pod.place == outline.place);
                if pod.is_some_and(|pod| arrived.remove(&pod.uid)) {
                    filled.push(outline.clone());
                }
            }
        }
        let departed: Vec<_> =
            before.pods.iter().filter(|pod| !now.contains_key(&pod.uid)).cloned().collect();
        let (mut travelling, mut shifting): (Vec<_>, Vec<_>) = (departed.iter().collect(), Vec::new());
        for pod in &after.pods {
            match then.get(&pod.uid) {
                Some(old) if old.cell != pod.cell => travelling.push(pod),
                Some(old) if old.place != pod.place => shifting.push(pod),
                None if arrived.contains(&pod.uid) => travelling.push(pod),
                _ => {}
            }
        }
        Change {
            still: kept_still(&travelling, &shifting),
            arrived,
            filled,
            departed,
            is_resize: false,
            has_left_dots: before.has_dots() && !after.has_dots(),
        }
    }
}

/// In a crowd, the motion goes to an even sample of the pods that come, go or change cell. Those that only make room
/// within their cells get none, since they would seem to be changing nodes.
fn kept_still(travelling: &[&Rc<PodCard>], shifting: &[&Rc<PodCard>]) -> BTreeSet<Text> {
    if travelling.len() + shifting.len() <= MAX_IN_MOTION {
        return BTreeSet::new();
    }
    let stride = travelling.len().div_ceil(MAX_IN_MOTION);
    let unsampled = travelling.iter().enumerate().filter(|(index, _)| index % stride != 0);
    unsampled.map(|(_, pod)| pod).chain(shifting).map(|pod| pod.uid.clone()).collect()
}
