//! The bar at the top of the page, and the smaller one at the top of a frame.

use yew::prelude::*;

use super::{
    controls::{Button, Select},
    icons::{self, icon},
};
use crate::{
    scene::frame::Panel,
    web::{
        action::{Dialog, DialogAction, LessonAction, PanelAction, SettingAction, Shortcut, on, send},
        state::{dialogs::LINK_OUT_OF_FRAME, settings::LANGUAGE_CONTROL},
        words,
    },
};

#[derive(Properties, PartialEq)]
pub struct HeaderProps {
    pub is_in_lesson: bool,
    pub is_presenting: bool,
    pub has_terminal: bool,
    pub language: &'static str,
}

#[component]
pub fn Header(props: &HeaderProps) -> Html {
    // The tab knows which work to go back to, and keeps the address's settings.
    let leave_lesson = |event: MouseEvent| {
        event.prevent_default();
        send(LessonAction::Leave);
    };
    let page = |is_current: bool| is_current.then_some("page");
    let terminal =
        if props.has_terminal { on(PanelAction::Toggle(Panel::Terminal)) } else { on(Shortcut::Terminal) };
    html! {
        <header>
            {title()}
            <nav>
                <a class="roomy" href="#" aria-current={page(!props.is_in_lesson)} onclick={leave_lesson}>
                    {t!("page.playground")}
                </a>
                <button aria-current={page(props.is_in_lesson)} onclick={on(DialogAction::Open(Dialog::Course))}>
                    {t!("page.lessons")}
                </button>
            </nav>
            if props.is_presenting {
                <button class="roomy" aria-pressed={props.has_terminal.to_string()} onclick={terminal}>
                    {t!("drawer.terminal")}
                </button>
            }
            <Button
                class={classes!((!props.is_presenting).then_some("roomy"))}
                action={SettingAction::TogglePresenting}
            >
                {if props.is_presenting { t!("page.stop-presenting") } else { t!("page.present") }}
            </Button>
            <Button action={DialogAction::Open(Dialog::Share)}>{t!("page.share")}</Button>
            {languages(props.language, "roomy", Some(LANGUAGE_CONTROL))}
            <Button action={DialogAction::Open(Dialog::Menu)}>{t!("page.menu")}</Button>
        </header>
    }
}

#[derive(Properties, PartialEq)]
pub struct FrameHeaderProps {
    /// To the frame's start, which takes no work to make.
    pub link: AttrValue,
}

#[component]
pub fn FrameHeader(props: &FrameHeaderProps) -> Html {
    // Packing the cluster into a link is slow, so it waits until the link is about to be followed.
    html! {
        <header class="in-frame">
            {title()}
            <a
                id={LINK_OUT_OF_FRAME}
                href={&props.link}
                target="_blank"
                onpointerdown={on(DialogAction::PrepareLink)}
                oncontextmenu={on(DialogAction::PrepareLink)}
                onclick={on(DialogAction::PrepareLink)}
            >
                {t!("page.open-full")}
            </a>
        </header>
    }
}

fn title() -> Html {
    html! { <h1>{icon(icons::LOGO)}<span>{"Setpoint"}</span></h1> }
}

pub fn languages(chosen: &str, class: &'static str, id: Option<&'static str>) -> Html {
    let option =
        |(code, name): (&str, &str)| (name.to_owned(), SettingAction::Language(code.to_owned()).into());
    html! {
        <Select
            {id}
            {class}
            label={t!("page.language")}
            options={words::languages().map(option).collect::<Vec<_>>()}
            chosen={words::languages().position(|(code, _)| code == chosen).unwrap_or(0)}
        />
    }
}
