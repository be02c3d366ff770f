//! The stage: the loop, the API server that it passes through, and the board or the room that it acts on.

use std::rc::Rc;

use yew::prelude::*;

use super::{
    board::{BoardView, Handling},
    circuit::CircuitView,
    room::RoomView,
};
use crate::scene::{Next, World, circuit::Circuit, room::Room};

#[derive(Properties, PartialEq)]
pub struct StageProps {
    pub circuit: Option<Rc<Circuit>>,
    pub world: Option<World>,
    /// The step that has been asked for, while the engine still works on it.
    pub under_way: Option<Next>,
    pub handling: Handling,
}

#[component]
pub fn Stage(props: &StageProps) -> Html {
    // The room stays until it has turned into the board, while the loop stays put.
    let last_room = use_mut_ref(|| None::<Rc<Room>>);
    let redraw = use_force_update();
    let board = match &props.world {
        Some(World::Room(room)) => {
            last_room.replace(Some(room.clone()));
            None
        }
        Some(World::Board(board)) => Some(board.clone()),
        None => None,
    };
    let room = last_room.borrow().clone();
    let is_turning = board.is_some() && room.is_some();
    let on_gone = Callback::from(move |()| {
        last_room.take();
        redraw.force_update();
    });

    // A step under way lights the wire to the next station. Work with no station of its own lights the API server.
    let (heading_for, is_server_busy) = match props.under_way {
        Some(Next::Phase(phase)) => (Some(phase), false),
        other => (None, other.is_some()),
    };
    let has_api_server = props.circuit.as_ref().is_some_and(|circuit| !circuit.is_thermostat);
    let style = board.as_ref().map(|board| format!("--board-height:{}", board.comfortable_height));
    html! {
        <div class={classes!("stage", "panel", is_turning.then_some("is-turning"))} {style}>
            if let Some(circuit) = &props.circuit {
                <CircuitView {circuit} {heading_for} />
            }
            if has_api_server {
                <div id="api-server" class={classes!("api-server", is_server_busy.then_some("is-busy"))}>
                    <span>{t!("circuit.api-server")}</span>
                </div>
            }
            if props.world.is_some() {
                <section class="world" aria-label={t!("board.region")}>
                    if let Some(board) = board {
                        <BoardView {board} handling={props.handling.clone()} />
                    }
                    if let Some(room) = room {
                        <RoomView {room} is_leaving={is_turning} {on_gone} />
                    }
                </section>
            }
        </div>
    }
}
