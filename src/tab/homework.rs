//! What an author or a teacher makes of a lesson, and what a student hands in.

use std::rc::Rc;

use super::{Tab, course::path_of, work::LessonSource};
use crate::{
    api::Text,
    lesson::{self, Checker, Draft, Mistake, homework},
    playground::{Address, link},
};

const LONGEST_NAME_IN_FILE: usize = 40;

impl Tab {
    fn checker(&self) -> Checker {
        let browser = self.browser.clone();
        lesson::checker(Rc::new(move |text| browser.parse_markdown(text)), &[])
    }

    /// Tells what `lesson check` would say of an author's lesson. The built-in ones are checked by the tests.
    pub(super) fn check_lesson(&mut self) {
        let Some((lesson, LessonSource::File(_))) = self.work.lesson_with_source() else { return };
        let serial = self.work.serial;
        self.send_on_errand(self.checker().check(lesson), move |tab, checked| {
            if let Some(mistake) = checked.err().filter(|_| tab.work.serial == serial) {
                tab.tell([vec![msg!("lesson.has-mistake")], mistake.sentences()].concat());
            }
        });
    }

    pub fn download_draft(&mut self) {
        self.send_on_errand(lesson::draft(&self.work.session), |tab, drafted| match drafted {
            Ok(Draft { file_name, text }) => {
                tab.browser.download(&file_name, &text);
                tab.tell(vec![msg!("lesson.drafted", file = file_name)]);
            }
            Err(why) => tab.tell(vec![why]),
        });
    }

    /// The open lesson's own file, which is what its homework is graded with.
    pub fn download_lesson(&self) {
        let Some((lesson, source)) = self.work.lesson_with_source() else { return };
        let text = match &source {
            LessonSource::BuiltIn(name) => self.downloads.text(&path_of(name)).unwrap_or_default(),
            LessonSource::File(text) => text,
        };
        self.browser.download(&file_name(&[&lesson.id], "yaml"), text);
    }

    pub fn make_assignment(&mut self) {
        let Some((lesson, source)) = self.work.lesson_with_source().filter(|_| self.assignment().is_none())
        else {
            return;
        };
        self.send_on_errand(homework::assign(lesson, self.checker()), move |tab, made| {
            tab.assignment = Some((source.identity(), made.map(Text::from)));
        });
    }

    /// The text of the open lesson's assignment, once it has been made.
    pub fn assignment(&self) -> Option<&Result<Text, Mistake>> {
        let (identity, made) = self.assignment.as_ref()?;
        (self.work.lesson_identity().as_ref() == Some(identity)).then_some(made)
    }

    pub fn download_assignment(&self) {
        if let Some((attempt, Ok(text))) = self.work.attempt().zip(self.assignment()) {
            self.browser.download(&file_name(&[&attempt.lesson.id, "assignment"], "yaml"), text);
        }
    }

    pub fn link_to_lesson_file(text: &str) -> Address {
        Address::parse(&format!("lesson-file={}", link::pack(text)))
    }

    /// None outside a lesson, and in an attempt that has no log.
    pub fn submission(&self, name: &str) -> Option<String> {
        homework::Submission::write(self.work.attempt()?, name)
    }

    pub fn download_submission(&self, name: &str) {
        if let Some((attempt, text)) = self.work.attempt().zip(self.submission(name)) {
            self.browser.download(&file_name(&[&attempt.lesson.id, name], "json"), &text);
        }
    }
}

/// Only letters and digits of the words get into it, whatever an author or a student has typed.
pub(super) fn file_name(words: &[&str], ending: &str) -> String {
    let pieces = words.iter().flat_map(|word| word.split(|letter: char| !letter.is_alphanumeric()));
    let stem = pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join("-");
    let stem: String = stem.chars().take(words.len() * LONGEST_NAME_IN_FILE).collect();
    format!("{}.{ending}", if stem.is_empty() { "lesson" } else { &stem })
}
