//! `kubectl describe` of roles and their bindings.

use super::sheet::Sheet;
use crate::api::{Json, Object, Sort};

/// What a role allows for one resource, or for one URL.
struct Grant<'a> {
    resource: &'a str,
    group: &'a str,
    name: Option<&'a str>,
    url: Option<&'a str>,
    verbs: Vec<&'a str>,
}

/// A rule is broken down into each of its groups, resources and names.
const MAX_GRANTS: usize = 2000;

pub fn role<'a>(sheet: &'a mut Sheet, role: &Object) -> &'a mut Sheet {
    sheet.field("Name", &role.name()).metadata(role).line("PolicyRule:");
    sheet.heading("  ", &["Resources", "Non-Resource URLs", "Resource Names", "Verbs"]);
    let mut broken_down = role.get("rules").items().iter().flat_map(grants_of);
    let mut grants: Vec<Grant> = Vec::new();
    for grant in broken_down.by_ref().take(MAX_GRANTS) {
        let is_same = |other: &&mut Grant| {
            (other.resource, other.group, other.name, other.url)
                == (grant.resource, grant.group, grant.name, grant.url)
        };
        match grants.iter_mut().find(is_same) {
            Some(same) => same
                .verbs
                .extend(grant.verbs.iter().filter(|verb| !same.verbs.contains(verb)).collect::<Vec<_>>()),
            None => grants.push(grant),
        }
    }
    // kubectl sorts them by Go's text for a rule, in which a bracket follows each list.
    grants.order_by(|grant| {
        format!(
            "{}],{}],{}],{:?}",
            grant.verbs.join(" "),
            grant.group,
            grant.resource,
            (grant.name, grant.url)
        )
    });
    for Grant { resource, group, name, url, verbs } in grants {
        let (base, subresource) = resource.split_at(resource.find('/').unwrap_or(resource.len()));
        let dot = if group.is_empty() { "" } else { "." };
        let (url, name, verbs) = (url.unwrap_or_default(), name.unwrap_or_default(), verbs.join(" "));
        sheet.line(&format!("  {base}{dot}{group}{subresource}\t[{url}]\t[{name}]\t[{verbs}]"));
    }
    if broken_down.next().is_some() {
        sheet.line(&format!("  Setpoint lists only the first {MAX_GRANTS}."));
    }
    sheet
}

fn grants_of(rule: &Json) -> impl Iterator<Item = Grant<'_>> {
    let words = |field: &'static str| rule.get(field).items().iter().map(Json::str);
    let grant = move |resource, group, name, url| Grant {
        resource,
        group,
        name,
        url,
        verbs: words("verbs").collect(),
    };
    let names = move || words("resourceNames").map(Some).chain((!rule.has("resourceNames")).then_some(None));
    let resources =
        words("apiGroups").flat_map(move |group| words("resources").map(move |resource| (resource, group)));
    let of_resources = resources
        .flat_map(move |(resource, group)| names().map(move |name| grant(resource, group, name, None)));
    of_resources.chain(words("nonResourceURLs").map(move |url| grant("", "", None, Some(url))))
}

pub fn binding<'a>(sheet: &'a mut Sheet, binding: &Object) -> &'a mut Sheet {
    sheet.field("Name", &binding.name()).metadata(binding).line("Role:");
    sheet
        .field("  Kind", &binding.at("roleRef.kind").str())
        .field("  Name", &binding.at("roleRef.name").str());
    sheet.line("Subjects:").heading("  ", &["Kind", "Name", "Namespace"]);
    for subject in binding.get("subjects").items() {
        sheet.line(&format!(
            "  {}",
            ["kind", "name", "namespace"].map(|field| subject.get(field).str()).join("\t")
        ));
    }
    sheet
}
