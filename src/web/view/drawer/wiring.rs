//! An operator's wiring: its switches, the same in Go, and what became of each watch event.

use yew::prelude::*;

use crate::{
    api::time,
    scene::wiring::{Route, Switch, Wiring},
    web::{
        action::{Action, on},
        words,
    },
};

#[derive(Properties, PartialEq)]
pub struct WiringProps {
    pub wiring: Option<Wiring>,
}

#[component]
pub fn WiringPanel(props: &WiringProps) -> Html {
    let Some(wiring) = &props.wiring else {
        return html! { <p class="wiring aside">{t!("wiring.none")}</p> };
    };
    html! {
        <div class="wiring">
            <div>
                {switches(wiring)}
                <label>{checkbox(&wiring.generation_changed, None)}{"GenerationChangedPredicate"}</label>
            </div>
            <pre class="go" tabindex="0">{&wiring.go}</pre>
            <ol class="routes" tabindex="0" aria-label={t!("wiring.events")}>
                if wiring.routes.is_empty() {
                    <li class="aside">{t!("wiring.quiet")}</li>
                }
                {for wiring.routes.iter().map(route)}
            </ol>
        </div>
    }
}

fn checkbox(switch: &Switch, label: Option<String>) -> Html {
    html! {
        <input
            type="checkbox"
            checked={switch.is_on}
            aria-label={label}
            onchange={on(Action::Run(switch.command.clone()))}
        />
    }
}

fn switches(wiring: &Wiring) -> Html {
    html! {
        <table>
            <thead>
                <tr>
                    <th>{&wiring.operator}</th>
                    for kind in &wiring.kinds {
                        <th scope="col">{kind}</th>
                    }
                </tr>
            </thead>
            <tbody>
                for (handler, switches) in &wiring.handlers {
                    <tr>
                        <th scope="row">{*handler}</th>
                        for (switch, kind) in switches.iter().zip(&wiring.kinds) {
                            <td>{checkbox(switch, Some(format!("{handler} {kind}")))}</td>
                        }
                    </tr>
                }
            </tbody>
        </table>
    }
}

fn route(route: &Route) -> Html {
    let is_dropped = route.keys.is_empty();
    let remark =
        words::maybe(&route.remark).map(|why| if is_dropped { t!("wiring.dropped", why = why) } else { why });
    html! {
        <li class={classes!("line", is_dropped.then_some("is-dropped"))}>
            <time>{time::stopwatch(route.at)}</time>
            <span>{words::say(&route.event)}</span>
            if !route.handler.is_empty() {
                <code>{format!("→ {}", route.handler)}</code>
            }
            {"→"}
            if !is_dropped {
                <span class="chip">{t!("wiring.queued", keys = route.keys.join(", "))}</span>
            }
            if let Some(remark) = remark {
                <b>{remark}</b>
            }
        </li>
    }
}
