//! Gives the engine its share of each frame, and presses Step while the page plays.

use gloo_timers::callback::Timeout;

use crate::{
    lesson::Move,
    playground::{Input, Pumped, Session},
    tab::{Tab, Work},
    web::{
        action::{TimeAction, after},
        dom, host,
    },
};

/// As they are labelled, with the milliseconds from one step to the next.
pub const SPEEDS: [(&str, u32); 5] = [("½×", 2000), ("1×", 1000), ("2×", 500), ("5×", 200), ("30×", 33)];
const USUAL_SPEED: usize = 1;
/// Steps that follow each other faster than this leave no time for motion.
const SHORTEST_STEP_WITH_MOTION: u32 = 500;
/// How long the engine may run before input is heard.
const SLICE_MILLISECONDS: f64 = 15.0;
/// The slice after a press is shorter, because the press's first frame waits for it.
const SLICE_AFTER_PRESS: f64 = 8.0;
/// A phase is never interrupted. With more pods than this, a single one may outlast that slice.
const MOST_PODS_FOR_A_QUICK_PHASE: usize = 60;
/// Work that ends sooner is not drawn halfway, and keeps its motion.
const LONGEST_WORK_WITH_MOTION: f64 = 150.0;
/// How long a waiting command shows each of its first phases.
const LINGER_MILLISECONDS: u32 = 500;
/// While the engine is busy, it gets this many times as long as drawing takes.
const WORK_PER_DRAWING: f64 = 5.0;

/// What the first frame after a press can show.
#[derive(Clone, Copy, PartialEq)]
pub enum FirstFrame {
    Result,
    /// The last scene, with the step under way. The engine goes on once that is painted.
    SettingOut,
}

pub struct Player {
    pub is_playing: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    timer: Option<Timeout>,
    /// The timer is for the engine to go on, and nothing else is to hurry it.
    is_lingering: bool,
    was_just_pressed: bool,
    first_frame: Option<FirstFrame>,
    is_waiting_for_paint: bool,
    /// Since when the engine has been running out of time, and going on at once.
    busy_since: Option<f64>,
    drawing_began: f64,
    next_drawing: f64,
}

impl Default for Player {
    fn default() -> Player {
        Player {
            is_playing: false,
            speed: USUAL_SPEED,
            timer: None,
            is_lingering: false,
            was_just_pressed: false,
            first_frame: None,
            is_waiting_for_paint: false,
            busy_since: None,
            drawing_began: 0.0,
            next_drawing: 0.0,
        }
    }
}

impl Player {
    pub fn reduce(&mut self, action: TimeAction, work: &mut Work) {
        let session = work.session();
        match action {
            TimeAction::Step => self.by_hand(Input::Step, work),
            TimeAction::Back => self.by_hand(Input::back(session), work),
            TimeAction::Forward => self.by_hand(Input::forward(session), work),
            TimeAction::SeekMoment(moment) => self.by_hand(Input::seek(session, moment), work),
            TimeAction::SeekStep(step) => {
                self.by_hand(Input::Seek(session.recording.history().moment_of_step(step)), work)
            }
            TimeAction::SwitchBranch => self.by_hand(Input::SwitchBranch, work),
            TimeAction::Interrupt => self.by_hand(Input::CtrlC, work),
            TimeAction::SkipWait => work.perform(Input::Step),
            TimeAction::TogglePlay => {
                self.is_playing = !self.is_playing;
                self.timer = Some(after(0, TimeAction::Tick));
            }
            TimeAction::Speed(index) => self.speed = index.min(SPEEDS.len() - 1),
            TimeAction::Tick => self.tick(work),
            TimeAction::Painted => self.is_waiting_for_paint = false,
        }
    }

    /// A press stops Play, and never waits for the motion of the press before it.
    pub fn by_hand(&mut self, what: impl Into<Move>, work: &mut Work) {
        self.pause();
        self.was_just_pressed = true;
        host::finish_motion();
        work.perform(what);
    }

    /// Stops Play. Work that is under way goes on, or it would wait for the user's next action.
    pub fn pause(&mut self) {
        self.timer = (self.is_working() || self.is_lingering).then(|| after(0, TimeAction::Tick));
        (self.is_playing, self.is_lingering) = (false, false);
        (self.first_frame, self.is_waiting_for_paint) = (None, false);
    }

    /// Pauses, but has the engine look for work without waiting for the next action.
    pub fn go_on_at_once(&mut self) {
        self.pause();
        self.timer = Some(after(0, TimeAction::Tick));
    }

    fn interval(&self) -> u32 {
        SPEEDS[self.speed].1
    }

    pub fn is_working(&self) -> bool {
        self.busy_since.is_some()
    }

    fn has_worked_long(&self) -> bool {
        self.busy_since.is_some_and(|since| dom::milliseconds() - since > LONGEST_WORK_WITH_MOTION)
    }

    pub fn is_too_fast_for_motion(&self) -> bool {
        self.has_worked_long() || self.is_playing && self.interval() < SHORTEST_STEP_WITH_MOTION
    }

    fn tick(&mut self, work: &mut Work) {
        let session = work.session();
        let was_lingering = std::mem::take(&mut self.is_lingering);
        self.timer = None;
        if self.is_playing && !was_lingering && !session.player.is_stepping() && can_move(session) {
            work.perform(Input::Play);
        }
    }

    /// Runs the engine for a slice of time, and sets the timer for whatever comes next.
    pub fn drive(&mut self, tab: &mut Tab, pods_at_stake: usize) {
        if self.is_lingering || self.is_waiting_for_paint {
            return;
        }
        let start = dom::milliseconds();
        let is_press = std::mem::take(&mut self.was_just_pressed);
        let is_pressed_step = |tab: &Tab| is_press && tab.work.session().player.is_stepping();
        let pumped = if is_pressed_step(tab) && pods_at_stake > MOST_PODS_FOR_A_QUICK_PHASE {
            Pumped::Busy
        } else {
            let slice = if is_press { SLICE_AFTER_PRESS } else { SLICE_MILLISECONDS };
            tab.pump(&mut || dom::milliseconds() < start + slice)
        };
        self.busy_since = (pumped == Pumped::Busy).then(|| self.busy_since.unwrap_or(start));
        if is_pressed_step(tab) && pumped == Pumped::Busy {
            (self.first_frame, self.is_waiting_for_paint) = (Some(FirstFrame::SettingOut), true);
            return;
        }
        if is_press {
            self.first_frame = Some(FirstFrame::Result);
        }
        let pause = match pumped {
            Pumped::Busy => 0,
            Pumped::Showing => LINGER_MILLISECONDS.min(self.interval()),
            Pumped::Idle => {
                if self.is_playing && self.timer.is_none() && can_move(tab.work.session()) {
                    self.timer = Some(after(self.interval(), TimeAction::Tick));
                }
                return;
            }
        };
        self.timer = Some(after(pause, TimeAction::Tick));
        self.is_lingering = true;
    }

    /// Drawing a large cluster after every slice would take longer than the work itself.
    pub fn is_worth_drawing(&self) -> bool {
        !self.is_working() || self.has_worked_long() && dom::milliseconds() >= self.next_drawing
    }

    /// None unless the drawing that is about to begin is the first since a press.
    pub fn take_first_frame(&mut self) -> Option<FirstFrame> {
        self.first_frame.take()
    }

    pub fn note_drawing_begun(&mut self) {
        self.drawing_began = dom::milliseconds();
    }

    pub fn note_drawing_done(&mut self) {
        let now = dom::milliseconds();
        self.next_drawing = now + (now - self.drawing_began) * WORK_PER_DRAWING;
    }
}

fn can_move(session: &Session) -> bool {
    !session.recording.is_at_rest()
        || session.recording.wait().is_some()
        || session.recording.is_lively()
        || session.recording.is_in_the_past()
}
