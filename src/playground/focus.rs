//! Which controller Step follows. It never changes the order in which things happen.

use super::{Recording, history::Focus};
use crate::{
    api::{Key, Text},
    controllers::name,
};

impl Recording {
    pub fn followed(&self) -> &Text {
        &self.focus.controller
    }

    /// The object that was last on the dial.
    pub fn subject(&self) -> Option<&Key> {
        self.focus.subject.as_ref()
    }

    pub fn follow(&mut self, controller: &Text, subject: Option<Key>) {
        self.focus = Focus { controller: controller.clone(), subject, is_pinned: true };
        self.is_following_by_choice = self.is_in_the_past();
    }

    /// Lets the next command move the focus again.
    pub fn unpin(&mut self) {
        self.focus.is_pinned = false;
    }

    /// A replay follows whichever controller was followed then, unless the user has chosen to watch another.
    pub(super) fn follow_as_recorded(&mut self) {
        let was_removed = self.cluster.worker(&self.focus.controller).is_none();
        if !self.is_following_by_choice || was_removed {
            self.focus = self.history.focus_at(self.cluster.moment()).clone();
        }
        self.is_following_by_choice &= self.is_in_the_past();
    }

    pub(super) fn track_subject(&mut self) {
        if let Some(pass) = self.cluster.latest_pass().filter(|pass| pass.controller == self.focus.controller)
        {
            self.focus.subject = Some(pass.key.clone());
        }
    }

    /// After a command, turns to a controller whose setpoint or pods it touched.
    pub(super) fn follow_the_action(&mut self) {
        let (cluster, focus) = (&self.cluster, &self.focus);
        let created = cluster.trace().get(cluster.moment()).map_or(&[][..], |entry| &entry.created);
        let mut woken: Vec<(&Text, &Key)> = Vec::new();
        for worker in cluster.workers() {
            let own = worker
                .queue
                .waiting()
                .filter(|(key, wake)| wake.cause.by_user && worker.holds_setpoint_of(key));
            woken.extend(own.map(|(key, _)| (&worker.name, key)));
        }
        // A budget only keeps count. What is worth watching is the workload that it guards.
        woken.retain(|(name, _)| **name != name::DISRUPTION || **name == focus.controller);
        let new = woken.iter().find(|(_, key)| created.contains(key));
        let same = || woken.iter().find(|(name, _)| **name == focus.controller);
        if let Some((name, key)) = new.or_else(same).or(woken.first().filter(|_| !focus.is_pinned)) {
            self.focus = Focus {
                controller: (*name).clone(),
                subject: Some((*key).clone()),
                is_pinned: focus.is_pinned && new.is_none(),
            };
        } else if cluster.worker(&focus.controller).is_none() {
            self.focus = Focus { controller: Text::Fixed(name::RC), subject: None, is_pinned: false };
        }
    }
}
