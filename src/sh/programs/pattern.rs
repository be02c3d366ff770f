//! The patterns of grep and sed: POSIX regular expressions, matched by regex-lite.

use regex_lite::{Captures, Regex, RegexBuilder};

const MAX_COMPILED_BYTES: usize = 32 << 10;
/// Matching costs the size of the pattern times that of the text, and one command may spend this much.
const ALLOWANCE: usize = 40_000_000;
/// What a pattern with a count such as `{100}` weighs, since it compiles to that many copies.
const COUNTED_WEIGHT: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// `-F`: no character is special.
    Fixed,
    /// `+ ? | ( ) { }` are special only after a backslash.
    Basic,
    /// `-E`: they are special without one.
    Extended,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PatternError {
    #[error("cannot use the regular expression \"{pattern}\": {cause}")]
    Invalid { pattern: String, cause: String },
    #[error("the text is too long for this regular expression; look for a plain word, or cut the text first")]
    TooCostly,
}

pub struct Pattern {
    regex: Regex,
    /// The text to look for, if no character of it is special. Finding that costs next to nothing.
    plain: Option<String>,
    weight: usize,
    allowance: usize,
}

impl Pattern {
    pub fn new(pattern: &str, syntax: Syntax, ignores_case: bool) -> Result<Pattern, PatternError> {
        let source = translate(pattern, syntax);
        let regex = RegexBuilder::new(&source)
            .case_insensitive(ignores_case)
            .size_limit(MAX_COMPILED_BYTES)
            .build()
            .map_err(|error| PatternError::Invalid { pattern: pattern.into(), cause: error.to_string() })?;
        let is_plain =
            source == regex_lite::escape(pattern) || source == pattern && !pattern.contains(is_special);
        Ok(Pattern {
            regex,
            plain: (is_plain && !ignores_case).then(|| pattern.to_owned()),
            weight: if source.contains('{') { COUNTED_WEIGHT } else { source.len().max(1) },
            allowance: ALLOWANCE,
        })
    }

    /// What matching has cost so far, as a number of bytes read.
    pub fn cost(&self) -> usize {
        ALLOWANCE - self.allowance
    }

    /// The first match in `line` that starts at or after `from`.
    pub fn find<'a>(&mut self, line: &'a str, from: usize) -> Result<Option<Captures<'a>>, PatternError> {
        let (start, scanned) = match &self.plain {
            Some(plain) => match line[from..].find(plain.as_str()) {
                Some(offset) => (from + offset, 0),
                None => return Ok(None),
            },
            None => (from, line.len() - from),
        };
        let cost = scanned.saturating_mul(self.weight);
        self.allowance = self.allowance.checked_sub(cost).ok_or(PatternError::TooCostly)?;
        Ok(self.regex.captures_at(line, start))
    }
}

/// A shell's wildcard, with `*`, `?` and `[...]`, as a regular expression.
pub fn from_wildcard(wildcard: &str) -> String {
    let (mut source, mut rest) = (String::new(), wildcard.chars());
    while let Some(character) = rest.next() {
        match character {
            '*' => source += ".*",
            '?' => source += ".",
            '[' if rest.as_str().contains(']') => translate_brackets(&mut rest, &mut source),
            _ => source += &regex_lite::escape(&character.to_string()),
        }
    }
    source.replace("[!", "[^")
}

fn is_special(character: char) -> bool {
    r"\.*+?|()[]{}^$".contains(character)
}

/// From POSIX's spelling to regex-lite's.
fn translate(pattern: &str, syntax: Syntax) -> String {
    if syntax == Syntax::Fixed {
        return regex_lite::escape(pattern);
    }
    let needs_a_backslash = |character: char| syntax == Syntax::Basic && "+?|(){}".contains(character);
    let (mut source, mut rest) = (String::new(), pattern.chars());
    while let Some(character) = rest.next() {
        match character {
            '\\' => match rest.next() {
                Some(next) if needs_a_backslash(next) => source.push(next),
                next => source.extend(['\\'].into_iter().chain(next)),
            },
            '[' => translate_brackets(&mut rest, &mut source),
            // With nothing before it to repeat, a star stands for itself.
            '*' if source.is_empty() => source.push_str(r"\*"),
            '$' if syntax == Syntax::Basic && !is_at_an_end(rest.as_str()) => source.push_str(r"\$"),
            _ if needs_a_backslash(character) => source.extend(['\\', character]),
            _ => source.push(character),
        }
    }
    source
}

fn is_at_an_end(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(r"\|") || rest.starts_with(r"\)")
}

/// Between brackets a backslash stands for itself, and only a class such as `[:digit:]` opens more of them.
fn translate_brackets(rest: &mut std::str::Chars, source: &mut String) {
    source.push('[');
    let mut is_in_class = false;
    while let Some(character) = rest.next() {
        let is_first = source.ends_with('[') || source.ends_with("[^");
        match character {
            '[' if rest.as_str().starts_with(':') => is_in_class = true,
            ']' if is_in_class => is_in_class = false,
            ']' if !is_first || source.ends_with(r"\[") => return source.push(']'),
            '\\' | '[' | ']' | '&' | '~' => source.push('\\'),
            _ => {}
        }
        source.push(character);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(pattern: &str, syntax: Syntax, line: &str) -> Option<String> {
        let found = Pattern::new(pattern, syntax, false).unwrap().find(line, 0).unwrap();
        found.map(|captures| captures[0].to_owned())
    }

    #[test]
    fn each_syntax_has_its_own_special_characters() {
        for (pattern, syntax, line, expected) in [
            ("a.c", Syntax::Fixed, "abc a.c", "a.c"),
            ("a.c", Syntax::Basic, "abc a.c", "abc"),
            ("node(s)", Syntax::Basic, "nodes node(s)", "node(s)"),
            ("node(s)", Syntax::Extended, "node(s) nodes", "nodes"),
            (r"x\|b\+", Syntax::Basic, "abbc", "bb"),
            ("[0-9]{2}$", Syntax::Extended, "12 345", "45"),
            ("$HOME", Syntax::Basic, "at $HOME", "$HOME"),
            (r"[[:digit:]\]*x", Syntax::Basic, r"a1\2x", r"1\2x"),
            ("[][]", Syntax::Basic, "a]", "]"),
            ("*.yaml", Syntax::Basic, "a *.yaml", "*.yaml"),
        ] {
            assert_eq!(found(pattern, syntax, line).as_deref(), Some(expected), "{pattern}");
        }
    }

    #[test]
    fn a_pattern_that_is_broken_or_too_costly_is_refused() {
        assert!(matches!(Pattern::new("(a", Syntax::Extended, false), Err(PatternError::Invalid { .. })));

        let long = "a".repeat(1 << 20);
        let mut counted = Pattern::new("a{200}b", Syntax::Extended, false).unwrap();
        assert_eq!(counted.find(&long, 0).err(), Some(PatternError::TooCostly));
        assert_eq!(found(&"b".repeat(100), Syntax::Basic, &long), None);
    }
}
