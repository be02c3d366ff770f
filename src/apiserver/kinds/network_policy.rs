//! NetworkPolicies. They are stored, but the network here enforces none.

use crate::{
    api::{Json, Object, Selector},
    apiserver::{
        rules::{Faults, metadata},
        strategy::{Kind, Strategy},
        table::{Row, or_none},
    },
};

pub const KIND: Kind = Kind {
    name: "NetworkPolicy",
    api_version: "networking.k8s.io/v1",
    plural: "networkpolicies",
    short_names: "netpol",
    namespaced: true,
    is_in_all: false,
    has_status: false,
    strategy: &NetworkPolicies,
};

struct NetworkPolicies;

impl Strategy for NetworkPolicies {
    fn set_defaults(&self, policy: &mut Json) {
        policy.fill("spec.podSelector", obj! {});
        policy.fill(
            "spec.policyTypes",
            if policy.has("spec.egress") { list!["Ingress", "Egress"] } else { list!["Ingress"] },
        );
        for rules in ["spec.ingress", "spec.egress"] {
            policy.edit_each(rules, &mut |rule| {
                rule.edit_each("ports", &mut |port| port.fill("protocol", "TCP"))
            });
        }
    }

    fn validate(&self, policy: &Json, faults: &mut Faults) {
        metadata::check_selector(faults, "spec.podSelector", policy.at("spec.podSelector"));
        for (rules, peers) in [("spec.ingress", "from"), ("spec.egress", "to")] {
            faults.each(rules, policy.at(rules), &mut |faults, path, rule| {
                faults.each(&format!("{path}.ports"), rule.get("ports"), &mut |faults, path, port| {
                    faults.one_of(path, port, "protocol", &["TCP", "UDP", "SCTP"]);
                    port.find("port").into_iter().for_each(|port| faults.port(&format!("{path}.port"), port));
                });
                faults.each(&format!("{path}.{peers}"), rule.get(peers), &mut check_peer);
            });
        }
        faults.each("spec.policyTypes", policy.at("spec.policyTypes"), &mut |faults, path, sort| {
            if !matches!(sort.str(), "Ingress" | "Egress") {
                faults.unsupported(path, &sort.to_string(), &["Ingress", "Egress"]);
            }
        });
    }

    fn has_generation(&self) -> bool {
        true
    }

    fn columns(&self, policy: &Object, row: &mut Row) {
        let selector = Selector::from_label_selector(policy.at("spec.podSelector"));
        row.name(policy).add("POD-SELECTOR", &or_none(&selector.to_string())).age(policy);
    }
}

fn check_peer(faults: &mut Faults, path: &str, peer: &Json) {
    if peer.is_empty() {
        faults.required(path, "must specify a peer");
    }
    for field in ["podSelector", "namespaceSelector"] {
        metadata::check_selector(faults, &format!("{path}.{field}"), peer.get(field));
    }
    let is_range = |(address, bits): (&str, &str)| {
        address.parse::<core::net::IpAddr>().is_ok() && bits.parse::<u8>().is_ok()
    };
    let range = peer.at("ipBlock.cidr");
    if !range.is_null() && !range.str().split_once('/').is_some_and(is_range) {
        faults.invalid(
            &format!("{path}.ipBlock.cidr"),
            range,
            "must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)",
        );
    }
}
