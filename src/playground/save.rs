//! The save file, which the page and `setpoint exec --state` share.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::value::RawValue;

use super::File;
use crate::{
    api::{Json, Object, names},
    cluster::{Cluster, Provenance, SavedCluster},
    explain::Msg,
};

const VERSION: u32 = 1;
/// Raise this when the engine part changes shape or meaning. Older engine parts are then dropped.
const ENGINE_VERSION: u32 = 1;
/// A piece is written in a millisecond or two.
const PIECE_BYTES: usize = 32 << 10;

#[derive(Clone)]
pub struct Save {
    pub cluster: Cluster,
    pub files: Vec<File>,
    /// What the page was showing. The native tool carries it along untouched.
    pub view: Json,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SaveError {
    NotASave,
    Newer(u32),
    Damaged(String),
    /// Packed text that ends too soon or fails its checksum.
    CutOff,
    /// It holds more than this many bytes.
    TooLarge(usize),
    /// It has an operator: read it again once the interpreter is installed.
    NeedsInterpreter,
}

/// The parts are kept as text until the versions say how to read them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Envelope<'a> {
    version: u32,
    #[serde(borrow)]
    cluster: Option<&'a RawValue>,
    files: Option<&'a RawValue>,
    #[serde(default)]
    view: Json,
    #[serde(default)]
    engine_version: u32,
    engine: Option<&'a RawValue>,
    /// Of the text of `cluster` that the engine part was written for.
    checksum: Option<String>,
}

impl Save {
    pub const FORMAT: &str = "setpoint-save";

    pub fn of(cluster: Cluster) -> Save {
        Save { cluster, files: Vec::new(), view: Json::Null }
    }

    /// Keeps at most `entries` of the trace.
    pub fn write(&self, entries: usize) -> String {
        self.pieces(entries).collect()
    }

    /// [`Save::write`] a little at a time, so that the page can save a large cluster between frames.
    pub fn pieces(&self, entries: usize) -> Pieces {
        let (cluster, engine) = self.cluster.save(entries);
        let cluster_start =
            format!(r#"{},"objects":["#, to_json(&cluster).strip_suffix('}').unwrap_or_default());
        let mut hasher = names::Hasher::default();
        hasher.add(&cluster_start);
        let (files, view, engine) = (to_json(&self.files), &self.view, to_json(&engine));
        Pieces {
            head: Some(format!(
                r#"{{"format":"{}","version":{VERSION},"cluster":{cluster_start}"#,
                Save::FORMAT
            )),
            objects: cluster.objects.into_iter(),
            tail: Some(format!(
                r#""files":{files},"view":{view},"engineVersion":{ENGINE_VERSION},"engine":{engine}"#
            )),
            hasher,
        }
    }

    pub fn read(text: &str) -> Result<Save, SaveError> {
        let text = text.trim_start_matches('\u{feff}');
        if declared_format(text).as_deref() != Some(Save::FORMAT) {
            return Err(SaveError::NotASave);
        }
        let damaged = |error: serde_json::Error| SaveError::Damaged(error.to_string());
        let envelope: Envelope = serde_json::from_str(text).map_err(damaged)?;
        if envelope.version > VERSION {
            return Err(SaveError::Newer(envelope.version));
        }
        let cluster_text = envelope.cluster.map_or("null", RawValue::get);
        let cluster: SavedCluster = serde_json::from_str(cluster_text).map_err(damaged)?;
        if cluster.lacks_interpreter() {
            return Err(SaveError::NeedsInterpreter);
        }
        let files = Json::parse(envelope.files.map_or("[]", RawValue::get)).map_err(damaged)?;
        let files = Vec::deserialize(&files).map_err(|error| SaveError::Damaged(error.to_string()))?;
        let engine = envelope.engine.filter(|_| envelope.engine_version == ENGINE_VERSION);
        let engine = engine.and_then(|raw| Json::parse(raw.get()).ok()?.deserialized());
        let provenance = match envelope.checksum {
            Some(written) if written == checksum(names::hash(cluster_text, 0)) => Provenance::Untouched,
            Some(_) => Provenance::Edited,
            None => Provenance::Unknown,
        };
        let cluster = Cluster::restore(cluster, engine, provenance)
            .map_err(|error| SaveError::Damaged(error.to_string()))?;
        Ok(Save { cluster, files, view: envelope.view })
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every map in a save has strings for keys")
}

fn checksum(hash: u64) -> String {
    names::suffix(hash, 8)
}

/// The text of a save, in order.
pub struct Pieces {
    /// Up to the bracket that opens the objects.
    head: Option<String>,
    objects: std::vec::IntoIter<Object>,
    /// The fields after the cluster, but for the checksum.
    tail: Option<String>,
    /// Has had all of the cluster's text so far.
    hasher: names::Hasher,
}

impl Iterator for Pieces {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        if self.head.is_some() {
            return self.head.take();
        }
        let mut piece = String::new();
        while piece.len() < PIECE_BYTES
            && let Some(object) = self.objects.next()
        {
            piece += &to_json(&object);
            piece += if self.objects.len() > 0 { "," } else { "" };
        }
        if !piece.is_empty() {
            self.hasher.add(&piece);
            return Some(piece);
        }
        let tail = self.tail.take()?;
        self.hasher.add("]}");
        Some(format!(r#"]}},{tail},"checksum":"{}"}}"#, checksum(self.hasher.finish(0))))
    }
}

/// The `format` field at the top of a JSON file, wherever it stands, and even if the file is cut off after it.
pub fn declared_format(text: &str) -> Option<String> {
    struct FindFormat<'a>(&'a mut Option<String>);

    impl<'de> de::Visitor<'de> for FindFormat<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
            while let Some(name) = fields.next_key::<String>()? {
                if name == "format" {
                    *self.0 = Some(fields.next_value()?);
                    break;
                }
                fields.next_value::<de::IgnoredAny>()?;
            }
            Ok(())
        }
    }

    let mut format = None;
    // Leaving the rest unread is an error to the parser, and so is a cut. Neither matters here.
    serde_json::Deserializer::from_str(text).deserialize_map(FindFormat(&mut format)).ok();
    format
}

impl SaveError {
    pub fn message(&self) -> Msg {
        match self {
            SaveError::NotASave => msg!("save.not-a-save"),
            SaveError::NeedsInterpreter => msg!("save.needs-interpreter"),
            SaveError::CutOff => msg!("save.cut-off"),
            SaveError::TooLarge(limit) => msg!("save.too-large", limit = limit >> 20),
            SaveError::Newer(version) => msg!("save.newer", version = version, known = VERSION),
            SaveError::Damaged(why) => msg!("save.damaged", why = why),
        }
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message().english())
    }
}
