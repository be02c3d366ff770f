//! Words: quotes, escapes and all that starts with `$`.

use super::scanner::{CONTINUES, Dialect, Parsed, Scanner, SyntaxError, Unclosed, ends_word, is_name_char};
use crate::sh::syntax::{Expansion, Part, Word};

/// What may follow the name in `${NAME...}`. Of two that start alike, the longer comes first.
const OPERATORS: [&str; 8] = [":-", "-", ":+", ":=", "##", "#", "%%", "%"];
const SPECIAL_VARIABLES: &str = "?#@*$!0123456789";

fn push(word: &mut Word, c: char, is_quoted: bool) {
    match word.last_mut() {
        Some(Part::Text { text, is_quoted: alike }) if *alike == is_quoted => text.push(c),
        _ => word.push(Part::Text { text: c.into(), is_quoted }),
    }
}

fn unclosed(closer: char) -> SyntaxError {
    SyntaxError::Incomplete(Unclosed::Quote(closer))
}

impl Scanner<'_> {
    pub(super) fn word(&mut self) -> Parsed<Word> {
        // JSONPath has parentheses, and is often typed without quotes.
        let (mut word, mut open) = (Word::new(), 0);
        while let Some(c) = self.rest.chars().next() {
            match c {
                '(' => open += 1,
                ')' if open > 0 => open -= 1,
                '`' if self.is_in_backticks => break,
                _ if ends_word(c) => break,
                _ => {}
            }
            self.next();
            self.unquoted(c, &mut word)?;
        }
        Ok(word)
    }

    fn unquoted(&mut self, c: char, word: &mut Word) -> Parsed<()> {
        // Web pages curl the quotes of the commands that they show.
        let curls = self.dialect == Dialect::Typed;
        match c {
            '\'' => self.single_quoted('\'', word)?,
            '"' => self.double_quoted('"', word)?,
            '‘' if curls => self.single_quoted('’', word)?,
            '“' if curls => self.double_quoted('”', word)?,
            '\\' => match self.next().ok_or(CONTINUES)? {
                '\n' if self.rest.is_empty() => return Err(CONTINUES),
                '\n' => {}
                escaped => push(word, escaped, true),
            },
            '$' if self.rest.starts_with('\'') => return Err(SyntaxError::Unsimulated("$'...'; use printf")),
            _ => self.expandable(c, word, false)?,
        }
        Ok(())
    }

    fn single_quoted(&mut self, closer: char, word: &mut Word) -> Parsed<()> {
        let (text, rest) = self.rest.split_once(closer).ok_or(unclosed(closer))?;
        word.push(Part::Text { text: text.into(), is_quoted: true });
        self.rest = rest;
        Ok(())
    }

    fn double_quoted(&mut self, closer: char, word: &mut Word) -> Parsed<()> {
        if self.rest.starts_with(closer) {
            word.push(Part::Text { text: String::new(), is_quoted: true });
        }
        loop {
            match self.next().ok_or(unclosed(closer))? {
                c if c == closer => return Ok(()),
                '\\' => self.escaped("\"\\$`", word),
                c => self.expandable(c, word, true)?,
            }
        }
    }

    /// Between quotes, a backslash is only taken off before the characters that are special there.
    fn escaped(&mut self, special: &str, word: &mut Word) {
        if !self.eat("\n") {
            let is_special = self.rest.starts_with(|next| special.contains(next));
            push(word, if is_special { self.next().unwrap_or('\\') } else { '\\' }, true);
        }
    }

    pub(super) fn heredoc_text(&mut self) -> Parsed<Word> {
        let mut word = Word::new();
        while let Some(c) = self.next() {
            match (c, self.dialect) {
                ('\\', Dialect::Posix) => self.escaped("\\$`", &mut word),
                (_, Dialect::Posix) => self.expandable(c, &mut word, true)?,
                ('\\', _) if self.eat("$") => push(&mut word, '$', true),
                ('$', _) => self.typed_heredoc_dollar(&mut word)?,
                _ => push(&mut word, c, true),
            }
        }
        Ok(word)
    }

    /// A pasted manifest has `$NAME` and `$(NAME)` that are meant for its containers, so those stay.
    fn typed_heredoc_dollar(&mut self, word: &mut Word) -> Parsed<()> {
        let start = self.rest;
        let after_program = start.strip_prefix('(').map(|inner| inner.trim_start_matches(is_name_char));
        if after_program.is_some_and(|rest| rest.starts_with(' ')) {
            return self.expandable('$', word, true);
        }
        let is_braced = self.eat("{");
        let name = self.take_while(is_name_char).to_owned();
        if name.starts_with(|c: char| !c.is_ascii_digit()) && (!is_braced || self.eat("}")) {
            let as_written = format!("${}", &start[..start.len() - self.rest.len()]);
            word.push(Part::Expansion { of: Expansion::IfSet { name, as_written }, is_quoted: true });
        } else {
            self.rest = start;
            push(word, '$', true);
        }
        Ok(())
    }

    fn expandable(&mut self, c: char, word: &mut Word, is_quoted: bool) -> Parsed<()> {
        let of = match c {
            '`' => self.substitution('`')?,
            '$' if self.eat("((") => Expansion::Arithmetic(self.arithmetic()?),
            '$' if self.eat("(") => self.substitution(')')?,
            '$' if self.eat("{") => self.braced()?,
            '$' if self.rest.starts_with(|c| is_name_char(c) || SPECIAL_VARIABLES.contains(c)) => {
                Expansion::Variable(self.variable_name())
            }
            _ => {
                push(word, c, is_quoted);
                return Ok(());
            }
        };
        word.push(Part::Expansion { of, is_quoted });
        Ok(())
    }

    fn variable_name(&mut self) -> String {
        if self.rest.starts_with(|c| SPECIAL_VARIABLES.contains(c)) {
            return self.next().into_iter().collect();
        }
        self.take_while(is_name_char).to_owned()
    }

    fn substitution(&mut self, closer: char) -> Parsed<Expansion> {
        let outer = std::mem::replace(&mut self.is_in_backticks, closer == '`');
        let commands = self.list()?;
        self.is_in_backticks = outer;
        match self.rest.strip_prefix(closer) {
            Some(rest) => self.rest = rest,
            None if self.rest.is_empty() => return Err(unclosed(closer)),
            None => return Err(self.unexpected()),
        }
        Ok(Expansion::Output(commands))
    }

    fn arithmetic(&mut self) -> Parsed<Word> {
        self.go_deeper()?;
        let (mut word, mut open) = (Word::new(), 0);
        while open > 0 || !self.eat("))") {
            let c = self.next().ok_or(unclosed(')'))?;
            open += i32::from(c == '(') - i32::from(c == ')');
            self.expandable(c, &mut word, true)?;
        }
        self.depth -= 1;
        Ok(word)
    }

    fn braced(&mut self) -> Parsed<Expansion> {
        let is_length = !self.rest.starts_with("#}") && self.eat("#");
        let name = self.variable_name();
        if self.eat("}") {
            return Ok(if is_length { Expansion::Length(name) } else { Expansion::Variable(name) });
        }
        let Some(operator) = OPERATORS.into_iter().find(|operator| self.eat(operator)) else {
            let form = SyntaxError::Unsimulated("this form of ${...}; there are :-, -, :+, :=, # and %");
            return Err(if self.rest.is_empty() { unclosed('}') } else { form });
        };
        self.go_deeper()?;
        let mut operand = Word::new();
        while !self.eat("}") {
            let c = self.next().ok_or(unclosed('}'))?;
            self.unquoted(c, &mut operand)?;
        }
        self.depth -= 1;
        Ok(Expansion::Modified { name, operator, operand })
    }
}
