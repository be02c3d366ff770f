//! The teacher's sheet that sets a lesson as homework, and the student's that hands it in.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{grades::outcome_sign, share::CopyableLink};
use crate::{
    lesson::{Attempt, Outcome},
    web::{
        action::{Dialog, DialogAction, HomeworkAction, LessonAction, send},
        state::State,
        view::controls::Button,
        words,
    },
};

pub fn assign(state: &State) -> Html {
    let link = match (state.tab.assignment(), &state.dialogs.link) {
        (Some(Ok(_)), Some(link)) => link.clone(),
        (Some(Err(mistake)), _) => {
            return html! { <p role="alert">{t!("lesson.has-mistake")}{" "}{words::sentences(&mistake.sentences())}</p> };
        }
        _ => return html! { <p role="status">{t!("homework.making")}</p> },
    };
    html! {
        <ol class="stages">
            <li>
                <p>{t!("homework.give")}</p>
                <Button class="primary" action={HomeworkAction::DownloadAssignment}>
                    {t!("homework.download-assignment")}
                </Button>
                <CopyableLink {link} />
            </li>
            <li>
                <p>{t!("homework.keep")}</p>
                <Button action={HomeworkAction::DownloadLesson}>{t!("homework.download-lesson")}</Button>
            </li>
            <li>
                <p>{t!("homework.collect")}</p>
                <Button action={DialogAction::Open(Dialog::Grades)}>{t!("menu.grade")}</Button>
            </li>
        </ol>
    }
}

pub fn hand_in(state: &State) -> Html {
    let (Some(attempt), Some(link)) = (state.attempt(), state.dialogs.link.clone()) else {
        return html! { <p>{t!("homework.no-log")}</p> };
    };
    let has_name = !state.dialogs.student.trim().is_empty();
    html! {
        <>
            <ul class="marks">{for (0..attempt.marks.len()).map(|part| mark(attempt, part))}</ul>
            <p>{t!("homework.holds")}</p>
            <NameField name={state.dialogs.student.clone()} />
            if has_name {
                <div class="line">
                    <Button class="primary" action={HomeworkAction::DownloadSubmission}>
                        {t!("homework.download-submission")}
                    </Button>
                </div>
                <CopyableLink {link} />
                <p class="aside">{t!("homework.send")}</p>
            }
        </>
    }
}

fn mark(attempt: &Attempt, part: usize) -> Html {
    let mark = &attempt.marks[part];
    if mark.outcome == Outcome::Read {
        return Html::default();
    }
    html! {
        <li>
            {outcome_sign(mark.outcome)}
            <b>{t!("grade.part", n = part + 1)}</b>
            <span>{words::say(&mark.outcome.message())}</span>
            if mark.hints > 0 {
                <span class="aside">{t!("grade.hints-used", n = mark.hints)}</span>
            }
            if attempt.lesson.is_assignment() && mark.outcome != Outcome::Met {
                <Button class="link" action={LessonAction::GoTo(part)}>{t!("homework.go-to", n = part + 1)}</Button>
            }
        </li>
    }
}

#[derive(Properties, PartialEq)]
struct NameProps {
    name: String,
}

#[component]
fn NameField(NameProps { name }: &NameProps) -> Html {
    // The field has its text from here only once. Later, the drawing could be a keystroke behind.
    let field = use_node_ref();
    use_effect_with((), {
        let (field, name) = (field.clone(), name.clone());
        move |()| field.cast::<HtmlInputElement>().iter().for_each(|field| field.set_value(&name))
    });
    let oninput = |event: InputEvent| {
        send(HomeworkAction::Name(event.target_unchecked_into::<HtmlInputElement>().value()))
    };
    let onsubmit = |event: SubmitEvent| {
        event.prevent_default();
        send(HomeworkAction::DownloadSubmission);
    };
    html! {
        <form {onsubmit}>
            <label class="line">
                <b>{t!("homework.name")}</b>
                <input ref={field} class="words" type="text" required=true maxlength="60" autocomplete="name" autofocus=true {oninput} />
            </label>
        </form>
    }
}
