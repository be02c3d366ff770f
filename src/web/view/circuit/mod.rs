//! The loop: three stations on a wire that comes from the API server and goes back to it.

pub mod dial;
mod feeds;
mod traffic;

use std::rc::Rc;

use yew::prelude::*;

use self::{
    dial::Dial,
    feeds::Feeds,
    traffic::{EnvelopeView, request},
};
use super::controls::{Select, power_switch};
use crate::{
    api::Text,
    runtime::Phase,
    scene::{
        circuit::{Circuit, Said},
        details::Topic,
    },
    web::{
        action::{StageAction, on},
        words,
    },
};

const LETTERS_PER_LINE: usize = 33;
pub const PHASES: [Phase; 3] = [Phase::Observe, Phase::Diff, Phase::Act];

fn phase_word(phase: Phase) -> &'static str {
    match phase {
        Phase::Observe => "observe",
        Phase::Diff => "diff",
        Phase::Act => "act",
    }
}

pub fn phase_name(phase: Phase) -> String {
    words::named("phase", phase_word(phase))
}

#[derive(Properties, PartialEq)]
pub struct CircuitProps {
    pub circuit: Rc<Circuit>,
    /// The station that a step under way will reach.
    pub heading_for: Option<Phase>,
}

#[component]
pub fn CircuitView(CircuitProps { circuit, heading_for }: &CircuitProps) -> Html {
    // The stretch of wire that leads to the current station is lit, from the moment that a step sets out for it.
    let now = |phase: Phase| (heading_for.or(circuit.phase) == Some(phase)).then_some("is-now");
    let class = classes!(
        "loop",
        (!circuit.is_on).then_some("is-off"),
        circuit.is_thermostat.then_some("is-thermostat"),
    );
    html! {
        <section {class} aria-label={t!("controller.region")}>
            {controller(circuit)}
            {said(&circuit.observed, classes!("observed", now(Phase::Observe)))}
            if !circuit.watches.is_empty() || circuit.lag.is_some() {
                <Feeds watches={circuit.watches.clone()} lag={circuit.lag.clone()} />
            }
            <div class="circuit">
                <div class={classes!("wire", "in", now(Phase::Observe))} />
                <div class={classes!("wire", "out", now(Phase::Act))} />
                <div class="ring">
                    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                        <path class={classes!(now(Phase::Diff))} d="M50 0A50 50 0 0 0 0 50" />
                        <path class={classes!(now(Phase::Act))} d="M0 50A50 50 0 0 0 50 100" />
                    </svg>
                    <i class={classes!("arrow", "to-diff", now(Phase::Diff))} />
                    <i class={classes!("arrow", "to-act", now(Phase::Act))} />
                    for phase in PHASES {
                        {station(phase, circuit)}
                    }
                    <Dial face={circuit.face.clone()} />
                </div>
                <i class={classes!("arrow", "to-server", now(Phase::Act))} />
                <EnvelopeView envelope={circuit.envelope.clone()} />
                <>{for circuit.request.map(request)}</>
            </div>
            {said(&circuit.acted, classes!("acted", now(Phase::Act)))}
        </section>
    }
}

/// Which controller is followed, and its switch.
fn controller(circuit: &Circuit) -> Html {
    let option = |name: &Text| (name.to_string(), StageAction::Follow(name.clone()).into());
    html! {
        <div class="controller">
            <Select
                label={t!("controller.follow")}
                options={circuit.controllers.iter().map(option).collect::<Vec<_>>()}
                chosen={circuit.controllers.iter().position(|name| *name == circuit.controller).unwrap_or(usize::MAX)}
            />
            {power_switch(t!("controller.switch"), &circuit.controller, circuit.is_on)}
        </div>
    }
}

/// A press opens the whole pass in the details.
fn station(phase: Phase, circuit: &Circuit) -> Html {
    html! {
        <button
            class={classes!("station", phase_word(phase))}
            aria-current={(circuit.phase == Some(phase)).then_some("step")}
            onclick={on(StageAction::Inspect(Topic::Pass))}
        >
            <span class="number">{format!("{} ", phase as usize + 1)}</span>
            {phase_name(phase)}
        </button>
    }
}

fn said(said: &Said, class: Classes) -> Html {
    let fact = words::sentences(&said.fact);
    // There are two lines, and the fact has first claim on both.
    let aside = said.aside.as_ref().filter(|_| words::width_in_letters(&fact) <= LETTERS_PER_LINE);
    html! {
        <div class={classes!("remark", class)}>
            <p>{fact}</p>
            if let Some(aside) = aside {
                <p class="aside">{words::say(aside)}</p>
            }
        </div>
    }
}
