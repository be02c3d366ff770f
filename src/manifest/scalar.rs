//! What an unquoted word means in YAML 1.1, which kubectl reads and serde_yaml does not.

use crate::api::Json;

/// The value of an unquoted word, if it is anything but a string.
pub fn resolve(word: &str) -> Option<Json> {
    match word {
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
            Some(true.into())
        }
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            Some(false.into())
        }
        "" | "~" | "null" | "Null" | "NULL" => Some(Json::Null),
        _ if word.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) => number(word),
        _ => None,
    }
}

fn number(word: &str) -> Option<Json> {
    let word = word.replace('_', "");
    let digits = word.strip_prefix(['+', '-']).unwrap_or(&word);
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', b'o' | b'O', ..] => (8, &digits[2..]),
        [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
        [b'0', ..] => (8, digits),
        _ => (10, digits),
    };
    match i64::from_str_radix(digits, radix) {
        Ok(value) if !digits.starts_with(['+', '-']) => {
            Some(Json::Int(if word.starts_with('-') { -value } else { value }))
        }
        _ => word.parse::<f64>().ok().filter(|value| value.is_finite()).map(float),
    }
}

/// `3.0` reaches the API server as `3`.
pub fn float(value: f64) -> Json {
    if value.fract() == 0.0 && value.abs() < 1e15 { Json::Int(value as i64) } else { Json::Float(value) }
}
