//! A challenge accepts each honest repair in `tests/challenges/`, and none of the cheap ones.

use super::visit;
use crate::{
    lesson::{self, Verdict},
    manifest,
    tests::read,
};

/// Each script of that sort, with its challenge and its name.
fn repairs(sort: &str) -> Vec<(&'static str, String, String)> {
    let mut repairs = Vec::new();
    for (_, challenge) in lesson::course().filter(|(chapter, _)| *chapter == lesson::CHALLENGES) {
        let file = manifest::parse(&read(&format!("tests/challenges/{challenge}.yaml")));
        let scripts = file.documents[0].value.get(sort).entries();
        assert!(scripts.len() >= 3, "{challenge} has too few {sort} repairs");
        repairs.extend(scripts.iter().map(|(name, script)| (challenge, name.to_string(), script.plain())));
    }
    repairs
}

/// Types the script a command at a time, since goals are judged between commands.
fn verdict_on(challenge: &str, script: &str) -> Option<Verdict> {
    let mut visit = visit(&format!("lesson={challenge}"));
    let mut lines = script.lines();
    while let Some(line) = lines.next() {
        let mut command = line.to_owned();
        if let Some((_, mark)) = line.split_once("<<") {
            let mark = mark.trim_matches(['\'', ' ']);
            let text: Vec<&str> = lines.by_ref().take_while(|line| *line != mark).collect();
            command = format!("{line}\n{}\n{mark}", text.join("\n"));
        }
        visit.run(&command);
        assert!(visit.session().terminal.take_failures().is_empty(), "{challenge}: {command}");
    }
    visit.attempt().verdict()
}

#[test]
fn every_honest_repair_is_accepted_and_explained() {
    for (challenge, name, script) in repairs("honest") {
        let verdict = verdict_on(challenge, &script);
        assert!(matches!(verdict, Some(Verdict::AsMeant { .. })), "{challenge}: {name}: {verdict:?}");
    }
}

#[test]
fn no_cheap_repair_is_accepted_even_with_time() {
    for (challenge, name, script) in repairs("cheap") {
        assert_eq!(verdict_on(challenge, &format!("{script}sim run 10m")), None, "{challenge}: {name}");
    }
}
