//! Facts and reasons as data, and the catalogue that puts them into words.

use std::{
    fmt::{Display, Write},
    rc::Rc,
    sync::OnceLock,
};

use serde::{Deserialize, Serialize};

use crate::api::{Map, Sort, Text, shortened};

/// Messages are kept by the thousand, and a value may quote anything that a user wrote.
const MAX_VALUE_BYTES: usize = 2000;
const USUAL_VALUE_BYTES: usize = 64;

/// A message of the catalogue with its values: `msg!("set.too-few", want = 3, have = 2, n = 1)`.
macro_rules! msg {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::explain::Msg::new($id, &[$((stringify!($name), &$value)),*])
    };
}

/// Something to say, in no language yet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Msg(Text, Rc<[(Text, Text)]>);

impl Msg {
    pub fn new(id: &'static str, values: &[(&'static str, &dyn Display)]) -> Msg {
        let mut buffer = String::with_capacity(USUAL_VALUE_BYTES);
        let worded = values.iter().map(|(name, value)| {
            buffer.clear();
            // Writing to a string cannot fail.
            let _ = write!(buffer, "{value}");
            (Text::Fixed(name), shortened(&buffer, MAX_VALUE_BYTES))
        });
        Msg(Text::Fixed(id), worded.collect())
    }

    /// A message picked at run time from a family, such as `controller.kubelet`.
    pub fn named(family: &str, member: &str) -> Msg {
        Msg(format!("{family}.{member}").into(), Rc::default())
    }

    pub fn with(self, name: &'static str, value: &str) -> Msg {
        let added = (Text::Fixed(name), shortened(value, MAX_VALUE_BYTES));
        Msg(self.0, self.1.iter().cloned().chain([added]).collect())
    }

    pub fn id(&self) -> &str {
        &self.0
    }

    pub fn value(&self, name: &str) -> &str {
        self.1.iter().find(|(key, _)| *key == name).map_or("", |(_, value)| value)
    }

    pub fn english(&self) -> String {
        Catalogue::default().say(self)
    }
}

/// The words of one language. The default is English, which also fills any gap in another.
#[derive(Clone, Default)]
pub struct Catalogue(Map<Text, Text>);

/// The `id = text` lines of a catalogue file.
fn entries(source: &str) -> impl Iterator<Item = (&str, &str)> {
    source.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "))
}

fn english(id: &str) -> Option<&'static str> {
    static SORTED: OnceLock<Vec<(&str, &str)>> = OnceLock::new();
    let sorted = SORTED.get_or_init(|| {
        let mut all = Vec::from_iter(entries(include_str!("../../assets/i18n/en.txt")));
        all.order();
        all
    });
    sorted.binary_search_by(|(other, _)| (*other).cmp(id)).ok().map(|index| sorted[index].1)
}

impl Catalogue {
    pub fn parse(source: &str) -> Catalogue {
        Catalogue(entries(source).map(|(id, text)| (id.into(), text.into())).collect())
    }

    /// Whether there are words for `id`.
    pub fn knows(id: &str) -> bool {
        english(id).is_some()
    }

    /// Fills in `{name}`, and `{n|one|many}` by whether `n` is 1.
    pub fn say(&self, message: &Msg) -> String {
        let id = message.id();
        let mut rest = self.0.get(id).map(|text| &**text).or_else(|| english(id)).unwrap_or(id);
        let mut said = String::new();
        while let Some((before, (slot, after))) =
            rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)))
        {
            said.push_str(before);
            said.push_str(match slot.split('|').collect::<Vec<_>>()[..] {
                [count, one, _] if message.value(count) == "1" => one,
                [_, _, many] => many,
                _ => message.value(slot),
            });
            rest = after;
        }
        said + rest
    }
}
