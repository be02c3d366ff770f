//! Keeps the terminal's text area in step with the session's prompt.

use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

use crate::{
    api::Text,
    playground::{Input, Session},
    tab::Work,
    web::{action::PromptAction, dom},
};

pub const FIELD: &str = "terminal-input";

pub fn reduce(action: PromptAction, work: &mut Work) {
    let typed = Text::from(work.prompt().text());
    match action {
        PromptAction::Typed(text) => work.prompt().set_text(text),
        PromptAction::Enter => work.perform(Input::Enter(typed)),
        PromptAction::Complete => work.perform(Input::Complete(typed)),
        PromptAction::Recall(distance) => work.prompt().recall(distance),
        PromptAction::Clear => {
            work.prompt().clear();
            dom::focus_when_drawn(FIELD);
        }
    }
}

/// This cannot wait for the page to be drawn, or the next key would land in the old text.
pub fn show(session: &Session) {
    let field = dom::element(FIELD).map(JsCast::unchecked_into::<HtmlTextAreaElement>);
    if let Some(field) = field.filter(|field| field.value() != session.terminal.prompt.text()) {
        field.set_value(session.terminal.prompt.text());
    }
}
