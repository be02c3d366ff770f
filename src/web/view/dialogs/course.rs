//! The course: its chapters, what is finished, and where the learner is.

use yew::prelude::*;

use super::saved_work::when;
use crate::{
    lesson::{self, Words},
    playground::slots::{LessonSummary, Slot},
    web::{
        action::{DialogAction, on},
        state::State,
        view::{
            controls::Button,
            icons::{self, icon},
        },
        words,
    },
};

#[derive(PartialEq)]
pub struct Entry {
    chapter: &'static str,
    number: usize,
    /// None until the lesson has arrived.
    title: Option<String>,
    address: String,
    /// The address that opens it as one of the short path, if it is on that.
    on_path: Option<String>,
    is_finished: bool,
    is_open: bool,
    /// The part that was reached, and how many there are.
    place: Option<(usize, usize)>,
}

pub fn entries(state: &State) -> Vec<Entry> {
    let tab = &state.tab;
    let entry = |(index, (chapter, name)): (usize, (&'static str, &str))| {
        let open = state.attempt().filter(|_| tab.work.built_in_lesson().is_some_and(|own| *own == name));
        let mut attempts = state.dialogs.attempts.iter().map(|(_, lesson)| lesson);
        let saved = attempts.find(|lesson| lesson.identity == name && !lesson.is_finished);
        let reached = open.map(|attempt| (attempt.index + 1, attempt.lesson.steps.len()));
        Entry {
            chapter,
            number: index + 1,
            title: tab.built_in_lesson(name).map(|lesson| lesson.title.of(state.settings.language)),
            address: format!("#{}", tab.address_of_lesson(name)),
            on_path: lesson::short_path()
                .any(|it| it == name)
                .then(|| format!("#{}", state.address_on_path(name))),
            is_finished: tab.progress().has(name),
            is_open: open.is_some(),
            place: reached
                .or(saved.map(|lesson| (lesson.part, lesson.parts)))
                .filter(|(_, parts)| *parts > 1),
        }
    };
    lesson::course().enumerate().map(entry).collect()
}

/// A lesson from a file or a link, which is kept in the slot of its latest attempt.
#[derive(PartialEq)]
pub struct OwnEntry {
    slot: String,
    /// What tells it from another revision with the same title.
    about: String,
    title: String,
    is_finished: bool,
    is_open: bool,
    place: Option<(usize, usize)>,
}

pub fn own_entries(state: &State) -> Vec<OwnEntry> {
    let open = state.tab.work.lesson_identity();
    let entry = |(slot, lesson): &(Slot, LessonSummary)| OwnEntry {
        slot: slot.key.clone(),
        about: [
            lesson.is_assignment.then(|| t!("homework.badge")),
            Some(when(slot, state.settings.language)),
        ]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" · "),
        title: Words(lesson.title.clone()).of(state.settings.language),
        is_finished: state.tab.progress().has(&lesson.identity),
        is_open: open.as_ref() == Some(&lesson.identity),
        place: (!lesson.is_finished).then_some((lesson.part, lesson.parts)),
    };
    state.dialogs.attempts.iter().filter(|(_, lesson)| lesson.is_of_a_file()).map(entry).collect()
}

#[derive(Properties, PartialEq)]
pub struct CourseProps {
    pub entries: Vec<Entry>,
    pub own: Vec<OwnEntry>,
}

#[component]
pub fn CourseList(CourseProps { entries, own }: &CourseProps) -> Html {
    let open = entries.iter().find(|entry| entry.is_open);
    let here = open.or(entries.iter().find(|entry| !entry.is_finished)).map(|entry| entry.number);
    let chapters = entries.chunk_by(|left, right| left.chapter == right.chapter);
    html! {
        <>
            <nav class="path" aria-labelledby="short-path">
                <h3 id="short-path">{t!("lesson.short-path")}</h3>
                <ol>{for entries.iter().filter_map(stop_on_path)}</ol>
            </nav>
            <div class="course">
                if !own.is_empty() {
                    <div class="chapter">
                        <p class="aside">{t!("lesson.own-about")}</p>
                        <h3>{t!("lesson.own")}</h3>
                        <ul>{for own.iter().map(own_link)}</ul>
                    </div>
                }
                for (index, lessons) in chapters.enumerate() {
                    <div class="chapter">
                        <p class="aside">{t!("lesson.chapter", n = index + 1)}{" · "}{tally(lessons)}</p>
                        <h3>{words::named("part", lessons[0].chapter)}</h3>
                        <ol>{for lessons.iter().map(|lesson| link(lesson, here == Some(lesson.number)))}</ol>
                    </div>
                }
            </div>
            <div class="line">
                <b>{tally(entries)}</b>
                <Button action={DialogAction::ExportProgress}>{t!("lesson.export")}</Button>
                <Button action={DialogAction::PickFiles}>{t!("lesson.import")}</Button>
            </div>
        </>
    }
}

fn tally(lessons: &[Entry]) -> String {
    t!("lesson.tally", n = lessons.iter().filter(|lesson| lesson.is_finished).count(), of = lessons.len())
}

fn link(lesson: &Entry, is_here: bool) -> Html {
    let here = is_here.then(|| if lesson.is_open { t!("lesson.here") } else { t!("lesson.up-next") });
    html! {
        <li>
            <a
                href={lesson.address.clone()}
                aria-current={is_here.then_some("true")}
                onclick={on(DialogAction::Close)}
            >
                <span class={classes!("number", lesson.is_finished.then_some("is-finished"))}>{lesson.number}</span>
                {title(lesson.title.as_deref().unwrap_or("…"), here, lesson.place, lesson.is_finished)}
            </a>
        </li>
    }
}

fn stop_on_path(lesson: &Entry) -> Option<Html> {
    Some(html! {
        <li>
            <a href={lesson.on_path.clone()?} onclick={on(DialogAction::Close)}>
                {title(lesson.title.as_deref().unwrap_or("…"), None, None, lesson.is_finished)}
            </a>
        </li>
    })
}

fn own_link(lesson: &OwnEntry) -> Html {
    let open = if lesson.is_open { DialogAction::Close } else { DialogAction::OpenSlot(lesson.slot.clone()) };
    html! {
        <li>
            <button aria-current={lesson.is_open.then_some("true")} onclick={on(open)}>
                {title(&lesson.title, lesson.is_open.then(|| t!("lesson.here")), lesson.place, lesson.is_finished)}
            </button>
            <p class="aside when">{&lesson.about}</p>
        </li>
    }
}

fn title(title: &str, here: Option<String>, place: Option<(usize, usize)>, is_finished: bool) -> Html {
    let place = place.map(|(part, parts)| t!("lesson.step", n = part, of = parts));
    let badge = here.into_iter().chain(place).collect::<Vec<_>>().join(" · ");
    html! {
        <>
            <span class="title">
                <span>{title}</span>
                if !badge.is_empty() {
                    {" "}<span class="badge">{badge}</span>
                }
            </span>
            if is_finished {
                <span class="sign" role="img" aria-label={t!("lesson.finished")}>{icon(icons::CHECK)}</span>
            }
        </>
    }
}
