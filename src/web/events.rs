//! Turns what happens to the window as a whole into actions.

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DragEvent, File, FileList, PageTransitionEvent};

use super::{
    action::{BrowserEvent, EditorAction, send},
    dom, host, keys, messages,
};

const MAX_FILE_MEBIBYTES: u32 = 256;

/// The listeners stay for as long as the page does.
pub fn listen() {
    let plain_events = [
        // Between them, these two cover a link, Back and Forward in every browser.
        ("popstate", BrowserEvent::Navigated),
        ("hashchange", BrowserEvent::Navigated),
        ("resize", BrowserEvent::Resized),
        ("storage", BrowserEvent::StorageChanged),
        ("online", BrowserEvent::Retry),
        ("pagehide", BrowserEvent::Leaving),
    ];
    for (name, event) in plain_events {
        EventListener::new(&dom::window(), name, move |_| send(event.clone())).forget();
    }
    intercept("pageshow", |event: &PageTransitionEvent| {
        if event.persisted() {
            send(BrowserEvent::StorageChanged);
        }
    });
    intercept("visibilitychange", |_: &web_sys::Event| {
        if dom::document().hidden() {
            send(BrowserEvent::Leaving);
        }
    });
    intercept("message", messages::on_message);
    intercept("keydown", keys::on_key);
    intercept("dragover", |event| drop(claim_files(event)));
    intercept("drop", |event| claim_files(event).into_iter().for_each(read_files));
    host::listen_to_editor(
        |file, text| send(EditorAction::Edited { file, text: text.into() }),
        || send(EditorAction::Apply),
    );
}

/// Hears an event before any element does.
fn intercept<Event: JsCast + 'static>(name: &'static str, listener: fn(&Event)) {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    let typed = move |event: &web_sys::Event| event.dyn_ref().into_iter().for_each(listener);
    EventListener::new_with_options(&dom::window(), name, options, typed).forget();
}

/// Keeps the browser from opening dragged files in place of the page, and the editor from pasting them.
fn claim_files(event: &DragEvent) -> Option<FileList> {
    let transfer = event.data_transfer().filter(|transfer| transfer.types().includes(&"Files".into(), 0))?;
    event.prevent_default();
    event.stop_propagation();
    transfer.files()
}

pub fn read_files(files: FileList) {
    for file in (0..files.length()).filter_map(|index| files.get(index)) {
        spawn_local(async move { send(BrowserEvent::FileRead(file.name(), read(&file).await)) });
    }
}

async fn read(file: &File) -> Result<Vec<u8>, String> {
    if file.size() > f64::from(MAX_FILE_MEBIBYTES << 20) {
        return Err(format!("it is larger than the limit of {MAX_FILE_MEBIBYTES} MiB"));
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|error| host::reason_of(&error))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}
