//! The page as a function of its state.
//!
//! This file hands each component its share of the state as plain props, so that a component is drawn again only
//! when that share changes. Components change nothing themselves: their controls send actions.
//!
//! Yew pairs children without keys by their position from the end, and `None` takes up no position. A child that
//! comes and goes therefore needs an `if` or an empty default, or those before it are made anew and lose the focus.

mod ballot;
mod board;
mod caption;
mod circuit;
mod controls;
mod details;
mod dialogs;
mod drawer;
mod editor;
mod header;
mod icons;
mod label_field;
mod lesson;
mod notices;
mod room;
mod splitter;
mod stage;
mod timeline;
mod transport;

use std::rc::Rc;

use yew::prelude::*;

use self::{
    board::Handling,
    caption::CaptionBar,
    details::DetailsPanel,
    editor::{EditorPanel, Files},
    header::{FrameHeader, Header},
    lesson::{LessonPanel, Place},
    notices::{Notices, Opening},
    stage::Stage,
    timeline::TimelineChart,
    transport::Transport,
};
use super::{address::url_of, state::State};
use crate::scene::{
    Scene,
    details::Details,
    frame::{Frame, Panel, Shape},
};

pub fn page(state: &State) -> Html {
    let frame = state.frame();
    let shape = match frame.shape {
        Shape::Wide => "wide",
        Shape::Tall => "tall",
        Shape::Short => "short",
    };
    let notices = state.tab.notices();
    let body = match &state.scene {
        Some(scene) if !state.is_waiting_for_files() => main(state, scene, &frame),
        _ => html! { <Opening notices={notices.clone()} /> },
    };
    let class = classes!("page", state.player.is_too_fast_for_motion().then_some("is-still"));
    // Words are not props, so a new language gets a new page.
    let language = state.settings.spoken.unwrap_or_default();
    html! {
        <>
            <div key={language} {class} data-shape={shape}>
                {header(state, &frame)}
                <Notices {notices} is_retrying={state.tab.downloads.is_retrying()} />
                {body}
                {dialogs::dialog(state)}
            </div>
        </>
    }
}

fn header(state: &State, frame: &Frame) -> Html {
    if state.tab.is_embedded() {
        return html! { <FrameHeader link={url_of(&state.tab.link_to_start_of_frame())} /> };
    }
    html! {
        <Header
            is_in_lesson={state.attempt().is_some()}
            is_presenting={state.settings.is_presenting}
            has_terminal={frame.shows(Panel::Terminal)}
            language={state.settings.language}
        />
    }
}

fn main(state: &State, scene: &Scene, frame: &Frame) -> Html {
    let session = state.session();
    let caption = state.stage.remark.clone().map_or_else(|| scene.caption.clone(), Rc::new);
    let handling = Handling {
        edited_label: state.stage.edited_label.clone(),
        refused_label: state.stage.refused_label.clone(),
        invites_deletion: scene.caption.invites_deletion && state.stage.edited_label.is_none(),
    };
    let details = state.stage.topic.as_ref().and_then(|topic| Details::of(session, topic)).map(|details| {
        let refused_label = state.stage.refused_label.clone();
        html! { <DetailsPanel {details} {refused_label} can_edit={frame.can_edit} /> }
    });
    let lesson = state.attempt().filter(|_| frame.has_lesson).map(|attempt| {
        html! { <LessonPanel place={Place::of(attempt, state)} /> }
    });
    let editor = frame.has_editor.then(|| {
        html! {
            <EditorPanel
                files={Files::of(&session.workspace)}
                review={state.editor.review.clone()}
                has_news={state.editor.has_news_to_apply(session)}
                has_examples={state.attempt().is_none()}
                offers_test={state.attempt().is_none() && frame.tabs.contains(&Panel::Terminal)}
            />
        }
    });
    let class = classes!(
        frame.has_lesson.then_some("has-lesson"),
        frame.has_loop.then_some("has-loop"),
        frame.has_board.then_some("has-board"),
        (!frame.tabs.is_empty()).then_some("has-tabs"),
        frame.can_edit.then_some("can-edit"),
        (!frame.has_loop && !frame.has_board).then_some("has-no-stage"),
        state.is_board_crowded().then_some("has-crowded-board"),
        scene.world.has_dots().then_some("has-many-pods"),
        state.panels.is_drawer_tall.then_some("has-tall-drawer"),
    );
    let is_under_way = session.player.is_stepping() && state.player.is_working();
    html! {
        <main {class} style={dragged_sizes(state)} aria-busy={state.is_busy().then_some("true")}>
            {lesson.unwrap_or_default()}
            <CaptionBar {caption} />
            {editor.unwrap_or_default()}
            {details.unwrap_or_default()}
            if frame.has_loop || frame.has_board {
                <Stage
                    circuit={frame.has_loop.then(|| scene.circuit.clone())}
                    world={frame.has_board.then(|| scene.world.clone())}
                    under_way={is_under_way.then_some(scene.next)}
                    {handling}
                />
            }
            <div class="time">
                <Transport
                    next={scene.next}
                    can_go_back={scene.timeline.can_go_back}
                    is_playing={state.player.is_playing}
                    speed={state.player.speed}
                    is_command_running={session.terminal.is_running()}
                />
                <TimelineChart timeline={scene.timeline.clone()} switch={session.recording.possible_switch()} />
            </div>
            {drawer::tabs(state, frame)}
            {drawer::drawer(state, frame).unwrap_or_default()}
        </main>
    }
}

/// The style sheet has sizes of its own for whatever the user has not dragged.
fn dragged_sizes(state: &State) -> String {
    let sizes = [("editor-width", state.panels.editor_width), ("drawer-height", state.panels.drawer_height)];
    sizes.iter().filter_map(|(name, pixels)| Some(format!("--{name}:{}px;", (*pixels)?))).collect()
}
