//! Messages to and from the page around a frame. `tab::Messenger` knows what they mean.

use std::cell::RefCell;

use js_sys::{JSON, Object};
use web_sys::{MessageEvent, Window};

use super::{
    action::{BrowserEvent, send},
    dom,
};
use crate::api::Json;

thread_local! {
    static ORIGIN: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// With none, no message is heard.
pub fn listen_to(origin: Option<String>) {
    ORIGIN.set(origin);
}

/// None in a tab of its own, whose window is its own parent.
fn parent() -> Option<Window> {
    dom::window().parent().ok()?.filter(|parent| !Object::is(parent, &dom::window()))
}

pub fn on_message(event: &MessageEvent) {
    let is_allowed =
        ORIGIN.with_borrow(|origin| origin.as_ref().is_some_and(|it| it == "*" || *it == event.origin()));
    let is_from_parent =
        event.source().zip(parent()).is_some_and(|(source, parent)| Object::is(&source, &parent));
    if is_allowed
        && is_from_parent
        && let Some(text) = JSON::stringify(&event.data()).ok().and_then(|text| text.as_string())
        && let Ok(message) = Json::parse(&text)
    {
        send(BrowserEvent::Message(message));
    }
}

pub fn post(message: &Json, origin: &str) {
    if let Some((parent, message)) = parent().zip(JSON::parse(&message.to_string()).ok()) {
        // It fails if the link's origin is no origin, and then there is nobody to tell.
        parent.post_message(&message, origin).ok();
    }
}
