use super::{pods, printed_since, run, step};
use crate::{playground::Session, sh::Unclosed, shell::complete};

#[test]
fn shell_syntax_works_as_in_tutorials() {
    let cases = [
        ("k get pods -o name | wc -l", "3\n"),
        ("$ kubectl get rc \\\n  -o name\nNAME DESIRED\n$ echo done", "replicationcontroller/web\ndone\n"),
        ("POD=$(kubectl get pods -o name | head -1); kubectl get $POD -o jsonpath={.kind}", "Pod\n"),
        (
            "cat <<EOF | kubectl create -f -\napiVersion: v1\nkind: Namespace\nmetadata:\n  name: team\nEOF",
            "namespace/team created\n",
        ),
        ("kubectl get rc web -o yaml > copy.yaml && grep -c '^kind' copy.yaml", "1\n"),
        (
            "sed 's/replicas: 3/replicas: 5/' rc.yaml | kubectl apply -f -",
            "replicationcontroller/web configured\n",
        ),
        ("kubectl describe rc web | grep -i -A1 '^name:' | tail -n 1", "Namespace:"),
        ("kubectl get pod nope && echo reached", "Error from server (NotFound): pods \"nope\" not found\n"),
        ("vi mine.yaml; ls", "mine.yaml is open in the editor\nrc.yaml  mine.yaml"),
        (
            "kubectl delete svc kubernetes > /dev/null; sim settle; kubectl get svc -o name",
            "service/kubernetes\n",
        ),
        ("echo $NOTHING", "error: $NOTHING is not set\n"),
        (
            "for p in $(kubectl get pods -o name); do kubectl exec $p -- hostname; done | sort -u | wc -l",
            "3\n",
        ),
        ("kubectl get pod nope 2>/dev/null || echo none; echo $((6 * 7)) `echo a`", "none\n42 a\n"),
        ("N=a; cat <<EOF\n$N $HOME $(NAME) $(echo -n hi | base64)\nEOF", "a $HOME $(NAME) aGk=\n"),
        ("echo $(sim run 5s; sleep 5; date +%M:%S)", "00:11\n"),
        ("sed s/web/api/ rc.yaml > rc.yaml; grep -c 'name: api' rc.yaml | head -1 >> rc.yaml; ls", "rc.yaml"),
        ("[[ a ]]", "error: Setpoint's shell does not simulate [[ ... ]]"),
        (
            "if ls --color; then echo reached; else echo reached; fi",
            "error: Setpoint does not simulate ls --color",
        ),
        ("while true; do :; done", "error: stopped, since it has gone on for too long"),
        ("f() { f; }; f", "error: Setpoint does not simulate commands that call each other this deeply"),
        ("kubectl get leases", "error: Lease is a real kind, but Setpoint does not simulate it"),
        ("kubectl get pods --frob", "error: unknown flag: --frob"),
    ];
    for (commands, expected) in cases {
        let printed = run(&mut Session::first_screen(), commands);
        assert!(printed.starts_with(expected) && !printed.contains("reached"), "{commands}: {printed}");
    }
}

#[test]
fn a_variable_cannot_double_itself_out_of_memory() {
    let printed = run(&mut Session::empty(), &format!("A=xx;{}", "A=$A$A;".repeat(40)));
    assert!(printed.contains("more than 1 MiB"));
}

#[test]
fn an_open_heredoc_or_quote_says_what_it_waits_for_and_runs_nothing() {
    for (typed, awaited, rest) in [
        ("cat <<EOF", Unclosed::Heredoc("EOF".into()), "EOF"),
        ("echo 'open", Unclosed::Quote('\''), "'"),
        ("echo \"$(echo a", Unclosed::Quote(')'), ")\""),
        ("echo \\", Unclosed::Continuation, "a"),
        ("echo a &&", Unclosed::Continuation, "echo b"),
    ] {
        let mut session = Session::empty();
        session.terminal.prompt.set_text(typed.into());
        assert_eq!(session.terminal.prompt.unclosed(), None);
        session.press_enter();
        assert_eq!(
            (session.terminal.prompt.unclosed(), session.terminal.is_running()),
            (Some(awaited), false),
            "{typed}"
        );
        session.terminal.prompt.set_text(format!("{typed}\n{rest}"));
        session.press_enter();
        assert!(session.terminal.prompt.text().is_empty() && session.terminal.is_running(), "{typed}");
    }
}

#[test]
fn a_line_that_is_given_up_can_be_recalled_and_a_button_with_an_open_quote_gets_an_error() {
    let mut session = Session::empty();
    session.terminal.prompt.set_text("echo 'open".into());
    session.press_enter();
    session.press_ctrl_c();
    assert_eq!(session.terminal.prompt.text(), "");
    session.terminal.prompt.recall(1);
    assert_eq!(session.terminal.prompt.text(), "echo 'open");
    assert_eq!(run(&mut session, "echo 'open"), "error: the command ends before its closing '\n");
}

#[test]
fn a_watch_prints_changes_as_the_user_steps() {
    let mut session = Session::first_screen();
    run(&mut session, "kubectl get pods -w");
    let before = session.terminal.screen.written();
    run(&mut session, "kubectl scale rc web --replicas=4");
    (0..5).for_each(|_| step(&mut session));
    let printed = printed_since(&session, before);
    assert!(
        printed.contains("Pending") && printed.contains("Running") && session.terminal.is_running(),
        "{printed}"
    );
}

#[test]
fn a_command_that_cannot_end_says_so_and_ends_once_it_can() {
    let mut session = Session::first_screen();
    let pod = pods(&session)[0].clone();
    let printed =
        run(&mut session, &format!("sim node kill {}; kubectl delete pod {}", pod.node(), pod.name()));
    assert!(printed.contains("Still waiting"), "{printed}");
    run(&mut session, &format!("sim node revive {}", pod.node()));
    assert!(!session.terminal.is_running() && session.cluster().store().get(pod.key()).is_none());
}

#[test]
fn kubectl_edit_goes_through_the_editor() {
    let mut session = Session::first_screen();
    run(&mut session, "kubectl edit rc web; sed -i 's/  replicas: 3/  replicas: 1/' rc-web.yaml");
    session.apply();
    run(&mut session, "sim settle");
    assert_eq!((pods(&session).len(), session.workspace.files().len()), (1, 1));
}

#[test]
fn tab_completes_verbs_flags_and_live_names() {
    let session = Session::first_screen();
    for (line, expected) in [
        ("kubectl sca", "scale"),
        ("k get pods --show-l", "--show-labels"),
        ("kubectl get rc ", "web"),
        ("kubectl rollout un", "undo"),
    ] {
        assert_eq!(complete(line, session.cluster(), &[]), [expected]);
    }
}

#[test]
fn a_container_with_the_tag_crash_waits_twice_as_long_each_time_up_to_five_minutes() {
    let mut session = Session::empty();
    run(&mut session, "kubectl run bad --image=web:crash");
    let mut restarts_at = Vec::new();
    while restarts_at.len() < 8 {
        run(&mut session, "sim run 1s");
        restarts_at.extend(
            (pods(&session)[0].restarts() as usize > restarts_at.len())
                .then(|| session.cluster().now() / 1000),
        );
    }
    // Each run lasts five seconds.
    let delays: Vec<i64> = restarts_at.windows(2).map(|pair| pair[1] - pair[0] - 5).collect();
    assert_eq!(delays, [10, 20, 40, 80, 160, 300, 300]);
}

#[test]
fn expectations_keep_a_stale_cache_from_creating_twice() {
    let mut session = Session::first_screen();
    run(
        &mut session,
        "sim watch-delay 10s; kubectl scale rc web --replicas=5; sim run 2s; kubectl label rc web again=yes; sim run 11s",
    );
    let verdicts: Vec<_> = session
        .cluster()
        .trace()
        .newest_first()
        .filter_map(|entry| entry.pass())
        .map(|pass| pass.verdict.clone())
        .collect();
    assert!(verdicts.iter().any(|verdict| verdict.id() == "set.expecting"));
    run(&mut session, "sim run 2m");
    assert_eq!(pods(&session).len(), 5);
}

#[test]
fn no_eviction_is_waited_for_once_the_pod_and_its_node_are_gone() {
    let mut session = Session::first_screen();
    run(
        &mut session,
        "sim node kill node-2; sim run 1m; kubectl delete rc,pods,nodes --all --force; sim settle",
    );
    assert_eq!(session.cluster().worker("taint-eviction-controller").unwrap().queue.alarms().count(), 0);
}
