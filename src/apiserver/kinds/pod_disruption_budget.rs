//! PodDisruptionBudgets: how many of some pods must stay. `verbs/evict.rs` is what holds a drain to them.

use crate::{
    api::{DisruptionBudget, Json, Object, kind},
    apiserver::{
        rules::{Faults, go_struct, go_value, metadata, workload},
        status::Status,
        strategy::{Context, Kind, Strategy},
        table::Row,
    },
};

pub const KIND: Kind = Kind {
    name: kind::BUDGET,
    api_version: "policy/v1",
    plural: "poddisruptionbudgets",
    short_names: "pdb",
    namespaced: true,
    is_in_all: false,
    has_status: true,
    strategy: &Budgets,
};

struct Budgets;

impl Strategy for Budgets {
    fn prepare_for_create(&self, budget: &mut Json, _context: Context) -> Result<(), Status> {
        budget.set("status", DisruptionBudget::blank_status());
        Ok(())
    }

    fn validate(&self, budget: &Json, faults: &mut Faults) {
        let spec = budget.get("spec");
        if spec.has("minAvailable") && spec.has("maxUnavailable") {
            let shown = go_struct(&[
                ("MinAvailable", spec.get("minAvailable")),
                ("Selector", &go_value(spec.get("selector"))),
                ("MaxUnavailable", spec.get("maxUnavailable")),
                ("UnhealthyPodEvictionPolicy", spec.get("unhealthyPodEvictionPolicy")),
            ]);
            faults.add(
                "spec",
                format!("Invalid value: {shown}: minAvailable and maxUnavailable cannot be both set"),
            );
        }
        for field in ["minAvailable", "maxUnavailable"] {
            workload::check_count_or_percentage(faults, "spec", spec, field);
            workload::check_at_most_all(faults, "spec", spec, field);
        }
        metadata::check_selector(faults, "spec.selector", spec.get("selector"));
        faults.one_of("spec", spec, "unhealthyPodEvictionPolicy", &["AlwaysAllow", "IfHealthyBudget"]);
    }

    fn has_generation(&self) -> bool {
        true
    }

    fn validate_status(&self, budget: &Json, faults: &mut Faults) {
        let counts = ["disruptionsAllowed", "currentHealthy", "desiredHealthy", "expectedPods"];
        faults.not_negative("status", budget.get("status"), &counts);
    }

    fn columns(&self, object: &Object, row: &mut Row) {
        let (budget, shown) = (DisruptionBudget::from(object), |amount: Option<&Json>| {
            amount.map_or("N/A".into(), Json::plain)
        });
        row.name(object).add("MIN AVAILABLE", &shown(budget.min_available()));
        row.add("MAX UNAVAILABLE", &shown(budget.max_unavailable()));
        row.add("ALLOWED DISRUPTIONS", &budget.disruptions_allowed()).age(object);
    }
}
