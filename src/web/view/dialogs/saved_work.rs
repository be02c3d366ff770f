//! The list of saved work.

use std::rc::Rc;

use yew::prelude::*;

use crate::{
    api::Text,
    lesson::Words,
    playground::slots::{Slot, Summary},
    tab::SlotState,
    web::{action::DialogAction, view::controls::Button},
};

#[derive(Properties, PartialEq)]
pub struct SavedWorkProps {
    pub slots: Rc<Vec<(Slot, SlotState)>>,
    pub language: &'static str,
}

#[component]
pub fn SavedWork(SavedWorkProps { slots, language }: &SavedWorkProps) -> Html {
    html! {
        <>
            <p>{if slots.is_empty() { t!("saved.none") } else { t!("saved.about") }}</p>
            <ul class="slots">
                for (slot, state) in slots.iter() {
                    <li
                        key={slot.key.clone()}
                        class={classes!((*state == SlotState::Deleted).then_some("is-deleted"))}
                    >
                        {about(slot, *state, language)}
                        {buttons(&slot.key, *state)}
                    </li>
                }
            </ul>
        </>
    }
}

fn buttons(key: &str, state: SlotState) -> Html {
    let first = match state {
        SlotState::OpenHere => None,
        SlotState::OpenElsewhere => Some((t!("saved.open-copy"), DialogAction::OpenSlot(key.into()))),
        SlotState::Closed => Some((t!("saved.open"), DialogAction::OpenSlot(key.into()))),
        SlotState::Deleted => Some((t!("saved.undo"), DialogAction::RestoreSlot(key.into()))),
    };
    html! {
        <div class="line">
            if let Some((label, action)) = first {
                <Button {action} once=true>{label}</Button>
            }
            <Button action={DialogAction::DownloadSlot(key.into())} once=true>{t!("saved.download")}</Button>
            <Button action={DialogAction::DeleteSlot(key.into())} disabled={state != SlotState::Closed} once=true>
                {t!("details.delete")}
            </Button>
        </div>
    }
}

fn about(slot: &Slot, state: SlotState, language: &str) -> Html {
    let badge = match state {
        SlotState::OpenHere => Some(t!("saved.this")),
        SlotState::OpenElsewhere => Some(t!("saved.elsewhere")),
        SlotState::Deleted => Some(t!("saved.deleted")),
        SlotState::Closed => None,
    };
    html! {
        <div class="about">
            <p><b>{title(&slot.summary, language)}</b>{" "}<span class="aside">{when(slot, language)}</span></p>
            <p>
                if let Some(badge) = badge {
                    <span class="badge">{badge}</span>
                }
                {contents(&slot.summary)}
            </p>
            if let Some(command) = &slot.summary.last_command {
                <code class="aside">{format!("$ {command}")}</code>
            }
        </div>
    }
}

pub fn when(slot: &Slot, language: &str) -> String {
    js_sys::Date::new(&(slot.saved_at as f64).into())
        .to_locale_string(language, &js_sys::Object::new())
        .into()
}

fn title(summary: &Summary, language: &str) -> String {
    let Some(lesson) = &summary.lesson else { return t!("saved.playground") };
    let place = if lesson.is_finished {
        t!("lesson.finished")
    } else {
        t!("lesson.step", n = lesson.part, of = lesson.parts)
    };
    format!("{} · {place}", Words(lesson.title.clone()).of(language))
}

fn contents(summary: &Summary) -> String {
    let pods = summary.pods.map(|count| t!("saved.pods", n = count));
    let names = |names: &[Text]| names.iter().map(|name| &**name).collect::<Vec<_>>().join(", ");
    let parts = [names(&summary.objects), pods.unwrap_or_default(), names(&summary.files)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}
