//! The teacher's table of submissions. It is not saved: the files are the teacher's, and can be dropped again.

use std::rc::Rc;

use crate::lesson::{
    Job, Lesson,
    homework::{AnswerKey, Graded, Refusal, Row},
};

/// The index of a row, and its replay.
type Grading = (usize, Job<Result<Graded, Refusal>>);

#[derive(Default)]
pub struct Gradebook {
    /// While it is on show, every file that is dropped is meant for it.
    pub is_open: bool,
    pub key: Option<Rc<AnswerKey>>,
    pub rows: Vec<Row>,
    /// The name of the lesson's file, if the teacher has given one. No other lesson is then looked for.
    pub key_file: Option<String>,
    pub(super) grading: Option<Grading>,
    /// The user has chosen to go on without a download that grading needs.
    pub(super) is_paused: bool,
}

impl Gradebook {
    pub fn clear(&mut self) {
        *self = Gradebook { is_open: self.is_open, ..Gradebook::default() };
    }

    pub(super) fn pause_without(&mut self, missing: &str) {
        self.is_paused |= self.grading.take_if(|(_, job)| job.needed_asset() == Some(missing)).is_some();
    }

    pub(super) fn use_key(&mut self, lesson: Rc<Lesson>) {
        (self.key, self.grading, self.is_paused) = (Some(AnswerKey::new(lesson)), None, false);
        self.rows.iter_mut().filter(|row| row.submission.is_some()).for_each(|row| row.graded = None);
    }

    pub(super) fn next_to_grade(&self) -> Option<Grading> {
        let index = self.rows.iter().position(|row| row.graded.is_none()).filter(|_| !self.is_paused)?;
        Some((index, self.key.as_ref()?.grade(self.rows[index].submission.as_ref()?)))
    }
}
