//! What a script learns from its writes, and the helpers that go with them.

use super::{pods, read, run, saved, step};
use crate::{
    playground::{Save, Session},
    runtime::Phase,
};

/// Runs `body` in the first pass over the Tracker `gps`, which is `t`. Later passes do nothing.
fn loaded(body: &str) -> Session {
    let mut session = Session::empty();
    let script = format!(
        "fn reconcile(req) {{ let t = get(\"Tracker\", req.name); if now() > 0 {{ return; }}\n{body}\n}}
        fn map(name) {{ #{{apiVersion: \"v1\", kind: \"ConfigMap\", metadata: #{{name: name}}}} }}"
    );
    session.workspace.write("own.rhai", script.into());
    run(&mut session, "kubectl apply -f tracker-crd.yaml; kubectl apply -f tracker.yaml; sim settle");
    session.recording.follow(&"own-operator".into(), None);
    run(&mut session, "sim operator load own.rhai --generation-changed");
    session
}

fn told(session: &Session, phases: &[Phase]) -> String {
    let pass = session.cluster().latest_pass().unwrap();
    phases.iter().flat_map(|phase| pass.lines(*phase)).map(|line| line.english() + "\n").collect()
}

/// All that Diff and Act say of the first pass.
fn first_pass(body: &str) -> (Session, String) {
    let mut session = loaded(body);
    (0..3).for_each(|_| step(&mut session));
    let told = told(&session, &[Phase::Diff, Phase::Act]);
    (session, told)
}

#[test]
fn each_refusal_can_be_caught_by_its_reason_and_is_then_no_failure() {
    let cases = [
        ("delete(map(\"none\"))", "NotFound"),
        ("patch(map(\"none\"), #{})", "NotFound"),
        ("create(map(\"kube-root-ca.crt\"))", "AlreadyExists"),
        ("patch(t, #{metadata: #{labels: #{a: \"b\"}}}); update(t)", "Conflict"),
        ("create(map(\"No Good\"))", "Invalid"),
        ("delete(get(\"Namespace\", \"default\"))", "Forbidden"),
    ];
    for (write, reason) in cases {
        let (session, told) =
            first_pass(&format!("try {{ {write}; }} catch (e) {{ log(e.reason); create(map(\"after\")); }}"));
        assert!(told.contains(&format!("Log: {reason}\n")) && !told.contains("try again"), "{write}: {told}");
        assert_eq!(session.ask("kubectl get cm after -o name"), "configmap/after\n");
    }
}

#[test]
fn an_uncaught_refusal_ends_the_pass_and_the_writes_before_it_stand() {
    let (session, told) = first_pass("create(map(\"a\"));\ncreate(map(\"a\"));\ncreate(map(\"b\"));");
    assert!(
        told.contains("Line 3: AlreadyExists: configmaps \"a\" already exists\nIt will try again"),
        "{told}"
    );
    assert_eq!(session.ask("kubectl get cm -o name"), "configmap/a\nconfigmap/kube-root-ca.crt\n");
}

#[test]
fn a_write_returns_what_the_server_stored() {
    let body = "let m = map(()); m.metadata.generateName = \"x-\"; m = create(m);
        t.status = #{pod: m.metadata.name + m.metadata.uid}; update_status(t);";
    let (session, _) = first_pass(body);
    assert_eq!(
        session.ask("kubectl get tracker gps -o jsonpath={.status.pod}"),
        session.ask("kubectl get cm -o jsonpath={.items[1].metadata.name}{.items[1].metadata.uid}")
    );
}

#[test]
fn a_second_write_needs_the_object_that_the_first_returned() {
    for (takes_it, status) in [("", "a"), ("t = ", "b")] {
        let (session, told) = first_pass(&format!(
            "t.status = #{{pod: \"a\"}}; {takes_it}update_status(t);\nt.status.pod = \"b\"; update_status(t);"
        ));
        assert_eq!(session.ask("kubectl get tracker gps -o jsonpath={.status.pod}"), status);
        assert_eq!(
            told.contains("Line 2 changed tracker/gps, so the copy on line 3 is stale"),
            status == "a"
        );
    }
}

#[test]
fn a_change_between_diff_and_act_is_a_conflict_that_the_script_can_catch_even_after_a_reload() {
    let mut session =
        loaded("t.spec.image = \"new\"; try { update(t); } catch (e) { create(map(\"plan-b\")); }");
    (0..2).for_each(|_| step(&mut session));
    let intent = told(&session, &[Phase::Diff]);
    assert_eq!(intent, "The script asks for 1 write.\nLine 2: update tracker/gps\n");

    run(&mut session, "kubectl label tracker gps team=a");
    let mut session = Session::open(Save::read(&saved(&session)).ok().unwrap());
    assert_eq!(told(&session, &[Phase::Diff]), intent);
    step(&mut session);
    assert_eq!(
        told(&session, &[Phase::Act]),
        "The API server answered Conflict for tracker/gps, and the script went on.\nCreated configmap/plan-b.\n"
    );
}

#[test]
fn a_patch_needs_no_fresh_copy_and_unit_removes_a_field() {
    let body = r#"patch(t, #{metadata: #{labels: #{a: "1", b: "2"}}});
        patch(t, #{metadata: #{labels: #{a: ()}}});
        patch(t, [#{op: "replace", path: "/spec/image", value: "other"}]);
        patch_status(t, #{status: #{pod: "p"}});"#;
    let (session, told) = first_pass(body);
    let stored =
        session.ask("kubectl get tracker gps -o jsonpath={.metadata.labels}{.spec.image}{.status.pod}");
    assert_eq!(stored, r#"{"b":"2"}otherp"#, "{told}");
}

#[test]
fn create_or_update_creates_then_updates_then_leaves_alone() {
    let mut session = loaded("");
    let script = r#"fn reconcile(req) {
        let t = get("Tracker", req.name);
        let map = #{apiVersion: "v1", kind: "ConfigMap", metadata: #{name: "m", namespace: req.namespace}};
        create_or_update(map, |m| { m.data = #{image: t.spec.image}; m.set_controller_reference(t); m });
    }"#;
    session.workspace.write("own.rhai", script.into());
    let state = |session: &mut Session, commands: &str| {
        run(session, &format!("{commands}; sim settle"));
        session.ask("kubectl get cm m -o 'jsonpath={.data.image} {.metadata.labels.kept} {.metadata.resourceVersion}'")
    };
    assert!(state(&mut session, "sim operator load own.rhai").starts_with("tracker:v1 "));
    let updated = state(
        &mut session,
        r#"kubectl label cm m kept=too; kubectl patch tracker gps --type=merge -p '{"spec":{"image":"b"}}'"#,
    );
    assert!(updated.starts_with("b too "));
    assert_eq!(state(&mut session, "sim controller restart own"), updated);
}

#[test]
fn a_condition_keeps_its_time_until_its_status_changes() {
    let set = |status: &str, reason: &str| {
        format!("log(t.set_condition(#{{type: \"Ready\", status: \"{status}\", reason: \"{reason}\"}}));")
    };
    let since = "log(t.find_condition(\"Ready\").lastTransitionTime == \"then\");";
    let old = "t.status = #{conditions: [#{type: \"Ready\", status: \"False\", reason: \"A\", message: \"\", lastTransitionTime: \"then\"}]};";
    let (_, told) =
        first_pass(&[old, &set("False", "A"), &set("False", "B"), since, &set("True", "B"), since].concat());
    assert!(told.contains("Log: false\nLog: true\nLog: true\nLog: true\nLog: false\n"), "{told}");
}

#[test]
fn an_event_is_recorded_on_its_object_in_the_operators_name() {
    let (session, _) = first_pass("event(t, \"Warning\", \"Lost\", \"no signal\");");
    let described = session.ask("kubectl describe tracker gps");
    let last: Vec<&str> = described.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(last, ["Warning", "Lost", "0s", "own-operator", "no", "signal"]);
}

#[test]
fn a_misused_call_says_what_it_takes() {
    let cases = [
        ("patch(t, 1);", "a patch is a map"),
        ("t.set_condition(#{type: \"Ready\", status: true, reason: \"A\"});", "a condition needs"),
        ("event(t, \"Info\", \"A\", \"b\");", "event takes"),
        ("create_or_update(map(\"a\"), |m| { m.data = #{}; });", "must end with the object"),
        ("create_or_update(map(\"a\"), |m| map(\"b\"));", "cannot change the name"),
        ("loop { event(t, \"Normal\", \"A\", \"b\"); }", "20 Events"),
    ];
    for (body, explanation) in cases {
        let (_, told) = first_pass(body);
        assert!(told.starts_with("Line 2: ") && told.contains(explanation), "{body}: {told}");
    }
}

#[test]
fn an_owner_must_be_in_the_objects_namespace() {
    let own = |namespace: &str, rest: &str| {
        let body = format!("let m = map(\"a\"); m.metadata.namespace = {namespace}; {rest}");
        let (session, told) = first_pass(&body);
        (session.ask("kubectl get cm -A -o name").contains("configmap/a\n"), told)
    };
    let plain = "m.set_controller_reference(t); create(m);";
    assert!(own("\"default\"", plain).0);

    let (is_created, told) = own("\"kube-public\"", plain);
    assert!(!is_created && told.contains("cross-namespace owner references are disallowed"), "{told}");

    for strict in
        [format!("{plain} t.find_condition(\"A\");"), format!("try {{ {plain} }} catch (e) {{ log(e); }}")]
    {
        let (is_created, told) = own("()", &strict);
        assert!(!is_created && told.contains("must not have a namespace-scoped owner"), "{told}");
    }
}

#[test]
fn the_first_releases_scripts_still_work_and_are_warned_of_their_mistake() {
    for (name, wiring, count) in [("mysql", "--for=MySQL", 3), ("tracker", "--for=Tracker", 1)] {
        let mut session = Session::empty();
        let script = read(&format!("tests/scripts/{name}-1.rhai")).replace("// pod.set", "pod.set");
        session.workspace.write("old.rhai", script.into());
        session.workspace.open("old.rhai");
        run(
            &mut session,
            &format!("kubectl apply -f {name}-crd.yaml; kubectl apply -f {name}.yaml; sim settle"),
        );
        run(&mut session, &format!("sim operator load old.rhai {wiring} --owns=Pod; sim settle"));
        assert_eq!(pods(&session).iter().filter(|pod| pod.controller().is_some()).count(), count);
        assert!(session.review().hints[0].says.english().contains("a real operator would fail here"));
        assert!(run(&mut session, "sim operator test").contains("converged in all"));
    }
    let (session, told) = first_pass("delete(map(\"none\")); create(map(\"after\"));");
    assert!(told.contains("a real operator would fail here: NotFound"), "{told}");
    assert_eq!(session.ask("kubectl get cm after -o name"), "configmap/after\n");
}

#[test]
fn a_reserved_word_as_a_key_gets_a_hint() {
    let cases = [
        ("let m = #{default: 1};", "default"),
        ("let m = #{a: 1, debug: 1};", "debug"),
        ("let m = #{in: 1};", "in"),
        ("log(t.spec.default);", "default"),
        ("log(t.spec.debug);", "debug"),
        ("let new = 1;", "new"),
    ];
    for (body, word) in cases {
        let printed = super::printed_since(&loaded(body), 0);
        assert!(printed.contains(&format!("Line 2: {word} is a reserved word")), "{body}: {printed}");
    }
}

#[test]
fn a_custom_kind_with_a_built_in_name_is_the_one_that_the_operator_is_for() {
    let mut session = Session::empty();
    let script = "fn reconcile(req) { let c = get(\"CronJob\", req.name); c.status = #{pod: \"seen\"}; update_status(c); }";
    session.workspace.write("own.rhai", script.into());
    let rename = "sed s/Tracker/CronJob/";
    run(
        &mut session,
        &format!(
            "{rename} tracker-crd.yaml | sed s/trackers/cronjobs/ | kubectl apply -f -; {rename} tracker.yaml | kubectl apply -f -"
        ),
    );
    let printed = run(&mut session, "sim operator load own.rhai --for=CronJob; sim settle");
    assert!(
        printed
            .contains("taken as cronjobs.example.com. For the other kind of that name, write cronjobs.batch"),
        "{printed}"
    );
    assert_eq!(session.ask("kubectl get cronjobs.example.com gps -o jsonpath={.status.pod}"), "seen");

    let printed = run(&mut session, "sim operator load own.rhai --for=cronjobs.batch; sim operator list");
    assert!(!printed.contains("Warning") && printed.contains("For(&batchv1.CronJob{})"), "{printed}");
}

#[test]
fn no_call_panics_on_arguments_of_the_wrong_shape() {
    let values = r#"[(), 1, "", "Normal", [], [#{}], #{}, t, map(()), #{apiVersion: "v1", kind: "Pod", metadata: 1, status: ""},
        #{type: "A", status: "True", reason: "B", metadata: #{uid: 1, finalizers: 1, ownerReferences: [1]}}]"#;
    for call in [
        "create(a); update(b)",
        "update_status(a); delete(b)",
        "patch(a, b)",
        "patch_status(a, b)",
        "create_or_update(a, |it| b)",
        "event(a, \"Normal\", b, b)",
        "a.set_condition(b); a.find_condition(b)",
        "a.set_controller_reference(b)",
        "a.add_finalizer(b); a.remove_finalizer(b)",
    ] {
        let body =
            format!("let all = {values}; for a in all {{ for b in all {{ try {{ {call}; }} catch {{}} }} }}");
        let (_, told) = first_pass(&body);
        assert!(told.starts_with("The script asks for"), "{call}: {told}");
    }
}
