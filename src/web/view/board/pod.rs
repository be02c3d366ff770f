//! One pod. It has the same parts at every density, and the style sheet shows as many as there is room for.

use std::rc::Rc;

use yew::prelude::*;

use super::place::place;
use crate::{
    api::Text,
    scene::{
        Hue,
        board::{
            Density,
            card::{Chip, Health, PodCard},
        },
        details::{Topic, delete_command},
    },
    web::{
        action::{Action, StageAction, on, send},
        dom,
        state::stage::{CHIP_FIELD, RefusedLabel, STEP, opener_of},
        view::{
            controls::{hue_class, unseen},
            icons::{self, icon},
            label_field::{LabelField, refusal},
        },
        words,
    },
};

/// Smaller dots come by the hundred. With keys or a finger, they are reached through their owner's or node's details.
const SMALLEST_TAB_STOP: i32 = 18;
const SMALLEST_DOT_WITH_TAG: i32 = 40;
/// What a name needs for each letter, and what else is on its line.
const LETTER_WIDTH: i32 = 8;
const BESIDE_NAME: i32 = 14;
const BESIDE_NAME_ON_CARD: i32 = 38;

#[derive(Clone, Copy, PartialEq)]
pub enum Life {
    Arrived,
    Staying,
    Gone,
}

#[derive(Properties, PartialEq)]
pub struct PodProps {
    pub pod: Rc<PodCard>,
    pub density: Density,
    pub life: Life,
    /// It comes, goes or changes place at once.
    pub is_still: bool,
    /// How far it has been dragged.
    pub offset: Option<(i32, i32)>,
    pub edited_label: Option<Text>,
    pub refused_label: Option<RefusedLabel>,
    /// What opens from it has to open to the left.
    pub is_on_the_right: bool,
    /// A refusal of its label has to go above the field.
    pub is_low: bool,
    /// Its delete button asks to be pressed.
    pub is_invited: bool,
}

pub fn pod_id(pod: &PodCard) -> String {
    format!("pod-{}", pod.uid)
}

#[component]
pub fn PodView(props: &PodProps) -> Html {
    let pod = &props.pod;
    let mut rect = pod.place;
    if let Some((right, down)) = props.offset {
        (rect.x, rect.y) = (rect.x + right, rect.y + down);
    }
    if props.life == Life::Gone && props.is_still {
        return Html::default();
    }
    if props.life == Life::Gone {
        let class = classes!("ghost", hue_class(pod.hue), health_class(pod.health));
        return html! { <div {class} style={place(rect)} aria-hidden="true">{cube(pod.health)}</div> };
    }
    html! {
        <div
            id={pod_id(pod)}
            class={classes(props)}
            style={place(rect)}
            data-pod={pod.key.name.to_string()}
            data-object={pod.key.to_string()}
        >
            {cube(pod.health)}
            {if let Density::Dots(size) = props.density { dot(pod, size) } else { contents(props) }}
        </div>
    }
}

fn classes(props: &PodProps) -> Classes {
    let pod = &props.pod;
    classes!(
        "pod",
        hue_class(pod.hue),
        health_class(pod.health),
        (props.life == Life::Arrived).then_some("is-new"),
        props.is_still.then_some("is-still"),
        props.offset.map(|_| "is-held"),
        props.edited_label.as_ref().map(|_| "is-edited"),
        pod.number.map(|_| "is-counted"),
        pod.fate.as_ref().map(|fate| if fate.is_deletion { "is-doomed" } else { "is-claimed" }),
        (pod.is_in_hand && pod.fate.is_none()).then_some("is-claimed"),
        pod.is_deleting.then_some("is-deleting"),
        pod.is_straying.then_some("is-straying"),
        pod.is_endpoint.then_some("is-endpoint"),
        (pod.serves == Some(false)).then_some("fails-requests"),
        pod.is_selected.then_some("is-selected"),
        pod.is_picked.then_some("is-picked"),
    )
}

fn health_class(health: Health) -> &'static str {
    match health {
        Health::Starting => "is-starting",
        Health::Ready => "is-ready",
        Health::Failing => "is-failing",
        Health::Leaving => "is-leaving",
        Health::Done => "is-done",
        Health::Lost => "is-lost",
    }
}

fn cube(health: Health) -> Html {
    let mark = match health {
        Health::Ready => "M9 12.5l8 4.5 8-4.5M17 17v9",
        Health::Failing => "M17 10v8M17 23.5v.5",
        Health::Done => "M11 17.5l4.5 4.5 8-9",
        Health::Lost => "M12 12l10 10M22 12L12 22",
        Health::Leaving => "M12 17h10",
        Health::Starting => "",
    };
    html! {
        <svg class="cube" viewBox="0 0 34 34" aria-hidden="true">
            <path d="M17 2 30 9.5v15L17 32 4 24.5v-15z" />
            if !mark.is_empty() {
                <path class="mark" d={mark} />
            }
        </svg>
    }
}

fn open_details(pod: &PodCard) -> Callback<MouseEvent> {
    on(StageAction::Inspect(Topic::Object(pod.key.clone())))
}

fn dot(pod: &PodCard, size: i32) -> Html {
    let said = format!("{}, {}", pod.key.name, words::say(&pod.status));
    html! {
        <>
            <button
                id={opener_of(&pod.key)}
                class="open"
                tabindex={(size < SMALLEST_TAB_STOP).then_some("-1")}
                aria-label={said.clone()}
                title={said}
                onclick={open_details(pod)}
            />
            if let Some(label) = stray_label(pod).filter(|_| size >= SMALLEST_DOT_WITH_TAG) {
                {label}
            }
        </>
    }
}

fn contents(props: &PodProps) -> Html {
    let pod = &props.pod;
    let room = match props.density {
        Density::Cards => pod.place.width - BESIDE_NAME_ON_CARD,
        Density::Portraits => pod.place.width - BESIDE_NAME,
        _ => 0,
    };
    let name =
        if pod.key.name.len() as i32 * LETTER_WIDTH <= room { &pod.key.name } else { pod.short_name() };
    html! {
        <>
            <button
                id={opener_of(&pod.key)}
                class="open"
                aria-label={pod.key.name.to_string()}
                title={format!("{}, {}", pod.key.name, words::say(&pod.status))}
                onclick={open_details(pod)}
            >
                <b><bdi>{name}</bdi></b>
            </button>
            {status(pod)}
            <div class="labels">{for pod.labels.iter().map(|label| chip(pod, label))}</div>
            if !pod.is_deleting {
                {delete_button(props)}
            }
            {badges(pod, props.density)}
            if let Some(label) = &props.edited_label {
                {label_editor(props, label)}
            }
        </>
    }
}

fn status(pod: &PodCard) -> Html {
    html! {
        <p class="status">
            {(pod.health == Health::Lost).then(|| unseen(format!("{}. ", t!("pod.machine-off"))))}
            {words::say(&pod.status)}
            if pod.restarts > 0 {
                <span title={t!("pod.restarts", n = pod.restarts)}>{format!(" ↻{}", pod.restarts)}</span>
            }
        </p>
    }
}

fn label_text(chip: &Chip) -> String {
    chip.value.as_ref().map_or(t!("pod.lacks", label = chip.key), |value| format!("{}={value}", chip.key))
}

fn chip(pod: &PodCard, chip: &Chip) -> Html {
    let (class, verdict) = match chip.matches {
        Some(true) => (Some("is-match"), Some(t!("pod.matches"))),
        Some(false) => (Some("is-miss"), Some(t!("pod.mismatches"))),
        None => (None, None),
    };
    html! {
        <button
            class={classes!("chip", class)}
            title={verdict}
            onclick={on(StageAction::EditLabel(pod.key.clone(), chip.key.clone()))}
        >
            <bdi>{label_text(chip)}</bdi>
        </button>
    }
}

fn delete_button(props: &PodProps) -> Html {
    let pod = &props.pod;
    let command = delete_command(&pod.key);
    let onclick = move |event: MouseEvent| {
        // A key press has no click count. Its focus would be lost along with the button.
        if event.detail() == 0 {
            dom::focus_when_drawn(STEP);
        }
        send(Action::Run(command.clone()));
    };
    let label = t!("pod.delete", pod = pod.key.name);
    let class = classes!("delete", props.is_invited.then_some("is-invited"));
    html! { <button {class} aria-label={label.clone()} title={label} {onclick}>{icon(icons::CLOSE)}</button> }
}

/// For a pod that is too small for chips: the label that keeps it out of a selector must still show.
fn stray_label(pod: &PodCard) -> Option<Html> {
    let is_stray = pod.is_straying || pod.hue == Hue::Nobody;
    let chip = pod.labels.iter().find(|chip| chip.matches == Some(false)).filter(|_| is_stray)?;
    Some(html! { <span class="tag stray">{label_text(chip)}</span> })
}

/// What sits on the card's edges. The upper one has room for one thing, and the loop's own marks come first.
fn badges(pod: &PodCard, density: Density) -> Html {
    let stray_label = if density == Density::Tokens { stray_label(pod) } else { None };
    let (endpoint, sign) = match pod.serves {
        Some(false) => (t!("pod.fails-requests"), icons::CLOSE),
        _ => (t!("pod.endpoint"), icons::UP),
    };
    html! {
        <>
            if let Some(number) = pod.number {
                <span class="number" role="img" aria-label={t!("pod.counted", n = number)}>{number}</span>
            } else if let Some(fate) = &pod.fate {
                <span class="tag fate">{words::say(&fate.says)}</span>
            } else if let Some(label) = stray_label {
                {label}
            } else if pod.is_news_to_cache {
                <span class="tag uncached">{t!("pod.uncached")}</span>
            } else if let Some(remark) = &pod.remark {
                <span class="tag remark-on-pod">{words::say(remark)}</span>
            } else if let Some(version) = &pod.version {
                <span class="tag version">{words::say(version)}</span>
            }
            if pod.is_endpoint || pod.serves.is_some() {
                <span class="endpoint" role="img" aria-label={endpoint.clone()} title={endpoint}>{icon(sign)}</span>
            }
        </>
    }
}

fn label_editor(props: &PodProps, label: &Text) -> Html {
    let pod = &props.pod;
    let value = pod.labels.iter().find(|chip| chip.key == *label).and_then(|chip| chip.value.clone());
    let class = classes!(
        "label-editor",
        props.is_on_the_right.then_some("is-on-the-right"),
        props.is_low.then_some("is-low")
    );
    html! {
        <div {class}>
            <LabelField
                id={CHIP_FIELD}
                object={pod.key.clone()}
                label={Some((label.clone(), value.unwrap_or_default()))}
                refused={props.refused_label.clone()}
                is_transient=true
            />
            if let Some(refused) = &props.refused_label {
                {refusal(refused)}
            }
        </div>
    }
}
