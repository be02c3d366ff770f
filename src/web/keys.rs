//! The keys that mean the same all over the page, and when a control gets to keep one for itself.

use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::{
    action::{Shortcut, send},
    dom,
};

const TEXT_FIELDS: &str = "textarea, input[type=text], [contenteditable], [role=textbox]";
const USE_SPACE: &str = "button, summary, a, input, select";
const USE_ARROWS: &str = "select, input[type=range], [role=slider], [role=separator]";

pub fn on_key(event: &KeyboardEvent) {
    let is_chord = event.ctrl_key() || event.meta_key() || event.alt_key();
    let shortcut = match event.key().as_str() {
        _ if is_chord => return,
        // With Shift, the arrows move a pod.
        "ArrowRight" | "ArrowLeft" if event.shift_key() => return,
        "PageDown" | "ArrowRight" => Shortcut::Forward,
        "PageUp" | "ArrowLeft" => Shortcut::Back,
        " " => Shortcut::Play,
        "p" => Shortcut::Present,
        "t" => Shortcut::Terminal,
        "?" => Shortcut::Help,
        "Escape" => Shortcut::Escape,
        _ => return,
    };
    if !is_kept_by_control(event) {
        event.prevent_default();
        event.stop_propagation();
        send(shortcut);
    }
}

/// A presenter cannot see where the focus is, so then only typing keeps a key, and never a clicker's.
fn is_kept_by_control(event: &KeyboardEvent) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let is_in = |selector: &str| {
        target.as_ref().is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
    };
    let is_presenting = dom::has("[data-mode=present]");
    match event.key().as_str() {
        _ if dom::has("dialog[open]") => true,
        "PageDown" | "PageUp" => !is_presenting && is_in(TEXT_FIELDS),
        _ if is_in(TEXT_FIELDS) => true,
        _ if is_presenting => false,
        " " => is_in(USE_SPACE),
        "ArrowRight" | "ArrowLeft" => is_in(USE_ARROWS),
        // A list jumps to the option that starts with a letter.
        "p" | "t" => is_in("select"),
        _ => false,
    }
}
