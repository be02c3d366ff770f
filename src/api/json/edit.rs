//! Changing a JSON tree. Only the objects on the way to a change are copied.

use std::rc::Rc;

use super::{Json, split_path};
use crate::api::text::Text;

impl Json {
    /// Sets one field, or removes it if `value` is null. Nothing is copied unless something changes.
    pub fn insert(&mut self, key: Text, value: Json) {
        match (self.index_of(&key), &mut *self) {
            (None, _) if value.is_null() => {}
            (Some(index), Json::Map(entries)) if value.is_null() => *entries = without(entries, index),
            (Some(index), Json::Map(entries)) => {
                if entries[index].1 != value {
                    Rc::make_mut(entries)[index].1 = value;
                }
            }
            _ => {
                let (Ok(place) | Err(place)) = self.position(&key);
                *self = Json::Map(with(self.entries(), place, (key, value)));
            }
        }
    }

    /// Sets the value at a path that is only known at run time.
    pub fn set_at(&mut self, path: &str, value: Json) {
        match split_path(path) {
            (key, None) => self.insert(key.into(), value),
            (key, Some(rest)) => self.edit_field(key.into(), &mut |child| child.set_at(rest, value.clone())),
        }
    }

    /// Changes the value at `path`. Objects on the way are made if the value ends up other than null.
    pub fn edit(&mut self, path: &'static str, change: &mut dyn FnMut(&mut Json)) {
        match split_path(path) {
            (key, None) => self.edit_field(Text::Fixed(key), change),
            (key, Some(rest)) => self.edit_field(Text::Fixed(key), &mut |child| child.edit(rest, change)),
        }
    }

    fn edit_field(&mut self, key: Text, change: &mut dyn FnMut(&mut Json)) {
        // An object that nothing else holds is changed where it is. A shared one is copied only if the field changes.
        if let Some(index) = self.index_of(&key)
            && let Json::Map(entries) = self
            && let Some(entries) = Rc::get_mut(entries)
        {
            change(&mut entries[index].1);
            if entries[index].1.is_null() {
                self.insert(key, Json::Null);
            }
            return;
        }
        let mut field = self.get(&key).clone();
        change(&mut field);
        self.insert(key, field);
    }

    /// Changes every item of the list at `path`.
    pub fn edit_each(&mut self, path: &'static str, change: &mut dyn FnMut(&mut Json)) {
        let mut items = self.at(path).items().to_vec();
        items.iter_mut().for_each(change);
        if items != self.at(path).items() {
            self.set(path, items);
        }
    }

    fn set_json(&mut self, path: &'static str, mut value: Json) {
        match split_path(path) {
            (key, None) => self.insert(Text::Fixed(key), value),
            (key, Some(rest)) => self
                .edit_field(Text::Fixed(key), &mut |child| child.set_json(rest, std::mem::take(&mut value))),
        }
    }

    pub fn set(&mut self, path: &'static str, value: impl Into<Json>) {
        self.set_json(path, value.into());
    }

    pub fn remove(&mut self, path: &'static str) {
        self.set_json(path, Json::Null);
    }

    /// Sets the value at `path` unless there is one.
    pub fn fill(&mut self, path: &'static str, value: impl Into<Json>) {
        if !self.has(path) {
            self.set_json(path, value.into());
        }
    }

    /// A copy with the value at `path` replaced.
    pub fn with(&self, path: &'static str, value: impl Into<Json>) -> Json {
        let mut copy = self.clone();
        copy.set_json(path, value.into());
        copy
    }

    /// A copy with one field replaced, for keys such as labels that may hold dots.
    pub fn with_entry(&self, key: &str, value: impl Into<Json>) -> Json {
        let mut copy = self.clone();
        copy.insert(key.into(), value.into());
        copy
    }

    /// A copy in which a field is there, and null, as Go leaves a list that is nil and has no `omitempty`.
    pub fn with_null(&self, key: &'static str) -> Json {
        Json::from_entries([self.entries(), &[(Text::Fixed(key), Json::Null)]].concat())
    }

    /// A copy of a whole object with one label set, or taken off if `value` is null.
    pub fn with_label(&self, key: &str, value: impl Into<Json>) -> Json {
        self.with("metadata.labels", self.at("metadata.labels").with_entry(key, value).omit_empty())
    }

    /// A copy of a whole object with one annotation set, or taken off if `value` is null.
    pub fn with_annotation(&self, key: &str, value: impl Into<Json>) -> Json {
        self.with("metadata.annotations", self.at("metadata.annotations").with_entry(key, value).omit_empty())
    }

    /// Sets the fields of `defaults` that an object lacks.
    pub fn fill_all(&mut self, defaults: &Json) {
        *self = defaults.merged(self);
    }

    /// Adds an item to the list at `path`.
    pub fn push(&mut self, path: &'static str, item: impl Into<Json>) {
        self.set_json(path, self.at(path).appended(item.into()));
    }

    /// A copy of an object with the fields of `other` laid over it.
    pub fn merged(&self, other: &Json) -> Json {
        self.with_fields(other.entries().to_vec())
    }

    /// A copy with each of these fields set, or removed if it is null. Of two changes to one field, the later wins.
    ///
    /// Use this for many changes, since each [`Json::insert`] of a new field copies all the others.
    pub fn with_fields(&self, changes: Vec<(Text, Json)>) -> Json {
        let changes = Json::from_entries(changes);
        let is_change =
            |(key, value): &(Text, Json)| self.find(key) != Some(value).filter(|value| !value.is_null());
        let (mut entries, mut copied) = (Vec::new(), 0);
        let mut changes = changes.entries().iter().filter(|change| is_change(change)).peekable();
        if changes.peek().is_none() {
            return self.clone();
        }
        for change in changes {
            let position = self.position(&change.0);
            let (Ok(place) | Err(place)) = position;
            entries.extend_from_slice(&self.entries()[copied..place]);
            copied = place + usize::from(position.is_ok());
            if !change.1.is_null() {
                entries.push(change.clone());
            }
        }
        entries.extend_from_slice(&self.entries()[copied..]);
        Json::Map(entries.into())
    }

    /// A copy of a list with one more item.
    pub fn appended(&self, item: Json) -> Json {
        self.items().iter().cloned().chain([item]).collect()
    }

    /// The items of a list that pass, or null if none does.
    pub fn filtered(&self, keep: &dyn Fn(&Json) -> bool) -> Json {
        self.items().iter().filter(|item| keep(item)).cloned().collect::<Json>().omit_empty()
    }
}

// These two count through a range, since only an iterator of known length is collected in one allocation.

fn with(entries: &[(Text, Json)], place: usize, new: (Text, Json)) -> Rc<[(Text, Json)]> {
    let entry =
        |index: usize| if index == place { &new } else { &entries[index - usize::from(index > place)] };
    (0..entries.len() + 1).map(|index| entry(index).clone()).collect()
}

fn without(entries: &[(Text, Json)], place: usize) -> Rc<[(Text, Json)]> {
    (0..entries.len() - 1).map(|index| entries[index + usize::from(index >= place)].clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_changes_at_once_come_to_the_same_as_one_by_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut fields = || -> Vec<(Text, Json)> {
            let field = |rng: &mut fastrand::Rng| {
                (rng.char('a'..='f').to_string().into(), rng.bool().then(|| rng.i64(0..2)).into())
            };
            (0..rng.usize(..6)).map(|_| field(&mut rng)).collect()
        };
        for _ in 0..500 {
            let (start, changes) = (Json::from_entries(fields()), fields());
            let mut one_by_one = start.clone();
            changes.iter().cloned().for_each(|(key, value)| one_by_one.insert(key, value));
            assert_eq!(start.with_fields(changes), one_by_one);
        }
    }

    #[test]
    fn an_edit_leaves_other_copies_alone_and_shares_what_it_did_not_touch() {
        let original = obj! {"spec": obj! {"ports": list![obj! {"port": 80}]}, "status": obj! {"ready": 1}};
        let mut copy = original.clone();
        copy.edit_each("spec.ports", &mut |port| port.fill("port", 443));
        assert!(copy.is_shared_with(&original));

        copy.set("status.ready", 2);
        copy.remove("status.ready");
        assert_eq!((original.at("status.ready").count(), copy.get("status")), (1, &obj! {}));
        assert!(copy.get("spec").is_shared_with(original.get("spec")));
    }
}
