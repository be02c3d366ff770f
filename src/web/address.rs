//! The URL's fragment. `docs/teaching.md` lists its parameters.

use wasm_bindgen::JsValue;

use super::host;

#[derive(Default)]
pub struct Address(Vec<(String, String)>);

impl Address {
    pub fn current() -> Address {
        let fragment = host::window().location().hash().unwrap_or_default();
        let mut rest = fragment.trim_start_matches('#');
        let mut parameters = Vec::new();
        while !rest.is_empty() {
            // Commands may hold ampersands, so they take all that is left.
            let (parameter, later) =
                rest.split_once('&').filter(|_| !rest.starts_with("run=")).unwrap_or((rest, ""));
            let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
            parameters.push((
                name.to_owned(),
                js_sys::decode_uri_component(value).map_or_else(|_| value.replace("%20", " "), String::from),
            ));
            rest = later;
        }
        Address(parameters)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }
}

/// This page's URL with another fragment.
pub fn with_fragment(fragment: &str) -> String {
    let url = host::window().location().href().unwrap_or_default();
    format!("{}#{fragment}", url.split('#').next().unwrap_or_default())
}

/// Takes the link out of the address bar, so that a reload opens the visitor's own work.
pub fn clear() {
    let url = with_fragment("");
    host::window()
        .history()
        .map(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(url.trim_end_matches('#'))))
        .ok();
}
