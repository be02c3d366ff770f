//! What the page asks of `assets/page/host.ts`, which has the libraries and the loading that only JavaScript can do.

use std::rc::Rc;

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, FileList};

use crate::{api::Json, lesson::markdown::Node, script};

#[wasm_bindgen(js_namespace = setpointHost)]
extern "C" {
    #[wasm_bindgen(js_name = load)]
    fn start_loading(path: &str) -> Promise;
    #[wasm_bindgen(js_name = holdSlot)]
    fn start_holding_slot(key: Option<&str>) -> Promise;
    #[wasm_bindgen(js_name = pickFiles)]
    fn start_picking_files() -> Promise;
    #[wasm_bindgen(js_name = copy)]
    fn start_copying(text: &str) -> Promise;
    #[wasm_bindgen(js_name = nextPaint)]
    fn start_waiting_for_paint() -> Promise;
    #[wasm_bindgen(js_name = reasonOf)]
    pub fn reason_of(error: &JsValue) -> String;
    pub fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = askForPersistence)]
    pub fn ask_for_persistence();
    #[wasm_bindgen(js_name = warnBeforeLeaving)]
    pub fn warn_before_leaving(holds: bool);
    #[wasm_bindgen(js_name = keepForRescue)]
    pub fn keep_for_rescue(save: &str);
    pub fn crashed(cause: &str);
    fn interpret(request: &str, ask: &dyn Fn(String) -> String) -> String;
    #[wasm_bindgen(js_name = parseMarkdown)]
    fn markdown_as_json(source: &str) -> String;

    #[wasm_bindgen(js_name = listenToEditor)]
    fn set_editor_listeners(on_edit: &Closure<dyn Fn(String, String)>, on_apply: &Closure<dyn Fn()>);
    /// `text` is None when the editor already has it. `remarks` is JSON.
    #[wasm_bindgen(js_name = showInEditor)]
    pub fn show_in_editor(parent: &Element, label: &str, name: &str, text: Option<&str>, remarks: &str);
    #[wasm_bindgen(js_name = lightLines)]
    pub fn light_lines(lines: Vec<usize>);

    #[wasm_bindgen(js_name = showListing)]
    pub fn show_listing(parent: &Element, label: &str, text: &str, lit_lines: Vec<usize>);
    #[wasm_bindgen(js_name = goToLine)]
    pub fn go_to_line(line: usize);
    #[wasm_bindgen(js_name = forgetUndoHistory)]
    pub fn forget_undo_history();

    #[wasm_bindgen(js_name = rootFontSize)]
    pub fn root_font_size() -> f64;
    /// Flies the envelope in from the object with this name, by way of the API server.
    #[wasm_bindgen(js_name = flyIn)]
    pub fn fly_in(envelope: &Element, source: &str);
    /// Whatever is moving is at its goal at once.
    #[wasm_bindgen(js_name = finishMotion)]
    pub fn finish_motion();
    /// Scrolls the panel that holds the element, and never the page around a frame.
    pub fn reveal(element: &Element);
}

/// Runs one of the scripts that load on demand, or gives the text of any other of the site's files.
pub async fn load(path: &str) -> Result<String, String> {
    let loaded = JsFuture::from(start_loading(path)).await;
    loaded.map(|text| text.as_string().unwrap_or_default()).map_err(|error| reason_of(&error))
}

/// Holds this slot in place of the last. The answer is the slots that other tabs hold.
pub fn hold_slot(key: Option<&str>) -> impl Future<Output = Vec<String>> + use<> {
    let held = JsFuture::from(start_holding_slot(key));
    async {
        let keys = held.await.map(|keys| Array::from(&keys)).unwrap_or_default();
        keys.iter().filter_map(|key| key.as_string()).collect()
    }
}

/// The browser opens its picker only during a click, so this starts before it is awaited.
pub fn pick_files() -> impl Future<Output = Option<FileList>> {
    let picked = JsFuture::from(start_picking_files());
    async { picked.await.ok()?.dyn_into().ok() }
}

/// The answer says whether the browser allowed it.
pub fn copy(text: &str) -> impl Future<Output = bool> + use<> {
    let copied = JsFuture::from(start_copying(text));
    async { copied.await.is_ok() }
}

pub fn next_paint() -> impl Future<Output = ()> {
    let painted = JsFuture::from(start_waiting_for_paint());
    async { drop(painted.await) }
}

/// The listeners stay for as long as the page does.
pub fn listen_to_editor(on_edit: fn(String, String), on_apply: fn()) {
    let (on_edit, on_apply) = (Closure::new(on_edit), Closure::new(on_apply));
    set_editor_listeners(&on_edit, &on_apply);
    on_edit.forget();
    on_apply.forget();
}

pub fn install_interpreter() {
    script::install(Some(Rc::new(|request, host| interpret(request, &|call| host(&call)))));
}

/// No lesson opens before the parser has arrived.
pub fn parse_markdown(source: &str) -> Vec<Node> {
    let tree = Json::parse(&markdown_as_json(source)).unwrap_or_default();
    tree.deserialized().unwrap_or_else(|| vec![Node::Text(source.to_owned())])
}
