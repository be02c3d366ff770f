//! `sim operator test` passes sound reconcilers, and names what is wrong with faulty ones.

use super::{read, run, saved, step};
use crate::playground::Session;

const PRELUDE: &str = r#"
fn child(t) {
    let m = #{apiVersion: "v1", kind: "ConfigMap"};
    m.metadata = #{name: t.metadata.name, namespace: t.metadata.namespace, labels: #{of: t.metadata.name}};
    m.set_controller_reference(t);
    m
}
fn nameless(t) { let m = child(t); m.metadata.generateName = "x-"; m.metadata.name = (); m }
fn reconcile(req) {
    let t = get("Tracker", req.name);
    if t == () { return; }
    let have = list("ConfigMap", #{of: req.name});
"#;

fn with_operator(body: &str, wiring: &str) -> Session {
    let mut session = Session::empty();
    session.workspace.write("own.rhai", format!("{PRELUDE}{body}\n}}").into());
    run(&mut session, "kubectl apply -f tracker-crd.yaml; kubectl apply -f tracker.yaml");
    let printed = run(&mut session, &format!("sim operator load own.rhai {wiring}; sim run 1s"));
    assert!(printed.contains("started"), "{printed}");
    session
}

#[test]
fn the_examples_pass_and_the_cluster_is_left_as_it_was() {
    for name in ["mysql", "tracker", "site", "certificate"] {
        let (mut session, file) = (Session::empty(), format!("{name}.rhai"));
        session.open_file(&file);
        session.finish();
        // The tracker's missing line is what its lesson is about.
        let script = read(&format!("assets/examples/{file}")).replace("// pod.set", "pod.set");
        session.workspace.write(&file, script.into());
        run(&mut session, &format!("sim operator load {file}; sim settle"));

        let before = saved(&session);
        let printed = run(&mut session, "sim operator test --runs=40");
        assert!(printed.contains("converged in all 40 runs"), "{printed}");
        assert!(saved(&session) == before && !session.recording.is_in_the_past());
    }
}

#[test]
fn other_sound_ways_pass() {
    let cases = [
        ("create_or_update(child(t), |m| { m.set_controller_reference(t); m });", "--owns=cm"),
        (
            "try { create(child(t)); } catch (e) { if e.reason != \"AlreadyExists\" { throw e; } }",
            "--owns=cm",
        ),
        ("if have.is_empty() { create(child(t)); } requeue_after(60);", ""),
        ("if have.is_empty() { create(nameless(t)); } for m in have.extract(1) { delete(m); }", "--owns=cm"),
        (
            "let m = child(t); m.metadata.name += now() / 60; create_or_update(m, |m| m); requeue_after(60);",
            "--owns=cm",
        ),
    ];
    for (body, wiring) in cases {
        let printed = run(&mut with_operator(body, wiring), "sim operator test");
        assert!(printed.contains("converged in all 24 runs"), "{body}: {printed}");
    }
}

#[test]
fn each_sort_of_fault_is_found_and_named() {
    let cases = [
        (
            "if have.is_empty() { create(child(t)); }",
            "",
            "did not converge. Its children of kind configmap came to 0",
        ),
        (
            "if t.status == () { create_or_update(child(t), |m| m); patch_status(t, #{status: #{pod: \"made\"}}); }",
            "--owns=cm",
            "did not converge. Its children of kind configmap came to 0",
        ),
        (
            "t.status = #{pod: \"a\"}; try { update_status(t); } catch {}",
            "--generation-changed",
            "did not converge. It was at rest with work left",
        ),
        (
            "if t.add_finalizer(\"example.com/x\") { update(t); }",
            "",
            "did not converge. tracker/gps was still there",
        ),
        (
            "if have.is_empty() { create(nameless(t)); }",
            "--owns=cm",
            "leaked. Its children of kind configmap came to",
        ),
        (
            "let m = child(t); m.metadata.ownerReferences = (); if have.is_empty() { create(m); }",
            "",
            "leaked. configmap/gps was left behind",
        ),
        ("create(nameless(t));", "", "never rested. It writes in every pass"),
        ("t.status = #{pod: `${now()}`}; update_status(t);", "", "never rested. It writes in every pass"),
        (
            "t.status = #{pod: `${now()}`}; update_status(t); requeue_after(2);",
            "",
            "never rested. It goes on writing",
        ),
        ("t.spec.image += \"x\"; update(t);", "", "never rested. It goes on writing"),
        (
            "create(child(t));",
            "--owns=cm",
            "never rested. It was still failing after three minutes.\nLine 13: AlreadyExists",
        ),
    ];
    for (body, wiring, finding) in cases {
        let printed = run(&mut with_operator(body, wiring), "sim operator test own; echo $?");
        assert!(printed.contains(finding) && printed.ends_with("1\n"), "{body}: {printed}");
    }
}

#[test]
fn the_failing_run_lies_ahead_on_the_timeline_until_the_script_is_mended() {
    let mut session = with_operator("if have.is_empty() { create(nameless(t)); }", "--owns=cm");
    let (moment, children) = (session.cluster().moment(), "kubectl get cm -l of -o name");
    run(&mut session, "sim operator test");
    assert_eq!((session.cluster().moment(), session.ask(children).lines().count()), (moment, 1));

    while session.recording.is_in_the_past() {
        step(&mut session);
    }
    assert!(session.ask(children).lines().count() > 1);
    assert!(session.recording.ending_on_show().unwrap().starts_with("own-operator leaked."));

    // What the faulty script has left is not held against the mended one.
    let printed =
        run(&mut session, "sed -i 's/create(nameless/create(child/' own.rhai; sim operator test --runs=1");
    assert!(printed.contains("own.rhai has changed since it was loaded"));
    run(&mut session, "sim operator load own.rhai");
    assert!(run(&mut session, "sim operator test").contains("converged"));
}

#[test]
fn it_says_why_it_cannot_test() {
    let cases = [
        ("sim operator test other", "other-operator is not loaded"),
        ("sim operator test --runs=0", "from 1 to 500"),
        ("sim controller pause garbage-collector; sim operator test", "resume it before the test"),
        ("sim node kill node-1; sim operator test", "revive it before the test"),
        ("sim operator test --seed", "takes a name, and --runs=N"),
        ("kubectl delete tracker gps; sim operator test", "there is no Tracker"),
        ("sim operator remove own; sim operator test", "no operator is loaded"),
        ("kubectl create deployment a --image=a --replicas=3000; sim operator test", "too much goes on"),
    ];
    for (commands, why) in cases {
        let printed = run(&mut with_operator("", ""), commands);
        assert!(printed.contains(why), "{commands}: {printed}");
    }
}
