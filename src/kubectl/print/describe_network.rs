//! `kubectl describe` of Ingresses and NetworkPolicies.

use super::sheet::Sheet;
use crate::{
    api::{Json, Key, Object, Selector, kind},
    apiserver::{
        Client,
        table::{first_three, listed, or_none},
    },
};

/// The addresses that stand behind one port of a Service.
pub fn endpoints(service: &Object, port: &Json, client: Client) -> String {
    let endpoints = client.get(&Key::new(kind::ENDPOINTS, service.namespace(), service.name())).ok();
    let mut targets = Vec::new();
    for subset in endpoints.iter().flat_map(|endpoints| endpoints.get("subsets").items()) {
        let number = subset.get("ports").item_with("name", port.get("name").str()).get("port");
        let addresses = subset.get("addresses").items().iter().filter(|_| !number.is_null());
        targets.extend(addresses.map(|address| format!("{}:{number}", address.get("ip").str())));
    }
    first_three(targets, "")
}

pub fn ingress<'a>(sheet: &'a mut Sheet, ingress: &Object, client: Client) -> &'a mut Sheet {
    let spec = ingress.spec();
    let backend = |backend: &Json| backend_of(backend, ingress.namespace(), client);
    let fallback = spec.find("defaultBackend").map_or("<default>".to_owned(), backend);
    sheet.field("Name", &ingress.name()).labels("Labels", ingress.labels());
    sheet.field("Namespace", &ingress.namespace()).field("Address", &"");
    sheet
        .field("Ingress Class", &or_none(spec.get("ingressClassName").str()))
        .field("Default backend", &fallback);
    if spec.has("tls") {
        sheet.line("TLS:");
    }
    for tls in spec.get("tls").items() {
        let hosts = words(tls.get("hosts")).join(",");
        match tls.get("secretName").str() {
            "" => sheet.line(&format!("  SNI routes {hosts}")),
            secret => sheet.line(&format!("  {secret} terminates {hosts}")),
        };
    }
    sheet.line("Rules:").heading("  ", &["Host", "Path", "Backends"]);
    let rules: Vec<&Json> = spec.get("rules").items().iter().filter(|rule| rule.has("http")).collect();
    for rule in &rules {
        sheet.line(&format!("  {}\t", rule.find("host").map_or("*", Json::str)));
        for path in rule.at("http.paths").items() {
            sheet.line(&format!("    \t{} \t{}", path.get("path").str(), backend(path.get("backend"))));
        }
    }
    if rules.is_empty() {
        sheet.line(&format!("  *\t*\t{fallback}"));
    }
    sheet.annotations("Annotations", ingress.annotations())
}

fn backend_of(backend: &Json, namespace: &str, client: Client) -> String {
    if let Some(resource) = backend.find("resource") {
        let [group, of, name] = ["apiGroup", "kind", "name"].map(|field| resource.get(field).str());
        return format!("APIGroup: {}, Kind: {of}, Name: {name}", or_none(group));
    }
    let (name, port) = (backend.at("service.name").str(), backend.at("service.port"));
    let behind = match client.get(&Key::new(kind::SERVICE, namespace, name)) {
        Ok(service) => {
            let is_meant = |own: &&Json| match port.find("number") {
                Some(number) => own.get("port") == number,
                None => own.get("name") == port.get("name"),
            };
            // For a port that the Service lacks, kubectl shows the one without a name.
            let own = service.at("spec.ports").items().iter().find(is_meant).unwrap_or(Json::NULL);
            endpoints(&service, own, client)
        }
        Err(error) => format!("<error: {error}>"),
    };
    format!("{name}:{} ({behind})", port.find("number").unwrap_or(port.get("name")).plain())
}

pub fn network_policy<'a>(sheet: &'a mut Sheet, policy: &Object) -> &'a mut Sheet {
    let spec = policy.spec();
    let pods = match Selector::from_label_selector(spec.get("podSelector")).to_string() {
        all if all.is_empty() => {
            "<none> (Allowing the specific traffic to all pods in this namespace)".to_owned()
        }
        some => some,
    };
    sheet.time("Created on", policy.at("metadata.creationTimestamp")).metadata(policy);
    sheet.line(&format!("Spec:\n  PodSelector:     {pods}"));
    for (sort, side, far_end) in [("Ingress", "From", "source"), ("Egress", "To", "destination")] {
        let field = sort.to_lowercase();
        if !spec.get("policyTypes").contains(sort) {
            sheet.line(&format!("  Not affecting {field} traffic"));
            continue;
        }
        sheet.line(&format!("  Allowing {field} traffic:"));
        let rules = spec.get(&field).items();
        if rules.is_empty() {
            sheet.line(&format!("    <none> (Selected pods are isolated for {field} connectivity)"));
        }
        for (index, rule) in rules.iter().enumerate() {
            if index > 0 {
                sheet.line("    ----------");
            }
            ports(sheet, rule.get("ports").items());
            peers(sheet, rule.get(&side.to_lowercase()).items(), side, far_end);
        }
    }
    sheet.line(&format!("  Policy Types: {}", listed(words(spec.get("policyTypes")), ", ")))
}

fn ports(sheet: &mut Sheet, ports: &[Json]) {
    if ports.is_empty() {
        sheet.line("    To Port: <any> (traffic allowed to all ports)");
    }
    for port in ports {
        let (first, protocol) =
            (port.find("port").map_or("<nil>".into(), Json::plain), port.get("protocol").str());
        match port.find("endPort") {
            Some(last) => sheet.line(&format!("    To Port Range: {first}-{last}/{protocol}")),
            None => sheet.line(&format!("    To Port: {first}/{protocol}")),
        };
    }
}

/// Any one peer will do, and all that stands under one must hold.
fn peers(sheet: &mut Sheet, peers: &[Json], side: &str, far_end: &str) {
    if peers.is_empty() {
        sheet.line(&format!("    {side}: <any> (traffic not restricted by {far_end})"));
    }
    for peer in peers {
        sheet.line(&format!("    {side}:"));
        for (label, field) in [("NamespaceSelector", "namespaceSelector"), ("PodSelector", "podSelector")] {
            if let Some(selector) = peer.find(field).map(Selector::from_label_selector) {
                sheet.line(&format!("      {label}: {}", or_none(&selector.to_string())));
            }
        }
        if let Some(block) = peer.find("ipBlock") {
            sheet.line(&format!("      IPBlock:\n        CIDR: {}", block.get("cidr").str()));
            sheet.line(&format!("        Except: {}", words(block.get("except")).join(", ")));
        }
    }
}

fn words(list: &Json) -> Vec<String> {
    list.items().iter().map(Json::plain).collect()
}
