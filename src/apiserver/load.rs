//! What the unfinished pods of one node add up to. The store keeps it, so that placing a pod adds up nothing.

use crate::api::{Map, Pod, Requests, Text};

#[derive(Clone, Default)]
pub struct Load {
    pub pods: i64,
    pub requests: Requests,
    /// The same, by [`Pod::assumed_requests`].
    pub assumed: Requests,
    /// How many of them have each priority.
    priorities: Map<i64, i64>,
    /// How many of them each controller owns, by its UID.
    siblings: Map<Text, i64>,
    /// A bit for each last number of an IP that is in use.
    hosts: [u64; 4],
}

impl Load {
    pub fn siblings_of(&self, pod: &Pod) -> i64 {
        pod.controller_uid().and_then(|uid| self.siblings.get(uid)).copied().unwrap_or(0)
    }

    pub fn has_pod_below(&self, priority: i64) -> bool {
        let has_plain_pods = self.priorities.values().sum::<i64>() < self.pods;
        has_plain_pods && priority > 0
            || self.priorities.first().is_some_and(|(lowest, _)| *lowest < priority)
    }

    pub fn has_host(&self, number: u8) -> bool {
        self.hosts[usize::from(number / 64)] >> (number % 64) & 1 == 1
    }

    /// `sign` is 1 for a pod that comes, and -1 for one that goes.
    pub(super) fn add(&mut self, pod: &Pod, sign: i64) {
        self.toggle_host(pod);
        let requests = pod.requests();
        self.pods += sign;
        self.requests.add(requests, sign);
        self.assumed.add(pod.assumed_requests(requests), sign);
        let priority = pod.priority();
        // Nearly all have none, and those are what is left over.
        if priority != 0 {
            count(&mut self.priorities, &priority, sign);
        }
        if let Some(uid) = pod.controller_uid() {
            count(&mut self.siblings, uid, sign);
        }
    }

    pub(super) fn toggle_host(&mut self, pod: &Pod) {
        if let Some(number) = pod.host_number() {
            self.hosts[usize::from(number / 64)] ^= 1 << (number % 64);
        }
    }
}

/// A key whose count comes to nothing is dropped.
fn count<K: Ord + Clone>(counts: &mut Map<K, i64>, key: &K, sign: i64) {
    match counts.get(key).unwrap_or(&0) + sign {
        0 => drop(counts.remove_mut(key)),
        total => counts.insert_mut(key.clone(), total),
    }
}
