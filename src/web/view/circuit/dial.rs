//! The thermostat. Its knob is the setpoint, and its face does nothing when it is clicked.

use web_sys::Element;
use yew::prelude::*;

use crate::{
    api::Key,
    scene::face::{Face, Figure, Mood, Scale, turn},
    web::{
        action::{Action, send},
        view::{controls::Button, icons},
        words,
    },
};

/// The scale reaches this many degrees to either side of the top.
const SWEEP: f64 = 120.0;
const TICKS: i32 = 60;
/// From here on, a number on the needle would cover those in the middle.
const LARGE: i64 = 100;

#[derive(Properties, PartialEq)]
pub struct DialProps {
    pub face: Face,
}

#[component]
pub fn Dial(DialProps { face }: &DialProps) -> Html {
    let node = use_node_ref();
    // Where the knob is being dragged to. Nothing is sent until it is let go.
    let dragged_to = use_state_eq(|| None::<i64>);
    let scale =
        face.scale.as_ref().map(|scale| Scale { want: dragged_to.unwrap_or(scale.want), ..scale.clone() });
    let figure = match (&face.figure, &scale) {
        (Figure::Setpoint, Some(scale)) => Some(format!("{}{}", scale.want, scale.unit)),
        (Figure::Text(text), _) => Some(text.clone()),
        _ => None,
    };
    let class = classes!(
        "dial",
        mood_class(face.mood),
        dragged_to.is_some().then_some("is-held"),
        figure.is_none().then_some("is-wordy"),
        face.sum.as_ref().is_some_and(|sum| sum.value("larger").len() > 1).then_some("has-long-sum"),
        scale.as_ref().is_some_and(has_large_numbers).then_some("has-large-numbers"),
    );
    html! {
        <div ref={&node} {class}>
            <div class="face">
                {scale.as_ref().map(marks)}
                <div class="reading">
                    if let Some(heading) = &face.heading {
                        <span class="heading">{words::say(heading)}</span>
                    }
                    if let Some(figure) = figure {
                        <b class="figure" style={format!("--length:{}", figure.chars().count() + 2 * figure.matches('%').count())}>{figure}</b>
                    }
                    if let Some(sum) = &face.sum {
                        <span class="sum">{words::say(sum)}</span>
                    }
                    <span class="words">{words::say(&face.words)}</span>
                </div>
            </div>
            if let Some((scale, shown)) = face.scale.as_ref().zip(scale) {
                <div class="hand" style={rotation(&shown, shown.want)}>
                    if let Some(key) = &scale.knob {
                        {knob(key, scale, &node, &dragged_to)}
                    } else {
                        <i class="notch" />
                    }
                </div>
                if let Some(key) = &scale.knob {
                    {buttons(key, scale)}
                }
            }
        </div>
    }
}

pub fn mood_class(mood: Mood) -> &'static str {
    match mood {
        Mood::Unaware => "is-unaware",
        Mood::Heating => "is-heating",
        Mood::Cooling => "is-cooling",
        Mood::Content => "is-content",
        Mood::Busy => "is-busy",
        Mood::Failing => "is-failing",
    }
}

fn has_large_numbers(scale: &Scale) -> bool {
    scale.unit.is_empty() && scale.want.max(scale.have.unwrap_or(0)) >= LARGE
}

fn angle_of(scale: &Scale, value: i64) -> f64 {
    let share = (value - scale.low) as f64 / (scale.high - scale.low).max(1) as f64;
    SWEEP * (2.0 * share.clamp(0.0, 1.0) - 1.0)
}

fn value_at(scale: &Scale, angle: f64) -> i64 {
    let share = (angle.clamp(-SWEEP, SWEEP) / SWEEP + 1.0) / 2.0;
    scale.low + (share * ((scale.high - scale.low) / scale.step) as f64).round() as i64 * scale.step
}

fn rotation(scale: &Scale, value: i64) -> String {
    format!("--angle:{:.1}deg", angle_of(scale, value))
}

/// The ticks, and the needle at what was observed.
fn marks(scale: &Scale) -> Html {
    html! {
        <>
            {ticks(scale)}
            if let Some(have) = scale.have {
                <div class="hand" style={rotation(scale, have)} aria-hidden="true">
                    <span class="needle">{(!has_large_numbers(scale)).then_some(have)}</span>
                </div>
            }
        </>
    }
}

/// Those between have and want are lit. In a rollout it is those between the floor and the surge ceiling.
pub fn ticks(scale: &Scale) -> Html {
    let (one, other) = scale.band.unwrap_or((scale.want, scale.have.unwrap_or(scale.want)));
    let lit = angle_of(scale, one.min(other)) - 0.1..=angle_of(scale, one.max(other)) + 0.1;
    let angles = (0..=TICKS).map(|tick| SWEEP * (2.0 * f64::from(tick) / f64::from(TICKS) - 1.0));
    let tick = |angle: f64| {
        let (x, y) = (angle.to_radians().sin(), -angle.to_radians().cos());
        format!("M{:.1} {:.1}L{:.1} {:.1}", x * 81.0, y * 81.0, x * 94.0, y * 94.0)
    };
    html! {
        <svg viewBox="-100 -100 200 200" aria-hidden="true">
            <path class="ticks" d={angles.clone().map(tick).collect::<String>()} />
            <path class="ticks is-lit" d={angles.filter(|angle| lit.contains(angle)).map(tick).collect::<String>()} />
        </svg>
    }
}

fn knob(key: &Key, scale: &Scale, dial: &NodeRef, dragged_to: &UseStateHandle<Option<i64>>) -> Html {
    let set = {
        let (key, want) = (key.clone(), scale.want);
        move |value: i64| {
            if value != want {
                send(Action::Run(turn(&key, value)));
            }
        }
    };
    // The knob does not take the focus from a pointer, so the arrow keys still step afterwards.
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id()).ok();
    };
    let onpointermove = {
        let (scale, dial, dragged_to) = (scale.clone(), dial.clone(), dragged_to.clone());
        move |event: PointerEvent| {
            let is_held = event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id());
            let Some(dial) = dial.cast::<Element>().filter(|_| is_held) else { return };
            let bounds = dial.get_bounding_client_rect();
            let right = f64::from(event.client_x()) - bounds.x() - bounds.width() / 2.0;
            let up = bounds.y() + bounds.height() / 2.0 - f64::from(event.client_y());
            dragged_to.set(Some(value_at(&scale, right.atan2(up).to_degrees())));
        }
    };
    let onpointerup = {
        let (set, dragged_to) = (set.clone(), dragged_to.clone());
        move |_| {
            dragged_to.into_iter().for_each(&set);
            dragged_to.set(None);
        }
    };
    let onpointercancel = {
        let dragged_to = dragged_to.clone();
        move |_| dragged_to.set(None)
    };
    let (want, step) = (scale.want, scale.step);
    let onkeydown = move |event: KeyboardEvent| {
        let change = match event.key().as_str() {
            "ArrowUp" | "ArrowRight" => step,
            "ArrowDown" | "ArrowLeft" => -step,
            _ => return,
        };
        event.prevent_default();
        set((want + change).max(0));
    };
    html! {
        <div
            class="knob"
            role="slider"
            tabindex="0"
            aria-label={t!("dial.setpoint")}
            aria-valuemin={scale.low.min(want).to_string()}
            aria-valuemax={scale.high.max(want).to_string()}
            aria-valuenow={want.to_string()}
            onmousedown={|event: MouseEvent| event.prevent_default()}
            {onpointerdown}
            {onpointermove}
            {onpointerup}
            {onpointercancel}
            {onkeydown}
        />
    }
}

fn buttons(key: &Key, scale: &Scale) -> Html {
    let to = |value: i64| Action::Run(turn(key, value));
    html! {
        <>
            <Button
                class="turn down"
                icon={icons::MINUS}
                label={t!("dial.down")}
                action={to(scale.want - scale.step)}
                disabled={scale.want <= 0}
            />
            <Button class="turn up" icon={icons::PLUS} label={t!("dial.up")} action={to(scale.want + scale.step)} />
        </>
    }
}
