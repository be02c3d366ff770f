//! The typed view of a Pod.

use super::{Json, Millis, Object, Taint, Text, condition, object::view, quantity, time};

view!(Pod);

/// What a pod reserves on its node.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Requests {
    pub milli_cpu: i64,
    pub memory: i64,
}

/// What is asked of every pod on every pass.
struct Facts {
    node: Text,
    phase: Text,
    is_finished: bool,
    /// The last number of the IP, which tells it from the others on its node.
    host_number: Option<u8>,
    ready_since: Option<Millis>,
    controller_uid: Option<Text>,
}

impl Pod {
    fn facts(&self) -> &Facts {
        self.0.facts(|pod: &Object| {
            let ready = condition::find(pod.get("status"), "Ready");
            Facts {
                node: pod.at("spec.nodeName").text(),
                phase: pod.at("status.phase").text(),
                is_finished: matches!(pod.at("status.phase").str(), "Succeeded" | "Failed"),

                host_number: pod
                    .at("status.podIP")
                    .str()
                    .rsplit('.')
                    .next()
                    .and_then(|number| number.parse().ok()),
                ready_since: (ready.get("status").str() == "True")
                    .then(|| time::read(ready.get("lastTransitionTime")).unwrap_or(0)),
                controller_uid: pod.controller().map(|owner| owner.0.get("uid").text()),
            }
        })
    }

    /// The node it is bound to; empty while it waits for the scheduler.
    pub fn node(&self) -> &Text {
        &self.facts().node
    }

    pub fn is_scheduled(&self) -> bool {
        !self.node().is_empty()
    }

    pub fn phase(&self) -> &str {
        &self.facts().phase
    }

    pub fn controller_uid(&self) -> Option<&Text> {
        self.facts().controller_uid.as_ref()
    }

    pub fn is_finished(&self) -> bool {
        self.facts().is_finished
    }

    /// It counts as a replica: Ready or not, running or still Pending.
    pub fn is_active(&self) -> bool {
        !self.is_finished() && !self.is_deleting()
    }

    pub fn ready_since(&self) -> Option<Millis> {
        self.facts().ready_since
    }

    pub fn is_ready(&self) -> bool {
        self.ready_since().is_some()
    }

    /// When it will have been Ready for long enough to count as available.
    pub fn available_at(&self, min_ready: Millis) -> Option<Millis> {
        self.ready_since().map(|since| since + min_ready)
    }

    pub fn is_available(&self, min_ready: Millis, now: Millis) -> bool {
        self.available_at(min_ready).is_some_and(|at| at <= now)
    }

    pub fn containers(&self) -> &[Json] {
        self.at("spec.containers").items()
    }

    pub fn container_statuses(&self) -> &[Json] {
        self.at("status.containerStatuses").items()
    }

    pub fn restarts(&self) -> i64 {
        self.container_statuses().iter().map(|status| status.get("restartCount").count()).sum()
    }

    pub fn ip(&self) -> &str {
        self.at("status.podIP").str()
    }

    pub fn host_number(&self) -> Option<u8> {
        self.facts().host_number
    }

    pub fn requests(&self) -> Requests {
        let total = |resource| container_total(self.get("spec"), "requests", resource);
        Requests { milli_cpu: quantity::clamp(total("cpu")), memory: quantity::clamp(total("memory") / 1000) }
    }

    /// Its first toleration of `taint`.
    pub fn toleration_of(&self, taint: &Taint) -> Option<&Json> {
        self.at("spec.tolerations").items().iter().find(|toleration| taint.is_tolerated_by(toleration))
    }

    /// The STATUS column of `kubectl get pods`.
    pub fn status_word(&self) -> &str {
        if self.is_deleting() && !self.is_finished() {
            return "Terminating";
        }
        let statuses = self.container_statuses();
        let mut reasons =
            statuses.iter().flat_map(|c| [c.at("state.waiting.reason"), c.at("state.terminated.reason")]);
        let gated = condition::find(self.get("status"), "PodScheduled").get("reason");
        match reasons.find(|reason| !reason.is_empty()).map(Json::str) {
            Some("Completed") if statuses.iter().any(|status| status.has("state.running")) => "NotReady",
            Some(reason) => reason,
            None if gated.str() == "SchedulingGated" => gated.str(),
            None if self.has("status.reason") => self.at("status.reason").str(),
            None => self.phase(),
        }
    }
}

/// A pod's `requests` or `limits` of one resource, in thousandths. Init containers run one at a time.
pub fn container_total(spec: &Json, section: &str, resource: &str) -> i128 {
    let amount = |container: &Json| quantity::milli(container.get("resources").get(section).get(resource));
    let at_start = spec.get("initContainers").items().iter().map(amount).max().unwrap_or(0);
    spec.get("containers").items().iter().map(amount).sum::<i128>().max(at_start)
}
