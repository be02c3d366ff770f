use super::{pods, run, saved, step};
use crate::{
    playground::Session,
    runtime::{Phase, What},
};

fn after_deleting_a_pod() -> Session {
    let mut session = Session::first_screen();
    run(&mut session, "kubectl delete $(kubectl get pods -o name | head -1) --wait=false");
    session
}

#[test]
fn four_steps_observe_diff_act_and_come_to_rest() {
    let mut session = after_deleting_a_pod();
    for phase in [Phase::Observe, Phase::Diff, Phase::Act] {
        step(&mut session);
        assert_eq!(session.current_pass().map(|pass| pass.phase), Some(phase));
    }
    step(&mut session);
    let helpers: Vec<&str> = session.meanwhile().iter().map(|pass| &*pass.controller).collect();
    assert!(session.is_at_rest() && helpers.contains(&"default-scheduler") && helpers.contains(&"kubelet"));
}

#[test]
fn back_and_step_retrace_the_same_states() {
    let mut session = after_deleting_a_pod();
    let states: Vec<String> = (0..4).map(|_| (saved(&session), step(&mut session)).0).collect();
    for state in states.iter().rev() {
        session.back();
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
    assert!(session.is_in_the_past());
    run(&mut session, "kubectl scale rc web --replicas=1");
    assert_eq!(
        session.history().marks().map(|(_, command)| command).next_back(),
        Some("kubectl scale rc web --replicas=1")
    );
    assert!(
        !session.is_in_the_past()
            && session.history().marks().all(|(_, command)| !command.contains("delete"))
    );
}

#[test]
fn a_replacement_is_traced_back_to_the_killed_node() {
    let mut session = Session::first_screen();
    run(&mut session, "sim node kill node-2; sim run 7m");
    let (trace, newest) =
        (session.cluster().trace(), pods(&session).into_iter().max_by_key(|pod| pod.created()).unwrap());
    let link = |what: &What| match what {
        What::Command(command) => command.to_string(),
        What::Pass(pass) => pass.verdict.id().to_owned(),
    };
    let chain: Vec<String> = trace
        .chain(trace.latest_news_of(newest.key(), false).unwrap().moment)
        .iter()
        .map(|entry| link(&entry.what))
        .collect();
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
        (saved(session).len() as f64, (session.history().end() - session.history().start()) as f64)
    };
    let before = size(&session);
    run(&mut session, "sim run 30h");
    let after = size(&session);
    assert!(after.0 < before.0 * 1.05 && after.1 < before.1 * 1.05, "{before:?} {after:?}");
}
