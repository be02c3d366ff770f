//! The drawer under the stage, and the tabs that choose what is in it. On a small screen they choose any sheet.

mod manager;
mod terminal;
mod trace;
mod wiring;

use std::rc::Rc;

use yew::prelude::*;

use self::{manager::ManagerTable, terminal::Terminal, trace::TraceList, wiring::WiringPanel};
use super::{
    controls::Button,
    icons,
    splitter::{Edge, Splitter},
};
use crate::{
    runtime::Entry,
    scene::{
        frame::{Frame, Panel, Shape},
        manager::Manager,
        wiring::Wiring,
    },
    web::{
        action::{PanelAction, on},
        state::State,
    },
};

const TRACE_LINES: usize = 80;

pub fn tabs(state: &State, frame: &Frame) -> Html {
    html! { <Tabs frame={frame.clone()} is_tall={state.panels.is_drawer_tall} /> }
}

#[derive(Properties, PartialEq)]
struct TabsProps {
    frame: Frame,
    is_tall: bool,
}

#[component]
fn Tabs(TabsProps { frame, is_tall }: &TabsProps) -> Html {
    if frame.tabs.is_empty() {
        return Html::default();
    }
    let is_wide = frame.shape == Shape::Wide;
    let tab = |panel: &Panel| {
        let action = if is_wide { PanelAction::Show(*panel) } else { PanelAction::Toggle(*panel) };
        html! { <button aria-pressed={frame.shows(*panel).to_string()} onclick={on(action)}>{name(*panel)}</button> }
    };
    let (symbol, label) =
        if *is_tall { (icons::DOWN, t!("drawer.shrink")) } else { (icons::UP, t!("drawer.grow")) };
    html! {
        <div class={classes!("tabs", is_wide.then_some("night"))} role="group" aria-label={t!("drawer.panels")}>
            {for frame.tabs.iter().map(tab)}
            if is_wide {
                <Button class="bare" icon={symbol} {label} action={PanelAction::ToggleDrawerHeight} />
            }
            if let Some(panel) = frame.drawer.filter(|_| is_wide && frame.has_extra_panel) {
                <Button
                    class="bare"
                    icon={icons::CLOSE}
                    label={t!("page.close")}
                    action={PanelAction::Toggle(panel)}
                />
            }
        </div>
    }
}

fn name(panel: Panel) -> String {
    match panel {
        Panel::Lesson => t!("lesson.region"),
        Panel::Editor => t!("editor.tab"),
        Panel::Terminal => t!("drawer.terminal"),
        Panel::Trace => t!("drawer.trace"),
        Panel::Controllers => t!("drawer.controllers"),
        Panel::Wiring => t!("drawer.wiring"),
        Panel::Why => t!("drawer.why"),
    }
}

pub fn drawer(state: &State, frame: &Frame) -> Option<Html> {
    let session = state.session();
    let (cluster, history) = (session.cluster(), session.recording.history());
    let trace = |entries: Vec<Rc<Entry>>, is_chain: bool| {
        html! { <TraceList {entries} {is_chain} now={cluster.moment()} kept={history.start()..=history.end()} /> }
    };
    let contents = match frame.drawer? {
        Panel::Trace => trace(cluster.trace().newest_first().take(TRACE_LINES).cloned().collect(), false),
        Panel::Why => trace(session.recording.causes()?.entries.clone(), true),
        Panel::Controllers => {
            html! { <ManagerTable manager={Manager::of(cluster, session.recording.followed())} /> }
        }
        Panel::Wiring => html! { <WiringPanel wiring={Wiring::of(cluster, session.recording.followed())} /> },
        Panel::Terminal | Panel::Lesson | Panel::Editor => {
            let lines: Vec<_> =
                session.terminal.screen.lines().map(|(number, line)| (number, line.clone())).collect();
            let remote_prompt = session.terminal.remote_prompt().map(str::to_owned);
            html! { <Terminal {lines} {remote_prompt} unclosed={session.terminal.prompt.unclosed()} /> }
        }
    };
    Some(html! {
        <div class="drawer night">
            {contents}
            <Splitter edge={Edge::TopOfDrawer} />
        </div>
    })
}
