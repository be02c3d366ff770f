//! The `status.conditions` list that most kinds share.

use std::cell::RefCell;

use super::{Json, Millis, Text, time};

const MAX_RECENT: usize = 10;

thread_local! {
    // Thousands of pods come by the same conditions in one second, and can share them.
    static RECENT: RefCell<Vec<Json>> = const { RefCell::new(Vec::new()) };
}

/// One entry of the list. One that is absent does not hold, and has no reason.
#[derive(Clone, Copy)]
pub struct Condition<'a>(pub &'a Json);

impl<'a> Condition<'a> {
    pub fn exists(self) -> bool {
        !self.0.is_null()
    }

    pub fn name(self) -> &'a str {
        self.0.get("type").str()
    }

    /// `True`, `False` or `Unknown`; empty if it is absent.
    pub fn status(self) -> &'a str {
        self.0.get("status").str()
    }

    pub fn holds(self) -> bool {
        self.status() == "True"
    }

    pub fn reason(self) -> &'a str {
        self.0.get("reason").str()
    }

    pub fn message(self) -> &'a str {
        self.0.get("message").str()
    }

    /// When its status last changed.
    pub fn since(self) -> Option<Millis> {
        time::read(self.0.get("lastTransitionTime"))
    }

    /// When a Deployment last had news for it.
    pub fn updated_at(self) -> Option<Millis> {
        time::read(self.0.get("lastUpdateTime"))
    }
}

pub fn find<'a>(status: &'a Json, name: &str) -> Condition<'a> {
    Condition(status.get("conditions").item_with("type", name))
}

pub fn new(name: &'static str, holds: bool, reason: &str, message: &str) -> Json {
    let optional = |text: &str| (!text.is_empty()).then(|| Json::from(text));
    obj! {
        "type": Text::Fixed(name),
        "status": Text::Fixed(if holds { "True" } else { "False" }),
        "reason": optional(reason),
        "message": optional(message),
    }
}

/// What takes the place of `old`. That is `old` itself if nothing has changed, so that the two share their memory.
pub fn following(
    old: Condition,
    name: &'static str,
    holds: bool,
    reason: &str,
    message: &str,
    now: Millis,
) -> Json {
    let has_same_status = old.status() == if holds { "True" } else { "False" };
    if has_same_status && old.reason() == reason && old.message() == message {
        return old.0.clone();
    }
    let since = if has_same_status { old.0.get("lastTransitionTime").clone() } else { time::stamp(now) };
    let is_alike = |other: &&Json| {
        let other = Condition(other);
        (other.name(), other.holds(), other.reason(), other.message()) == (name, holds, reason, message)
            && *other.0.get("lastTransitionTime") == since
    };
    RECENT.with_borrow_mut(|recent| {
        recent.iter().find(is_alike).cloned().unwrap_or_else(|| {
            recent.truncate(MAX_RECENT - 1);
            recent.insert(0, new(name, holds, reason, message).with("lastTransitionTime", &since));
            recent[0].clone()
        })
    })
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

/// [`set`] for a Job, whose conditions also say when they were last probed. That is when they last changed.
pub fn set_probed(status: &mut Json, condition: Json, now: Millis) {
    let old = status.get("conditions").item_with("type", condition.get("type").str());
    let since =
        old.find("lastTransitionTime").filter(|_| old.get("status") == condition.get("status")).cloned();
    set(status, condition.with("lastProbeTime", since.unwrap_or_else(|| time::stamp(now))), now);
}

pub fn remove(status: &mut Json, name: &str) {
    status.set("conditions", status.get("conditions").filtered(&|old| old.get("type").str() != name));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_transition_time_follows_the_status_and_not_the_reason() {
        let mut status = Json::Null;
        set(&mut status, new("Ready", false, "Starting", ""), 1000);
        set(&mut status, new("Ready", false, "Crashed", ""), 5000);
        assert_eq!(
            (find(&status, "Ready").reason(), find(&status, "Ready").since()),
            ("Crashed", Some(1000))
        );

        set(&mut status, new("Ready", true, "", ""), 9000);
        assert_eq!(find(&status, "Ready").since(), Some(9000));
    }
}
