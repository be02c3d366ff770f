//! The ways in which a Job can end.

use crate::api::Job;

#[derive(Clone, PartialEq)]
pub enum Ending {
    CompletionsReached,
    BackoffLimitExceeded,
    DeadlineExceeded,
    FailedIndexes,
    MaxFailedIndexesExceeded,
    /// With the pod, and the rule that it met.
    PodFailurePolicy(String),
}

impl Ending {
    /// Once a Job has said that it will fail, nothing that its pods do changes that.
    pub fn announced_by(job: &Job) -> Option<Ending> {
        let target = job.condition("FailureTarget");
        Some(match target.reason() {
            "" => return None,
            "DeadlineExceeded" => Ending::DeadlineExceeded,
            "FailedIndexes" => Ending::FailedIndexes,
            "MaxFailedIndexesExceeded" => Ending::MaxFailedIndexesExceeded,
            "PodFailurePolicy" => Ending::PodFailurePolicy(target.message().to_owned()),
            _ => Ending::BackoffLimitExceeded,
        })
    }

    pub fn reason_and_message(&self) -> (&'static str, &str) {
        match self {
            Ending::CompletionsReached => ("CompletionsReached", "Reached expected number of succeeded pods"),
            Ending::BackoffLimitExceeded => {
                ("BackoffLimitExceeded", "Job has reached the specified backoff limit")
            }
            Ending::DeadlineExceeded => ("DeadlineExceeded", "Job was active longer than specified deadline"),
            Ending::FailedIndexes => ("FailedIndexes", "Job has failed indexes"),
            Ending::MaxFailedIndexesExceeded => (
                "MaxFailedIndexesExceeded",
                "Job has exceeded the specified maximal number of failed indexes",
            ),
            Ending::PodFailurePolicy(message) => ("PodFailurePolicy", message),
        }
    }
}
