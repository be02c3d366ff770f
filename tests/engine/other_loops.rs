//! What no recording can show of autoscaling, budgets, placement and storage: load, files, minutes, and the examples.

use super::{pods, run, saved};
use crate::playground::{Save, Session};

fn after(commands: &str) -> Session {
    let mut session = Session::empty();
    run(&mut session, commands);
    session
}

fn replicas(session: &mut Session) -> i64 {
    session.ask("kubectl get deployment shop -o jsonpath={.spec.replicas}").parse().unwrap()
}

#[test]
fn the_load_turns_it_up_a_drain_drops_nothing_and_it_cools_five_minutes_after() {
    let mut session = after("kubectl apply -f autoscaler.yaml; kubectl apply -f budget.yaml; sim run 1m");
    assert_eq!(replicas(&mut session), 2);
    run(&mut session, "sim load shop 50; sim run 2m");
    assert_eq!(replicas(&mut session), 5);

    let printed = run(&mut session, "kubectl drain node-1");
    assert!(printed.contains("would violate") && printed.ends_with("node/node-1 drained\n"), "{printed}");
    run(&mut session, "sim run 1m");
    assert_eq!(session.cluster().machines().failed_requests(), 0);

    run(&mut session, "sim load shop 0; sim run 4m40s");
    assert_eq!(replicas(&mut session), 5);
    run(&mut session, "sim run 40s");
    assert_eq!(replicas(&mut session), 2);
}

#[test]
fn the_window_survives_a_save_but_starts_over_when_the_controller_restarts() {
    let mut session =
        after("kubectl apply -f autoscaler.yaml; sim load shop 50; sim run 3m; sim load shop 0; sim run 4m");
    let held = replicas(&mut session);
    let mut reloaded = Session::open(Save::read(&saved(&session)).unwrap());
    run(&mut reloaded, "sim run 2m");
    run(&mut session, "sim controller restart horizontal-pod-autoscaler; sim run 2m");
    assert_eq!((replicas(&mut reloaded), replicas(&mut session)), (2, held));
    assert!(held > 2);
}

#[test]
fn a_loop_in_another_pod_is_load_too() {
    let mut session = after(
        "kubectl create deployment shop --image=registry.k8s.io/hpa-example; kubectl expose deploy shop --port=80
        kubectl set resources deploy shop --requests=cpu=200m --limits=cpu=500m
        kubectl autoscale deploy shop --cpu=50% --max=10; sim run 1m",
    );
    assert_eq!(replicas(&mut session), 1);
    run(
        &mut session,
        "kubectl run load --image=busybox -- sh -c 'while sleep 0.25; do wget -qO- shop; done'; sim run 4m",
    );
    // A request takes 100 ms, so a round takes 350 ms and the loop asks for 286m: three pods at 100m each.
    assert_eq!(replicas(&mut session), 3);
}

#[test]
fn files_on_a_claim_outlive_the_pod_and_go_with_the_volume() {
    let mut session = after("kubectl apply -f claims.yaml; sim run 1m");
    assert!(pods(&session).iter().all(|pod| !pod.is_scheduled()));
    let starts = |session: &mut Session, commands: &str| {
        run(session, &format!("{commands}; sim run 1m"));
        run(session, "kubectl logs diary-0").lines().count()
    };
    assert_eq!(starts(&mut session, "kubectl apply -f storage-class.yaml"), 1);
    assert_eq!(starts(&mut session, "kubectl delete pod diary-0"), 2);
    session = Session::open(Save::read(&saved(&session)).unwrap());
    assert_eq!(starts(&mut session, "kubectl delete sts diary; sim run 1m; kubectl apply -f claims.yaml"), 3);
    let anew = "kubectl delete sts diary; kubectl delete pvc --all; kubectl apply -f claims.yaml";
    assert_eq!(starts(&mut session, anew), 1);
}

#[test]
fn the_indexed_example_gives_up_on_one_index_at_once() {
    let session = after("kubectl apply -f indexed-job.yaml; sim run 2m");
    let status = "{.status.completedIndexes}/{.status.failedIndexes}/{.status.failed}";
    assert_eq!(session.ask(&format!("kubectl get job shards -o jsonpath={status}")), "0-2,4/3/1");
}

#[test]
fn the_pages_buttons_mean_the_same_in_another_context() {
    let mut session = Session::first_screen();
    run(&mut session, "kubectl create ns lab; kubectl config set-context --current --namespace=lab");
    session = Session::open(Save::read(&saved(&session)).unwrap());
    assert!(run(&mut session, "kubectl get pods").contains("in lab namespace"));

    let first = pods(&session)[0].name().to_owned();
    for command in ["kubectl scale rc web --replicas=4", &format!("sim crash {first}")] {
        session.submit_from_page(command);
        session.finish();
    }
    run(&mut session, "sim run 5s");
    assert_eq!((pods(&session).len(), pods(&session).iter().map(|pod| pod.restarts()).sum::<i64>()), (4, 1));
}
