//! The page: the only module that touches the browser.

#[macro_use]
mod words;

mod action;
mod address;
mod browser;
mod dom;
mod events;
mod host;
mod keys;
mod messages;
mod root;
mod state;
mod view;

/// Replaces the splash screen with the page.
pub fn mount() {
    std::panic::set_hook(Box::new(|panic| host::crashed(&panic.to_string())));
    if let Some(root) = dom::element("app") {
        root.set_text_content(None);
        yew::Renderer::<root::Root>::with_root(root).render();
    }
}

/// For `scripts/bench`: the milliseconds that `commands` take in a cluster of their own, with nothing drawn.
pub fn time_commands(setup: &str, commands: &str) -> f64 {
    let mut session = crate::playground::Session::empty();
    session.run_to_end(setup);
    let start = dom::milliseconds();
    let is_over = session.run_to_end(commands);
    if is_over && session.terminal.take_failures().is_empty() {
        dom::milliseconds() - start
    } else {
        f64::NAN
    }
}
