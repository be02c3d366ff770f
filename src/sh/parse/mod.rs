//! From text to a tree: lists, pipelines and simple commands.

mod compound;
mod redirect;
mod scanner;
mod word;

use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use self::scanner::{CONTINUES, Parsed, Scanner, ends_word, is_name_char};
pub use self::scanner::{Dialect, SyntaxError, Unclosed};
use super::syntax::{Command, Id, Node, Script, Statement, When};
use crate::api::Text;

/// The words that end a list of commands.
const CLOSERS: [&str; 8] = ["then", "elif", "else", "fi", "do", "done", "esac", "}"];
const PROMPT: &str = "$ ";

/// The whole script, as a list of statements.
pub fn parse(text: &str, dialect: Dialect) -> Result<Node, SyntaxError> {
    if dialect == Dialect::Posix {
        return read(text, dialect, false);
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    // A `$ ` inside a heredoc or a quote is no prompt, so the plain reading comes first.
    let plain = read(&text, dialect, false);
    let has_prompts = match &plain {
        Ok(script) => script.statements().iter().any(|statement| statement.source.starts_with(PROMPT)),
        Err(SyntaxError::Incomplete(Unclosed::Heredoc(_))) => text.trim_start().starts_with(PROMPT),
        Err(_) => text.lines().any(|line| line.trim_start().starts_with(PROMPT)),
    };
    if has_prompts { read(&text, dialect, true) } else { plain }
}

fn read(text: &str, dialect: Dialect, only_after_prompts: bool) -> Parsed<Node> {
    let mut scanner = Scanner {
        rest: text,
        dialect,
        only_after_prompts,
        commands: Vec::new(),
        heredocs: Vec::new(),
        sources: Vec::new(),
        depth: 0,
        is_in_backticks: false,
    };
    let id = scanner.list()?;
    if !scanner.rest.is_empty() {
        return Err(scanner.unexpected());
    }
    scanner.read_heredocs()?;
    if let Command::List(statements) = &mut scanner.commands[id] {
        statements.iter_mut().zip(scanner.sources).for_each(|(statement, source)| statement.source = source);
    }
    let with_substitutions = |command: Command| {
        let substitutions = command.substitutions();
        (command, substitutions)
    };
    let commands = scanner.commands.into_iter().map(with_substitutions).collect();
    Ok(Node { script: Rc::new(Script { source: text.into(), commands }), id })
}

impl Scanner<'_> {
    fn is_outermost(&self) -> bool {
        self.depth == 1
    }

    /// Skips empty lines, and reads the heredocs that start on them.
    fn skip_lines(&mut self) -> Parsed<()> {
        self.skip_blanks()?;
        while self.eat("\n") {
            self.read_heredocs()?;
            self.skip_output();
            self.skip_blanks()?;
        }
        Ok(())
    }

    /// In a paste with prompts, skips to the next line that has one.
    fn skip_output(&mut self) {
        while self.only_after_prompts && self.is_outermost() && !self.rest.is_empty() {
            self.take_while(|c| c == ' ' || c == '\t');
            if self.eat(PROMPT) {
                break;
            }
            self.rest_of_line();
        }
    }

    /// What follows `|` or `&&` may be on a later line.
    fn skip_to_operand(&mut self) -> Parsed<()> {
        self.go_deeper()?;
        self.skip_lines()?;
        self.depth -= 1;
        if self.only_after_prompts {
            self.eat(PROMPT);
        }
        if self.rest.is_empty() { Err(CONTINUES) } else { self.skip_blanks() }
    }

    fn is_at_end_of_list(&self) -> bool {
        self.rest.is_empty()
            || self.rest.starts_with(')')
            || self.rest.starts_with(";;")
            || self.is_in_backticks && self.rest.starts_with('`')
            || CLOSERS.iter().any(|closer| self.is_at_keyword(closer))
    }

    fn list(&mut self) -> Parsed<Id> {
        self.go_deeper()?;
        self.skip_output();
        let mut statements = Vec::new();
        loop {
            self.skip_lines()?;
            if self.is_at_end_of_list() {
                break;
            }
            let first = statements.len();
            self.and_or(&mut statements)?;
            if self.eat("&") {
                let job = self.add(Command::List(statements.split_off(first)));
                let id = self.add(Command::Background(job));
                statements.push(Statement { when: When::Always, id, source: String::new() });
                if self.is_outermost() {
                    let source = self.sources.split_off(first).join(" && ") + " &";
                    self.sources.push(source);
                }
            } else if !self.is_at_end_of_list() && !self.eat(";") && !self.rest.starts_with('\n') {
                return Err(self.unexpected());
            }
        }
        self.depth -= 1;
        Ok(self.add(Command::List(statements)))
    }

    fn and_or(&mut self, statements: &mut Vec<Statement>) -> Parsed<()> {
        let mut when = When::Always;
        loop {
            let start = self.rest;
            statements.push(Statement { when, id: self.pipeline()?, source: String::new() });
            if self.is_outermost() {
                self.sources.push(start[..start.len() - self.rest.len()].trim_end().to_owned());
            }
            when = match () {
                _ if self.eat("&&") => When::AfterSuccess,
                _ if self.eat("||") => When::AfterFailure,
                _ => return Ok(()),
            };
            self.skip_to_operand()?;
        }
    }

    fn pipeline(&mut self) -> Parsed<Id> {
        let is_negated = self.eat_keyword("!");
        let mut stages = vec![self.command()?];
        while !self.rest.starts_with("||") && self.eat("|") {
            self.skip_to_operand()?;
            stages.push(self.command()?);
        }
        let id = if let [only] = stages[..] { only } else { self.add(Command::Pipeline(stages)) };
        Ok(if is_negated { self.add(Command::Not(id)) } else { id })
    }

    fn command(&mut self) -> Parsed<Id> {
        self.skip_blanks()?;
        let (compound, mut redirects) = (self.compound()?, Vec::new());
        let (mut assignments, mut words) = (Vec::new(), Vec::new());
        loop {
            self.skip_blanks()?;
            let is_over = self.rest.is_empty()
                || self.rest.starts_with(ends_word)
                || self.is_in_backticks && self.rest.starts_with('`');
            if self.redirect(&mut redirects)? {
                continue;
            } else if is_over || compound.is_some() {
                break;
            } else if self.rest.starts_with('(') {
                return Err(self.unexpected());
            }
            match self.assigned_name().filter(|_| words.is_empty()) {
                Some(name) => {
                    self.rest = &self.rest[name.len() + 1..];
                    assignments.push((name, self.word()?));
                }
                None => words.push(self.word()?),
            }
        }
        if compound.is_none() && assignments.is_empty() && words.is_empty() && redirects.is_empty() {
            return Err(self.unexpected());
        }
        let id = compound.unwrap_or_else(|| self.add(Command::Simple { assignments, words }));
        Ok(self.redirected(id, redirects))
    }

    /// The name, if what comes next is `NAME=`.
    fn assigned_name(&self) -> Option<String> {
        let (name, rest) = self.rest.split_at(self.rest.find(|c| !is_name_char(c))?);
        (rest.starts_with('=') && name.starts_with(|c: char| !c.is_ascii_digit())).then(|| name.to_owned())
    }
}

// A save holds a script as its text, which is parsed again. Only containers' scripts are saved.

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.script.source, self.id).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Node, D::Error> {
        let (source, id) = <(Text, Id)>::deserialize(deserializer)?;
        let whole = parse(&source, Dialect::Posix).map_err(de::Error::custom)?;
        if id > whole.id {
            return Err(de::Error::custom("a process is past the end of its script"));
        }
        Ok(whole.at(id))
    }
}
