//! Seeded mutation fuzzing of every parser that the project wrote. Whatever is accepted is then used.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

use super::{files_under, finish, read, run, seeds};
use crate::{
    api::{
        Json, Selector,
        cron::{Schedule, time_zone},
        jsonpath::Template,
        quantity,
    },
    lesson::{
        Attempt, Lesson, Move, commonmark,
        homework::{AnswerKey, Submission},
    },
    playground::{EXAMPLES, Input, Save, Session, link},
    shell::complete,
};

const PIECES: [&str; 44] = [
    "",
    " ",
    "\n",
    "\t",
    "-",
    "--",
    ":",
    ": ",
    ",",
    "=",
    "!",
    "\"",
    "'",
    "\\",
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    "$",
    "$(",
    "*",
    "&a",
    "*a",
    "|",
    "<<",
    "..",
    "/",
    "#",
    "---\n",
    "é",
    "：",
    "\u{a0}",
    "𝒳",
    "null",
    "0",
    "-1",
    "2147483647",
    "9223372036854775807",
    "-9223372036854775808",
    "1e999",
    "99999999999999h",
    "100%",
];

fn mutate(rng: &mut Rng, sample: &str) -> String {
    let mut chars: Vec<char> = sample.chars().collect();
    for _ in 0..rng.usize(1..4) {
        let mut start = rng.usize(..=chars.len());
        let mut end = (start + rng.usize(..8)).min(chars.len());
        let piece: Vec<char> = match rng.u8(..4) {
            0 => chars.iter().skip(rng.usize(..=chars.len())).take(rng.usize(..40)).copied().collect(),
            // A whole number gives way to an extreme one, which keeps the syntax valid.
            1 | 2 if chars[start..].iter().any(char::is_ascii_digit) => {
                start += chars[start..].iter().position(char::is_ascii_digit).unwrap();
                end = start + chars[start..].iter().take_while(|c| c.is_ascii_digit()).count();
                PIECES[rng.usize(36..41)].chars().collect()
            }
            _ => PIECES[rng.usize(..PIECES.len())].chars().collect(),
        };
        chars.splice(start..end, piece);
    }
    chars.into_iter().collect()
}

/// The samples themselves run first, so an input that once failed is kept as one of them.
fn fuzz(samples: &[String], rounds: u64, target: &dyn Fn(&str)) {
    let mutated = seeds(rounds).map(Rng::with_seed).map(|mut rng| {
        let sample = &samples[rng.usize(..samples.len())];
        mutate(&mut rng, sample)
    });
    for input in samples.iter().cloned().chain(mutated) {
        let outcome = catch_unwind(AssertUnwindSafe(|| target(&input)));
        assert!(outcome.is_ok(), "it panicked on: {input:.3000}");
    }
}

fn owned(samples: &[&str]) -> Vec<String> {
    samples.iter().map(|sample| sample.to_string()).collect()
}

/// As the page does it: for a while, and no longer.
fn exercise(session: &mut Session, commands: &str) {
    session.submit(commands);
    session.player.hurry();
    let mut ticks = 0..300;
    session.pump(&mut || ticks.next().is_some());
    session.interrupt();
}

/// Whatever was accepted has to open again.
fn reopen(session: &Session) {
    if session.revision().work > 1 {
        Save::read(&session.save_personal().write(20)).unwrap();
    }
}

#[test]
fn command_lines_never_panic() {
    let table = read("assets/kubectl/commands.txt");
    let mut samples: Vec<String> =
        table.lines().skip(1).map(|row| format!("kubectl {}", row.rsplit('|').next().unwrap())).collect();
    samples.extend(owned(&[
        "A=$(k get po -o name | head -n 1); kubectl delete \"${A}\" --grace-period=1 --timeout=5s && echo 'x' > a.yaml",
        "cat <<EOF | sed s/a/b/g | grep -A 1 -i b | tail -2\nabc\nEOF",
        "kubectl get pods --sort-by=.metadata.name -o custom-columns=A:.spec.containers[0].name --field-selector=status.phase!=Running",
        "sim run 90s; sim watch-delay 2s; sim step 3; sleep 1; sim node kill node-1",
        "sim operator load tracker.rhai --for=rc --watches=pod:map",
    ]));
    let mut base = Session::first_screen();
    run(&mut base, "kubectl apply -f deployment.yaml; sim settle");
    fuzz(&samples, 3000, &|line| {
        let mut session = Session::open(base.save());
        complete(line, session.cluster(), &[]);
        exercise(&mut session, line);
        reopen(&session);
    });
}

#[test]
fn scripts_in_containers_never_panic_and_can_be_saved_midway() {
    let scenario = read("tests/conformance/scenarios/pods/shell-syntax.sh");
    let scripts = scenario.split("SCRIPTS").nth(1).unwrap().lines().skip(1);
    let mut base = Session::first_screen();
    run(&mut base, "kubectl expose rc web --port=80");
    let network = [
        "wget -qO- -T 1 web:80/a?b; curl -si -w %{http_code} 10.244.1.9; nslookup web.default; nc -z web 80",
    ];
    fuzz(&scripts.chain(network).map(str::to_owned).collect::<Vec<_>>(), 1500, &|script| {
        let mut session = Session::open(base.save());
        exercise(
            &mut session,
            &format!("kubectl run box --image=busybox -- sh -c {}; sim run 2s", crate::sh::quote(script)),
        );
        super::scene::draw(&session);
        reopen(&session);
    });
}

#[test]
fn selectors_paths_schedules_and_quantities_never_panic() {
    let pod = super::pods(&Session::first_screen())[0].json().clone();
    type Accepts<'a> = &'a dyn Fn(&str) -> bool;
    let parsers: [(&[&str], Accepts); 4] = [
        (&["app in (web, db),tier!=1,!gone,size>3"], &|text| {
            Selector::parse(text)
                .map(|selector| (selector.matches(pod.at("metadata.labels")), selector.to_string()))
                .is_ok()
        }),
        (
            &[
                r#"{range .spec.containers[*]}{.name}{"\n"}{end}{..name}{.spec.tolerations[0:2].key}{.spec.volumes[-1]}"#,
                r#"{.status.conditions[?(@.type=="Ready")].status}{$.spec.tolerations[*]['key', 'effect']}"#,
            ],
            &|text| {
                Template::parse(text)
                    .is_ok_and(|template| template.render(&pod).is_ok_and(|out| !out.is_empty()))
            },
        ),
        (&["*/15 0-6,22 1 JAN-3 MON", "@every 90s"], &|text| {
            let zone = time_zone("Australia/Lord_Howe").unwrap();
            Schedule::parse(text).is_ok_and(|schedule| schedule.in_zone(zone).next(0).is_some())
        }),
        (&["1.5Gi", "12e3"], &|text| {
            quantity::canonical(text).is_some() & (quantity::milli(&Json::from(text)) > 0)
        }),
    ];
    for (samples, accepts) in parsers {
        // Mutations of a sample that is refused at its first word would never reach the rest of the parser.
        assert!(samples.iter().all(|sample| accepts(sample)), "{samples:?}");
        fuzz(&owned(samples), 6000, &|text| _ = accepts(text));
    }
}

#[test]
fn manifests_and_their_mends_never_panic() {
    let corpus = files_under("tests/manifests")
        .into_iter()
        .filter(|path| path.ends_with(".yaml"))
        .filter_map(|path| std::fs::read_to_string(path).ok());
    let examples =
        EXAMPLES.iter().filter(|(name, _)| name.ends_with(".yaml")).map(|(_, text)| text.to_string());
    let mut base = Session::empty();
    run(&mut base, "kubectl apply -f room-crd.yaml -f mysql-crd.yaml");
    fuzz(&corpus.chain(examples).collect::<Vec<_>>(), 2500, &|text| {
        let mut session = Session::open(base.save());
        session.workspace.add("a.yaml", text.into());
        exercise(
            &mut session,
            "kubectl apply -f a.yaml; sim step 60; kubectl get -f a.yaml -o wide; kubectl describe -f a.yaml",
        );
        session.review();
        reopen(&session);
    });
}

#[test]
fn saves_and_links_never_panic() {
    let whole = read("tests/formats/save-1.json");
    let endless_grace = whole
        .replace("\"deletionGracePeriodSeconds\":30", "\"deletionGracePeriodSeconds\":9223372036854775807");
    let ancient_machine = whole.replace("\"upSince\":0", "\"upSince\":-9223372036854775808");
    assert!(Save::read(&endless_grace).is_err() && Save::read(&ancient_machine).is_err());
    fuzz(&[whole, read("tests/formats/save-1-containers.json")], 1500, &|text| {
        if let Ok(save) = Save::read(text) {
            let mut session = Session::open(save);
            super::scene::draw(&session);
            exercise(
                &mut session,
                "kubectl get all,nodes; kubectl describe nodes; sim node add node-9; kubectl scale rc web --replicas=4; sim run 10m",
            );
        }
    });
    let whole = link::unpack(read("tests/formats/link-1.txt").trim(), link::MAX_LINK_BYTES).unwrap();
    fuzz(&[read("tests/formats/link-1.txt").trim().to_owned()], 1000, &|packed| {
        assert!(link::unpack(packed, link::MAX_LINK_BYTES).ok().is_none_or(|text| text == whole));
    });
}

#[test]
fn lessons_never_panic() {
    fuzz(&[read("tests/formats/lesson-1.yaml"), read("assets/lessons/labels-decide.yaml")], 600, &|text| {
        commonmark::parse(text);
        if let Ok(lesson) = Lesson::parse(text) {
            let (mut attempt, mut session) = Attempt::begin(lesson.into(), 0);
            for what in
                [Move::Predict(0), Move::Hint, Move::ShowMe, Input::Step.into(), Move::Next, Move::Reset]
            {
                attempt.perform(&mut session, &what);
                let mut turns = 0..5000;
                attempt.pump(&mut session, &mut || turns.next().is_some());
                attempt.verdict();
            }
        }
    });
}

#[test]
fn submissions_never_panic() {
    let key = AnswerKey::new(Lesson::parse(&read("tests/formats/lesson-1-homework.yaml")).unwrap().into());
    fuzz(&[read("tests/formats/submission-1.json")], 200, &|text| {
        if let Ok(submission) = Submission::read(text) {
            finish(key.grade(&submission.into())).ok();
        }
    });
}
