//! What is under the board: the bars of an autoscaler and of Services, and the objects that have no row.

use std::rc::Rc;

use yew::prelude::*;

use super::{autoscaler::AutoscalerView, selector::selector};
use crate::{
    api::Key,
    scene::{
        board::shelf::{Item, ServiceBar, Shelf},
        details::Topic,
        requests,
    },
    web::{
        action::{Action, StageAction, on},
        state::stage::opener_of,
        view::{controls::Button, icons},
        words,
    },
};

#[derive(Properties, PartialEq)]
pub struct ShelfProps {
    pub shelf: Rc<Shelf>,
}

#[component]
pub fn ShelfView(ShelfProps { shelf }: &ShelfProps) -> Html {
    html! {
        <div class="shelf">
            for bar in &shelf.services {
                {service(bar)}
            }
            if let Some(bar) = &shelf.autoscaler {
                <AutoscalerView bar={bar.clone()} />
            }
            for one in &shelf.items {
                {item(one)}
            }
            if shelf.more > 0 {
                <button class="item" onclick={on(StageAction::Inspect(Topic::Objects))}>
                    {t!("board.more", n = shelf.more)}
                </button>
            }
        </div>
    }
}

fn service(bar: &ServiceBar) -> Html {
    let class = classes!(
        "service",
        (bar.endpoints == 0).then_some("is-empty"),
        bar.is_failing.then_some("is-failing"),
        bar.is_selected.then_some("is-selected")
    );
    let facts = html! {
        <>
            if let Some(labels) = &bar.selector {
                {selector(labels)}
            }
            <span>{t!("shelf.endpoints", n = bar.endpoints)}</span>
            if let Some(load) = &bar.load {
                {" "}<span class="served">{t!("shelf.served", n = load.sent - load.failed)}</span>
                {" "}<span class={classes!("failed", (load.failed > 0).then_some("is-some"))}>
                    {t!("shelf.failed", n = load.failed)}
                </span>
            }
        </>
    };
    let is_under_load = bar.load.as_ref().is_some_and(|load| load.rate > 0);
    html! {
        <div class="service-line">
            {opener(&bar.key, class, facts)}
            <Button
                class="load"
                icon={if is_under_load { icons::PAUSE } else { icons::UP }}
                action={Action::Run(requests::toggle_command(&bar.key, is_under_load))}
            >
                <span>{if is_under_load { t!("shelf.stop") } else { t!("shelf.send") }}</span>
            </Button>
        </div>
    }
}

fn item(item: &Item) -> Html {
    let says = html! { <span>{words::maybe(&item.says)}</span> };
    if item.is_missing {
        return html! { <span class="item is-missing"><b>{item.key.to_string()}</b>{" "}{says}</span> };
    }
    let class = classes!(
        "item",
        item.is_waiting.then_some("is-waiting"),
        item.is_counted.then_some("is-counted"),
        item.is_selected.then_some("is-selected")
    );
    opener(&item.key, class, says)
}

fn opener(key: &Key, class: Classes, facts: Html) -> Html {
    html! {
        <button
            id={opener_of(key)}
            {class}
            data-object={key.to_string()}
            onclick={on(StageAction::Inspect(Topic::Object(key.clone())))}
        >
            <b>{key.to_string()}</b>{" "}
            if !matches!(&*key.namespace, "" | "default") {
                <span>{t!("shelf.namespace", namespace = key.namespace)}</span>{" "}
            }
            {facts}
        </button>
    }
}
