//! The table of grades: a row for each submission, and a way into each part of it.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    lesson::{
        Lesson, Mark, Outcome, Step,
        homework::{Graded, Row, Totals},
    },
    tab::Gradebook,
    web::{
        action::{DialogAction, HomeworkAction, on, send},
        view::{
            controls::{Button, unseen},
            icons::{self, icon},
            lesson::inline,
        },
        words,
    },
};

pub fn grades(book: &Gradebook, language: &str) -> Html {
    let lesson = book.key.as_ref().map(|key| &*key.lesson);
    let is_complete =
        lesson.is_some() && !book.rows.is_empty() && book.rows.iter().all(|row| row.graded.is_some());
    let title = |lesson: &Lesson| match &book.key_file {
        Some(file) => format!("{} ({file})", lesson.title.of(language)),
        None => lesson.title.of(language),
    };
    let lead = match lesson {
        Some(lesson) if lesson.is_assignment() => {
            t!("grade.of-assignment", title = title(lesson))
        }
        Some(lesson) => t!("grade.of", title = title(lesson)),
        None if book.rows.iter().any(|row| row.submission.is_some()) => t!("grade.needs-lesson"),
        None => t!("grade.about"),
    };
    html! {
        <>
            <p role="status">{lead}</p>
            if book.rows.is_empty() {
                <p class="grades drop-here aside">{t!("grade.drop")}</p>
            } else {
                {table(lesson, &book.rows, language)}
            }
            <div class="line">
                <Button class={classes!((!is_complete).then_some("primary"))} action={DialogAction::PickFiles}>
                    {t!("grade.add")}
                </Button>
                <LinkField />
                if is_complete {
                    <Button class="primary" action={HomeworkAction::DownloadGrades}>{t!("grade.download")}</Button>
                }
                if lesson.is_some() || !book.rows.is_empty() {
                    <Button action={HomeworkAction::ClearGrades}>{t!("grade.clear")}</Button>
                }
            </div>
        </>
    }
}

fn table(lesson: Option<&Lesson>, rows: &[Row], language: &str) -> Html {
    let parts = lesson.map_or(0, |lesson| lesson.steps.len());
    html! {
        <>
            <div class="grades" tabindex="0" role="group" aria-label={t!("grade.table")}>
                <table>
                    <thead>
                        <tr>
                            <th scope="col">{t!("grade.student")}</th>
                            <th scope="col">{t!("grade.met")}</th>
                            <th scope="col">{t!("grade.right")}</th>
                            <th scope="col">{t!("grade.hints")}</th>
                            for part in 1..=parts {
                                <th scope="col">{t!("grade.part", n = part)}</th>
                            }
                        </tr>
                    </thead>
                    <tbody>
                        for (index, row) in rows.iter().enumerate() {
                            <tr>
                                <th scope="row">
                                    <span>{row.name()}</span>
                                    <span class="aside">{&row.file}</span>
                                </th>
                                {cells(lesson, row, index, language)}
                            </tr>
                        }
                    </tbody>
                </table>
            </div>
            if parts > 0 {
                <p class="aside">{t!("grade.legend")}</p>
            }
        </>
    }
}

fn cells(lesson: Option<&Lesson>, row: &Row, index: usize, language: &str) -> Html {
    let (Some(lesson), Some(Ok(Graded { marks, .. }))) = (lesson, &row.graded) else {
        let (class, text) = match (row.remark(), lesson) {
            (Some(why), _) => ("refusal", words::say(&why)),
            (None, Some(_)) => ("aside", t!("grade.replaying")),
            (None, None) => {
                ("aside", t!("grade.waits-for", lesson = row.submission.as_ref().map_or("", |it| &it.lesson)))
            }
        };
        let columns = 3 + lesson.map_or(0, |lesson| lesson.steps.len());
        return html! { <td {class} colspan={columns.to_string()}>{text}</td> };
    };
    let totals = Totals::of(lesson, marks);
    html! {
        <>
            <td><b>{format!("{} / {}", totals.met, totals.parts)}</b></td>
            <td>{if totals.predictions > 0 { format!("{} / {}", totals.right, totals.predictions) } else { "–".to_owned() }}</td>
            <td>{totals.hints}</td>
            for (part, (step, mark)) in lesson.steps.iter().zip(marks).enumerate() {
                <td>
                    {part_cell(step, mark, HomeworkAction::OpenRun { row: index, part }, language)}
                    if part + 1 == marks.len() {
                        {row.remark().map(|remark| html! { <p class="refusal">{words::say(&remark)}</p> })}
                    }
                </td>
            }
        </>
    }
}

fn part_cell(step: &Step, mark: &Mark, open: HomeworkAction, language: &str) -> Html {
    let outcome = words::say(&mark.outcome.message());
    if mark.outcome == Outcome::NotReached {
        return html! { <span class="aside">{outcome}</span> };
    }
    let said = step
        .prediction
        .as_ref()
        .zip(mark.guess)
        .map(|(prediction, guess)| prediction.choices[guess].text.of(language));
    let is_wrong = step.answer().is_some() && step.answer() != mark.guess;
    html! {
        <>
            <button class="run" title={t!("grade.open")} onclick={on(open)}>{outcome_sign(mark.outcome)}{outcome}</button>
            if let Some(said) = said {
                <p class={classes!("said", is_wrong.then_some("is-wrong"))}>
                    {inline(&t!("grade.said", guess = said))}
                    {is_wrong.then(|| unseen(t!("grade.wrong")))}
                </p>
            }
        </>
    }
}

/// It only repeats the word beside it.
pub fn outcome_sign(outcome: Outcome) -> Html {
    let (class, path) = match outcome {
        Outcome::Met | Outcome::Read => ("", Some(icons::CHECK)),
        Outcome::Shown => ("is-shown", Some(icons::PLAY)),
        Outcome::RuleBroken => ("is-broken", Some(icons::CLOSE)),
        Outcome::NotMet | Outcome::NotReached => ("", None),
    };
    html! { <span class={classes!("sign", class)} aria-hidden="true">{path.map(icon)}</span> }
}

#[component]
fn LinkField() -> Html {
    let field = use_node_ref();
    let onsubmit = {
        let field = field.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            let Some(field) = field.cast::<HtmlInputElement>() else { return };
            field.value().split_whitespace().for_each(|link| send(HomeworkAction::AddLink(link.to_owned())));
            field.set_value("");
        }
    };
    html! {
        <form class="copyable" {onsubmit}>
            <input ref={field} type="text" placeholder={t!("grade.link")} aria-label={t!("grade.link")} />
            <button>{t!("grade.add-link")}</button>
        </form>
    }
}
