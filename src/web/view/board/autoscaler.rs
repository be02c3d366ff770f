//! An autoscaler's bar: its thermostat, its formula with the numbers filled in, and the load that it answers.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    api::{Key, time},
    controllers::name,
    runtime::Scaling,
    scene::{board::autoscaler::AutoscalerBar, details::Topic, requests},
    web::{
        action::{Action, StageAction, on, send},
        state::stage::opener_of,
        view::circuit::dial::{mood_class, ticks},
        words,
    },
};

/// The slider's stops, in requests a second. They are closest where a few pods are enough.
const RATES: [u32; 13] = [0, 10, 20, 30, 40, 50, 60, 80, 100, 150, 200, 500, 1000];

#[derive(Properties, PartialEq)]
pub struct AutoscalerProps {
    pub bar: AutoscalerBar,
}

#[component]
pub fn AutoscalerView(AutoscalerProps { bar }: &AutoscalerProps) -> Html {
    let decided = bar.look.as_ref().filter(|look| look.has_formula);
    let class = classes!("autoscaler", mood_class(bar.face.mood), bar.is_turning.then_some("is-turning"));
    let remark = match &bar.look {
        Some(look) => words::say(&look.remark),
        None if bar.is_on => t!("face.unaware"),
        None => t!("face.off"),
    };
    html! {
        <div {class} role="group" aria-label={bar.key.to_string()}>
            {thermostat(bar)}
            <button
                id={opener_of(&bar.key)}
                class={classes!("name", bar.is_selected.then_some("is-selected"))}
                data-object={bar.key.to_string()}
                onclick={on(StageAction::Inspect(Topic::Object(bar.key.clone())))}
            >
                {bar.key.to_string()}
            </button>
            if let Some(numbers) = decided.and_then(|look| look.numbers.as_ref()) {
                <div class="formula">
                    {formula(numbers)}
                    <span class="turns" aria-hidden="true" />
                    {bar.replicas.map(|n| term("setting", n.to_string(), t!("scaling.replicas")))}
                </div>
                <p class="restraint">
                    if let Some(left) = decided.and_then(|look| look.held_for) {
                        <b class="held">{t!("scaling.window", time = time::stopwatch(left))}</b>{" "}
                    }
                    <span>{remark}</span>
                </p>
            } else {
                <p class="no-formula">{remark}</p>
            }
            if let Some((service, rate)) = &bar.load {
                <LoadSlider service={service.clone()} rate={*rate} />
            }
        </div>
    }
}

/// A press puts this loop on the large dial.
fn thermostat(bar: &AutoscalerBar) -> Html {
    let numbers = bar.look.as_ref().and_then(|look| look.numbers.as_ref());
    html! {
        <button
            class="thermostat"
            title={t!("column.follow", controller = name::AUTOSCALER)}
            onclick={on(StageAction::Follow(name::AUTOSCALER.into()))}
        >
            {bar.face.scale.as_ref().map(ticks)}
            <b>{numbers.map_or("?".to_owned(), |it| format!("{}{}", it.measured, it.unit))}</b>
            <span>{numbers.map(|it| it.resource.to_string())}</span>
        </button>
    }
}

fn formula(Scaling { pods, measured, target, unit, .. }: &Scaling) -> Html {
    // Rounded up, so that 2.01 does not read as 2.
    let tenths = (u64::from(*pods) * u64::from(*measured) * 10).div_ceil(u64::from(*target).max(1));
    html! {
        <>
            {term("", pods.to_string(), t!("scaling.pods", n = pods))}
            <i>{"×"}</i>
            {term("measured", format!("{measured}{unit}"), t!("scaling.measured"))}
            <i>{"÷"}</i>
            {term("", format!("{target}{unit}"), t!("scaling.target"))}
            <i>{"="}</i>
            {term("", (tenths as f64 / 10.0).to_string(), t!("scaling.needed"))}
        </>
    }
}

fn term(class: &'static str, figure: String, label: String) -> Html {
    html! { <span class={classes!("operand", class)}><b>{figure}</b>{" "}<span>{label}</span></span> }
}

#[derive(Properties, PartialEq)]
struct LoadProps {
    service: Key,
    rate: u32,
}

#[component]
fn LoadSlider(LoadProps { service, rate }: &LoadProps) -> Html {
    // Where it is being dragged to. Nothing is sent until it is let go.
    let dragged_to = use_state_eq(|| None::<u32>);
    use_effect_with(*rate, {
        let dragged_to = dragged_to.clone();
        move |_| dragged_to.set(None)
    });
    let rate_at =
        |event: &Event| RATES[event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize];
    let oninput = {
        let dragged_to = dragged_to.clone();
        move |event: InputEvent| dragged_to.set(Some(rate_at(&event)))
    };
    let onchange = {
        let service = service.clone();
        move |event: Event| send(Action::Run(requests::load_command(&service, rate_at(&event))))
    };
    let shown = dragged_to.unwrap_or(*rate);
    let stop = RATES.iter().position(|stop| *stop >= shown).unwrap_or(RATES.len() - 1);
    html! {
        <label class="load-slider">
            <span>{t!("scaling.load")}{" "}<b>{t!("scaling.rate", n = shown)}</b></span>
            <input
                type="range"
                min="0"
                max={(RATES.len() - 1).to_string()}
                value={stop.to_string()}
                aria-valuetext={t!("scaling.rate", n = shown)}
                {oninput}
                {onchange}
            />
        </label>
    }
}
