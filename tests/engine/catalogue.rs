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

/// Whether the source could ask for this member of a family whose members it picks at run time.
fn is_picked_at_run_time(id: &str) -> bool {
    let (family, member) = id.split_once('.').unwrap();
    let is_quoted_in = |path: &str| read(path).contains(&format!("\"{member}\""));
    match family {
        "example" => EXAMPLES.iter().any(|(name, _)| *name == member),
        "note" => is_quoted_in("src/manifest/unsimulated.rs"),
        "part" => crate::lesson::course().any(|(part, _)| part == member),
        "phase" => is_quoted_in("src/web/view/circuit/mod.rs"),
        "rank" | "rule" => is_quoted_in("src/controllers/replica_set/deletion_order.rs"),
        "score" => is_quoted_in("src/runtime/ballot.rs"),
        "script" => is_quoted_in("src/script/interpreter.rs") || is_quoted_in("src/script/budget.rs"),
        "share" => is_quoted_in("src/web/view/dialogs/share.rs"),
        // The glossary is for authors too, so a term counts if the manual offers it.
        "term" => read("docs/lessons.md").contains(&format!("`{member}`")),
        "wants" => member == "operator" || Cluster::fresh().worker(member).is_some(),
        _ => false,
    }
}

#[test]
fn every_message_is_used() {
    let source = source();
    let english = slots("en");
    let unused: Vec<&String> = english
        .keys()
        .filter(|id| !source.contains(&format!("\"{id}\"")) && !is_picked_at_run_time(id))
        .collect();
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn every_rule_of_the_deletion_order_has_words() {
    let source = read("src/controllers/replica_set/deletion_order.rs");
    let rules: Vec<&str> = source
        .lines()
        .filter(|line| line.contains("!= other."))
        .filter_map(|line| line.split('"').nth(1))
        .collect();
    assert!(rules.len() > 8);
    for rule in rules.into_iter().chain(["alike"]) {
        assert!(
            Catalogue::knows(&format!("rank.{rule}")) && Catalogue::knows(&format!("rule.{rule}")),
            "{rule}"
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
