//! Roles and ClusterRoles. They are stored, but every request here is allowed.

use crate::{
    api::{Json, Object, names},
    apiserver::{
        rules::Faults,
        strategy::{Kind, Strategy},
        table::Row,
    },
};

pub const KIND: Kind = Kind {
    name: "Role",
    api_version: "rbac.authorization.k8s.io/v1",
    plural: "roles",
    short_names: "",
    namespaced: true,
    is_in_all: false,
    has_status: false,
    strategy: &Roles { is_namespaced: true },
};

pub const CLUSTER_KIND: Kind = Kind {
    name: "ClusterRole",
    api_version: "rbac.authorization.k8s.io/v1",
    plural: "clusterroles",
    namespaced: false,
    strategy: &Roles { is_namespaced: false },
    ..KIND
};

struct Roles {
    is_namespaced: bool,
}

impl Strategy for Roles {
    fn set_defaults(&self, role: &mut Json) {
        if role.find("rules").is_none() {
            *role = role.with_null("rules");
        }
    }

    fn check_name(&self, name: &str) -> Vec<String> {
        names::path_segment(name)
    }

    fn validate(&self, role: &Json, faults: &mut Faults) {
        faults.each("rules", role.get("rules"), &mut |faults, path, rule| {
            if !rule.has("verbs") {
                faults.required(&format!("{path}.verbs"), "verbs must contain at least one value");
            }
            if let Some(urls) = rule.find("nonResourceURLs") {
                if self.is_namespaced {
                    faults.invalid(
                        &format!("{path}.nonResourceURLs"),
                        urls,
                        "namespaced rules cannot apply to non-resource URLs",
                    );
                }
                return;
            }
            for (field, noun) in [("apiGroups", "api group"), ("resources", "resource")] {
                if !rule.has(field) {
                    faults.required(
                        &format!("{path}.{field}"),
                        &format!("resource rules must supply at least one {noun}"),
                    );
                }
            }
        });
    }

    fn columns(&self, role: &Object, row: &mut Row) {
        row.name(role).created_at(role);
    }
}
