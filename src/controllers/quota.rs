//! The quota controller: keep each ResourceQuota's tally up to date. The refusing is done at admission.

use std::rc::Rc;

use crate::{
    api::{Json, Key, Object, Text, kind},
    apiserver::{Change, quota},
    runtime::{Observation, Observed, Outcome, Plan, Reconciler, Report, Sight, View},
};

pub struct Quotas;

struct Seen {
    quota: Object,
    used: Json,
}

impl Reconciler for Quotas {
    fn name(&self) -> Text {
        Text::Fixed("resourcequota-controller")
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        if view.store.count(kind::QUOTA) == 0
            || !change.is(kind::QUOTA) && !change.touches("status.phase") && !change.is(kind::SERVICE)
        {
            return Vec::new();
        }
        view.store
            .in_namespace(kind::QUOTA, change.object().namespace())
            .map(|quota| quota.key().clone())
            .collect()
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let quota = view.store.get(key)?.clone();
        Some(Rc::new(Seen { used: quota::usage(view.store, &quota), quota }))
    }
}

impl Observation for Seen {
    fn sight(&self) -> Sight {
        let entry = |(name, used): &(Text, Json)| {
            format!("{name} {}/{}", used.str(), self.quota.at("spec.hard").get(name).str())
        };
        Sight::of(msg!(
            "quota.sees",
            usage = self.used.entries().iter().map(entry).collect::<Vec<_>>().join(", ")
        ))
    }

    fn diff(&self) -> Plan {
        Plan::rest(msg!("quota.only-counts"))
    }

    fn report(&self, _done: &[Outcome]) -> Report {
        Report::status(
            &self.quota,
            obj! {"hard": self.quota.at("spec.hard"), "used": self.used.clone().omit_empty()},
        )
    }
}
