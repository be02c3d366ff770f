//! Homework with no server: an assignment goes out, submissions come back, and each is replayed to be graded.

mod assignment;
mod grade;
mod report;
mod submission;

pub use assignment::assign;
pub use grade::{AnswerKey, Graded, Refusal};
pub use report::{Row, Totals, csv};
pub use submission::Submission;
