//! What the page draws, as plain data: the caption, the loop, the board or the room, and the timeline.
//!
//! A scene is a pure function of a session. What a controller knows is read from the passes that it has recorded.
//! Nothing here observes on its behalf, because the lag between the cluster and the controller is the lesson.

pub mod board;
pub mod caption;
pub mod circuit;
pub mod containers;
pub mod details;
pub mod face;
mod followed;
pub mod frame;
pub mod in_use;
pub mod manager;
mod narration;
mod palette;
mod reading;
pub mod relabel;
pub mod requests;
pub mod room;
pub mod scaling;
pub mod timeline;
mod trouble;
mod version;
mod viewer;
mod welcome;
pub mod wiring;
mod writes;

use std::rc::Rc;

pub use palette::Hue;
pub use viewer::Viewer;

use self::{
    board::Board, caption::Caption, circuit::Circuit, followed::Followed, in_use::InUse, palette::Palette,
    room::Room, timeline::Timeline,
};
use crate::{
    api::{Millis, kind},
    playground::Session,
    runtime::Phase,
};

#[derive(Clone, PartialEq)]
pub struct Scene {
    pub caption: Rc<Caption>,
    pub circuit: Rc<Circuit>,
    pub world: World,
    pub timeline: Rc<Timeline>,
    pub next: Next,
    /// The part of a file that the phase on show rests on.
    pub in_use: Option<InUse>,
    /// How many pods the next phase may have to read or make.
    pub pods_at_stake: usize,
}

/// What the loop acts on.
#[derive(Clone, PartialEq)]
pub enum World {
    Board(Rc<Board>),
    Room(Rc<Room>),
}

impl World {
    pub fn has_dots(&self) -> bool {
        matches!(self, World::Board(board) if board.has_dots())
    }
}

/// What Step will do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    Phase(Phase),
    /// There is work, but which of it is worth a stop is not known yet.
    Work,
    /// Skip this much time, to the next timer.
    Skip(Millis),
    Nothing,
}

impl Scene {
    pub fn of(session: &Session, viewer: &Viewer) -> Scene {
        let followed = Followed::of(session);
        let palette = Palette::of(followed.store);
        let world = match Room::on_show(&followed) {
            Some(room) => World::Room(Rc::new(room)),
            None => World::Board(Rc::new(Board::of(&followed, &palette, viewer))),
        };
        Scene {
            caption: Rc::new(narration::caption(&followed, viewer)),
            circuit: Rc::new(Circuit::of(&followed)),
            timeline: Rc::new(Timeline::of(&followed, &palette)),
            next: next_step(&followed),
            in_use: InUse::of(&followed),
            pods_at_stake: pods_at_stake(&followed),
            world,
        }
    }

    /// What to say when Step or Play is pressed in vain. The tour's captions already say what to do.
    pub fn why_nothing_moves(&self) -> Option<Caption> {
        let is_asking = self.caption.invites_deletion || self.caption.question.is_some();
        let caption = Caption { aside: vec![msg!("caption.nothing-waits")], ..Caption::clone(&self.caption) };
        (self.next == Next::Nothing && !is_asking).then_some(caption)
    }
}

fn pods_at_stake(followed: &Followed) -> usize {
    let wanted = followed.pass.and_then(|pass| pass.summary.gauge).map_or(0, |gauge| gauge.want);
    followed.store.count(kind::POD).max(usize::try_from(wanted).unwrap_or(0))
}

fn next_step(followed: &Followed) -> Next {
    let session = followed.session;
    match followed.phase {
        Some(Phase::Observe) => return Next::Phase(Phase::Diff),
        Some(Phase::Diff) => return Next::Phase(Phase::Act),
        Some(Phase::Act) | None => {}
    }
    // A pass that only brings a status up to date is folded away, but never one that the user woke.
    let is_woken_by_user =
        followed.waiting().is_some_and(|(key, wake)| wake.cause.by_user && followed.store.get(key).is_some());
    if is_woken_by_user && followed.is_on() {
        return Next::Phase(Phase::Observe);
    }
    match session.recording.wait() {
        Some(alarm) => Next::Skip(alarm.at - followed.cluster.now()),
        None if session.recording.is_at_rest() && !session.recording.is_in_the_past() => Next::Nothing,
        None => Next::Work,
    }
}
