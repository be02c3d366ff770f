//! The few things that are asked of the document directly, and not through Yew.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, HtmlElement, HtmlInputElement, Window};

use super::host;
use crate::scene::board::Size;

/// The size of type for which the board is laid out.
const USUAL_FONT_SIZE: f64 = 16.0;

thread_local! {
    static TO_FOCUS: RefCell<Option<String>> = const { RefCell::new(None) };
    static TO_FOCUS_AFTER_THIS_DRAWING: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub fn window() -> Window {
    web_sys::window().expect("the page runs in a window")
}

pub fn document() -> Document {
    window().document().expect("a window has a document")
}

pub fn element(id: &str) -> Option<Element> {
    document().get_element_by_id(id)
}

/// Whether any element matches the selector.
pub fn has(selector: &str) -> bool {
    matches!(document().query_selector(selector), Ok(Some(_)))
}

/// The element need not exist until the page has been drawn again.
pub fn focus_when_drawn(id: &str) {
    TO_FOCUS.set(Some(id.to_owned()));
}

/// Yew may pause between drawing and reporting that it has. A wish made in that pause belongs to the next drawing.
pub fn note_drawing_begun() {
    if let Some(id) = TO_FOCUS.take() {
        TO_FOCUS_AFTER_THIS_DRAWING.set(Some(id));
    }
}

pub fn grant_focus() {
    if let Some(element) = TO_FOCUS_AFTER_THIS_DRAWING.take().and_then(|id| element(&id)) {
        element.unchecked_into::<HtmlElement>().focus().ok();
    }
}

/// `scrollIntoView` would also scroll a page that embeds this one.
pub fn scroll_within_parent(id: &str) {
    let Some((child, parent)) = element(id).and_then(|child| Some((child.clone(), child.parent_element()?)))
    else {
        return;
    };
    let (inner, outer) = (child.get_bounding_client_rect(), parent.get_bounding_client_rect());
    parent.scroll_by_with_x_and_y(inner.right() - outer.right(), inner.bottom() - outer.bottom());
}

pub fn empty_field(id: &str) {
    if let Some(field) = element(id) {
        field.unchecked_into::<HtmlInputElement>().set_value("");
    }
}

pub fn point_link(id: &str, url: &str) {
    if let Some(link) = element(id) {
        link.set_attribute("href", url).ok();
    }
}

/// Sets an attribute of `<html>`.
pub fn mark_page(name: &str, value: &str) {
    if let Some(root) = document().document_element() {
        root.set_attribute(name, value).ok();
    }
}

pub fn window_size() -> Size {
    let pixels = |length: Result<wasm_bindgen::JsValue, _>| length.ok().and_then(|value| value.as_f64());
    let (width, height) = (pixels(window().inner_width()), pixels(window().inner_height()));
    Size { width: width.unwrap_or(0.0) as i32, height: height.unwrap_or(0.0) as i32 }
}

/// How many pixels one unit of the board's layout takes. It is more than 1 when presenting.
pub fn zoom() -> f64 {
    host::root_font_size() / USUAL_FONT_SIZE
}

// The engine asks after every phase, and finding the window each time would take a tenth of its slice.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub fn milliseconds() -> f64;
}
