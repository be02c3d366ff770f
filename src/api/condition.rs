//! The `status.conditions` list that most kinds share.

use super::{Json, Millis, time};

pub fn find<'a>(status: &'a Json, name: &str) -> &'a Json {
    status.get("conditions").item_with("type", name)
}

pub fn holds(status: &Json, name: &str) -> bool {
    find(status, name).get("status").str() == "True"
}

pub fn new(name: &'static str, holds: bool, reason: &str, message: &str) -> Json {
    let fixed = super::Text::Fixed;
    let optional = |text: &str| (!text.is_empty()).then(|| Json::from(text));
    obj! {
        "type": fixed(name), "status": fixed(if holds { "True" } else { "False" }),
        "reason": optional(reason), "message": optional(message),
    }
}

/// Adds or replaces a condition. Its transition time moves only when its status does.
pub fn set(status: &mut Json, mut condition: Json, now: Millis) {
    let mut all = status.get("conditions").items().to_vec();
    let place = all.iter().position(|old| old.get("type") == condition.get("type"));
    let since = match place.map(|index| &all[index]) {
        Some(old) if old.get("status") == condition.get("status") => old.get("lastTransitionTime").clone(),
        _ => time::stamp(now),
    };
    condition.set("lastTransitionTime", since);
    match place {
        Some(index) if all[index] == condition => return,
        Some(index) => all[index] = condition,
        None => all.push(condition),
    }
    status.set("conditions", all);
}

pub fn remove(status: &mut Json, name: &str) {
    status.set("conditions", status.get("conditions").filtered(&|old| old.get("type").str() != name));
}
