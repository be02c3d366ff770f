//! Ingresses. They are stored, but no ingress controller runs to route anything by them.

use crate::{
    api::{Json, Object, names},
    apiserver::{
        rules::Faults,
        status::Status,
        strategy::{Context, Kind, Strategy},
        table::{Row, first_three, or_none},
    },
};

pub const KIND: Kind = Kind {
    name: "Ingress",
    api_version: "networking.k8s.io/v1",
    plural: "ingresses",
    short_names: "ing",
    namespaced: true,
    is_in_all: false,
    has_status: true,
    strategy: &Ingresses,
};

struct Ingresses;

impl Strategy for Ingresses {
    fn prepare_for_create(&self, ingress: &mut Json, _context: Context) -> Result<(), Status> {
        ingress.set("status", obj! {"loadBalancer": obj! {}});
        Ok(())
    }

    fn validate(&self, ingress: &Json, faults: &mut Faults) {
        let spec = ingress.get("spec");
        match spec.find("defaultBackend") {
            Some(backend) => check_backend(faults, "spec.defaultBackend", backend),
            None if spec.has("rules") => {}
            None => {
                faults.invalid("spec", Json::NULL, "either `defaultBackend` or `rules` must be specified")
            }
        }
        faults.each("spec.rules", spec.get("rules"), &mut |faults, path, rule| {
            if let Some(host) = rule.find("host") {
                faults.syntax(
                    &format!("{path}.host"),
                    host.str().trim_start_matches("*."),
                    names::dns_subdomain,
                );
            }
            faults.each(&format!("{path}.http.paths"), rule.at("http.paths"), &mut check_path);
        });
    }

    fn warnings(&self, ingress: &Json, old: Option<&Object>) -> Vec<String> {
        let has_old_class = ingress.at("metadata.annotations").find("kubernetes.io/ingress.class").is_some();
        let warning = "annotation \"kubernetes.io/ingress.class\" is deprecated, please use 'spec.ingressClassName' instead";
        Vec::from_iter(
            (old.is_none() && has_old_class && !ingress.has("spec.ingressClassName"))
                .then(|| warning.to_owned()),
        )
    }

    fn has_generation(&self) -> bool {
        true
    }

    fn columns(&self, ingress: &Object, row: &mut Row) {
        let hosts =
            ingress.at("spec.rules").items().iter().filter_map(|rule| rule.find("host")).map(Json::plain);
        row.name(ingress).add("CLASS", &or_none(ingress.at("spec.ingressClassName").str()));
        row.add("HOSTS", &first_three(hosts.collect(), "*")).add("ADDRESS", &"");
        row.add("PORTS", &if ingress.has("spec.tls") { "80, 443" } else { "80" }).age(ingress);
    }
}

fn check_path(faults: &mut Faults, path: &str, route: &Json) {
    if !route.has("pathType") {
        return faults.required(&format!("{path}.pathType"), "pathType must be specified");
    }
    faults.one_of(path, route, "pathType", &["Exact", "ImplementationSpecific", "Prefix"]);
    let prefix = route.get("path").text();
    let may_be_empty = route.get("pathType").str() == "ImplementationSpecific";
    if !(prefix.starts_with('/') || prefix.is_empty() && may_be_empty) {
        faults.invalid(&format!("{path}.path"), &prefix.into(), "must be an absolute path");
    }
    check_backend(faults, &format!("{path}.backend"), route.get("backend"));
}

fn check_backend(faults: &mut Faults, path: &str, backend: &Json) {
    let port = backend.at("service.port");
    match (port.find("name"), port.find("number")) {
        _ if backend.has("resource") => {}
        _ if !backend.has("service") => {
            faults.invalid_unshown(path, "", "resource or service backend is required")
        }
        (Some(_), Some(_)) => faults.invalid_unshown(path, "", "cannot set both port name & port number"),
        (None, None) => faults.required(path, "port name or number is required"),
        (Some(name), _) => faults.port(&format!("{path}.service.port.name"), name),
        (_, Some(number)) => faults.port(&format!("{path}.service.port.number"), number),
    }
}
