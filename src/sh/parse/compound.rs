//! Commands that hold other commands: `if`, loops, `case`, groups and functions.

use super::scanner::{Parsed, Scanner, SyntaxError, Unclosed, ends_word, is_name_char};
use crate::sh::syntax::{Command, Expansion, Id, Part};

impl Scanner<'_> {
    /// None if a simple command comes next.
    pub(super) fn compound(&mut self) -> Parsed<Option<Id>> {
        let command = match () {
            _ if self.rest.starts_with("((") => {
                return Err(SyntaxError::Unsimulated("((...)); write $((...))"));
            }
            _ if self.is_at_keyword("[[") => {
                return Err(SyntaxError::Unsimulated("[[ ... ]]; write [ ... ]"));
            }
            _ if self.is_at_keyword("function") => {
                return Err(SyntaxError::Unsimulated("the word function; write NAME() { ...; }"));
            }
            _ if self.eat("(") => Command::Subshell(self.list_until(")")?),
            _ if self.eat_keyword("{") => return self.list_until("}").map(Some),
            _ if self.eat_keyword("if") => self.conditional()?,
            _ if self.eat_keyword("while") => self.repetition(true)?,
            _ if self.eat_keyword("until") => self.repetition(false)?,
            _ if self.eat_keyword("for") => self.iteration()?,
            _ if self.eat_keyword("case") => self.selection()?,
            _ => return self.function(),
        };
        Ok(Some(self.add(command)))
    }

    fn expect(&mut self, keyword: &'static str) -> Parsed<()> {
        match () {
            _ if self.rest.is_empty() => Err(SyntaxError::Incomplete(Unclosed::Keyword(keyword))),
            _ if self.eat_keyword(keyword) || keyword == ")" && self.eat(")") => Ok(()),
            _ => Err(self.unexpected()),
        }
    }

    fn list_until(&mut self, keyword: &'static str) -> Parsed<Id> {
        let list = self.list()?;
        self.expect(keyword)?;
        Ok(list)
    }

    /// Skips lines inside a compound command, where none is a tutorial's output.
    fn skip_inner_lines(&mut self) -> Parsed<()> {
        self.go_deeper()?;
        self.skip_lines()?;
        self.depth -= 1;
        Ok(())
    }

    fn conditional(&mut self) -> Parsed<Command> {
        let (condition, then) = (self.list_until("then")?, self.list()?);
        let otherwise = if self.eat_keyword("elif") {
            self.go_deeper()?;
            let rest = self.conditional()?;
            self.depth -= 1;
            Some(self.add(rest))
        } else if self.eat_keyword("else") {
            Some(self.list_until("fi")?)
        } else {
            self.expect("fi")?;
            None
        };
        Ok(Command::If { condition, then, otherwise })
    }

    fn repetition(&mut self, goes_on_after_success: bool) -> Parsed<Command> {
        let condition = self.list_until("do")?;
        Ok(Command::Loop { condition, goes_on_after_success, body: self.list_until("done")? })
    }

    fn iteration(&mut self) -> Parsed<Command> {
        self.skip_blanks()?;
        if self.rest.starts_with("((") {
            return Err(SyntaxError::Unsimulated("for ((...)); write for i in $(seq 1 5)"));
        }
        let name = self.take_while(is_name_char).to_owned();
        self.skip_blanks()?;
        let mut words = Vec::new();
        if self.eat_keyword("in") {
            self.skip_blanks()?;
            while !self.rest.is_empty() && !self.rest.starts_with(ends_word) {
                let before = self.rest.len();
                words.push(self.word()?);
                self.skip_blanks()?;
                if self.rest.len() == before {
                    return Err(self.unexpected());
                }
            }
        } else {
            words.push(vec![Part::Expansion { of: Expansion::Variable("@".into()), is_quoted: true }]);
        }
        self.eat(";");
        self.skip_inner_lines()?;
        self.expect("do")?;
        Ok(Command::For { name, words, body: self.list_until("done")? })
    }

    fn selection(&mut self) -> Parsed<Command> {
        self.skip_blanks()?;
        let (subject, mut arms) = (self.word()?, Vec::new());
        self.skip_inner_lines()?;
        self.expect("in")?;
        self.skip_inner_lines()?;
        while !self.rest.is_empty() && !self.is_at_keyword("esac") {
            self.eat("(");
            let mut patterns = Vec::new();
            while patterns.is_empty() || self.eat("|") {
                self.skip_blanks()?;
                patterns.push(self.word()?);
                self.skip_blanks()?;
            }
            self.expect(")")?;
            arms.push((patterns, self.list()?));
            self.eat(";;");
            self.skip_inner_lines()?;
        }
        self.expect("esac")?;
        Ok(Command::Case { subject, arms })
    }

    fn function(&mut self) -> Parsed<Option<Id>> {
        let start = self.rest;
        let name = self.take_while(is_name_char).to_owned();
        self.take_while(|c| c == ' ');
        if name.is_empty() || !self.eat("()") {
            self.rest = start;
            return Ok(None);
        }
        self.skip_inner_lines()?;
        self.expect("{")?;
        let body = self.list_until("}")?;
        Ok(Some(self.add(Command::Function { name, body })))
    }
}
