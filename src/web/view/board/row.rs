//! A row of the board with its owner's name, and the heading above the rows of one Deployment.

use std::rc::Rc;

use yew::prelude::*;

use super::{place::place, selector::selector};
use crate::{
    scene::{
        board::{
            owner::Owner,
            rows::{Heading, Row, Tally, Title},
        },
        details::Topic,
    },
    web::{
        action::{StageAction, on},
        state::stage::opener_of,
        view::controls::hue_class,
        words,
    },
};

const MAX_NAMED_OWNERS: usize = 3;

#[derive(Properties, PartialEq)]
pub struct RowProps {
    pub row: Rc<Row>,
    /// Where each column starts, and how wide it is.
    pub columns: Vec<(i32, i32)>,
    /// For each cell, the ids of its pods.
    pub pods: Vec<String>,
    pub shows_totals: bool,
    /// A pod is held over it.
    pub is_target: bool,
}

#[component]
pub fn RowView(props: &RowProps) -> Html {
    let row = &props.row;
    let title = match &row.title {
        Title::Owner(one) => owner(one),
        Title::Others(names) => html! {
            <button class="owner" onclick={on(StageAction::Inspect(Topic::Objects))}>
                <b>{t!("row.others", n = names.len())}</b>
                if names.len() <= MAX_NAMED_OWNERS {
                    {" "}<span>{names.join(", ")}</span>
                }
            </button>
        },
        Title::Nobody => html! { <span class="owner"><b>{t!("row.nobody")}</b></span> },
    };
    let is_loose = match &row.title {
        Title::Owner(owner) => owner.is_going,
        Title::Others(_) => false,
        Title::Nobody => true,
    };
    let class = classes!(
        "row",
        hue_class(row.hue),
        is_loose.then_some("is-loose"),
        props.is_target.then_some("is-target")
    );
    let cell = |(index, tally): (usize, &Tally)| {
        let (x, width) = props.columns[index];
        let pods = Some(props.pods[index].clone()).filter(|ids| !ids.is_empty());
        html! {
            <div class="cell" role="cell" style={format!("--x:{x};--w:{width}")} aria-owns={pods}>
                {props.shows_totals.then(|| total(tally))}
            </div>
        }
    };
    html! {
        <div {class} role="row" style={place(row.place)}>
            <div class="title" role="rowheader">{title}</div>
            for tally in row.cells.iter().enumerate() {
                {cell(tally)}
            }
        </div>
    }
}

fn total(tally: &Tally) -> Html {
    html! {
        <>
            if tally.pods > 0 {
                <div class="total" style={format!("--ready:{}%", tally.ready * 100 / tally.pods)}>
                    <b>{tally.pods}</b>{" "}
                    <span>{t!("row.ready", n = tally.ready)}</span>
                </div>
            }
            if tally.missing > 0 {
                <div class="total is-missing"><b>{t!("row.missing", n = tally.missing)}</b></div>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct HeadingProps {
    pub heading: Rc<Heading>,
    pub columns: usize,
}

#[component]
pub fn HeadingView(HeadingProps { heading, columns }: &HeadingProps) -> Html {
    html! {
        <div class="family" role="row" style={place(heading.place)}>
            <div class="title" role="rowheader" aria-colspan={(columns + 1).to_string()}>
                {for heading.owners.iter().map(owner)}
            </div>
        </div>
    }
}

fn owner(owner: &Owner) -> Html {
    let facts: Vec<String> = owner.facts.iter().map(words::say).collect();
    let class = classes!(
        "owner",
        owner.is_going.then_some("is-going"),
        owner.is_counted.then_some("is-counted"),
        owner.is_selected.then_some("is-selected"),
    );
    html! {
        <button
            id={opener_of(&owner.key)}
            {class}
            data-object={owner.key.to_string()}
            onclick={on(StageAction::Inspect(Topic::Object(owner.key.clone())))}
        >
            {owner.dial.map(small_dial)}
            <b>{owner.key.to_string()}</b>{" "}
            if let Some(labels) = &owner.selector {
                {selector(labels)}
            }
            <span class="facts">{facts.join(" · ")}</span>
            if let Some(replicas) = owner.turning_to {
                <span class="turning">{format!("→ {replicas}")}</span>
            }
        </button>
    }
}

/// The arc is what it has, and the hand what it wants.
fn small_dial((have, want): (i64, i64)) -> Html {
    let full = (have.max(want) as f64).max(6.0);
    let share = |value: i64| value.max(0) as f64 / full;
    html! {
        <svg class="small-dial" viewBox="0 0 24 24" aria-hidden="true">
            <path class="track" d="M5.6 18.4a9 9 0 1 1 12.8 0" />
            <path
                d="M5.6 18.4a9 9 0 1 1 12.8 0"
                pathLength="1"
                stroke-dasharray={format!("{:.2} 2", share(have))}
            />
            <path class="hand" d="M12 12V5" style={format!("rotate:{:.0}deg", share(want) * 270.0 - 135.0)} />
        </svg>
    }
}
