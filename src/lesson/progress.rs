//! Which lessons a learner has finished.

use crate::{api::Json, playground::SaveError};

const VERSION: u32 = 1;

/// A built-in lesson is there by its id. An author's is there by a hash of its text, since any two may share an id.
#[derive(Clone, Default, PartialEq)]
pub struct Progress(Vec<Json>);

impl Progress {
    pub const FORMAT: &str = "setpoint-progress";

    pub fn of(lesson: &str) -> Progress {
        Progress(vec![lesson.into()])
    }

    pub fn has(&self, lesson: &str) -> bool {
        self.0.iter().any(|done| done.str() == lesson)
    }

    pub fn add(&mut self, other: &Progress) {
        let own = std::mem::replace(&mut self.0, other.0.clone());
        self.0.extend(own.into_iter().filter(|done| !other.0.contains(done)));
    }

    pub fn write(&self) -> String {
        obj! {"format": Progress::FORMAT, "version": i64::from(VERSION), "finished": self.0.clone()}
            .to_string()
    }

    pub fn read(text: &str) -> Result<Progress, SaveError> {
        let json = Json::parse(text).map_err(|error| SaveError::Damaged(error.to_string()))?;
        match u32::try_from(json.get("version").count()) {
            Ok(VERSION) if json.get("format").str() == Progress::FORMAT => {
                Ok(Progress(json.get("finished").items().to_vec()))
            }
            Ok(newer @ 2..) => Err(SaveError::Newer(newer)),
            _ => Err(SaveError::NotASave),
        }
    }
}
