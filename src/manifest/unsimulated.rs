//! Fields that are stored faithfully but that change nothing here, unlike on a real cluster.

use super::{Document, Hint, Severity, outline::ROOT};
use crate::api::{ContainerSpec, Json, kind, schema::Type};

/// For each type, its fields that have no effect, and the catalogue's `note.*` that says what happens instead.
const WITHOUT_EFFECT: [(&str, &str, &str); 13] = [
    ("Container", "restartPolicyRules", "ignored"),
    ("Probe", "grpc", "ignored"),
    ("HTTPGetAction", "host httpHeaders", "ignored"),
    ("Lifecycle", "stopSignal", "ignored"),
    ("VolumeMount", "subPathExpr", "ignored"),
    ("PodSpec", "overhead resourceClaims resources runtimeClassName", "placement"),
    ("PodSpec", "hostAliases dnsConfig shareProcessNamespace", "ignored"),
    ("Volume", "ephemeral", "reference"),
    ("PersistentVolumeClaimSpec", "dataSource dataSourceRef volumeAttributesClassName", "ignored"),
    ("StorageClass", "allowedTopologies mountOptions parameters", "ignored"),
    ("MetricSpec", "pods object external", "no-adapter"),
    ("JobSpec", "successPolicy managedBy", "ignored"),
    ("ResourceQuotaSpec", "scopes scopeSelector", "ignored"),
];

const UNCHECKED_IN_SCHEMAS: &str = "format oneOf anyOf allOf not multipleOf exclusiveMinimum exclusiveMaximum \
    minProperties maxProperties x-kubernetes-validations x-kubernetes-list-type webhook selectableFields";

/// One note for each such field that the document uses.
pub fn unsimulated_fields(text: &str, document: &Document, is_stand_in: &dyn Fn(&str) -> bool) -> Vec<Hint> {
    let outline = &document.outline;
    let own_kind = document.value.get("kind").str();
    let mut types = vec![Type::named(own_kind)];
    let is_definition = own_kind == kind::CRD;
    let (mut hints, mut named) = (Vec::new(), Vec::new());
    for spot in ROOT + 1..outline.0.len() {
        let holder = types[outline.parent(spot)];
        let Some(key) = outline.key(spot) else {
            types.push(holder.item().unwrap_or(Type::ANY));
            continue;
        };
        types.push(holder.child(key));
        let listed = WITHOUT_EFFECT
            .iter()
            .find(|(of, fields, _)| *of == holder.name() && fields.split(' ').any(|f| f == key));
        let in_schema = is_definition
            && UNCHECKED_IN_SCHEMAS.split(' ').any(|word| word == key)
            && outline.key(outline.parent(spot)) != Some("properties");
        let is_second_version = is_definition && key == "versions" && outline.children(spot).count() > 1;
        let is_not_run = holder.name() == "Container" && matches!(key, "command" | "args") && {
            let container =
                ContainerSpec { json: outline.value(outline.parent(spot), &document.value), is_init: false };
            container.has_real_work() && is_stand_in(&container.image())
        };
        let is_unenforced =
            key == "kind" && outline.parent(spot) == ROOT && kind::UNENFORCED.contains(&own_kind);
        let value = || outline.value(spot, &document.value);
        let is_recycled = key == "persistentVolumeReclaimPolicy" && value().str() == "Recycle";
        let note = listed
            .map(|(.., note)| *note)
            .or((in_schema || is_recycled).then_some("ignored"))
            .or(is_unenforced.then_some("unenforced"))
            .or(is_not_run.then_some("stand-in"))
            .or(is_second_version.then_some("versions"));
        let Some(note) = note.filter(|_| !named.contains(&key)) else { continue };
        if value().clone().omit_empty() != Json::Null {
            named.push(key);
            let says = crate::explain::Msg::named("note", note)
                .with("field", if is_unenforced || is_recycled { value().str() } else { key });
            hints.push(Hint::at(text, outline.offset(spot), Severity::Note, says));
        }
    }
    hints
}
