//! `grep` and `sed`.

use regex_lite::Captures;

use super::{
    call::Call,
    pattern::{Pattern, PatternError, Syntax},
};
use crate::{
    manifest::MAX_BYTES,
    sh::flow::{Flow, Stop, complain, lacks},
};

impl From<PatternError> for Stop {
    fn from(error: PatternError) -> Stop {
        Stop::Complaint(error.to_string())
    }
}

pub fn grep(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("i v c q o n E F e= A= B= C= color", words)?;
    let (pattern, paths) = match (options.value("e"), options.operands.split_first()) {
        (Some(pattern), _) => (pattern, &options.operands[..]),
        (None, Some((pattern, paths))) => (*pattern, paths),
        (None, None) => return complain("give a word to look for".into()),
    };
    let syntax = match () {
        _ if options.has("F") => Syntax::Fixed,
        _ if options.has("E") || call.name == "egrep" => Syntax::Extended,
        _ => Syntax::Basic,
    };
    let mut pattern = Pattern::new(pattern, syntax, options.has("i"))?;
    let around = options.number("C")?.unwrap_or(0);
    let (before, after) = (options.number("B")?.unwrap_or(around), options.number("A")?.unwrap_or(around));

    let (text, mut hits) = (call.read_all(paths)?, Vec::new());
    for (index, line) in text.lines().enumerate() {
        if pattern.find(line, 0)?.is_some() != options.has("v") {
            hits.push(index);
        }
    }
    let is_shown = |index: usize| {
        let nearest = hits.get(hits.partition_point(|hit| hit.saturating_add(after) < index));
        nearest.is_some_and(|hit| hit.saturating_sub(before) <= index)
            && !options.has("q")
            && !options.has("c")
    };
    for (index, line) in text.lines().enumerate().filter(|(index, _)| is_shown(*index)) {
        let number = if options.has("n") { format!("{}:", index + 1) } else { String::new() };
        let shown = if options.has("o") { matches_in(line, &mut pattern)? } else { vec![line] };
        shown.iter().for_each(|part| call.line(&format!("{number}{part}")));
    }
    if options.has("c") {
        call.line(&hits.len().to_string());
    }
    call.bytes_read += pattern.cost();
    Ok(if call.has_failed { 2 } else { hits.is_empty().into() })
}

fn matches_in<'a>(line: &'a str, pattern: &mut Pattern) -> Flow<Vec<&'a str>> {
    let (mut parts, mut from) = (Vec::new(), 0);
    while let Some(found) = pattern.find(line, from)?.and_then(|captures| captures.get(0)) {
        parts.extend(Some(found.as_str()).filter(|part| !part.is_empty()));
        let Some(next) = line[found.end()..].chars().next() else { break };
        from = found.end() + if found.is_empty() { next.len_utf8() } else { 0 };
    }
    Ok(parts)
}

pub fn sed(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("i E|r e", words)?;
    let (script, paths) = options.operands.split_first().unwrap_or((&"", &[]));
    let parts = script.strip_prefix('s').map(split_at_delimiters).unwrap_or_default();
    let (old, new, is_global) = match &parts[..] {
        [old, new, flag] if !old.is_empty() && matches!(flag.as_str(), "" | "g") && paths.len() < 2 => {
            (old, new.clone(), flag == "g")
        }
        _ => return lacks("sed with anything but one s/OLD/NEW/, with or without g, on one file"),
    };
    let syntax = if options.has("E") { Syntax::Extended } else { Syntax::Basic };
    let mut substitution =
        Substitution { pattern: Pattern::new(old, syntax, false)?, replacement: new, is_global };
    let changed = substitution.apply(&call.read_all(paths)?)?;
    call.bytes_read += substitution.pattern.cost();
    match paths {
        [path] if options.has("i") && !call.has_failed => {
            call.host.edit(&call.scope.resolve(path), &changed).or_else(|why| complain(why.to_string()))?;
        }
        _ => call.out = changed,
    }
    Ok(0)
}

struct Substitution {
    pattern: Pattern,
    replacement: String,
    is_global: bool,
}

impl Substitution {
    fn apply(&mut self, text: &str) -> Flow<String> {
        let mut changed = String::new();
        for whole_line in text.split_inclusive('\n') {
            let line = whole_line.trim_end_matches('\n');
            let copied = self.substitute(line, &mut changed)?;
            changed += &whole_line[copied..];
        }
        if changed.len() > MAX_BYTES { complain("the result is too large".into()) } else { Ok(changed) }
    }

    /// Adds the line up to the end of its last match, and says where that is.
    fn substitute(&mut self, line: &str, changed: &mut String) -> Flow<usize> {
        let (mut copied, mut from) = (0, 0);
        while let Some(captures) = self.pattern.find(line, from)? {
            let found = captures.get(0).map_or(0..0, |whole| whole.range());
            let only_touches_the_last = found.is_empty() && found.start == copied && from > 0;
            if !only_touches_the_last {
                *changed += &line[copied..found.start];
                self.expand(&captures, changed)?;
                copied = found.end;
            }
            from = match line[found.end..].chars().next() {
                Some(next) if self.is_global && found.is_empty() => found.end + next.len_utf8(),
                Some(_) if self.is_global => found.end,
                _ => break,
            };
        }
        Ok(copied)
    }

    /// `&` stands for the match, and `\1` to `\9` for its groups.
    fn expand(&self, captures: &Captures, changed: &mut String) -> Flow<()> {
        let group = |number: u32| captures.get(number as usize).map_or("", |group| group.as_str());
        let mut rest = self.replacement.chars();
        while let Some(character) = rest.next() {
            let escaped = if character == '\\' { rest.next() } else { None };
            match (character, escaped, escaped.and_then(|escaped| escaped.to_digit(10))) {
                ('&', ..) => changed.push_str(group(0)),
                (_, _, Some(number)) => changed.push_str(group(number)),
                (_, Some('n'), _) => changed.push('\n'),
                (_, Some('t'), _) => changed.push('\t'),
                _ => changed.push(escaped.unwrap_or(character)),
            }
            if changed.len() > MAX_BYTES {
                return complain("the result is too large".into());
            }
        }
        Ok(())
    }
}

/// Splits `/OLD/NEW/FLAGS` at its first character, except where that has a backslash before it.
fn split_at_delimiters(script: &str) -> Vec<String> {
    let mut rest = script.chars();
    let delimiter = rest.next();
    let (mut parts, mut part) = (Vec::new(), String::new());
    while let Some(character) = rest.next() {
        match character {
            _ if Some(character) == delimiter => parts.push(std::mem::take(&mut part)),
            '\\' => {
                let escaped = rest.next();
                part.extend((escaped != delimiter).then_some('\\').into_iter().chain(escaped));
            }
            _ => part.push(character),
        }
    }
    parts.push(part);
    parts
}
