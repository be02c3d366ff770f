//! Seeded storms of commands, faults, rewinds and restarts, over all kinds.

mod other_loops;

use fastrand::Rng;

use super::{pods, printed_since, saved, seeds, step};
use crate::{
    api::{Job, Json, Node, Object, Pod, Workload, kind, selector_of},
    apiserver::Store,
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
    let (before, mut ticks) = (session.terminal.screen.written(), 0..60_000);
    session.submit(commands);
    session.player.hurry();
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
    match rng.u8(..30) {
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
        22 => format!("sim node kill {node} --power"),
        23 => format!("sim load web {}", pick(rng, &[0, 7, 100])),
        24 => format!(
            "kubectl set image {owner} '*={}'",
            pick(rng, &["shop:slow", "shop:broken", "nginx", "busybox"])
        ),
        25 => format!(
            "kubectl exec {} -- sh -c 'date >> /tmp/x; wget -qO- -T 2 web'",
            pod.trim_start_matches("pod ")
        ),
        26 => format!(
            r#"kubectl patch {owner} --type=json -p '[{{"op":"add","path":"/spec/template/spec/containers/0/{}","value":{{"httpGet":{{"port":80}}}}}}]'"#,
            pick(rng, &["readinessProbe", "livenessProbe"])
        ),
        27 => format!(
            "kubectl run loop-{} --image=busybox -- sh -c 'while true; do date; sleep 9; done'",
            rng.u8(..2)
        ),
        _ => format!("sim step {}", rng.u8(1..40)),
    }
}

type Commands = fn(&mut Rng, &Session) -> String;

/// Each seed, with the workloads alone and then with the other loops too.
fn in_both_storms(seeds: impl Iterator<Item = u64>) -> impl Iterator<Item = (u64, Commands)> {
    seeds.flat_map(|seed| [command as Commands, other_loops::command].map(|commands| (seed, commands)))
}

fn disturb(rng: &mut Rng, session: &mut Session, command: Commands) {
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
        assert!(cpu <= node.capacity().milli_cpu, "seed {seed}: {} is overcommitted", node.name());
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
        "sim watch-delay 0; sim load web 0; kubectl delete cronjobs --all --wait=false; sim run 2m; kubectl rollout resume deployment",
    );
    run(session, "kubectl set image rc,rs,statefulset,daemonset --all '*=app:calm'");
    // A Deployment with the image that its ReplicaSet now has would have nothing to roll out.
    run(session, "kubectl set image deployment --all '*=app:calmer'; sim run 1m");
    // A Job's template cannot be mended, and with an image that cannot be pulled it never ends.
    let jobs: Vec<Object> = session.cluster().store().all(kind::JOB).cloned().collect();
    for job in jobs.iter().filter(|job| image_of(job.at("spec.template.spec")).ends_with("missing")) {
        run(session, &format!("kubectl delete job {} --wait=false", job.name()));
    }
    run(session, "sim run 30m");
    // An ordered StatefulSet waits for a broken pod for ever, even after its template is mended.
    for _ in 0..8 {
        for pod in pods(session).iter().filter(|pod| is_stuck_in_a_stateful_set(pod)) {
            run(session, &format!("kubectl delete pod {} --wait=false", pod.name()));
        }
        run(session, "sim run 1m");
    }
}

fn image_of(spec: &Json) -> &str {
    spec.get("containers").items()[0].get("image").str()
}

fn is_stuck_in_a_stateful_set(pod: &Pod) -> bool {
    let is_broken = ["missing", "unready", "crash", "broken", "busybox"]
        .iter()
        .any(|tag| image_of(pod.spec()).ends_with(tag));
    // One that was relabelled keeps its name, which its set then cannot give to another.
    let is_stray = pod.controller_of_kind(kind::STATEFUL_SET).is_none();
    pod.labels().find("statefulset.kubernetes.io/pod-name").is_some() && (is_broken || is_stray)
}

/// Counts from the store alone, so that no controller is the judge of its own work.
fn assert_at_its_setpoint(owner: &Object, store: &Store, seed: u64) {
    let context = format!("seed {seed}: {}", owner.key());
    let is_under_it = |pod: &Pod| {
        std::iter::successors(store.controller_of(pod), |above| store.controller_of(above))
            .any(|above| above == owner)
    };
    let own: Vec<Pod> =
        store.all(kind::POD).map(Pod::from).filter(|pod| is_under_it(pod) && pod.is_active()).collect();
    let selector = selector_of(owner).unwrap();
    assert!(!owner.is_deleting(), "{context}");
    assert!(own.iter().all(|pod| selector.matches(pod.labels()) && pod.is_scheduled()), "{context}");

    let want = match owner.kind() {
        kind::JOB => return assert!(Job::from(owner).is_finished() && own.is_empty(), "{context}"),
        kind::DAEMON_SET => {
            store.all(kind::NODE).filter(|node| own.iter().any(|pod| *pod.node() == node.name())).count()
        }
        _ => Workload::from(owner).replicas() as usize,
    };
    assert_eq!(own.len(), want, "{context}");
    let reported = if owner.kind() == kind::DAEMON_SET { "numberReady" } else { "readyReplicas" };
    let ready = own.iter().filter(|pod| pod.is_ready()).count();
    let is_crashing = own.iter().any(|pod| pod.restarts() > 0);
    assert!(is_crashing || owner.status().get(reported).count() == ready as i64, "{context}");

    if owner.kind() == kind::DAEMON_SET {
        assert_eq!(want, store.count(kind::NODE), "{context}");
    }
    // Only these replace their pods when the template changes.
    if matches!(owner.kind(), kind::DEPLOYMENT | kind::STATEFUL_SET | kind::DAEMON_SET) {
        assert_eq!(ready, want, "{context}");
    }
}

#[test]
fn once_the_faults_stop_every_controller_converges() {
    for seed in seeds(24) {
        let (mut rng, mut session) = (Rng::with_seed(seed), Session::first_screen());
        for _ in 0..150 {
            disturb(&mut rng, &mut session, command);
            assert_always_true(&session, seed);
        }
        calm_down(&mut session);
        assert_always_true(&session, seed);
        let cluster = session.cluster();
        assert!(!cluster.has_work(), "seed {seed}");
        for object in KINDS.iter().flat_map(|kind| cluster.store().all(kind)) {
            assert_at_its_setpoint(object, cluster.store(), seed);
        }
        assert!(pods(&session).iter().all(|pod| !pod.is_deleting()), "seed {seed}");
    }
}

#[test]
fn saving_and_reloading_after_every_step_changes_nothing() {
    // Seed 26 has an Event written while the cache lags.
    for (seed, command) in in_both_storms(seeds(5).chain([26])) {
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
    for (seed, command) in in_both_storms(seeds(8)) {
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
