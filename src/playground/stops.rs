//! Which moments are worth stopping at.

use super::Recording;
use crate::{
    api::time::MINUTE,
    cluster::SHORT_WAIT,
    controllers::name,
    runtime::{Alarm, Pass, Phase, Write},
};

impl Recording {
    /// Nothing can happen until a command is given or a long timer rings.
    pub fn is_at_rest(&self) -> bool {
        !self.cluster.has_work()
            && self.cluster.next_alarm().is_none_or(|alarm| alarm.at > self.cluster.now() + SHORT_WAIT)
    }

    /// Whether time is worth passing though nothing is waited for: requests flow, or a program loops.
    pub fn is_lively(&self) -> bool {
        let machines = self.cluster.machines();
        machines.is_under_load() || machines.has_routine_by(self.cluster.now() + MINUTE)
    }

    /// The long timer that is all there is to wait for.
    pub fn wait(&self) -> Option<Alarm> {
        let next = self.cluster.next_alarm().filter(|_| self.is_at_rest())?;
        Some(self.end_of_hold(&next).unwrap_or(next))
    }

    /// An autoscaler that holds will only measure the same again, so what is waited for is the end of its window.
    fn end_of_hold(&self, next: &Alarm) -> Option<Alarm> {
        let pass = self.cluster.trace().get(next.cause)?.pass()?;
        let end = pass.summary.scaling.as_ref()?.held_until?;
        let ends = Alarm::new(end, msg!("wait.window", object = pass.key), next.cause);
        let other = self.cluster.next_alarm_but_for(name::AUTOSCALER);
        Some(other.filter(|other| other.at < end).unwrap_or(ends))
    }

    /// Whether the followed controller is in the middle of a pass, or has just acted in one that was worth a stop.
    pub fn is_showing_a_phase(&self) -> bool {
        self.current_pass().is_some_and(|pass| pass.phase != Phase::Act || !self.is_routine(pass))
    }

    pub(super) fn stop(&mut self) {
        self.history.note_stop(self.cluster.moment());
        self.track_subject();
    }

    pub(super) fn is_at_a_stop(&self) -> bool {
        match self.cluster.latest_pass() {
            Some(pass) if pass.controller == self.focus.controller => !self.is_routine(pass),
            Some(pass) => self.is_hand_over(pass) || self.turns_the_followed_dial(pass),
            None => self.cluster.latest_command().is_some(),
        }
    }

    /// The scheduler has just placed the last of the followed controller's pods, or the last has been evicted.
    /// Without a stop of its own, that would look like the followed controller's doing.
    fn is_hand_over(&self, pass: &Pass) -> bool {
        let moves_pods = pass.controller == name::SCHEDULER || pass.controller == name::TAINT_EVICTION;
        if !moves_pods || pass.writes.is_empty() {
            return false;
        }
        let is_last = self.cluster.worker(&pass.controller).is_some_and(|worker| {
            // Its own write may have queued the same pod again.
            worker.queue.waiting().all(|(key, _)| *key == pass.key)
        });
        let owner = self
            .cluster
            .store()
            .get(&pass.key)
            .and_then(|pod| Some(pod.controller()?.key_in(&pod.key().namespace)));
        let in_charge = owner.and_then(|owner| self.cluster.in_charge_of(&owner));
        is_last && in_charge.is_some_and(|worker| worker.name == self.focus.controller)
    }

    /// The same goes for an autoscaler, or the dial would seem to turn by itself.
    fn turns_the_followed_dial(&self, pass: &Pass) -> bool {
        let is_followed = |write: &Write| {
            self.cluster.in_charge_of(&write.key).is_some_and(|worker| worker.name == self.focus.controller)
        };
        pass.controller == name::AUTOSCALER && pass.writes.iter().any(is_followed)
    }

    /// A pass that only keeps a status up to date is folded away, unless the user woke it or it has news.
    fn is_routine(&self, pass: &Pass) -> bool {
        let is_scripted =
            self.cluster.worker(&pass.controller).is_some_and(|worker| worker.shows_every_pass());
        if pass.has_actions || pass.wake.cause.by_user || is_scripted {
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
