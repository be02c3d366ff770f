//! PriorityClasses: names for priorities. Admission copies a class's value into each new pod.

use crate::{
    api::{Json, Key, Object, Text, kind},
    apiserver::{
        rules::Faults,
        status::Status,
        strategy::{Context, Kind, Strategy},
        table::Row,
    },
};

pub const KIND: Kind = Kind {
    name: kind::PRIORITY_CLASS,
    api_version: "scheduling.k8s.io/v1",
    plural: "priorityclasses",
    short_names: "pc",
    namespaced: false,
    is_in_all: false,
    has_status: false,
    strategy: &PriorityClasses,
};

struct PriorityClasses;

const HIGHEST_FOR_USERS: i64 = 1_000_000_000;
const USUAL_POLICY: Text = Text::Fixed("PreemptLowerPriority");
/// Each with its value, and what it says its pods are for.
const SYSTEM_CLASSES: [(&str, i64, &str); 2] = [
    (
        "system-cluster-critical",
        2_000_000_000,
        "must run in the cluster, but can be moved to another node if necessary",
    ),
    ("system-node-critical", 2_000_001_000, "must not be moved from their current node"),
];

/// The API server makes these when it starts.
pub fn system_priority_classes() -> [Json; 2] {
    SYSTEM_CLASSES.map(|(name, value, purpose)| {
        obj! {
            "apiVersion": KIND.api_version, "kind": KIND.name, "metadata": obj! {"name": name}, "value": value,
            "description": format!("Used for system critical pods that {purpose}."),
        }
    })
}

fn is_default(class: &Json) -> bool {
    class.get("globalDefault").is_true()
}

/// Gives a new pod the priority of its class, or of the default class. It may not choose its own.
pub(super) fn give_priority(pod: &Json, spec: &mut Json, context: Context) -> Result<(), Status> {
    let class = match spec.find("priorityClassName").map(Json::str) {
        Some(name) => {
            let class = context.store.get(&Key::global(kind::PRIORITY_CLASS, name));
            class.ok_or_else(|| {
                context.blame(
                    pod,
                    "spec.priorityClassName",
                    &format!("no PriorityClass with name {name} was found"),
                )
            })?
        }
        None => context
            .store
            .all(kind::PRIORITY_CLASS)
            .map(Object::json)
            .find(|class| is_default(class))
            .unwrap_or(Json::NULL),
    };
    let policy = class.find("preemptionPolicy").map_or(USUAL_POLICY, Json::text);
    let computed: [(&str, &str, Json); 2] = [
        ("priority", "integer value of priority", class.get("value").count().into()),
        ("preemptionPolicy", "string value of PreemptionPolicy", policy.into()),
    ];
    for (field, what, value) in computed {
        if let Some(given) = spec.find(field).filter(|given| **given != value) {
            let why = format!(
                "the {what} ({}) must not be provided in pod spec; priority admission controller computed {} from the \
                given PriorityClass name",
                given.plain(),
                value.plain()
            );
            return Err(context.blame(pod, &format!("spec.{field}"), &why));
        }
        spec.set(field, value);
    }
    spec.fill("priorityClassName", class.at("metadata.name"));
    Ok(())
}

impl Strategy for PriorityClasses {
    fn set_defaults(&self, class: &mut Json) {
        class.fill_all(&obj! {"value": 0, "preemptionPolicy": USUAL_POLICY});
    }

    fn admit(&self, class: &mut Json, _old: Option<&Object>, context: Context) -> Result<(), Status> {
        let name = class.at("metadata.name").str();
        match context.store.all(kind::PRIORITY_CLASS).find(|other| is_default(other) && other.name() != name)
        {
            Some(other) if is_default(class) => {
                let why = format!(
                    "PriorityClass {} is already marked as default. Only one default can exist",
                    other.name()
                );
                Err(context.blame(class, "globalDefault", &why))
            }
            _ => Ok(()),
        }
    }

    fn validate(&self, class: &Json, faults: &mut Faults) {
        let name = class.at("metadata.name").str();
        if !name.starts_with("system-") {
            if class.get("value").count() > HIGHEST_FOR_USERS {
                faults.forbidden(
                    "value",
                    &format!("maximum allowed value of a user defined priority is {HIGHEST_FOR_USERS}"),
                );
            }
        } else if SYSTEM_CLASSES.iter().all(|(known, ..)| *known != name) {
            let rule = "priority class names with 'system-' prefix are reserved for system use only";
            faults.forbidden(
                "metadata.name",
                &format!("{rule}. error: {name} is not a known system priority class"),
            );
        }
        faults.one_of("", class, "preemptionPolicy", &["PreemptLowerPriority", "Never"]);
    }

    fn validate_update(&self, class: &Json, old: &Object, faults: &mut Faults) {
        if class.get("value") != old.get("value") {
            faults.forbidden("value", "may not be changed in an update.");
        }
        faults.immutable(class, old, "preemptionPolicy");
    }

    fn has_generation(&self) -> bool {
        true
    }

    fn prepare_for_delete(&self, class: &mut Json, old: &Object, context: Context) -> Result<(), Status> {
        if old.name().starts_with("system-") {
            return Err(context.forbid(class, "this is a system priority class and cannot be deleted"));
        }
        Ok(())
    }

    fn columns(&self, class: &Object, row: &mut Row) {
        row.name(class).add("VALUE", class.get("value")).add("GLOBAL-DEFAULT", &is_default(class)).age(class);
        row.add("PREEMPTIONPOLICY", &class.get("preemptionPolicy").str());
    }
}
