//! An operator's wiring: its switches, the same in Go, and what became of each watch event.

use crate::{
    api::{Millis, Text, kind},
    cluster::Cluster,
    explain::Msg,
    script::{Handler, Operator, Watch},
    sh::quote,
};

const MAX_EVENTS: usize = 30;
const MAX_KEYS: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Wiring {
    pub operator: String,
    pub kinds: Vec<Text>,
    /// For each handler, by its name in Go, a switch for each kind.
    pub handlers: Vec<(&'static str, Vec<Switch>)>,
    pub generation_changed: Switch,
    pub go: String,
    /// Newest first.
    pub routes: Vec<Route>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    pub is_on: bool,
    /// The command that flips it.
    pub command: String,
}

/// What one handler made of one event.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub at: Millis,
    pub event: Msg,
    /// Empty if none heard it.
    pub handler: Text,
    pub keys: Vec<String>,
    pub remark: Option<Msg>,
}

impl Wiring {
    /// That of the followed operator, or else of the latest.
    pub fn of(cluster: &Cluster, followed: &str) -> Option<Wiring> {
        let followed = cluster.worker(followed).and_then(|worker| worker.operator.as_deref());
        let operator = followed.or(cluster.operators().last())?;
        let (name, wiring) = (Operator::name_for(&operator.file), &operator.wiring);
        let switch = |flag: String, is_on: bool| Switch {
            is_on,
            command: format!(
                "sim operator {} {} {flag}",
                if is_on { "unwire" } else { "wire" },
                quote(&name)
            ),
        };
        let mut kinds = vec![Text::Fixed(kind::POD), Text::Fixed(kind::CONFIG_MAP)];
        for watch in &wiring.watches {
            if !kinds.contains(&watch.kind) {
                kinds.push(watch.kind.clone());
            }
        }
        let watch = |handler: Handler, kind: &Text| {
            let flag = match handler {
                Handler::Owns => format!("--owns={kind}"),
                _ => format!("--watches={kind}:{}", handler.word()),
            };
            switch(flag, wiring.watches.contains(&Watch { kind: kind.clone(), handler }))
        };
        let row =
            |handler: Handler| (handler.go_name(), kinds.iter().map(|kind| watch(handler, kind)).collect());
        Some(Wiring {
            handlers: Handler::ALL.map(row).into(),
            generation_changed: switch("--generation-changed".into(), wiring.generation_changed),
            go: wiring.go_chain(cluster.store()),
            routes: routes(cluster, &name),
            kinds,
            operator: name,
        })
    }
}

fn routes(cluster: &Cluster, operator: &str) -> Vec<Route> {
    let mut routes = Vec::new();
    for routed in cluster.routings().filter(|routed| routed.controller == operator).take(MAX_EVENTS) {
        routes.extend(routed.routings.iter().map(|routing| Route {
            at: routed.at,
            event: routed.event.clone(),
            handler: routing.handler.clone(),
            keys: routing.keys.iter().take(MAX_KEYS).map(ToString::to_string).collect(),
            remark: routing.remark.clone(),
        }));
    }
    routes
}
