//! Bounds what one run of a script may do with large values.
//!
//! Rhai counts operations, but one operation may copy a megabyte. So each use of a value is also charged by its
//! size, and the few built-in functions whose result can dwarf their arguments are replaced by careful ones.

use std::cell::Cell;

use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, ImmutableString, Position};

pub type Outcome<T> = Result<T, Box<EvalAltResult>>;

const MAX_OPERATIONS: u64 = 100_000;
const MAX_CALL_DEPTH: usize = 16;
const MAX_VARIABLES: usize = 100;
const MAX_STRING_BYTES: usize = 1 << 20;
const MAX_ITEMS: usize = 100_000;
/// Rhai copies and frees values by recursion, so one that is wrapped up again and again would overflow the stack.
pub const MAX_NESTING: usize = 32;

/// In units of one item of an array, which takes about as long to copy as 32 bytes of text.
const MAX_WORK: usize = 12_000_000;
const BYTES_PER_UNIT: usize = 32;
/// Even the smallest map takes the memory of this many items.
const UNITS_PER_MAP: usize = 12;

thread_local! {
    static WORK_LEFT: Cell<usize> = const { Cell::new(0) };
}

/// Call this before each run.
pub fn refill() {
    WORK_LEFT.set(MAX_WORK);
}

pub fn enforce(engine: &mut Engine) {
    engine
        .set_max_operations(MAX_OPERATIONS)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(MAX_NESTING, MAX_NESTING)
        .set_max_string_size(MAX_STRING_BYTES)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_max_variables(MAX_VARIABLES);
    #[allow(deprecated, reason = "some versions of Rhai mark their volatile API so")]
    engine.on_var(|name, _, context| {
        if let Some(value) = context.scope().get(name) {
            spend(units(value, 0)?)?;
        }
        Ok(None)
    });
    engine.register_fn("pad", pad_array);
    engine.register_fn("pad", pad_string);
    engine.register_fn("pad", |text: &mut ImmutableString, length: i64, filler: char| {
        pad_string(text, length, &filler.to_string())
    });
    engine.register_fn("replace", replace);
    engine.register_fn("replace", |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
}

pub fn too_deep() -> Box<EvalAltResult> {
    format!("a value is nested more than {MAX_NESTING} deep").into()
}

fn too_large() -> Box<EvalAltResult> {
    EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE).into()
}

/// The error is one that `try` cannot catch.
fn spend(units: usize) -> Outcome<()> {
    let left = WORK_LEFT.get().checked_sub(units);
    WORK_LEFT.set(left.ok_or(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE))?);
    Ok(())
}

/// What it costs to copy the value.
fn units(value: &Dynamic, depth: usize) -> Outcome<usize> {
    if depth > MAX_NESTING {
        return Err(too_deep());
    }
    let sum = |parts: &mut dyn Iterator<Item = &Dynamic>| -> Outcome<usize> {
        parts.map(|part| units(part, depth + 1)).sum()
    };
    let inside = if value.is_int() {
        0
    } else if let Ok(text) = value.as_immutable_string_ref() {
        text.len() / BYTES_PER_UNIT
    } else if let Ok(items) = value.as_array_ref() {
        sum(&mut items.iter())?
    } else if let Ok(entries) = value.as_map_ref() {
        UNITS_PER_MAP + sum(&mut entries.values())?
    } else if let Some(closure) = value.read_lock::<FnPtr>() {
        sum(&mut closure.iter_curry())?
    } else {
        0
    };
    Ok(1 + inside)
}

/// How many items or characters it takes to get from `present` to `length`.
fn shortfall(present: usize, length: i64) -> usize {
    usize::try_from(length.max(0)).unwrap_or(usize::MAX).saturating_sub(present)
}

fn pad_array(items: &mut Array, length: i64, filler: Dynamic) -> Outcome<()> {
    let missing = shortfall(items.len(), length);
    if missing > MAX_ITEMS {
        return Err(too_large());
    }
    spend(missing.saturating_mul(units(&filler, 1)?))?;
    items.resize(items.len() + missing, filler);
    Ok(())
}

/// Rhai's own never ends if the filler is empty.
fn pad_string(text: &mut ImmutableString, length: i64, filler: &str) -> Outcome<()> {
    let missing = shortfall(text.chars().count(), length);
    if missing > MAX_STRING_BYTES {
        return Err(too_large());
    }
    if missing > 0 && filler.is_empty() {
        return Err("a string cannot be padded with an empty one".into());
    }
    spend(missing / 4)?;
    *text += filler.chars().cycle().take(missing).collect::<String>();
    Ok(())
}

/// Rhai's own builds the result before it looks at its size.
fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Outcome<()> {
    if text.is_empty() {
        return Ok(());
    }
    let matches = text.matches(old).count();
    let length = (text.len() - matches * old.len()).saturating_add(matches.saturating_mul(new.len()));
    if length > MAX_STRING_BYTES {
        return Err(too_large());
    }
    spend(matches + length / BYTES_PER_UNIT)?;
    *text = text.replace(old, new).into();
    Ok(())
}
