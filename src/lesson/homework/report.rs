//! The table of grades, and the same as CSV.

use std::rc::Rc;

use super::{
    grade::{Graded, Refusal},
    submission::Submission,
};
use crate::{
    api::Text,
    explain::Msg,
    lesson::{
        format::{Lesson, Step},
        mark::{Mark, Outcome},
    },
};

/// One file that was handed in.
#[derive(Clone)]
pub struct Row {
    pub file: Text,
    /// None if it could not be read.
    pub submission: Option<Rc<Submission>>,
    /// None until it has been graded.
    pub graded: Option<Result<Graded, Refusal>>,
}

impl Row {
    pub fn new(file: &str, read: Result<Submission, Msg>) -> Row {
        match read {
            Ok(submission) => Row { file: file.into(), submission: Some(Rc::new(submission)), graded: None },
            Err(why) => Row { file: file.into(), submission: None, graded: Some(Err(Refusal::Damaged(why))) },
        }
    }

    pub fn name(&self) -> &str {
        self.submission.as_ref().map_or("", |submission| &submission.name)
    }

    /// What the teacher should know besides the marks.
    pub fn remark(&self) -> Option<Msg> {
        match self.graded.as_ref()? {
            Err(refusal) => Some(refusal.message().clone()),
            Ok(graded) => graded.why_incomplete.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub met: usize,
    /// Those that have goals.
    pub parts: usize,
    pub shown: usize,
    pub right: usize,
    /// Those whose answer is known, which an assignment's are not.
    pub predictions: usize,
    pub hints: usize,
    pub resets: usize,
}

impl Totals {
    pub fn of(lesson: &Lesson, marks: &[Mark]) -> Totals {
        let mut totals = Totals::default();
        for (step, mark) in lesson.steps.iter().zip(marks) {
            totals.met += usize::from(mark.outcome == Outcome::Met);
            totals.parts += usize::from(!step.goals.is_empty());
            totals.shown += usize::from(mark.outcome == Outcome::Shown);
            totals.right += usize::from(step.answer().is_some() && step.answer() == mark.guess);
            totals.predictions += usize::from(step.answer().is_some());
            totals.hints += mark.hints;
            totals.resets += mark.resets;
        }
        totals
    }
}

const TOTALS: [&str; 7] =
    ["parts met", "parts", "parts shown", "predictions right", "predictions", "hints", "resets"];

/// In English, whatever the page's language, so that a script can read it.
pub fn csv(lesson: &Lesson, rows: &[Row]) -> String {
    let mut header: Vec<String> =
        ["file", "name", "status"].into_iter().chain(TOTALS).map(str::to_owned).collect();
    for (number, step) in (1..).zip(&lesson.steps) {
        header.extend(
            cells_of_part(step, &Mark::default()).iter().map(|(what, _)| format!("part {number}{what}")),
        );
    }
    header.push("message".to_owned());

    // Quotes keep a cell whole in a spreadsheet that would also split it at a semicolon or a tab.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    let records = rows.iter().map(|row| record(lesson, row, header.len()));
    for record in [header.clone()].into_iter().chain(records) {
        writer.write_record(record.into_iter().map(as_text)).expect("memory takes any record");
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

fn record(lesson: &Lesson, row: &Row, columns: usize) -> Vec<String> {
    let status = match &row.graded {
        Some(Ok(Graded { why_incomplete: None, .. })) => "graded",
        Some(Ok(_)) => "partly graded",
        Some(Err(Refusal::Damaged(_))) => "damaged",
        Some(Err(Refusal::Foreign(_))) => "foreign",
        None => "not graded",
    };
    let mut cells = vec![row.file.to_string(), row.name().to_owned(), status.to_owned()];
    if let Some(Ok(Graded { marks, .. })) = &row.graded {
        let Totals { met, parts, shown, right, predictions, hints, resets } = Totals::of(lesson, marks);
        cells.extend([met, parts, shown, right, predictions, hints, resets].map(|count| count.to_string()));
        let parts = lesson.steps.iter().zip(marks).flat_map(|(step, mark)| cells_of_part(step, mark));
        cells.extend(parts.map(|(_, cell)| cell));
    }
    cells.resize(columns - 1, String::new());
    cells.push(row.remark().map(|remark| remark.english()).unwrap_or_default());
    cells
}

/// Each with the end of its column's name.
fn cells_of_part(step: &Step, mark: &Mark) -> Vec<(&'static str, String)> {
    let mut cells = vec![("", mark.outcome.message().english())];
    if let Some(prediction) = &step.prediction {
        let said = mark.guess.map(|guess| prediction.choices[guess].text.of("en").replace('`', ""));
        let is_right =
            mark.guess.zip(step.answer()).map(|(guess, answer)| if guess == answer { "yes" } else { "no" });
        cells.push((" prediction", said.unwrap_or_default()));
        cells.push((" right", is_right.unwrap_or_default().to_owned()));
    }
    cells.push((" hints", mark.hints.to_string()));
    cells
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn as_text(cell: String) -> String {
    let starts_formula = |first: char| "=+-@＝＋－＠".contains(first);
    if cell.starts_with(['\t', '\r', '\n']) || cell.trim_start().starts_with(starts_formula) {
        format!("'{cell}")
    } else {
        cell
    }
}
