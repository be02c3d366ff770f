//! A column's stripe and its head: a node with its kubelet, or the scheduler's waiting room.

use std::rc::Rc;

use yew::prelude::*;

use crate::{
    api::{Key, kind, time},
    controllers::name,
    scene::{
        board::{
            columns::{Column, Countdown, Head, NARROW, NodeHead, TINY},
            placement::Requested,
        },
        details::{Topic, power_command},
    },
    web::{
        action::{Action, StageAction, on},
        state::stage::opener_of,
        view::{
            ballot,
            controls::Button,
            icons::{self, icon},
        },
    },
};

#[derive(Properties, PartialEq)]
pub struct ColumnProps {
    pub column: Rc<Column>,
}

#[component]
pub fn ColumnView(ColumnProps { column }: &ColumnProps) -> Html {
    let (kind, head) = match &column.head {
        Head::NoNode { has_unschedulable } => ("is-waiting-room", waiting_room(column, *has_unschedulable)),
        Head::Node(node) if node.power == Some(true) => ("is-node", node_head(column, node)),
        Head::Node(node) => ("is-dead", node_head(column, node)),
        Head::Others { count, dead } => ("is-node", others(*count, *dead)),
    };
    let class = classes!(
        "column",
        kind,
        (column.width < NARROW).then_some("is-narrow"),
        (column.width < TINY).then_some("is-tiny"),
        column.is_selected.then_some("is-selected"),
    );
    html! {
        <div {class} role="columnheader" style={format!("--x:{};--w:{}", column.x, column.width)}>{head}</div>
    }
}

/// The loop that works in this column. It lights up when it acts, and a press follows it.
fn resident(column: &Column, controller: &'static str, word: String, symbol: &'static str) -> Html {
    html! {
        <button
            class={classes!("resident", column.is_busy.then_some("is-busy"))}
            title={t!("column.follow", controller = word)}
            onclick={on(StageAction::Follow(controller.into()))}
        >
            {icon(symbol)}
            {word}
        </button>
    }
}

fn waiting_room(column: &Column, has_unschedulable: bool) -> Html {
    html! {
        <>
            <b class="name">{t!("column.no-node")}</b>
            {resident(column, name::SCHEDULER, t!("column.scheduler"), icons::LOOP)}
            if has_unschedulable {
                <span class="note is-bad">{t!("column.no-fit")}</span>
            }
        </>
    }
}

fn node_head(column: &Column, node: &NodeHead) -> Html {
    let key = Key::global(kind::NODE, &node.name);
    let power = node.power.map(|is_running| {
        let label = if is_running {
            t!("column.kill", node = node.name)
        } else {
            t!("column.revive", node = node.name)
        };
        let action = Action::Run(power_command(&node.name, is_running));
        html! { <Button class="bare power" icon={icons::POWER} {label} {action} /> }
    });
    let is_well = node.power == Some(true) && node.is_ready == Some(true);
    let belief = match (node.power, node.is_ready) {
        (_, None) => t!("column.gone"),
        _ if is_well => "Ready".to_owned(),
        (_, Some(true)) => t!("column.believed"),
        (_, Some(false)) => "NotReady".to_owned(),
    };
    let countdown = node.countdown.map(|countdown| match countdown {
        Countdown::NotReady(left) => t!("column.not-ready-in", time = time::stopwatch(left)),
        Countdown::Eviction(left) => t!("column.eviction-in", time = time::stopwatch(left)),
    });
    html! {
        <>
            <button
                id={opener_of(&key)}
                class="name"
                data-object={key.to_string()}
                onclick={on(StageAction::Inspect(Topic::Object(key.clone())))}
            >
                {&node.name}
            </button>
            if let Some(power) = power {
                {power}
            }
            if node.power == Some(true) {
                {resident(column, name::KUBELET, t!("column.kubelet"), icons::HEART)}
            }
            <span class={classes!("belief", is_well.then_some("is-well"))}>{belief}</span>
            {node.requested.map(share)}
            {for node.marks.iter().copied().map(ballot::mark)}
            if let Some(countdown) = countdown {
                <span class="note is-bad">{countdown}</span>
            }
            if node.is_cordoned {
                <span class="note">{t!("column.cordoned")}</span>
            }
            if !node.taints.is_empty() {
                <span class="note taints" title={node.taints.join("\n")}>{node.taints.join(", ")}</span>
            }
        </>
    }
}

/// Of the resource that will run out first.
fn share(Requested { cpu, memory }: Requested) -> Html {
    let words = if cpu >= memory { t!("column.cpu", n = cpu) } else { t!("column.memory", n = memory) };
    html! {
        <span
            class="requested"
            style={format!("--share:{}%", cpu.max(memory))}
            title={t!("column.requested", cpu = cpu, memory = memory)}
        >
            {words}<span class="if-wide">{" "}{t!("column.is-requested")}</span>
        </span>
    }
}

fn others(count: usize, dead: usize) -> Html {
    html! {
        <>
            <button class="name" onclick={on(StageAction::Inspect(Topic::Nodes))}>
                {t!("column.others", n = count)}
            </button>
            if dead > 0 {
                <span class="note is-bad">{t!("column.others-dead", n = dead)}</span>
            }
        </>
    }
}
