//! The places of the autoscaler, budgets, the scheduler and claims in the picture.

use super::{CLEAR, after, board, board_of, caption, english, scene, step_until};
use crate::{
    api::time::MINUTE,
    controllers::name,
    playground::Session,
    runtime::{Filter, Phase},
    scene::board::{
        Size,
        columns::{Head, NodeHead},
        placement::{Mark, Requested},
    },
    tests::{run, step},
};

fn heads(session: &Session, height: i32) -> Vec<NodeHead> {
    let board = board_of(session, Size { width: 580, height });
    let node = |head: &Head| if let Head::Node(node) = head { Some(node.clone()) } else { None };
    board.columns.iter().filter_map(|column| node(&column.head)).collect()
}

#[test]
fn none_of_it_is_on_the_first_screen() {
    let session = Session::first_screen();
    assert_eq!(*board(&session).shelf, Default::default());
    assert!(heads(&session, 466).iter().all(|head| head.requested.is_none() && head.marks.is_empty()));
    assert!(!scene(&session).circuit.controllers.iter().any(|controller| *controller == name::AUTOSCALER));
}

#[test]
fn the_autoscaler_turns_the_deployments_dial_and_then_counts_its_window_down() {
    let mut session =
        after(&format!("{CLEAR}; kubectl apply -f autoscaler.yaml; sim run 1m; sim load shop 30"));
    let bar = |session: &Session| board(session).shelf.autoscaler.clone().unwrap();
    step_until(&mut session, |session| bar(session).is_turning);
    let numbers = bar(&session).look.unwrap().numbers.unwrap();
    assert_eq!((numbers.pods, numbers.measured, numbers.target, numbers.desired), (2, 75, 50, 3));
    assert_eq!(scene(&session).circuit.face.scale.as_ref().unwrap().want, 3);

    session.run_to_end("sim run 1m; sim load shop 0; sim run 1m");
    let left = |session: &Session| bar(session).look.unwrap().held_for.unwrap();
    let before = left(&session);
    session.run_to_end("sim run 7s");
    assert_eq!(before - left(&session), 7000);
    assert_eq!(scene(&session).caption.wait.as_ref().unwrap().left, left(&session));
    step(&mut session);
    assert_eq!(bar(&session).replicas, Some(2));
}

#[test]
fn an_autoscaler_without_requests_says_why_it_has_no_reading() {
    let session = after("kubectl autoscale rc web --max=5; sim run 1m");
    let look = board(&session).shelf.autoscaler.clone().unwrap().look.unwrap();
    assert!(look.is_blind && english(&[look.remark]).contains("has no cpu request"));
}

#[test]
fn the_schedulers_diff_marks_each_node() {
    let mut session = after(&format!(
        "{CLEAR}; kubectl apply -f placement.yaml; kubectl scale deploy cache --replicas=1; sim settle
        kubectl cordon node-3; kubectl scale deploy cache --replicas=2"
    ));
    session.recording.follow(&name::SCHEDULER.into(), None);
    step_until(&mut session, |session| scene(session).circuit.phase == Some(Phase::Diff));
    let verdicts: Vec<Mark> = heads(&session, 300).iter().flat_map(|head| head.marks.clone()).collect();
    assert!(
        matches!(
            verdicts[..],
            [
                Mark::Failed(Filter::PodAffinity),
                Mark::Score { has_won: true, .. },
                Mark::Failed(Filter::Cordon)
            ]
        ),
        "{verdicts:?}"
    );
    let first = &heads(&session, 466)[0];
    assert_eq!(first.marks[..2], [Mark::Passed(Filter::Cordon), Mark::Passed(Filter::Resources)]);
    assert_eq!(first.requested, Some(Requested { cpu: 25, memory: 12 }));
}

#[test]
fn a_waiting_claim_points_to_the_example_class() {
    let mut session = after(&format!("{CLEAR}; kubectl apply -f claims.yaml; sim run 1m"));
    assert!(caption(&session).contains("apply -f storage-class.yaml"), "{}", caption(&session));
    session.run_to_end("kubectl apply -f storage-class.yaml; sim run 1m");
    let items = board(&session).shelf.items.clone();
    assert!(items.iter().all(|item| !item.is_waiting));
    assert_eq!(
        items.iter().filter(|item| english(item.says.as_slice()).starts_with("1Gi on node-")).count(),
        2
    );
}

#[test]
fn a_drain_that_a_budget_holds_is_explained() {
    let mut session = after("kubectl create pdb web --selector=app=web --min-available=3; sim settle");
    session.run_to_end("kubectl drain node-1");
    assert!(
        caption(&session).starts_with("pdb/web wants 3 to stay, so the drain cannot end."),
        "{}",
        caption(&session)
    );
    assert!(session.cluster().now() < MINUTE);
    assert!(run(&mut session, "kubectl scale rc web --replicas=4").ends_with("node/node-1 drained\n"));
}

#[test]
fn an_idle_autoscaler_at_its_minimum_says_so_from_the_start() {
    let session = after("kubectl apply -f autoscaler.yaml; sim run 40s");
    let look = board(&session).shelf.autoscaler.clone().unwrap().look.unwrap();
    assert_eq!(english(&[look.remark]), "minReplicas is 2.");
}

#[test]
fn a_free_volume_shows_its_size() {
    let volume = "{apiVersion: v1, kind: PersistentVolume, metadata: {name: disk}, \
        spec: {capacity: {storage: 2Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /data}}}";
    let session = after(&format!("echo '{volume}' | kubectl apply -f -; sim settle"));
    assert_eq!(english(board(&session).shelf.items[0].says.as_slice()), "2Gi Available");
}
