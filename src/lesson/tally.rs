//! The readings of one try at a part: first of its goals, and once those are met, of what the verdict rests on.

use serde::{Deserialize, Serialize};

use super::{
    format::Step,
    probe::{Probe, Since},
};
use crate::{
    api::{Millis, Text},
    playground::Session,
};

/// The look ahead is made between two frames, so it is short, and shorter still in a large cluster.
const MAX_TURNS_AHEAD: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    since: Since,
    /// What each goal's probe last read. That of a broken rule stays at what broke it.
    pub readings: Vec<String>,
    /// The goals have all held at once. It stays so, whatever becomes of the cluster.
    pub is_met: bool,
    /// The time at which a rule was first broken. No rewind mends that: the part has to be tried again.
    pub broken_at: Option<Millis>,
    pub(super) evidence: Option<Evidence>,
    /// The session as it was when the rules, and the other probes, were last read.
    #[serde(skip)]
    rules_read_at: Option<Stamp>,
    #[serde(skip)]
    read_at: Option<Stamp>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Evidence {
    /// Of [`Step::evidence`].
    pub readings: Vec<String>,
    /// Those that have changed the cluster during the try.
    pub commands: Vec<Text>,
    pub is_at_rest: bool,
    /// The moment at which the cluster first came to rest. Probes of the past stop counting there.
    closed_at: Option<u64>,
    /// The readings are as written, and will still be once the controllers have done what they have in hand.
    pub is_borne_out: bool,
    /// When the readings were taken.
    pub time: Millis,
    moment: u64,
    /// They were borne out then, and nothing but time has changed the cluster since.
    pub is_dated: bool,
}

/// Changes whenever a probe's reading might.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    moment: u64,
    changes: u64,
    lines: usize,
    is_busy: bool,
}

impl Stamp {
    /// Says whether it has changed.
    fn renew(stamp: &mut Option<Stamp>, session: &Session) -> bool {
        let now = Stamp {
            moment: session.cluster().moment(),
            changes: session.recording.changes(),
            lines: session.terminal.screen.written(),
            is_busy: session.is_busy(),
        };
        stamp.replace(now) != Some(now)
    }
}

impl Tally {
    pub fn begin(step: &Step, session: &Session) -> Tally {
        let since = Since::now(session);
        Tally {
            since,
            readings: step.goals.iter().map(|goal| goal.probe.measure(session, since)).collect(),
            is_met: false,
            broken_at: None,
            evidence: None,
            rules_read_at: None,
            read_at: None,
        }
    }

    /// Makes one from a save fit the step and the cluster, either of which may have changed since.
    pub fn restored(mut self, step: &Step, session: &Session) -> Tally {
        let cluster = session.cluster();
        self.since = self.since.no_later_than(cluster);
        if self.readings.len() != step.goals.len() {
            self.readings = step.goals.iter().map(|goal| goal.probe.measure(session, self.since)).collect();
        }
        self.evidence.take_if(|evidence| {
            evidence.readings.len() != step.evidence().count() || evidence.moment > cluster.moment()
        });
        self
    }

    pub fn commands(&self, session: &Session) -> Vec<Text> {
        self.since.commands(session.cluster())
    }

    /// To be called after every turn, since a rule may be broken for a single moment.
    pub fn watch_rules(&mut self, step: &Step, session: &Session) {
        if self.is_met || !Stamp::renew(&mut self.rules_read_at, session) {
            return;
        }
        for (rule, reading) in step.goals.iter().zip(&mut self.readings).filter(|(goal, _)| goal.is_rule()) {
            if rule.accepts(reading) {
                *reading = rule.probe.measure(session, self.since);
            }
            if !rule.accepts(reading) {
                self.broken_at.get_or_insert(session.cluster().now());
            }
        }
    }

    /// Goals are met only between commands and steps, so that the speed of the computer has no say in it.
    pub fn judge(&mut self, step: &Step, session: &Session) {
        if !self.is_met && !session.is_busy() {
            self.read(step, session);
            self.is_met = step.goals_hold(&self.readings);
            self.read_at.take_if(|_| self.is_met);
        }
    }

    /// Brings the readings up to date. Once the goals are met, a look at the past leaves them as they were last.
    pub fn read(&mut self, step: &Step, session: &Session) {
        let is_looking_back = session.recording.is_in_the_past();
        if self.evidence.is_some() && is_looking_back || !Stamp::renew(&mut self.read_at, session) {
            return;
        }
        let (readings_before, before) = (self.readings.clone(), self.evidence.take());
        let is_closed = before.as_ref().is_some_and(|evidence| evidence.closed_at.is_some());
        let since = self.since;
        let renew = |probe: &Probe, reading: &mut String| {
            if !is_closed || !probe.is_of_the_past() {
                *reading = probe.measure(session, since);
            }
        };
        for (goal, reading) in step.goals.iter().zip(&mut self.readings).filter(|(goal, _)| !goal.is_rule()) {
            renew(&goal.probe, reading);
        }
        if !self.is_met {
            return;
        }

        let cluster = session.cluster();
        let mut evidence = before.clone().unwrap_or_default();
        evidence.readings.resize(step.evidence().count(), String::new());
        step.evidence().zip(&mut evidence.readings).for_each(|(probe, reading)| renew(probe, reading));
        evidence.commands = since.commands(cluster);
        evidence.is_at_rest = session.recording.is_at_rest() && !session.is_busy();
        evidence.is_borne_out = step.is_borne_out_by(&self.readings, &evidence.readings)
            && (evidence.is_at_rest || self.will_last(step, session, &evidence.readings));
        (evidence.time, evidence.moment, evidence.is_dated) = (cluster.now(), cluster.moment(), false);
        if evidence.is_at_rest && !is_looking_back {
            evidence.closed_at.get_or_insert(cluster.moment());
        }

        // A CronJob goes on making Jobs after the part is over, and that is not the learner's doing.
        let is_left_alone = |before: &Evidence| {
            let mut later = cluster.trace().newest_first().take_while(|entry| entry.moment > before.moment);
            later.all(|entry| entry.pass().is_some())
        };
        match before.filter(|before| is_closed && before.is_borne_out && is_left_alone(before)) {
            Some(before) if !evidence.is_borne_out => {
                (self.readings, self.evidence) =
                    (readings_before, Some(Evidence { is_dated: true, ..before }));
            }
            _ => self.evidence = Some(evidence),
        }
    }

    /// Six pods may be there only until the controller deletes three, so a copy of the cluster is let come to rest.
    fn will_last(&self, step: &Step, session: &Session, evidence: &[String]) -> bool {
        let mut ahead = Session::open(session.save());
        ahead.submit("sim settle");
        let mut turns = 0..MAX_TURNS_AHEAD / (1 + session.cluster().store().size() / 100);
        ahead.pump(&mut || turns.next().is_some());
        let read_ahead = |probe: &Probe, now: &String| match probe.is_of_the_past() {
            true => now.clone(),
            false => probe.measure(&ahead, self.since),
        };
        let goals = step.goals.iter().zip(&self.readings);
        let goals: Vec<String> = goals
            .map(|(goal, now)| if goal.is_rule() { now.clone() } else { read_ahead(&goal.probe, now) })
            .collect();
        let evidence: Vec<String> =
            step.evidence().zip(evidence).map(|(probe, now)| read_ahead(probe, now)).collect();
        step.is_borne_out_by(&goals, &evidence)
    }

    /// The history that the evidence was of has been replaced by another.
    pub fn drop_evidence(&mut self) {
        (self.evidence, self.read_at) = (None, None);
    }
}
