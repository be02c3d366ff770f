use super::{pods, read, run};
use crate::{
    manifest::{Severity, decode},
    playground::{EXAMPLES, Session, Standing},
};

pub fn opened(text: &str) -> Session {
    let mut session = Session::empty();
    session.workspace.add("paste.yaml", text.into());
    session
}

/// Takes each mend that is offered, until there is none.
pub fn mended(text: &str) -> Session {
    let mut session = opened(text);
    for _ in 0..12 {
        let Some(mend) = session.review().hints.into_iter().find_map(|hint| hint.mend) else { break };
        session.workspace.write("paste.yaml", mend.text.into());
    }
    session
}

#[test]
fn each_kind_of_bad_paste_is_mended_into_running_pods() {
    let (rs, rc) = (
        read("assets/examples/rs.yaml"),
        read("assets/examples/rc.yaml").replace("replicas: 3", "replicas: 2"),
    );
    let without_selector = rs.replace("  selector:\n    matchLabels:\n      app: api\n", "");
    let pastes = [
        rs.replace("\n  ", "\n\t"),
        rs.replace("  replicas", "\u{a0}\u{a0}replicas"),
        rs.replace("replicas: ", "replicas："),
        rs.replace("app: api", "app: “api”"),
        format!("```yaml\n{rs}```\n"),
        rs.replace("replicas: 2", "replicas: 2 <-- how many"),
        rs.replace("replicas: 2", "replicas: 2 -- how many"),
        without_selector.replace("apps/v1", "extensions/v1beta1"),
        rs.replace("replicas", "replcias"),
        rs.replace("matchLabels", "matchlabels"),
        rs.replace(
            "    metadata:\n      labels:\n        app: api",
            "    metadata:\n    labels:\n      app: api",
        ),
        rs.replace("    matchLabels:\n      app", "    app"),
        rc.replace("# which count\n    app: web", "\n    matchLabels:\n      app: web"),
        rs.clone() + "          ports: 8090\n",
        rs.replace("app: api", "app: yes"),
        rs.replace("app: api", "app: 1"),
        without_selector
            .replace("apps/v1", "apps/v1beta2")
            .replace("replicas", "Replicas")
            .replace("\n  ", "\n\t"),
    ];
    for paste in pastes {
        assert_eq!(opened(&paste).review().standing, Standing::Refused, "{paste}");
        let mut session = mended(&paste);
        session.apply();
        let printed = run(&mut session, "sim settle");
        assert_eq!(
            pods(&session).iter().filter(|pod| pod.is_ready()).count(),
            2,
            "{paste}\n{}\n{printed}",
            session.workspace.current().unwrap().text
        );
    }
}

#[test]
fn what_kubectl_misreads_in_silence_gets_a_warning_at_its_line() {
    let rs = read("assets/examples/rs.yaml");
    let cases = [
        (rs.replace("  replicas: 2", "  replicas: 2\n  replicas: 3"), "hint.duplicate", 7),
        (rs.replace("replicas: 2", "replicas: 010"), "hint.octal", 6),
        (rs.replace("spec:\n  replicas", "...\nspec:\n  replicas"), "hint.early-end", 5),
        (rs.repeat(2), "hint.missing-separator", rs.lines().count() + 1),
    ];
    for (text, id, line) in cases {
        let hints = opened(&text).review().hints;
        assert!(
            hints
                .iter()
                .any(|hint| (hint.says.id(), hint.line, hint.severity) == (id, line, Severity::Warning)),
            "{hints:?}"
        );
    }
}

/// A pod whose container goes on, from line 8, with `more`.
fn pod_with(more: &str) -> String {
    let start = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers:\n";
    format!("{start}  - name: main\n    image: web:v1\n{more}\n")
}

#[test]
fn a_slip_gets_one_hint_at_the_line_that_is_to_blame() {
    let service = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  ports:\n";
    let surge = "spec:\n  updateStrategy: {rollingUpdate: {maxSurge: 1}}\n";
    let daemon_set = read("assets/examples/daemonset.yaml").replacen("\nspec:\n", &format!("\n{surge}"), 1);
    let surge_line = daemon_set.lines().position(|line| line.contains("maxSurge")).unwrap() + 1;
    let cases = [
        (pod_with("    resources:\n      limits: {cpu: 500m, memory: 512m}"), "hint.thousandths", 9),
        (pod_with("    resources:\n      limits: {memory: 512MB}"), "hint.size", 9),
        (pod_with("    env:\n    - {name: A}\n    - {name: B}\n    - {name: A}"), "hint.variable-twice", 11),
        (
            pod_with("    env:\n    - name: A\n      valueFrom: {secretKeyRef: {name: db}}"),
            "hint.required",
            10,
        ),
        (pod_with("  serviceAccountName: ghost"), "hint.rule", 8),
        (format!("{service}  - {{name: a, port: 80}}\n  - name: b\n    port: 80\n"), "hint.port-twice", 8),
        (
            "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\ndata: {word: hunter2}\n".into(),
            "hint.base64",
            4,
        ),
        (daemon_set, "hint.surge", surge_line),
    ];
    for (text, id, line) in cases {
        let hints = opened(&text).review().hints;
        let found: Vec<_> = hints.iter().map(|hint| (hint.says.id(), hint.line)).collect();
        assert_eq!(found, [(id, line)], "{text}");
    }
}

#[test]
fn thousandths_of_a_byte_are_mended_into_mebibytes() {
    let mut session = mended(&pod_with("    resources:\n      limits:\n        memory: 512m"));
    let created = run(&mut session, "kubectl create -f paste.yaml -o jsonpath={..limits.memory}");
    assert_eq!(created.trim(), "512Mi");
}

#[test]
fn a_file_with_one_refused_object_changes_nothing() {
    let mut session = opened(&format!(
        "{}---\n{}",
        read("assets/examples/rc.yaml"),
        read("assets/examples/rs.yaml").replace("replicas: 2", "replicas: -1")
    ));
    let moment = session.cluster().moment();
    session.apply();
    session.finish();
    assert_eq!((session.cluster().moment(), session.review().hints[0].line), (moment, 23));
}

#[test]
fn other_encodings_and_line_endings_give_the_same_object() {
    let rs = read("assets/examples/rs.yaml").replace("kind:", "# 副本 레플리카\nkind:");
    let utf16: Vec<u8> = format!("\u{feff}{rs}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spec = |text: &str| run(&mut opened(text), "kubectl create -f paste.yaml -o jsonpath={.spec}");
    let json = run(&mut opened(&rs), "kubectl create -f paste.yaml --dry-run=client -o json");
    for variant in [
        rs.replace('\n', "\r\n"),
        rs.replace('\n', "\r"),
        format!("\u{feff}{rs}"),
        decode(&utf16).unwrap(),
        json,
    ] {
        assert_eq!(spec(&variant), spec(&rs));
    }
    assert!(spec(&rs).contains("\"replicas\":2"));
}

#[test]
fn input_beyond_the_limits_is_refused_with_the_limit() {
    let bomb = (1..12).fold("a0: &a0 [x, x, x, x, x, x, x, x]\n".to_owned(), |text, n| {
        format!("{text}a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 8].join(", "))
    });
    let many = "apiVersion: v1\nkind: ConfigMap\nmetadata: {generateName: a}\n---\n".repeat(2001);
    for text in ["#".repeat(4 << 20), format!("a: {}", "[".repeat(100_000)), bomb, many] {
        let printed =
            run(&mut opened(&text), "kubectl create -f paste.yaml --dry-run=client -o name | tail -1");
        assert!(
            printed.contains("limit") || printed.contains("at most") || printed.contains("more than"),
            "{printed:.300}"
        );
    }
}

#[test]
fn a_file_of_a_megabyte_is_accepted() {
    let text = format!(
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: big}}\ndata:\n  text: {}\n",
        "x".repeat(1_000_000)
    );
    assert_eq!(run(&mut opened(&text), "kubectl create -f paste.yaml"), "configmap/big created\n");
}

#[test]
fn two_billion_replicas_stop_at_the_object_limit() {
    let mut session = Session::first_screen();
    let printed =
        run(&mut session, "kubectl scale rc web --replicas=2000000000; sim settle; kubectl describe rc web");
    assert!(
        printed.contains("Setpoint simulates at most 20000 objects") || printed.contains("FailedCreate"),
        "{printed}"
    );
    assert!((19_000..20_000).contains(&pods(&session).len()));
}

#[test]
fn every_example_applies_without_a_remark() {
    let mut session = Session::empty();
    for (name, _) in EXAMPLES.iter().filter(|(name, _)| name.ends_with(".yaml")) {
        let printed = run(&mut session, &format!("kubectl apply -f {name}"));
        // Several examples describe the shop.
        let is_shop =
            |line: &str| matches!(line, "deployment.apps/shop configured" | "service/shop unchanged");
        let is_plain = |line: &str| line.ends_with(" created") || is_shop(line);
        assert!(printed.lines().all(is_plain), "{name}: {printed}");
    }
}
