//! Merge patches, strategic merge patches, JSON patches, and the three-way merge of `kubectl apply`.

use super::limits::{MAX_DEPTH, MAX_OBJECT_BYTES};
use crate::api::{Extent, Json, schema::Type};

/// The API server's own limit on a JSON patch.
const MAX_OPERATIONS: usize = 10_000;

#[derive(Debug, thiserror::Error)]
pub enum PatchError {
    /// It is malformed, a path leads nowhere, or a test fails. The API server does not say which.
    #[error("the server rejected our request due to an error in our request")]
    Rejected,
    #[error("map: {item} does not contain declared merge key: {key}")]
    NoMergeKey { item: Json, key: String },
    #[error("the patch has more than the limit of {MAX_OPERATIONS} operations")]
    TooManyOperations,
    #[error("the patch adds more than the limit of {} MiB", MAX_OBJECT_BYTES >> 20)]
    TooLarge,
    #[error("the patch nests deeper than Setpoint's limit of {MAX_DEPTH} levels")]
    TooDeep,
}

/// Applies a merge patch. Lists are replaced, unless `of` gives them a merge key, which makes it strategic.
pub fn merge(target: &Json, patch: &Json, of: Type) -> Result<Json, PatchError> {
    let directive = if of == Type::ANY { "" } else { patch.get("$patch").str() };
    match (patch, of.merge_key()) {
        _ if directive == "delete" => Ok(Json::Null),
        (Json::Map(entries), _) => {
            let base = if target.is_map() && directive != "replace" {
                target.clone()
            } else {
                obj! {}
            };
            let mut changes = Vec::new();
            for (key, value) in entries.iter().filter(|(key, _)| of == Type::ANY || !key.starts_with('$')) {
                // A budget's selector is the one struct that a strategic patch replaces whole.
                let is_replaced = of.name() == "PodDisruptionBudgetSpec" && *key == "selector";
                let old = if is_replaced { Json::NULL } else { base.get(key) };
                changes.push((key.clone(), merge(old, value, of.child(key))?));
            }
            let mut merged = base.with_fields(changes);
            if let Some(kept) = patch.find("$retainKeys").filter(|_| of != Type::ANY) {
                merged = Json::from_entries(
                    merged.entries().iter().filter(|(key, _)| kept.contains(key)).cloned().collect(),
                );
            }
            Ok(merged)
        }
        (Json::List(items), Some(key)) => merge_list(target.items(), items, key, of.element()),
        _ => Ok(patch.clone()),
    }
}

/// What tells one item of a merged list from another. In a set of strings that is the item itself.
fn identity<'a>(item: &'a Json, key: &str) -> &'a Json {
    if key.is_empty() { item } else { item.get(key) }
}

fn merge_list(target: &[Json], patch: &[Json], key: &str, of: Type) -> Result<Json, PatchError> {
    let is_marker = |item: &&Json| item.get("$patch").str() == "replace" && item.entries().len() == 1;
    if patch.iter().any(|item| is_marker(&item)) {
        return Ok(patch.iter().filter(|item| !is_marker(item)).cloned().collect());
    }
    let mut merged = target.to_vec();
    // New items go first, as in Kubernetes, but after any item that the patch lists before them.
    let mut next = 0;
    for item in patch {
        if identity(item, key).is_null() {
            return Err(PatchError::NoMergeKey { item: item.clone(), key: key.to_owned() });
        }
        match merged.iter().position(|old| identity(old, key) == identity(item, key)) {
            Some(index) => {
                merged[index] = merge(&merged[index], item, of)?;
                next = index + 1;
            }
            None => {
                merged.insert(next, merge(Json::NULL, item, of)?);
                next += 1;
            }
        }
    }
    merged.retain(|item| !item.is_null());
    Ok(merged.into())
}

/// `live`, less what the last apply set and `wanted` omits, plus everything in `wanted`.
pub fn three_way(last: &Json, wanted: &Json, live: &Json, of: Type) -> Json {
    match (wanted, live, of.merge_key()) {
        (Json::Map(entries), Json::Map(_), _) => {
            // Changing a strategy's type drops the old type's settings.
            let is_union = of.name() == "DeploymentStrategy"
                && wanted.has("type")
                && wanted.get("type") != live.get("type");
            let base = if is_union {
                obj! {}
            } else {
                live.clone()
            };
            let mut changes = Vec::new();
            for (key, _) in last.entries().iter().filter(|(key, _)| wanted.find(key).is_none()) {
                changes.push((key.clone(), Json::Null));
            }
            for (key, value) in entries.iter() {
                changes.push((key.clone(), three_way(last.get(key), value, live.get(key), of.child(key))));
            }
            base.with_fields(changes)
        }
        (Json::List(items), Json::List(_), Some(key)) => {
            let twin = |list: &'_ Json, item: &Json| {
                list.items().iter().find(|other| identity(other, key) == identity(item, key)).cloned()
            };
            let merged = |item: &Json| {
                three_way(&twin(last, item).into(), item, &twin(live, item).into(), of.element())
            };
            let foreign =
                live.items().iter().filter(|item| twin(wanted, item).is_none() && twin(last, item).is_none());
            items.iter().map(merged).chain(foreign.cloned()).collect()
        }
        _ => wanted.clone(),
    }
}

/// The fields of `new` that differ in `old`. A list that differs is given whole.
pub fn changed_part(old: &Json, new: &Json) -> Json {
    if !old.is_map() || !new.is_map() {
        return new.clone();
    }
    let differing = new.entries().iter().filter(|(key, value)| old.get(key) != value);
    Json::from_entries(
        differing.map(|(key, value)| (key.clone(), changed_part(old.get(key), value))).collect(),
    )
}

/// The merge patch that turns `old` into `new`.
pub fn difference(old: &Json, new: &Json) -> Json {
    if !old.is_map() || !new.is_map() {
        return new.clone();
    }
    let changed = new.entries().iter().filter(|(key, value)| old.get(key) != value);
    let changed = changed.map(|(key, value)| (key.clone(), difference(old.get(key), value)));
    let removed = old.entries().iter().filter(|(key, _)| new.find(key).is_none());
    Json::from_entries(changed.chain(removed.map(|(key, _)| (key.clone(), Json::Null))).collect())
}

/// Applies RFC 6902 operations.
pub fn json_patch(target: &Json, operations: &Json) -> Result<Json, PatchError> {
    let Json::List(operations) = operations else { return Err(PatchError::Rejected) };
    if operations.len() > MAX_OPERATIONS {
        return Err(PatchError::TooManyOperations);
    }
    let mut json = target.clone();
    // Each `copy` may double the object, so what is placed is counted as it goes.
    let mut placed_bytes = 0;
    for operation in operations.iter() {
        let placed = apply_operation(&mut json, operation).ok_or(PatchError::Rejected)?;
        placed_bytes += placed.bytes;
        if placed_bytes > MAX_OBJECT_BYTES {
            return Err(PatchError::TooLarge);
        }
        if placed.depth > MAX_DEPTH {
            return Err(PatchError::TooDeep);
        }
    }
    Ok(json)
}

/// Gives the bytes of the value that it placed, and how deep in the object that value reaches.
fn apply_operation(json: &mut Json, operation: &Json) -> Option<Extent> {
    let steps = |field: &str| {
        let pointer = operation.get(field).str().strip_prefix('/')?;
        Some(pointer.split('/').map(|step| step.replace("~1", "/").replace("~0", "~")).collect::<Vec<_>>())
    };
    let path = steps("path")?;
    let value = match operation.get("op").str() {
        "add" => operation.find("value")?.clone(),
        "remove" => return change(json, &path, None).map(|_| Extent::default()),
        "replace" => change(json, &path, None).and(operation.find("value"))?.clone(),
        "move" => change(json, &steps("from")?, None)?,
        "copy" => change(&mut json.clone(), &steps("from")?, None)?,
        "test" => {
            let found = change(&mut json.clone(), &path, None)?;
            return (found == *operation.get("value")).then(Extent::default);
        }
        _ => return None,
    };
    let Extent { bytes, depth } = Extent::up_to(&value, MAX_OBJECT_BYTES);
    change(json, &path, Some(value))?;
    Some(Extent { bytes, depth: path.len() + depth })
}

/// Adds `value` at `path`, or with none removes and returns what is there.
fn change(json: &mut Json, path: &[String], value: Option<Json>) -> Option<Json> {
    let (step, rest) = path.split_first()?;
    if let Json::List(items) = json {
        let mut items = items.to_vec();
        let index = if step == "-" { items.len() } else { step.parse().ok()? };
        let result = match value {
            _ if !rest.is_empty() => change(items.get_mut(index)?, rest, value),
            Some(value) => (index <= items.len()).then(|| items.insert(index, value)).map(|()| Json::Null),
            None => (index < items.len()).then(|| items.remove(index)),
        };
        *json = items.into();
        return result;
    }
    let (child, result) = match value {
        _ if !json.is_map() => return None,
        _ if !rest.is_empty() => {
            let mut child = json.find(step)?.clone();
            let result = change(&mut child, rest, value)?;
            (child, result)
        }
        Some(value) => (value, Json::Null),
        None => (Json::Null, json.find(step)?.clone()),
    };
    json.insert(step.as_str().into(), child);
    Some(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn json(text: &str) -> Json {
        Json::parse(text).unwrap()
    }

    #[test]
    fn only_a_strategic_patch_merges_a_list() {
        let live = json(r#"{"env": [{"name": "A", "value": "1"}, {"name": "B", "value": "2"}]}"#);
        let patch = json(r#"{"env": [{"name": "B", "value": "3"}]}"#);
        let merged = json(r#"{"env": [{"name": "A", "value": "1"}, {"name": "B", "value": "3"}]}"#);
        assert_eq!(merge(&live, &patch, Type::named("Container")).unwrap(), merged);
        assert_eq!(merge(&live, &patch, Type::ANY).unwrap(), patch);
    }

    #[test]
    fn apply_removes_only_what_it_once_set() {
        let (last, wanted) = (json(r#"{"mine": 1, "dropped": 1}"#), json(r#"{"mine": 2}"#));
        let live = json(r#"{"mine": 1, "dropped": 1, "theirs": 1}"#);
        assert_eq!(three_way(&last, &wanted, &live, Type::ANY), json(r#"{"mine": 2, "theirs": 1}"#));
    }

    #[test]
    fn the_difference_is_the_patch_from_one_to_the_other() {
        let (old, new) =
            (json(r#"{"a": {"b": 1, "c": [1]}, "d": 1}"#), json(r#"{"a": {"c": [2]}, "d": 1, "e": {}}"#));
        assert_eq!(difference(&old, &new), json(r#"{"a": {"b": null, "c": [2]}, "e": {}}"#));
        assert_eq!(merge(&old, &difference(&old, &new), Type::ANY).unwrap(), new);
    }
}
