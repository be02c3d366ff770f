//! What the kinds that keep pods running share: a selector, a template that it matches, and rollout limits.

use super::{
    faults::{Faults, go_struct},
    metadata, pod_spec,
};
use crate::{
    api::{Json, Object, Selector, pod_spec_path, scaled, selector_of},
    apiserver::table::{Row, listed},
};

/// The paths of the scale subresource.
pub const WANTED_REPLICAS: &str = "spec.replicas";
pub const CURRENT_REPLICAS: &str = "status.replicas";

pub fn check_counts(faults: &mut Faults, spec: &Json) {
    faults.not_negative("spec", spec, &["replicas", "minReadySeconds", "revisionHistoryLimit"]);
}

/// `noun` is what the kind's messages call it.
pub fn check_selector_and_template(faults: &mut Faults, spec: &Json, noun: &str) {
    let selector = spec.get("selector");
    let has_selector = faults.require("spec", spec, "selector");
    let is_sound = metadata::check_selector(faults, "spec.selector", selector);
    if has_selector && selector.is_empty() {
        faults.invalid("spec.selector", selector, &format!("empty selector is invalid for {noun}"));
    }
    if !is_sound {
        return faults.invalid("spec.selector", selector, "invalid label selector");
    }
    check_template(faults, spec, has_selector.then(|| Selector::from_label_selector(selector)).as_ref());
}

/// Without a match, the controller would never count the pods that it makes, and would make them for ever.
pub fn check_template_matches(faults: &mut Faults, spec: &Json, selector: Option<&Selector>) {
    let labels = spec.at("template.metadata.labels");
    if !selector.is_some_and(|selector| selector.matches(labels)) {
        faults.invalid(
            "spec.template.metadata.labels",
            labels,
            "`selector` does not match template `labels`",
        );
    }
}

pub fn check_template(faults: &mut Faults, spec: &Json, selector: Option<&Selector>) {
    check_template_matches(faults, spec, selector);
    pod_spec::check_template(faults, "spec.template", spec.get("template"));
    faults.one_of("spec", spec, "template.spec.restartPolicy", &["Always"]);
    if spec.has("template.spec.activeDeadlineSeconds") {
        let why = "activeDeadlineSeconds in ReplicaSet is not Supported";
        faults.forbidden("spec.template.spec.activeDeadlineSeconds", why);
    }
}

/// Every number in the status of a workload counts something.
pub fn check_status(faults: &mut Faults, object: &Json) {
    let status = object.get("status");
    for (field, _) in status.entries() {
        faults.not_negative("status", status, &[field]);
    }
}

pub fn default_to_rolling(strategy: &mut Json, limits: Json) {
    strategy.fill("type", "RollingUpdate");
    if strategy.get("type").str() == "RollingUpdate" {
        strategy.edit("rollingUpdate", &mut |given| given.fill_all(&limits));
    }
}

/// `limits` is a strategy's `rollingUpdate`. Each of them is a number of pods, or a percentage.
pub fn check_rollout_limits(faults: &mut Faults, path: &str, limits: &Json) {
    check_count_or_percentage(faults, path, limits, "maxUnavailable");
    check_count_or_percentage(faults, path, limits, "maxSurge");
    check_at_most_all(faults, path, limits, "maxUnavailable");
}

pub fn check_count_or_percentage(faults: &mut Faults, path: &str, holder: &Json, field: &str) {
    faults.not_negative(path, holder, &[field]);
    let Json::Str(text) = holder.get(field) else { return };
    if text.strip_suffix('%').is_none_or(|digits| digits.parse::<u32>().is_err()) {
        let why = "a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or \
            '93%', regex used for validation is '[0-9]+%')";
        faults.invalid(&format!("{path}.{field}"), holder.get(field), why);
    }
}

pub fn check_at_most_all(faults: &mut Faults, path: &str, limits: &Json, field: &str) {
    let amount = limits.get(field);
    if amount.int().is_none() && scaled(amount, 100, true) > 100 {
        faults.invalid(&format!("{path}.{field}"), amount, "must not be greater than 100%");
    }
}

/// Both 0 and 0% are.
pub fn is_zero(limit: &Json) -> bool {
    scaled(limit, 100, true) == 0
}

/// A Deployment's or a DaemonSet's strategy, of a type other than the `allowed` ones.
pub fn refuse_strategy(faults: &mut Faults, path: &str, strategy: &Json, allowed: &[&str]) {
    let shown = |limits: &Json| {
        go_struct(&[("MaxUnavailable", limits.get("maxUnavailable")), ("MaxSurge", limits.get("maxSurge"))])
    };
    let limits = strategy.find("rollingUpdate").map_or("null".to_owned(), shown);
    faults.unsupported(
        path,
        &go_struct(&[("Type", strategy.get("type")), ("RollingUpdate", &limits)]),
        allowed,
    );
}

impl Row {
    /// The columns of a ReplicationController or a ReplicaSet.
    pub(in crate::apiserver) fn replica_counts(&mut self, set: &Object) -> &mut Row {
        self.add("DESIRED", &set.at("spec.replicas").count());
        self.add("CURRENT", &set.at("status.replicas").count());
        self.add("READY", &set.at("status.readyReplicas").count())
    }

    pub(in crate::apiserver) fn ready_of_wanted(&mut self, set: &Object) -> &mut Row {
        self.add(
            "READY",
            &format!("{}/{}", set.at("status.readyReplicas").count(), set.at("spec.replicas").count()),
        )
    }

    pub(in crate::apiserver) fn containers(&mut self, object: &Object) -> &mut Row {
        let containers =
            object.at(pod_spec_path(object.kind()).unwrap_or_default()).get("containers").items();
        let each = |field: &str| listed(containers.iter().map(|container| container.get(field).plain()), ",");
        self.wide("CONTAINERS", &each("name")).wide("IMAGES", &each("image"))
    }

    pub(in crate::apiserver) fn selector(&mut self, object: &Object) -> &mut Row {
        self.wide("SELECTOR", &listed(selector_of(object).map(Selector::to_string), ""))
    }
}
