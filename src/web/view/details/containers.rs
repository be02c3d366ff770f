//! A pod's containers in its details, and their logs.

use yew::prelude::*;

use crate::{
    scene::containers::{ContainerDetails, ProbeResult},
    web::{action::Action, view::controls::Button, words},
};

/// With several, each has buttons of its own. The pod's own buttons are for the first.
pub fn list(containers: &[ContainerDetails]) -> Html {
    html! { <ul class="containers">{for containers.iter().map(|one| container(one, containers.len() > 1))}</ul> }
}

fn container(container: &ContainerDetails, has_buttons: bool) -> Html {
    html! {
        <li class={classes!((!container.is_well).then_some("is-ailing"))}>
            <p class="line">
                <b>{&container.name}</b>
                <code>{&container.image}</code>
                if let Some(role) = &container.role {
                    <span class="soft">{words::say(role)}</span>
                }
            </p>
            <p class="state">
                {words::say(&container.state)}
                if container.restarts > 0 {
                    {format!(" · {}", t!("pod.restarts", n = container.restarts))}
                }
            </p>
            if !container.message.is_empty() {
                <p class="soft">{&container.message}</p>
            }
            for line in &container.resources {
                <code>{line}</code>
            }
            {for container.probes.iter().map(probe)}
            if container.is_stand_in {
                <p class="soft">{t!("container.stand-in")}</p>
            }
            if let Some(target) = container.target.as_ref().filter(|_| has_buttons) {
                <p class="line">
                    <Button action={Action::Run(format!("sim crash {target}"))}>{t!("details.crash")}</Button>
                    <Button action={Action::Run(format!("sim unhealthy {target}"))}>{t!("details.sicken")}</Button>
                </p>
            }
        </li>
    }
}

fn probe(probe: &ProbeResult) -> Html {
    let (sign, class) = match probe.passes {
        Some(true) => ("✓", Some("holds")),
        Some(false) => ("✗", None),
        None => ("…", Some("is-open")),
    };
    html! { <p class={classes!("clause", class)}>{format!("{sign} {}: {}", probe.name, words::say(&probe.says))}</p> }
}

pub fn logs(containers: &[ContainerDetails]) -> Html {
    let section = |title: String, text: Option<&str>| {
        html! {
            <>
                <h3>{&title}</h3>
                // It is a reversed column, so that it stays at its end as it grows.
                <div class="log night" role="group" aria-label={title} tabindex="0">
                    if let Some(text) = text.filter(|text| !text.is_empty()) {
                        <pre>{text}</pre>
                    } else {
                        <p class="soft">{if text.is_some() { t!("container.no-log") } else { t!("container.out-of-reach") }}</p>
                    }
                </div>
            </>
        }
    };
    html! {
        for one in containers {
            {section(one.name.to_string(), one.log.as_deref())}
            if let Some(log) = &one.previous_log {
                {section(t!("container.previous", container = one.name), Some(log))}
            }
        }
    }
}
