//! One object in detail, with all that can be done to it.

use yew::prelude::*;

use super::{
    containers,
    link::{link, links},
};
use crate::{
    api::{Key, Text},
    scene::{
        board::Landing,
        details::{Control, ObjectDetails, PodDetails},
    },
    web::{
        action::{Action, PanelAction, StageAction},
        state::stage::{NEW_LABEL_FIELD, RefusedLabel},
        view::{
            controls::Button,
            icons,
            label_field::{LabelField, refusal},
        },
        words,
    },
};

pub fn body(object: &ObjectDetails, refused: &Option<RefusedLabel>, can_edit: bool) -> Html {
    let key = &object.key;
    html! {
        <>
            <div class="line">
                <Button action={PanelAction::Why(key.clone())}>{t!("why.ask")}</Button>
                for one in &object.controls {
                    {control(one)}
                }
                if can_edit {
                    <Button action={Action::Run(format!("kubectl edit {}", key.arguments()))}>
                        {t!("details.edit")}
                    </Button>
                }
            </div>
            <dl>
                if let Some(pod) = &object.pod {
                    {fact(t!("details.status"), code(&pod.status))}
                    if !pod.containers.is_empty() {
                        {fact(t!("details.containers"), containers::list(&pod.containers))}
                    }
                }
                {fact(t!("details.labels"), labels(object, refused))}
                if let Some(selector) = &object.selector {
                    {fact(t!("details.selector"), code(selector))}
                }
                if let Some(pod) = &object.pod {
                    {pod_facts(key, pod)}
                }
                if let Some((name, changes)) = &object.image {
                    {fact(t!("details.image"), image(object, name, changes))}
                }
                if !object.taints.is_empty() {
                    {fact(t!("details.taints"), object.taints.iter().map(|taint| code(taint)).collect())}
                }
                if !object.members.keys.is_empty() {
                    {fact(t!("details.members"), links(&object.members))}
                }
                if !object.storage.keys.is_empty() {
                    {fact(t!("details.storage"), links(&object.storage))}
                }
            </dl>
            <details>
                <summary>{"YAML"}</summary>
                <pre>{&object.yaml}</pre>
            </details>
        </>
    }
}

fn control(control: &Control) -> Html {
    html! { <Button action={Action::Run(control.command.clone())}>{words::say(&control.label)}</Button> }
}

fn fact(name: String, contents: Html) -> Html {
    html! { <div><dt>{name}</dt><dd class="line">{contents}</dd></div> }
}

fn code(text: &str) -> Html {
    html! { <code>{text}</code> }
}

fn labels(object: &ObjectDetails, refused: &Option<RefusedLabel>) -> Html {
    let key = &object.key;
    let label = |(name, value): &(Text, Text)| {
        html! {
            <span key={name.to_string()} class="label">
                <LabelField
                    id={format!("label-{name}")}
                    object={key.clone()}
                    label={Some((name.clone(), value.clone()))}
                    refused={refused.clone()}
                />
                <Button
                    class="bare"
                    icon={icons::CLOSE}
                    label={t!("details.remove-label", label = name)}
                    action={Action::Run(format!("kubectl label {} {name}-", key.arguments()))}
                    once=true
                />
            </span>
        }
    };
    html! {
        <>
            <>{for object.labels.iter().map(label)}</>
            <LabelField
                id={NEW_LABEL_FIELD}
                object={key.clone()}
                label={None::<(Text, Text)>}
                refused={refused.clone()}
            />
            if let Some(refused) = refused {
                {refusal(refused)}
            }
        </>
    }
}

/// Matching and owning, side by side.
fn pod_facts(key: &Key, pod: &PodDetails) -> Html {
    let owner = html! {
        <>
            {pod.owner.as_ref().map_or_else(|| html! { <span>{t!("row.nobody")}</span> }, link)}
            for row in &pod.moves {
                <Button action={StageAction::Move(key.clone(), Landing::Row(row.clone()))}>
                    {t!("details.move-to", row = row.as_ref().map_or(t!("row.nobody"), Key::to_string))}
                </Button>
            }
        </>
    };
    html! {
        <>
            if !pod.matches.is_empty() {
                {fact(t!("details.matches"), pod.matches.iter().map(verdicts).collect())}
            }
            {fact(t!("details.owner"), owner)}
            {fact(t!("details.node"), html! { {words::say(&pod.node)} })}
        </>
    }
}

fn verdicts((selecting, requirements): &(Key, Vec<(String, bool)>)) -> Html {
    let verdict = |(requirement, holds): &(String, bool)| {
        let (sign, word) = if *holds { ("✓", t!("details.true")) } else { ("✗", t!("details.false")) };
        html! {
            <span class={classes!("clause", holds.then_some("holds"))}>
                {format!("{sign} {requirement}: {word}")}
            </span>
        }
    };
    html! { <p class="line">{link(selecting)}{for requirements.iter().map(verdict)}</p> }
}

fn image(object: &ObjectDetails, name: &str, changes: &[Control]) -> Html {
    html! {
        <>
            {code(name)}
            if object.pod.as_ref().is_some_and(|pod| pod.is_outdated) {
                <span>{t!("details.outdated")}</span>
            }
            if !changes.is_empty() {
                <span aria-hidden="true">{"→"}</span>
            }
            {for changes.iter().map(control)}
        </>
    }
}
