//! controller-runtime's builder: which watch events become which keys.

use serde::{Deserialize, Serialize};

use crate::{api::Text, apiserver::Store};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Wiring {
    pub for_kind: Text,
    /// The predicate on `For`.
    pub generation_changed: bool,
    pub watches: Vec<Watch>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    pub kind: Text,
    pub handler: Handler,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Handler {
    /// Sugar for [`Handler::Owner`].
    Owns,
    Object,
    Owner,
    AnyOwner,
    Map,
}

impl Handler {
    pub const ALL: [Handler; 5] =
        [Handler::Owns, Handler::Object, Handler::Owner, Handler::AnyOwner, Handler::Map];

    /// As `sim operator` takes it.
    pub fn word(self) -> &'static str {
        ["owns", "object", "owner", "any-owner", "map"][self as usize]
    }

    pub fn go_name(self) -> &'static str {
        [
            "Owns",
            "EnqueueRequestForObject",
            "EnqueueRequestForOwner (controlling)",
            "EnqueueRequestForOwner (any)",
            "EnqueueRequestsFromMapFunc",
        ][self as usize]
    }
}

pub(super) fn bare(kind: &str) -> &str {
    kind.split('.').next().unwrap_or(kind)
}

impl Wiring {
    /// The same wiring as a Go program would set it up.
    pub fn go_chain(&self, store: &Store) -> String {
        let go_type = |kind: &str| {
            let package = match store.resource(kind) {
                Some(resource) if resource.group().is_empty() => "corev1".to_owned(),
                Some(resource) => format!("{}{}", bare(resource.group()), resource.version()),
                None => "v1".to_owned(),
            };
            format!("&{package}.{}{{}}", bare(kind))
        };
        let own = go_type(&self.for_kind);
        let predicate = if self.generation_changed {
            ",\n    builder.WithPredicates(predicate.GenerationChangedPredicate{})"
        } else {
            ""
        };
        let for_owner = format!("EnqueueRequestForOwner(\n    mgr.GetScheme(), mgr.GetRESTMapper(), {own}");
        let line = |Watch { kind, handler }: &Watch| match (handler, go_type(kind)) {
            (Handler::Owns, of) => format!("  Owns({of}).\n"),
            (Handler::Object, of) => format!("  Watches({of}, &handler.EnqueueRequestForObject{{}}).\n"),
            (Handler::Owner, of) => {
                format!("  Watches({of}, handler.{for_owner},\n    handler.OnlyControllerOwner())).\n")
            }
            (Handler::AnyOwner, of) => format!("  Watches({of}, handler.{for_owner})).\n"),
            (Handler::Map, of) => {
                format!("  Watches({of},\n    handler.EnqueueRequestsFromMapFunc(mapFunc)).\n")
            }
        };
        format!(
            "ctrl.NewControllerManagedBy(mgr).\n  For({own}{predicate}).\n{}  Complete(r)",
            self.watches.iter().map(line).collect::<String>()
        )
    }
}
