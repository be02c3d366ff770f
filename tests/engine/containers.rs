//! What no recording can show: Setpoint's own images, load, faults, limits, and the page's terminal.

use super::{pods, printed_since, run, saved};
use crate::{
    api::time::DAY,
    playground::{Save, Session},
};

fn shop(container: &str) -> Session {
    let mut session = Session::empty();
    run(
        &mut session,
        "kubectl create deployment shop --image=shop:v1 --replicas=3; kubectl expose deploy shop --port=80",
    );
    let patch =
        format!(r#"{{"spec":{{"template":{{"spec":{{"containers":[{{"name":"shop"{container}}}]}}}}}}}}"#);
    run(
        &mut session,
        &format!("kubectl patch deploy shop -p '{patch}'; kubectl rollout status deploy shop; sim settle"),
    );
    run(&mut session, "sim load shop 100");
    session
}

fn failed(session: &Session) -> u64 {
    session.cluster().machines().failed_requests()
}

fn with_box(script: &str) -> Session {
    let mut session = Session::empty();
    run(&mut session, &format!("kubectl run box --image=busybox -- sh -c '{script}'; sim settle"));
    session
}

fn type_line(session: &mut Session, line: &str) -> String {
    let before = session.terminal.screen.written();
    session.terminal.prompt.set_text(line.into());
    session.press_enter();
    session.finish();
    printed_since(session, before)
}

const READINESS: &str = r#","readinessProbe":{"httpGet":{"port":80},"periodSeconds":2}"#;

#[test]
fn a_rollout_to_a_slow_image_drops_requests_unless_it_has_a_readiness_probe() {
    let failures = ["", READINESS].map(|probe| {
        let mut session = shop(probe);
        let printed = run(
            &mut session,
            "kubectl set image deploy shop shop=shop:slow; kubectl rollout status deploy shop",
        );
        assert!(printed.contains("successfully rolled out"), "{printed}");
        run(&mut session, "sim run 1m");
        failed(&session)
    });
    assert!(failures[0] > 1900 && failures[1] == 0, "{failures:?}");
}

#[test]
fn requests_to_a_dead_node_fail_until_the_control_plane_notices() {
    let mut session = shop("");
    run(&mut session, "sim node kill node-1; sim run 30s");
    assert_eq!(failed(&session), 1000);
    run(&mut session, "sim run 30s");
    let when_noticed = failed(&session);
    run(&mut session, "sim run 10m");
    assert!(when_noticed > 1500 && failed(&session) == when_noticed, "{when_noticed}");
}

#[test]
fn a_day_of_load_on_healthy_probed_pods_takes_a_handful_of_moments() {
    let mut session = shop(&format!("{READINESS},\"livenessProbe\":{{\"tcpSocket\":{{\"port\":80}}}}"));
    let before = session.cluster().moment();
    run(&mut session, "sim run 24h");
    assert!(session.cluster().moment() - before < 10);
    assert_eq!(
        (session.cluster().machines().loads()[0].sent, failed(&session)),
        (100 * DAY as u64 / 1000, 0)
    );
    assert!(run(&mut session, "kubectl logs deploy/shop").contains("more like that"));
}

#[test]
fn a_liveness_probe_restarts_a_container_that_broke_or_was_made_unhealthy() {
    let mut session = shop(r#","livenessProbe":{"httpGet":{"port":80}}"#);
    let pod = pods(&session)[0].name().to_owned();
    run(&mut session, &format!("sim unhealthy {pod}; sim run 1m"));
    assert_eq!(pods(&session).iter().map(|pod| pod.restarts()).collect::<Vec<_>>(), [1, 0, 0]);
    run(&mut session, "kubectl set image deploy shop shop=shop:broken; sim run 2m");
    assert!(pods(&session).iter().all(|pod| pod.restarts() > 1));
}

#[test]
fn containers_outlive_a_cut_network_but_not_a_loss_of_power() {
    for (flag, restarts, log) in [("", 0, "3"), ("--power", 1, "0")] {
        let mut session = with_box("i=0; while true; do echo $i; i=$((i+1)); sleep 10; done");
        let node = pods(&session)[0].node().clone();
        let printed =
            run(&mut session, &format!("sim node kill {node} {flag}; sim run 35s; kubectl logs box"));
        assert!(printed.contains("i/o timeout"), "{printed}");
        run(&mut session, &format!("sim node revive {node}; sim settle"));
        assert_eq!(pods(&session)[0].restarts(), restarts);
        assert_eq!(run(&mut session, "kubectl logs box --tail=1").trim(), log);
    }
}

#[test]
fn what_the_shell_lacks_is_neither_a_success_nor_a_failure() {
    let mut session = Session::empty();
    run(
        &mut session,
        "kubectl create job work --image=busybox -- sh -c 'awk 1 || true; echo done'; sim run 10m",
    );
    let pods = pods(&session);
    assert_eq!((pods.len(), &*pods[0].status_word(), pods[0].restarts()), (1, "NotSimulated", 0));
    assert_eq!(run(&mut session, "kubectl logs job/work"), "Setpoint does not simulate the program awk\n");
}

#[test]
fn a_loop_lets_the_cluster_rest_and_one_that_never_sleeps_is_slowed_down() {
    for script in [
        "while true; do date; sleep 1; done",
        "while true; do echo spin; done",
        "while :; do (:) & wait; done",
    ] {
        let mut session = with_box(script);
        assert!(session.recording.is_at_rest() && session.cluster().now() < 5000, "{script}");
        let before = session.cluster().moment();
        run(&mut session, "sim run 10m");
        assert!(session.cluster().moment() - before < 2000 && pods(&session)[0].is_ready(), "{script}");
        assert!(saved(&session).len() < 200_000, "{script}");
    }
}

#[test]
fn a_program_goes_on_from_where_a_save_or_a_rewind_finds_it() {
    let mut session = with_box(
        "f() { for i in a b c; do echo $1$i | tee -a /tmp/f; sleep 10; done; }; f x; cat /tmp/f; sleep 99",
    );
    run(&mut session, "sim run 15s");
    let (moment, mut reopened) =
        (session.cluster().moment(), Session::open(Save::read(&saved(&session)).unwrap()));
    let whole = "xa\nxb\nxc\nxa\nxb\nxc\n";
    assert_eq!(run(&mut reopened, "sim run 20s; kubectl logs box"), whole);
    assert_eq!(run(&mut session, "sim run 20s; kubectl logs box"), whole);
    session.seek(moment);
    assert_eq!(run(&mut session, "kubectl exec box -- cat /tmp/f"), "xa\nxb\n");
    assert!(session.recording.is_in_the_past(), "looking is no new future");
}

#[test]
fn a_shell_in_a_container_keeps_its_state_until_exit_and_ctrl_c_returns_to_its_prompt() {
    let mut session = shop("");
    type_line(&mut session, "kubectl run try -it --rm --image=busybox --restart=Never -- sh");
    type_line(&mut session, "cd /tmp; URL=http://shop.default.svc");
    assert_eq!(session.terminal.remote_prompt(), Some("/tmp #"));
    assert!(type_line(&mut session, "sleep 5; wget -qO- $URL").contains("Hello from shop-"));
    assert!(type_line(&mut session, "top").contains("Setpoint does not simulate the program top"));
    type_line(&mut session, "tail -f /dev/null");
    assert_eq!(session.terminal.remote_prompt(), None);
    session.press_ctrl_c();
    session.finish();
    assert!(type_line(&mut session, "exit 0").contains("pod \"try\" deleted"));
    assert!(!session.terminal.is_running());
}

#[test]
fn names_node_ports_and_forwarded_ports_lead_to_pods() {
    let mut session = with_box("sleep 9999");
    run(&mut session, "kubectl apply -f statefulset.yaml; kubectl run web --image=nginx; sim run 20s");
    run(
        &mut session,
        "kubectl create service clusterip db --clusterip=None --tcp=80; kubectl create service nodeport out --tcp=80 --node-port=30080",
    );
    run(&mut session, "kubectl label pod web app=out; sim settle");
    for (command, expected) in [
        ("kubectl exec box -- wget -qO- db-1.db", "Hello from db-1"),
        ("kubectl exec box -- nslookup db | grep -c db.default.svc.cluster.local", "3"),
        ("kubectl exec box -- wget -qO- nope", "bad address 'nope'"),
        ("kubectl exec box -- wget -qO- example.com", "does not simulate the network outside"),
        ("curl -s node-2:30080 | grep title", "Welcome to nginx"),
        ("curl localhost:8080", "Connection refused"),
        ("kubectl port-forward svc/out 8080:80 & curl -s localhost:8080/nope", "404 Not Found"),
        ("kubectl logs web --tail=1", "\"GET /nope HTTP/1.1\" 404"),
    ] {
        let printed = run(&mut session, command);
        assert!(printed.contains(expected), "{command}: {printed}");
    }
}

#[test]
fn an_added_image_runs_as_described_and_a_faulty_file_adds_none() {
    let mut session = Session::empty();
    let add =
        |session: &mut Session, images: &str| run(session, &format!("echo '{images}' | sim image add -"));
    let before = saved(&session);
    assert!(
        add(&mut session, "[{names: [a]}, {names: [b], server: {prot: 1}}]")
            .contains("image 2: an image has no field \"prot\"")
    );
    assert!(
        add(&mut session, "{names: [a], server: {startsIn: soon}}").contains("startsIn must be a duration")
    );
    assert_eq!(saved(&session), before);

    add(
        &mut session,
        "{names: [till], server: {port: 9000, answer: \"{pod} is open\", startsIn: 5s, failsAfter: 1m}}",
    );
    run(&mut session, "kubectl run till --image=till; sim settle");
    let answers = ["0s", "10s", "1m"].map(|span| {
        run(
            &mut session,
            &format!("sim run {span}; kubectl exec till -- curl -s -w %{{http_code}} localhost:9000"),
        )
    });
    assert!(
        answers[0].starts_with("000") && answers[1] == "till is open\n200\n" && answers[2].ends_with("500\n"),
        "{answers:?}"
    );
}

#[test]
fn the_job_of_kubernetes_own_documentation_prints_pi() {
    let mut session = Session::empty();
    run(
        &mut session,
        "kubectl create job pi --image=perl:5.34.0 -- perl -Mbignum=bpi -wle 'print bpi(2000)'",
    );
    let printed =
        run(&mut session, "kubectl wait job/pi --for=condition=Complete > /dev/null; kubectl logs job/pi");
    assert!(printed.starts_with("3.14159265358979") && printed.ends_with("275901\n"), "{printed}");
}

#[test]
fn logs_of_a_new_job_waits_for_its_pod_and_then_says_that_it_is_starting() {
    let mut session = Session::empty();
    let printed =
        run(&mut session, "kubectl create job work --image=busybox -- false; kubectl logs job/work");
    assert!(printed.ends_with("is waiting to start: ContainerCreating\n"), "{printed}");
    let printed =
        run(&mut session, "kubectl create deploy none --image=nginx --replicas=0; kubectl logs deploy/none");
    assert!(printed.ends_with("timed out waiting for the condition\n"), "{printed}");
}

#[test]
fn a_pod_with_a_missing_image_backs_off_and_then_costs_nothing() {
    let mut session = Session::empty();
    run(&mut session, "kubectl run lost --image=nginx:1.91; sim run 1m");
    let pulls = session.ask("kubectl get events --field-selector reason=Pulling -o jsonpath={..count}");
    assert_eq!((&*pods(&session)[0].status_word(), pulls.trim()), ("ImagePullBackOff", "3"));
    assert_eq!(session.cluster().next_due(), None);
}
