//! Saves in the browser's storage. Each line of work has a slot of its own, so that none overwrites another.

use serde::{Deserialize, Serialize};

use super::{SaveError, Session, link};
use crate::{
    api::{Json, Millis, Object, Sort, Text, kind, shortened},
    cluster::Cluster,
};

const KEY_PREFIX: &str = "setpoint.save.";
/// Of objects and of files, in a summary.
const MAX_NAMES: usize = 3;
const MAX_SUMMARY_TEXT_BYTES: usize = 100;

/// `localStorage` or `sessionStorage`.
pub trait Storage {
    fn get(&self, key: &str) -> Option<String>;

    /// On an error, what was there is left as it was.
    fn set(&self, key: &str, value: &str) -> Result<(), StorageError>;

    fn remove(&self, key: &str);

    fn keys(&self) -> Result<Vec<String>, StorageError>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StorageError {
    Full,
    Blocked,
}

/// Stored as `TIME|SUMMARY|PACKED SAVE`.
#[derive(Clone, PartialEq)]
pub struct Slot {
    pub key: String,
    /// Since the Unix epoch.
    pub saved_at: Millis,
    pub summary: Summary,
    pub packed: Text,
}

/// Enough to tell one save from another without opening it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Summary {
    pub lesson: Option<LessonSummary>,
    /// The first few that have a controller, such as `rc/web`.
    pub objects: Vec<Text>,
    pub pods: Option<usize>,
    /// The first few that hold the user's own text.
    pub files: Vec<Text>,
    pub last_command: Option<Text>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LessonSummary {
    /// The same for all attempts at one lesson, and for no other.
    pub identity: Text,
    /// In each of its languages.
    pub title: Json,
    /// Counted from 1.
    pub part: usize,
    pub parts: usize,
    pub is_finished: bool,
    #[serde(default)]
    pub is_assignment: bool,
}

impl LessonSummary {
    /// What the identity of a lesson starts with, unless it is built in.
    pub const FILE: &str = "file:";

    pub fn is_of_a_file(&self) -> bool {
        self.identity.starts_with(LessonSummary::FILE)
    }
}

impl Summary {
    pub fn of(session: &Session, cluster: &Cluster) -> Summary {
        let store = cluster.store();
        let is_at_the_top =
            |object: &&Object| object.kind() != kind::SERVICE && object.controller().is_none();
        let kinds = cluster.workers().iter().filter_map(|worker| worker.setpoint_kind());
        let objects = kinds.flat_map(|kind| store.all(&kind)).filter(is_at_the_top);
        let files = session.workspace.files().iter().filter(|file| file.is_own_work());
        let short = |text: &str| shortened(text, MAX_SUMMARY_TEXT_BYTES);
        let last_command = cluster.trace().newest_first().find_map(|entry| entry.command().map(short));
        Summary {
            lesson: None,
            objects: objects.take(MAX_NAMES).map(|object| short(&object.key().to_string())).collect(),
            pods: Some(store.count(kind::POD)),
            files: files.take(MAX_NAMES).map(|file| short(&file.name)).collect(),
            last_command,
        }
    }

    /// A summary is JSON, or else only the names of the objects.
    fn parse(text: &str) -> Summary {
        let only_names = || Summary {
            objects: text.split_terminator(", ").map(Text::from).collect(),
            ..Summary::default()
        };
        Json::parse(text).ok().and_then(|summary| summary.deserialized()).unwrap_or_else(only_names)
    }
}

impl Slot {
    pub fn new_key(now: Millis, random: u32) -> String {
        format!("{KEY_PREFIX}{now}-{random}")
    }

    /// Whatever is under the key, however damaged, so that it can still be downloaded.
    pub fn read(storage: &dyn Storage, key: &str) -> Option<Slot> {
        let value = storage.get(key).filter(|_| key.starts_with(KEY_PREFIX))?;
        let mut parts = value.splitn(3, '|');
        Some(Slot {
            key: key.to_owned(),
            saved_at: parts.next()?.parse().unwrap_or(0),
            summary: Summary::parse(parts.next().unwrap_or_default()),
            packed: parts.next().unwrap_or(&value).into(),
        })
    }

    /// Newest first.
    pub fn all(storage: &dyn Storage) -> Vec<Slot> {
        let keys = storage.keys().unwrap_or_default();
        let mut slots: Vec<Slot> = keys.iter().filter_map(|key| Slot::read(storage, key)).collect();
        slots.order_by(|slot| std::cmp::Reverse(slot.saved_at));
        slots
    }

    pub fn write(&self, storage: &dyn Storage) -> Result<(), StorageError> {
        // In JSON a bar can only be inside a string, where it may be escaped.
        let summary = Json::serialized(&self.summary).to_string().replace('|', r"\u007c");
        storage.set(&self.key, &format!("{}|{summary}|{}", self.saved_at, self.packed))
    }

    /// The text of its save.
    pub fn unpack(&self) -> Result<String, SaveError> {
        link::unpack(&self.packed, link::MAX_SAVE_BYTES)
    }
}
