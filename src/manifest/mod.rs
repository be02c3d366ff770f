//! YAML text to documents and back, with positions, and hints for pastes that went wrong.

mod emit;
mod encoding;
mod fields;
mod hint;
mod outline;
mod parse;
mod paste;
mod rewrite;
mod scalar;
mod unsimulated;

pub use emit::to_yaml;
pub use encoding::decode;
pub use fields::{explain_fault, explain_kind};
pub use hint::{Hint, Severity};
pub use parse::{Document, MAX_BYTES, parse};
pub use paste::with_paste_hints;
pub use unsimulated::unsimulated_fields;
