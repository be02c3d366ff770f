//! The typed views of what a pod's spec says about its containers and volumes.

use serde::{Deserialize, Serialize};

use crate::api::{
    Json, Millis, Text, quantity,
    time::{self, SECOND},
};

/// The name of the volume with a pod's token starts with this.
pub const TOKEN_VOLUME: &str = "kube-api-access-";

#[derive(Clone, Copy)]
pub struct ContainerSpec<'a> {
    pub json: &'a Json,
    pub is_init: bool,
}

impl<'a> ContainerSpec<'a> {
    pub fn name(self) -> &'a str {
        self.json.get("name").str()
    }

    /// As Events refer to it.
    pub fn field_path(self) -> String {
        format!("spec.{}{{{}}}", if self.is_init { "initContainers" } else { "containers" }, self.name())
    }

    pub fn image(self) -> Text {
        self.json.get("image").text()
    }

    pub fn pull_policy(self) -> &'a str {
        self.json.get("imagePullPolicy").str()
    }

    pub fn command(self) -> &'a Json {
        self.json.get("command")
    }

    pub fn args(self) -> &'a Json {
        self.json.get("args")
    }

    /// Whether it has a command or arguments that do more than sleep, which is all that a stand-in can do.
    pub fn has_real_work(self) -> bool {
        let mut words =
            self.command().items().iter().chain(self.args().items()).flat_map(|word| word.str().split(' '));
        let is_idle =
            |word: &str| matches!(word, "sh" | "/bin/sh" | "-c" | "sleep") || word.parse::<u32>().is_ok();
        !words.all(is_idle)
    }

    pub fn working_directory(self) -> Text {
        self.json
            .find("workingDir")
            .map_or(Text::Fixed("/"), |path| format!("/{}", path.str().trim_matches('/')).into())
    }

    /// Its `requests` or `limits` of one resource, in thousandths.
    pub fn amount(self, section: &str, resource: &str) -> Option<i128> {
        self.json.get("resources").get(section).find(resource).map(quantity::milli)
    }

    pub fn has_stdin(self) -> bool {
        self.json.get("stdin").is_true()
    }

    /// It is an init container that stays, and runs beside the others.
    pub fn is_sidecar(self) -> bool {
        self.is_init && self.json.get("restartPolicy").str() == "Always"
    }

    pub fn has_read_only_root(self) -> bool {
        self.json.at("securityContext.readOnlyRootFilesystem").is_true()
    }

    pub fn termination_message_path(self) -> &'a str {
        self.json.get("terminationMessagePath").str()
    }

    pub fn mounts(self) -> impl Iterator<Item = Mount<'a>> {
        self.json.get("volumeMounts").items().iter().map(Mount)
    }

    pub fn probe(self, kind: ProbeKind) -> Option<Probe<'a>> {
        self.json.find(kind.field()).map(Probe)
    }

    pub fn post_start(self) -> Option<Handler> {
        self.handler(self.json.at("lifecycle.postStart"))
    }

    pub fn pre_stop(self) -> Option<Handler> {
        self.handler(self.json.at("lifecycle.preStop"))
    }

    fn handler(self, of: &Json) -> Option<Handler> {
        let port = |action: &Json| {
            let port = action.get("port");
            let number = port.int().or(self
                .json
                .get("ports")
                .item_with("name", port.str())
                .get("containerPort")
                .int());
            number.and_then(|number| number.try_into().ok()).ok_or_else(|| port.plain())
        };
        of.entries().iter().find_map(|(sort, action)| match &**sort {
            "exec" => Some(Handler::Exec(action.get("command").items().iter().map(Json::plain).collect())),
            "httpGet" => {
                let path = format!("/{}", action.get("path").str().trim_start_matches('/'));
                Some(Handler::Http { port: port(action), path })
            }
            "tcpSocket" => Some(Handler::Tcp(port(action))),
            "sleep" => time::seconds(action.get("seconds")).map(Handler::Sleep),
            _ => None,
        })
    }
}

/// What a probe or a hook does. A port is an error if it has a name that the container lacks.
pub enum Handler {
    Exec(Vec<String>),
    Http { port: Result<u16, String>, path: String },
    Tcp(Result<u16, String>),
    Sleep(Millis),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ProbeKind {
    Startup,
    Liveness,
    Readiness,
}

impl ProbeKind {
    pub const ALL: [ProbeKind; 3] = [ProbeKind::Startup, ProbeKind::Liveness, ProbeKind::Readiness];

    pub fn field(self) -> &'static str {
        match self {
            ProbeKind::Startup => "startupProbe",
            ProbeKind::Liveness => "livenessProbe",
            ProbeKind::Readiness => "readinessProbe",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Probe<'a>(&'a Json);

impl Probe<'_> {
    fn span(self, field: &str) -> Millis {
        time::seconds(self.0.get(field)).unwrap_or(0)
    }

    pub fn initial_delay(self) -> Millis {
        self.span("initialDelaySeconds")
    }

    pub fn period(self) -> Millis {
        self.span("periodSeconds").max(SECOND)
    }

    pub fn timeout(self) -> Millis {
        self.span("timeoutSeconds").max(SECOND)
    }

    /// How many successes, or failures, in a row make a verdict.
    pub fn threshold(self, of_successes: bool) -> u32 {
        self.0
            .get(if of_successes { "successThreshold" } else { "failureThreshold" })
            .count()
            .try_into()
            .unwrap_or(1)
    }

    /// The grace period of a container that it has killed, if it has one of its own.
    pub fn grace(self) -> Option<Millis> {
        time::seconds(self.0.get("terminationGracePeriodSeconds"))
    }

    /// None for gRPC.
    pub fn handler(self, container: ContainerSpec) -> Option<Handler> {
        container.handler(self.0)
    }
}

#[derive(Clone, Copy)]
pub struct Mount<'a>(&'a Json);

impl<'a> Mount<'a> {
    pub fn volume(self) -> &'a str {
        self.0.get("name").str()
    }

    /// Without a slash at its end.
    pub fn path(self) -> &'a str {
        self.0.get("mountPath").str().trim_end_matches('/')
    }

    pub fn sub_path(self) -> &'a str {
        self.0.get("subPath").str()
    }

    pub fn is_read_only(self) -> bool {
        self.0.get("readOnly").is_true()
    }

    pub fn is_of_token(self) -> bool {
        self.volume().starts_with(TOKEN_VOLUME)
    }
}

#[derive(Clone, Copy)]
pub struct Volume<'a>(pub &'a Json);

impl<'a> Volume<'a> {
    pub fn name(self) -> Text {
        self.0.get("name").text()
    }

    pub fn claim_name(self) -> Option<&'a str> {
        self.0.find("persistentVolumeClaim").map(|source| source.get("claimName").str())
    }

    pub fn is_read_only(self) -> bool {
        self.is_projected()
            || ["persistentVolumeClaim.readOnly", "nfs.readOnly"].iter().any(|path| self.0.has(path))
    }

    /// Whether its files are made from objects of the API.
    pub fn is_projected(self) -> bool {
        ["configMap", "secret", "downwardAPI", "projected"].iter().any(|sort| self.0.has(sort))
    }

    /// Each with one field, such as `configMap`, that says where files come from.
    pub fn projections(self) -> &'a [Json] {
        self.0
            .find("projected")
            .map_or(std::slice::from_ref(self.0), |projected| projected.get("sources").items())
    }
}

/// Fills in `$(NAME)` in a command or a variable. One that is not set stays, and `$$` is a `$`.
pub fn expand_references(text: &str, variables: &Json) -> String {
    /// Variables that refer to each other can double their way to any size.
    const MAX_BYTES: usize = 1 << 20;
    let (mut expanded, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('$').filter(|_| expanded.len() < MAX_BYTES) {
        let name = after.strip_prefix('(').and_then(|inner| inner.split(['$', ')']).next());
        let closed =
            name.and_then(|name| Some((variables.find(name)?, after[name.len() + 1..].strip_prefix(')')?)));
        let (value, after) = closed
            .map_or(("$", after.strip_prefix('$').unwrap_or(after)), |(value, after)| (value.str(), after));
        expanded.extend([before, value]);
        rest = after;
    }
    expanded + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_reference_to_a_variable_that_is_set_is_filled_in() {
        let expanded = expand_references("$(A) $(date) $$(A) $A $(($(A)+1)) $", &obj! {"A": "1"});
        assert_eq!(expanded, "1 $(date) $(A) $A $((1+1)) $");
    }
}
