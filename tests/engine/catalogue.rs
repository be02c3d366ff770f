use std::collections::{BTreeMap, BTreeSet};

use super::{files_under, read};
use crate::{cluster::Cluster, explain::Catalogue, playground::EXAMPLES};

/// Each id with the values that its text shows.
fn slots(language: &str) -> BTreeMap<String, BTreeSet<String>> {
    let names = |text: &str| {
        text.split('{')
            .skip(1)
            .filter_map(|slot| slot.split('}').next())
            .filter(|slot| !slot.contains('|'))
            .map(str::to_owned)
            .collect()
    };
    let source = read(&format!("assets/i18n/{language}.txt"));
    source
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(" = "))
        .map(|(id, text)| (id.to_owned(), names(text)))
        .collect()
}

fn source() -> String {
    files_under("src").iter().map(|path| read(path)).collect::<String>().split_whitespace().collect()
}

#[test]
fn every_language_has_every_message_with_the_same_values() {
    let english = slots("en");
    for line in read("assets/i18n/languages.txt").lines() {
        let other = slots(line.split(' ').next().unwrap());
        for id in english.keys().chain(other.keys()) {
            assert_eq!(english.get(id), other.get(id), "{id} in {line}");
        }
    }
}

#[test]
fn every_message_in_the_source_has_words_and_is_given_their_values() {
    let (source, english) = (source(), slots("en"));
    let is_macro = |at: usize| {
        !source[..at].ends_with(|c: char| c.is_alphabetic())
            || source[..at].ends_with("else")
            || source[..at].ends_with("return")
    };
    let calls =
        source.match_indices("msg!(\"").chain(source.match_indices("t!(\"").filter(|(at, _)| is_macro(*at)));
    for (at, opening) in calls {
        let (id, rest) = source[at + opening.len()..].split_once('"').unwrap();
        let needed = english.get(id).unwrap_or_else(|| panic!("{id} has no words"));
        let arguments: String = rest.chars().take(300).collect();
        // The runtime adds these.
        let is_added = |name: &str| {
            id.starts_with("did.") && matches!(name, "name" | "object")
                || id.starts_with("format.") && name == "field"
        };
        assert!(
            needed.iter().all(|name| is_added(name) || arguments.contains(&format!(",{name}="))),
            "{id} lacks a value"
        );
    }
}

#[test]
fn every_message_is_used() {
    let source = source();
    for id in slots("en").keys() {
        let family = id.split('.').next().unwrap();
        assert!(
            source.contains(&format!("\"{id}\"")) || source.contains(&format!("named(\"{family}\"")),
            "{id} is not used"
        );
    }
}

#[test]
fn every_controller_and_script_example_is_introduced() {
    let controllers =
        Cluster::fresh().workers().iter().map(|worker| format!("wants.{}", worker.name)).collect::<Vec<_>>();
    let scripts = EXAMPLES
        .iter()
        .filter(|(name, _)| name.ends_with(".rhai"))
        .map(|(name, _)| format!("example.{name}"));
    for id in controllers.into_iter().chain(scripts) {
        assert!(Catalogue::knows(&id), "{id}");
    }
}
