//! The menu, and the two small sheets: the keys, and a new file's name.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::share::OpenLesson;
use crate::{
    api::KUBERNETES_VERSION,
    web::{
        action::{Dialog, DialogAction, EditorAction, SettingAction, TimeAction, send},
        view::{controls::Button, header::languages},
    },
};

#[derive(Properties, PartialEq)]
pub struct MenuProps {
    pub is_dark: bool,
    pub language: &'static str,
    pub has_other_history: bool,
    pub lesson: Option<OpenLesson>,
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    html! {
        <div class="menu">
            <Button action={DialogAction::PickFiles}>{t!("menu.open")}</Button>
            <Button action={DialogAction::ExportSave}>{t!("menu.export")}</Button>
            <Button action={DialogAction::Open(Dialog::SavedWork)}>{t!("menu.saved")}</Button>
            if props.has_other_history {
                <Button action={TimeAction::SwitchBranch}>{t!("menu.other-history")}</Button>
            }
            <Button action={DialogAction::DraftLesson}>{t!("menu.draft")}</Button>
            if props.lesson.is_some() {
                <Button action={DialogAction::Open(Dialog::HandIn)}>{t!("menu.hand-in")}</Button>
            }
            if props.lesson.is_some_and(|lesson| !lesson.is_assignment) {
                <Button action={DialogAction::Open(Dialog::Homework)}>{t!("menu.assign")}</Button>
            }
            <Button action={DialogAction::Open(Dialog::Grades)}>{t!("menu.grade")}</Button>
            <Button action={SettingAction::ToggleTheme}>
                {if props.is_dark { t!("menu.light") } else { t!("menu.dark") }}
            </Button>
            <Button action={DialogAction::Open(Dialog::Keys)}>{t!("menu.keys")}</Button>
            {languages(props.language, "cramped", None)}
            <p class="aside">
                {t!("menu.about", version = env!("CARGO_PKG_VERSION"), kubernetes = KUBERNETES_VERSION)}
            </p>
        </div>
    }
}

#[component]
pub fn Keys() -> Html {
    let all = [
        ("PageDown  →", t!("transport.step")),
        ("PageUp  ←", t!("transport.back")),
        ("Space", t!("keys.play")),
        ("p", t!("page.present")),
        ("PageDown  PageUp", t!("keys.clicker")),
        ("t", t!("keys.terminal-key")),
        ("Esc", t!("keys.escape")),
        ("Shift+↑  Shift+↓", t!("keys.move")),
        ("Ctrl+Enter", t!("keys.apply")),
        ("Ctrl+]  Ctrl+[", t!("keys.indent")),
        ("Tab  ↑  ↓  Ctrl+C", t!("keys.terminal")),
        ("?", t!("keys.help")),
    ];
    html! {
        <dl class="keys">
            for (keys, effect) in all {
                <div><dt><kbd>{keys}</kbd></dt><dd>{effect}</dd></div>
            }
        </dl>
    }
}

#[component]
pub fn NewFile() -> Html {
    let name = use_node_ref();
    let onsubmit = {
        let name = name.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            send(EditorAction::Create(
                name.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default(),
            ));
        }
    };
    html! {
        <form class="line" {onsubmit}>
            <input
                ref={name}
                type="text"
                placeholder="new.yaml"
                autofocus=true
                autocapitalize="off"
                aria-label={t!("editor.file-name")}
            />
            <button class="primary">{t!("editor.create")}</button>
        </form>
    }
}
