//! A link to this moment or this lesson, and the code that embeds it.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::{
    playground::{Address, link::SAFE_LENGTH},
    web::{
        action::{Dialog, DialogAction},
        address::url_of,
        host,
        view::controls::Button,
        words,
    },
};

const PANELS: [&str; 5] = ["controller", "cluster", "editor", "terminal", "trace"];
/// The loop and the board fit a small frame. Anything more, or a lesson, is better off in a large one.
const SMALL_FRAME: (u32, u32) = (720, 480);
const LARGE_FRAME: (u32, u32) = (1100, 640);

#[derive(Clone, Copy, PartialEq)]
pub struct OpenLesson {
    /// Counted from 1.
    pub part: usize,
    pub is_assignment: bool,
}

#[derive(Properties, PartialEq)]
pub struct ShareProps {
    /// None if the cluster is too large for one.
    pub link: Option<Address>,
    pub lesson: Option<OpenLesson>,
}

#[component]
pub fn Share(ShareProps { link, lesson }: &ShareProps) -> Html {
    let panels = use_state(|| PANELS[..2].to_vec());
    let was_copied = use_state(|| None::<bool>);
    let is_to_part = use_state(|| false);
    let export = html! { <Button action={DialogAction::ExportSave}>{t!("menu.export")}</Button> };
    let Some(link) = link else {
        return html! { <><p>{t!("share.too-large")}</p>{export}</> };
    };
    let (is_of_lesson, later_part) =
        (lesson.is_some(), lesson.map(|lesson| lesson.part).filter(|part| *part > 1));
    let link =
        &later_part.filter(|_| *is_to_part).map_or(link.clone(), |part| link.with(format!("part={part}")));
    let toggle_part = {
        let is_to_part = is_to_part.clone();
        move |_| is_to_part.set(!*is_to_part)
    };
    let url = url_of(link);
    let size = if is_of_lesson || panels.len() > 2 { LARGE_FRAME } else { SMALL_FRAME };
    html! {
        <>
            <p>{if is_of_lesson { t!("share.about-lesson") } else { t!("share.about", n = url.len()) }}</p>
            {copyable(t!("share.link"), t!("share.copy-link"), url.clone(), was_copied.setter())}
            if let Some(part) = later_part {
                <label>
                    <input type="checkbox" checked={*is_to_part} onchange={toggle_part} />{t!("share.part", n = part)}
                </label>
            }
            if url.len() > SAFE_LENGTH {
                <p class="hint is-warning line">
                    <span>{t!("share.long", n = SAFE_LENGTH)}</span>
                    {(!is_of_lesson).then_some(export)}
                </p>
            }
            if url.starts_with("file:") {
                <p class="aside">{t!("share.local")}</p>
            }
            if lesson.is_some_and(|lesson| !lesson.is_assignment) {
                <p class="line">
                    <span class="aside">{t!("share.has-solutions")}</span>
                    <Button action={DialogAction::Open(Dialog::Homework)}>{t!("menu.assign")}</Button>
                </p>
            }
            <h3>{t!("share.embed")}</h3>
            if !is_of_lesson {
                <div class="line">{for PANELS.map(|panel| choice(panel, &panels))}</div>
            }
            {copyable(t!("share.snippet"), t!("share.copy-snippet"), snippet(link, &panels, size), was_copied.setter())}
            {copying_status(*was_copied)}
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct LinkProps {
    pub link: Address,
}

#[component]
pub fn CopyableLink(LinkProps { link }: &LinkProps) -> Html {
    let was_copied = use_state(|| None::<bool>);
    let url = url_of(link);
    html! {
        <div class="linked">
            {copyable(t!("share.link"), t!("share.copy-link"), url.clone(), was_copied.setter())}
            if url.len() > SAFE_LENGTH {
                <p class="aside">{t!("share.long", n = SAFE_LENGTH)}</p>
            }
            {copying_status(*was_copied)}
        </div>
    }
}

fn copying_status(was_copied: Option<bool>) -> Html {
    let status = was_copied.map(|worked| if worked { t!("share.copied") } else { t!("share.not-copied") });
    html! { <p role="status">{status}</p> }
}

fn snippet(link: &Address, panels: &[&str], (width, height): (u32, u32)) -> String {
    let source = url_of(&Address::parse(&format!("embed={}&{link}", panels.join(",")))).replace('&', "&amp;");
    format!("<iframe src=\"{source}\" width=\"{width}\" height=\"{height}\" title=\"Setpoint\"></iframe>")
}

fn choice(panel: &'static str, chosen: &UseStateHandle<Vec<&'static str>>) -> Html {
    let (is_chosen, chosen) = (chosen.contains(&panel), chosen.clone());
    let onchange = move |_| {
        let is_wanted = |other: &&str| if *other == panel { !is_chosen } else { chosen.contains(other) };
        chosen.set(PANELS.into_iter().filter(is_wanted).collect());
    };
    html! { <label><input type="checkbox" checked={is_chosen} {onchange} />{words::named("share", panel)}</label> }
}

fn copyable(label: String, button: String, value: String, was_copied: UseStateSetter<Option<bool>>) -> Html {
    let text = value.clone();
    let onclick = move |_| {
        let (copying, was_copied) = (host::copy(&text), was_copied.clone());
        spawn_local(async move { was_copied.set(Some(copying.await)) });
    };
    html! {
        <div class="copyable">
            <input type="text" readonly=true aria-label={label} {value} />
            <button {onclick}>{button}</button>
        </div>
    }
}
