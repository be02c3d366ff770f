//! From the teacher's lesson to the table of grades.

use super::{Visit, visit};
use crate::{
    lesson::{
        self, Lesson, Mark, Move, Outcome,
        homework::{Graded, Submission},
    },
    playground::{Input, link},
    tests::{check_lesson, read},
};

const LESSON: &str = "tests/formats/lesson-1-homework.yaml";

fn assignment_of(visit: &mut Visit) -> String {
    visit.tab.make_assignment();
    visit.run_until_idle();
    visit.tab.download_assignment();
    visit.downloaded().1
}

fn with_file(text: &str) -> Visit {
    let mut visit = visit("");
    visit.open("lesson.yaml", text);
    visit
}

fn student() -> Visit {
    with_file(&assignment_of(&mut with_file(&read(LESSON))))
}

/// Edits the file and steps through the first part, and breaks the rules of the second once.
fn honest_work(mut visit: Visit) -> String {
    visit.make(Move::Predict(0));
    visit.make(Move::Hint);
    let edited = visit.session().workspace.text("rc.yaml").unwrap().replace("replicas: 3", "replicas: 5");
    visit.make(Input::Edit { file: "rc.yaml".into(), text: edited.into() });
    let mut visit = visit.reload();
    visit.make(Input::Apply);
    while !visit.attempt().is_met() {
        visit.make(Input::Step);
    }
    visit.make(Move::Next);
    visit.make(Input::Run("kubectl delete pods --all; sim run 10s".into()));
    visit.make(Move::Reset);
    visit.make(Input::Enter("kubectl scale rc web --replicas=2; sim run 40s".into()));
    visit.tab.submission("김민준").unwrap()
}

fn honest_marks() -> Graded {
    let marks = vec![
        Mark { outcome: Outcome::Met, guess: Some(0), hints: 1, resets: 0 },
        Mark { outcome: Outcome::Met, guess: None, hints: 0, resets: 1 },
    ];
    Graded { marks, why_incomplete: None }
}

fn graded(lesson: &str, submissions: &[&str]) -> Visit {
    let mut teacher = visit("");
    teacher.tab.gradebook.is_open = true;
    (1..).zip(submissions).for_each(|(number, text)| teacher.open(&format!("{number}.json"), text));
    teacher.open("lesson.yaml", lesson);
    teacher
}

fn outcomes(teacher: &Visit, row: usize) -> Vec<Outcome> {
    teacher.tab.gradebook.rows[row]
        .graded
        .clone()
        .unwrap()
        .unwrap()
        .marks
        .iter()
        .map(|mark| mark.outcome)
        .collect()
}

#[test]
fn the_assignment_of_every_built_in_lesson_gives_no_solution_away_and_can_be_solved() {
    for (_, name) in lesson::course() {
        let mut teacher = visit(&format!("lesson={name}"));
        let (lesson, text) = (teacher.attempt().lesson.clone(), assignment_of(&mut teacher));
        assert!(check_lesson(&text, &["zh".into(), "ko".into()]).is_ok(), "{name}");
        for field in ["solution", "answer", "value", "why", "setup", "given"] {
            assert!(!text.contains(&format!(" {field}: ")), "{name} has {field}");
        }
        for step in Lesson::parse(&text).unwrap().steps {
            assert!(!link::unpack(&step.start, 1 << 20).unwrap().contains("\"Command\""), "{name}");
        }
        let mut student = with_file(&text);
        for step in &lesson.steps {
            student.make(Move::Predict(0));
            student.run(&step.solution);
            student.make(Move::Next);
        }
        assert!(student.attempt().is_finished(), "{name}");

        // The teacher has no file, and another lesson open.
        teacher.follow("lesson=thermostat");
        teacher.open("ana.json", &student.tab.submission("Ana").unwrap());
        let solved =
            lesson.steps.iter().map(|step| if step.goals.is_empty() { Outcome::Read } else { Outcome::Met });
        assert_eq!(outcomes(&teacher, 0), solved.collect::<Vec<_>>(), "{name}");
    }
}

#[test]
fn honest_work_and_show_me_get_different_marks() {
    let mut idler = with_file(&read(LESSON));
    for what in [Move::Predict(1), Move::ShowMe, Move::Next, Move::ShowMe] {
        idler.make(what);
    }
    let mut teacher =
        graded(&read(LESSON), &[&honest_work(student()), &idler.tab.submission("=1+1").unwrap()]);
    teacher.tab.download_grades();
    let (name, csv) = teacher.downloaded();
    let rows: Vec<&str> = csv.lines().collect();
    assert_eq!(name, "keep-serving-grades.csv");
    assert_eq!(rows[1], r#""1.json","김민준","graded",2,2,0,1,1,1,1,"met",2,"yes",1,"met",0,"""#);
    assert_eq!(rows[2], r#""2.json","'=1+1","graded",0,2,2,0,1,0,0,"shown","5 or more","no",0,"shown",0,"""#);
}

#[test]
fn an_assignment_with_easier_goals_earns_nothing() {
    let easier = assignment_of(&mut with_file(&read(LESSON)))
        .replace("is: 5", "is: 3")
        .replace("holds: never", "holds: always")
        .replace("atLeast: 1", "atLeast: 0");
    let mut cheat = with_file(&easier);
    cheat.make(Move::Predict(0));
    cheat.make(Move::Next);
    cheat
        .run("kubectl scale rc web --replicas=0; sim run 30s; kubectl scale rc web --replicas=2; sim settle");
    assert!(cheat.attempt().is_finished());
    let teacher = graded(&read(LESSON), &[&cheat.tab.submission("Bo").unwrap()]);
    assert_eq!(outcomes(&teacher, 0), [Outcome::NotMet, Outcome::RuleBroken]);
}

#[test]
fn a_link_is_graded_like_a_file_and_rewording_the_lesson_makes_no_work_foreign() {
    let link = format!("https://example.org/#{}\n", Submission::link(&honest_work(student())));
    let link = format!("Dear teacher,\r\nhere it is: {link}Thanks");
    let reworded = read(LESSON)
        .replace("It had 3", "It had three")
        .replace("No request", "Not one request")
        .replace('\n', "\r\n");
    assert_eq!(graded(&reworded, &[&link]).tab.gradebook.rows[0].graded, Some(Ok(honest_marks())));
    let harder = graded(&read(LESSON).replace("atLeast: 30", "atLeast: 20"), &[&link]);
    assert_eq!(harder.tab.gradebook.rows[0].remark().unwrap().id(), "grade.other-version");
}

#[test]
fn a_students_run_opens_with_its_history() {
    let mut teacher = graded(&read(LESSON), &[&honest_work(student())]);
    teacher.tab.open_run(0, 0, "en");
    teacher.run_until_idle();
    assert!(teacher.notices().contains("김민준, part 1") && teacher.replicas() == 5);
    teacher.make(Input::Seek(0));
    assert_eq!(teacher.replicas(), 3);
}

#[test]
fn a_skipped_part_leaves_the_assignment_unfinished_and_can_be_come_back_to() {
    let text = assignment_of(&mut with_file(&read(LESSON)));
    let address = crate::tab::Tab::link_to_lesson_file(&text).to_string();
    let mut student = visit(&address);
    student.make(Move::Next);
    student.run("kubectl scale rc web --replicas=2; sim run 30s");
    let mut student = student.come_back_to(&address);
    assert!(student.attempt().is_met() && !student.attempt().is_finished());

    student.follow(&format!("{address}&part=1"));
    student.make(Move::Predict(0));
    student.run("kubectl scale rc web --replicas=5; sim settle");
    assert!(student.attempt().is_finished());
    let mut teacher = graded(&read(LESSON), &[&student.tab.submission("Cy").unwrap()]);
    assert_eq!(outcomes(&teacher, 0), [Outcome::Met, Outcome::Met]);
    for (part, replicas) in [(0, 5), (1, 2)] {
        teacher.tab.open_run(0, part, "en");
        teacher.run_until_idle();
        assert_eq!(teacher.replicas(), replicas);
    }
}

#[test]
fn the_frozen_submission_gets_its_marks_with_the_lesson_and_with_the_frozen_assignment() {
    for lesson in [LESSON, "tests/formats/assignment-1.yaml"] {
        let teacher = graded(&read(lesson), &[&read("tests/formats/submission-1.json")]);
        assert_eq!(teacher.tab.gradebook.rows[0].graded, Some(Ok(honest_marks())));
    }
}

#[test]
fn a_submission_that_would_take_too_long_is_graded_as_far_as_it_got() {
    let endless = read("tests/formats/submission-1.json").replace("--replicas=2;", "--replicas=2000000;");
    let teacher = graded(&read(LESSON), &[&endless]);
    assert_eq!(outcomes(&teacher, 0), [Outcome::Met, Outcome::NotMet]);
    assert_eq!(teacher.tab.gradebook.rows[0].remark().unwrap().value("part"), "2");
}

#[test]
fn a_frozen_submission_with_every_sort_of_move_replays() {
    let mut teacher = graded(&read(LESSON), &[&read("tests/formats/submission-1-every-move.json")]);
    assert_eq!(outcomes(&teacher, 0), [Outcome::Met, Outcome::Met]);
    teacher.tab.open_run(0, 1, "en");
    teacher.run_until_idle();
    assert_eq!(teacher.session().workspace.text("notes.yaml").unwrap(), "# mine");
}

#[test]
fn frozen_homework_that_was_half_done_can_be_finished_and_handed_in() {
    let mut student = visit("");
    student.open("saved.json", &read("tests/formats/attempt-1-homework.json"));
    student.make(Move::Reset);
    student.run("kubectl scale rc web --replicas=2; sim run 30s");
    let teacher = graded(&read(LESSON), &[&student.tab.submission("Ana").unwrap()]);
    assert_eq!(teacher.tab.gradebook.rows[0].graded, Some(Ok(honest_marks())));
}
