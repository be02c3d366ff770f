//! Reads the values of a lesson file, and names the line of each mistake.

use crate::{
    api::{Json, Text},
    explain::Msg,
    manifest::Document,
};

const MAX_ITEMS: usize = 40;

/// One text, in one language or several.
#[derive(Clone, Default)]
pub struct Words(pub Json);

impl Words {
    pub fn of(&self, language: &str) -> String {
        let any = self.0.entries().first().map(|(_, text)| text);
        self.0.find(language).or(self.0.find("en")).or(any).unwrap_or(&self.0).plain()
    }

    /// The text in each language that it has.
    pub fn versions(&self) -> Vec<String> {
        match self.0.entries() {
            [] => vec![self.0.plain()],
            translations => translations.iter().map(|(_, text)| text.plain()).collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Mistake {
    pub line: usize,
    pub says: Msg,
}

impl Mistake {
    pub fn sentences(&self) -> Vec<Msg> {
        vec![msg!("page.at-line", line = self.line), self.says.clone()]
    }
}

/// A place in the file.
#[derive(Clone)]
pub(super) struct Field<'a> {
    pub value: &'a Json,
    path: String,
    source: (&'a str, &'a Document),
}

pub(super) type Read<T> = Result<T, Mistake>;

impl<'a> Field<'a> {
    pub fn root(text: &'a str, document: &'a Document) -> Field<'a> {
        Field { value: &document.value, path: String::new(), source: (text, document) }
    }

    pub fn get(&self, key: &str) -> Field<'a> {
        Field {
            value: self.value.get(key),
            path: format!("{}.{key}", self.path).trim_start_matches('.').to_owned(),
            source: self.source,
        }
    }

    pub fn line(&self) -> usize {
        self.source.1.line_of(self.source.0, &self.path)
    }

    pub fn wrong<T>(&self, says: Msg) -> Read<T> {
        Err(Mistake { line: self.line(), says: says.with("field", &self.path) })
    }

    pub fn allow(&self, keys: &str) -> Read<()> {
        match self.value.entries().iter().find(|(key, _)| !keys.split(' ').any(|known| *key == known)) {
            _ if !self.value.is_map() => self.wrong(msg!("format.fields", known = keys)),
            Some((key, _)) => self.get(key).wrong(msg!("format.unknown", known = keys)),
            None => Ok(()),
        }
    }

    pub fn required(&self, key: &str) -> Read<Field<'a>> {
        let field = self.get(key);
        if field.value.is_null() { field.wrong(msg!("format.missing")) } else { Ok(field) }
    }

    pub fn text(&self) -> Read<Text> {
        if matches!(self.value, Json::List(_) | Json::Map(_)) {
            self.wrong(msg!("format.text"))
        } else {
            Ok(self.value.plain().into())
        }
    }

    pub fn words(&self) -> Read<Words> {
        if !self.value.is_map() {
            self.text()?;
        }
        self.value.entries().iter().try_for_each(|(language, _)| self.get(language).text().map(drop))?;
        Ok(Words(self.value.clone()))
    }

    /// A whole number, if there is anything.
    pub fn number(&self) -> Read<Option<i64>> {
        match self.value.int() {
            None if !self.value.is_null() => self.wrong(msg!("format.number")),
            number => Ok(number),
        }
    }

    /// Those of a map whose keys are the author's own.
    pub fn fields(&self) -> Read<Vec<(Text, Field<'a>)>> {
        if !matches!(self.value, Json::Null | Json::Map(_)) || self.value.entries().len() > MAX_ITEMS {
            return self.wrong(msg!("format.map", n = MAX_ITEMS));
        }
        Ok(self.value.entries().iter().map(|(name, _)| (name.clone(), self.get(name))).collect())
    }

    pub fn items(&self) -> Read<Vec<Field<'a>>> {
        if !matches!(self.value, Json::Null | Json::List(_)) || self.value.items().len() > MAX_ITEMS {
            return self.wrong(msg!("format.list", n = MAX_ITEMS));
        }
        let item =
            |(index, value)| Field { value, path: format!("{}[{index}]", self.path), source: self.source };
        Ok(self.value.items().iter().enumerate().map(item).collect())
    }
}
