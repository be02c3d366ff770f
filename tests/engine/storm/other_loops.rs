//! Storms with autoscalers, budgets, placement and storage in them.

use fastrand::Rng;

use super::{KINDS, any_of, assert_always_true, disturb, pick, run};
use crate::{
    api::{PersistentVolume, Pod, VolumeClaim, kind},
    playground::Session,
    tests::{pods, scene::draw, seeds},
};

const EXAMPLES: [&str; 8] = [
    "autoscaler",
    "placement",
    "priority",
    "claims",
    "claims",
    "storage-class",
    "indexed-job",
    "limit-range",
];

fn apply(manifest: &str) -> String {
    format!("kubectl apply -f - <<'EOF'\n{manifest}\nEOF")
}

pub fn command(rng: &mut Rng, session: &Session) -> String {
    let (owner, number, size) = (any_of(rng, session, &KINDS), rng.u8(..4), rng.u8(1..3));
    let removable = [kind::CLAIM, kind::VOLUME, kind::STORAGE_CLASS, kind::AUTOSCALER, kind::LIMIT_RANGE];
    match rng.u8(..24) {
        0..=3 => format!("kubectl apply -f {}.yaml", pick(rng, &EXAMPLES)),
        4 => format!("kubectl autoscale {owner} --max=6 --cpu={}", pick(rng, &["50%", "30m"])),
        5 => format!("sim load shop {}", pick(rng, &[0, 30, 200])),
        6 => format!("kubectl scale rs urgent --replicas={number}"),
        7 | 8 => apply(&format!(
            "{{apiVersion: v1, kind: PersistentVolume, metadata: {{name: disk-{number}}}, spec: {{capacity: \
            {{storage: {size}Gi}}, accessModes: [ReadWriteOnce], hostPath: {{path: /tmp/{number}}}, \
            persistentVolumeReclaimPolicy: {}}}}}",
            pick(rng, &["Retain", "Delete"])
        )),
        9 | 10 => apply(&format!(
            "{{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: claim-{number}}}, spec: \
            {{accessModes: [ReadWriteOnce], resources: {{requests: {{storage: {size}Gi}}}}, volumeName: '{}'}}}}",
            pick(rng, &["", "", "disk-0"])
        )),
        11 | 12 => format!("kubectl delete {} --wait=false", any_of(rng, session, &removable)),
        13 => format!("kubectl drain node-{} --force --ignore-daemonsets --timeout=12s", number + 1),
        14 => format!("kubectl uncordon node-{}", number + 1),
        15 => "kubectl create pdb web --selector=app=web --min-available=2".to_owned(),
        _ => super::command(rng, session),
    }
}

fn assert_no_volume_is_bound_twice(session: &Session, seed: u64) -> usize {
    let store = session.cluster().store();
    let claims = store.all(kind::CLAIM).map(VolumeClaim::from);
    let bound: Vec<VolumeClaim> = claims.filter(|claim| claim.phase() == "Bound").collect();
    for volume in store.all(kind::VOLUME).map(PersistentVolume::from) {
        let holders = bound.iter().filter(|claim| claim.volume().as_ref() == Some(volume.key()));
        let holders: Vec<&str> = holders.map(|claim| claim.name()).collect();
        assert!(holders.len() <= 1, "seed {seed}: {holders:?} have {}", volume.name());
    }
    bound.len()
}

/// Drains a node for an instant, and counts from the pods alone how many of those that served it took.
fn assert_a_drain_keeps_the_budget(session: &mut Session, node: &str, seed: u64) -> (usize, bool) {
    // As in Kubernetes, the promise is only as good as the budget's status is fresh.
    session.seek(u64::MAX);
    run(session, "sim controller resume disruption-controller; sim watch-delay 0; sim settle");
    run(session, "kubectl create pdb web --selector=app=web --min-available=2; sim settle");
    let serving = |session: &Session| -> Vec<Pod> {
        let is_serving = |pod: &Pod| pod.is_ready() && !pod.is_deleting();
        pods(session)
            .into_iter()
            .filter(|pod| pod.labels().get("app").str() == "web" && is_serving(pod))
            .collect()
    };
    let before = serving(session);
    let printed = run(session, &format!("kubectl drain {node} --force --ignore-daemonsets --timeout=1ms"));
    let was_evicted = |pod: &&Pod| {
        let now = session.cluster().store().get(pod.key());
        now.is_none_or(|now| now.condition("DisruptionTarget").reason() == "EvictionByEvictionAPI")
    };
    let evicted = before.iter().filter(was_evicted).count();
    assert!(
        evicted == 0 || before.len() - evicted >= 2,
        "seed {seed}: {evicted} of {}\n{printed}",
        before.len()
    );
    run(session, &format!("kubectl uncordon {node}"));
    (evicted, printed.contains("would violate"))
}

#[test]
fn no_eviction_breaks_a_budget_and_no_volume_is_bound_twice() {
    let (mut bindings, mut evictions, mut refusals) = (0, 0, 0);
    for seed in seeds(16) {
        let (mut rng, mut session) = (Rng::with_seed(seed), Session::first_screen());
        for turn in 0..150 {
            disturb(&mut rng, &mut session, command);
            assert_always_true(&session, seed);
            bindings += assert_no_volume_is_bound_twice(&session, seed);
            if turn % 10 == 0 {
                draw(&session);
                let node = format!("node-{}", rng.u8(1..4));
                let (evicted, was_refused) = assert_a_drain_keeps_the_budget(&mut session, &node, seed);
                evictions += evicted;
                refusals += usize::from(was_refused);
            }
        }
    }
    assert!(bindings > 0 && evictions > 0 && refusals > 0, "{bindings} {evictions} {refusals}");
}
