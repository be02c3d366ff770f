//! How busy a server has lately been with the requests of programs.

use serde::{Deserialize, Serialize};

use crate::api::{Millis, time::SECOND};

/// The metrics server reports the average over this long.
pub const METRICS_WINDOW: Millis = 15 * SECOND;

/// Counts the requests that programs make of a server, a window at a time.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Hits {
    window: u32,
    in_it: u32,
    in_the_one_before: u32,
}

impl Hits {
    fn at(self, now: Millis) -> Hits {
        let window = (now / METRICS_WINDOW) as u32;
        match window.saturating_sub(self.window) {
            0 => self,
            1 => Hits { window, in_it: 0, in_the_one_before: self.in_it },
            _ => Hits { window, ..Hits::default() },
        }
    }

    /// Requests a second, over the last whole window.
    pub fn rate(self, now: Millis) -> f64 {
        f64::from(self.at(now).in_the_one_before) / (METRICS_WINDOW / SECOND) as f64
    }

    pub fn count_one(&mut self, now: Millis) {
        *self = self.at(now);
        self.in_it = self.in_it.saturating_add(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_are_reported_for_one_window_after_their_own() {
        let mut hits = Hits::default();
        [1, 2, 14].into_iter().for_each(|second| hits.count_one(second * SECOND));
        assert_eq!([14, 15, 29, 30].map(|second| hits.at(second * SECOND).in_the_one_before), [0, 3, 3, 0]);
    }
}
