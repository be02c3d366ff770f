//! The goals with their readings, and what came of the part.

use yew::prelude::*;

use super::{place::Place, prose::inline};
use crate::{
    api::{Millis, Text, shortened, time},
    lesson::{Difference, Goal, Verdict},
    web::{
        view::icons::{self, icon},
        words,
    },
};

const MAX_COMMANDS_SHOWN: usize = 4;
const MAX_BYTES_SHOWN: usize = 120;

pub fn goal(goal: &Goal, reading: &str, language: &str) -> Html {
    let (class, sign, label) = match (goal.is_rule(), goal.accepts(reading)) {
        (false, true) => ("holds", Some(icons::CHECK), t!("lesson.met")),
        (false, false) => ("", None, t!("lesson.unmet")),
        (true, true) => ("is-kept", Some(icons::SHIELD), t!("lesson.kept")),
        (true, false) => ("is-broken", Some(icons::CLOSE), t!("lesson.broken")),
    };
    line(class, sign, label, goal, reading, language)
}

fn line(
    class: &'static str,
    sign: Option<&'static str>,
    label: String,
    goal: &Goal,
    reading: &str,
    language: &str,
) -> Html {
    html! {
        <li {class}>
            <span class="sign" role="img" aria-label={label.clone()} title={label}>{sign.map(icon)}</span>
            <p>
                {inline(&goal.text.of(language))}
                if let Some(shortfall) = goal.shortfall(reading) {
                    {" "}<span class="aside">{words::say(&shortfall)}</span>
                }
            </p>
        </li>
    }
}

pub fn outcome(place: &Place) -> Option<Html> {
    let told = match (&place.verdict, place.broken_at) {
        (Some(Verdict::AsMeant { values, until }), _) => as_meant(place, values, *until),
        (Some(_), _) if place.lesson.0.is_assignment() => {
            html! { <p class="verdict is-open">{t!("verdict.counts")}</p> }
        }
        (Some(Verdict::Pending), _) => html! { <p class="verdict is-open">{t!("verdict.pending")}</p> },
        (Some(Verdict::Otherwise(difference)), _) => otherwise(place, difference),
        (None, at) => {
            html! { <p class="verdict">{t!("verdict.broken", time = time::stopwatch(at?))}</p> }
        }
    };
    Some(html! {
        <div class="why">
            {told}
            if place.is_looking_back && !place.step().goals.is_empty() {
                <p class="aside">{t!("verdict.looking-back")}</p>
            }
        </div>
    })
}

fn choice(place: &Place, index: Option<usize>) -> Option<String> {
    Some(place.step().prediction.as_ref()?.choices[index?].text.of(place.language))
}

fn as_meant(place: &Place, values: &[(Text, String)], until: Option<Millis>) -> Html {
    let (guess, answer) = (place.mark.guess, place.step().answer());
    let verdict = match (choice(place, guess), choice(place, answer)) {
        (Some(_), Some(right)) if guess == answer => Some(("is-right", t!("lesson.right", answer = right))),
        (Some(said), Some(right)) => Some(("", t!("lesson.wrong", guess = said, answer = right))),
        (Some(said), None) => Some(("is-open", t!("verdict.noted", guess = said))),
        (None, _) => None,
    };
    html! {
        <>
            if let Some((class, verdict)) = verdict {
                <p class={classes!("verdict", class)}>{inline(&verdict)}</p>
            }
            if let Some(until) = until {
                <p class="aside">{t!("verdict.dated", time = time::stopwatch(until))}</p>
            }
            {place.prose_with(&place.step().why, values)}
        </>
    }
}

fn otherwise(place: &Place, difference: &Difference) -> Html {
    let step = place.step();
    // The choices speak of the situation in the question, and would misdescribe another.
    let outcome = difference.outcome.as_ref().filter(|_| difference.failed_premises.is_empty());
    html! {
        <div class="detour">
            <b>{t!("verdict.otherwise")}</b>
            {outcome.and_then(|reading| answers(place, reading))}
            if !step.goals_hold(&place.readings) {
                <p>{t!("verdict.goal-lost")}</p>
            }
            if !difference.failed_premises.is_empty() {
                <p>{t!("verdict.premise")}</p>
                <ul class="goals">
                    for (index, reading) in &difference.failed_premises {
                        {line("is-broken", Some(icons::CLOSE), t!("verdict.not-so"), &step.given[*index], reading, place.language)}
                    }
                </ul>
            }
            if !difference.detours.is_empty() {
                {commands(t!("verdict.detours"), &difference.detours)}
            } else if !difference.commands.is_empty() {
                {commands(t!("verdict.commands"), &difference.commands)}
            }
        </div>
    }
}

/// The question, with what the learner said, what their cluster says, and what the solution gives.
fn answers(place: &Place, reading: &str) -> Option<Html> {
    let prediction = place.step().prediction.as_ref()?;
    let measured = match choice(place, prediction.choice_for(reading)) {
        Some(text) => inline(&text),
        None if reading.is_empty() => t!("verdict.nothing").into(),
        None => html! { <code>{&shortened(reading, MAX_BYTES_SHOWN)}</code> },
    };
    Some(html! {
        <>
            <div class="aside">{place.prose(&prediction.question)}</div>
            <dl>
                <dt>{t!("verdict.you-said")}</dt><dd>{inline(&choice(place, place.mark.guess).unwrap_or_default())}</dd>
                <dt>{t!("verdict.measured")}</dt><dd><b>{measured}</b></dd>
                <dt>{t!("verdict.as-meant")}</dt><dd>{inline(&choice(place, place.step().answer())?)}</dd>
            </dl>
        </>
    })
}

fn commands(lead: String, commands: &[Text]) -> Html {
    let more = commands.len().saturating_sub(MAX_COMMANDS_SHOWN);
    html! {
        <>
            <p>{lead}</p>
            <ul class="commands">
                for command in commands.iter().take(MAX_COMMANDS_SHOWN) {
                    <li><code>{&shortened(command.trim_end_matches(" --wait=false"), MAX_BYTES_SHOWN)}</code></li>
                }
                if more > 0 {
                    <li class="aside">{t!("verdict.more", n = more)}</li>
                }
            </ul>
        </>
    }
}
