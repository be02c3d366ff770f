//! From the words of a command to its arguments: variables, splitting, ranges and wildcards.

use regex_lite::Regex;

use super::{
    arithmetic,
    flow::{Flow, MAX_TEXT_BYTES, Stop, lacks, too_long},
    host::Host,
    programs::pattern,
    scope::Scope,
    syntax::{Expansion, Id, Part, Word},
};
use crate::api::names;

/// Matching a wildcard costs its length times that of the text.
const MAX_WILDCARD_BYTES: usize = 200;

pub struct Expander<'a> {
    pub scope: &'a mut Scope,
    pub host: &'a mut dyn Host,
    /// `$?`
    pub status: i32,
    /// How many values `$RANDOM` has given.
    pub draws: &'a mut u32,
    /// The command's `$(...)`, and what each has printed.
    pub substitutions: &'a [Id],
    pub outputs: &'a [String],
}

impl Expander<'_> {
    /// The arguments that the words come to.
    pub fn fields(&mut self, words: &[Word]) -> Flow<Vec<String>> {
        let (mut fields, mut bytes) = (Vec::new(), 0);
        for word in words {
            // What `export` assigns is not split.
            let is_assignment =
                fields.first().is_some_and(|program| program == "export" || program == "local");
            let more = if is_assignment { vec![self.text(word)?] } else { self.split(word)? };
            bytes += more.iter().map(|field| field.len() + 1).sum::<usize>();
            fields.extend(more);
            if bytes > 4 * MAX_TEXT_BYTES {
                return too_long();
            }
        }
        Ok(fields)
    }

    /// The word as one text, as in an assignment.
    pub fn text(&mut self, word: &Word) -> Flow<String> {
        let (mut text, mut expanded) = (String::new(), 0);
        for part in word {
            match part {
                Part::Text { text: plain, .. } => text += plain,
                Part::Expansion { of, .. } => text += &self.counted_value(of, &mut expanded)?,
            }
        }
        Ok(text)
    }

    /// The word as a regular expression in which only its unquoted wildcards are special.
    pub fn wildcard(&mut self, word: &Word) -> Flow<String> {
        let mut source = String::new();
        for part in word {
            let (text, is_quoted) = match part {
                Part::Text { text, is_quoted } => (text.clone(), is_quoted),
                Part::Expansion { of, is_quoted } => (self.value(of)?, is_quoted),
            };
            source += &if *is_quoted { regex_lite::escape(&text) } else { pattern::from_wildcard(&text) };
            if source.len() > MAX_WILDCARD_BYTES {
                return lacks("a wildcard this long");
            }
        }
        Ok(source)
    }

    fn split(&mut self, word: &Word) -> Flow<Vec<String>> {
        if let [Part::Text { text, is_quoted: false }] = &word[..]
            && let Some(numbers) = range(text)
        {
            return Ok(numbers.take(MAX_TEXT_BYTES).map(|number| number.to_string()).collect());
        }
        if let [Part::Expansion { of: Expansion::Variable(name), is_quoted: true }] = &word[..]
            && name == "@"
        {
            return Ok(self.scope.arguments.iter().skip(1).cloned().collect());
        }
        let (mut fields, mut open, mut expanded) = (Vec::new(), None::<String>, 0);
        for part in word {
            match part {
                Part::Text { text, .. } => *open.get_or_insert_default() += text,
                Part::Expansion { of, is_quoted: true } => {
                    *open.get_or_insert_default() += &self.counted_value(of, &mut expanded)?;
                }
                Part::Expansion { of, .. } => {
                    for c in self.counted_value(of, &mut expanded)?.chars() {
                        if c.is_ascii_whitespace() {
                            fields.extend(open.take());
                        } else {
                            open.get_or_insert_default().push(c);
                        }
                    }
                }
            }
        }
        fields.extend(open);
        let is_wild =
            |part: &Part| matches!(part, Part::Text { text, is_quoted: false } if text.contains(['*', '?']));
        if word.iter().any(is_wild) {
            fields = fields.into_iter().flat_map(|field| self.matching_paths(field)).collect();
        }
        Ok(fields)
    }

    /// A wildcard that matches no file stands for itself.
    fn matching_paths(&self, field: String) -> Vec<String> {
        let (directory, name) = field.split_at(field.rfind('/').map_or(0, |slash| slash + 1));
        let pattern = Some(name).filter(|name| name.len() <= MAX_WILDCARD_BYTES);
        let Some(pattern) = pattern.and_then(|name| whole(&pattern::from_wildcard(name))) else {
            return vec![field];
        };
        let mut names = self.host.list(&self.scope.resolve(directory));
        names.retain(|name| !name.starts_with('.') && pattern.is_match(name));
        if names.is_empty() {
            vec![field]
        } else {
            names.iter().map(|name| format!("{directory}{name}")).collect()
        }
    }

    fn counted_value(&mut self, of: &Expansion, expanded: &mut usize) -> Flow<String> {
        let value = self.value(of)?;
        *expanded += value.len();
        if *expanded > MAX_TEXT_BYTES { too_long() } else { Ok(value) }
    }

    fn value(&mut self, of: &Expansion) -> Flow<String> {
        Ok(match of {
            Expansion::Variable(name) => self.required(name)?,
            Expansion::Length(name) => self.required(name)?.chars().count().to_string(),
            Expansion::IfSet { name, as_written } => {
                self.scope.get(name, self.host).map_or_else(|| as_written.clone(), |value| value.to_string())
            }
            Expansion::Modified { name, operator, operand } => self.modified(name, operator, operand)?,
            Expansion::Output(id) => {
                let place = self.substitutions.iter().position(|other| other == id);
                place.and_then(|place| self.outputs.get(place)).cloned().unwrap_or_default()
            }
            Expansion::Arithmetic(expression) => {
                let expression = self.text(expression)?;
                let mut value_of =
                    |name: &str| self.variable(name).and_then(|value| value.parse().ok()).unwrap_or(0);
                arithmetic::evaluate(&expression, &mut value_of)?.to_string()
            }
        })
    }

    fn required(&mut self, name: &str) -> Flow<String> {
        match self.variable(name) {
            None if self.scope.refuses_unset => Err(Stop::Fatal(format!("${name} is not set"))),
            value => Ok(value.unwrap_or_default()),
        }
    }

    fn variable(&mut self, name: &str) -> Option<String> {
        let arguments = &self.scope.arguments;
        match name {
            "?" => Some(self.status.to_string()),
            "#" => Some(arguments.len().saturating_sub(1).to_string()),
            "@" | "*" => Some(arguments.get(1..).unwrap_or_default().join(" ")),
            "$" => Some("1".into()),
            "!" => Some("2".into()),
            "RANDOM" => {
                *self.draws = self.draws.wrapping_add(1);
                let seed = format!("{} {}", self.host.environment().get("HOSTNAME").str(), self.host.now());
                Some((names::hash(&seed, (*self.draws).into()) % 32768).to_string())
            }
            _ => match name.parse::<usize>() {
                Ok(number) => arguments.get(number).cloned(),
                Err(_) => self.scope.get(name, self.host).map(|value| value.to_string()),
            },
        }
    }

    fn modified(&mut self, name: &str, operator: &str, operand: &Word) -> Flow<String> {
        let value = self.variable(name).filter(|value| !operator.starts_with(':') || !value.is_empty());
        match (operator, value) {
            (":-" | "-" | ":=", Some(value)) => Ok(value),
            (":-" | "-", None) | (":+", Some(_)) => self.text(operand),
            (":=", None) => self.text(operand).inspect(|value| self.scope.set(name, value)),
            (_, None) => Ok(String::new()),
            (_, Some(value)) => {
                let cut = self.wildcard(operand)?;
                // What is kept is the group. Whether it or the wildcard is the greedy one decides how much goes.
                let source = match operator {
                    "#" => format!("(?U:{cut})(.*)"),
                    "##" => format!("{cut}(.*)"),
                    "%" => format!("(.*){cut}"),
                    _ => format!("(.*?){cut}"),
                };
                let kept = whole(&source)
                    .and_then(|pattern| Some(pattern.captures(&value)?.get(1)?.as_str().to_owned()));
                Ok(kept.unwrap_or(value))
            }
        }
    }
}

/// A regular expression that has to match all of a text.
pub fn whole(source: &str) -> Option<Regex> {
    Regex::new(&format!("(?s)^(?:{source})$")).ok()
}

/// `{1..5}`
fn range(word: &str) -> Option<impl Iterator<Item = i64>> {
    let (first, last) = word.strip_prefix('{')?.strip_suffix('}')?.split_once("..")?;
    let (first, last): (i32, i32) = (first.parse().ok()?, last.parse().ok()?);
    let step = if last < first { -1 } else { 1 };
    Some((0..=i64::from(first.abs_diff(last))).map(move |index| i64::from(first) + index * step))
}
