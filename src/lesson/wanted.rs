//! What a probe is to read.

use std::fmt;

use super::field::{Field, Read};
use crate::api::Text;

#[derive(Clone)]
pub enum Wanted {
    Is(Text),
    Contains(Text),
    AtLeast(i64),
    AtMost(i64),
}

impl Wanted {
    pub(super) const KEYS: &str = "is contains atLeast atMost";

    pub(super) fn read(field: &Field) -> Read<Wanted> {
        let given: Vec<&str> =
            Wanted::KEYS.split(' ').filter(|key| field.value.find(key).is_some()).collect();
        let is_a_group = field.value.has("all") || field.value.has("any");
        match (&given[..], field.value.get("atLeast").int(), field.value.get("atMost").int()) {
            // A group reads 1 when it holds.
            ([], ..) if is_a_group => Ok(Wanted::AtLeast(1)),
            (["is"], ..) => Ok(Wanted::Is(field.get("is").text()?)),
            (["contains"], ..) => Ok(Wanted::Contains(field.get("contains").text()?)),
            ([_], Some(least), _) => Ok(Wanted::AtLeast(least)),
            ([_], _, Some(most)) => Ok(Wanted::AtMost(most)),
            _ => field.wrong(msg!("format.probe", known = Wanted::KEYS)),
        }
    }

    pub fn accepts(&self, actual: &str) -> bool {
        match self {
            Wanted::Is(value) => *value == actual,
            Wanted::Contains(part) => actual.contains(&**part),
            Wanted::AtLeast(least) => actual.parse().is_ok_and(|number: i64| number >= *least),
            Wanted::AtMost(most) => actual.parse().is_ok_and(|number: i64| number <= *most),
        }
    }
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Wanted::Is(value) => write!(f, "{value}"),
            Wanted::Contains(part) => write!(f, "…{part}…"),
            Wanted::AtLeast(least) => write!(f, "≥ {least}"),
            Wanted::AtMost(most) => write!(f, "≤ {most}"),
        }
    }
}
