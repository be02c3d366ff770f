//! `sleep` and `date`, on simulated time.

use jiff::tz::Offset;

use super::call::Call;
use crate::{
    api::Millis,
    api::time::{self, DAY, HOUR, MINUTE, SECOND},
    sh::flow::{Blocker, Flow, Stop, complain, lacks},
};

/// Seconds, as `sleep` and the timeouts of other programs take them.
pub fn span(word: &str) -> Flow<Millis> {
    let units = [('s', SECOND), ('m', MINUTE), ('h', HOUR), ('d', DAY)];
    let with_unit = units.iter().find_map(|(letter, unit)| Some((word.strip_suffix(*letter)?, *unit)));
    let (number, unit) = with_unit.unwrap_or((word, SECOND));
    match number.parse::<f64>() {
        Ok(number) if number >= 0.0 => Ok(((number * unit as f64) as Millis).min(time::END)),
        // Setpoint's own durations, such as 1m30s, will do too.
        _ => time::parse_duration(word).map_or_else(|| complain(format!("invalid number '{word}'")), Ok),
    }
}

pub fn sleep(call: &mut Call, words: &[&str]) -> Flow {
    if words.is_empty() {
        return complain("missing operand".into());
    }
    let mut until = call.host.now();
    for word in words {
        until = (until + span(word)?).min(time::END);
    }
    Err(Stop::Blocks(if until < time::END {
        Blocker::Until(until, String::new(), 0)
    } else {
        Blocker::Forever
    }))
}

pub fn date(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("u|utc R", words)?;
    let usual = if options.has("R") { "%a, %d %b %Y %T %z" } else { "%a %b %e %T %Z %Y" };
    let format = match options.operands[..] {
        [] => usual,
        [format] if format.starts_with('+') => &format[1..],
        _ => return lacks("setting the date"),
    };
    let now = call.host.now();
    let (mut text, mut rest) = (String::new(), format.chars());
    while let Some(c) = rest.next() {
        match c {
            '%' => text += &field(rest.next().unwrap_or('%'), now)?,
            _ => text.push(c),
        }
    }
    call.line(&text);
    Ok(0)
}

fn field(letter: char, now: Millis) -> Flow<String> {
    let at = Offset::UTC.to_datetime(time::timestamp(now));
    let (weekday, month) = time::weekday_and_month(now);
    Ok(match letter {
        'a' => weekday.into(),
        'b' => month.into(),
        'Y' => at.year().to_string(),
        'm' => format!("{:02}", at.month()),
        'd' => format!("{:02}", at.day()),
        'e' => format!("{:2}", at.day()),
        'H' => format!("{:02}", at.hour()),
        'M' => format!("{:02}", at.minute()),
        'S' => format!("{:02}", at.second()),
        'F' => at.date().to_string(),
        'T' => at.time().to_string(),
        's' => time::timestamp(now).as_second().to_string(),
        'Z' => "UTC".into(),
        'z' => "+0000".into(),
        '%' => "%".into(),
        other => return lacks(&format!("%{other} in date's format")),
    })
}
