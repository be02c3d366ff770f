//! The one kind that is served in two versions. An `autoscaling/v1` autoscaler is a v2 one with a single CPU target.

use super::status::{Reason, Status};
use crate::api::{Fault, Json, Metric, Problem, Resource, Text, kind, schema::Type};

const V1: &str = "autoscaling/v1";
const CPU_TARGET: &str = "spec.targetCPUUtilizationPercentage";
/// What v1 has no field for travels in annotations, so that a client of v1 does not lose it.
const CARRIED: [(&str, &str); 2] = [
    ("spec.behavior", "autoscaling.alpha.kubernetes.io/behavior"),
    ("spec.metrics", "autoscaling.alpha.kubernetes.io/metrics"),
];

/// The same kind in its older version, if it has one.
pub fn older_version(resource: &Resource) -> Option<Resource> {
    (resource.id == kind::AUTOSCALER).then(|| Resource { api_version: Text::Fixed(V1), ..resource.clone() })
}

fn cpu_utilization<'a>(metric: &'a Json, part: &str) -> Option<&'a Json> {
    metric.get("resource").get(part).find("averageUtilization").filter(|_| Metric(metric).name() == "cpu")
}

/// A metric of a resource has a flatter form there. All else keeps that of v2.
fn in_annotation(carried: &Json) -> String {
    let flat = |json: &Json| {
        let (metric, target) = (Metric(json), json.at("resource.target"));
        let amount = match target.find("averageValue") {
            _ if metric.sort() != "Resource" => return json.to_string(),
            Some(value) => format!("\"targetAverageValue\":{value}"),
            None => format!("\"targetAverageUtilization\":{}", target.get("averageUtilization")),
        };
        format!("{{\"type\":\"Resource\",\"resource\":{{\"name\":{},{amount}}}}}", Json::from(metric.name()))
    };
    match carried {
        Json::List(metrics) => format!("[{}]", metrics.iter().map(flat).collect::<Vec<_>>().join(",")),
        other => other.to_string(),
    }
}

fn from_annotation(json: &Json) -> Json {
    let resource = json.get("resource");
    let target = resource.find("targetAverageValue").or(resource.find("targetAverageUtilization"));
    target.map_or_else(|| json.clone(), |target| Metric::of_resource(Metric(json).name(), target.clone()))
}

/// A stored object as a client of `api_version` sees it.
pub fn in_version(object: &Json, api_version: &str) -> Json {
    if api_version != V1 || object.get("kind").str() != kind::AUTOSCALER {
        return object.clone();
    }
    let first = |list: &str, part: &str| {
        object.at(list).items().iter().find_map(|metric| cpu_utilization(metric, part))
    };
    let mut older = object.with("apiVersion", V1).with(CPU_TARGET, first("spec.metrics", "target"));
    older.set(
        "spec.metrics",
        object.at("spec.metrics").filtered(&|metric| cpu_utilization(metric, "target").is_none()),
    );
    for (field, annotation) in CARRIED {
        let carried = older.has(field).then(|| in_annotation(older.at(field)));
        older = older.with(field, Json::Null).with_annotation(annotation, carried);
    }
    let status = object.get("status").with("conditions", Json::Null).with("currentMetrics", Json::Null);
    let status = status.with("currentCPUUtilizationPercentage", first("status.currentMetrics", "current"));
    older.with("status", obj! {"currentReplicas": 0}.merged(&status))
}

fn undecodable(why: &str, fault: Fault) -> Status {
    let message = format!("{0} in version \"v1\" cannot be handled as a {0}: {why}", kind::AUTOSCALER);
    Status { faults: vec![fault], ..Status::new(Reason::BadRequest, message) }
}

/// A client's object in the version that is stored. Fields that neither version has are left for decoding to find.
pub fn for_storage(body: &Json, resource: &Resource) -> Result<Json, Status> {
    if body.get("apiVersion").str() != V1 || resource.id != kind::AUTOSCALER {
        return Ok(body.clone());
    }
    if let Some(found) =
        Some(body.at(CPU_TARGET)).filter(|target| !target.is_null() && target.int().is_none())
    {
        let problem = Problem::WrongType { expected: Type::named("int32"), found: found.clone() };
        let why = format!(
            "json: cannot unmarshal {} into Go struct field HorizontalPodAutoscalerSpec.{CPU_TARGET} of type int32",
            found.type_name()
        );
        return Err(undecodable(&why, Fault { path: CPU_TARGET.into(), problem }));
    }
    let mut newer = body.with("apiVersion", &resource.api_version).with(CPU_TARGET, Json::Null);
    for (field, annotation) in CARRIED {
        if body.has(field) {
            let fault = Fault { path: field.into(), problem: Problem::UnknownField };
            return Err(undecodable(&format!("strict decoding error: {fault}"), fault));
        }
        let carried = Json::parse(body.at("metadata.annotations").get(annotation).str()).unwrap_or_default();
        let carried = if carried.is_map() {
            carried
        } else {
            carried.items().iter().map(from_annotation).collect::<Json>().omit_empty()
        };
        newer = newer.with(field, carried).with_annotation(annotation, Json::Null);
    }
    if body.has(CPU_TARGET) {
        newer.push("spec.metrics", Metric::of_resource("cpu", body.at(CPU_TARGET).clone()));
    }
    Ok(newer.with("status.currentCPUUtilizationPercentage", Json::Null))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::apiserver::built_in_resource;

    #[test]
    fn a_trip_through_v1_loses_nothing_of_the_spec() {
        let metrics =
            list![Metric::of_resource("memory", "1Gi".into()), Metric::of_resource("cpu", 50.into())];
        let spec =
            obj! {"metrics": metrics, "behavior": obj! {"scaleDown": obj! {"selectPolicy": "Disabled"}}};
        let older =
            in_version(&obj! {"apiVersion": "autoscaling/v2", "kind": kind::AUTOSCALER, "spec": &spec}, V1);
        assert_eq!(*older.get("spec"), obj! {"targetCPUUtilizationPercentage": 50});
        assert_eq!(
            *for_storage(&older, &built_in_resource(kind::AUTOSCALER).unwrap()).unwrap().get("spec"),
            spec
        );
    }
}
