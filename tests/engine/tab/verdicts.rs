//! What a learner is told after the detours that learners really take.

use super::{Visit, visit};
use crate::{
    lesson::{Difference, Move, Outcome, Verdict},
    playground::Input,
    tests::read,
};

fn at(lesson: &str, part: usize) -> Visit {
    let mut visit = visit(&format!("lesson={lesson}&part={part}"));
    visit.make(Move::Predict(0));
    visit
}

fn difference(visit: &Visit) -> Difference {
    match visit.attempt().verdict() {
        Some(Verdict::Otherwise(difference)) => difference,
        other => panic!("{other:?}"),
    }
}

fn is_as_meant(visit: &Visit) -> bool {
    matches!(visit.attempt().verdict(), Some(Verdict::AsMeant { .. }))
}

const DELETE_A_POD: &str = "kubectl delete $(kubectl get pods -o name | head -1) --wait=false";

#[test]
fn deleting_a_pod_after_changing_the_template_is_named_as_the_detour() {
    let mut visit = at("template-is-a-mould", 1);
    visit.run("sed -i s/web:v1/web:v2/ web.yaml; kubectl apply -f web.yaml");
    visit.run(&format!("{DELETE_A_POD}; sim run 1h; kubectl describe pods | grep Image:"));
    let Difference { outcome, detours, .. } = difference(&visit);
    assert_eq!(outcome.as_deref(), Some("●"));
    assert!(detours.len() == 1 && detours[0].starts_with("kubectl delete pod/web-"), "{detours:?}");
    visit.make(Move::ShowMe);
    assert!(is_as_meant(&visit));
    assert_eq!(visit.attempt().mark().outcome, Outcome::Met);
}

#[test]
fn a_verdict_follows_the_cluster_after_the_goals_are_met_and_waits_for_the_controllers() {
    let mut visit = at("template-is-a-mould", 1);
    visit.make(Move::ShowMe);
    visit.run(DELETE_A_POD);
    (0..4).for_each(|_| visit.make(Input::Step));
    assert_eq!(visit.attempt().verdict(), Some(Verdict::Pending));
    visit.run("sim settle");
    assert_eq!(difference(&visit.reload()).outcome.as_deref(), Some("●"));
}

#[test]
fn switching_off_another_node_does_not_meet_the_goal() {
    let mut visit = at("statefulset-and-daemonset", 3);
    visit.run("sim node kill $(kubectl get pod db-1 -o jsonpath={.spec.nodeName}) --power; sim run 7m");
    assert_eq!(visit.attempt().verdict(), None);
    visit.run("sim node kill $(kubectl get pod db-0 -o jsonpath={.spec.nodeName}) --power; sim run 7m");
    assert!(is_as_meant(&visit));
}

#[test]
fn deleting_every_pod_gives_a_reading_that_no_choice_has() {
    let mut visit = at("be-the-controller", 2);
    visit.run("kubectl delete pods --all; sim run 8h");
    assert_eq!(difference(&visit).outcome.as_deref(), Some("0"));
}

#[test]
fn a_mistyped_image_leaves_a_third_replica_set() {
    let mut visit = at("deployment", 2);
    visit.run("kubectl set image deployment/shop shop=shop:v22; sim settle");
    visit.run("kubectl set image deployment/shop shop=shop:v2; sim settle");
    let Difference { outcome, detours, .. } = difference(&visit);
    assert_eq!(
        (outcome.as_deref(), &*detours[0], detours.len()),
        (Some("3"), "kubectl set image deployment/shop shop=shop:v22", 1)
    );
}

#[test]
fn an_explanation_is_held_back_when_its_premise_fails() {
    let mut visit = at("labels-decide", 4);
    visit.run(
        "kubectl label $(kubectl get pods -l app=api -o name | head -1) app=web --overwrite; sim settle",
    );
    let Difference { outcome, failed_premises, .. } = difference(&visit);
    assert_eq!((outcome, failed_premises), (None, vec![(0, "api:v1 api:v1".to_owned())]));
}

#[test]
fn an_explanation_takes_its_numbers_from_the_cluster() {
    let mut visit = at("thermostat", 3);
    visit.run("kubectl delete pods --all --wait=false; sim settle");
    assert_eq!(
        visit.attempt().verdict(),
        Some(Verdict::AsMeant { values: vec![("made".into(), "3".into())], until: None })
    );
}

#[test]
fn what_has_happened_stops_counting_once_the_part_is_over() {
    let mut visit = at("watch-cache-queue", 1);
    visit.run("sim run 10m");
    visit.run("kubectl scale rs api --replicas=4; sim settle");
    assert!(is_as_meant(&visit));
}

#[test]
fn a_rule_broken_for_a_moment_stays_broken_until_the_part_is_tried_again() {
    let mut visit = at("rolling-update-by-hand", 3);
    visit.run("kubectl scale rc web-v1 --replicas=0; kubectl scale rc web-v2 --replicas=3; sim settle");
    assert_eq!((visit.attempt().is_met(), visit.attempt().mark().outcome), (false, Outcome::RuleBroken));
    visit.make(Input::Seek(0));
    visit.run(
        "kubectl scale rc web-v2 --replicas=3; sim settle; kubectl scale rc web-v1 --replicas=0; sim settle",
    );
    let mut visit = visit.reload();
    assert!(!visit.attempt().is_met());
    visit.make(Move::Reset);
    visit.run(
        "kubectl scale rc web-v2 --replicas=3; sim settle; kubectl scale rc web-v1 --replicas=0; sim settle",
    );
    assert_eq!(visit.attempt().mark().outcome, Outcome::Met);
}

#[test]
fn a_request_that_fails_breaks_a_never_goal() {
    let mut visit = visit("");
    visit.open("a.yaml", &read("tests/formats/lesson-1-homework.yaml"));
    visit.make(Move::Next);
    visit.run("kubectl scale rc web --replicas=0; sim run 5s; kubectl scale rc web --replicas=2; sim run 1m");
    assert_eq!(visit.attempt().mark().outcome, Outcome::RuleBroken);
}

#[test]
fn the_next_part_goes_on_from_the_learners_cluster_only_if_it_works_from_there() {
    for (detour, is_replaced) in
        [("kubectl create configmap mine", false), ("kubectl delete rc web-v2", true)]
    {
        let mut visit = at("rolling-update-by-hand", 2);
        visit.make(Move::ShowMe);
        visit.run(detour);
        visit.make(Move::Next);
        assert_eq!(visit.attempt().start().unwrap().replaces_their_cluster, is_replaced);
        assert_eq!(visit.session().ask("kubectl get configmap mine -o name").is_empty(), is_replaced);
        visit.make(Move::ShowMe);
        assert!(is_as_meant(&visit));
    }
}

#[test]
fn the_learners_script_goes_on_into_the_next_part() {
    let mut visit = at("write-the-controller", 1);
    let script = visit.session().workspace.text("db.rhai").unwrap();
    let own = script.replace("// Your line goes here.", "let mine = new_pod(db, name); create(mine);");
    visit.make(Input::Edit { file: "db.rhai".into(), text: own.as_str().into() });
    visit.make(Input::Apply);
    visit.run("sim settle");
    visit.make(Move::Next);
    assert_eq!(visit.session().cluster().operators().next().unwrap().source, &*own);
    assert_eq!(visit.session().workspace.text("db.rhai").unwrap(), &*own);
}

#[test]
fn reset_takes_back_a_wrong_edit_of_an_example_even_after_a_reload() {
    let mut visit = at("open-the-window", 4);
    visit.make(Input::Edit { file: "rc.yaml".into(), text: "kind: Wrong".into() });
    let mut visit = visit.reload();
    visit.make(Move::ShowMe);
    assert!(is_as_meant(&visit));
    assert_eq!(visit.session().workspace.set_aside()[0].text, "kind: Wrong");
}

#[test]
fn a_state_that_the_controller_is_about_to_end_gets_no_explanation() {
    let lesson = "{lesson: 1, id: a, title: A, steps: [{setup: kubectl apply -f rc.yaml; sim settle, say: Four., why: Four stay., solution: kubectl run x --image=web, goals: [{text: Four, pods: '', is: 4}]}]}";
    for (labels, lasts) in [("app=other", true), ("app=web", false)] {
        let mut visit = visit("");
        visit.open("a.yaml", lesson);
        visit.run(&format!("kubectl run x --image=web -l {labels}"));
        assert_eq!((visit.attempt().is_met(), is_as_meant(&visit)), (true, lasts));
    }
}

#[test]
fn a_verdict_is_dated_when_only_time_has_changed_the_cluster() {
    let mut visit = at("job-and-cronjob", 3);
    visit.make(Move::ShowMe);
    while visit.session().ask("kubectl get jobs -o name").lines().count() < 4 {
        visit.make(Input::Play);
        assert!(is_as_meant(&visit));
    }
    assert!(matches!(visit.attempt().verdict(), Some(Verdict::AsMeant { until: Some(_), .. })));
    visit.run("kubectl delete cronjobs --all; sim settle");
    assert_eq!(difference(&visit).outcome.as_deref(), Some("0"));
}

#[test]
fn waiting_before_the_change_does_not_count_as_waiting_after_it() {
    let mut visit = at("a-node-dies", 3);
    visit.run("sim run 10m; sim node kill node-1 node-2 node-3 --power; sim run 1m");
    assert!(!visit.attempt().is_met());
    visit.run("sim run 9m");
    assert!(is_as_meant(&visit));
}

#[test]
fn an_operator_that_deletes_every_pod_breaks_the_rule() {
    let mut visit = at("write-the-controller", 3);
    visit.run("sed -i 's|// Act|for pod in pods { delete(pod); }|' db.rhai; sim operator load db.rhai");
    (0..30).for_each(|_| visit.make(Input::Step));
    assert_eq!(visit.attempt().mark().outcome, Outcome::RuleBroken);
}
