//! Replays what a real Kubernetes control plane did, through the native tool.

use std::process::Command;

fn check(checker: &str, folders: &[&str]) {
    let output = Command::new("python3")
        .args([checker, "--bin", env!("CARGO_BIN_EXE_setpoint")])
        .args(folders)
        .env("PYTHONDONTWRITEBYTECODE", "1")
        .output()
        .expect("the checkers need python3");
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{report}{}", String::from_utf8_lossy(&output.stderr));
    assert!(report.trim_end().ends_with(" passed, 0 failed") && !report.contains("\n0 passed"), "{report}");
}

#[test]
fn core_scenarios_match_their_recordings() {
    check("tests/conformance/check", &["tests/conformance/scenarios/core"]);
}

#[test]
fn workload_scenarios_match_their_recordings() {
    check("tests/conformance/check", &["tests/conformance/scenarios/workloads"]);
}

#[test]
fn operator_scenarios_match_their_recordings() {
    check("tests/conformance/check", &["tests/conformance/scenarios/operators"]);
}

#[test]
fn corner_scenarios_match_their_recordings() {
    check("tests/conformance/check", &["tests/conformance/scenarios/corners"]);
}

#[test]
fn platform_scenarios_match_their_recordings() {
    check("tests/conformance/check", &["tests/conformance/scenarios/platform"]);
}

#[test]
fn pod_scenarios_match_the_real_kubelet() {
    check("tests/conformance/check", &["tests/conformance/scenarios/pods"]);
}

#[test]
fn manifests_get_the_real_api_servers_verdict() {
    check("tests/manifests/check", &[]);
}
