//! The page.

use wasm_bindgen::prelude::wasm_bindgen;

fn main() {
    setpoint::internal::mount();
}

/// Lets `scripts/bench` time the very module that is shipped.
#[wasm_bindgen(js_name = timeCommands)]
pub fn time_commands(setup: &str, commands: &str) -> f64 {
    setpoint::internal::time_commands(setup, commands)
}
