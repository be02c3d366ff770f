//! The native tool as a user runs it.

use std::{fs, path::Path, process::Command};

fn setpoint(words: &[&str]) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_setpoint")).args(words).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

fn exec(state: &Path, command: &str) -> (Option<i32>, String) {
    setpoint(
        &["exec", "--state", state.to_str().unwrap(), "--"]
            .into_iter()
            .chain(command.split(' '))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn a_state_file_that_cannot_be_read_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (state, whole) =
        (folder.path().join("lab.json"), fs::read_to_string("tests/formats/save-1.json").unwrap());
    let newer = whole.replacen("\"version\":1", "\"version\":99", 1);
    for (text, cause) in
        [(&whole[..500], "damaged"), (&newer, "newer Setpoint"), ("shopping list", "not a Setpoint save")]
    {
        fs::write(&state, text).unwrap();
        let (code, said) = exec(&state, "kubectl run solo --image=web");
        assert!(code == Some(2) && said.contains(cause), "{said}");
        assert_eq!(fs::read_to_string(&state).unwrap(), text);
    }
}

#[test]
fn a_save_from_the_page_keeps_its_files_and_no_draft_is_left_behind() {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("lab.json");
    fs::copy("tests/formats/save-1.json", &state).unwrap();
    assert_eq!(exec(&state, "kubectl scale rc web --replicas=4").0, Some(0));
    assert!(fs::read_to_string(&state).unwrap().contains("an unapplied edit"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn every_built_in_lesson_is_solved_by_its_solution_in_every_language() {
    let column = |file: &str, index: usize| -> Vec<String> {
        fs::read_to_string(file)
            .unwrap()
            .lines()
            .map(|line| line.split(' ').nth(index).unwrap().to_owned())
            .collect()
    };
    let languages = column("assets/i18n/languages.txt", 0).join(",");
    let files: Vec<String> = column("assets/lessons/course.txt", 1)
        .iter()
        .map(|name| format!("assets/lessons/{name}.yaml"))
        .collect();
    let (code, said) = setpoint(
        &["lesson", "check", "--languages", &languages]
            .into_iter()
            .chain(files.iter().map(String::as_str))
            .collect::<Vec<_>>(),
    );
    assert_eq!((code, said.matches(": ok").count()), (Some(0), files.len()), "{said}");
}

#[test]
fn the_hard_inputs_neither_hang_nor_crash_nor_claim_a_false_success() {
    let output =
        Command::new("tests/hard-inputs/check").arg(env!("CARGO_BIN_EXE_setpoint")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn grade_gives_every_file_a_row_and_fails_if_one_is_not_graded() {
    let folder = tempfile::tempdir().unwrap();
    let (lesson, whole) = (
        "tests/formats/lesson-1-homework.yaml",
        fs::read_to_string("tests/formats/submission-1.json").unwrap(),
    );
    let utf_16 = format!("\u{feff}{}", whole.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let files: [(Vec<u8>, &str); 8] = [
        (whole.replace("김민준", "=1+1").into(), r#""'=1+1","graded",2,2"#),
        (whole[..300].into(), r#""","damaged""#),
        (utf_16, r#""김민준","graded",2,2"#),
        (
            whole
                .replace("keep-serving", "other")
                .replace("\"fingerprint\":\"", "\"fingerprint\":\"x")
                .into(),
            r#""foreign""#,
        ),
        (whole.replace("\"version\":1", "\"version\":2").into(), "newer Setpoint"),
        (
            whole
                .replace("{\"move\":{\"do\":\"apply\"}},", "")
                .replace("\"moves\"", "\"met\":2,\"moves\"")
                .into(),
            r#""graded",1,2"#,
        ),
        (vec![0xff, 0, 0xfe], r#""damaged""#),
        (fs::read("tests/formats/progress-1.json").unwrap(), "not a Setpoint submission"),
    ];
    let mut paths = Vec::new();
    for (number, (bytes, _)) in files.iter().enumerate() {
        paths.push(folder.path().join(format!("{number}.json")).display().to_string());
        fs::write(&paths[number], bytes).unwrap();
    }
    let words: Vec<&str> = ["grade", lesson]
        .into_iter()
        .chain(paths.iter().map(String::as_str))
        .chain(["missing.json"])
        .collect();
    let (code, said) = setpoint(&words);
    let rows: Vec<&str> = said.lines().skip(1).collect();
    for ((_, expected), row) in files.iter().zip(&rows) {
        assert!(row.contains(expected), "{row}");
    }
    assert!(code == Some(1) && rows[8].starts_with(r#""missing.json","","damaged""#), "{said}");
    assert_eq!(setpoint(&words[..3]).0, Some(0));
    assert_eq!(setpoint(&["grade", &paths[0], &paths[0]]).0, Some(2));
}

#[test]
fn an_assignment_passes_the_check_and_grades_the_same_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("assignment.yaml").display().to_string();
    fs::write(&path, setpoint(&["lesson", "assign", "tests/formats/lesson-1-homework.yaml"]).1).unwrap();
    assert_eq!(setpoint(&["lesson", "check", &path]).0, Some(0));
    assert!(
        setpoint(&["grade", &path, "tests/formats/submission-1.json"]).1.contains(r#""graded",2,2,0,0,0"#)
    );
    assert!(setpoint(&["lesson", "assign", &path]).1.contains("an assignment already"));
}
