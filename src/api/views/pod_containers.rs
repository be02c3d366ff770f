//! What a Pod says of its containers: what they are to be, and what its kubelet has reported.

use std::borrow::Cow;

use super::{
    container::{ContainerSpec, Volume},
    pod::Pod,
};
use crate::api::{Json, Millis, time};

impl Pod {
    /// Init containers first, in the order in which they start.
    pub fn all_containers(&self) -> impl Iterator<Item = ContainerSpec<'_>> {
        let init = self
            .spec()
            .get("initContainers")
            .items()
            .iter()
            .map(|json| ContainerSpec { json, is_init: true });
        init.chain(self.containers().iter().map(|json| ContainerSpec { json, is_init: false }))
    }

    pub fn container_at(&self, index: usize) -> ContainerSpec<'_> {
        self.all_containers().nth(index).unwrap_or(ContainerSpec { json: Json::NULL, is_init: false })
    }

    pub fn has_init_containers(&self) -> bool {
        self.spec().has("initContainers")
    }

    pub fn volumes(&self) -> impl Iterator<Item = Volume<'_>> {
        self.spec().get("volumes").items().iter().map(Volume)
    }

    pub fn volume(&self, name: &str) -> Volume<'_> {
        Volume(self.spec().get("volumes").item_with("name", name))
    }

    /// An init container that has succeeded is never run again.
    pub fn restart_policy_of(&self, container: ContainerSpec) -> &str {
        match self.spec().get("restartPolicy").str() {
            _ if container.is_sidecar() => "Always",
            "Always" if container.is_init => "OnFailure",
            policy => policy,
        }
    }

    /// Whether the container must not run as root, and names no other user.
    pub fn forbids_root_in(&self, container: ContainerSpec) -> bool {
        let (own, shared) = (container.json.get("securityContext"), self.spec().get("securityContext"));
        let setting = |field: &str| own.find(field).unwrap_or(shared.get(field));
        setting("runAsNonRoot").is_true() && setting("runAsUser").count() == 0
    }

    pub fn grace_period(&self) -> Millis {
        time::seconds(self.spec().get("terminationGracePeriodSeconds")).unwrap_or(0)
    }

    pub fn active_deadline(&self) -> Option<Millis> {
        time::seconds(self.spec().get("activeDeadlineSeconds"))
    }

    pub fn hostname(&self) -> &str {
        let own = self.spec().find("hostname").map_or(self.name(), Json::str);
        if self.uses_host_network() { self.node() } else { own }
    }

    pub fn uses_host_network(&self) -> bool {
        self.spec().get("hostNetwork").is_true()
    }

    pub fn has_service_links(&self) -> bool {
        self.spec().get("enableServiceLinks").is_true()
    }

    /// The conditions that have to hold, besides its containers' readiness, for it to be Ready.
    pub fn readiness_gates(&self) -> impl Iterator<Item = &str> {
        self.spec().get("readinessGates").items().iter().map(|gate| gate.get("conditionType").str())
    }

    /// Whether a kubelet has taken it on.
    pub fn is_admitted(&self) -> bool {
        self.status().has("startTime")
    }

    /// When its last container ended, or else when it was made.
    pub fn finished_at(&self) -> Millis {
        let ends = self
            .all_containers()
            .filter_map(|one| time::read(self.status_of(one).at("state.terminated.finishedAt")));
        ends.max().unwrap_or(self.created())
    }

    pub fn container_statuses(&self) -> &[Json] {
        self.status().get("containerStatuses").items()
    }

    pub fn status_of(&self, container: ContainerSpec) -> &Json {
        let list = if container.is_init { "initContainerStatuses" } else { "containerStatuses" };
        self.status().get(list).item_with("name", container.name())
    }

    pub fn restart_counts(&self) -> impl Iterator<Item = i64> {
        self.container_statuses().iter().map(|status| status.get("restartCount").count())
    }

    /// The statuses that the RESTARTS column counts: until the pod is initialised, those of its init containers.
    pub fn counted_statuses(&self) -> Vec<&Json> {
        let is_initialising = self.init_word().is_some();
        let counts = |spec: &ContainerSpec| spec.is_sidecar() || spec.is_init == is_initialising;
        self.all_containers().filter(counts).map(|spec| self.status_of(spec)).collect()
    }

    pub fn restarts(&self) -> i64 {
        self.counted_statuses().iter().map(|status| status.get("restartCount").count()).sum()
    }

    /// As in `Init:1/2`. None once its init containers are through.
    fn init_word(&self) -> Option<String> {
        if !self.status().has("initContainerStatuses") || self.condition("Initialized").holds() {
            return None;
        }
        let is_through = |spec: &ContainerSpec| match self.status_of(*spec) {
            status if spec.is_sidecar() => status.get("started").is_true(),
            status => status.at("state.terminated.exitCode").int() == Some(0),
        };
        let init = || self.all_containers().filter(|spec| spec.is_init);
        let (index, current) = init().enumerate().find(|(_, spec)| !is_through(spec))?;
        Some(match reason_in(self.status_of(current)) {
            "" | "PodInitializing" => format!("Init:{index}/{}", init().count()),
            reason => format!("Init:{reason}"),
        })
    }

    /// The STATUS column of `kubectl get pods`.
    pub fn status_word(&self) -> Cow<'_, str> {
        if self.is_deleting() && !self.is_finished() {
            return "Terminating".into();
        } else if let Some(word) = self.init_word() {
            return word.into();
        }
        let statuses = self.container_statuses();
        let is_serving = |status: &Json| status.has("state.running") && status.get("ready").is_true();
        let failure = || statuses.iter().find(|status| status.at("state.terminated.exitCode").count() != 0);
        let scheduling = self.condition("PodScheduled").reason();
        Cow::Borrowed(match statuses.iter().map(reason_in).find(|reason| !reason.is_empty()) {
            Some("Completed") => match failure() {
                _ if statuses.iter().any(is_serving) && self.is_ready() => "Running",
                Some(failed) => reason_in(failed),
                None if statuses.iter().any(is_serving) => "NotReady",
                None => "Completed",
            },
            Some(reason) => reason,
            None if scheduling == "SchedulingGated" => scheduling,
            None if self.has("status.reason") => self.at("status.reason").str(),
            None => self.phase(),
        })
    }
}

/// Why a container waits, or why it ended.
fn reason_in(status: &Json) -> &str {
    status.get("state").entries().first().map_or("", |(_, details)| details.get("reason").str())
}
