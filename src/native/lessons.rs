//! `setpoint lesson` and `setpoint grade`. Each function gives the exit code.

use std::rc::Rc;

use super::{disk, error::Error, streams::print};
use crate::{
    api::shortened,
    command::{FileError, Stream},
    explain::Msg,
    lesson::{
        self, Checker, Job, Lesson, Mistake, commonmark,
        homework::{self, AnswerKey, Row, Submission},
    },
    manifest,
    playground::SaveError,
};

/// How much of a link stands in the place of a file's name.
const SHOWN_OF_LINK: usize = 60;

fn finish<T>(job: Job<T>) -> T {
    job.finish(&|_| disk::DESCRIPTIONS.to_owned())
}

fn checker(languages: &[String]) -> Checker {
    lesson::checker(Rc::new(commonmark::parse), languages)
}

fn located(file: &str, mistake: Mistake) -> Error {
    Error::Lesson(format!("{file}:{}: {}", mistake.line, mistake.says.english().trim()))
}

fn read(file: &str) -> Result<Rc<Lesson>, Error> {
    let text =
        disk::read_text(file, manifest::MAX_BYTES).map_err(|why| Error::Lesson(format!("{file}: {why}")))?;
    Lesson::parse(&text).map(Rc::new).map_err(|mistake| located(file, mistake))
}

pub fn check(files: &[String], languages: &[String]) -> Result<u8, Error> {
    let check_one = |file: &str| -> Result<usize, Error> {
        let lesson = read(file)?;
        finish(checker(languages).check(lesson.clone())).map_err(|mistake| located(file, mistake))?;
        Ok(lesson.steps.len())
    };
    let mut are_sound = true;
    for file in files {
        match check_one(file) {
            Ok(steps) => print(Stream::Out, &format!("{file}: ok, {steps} steps\n"))?,
            Err(problem) => {
                are_sound = false;
                print(Stream::Err, &format!("{problem}\n"))?;
            }
        }
    }
    Ok((!are_sound).into())
}

pub fn assign(file: &str) -> Result<u8, Error> {
    let text =
        finish(homework::assign(read(file)?, checker(&[]))).map_err(|mistake| located(file, mistake))?;
    print(Stream::Out, &text).map(|()| 0)
}

pub fn grade(lesson: &str, submissions: &[String]) -> Result<u8, Error> {
    let key = AnswerKey::new(read(lesson)?);
    let mut rows = Vec::new();
    for argument in submissions {
        let mut row = match Submission::packed_in(argument) {
            Some(_) => Row::new(&shortened(argument, SHOWN_OF_LINK), Submission::read(argument)),
            None => Row::new(argument, read_submission(argument)),
        };
        if let Some(submission) = &row.submission {
            row.graded = Some(finish(key.grade(submission)));
        }
        if let Some(remark) = row.remark() {
            print(Stream::Err, &format!("{}: {}\n", row.file, remark.english()))?;
        }
        rows.push(row);
    }
    print(Stream::Out, &homework::csv(&key.lesson, &rows))?;
    Ok(rows.iter().any(|row| row.remark().is_some()).into())
}

fn read_submission(file: &str) -> Result<Submission, Msg> {
    match disk::read_text(file, Submission::MAX_BYTES) {
        Ok(text) => Submission::read(&text),
        Err(FileError::TooLarge(_)) => Err(SaveError::TooLarge(Submission::MAX_BYTES).message()),
        Err(FileError::NotText { .. }) => Err(msg!("grade.not-a-submission")),
        Err(why) => Err(msg!("grade.unreadable", why = why)),
    }
}
