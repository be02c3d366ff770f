//! Virtual time: timestamps, ages and durations.

use jiff::{Timestamp, tz::Offset};

use super::Json;

/// Milliseconds since the cluster was made.
pub type Millis = i64;

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
pub const HOUR: Millis = 60 * MINUTE;
pub const DAY: Millis = 24 * HOUR;

/// Every cluster is made at 2026-01-01T00:00:00Z, which is this long after the Unix epoch.
pub const ORIGIN: Millis = 20_454 * DAY;
/// The clock stops a century in, well short of five-digit years.
pub const END: Millis = 36_500 * DAY;

/// The moment on the calendar. One that the calendar does not reach counts as its end.
pub fn timestamp(time: Millis) -> Timestamp {
    Timestamp::from_second((time + ORIGIN).div_euclid(SECOND)).unwrap_or(Timestamp::MAX)
}

/// RFC 3339, to the second, as objects hold it.
pub fn stamp(time: Millis) -> Json {
    thread_local! {
        // Thousands of writes happen in one second of virtual time, and can share one string.
        static LAST: std::cell::RefCell<(Millis, Json)> = const { std::cell::RefCell::new((Millis::MIN, Json::Null)) };
    }
    LAST.with_borrow_mut(|(second, text)| {
        if *second != time.div_euclid(SECOND) {
            *second = time.div_euclid(SECOND);
            *text = timestamp(time).to_string().into();
        }
        text.clone()
    })
}

/// Reads an RFC 3339 timestamp, to the second.
pub fn read(stamp: &Json) -> Option<Millis> {
    let Json::Str(text) = stamp else { return None };
    Some(text.parse::<Timestamp>().ok()?.as_second() * SECOND - ORIGIN)
}

/// Reads a field such as `activeDeadlineSeconds`. No span is negative, or longer than the clock runs.
pub fn seconds(field: &Json) -> Option<Millis> {
    Some(field.int()?.clamp(0, END / SECOND) * SECOND)
}

/// As in `("Thu", "Jan")`.
pub fn weekday_and_month(time: Millis) -> (&'static str, &'static str) {
    const WEEKDAYS: [&str; 7] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let at = Offset::UTC.to_datetime(timestamp(time));
    (WEEKDAYS[at.weekday().to_sunday_zero_offset() as usize], MONTHS[at.month() as usize - 1])
}

/// As `kubectl describe` prints a time.
pub fn long(time: Millis) -> String {
    let (at, (weekday, month)) = (Offset::UTC.to_datetime(timestamp(time)), weekday_and_month(time));
    format!("{weekday}, {:02} {month} {} {} +0000", at.day(), at.year(), at.time())
}

/// As kubectl's AGE column prints a span: two units while the first is small, then one.
pub fn age(span: Millis) -> String {
    const YEAR: Millis = 365 * DAY;
    let two = |large: Millis, large_unit: &str, small: Millis, small_unit: &str| match span % large / small {
        0 => format!("{}{large_unit}", span / large),
        rest => format!("{}{large_unit}{rest}{small_unit}", span / large),
    };
    match span {
        _ if span < 2 * MINUTE => format!("{}s", span.max(0) / SECOND),
        _ if span < 10 * MINUTE => two(MINUTE, "m", SECOND, "s"),
        _ if span < 3 * HOUR => format!("{}m", span / MINUTE),
        _ if span < 8 * HOUR => two(HOUR, "h", MINUTE, "m"),
        _ if span < 2 * DAY => format!("{}h", span / HOUR),
        _ if span < 8 * DAY => two(DAY, "d", HOUR, "h"),
        _ if span < 2 * YEAR => format!("{}d", span / DAY),
        _ if span < 8 * YEAR => two(YEAR, "y", DAY, "d"),
        _ => format!("{}y", span / YEAR),
    }
}

/// A span as a stopwatch shows it: `04:35`, with hours once there are any.
pub fn stopwatch(span: Millis) -> String {
    let seconds = span.max(0) / SECOND;
    let hours = if span >= HOUR { format!("{}:", span / HOUR) } else { String::new() };
    format!("{hours}{:02}:{:02}", seconds / 60 % 60, seconds % 60)
}

/// A span in the spelling that [`parse_duration`] reads: `5ms`, `45s`, `1m30s`.
pub fn duration(span: Millis) -> String {
    if span < SECOND {
        return if span == 0 { "0s".into() } else { format!("{span}ms") };
    }
    let parts = [(span / HOUR, "h"), (span % HOUR / MINUTE, "m"), (span % MINUTE / SECOND, "s")];
    parts.iter().filter(|(amount, _)| *amount > 0).map(|(amount, unit)| format!("{amount}{unit}")).collect()
}

/// Reads Go's durations, such as `1m30s`.
pub fn parse_duration(text: &str) -> Option<Millis> {
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let (mut rest, mut total) = (text, 0.0);
    while !rest.is_empty() && text != "0" {
        let (number, tail) = rest.split_at(rest.find(|c| !is_numeric(c))?);
        let (unit, tail) = tail.split_at(tail.find(is_numeric).unwrap_or(tail.len()));
        let (_, unit) = [("ms", 1), ("s", SECOND), ("m", MINUTE), ("h", HOUR)]
            .into_iter()
            .find(|(name, _)| *name == unit)?;
        total += number.parse::<f64>().ok()? * unit as f64;
        rest = tail;
    }
    (!text.is_empty()).then_some((total as Millis).min(END))
}

/// The first multiple of `period` after `time`: when a periodic sweep next runs.
pub fn next_tick(time: Millis, period: Millis) -> Millis {
    (time.div_euclid(period) + 1) * period
}

/// Whether a cluster could have come by this time, as it may not have in a damaged save.
pub fn is_plausible(time: Millis) -> bool {
    (0..=END).contains(&time)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timestamp_must_be_on_the_calendar() {
        let read = |text: &str| read(&text.into());
        assert_eq!(read("2026-01-01T02:00:01.5+02:00"), Some(SECOND));
        assert_eq!(read("2026-02-30T00:00:00Z"), None);
        assert_eq!(read("2026-01-01T25:00:00Z"), None);
        assert_eq!(read("2026-01-01T00:00:00"), None);
    }

    #[test]
    fn times_are_printed_as_kubectl_prints_them() {
        assert_eq!(stamp(59 * DAY + 1500).str(), "2026-03-01T00:00:01Z");
        assert_eq!(long(59 * DAY + 1500), "Sun, 01 Mar 2026 00:00:01 +0000");
        assert_eq!(
            [119 * SECOND, 125 * SECOND, 11 * MINUTE, 3 * DAY + HOUR].map(age),
            ["119s", "2m5s", "11m", "3d1h"]
        );
    }
}
