//! What keeps an autoscaler from doing all that the formula says: the stabilisation window, and the limits.

use crate::api::{
    Autoscaler, Direction, Json, Millis, ScalingRules,
    time::{HOUR, MINUTE},
};

const SCALE_DOWN_WINDOW: Millis = 5 * MINUTE;
/// No window or period may be longer.
const LONGEST_MEMORY: Millis = HOUR;

/// The controller keeps this in memory. After a restart, the window starts over.
#[derive(Clone, Default)]
pub struct History {
    /// When the formula last gave each number of replicas, oldest first.
    proposals: Vec<(Millis, i64)>,
    /// When it scaled, and by how many.
    changes: Vec<(Millis, i64)>,
}

/// The reasons of the ScalingLimited condition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Restraint {
    TooManyReplicas,
    TooFewReplicas,
    ScaleUpLimit,
    ScaleDownLimit,
}

fn window(autoscaler: &Autoscaler, direction: Direction) -> Millis {
    let usual = if direction == Direction::Down { SCALE_DOWN_WINDOW } else { 0 };
    autoscaler.rules(direction).and_then(ScalingRules::window).unwrap_or(usual)
}

impl History {
    pub fn recall(memory: &Json, now: Millis) -> History {
        let pair = |memory: &Json| (memory.get("at").count(), memory.get("replicas").count());
        let recent = |field| {
            memory.get(field).items().iter().map(pair).filter(|(at, _)| *at > now - LONGEST_MEMORY).collect()
        };
        History { proposals: recent("proposals"), changes: recent("changes") }
    }

    pub fn to_memory(&self) -> Json {
        let listed = |pairs: &[(Millis, i64)]| {
            pairs.iter().map(|(at, n)| obj! {"at": *at, "replicas": *n}).collect::<Json>()
        };
        obj! {"proposals": listed(&self.proposals), "changes": listed(&self.changes)}
    }

    /// What it finds when it starts counts as a proposal. So a new autoscaler, too, waits before it scales down.
    pub fn start_with(&mut self, replicas: i64, now: Millis) {
        if self.proposals.is_empty() {
            self.note_proposal(replicas, now);
        }
    }

    pub fn note_proposal(&mut self, replicas: i64, now: Millis) {
        self.proposals.retain(|(_, earlier)| *earlier != replicas);
        self.proposals.push((now, replicas));
    }

    pub fn note_change(&mut self, by: i64, now: Millis) {
        self.changes.push((now, by));
    }

    /// It scales down only as far as the highest proposal in the window, and up only as far as the lowest.
    pub fn stabilise(&self, autoscaler: &Autoscaler, replicas: i64, proposed: i64, now: Millis) -> i64 {
        let within = |direction| {
            let start = now - window(autoscaler, direction);
            self.proposals.iter().filter(move |(at, _)| *at > start).map(|(_, replicas)| *replicas)
        };
        let highest = within(Direction::Down).fold(proposed, i64::max);
        match autoscaler.rules(Direction::Up) {
            None => highest,
            Some(_) => replicas.clamp(within(Direction::Up).fold(proposed, i64::min), highest),
        }
    }

    /// When the last proposal that keeps the replicas from going this way leaves the window.
    pub fn held_until(&self, autoscaler: &Autoscaler, replicas: i64, direction: Direction) -> Option<Millis> {
        let holds = |proposed: i64| {
            if direction == Direction::Down { proposed >= replicas } else { proposed <= replicas }
        };
        let (last, _) = self.proposals.iter().rfind(|(_, proposed)| holds(*proposed))?;
        Some(last + window(autoscaler, direction))
    }

    /// As far towards `wanted` as the bounds and the rates allow, and the limit that it ran into.
    pub fn limit(
        &self,
        autoscaler: &Autoscaler,
        replicas: i64,
        wanted: i64,
        now: Millis,
    ) -> (i64, Option<Restraint>) {
        let reach =
            |direction| autoscaler.rules(direction).map(|rules| self.reach(rules, direction, replicas, now));
        let most = reach(Direction::Up).unwrap_or((2 * replicas).max(4)).max(replicas);
        let fewest = reach(Direction::Down).unwrap_or(0).min(replicas);
        let (min, max) = (autoscaler.min_replicas(), autoscaler.max_replicas());
        match wanted {
            _ if wanted > most && most < max => (most, Some(Restraint::ScaleUpLimit)),
            _ if wanted > max => (max, Some(Restraint::TooManyReplicas)),
            _ if wanted < fewest && fewest > min => (fewest, Some(Restraint::ScaleDownLimit)),
            _ if wanted < min => (min, Some(Restraint::TooFewReplicas)),
            _ => (wanted, None),
        }
    }

    /// How far the policies let it go. Each measures from what there was when its period began.
    fn reach(&self, rules: ScalingRules, direction: Direction, replicas: i64, now: Millis) -> i64 {
        let sign = if direction == Direction::Up { 1 } else { -1 };
        let steps = rules.policies().map(|policy| {
            let since: i64 =
                self.changes.iter().filter(|(at, _)| *at > now - policy.period).map(|(_, by)| by).sum();
            let start = (replicas - since).clamp(0, i32::MAX.into());
            let step = if policy.is_percent { (start * policy.value + 99) / 100 } else { policy.value };
            sign * start + step
        });
        let furthest = match rules.select_policy() {
            "Disabled" => None,
            "Min" => steps.min(),
            _ => steps.max(),
        };
        furthest.map_or(replicas, |furthest| sign * furthest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Object;

    fn autoscaler(behavior: &str) -> Autoscaler {
        let spec = obj! {"minReplicas": 1, "maxReplicas": 50, "behavior": Json::parse(behavior).unwrap()};
        Autoscaler(Object::new(obj! {"spec": spec}))
    }

    #[test]
    fn it_stays_at_the_highest_proposal_of_the_last_five_minutes() {
        let (plain, mut history) = (autoscaler("null"), History::default());
        history.note_proposal(8, 0);
        history.note_proposal(5, MINUTE);
        let after = |minutes| history.stabilise(&plain, 8, 1, minutes * MINUTE);
        assert_eq!([4, 5, 6].map(after), [8, 5, 1]);
        assert_eq!(history.held_until(&plain, 8, Direction::Down), Some(5 * MINUTE));
    }

    #[test]
    fn a_policy_counts_what_was_done_in_its_period() {
        let slow = autoscaler(
            r#"{"scaleDown": {"policies": [{"type": "Percent", "value": 25, "periodSeconds": 60}]}}"#,
        );
        let mut history = History::default();
        assert_eq!(history.limit(&slow, 10, 1, 0), (7, Some(Restraint::ScaleDownLimit)));
        history.note_change(-3, 0);
        assert_eq!([MINUTE - 1, MINUTE].map(|now| history.limit(&slow, 7, 1, now).0), [7, 5]);
    }
}
