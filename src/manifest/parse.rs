//! Reads a file as kubectl does: split at `---`, then each document as YAML 1.1 or JSON.

use std::fmt;

use serde::de::{self, DeserializeSeed, Error, Visitor};

use super::{
    Hint, Severity,
    nesting::{self, MAX_DEPTH, Unreadable},
    outline::{Name, Outline, ROOT, Spot},
    rewrite, scalar,
};
use crate::api::{Json, Sort, Text};

pub const MAX_BYTES: usize = 3 << 20;
const MAX_DOCUMENTS: usize = 2000;
/// Counted after aliases are expanded, over the whole file.
const MAX_VALUES: usize = 1_000_000;
const MAX_EXPANDED_BYTES: usize = 4 * MAX_BYTES;
const MAX_WARNINGS: usize = 10;

#[derive(Default)]
pub struct Manifest {
    /// Those before the first syntax error.
    pub documents: Vec<Document>,
    pub error: Option<SyntaxError>,
    /// Where kubectl reads something other than what the author meant.
    pub warnings: Vec<Hint>,
    /// The top-level keys that were read of the document that has the error.
    keys_before_error: Vec<String>,
}

impl Manifest {
    /// Whether the first document has this key at its top, as far as that document can be read.
    pub fn starts_with_key(&self, key: &str) -> bool {
        match self.documents.first() {
            Some(first) => first.value.find(key).is_some(),
            None => self.keys_before_error.iter().any(|other| other == key),
        }
    }
}

#[derive(Clone)]
pub struct Document {
    pub value: Json,
    pub(super) outline: Outline,
}

pub struct SyntaxError {
    /// In kubectl's words, with its line number, which counts from the start of the document.
    pub message: String,
    pub hint: Hint,
}

pub fn parse(text: &str) -> Manifest {
    let mut reader =
        Reader { text, outline: Outline::starting_at(0), values: 0, bytes: 0, warnings: Vec::new() };
    let mut manifest = Manifest::default();
    manifest.error = reader.read_all(&mut manifest.documents).err().map(|error| *error);
    let keys = reader.outline.children(ROOT).filter_map(|spot| reader.outline.key(spot));
    manifest.keys_before_error = keys.map(str::to_owned).collect();
    manifest.warnings = reader.warnings;
    manifest
}

impl Document {
    /// The line of the field at `path`, or of the nearest that encloses it.
    pub fn line_of(&self, text: &str, path: &str) -> usize {
        super::hint::line_at(text.as_bytes(), self.outline.offset(self.outline.find(path)))
    }

    /// The objects in it: itself, or the items of a `List`.
    pub fn objects(self) -> Vec<Document> {
        if !self.value.get("kind").str().ends_with("List") || !self.value.has("items") {
            return vec![self];
        }
        let list = self.outline.child(ROOT, "items");
        let spots: Vec<usize> = list.iter().flat_map(|list| self.outline.children(*list)).collect();
        let outline = |index: usize| {
            let Some(&top) = spots.get(index) else { return Outline::starting_at(self.outline.offset(ROOT)) };
            let mut outline = Outline::starting_at(self.outline.offset(top));
            let inside = self.outline.0[top + 1..].iter().take_while(|spot| spot.parent >= top);
            outline.0.extend(inside.map(|spot| Spot { parent: spot.parent - top, ..spot.clone() }));
            outline
        };
        let items = self.value.get("items").items().iter().enumerate();
        items.map(|(index, value)| Document { value: value.clone(), outline: outline(index) }).collect()
    }
}

struct Reader<'t> {
    text: &'t str,
    outline: Outline,
    values: usize,
    bytes: usize,
    warnings: Vec<Hint>,
}

type Reading<T> = Result<T, Box<SyntaxError>>;

impl Reader<'_> {
    fn refuse(&self, offset: usize, message: String) -> Box<SyntaxError> {
        let hint = Hint::at(self.text, offset, Severity::Error, msg!("hint.refused", reason = message));
        Box::new(SyntaxError { message, hint })
    }

    fn read_all(&mut self, documents: &mut Vec<Document>) -> Reading<()> {
        let text = self.text;
        if text.len() > MAX_BYTES {
            return Err(self
                .refuse(0, format!("the file is larger than Setpoint's limit of {} MiB", MAX_BYTES >> 20)));
        }
        if let Some(values) = json_values(text) {
            // YAML knows the positions, but only JSON's own rules read every JSON string rightly.
            let outline = match self.read_one(0, text.len()) {
                Ok(document) if values.len() == 1 => document.outline,
                _ => Outline::starting_at(0),
            };
            documents.extend(values.into_iter().map(|value| Document { value, outline: outline.clone() }));
        } else {
            self.read_stream(documents)?;
        }
        let objects: usize =
            documents.iter().map(|document| document.value.get("items").items().len().max(1)).sum();
        if objects > MAX_DOCUMENTS {
            documents.clear();
            return Err(self
                .refuse(0, format!("the file holds more than Setpoint's limit of {MAX_DOCUMENTS} objects")));
        }
        Ok(())
    }

    fn read_stream(&mut self, documents: &mut Vec<Document>) -> Reading<()> {
        let (mut start, mut offset) = (0, 0);
        for line in self.text.split_inclusive('\n').chain(["---"]) {
            if let Some(rest) = line.strip_prefix("---").map(str::trim) {
                if !rest.is_empty() && !rest.starts_with('#') {
                    return Err(self.refuse(offset, format!("invalid Yaml document separator: {rest}")));
                }
                if start < offset && documents.len() <= MAX_DOCUMENTS {
                    documents.extend(
                        Some(self.read_one(start, offset)?).filter(|document| !document.value.is_null()),
                    );
                    start = offset + line.len();
                }
            }
            offset += line.len();
        }
        Ok(())
    }

    fn read_one(&mut self, start: usize, end: usize) -> Reading<Document> {
        self.outline = Outline::starting_at(start);
        let text = &self.text[start..end];
        nesting::check(text).map_err(|(line, why)| {
            let reason = match why {
                Unreadable::TooDeep => nesting_limit(),
                Unreadable::Malformed(problem) => format!("line {line}: {problem}"),
            };
            let mut refusal = self.refuse(start, reason);
            refusal.hint.line += line.saturating_sub(1);
            refusal
        })?;
        // After an error serde_yaml's iterator never ends, so it is not run to its end.
        let mut parts = serde_yaml::Deserializer::from_str(text);
        let value = match parts.next() {
            Some(source) => Value { reader: self, spot: ROOT, depth: 0 }.deserialize(source),
            None => Ok(Json::Null),
        };
        let value = value.map_err(|error| self.syntax_error(start, &error))?;
        if parts.next().is_some() {
            self.warn_of_early_end(start, end);
        }
        let mut outline = std::mem::replace(&mut self.outline, Outline::starting_at(end));
        outline.0[ROOT].offset = outline.0.get(1).and_then(|first| first.offset).or(Some(start));
        Ok(Document { value, outline })
    }

    fn syntax_error(&self, start: usize, error: &serde_yaml::Error) -> Box<SyntaxError> {
        let full = error.to_string();
        let problem =
            full.split(" at line ").next().and_then(|text| text.split(", while ").next()).unwrap_or(&full);
        let problem = problem.split(" at position ").next().unwrap_or(problem);
        let (line, index) = error.location().map_or((1, 0), |place| (place.line(), place.index()));
        if let Some((_, limit)) = problem.split_once(LIMIT_MARK) {
            return self.refuse(start + index, limit.to_owned());
        }
        if problem.contains("repetition limit") {
            return self.refuse(start, expansion_limit());
        }
        // kubectl's parser names the line before the one where it gave up; its scanner names that line.
        let from_parser = problem.starts_with("did not find expected") && !problem.contains("comment");
        let place =
            if line == 1 { String::new() } else { format!("line {}: ", line - usize::from(from_parser)) };
        let says = match problem {
            "mapping values are not allowed in this context" => msg!("hint.syntax.colon"),
            "could not find expected ':'" => msg!("hint.syntax.no-colon"),
            "did not find expected key" | "did not find expected '-' indicator" => msg!("hint.syntax.indent"),
            "found unexpected end of stream" => msg!("hint.syntax.quote"),
            _ => msg!("hint.syntax.other", problem = problem),
        };
        let mut hint = Hint::at(self.text, start, Severity::Error, says);
        // When a key lacks its colon or a quote is left open, the fault is where it began.
        let begun =
            full.rsplit_once(" at line ").and_then(|(_, rest)| rest.split(' ').next()?.parse::<usize>().ok());
        let began_earlier = problem.starts_with("could not find") || problem.ends_with("end of stream");
        hint.line += begun.filter(|_| began_earlier).unwrap_or(line) - 1;
        Box::new(SyntaxError {
            message: format!("error converting YAML to JSON: yaml: {place}{problem}"),
            hint,
        })
    }

    /// Where a string that serde_yaml lent out stands in the file.
    fn offset_of(&self, borrowed: &str) -> Option<usize> {
        (borrowed.as_ptr() as usize)
            .checked_sub(self.text.as_ptr() as usize)
            .filter(|at| *at <= self.text.len())
    }

    fn is_unquoted(&self, offset: usize) -> bool {
        let before = self.text.get(..offset).unwrap_or_default();
        !before.ends_with(['"', '\'']) && !before.ends_with("!!str ")
    }

    fn add(&mut self, parent: usize, name: Name, offset: Option<usize>) -> usize {
        let holder = &mut self.outline.0[parent];
        holder.offset = holder.offset.or(offset);
        self.outline.0.push(Spot { parent, name, offset });
        self.outline.0.len() - 1
    }

    fn warn_of_duplicates(&mut self, keys: &[(Text, usize)]) {
        let mut keys = keys.to_vec();
        keys.order();
        for pair in keys.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let ((key, _), (_, spot)) = (&pair[0], &pair[1]);
            let offset = self.outline.offset(*spot);
            let starts_object = self.outline.parent(*spot) == ROOT && matches!(&**key, "apiVersion" | "kind");
            if starts_object {
                // Every other repeated key at the top follows from the missing separator.
                let first_repeat =
                    keys.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1).min();
                let offset = first_repeat.map_or(offset, |spot| self.outline.offset(spot));
                let mended = rewrite::insert_above(self.text, offset, "---\n");
                let hint = Hint::at(self.text, offset, Severity::Warning, msg!("hint.missing-separator"));
                return self.warnings.push(hint.mended(msg!("mend.separator"), mended));
            }
            if self.warnings.len() < MAX_WARNINGS {
                self.warnings.push(Hint::at(
                    self.text,
                    offset,
                    Severity::Warning,
                    msg!("hint.duplicate", key = key),
                ));
            }
        }
    }

    /// kubectl reads one document from each part between `---` lines, and drops whatever follows it.
    fn warn_of_early_end(&mut self, start: usize, end: usize) {
        let last_read = self.outline.0.iter().filter_map(|spot| spot.offset).max().unwrap_or(start);
        let marker = self.text[last_read..end].find("\n...").map_or(last_read, |at| last_read + at + 1);
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(Hint::at(self.text, marker, Severity::Warning, msg!("hint.early-end")));
        }
    }

    fn warn_of_octal(&mut self, offset: usize, word: &str, value: i64, spot: usize) {
        let decimal = word.trim_start_matches('0');
        // File modes are meant to be octal.
        let is_mode = matches!(self.outline.key(spot), Some("mode" | "defaultMode"));
        if !is_mode
            && decimal.parse::<i64>().is_ok_and(|meant| meant != value)
            && self.warnings.len() < MAX_WARNINGS
        {
            let hint = Hint::at(
                self.text,
                offset,
                Severity::Warning,
                msg!("hint.octal", word = word, value = value),
            );
            let mended = rewrite::splice(self.text, offset..offset + word.len(), decimal);
            self.warnings.push(hint.mended(msg!("mend.change-to", text = decimal), Some(mended)));
        }
    }
}

/// Tells Setpoint's own refusals from serde_yaml's once they have passed through it.
const LIMIT_MARK: &str = "\u{1}";

fn nesting_limit() -> String {
    format!("the file nests deeper than Setpoint's limit of {MAX_DEPTH} levels")
}

fn expansion_limit() -> String {
    format!(
        "with its aliases expanded the file passes Setpoint's limit of {MAX_VALUES} values or {} MiB",
        MAX_EXPANDED_BYTES >> 20
    )
}

fn json_values(text: &str) -> Option<Vec<Json>> {
    let stream = || serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>().ok();
    text.trim_start().starts_with('{').then(stream)?
}

/// Reads the value of one spot.
struct Value<'r, 't> {
    reader: &'r mut Reader<'t>,
    spot: usize,
    depth: usize,
}

impl<'t> Value<'_, 't> {
    fn child(&mut self, spot: usize) -> Value<'_, 't> {
        Value { reader: self.reader, spot, depth: self.depth + 1 }
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_, '_> {
    type Value = Json;

    fn deserialize<D: de::Deserializer<'de>>(self, source: D) -> Result<Json, D::Error> {
        self.reader.values += 1;
        if self.reader.values > MAX_VALUES || self.reader.bytes > MAX_EXPANDED_BYTES {
            return Err(Error::custom(LIMIT_MARK.to_owned() + &*expansion_limit()));
        }
        if self.depth > MAX_DEPTH {
            return Err(Error::custom(LIMIT_MARK.to_owned() + &*nesting_limit()));
        }
        source.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_, '_> {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value without a custom tag")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_none<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(i64::try_from(value).map_or(Json::Float(value as f64), Json::Int))
    }

    fn visit_u128<E>(self, value: u128) -> Result<Json, E> {
        Ok(Json::Float(value as f64))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Json, E> {
        if value.is_finite() { Ok(scalar::float(value)) } else { Err(E::custom("JSON has no .inf or .nan")) }
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        self.reader.bytes += value.len();
        Ok(value.into())
    }

    fn visit_borrowed_str<E: Error>(self, word: &'de str) -> Result<Json, E> {
        let offset = self.reader.offset_of(word);
        let place = &mut self.reader.outline.0[self.spot].offset;
        *place = place.or(offset);
        let unquoted = offset.filter(|offset| self.reader.is_unquoted(*offset));
        match unquoted.zip(scalar::resolve(word)) {
            Some((offset, value)) => {
                if let Json::Int(number) = value {
                    self.reader.warn_of_octal(offset, word, number, self.spot);
                }
                Ok(value)
            }
            None => self.visit_str(word),
        }
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut source: A) -> Result<Json, A::Error> {
        let mut items = Vec::new();
        loop {
            let spot = self.reader.add(self.spot, Name::Index(items.len()), None);
            match source.next_element_seed(self.child(spot))? {
                Some(item) => items.push(item),
                None => {
                    self.reader.outline.0.pop();
                    return Ok(items.into());
                }
            }
        }
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut source: A) -> Result<Json, A::Error> {
        let (mut entries, mut keys) = (Vec::new(), Vec::new());
        while let Some((key, offset)) = source.next_key_seed(KeyOf(self.reader))? {
            self.reader.bytes += key.len();
            let spot = self.reader.add(self.spot, Name::Key(key.clone()), offset);
            let value = source.next_value_seed(self.child(spot))?;
            if key == "<<" {
                let merged = value.items().iter().rev().chain([&value]);
                entries.extend(merged.flat_map(Json::entries).cloned());
            } else {
                keys.push((key.clone(), spot));
                entries.push((key, value));
            }
        }
        self.reader.warn_of_duplicates(&keys);
        Ok(Json::from_entries(entries))
    }
}

/// Reads a key and its place.
struct KeyOf<'r, 't>(&'r Reader<'t>);

impl<'de> DeserializeSeed<'de> for KeyOf<'_, '_> {
    type Value = (Text, Option<usize>);

    fn deserialize<D: de::Deserializer<'de>>(self, source: D) -> Result<Self::Value, D::Error> {
        source.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for KeyOf<'_, '_> {
    type Value = (Text, Option<usize>);

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a plain key (is this an unrendered {{ template }}?)")
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        Ok((key.into(), None))
    }

    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Self::Value, E> {
        let offset = self.0.offset_of(key);
        let resolved = offset.filter(|offset| self.0.is_unquoted(*offset)).and_then(|_| scalar::resolve(key));
        Ok((resolved.map_or_else(|| key.into(), |value| value.to_string().into()), offset))
    }
}
