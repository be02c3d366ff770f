//! After a pod has failed, a Job waits before it makes the next: 10 s, doubling up to 10 minutes.

use crate::api::{
    Json, Millis,
    time::{MINUTE, SECOND},
};

const FIRST_DELAY: Millis = 10 * SECOND;
const LONGEST_DELAY: Millis = 10 * MINUTE;

/// After this many failures in a row.
pub fn delay(failures: i64) -> Millis {
    (FIRST_DELAY << (failures - 1).clamp(0, 10)).min(LONGEST_DELAY)
}

/// The controller keeps this in memory, since the pods that it rests on may be deleted.
pub struct BackOff {
    /// Failures since the last success.
    pub streak: i64,
    last_failure: Millis,
    /// The Job's totals when it last looked.
    succeeded: i64,
    failed: i64,
}

impl BackOff {
    /// With nothing remembered, the failures that the status has already counted are forgiven.
    pub fn recall(memory: &Json, counted_failures: i64) -> BackOff {
        BackOff {
            streak: memory.get("streak").count(),
            last_failure: memory.get("since").count(),
            succeeded: memory.get("succeeded").count(),
            failed: memory.get("failed").int().unwrap_or(counted_failures),
        }
    }

    pub fn to_memory(&self) -> Json {
        obj! {"succeeded": self.succeeded, "failed": self.failed, "streak": self.streak, "since": self.last_failure}
    }

    /// Takes in the Job's totals as they are now.
    pub fn updated(mut self, succeeded: i64, failed: i64, now: Millis) -> BackOff {
        if succeeded > self.succeeded {
            self.streak = 0;
        }
        if failed > self.failed {
            self.streak = self.streak.saturating_add(failed - self.failed);
            self.last_failure = now;
        }
        BackOff { succeeded, failed, ..self }
    }

    /// A failure that a policy ignores is in no total, but is waited after like any other.
    pub fn with_ignored(self, count: usize, now: Millis) -> BackOff {
        if count == 0 {
            return self;
        }
        BackOff { streak: self.streak.saturating_add(count as i64), last_failure: now, ..self }
    }

    /// When the next pod may be made, if that is not yet.
    pub fn ends_after(&self, now: Millis) -> Option<Millis> {
        Some(self.last_failure.saturating_add(delay(self.streak))).filter(|end| self.streak > 0 && *end > now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_delay_doubles_with_each_failure_and_a_success_ends_it() {
        let after =
            |memory: &Json, succeeded, failed| BackOff::recall(memory, 0).updated(succeeded, failed, 0);
        let delays = [1, 2, 3, 9].map(|failed| after(Json::NULL, 0, failed).ends_after(0));
        assert_eq!(delays, [10 * SECOND, 20 * SECOND, 40 * SECOND, LONGEST_DELAY].map(Some));

        let memory = after(Json::NULL, 0, 3).to_memory();
        assert_eq!(after(&memory, 1, 3).ends_after(0), None);
        assert_eq!(after(&memory, 1, 4).ends_after(0), Some(FIRST_DELAY));
    }
}
