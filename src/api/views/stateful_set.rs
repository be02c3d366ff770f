//! The typed view of a StatefulSet.

use std::ops::Range;

use super::workload::Workload;
use crate::api::{Json, Object};

view!(StatefulSet: Workload);

impl StatefulSet {
    /// The ordinals that should have a pod.
    pub fn ordinals(&self) -> Range<i64> {
        let start = self.at("spec.ordinals.start").count();
        start..start + self.replicas()
    }

    pub fn pod_name(&self, ordinal: i64) -> String {
        format!("{}-{ordinal}", self.name())
    }

    /// The number at the end of a pod's name, if the rest is this set's name.
    pub fn ordinal_of(&self, pod: &Object) -> Option<i64> {
        let digits = pod.name().strip_prefix(self.name())?.strip_prefix('-')?;
        let is_canonical = digits == "0" || !digits.starts_with(['0', '+']);
        digits.parse::<u32>().ok().filter(|_| is_canonical).map(i64::from)
    }

    /// Pods below this ordinal keep the old template.
    pub fn partition(&self) -> i64 {
        self.ordinals().start + self.at("spec.updateStrategy.rollingUpdate.partition").count()
    }

    /// The other policy is Parallel.
    pub fn is_ordered(&self) -> bool {
        self.at("spec.podManagementPolicy").str() != "Parallel"
    }

    /// The revision that all its pods had when a rollout last finished.
    pub fn current_revision(&self) -> &str {
        self.at("status.currentRevision").str()
    }

    /// The claims of one ordinal, as they are first made.
    pub fn claims_for(&self, ordinal: i64) -> impl Iterator<Item = Json> {
        self.at("spec.volumeClaimTemplates").items().iter().map(move |template| {
            let metadata = template.get("metadata").merged(&obj! {
                "name": format!("{}-{}", template.at("metadata.name").str(), self.pod_name(ordinal)),
                "namespace": self.namespace(),
                "labels": template.at("metadata.labels").merged(self.at("spec.selector.matchLabels")),
            });
            template.with("metadata", metadata)
        })
    }

    /// For each template, what its claims are called but for their ordinals.
    pub fn claim_prefixes(&self) -> impl Iterator<Item = String> {
        let templates = self.at("spec.volumeClaimTemplates").items().iter();
        templates.map(|template| format!("{}-{}-", template.at("metadata.name").str(), self.name()))
    }

    pub fn deletes_claims_when_deleted(&self) -> bool {
        self.at("spec.persistentVolumeClaimRetentionPolicy.whenDeleted").str() == "Delete"
    }

    pub fn deletes_claims_when_scaled(&self) -> bool {
        self.at("spec.persistentVolumeClaimRetentionPolicy.whenScaled").str() == "Delete"
    }

    /// The pod for one ordinal: it has a name, a host name and claims that its successors will have too.
    pub fn pod_for(&self, ordinal: i64, template: &Json) -> Json {
        let name = Json::from(self.pod_name(ordinal));
        let mut pod = self.pod_from(template);
        pod.set("metadata.name", &name);
        pod.set("spec.hostname", &name);
        pod.set("spec.subdomain", self.at("spec.serviceName"));

        // A claim template takes the place of the template's volume of the same name.
        let claims = self.at("spec.volumeClaimTemplates").items();
        let volume_for = |claim: &Json| {
            let volume = claim.at("metadata.name");
            let source = obj! {"claimName": format!("{}-{}", volume.str(), name.str())};
            obj! {"name": volume, "persistentVolumeClaim": source}
        };
        let is_replaced =
            |volume: &Json| claims.iter().any(|claim| claim.at("metadata.name") == volume.get("name"));
        let others = template.at("spec.volumes").items().iter().filter(|volume| !is_replaced(volume));
        let volumes: Json = claims.iter().map(volume_for).chain(others.cloned()).collect();
        pod.with("spec.volumes", volumes.omit_empty())
    }
}
