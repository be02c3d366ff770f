//! Fills the table of grades: takes submissions, finds their lesson, and replays them.

use std::rc::Rc;

use super::{
    Tab,
    course::path_of,
    errands::{Advanced, advance},
    homework::file_name,
    work::Work,
};
use crate::{
    explain::Msg,
    lesson::{
        self, Attempt, Lesson,
        homework::{self, AnswerKey, Row, Submission},
        markdown,
    },
    playground::Pumped,
};

impl Tab {
    /// A file that is dropped a second time takes the place of the first.
    pub fn add_submission(&mut self, file: &str, read: Result<Submission, Msg>) {
        let (book, row) = (&mut self.gradebook, Row::new(file, read));
        (book.is_open, book.is_paused) = (true, false);
        let is_same = |other: &Row| other.file == row.file && other.name() == row.name();
        match book.rows.iter().position(is_same) {
            Some(index) => (book.rows[index], book.grading) = (row, None),
            None => book.rows.push(row),
        }
        self.downloads.want(markdown::PARSER);
        self.find_answer_key();
    }

    /// Takes a link that was pasted or followed. Its checksum tells it from the others.
    pub fn add_linked_submission(&mut self, link: &str) {
        let packed = Submission::packed_in(link).unwrap_or_default();
        let name = format!(
            "link {}",
            packed.split('.').nth(1).unwrap_or_default().chars().take(8).collect::<String>()
        );
        self.add_submission(name.trim(), Submission::read(link));
    }

    pub(super) fn set_answer_key(&mut self, file: &str, text: &str) {
        match Lesson::parse(text) {
            Ok(lesson) => {
                self.news.clear();
                // A teacher's folder may well hold the assignment beside the lesson, which knows more.
                let has_answers = self.gradebook.key.as_ref().is_some_and(|key| key.is_source_of(&lesson));
                if !has_answers {
                    self.gradebook.use_key(Rc::new(lesson));
                    self.gradebook.key_file = Some(file.into());
                }
            }
            Err(mistake) => {
                self.tell([vec![msg!("page.cannot-open", what = file)], mistake.sentences()].concat())
            }
        }
    }

    /// Unless the teacher has given one, the lesson is the open or the built-in one that most submissions are of.
    pub(super) fn find_answer_key(&mut self) {
        if self.gradebook.key_file.is_some() {
            return;
        }
        let submissions: Vec<&Submission> =
            self.gradebook.rows.iter().filter_map(|row| row.submission.as_deref()).collect();
        let mut candidates = Vec::from_iter(self.work.attempt().map(|attempt| attempt.lesson.clone()));
        for (_, name) in lesson::course().filter(|(_, name)| submissions.iter().any(|it| it.lesson == *name))
        {
            self.downloads.want(&path_of(name));
            candidates.extend(self.built_in_lesson(name).cloned());
        }
        let current = self.gradebook.key.as_ref().map(|key| key.lesson.clone());
        let merit = |lesson: &Rc<Lesson>| {
            let fitting = AnswerKey::count_fitting(lesson, &submissions);
            (fitting, fitting > 0 && !lesson.is_assignment())
        };
        let best = candidates.into_iter().max_by_key(merit);
        if let Some(better) = best.filter(|best| merit(best) > current.as_ref().map_or((0, false), merit)) {
            self.gradebook.use_key(better);
        }
    }

    pub(super) fn grade_some(&mut self, has_time: &mut dyn FnMut() -> bool) -> Pumped {
        let book = &mut self.gradebook;
        let Some((index, mut job)) = book.grading.take().or_else(|| book.next_to_grade()) else {
            return Pumped::Idle;
        };
        let pumped = match advance(&mut job, &mut self.downloads, has_time) {
            Advanced::Done(graded) => {
                book.rows[index].graded = Some(graded);
                return Pumped::Busy;
            }
            Advanced::OutOfTime => Pumped::Busy,
            Advanced::Waiting => Pumped::Idle,
        };
        book.grading = Some((index, job));
        pumped
    }

    /// With a byte order mark, without which Excel garbles every name that is not ASCII.
    pub fn download_grades(&self) {
        let Some(key) = &self.gradebook.key else { return };
        let text = format!("\u{feff}{}", homework::csv(&key.lesson, &self.gradebook.rows));
        self.browser.download(&file_name(&[&key.lesson.id, "grades"], "csv"), &text);
    }

    /// Shows a student's part as they left it, with its history.
    pub fn open_run(&mut self, row: usize, part: usize, language: &'static str) {
        let submission = self.gradebook.rows.get(row).and_then(|row| row.submission.clone());
        let Some((key, submission)) = self.gradebook.key.as_ref().zip(submission) else { return };
        self.send_on_errand(key.rerun(&submission, part), move |tab, rerun| match rerun {
            Ok((attempt, mut session)) => {
                session.interrupt();
                let mut whose = vec![msg!("grade.run", name = submission.name, part = part + 1)];
                whose.extend(missed_goals(&attempt, language));
                let work = Work { whose, ..tab.new_work(session) };
                tab.show_by_choice(work);
            }
            Err(refusal) => tab.tell(vec![refusal.message().clone()]),
        });
    }
}

/// Why the part got the mark that it did.
fn missed_goals(attempt: &Attempt, language: &str) -> Vec<Msg> {
    let readings = attempt.tally().filter(|tally| !tally.is_met).map_or(&[][..], |tally| &tally.readings);
    let missed = attempt.step().unmet_goals(readings);
    missed.map(|(goal, _)| msg!("grade.missed", goal = goal.text.of(language).replace('`', ""))).collect()
}
