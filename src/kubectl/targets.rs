//! From a command's words and flags to the objects that it is about.

use super::{flags::Args, sources, write};
use crate::{
    api::{Key, Object, Resource, Text, kind},
    apiserver::{Client, Status, unsimulated_kind},
    command::{Context, Failure},
};

pub fn find_resource(client: Client, word: &str) -> Result<Resource, Failure> {
    let mut all = client.resources_in_all_versions().into_iter();
    let served = all.find(|resource| resource.id == word || resource.answers_to(word));
    served.ok_or_else(|| match unsimulated_kind(word) {
        Some(kind) => {
            format!("{kind} is a real kind, but Setpoint does not simulate it. 'kubectl api-resources' lists those it does").into()
        }
        None => format!("the server doesn't have a resource type \"{word}\"").into(),
    })
}

/// One named object, or all of a kind that pass the filters.
#[derive(Clone)]
pub struct Target {
    pub resource: Resource,
    pub key: Option<Key>,
    /// The file that named it, if one did.
    file: Option<String>,
}

impl Target {
    /// Why the named object cannot be fetched. If its namespace is missing too, kubectl speaks of that.
    fn absence(&self, client: Client) -> Option<Status> {
        let key = self.key.as_ref()?;
        let error = client.get(key).err()?;
        let namespace = self.resource.namespaced.then(|| Key::global(kind::NAMESPACE, &key.namespace));
        Some(namespace.and_then(|namespace| client.get(&namespace).err()).unwrap_or(error))
    }

    /// `kubectl delete` fetches nothing first, so it passes on what the server says to the deletion.
    fn absence_for_delete(&self, client: Client) -> Option<Failure> {
        let error = client.get(self.key.as_ref()?).err()?;
        let doing = self.file.as_ref().map(|file| format!("error when deleting \"{file}\": "));
        Some(Failure::from_server(&error, &doing.unwrap_or_default()))
    }
}

/// What a command asks for. It can be put to the server again and again.
#[derive(Clone)]
pub struct Query {
    pub targets: Vec<Target>,
    /// None for all namespaces.
    namespace: Option<Text>,
    labels: String,
    fields: String,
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
                .flat_map(|file| file.items.iter().map(move |item| (file, item)))
                .map(|(file, item)| Target {
                    resource: item.resource.clone(),
                    key: Some(Key::of(&item.json)),
                    file: Some(file.name.clone()),
                })
                .collect(),
            None => named_targets(context.client(), args, words)?,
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
            _ if args.is_on("all") && !labels.is_empty() => {
                return Err(match args.command.verb() {
                    "label" | "annotate" | "set" => "cannot set --all and --selector at the same time".into(),
                    _ => "setting 'all' parameter but found a non empty selector.".into(),
                });
            }
            _ if has_names && args.is_on("all-namespaces") => {
                return Err("a resource cannot be retrieved by name across all namespaces".into());
            }
            _ if !has_names && scope == Scope::Narrow && !is_filtered && !args.is_on("all") => {
                return Err("resource(s) were provided, but no name was specified".into());
            }
            _ => {}
        }
        let namespace = (!args.is_on("all-namespaces")).then(|| args.namespace().into());
        let query = Query { targets, namespace, labels: labels.to_owned(), fields: fields.to_owned() };
        // It is the server that reads selectors. A bad one is to be found now, not in the middle of a wait.
        for target in query.targets.iter().filter(|target| is_filtered && target.key.is_none()) {
            query.select(target, context.client()).map_err(|error| query.refusal(&target.resource, error))?;
        }
        Ok(query)
    }

    fn refusal(&self, resource: &Resource, error: Status) -> Failure {
        let of = format!("{}/{}, Resource={}", resource.group(), resource.version(), resource.plural);
        let (labels, fields) = (&self.labels, &self.fields);
        let doing = format!(
            "Unable to find \"{of}\" that match label selector \"{labels}\", field selector \"{fields}\": "
        );
        Failure::from_server(&error, &doing)
    }

    fn select(&self, target: &Target, client: Client) -> Result<Vec<Object>, Status> {
        match &target.key {
            Some(key) => Ok(vec![client.get(key)?]),
            None => client.select(
                &target.resource.id,
                self.namespace.as_deref().unwrap_or_default(),
                &self.labels,
                &self.fields,
            ),
        }
    }

    pub fn objects(&self, client: Client) -> Vec<Object> {
        self.targets.iter().flat_map(|target| self.select(target, client).unwrap_or_default()).collect()
    }

    pub fn missing(&self, client: Client) -> Vec<Status> {
        self.targets.iter().filter_map(|target| target.absence(client)).collect()
    }

    /// The objects. A name that is missing fails the command, but only after it has dealt with the rest.
    pub fn found(&self, context: &mut Context, args: &Args) -> Vec<Object> {
        self.targets.iter().for_each(|target| write::warn_if_deprecated(context, &target.resource.id));
        let client = context.cluster.client();
        for target in self.targets.iter().filter(|_| !args.is_on("ignore-not-found")) {
            let failure = match args.command.verb() {
                "delete" => target.absence_for_delete(client),
                _ => target.absence(client).map(Failure::from),
            };
            if let Some(failure) = failure {
                context.out.fail(failure);
            }
        }
        self.objects(client)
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

fn named_targets(client: Client, args: &Args, words: &[String]) -> Result<Vec<Target>, Failure> {
    let target = |resource: &Resource, name: Option<&str>| {
        let namespace = if resource.namespaced { args.namespace() } else { "" };
        let key = name.map(|name| Key {
            kind: resource.id.clone(),
            namespace: namespace.into(),
            name: name.into(),
        });
        Target { resource: resource.clone(), key, file: None }
    };
    let Some((types, names)) = words.split_first() else {
        return Err("You must provide one or more resources by argument or filename.\nExample resource specifications include:\n   \
            '-f rsrc.yaml'\n   '--filename=rsrc.json'\n   '<resource> <name>'\n   '<resource>'".into());
    };
    if words.iter().any(|word| word.contains('/')) {
        let pair = |word: &String| match word.split_once('/') {
            Some((of, name)) if !name.is_empty() && !name.contains('/') => {
                Ok(target(&find_resource(client, of)?, Some(name)))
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
    for word in types.split(',') {
        // A category such as `all` stands for every kind that says it belongs to it.
        let mut meant: Vec<Resource> =
            client.resources().into_iter().filter(|resource| resource.is_in_category(word)).collect();
        if meant.is_empty() {
            meant.push(find_resource(client, word)?);
        }
        meant.retain(|resource| !resources.contains(resource));
        resources.extend(meant);
    }
    let names: Vec<Option<&str>> =
        if names.is_empty() { vec![None] } else { names.iter().map(|name| Some(name.as_str())).collect() };
    Ok(resources.iter().flat_map(|resource| names.iter().map(|name| target(resource, *name))).collect())
}
