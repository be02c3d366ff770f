//! Names, labels, annotations, owner references and finalizers.

use super::faults::Faults;
use crate::{
    api::{DELETION_COST, Json, Object, names},
    apiserver::request::finalizer::{FOREGROUND, ORPHAN},
};

const MAX_ANNOTATION_BYTES: usize = 256 << 10;
const STANDARD_FINALIZERS: [&str; 3] = ["kubernetes", ORPHAN, FOREGROUND];

pub fn check(faults: &mut Faults, object: &Json, check_name: &dyn Fn(&str) -> Vec<String>) {
    let metadata = object.get("metadata");
    let (name, prefix) = (metadata.get("name"), metadata.get("generateName"));
    if !prefix.is_empty() && faults.is_for_write() {
        // More is to follow it, so it may end in a dash.
        check_name(prefix.str().trim_end_matches('-'))
            .iter()
            .for_each(|problem| faults.invalid("metadata.generateName", prefix, problem));
    }
    if name.is_empty() {
        faults.required("metadata.name", "name or generateName is required");
    } else {
        check_name(name.str()).iter().for_each(|problem| faults.invalid("metadata.name", name, problem));
    }
    check_labels_and_annotations(faults, "metadata", metadata);
    check_owners(faults, metadata.get("ownerReferences"));
    for finalizer in metadata.get("finalizers").items() {
        faults.syntax("metadata.finalizers", finalizer.str(), names::qualified_name);
    }
    let finalizers = metadata.get("finalizers");
    if finalizers.contains(ORPHAN) && finalizers.contains(FOREGROUND) && faults.is_for_write() {
        let why = "finalizer orphan and foregroundDeletion cannot be both set";
        faults.invalid("metadata.finalizers", finalizers, why);
    }
}

/// The finalizers being added that name no domain and are not Kubernetes' own, with their places in the list.
pub fn bare_finalizers<'a>(object: &'a Json, old: Option<&Object>) -> Vec<(usize, &'a Json)> {
    let is_bare = |name: &str| !name.contains('/') && !STANDARD_FINALIZERS.contains(&name);
    let is_new = |name: &str| old.is_none_or(|old| !old.has_finalizer(name));
    let finalizers = object.at("metadata.finalizers").items().iter().enumerate();
    finalizers.filter(|(_, name)| is_bare(name.str()) && is_new(name.str())).collect()
}

pub fn check_finalizer_domains(faults: &mut Faults, object: &Json, old: Option<&Object>) {
    for (index, name) in bare_finalizers(object, old) {
        let why = "name is neither a standard finalizer name nor is it fully qualified";
        faults.invalid(&format!("metadata.finalizers[{index}]"), name, why);
    }
}

pub fn check_update(faults: &mut Faults, object: &Json, old: &Object) {
    faults.immutable(object, old, "metadata.deletionTimestamp");
    let is_new = |finalizer: &&Json| old.is_deleting() && !old.has_finalizer(finalizer.str());
    let added: Vec<String> =
        object.at("metadata.finalizers").items().iter().filter(is_new).map(Json::to_string).collect();
    if !added.is_empty() {
        let why = "no new finalizers can be added if the object is being deleted, found new finalizers";
        faults.forbidden("metadata.finalizers", &format!("{why} []string{{{}}}", added.join(", ")));
    }
}

pub fn check_labels(faults: &mut Faults, path: &str, labels: &Json) {
    for (key, value) in labels.entries() {
        faults.syntax(path, key, names::qualified_name);
        faults.syntax(path, value.str(), names::label_value);
    }
}

pub fn check_labels_and_annotations(faults: &mut Faults, path: &str, metadata: &Json) {
    if let Some(labels) = metadata.find("labels") {
        check_labels(faults, &format!("{path}.labels"), labels);
    }
    let annotations = metadata.get("annotations");
    if annotations.is_empty() {
        return;
    }
    let path = format!("{path}.annotations");
    annotations
        .entries()
        .iter()
        .for_each(|(key, _)| faults.syntax(&path, &key.to_ascii_lowercase(), names::qualified_name));
    if annotations.entries().iter().map(|(key, value)| key.len() + value.str().len()).sum::<usize>()
        > MAX_ANNOTATION_BYTES
    {
        faults.add(&path, format!("Too long: may not be more than {MAX_ANNOTATION_BYTES} bytes"));
    }
    if let Some(cost) = annotations.find(DELETION_COST) {
        let is_padded = cost.str().starts_with(['+', '0']) && cost.str() != "0";
        if cost.str().parse::<i32>().is_err() || is_padded && faults.is_for_write() {
            faults.invalid(&format!("{path}[{DELETION_COST}]"), cost, "must be a 32bit integer");
        }
    }
}

fn check_owners(faults: &mut Faults, owners: &Json) {
    let path = "metadata.ownerReferences";
    for owner in owners.items() {
        for field in ["apiVersion", "kind", "name", "uid"].into_iter().filter(|field| !owner.has(field)) {
            let why = if field == "apiVersion" { "version must not be empty" } else { "must not be empty" };
            faults.invalid(&format!("{path}.{field}"), &"".into(), why);
        }
    }
    let mut controllers = owners.items().iter().filter(|owner| owner.get("controller").is_true());
    if let Some(pair) = controllers.next().zip(controllers.next()) {
        let [first, second] =
            [pair.0, pair.1].map(|owner| format!("{}/{}", owner.get("kind").str(), owner.get("name").str()));
        let why = "Only one reference can have Controller set to true. Found \"true\" in references for";
        faults.invalid(path, owners, &format!("{why} {first} and {second}"));
    }
}

/// Checks `matchLabels` and `matchExpressions`, and says whether they are sound.
pub fn check_selector(faults: &mut Faults, path: &str, selector: &Json) -> bool {
    let before = faults.len();
    check_labels(faults, &format!("{path}.matchLabels"), selector.get("matchLabels"));
    check_expressions(faults, &format!("{path}.matchExpressions"), selector.get("matchExpressions"), false);
    faults.len() == before
}

/// For a required node affinity, which may be absent.
pub fn check_node_selector(faults: &mut Faults, path: &str, selector: &Json) {
    let (terms, path) = (selector.get("nodeSelectorTerms"), format!("{path}.nodeSelectorTerms"));
    if !selector.is_null() && terms.is_empty() {
        faults.required(&path, "must have at least one node selector term");
    }
    faults.each(&path, terms, &mut |faults, path, term| {
        check_expressions(faults, &format!("{path}.matchExpressions"), term.get("matchExpressions"), true);
    });
}

pub fn check_expressions(faults: &mut Faults, path: &str, expressions: &Json, for_nodes: bool) {
    faults.each(path, expressions, &mut |faults, path, expression| {
        let (values, at) = (expression.get("values"), format!("{path}.values"));
        match expression.get("operator").str() {
            "In" | "NotIn" if values.is_empty() => {
                faults.required(&at, "must be specified when `operator` is 'In' or 'NotIn'")
            }
            "Exists" | "DoesNotExist" if !values.is_empty() => {
                faults.forbidden(&at, "may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
            }
            "Gt" | "Lt" if for_nodes && values.items().len() != 1 => {
                faults.required(&at, "must be specified single value when `operator` is 'Lt' or 'Gt'");
            }
            "In" | "NotIn" | "Exists" | "DoesNotExist" => {}
            "Gt" | "Lt" if for_nodes => {}
            other => {
                faults.invalid(&format!("{path}.operator"), &other.into(), "not a valid selector operator")
            }
        }
        faults.syntax(&format!("{path}.key"), expression.get("key").str(), names::qualified_name);
        faults.each(&at, values, &mut |faults, path, value| {
            faults.syntax(path, value.str(), names::label_value)
        });
    });
}
