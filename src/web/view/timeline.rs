//! The chart of want, have and Ready, which is also the history slider.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{
    controls::{Button, hue_class},
    icons,
};
use crate::{
    api::time,
    playground::Switch,
    scene::timeline::{Chart, FULL, Line, Mark, Timeline},
    web::action::{LessonAction, TimeAction, on, send},
};

/// The lines go on this far past the last step, or what that step changed would be hidden behind the playhead.
const OVERHANG: i64 = FULL / 40;

#[derive(Properties, PartialEq)]
pub struct TimelineProps {
    pub timeline: Rc<Timeline>,
    pub switch: Option<Switch>,
}

#[component]
pub fn TimelineChart(TimelineProps { timeline, switch }: &TimelineProps) -> Html {
    let clock = time::stopwatch(timeline.now);
    let oninput = |event: InputEvent| {
        let step = event.target_unchecked_into::<HtmlInputElement>().value_as_number();
        send(TimeAction::SeekStep(step as usize));
    };
    // Once more has been done, it is no longer a plain undo, and is offered in the menu alone.
    let switch = match switch {
        Some(Switch::Undo) => Some(t!("transport.undo")),
        Some(Switch::Redo) => Some(t!("transport.redo")),
        Some(Switch::Restore) | None => None,
    };
    let style = format!(
        "--start:{};--now:{};--end:{};--overhang:{OVERHANG}",
        timeline.start, timeline.playhead, timeline.end
    );
    html! {
        <div class="timeline panel">
            <span class="clock" role="timer" aria-label={t!("transport.clock")}>{&clock}</span>
            if let Some(chart) = &timeline.chart {
                {legend(chart)}
            }
            <div class="plot" {style}>
                {timeline.chart.as_ref().map(|chart| lines(chart, timeline.end + OVERHANG))}
                for (from, to) in &timeline.outages {
                    <i class="outage" role="img" aria-label={t!("timeline.hurt")} style={format!("--from:{from};--to:{to}")} />
                }
                <i class="future" />
                <input
                    type="range"
                    min="0"
                    max={timeline.steps.to_string()}
                    value={timeline.step.to_string()}
                    aria-label={t!("transport.history")}
                    aria-valuetext={clock}
                    {oninput}
                />
                <i class="playhead" />
                <div aria-hidden="true">{for timeline.marks.iter().map(mark)}</div>
            </div>
            <Button
                class="bare"
                icon={icons::FORWARD}
                label={t!("transport.forward")}
                action={TimeAction::Forward}
                disabled={!timeline.can_go_forward}
            />
            if let Some(label) = switch {
                <Button class="undo" action={TimeAction::SwitchBranch} once=true>{label}</Button>
            }
            <Button class="reset" icon={icons::RESET} action={LessonAction::Reset}>
                <span>{t!("transport.reset")}</span>
            </Button>
        </div>
    }
}

fn legend(chart: &Chart) -> Html {
    let value = |number: i64| format!("{number}{}", chart.unit);
    let hue = chart.have.last().map(|(hue, _)| hue_class(*hue));
    html! {
        <ul class={classes!("legend", hue)}>
            <li class="want">{t!("timeline.want", n = value(chart.gauge.want))}</li>
            <li class="have">{t!("timeline.have", n = value(chart.gauge.have))}</li>
            if chart.ready.is_some() {
                <li class="ready">{t!("timeline.ready", n = chart.gauge.ready)}</li>
            }
        </ul>
    }
}

fn lines(chart: &Chart, end: i64) -> Html {
    let area = |line: &Line| format!("{}V{FULL}H{}z", stairs(line, end), line.first().map_or(0, |(x, _)| *x));
    // Each area reaches down to the axis, so the higher ones are drawn first and the lower ones cover them.
    // Ready is drawn under the areas' edges, and so shows only where it falls short of them.
    html! {
        <svg viewBox={format!("0 0 {FULL} {FULL}")} preserveAspectRatio="none" aria-hidden="true">
            for (hue, line) in chart.have.iter().rev() {
                <path class={classes!("area", hue_class(*hue))} d={area(line)} />
            }
            if let Some(ready) = &chart.ready {
                <path class="ready" d={stairs(ready, end)} />
            }
            for (hue, line) in chart.have.iter().rev() {
                <path class={classes!("have", hue_class(*hue))} d={stairs(line, end)} />
            }
            <path class="want" d={stairs(&chart.want, FULL)} />
        </svg>
    }
}

/// A path that holds each height until the next, and the last until `end`.
fn stairs(line: &Line, end: i64) -> String {
    let corner = |(index, (x, height)): (usize, &(i64, i64))| match index {
        0 => format!("M{x} {}", FULL - height),
        _ => format!("H{x}V{}", FULL - height),
    };
    line.iter().enumerate().map(corner).chain([format!("H{end}")]).collect()
}

fn mark(mark: &Mark) -> Html {
    html! {
        <span
            class="mark"
            style={format!("--at:{}", mark.x)}
            title={mark.command.to_string()}
            onclick={on(TimeAction::SeekMoment(mark.moment))}
        />
    }
}
