//! Reads a document line by line, without asking whether it is valid YAML.

use std::ops::Range;

use crate::manifest::rewrite::{indent_of, split_comment};

/// A line that starts a field or a list item, with the lines that continue its value.
pub struct Row<'t> {
    /// Indexes into the document's lines.
    pub lines: Range<usize>,
    pub indent: usize,
    pub has_dash: bool,
    /// Where its key or value starts, after any dash.
    pub column: usize,
    /// None for an item that is only a value.
    pub key: Option<&'t str>,
    /// Empty if what it holds is on the lines below.
    pub value: &'t str,
    /// The bytes of the line that stand where the key's colon should be.
    pub missing_colon: Option<Range<usize>>,
}

fn is_blank_or_comment(line: &str) -> bool {
    let content = line.trim();
    content.is_empty() || content.starts_with('#')
}

/// None if a line is beyond guessing.
pub fn read<'t>(lines: &[&'t str]) -> Option<Vec<Row<'t>>> {
    let mut rows = Vec::new();
    let mut next = 0;
    while let Some(line) = lines.get(next) {
        if is_blank_or_comment(line) {
            next += 1;
            continue;
        }
        let mut row = Row::of(line, next)?;
        row.lines.end += row.continuation(&lines[next + 1..]);
        next = row.lines.end;
        rows.push(row);
    }
    Some(rows)
}

impl<'t> Row<'t> {
    fn of(line: &'t str, index: usize) -> Option<Row<'t>> {
        let line = split_comment(line).0;
        let indent = indent_of(line);
        let after_dash =
            line[indent..].strip_prefix('-').filter(|rest| rest.is_empty() || rest.starts_with(' '));
        let content = after_dash.unwrap_or(line).trim_start_matches(' ');
        let column = line.len() - content.len();
        let item = Row {
            lines: index..index + 1,
            indent,
            has_dash: after_dash.is_some(),
            column,
            key: None,
            value: content,
            missing_colon: None,
        };
        if content.starts_with(char::is_whitespace) {
            return None;
        }
        if let Some((key, value)) = split_at_colon(content) {
            return Some(Row { key: Some(key), value, ..item });
        }
        // Whether `- name web` lacks a colon or is a string depends on the list, which the schema knows.
        match split_without_colon(content) {
            Some((key, value)) => {
                let gap = column + key.len()..line.len() - value.len();
                Some(Row { key: Some(key), value, missing_colon: Some(gap), ..item })
            }
            None => item.has_dash.then_some(item),
        }
    }

    /// How many of the lines below still belong to its value.
    fn continuation(&self, below: &[&str]) -> usize {
        let own_column = if self.key.is_some() { self.column } else { self.indent };
        let is_deeper = |line: &&&str| line.trim().is_empty() || indent_of(line) > own_column;
        match self.value.chars().next() {
            Some('|' | '>') => {
                // If this row has slid to the left, the fields after its text are deeper than it too.
                let text_column =
                    below.iter().find(|line| !line.trim().is_empty()).map_or(0, |line| indent_of(line));
                let is_next_field =
                    |line: &str| indent_of(line) < text_column && split_at_colon(line.trim()).is_some();
                below.iter().take_while(|line| is_deeper(line) && !is_next_field(line)).count()
            }
            Some('[' | '{' | '"' | '\'') => lines_until_closed(self.value, below),
            // A plain value may be folded over several lines, which then hold no key.
            Some(_) if self.missing_colon.is_none() && self.value.contains(' ') => {
                let is_prose =
                    |line: &&&str| !line.trim().starts_with("- ") && split_at_colon(line.trim()).is_none();
                below.iter().take_while(|line| is_deeper(line) && is_prose(line)).count()
            }
            Some(_) => 0,
            // A list or an object in brackets may start on the next line.
            None => match below.split_first() {
                Some((next, rest)) if next.trim().starts_with(['[', '{']) => {
                    1 + lines_until_closed(next, rest)
                }
                _ => 0,
            },
        }
    }

    pub fn holds_lines_below(&self) -> bool {
        let is_anchor = self.value.starts_with('&') && !self.value.contains(' ');
        (self.value.is_empty() || is_anchor) && self.lines.len() == 1
    }
}

/// `key: value`, or `key:`.
fn split_at_colon(content: &str) -> Option<(&str, &str)> {
    let (key, value) = content.split_once(": ").or_else(|| Some((content.strip_suffix(':')?, "")))?;
    let is_quoted = ['"', '\''].iter().any(|quote| key.starts_with(*quote) && key.ends_with(*quote));
    let is_plain = !key.starts_with(['"', '\'', '[', '{', '-']) && !key.trim_end().contains(' ');
    (is_quoted || is_plain).then(|| (key.trim_end(), value.trim_start()))
}

/// `key value`, `key = value`, `key; value`, `key:value`, or a bare `key`.
fn split_without_colon(content: &str) -> Option<(&str, &str)> {
    let end =
        content.find(|c: char| !c.is_ascii_alphanumeric() && !"-_./".contains(c)).unwrap_or(content.len());
    let (key, rest) = content.split_at(end);
    let value = rest.trim_start_matches([' ', '=', ';', ':']);
    let is_separated = rest.is_empty() || value.len() < rest.len();
    (key.starts_with(|c: char| c.is_ascii_alphabetic()) && is_separated).then_some((key, value))
}

/// How many lines it takes to close the brackets and quotes that `value` opens. None, if they never close.
fn lines_until_closed(value: &str, below: &[&str]) -> usize {
    let (mut depth, mut quote) = (0, None);
    for (count, line) in [value].iter().chain(below).enumerate() {
        let mut chars = line.chars();
        while let Some(c) = chars.next() {
            match (c, quote) {
                ('\\', Some('"')) => drop(chars.next()),
                (_, Some(open)) => quote = Some(open).filter(|open| *open != c),
                ('"' | '\'', None) => quote = Some(c),
                ('[' | '{', None) => depth += 1,
                (']' | '}', None) => depth -= 1,
                _ => {}
            }
        }
        if depth <= 0 && quote.is_none() {
            return count;
        }
    }
    0
}
