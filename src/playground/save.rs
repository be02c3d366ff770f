//! The save file, which the page and `setpoint exec --state` share.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    api::{Json, Text},
    cluster::{Cluster, SavedCluster},
};

const FORMAT: &str = "setpoint-save";
const VERSION: u32 = 1;
/// Raise this when the engine part changes shape or meaning. Older engine parts are then dropped.
const ENGINE_VERSION: u32 = 1;

#[derive(Clone)]
pub struct Save {
    pub cluster: Cluster,
    pub files: Vec<File>,
    /// What the page was showing. The native tool carries it along untouched.
    pub view: Json,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub name: Text,
    pub text: Text,
}

impl File {
    /// It is a reconciler rather than a manifest.
    pub fn is_script(&self) -> bool {
        self.name.ends_with(".rhai")
    }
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
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Envelope {
    format: String,
    version: u32,
    cluster: Option<Box<RawValue>>,
    files: Option<Box<RawValue>>,
    #[serde(default)]
    view: Json,
    #[serde(default)]
    engine_version: u32,
    engine: Option<Box<RawValue>>,
}

impl Save {
    pub fn of(cluster: Cluster) -> Save {
        Save { cluster, files: Vec::new(), view: Json::Null }
    }

    /// Keeps at most `entries` of the trace.
    pub fn write(&self, entries: usize) -> String {
        let (cluster, engine) = self.cluster.save(entries);
        let envelope = Envelope {
            format: FORMAT.into(),
            version: VERSION,
            cluster: serde_json::value::to_raw_value(&cluster).ok(),
            files: serde_json::value::to_raw_value(&self.files).ok(),
            view: self.view.clone(),
            engine_version: ENGINE_VERSION,
            engine: serde_json::value::to_raw_value(&engine).ok(),
        };
        serde_json::to_string(&envelope).expect("every map in a save has strings for keys")
    }

    pub fn read(text: &str) -> Result<Save, SaveError> {
        let damaged = |error: serde_json::Error| SaveError::Damaged(error.to_string());
        let envelope: Envelope = match serde_json::from_str(text.trim_start_matches('\u{feff}')) {
            Ok(envelope) => envelope,
            Err(error) => {
                return Err(if text.contains(FORMAT) { damaged(error) } else { SaveError::NotASave });
            }
        };
        match envelope.version {
            _ if envelope.format != FORMAT => return Err(SaveError::NotASave),
            newer if newer > VERSION => return Err(SaveError::Newer(newer)),
            _ => {}
        }
        let cluster: SavedCluster =
            serde_json::from_str(envelope.cluster.as_ref().map_or("null", |raw| raw.get()))
                .map_err(damaged)?;
        if cluster.lacks_interpreter() {
            return Err(SaveError::NeedsInterpreter);
        }
        let files =
            serde_json::from_str(envelope.files.as_ref().map_or("[]", |raw| raw.get())).map_err(damaged)?;
        let engine = envelope.engine.filter(|_| envelope.engine_version == ENGINE_VERSION);
        let engine = engine
            .filter(|raw| !has_huge_number(raw.get()))
            .and_then(|raw| serde_json::from_str(raw.get()).ok());
        Ok(Save {
            cluster: Cluster::restore(cluster, engine).map_err(SaveError::Damaged)?,
            files,
            view: envelope.view,
        })
    }
}

/// No time or counter of the engine comes near such a number, and sums of them could overflow.
fn has_huge_number(json: &str) -> bool {
    json.split([':', ',', '['])
        .any(|value| value.trim_start_matches([' ', '-']).bytes().take_while(u8::is_ascii_digit).count() > 14)
}

impl SaveError {
    pub fn message(&self) -> crate::explain::Msg {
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
