//! The manifests named by `-f`, and the hints that go with their errors.

use super::flags::Args;
use crate::{
    api::{Fault, Json, Resource, Selector, names},
    apiserver::{self, Client, Status},
    command::{Context, Failure, MAX_READ_BYTES},
    manifest::{self, Document, Hint, Severity},
};

const MAX_HINTS: usize = 12;

pub struct File {
    /// As kubectl names it: a path, or STDIN.
    pub name: String,
    text: String,
    pub items: Vec<Item>,
    hints: Vec<Hint>,
    is_unreadable: bool,
}

/// An object in a manifest, with its namespace filled in.
#[derive(Clone)]
pub struct Item {
    pub resource: Resource,
    pub json: Json,
    document: Document,
}

/// Reads the files. What cannot be understood fails the command, which still goes on with the rest.
pub fn load(context: &mut Context, args: &Args) -> Result<Vec<File>, Failure> {
    let mut paths = Vec::new();
    for path in args.list("filename") {
        if path.starts_with("http://") || path.starts_with("https://") {
            return Err(format!(
                "Setpoint fetches nothing from other hosts. Download {path} and give the file instead"
            )
            .into());
        }
        let is_manifest =
            |path: &String| [".yaml", ".yml", ".json"].iter().any(|ending| path.ends_with(ending));
        match context.files.list(path, args.is_on("recursive")) {
            Some(inside) => paths.extend(inside.into_iter().filter(is_manifest)),
            None => paths.push(path.to_owned()),
        }
    }
    let selector = Selector::parse(args.get("selector").unwrap_or_default())?;
    let (mut files, mut bytes) = (Vec::new(), 0);
    for path in paths {
        let text = context.files.read(&path)?;
        bytes += text.len();
        if bytes > MAX_READ_BYTES {
            return Err(format!("one command may read at most {} MiB of files", MAX_READ_BYTES >> 20).into());
        }
        let mut file = File::parse(context, args, if path == "-" { "STDIN" } else { &path }, text);
        file.items.retain(|item| selector.matches(item.json.at("metadata.labels")));
        if !matches!(args.command.verb(), "create" | "apply" | "replace") && context.out.failed {
            file.give_hints(context);
        }
        files.push(file);
    }
    Ok(files)
}

impl File {
    pub fn parse(context: &mut Context, args: &Args, name: &str, text: String) -> File {
        let text = manifest::normalized(&text);
        let manifest = manifest::parse(&text);
        let is_unreadable = manifest.error.is_some();
        let mut file =
            File { name: name.to_owned(), text, items: Vec::new(), hints: manifest.warnings, is_unreadable };
        for document in manifest.documents.into_iter().flat_map(Document::objects) {
            let item = file.identify(context.client(), args, document);
            file.items.extend(context.out.attempt(item));
        }
        if let Some(error) = manifest.error {
            context.out.fail(format!("error parsing {name}: {}", error.message).into());
            file.hints.push(error.hint);
        }
        file
    }

    fn identify(&mut self, client: Client, args: &Args, document: Document) -> Result<Item, Failure> {
        let mut json = document.value.clone();
        let resource = self
            .resource_of(client, &json)
            .inspect_err(|_| self.hint(&|text| manifest::explain_kind(text, &document)))?;
        // kubectl reads the metadata itself, before the server sees the rest.
        let only_metadata = obj! {"metadata": json.get("metadata")};
        if let Err(error) = apiserver::decode(&resource, &only_metadata) {
            error
                .faults
                .iter()
                .for_each(|fault| self.hint(&|text| manifest::explain_fault(text, &document, fault)));
            let cause = error.message.split_once(": ").map_or("", |(_, cause)| cause);
            return Err(format!("unable to decode \"{}\": {cause}", self.name).into());
        }
        match (json.at("metadata.namespace").str(), args.get("namespace")) {
            _ if !resource.namespaced => json.remove("metadata.namespace"),
            ("", _) => json.set("metadata.namespace", args.namespace()),
            (own, Some(asked)) if own != asked => {
                let advice = format!("You must pass '--namespace={own}' to perform this operation.");
                return Err(format!("the namespace from the provided object \"{own}\" does not match the namespace \"{asked}\". {advice}").into());
            }
            _ => {}
        }
        Ok(Item { resource, json, document })
    }

    fn resource_of(&self, client: Client, json: &Json) -> Result<Resource, Failure> {
        let (file, kind, version) = (&self.name, json.get("kind").str(), json.get("apiVersion").str());
        let unset: Vec<String> = ["apiVersion", "kind"]
            .iter()
            .filter(|key| json.get(key).str().is_empty())
            .map(|key| format!("{key} not set"))
            .collect();
        if !unset.is_empty() {
            let problem = match &unset[..] {
                _ if !json.is_map() => "invalid object to validate".to_owned(),
                [one] => one.clone(),
                both => format!("[{}]", both.join(", ")),
            };
            let advice = "if you choose to ignore these errors, turn validation off with --validate=false";
            return Err(
                format!("error validating \"{file}\": error validating data: {problem}; {advice}").into()
            );
        }
        let served =
            client.resources_in_all_versions().into_iter().filter(|resource| resource.api_version == version);
        match served
            .into_iter()
            .find(|resource| resource.kind() == kind || resource.kind().to_ascii_lowercase() == kind)
        {
            Some(resource) if resource.kind() == kind => Ok(resource),
            Some(resource) => Err(Failure::plain(format!(
                "Error from server (BadRequest): error when creating \"{file}\": {kind} in version \"{}\" cannot be \
                handled as a {}: no kind \"{kind}\" is registered for version \"{version}\" in scheme \
                \"pkg/api/legacyscheme/scheme.go:30\"",
                resource.version(),
                resource.kind()
            ))),
            None if apiserver::unsimulated_kind(kind) == Some(kind) => {
                Err(format!("\"{file}\": {kind} is a real kind, but Setpoint does not simulate it").into())
            }
            None => {
                let [name, namespace] =
                    ["metadata.name", "metadata.namespace"].map(|path| json.at(path).str());
                Err(format!(
                    "resource mapping not found for name: \"{name}\" namespace: \"{namespace}\" from \"{file}\": no matches \
                    for kind {} in version \"{version}\"\nensure CRDs are installed first",
                    Json::from(kind)
                )
                .into())
            }
        }
    }

    fn hint(&mut self, explain: &dyn Fn(&str) -> Hint) {
        if self.hints.len() < MAX_HINTS {
            let hint = explain(&self.text);
            let is_repeat = |other: &Hint| {
                other.mend.is_some() && other.mend == hint.mend
                    || other.line == hint.line && other.says == hint.says
            };
            if !self.hints.iter().any(is_repeat) {
                self.hints.push(hint);
            }
        }
    }

    pub fn explain(&mut self, item: &Item, faults: &[Fault]) {
        // The server follows a bad expression with a complaint about the whole selector.
        for fault in faults.iter().filter(|fault| !fault.to_string().ends_with("invalid label selector")) {
            self.hint(&|text| manifest::explain_fault(text, &item.document, fault));
        }
    }

    /// Words the server's refusal of an item, and adds hints for it. `doing` is such as `creating`.
    pub fn refusal(&mut self, item: &Item, error: &Status, doing: &str) -> Failure {
        self.explain(item, &error.faults);
        Failure::from_server(error, &format!("error when {doing} \"{}\": ", self.name))
    }

    /// Hands the file's hints to the output, once the command is through with it.
    pub fn give_hints(&mut self, context: &mut Context) {
        let mut hints = std::mem::take(&mut self.hints);
        // Remarks on what is stored would only stand in the way of the reason why nothing is.
        let is_refused = hints.iter().any(|hint| hint.severity == Severity::Error);
        for item in self.items.iter().filter(|_| !is_refused) {
            if hints.len() < MAX_HINTS {
                hints.extend(manifest::likely_slips(&self.text, &item.document));
                let is_stand_in = |image: &str| context.cluster.machines().image(image).is_stand_in();
                hints.extend(manifest::unsimulated_fields(&self.text, &item.document, &is_stand_in));
            }
        }
        let hints = manifest::with_indentation_hint(&self.text, hints, self.is_unreadable);
        let hints = manifest::with_paste_hints(&self.text, hints, self.is_unreadable);
        context.out.hints.extend(hints.into_iter().map(|hint| (self.name.clone(), hint)));
    }
}

/// Splits `a=1,b=2` into an object.
pub fn pairs<'a>(words: impl Iterator<Item = &'a str>, what: &str) -> Result<Json, Failure> {
    let mut fields = Vec::new();
    for word in words {
        let pair = word
            .split_once('=')
            .filter(|(key, _)| !key.is_empty() && (what != "label" || names::qualified_name(key).is_empty()));
        let (key, value) =
            pair.ok_or_else(|| format!("unexpected {what} spec: {word}; expected KEY=VALUE"))?;
        fields.push((key.into(), value.into()));
    }
    Ok(Json::Null.with_fields(fields))
}
