//! The typed view of a Job.

use super::{pod::Pod, workload::Workload};
use crate::api::{Indexes, Json, Millis, Object, time};

/// The label and the annotation that say which index of an Indexed Job a pod works on.
const COMPLETION_INDEX: &str = "batch.kubernetes.io/job-completion-index";

view!(Job: Workload);

/// The two ways in which a Job counts a pod.
#[derive(Clone, Copy, PartialEq)]
pub enum PodResult {
    Succeeded,
    Failed,
}

impl PodResult {
    fn field(self) -> &'static str {
        match self {
            PodResult::Succeeded => "succeeded",
            PodResult::Failed => "failed",
        }
    }
}

/// What a rule of a `podFailurePolicy` makes of a pod that has failed.
#[derive(Clone, Copy, PartialEq)]
pub enum FailureAction {
    Count,
    Ignore,
    FailIndex,
    FailJob,
}

/// What a CronJob asks of each of its Jobs on every pass.
struct Facts {
    is_complete: bool,
    has_failed: bool,
    finished_at: Option<Millis>,
    completion_time: Option<Millis>,
    was_made_by_hand: bool,
    reference: Json,
}

impl Job {
    fn facts(&self) -> &Facts {
        self.0.facts(|job: &Object| {
            let (complete, failed) = (job.condition("Complete"), job.condition("Failed"));
            let ending = [complete, failed].into_iter().find(|ending| ending.holds());
            Facts {
                is_complete: complete.holds(),
                has_failed: failed.holds(),
                finished_at: ending.and_then(|ending| ending.since()),
                completion_time: time::read(job.at("status.completionTime")),
                was_made_by_hand: job.annotation("cronjob.kubernetes.io/instantiate") == "manual",
                reference: job.reference(),
            }
        })
    }

    /// A Job made with `kubectl create job --from` is its CronJob's dependent, but not one of its runs.
    pub fn was_made_by_hand(&self) -> bool {
        self.facts().was_made_by_hand
    }

    /// Its entry in a CronJob's `status.active`.
    pub fn as_active(&self) -> &Json {
        &self.facts().reference
    }

    /// With none, the first pod that succeeds ends the work.
    pub fn completions(&self) -> Option<i64> {
        self.at("spec.completions").int()
    }

    pub fn parallelism(&self) -> i64 {
        self.at("spec.parallelism").count()
    }

    pub fn backoff_limit(&self) -> i64 {
        self.at("spec.backoffLimit").count()
    }

    pub fn is_indexed(&self) -> bool {
        self.at("spec.completionMode").str() == "Indexed"
    }

    pub fn backoff_limit_per_index(&self) -> Option<i64> {
        self.at("spec.backoffLimitPerIndex").int().filter(|_| self.is_indexed())
    }

    pub fn max_failed_indexes(&self) -> Option<i64> {
        self.at("spec.maxFailedIndexes").int()
    }

    pub fn completed_indexes(&self) -> Indexes {
        Indexes::parse(self.at("status.completedIndexes").str(), self.completions().unwrap_or(0))
    }

    pub fn failed_indexes(&self) -> Indexes {
        Indexes::parse(self.at("status.failedIndexes").str(), self.completions().unwrap_or(0))
    }

    /// None unless it is one of this Job's.
    pub fn index_of(&self, pod: &Pod) -> Option<i64> {
        let index: i64 = pod.annotation(COMPLETION_INDEX).parse().ok()?;
        (0..self.completions()?).contains(&index).then_some(index)
    }

    /// A pod for one index, which it can read in its name, its host name, a label and a variable.
    pub fn pod_for(&self, index: i64) -> Json {
        let label = index.to_string();
        let mut pod =
            self.new_pod().with_label(COMPLETION_INDEX, &*label).with_annotation(COMPLETION_INDEX, &*label);
        // The server cuts a longer prefix, and would cut off the index.
        let room = 58 - label.len() - 2;
        pod.set("metadata.generateName", format!("{:.room$}-{index}-", self.name()));
        pod.set("spec.hostname", format!("{}-{index}", self.name()));
        let source = obj! {"fieldRef": obj! {"fieldPath": format!("metadata.labels['{COMPLETION_INDEX}']")}};
        for list in ["spec.containers", "spec.initContainers"] {
            pod.edit_each(list, &mut |container| {
                if container.get("env").item_with("name", "JOB_COMPLETION_INDEX").is_null() {
                    container.push("env", obj! {"name": "JOB_COMPLETION_INDEX", "valueFrom": &source});
                }
            });
        }
        pod
    }

    /// A pod that is terminating keeps its place, and is judged only when it has ended.
    pub fn awaits_terminating_pods(&self) -> bool {
        self.has("spec.podFailurePolicy") || self.at("spec.podReplacementPolicy").str() == "Failed"
    }

    /// Count, unless a rule says otherwise.
    pub fn failure_action(&self, pod: &Pod) -> FailureAction {
        self.judge_failure(pod).map_or(FailureAction::Count, |(action, _)| action)
    }

    /// What the first rule of its `podFailurePolicy` that fits says, and how the controller words that.
    pub fn judge_failure(&self, pod: &Pod) -> Option<(FailureAction, String)> {
        self.at("spec.podFailurePolicy.rules").items().iter().enumerate().find_map(|(index, rule)| {
            let name = format!("{}/{}", pod.namespace(), pod.name());
            let fact = match rule.find("onExitCodes") {
                Some(codes) => matching_exit(codes, pod).map(|(container, code)| {
                    format!("Container {container} for pod {name} failed with exit code {code}")
                }),
                None => matching_condition(rule, pod)
                    .map(|condition| format!("Pod {name} has condition {condition}")),
            }?;
            let word = rule.get("action").str();
            let action = match word {
                "Ignore" => FailureAction::Ignore,
                "FailIndex" => FailureAction::FailIndex,
                "FailJob" => FailureAction::FailJob,
                _ => FailureAction::Count,
            };
            Some((action, format!("{fact} matching {word} rule at index {index}")))
        })
    }

    pub fn is_suspended(&self) -> bool {
        self.at("spec.suspend").is_true()
    }

    pub fn active_deadline(&self) -> Option<Millis> {
        time::seconds(self.at("spec.activeDeadlineSeconds"))
    }

    pub fn ttl_after_finished(&self) -> Option<Millis> {
        time::seconds(self.at("spec.ttlSecondsAfterFinished"))
    }

    /// A container that fails is restarted in its pod, and no new pod is made.
    pub fn restarts_in_place(&self) -> bool {
        self.template().at("spec.restartPolicy").str() == "OnFailure"
    }

    pub fn start_time(&self) -> Option<Millis> {
        time::read(self.at("status.startTime"))
    }

    pub fn completion_time(&self) -> Option<Millis> {
        self.facts().completion_time
    }

    pub fn is_complete(&self) -> bool {
        self.facts().is_complete
    }

    pub fn has_failed(&self) -> bool {
        self.facts().has_failed
    }

    /// When it became Complete or Failed.
    pub fn finished_at(&self) -> Option<Millis> {
        self.facts().finished_at
    }

    pub fn is_finished(&self) -> bool {
        self.finished_at().is_some()
    }

    pub fn counted(&self, result: PodResult) -> i64 {
        self.status().get(result.field()).count()
    }

    /// The UIDs of the pods that have ended but are not in the count yet.
    pub fn uncounted(&self, result: PodResult) -> &[Json] {
        self.at("status.uncountedTerminatedPods").get(result.field()).items()
    }
}

/// A container that succeeded matches no rule, not even `NotIn`.
fn matching_exit<'a>(rule: &Json, pod: &'a Pod) -> Option<(&'a str, i64)> {
    let containers = pod
        .all_containers()
        .filter(|one| rule.find("containerName").is_none_or(|name| name.str() == one.name()));
    let mut exits =
        containers.map(|one| (one.name(), pod.status_of(one).at("state.terminated.exitCode").count()));
    let wants_listed = rule.get("operator").str() == "In";
    exits.find(|(_, code)| {
        *code != 0 && rule.get("values").items().contains(&Json::Int(*code)) == wants_listed
    })
}

fn matching_condition<'a>(rule: &'a Json, pod: &Pod) -> Option<&'a str> {
    let patterns = rule.get("onPodConditions").items().iter();
    let mut wanted =
        patterns.map(|one| (one.get("type").str(), one.find("status").map_or("True", Json::str)));
    wanted.find(|(name, status)| pod.condition(name).status() == *status).map(|(name, _)| name)
}
