//! Damage done to YAML by web pages, word processors and input methods.

use super::{Hint, Severity, hint::Mend, parse};
use crate::api::Sort;
use crate::explain::Msg;

struct Damage {
    /// Returns the line mended, if it has this damage.
    mend: fn(&str) -> Option<String>,
    /// The pattern also occurs in sound files, so it is only named when the file is refused.
    only_if_refused: bool,
    says: fn() -> (Msg, Msg),
}

const DAMAGES: [Damage; 8] = [
    Damage { mend: fence, only_if_refused: true, says: || (msg!("hint.fence"), msg!("mend.fence")) },
    Damage {
        mend: odd_spaces,
        only_if_refused: false,
        says: || (msg!("hint.odd-space"), msg!("mend.spaces")),
    },
    Damage {
        mend: |line| tabs(line, 2),
        only_if_refused: true,
        says: || (msg!("hint.tab"), msg!("mend.tabs")),
    },
    Damage {
        mend: full_width,
        only_if_refused: true,
        says: || (msg!("hint.full-width"), msg!("mend.ascii")),
    },
    Damage {
        mend: smart_quotes,
        only_if_refused: false,
        says: || (msg!("hint.smart-quotes"), msg!("mend.quotes")),
    },
    Damage {
        mend: arrow_comment,
        only_if_refused: false,
        says: || (msg!("hint.comment"), msg!("mend.comment")),
    },
    Damage {
        mend: dash_comment,
        only_if_refused: true,
        says: || (msg!("hint.comment"), msg!("mend.comment")),
    },
    Damage {
        mend: missing_space,
        only_if_refused: true,
        says: || (msg!("hint.no-space"), msg!("mend.add-space")),
    },
];

/// Adds a hint for each kind of damage, at its first line, with a mend for the whole file.
///
/// Damage that explains a refusal takes the place of the errors in `hints`, which are only its echoes.
pub fn with_paste_hints(text: &str, mut hints: Vec<Hint>, is_unreadable: bool) -> Vec<Hint> {
    let is_json = text.trim_start().starts_with('{');
    let errors: Vec<usize> =
        hints.iter().filter(|hint| hint.severity == Severity::Error).map(|hint| hint.line).collect();
    let hint = |damage: &Damage| {
        let (lines, mut mended) = mend_lines(text, &damage.mend)?;
        let (says, label) = (damage.says)();
        let is_near = |line: &&usize| errors.iter().any(|error| error.abs_diff(**line) <= 1);
        let is_cause = is_unreadable || says == msg!("hint.odd-space") && !errors.is_empty();
        let (line, severity) = match lines.iter().find(is_near).or(lines.first().filter(|_| is_cause)) {
            Some(line) => (*line, Severity::Error),
            None if damage.only_if_refused => return None,
            None => (lines[0], Severity::Warning),
        };
        if says == msg!("hint.tab") {
            if is_json {
                return None;
            }
            // Where tabs and spaces are mixed, only the width that the author saw lines them up.
            let widths =
                [2, 4, 8].into_iter().filter_map(|width| mend_lines(text, &|line| tabs(line, width)));
            mended = widths.map(|(_, text)| text).find(|text| parse(text).error.is_none()).unwrap_or(mended);
        }
        Some(Hint { line, severity, says, mend: Some(Mend { label, text: mended }) })
    };
    let damage: Vec<Hint> = DAMAGES
        .iter()
        .filter(|damage| !errors.is_empty() || !damage.only_if_refused)
        .filter_map(hint)
        .collect();
    if damage.iter().any(|hint| hint.severity == Severity::Error) {
        hints.retain(|hint| hint.severity != Severity::Error);
    }
    let mut all = [damage, hints].concat();
    all.order_by(|hint| hint.severity);
    all
}

/// The damaged lines and the mended file. Comments and block scalars are the author's own text.
fn mend_lines(text: &str, mend: &dyn Fn(&str) -> Option<String>) -> Option<(Vec<usize>, String)> {
    let (mut damaged, mut mended) = (Vec::new(), String::new());
    let mut scalar_under: Option<usize> = None;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let content = line.trim();
        let indent = line.bytes().take_while(|byte| *byte == b' ').count();
        scalar_under = scalar_under.filter(|column| content.is_empty() || indent > *column);
        let is_prose = scalar_under.is_some() || line.trim_start_matches(' ').starts_with('#');
        match mend(line).filter(|_| !is_prose) {
            Some(better) => {
                damaged.push(index + 1);
                mended += &better;
            }
            None => mended += line,
        }
        if !is_prose && [" |", " >"].iter().any(|mark| content.trim_end_matches(['-', '+']).ends_with(mark)) {
            scalar_under = Some(indent);
        }
    }
    (!damaged.is_empty()).then_some((damaged, mended))
}

/// Splits a line into its indentation with any dash, its key with the colon and the spaces after, and its value.
fn parts(line: &str) -> (&str, &str, &str) {
    let body = line.trim_start();
    let body = body
        .strip_prefix('-')
        .filter(|rest| rest.starts_with(char::is_whitespace))
        .map_or(body, str::trim_start);
    let key_length = body.find(|c: char| !c.is_ascii_alphanumeric() && !"-_./".contains(c)).unwrap_or(0);
    let value = body[key_length..].strip_prefix(':').filter(|rest| rest.starts_with(char::is_whitespace));
    let value = value.map_or(body, |rest| rest.trim_start_matches(|c: char| c.is_whitespace() && c != '\n'));
    (&line[..line.len() - body.len()], &body[..body.len() - value.len()], value)
}

fn changed(line: &str, mended: String) -> Option<String> {
    (mended != line).then_some(mended)
}

fn fence(line: &str) -> Option<String> {
    (line.trim_start().starts_with("```") || line.starts_with("~~~")).then(String::new)
}

fn odd_spaces(line: &str) -> Option<String> {
    let plain = |part: &str| {
        part.replace('\u{3000}', "  ").replace(['\u{a0}', '\u{2002}', '\u{2003}', '\u{202f}'], " ")
    };
    let visible = line.replace(['\u{200b}', '\u{feff}'], "");
    let (indent, key, value) = parts(&visible);
    let (value, trailing) = value.split_at(value.trim_end().len());
    changed(line, [&plain(indent), &plain(key), value, &plain(trailing)].concat())
}

fn tabs(line: &str, width: usize) -> Option<String> {
    let (indent, ..) = parts(line);
    let mut spaces = String::new();
    for c in indent.chars() {
        if c == '\t' { spaces += &" ".repeat(width - spaces.len() % width) } else { spaces.push(c) }
    }
    changed(line, spaces + &line[indent.len()..])
}

fn full_width(line: &str) -> Option<String> {
    let ascii = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        '–' | '—' => '-',
        _ => c,
    };
    let (code, comment) = line.split_at(line.find(" #").unwrap_or(line.len()));
    // Full-width punctuation belongs in a value written in Chinese, but never up to the key's colon.
    let colon = code.char_indices().find(|(_, c)| ascii(*c) == ':').map_or(0, |(at, c)| at + c.len_utf8());
    let end = if code.chars().all(|c| ascii(c).is_ascii()) { code.len() } else { colon };
    let mended: String =
        code[..end].chars().map(ascii).chain(code[end..].chars()).chain(comment.chars()).collect();
    changed(line, mended).map(|mended| missing_space(&mended).unwrap_or(mended))
}

fn smart_quotes(line: &str) -> Option<String> {
    let (indent, key, value) = parts(line);
    let (value, comment) = value.split_at(value.find(" #").unwrap_or(value.len()));
    let curly = ['“', '”', '‘', '’'];
    let wraps = value.starts_with(curly) && value.trim_end().ends_with(curly)
        || value.starts_with(['[', '{']) && !value.contains(['"', '\'']);
    let straight = value.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
    changed(line, [indent, key, &straight, comment].concat()).filter(|_| wraps)
}

fn comment_out(line: &str, marks: &[&str]) -> Option<String> {
    let (indent, key, value) = parts(line);
    let padded = format!(" {value}");
    let (at, mark) = marks.iter().find_map(|mark| Some((padded.find(mark)?, mark)))?;
    let is_code = padded[..at].contains(['"', '\'', '#', '[']) || key.is_empty() && indent.contains('-');
    let remark = padded[at + mark.len()..].trim_start_matches(['-', ' ']);
    (!is_code).then(|| format!("{indent}{key}{}# {remark}", &padded[1..at + 1]))
}

fn arrow_comment(line: &str) -> Option<String> {
    comment_out(line, &[" <--", " <- ", " ←"])
}

fn dash_comment(line: &str) -> Option<String> {
    comment_out(line, &[" -- ", " // "])
}

fn missing_space(line: &str) -> Option<String> {
    let (indent, key, value) = parts(line);
    let is_key = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic()) && word.chars().all(char::is_alphanumeric)
    };
    if let Some(key) =
        key.strip_prefix('-').filter(|key| key.starts_with(char::is_alphabetic) && !indent.contains('-'))
    {
        return Some(format!("{indent}- {key}{value}"));
    }
    // In a list, `web:v1` may well be a string.
    let (word, rest) = value.split_once(':').filter(|_| key.is_empty())?;
    let is_field =
        is_key(word) && (!indent.contains('-') || matches!(word, "name" | "containerPort" | "port" | "key"));
    (is_field && !rest.trim().is_empty() && !rest.starts_with("//"))
        .then(|| format!("{indent}{word}: {rest}"))
}
