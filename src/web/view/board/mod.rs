//! The board. `scene::board` has worked out where everything goes, and the style sheet slides it there.
//!
//! Pods are one list apart from the table, so that a pod keeps its element when it changes cell. Each cell owns its
//! pods through `aria-owns`, which is how a screen reader gets a table all the same.

mod autoscaler;
mod column;
mod drag;
mod place;
mod pod;
mod row;
mod selector;
mod shelf;

use std::rc::Rc;

use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

use self::{
    column::ColumnView,
    drag::use_drag,
    place::place,
    pod::{Life, PodView, pod_id},
    row::{HeadingView, RowView},
    shelf::ShelfView,
};
use super::{
    controls::{Button, unseen},
    icons,
};
use crate::{
    api::{Key, Sort, Text},
    scene::board::{
        Board, Density, Landing, Rect, Size,
        card::{Health, PodCard},
        change::Change,
        pods::Outline,
        rows::{Heading, Row},
    },
    web::{
        action::{Action, PanelAction, send},
        dom,
        state::stage::RefusedLabel,
        words,
    },
};

/// More than this would be a curtain. Each pod still shows whether it serves.
const MAX_STREAMS: usize = 40;
/// The dashes of a smaller one are too faint to see.
const SMALLEST_DASHED_DOT: i32 = 18;

/// What the user is doing with the pods, or is asked to do.
#[derive(Clone, PartialEq)]
pub struct Handling {
    pub edited_label: Option<(Key, Text)>,
    pub refused_label: Option<RefusedLabel>,
    pub invites_deletion: bool,
}

#[derive(Properties, PartialEq)]
pub struct BoardProps {
    pub board: Rc<Board>,
    pub handling: Handling,
}

#[component]
pub fn BoardView(BoardProps { board, handling }: &BoardProps) -> Html {
    let node = use_measured_node();
    let change = use_change(board);
    let drag = use_drag(board, &node);
    let class = classes!(
        "grid",
        density_class(board.density),
        change.is_resize.then_some("is-still"),
        (!change.still.is_empty()).then_some("has-crowd"),
        change.has_left_dots.then_some("had-dots")
    );
    html! {
        <div class="board" style={format!("--last-row:{}", board.rows.last().map_or(0, |row| row.place.y))}>
            <div
                ref={node}
                {class}
                onpointerdown={&drag.on_press}
                onpointermove={&drag.on_move}
                onpointerup={&drag.on_release}
                onpointercancel={&drag.on_cancel}
                onkeydown={&drag.on_key}
            >
                // Nothing can be laid out until the board has been measured.
                if board.size.width > 0 {
                    {table(board, drag.landing.as_ref())}
                    {wires(&board.wires)}
                    {streams(board)}
                    {outlines(board, &change)}
                    <div class="pods">{for pods(board, &change, handling, drag.held.as_ref())}</div>
                }
            </div>
            <Button class="add-node" icon={icons::PLUS} action={Action::Run(board.add_node.clone())}>
                <span>{t!("board.add-node")}</span>
            </Button>
            <ShelfView shelf={board.shelf.clone()} />
        </div>
    }
}

/// Reports the element's size whenever it changes, in the units of the board's layout.
#[hook]
fn use_measured_node() -> NodeRef {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let element: Element = node.cast().expect("an effect runs once its element is there");
        let report = Closure::<dyn Fn()>::new({
            let element = element.clone();
            move || {
                let units = |pixels: i32| (f64::from(pixels) / dom::zoom()) as i32;
                let size =
                    Size { width: units(element.client_width()), height: units(element.client_height()) };
                send(PanelAction::BoardMeasured(size));
            }
        });
        let observer = ResizeObserver::new(report.as_ref().unchecked_ref()).expect("a closure is a function");
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(report);
        }
    });
    node
}

/// How this board differs from the one that was drawn before it.
#[hook]
fn use_change(board: &Rc<Board>) -> Rc<Change> {
    let previous = use_mut_ref(|| board.clone());
    use_memo(board.clone(), move |board| Change::between(&previous.replace(board.clone()), board))
}

fn density_class(density: Density) -> &'static str {
    match density {
        Density::Cards => "has-cards",
        Density::Portraits => "has-portraits",
        Density::Tiles => "has-tiles",
        Density::Tokens => "has-tokens",
        Density::Dots(..SMALLEST_DASHED_DOT) => "has-dots has-small-dots",
        Density::Dots(_) => "has-dots",
        Density::Totals => "has-totals",
    }
}

fn table(board: &Board, landing: Option<&Landing>) -> Html {
    let mut pods_by_cell = vec![vec![Vec::new(); board.columns.len()]; board.rows.len()];
    for pod in &board.pods {
        pods_by_cell[pod.cell.0][pod.cell.1].push(pod_id(pod));
    }
    let spans: Vec<(i32, i32)> = board.columns.iter().map(|column| (column.x, column.width)).collect();
    let row = |(index, row): (usize, &Rc<Row>)| {
        let is_first_under = |heading: &&Rc<Heading>| heading.first_row == index;
        let heading = board.headings.iter().find(is_first_under);
        html! {
            <key={row.id.to_string()}>
                {heading.map(|heading| html! { <HeadingView {heading} columns={spans.len()} /> })}
                <RowView
                    {row}
                    columns={spans.clone()}
                    pods={pods_by_cell[index].iter().map(|ids| ids.join(" ")).collect::<Vec<_>>()}
                    shows_totals={board.density == Density::Totals}
                    is_target={landing.is_some_and(|landing| *landing != Landing::Nowhere && *landing == row.landing())}
                />
            </>
        }
    };
    html! {
        <div role="table" aria-label={t!("board.table")}>
            <div role="row">
                <div role="columnheader">{unseen(t!("board.owner"))}</div>
                <>
                    for column in &board.columns {
                        <ColumnView key={column.id()} {column} />
                    }
                </>
            </div>
            <>{for board.rows.iter().enumerate().map(row)}</>
        </div>
    }
}

/// Above the board, the API server reaches them by a wire down its side, as far as the deepest.
fn wires(wires: &[(i32, i32)]) -> Html {
    let deepest = wires.last().map_or(0, |(y, _)| *y);
    html! {
        <div class="wires" style={format!("--deepest:{deepest}")} aria-hidden="true">
            for (y, reach) in wires {
                <i key={*y} style={place(Rect { x: 0, y: *y, width: *reach, height: 0 })} />
            }
        </div>
    }
}

/// Requests rise from the Service's bar to each pod that gets them. They move on whenever more have been sent.
fn streams(board: &Board) -> Html {
    let sent: u64 =
        board.shelf.services.iter().filter_map(|bar| bar.load.as_ref()).map(|load| load.sent).sum();
    let fed = board.pods.iter().filter_map(|pod| Some((pod, pod.serves?))).take(MAX_STREAMS);
    let stream = |(pod, serves): (&Rc<PodCard>, bool)| {
        // It must not seem to end at a pod that it only passes, so it goes round those below.
        let Rect { x, y, width, height } = pod.place;
        let is_below = |other: &Rc<PodCard>| other.place.y > y && (other.place.x - x).abs() < width;
        let goes_round = board.pods.iter().any(is_below);
        let (x, y) = if goes_round { (x - 4, y + height / 2) } else { (x + width / 2, y + height) };
        let rect = Rect { x, y, width: 0, height: board.size.height - y };
        html! { <i class={classes!((!serves).then_some("is-failing"), goes_round.then_some("goes-round"))} style={place(rect)} /> }
    };
    html! { <><div key={sent} class="streams" aria-hidden="true">{for fed.map(stream)}</div></> }
}

/// Those that have been filled keep their elements while they fade.
fn outlines(board: &Board, change: &Change) -> Html {
    let are_filled = board.outlines.is_empty() && !change.filled.is_empty();
    let outlines = if are_filled { &change.filled } else { &board.outlines };
    html! {
        <div class={classes!("outlines", are_filled.then_some("are-filled"))} aria-hidden={are_filled.then_some("true")}>
            {for outlines.iter().map(|one| outline(one, board.density))}
        </div>
    }
}

fn outline(outline: &Outline, density: Density) -> Html {
    let (style, says) = (place(outline.place), words::say(&outline.says));
    match density {
        Density::Dots(_) => html! { <div class="outline" {style} role="img" aria-label={says} /> },
        _ => html! { <div class="outline" {style}>{says}</div> },
    }
}

/// A pod that has just gone keeps its place in the list while it fades.
fn pods(board: &Board, change: &Change, handling: &Handling, held: Option<&(Text, (i32, i32))>) -> Vec<Html> {
    let present = board
        .pods
        .iter()
        .map(|pod| (pod, if change.arrived.contains(&pod.uid) { Life::Arrived } else { Life::Staying }));
    let mut all: Vec<(&Rc<PodCard>, Life)> =
        present.chain(change.departed.iter().map(|pod| (pod, Life::Gone))).collect();
    all.order_by(|(card, _)| card.key.clone());

    let healthy = board.pods.iter().filter(|pod| pod.health == Health::Ready);
    let invited = healthy.min_by_key(|pod| pod.cell).filter(|_| handling.invites_deletion);
    let draw = |(pod, life): (&Rc<PodCard>, Life)| {
        let edited = handling.edited_label.as_ref().filter(|(key, _)| *key == pod.key);
        html! {
            <PodView
                key={pod.uid.to_string()}
                {pod}
                {life}
                is_still={change.still.contains(&pod.uid)}
                density={board.density}
                offset={held.filter(|(uid, _)| *uid == pod.uid).map(|(_, offset)| *offset)}
                edited_label={edited.map(|(_, label)| label.clone())}
                refused_label={edited.and(handling.refused_label.clone())}
                is_on_the_right={pod.place.x * 2 > board.size.width}
                is_low={pod.place.y * 2 > board.size.height}
                is_invited={invited == Some(pod)}
            />
        }
    };
    all.into_iter().map(draw).collect()
}
