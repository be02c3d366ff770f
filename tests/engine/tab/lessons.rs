use super::{Visit, profile, visit};
use crate::{
    lesson::Move,
    playground::{Input, slots::Storage},
    tests::read,
};

const LESSON: &str = "lesson=write-the-controller";

fn part(visit: &Visit) -> Option<usize> {
    visit.tab.work.attempt().map(|attempt| attempt.index + 1)
}

fn script(visit: &mut Visit) -> String {
    visit.session().workspace.text("db.rhai").unwrap().to_string()
}

/// In the third part, with a line of the learner's own that no save has had time for.
fn writing_a_script(mut visit: Visit) -> Visit {
    for _ in 0..2 {
        visit.make(Move::ShowMe);
        visit.make(Move::Next);
    }
    let typed = script(&mut visit) + "// mine";
    visit.tab.work.perform(Input::Edit { file: "db.rhai".into(), text: typed.into() });
    visit
}

#[test]
fn a_script_and_the_part_reached_outlive_every_way_of_leaving() {
    let ways: [fn(Visit, &std::rc::Rc<super::Profile>) -> Visit; 5] = [
        |visit, _| visit.reload(),
        |visit, profile| {
            visit.close();
            Visit::new(profile, LESSON)
        },
        |mut visit, _| {
            visit.tab.leave_lesson();
            visit = visit.reload();
            visit.follow(LESSON);
            visit
        },
        |mut visit, _| {
            visit.follow("empty");
            visit = visit.reload();
            visit.go(-1);
            visit
        },
        |mut visit, _| {
            visit.follow("lesson=thermostat");
            visit.follow(LESSON);
            visit
        },
    ];
    for (index, leave_and_return) in ways.into_iter().enumerate() {
        let profile = profile();
        let mut visit = leave_and_return(writing_a_script(Visit::new(&profile, LESSON)), &profile);
        assert_eq!((part(&visit), visit.address().as_str()), (Some(3), LESSON), "way {index}");
        assert!(script(&mut visit).ends_with("// mine"), "way {index}");
    }
}

#[test]
fn after_a_reload_reset_still_goes_to_the_parts_start_and_sets_the_typed_script_aside() {
    let mut visit = writing_a_script(visit(LESSON)).reload();
    visit.make(Move::Reset);
    assert!(!script(&mut visit).contains("// mine"));
    assert!(visit.session().workspace.set_aside()[0].text.ends_with("// mine"));
    visit.make(Move::ShowMe);
    assert!(visit.attempt().is_met());
}

#[test]
fn every_lesson_can_be_finished_with_a_reload_at_every_turn() {
    for (_, name) in crate::lesson::course() {
        let mut visit = visit(&format!("lesson={name}"));
        while !visit.attempt().is_finished() {
            visit.make(Move::Predict(0));
            visit = visit.reload();
            visit.make(Move::ShowMe);
            let reached = part(&visit);
            visit = visit.reload();
            assert!(part(&visit) == reached && visit.attempt().is_met(), "{name} {reached:?}");
            visit.make(Move::Next);
        }
        assert!(visit.tab.progress().has(name));
        visit.follow(&format!("lesson={name}"));
        assert_eq!(part(&visit), Some(1), "{name}");
    }
}

#[test]
fn goals_go_on_counting_what_happened_before_a_reload() {
    let mut visit = visit("");
    let lesson = "{lesson: 1, id: a, title: A, steps: [{say: Look twice., solution: echo a, goals: [{text: Twice, ran: get nodes, is: 2}]}]}";
    visit.tab.open_bytes("a.yaml", lesson.as_bytes());
    visit.run_until_idle();
    visit.run("kubectl get nodes");
    let mut visit = visit.reload();
    visit.run("kubectl get nodes");
    assert!(visit.attempt().is_met());
}

#[test]
fn starting_over_keeps_the_earlier_attempt_under_saved_work() {
    let mut visit = writing_a_script(visit(LESSON));
    visit.tab.restart_lesson();
    visit.rest();
    let mut visit = visit.come_back_to(LESSON);
    assert_eq!(part(&visit), Some(1));
    visit.tab.open_slot(&visit.tab.saved_work()[1].0.key);
    assert!(part(&visit) == Some(3) && script(&mut visit).ends_with("// mine"));
}

#[test]
fn two_lesson_files_with_one_id_keep_their_attempts_apart() {
    let lesson = read("tests/formats/lesson-1.yaml");
    let mut visit = visit("");
    visit.tab.open_bytes("one.yaml", lesson.as_bytes());
    visit.run_until_idle();
    visit.scale(8);
    visit.tab.open_bytes("two.yaml", lesson.replace("title: Replace", "title: Renew").as_bytes());
    visit.rest();
    assert_eq!(visit.replicas(), 3);
    let mut visit = visit.reload();
    visit.tab.open_bytes("one.yaml", lesson.as_bytes());
    assert_eq!(visit.replicas(), 8);
}

#[test]
fn leaving_a_reloaded_lesson_returns_to_work_that_has_an_operator() {
    let mut visit = visit("");
    visit.session().open_file("mysql.rhai");
    visit.rest();
    visit.follow("lesson=thermostat");
    let mut visit = visit.reload();
    visit.tab.leave_lesson();
    assert!(visit.tab.is_opening());
    visit.rest();
    assert!(part(&visit).is_none() && visit.session().cluster().worker("mysql-operator").is_some());
}

#[test]
fn the_first_releases_bookmark_of_a_lesson_opens() {
    let visit = visit("");
    visit.window.tab_storage.set("setpoint.bookmark", &read("tests/formats/bookmark-1.txt")).unwrap();
    assert_eq!(part(&visit.come_back_to("lesson=thermostat")), Some(2));
}

#[test]
fn a_saved_lesson_of_version_1_opens_at_its_part() {
    let mut visit = visit("");
    visit.tab.open_bytes("lesson.json", read("tests/formats/attempt-1.json").as_bytes());
    visit.rest();
    assert!(part(&visit) == Some(3) && script(&mut visit).ends_with("// mine"));
}

#[test]
fn a_saved_lesson_of_version_1_is_rescued_by_show_me() {
    let mut visit = visit("");
    visit.open("lesson.json", &read("tests/formats/attempt-1.json"));
    visit.run("kubectl delete crd --all");
    visit.make(Move::ShowMe);
    assert!(part(&visit) == Some(3) && visit.attempt().is_met());
    assert!(visit.tab.submission("Ana").is_none());
}

#[test]
fn a_link_opens_a_part_and_a_reload_keeps_it() {
    let mut visit = visit("lesson=deployment&part=4").reload();
    assert_eq!(part(&visit), Some(4));
    assert!(visit.session().ask("kubectl get pods").contains("ImagePullBackOff"));
    visit.make(Move::Predict(1));
    visit.follow("lesson=deployment&part=2");
    assert_eq!(part(&visit), Some(2));
    for wrong in ["0", "5", "two", ""] {
        visit.follow(&format!("lesson=deployment&part={wrong}"));
        assert!(visit.notices().contains(&format!("no part \"{wrong}\": it has 4")), "{}", visit.notices());
    }
}

#[test]
fn an_authors_lesson_is_finished_under_its_own_identity_and_stays_in_the_list() {
    let lesson = read("tests/formats/lesson-1.yaml").replace("replace-a-pod", "thermostat");
    let mut visit = visit("");
    visit.open("mine.yaml", &lesson);
    visit.make(Move::Predict(0));
    visit.make(Move::ShowMe);
    let identity = visit.tab.work.lesson_identity().unwrap();
    assert!(visit.tab.progress().has(&identity) && !visit.tab.progress().has("thermostat"));
    assert!(visit.tab.work.built_in_lesson().is_none());

    let mut visit = visit.come_back_to("");
    let (slot, listed) = visit.tab.latest_attempts().remove(0);
    assert!(listed.is_of_a_file() && listed.is_finished);
    visit.tab.open_slot(&slot.key);
    visit.run_until_idle();
    assert!(visit.attempt().is_finished());
    visit.open("other.yaml", &lesson.replace("title: Replace", "title: Renew"));
    assert!(
        !visit.attempt().is_finished()
            && !visit.tab.progress().has(&visit.tab.work.lesson_identity().unwrap())
    );
}

#[test]
fn the_page_tells_of_an_authors_mistakes() {
    let lesson = read("tests/formats/lesson-1.yaml");
    for (right, wrong, told) in [
        ("-f rc.yaml", "-f nope.yaml", "Line 5: This step's set-up fails"),
        ("(#pod)", "(#pdo)", "Line 5: The glossary has no term \"pdo\""),
        ("steps:", "start: 3.abcd.efgh\nsteps:", "The cluster that this lesson starts from cannot be opened"),
    ] {
        let mut visit = visit("");
        visit.open("mine.yaml", &lesson.replace(right, wrong));
        assert!(visit.notices().contains(told), "{}", visit.notices());
    }
}

#[test]
fn a_variable_of_the_set_up_serves_the_solution_after_a_reload() {
    let lesson = "{lesson: 1, id: a, title: A, steps: [{setup: N=solo, say: Run it., solution: kubectl run $N --image=web, goals: [{text: One, pods: '', is: 1}]}]}";
    let mut visit = visit("");
    visit.open("a.yaml", lesson);
    visit.run("unset N");
    let mut visit = visit.reload();
    visit.make(Move::ShowMe);
    assert!(visit.attempt().is_finished());
}
