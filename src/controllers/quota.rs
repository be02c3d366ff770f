//! The quota controller.
//!
//! It wants each ResourceQuota's tally to be up to date. It watches whatever a quota can count, and writes the
//! quota's status. It refuses nothing: admission does that, in the API server.

use std::rc::Rc;

use crate::{
    api::{Json, Key, Pod, Quota, Text, kind},
    apiserver::{Change, quota},
    runtime::{Observation, Observed, Outcome, Plan, Reconciler, Report, Summary, View, keys_of},
};

pub struct Quotas;

struct ObservedQuota {
    quota: Quota,
    used: Json,
}

impl Reconciler for Quotas {
    fn name(&self) -> Text {
        Text::Fixed("resourcequota-controller")
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        if view.store.count(kind::QUOTA) == 0 {
            return Vec::new();
        }
        let may_change_a_tally = match change.object().kind() {
            kind::QUOTA | kind::SERVICE | kind::CLAIM => true,
            kind::POD => change.alters(Pod::phase),
            _ => change.old.is_none() || change.is_removal(),
        };
        keys_of(
            view.store.in_namespace(kind::QUOTA, change.object().namespace()).filter(|_| may_change_a_tally),
        )
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let quota = Quota::from(view.store.get(key)?);
        Some(Rc::new(ObservedQuota { used: quota::usage(view.store, &quota), quota }))
    }
}

impl Observation for ObservedQuota {
    fn summary(&self) -> Summary {
        let entry = |(name, used): &(Text, Json)| {
            format!("{name} {}/{}", used.str(), self.quota.hard().get(name).str())
        };
        Summary::of(msg!(
            "quota.sees",
            usage = self.used.entries().iter().map(entry).collect::<Vec<_>>().join(", ")
        ))
    }

    fn diff(&self) -> Plan {
        Plan::rest(msg!("quota.only-counts"))
    }

    fn report(&self, _done: &[Outcome]) -> Report {
        Report::status(&self.quota, obj! {"hard": self.quota.hard(), "used": self.used.clone().omit_empty()})
    }
}
