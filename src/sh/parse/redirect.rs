//! Redirections and heredocs.

use super::scanner::{Parsed, PendingHeredoc, Scanner, SyntaxError, Unclosed};
use crate::sh::{
    host::Stream,
    syntax::{Command, Id, Part, Redirect, Word, literal},
};

/// More than any script needs. Each takes a level of the shell's stack.
const MAX_REDIRECTS: usize = 10;

impl Scanner<'_> {
    /// Says whether one came next.
    pub(super) fn redirect(&mut self, redirects: &mut Vec<Redirect>) -> Parsed<bool> {
        if self.rest.starts_with("<(") || self.rest.starts_with(">(") {
            return Err(SyntaxError::Unsimulated("<(...); use a pipe"));
        }
        if self.eat("<<<") {
            let mut line = self.operand()?;
            line.push(Part::Text { text: "\n".into(), is_quoted: true });
            redirects.push(Redirect::Heredoc(line));
        } else if self.eat("<<") {
            self.announce_heredoc()?;
            redirects.push(Redirect::Heredoc(Word::new()));
        } else if self.eat("<") {
            redirects.push(Redirect::Input(self.operand()?));
        } else if self.eat("&>") {
            redirects.push(self.output(Stream::Out)?);
            redirects.push(Redirect::Duplicate { stream: Stream::Err, into: Stream::Out });
        } else if self.eat(">") || self.eat("1>") {
            redirects.push(self.output(Stream::Out)?);
        } else if self.eat("2>") {
            redirects.push(self.output(Stream::Err)?);
        } else {
            return Ok(false);
        }
        if redirects.len() > MAX_REDIRECTS {
            return Err(SyntaxError::Unsimulated("so many redirections of one command"));
        }
        Ok(true)
    }

    fn output(&mut self, stream: Stream) -> Parsed<Redirect> {
        Ok(match () {
            _ if self.eat("&1") => Redirect::Duplicate { stream, into: Stream::Out },
            _ if self.eat("&2") => Redirect::Duplicate { stream, into: Stream::Err },
            _ if self.eat("&") => {
                return Err(SyntaxError::Unsimulated("file descriptors other than 1 and 2"));
            }
            _ => Redirect::Output { stream, appends: self.eat(">"), path: self.operand()? },
        })
    }

    fn operand(&mut self) -> Parsed<Word> {
        self.skip_blanks()?;
        Some(self.word()?).filter(|word| !word.is_empty()).ok_or(SyntaxError::NoFileName)
    }

    fn announce_heredoc(&mut self) -> Parsed<()> {
        let (strips_tabs, end) = (self.eat("-"), self.operand()?);
        self.heredocs.push(PendingHeredoc {
            expands: end.iter().all(|part| matches!(part, Part::Text { is_quoted: false, .. })),
            end: literal(&end).ok_or(SyntaxError::NoFileName)?,
            strips_tabs,
            id: None,
            statement: self.sources.len(),
        });
        Ok(())
    }

    /// The first redirection ends up outermost, since it takes effect first.
    pub(super) fn redirected(&mut self, mut id: Id, redirects: Vec<Redirect>) -> Id {
        for redirect in redirects.into_iter().rev() {
            let awaits_text = matches!(&redirect, Redirect::Heredoc(text) if text.is_empty());
            id = self.add(Command::Redirected(redirect, id));
            if awaits_text && let Some(heredoc) = self.heredocs.iter_mut().rfind(|one| one.id.is_none()) {
                heredoc.id = Some(id);
            }
        }
        id
    }

    pub(super) fn read_heredocs(&mut self) -> Parsed<()> {
        for heredoc in std::mem::take(&mut self.heredocs) {
            let start = self.rest;
            let body = self.lines_until(&heredoc.end)?;
            if let Some(source) = self.sources.get_mut(heredoc.statement) {
                *source += &format!("\n{body}{}", heredoc.end);
            }
            let mut text = if heredoc.expands {
                let after = std::mem::replace(&mut self.rest, &start[..body.len()]);
                let text = self.heredoc_text()?;
                self.rest = after;
                text
            } else {
                vec![Part::Text { text: body.to_owned(), is_quoted: true }]
            };
            if heredoc.strips_tabs {
                strip_tabs(&mut text);
            }
            if let Some(Command::Redirected(redirect, _)) = heredoc.id.map(|id| &mut self.commands[id]) {
                *redirect = Redirect::Heredoc(text);
            }
        }
        Ok(())
    }
}

impl<'a> Scanner<'a> {
    fn lines_until(&mut self, end: &str) -> Parsed<&'a str> {
        let start = self.rest;
        while !self.rest.is_empty() {
            let body = &start[..start.len() - self.rest.len()];
            if self.rest_of_line().trim() == end {
                return Ok(body);
            }
        }
        Err(SyntaxError::Incomplete(Unclosed::Heredoc(end.to_owned())))
    }
}

fn strip_tabs(text: &mut Word) {
    for (index, part) in text.iter_mut().enumerate() {
        let Part::Text { text, .. } = part else { continue };
        let starts_a_line = |number: usize| index == 0 || number > 0;
        let lines = text.split_inclusive('\n').enumerate();
        *text = lines
            .map(|(n, line)| if starts_a_line(n) { line.trim_start_matches('\t') } else { line })
            .collect();
    }
}
