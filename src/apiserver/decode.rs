//! Checks a client's JSON against the schema and tidies it, as a trip through Go's types would.

use super::{
    rules::openapi,
    status::{Reason, Status},
};
use crate::api::{Fault, Json, Problem, Resource, Text, base64, kind, quantity, schema::Type, time};

/// The numbers and switches whose Go types cannot tell zero from absent, so that zero gets the default.
/// The others are pointers, for which it is a value like any other. OpenAPI does not say which are which.
const ZERO_MEANS_UNSET: [&str; 21] = [
    "failureThreshold",
    "globalDefault",
    "healthCheckNodePort",
    "hostIPC",
    "hostNetwork",
    "hostPID",
    "hostPort",
    "initialDelaySeconds",
    "minReadySeconds",
    "nodePort",
    "paused",
    "periodSeconds",
    "publishNotReadyAddresses",
    "readOnly",
    "stdin",
    "stdinOnce",
    "successThreshold",
    "targetPort",
    "timeoutSeconds",
    "tty",
    "unschedulable",
];

/// The texts and lists that say something by being empty.
const EMPTY_IS_KEPT: [(&str, &str); 2] =
    [("PersistentVolumeClaimSpec", "storageClassName"), ("HPAScalingRules", "policies")];

/// More would only bury the first.
const MAX_FAULTS: usize = 50;

/// An object without its unknown fields, and the refusal that a strict client gets for them.
pub struct Decoded {
    pub json: Json,
    pub unknown_fields: Option<Status>,
}

pub fn decode(resource: &Resource, json: &Json) -> Result<Decoded, Status> {
    decode_with(Decoder { checks_formats: true, ..Decoder::default() }, resource, json)
}

/// For a stored object, whose times and base64 an earlier release may have let pass.
pub fn check_field_types(resource: &Resource, json: &Json) -> Result<(), Status> {
    decode_with(Decoder::default(), resource, json).map(drop)
}

fn decode_with(mut decoder: Decoder, resource: &Resource, json: &Json) -> Result<Decoded, Status> {
    let mut json = decoder.value(json, Type::named(&resource.id), Type::ANY);
    if resource.is_custom() || resource.id == kind::CRD {
        let metadata = decoder.under(
            ".metadata",
            ".metadata",
            json.get("metadata"),
            Type::named("ObjectMeta"),
            Type::ANY,
        );
        json.set("metadata", metadata);
        let mut unknown = Vec::new();
        json = openapi::prune(&json, resource.schema(), "", &mut unknown);
        unknown.iter().for_each(|path| decoder.fault(path, Problem::UnknownField));
    }
    let refusal = |why: String, faults: Vec<Fault>| {
        let (kind, version) = (resource.kind(), resource.version());
        let message = format!("{kind} in version \"{version}\" cannot be handled as a {kind}: {why}");
        Status { reason: Reason::BadRequest, message, faults }
    };
    if let Some(why) = decoder.first_type_error {
        return Err(refusal(why, decoder.faults));
    }
    let listed = decoder.faults.iter().map(Fault::to_string).collect::<Vec<_>>().join(", ");
    let unknown_fields =
        (!listed.is_empty()).then(|| refusal(format!("strict decoding error: {listed}"), decoder.faults));
    Ok(Decoded { json, unknown_fields })
}

#[derive(Default)]
struct Decoder {
    checks_formats: bool,
    path: String,
    /// The path as Go's errors give it: without list indexes or map keys.
    go_path: String,
    faults: Vec<Fault>,
    first_type_error: Option<String>,
}

impl Decoder {
    fn value(&mut self, value: &Json, of: Type, holder: Type) -> Json {
        let fits = match (of.name(), value) {
            ("any", _) | (_, Json::Null) => true,
            ("quantity", Json::Str(_) | Json::Int(_) | Json::Float(_)) => {
                match quantity::canonical(&value.plain()) {
                    Some(text) => return text.into(),
                    None => false,
                }
            }
            ("string" | "intstr", Json::Str(_)) | ("bool", Json::Bool(_)) | ("int64", Json::Int(_)) => true,
            ("int32" | "intstr", Json::Int(number)) => i32::try_from(*number).is_ok(),
            ("time", Json::Str(_)) => !self.checks_formats || time::read(value).is_some(),
            ("bytes", Json::Str(text)) => !self.checks_formats || base64::decode(text).is_ok(),
            (_, Json::List(items)) if of.item().is_some() => {
                let item = |(index, item): (usize, &Json)| {
                    self.under(&format!("[{index}]"), "", item, of.element(), holder)
                };
                return items.iter().enumerate().map(item).collect();
            }
            (_, Json::Map(entries)) if of.value().is_some() => {
                let entry = |(key, value): &(Text, Json)| {
                    (key.clone(), self.under(&format!(".{key}"), "", value, of.element(), holder))
                };
                return Json::from_entries(entries.iter().map(entry).collect());
            }
            (_, Json::Map(_)) if of.is_struct() => return self.fields(value, of),
            _ => false,
        };
        if !fits {
            self.wrong_type(value, of, holder);
        }
        value.clone()
    }

    /// Decodes a child. In a list or a map, null is the type's zero value.
    fn under(&mut self, step: &str, go_step: &str, value: &Json, of: Type, holder: Type) -> Json {
        let lengths = (self.path.len(), self.go_path.len());
        self.path += step;
        self.go_path += go_step;
        let decoded = match self.value(value, of, holder) {
            Json::Null if go_step.is_empty() && of.is_struct() => obj! {},
            Json::Null if go_step.is_empty() => Json::from(if of.name() == "quantity" { "0" } else { "" }),
            decoded => decoded,
        };
        self.path.truncate(lengths.0);
        self.go_path.truncate(lengths.1);
        decoded
    }

    fn fields(&mut self, object: &Json, of: Type) -> Json {
        let mut decoded = obj! {};
        for (key, value) in object.entries() {
            let step = format!(".{key}");
            let Some(field) = of.field(key) else {
                self.fault(&step, Problem::UnknownField);
                continue;
            };
            let value = self.under(&step, &step, value, field.of, of);
            let is_zero =
                matches!(value, Json::Int(0) | Json::Bool(false)) && ZERO_MEANS_UNSET.contains(&field.name);
            if field.of.is_struct()
                || EMPTY_IS_KEPT.contains(&(of.name(), field.name))
                || !value.is_empty() && !is_zero
            {
                decoded.insert(Text::Fixed(field.name), value);
            }
        }
        decoded
    }

    fn fault(&mut self, step: &str, problem: Problem) {
        if self.faults.len() < MAX_FAULTS {
            let path = format!("{}{step}", self.path);
            self.faults.push(Fault { path: path.strip_prefix('.').unwrap_or(&path).to_owned(), problem });
        }
    }

    fn wrong_type(&mut self, found: &Json, expected: Type, holder: Type) {
        let is_numeric = expected.name().starts_with("int") && found.type_name() == "number";
        let described = if is_numeric { format!("number {found}") } else { found.type_name().to_owned() };
        let why = match expected.name() {
            "quantity" => quantity::RULE.into(),
            "bytes" if found.type_name() == "string" => format!(
                "illegal base64 data at input byte {}",
                base64::decode(found.str()).err().unwrap_or(0)
            ),
            "time" => format!("parsing time {found} as \"2006-01-02T15:04:05Z07:00\""),
            _ => {
                let (holder, path, of) = (holder.name(), &self.go_path, go_type(expected));
                format!("json: cannot unmarshal {described} into Go struct field {holder}{path} of type {of}")
            }
        };
        self.first_type_error.get_or_insert(why);
        self.fault("", Problem::WrongType { expected, found: found.clone() });
    }
}

fn go_type(of: Type) -> String {
    match (of.item(), of.value(), of.name()) {
        (Some(item), ..) => format!("[]{}", go_type(item)),
        (_, Some(value), _) if value.name() == "quantity" => "v1.ResourceList".into(),
        (_, Some(value), _) => format!("map[string]{}", go_type(value)),
        (.., name) if of.is_struct() => format!("v1.{name}"),
        (.., "intstr") => "int32".into(),
        (.., "bytes") => "[]uint8".into(),
        (.., name) => name.into(),
    }
}
