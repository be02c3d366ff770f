//! The parser's place in the text, and what can go wrong there.

use std::fmt;

use crate::sh::syntax::{Command, Id};

/// Commands, quotes and expansions may stand this deep in one another.
const MAX_NESTING: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Posix,
    /// What people paste into the terminal, with its prompts and curled quotes.
    Typed,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SyntaxError {
    #[error("the command ends before its {0}")]
    Incomplete(Unclosed),
    #[error("syntax error: unexpected \"{0}\"")]
    Unexpected(String),
    #[error("a < or > has no name after it; is it a <placeholder> to fill in?")]
    NoFileName,
    #[error("Setpoint's shell does not simulate {0}")]
    Unsimulated(&'static str),
}

/// What the commands end in the middle of.
#[derive(Clone, Debug, PartialEq)]
pub enum Unclosed {
    /// A quote or `$(`, with the character that would close it.
    Quote(char),
    /// With the word that would end it.
    Heredoc(String),
    /// An `if`, a loop or the like, with the word that has to come next.
    Keyword(&'static str),
    /// A line that ends in `\`, `|` or `&&`.
    Continuation,
}

impl fmt::Display for Unclosed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unclosed::Quote(closer) => write!(f, "closing {closer}"),
            Unclosed::Heredoc(end) => write!(f, "line {end}"),
            Unclosed::Keyword(word) => write!(f, "\"{word}\""),
            Unclosed::Continuation => f.write_str("next line"),
        }
    }
}

pub type Parsed<T> = Result<T, SyntaxError>;

pub const CONTINUES: SyntaxError = SyntaxError::Incomplete(Unclosed::Continuation);

/// A heredoc whose text starts on the next line.
pub struct PendingHeredoc {
    pub end: String,
    pub expands: bool,
    pub strips_tabs: bool,
    /// The command that it is the input of, once that has been read to its end.
    pub id: Option<Id>,
    /// Which of the outermost statements it belongs to.
    pub statement: usize,
}

pub struct Scanner<'a> {
    pub rest: &'a str,
    pub dialect: Dialect,
    /// Lines without a `$ ` prompt are a tutorial's output.
    pub only_after_prompts: bool,
    pub commands: Vec<Command>,
    pub heredocs: Vec<PendingHeredoc>,
    /// What was typed for each of the outermost statements.
    pub sources: Vec<String>,
    pub depth: usize,
    pub is_in_backticks: bool,
}

pub fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub fn ends_word(c: char) -> bool {
    " \t\n;|&<>)".contains(c)
}

impl<'a> Scanner<'a> {
    pub fn add(&mut self, command: Command) -> Id {
        self.commands.push(command);
        self.commands.len() - 1
    }

    pub fn go_deeper(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(SyntaxError::Unsimulated("commands that nest this deeply"));
        }
        Ok(())
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).inspect(|rest| self.rest = rest).is_some()
    }

    pub fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    pub fn take_while(&mut self, belongs: fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    pub fn rest_of_line(&mut self) -> &'a str {
        let line = self.take_while(|c| c != '\n');
        self.eat("\n");
        line
    }

    /// Skips blanks, joined lines and a comment, but not the end of the line.
    pub fn skip_blanks(&mut self) -> Parsed<()> {
        loop {
            self.take_while(|c| c == ' ' || c == '\t');
            if self.rest.starts_with('#') {
                self.take_while(|c| c != '\n');
            }
            if !self.eat("\\\n") {
                return Ok(());
            }
            if self.rest.is_empty() {
                return Err(CONTINUES);
            }
        }
    }

    pub fn is_at_keyword(&self, keyword: &str) -> bool {
        self.rest.strip_prefix(keyword).is_some_and(|rest| rest.is_empty() || rest.starts_with(ends_word))
    }

    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.is_at_keyword(keyword) && self.eat(keyword)
    }

    pub fn unexpected(&self) -> SyntaxError {
        let word = self.rest.split(ends_word).next().filter(|word| !word.is_empty());
        let token: String =
            word.unwrap_or(self.rest).chars().take(if word.is_some() { 40 } else { 1 }).collect();
        SyntaxError::Unexpected(if token.trim().is_empty() { "newline".into() } else { token })
    }
}
