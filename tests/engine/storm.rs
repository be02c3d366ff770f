//! Seeded storms of commands, faults, rewinds and restarts, over all kinds.

use fastrand::Rng;

use super::{pods, printed_since, saved, seeds, step};
use crate::{
    api::{Node, Object, Workload, condition, kind},
    playground::{Pumped, Save, Session},
};

const EXAMPLES: [&str; 10] = [
    "rc",
    "rs",
    "rs-expressions",
    "pod",
    "service",
    "deployment",
    "statefulset",
    "daemonset",
    "job",
    "cronjob",
];
const KINDS: [&str; 7] = [
    kind::RC,
    kind::REPLICA_SET,
    kind::DEPLOYMENT,
    kind::STATEFUL_SET,
    kind::DAEMON_SET,
    kind::JOB,
    kind::CRON_JOB,
];

/// Fails with the end of the trace if the controllers never come to rest.
fn run(session: &mut Session, commands: &str) -> String {
    let (before, mut ticks) = (session.screen.written(), 0..60_000);
    session.submit(commands);
    session.hurry();
    let pumped = session.pump(&mut || ticks.next().is_some());
    let last = session.cluster().trace().newest_first().take(12).filter_map(|entry| entry.pass());
    let last: Vec<String> = last
        .map(|pass| {
            format!("{} {} {}", pass.key, pass.verdict.english(), pass.lines(pass.phase)[0].english())
        })
        .collect();
    assert_eq!(pumped, Pumped::Idle, "{commands}\n{}", last.join("\n"));
    printed_since(session, before)
}

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

fn any_of(rng: &mut Rng, session: &Session, kinds: &[&str]) -> String {
    let all: Vec<&Object> = kinds.iter().flat_map(|kind| session.cluster().store().all(kind)).collect();
    rng.choice(all).map_or("pod none".into(), |object| object.key().arguments())
}

fn command(rng: &mut Rng, session: &Session) -> String {
    let (pod, owner, node) =
        (any_of(rng, session, &[kind::POD]), any_of(rng, session, &KINDS), format!("node-{}", rng.u8(1..5)));
    let controller = pick(rng, session.cluster().workers()).name.clone();
    match rng.u8(..24) {
        0..=3 => format!("kubectl apply -f {}.yaml", pick(rng, &EXAMPLES)),
        4 => format!("kubectl delete {pod} --wait=false {}", pick(rng, &["", "--force"])),
        5 => format!(
            "kubectl label {pod} app={} --overwrite",
            pick(rng, &["web", "api", "db", "logs", "shop", "debug"])
        ),
        6 | 7 => format!("kubectl scale {owner} --replicas={}", rng.u8(..8)),
        8 => format!(
            "kubectl delete {owner} --wait=false --cascade={}",
            pick(rng, &["background", "foreground", "orphan"])
        ),
        9 | 10 => format!(
            "kubectl set image {owner} '*=app:{}'",
            pick(rng, &["v1", "v2", "missing", "unready", "crash"])
        ),
        11 => format!("kubectl rollout {} {owner}", pick(rng, &["undo", "pause", "resume", "restart"])),
        12 | 13 => format!("sim node {} {node}", pick(rng, &["kill", "revive", "add"])),
        14 => format!("kubectl {} {node}", pick(rng, &["cordon", "uncordon", "delete --wait=false node"])),
        15 => {
            format!("kubectl taint node {node} storm{}", pick(rng, &["=1:NoExecute", "=1:NoSchedule", "-"]))
        }
        16 => format!("sim crash {}", pod.trim_start_matches("pod ")),
        17 | 18 => {
            format!("sim controller {} {controller}", pick(rng, &["pause", "resume", "restart", "restart"]))
        }
        19 => format!("sim watch-delay {}", pick(rng, &["0", "0", "3s"])),
        20 => format!(
            r#"kubectl patch {owner} --type=json -p '[{{"op":"add","path":"/spec/template/spec/containers/0/resources","value":{{"requests":{{"cpu":"700m"}}}}}}]'"#
        ),
        21 => format!("sim run {}s", pick(rng, &[1, 7, 60, 400])),
        _ => format!("sim step {}", rng.u8(1..40)),
    }
}

fn disturb(rng: &mut Rng, session: &mut Session) {
    match rng.u8(..12) {
        0 => session.seek(session.cluster().moment().saturating_sub(rng.u64(..60))),
        1 => step(session),
        2 => session.let_pass(1000),
        _ => {
            let command = command(rng, session);
            run(session, &command);
        }
    }
    session.finish();
}

fn assert_always_true(session: &Session, seed: u64) {
    let store = session.cluster().store();
    for pod in pods(session) {
        assert!(
            pod.owners().filter(|owner| owner.is_controller()).count() <= 1,
            "seed {seed}: {} has two controllers",
            pod.name()
        );
    }
    for node in store.all(kind::NODE).map(Node::from) {
        let cpu: i64 = store
            .pods_on(node.name())
            .filter(|pod| !pod.is_finished())
            .map(|pod| pod.requests().milli_cpu)
            .sum();
        assert!(cpu <= node.allocatable().milli_cpu, "seed {seed}: {} is overcommitted", node.name());
    }
    for set in store.all(kind::STATEFUL_SET) {
        let ordinals: Vec<String> = store
            .dependents(set.uid())
            .filter_map(|pod| pod.labels().find("apps.kubernetes.io/pod-index"))
            .map(|index| index.plain())
            .collect();
        assert!(
            (0..ordinals.len()).all(|at| !ordinals[..at].contains(&ordinals[at])),
            "seed {seed}: {ordinals:?}"
        );
    }
}

/// Ends every fault, including those that Kubernetes itself leaves to a person.
fn calm_down(session: &mut Session) {
    session.seek(u64::MAX);
    for worker in session.cluster().workers().to_vec() {
        run(session, &format!("sim controller resume {}", worker.name));
    }
    for node in (1..16).map(|number| format!("node-{number}")) {
        run(
            session,
            &format!(
                "sim node add {node}; sim node revive {node}; kubectl uncordon {node}; kubectl taint node {node} storm-"
            ),
        );
    }
    run(
        session,
        "sim watch-delay 0; kubectl delete cronjobs --all --wait=false; sim run 2m; kubectl rollout resume deployment",
    );
    run(session, "kubectl set image rc,rs,deployment,statefulset,daemonset --all '*=app:calm'; sim run 1m");
    run(session, "kubectl delete pods --all --wait=false; sim run 30m");
}

#[test]
fn once_the_faults_stop_every_controller_converges() {
    for seed in seeds(24) {
        let (mut rng, mut session) = (Rng::with_seed(seed), Session::first_screen());
        for _ in 0..150 {
            disturb(&mut rng, &mut session);
            assert_always_true(&session, seed);
        }
        calm_down(&mut session);
        assert_always_true(&session, seed);
        let cluster = session.cluster();
        assert!(!cluster.has_work(), "seed {seed}");
        for object in KINDS.iter().flat_map(|kind| cluster.store().all(kind)) {
            let gauge = cluster
                .reading(&cluster.in_charge_of(object.key()).unwrap().name, object.key())
                .unwrap()
                .gauge
                .unwrap();
            let has_failed = condition::holds(object.get("status"), "Failed");
            let is_reported = !object.has("spec.replicas")
                || Workload::from(object).status_count("readyReplicas") == gauge.want;
            assert!(
                !object.is_deleting()
                    && (has_failed || gauge.want == gauge.have && gauge.have == gauge.ready && is_reported),
                "seed {seed}: {} {gauge:?}",
                object.key()
            );
        }
        assert!(pods(&session).iter().all(|pod| !pod.is_deleting()), "seed {seed}");
    }
}

#[test]
fn saving_and_reloading_after_every_step_changes_nothing() {
    // Seed 26 has an Event written while the cache lags.
    for seed in seeds(5).chain([26]) {
        let (mut rng, mut kept, mut reloaded) =
            (Rng::with_seed(seed), Session::first_screen(), Session::first_screen());
        for turn in 0..100 {
            let command = if rng.bool() { command(&mut rng, &kept) } else { "sim step".into() };
            assert_eq!(
                run(&mut kept, &command),
                run(&mut reloaded, &command),
                "seed {seed}, turn {turn}: {command}"
            );
            reloaded = Session::open(Save::read(&saved(&reloaded)).unwrap());
            let (left, right) = (saved(&kept), saved(&reloaded));
            let same = left
                .bytes()
                .zip(right.bytes())
                .take_while(|(left, right)| left == right)
                .count()
                .saturating_sub(100);
            assert!(
                left == right,
                "seed {seed}, turn {turn}: {command}\n{:.300}\n{:.300}",
                &left[same..],
                &right[same..]
            );
        }
    }
}

#[test]
fn a_seek_finds_the_cluster_as_it_was() {
    for seed in seeds(8) {
        let (mut rng, mut session) = (Rng::with_seed(seed), Session::first_screen());
        let state = |session: &Session| {
            let mut save = Save::of(session.cluster().clone());
            save.cluster.drop_idle_keys();
            save.write(5)
        };
        let mut past: Vec<(u64, String)> = Vec::new();
        for _ in 0..100 {
            match rng.u8(..4) {
                0 => step(&mut session),
                1 => session.let_pass(1000),
                _ => {
                    let command = command(&mut rng, &session);
                    run(&mut session, &command);
                }
            }
            session.finish();
            past.push((session.cluster().moment(), state(&session)));
        }
        rng.shuffle(&mut past);
        for (moment, then) in past {
            session.seek(moment);
            assert!(state(&session) == then, "seed {seed}, moment {moment}");
        }
    }
}
