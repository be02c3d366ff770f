//! "Save as lesson": a first draft, made of what the user just did.
//!
//! Its goals are what their commands led to once the controllers had acted, so any other way there counts too.

use super::{
    field::{Field, Read},
    job::{Bench, Job},
    probe::{Probe, Since},
};
use crate::{
    api::{Json, Key, Object, kind, names},
    apiserver::Store,
    explain::Msg,
    manifest::{self, to_yaml},
    playground::{File, Save, Session, link},
    sh,
};

const MAX_GOALS: usize = 8;
/// For one object.
const MAX_FIELDS: usize = 3;
/// Kinds that only mirror others.
const BOOKKEEPING: [&str; 3] = [kind::EVENT, kind::ENDPOINTS, kind::POD];
/// What controllers may have done, as `happened` calls it and as a goal says it.
const HAPPENINGS: [(&str, &str); 6] = [
    ("created", "A controller has created something"),
    ("deleted", "A controller has deleted something"),
    ("adopted", "A pod has been adopted"),
    ("released", "A pod has been released"),
    ("evicted", "A pod has been evicted"),
    ("restarted", "A container has been restarted"),
];

pub struct Draft {
    pub file_name: String,
    pub text: String,
}

pub fn draft(session: &Session) -> Job<Result<Draft, Msg>> {
    let retraced = session.recording.retrace().map(|(cluster, commands)| {
        let files = files_before(session, &commands);
        (Save { cluster, files, ..session.save() }, commands + "sim settle\n")
    });
    Job::new(move |bench| async move {
        let (start, solution) = retraced.ok_or_else(|| msg!("lesson.nothing-to-draft"))?;
        write(&bench, &link::pack(&start.write(0)), &solution).await
    })
}

/// The student is not to find the answer in the editor.
fn files_before(session: &Session, solution: &str) -> Vec<File> {
    let before = |file: &File| match solution.contains(&format!("cat > {} ", sh::quote(&file.name))) {
        true => File::new(&file.name, session.workspace.earlier_text(file)),
        false => File::new(&file.name, file.text.clone()),
    };
    session.workspace.files().iter().filter(|file| file.edit.is_none()).map(before).collect()
}

async fn write(bench: &Bench, start: &str, solution: &str) -> Result<Draft, Msg> {
    let save = bench.unpack(start).await.map_err(|error| error.message())?;
    let (before, mut after) = (Session::open(save.clone()), Session::open(save));
    bench.run(&mut after, solution, &mut |_| {}).await;
    let goals = goals(&before, &after);
    if goals.is_empty() {
        return Err(msg!("lesson.no-goal-to-draft"));
    }
    let id = format!("lesson-{}", names::suffix(names::hash(&format!("{start}{solution}"), 0), 6));
    let indented = |text: &str| text.lines().map(|line| format!("      {line}\n")).collect::<String>();
    let (goals, solution) = (indented(&to_yaml(&goals.into())), indented(solution));
    let text = format!(
        "# A draft. Put the texts in your own words, then open it in the page, or run: setpoint lesson check FILE
lesson: 1
id: {id}
title: My lesson
steps:
  - panels: [controller, cluster, editor, terminal]
    say: Say here what the learner is to do.
    goals:
{goals}    hints:
      - Give a nudge here.
    solution: |
{solution}    why: Say here why it happened.
# The cluster and files that the lesson starts with.
start: {start}
"
    );
    Ok(Draft { file_name: format!("{id}.yaml"), text })
}

/// Something that a goal could be about: its words, which the reading completes, and its probe.
struct Candidate {
    text: String,
    probe: Json,
}

/// Whatever reads otherwise afterwards, and how many pods are Ready. None if nothing does.
fn goals(before: &Session, after: &Session) -> Vec<Json> {
    let since = Since::now(before);
    let read = |probe: &Json, session: &Session| parse_probe(probe).map(|it| it.measure(session, since)).ok();
    let goal = |Candidate { text, probe }: &Candidate| {
        let reading = read(probe, after).unwrap_or_default();
        let reading = reading
            .parse::<i64>()
            .ok()
            .filter(|it| it.to_string() == reading)
            .map_or(reading.into(), Json::from);
        match probe.has("happened") {
            true => probe.with("text", text.as_str()).with("atLeast", 1),
            false if reading.plain().is_empty() => probe.with("text", format!("{text} none")).with("is", ""),
            false => probe.with("text", format!("{text} `{}`", reading.plain())).with("is", reading),
        }
    };
    let has_changed = |candidate: &Candidate| read(&candidate.probe, before) != read(&candidate.probe, after);

    let (old, new) = (before.cluster().store(), after.cluster().store());
    let happenings =
        HAPPENINGS.map(|(word, text)| Candidate { text: text.into(), probe: obj! {"happened": word} });
    let ready = Candidate { text: "Pods that are Ready:".into(), probe: obj! {"ready": ""} };
    let candidates =
        of_objects(old, new).chain(of_pod_labels(old, new)).take(MAX_GOALS * 8).chain(happenings);
    let mut changed: Vec<Candidate> = candidates.filter(has_changed).take(MAX_GOALS - 1).collect();
    if !changed.is_empty() || has_changed(&ready) {
        changed.push(ready);
    }
    changed.iter().map(goal).collect()
}

fn parse_probe(probe: &Json) -> Read<Probe> {
    let text = to_yaml(probe);
    Probe::read(&Field::root(&text, &manifest::parse(&text).documents[0]))
}

/// The objects that a person manages: whether each exists, and the fields of it that have changed.
fn of_objects<'a>(old: &'a Store, new: &'a Store) -> impl Iterator<Item = Candidate> + 'a {
    let is_a_persons =
        |object: &&Object| object.controller().is_none() && !BOOKKEEPING.contains(&object.kind());
    let gone = old.everything().filter(|object| new.get(object.key()).is_none());
    new.everything().chain(gone).filter(is_a_persons).flat_map(|object| {
        let key = object.key();
        match old.get(key).zip(new.get(key)) {
            Some((old, new)) => changed_fields(old, new).iter().map(|path| of_field(key, path)).collect(),
            None => vec![Candidate {
                text: format!("How many `{key}` there are:"),
                probe: obj! {"count": key.arguments()},
            }],
        }
    })
}

fn of_field(key: &Key, path: &str) -> Candidate {
    let arguments = format!("{} -o {}", key.arguments(), sh::quote(&format!("jsonpath={{{path}}}")));
    Candidate { text: format!("`{}` of `{key}` is", &path[1..]), probe: obj! {"get": arguments} }
}

fn changed_fields(old: &Object, new: &Object) -> Vec<String> {
    let mut paths = Vec::new();
    for path in ["spec", "data", "metadata.labels"] {
        add_changed_leaves(old.json().at(path), new.json().at(path), &format!(".{path}"), &mut paths);
    }
    // No learner can be asked to match a time.
    paths.retain(|path| !path.ends_with("timeAdded") && !path.ends_with("restartedAt"));
    paths.truncate(MAX_FIELDS);
    paths
}

fn add_changed_leaves(old: &Json, new: &Json, path: &str, paths: &mut Vec<String>) {
    if old == new {
        return;
    }
    let removed = old.entries().iter().filter(|(key, _)| new.find(key).is_none());
    for (key, _) in new.entries().iter().chain(removed) {
        add_changed_leaves(old.get(key), new.get(key), &format!("{path}.{}", key.replace('.', r"\.")), paths);
    }
    for (index, item) in new.items().iter().enumerate() {
        add_changed_leaves(
            old.items().get(index).unwrap_or(Json::NULL),
            item,
            &format!("{path}[{index}]"),
            paths,
        );
    }
    if ![old, new].iter().any(|value| matches!(value, Json::Map(_) | Json::List(_))) {
        paths.push(path.to_owned());
    }
}

/// Pods are counted by their labels, since a learner may pick another pod than the author did.
fn of_pod_labels(old: &Store, new: &Store) -> impl Iterator<Item = Candidate> {
    let is_generated = |key: &str| key.ends_with("-hash") || key.contains('/') || key.ends_with("-uid");
    let mut selectors = Vec::new();
    for (key, value) in new.all(kind::POD).chain(old.all(kind::POD)).flat_map(|pod| pod.labels().entries()) {
        let selector = format!("{key}={}", value.str());
        if !is_generated(key) && selectors.len() < MAX_GOALS * 4 && !selectors.contains(&selector) {
            selectors.push(selector);
        }
    }
    selectors.into_iter().map(|selector| Candidate {
        text: format!("Pods with `{selector}`:"),
        probe: obj! {"pods": selector},
    })
}
