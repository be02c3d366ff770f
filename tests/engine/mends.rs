//! Whatever is wrong with a paste's indentation, the right line is blamed and the mends lead back.

use super::{
    files_under,
    manifests::{mended, opened},
    pods, read, run,
};
use crate::{
    manifest::{Severity, parse},
    playground::{EXAMPLES, Standing},
};

fn text_after_mends(text: &str) -> String {
    mended(text).workspace.current().unwrap().text.to_string()
}

fn means_the_same(one: &str, other: &str) -> bool {
    let values = |text| parse(text).documents.into_iter().map(|document| document.value).collect::<Vec<_>>();
    values(one) == values(other)
}

fn with_line(text: &str, index: usize, line: &str) -> String {
    text.lines().enumerate().flat_map(|(at, old)| [if at == index { line } else { old }, "\n"]).collect()
}

/// Those of built-in kinds, which have a schema.
fn examples() -> impl Iterator<Item = &'static str> {
    let is_built_in =
        |text: &&str| opened(text).review().standing == Standing::Differs && !text.contains("CustomResource");
    EXAMPLES.iter().map(|(_, text)| *text).filter(is_built_in)
}

#[test]
fn the_mangled_pastes_reach_running_pods_by_the_mends_alone() {
    for path in files_under("tests/hard-inputs/pastes") {
        let mut session = mended(&read(&path));
        session.apply();
        let printed = run(&mut session, "sim settle");
        let text = &session.workspace.current().unwrap().text;
        assert_eq!(pods(&session).iter().filter(|pod| pod.is_ready()).count(), 2, "{text}\n{printed}");
    }
}

#[test]
fn any_one_line_that_is_shifted_is_blamed_and_mended() {
    let mut refused = 0;
    for example in examples() {
        for (index, line) in example.lines().enumerate().filter(|(_, line)| *line != "---") {
            let indent = line.len() - line.trim_start().len();
            for shift in [-4, -3, -2, -1, 1, 2, 3, 4] {
                let Some(indent) = indent.checked_add_signed(shift) else { continue };
                let broken =
                    with_line(example, index, &format!("{}{}", " ".repeat(indent), line.trim_start()));
                let review = opened(&broken).review();
                if review.standing != Standing::Refused {
                    continue;
                }
                refused += 1;
                let result = text_after_mends(&broken);
                assert!(means_the_same(&result, example), "{broken}\n{result}");
                // A dash may be flush with its list's key or not, so either it or its next field can be blamed.
                let depth = |line: &str| line.len() - line.trim_start().len();
                let next_field =
                    example.lines().skip(index + 1).position(|next| depth(next) <= depth(line) + 2);
                let next_field =
                    next_field.filter(|_| line.trim_start().starts_with("- ")).map(|at| index + 2 + at);
                assert!([Some(index + 1), next_field].contains(&Some(review.hints[0].line)), "{broken}");
            }
        }
    }
    assert!(refused > 800, "{refused}");
}

#[test]
fn any_one_line_that_lacks_its_colon_is_blamed_and_mended() {
    for example in examples() {
        for (index, line) in
            example.lines().enumerate().filter(|(_, line)| line.contains(':') && !line.starts_with('#'))
        {
            for instead in ["", ";", " ="] {
                let broken = with_line(example, index, &line.replacen(':', instead, 1));
                let review = opened(&broken).review();
                let first = review.hints.iter().find(|hint| hint.severity == Severity::Error).expect(&broken);
                assert_eq!(first.line, index + 1, "{broken}");
                assert!(means_the_same(&text_after_mends(&broken), example), "{broken}");
            }
        }
    }
}

#[test]
fn a_manifest_that_lost_all_its_indentation_gets_it_back() {
    let example = read("assets/examples/rs.yaml");
    let flat: String = example.lines().flat_map(|line| [line.trim_start(), "\n"]).collect();
    let result = text_after_mends(&flat);
    assert!(means_the_same(&result, &example), "{result}");
}

#[test]
fn values_over_several_lines_move_with_their_keys() {
    let sound = read("assets/examples/rs.yaml")
        + "          args:\n            - sleep 5\n            - |\n              a: b\n                c\n          command: [sh,\n            -c]\n";
    for (right, wrong) in [
        ("          args:", "         args:"),
        ("          command: [sh,\n ", "           command: [sh,\n  "),
    ] {
        let result = text_after_mends(&sound.replace(right, wrong));
        assert_eq!(result, sound);
    }
}

#[test]
fn only_the_document_with_the_fault_is_touched() {
    let (rc, rs) = (read("assets/examples/rc.yaml"), read("assets/examples/rs.yaml"));
    let sound = format!("{rc}---\n{rs}---\n{}", read("assets/examples/service.yaml"));
    let broken = sound.replace("  replicas: 2", "   replicas: 2");
    assert_eq!(opened(&broken).review().hints[0].line, rc.lines().count() + 7);
    assert_eq!(text_after_mends(&broken), sound);
}

#[test]
fn every_mend_keeps_every_comment() {
    let rs = read("assets/examples/rs.yaml");
    let pastes = [
        rs.replace("apps/v1", "apps/v1beta2"),
        rs.replace("ReplicaSet", "Replicaset"),
        rs.replace("replicas: 2", "replicas: \"2\""),
        rs.replace("  replicas", " replicas"),
        rs.replace("replicas:", "replicas"),
        rs.replace("    matchLabels:\n      app", "    app"),
        rs.replace("      labels:\n        app: api", "      app: api"),
        rs.replace("- name", "  name"),
        rs.replace("app: api", "app: yes"),
        read("assets/examples/rc.yaml")
            .replace("# which count\n    app: web", "\n    matchLabels:\n      app: web"),
        rs.clone() + "          ports: 8090\n",
        rs.clone() + "          ports:\n            - 8090\n            - 8091\n",
    ];
    for paste in pastes {
        let comment = |(index, line): (usize, &str)| format!("# above {index}.\n{line}  # beside {index}.\n");
        let commented: String = paste.lines().enumerate().map(comment).collect();
        let result = text_after_mends(&commented);
        assert_eq!(opened(&result).review().standing, Standing::Differs, "{result}");
        for remark in commented.split('#').skip(1).map(|rest| rest.lines().next().unwrap().trim()) {
            assert!(result.contains(remark), "{remark}\n{result}");
        }
    }
}

#[test]
fn a_script_whose_dash_has_slid_left_does_not_swallow_the_fields_after_it() {
    let pod = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: box\nspec:\n  containers:\n    - name: box\n      args:\n        \
        - |\n          echo hello\n      image: busybox\n";
    let result = text_after_mends(&pod.replace("        - |", "    - |"));
    assert!(means_the_same(&result, pod), "{result}");
}
