//! What a student hands in: their name, and every move that they made. It claims no result.

use serde::Deserialize;

use super::assignment::fingerprint;
use crate::{
    api::{Json, Text, shortened},
    explain::Msg,
    lesson::{
        attempt::Attempt,
        log::{self, Entry, Move},
    },
    manifest,
    playground::{Address, SaveError, declared_format, link},
};

const VERSION: u32 = 1;
const MAX_NAME_BYTES: usize = 200;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Submission {
    pub name: Text,
    /// The lesson's id, which is only of use in messages and to find a built-in lesson.
    pub lesson: Text,
    pub(super) fingerprint: Text,
    pub(super) is_assignment: bool,
    /// Counted from 1.
    pub(super) first_part: usize,
    /// The log was full, and later moves are missing.
    pub(super) is_cut: bool,
    pub(super) moves: Vec<Entry>,
}

impl Submission {
    pub const FORMAT: &str = "setpoint-submission";
    /// Room for a full log, with every character of it escaped.
    pub const MAX_BYTES: usize = 4 * log::MAX_BYTES;

    /// With a line for each move, so that a teacher can read it. None if the attempt has no log.
    pub fn write(attempt: &Attempt, name: &str) -> Option<String> {
        let mut log = attempt.log.clone()?;
        log.note(&Move::HandIn);
        let about = obj! {
            "name": shortened(name.trim(), MAX_NAME_BYTES),
            "lesson": &attempt.lesson.id,
            "fingerprint": fingerprint(&attempt.lesson),
            "isAssignment": attempt.lesson.is_assignment(),
            "firstPart": log.first_part + 1,
            "isCut": log.is_cut,
        };
        let fields: String =
            about.entries().iter().map(|(key, value)| format!("\"{key}\":{value},\n")).collect();
        let moves: Vec<String> =
            log.entries.iter().map(|entry| Json::serialized(entry).to_string()).collect();
        let (format, moves) = (Submission::FORMAT, moves.join(",\n"));
        Some(format!("{{\"format\":\"{format}\",\"version\":{VERSION},\n{fields}\"moves\":[\n{moves}\n]}}\n"))
    }

    pub fn link(text: &str) -> Address {
        Address::parse(&format!("submission={}", link::pack(text)))
    }

    /// The part of a link that holds a submission, if the text has such a link, perhaps among words to the teacher.
    pub fn packed_in(text: &str) -> Option<String> {
        let in_word = |word: &str| Address::parse(word.split_once('#')?.1).get("submission");
        text.split([' ', '\t', '\r', '\n', '<', '>'])
            .find_map(in_word)
            .filter(|_| declared_format(text).is_none())
    }

    /// `text` is a submission's file, or its link.
    pub fn read(text: &str) -> Result<Submission, Msg> {
        match Submission::packed_in(text) {
            Some(packed) => {
                Submission::parse(&link::unpack(&packed, Submission::MAX_BYTES).map_err(|it| it.message())?)
            }
            None => Submission::parse(text),
        }
    }

    fn parse(text: &str) -> Result<Submission, Msg> {
        if text.len() > Submission::MAX_BYTES {
            return Err(SaveError::TooLarge(Submission::MAX_BYTES).message());
        }
        if declared_format(text).as_deref() != Some(Submission::FORMAT) {
            return Err(msg!("grade.not-a-submission"));
        }
        let json = Json::parse(text).map_err(|error| msg!("grade.damaged", why = error))?;
        if let Some(newer) = json.get("version").int().filter(|version| *version > i64::from(VERSION)) {
            return Err(msg!("save.newer", version = newer, known = VERSION));
        }
        let submission =
            Submission::deserialize(&json).map_err(|error| msg!("grade.damaged", why = error))?;
        let is_oversized =
            |entry: &Entry| matches!(&entry.what, Move::Do(it) if it.text().len() > 2 * manifest::MAX_BYTES);
        if submission.moves.len() > log::MAX_ENTRIES || submission.moves.iter().any(is_oversized) {
            return Err(msg!("grade.too-long"));
        }
        Ok(Submission { name: shortened(&submission.name, MAX_NAME_BYTES), ..submission })
    }
}
