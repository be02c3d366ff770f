//! A Deployment together with its ReplicaSets.

use crate::api::{Deployment, ReplicaSet, Sort, Workload};

pub struct Sets {
    pub deployment: Deployment,
    /// The ReplicaSet with the Deployment's present template.
    pub new: Option<ReplicaSet>,
    /// The others, oldest first.
    pub old: Vec<ReplicaSet>,
}

impl Sets {
    pub fn of(deployment: Deployment, mut all: Vec<ReplicaSet>) -> Sets {
        all.order_by(|set| (set.created(), set.revision()));
        let template = deployment.template_without_hash();
        // Of two with one template the choice must not rest on the revision, which the choice itself changes.
        let with_template = all.iter().filter(|set| set.template_without_hash() == template);
        let new = with_template.min_by_key(|set| (set.created(), set.name())).cloned();
        all.retain(|set| Some(set) != new.as_ref());
        Sets { deployment, new, old: all }
    }

    /// The new one comes last.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &ReplicaSet> {
        self.old.iter().chain(&self.new)
    }

    /// Those that are to have pods.
    pub fn active(&self) -> Vec<ReplicaSet> {
        self.all().filter(|set| set.replicas() > 0).cloned().collect()
    }

    pub fn total(&self, count: fn(&Workload) -> i64) -> i64 {
        self.all().map(|set| count(set)).sum()
    }

    pub fn of_new(&self, count: fn(&Workload) -> i64) -> i64 {
        self.new.as_ref().map_or(0, |new| count(new))
    }

    /// The fewest pods that must stay available.
    pub fn floor(&self) -> i64 {
        self.deployment.replicas() - self.deployment.max_unavailable()
    }

    /// The most pods that may be asked for.
    pub fn ceiling(&self) -> i64 {
        self.deployment.replicas() + self.deployment.max_surge()
    }

    /// The revision that the new ReplicaSet should have: the highest.
    pub fn newest_revision(&self) -> i64 {
        let newest_old = self.old.iter().map(|set| set.revision()).max().unwrap_or(0);
        self.of_new(Workload::revision).max(newest_old.saturating_add(1))
    }

    /// All its pods are new and available, and there are as many as it wants.
    pub fn is_rolled_out(&self) -> bool {
        let counts = [
            self.of_new(Workload::current_replicas),
            self.total(Workload::current_replicas),
            self.total(Workload::available_replicas),
        ];
        self.new.is_some() && counts == [self.deployment.replicas(); 3]
    }
}
