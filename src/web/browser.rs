//! The real browser, as a tab sees it.

use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::{
    action::{BrowserEvent, send},
    address::url_of,
    dom, host,
};
use crate::{
    api::Millis,
    lesson::markdown::Node,
    playground::{
        Address,
        slots::{Storage, StorageError},
    },
    tab::{Browser, HistoryEntry},
};

pub struct RealBrowser;

#[derive(Clone, Copy)]
pub enum WebStorage {
    Local,
    Session,
}

impl WebStorage {
    fn open(self) -> Result<web_sys::Storage, StorageError> {
        let storage = match self {
            WebStorage::Local => dom::window().local_storage(),
            WebStorage::Session => dom::window().session_storage(),
        };
        storage.ok().flatten().ok_or(StorageError::Blocked)
    }
}

impl Storage for WebStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.open().ok()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> Result<(), StorageError> {
        self.open()?.set_item(key, value).map_err(|_| StorageError::Full)
    }

    fn remove(&self, key: &str) {
        if let Ok(storage) = self.open() {
            storage.remove_item(key).ok();
        }
    }

    fn keys(&self) -> Result<Vec<String>, StorageError> {
        let storage = self.open()?;
        Ok((0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect())
    }
}

fn state_of(entry: &HistoryEntry) -> JsValue {
    entry.work.as_deref().map_or(JsValue::NULL, JsValue::from)
}

impl Browser for RealBrowser {
    fn now(&self) -> Millis {
        js_sys::Date::now() as Millis
    }

    fn random(&self) -> u32 {
        (js_sys::Math::random() * 1e9) as u32
    }

    fn storage(&self) -> &dyn Storage {
        &WebStorage::Local
    }

    fn tab_storage(&self) -> &dyn Storage {
        &WebStorage::Session
    }

    fn ask_for_persistence(&self) {
        host::ask_for_persistence();
    }

    fn entry(&self) -> HistoryEntry {
        let window = dom::window();
        HistoryEntry {
            address: Address::parse(&window.location().hash().unwrap_or_default()),
            work: window
                .history()
                .and_then(|history| history.state())
                .ok()
                .and_then(|state| state.as_string()),
        }
    }

    fn replace_entry(&self, entry: &HistoryEntry) {
        if let Ok(history) = dom::window().history() {
            history.replace_state_with_url(&state_of(entry), "", Some(&url_of(&entry.address))).ok();
        }
    }

    fn push_entry(&self, entry: &HistoryEntry) {
        if let Ok(history) = dom::window().history() {
            history.push_state_with_url(&state_of(entry), "", Some(&url_of(&entry.address))).ok();
        }
    }

    fn hold_slot(&self, key: Option<&str>) {
        let others = host::hold_slot(key);
        spawn_local(async move { send(BrowserEvent::OpenElsewhere(others.await)) });
    }

    fn fetch(&self, path: &str) {
        let path = path.to_owned();
        spawn_local(async move {
            let text = host::load(&path).await;
            send(BrowserEvent::Fetched(path, text));
        });
    }

    fn download(&self, name: &str, text: &str) {
        host::download(name, text);
    }

    fn parse_markdown(&self, text: &str) -> Vec<Node> {
        host::parse_markdown(text)
    }

    fn keep_for_rescue(&self, save: &str) {
        host::keep_for_rescue(save);
    }
}
