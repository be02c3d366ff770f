//! CronJob schedules. Errors are worded as the API server words them.

use super::time::{self, DAY, Date, HOUR, MINUTE, Millis, SECOND};

pub enum Schedule {
    /// Minute, hour, day of the month, month and day of the week.
    Fields([Field; 5]),
    Every(Millis),
}

#[derive(Clone, Copy, Default)]
pub struct Field {
    allowed: u64,
    is_star: bool,
}

/// The bounds of each field, and the names that may stand for its numbers.
const RANGES: [(i64, i64, &str); 5] = [
    (0, 59, ""),
    (0, 23, ""),
    (1, 31, ""),
    (1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
    (0, 6, "sun mon tue wed thu fri sat"),
];

impl Schedule {
    pub fn parse(text: &str) -> Result<Schedule, String> {
        if let Some(span) = text.strip_prefix("@every ") {
            let span =
                time::parse_duration(span).ok_or_else(|| format!("failed to parse duration {text}"))?;
            return Ok(Schedule::Every((span / SECOND).max(1) * SECOND));
        }
        let text = match text {
            "@yearly" | "@annually" => "0 0 1 1 *",
            "@monthly" => "0 0 1 * *",
            "@weekly" => "0 0 * * 0",
            "@daily" | "@midnight" => "0 0 * * *",
            "@hourly" => "0 * * * *",
            _ if text.starts_with('@') => return Err(format!("unrecognized descriptor: {text}")),
            _ => text,
        };
        let words: Vec<&str> = text.split_whitespace().collect();
        if words.len() != 5 {
            return Err(format!("expected exactly 5 fields, found {}: [{}]", words.len(), words.join(" ")));
        }
        let mut fields = [Field::default(); 5];
        for ((field, word), range) in fields.iter_mut().zip(words).zip(RANGES) {
            word.split(',').try_for_each(|part| field.allow(part, range))?;
        }
        Ok(Schedule::Fields(fields))
    }

    /// The first run after `after`, if there is one within five years.
    pub fn next(&self, after: Millis) -> Option<Millis> {
        let [minute, hour, day, month, weekday] = match self {
            Schedule::Every(span) => return Some(after / SECOND * SECOND + span),
            Schedule::Fields(fields) => fields,
        };
        let mut at = time::next_tick(after, MINUTE);
        while at < after + 5 * 366 * DAY {
            let date = Date::at(at);
            let (on_day, on_weekday) = (day.has(date.day), weekday.has(date.weekday));
            // As in cron, two restricted day fields mean either of them.
            let today =
                if day.is_star || weekday.is_star { on_day && on_weekday } else { on_day || on_weekday };
            let skip = match () {
                _ if !today || !month.has(date.month) => DAY,
                _ if !hour.has(at.rem_euclid(DAY) / HOUR) => HOUR,
                _ if !minute.has(at.rem_euclid(HOUR) / MINUTE) => MINUTE,
                _ => return Some(at),
            };
            at = time::next_tick(at, skip);
        }
        None
    }
}

impl Field {
    fn has(&self, value: i64) -> bool {
        self.allowed >> value & 1 == 1
    }

    fn allow(&mut self, part: &str, (min, max, names): (i64, i64, &str)) -> Result<(), String> {
        let number = |word: &str| match names
            .split_whitespace()
            .position(|name| name.eq_ignore_ascii_case(word))
        {
            Some(index) => Ok(min + index as i64),
            None => word.parse::<u32>().map(i64::from).map_err(|_| {
                format!("failed to parse int from {word}: strconv.Atoi: parsing \"{word}\": invalid syntax")
            }),
        };
        let (range, step) = part.split_once('/').map_or((part, None), |(range, step)| (range, Some(step)));
        let is_star = matches!(range, "*" | "?");
        let (from, to) = match range.split_once('-') {
            _ if is_star => (min, max),
            Some((from, to)) => (number(from)?, number(to)?),
            None => (number(range)?, if step.is_some() { max } else { number(range)? }),
        };
        let step = step.map_or(Ok(1), number)?;
        match () {
            _ if from < min => {
                return Err(format!("beginning of range ({from}) below minimum ({min}): {part}"));
            }
            _ if to > max => return Err(format!("end of range ({to}) above maximum ({max}): {part}")),
            _ if from > to => {
                return Err(format!("beginning of range ({from}) beyond end of range ({to}): {part}"));
            }
            _ if step == 0 => return Err(format!("step of range should be a positive number: {part}")),
            _ => {}
        }
        self.is_star |= is_star && step == 1;
        self.allowed |=
            (from..=to).filter(|value| (value - from) % step == 0).fold(0, |bits, value| bits | 1 << value);
        Ok(())
    }
}
