//! The event recorder. As in client-go, it counts repeats, combines similar Events, and drops a flood.

use crate::{
    api::{
        Json, Key, Millis, Object, Text, kind, shortened,
        time::{self, MINUTE},
    },
    apiserver::{ApiServer, Request},
};

/// A message may quote a refused value, which can be as large as its object.
const MAX_MESSAGE_BYTES: usize = 4096;
const MAX_REASON_BYTES: usize = 128;
/// After this many Events with one reason within the window, the rest are folded into one.
const SIMILAR: usize = 9;
const SIMILAR_WINDOW: Millis = 10 * MINUTE;
const COMBINED: &str = "(combined from similar events): ";
/// A controller may say this much about one object, and then one thing more at each refill.
const BURST: i64 = 25;
const REFILL: Millis = 5 * MINUTE;

#[derive(Clone)]
pub struct Event {
    /// The reference to its object.
    about: Json,
    of_type: &'static str,
    reason: Text,
    message: Text,
}

impl Event {
    pub fn normal(about: &Object, reason: &'static str, message: &str) -> Event {
        Event {
            about: about.reference(),
            of_type: "Normal",
            reason: Text::Fixed(reason),
            message: shortened(message, MAX_MESSAGE_BYTES),
        }
    }

    pub fn warning(about: &Object, reason: &'static str, message: &str) -> Event {
        Event { of_type: "Warning", ..Event::normal(about, reason, message) }
    }

    /// One that a script records. None unless its object is a stored one, and its type and reason will do.
    pub fn custom(about: &Object, of_type: &str, reason: &str, message: &str) -> Option<Event> {
        let of_type = ["Normal", "Warning"].into_iter().find(|known| *known == of_type)?;
        let event = Event {
            of_type,
            reason: shortened(reason, MAX_REASON_BYTES),
            ..Event::normal(about, "", message)
        };
        (!about.uid().is_empty() && !reason.is_empty()).then_some(event)
    }

    pub fn reason(&self) -> &Text {
        &self.reason
    }

    /// The same, about one part of its object, such as a container.
    pub fn on(self, field_path: String) -> Event {
        Event { about: self.about.with("fieldPath", field_path), ..self }
    }

    /// The key that the keys of all Events about its object start with.
    fn prefix(&self) -> Key {
        let namespace = self.about.find("namespace").map_or(Text::Fixed("default"), Json::text);
        Key {
            kind: Text::Fixed(kind::EVENT),
            namespace,
            name: format!("{}.", self.about.get("name").str()).into(),
        }
    }

    /// Whether the two draw on the same allowance.
    fn is_in_flood_with(&self, other: &Event) -> bool {
        self.of_type == other.of_type && self.about == other.about
    }
}

pub fn record(events: &[Event], source: &Text, server: &mut ApiServer) {
    let mut dropped: Option<&Event> = None;
    for event in events {
        if dropped.is_some_and(|dropped| event.is_in_flood_with(dropped)) {
            continue;
        }
        match request_for(event, source, server) {
            // Nobody is told of an Event that is refused, as one in a namespace on its way out is.
            Some(request) => drop(server.handle(request.typed())),
            None => dropped = Some(event),
        }
    }
}

/// None if the source has said enough about this object for now.
fn request_for(event: &Event, source: &Text, server: &ApiServer) -> Option<Request> {
    let (prefix, now) = (event.prefix(), server.now);
    let about_its_name = server
        .store()
        .starting_at(prefix.clone())
        .take_while(|other| other.name().starts_with(&*prefix.name));
    let is_alike = |other: &&Object| {
        other.at("involvedObject.uid") == event.about.get("uid")
            && *source == other.at("source.component").str()
            && other.get("type").str() == event.of_type
    };
    let earlier: Vec<&Object> = about_its_name.filter(is_alike).collect();

    let said = earlier.iter().fold(0, |sum: i64, other| sum.saturating_add(other.get("count").count()));
    let since = || earlier.iter().map(|other| other.created()).min().unwrap_or(now);
    if said >= BURST && said >= BURST + (now - since()) / REFILL {
        return None;
    }

    let is_similar = |other: &&Object| {
        event.reason == other.get("reason").str()
            && other.at("involvedObject.fieldPath") == event.about.get("fieldPath")
    };
    let mut similar = earlier.into_iter().filter(is_similar);
    let is_recent = |other: &&Object| time::read(other.get("lastTimestamp")) > Some(now - SIMILAR_WINDOW);
    let combines = similar.clone().count() >= SIMILAR && similar.clone().filter(is_recent).count() >= SIMILAR;
    let message =
        if combines { format!("{COMBINED}{}", event.message).into() } else { event.message.clone() };
    let is_repeated = |other: &&Object| match other.get("message").str() {
        said if combines => said.starts_with(COMBINED),
        said => message == said,
    };
    Some(match similar.find(is_repeated) {
        Some(old) => {
            let count = old.get("count").count().saturating_add(1);
            Request::update(
                old.merged(&obj! {"count": count, "lastTimestamp": time::stamp(now), "message": message}),
            )
        }
        None => Request::create(obj! {
            "apiVersion": Text::Fixed("v1"),
            "kind": &prefix.kind,
            "metadata": obj! {"name": format!("{}{:016x}", prefix.name, server.revision()), "namespace": &prefix.namespace},
            "involvedObject": &event.about,
            "type": Text::Fixed(event.of_type),
            "reason": &event.reason,
            "message": message,
            "source": obj! {"component": source},
            "count": 1,
            "firstTimestamp": time::stamp(now),
            "lastTimestamp": time::stamp(now),
        }),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_first_combined_and_then_dropped_until_the_allowance_refills() {
        let mut server = ApiServer::default();
        let namespace = obj! {"apiVersion": "v1", "kind": "Namespace", "metadata": obj! {"name": "default"}};
        let about = server.handle(Request::create(namespace)).unwrap().into_object();
        let flood: Vec<Event> =
            (0..40).map(|number| Event::normal(&about, "Made", &format!("thing {number}"))).collect();
        let counts = |server: &ApiServer| -> Vec<i64> {
            server.store().all(kind::EVENT).map(|event| event.get("count").count()).collect()
        };

        record(&flood, &"maker".into(), &mut server);
        assert_eq!(counts(&server), [1, 1, 1, 1, 1, 1, 1, 1, 1, 16]);

        server.now = REFILL;
        record(&flood, &"maker".into(), &mut server);
        assert_eq!(counts(&server).iter().sum::<i64>(), BURST + 1);
    }
}
