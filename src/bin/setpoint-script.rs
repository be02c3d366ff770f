//! The Rhai interpreter as a wasm module of its own, which the page loads when a script first needs it.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

/// `host` takes and gives JSON text.
#[wasm_bindgen]
pub fn interpret(request: &str, host: js_sys::Function) -> String {
    let ask = move |call: &str| {
        host.call1(&JsValue::NULL, &call.into())
            .ok()
            .and_then(|answer| answer.as_string())
            .unwrap_or_default()
    };
    setpoint::internal::interpret(request, Rc::new(ask))
}

fn main() {}
