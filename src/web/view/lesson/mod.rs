//! The lesson's panel: the question, the task, the goals, and why.

mod outcome;
mod place;
mod prose;

use web_sys::Element;
use yew::prelude::*;

use self::outcome::{goal, outcome};
pub use self::{place::Place, prose::inline};
use super::{controls::Button, icons};
use crate::{
    lesson::{self, Prediction, Verdict},
    web::{
        action::{Dialog, DialogAction, LessonAction},
        host,
        state::course::LESSON,
    },
};

#[derive(Properties, PartialEq)]
pub struct LessonProps {
    pub place: Place,
}

#[component]
pub fn LessonPanel(LessonProps { place }: &LessonProps) -> Html {
    let body = use_node_ref();
    // Whatever a press has just added is brought into view: a new task, a hint, a definition or the verdict.
    let ending = (place.verdict.as_ref().map(std::mem::discriminant), place.broken_at);
    let news =
        (place.part, place.is_setting_up, place.mark.guess, place.mark.hints, ending, place.term.clone());
    use_effect_with((body.clone(), news, place.step().goals.is_empty()), |(body, _, is_only_read)| {
        let Some(body) = body.cast::<Element>() else { return };
        let parts: &[&str] =
            if *is_only_read { &[".definition"] } else { &[".definition", ".why", ".nudge:last-of-type"] };
        match parts.iter().find_map(|part| body.query_selector(part).ok()?) {
            Some(newest) => host::reveal(&newest),
            None => body.set_scroll_top(0),
        }
    });

    let question = place.step().prediction.as_ref().filter(|_| place.mark.guess.is_none());
    let (contents, buttons) = match question {
        _ if place.is_setting_up => {
            (Some(html! { <p class="aside setting-up">{t!("lesson.setting-up")}</p> }), None)
        }
        Some(prediction) => (Some(ask(place, prediction)), None),
        None if place.verdict.is_some() => (Some(task(place)), Some(onward(place))),
        None => (Some(task(place)), Some(help(place))),
    };
    html! {
        <section id={LESSON} class="lesson panel" tabindex="-1" aria-label={t!("lesson.region")}>
            {head(place)}
            <div ref={body} class="body" tabindex="0">
                if place.has_lessons_own_cluster && place.verdict.is_none() {
                    <p class="aside fresh">{t!("lesson.own-cluster")}</p>
                }
                {contents.unwrap_or_default()}
            </div>
            <div class="foot line">{buttons}</div>
        </section>
    }
}

fn head(place: &Place) -> Html {
    let lesson = &place.lesson.0;
    html! {
        <div class="head">
            <h2>{place.number.map(|number| format!("{number}. "))}{lesson.title.of(place.language)}</h2>
            if !place.is_embedded {
                <Button
                    class="bare leave"
                    icon={icons::CLOSE}
                    label={t!("lesson.leave")}
                    action={LessonAction::Leave}
                />
            }
            <div class="parts" aria-hidden="true">
                for part in 0..lesson.steps.len() {
                    <i class={classes!((part <= place.part).then_some("is-reached"))} />
                }
            </div>
            <p class="place aside">{whereabouts(place)}</p>
            if place.part > 0 || place.mark.guess.is_some() {
                <Button class="link restart" action={LessonAction::Restart}>{t!("lesson.restart")}</Button>
            }
        </div>
    }
}

fn whereabouts(place: &Place) -> String {
    let (lesson, on_path) = (&place.lesson.0, lesson::short_path().count());
    let words = [
        lesson.is_assignment().then(|| t!("homework.badge")),
        place.is_challenge.then(|| t!("lesson.challenge")),
        (lesson.steps.len() > 1).then(|| t!("lesson.step", n = place.part + 1, of = lesson.steps.len())),
        place.place_on_path.map(|index| t!("lesson.on-path", n = index + 1, of = on_path)),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn ask(place: &Place, prediction: &Prediction) -> Html {
    html! {
        <>
            <h3>{if place.lesson.0.is_assignment() { t!("homework.predict") } else { t!("lesson.predict") }}</h3>
            {place.prose(&prediction.question)}
            <div class="choices" role="group" aria-label={t!("lesson.predict")}>
                for (index, choice) in prediction.choices.iter().enumerate() {
                    <Button
                        class={classes!((place.clicker_choice == Some(index)).then_some("is-pointed-at"))}
                        action={LessonAction::Guess(index)}
                        once=true
                    >
                        <span>{inline(&choice.text.of(place.language))}</span>
                    </Button>
                }
            </div>
            if place.clicker_choice.is_some() {
                <p class="aside">{t!("lesson.clicker")}</p>
            }
        </>
    }
}

/// The instructions stay when the goals are met, since they may go on: "then look at the table".
fn task(place: &Place) -> Html {
    let step = place.step();
    let hints = if place.verdict.is_some() { 0 } else { place.mark.hints };
    html! {
        <>
            {place.prose(&step.say)}
            <ul class="goals">
                for (one, reading) in step.goals.iter().zip(&place.readings) {
                    {goal(one, reading, place.language)}
                }
            </ul>
            for hint in step.hints.iter().take(hints) {
                <aside class="nudge" role="note">{place.prose(hint)}</aside>
            }
            if hints > 0 && hints == step.hints.len() {
                <p class="aside fresh">{t!("lesson.stuck")}</p>
            }
            <div aria-live="polite">{outcome(place)}</div>
        </>
    }
}

fn help(place: &Place) -> Html {
    let hints = place.step().hints.len();
    html! {
        <>
            if place.broken_at.is_some() {
                <Button class="primary" action={LessonAction::Reset} once=true>{t!("lesson.try-again")}</Button>
            }
            if hints > 0 {
                <Button action={LessonAction::Hint} disabled={place.mark.hints >= hints}>{t!("lesson.hint")}</Button>
            }
            if !place.lesson.0.is_assignment() {
                <Button action={LessonAction::ShowMe}>{t!("lesson.show-me")}</Button>
            } else if place.is_last_part() {
                <Button action={DialogAction::Open(Dialog::HandIn)}>{t!("homework.hand-in")}</Button>
            } else {
                <Button action={LessonAction::Next} once=true>{t!("homework.skip")}</Button>
            }
        </>
    }
}

fn onward(place: &Place) -> Html {
    let is_assignment = place.lesson.0.is_assignment();
    let is_as_meant = matches!(place.verdict, Some(Verdict::AsMeant { .. })) || is_assignment;
    let emphasis = classes!(is_as_meant.then_some("primary"));
    html! {
        <>
            if matches!(place.verdict, Some(Verdict::Otherwise(_))) && !is_assignment {
                <Button class="primary" action={LessonAction::ShowMe} once=true>{t!("verdict.replay")}</Button>
            }
            if !place.is_last_part() {
                <Button class={emphasis} action={LessonAction::Next} once=true>{t!("lesson.next")}</Button>
            } else if is_assignment {
                <Button class="primary" action={DialogAction::Open(Dialog::HandIn)}>{t!("homework.hand-in")}</Button>
            } else {
                {ending(place, emphasis)}
            }
        </>
    }
}

fn ending(place: &Place, emphasis: Classes) -> Html {
    html! {
        <>
            if place.is_finished && place.place_on_path.is_some() && place.next_lesson.is_none() {
                <b class="finished">{t!("lesson.path-done")}</b>
            } else if place.is_finished {
                <b class="finished">{t!("lesson.finished")}</b>
            }
            if !place.is_embedded {
                if let Some(address) = &place.next_lesson {
                    <a class={classes!("button", emphasis)} href={address.clone()}>{t!("lesson.next-lesson")}</a>
                }
                <Button class="link" action={DialogAction::Open(Dialog::Course)}>{t!("lesson.all")}</Button>
                <Button class="link" action={LessonAction::Keep}>{t!("lesson.keep")}</Button>
            }
        </>
    }
}
