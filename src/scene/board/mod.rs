//! The board: rows are owners and columns are nodes, and every pod is in the cell where its two meet.

pub mod autoscaler;
pub mod card;
mod cell;
pub mod change;
pub mod columns;
mod layout;
pub mod objects;
pub mod owner;
pub mod placement;
pub mod pods;
pub mod rows;
pub mod shelf;

use std::{collections::BTreeMap, rc::Rc};

pub use cell::Landing;
pub use layout::{Density, Rect, Size};

use self::{
    card::PodCard,
    cell::{Cell, planned_pods},
    columns::Column,
    layout::{Layout, Shape},
    pods::Outline,
    rows::{Heading, Lane, Row},
    shelf::Shelf,
};
use super::{Viewer, followed::Followed, palette::Palette};
use crate::api::{Pod, Sort, kind};

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub size: Size,
    pub density: Density,
    /// What it would like to have, for where the loop can make way.
    pub comfortable_height: i32,
    pub columns: Vec<Rc<Column>>,
    /// The Deployments, CronJobs and custom resources above the rows that they own.
    pub headings: Vec<Rc<Heading>>,
    pub rows: Vec<Rc<Row>>,
    /// By name, so that their order never changes as they move. Empty when only totals fit.
    pub pods: Vec<Rc<PodCard>>,
    pub outlines: Vec<Outline>,
    /// From the API server to the pods that Observe has counted: the height of each wire, and how far it reaches.
    pub wires: Vec<(i32, i32)>,
    pub shelf: Rc<Shelf>,
    /// The command that adds a node.
    pub add_node: String,
}

impl Board {
    pub fn has_dots(&self) -> bool {
        matches!(self.density, Density::Dots(_))
    }

    pub(super) fn of(followed: &Followed, palette: &Palette, viewer: &Viewer) -> Board {
        let size = viewer.board_size;
        let mut columns = columns::of(followed, viewer, size.width);
        let head_height = columns::head_height(&columns);
        let lanes = rows::lanes(followed);
        // The shelf takes its height from the board, so it must not depend on which rows fit.
        let owners = lanes.iter().flat_map(|lane| lane.lineage()).map(|owner| owner.key()).collect();
        let shelf = Rc::new(Shelf::of(followed, viewer, &owners));
        let bar_height = if shelf.autoscaler.is_some() { autoscaler::HEIGHT } else { 0 };
        let comfortable_height = head_height + rows::comfortable_height(&lanes) + bar_height;
        let lanes = rows::fitting(followed, viewer, lanes, size.height - head_height);
        let mut cells = sort_into_cells(followed, &lanes, &columns);

        let shape = Shape {
            size,
            head_height,
            column_widths: columns.iter().map(|column| column.width).collect(),
            rows: lanes.iter().zip(&cells).map(|(lane, cells)| lane.shape(cells, columns.len())).collect(),
            label_lines: card::label_lines(followed),
        };
        let layout = Layout::fit(&shape);
        if layout.density != Density::Totals {
            for cell in cells.iter_mut().flatten() {
                cell.pods.order_by(|pod| pod.created());
            }
        }
        columns.iter_mut().for_each(|column| column.is_selected = column.is_of(viewer.selected.as_ref()));

        let placed = pods::place(followed, palette, viewer, &lanes, &cells, &layout);
        let row = |(index, lane): (usize, &Lane)| {
            Rc::new(lane.draw(followed, palette, viewer, &cells[index], layout.rows[index]))
        };
        Board {
            size,
            density: layout.density,
            comfortable_height,
            headings: rows::headings(followed, viewer, &lanes, &layout),
            rows: lanes.iter().enumerate().map(row).collect(),
            columns: columns.into_iter().map(Rc::new).collect(),
            pods: placed.cards,
            outlines: placed.outlines,
            wires: placed.wires,
            shelf,
            add_node: format!("sim node add {}", columns::free_name(followed.store)),
        }
    }

    /// What dropping a pod at a point, or at the nearest one on the board, asks for.
    pub fn landing(&self, pod: &PodCard, x: i32, y: i32) -> Landing {
        let row = self.rows.iter().rposition(|row| row.place.y - layout::ROW_GAP <= y);
        let column = self.columns.iter().rposition(|column| column.x <= x);
        self.landing_in(pod, row.unwrap_or(0), column.unwrap_or(0))
    }

    /// The same for a cell, which need not exist.
    pub fn landing_in(&self, pod: &PodCard, row: usize, column: usize) -> Landing {
        match self.rows.get(row).filter(|_| row != pod.cell.0) {
            Some(row) => row.landing(),
            None if column != pod.cell.1 && column < self.columns.len() => Landing::OtherNode,
            None => Landing::Nowhere,
        }
    }
}

/// By row, then by column.
fn sort_into_cells<'a>(followed: &Followed<'a>, lanes: &[Lane], columns: &[Column]) -> Vec<Vec<Cell<'a>>> {
    let row_by_owner: BTreeMap<&str, usize> =
        lanes.iter().enumerate().filter_map(|(index, lane)| Some((lane.owner_uid()?, index))).collect();
    let column_by_node: BTreeMap<&str, usize> =
        columns.iter().enumerate().filter_map(|(index, column)| Some((column.node_name()?, index))).collect();
    // "No owner" is the last row. Owners and nodes that did not fit share the row before it and the last column.
    let row_of = |owner: Option<&str>| match owner {
        Some(uid) => row_by_owner.get(uid).copied().unwrap_or(lanes.len().saturating_sub(2)),
        None => lanes.len() - 1,
    };
    let column_of = |pod: &Pod| match &**pod.node() {
        "" => 0,
        node => column_by_node.get(node).copied().unwrap_or(columns.len() - 1),
    };

    let mut cells: Vec<Vec<Cell>> =
        lanes.iter().map(|_| columns.iter().map(|_| Cell::default()).collect()).collect();
    for pod in followed.store.all(kind::POD).map(Pod::from) {
        let (row, column) = (row_of(pod.controller_uid().map(|uid| &**uid)), column_of(&pod));
        cells[row][column].pods.push(pod);
    }
    for (action, pod) in planned_pods(followed) {
        cells[row_of(pod.controller().map(|owner| owner.uid()))][0].missing.push(action);
    }
    cells
}
