use super::{FIRST_POD, ROLLOUT, after, after_deleting_a_pod, caption, step_until};
use crate::{
    playground::Session,
    scene::{Scene, Viewer},
    tests::step,
};

#[test]
fn a_deletion_is_told_phase_by_phase() {
    let mut session = after_deleting_a_pod();
    assert!(caption(&session).ends_with("was deleted. The news is waiting for the controller."));
    for said in [
        "It counts the pods whose labels match: 2. A Terminating pod does not count.",
        "It wants 3 and counted 2, so 1 is missing.",
        "It asks the API server for 1 new pod. Where that runs is not its job.",
        "The scheduler, another loop, picks node-1.",
        "It looks again: 3 = 3. Nothing to do.",
    ] {
        step(&mut session);
        assert_eq!(caption(&session), said);
    }
}

#[test]
fn five_new_pods_are_told_as_five() {
    let mut session = after("kubectl scale rc web --replicas=8");
    assert!(caption(&session).starts_with("The dial now says 8."));
    (0..3).for_each(|_| step(&mut session));
    assert!(caption(&session).starts_with("It asks the API server for 5 new pods."));
}

#[test]
fn a_cluster_that_is_not_well_says_why_although_the_count_is_right() {
    for (commands, said) in [
        (
            "sim node kill node-2; sim run 5s",
            "node-2 is cut off, but nobody knows yet. The controller still counts 3.",
        ),
        (
            "sim unhealthy web-d7df5; sim run 5s",
            "web-d7df5 is unhealthy. It has no probe, so its kubelet cannot tell.",
        ),
        (
            "sim node kill node-2 --power; sim run 5s",
            "node-2 is off, but nobody knows yet. The controller still counts 3.",
        ),
        (
            "sim node kill node-2; sim run 2m",
            "node-2 is NotReady. Its pods still count until they are evicted.",
        ),
        ("sim node kill node-2; sim run 7m", "Only the kubelet of node-2 can confirm"),
        ("sim node kill node-1 node-2 node-3; sim run 10m", "Every node is silent, so no pod is evicted."),
        (
            "kubectl cordon node-1 node-2 node-3; kubectl scale rc web --replicas=5; sim settle",
            "No node fits 2 pods.",
        ),
        (
            "kubectl delete rc web --cascade=orphan --wait=false",
            "still owns its pods. The garbage collector has yet",
        ),
        ("kubectl delete rc web --wait=false", "what it owned is still there."),
        ("sim controller pause replication-controller", "replication-controller is switched off."),
        (
            &format!("sim watch-delay 30s; kubectl delete {FIRST_POD} --wait=false; sim run 5s"),
            "has not reached",
        ),
        (
            "kubectl create quota few --hard=pods=3; sim settle; kubectl scale rc web --replicas=4; sim run 9s",
            "refuses",
        ),
    ] {
        let caption = caption(&after(commands));
        assert!(caption.contains(said), "after {commands}: {caption}");
    }
}

#[test]
fn an_eviction_is_a_step_of_its_own() {
    let mut session = after("sim node kill node-2; sim run 2m");
    step(&mut session);
    assert!(caption(&session).starts_with("The eviction controller, another loop, steps in. Evicted web-"));
}

#[test]
fn a_broken_rollout_names_the_pod_that_holds_it_up_and_then_its_failure() {
    let mut session =
        after(&format!("{ROLLOUT}; kubectl set image deployment/shop shop=shop:missing; sim run 1m"));
    assert!(
        caption(&session).ends_with("is in ImagePullBackOff. The controller waits for it."),
        "{}",
        caption(&session)
    );
    session.run_to_end("sim run 11m");
    assert!(caption(&session).starts_with("The rollout has failed"));
}

#[test]
fn a_loop_at_rest_does_not_pass_off_an_old_sight_as_news() {
    let mut session = after("kubectl scale rc web --replicas=4; sim settle; sim run 1m");
    session.recording.follow(&"kubelet".into(), None);
    assert!(caption(&session).starts_with("The controller sleeps."));

    let wiring = "kubectl apply -f tracker-crd.yaml; kubectl apply -f tracker.yaml; sim operator load tracker.rhai --for=Tracker --owns=Pod";
    let session = after(&format!("{wiring}; sim settle; kubectl delete pod gps-pod --wait=false"));
    assert!(caption(&session).contains("no watch lets the event through"), "{}", caption(&session));
}

#[test]
fn every_controller_has_words_for_every_step() {
    let busy =
        format!("{ROLLOUT}; kubectl apply -f statefulset.yaml -f daemonset.yaml -f job.yaml -f cronjob.yaml");
    let busy = format!("{busy}; kubectl expose deployment shop --port=80; sim node kill node-3");
    let names: Vec<_> = after(&busy).cluster().listed_workers().map(|worker| worker.name.clone()).collect();
    for name in names {
        let mut session = after(&busy);
        session.recording.follow(&name, None);
        for _ in 0..20 {
            step(&mut session);
            let scene = super::scene(&session);
            let circuit = &scene.circuit;
            let all = scene.caption.lead.iter().chain(&circuit.observed.fact).chain([&circuit.face.words]);
            assert!(!scene.caption.lead.is_empty(), "{name}");
            for message in all {
                assert!(crate::explain::Catalogue::knows(message.id()), "{name}: {message:?}");
            }
        }
    }
}

#[test]
fn the_tour_invites_asks_and_reveals_and_keeps_quiet_off_its_path() {
    let tour =
        |session: &Session| Scene::of(session, &Viewer { is_welcome: true, ..Viewer::default() }).caption;
    assert!(tour(&Session::first_screen()).invites_deletion);
    assert!(!tour(&after("kubectl scale rc web --replicas=700; sim settle")).invites_deletion);

    let mut session = after_deleting_a_pod();
    step_until(&mut session, |session| tour(session).question.is_some());
    let question = tour(&session).question.clone().unwrap();
    session.run_to_end(&format!("{}; sim settle", question.command));
    assert_eq!(tour(&session).lead[0].english(), "There are 4.");
}

#[test]
fn a_deployment_that_reads_an_outdated_status_is_said_to() {
    let mut session = after(ROLLOUT);
    step_until(&mut session, |session| caption(session).contains("status lags"));
    assert!(caption(&session).starts_with("6 pods are available."));
    assert!(caption(&session).ends_with("by now 5 are available."));
    assert_eq!(super::board(&session).headings[0].owners[0].dial, Some((5, 6)));

    step(&mut session);
    assert_eq!(super::scene(&session).circuit.face.sum.as_ref().unwrap().english(), "6 reported");
}
