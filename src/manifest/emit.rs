//! Writes YAML in kubectl's style. serde_yaml would leave `yes` and timestamps unquoted.

use super::scalar;
use crate::api::Json;

pub fn to_yaml(value: &Json) -> String {
    let mut output = String::new();
    write(value, 0, &mut output);
    output
}

/// Writes `value` from the cursor, with later lines at `indent`.
fn write(value: &Json, indent: usize, output: &mut String) {
    let margin = " ".repeat(indent);
    match value {
        Json::Map(entries) if !entries.is_empty() => {
            for (index, (key, value)) in entries.iter().enumerate() {
                output.extend([if index == 0 { "" } else { &margin }, &quoted(key), ":"]);
                let inner = if matches!(value, Json::List(_)) { indent } else { indent + 2 };
                if matches!(value, Json::Map(_) | Json::List(_)) && !value.is_empty() {
                    output.extend(["\n", &" ".repeat(inner)]);
                } else {
                    output.push(' ');
                }
                write(value, inner, output);
            }
        }
        Json::List(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                output.extend([if index == 0 { "" } else { &margin }, "- "]);
                write(item, indent + 2, output);
            }
        }
        Json::Str(text) if indent > 0 && suits_a_block(text) => {
            output.push_str(if text.ends_with('\n') { "|\n" } else { "|-\n" });
            for line in text.lines() {
                output.extend([if line.is_empty() { "" } else { &margin }, line, "\n"]);
            }
        }
        Json::Str(text) => output.extend([&quoted(text), "\n"]),
        other => output.extend([&other.to_string(), "\n"]),
    }
}

/// Characters that YAML takes for line breaks or refuses to read.
fn is_special(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn suits_a_block(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with([' ', '\n'])
        && !text.ends_with("\n\n")
        && !text.contains(" \n")
        && !text.contains(|c| c != '\n' && is_special(c))
}

fn quoted(text: &str) -> String {
    let bytes = text.as_bytes();
    let is_date = bytes.len() >= 10
        && bytes[..4].iter().all(u8::is_ascii_digit)
        && bytes[4] == b'-'
        && bytes[7] == b'-';
    let is_special_float =
        [".inf", "-.inf", "+.inf", ".nan"].iter().any(|word| word.eq_ignore_ascii_case(text));
    if scalar::resolve(text).is_some() || is_date || is_special_float || text.contains(is_special) {
        let escape = |c: char| if is_special(c) { format!("\\u{:04X}", u32::from(c)) } else { c.to_string() };
        return Json::from(text).to_string().chars().map(escape).collect();
    }
    let is_indicator =
        matches!(bytes, [b'-' | b'?' | b':'] | [b'-' | b'?' | b':', b' ', ..]) || text.starts_with("---");
    let is_plain = !is_indicator
        && !text.starts_with(|first| " #,[]{}&*!|>'\"%@`".contains(first))
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #");
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', "''")) }
}
