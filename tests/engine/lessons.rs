use super::{check_lesson as check, finish, read, run, step};
use crate::{
    lesson::{
        Lesson, commonmark, course, draft,
        markdown::{self, Node},
    },
    playground::{Input, Session},
};

#[test]
fn the_check_names_each_mistake_and_its_line() {
    let lesson = read("tests/formats/lesson-1.yaml");
    let cases = [
        ("lesson: 1", "lesson: 2", "save.newer", 1),
        ("    hints:", "    hint:", "format.unknown", 18),
        ("[controller, cluster]", "[controller, clutser]", "format.unknown", 5),
        ("answer: 3", "answer: 7", "format.answer", 13),
        ("answer: 3", "answer: 2", "check.answer", 5),
        ("ready: app=web, is: 3", "ready: app=web, is: 4", "check.unmet", 5),
        ("happened: created, atLeast: 1", "happened: created, atLeast: 0", "check.already-met", 5),
        ("-f rc.yaml", "-f nope.yaml", "check.setup", 5),
        ("ready: app=web, is: 3", "count: podz, is: 0", "check.probe", 5),
        ("ready: app=web, is: 3", "get: 'rc web -o jsonpath={.spec', is: ''", "check.probe", 5),
        ("ready: app=web, is: 3", "happened: deleted, by: replicaset, is: 0", "check.probe", 5),
        ("ready: app=web, is: 3", "elapsed: minutes, atMost: 5", "check.probe", 5),
        ("    hints:", "    open: nope.yaml\n    hints:", "check.no-file", 5),
        ("    solution: |\n", "    solution: |\n      kubectl get podz\n", "check.solution", 5),
        ("    solution: |\n", "    solution: |\n      cat nope.yaml | head\n", "check.solution", 5),
        (
            "say: Delete",
            "say: |\n      ```sh\n      kubectl aply\n      ```\n      Delete",
            "check.snippet",
            5,
        ),
        ("(#pod)", "(#pdo)", "check.term", 5),
        ("(#pod)", "(#lesson=nonesuch)", "lesson.unknown", 5),
        ("is: 3}", "is: 3, holds: always}", "check.unmet", 5),
        ("is: 3}", "is: 3, holds: often}", "format.unknown", 17),
        ("    why:", "    given: [{text: None, pods: '', is: 0}]\n    why:", "check.premise", 5),
        ("    why:", "    values: {n: {count: podz}}\n    why:", "check.probe", 5),
        ("title: Replace", "title: a: Replace", "hint.syntax.colon", 3),
    ];
    for (right, wrong, id, line) in cases {
        let mistake = check(&lesson.replace(right, wrong), &[]).expect_err(wrong);
        assert_eq!((mistake.says.id(), mistake.line), (id, line), "{wrong}");
    }
    assert_eq!(check(&lesson, &["ko".into()]).err().unwrap().says.id(), "check.untranslated");
}

#[test]
fn the_manuals_example_is_sound() {
    let manual = read("docs/lessons.md");
    assert!(check(manual.split("```yaml\n").nth(1).unwrap().split("```\n").next().unwrap(), &[]).is_ok());
}

/// The draft of what was done, once it has passed the check.
fn drafted(session: &Session) -> Lesson {
    let text = finish(draft(session)).map_err(|why| why.english()).unwrap().text;
    assert_eq!(check(&text, &[]).map_err(|mistake| mistake.says.english()), Ok(()), "{text}");
    Lesson::parse(&text).unwrap()
}

fn goals_of(lesson: &Lesson) -> Vec<String> {
    lesson.steps[0].goals.iter().map(|goal| goal.text.of("en")).collect()
}

#[test]
fn a_draft_of_anything_that_changes_the_cluster_is_sound_and_has_an_id_of_its_own() {
    let mut ids = Vec::new();
    for commands in [
        "kubectl scale rc web --replicas=5",
        "kubectl delete $(kubectl get pods -o name | head -1) --wait=false",
        "kubectl label $(kubectl get pods -o name | head -1) app=debug --overwrite",
        "kubectl delete rc web --cascade=orphan",
        "kubectl set image rc/web web=web:v2",
        "kubectl apply -f deployment.yaml; sim settle; kubectl rollout restart deployment shop",
        "kubectl create namespace lab; kubectl -n lab create configmap a.b --from-literal=k=007",
        "kubectl label node node-1 example.com/disk=ssd; kubectl cordon node-2",
        "sim node kill node-1; sim run 7m",
        "sim crash $(kubectl get pods -o name | head -1); sim run 20s",
        "sed -i 's/replicas: 3/replicas: 5/' rc.yaml; kubectl apply -f rc.yaml; sim settle; sim node kill node-1",
    ] {
        let mut session = Session::first_screen();
        run(&mut session, commands);
        (0..2).for_each(|_| step(&mut session));
        let id = drafted(&session).id;
        assert!(!ids.contains(&id), "{commands}");
        ids.push(id);
    }
}

#[test]
fn a_draft_waits_for_the_controller_and_keeps_the_answer_out_of_the_editor() {
    let mut session = Session::first_screen();
    let answer = session.workspace.text("rc.yaml").unwrap().replace("replicas: 3", "replicas: 5");
    session.perform(&Input::Edit { file: "rc.yaml".into(), text: answer.into() });
    session.perform(&Input::Apply);
    let lesson = drafted(&session);
    assert!(goals_of(&lesson).contains(&"Pods that are Ready: `5`".to_owned()));
    let start = crate::playground::link::unpack(&lesson.start, 1 << 20).unwrap();
    assert!(start.contains("replicas: 3") && !start.contains("replicas: 5"));
}

#[test]
fn a_draft_has_what_kubectl_edit_did() {
    let mut session = Session::first_screen();
    run(&mut session, "kubectl edit rc web");
    let edited = session.workspace.text("rc-web.yaml").unwrap().replacen("replicas: 3", "replicas: 1", 1);
    session.perform(&Input::Edit { file: "rc-web.yaml".into(), text: edited.into() });
    session.perform(&Input::Apply);
    let lesson = drafted(&session);
    assert_eq!(
        lesson.steps[0].solution,
        "kubectl patch rc web --type=merge -p '{\"spec\":{\"replicas\":1}}'\nsim settle\n"
    );
    assert_eq!(goals_of(&lesson)[0], "`spec.replicas` of `rc/web` is `1`");
}

#[test]
fn there_is_no_draft_of_a_failed_command_or_of_one_that_has_changed_nothing_yet() {
    let refusal = |commands: &str| {
        let mut session = Session::first_screen();
        run(&mut session, commands);
        finish(draft(&session)).err().unwrap().id().to_owned()
    };
    assert_eq!(refusal("kubectl scale rc nonesuch --replicas=5"), "lesson.nothing-to-draft");
    assert_eq!(refusal("sim controller pause replication-controller"), "lesson.no-goal-to-draft");
}

/// CommonMark takes `**` for text where it meets punctuation with no space beside it, as is easy in Chinese.
#[test]
fn no_mark_is_left_showing_in_a_built_in_lesson() {
    for (_, name) in course() {
        let lesson = Lesson::parse(&read(&format!("assets/lessons/{name}.yaml"))).ok().unwrap();
        for step in &lesson.steps {
            let question = step.prediction.iter().map(|prediction| &prediction.question);
            let texts = [&step.say, &step.why].into_iter().chain(&step.hints).chain(question);
            for text in texts.flat_map(|words| words.versions()) {
                for node in markdown::descendants(&commonmark::parse(&text)) {
                    let is_stray = matches!(node, Node::Text(text) if text.contains(['*', '`', '[']));
                    assert!(!is_stray, "{name}: {text}");
                }
            }
        }
    }
}

#[test]
fn probes_can_be_narrowed_and_combined() {
    let holds = |probe: &str| {
        let lesson = format!(
            "lesson: 1\nid: a\ntitle: A\nsteps:\n  - say: A\n    goals: [{{text: A, load: shop, is: 5}}]
    given: [{{text: B, {probe}}}]\n    solution: |
      kubectl apply -f shop.yaml; kubectl run stray --image=shop:v1; kubectl run next --image=shop:v2 -l app=shop
      sim settle; sim controller pause deployment; sim load shop 5"
        );
        check(&lesson, &[]).map_err(|mistake| mistake.says.id().to_owned())
    };
    let (stray, none) = ("{pods: run=stray, is: 1}", "{pods: run=none, is: 1}");
    for probe in [
        "pods: '', image: 'shop:v1', is: 4",
        "ready: '', image: 'shop:v1', behind: shop, is: 3",
        "paused: controllers, is: 1",
        "get: pods -o name, contains: pod/stray",
        &format!("all: [{stray}, {{any: [{none}, {stray}]}}]"),
    ] {
        assert_eq!(holds(probe), Ok(()), "{probe}");
    }
    for (probe, mistake) in [
        (format!("all: [{stray}, {none}]"), "check.premise"),
        (format!("any: [{none}]"), "check.premise"),
        ("all: []".to_owned(), "format.list"),
        (format!("all: [{}]", [stray; 13].join(", ")), "format.list"),
        ("all: [{pods: ''}]".to_owned(), "format.probe"),
        ("any: [{count: podz, is: 0}]".to_owned(), "check.probe"),
    ] {
        assert_eq!(holds(&probe), Err(mistake.to_owned()), "{probe}");
    }
}
