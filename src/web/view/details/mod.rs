//! The details panel, which opens in the editor's place and never over the board.

mod containers;
mod link;
mod object;
mod pass;

use yew::prelude::*;

use self::link::links;
use super::{controls::Button, icons};
use crate::{
    scene::details::Details,
    web::{
        action::StageAction,
        state::stage::{DETAILS, RefusedLabel},
        words,
    },
};

#[derive(Properties, PartialEq)]
pub struct DetailsProps {
    pub details: Details,
    pub refused_label: Option<RefusedLabel>,
    pub can_edit: bool,
}

#[component]
pub fn DetailsPanel(props: &DetailsProps) -> Html {
    let wants_logs = use_state(|| false);
    let pod = if let Details::Object(one) = &props.details { one.pod.as_ref() } else { None };
    let containers = pod.map(|pod| &pod.containers).filter(|containers| !containers.is_empty());
    let logs = containers.filter(|_| *wants_logs);
    let tab = |label: String, is_logs: bool| {
        let (is_open, wants_logs) = (logs.is_some() == is_logs, wants_logs.clone());
        html! { <button aria-pressed={is_open.to_string()} onclick={move |_| wants_logs.set(is_logs)}>{label}</button> }
    };
    let (title, body) = match &props.details {
        Details::Object(one) if logs.is_some() => {
            (one.key.to_string(), containers::logs(logs.map_or(&[], |all| all)))
        }
        Details::Object(one) => {
            (one.key.to_string(), object::body(one, &props.refused_label, props.can_edit))
        }
        Details::Pass(last) => (last.controller.to_string(), pass::body(last)),
        Details::List { title, list } => (words::say(title), links(list)),
    };
    html! {
        <div id={DETAILS} class="details panel" role="group" tabindex="-1" aria-label={title.clone()}>
            <div class="panel-head">
                <h2>{&title}</h2>
                <Button
                    class="bare"
                    icon={icons::CLOSE}
                    label={t!("page.close")}
                    action={StageAction::CloseDetails}
                />
            </div>
            if containers.is_some() {
                <div class="pages">{tab(t!("details.overview"), false)}{tab(t!("details.logs"), true)}</div>
            }
            <>
                <div key={title} class="body" tabindex="0">{body}</div>
            </>
        </div>
    }
}
