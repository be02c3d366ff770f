//! What a release has stored must open in every later one. The samples in `tests/formats/` are never changed.

use super::{check_lesson, pods, read, run, saved, step};
use crate::{
    api::Pod,
    lesson::Progress,
    playground::{Save, SaveError, Session, link},
    runtime::Phase,
};

fn assert_whole(text: &str) {
    let mut session = Session::open(Save::read(text).unwrap());
    assert!(session.workspace.text("rc.yaml").unwrap().contains("an unapplied edit"));
    assert!(!session.cluster().machines().is_running("node-3"));
    run(&mut session, "sim run 10m");
    let ready = |label: &str| {
        pods(&session).iter().filter(|pod| pod.is_ready() && pod.labels().to_string().contains(label)).count()
    };
    assert_eq!((ready("\"web\""), ready("\"shop\"")), (3, 3));
    assert_eq!(session.ask("kubectl get cert www -o jsonpath={.status.serial}"), "13");
}

#[test]
fn a_save_of_version_1_opens_whole_with_or_without_its_engine_part() {
    let text = read("tests/formats/save-1.json");
    assert_whole(&text);
    assert_whole(&text.replacen("\"engineVersion\":1", "\"engineVersion\":0", 1));
}

#[test]
fn a_link_of_version_1_opens_whole() {
    assert_whole(&link::unpack(read("tests/formats/link-1.txt").trim(), link::MAX_LINK_BYTES).unwrap());
}

#[test]
fn a_save_and_a_link_with_running_programs_go_on_where_they_were() {
    let unpacked = link::unpack(read("tests/formats/link-2.txt").trim(), link::MAX_LINK_BYTES).unwrap();
    for text in [read("tests/formats/save-1-containers.json"), unpacked] {
        let mut session = Session::open(Save::read(&text).unwrap());
        assert_eq!(run(&mut session, "sim run 20s; kubectl exec box -- cat /tmp/said"), "one\ntwo\nthree\n");
        assert_eq!(session.cluster().machines().loads()[0].sent, 350);
    }
}

#[test]
fn the_pods_of_a_save_of_the_first_release_are_running_and_answer() {
    let mut session = Session::open(Save::read(&read("tests/formats/save-1.json")).unwrap());
    let is_reachable = |pod: &&Pod| pod.is_ready() && session.cluster().machines().is_running(pod.node());
    let running: Vec<Pod> = pods(&session).iter().filter(is_reachable).cloned().collect();
    assert!(running.len() > 2);
    for pod in running {
        let status = run(
            &mut session,
            &format!("kubectl exec {} -- curl -s -o /dev/null -w %{{http_code}} localhost", pod.name()),
        );
        assert_eq!((status.trim(), pod.restarts()), ("200", 0), "{}", pod.name());
    }
}

#[test]
fn a_lesson_and_progress_of_version_1_open() {
    assert!(check_lesson(&read("tests/formats/lesson-1.yaml"), &[]).is_ok());
    assert!(check_lesson(&read("tests/formats/lesson-1-groups.yaml"), &[]).is_ok());
    assert!(Progress::read(&read("tests/formats/progress-1.json")).unwrap().has("thermostat"));
}

#[test]
fn a_link_is_short_and_keeps_the_phase() {
    let mut session = Session::first_screen();
    run(&mut session, "kubectl delete $(kubectl get pods -o name | head -1) --wait=false");
    (0..2).for_each(|_| step(&mut session));
    let packed = link::pack(&session.save().write(12));
    let opened = Session::open(Save::read(&link::unpack(&packed, link::MAX_LINK_BYTES).unwrap()).unwrap());
    // Share warns of a longer link.
    assert!(packed.len() < 2000, "{}", packed.len());
    assert_eq!(opened.recording.current_pass().map(|pass| pass.phase), Some(Phase::Diff));
}

#[test]
fn a_cut_off_newer_or_oversized_link_is_refused() {
    let packed = link::pack(&saved(&Session::first_screen()));
    for end in 0..packed.len() - 2 {
        assert_eq!(link::unpack(&packed[..end], link::MAX_LINK_BYTES), Err(SaveError::CutOff));
    }
    assert_eq!(link::unpack(&packed.replacen('3', "4", 1), link::MAX_LINK_BYTES), Err(SaveError::Newer(4)));
    assert_eq!(
        link::unpack(&link::pack(&" ".repeat(9 << 20)), link::MAX_LINK_BYTES),
        Err(SaveError::TooLarge(8 << 20))
    );
}

#[test]
fn a_link_of_version_3_keeps_the_autoscalers_window_and_the_files_on_claims() {
    let text = link::unpack(read("tests/formats/link-3.txt").trim(), link::MAX_LINK_BYTES).unwrap();
    let mut session = Session::open(Save::read(&text).unwrap());
    let replicas = "kubectl get deployment shop -o jsonpath={.spec.replicas}";
    run(&mut session, "kubectl delete pod diary-0; sim run 1m");
    assert_eq!(
        (run(&mut session, "kubectl logs diary-0").lines().count(), session.ask(replicas)),
        (2, "4".into())
    );
    run(&mut session, "sim run 90s");
    assert_eq!(session.ask(replicas), "2");
}
