//! Moving forward at a pace that the eye can follow: Step, and the phases that a waiting command shows.

use super::Recording;
use crate::{
    api::{Millis, time},
    cluster::Move,
    command::Pace,
};

/// How many phases a waiting command shows at a pace that the eye can follow.
const SHOWN_STOPS: usize = 6;
/// A step does not go on for ever through short timers, such as those of a crashing container.
const LONGEST_STEP: Millis = 2 * time::MINUTE;

/// How many moments of containers' routine Play gets through at a time.
const MAX_ROUNDS: usize = 100;

#[derive(Default)]
pub struct Player {
    /// Steps that have been asked for and are not complete.
    steps: u32,
    /// When the step under way must end.
    deadline: Option<Millis>,
    /// The timer that it skips to, if it began at rest.
    target: Millis,
    shown_stops: usize,
    /// Even `sim` commands show their first phases.
    lingers: bool,
}

impl Player {
    /// Asks for the followed controller's next phase. At rest, it skips to the next timer.
    pub fn step(&mut self) {
        self.steps += 1;
    }

    pub fn is_stepping(&self) -> bool {
        self.steps > 0
    }

    /// The commands just submitted are to show nothing on the way.
    pub fn hurry(&mut self) {
        self.shown_stops = SHOWN_STOPS;
    }

    /// The commands just submitted are a demonstration, to be followed by eye.
    pub fn linger(&mut self) {
        self.lingers = true;
    }

    /// New commands go at the usual pace.
    pub(super) fn reset_pace(&mut self) {
        (self.shown_stops, self.lingers) = (0, false);
    }

    /// A waiting command has moved the cluster on. Says whether to linger on the result.
    pub(super) fn shows(&mut self, recording: &mut Recording, pace: Pace) -> bool {
        if !recording.is_at_a_stop() {
            return false;
        }
        recording.stop();
        self.shown_stops += 1;
        (pace == Pace::Visible || self.lingers) && self.shown_stops <= SHOWN_STOPS
    }

    /// Lets part of a wait go by, so that a countdown can be watched.
    pub(super) fn let_pass(&mut self, recording: &mut Recording, span: Millis) {
        let until = recording.cluster.now() + span;
        match recording.next_move() {
            Some(Move::Jump(_)) => {
                recording.replay();
            }
            None if recording.wait().map_or(recording.is_at_rest(), |alarm| until < alarm.at) => {
                // Programs go round their loops on the way, and one may give a controller something to do.
                let has_arrived = (0..MAX_ROUNDS).any(|_| !recording.is_at_rest() || !recording.tick(until));
                if has_arrived && recording.is_at_rest() {
                    recording.jump(until);
                }
            }
            _ => self.step(),
        }
    }

    /// Takes the step under way one moment further.
    pub(super) fn step_on(&mut self, recording: &mut Recording) {
        let is_first = self.deadline.is_none();
        if is_first {
            let next = || recording.wait().map(|alarm| alarm.at).or(recording.cluster.next_due());
            self.target = recording.is_at_rest().then(next).flatten().unwrap_or(0);
        }
        let is_on_its_way = is_first || recording.cluster.now() < self.target;
        let moved = match recording.next_move() {
            // Play counts a wait down second by second. A step skips all of that, to what was waited for.
            Some(Move::Jump(_)) if is_first => {
                recording.replay();
                return;
            }
            Some(_) => (is_on_its_way || !recording.is_at_rest()) && recording.replay(),
            None => recording.tick(if is_on_its_way { time::END } else { recording.cluster.short_horizon() }),
        };
        let now = recording.cluster.now();
        let deadline = *self.deadline.get_or_insert(now.max(self.target) + LONGEST_STEP);
        if !moved || recording.is_at_a_stop() || now >= deadline {
            recording.cluster.drop_idle_keys();
            recording.stop();
            self.steps -= 1;
            self.deadline = None;
        }
    }
}
