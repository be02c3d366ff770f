//! The page: the only module that touches the browser.

#[macro_use]
mod words;

mod action;
mod address;
mod app;
mod course;
mod editor;
mod element;
mod host;
mod opening;
mod player;
mod storage;
mod terminal;
mod view;

/// Replaces the splash screen with the page.
pub fn mount() {
    std::panic::set_hook(Box::new(|panic| host::crashed(&panic.to_string())));
    if let Some(root) = host::element("app") {
        root.set_text_content(None);
        yew::Renderer::<app::App>::with_root(root).render();
    }
}
