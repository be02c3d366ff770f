//! RoleBindings and ClusterRoleBindings. They are stored, but grant nothing, since every request here is allowed.

use crate::{
    api::{Json, Object, kind, names},
    apiserver::{
        rules::{Faults, go_struct},
        strategy::{Kind, Strategy},
        table::Row,
    },
};

pub const KIND: Kind = Kind {
    name: "RoleBinding",
    api_version: "rbac.authorization.k8s.io/v1",
    plural: "rolebindings",
    short_names: "",
    namespaced: true,
    is_in_all: false,
    has_status: false,
    strategy: &Bindings { is_namespaced: true },
};

pub const CLUSTER_KIND: Kind = Kind {
    name: "ClusterRoleBinding",
    api_version: "rbac.authorization.k8s.io/v1",
    plural: "clusterrolebindings",
    namespaced: false,
    strategy: &Bindings { is_namespaced: false },
    ..KIND
};

struct Bindings {
    is_namespaced: bool,
}

const GROUP: &str = "rbac.authorization.k8s.io";

impl Strategy for Bindings {
    fn set_defaults(&self, binding: &mut Json) {
        binding.fill("roleRef.apiGroup", GROUP);
        binding.edit_each("subjects", &mut |subject| {
            subject.fill("apiGroup", matches!(subject.get("kind").str(), "User" | "Group").then_some(GROUP));
        });
    }

    fn check_name(&self, name: &str) -> Vec<String> {
        names::path_segment(name)
    }

    fn validate(&self, binding: &Json, faults: &mut Faults) {
        let role = binding.get("roleRef");
        faults.one_of("roleRef", role, "apiGroup", &[GROUP]);
        faults.must_be_one_of(
            "roleRef",
            role,
            "kind",
            if self.is_namespaced { &["Role", "ClusterRole"] } else { &["ClusterRole"] },
        );
        faults.require("roleRef", role, "name");
        faults.each("subjects", binding.get("subjects"), &mut |faults, path, subject| {
            faults.require(path, subject, "name");
            faults.must_be_one_of(path, subject, "kind", &[kind::SERVICE_ACCOUNT, "User", "Group"]);
            let is_account = subject.get("kind").str() == kind::SERVICE_ACCOUNT;
            faults.one_of(path, subject, "apiGroup", &[if is_account { "" } else { GROUP }]);
            if is_account && !self.is_namespaced {
                faults.require(path, subject, "namespace");
            }
        });
    }

    fn validate_update(&self, binding: &Json, old: &Object, faults: &mut Faults) {
        let role = binding.get("roleRef");
        if role != old.get("roleRef") {
            let shown = go_struct(&[
                ("APIGroup", role.get("apiGroup")),
                ("Kind", role.get("kind")),
                ("Name", role.get("name")),
            ]);
            faults.add("roleRef", format!("Invalid value: {shown}: cannot change roleRef"));
        }
    }

    fn columns(&self, binding: &Object, row: &mut Row) {
        let role = format!("{}/{}", binding.at("roleRef.kind").str(), binding.at("roleRef.name").str());
        row.name(binding).add("ROLE", &role).age(binding);
        for (header, sort) in
            [("USERS", "User"), ("GROUPS", "Group"), ("SERVICEACCOUNTS", kind::SERVICE_ACCOUNT)]
        {
            let name = |subject: &Json| match sort {
                kind::SERVICE_ACCOUNT => {
                    format!("{}/{}", subject.get("namespace").str(), subject.get("name").str())
                }
                _ => subject.get("name").plain(),
            };
            let subjects =
                binding.get("subjects").items().iter().filter(|subject| subject.get("kind").str() == sort);
            row.wide(header, &subjects.map(name).collect::<Vec<_>>().join(", "));
        }
    }
}
