//! The tree that a script is parsed to.

use std::rc::Rc;

use super::host::Stream;
use crate::api::Text;

/// The place of a command in its script's list. Commands are numbered as they end, and saves keep these numbers.
pub type Id = usize;

pub struct Script {
    pub source: Text,
    /// Each with the `$(...)` in its words, which run before it does. The last is the whole script.
    pub commands: Vec<(Command, Vec<Id>)>,
}

/// One command of a script.
#[derive(Clone)]
pub struct Node {
    pub script: Rc<Script>,
    pub id: Id,
}

pub enum Command {
    Simple {
        assignments: Vec<(String, Word)>,
        words: Vec<Word>,
    },
    List(Vec<Statement>),
    Pipeline(Vec<Id>),
    Not(Id),
    Subshell(Id),
    Background(Id),
    If {
        condition: Id,
        then: Id,
        otherwise: Option<Id>,
    },
    /// `while` goes on as long as its condition succeeds, and `until` as long as it fails.
    Loop {
        condition: Id,
        goes_on_after_success: bool,
        body: Id,
    },
    For {
        name: String,
        words: Vec<Word>,
        body: Id,
    },
    Case {
        subject: Word,
        arms: Vec<(Vec<Word>, Id)>,
    },
    Function {
        name: String,
        body: Id,
    },
    Redirected(Redirect, Id),
}

#[derive(Clone)]
pub struct Statement {
    pub when: When,
    pub id: Id,
    /// As it was typed, with its heredocs. Only the outermost statements keep it.
    pub source: String,
}

/// What stands before a statement: `;` or a new line, `&&`, or `||`.
#[derive(Clone, Copy, PartialEq)]
pub enum When {
    Always,
    AfterSuccess,
    AfterFailure,
}

impl When {
    pub fn holds(self, status: i32) -> bool {
        self == When::Always || (self == When::AfterSuccess) == (status == 0)
    }
}

pub enum Redirect {
    Input(Word),
    Heredoc(Word),
    Output {
        stream: Stream,
        path: Word,
        appends: bool,
    },
    /// As in `2>&1`.
    Duplicate {
        stream: Stream,
        into: Stream,
    },
}

pub type Word = Vec<Part>;

pub enum Part {
    Text { text: String, is_quoted: bool },
    Expansion { of: Expansion, is_quoted: bool },
}

pub enum Expansion {
    Variable(String),
    /// `${#NAME}`
    Length(String),
    /// As in `${NAME:-WORD}` or `${NAME##WORD}`.
    Modified {
        name: String,
        operator: &'static str,
        operand: Word,
    },
    /// In a heredoc that was typed into the terminal, a variable that is not set stays as it was written.
    IfSet {
        name: String,
        as_written: String,
    },
    /// `$(...)`
    Output(Id),
    /// `$((...))`
    Arithmetic(Word),
}

/// The word, if it is all text.
pub fn literal(word: &Word) -> Option<String> {
    word.iter()
        .map(|part| if let Part::Text { text, .. } = part { Some(text.as_str()) } else { None })
        .collect()
}

impl Command {
    pub fn substitutions(&self) -> Vec<Id> {
        let mut found = Vec::new();
        let mut search = |word: &Word| collect_substitutions(word, &mut found);
        match self {
            Command::Simple { assignments, words } => {
                assignments.iter().map(|(_, value)| value).chain(words).for_each(search);
            }
            Command::For { words, .. } => words.iter().for_each(search),
            Command::Case { subject, arms } => {
                search(subject);
                arms.iter().flat_map(|(patterns, _)| patterns).for_each(search);
            }
            Command::Redirected(
                Redirect::Input(word) | Redirect::Heredoc(word) | Redirect::Output { path: word, .. },
                _,
            ) => search(word),
            _ => {}
        }
        found
    }
}

fn collect_substitutions(word: &Word, found: &mut Vec<Id>) {
    for part in word {
        match part {
            Part::Expansion { of: Expansion::Output(id), .. } => found.push(*id),
            Part::Expansion {
                of: Expansion::Modified { operand: inner, .. } | Expansion::Arithmetic(inner),
                ..
            } => collect_substitutions(inner, found),
            _ => {}
        }
    }
}

impl Node {
    pub fn command(&self) -> &Command {
        &self.script.commands[self.id].0
    }

    pub fn substitutions(&self) -> &[Id] {
        &self.script.commands[self.id].1
    }

    /// Another command of the same script.
    pub fn at(&self, id: Id) -> Node {
        Node { script: self.script.clone(), id }
    }

    pub fn statements(&self) -> &[Statement] {
        if let Command::List(statements) = self.command() { statements } else { &[] }
    }

    /// The words of the simple command that it starts with, if they are all text.
    pub fn first_words(&self) -> Option<Vec<String>> {
        match self.command() {
            Command::Simple { words, .. } => words.iter().map(literal).collect(),
            Command::List(statements) => self.at(statements.first()?.id).first_words(),
            Command::Pipeline(stages) => self.at(*stages.first()?).first_words(),
            Command::Redirected(_, inner) => self.at(*inner).first_words(),
            _ => None,
        }
    }

    /// Whether it is a loop such as `while true`, which no condition will end.
    pub fn is_endless_loop(&self) -> bool {
        let Command::Loop { condition, goes_on_after_success: true, .. } = self.command() else {
            return false;
        };
        let words = self.at(*condition).first_words().unwrap_or_default();
        words.first().is_some_and(|program| matches!(program.as_str(), "true" | ":" | "sleep"))
    }
}
