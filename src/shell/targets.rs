//! From a command's words and flags to the objects that it is about.

use super::{Context, Failure, flags::Args, sources};
use crate::{
    api::{Json, Key, Object, Resource, Selector, Text, kind},
    apiserver::{ApiError, Reason, Store},
};

/// What `all` stands for.
const ALL: &str = "pods,rc,services,daemonsets,deployments,replicasets,statefulsets,cronjobs,jobs";

pub fn find_resource(store: &Store, word: &str) -> Result<Resource, Failure> {
    store.resources().into_iter().find(|resource| resource.answers_to(word)).ok_or_else(|| match Resource::unsimulated(word) {
        Some(kind) => format!("{kind} is a real kind, but Setpoint does not simulate it. 'kubectl api-resources' lists those it does").into(),
        None => format!("the server doesn't have a resource type \"{word}\"").into(),
    })
}

/// One named object, or all of a kind that pass the filters.
#[derive(Clone)]
pub struct Target {
    pub resource: Resource,
    pub key: Option<Key>,
}

/// What a command asks for. It can be put to the store again and again.
#[derive(Clone)]
pub struct Query {
    pub targets: Vec<Target>,
    /// None for all namespaces.
    namespace: Option<Text>,
    labels: Selector,
    /// The path, the value, and whether they must be equal.
    fields: Vec<(String, String, bool)>,
}

/// Whether a bare type means all of that type.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Broad,
    /// Only with `--all` or a selector, since the command changes things.
    Narrow,
}

impl Query {
    pub fn new(context: &mut Context, args: &Args, words: &[String], scope: Scope) -> Result<Query, Failure> {
        let targets = match args.get("filename") {
            Some(_) if !words.is_empty() => {
                return Err("when paths, URLs, or stdin is provided as input, you may not specify a resource by arguments as well".into());
            }
            Some(_) => (sources::load(context, args)?.iter())
                .flat_map(|file| &file.items)
                .map(|item| Target { resource: item.resource.clone(), key: Some(Key::of(&item.json)) })
                .collect(),
            None => named_targets(context.cluster.store(), args, words)?,
        };
        // For `expose`, the flag is the new Service's selector.
        let labels = args.get("selector").filter(|_| args.command.verb() != "expose").unwrap_or_default();
        let fields = args.get("field-selector").unwrap_or_default();
        let (has_names, is_filtered) =
            (targets.iter().any(|target| target.key.is_some()), !labels.is_empty() || !fields.is_empty());
        match () {
            _ if args.get("filename").is_some() => {}
            _ if has_names && (is_filtered || args.is_on("all")) => {
                return Err("name cannot be provided when a selector is specified".into());
            }
            _ if has_names && args.is_on("all-namespaces") => {
                return Err("a resource cannot be retrieved by name across all namespaces".into());
            }
            _ if !has_names && scope == Scope::Narrow && !is_filtered && !args.is_on("all") => {
                return Err("resource(s) were provided, but no name was specified".into());
            }
            _ => {}
        }
        let refuse = |why: String| {
            let of = targets.first().map(|Target { resource, .. }| {
                format!("{}/{}, Resource={}", resource.group(), resource.version(), resource.plural)
            });
            let of = of.unwrap_or_default();
            let message = format!(
                "Unable to find \"{of}\" that match label selector \"{labels}\", field selector \"{fields}\": {why}"
            );
            Failure::from(ApiError::new(Reason::BadRequest, message))
        };
        Ok(Query {
            namespace: (!args.is_on("all-namespaces")).then(|| args.namespace().into()),
            labels: Selector::parse(labels).map_err(refuse)?,
            fields: fields
                .split_terminator(',')
                .map(|term| field_test(term, &targets).map_err(refuse))
                .collect::<Result<_, _>>()?,
            targets,
        })
    }

    pub fn select(&self, target: &Target, store: &Store) -> Vec<Object> {
        let passes = |object: &&Object| {
            let field = |path: &str| match object.at(path) {
                Json::Null if matches!(path, "spec.unschedulable" | "spec.hostNetwork") => "false".to_owned(),
                Json::Map(_) => object.at(path).get("component").plain(),
                value => value.plain(),
            };
            self.labels.matches(object.labels())
                && self.fields.iter().all(|(path, value, equal)| (field(path) == *value) == *equal)
        };
        match (&target.key, &self.namespace) {
            (Some(key), _) => store.get(key).into_iter().filter(passes).cloned().collect(),
            (_, Some(namespace)) if target.resource.namespaced => {
                store.in_namespace(&target.resource.id, namespace).filter(passes).cloned().collect()
            }
            _ => store.all(&target.resource.id).filter(passes).cloned().collect(),
        }
    }

    pub fn objects(&self, store: &Store) -> Vec<Object> {
        self.targets.iter().flat_map(|target| self.select(target, store)).collect()
    }

    pub fn missing(&self, store: &Store) -> Vec<ApiError> {
        let missing = |target: &Target| {
            Some(ApiError::not_found(
                &target.resource,
                &target.key.as_ref().filter(|key| store.get(key).is_none())?.name,
            ))
        };
        self.targets.iter().filter_map(missing).collect()
    }

    /// The objects. A name that is missing fails the command, but only after it has dealt with the rest.
    pub fn found(&self, context: &mut Context, args: &Args) -> Vec<Object> {
        let store = context.cluster.store();
        for error in self.missing(store).into_iter().filter(|_| !args.is_on("ignore-not-found")) {
            context.out.fail(error.into());
        }
        self.objects(store)
    }

    pub fn nothing_found(&self) -> String {
        match self.namespace.as_ref().filter(|_| self.targets.iter().any(|target| target.resource.namespaced))
        {
            Some(namespace) => format!("No resources found in {namespace} namespace."),
            None => "No resources found".into(),
        }
    }
}

/// The objects that a command is to change.
pub fn to_change(context: &mut Context, args: &Args, words: &[String]) -> Result<Vec<Object>, Failure> {
    Ok(Query::new(context, args, words, Scope::Narrow)?.found(context, args))
}

fn named_targets(store: &Store, args: &Args, words: &[String]) -> Result<Vec<Target>, Failure> {
    let target = |resource: &Resource, name: Option<&str>| {
        let namespace = if resource.namespaced { args.namespace() } else { "" };
        let key = name.map(|name| Key {
            kind: resource.id.clone(),
            namespace: namespace.into(),
            name: name.into(),
        });
        Target { resource: resource.clone(), key }
    };
    let Some((types, names)) = words.split_first() else {
        return Err("You must provide one or more resources by argument or filename, such as 'rc web', 'rc/web' or '-f rc.yaml'".into());
    };
    if words.iter().any(|word| word.contains('/')) {
        let pair = |word: &String| match word.split_once('/') {
            Some((of, name)) if !name.is_empty() && !name.contains('/') => {
                Ok(target(&find_resource(store, of)?, Some(name)))
            }
            Some(_) => Err("arguments in resource/name form must have a single resource and name".into()),
            None => Err(Failure::from(
                "there is no need to specify a resource type as a separate argument when passing arguments in \
                resource/name form (e.g. 'kubectl get resource/<resource_name>' instead of 'kubectl get resource \
                resource/<resource_name>'",
            )),
        };
        return words.iter().map(pair).collect();
    }
    let mut resources: Vec<Resource> = Vec::new();
    for word in types.split(',').flat_map(|word| if word == "all" { ALL } else { word }.split(',')) {
        let resource = find_resource(store, word)?;
        resources.extend((!resources.contains(&resource)).then_some(resource));
    }
    let names: Vec<Option<&str>> =
        if names.is_empty() { vec![None] } else { names.iter().map(|name| Some(name.as_str())).collect() };
    Ok(resources.iter().flat_map(|resource| names.iter().map(|name| target(resource, *name))).collect())
}

/// The API server can filter on only a few fields of each kind.
fn field_test(term: &str, targets: &[Target]) -> Result<(String, String, bool), String> {
    let split = ["!=", "==", "="]
        .into_iter()
        .find_map(|operator| Some((term.split_once(operator)?, operator != "!=")));
    let ((path, value), equal) =
        split.ok_or_else(|| format!("invalid selector: '{term}'; can't understand '{term}'"))?;
    let allows = |target: &Target| {
        let own = match &*target.resource.id {
            kind::POD => {
                "spec.nodeName spec.restartPolicy spec.schedulerName spec.serviceAccountName spec.hostNetwork status.phase status.podIP"
            }
            kind::EVENT => {
                "involvedObject.kind involvedObject.namespace involvedObject.name involvedObject.uid involvedObject.apiVersion reason source type"
            }
            kind::RC | kind::REPLICA_SET => "status.replicas",
            kind::NAMESPACE => "status.phase",
            kind::NODE => "spec.unschedulable",
            kind::SERVICE => "spec.clusterIP spec.type",
            _ => "",
        };
        own.split_whitespace().chain(["metadata.name", "metadata.namespace"]).any(|allowed| allowed == path)
    };
    if targets.iter().all(allows) {
        Ok((path.into(), value.into(), equal))
    } else {
        Err(format!("field label not supported: {path}"))
    }
}
