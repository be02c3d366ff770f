//! Finds an author's mistakes: in the texts, and in what the lesson says that the engine does.

use std::rc::Rc;

use super::{
    field::{Mistake, Words},
    format::{Lesson, Step},
    job::{Bench, Job},
    markdown::{self, Element, Node},
    rehearsal,
};
use crate::{
    explain::{Catalogue, Msg},
    playground::{Address, FailedCommand, Save, SaveError, Session},
};

/// The page has its Markdown parser in another module than the native command has.
pub type Parser = Rc<dyn Fn(&str) -> Vec<Node>>;

pub struct Checker {
    pub parse: Parser,
    /// Every text must be there in each of these.
    pub languages: Vec<String>,
    /// The names of the built-in lessons.
    pub course: Vec<&'static str>,
}

impl Checker {
    pub fn check(self, lesson: Rc<Lesson>) -> Job<Result<(), Mistake>> {
        Job::new(move |bench| async move { self.check_on(&bench, &lesson).await })
    }

    pub(super) async fn check_on(&self, bench: &Bench, lesson: &Lesson) -> Result<(), Mistake> {
        let at = |line: usize| move |says: Msg| Mistake { line, says };
        let damaged = |line: usize| move |error: SaveError| Mistake { line, says: error.message() };
        self.check_words(&lesson.title).map_err(at(1))?;
        let mut session = rehearsal::before_first_part(bench, lesson).await.map_err(damaged(1))?;
        for step in &lesson.steps {
            texts(step).try_for_each(|words| self.check_words(words)).map_err(at(step.line))?;
            let played = rehearsal::rehearse(bench, step, session).await.map_err(damaged(step.line))?;
            played.fault.map_or(Ok(()), Err).map_err(at(step.line))?;
            // Without its solution, a step of an assignment has only one of the two ends.
            if !lesson.is_assignment() {
                let ends = [played.start, played.end.save_with_shell()];
                self.check_snippets(bench, step, &ends).await.map_err(at(step.line))?;
            }
            session = played.end;
        }
        Ok(())
    }

    fn check_words(&self, words: &Words) -> Result<(), Msg> {
        // A number, or something in backticks, reads the same everywhere.
        let english = words.of("en");
        let is_prose = english.split('`').step_by(2).any(|outside| outside.contains(char::is_alphabetic));
        let has = |language: &String| {
            words.0.find(language).is_some_and(|text| !text.is_empty())
                || language == "en" && !words.0.is_map()
        };
        if let Some(language) = self.languages.iter().find(|language| is_prose && !has(language)) {
            let text: String = english.chars().take(40).collect();
            return Err(msg!("check.untranslated", language = language, text = text));
        }
        for text in words.versions() {
            markdown::descendants(&(self.parse)(&text))
                .into_iter()
                .try_for_each(|node| self.check_link(node))?;
        }
        Ok(())
    }

    fn check_link(&self, node: &Node) -> Result<(), Msg> {
        match node {
            Node::Element(Element::Term(term), _) if !Catalogue::knows(&format!("term.{term}")) => {
                Err(msg!("check.term", term = term))
            }
            Node::Element(Element::Lesson(fragment), _) => {
                let name = Address::parse(fragment).get("lesson").unwrap_or_default();
                if self.course.contains(&&*name) { Ok(()) } else { Err(msg!("lesson.unknown", name = name)) }
            }
            _ => Ok(()),
        }
    }

    /// The commands that get a Run button must work, in their order, from one of the step's two ends.
    async fn check_snippets(&self, bench: &Bench, step: &Step, [start, end]: &[Save; 2]) -> Result<(), Msg> {
        let mut tried = Vec::new();
        for text in step.say.versions() {
            let snippets = runnable_snippets(&(self.parse)(&text));
            if tried.contains(&snippets) {
                continue;
            }
            if let Some(failed) = failure_from(bench, step, start, &snippets).await
                && failure_from(bench, step, end, &snippets).await.is_some()
            {
                return Err(msg!("check.snippet", command = failed.command, error = failed.error));
            }
            tried.push(snippets);
        }
        Ok(())
    }
}

fn texts(step: &Step) -> impl Iterator<Item = &Words> {
    let asked = step.prediction.iter().flat_map(|prediction| {
        prediction.choices.iter().map(|choice| &choice.text).chain([&prediction.question])
    });
    let goals = step.goals.iter().chain(&step.given).map(|goal| &goal.text);
    [&step.say, &step.why].into_iter().chain(&step.hints).chain(goals).chain(asked)
}

fn runnable_snippets(nodes: &[Node]) -> Vec<String> {
    let runnable = |node: &Node| match node {
        Node::Snippet { text, is_runnable: true } => Some(text.clone()),
        _ => None,
    };
    markdown::descendants(nodes).into_iter().filter_map(runnable).collect()
}

async fn failure_from(
    bench: &Bench,
    step: &Step,
    start: &Save,
    snippets: &[String],
) -> Option<FailedCommand> {
    let mut session = Session::open(start.clone());
    for snippet in snippets {
        bench.run(&mut session, snippet, &mut |_| {}).await;
        bench.run(&mut session, "sim settle", &mut |_| {}).await;
    }
    rehearsal::first_unexpected(step, session.terminal.take_failures())
}
