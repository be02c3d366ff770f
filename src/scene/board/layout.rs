//! Where things go on the board. Pods shrink from cards to totals until all of them fit.
//!
//! Lengths are CSS pixels at the usual size of type. The page scales them with the type when presenting.

use crate::api::Sort;

/// Above this many, pods are too small to tell apart, and too many to move smoothly.
pub const MAX_SINGLE_PODS: usize = 400;
/// Between rows. A row's name sits on its upper edge, and reaches into this gap.
pub const ROW_GAP: i32 = 19;
pub const HEADING_HEIGHT: i32 = 26;
/// A row with nothing in it.
pub const EMPTY_ROW_HEIGHT: i32 = 20;
/// A row of totals, which is the least that any row with pods needs.
pub const TOTALS_ROW_HEIGHT: i32 = 42;
/// A row with one line of tokens.
pub const COMFORTABLE_ROW_HEIGHT: i32 = 92;
const LABEL_HEIGHT: i32 = 24;
/// Inside a cell, at its sides and at the bottom.
const PADDING: i32 = 6;
/// In a column that is narrower than this, the pods get half of that padding too.
const CRAMPED: i32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Density {
    /// Name, labels and status.
    Cards,
    /// The same, one above the other, for a narrow column.
    Portraits,
    /// The end of the name, and the labels.
    Tiles,
    /// The end of the name.
    Tokens,
    /// A shape of this width.
    Dots(i32),
    Totals,
}

/// How much room a pod takes at one density.
struct Metrics {
    narrowest: i32,
    /// How much narrower still it may be, if that is the only way for one to fit into a column.
    give: i32,
    widest: i32,
    height: i32,
    gap_across: i32,
    /// Wide enough for a wire and its number, where pods are numbered.
    gap_down: i32,
    /// From the row's upper edge to its first pod.
    top: i32,
}

impl Density {
    const SINGLE: [Density; 12] = [
        Density::Cards,
        Density::Portraits,
        Density::Tiles,
        Density::Tokens,
        Density::Dots(48),
        Density::Dots(40),
        Density::Dots(32),
        Density::Dots(24),
        Density::Dots(18),
        Density::Dots(14),
        Density::Dots(11),
        Density::Dots(8),
    ];

    fn metrics(self, label_lines: i32) -> Metrics {
        let labels = label_lines * LABEL_HEIGHT;
        let named = |narrowest, widest, height| Metrics {
            narrowest,
            give: 0,
            widest,
            height,
            gap_across: 6,
            gap_down: 16,
            top: 32,
        };
        match self {
            Density::Cards => named(128, 176, 54 + labels),
            Density::Portraits => named(88, 128, 86 + labels),
            Density::Tiles => Metrics { top: 29, give: 10, ..named(72, 110, 46 + labels) },
            Density::Tokens => named(56, 70, 52),
            Density::Dots(size) => {
                let gap = 1 + size / 10;
                Metrics {
                    narrowest: size,
                    give: 0,
                    widest: size,
                    height: size,
                    gap_across: gap,
                    gap_down: gap,
                    top: 13 + size / 8,
                }
            }
            Density::Totals => named(0, 0, 0),
        }
    }
}

fn inner_width(column_width: i32) -> i32 {
    column_width - if column_width < CRAMPED { PADDING } else { 2 * PADDING }
}

impl Metrics {
    fn per_line(&self, column_width: i32) -> i32 {
        let inner = inner_width(column_width);
        let side_by_side = (inner + self.gap_across) / (self.narrowest + self.gap_across).max(1);
        side_by_side.max(i32::from(inner >= self.narrowest - self.give))
    }
}

/// All that the layout depends on.
pub struct Shape {
    pub size: Size,
    pub head_height: i32,
    pub column_widths: Vec<i32>,
    pub rows: Vec<RowShape>,
    /// How many labels a card has room for.
    pub label_lines: i32,
}

pub struct RowShape {
    /// How many pods are in each column.
    pub counts: Vec<usize>,
    /// How many to keep room for on each node, so that pods do not change size as they come and go.
    pub expected: usize,
    /// It is the first row under a heading.
    pub has_heading: bool,
    /// How much of any height left over it gets.
    pub stretch: i32,
}

pub struct Layout {
    pub density: Density,
    pub rows: Vec<Rect>,
    metrics: Metrics,
    column_widths: Vec<i32>,
}

impl Layout {
    pub fn fit(shape: &Shape) -> Layout {
        let pods: usize = shape.rows.iter().flat_map(|row| &row.counts).sum();
        let headings = shape.rows.iter().filter(|row| row.has_heading).count() as i32;
        let gaps = headings * HEADING_HEIGHT + shape.rows.len() as i32 * ROW_GAP;
        let room = shape.size.height - shape.head_height - gaps;
        let fitting = |density: &Density| {
            let heights = row_heights(shape, *density)?;
            (heights.iter().sum::<i32>() <= room).then_some((*density, heights))
        };
        let candidates = if pods <= MAX_SINGLE_PODS { &Density::SINGLE[..] } else { &[] };
        let (density, heights) = candidates.iter().find_map(fitting).unwrap_or_else(|| {
            let height = |row: &RowShape| if row.is_empty() { EMPTY_ROW_HEIGHT } else { TOTALS_ROW_HEIGHT };
            (Density::Totals, shape.rows.iter().map(height).collect())
        });

        let mut rows = Vec::new();
        let mut y = shape.head_height;
        for (row, height) in shape.rows.iter().zip(stretched(&shape.rows, heights, room)) {
            y += ROW_GAP + if row.has_heading { HEADING_HEIGHT } else { 0 };
            rows.push(Rect { x: 0, y, width: shape.size.width, height });
            y += height;
        }
        Layout {
            density,
            rows,
            metrics: density.metrics(shape.label_lines),
            column_widths: shape.column_widths.clone(),
        }
    }

    /// The place of a cell's pod with this index. Pods fill a cell line by line.
    pub fn slot(&self, row: usize, column: usize, index: usize) -> Rect {
        let metrics = &self.metrics;
        let column_width = self.column_widths[column];
        let per_line = metrics.per_line(column_width).max(1);
        let inner = inner_width(column_width);
        let width = ((inner + metrics.gap_across) / per_line - metrics.gap_across).min(metrics.widest);
        let pitch = width + metrics.gap_across;
        let margin = (column_width - (per_line * pitch - metrics.gap_across)) / 2;
        let (line, place) = (index as i32 / per_line, index as i32 % per_line);
        Rect {
            x: self.column_widths[..column].iter().sum::<i32>() + margin + place * pitch,
            y: self.rows[row].y + metrics.top + line * (metrics.height + metrics.gap_down),
            width,
            height: metrics.height,
        }
    }
}

/// Shares out the room by each row's stretch. Only a row that needs more than its share changes the shares, so rows
/// stay put as pods come and go.
fn stretched(rows: &[RowShape], least: Vec<i32>, room: i32) -> Vec<i32> {
    let mut order: Vec<usize> = (0..rows.len()).collect();
    order.order_by(|index| {
        std::cmp::Reverse(least[*index].checked_div(rows[*index].stretch).unwrap_or(i32::MAX))
    });
    let mut heights = least;
    let (mut room, mut stretch) = (room, rows.iter().map(|row| row.stretch).sum::<i32>());
    for index in order {
        heights[index] = heights[index].max(room * rows[index].stretch / stretch.max(1));
        room -= heights[index];
        stretch -= rows[index].stretch;
    }
    heights
}

impl RowShape {
    fn is_empty(&self) -> bool {
        self.expected == 0 && self.counts.iter().all(|count| *count == 0)
    }
}

/// None if a pod of this density is wider than a column.
fn row_heights(shape: &Shape, density: Density) -> Option<Vec<i32>> {
    let metrics = density.metrics(shape.label_lines);
    let per_line: Vec<usize> =
        shape.column_widths.iter().map(|width| metrics.per_line(*width).max(0) as usize).collect();
    if per_line.contains(&0) {
        return None;
    }
    let height = |row: &RowShape| {
        if row.is_empty() {
            return EMPTY_ROW_HEIGHT;
        }
        let expected = row.expected.min(MAX_SINGLE_PODS);
        let lines = row
            .counts
            .iter()
            .zip(&per_line)
            .map(|(count, per_line)| expected.max(*count).div_ceil(*per_line));
        let lines = lines.max().unwrap_or(0) as i32;
        metrics.top + lines * (metrics.height + metrics.gap_down) - metrics.gap_down + PADDING
    };
    Some(shape.rows.iter().map(height).collect())
}
