//! The one dialog, and what it can hold.

mod course;
mod grades;
mod homework;
mod menu;
mod saved_work;
mod share;

use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use self::{
    course::{CourseList, entries, own_entries},
    menu::{Keys, Menu, NewFile},
    saved_work::SavedWork,
    share::{OpenLesson, Share},
};
use super::{controls::Button, icons, notices};
use crate::{
    tab::Topic,
    web::{
        action::{Dialog, DialogAction, on, send},
        state::State,
    },
};

pub fn dialog(state: &State) -> Html {
    let (tab, settings) = (&state.tab, &state.settings);
    let lesson =
        state.attempt().map(|it| OpenLesson { part: it.index + 1, is_assignment: it.lesson.is_assignment() });
    let sheet = state.dialogs.open.map(|dialog| match dialog {
        Dialog::Menu => {
            let has_other_history = state.session().recording.possible_switch().is_some();
            let (is_dark, language) = (settings.is_dark, settings.language);
            (t!("page.menu"), html! { <Menu {is_dark} {language} {has_other_history} {lesson} /> })
        }
        Dialog::Share => {
            let link = state.dialogs.link.clone();
            (t!("page.share"), html! { <Share {link} {lesson} /> })
        }
        Dialog::Homework => (t!("menu.assign"), homework::assign(state)),
        Dialog::HandIn => (t!("homework.hand-in"), homework::hand_in(state)),
        Dialog::Grades => (
            t!("menu.grade"),
            html! {
                <>
                    {notices::in_dialog(tab, Topic::Loading)}
                    {notices::in_dialog(tab, Topic::News)}
                    {grades::grades(&tab.gradebook, settings.language)}
                </>
            },
        ),
        Dialog::NewFile => (t!("editor.new"), html! { <NewFile /> }),
        Dialog::Keys => (t!("menu.keys"), html! { <Keys /> }),
        Dialog::SavedWork => (
            t!("menu.saved"),
            html! {
                <>
                    <SavedWork slots={state.dialogs.saved_work.clone()} language={settings.language} />
                    {notices::in_dialog(tab, Topic::Storage)}
                    {notices::in_dialog(tab, Topic::News)}
                </>
            },
        ),
        Dialog::Course => (
            t!("page.lessons"),
            html! {
                <>
                    {notices::in_dialog(tab, Topic::Loading)}
                    <CourseList entries={entries(state)} own={own_entries(state)} />
                </>
            },
        ),
    });
    let (title, body) = sheet.unzip();
    html! { <Modal {title}>{body}</Modal> }
}

#[derive(Properties, PartialEq)]
struct ModalProps {
    /// None while it is closed.
    title: Option<String>,
    children: Html,
}

#[component]
fn Modal(ModalProps { title, children }: &ModalProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), title.clone()), |(node, title)| {
        let Some(dialog) = node.cast::<HtmlDialogElement>() else { return };
        if title.is_none() {
            return dialog.close();
        }
        dialog.show_modal().ok();
        // One sheet may have taken another's place, and with it the control that had the focus.
        let first =
            ["[autofocus]", "button"].iter().find_map(|selector| dialog.query_selector(selector).ok()?);
        first.map(|control| control.unchecked_into::<HtmlElement>().focus());
    });
    // The dialog's own box is covered by its contents, so a click on it is one on the backdrop.
    let onmousedown = |event: MouseEvent| {
        if event.target_dyn_into::<HtmlDialogElement>().is_some() {
            send(DialogAction::Close);
        }
    };
    html! {
        <dialog ref={node} aria-label={title.clone()} oncancel={on(DialogAction::Close)} {onmousedown}>
            if let Some(title) = title {
                <div class="sheet">
                    <div class="sheet-head">
                        <h2>{title}</h2>
                        <Button
                            class="bare"
                            icon={icons::CLOSE}
                            label={t!("page.close")}
                            action={DialogAction::Close}
                        />
                    </div>
                    {children.clone()}
                </div>
            }
        </dialog>
    }
}
