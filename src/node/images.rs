//! Images are data: what each runs, where it listens, what it answers, and how it fails.

use crate::{
    api::{Extent, Image, Json, Millis, time},
    manifest,
};

/// The fields of an image and of its server, each with the type of its value.
const FIELDS: &str = "names:array tags:array releases:string entrypoint:array command:array env:object files:object \
    lacks:array server:object";
const SERVER_FIELDS: &str = "program:string port:number root:string answer:string speaksHttp:bool says:string \
    startsIn:string failsAfter:string failsAfterRequests:number onTerm:string logsRequests:bool ignores:string \
    takes:string";
/// The CPU time of a request to a server that does not say how long it takes.
const USUAL_WORK: Millis = 10;
const MAX_BYTES: usize = 64 << 10;

thread_local! {
    static SHIPPED: Json = {
        let mut manifest = manifest::parse(include_str!("../../assets/images.yaml"));
        manifest.documents.pop().map(|document| document.value).unwrap_or_default()
    };
}

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    #[error("an image needs names, as in names: [my-app]")]
    Nameless,
    #[error("an image has no field \"{0}\"; there are {1}")]
    UnknownField(String, String),
    #[error("{0} must be {1}")]
    WrongValue(String, String),
    #[error("Setpoint keeps at most {} KiB of images", MAX_BYTES >> 10)]
    TooLarge,
}

/// An image that nobody has described is a stand-in, and has no fields.
#[derive(Clone)]
pub struct ImageSpec(Json);

impl ImageSpec {
    /// `added` are those of a lesson or a user, which come before the shipped ones.
    pub fn find(name: &str, added: &Json) -> ImageSpec {
        let Image { repository, tag } = Image::parse(name);
        let short_name = repository.rsplit('/').next().unwrap_or_default();
        let fits = |image: &&Json| {
            let names = image.get("names");
            (names.contains(short_name) || names.contains(repository))
                && image.find("tags").is_none_or(|tags| tags.contains(tag))
        };
        SHIPPED.with(|shipped| ImageSpec(added.items().iter().chain(shipped.items()).find(fits).into()))
    }

    /// `added` with one more in front, which takes the place of any with the same names and tags.
    pub fn add(image: &Json, added: &Json) -> Result<Json, ImageError> {
        check_fields(image, FIELDS)?;
        let server = image.get("server");
        check_fields(server, SERVER_FIELDS)?;
        let wrong = |field: &str, wanted: &str| Err(ImageError::WrongValue(field.into(), wanted.into()));
        if image.get("names").is_empty() {
            return Err(ImageError::Nameless);
        }
        for field in ["names", "tags", "entrypoint", "command", "lacks", "env", "files"] {
            let mut values = image
                .get(field)
                .items()
                .iter()
                .chain(image.get(field).entries().iter().map(|(_, value)| value));
            if values.any(|value| value.type_name() != "string") {
                return wrong(field, "all strings; put numbers in quotes");
            }
        }
        for field in ["startsIn", "failsAfter", "takes"] {
            if server.find(field).is_some_and(|span| time::parse_duration(span.str()).is_none()) {
                return wrong(field, "a duration such as 20s");
            }
        }
        if !(0..=u16::MAX.into()).contains(&server.get("port").count()) {
            return wrong("port", "from 0 to 65535");
        } else if !matches!(server.get("onTerm").str(), "" | "exit" | "ignore") {
            return wrong("onTerm", "exit or ignore");
        } else if image.get("files").entries().iter().any(|(path, _)| !path.starts_with('/')) {
            return wrong("files", "named by absolute paths");
        }
        let is_replaced =
            |other: &&Json| ["names", "tags"].iter().all(|field| other.get(field) == image.get(field));
        let all: Json = [image]
            .into_iter()
            .chain(added.items().iter().filter(|other| !is_replaced(other)))
            .cloned()
            .collect();
        if Extent::of(&all).bytes > MAX_BYTES { Err(ImageError::TooLarge) } else { Ok(all) }
    }

    pub fn is_stand_in(&self) -> bool {
        self.0.is_null()
    }

    /// Whether a registry would have it under this tag.
    pub fn is_published(&self, tag: &str) -> bool {
        let version =
            |text: &str| text.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>();
        let (Some(releases), Some(asked)) =
            (self.0.find("releases"), tag.split('-').next().and_then(version))
        else {
            return tag != "missing";
        };
        // Each release stands for the earlier patches of its series too.
        let has = |last: Vec<u32>| {
            last.starts_with(&asked)
                || asked.len() == 3 && last[..2.min(last.len())] == asked[..2] && asked < last
        };
        releases.str().split_whitespace().filter_map(version).any(has)
    }

    /// What runs, given a container's `command` and `args`.
    pub fn command_line(&self, command: &Json, args: &Json) -> Vec<String> {
        let entrypoint = if command.is_empty() { self.0.get("entrypoint") } else { command };
        let mut arguments =
            if command.is_empty() && args.is_empty() { self.0.get("command") } else { args }.items().to_vec();
        // As the entrypoint scripts of official images do, flags go to the usual program.
        if entrypoint.is_empty() && arguments.first().is_some_and(|first| first.str().starts_with('-')) {
            arguments.insert(0, self.0.get("command").items().first().into());
        }
        let words: Vec<String> = entrypoint.items().iter().chain(&arguments).map(Json::plain).collect();
        if words.is_empty() { vec![self.server_program().to_owned()] } else { words }
    }

    pub fn env(&self) -> &Json {
        self.0.get("env")
    }

    pub fn files(&self) -> &Json {
        self.0.get("files")
    }

    pub fn lacks(&self, program: &str) -> bool {
        self.0.get("lacks").contains(program)
    }

    pub fn is_server(&self, program: &str) -> bool {
        self.0.has("server") && program == self.server_program()
    }

    fn server_program(&self) -> &str {
        self.0.get("server").find("program").map_or("serve", Json::str)
    }

    /// None if it answers on every port.
    pub fn port(&self) -> Option<u16> {
        self.0.at("server.port").int()?.try_into().ok()
    }

    /// The directory whose files it serves.
    pub fn root(&self) -> &str {
        self.0.at("server.root").str()
    }

    /// The directory in which the real server would look for its settings.
    pub fn ignored_settings(&self) -> &str {
        self.0.at("server.ignores").str()
    }

    pub fn answer(&self, pod: &str, tag: &str) -> String {
        let answer =
            self.0.get("server").find("answer").map_or("Hello from {pod}, which runs {tag}", Json::str);
        answer.replace("{pod}", pod).replace("{tag}", if tag.is_empty() { "latest" } else { tag }) + "\n"
    }

    pub fn speaks_http(&self) -> bool {
        *self.0.at("server.speaksHttp") != Json::Bool(false)
    }

    pub fn logs_requests(&self) -> bool {
        *self.0.at("server.logsRequests") != Json::Bool(false)
    }

    /// The first line of its server's log.
    pub fn greeting(&self) -> &str {
        self.0.at("server.says").str()
    }

    pub fn starts_in(&self) -> Millis {
        time::parse_duration(self.0.at("server.startsIn").str()).unwrap_or(0)
    }

    /// How long a client waits for an answer.
    pub fn takes(&self) -> Millis {
        time::parse_duration(self.0.at("server.takes").str()).unwrap_or(0)
    }

    pub fn work_per_request(&self) -> Millis {
        if self.0.has("server.takes") { self.takes() } else { USUAL_WORK }
    }

    pub fn fails_after(&self) -> Option<Millis> {
        time::parse_duration(self.0.at("server.failsAfter").str())
    }

    pub fn fails_after_requests(&self) -> Option<u64> {
        self.0.at("server.failsAfterRequests").int().map(i64::unsigned_abs)
    }

    pub fn ignores_term(&self) -> bool {
        self.0.at("server.onTerm").str() == "ignore"
    }
}

fn check_fields(object: &Json, known: &str) -> Result<(), ImageError> {
    let fields = || known.split_whitespace().filter_map(|field| field.split_once(':'));
    for (name, value) in object.entries() {
        let Some((_, wanted)) = fields().find(|(known, _)| name == known) else {
            let all: Vec<&str> = fields().map(|(name, _)| name).collect();
            return Err(ImageError::UnknownField(name.to_string(), all.join(", ")));
        };
        if value.type_name() != wanted {
            return Err(ImageError::WrongValue(name.to_string(), format!("of the type {wanted}")));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_images_pass_the_checks_that_added_ones_do() {
        SHIPPED.with(|shipped| {
            assert!(shipped.items().len() > 10);
            shipped.items().iter().for_each(|image| drop(ImageSpec::add(image, Json::NULL).unwrap()));
        });
    }

    #[test]
    fn a_numbered_tag_of_nginx_exists_only_if_it_was_released() {
        let exists = |tag| ImageSpec::find("nginx", Json::NULL).is_published(tag);
        assert_eq!(["", "alpine", "v2", "1", "1.7.9", "1.16.1", "1.27-alpine"].map(exists), [true; 7]);
        assert_eq!(["missing", "1.161", "1.91", "1.16.2", "2", "1.19.99-alpine"].map(exists), [false; 6]);
    }
}
