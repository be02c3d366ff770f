//! Resource quantities such as `500m` and `64Mi`, held as thousandths.

use super::Json;

const BINARY: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
/// Like Kubernetes, cap a quantity at the largest 64-bit integer.
const LARGEST: i128 = i64::MAX as i128 * 1000;

/// What Kubernetes says of a text that is none.
pub const RULE: &str =
    "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";

/// The value in thousandths, rounded up.
pub fn parse(text: &str) -> Option<i128> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (number, suffix) =
        unsigned.split_at(unsigned.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(unsigned.len()));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
    let (twos, tens) =
        match (BINARY.iter().position(|s| *s == suffix), DECIMAL.iter().position(|s| *s == suffix)) {
            (Some(power), _) => (power as u32 * 10, 0),
            (_, Some(power)) => (0, power as i32 * 3 - 9),
            _ => (0, i32::from(suffix.strip_prefix(['e', 'E'])?.parse::<i16>().ok()?)),
        };
    let exponent = tens + 3 - fraction.len() as i32;
    let (scaled, shift) = (digits.saturating_mul(1 << twos), 10u128.saturating_pow(exponent.unsigned_abs()));
    let milli = if exponent < 0 { scaled.div_ceil(shift) } else { scaled.saturating_mul(shift) };
    let milli = milli.min(LARGEST as u128) as i128;
    Some(if text.starts_with('-') { -milli } else { milli })
}

/// A stored quantity in thousandths; zero if absent.
pub fn milli(value: &Json) -> i128 {
    if value.is_null() { 0 } else { parse(&value.plain()).unwrap_or(0) }
}

pub fn has_fraction(value: &Json) -> bool {
    milli(value) % 1000 != 0
}

/// Narrows an amount far enough that sums over a whole cluster cannot overflow.
pub fn clamp(amount: i128) -> i64 {
    amount.clamp(0, 1 << 48) as i64
}

/// The shortest spelling, in powers of 1024 if `binary` and of 1000 if not.
pub fn format(milli: i128, binary: bool) -> String {
    if milli % 1000 != 0 {
        return format!("{milli}m");
    }
    let (base, suffixes) =
        if binary && milli.abs() >= 1_024_000 { (1024, &BINARY[..]) } else { (1000, &DECIMAL[3..]) };
    let (mut amount, mut power) = (milli / 1000, 0);
    while amount != 0 && amount % base == 0 && power + 1 < suffixes.len() {
        (amount, power) = (amount / base, power + 1);
    }
    format!("{amount}{}", suffixes[power])
}

/// The spelling that the API server stores: `0.5` becomes `500m`.
pub fn canonical(text: &str) -> Option<String> {
    let text = text.trim();
    let has_exponent = text.contains(['e', 'E']) && text.ends_with(|c: char| c.is_ascii_digit());
    parse(text).map(|milli| if has_exponent { text.to_owned() } else { format(milli, text.ends_with('i')) })
}
