//! LimitRanges: defaults and bounds for what a namespace's pods and claims ask for. `limit_ranger.rs` applies them.

use crate::{
    api::{Json, Object, kind, names, quantity},
    apiserver::{
        rules::{Faults, container},
        strategy::{Kind, Strategy},
        table::Row,
    },
};

pub const KIND: Kind = Kind {
    name: kind::LIMIT_RANGE,
    api_version: "v1",
    plural: "limitranges",
    short_names: "limits",
    namespaced: true,
    is_in_all: false,
    has_status: false,
    strategy: &LimitRanges,
};

struct LimitRanges;

/// The first may not exceed the second. Then come the field that gets the blame, and the one whose value is shown.
const ORDER: [[&str; 4]; 6] = [
    ["min", "max", "min", "min"],
    ["min", "defaultRequest", "defaultRequest", "defaultRequest"],
    ["defaultRequest", "max", "defaultRequest", "defaultRequest"],
    ["defaultRequest", "default", "defaultRequest", "defaultRequest"],
    ["min", "default", "default", "min"],
    ["default", "max", "default", "max"],
];

impl Strategy for LimitRanges {
    fn set_defaults(&self, range: &mut Json) {
        range.edit_each("spec.limits", &mut |limit| {
            let chain = [("default", "max"), ("defaultRequest", "default"), ("defaultRequest", "min")];
            for (field, source) in chain {
                if limit.get("type").str() == "Container" {
                    limit.set(field, limit.get(source).merged(limit.get(field)));
                }
            }
        });
    }

    fn validate(&self, range: &Json, faults: &mut Faults) {
        let mut seen = Vec::new();
        faults.each("spec.limits", range.at("spec.limits"), &mut |faults, path, limit| {
            let (sort, at) = (limit.get("type").text(), format!("{path}.type"));
            if !names::qualified_name(&sort).is_empty() {
                faults.syntax(&at, &sort, names::qualified_name);
            } else if !matches!(&*sort, "Container" | "Pod" | kind::CLAIM) && !sort.contains('/') {
                faults.invalid(&at, limit.get("type"), "must be a standard limit type or fully qualified");
            } else if seen.contains(&sort) {
                faults.add(&at, format!("Duplicate value: {}", limit.get("type")));
            }
            seen.push(sort);
            check_amounts(faults, path, limit);
        });
    }

    fn columns(&self, range: &Object, row: &mut Row) {
        row.name(range).created_at(range);
    }
}

fn check_amounts(faults: &mut Faults, path: &str, limit: &Json) {
    let sort = limit.get("type").str();
    for field in ["max", "min", "default", "defaultRequest", "maxLimitRequestRatio"] {
        if sort == "Pod" && field.starts_with("default") && limit.has(field) {
            faults.forbidden(&format!("{path}.{field}"), "may not be specified when `type` is 'Pod'");
        }
        for (name, _) in limit.get(field).entries().iter().filter(|_| matches!(sort, "Container" | "Pod")) {
            container::check_resource_name(faults, &format!("{path}.{field}[{name}]"), name);
        }
    }
    if sort == kind::CLAIM && !limit.has("min.storage") && !limit.has("max.storage") {
        let why = "either minimum or maximum storage value is required, but neither was provided";
        faults.required(&format!("{path}.limits"), why);
    }
    for [lower, higher, blamed, shown] in ORDER {
        let word = |field: &'static str| match field {
            "defaultRequest" => "default request",
            "default" if lower == "defaultRequest" => "default limit",
            other => other,
        };
        for (name, low) in limit.get(lower).entries() {
            let Some(high) =
                limit.get(higher).find(name).filter(|high| quantity::milli(low) > quantity::milli(high))
            else {
                continue;
            };
            let why = format!(
                "{} value {} is greater than {} value {}",
                word(lower),
                low.str(),
                word(higher),
                high.str()
            );
            faults.invalid(&format!("{path}.{blamed}[{name}]"), limit.get(shown).get(name), &why);
        }
    }
    for (name, ratio) in
        limit.get("maxLimitRequestRatio").entries().iter().filter(|(_, ratio)| quantity::milli(ratio) < 1000)
    {
        faults.invalid(
            &format!("{path}.maxLimitRequestRatio[{name}]"),
            ratio,
            &format!("ratio {} is less than 1", ratio.str()),
        );
    }
}
