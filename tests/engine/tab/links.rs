use super::{Visit, profile, visit};
use crate::tests::back;
use crate::{
    api::Json,
    tab::FileKind,
    tests::{read, step},
};

fn link_with(replicas: usize) -> String {
    let mut author = visit("");
    author.scale(replicas);
    author.tab.link().unwrap().to_string()
}

#[test]
fn a_link_wins_over_a_rewound_tab_whether_or_not_the_page_loads_anew() {
    for link in [link_with(7), "run=kubectl scale rc web --replicas=7".to_owned()] {
        for loads_anew in [false, true] {
            let mut visit = visit("");
            visit.scale(4);
            step(visit.session());
            back(visit.session());
            if loads_anew {
                visit = visit.come_back_to(&link);
            } else {
                visit.follow(&link);
            }
            assert_eq!((visit.replicas(), visit.address()), (7, link.clone()));
            assert_eq!(visit.reload().replicas(), 7);
        }
    }
}

#[test]
fn back_and_forward_return_to_what_each_entry_showed() {
    let mut visit = visit("");
    visit.follow(&link_with(4));
    visit.follow(&link_with(5));
    visit.scale(6);
    visit.tab.reset();
    visit.scale(7);
    for reloads in [false, true] {
        for (distance, replicas) in [(-1, 6), (-1, 4), (-1, 3), (1, 4), (1, 6), (1, 7)] {
            visit.go(distance);
            visit = if reloads { visit.reload() } else { visit };
            assert_eq!(visit.replicas(), replicas, "{reloads}");
        }
    }
}

#[test]
fn back_returns_to_the_very_moment_with_its_history() {
    let mut visit = visit("");
    visit.scale(4);
    visit.scale(5);
    back(visit.session());
    visit.follow("empty");
    visit.go(-1);
    assert!(visit.replicas() == 4 && visit.session().recording.is_in_the_past());
}

#[test]
fn a_link_becomes_the_visitors_work_only_when_changed_and_the_settings_stay() {
    let profile = profile();
    let mut visit =
        Visit::new(&profile, "present&lang=ko&theme=dark&run=kubectl scale rc web --replicas=7; sim settle");
    visit.run("kubectl get pods");
    assert!(visit.tab.saved_work().is_empty() && visit.address().contains("run="));
    visit.scale(8);
    assert_eq!(visit.address(), "present&lang=ko&theme=dark");
    assert_eq!(
        visit.tab.address_of_lesson("thermostat").to_string(),
        "present&lang=ko&theme=dark&lesson=thermostat"
    );
    visit.tab.drop_parameter("lang");
    let mut visit = visit.reload();
    assert_eq!((visit.replicas(), visit.address().as_str()), (8, "present&theme=dark"));
}

#[test]
fn a_refused_link_says_why_and_leaves_the_work_on_show() {
    let mut visit = visit("");
    visit.scale(4);
    for bad in ["s=1.bbbb.cut", "run=echo 'open", "lesson=nonesuch", "lesson-file=9.a.b"] {
        visit.follow(bad);
        assert!(visit.notices().starts_with("Cannot open the link."), "{bad}");
        assert_eq!((visit.replicas(), visit.address().as_str()), (4, ""));
        visit = visit.come_back_to(bad);
        assert!(visit.replicas() == 4 && !visit.notices().is_empty(), "{bad}");
    }
}

#[test]
fn a_frame_leaves_the_visitors_work_alone_and_leads_out_to_its_own() {
    let profile = profile();
    Visit::new(&profile, "").scale(9);
    let stored = profile.storage.items.borrow().clone();
    let mut frame = Visit::new(&profile, "embed&lang=ko");
    assert_eq!(Visit::new(&profile, &frame.tab.link_to_start_of_frame().to_string()).replicas(), 3);
    frame.scale(4);
    let out = frame.tab.link_out_of_frame();
    assert!(out.has("lang") && !out.has("embed"));
    assert_eq!(Visit::new(&profile, &out.to_string()).replicas(), 4);
    frame.tab.reset();
    assert_eq!(frame.replicas(), 3);
    frame.close();
    assert!(*profile.storage.items.borrow() == stored);
}

#[test]
fn a_file_is_known_by_its_fields_in_any_order() {
    // Sorted, `cluster` and `engine` come long before `format`.
    let sorted = |name: &str| Json::parse(&read(&format!("tests/formats/{name}"))).unwrap().pretty();
    let lesson = read("tests/formats/lesson-1.yaml");
    let cases = [
        (sorted("save-1.json"), FileKind::Save),
        (sorted("progress-1.json"), FileKind::Progress),
        (
            format!("# mine\n{}", lesson.replace("lesson: 1", "\"lesson\" : 1").replace('\n', "\r")),
            FileKind::Lesson,
        ),
        (crate::manifest::parse(&lesson).documents[0].value.to_string(), FileKind::Lesson),
        (r#"{"kind": "ConfigMap", "data": {"format": "setpoint-save"}}"#.to_owned(), FileKind::Text),
        ("kind: ConfigMap\ndata: {note: \"\nlesson: 1\"}".to_owned(), FileKind::Text),
    ];
    for (text, kind) in cases {
        let mut visit = visit("");
        assert_eq!(visit.tab.open_bytes("file.txt", text.as_bytes()), Some(kind), "{text:.80}");
        visit.rest();
        assert_eq!(visit.notices(), "", "{text:.80}");
    }
    let mut visit = visit("");
    visit.tab.open_bytes("mine.yaml", lesson.replace("title: Replace", "title: a: Replace").as_bytes());
    assert!(visit.notices().starts_with("Cannot open mine.yaml. Line 3:"), "{}", visit.notices());
}
