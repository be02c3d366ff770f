//! Moving forward: Step, and the time that waiting commands need. All of it fits between two frames.

use super::{Line, Session};
use crate::{
    api::{Millis, time},
    cluster::SHORT_WAIT,
    runtime::{Alarm, Pass, Phase, What},
    shell::{Pace, Waited},
};

/// How many phases a waiting command shows at a pace that the eye can follow.
const SHOWN_STOPS: usize = 6;
/// Ends a step or a run in a cluster that never comes to rest.
const MAX_TICKS: u32 = 5_000_000;
/// A step does not go on for ever through short timers, such as those of a crashing container.
const LONGEST_STEP: Millis = 2 * time::MINUTE;

#[derive(Default)]
pub struct Motion {
    /// Steps that have been asked for and are not complete.
    steps: u32,
    /// When the step under way must end.
    deadline: Option<Millis>,
    pub(super) shown_stops: usize,
    /// Even `sim` commands show their first phases.
    pub(super) lingers: bool,
}

/// What the caller of [`Session::pump`] is to do next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pumped {
    Idle,
    /// Out of time: call again.
    Busy,
    /// Something worth seeing is on screen: call again in a moment.
    Showing,
    /// Fetch this asset first.
    Needs(&'static str),
}

impl Session {
    /// Asks for the followed controller's next phase. At rest, it skips to the next timer.
    pub fn step(&mut self) {
        self.motion.steps += 1;
    }

    /// The commands just submitted are to show nothing on the way.
    pub fn hurry(&mut self) {
        self.motion.shown_stops = SHOWN_STOPS;
    }

    /// The commands just submitted are a demonstration, to be followed by eye.
    pub fn linger(&mut self) {
        self.motion.lingers = true;
    }

    pub fn is_stepping(&self) -> bool {
        self.motion.steps > 0
    }

    pub(super) fn halt(&mut self) {
        self.motion = Motion::default();
    }

    /// Nothing can happen until a command is given or a long timer rings.
    pub fn is_at_rest(&self) -> bool {
        !self.cluster.has_work()
            && self.cluster.next_alarm().is_none_or(|alarm| alarm.at > self.cluster.now() + SHORT_WAIT)
    }

    /// The long timer that is all there is to wait for.
    pub fn wait(&self) -> Option<Alarm> {
        self.cluster.next_alarm().filter(|_| self.is_at_rest())
    }

    /// Lets part of a wait go by, so that a countdown can be watched.
    pub fn let_pass(&mut self, span: Millis) {
        match self.wait() {
            Some(alarm) if self.cluster.now() + span < alarm.at && !self.is_in_the_past() => {
                self.cluster.set_clock(self.cluster.now() + span);
                self.history.record_jump(&self.cluster);
            }
            _ => self.step(),
        }
    }

    /// Works on commands and steps for as long as `has_time` allows.
    pub fn pump(&mut self, has_time: &mut dyn FnMut() -> bool) -> Pumped {
        loop {
            let started_command = self.advance_scripts();
            if let Some(asset) = self.needed_asset() {
                return Pumped::Needs(asset);
            }
            match self.driving_script() {
                _ if started_command => {}
                Some(index) if self.drive(index) => return Pumped::Showing,
                Some(_) => {}
                None if self.motion.steps > 0 => self.step_on(),
                None => return Pumped::Idle,
            }
            if !has_time() {
                return Pumped::Busy;
            }
        }
    }

    /// Runs commands without showing anything on the way. Says whether they all came to an end.
    pub fn run_to_end(&mut self, commands: &str) -> bool {
        self.submit(commands);
        self.finish()
    }

    pub fn finish(&mut self) -> bool {
        let mut ticks = 0;
        let mut has_time = || {
            ticks += 1;
            ticks < MAX_TICKS
        };
        while self.pump(&mut has_time) == Pumped::Showing {}
        self.scripts.is_empty() && !self.is_stepping()
    }

    fn tick(&mut self, until: Millis) -> bool {
        let moved = self.cluster.tick(until);
        if moved {
            self.history.record_tick(&self.cluster);
        }
        moved
    }

    fn step_on(&mut self) {
        let is_first = self.motion.deadline.is_none();
        let moved = match self.is_in_the_past() {
            true => (is_first || !self.is_at_rest()) && self.history.replay(&mut self.cluster),
            false => self.tick(if is_first { time::END } else { self.cluster.now() + SHORT_WAIT }),
        };
        if self.is_in_the_past() {
            self.cluster.drop_idle_keys();
        }
        let deadline = *self.motion.deadline.get_or_insert(self.cluster.now() + LONGEST_STEP);
        if !moved || self.is_at_a_stop() || self.cluster.now() >= deadline {
            self.cluster.drop_idle_keys();
            self.stop();
            self.motion.steps -= 1;
            self.motion.deadline = None;
        }
    }

    fn stop(&mut self) {
        self.history.note_stop(self.cluster.moment());
        self.track_subject();
    }

    /// Gives a waiting command one tick. Says whether to linger on the result.
    fn drive(&mut self, index: usize) -> bool {
        if self.is_in_the_past() {
            self.history.cut(self.cluster.moment());
        }
        let Some(wait) = self.scripts[index].wait() else { return false };
        let (pace, horizon) = (wait.pace, wait.horizon(&self.cluster));
        if self.tick(horizon) {
            if !self.is_at_a_stop() {
                return false;
            }
            self.stop();
            self.motion.shown_stops += 1;
            return (pace == Pace::Visible || self.motion.lingers) && self.motion.shown_stops <= SHOWN_STOPS;
        }
        match self.scripts[index].wait().map(|wait| wait.run_dry(&mut self.cluster)) {
            Some(Waited::Going) => self.history.record_jump(&self.cluster),
            Some(Waited::Stuck) => {
                self.scripts[index].is_stuck = true;
                self.screen.push(Line::Remark(msg!("terminal.stuck")));
            }
            _ => self.end_stage(index),
        }
        self.stop();
        false
    }

    /// Whether the followed controller is in the middle of a pass, or has just acted in one that was worth a stop.
    pub fn is_showing_a_phase(&self) -> bool {
        self.current_pass().is_some_and(|pass| pass.phase != Phase::Act || !self.is_routine(pass))
    }

    fn is_at_a_stop(&self) -> bool {
        match self.cluster.latest_pass() {
            Some(pass) => pass.controller == self.focus.controller && !self.is_routine(pass),
            None => self
                .cluster
                .trace()
                .get(self.cluster.moment())
                .is_some_and(|entry| matches!(entry.what, What::Command(_))),
        }
    }

    /// A pass that only keeps a status up to date is folded away, unless the user woke it or it has news.
    fn is_routine(&self, pass: &Pass) -> bool {
        let is_scripted =
            self.cluster.worker(&pass.controller).is_some_and(|worker| worker.shows_every_pass());
        if pass.has_actions || pass.wake.by_user || is_scripted {
            return false;
        }
        let earlier =
            self.cluster.trace().newest_first().filter(|entry| entry.moment < self.cluster.moment());
        let mut same_key = earlier
            .filter_map(|entry| entry.pass())
            .filter(|other| other.key == pass.key && other.controller == pass.controller);
        pass.reasons.is_empty()
            || same_key.next().is_some_and(|last| !last.has_actions && last.reasons == pass.reasons)
    }
}
