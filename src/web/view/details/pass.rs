//! All that the followed controller saw, decided and did in its latest pass.

use yew::prelude::*;

use crate::{
    runtime::{Pass, Phase, Wake},
    scene::details::PassDetails,
    web::{
        view::{
            ballot,
            circuit::{PHASES, phase_name},
        },
        words,
    },
};

const MAX_LINES: usize = 30;

pub fn body(details: &PassDetails) -> Html {
    html! {
        <>
            <p><b>{t!("manager.wants")}</b>{" · "}{words::say(&details.purpose)}</p>
            if let Some(pass) = &details.pass {
                <h3>{t!("details.pass")}{" · "}<code>{pass.key.to_string()}</code></h3>
                <p class="aside">{woken_by(&pass.wake)}</p>
                <ol class="phases">{for PHASES.map(|phase| card(pass, phase, details.phase == Some(phase)))}</ol>
                if let Some(nodes) = pass.summary.ballot.as_ref().filter(|_| pass.phase != Phase::Observe) {
                    <h3>{t!("ballot.title")}</h3>
                    {ballot::table(nodes, pass.verdict.value("node"))}
                }
            } else {
                <p class="aside">{t!("details.no-pass")}</p>
            }
            if !details.meanwhile.is_empty() {
                <h3>{t!("details.meanwhile")}</h3>
                <ul>
                    for (controller, write) in &details.meanwhile {
                        <li><b>{controller}</b>{" "}{words::say(write)}</li>
                    }
                </ul>
            }
        </>
    }
}

fn woken_by(wake: &Wake) -> String {
    let first = wake.events.first().map(words::say).unwrap_or_default();
    if wake.count > 1 {
        t!("details.woken-by-many", event = first, n = wake.count - 1)
    } else {
        t!("details.woken-by", event = first)
    }
}

fn card(pass: &Pass, phase: Phase, is_current: bool) -> Html {
    let lines = if pass.phase >= phase { pass.lines(phase) } else { Vec::new() };
    html! {
        <li class={classes!(is_current.then_some("is-now"))}>
            <b>{phase_name(phase)}</b>
            for line in lines.iter().take(MAX_LINES) {
                <p>{words::say(line)}</p>
            }
            if lines.len() > MAX_LINES {
                <p>{"…"}</p>
            }
        </li>
    }
}
