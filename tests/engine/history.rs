use super::{back, pods, run, saved, step};
use crate::{
    api::{Key, kind},
    playground::{Save, Session, Switch},
    runtime::{Entry, Phase, What},
};

/// The chain of causes: each command, and each reconcile's verdict.
fn why(session: &mut Session, key: &Key) -> Vec<String> {
    let link = |entry: &std::rc::Rc<Entry>| match &entry.what {
        What::Command(command) => command.to_string(),
        What::Pass(pass) => pass.verdict.id().to_owned(),
    };
    session.recording.ask_why(key);
    session.recording.causes().unwrap().entries.iter().map(link).collect()
}

fn after_a_rollout_and_a_rewind() -> Session {
    let mut session = Session::empty();
    run(
        &mut session,
        "kubectl apply -f deployment.yaml; sim settle; kubectl set image deployment/shop '*=shop:v2'",
    );
    let moment = session.cluster().moment();
    run(
        &mut session,
        "sim settle; kubectl label deployment shop later=yes; sim node kill node-1; sim run 2m",
    );
    session.seek(moment);
    session
}

fn after_deleting_a_pod() -> Session {
    let mut session = Session::first_screen();
    run(&mut session, "kubectl delete $(kubectl get pods -o name | head -1) --wait=false");
    session
}

#[test]
fn five_steps_observe_diff_act_schedule_and_come_to_rest() {
    let mut session = after_deleting_a_pod();
    for phase in [Phase::Observe, Phase::Diff, Phase::Act] {
        step(&mut session);
        assert_eq!(session.recording.current_pass().map(|pass| pass.phase), Some(phase));
    }
    for (helper, is_last) in [("default-scheduler", false), ("kubelet", true)] {
        step(&mut session);
        assert!(session.recording.meanwhile().iter().any(|pass| pass.controller == helper));
        assert_eq!(session.recording.is_at_rest(), is_last);
    }
}

#[test]
fn back_and_step_retrace_the_same_states() {
    let mut session = after_deleting_a_pod();
    let states: Vec<String> = (0..4).map(|_| (saved(&session), step(&mut session)).0).collect();
    for state in states.iter().rev() {
        back(&mut session);
        assert!(saved(&session) == *state);
    }
    for state in &states[1..] {
        step(&mut session);
        assert!(saved(&session) == *state);
    }
}

#[test]
fn acting_in_the_past_starts_a_new_future_and_looking_does_not() {
    let mut session = after_deleting_a_pod();
    run(&mut session, "sim settle");
    session.seek(0);
    run(&mut session, "kubectl get pods");
    assert!(session.recording.is_in_the_past());
    run(&mut session, "kubectl scale rc web --replicas=1");
    assert_eq!(
        session.recording.history().marks().map(|(_, command)| command).next_back(),
        Some("kubectl scale rc web --replicas=1")
    );
    assert!(
        !session.recording.is_in_the_past()
            && session.recording.history().marks().all(|(_, command)| !command.contains("delete"))
    );
}

#[test]
fn a_replacement_is_traced_back_to_the_killed_node() {
    let mut session = Session::first_screen();
    run(&mut session, "sim node kill node-2; sim run 7m");
    let newest = pods(&session).into_iter().max_by_key(|pod| pod.created()).unwrap();
    let chain = why(&mut session, newest.key());
    assert_eq!(
        chain,
        [
            "sim node kill node-2",
            "node.lost",
            "node.taints-differ",
            "evict.tolerates",
            "evict.time-up",
            "set.too-few"
        ]
    );
}

#[test]
fn history_and_the_cluster_stay_bounded_however_long_it_plays() {
    let mut session = Session::empty();
    run(&mut session, "kubectl apply -f cronjob.yaml; kubectl run bad --image=web:crash; sim run 30h");
    let size = |session: &Session| {
        (
            saved(session).len() as f64,
            (session.recording.history().end() - session.recording.history().start()) as f64,
        )
    };
    let before = size(&session);
    run(&mut session, "sim run 30h");
    let after = size(&session);
    assert!(after.0 < before.0 * 1.05 && after.1 < before.1 * 1.05, "{before:?} {after:?}");
}

#[test]
fn a_command_that_only_waits_watches_the_recorded_future_and_keeps_it() {
    for (command, printed) in [
        ("kubectl rollout status deployment/shop", "successfully rolled out"),
        ("kubectl wait deployment/shop --for=jsonpath={.metadata.labels.later}=yes", "condition met"),
        (
            "kubectl wait node/node-1 --for=delete --timeout=20s",
            "timed out waiting for the condition on nodes/node-1",
        ),
        ("sim step 5", "act:"),
        ("sim settle", ""),
    ] {
        let mut session = after_a_rollout_and_a_rewind();
        let latest = Save::of(session.recording.latest_cluster()).write(5);
        let said = run(&mut session, command);
        assert!(said.contains(printed) && !session.terminal.is_running(), "{command}: {said}");
        assert!(
            session.recording.is_in_the_past() && session.recording.possible_switch().is_none(),
            "{command}"
        );
        assert!(Save::of(session.recording.latest_cluster()).write(5) == latest, "{command}");
    }
}

#[test]
fn a_command_that_replaces_the_future_says_so_and_can_be_undone_and_redone() {
    for command in ["kubectl scale deployment shop --replicas=1", "sim run 1m", "kubectl drain node-2"] {
        let mut session = after_a_rollout_and_a_rewind();
        let latest = |session: &Session| Save::of(session.recording.latest_cluster()).write(5);
        let first = latest(&session);
        assert!(run(&mut session, command).contains("Undo or the menu brings it back"), "{command}");
        let second = latest(&session);
        assert!(first != second && session.recording.possible_switch() == Some(Switch::Undo));
        session.switch_branch();
        assert!(latest(&session) == first && session.recording.possible_switch() == Some(Switch::Redo));
        session.switch_branch();
        assert!(latest(&session) == second);
        run(&mut session, "kubectl label node node-3 a=b");
        assert_eq!(session.recording.possible_switch(), Some(Switch::Restore));
    }
}

#[test]
fn a_step_skips_a_wait_that_play_counted_down_and_play_counts_it_down_again() {
    for seconds_played in [10, 70] {
        let mut session = Session::first_screen();
        run(&mut session, "sim node kill node-1");
        let (killed, noticed_at) = (session.cluster().moment(), session.recording.wait().unwrap().at);
        for _ in 0..seconds_played {
            session.let_pass(1000);
            session.finish();
        }
        session.seek(killed);
        let start = session.cluster().now();
        session.let_pass(1000);
        assert_eq!(session.cluster().now(), start + 1000);
        step(&mut session);
        assert!(session.cluster().now() >= noticed_at && session.recording.possible_switch().is_none());
    }
}

#[test]
fn a_replay_follows_the_controller_that_was_followed_then_unless_another_is_chosen() {
    let mut session = after_deleting_a_pod();
    let start = session.cluster().moment();
    (0..4).for_each(|_| step(&mut session));
    run(&mut session, "kubectl apply -f deployment.yaml; sim settle");
    assert_eq!(*session.recording.followed(), "deployment-controller");
    session.seek(start);
    step(&mut session);
    assert_eq!(
        (&**session.recording.followed(), session.recording.current_pass().unwrap().phase),
        ("replication-controller", Phase::Observe)
    );
    session.recording.follow(&"default-scheduler".into(), None);
    back(&mut session);
    step(&mut session);
    assert_eq!(session.recording.current_pass().unwrap().controller, "default-scheduler");
}

#[test]
fn why_names_the_command_that_removed_a_pod_however_it_chose_the_pod() {
    for command in [
        "kubectl delete pods -l app=web --wait=false",
        "kubectl delete pods --all --wait=false",
        "kubectl drain node-1",
    ] {
        let mut session = Session::first_screen();
        let pod = session.cluster().store().pods_on("node-1").next().unwrap();
        run(&mut session, &format!("sim node kill node-1; {command}"));
        assert_eq!(why(&mut session, pod.key()), [command]);
    }
}

#[test]
fn why_drops_an_answer_whose_future_is_replaced_and_says_when_one_is_cut_short() {
    let mut session = after_deleting_a_pod();
    run(&mut session, "sim run 5s");
    let newest = pods(&session).into_iter().max_by_key(|pod| pod.created()).unwrap();
    why(&mut session, newest.key());
    assert!(!session.recording.causes().unwrap().is_cut_short());

    let mut shortened = Session::open(Save::read(&session.save().write(3)).unwrap());
    why(&mut shortened, newest.key());
    assert!(shortened.recording.causes().unwrap().is_cut_short());

    session.seek(0);
    assert!(session.recording.causes().is_some());
    run(&mut session, "kubectl scale rc web --replicas=1");
    assert!(session.recording.causes().is_none());
}

#[test]
fn work_is_credited_to_the_controller_that_does_it() {
    let mut session = Session::empty();
    run(
        &mut session,
        r#"kubectl create namespace team; kubectl delete service kubernetes; kubectl apply -f job.yaml
        kubectl patch -f job.yaml -p '{"spec":{"ttlSecondsAfterFinished":10}}'; sim run 5m"#,
    );
    let doer = |is_it: &dyn Fn(&Entry) -> bool| {
        let mut entries = session.cluster().trace().newest_first();
        entries.find(|entry| is_it(entry)).and_then(|entry| entry.pass()).unwrap().controller.to_string()
    };
    assert_eq!(
        doer(&|entry| entry.created.iter().any(|key| key.kind == kind::CONFIG_MAP)),
        "root-ca-cert-publisher"
    );
    assert_eq!(
        doer(&|entry| entry.created.iter().any(|key| key.kind == kind::SERVICE)),
        "kubernetes-service-controller"
    );
    assert_eq!(
        doer(&|entry| entry.deleted.iter().any(|key| key.kind == kind::JOB)),
        "ttl-after-finished-controller"
    );
}

#[test]
fn why_leads_from_a_pod_to_the_one_look_of_the_autoscaler_that_asked_for_it() {
    let mut session = Session::empty();
    run(&mut session, "kubectl apply -f autoscaler.yaml; sim run 5m; sim load shop 30; sim run 20s");
    let newest = pods(&session).into_iter().max_by_key(|pod| pod.created()).unwrap();
    let chain = why(&mut session, newest.key());
    assert_eq!((chain.len(), &*chain[1], &*chain[3]), (4, "hpa.up", "set.too-few"), "{chain:?}");
}
