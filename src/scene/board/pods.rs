//! Where the pods are, the outlines of those that are missing, and the wires to those that were counted.

use std::{collections::BTreeMap, rc::Rc};

use super::{
    Density, Rect,
    card::{Painter, PodCard},
    cell::Cell,
    layout::Layout,
    rows::Lane,
};
use crate::{
    api::{Pod, Sort},
    explain::Msg,
    runtime::Action,
    scene::{Viewer, followed::Followed, palette::Palette, version},
};

/// From a wire down to the pods that it counts.
const WIRE_RISE: i32 = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub place: Rect,
    pub says: Msg,
}

#[derive(Default)]
pub(super) struct Placed {
    pub cards: Vec<Rc<PodCard>>,
    pub outlines: Vec<Outline>,
    pub wires: Vec<(i32, i32)>,
}

pub(super) fn place(
    followed: &Followed,
    palette: &Palette,
    viewer: &Viewer,
    lanes: &[Lane],
    cells: &[Vec<Cell>],
    layout: &Layout,
) -> Placed {
    let mut placed = Placed::default();
    if layout.density == Density::Totals {
        return placed;
    }
    let painter = Painter::new(followed, palette, viewer, layout.density);
    let mut counted = 0;
    for (row, lane) in lanes.iter().enumerate() {
        let images = images(&cells[row]);
        for (column, cell) in cells[row].iter().enumerate() {
            for (index, pod) in cell.pods.iter().enumerate() {
                let is_counted = followed.counted().contains(pod.key());
                counted += usize::from(is_counted);
                // In the row that several owners share, a pod keeps the colour of its own.
                let owner = lane.owner().or_else(|| followed.store.controller_of(pod));
                let images = if lane.owner().is_some() { &images[..] } else { &[] };
                placed.cards.push(Rc::new(PodCard {
                    place: layout.slot(row, column, index),
                    cell: (row, column),
                    number: is_counted.then_some(counted),
                    ..painter.card(pod, owner, images)
                }));
            }
            for (index, action) in cell.missing.iter().enumerate() {
                let place = layout.slot(row, column, cell.pods.len() + index);
                placed.outlines.push(Outline { place, says: missing(action) });
            }
        }
    }
    placed.wires = wires(&placed.cards, layout);
    placed.cards.order_by(|card| card.key.clone());
    placed
}

/// One wire above each line of counted pods. Dots are too close for that, and get one for their row.
fn wires(cards: &[Rc<PodCard>], layout: &Layout) -> Vec<(i32, i32)> {
    let mut reach_by_height: BTreeMap<i32, i32> = BTreeMap::new();
    for card in cards.iter().filter(|card| card.number.is_some()) {
        let y = match layout.density {
            Density::Dots(_) => layout.slot(card.cell.0, 0, 0).y - WIRE_RISE / 2,
            _ => card.place.y - WIRE_RISE,
        };
        let reach = reach_by_height.entry(y).or_default();
        *reach = (*reach).max(card.place.x + card.place.width / 2);
    }
    reach_by_height.into_iter().collect()
}

fn missing(action: &Action) -> Msg {
    let name = &action.request.key.name;
    match action.says.value("node") {
        "" if name.is_empty() => msg!("pod.missing"),
        "" => msg!("scene.verbatim", text = name),
        node => msg!("pod.missing-on", node = node),
    }
}

/// The images of a row's pods, oldest first.
fn images<'a>(cells: &'a [Cell]) -> Vec<&'a str> {
    let mut pods: Vec<&Pod> = cells.iter().flat_map(|cell| &cell.pods).collect();
    pods.order_by(|pod| pod.created());
    let mut images = Vec::new();
    for image in pods.into_iter().map(|pod| version::image(pod.get("spec"))) {
        if !images.contains(&image) {
            images.push(image);
        }
    }
    images
}
