//! Every lesson, played with random detours, rewinds and reloads, which may come while a command is under way.

use std::rc::Rc;

use fastrand::Rng;

use super::{Visit, visit};
use crate::{
    api::{Json, kind},
    lesson::{
        self, Move, Verdict,
        homework::{AnswerKey, Submission},
    },
    playground::{Input, Session},
    tests::{finish, seeds},
};

const DETOURS: [&str; 22] = [
    "kubectl delete pod POD --wait=false",
    "kubectl delete pod POD",
    "kubectl delete pods --all --force",
    "kubectl label pod POD app=other --overwrite",
    "kubectl run extra --image=web -l app=web",
    "kubectl scale rc --all --replicas=1",
    "kubectl scale rs --all --replicas=4",
    "kubectl delete rc,rs,deployments,statefulsets,jobs,services --all",
    "kubectl delete crd --all",
    "kubectl apply -f deployment.yaml; kubectl rollout status deployment shop",
    "kubectl create quota none --hard=pods=1",
    "kubectl drain NODE --force --ignore-daemonsets",
    "kubectl config set-context --current --namespace=kube-system",
    "kubectl get pods -w",
    "sim crash POD",
    "sim node kill NODE --power",
    "sim node revive NODE",
    "sim controller pause default-scheduler",
    "sim controller pause replication-controller",
    "sim watch-delay 5s",
    "sim run 90s",
    "echo wrong > rc.yaml; clear",
];

fn detour(session: &Session, rng: &mut Rng) -> Move {
    let mut any = |kind: &str| {
        let names: Vec<&str> = session.cluster().store().all(kind).map(|object| object.name()).collect();
        rng.choice(names).unwrap_or("none").to_owned()
    };
    let (pod, node) = (any(kind::POD), any(kind::NODE));
    let history = session.recording.history();
    Move::Do(match rng.u8(..16) {
        0..5 => Input::Enter(rng.choice(DETOURS).unwrap().replace("POD", &pod).replace("NODE", &node).into()),
        5 | 6 => Input::Step,
        7 | 8 => Input::Play,
        9 => Input::back(session),
        10 => Input::Seek(rng.u64(history.start()..=history.end())),
        11 => rng.choice([Input::SwitchBranch, Input::CtrlC, Input::Close, Input::BringBack(0)]).unwrap(),
        12 => Input::Follow(rng.choice(session.cluster().workers()).unwrap().name.clone()),
        13 => {
            let Some(file) = session.workspace.current() else { return Move::Hint };
            let (right, wrong) = rng.choice([("3", "2"), (":", ""), ("app", "ap")]).unwrap();
            Input::Edit { file: file.name.clone(), text: file.text.replace(right, wrong).into() }
        }
        14 => Input::Apply,
        _ => return Move::Hint,
    })
}

/// Makes the move, and lets the engine work: to the end, or as a slow computer would before the next move.
fn make(mut visit: Visit, what: Move, rng: &mut Rng) -> Visit {
    visit.tab.work.perform(what);
    if rng.u8(..4) == 0 && !visit.tab.work.is_setting_up() {
        let mut turns = 0..rng.u32(..40);
        visit.tab.pump(&mut || turns.next().is_some());
    }
    // A download is no turn of the engine's, so a replay cannot tell when it came.
    if rng.u8(..4) > 0 || visit.tab.work.is_setting_up() || visit.tab.work.needed_asset().is_some() {
        visit.run_until_idle();
        assert_verdict_is_true(&visit);
    }
    if rng.u8(..12) == 0 { visit.reload() } else { visit }
}

/// Asks kubectl, and not the lesson's own code.
fn ask(session: &Session, probe: &Json) -> Option<String> {
    let listed = |arguments: String| session.ask(&format!("kubectl get {arguments}"));
    let pods = |selector: &str| listed(format!("pods -A -l '{selector}' --no-headers"));
    let is_active =
        |line: &&str| !["Terminating", "Completed", "Error"].iter().any(|status| line.contains(status));
    match probe.entries().iter().find(|(key, _)| ["get", "count", "pods"].contains(&&**key))? {
        (key, arguments) if *key == "get" => Some(listed(arguments.plain()).trim().to_owned()),
        (key, arguments) if *key == "count" => {
            Some(listed(arguments.plain() + " -o name").lines().count().to_string())
        }
        _ if probe.has("image") || probe.has("behind") => None,
        // A container that has just crashed is listed as Error too, though its pod is active.
        (_, selector) if pods(selector.str()).contains("Error") => None,
        (_, selector) => Some(pods(selector.str()).lines().filter(is_active).count().to_string()),
    }
}

fn assert_verdict_is_true(visit: &Visit) {
    let (attempt, session) = (visit.attempt(), visit.tab.work.session());
    let Some(verdict) = attempt.verdict().filter(|_| !session.recording.is_in_the_past()) else { return };
    let written = &attempt.lesson.document.get("steps").items()[attempt.index];
    let predicted = ask(session, written.get("predict"));
    match verdict {
        Verdict::AsMeant { until: Some(until), .. } => assert!(until <= session.cluster().now()),
        Verdict::AsMeant { .. } => {
            assert!(predicted.is_none_or(|reading| reading == written.at("predict.answer").plain()));
            for claim in written.get("goals").items().iter().chain(written.get("given").items()) {
                if let Some((reading, wanted)) =
                    ask(session, claim).zip(claim.find("is")).filter(|_| !claim.has("holds"))
                {
                    assert_eq!(reading, wanted.plain());
                }
            }
        }
        Verdict::Otherwise(difference) => {
            if let Some(reading) = predicted {
                assert_eq!(difference.outcome.unwrap_or(written.at("predict.answer").plain()), reading);
            }
        }
        Verdict::Pending => assert!(!session.recording.is_at_rest() || session.is_busy()),
    }
}

fn wander(mut visit: Visit, most: u32, rng: &mut Rng) -> Visit {
    for _ in 0..rng.u32(..=most) {
        let what = detour(visit.tab.work.session(), rng);
        visit = make(visit, what, rng);
    }
    visit
}

fn play_part(mut visit: Visit, rng: &mut Rng) -> Visit {
    let solution = Move::Do(Input::Submit(visit.attempt().step().solution.clone()));
    visit = wander(visit, 2, rng);
    visit = make(visit, Move::Predict(rng.usize(..2)), rng);
    visit = wander(visit, 5, rng);
    visit = make(visit, solution.clone(), rng);
    visit = wander(visit, 4, rng);
    if !visit.attempt().is_met() || rng.bool() {
        let rescue = if rng.bool() { vec![Move::ShowMe] } else { vec![Move::Reset, solution] };
        rescue.into_iter().for_each(|what| visit.make(what));
        assert!(matches!(visit.attempt().verdict(), Some(Verdict::AsMeant { .. })), "no rescue");
    }
    wander(visit, 5, rng)
}

/// All that a person could tell two sessions apart by.
fn outward(session: &Session) -> String {
    let objects: Vec<String> =
        session.cluster().store().everything().map(|it| it.json().to_string()).collect();
    let (cluster, files) = (session.cluster(), session.workspace.files());
    format!(
        "{} {} {}\n{files:?}\n{}",
        cluster.moment(),
        cluster.now(),
        session.recording.followed(),
        objects.join("\n")
    )
}

fn assert_replays(visit: &Visit) {
    let submission = Rc::new(Submission::read(&visit.tab.submission("Ana").unwrap()).unwrap());
    let key = AnswerKey::new(visit.attempt().lesson.clone());
    assert_eq!(finish(key.grade(&submission)).unwrap().marks, visit.attempt().marks);
    let (_, replayed) = finish(key.rerun(&submission, visit.attempt().index)).unwrap();
    assert!(outward(&replayed) == outward(visit.tab.work.session()), "the replay differs");
}

#[test]
fn reset_and_show_me_rescue_every_lesson_no_verdict_differs_from_the_cluster_and_a_submission_replays() {
    for seed in seeds(3) {
        for (number, (_, name)) in (0..).zip(lesson::course()) {
            let rng = &mut Rng::with_seed(seed * 1000 + number);
            let mut visit = visit(&format!("lesson={name}"));
            loop {
                println!("seed {seed}, {name}, part {}", visit.attempt().index + 1);
                visit = play_part(visit, rng);
                if visit.attempt().is_last_step() {
                    break;
                }
                visit = make(visit, Move::Next, rng);
            }
            crate::script::install(Some(Rc::new(crate::script::interpret)));
            assert_replays(&visit);
        }
    }
}
