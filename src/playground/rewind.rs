//! Moving about in the history, and what becomes of the recorded future when something else happens instead.

use super::{
    Recording,
    branch::{Branch, Switch},
};
use crate::{api::Text, command::Timeline};

impl Recording {
    pub(super) fn seek(&mut self, moment: u64) {
        self.cluster = self.history.at(moment);
        self.follow_as_recorded();
        self.track_subject();
    }

    /// Makes a run on a copy the recorded future, to be stepped through. Says no if the cluster has moved on since.
    pub(super) fn open_as_future(&mut self, Timeline { start, followed, moments, ending }: Timeline) -> bool {
        if self.cluster.moment() != start {
            return false;
        }
        self.follow(&followed, None);
        self.stop();
        for (how, cluster) in moments {
            self.cluster = cluster;
            self.record(how);
            if self.is_at_a_stop() {
                self.stop();
            }
        }
        self.ending = Some((self.cluster.moment(), ending));
        self.seek(start);
        self.follow(&followed, None);
        true
    }

    /// What there is to see, if such a run's last moment is on show.
    pub fn ending_on_show(&self) -> Option<&Text> {
        self.ending.as_ref().filter(|(moment, _)| *moment == self.cluster.moment()).map(|(_, ending)| ending)
    }

    /// Makes that moment the last one and the one on show. The followed controller stays.
    pub(super) fn end_at(&mut self, moment: u64) {
        if self.cluster.moment() != moment {
            self.cluster = self.history.at(moment);
        }
        self.cluster.drop_idle_keys();
        self.history.cut(self.cluster.moment());
        self.history.note_focus(&self.focus);
        self.other_branch = None;
        self.is_following_by_choice = false;
    }

    /// How often the history has changed.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    pub fn possible_switch(&self) -> Option<Switch> {
        self.other_branch.as_ref().map(|branch| match branch {
            Branch { commands_since: 1.., .. } => Switch::Restore,
            Branch { is_undone: true, .. } => Switch::Redo,
            _ => Switch::Undo,
        })
    }

    /// Trades this line of history for the one that it replaced, so that neither is lost.
    pub(super) fn switch_branch(&mut self) {
        let Some(other) = self.other_branch.take() else { return };
        self.other_branch = Some(Branch {
            history: std::mem::replace(&mut self.history, other.history),
            journal: std::mem::replace(&mut self.journal, other.journal),
            moment: self.cluster.moment(),
            is_undone: !other.is_undone,
            commands_since: 0,
        });
        self.changes += 1;
        (self.causes, self.ending) = (None, None);
        self.seek(other.moment);
    }
}
