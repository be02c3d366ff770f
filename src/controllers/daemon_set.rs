//! The DaemonSet controller: keep one pod on every node that is eligible. The nodes are its setpoint.

use std::rc::Rc;

use super::{
    claim::Claim,
    replica_set::{next_available, pod_events},
    revisions::{self, HASH_LABEL, Revisions},
};
use crate::{
    api::{Json, Key, Map, Millis, Node, Pod, Taint, Text, Workload, kind, scaled, sorted, time::SECOND},
    apiserver::Change,
    runtime::{Action, Observation, Observed, Outcome, Plan, Reconciler, Report, Sight, View},
};

const BURST: usize = 250;
const REQUIRED_TERMS: &str =
    "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";

pub struct DaemonSets;

struct Seen {
    set: Workload,
    claim: Claim,
    posts: Vec<Post>,
    /// Pods that still wait for a node that is gone.
    strays: Vec<Pod>,
    revisions: Revisions,
    is_behind: bool,
    now: Millis,
}

/// One node, and the daemon's pods on it, oldest first. Those that are terminating are left out.
struct Post {
    node: Text,
    is_eligible: bool,
    /// A NoSchedule taint bars a new pod, but lets one that is there stay.
    may_stay: bool,
    pods: Vec<Pod>,
    has_terminating_pod: bool,
}

/// A daemon belongs on its node whatever state the node is in.
fn tolerant_spec(set: &Workload) -> Json {
    let mut tolerations = set.template().at("spec.tolerations").clone();
    for (index, trouble) in
        ["not-ready", "unreachable", "disk-pressure", "memory-pressure", "pid-pressure", "unschedulable"]
            .iter()
            .enumerate()
    {
        let added = obj! {"key": format!("node.kubernetes.io/{trouble}"), "operator": "Exists", "effect": if index < 2 { "NoExecute" } else { "NoSchedule" }};
        tolerations =
            tolerations.filtered(&|own| own.with("tolerationSeconds", Json::Null) != added).appended(added);
    }
    set.template().get("spec").with("tolerations", tolerations)
}

fn target_node(pod: &Pod) -> Text {
    let pinned = || {
        pod.at(REQUIRED_TERMS)
            .items()
            .first()?
            .get("matchFields")
            .items()
            .first()?
            .get("values")
            .items()
            .first()
            .map(Json::text)
    };
    if pod.is_scheduled() { pod.node().clone() } else { pinned().unwrap_or_default() }
}

impl Reconciler for DaemonSets {
    fn name(&self) -> Text {
        Text::Fixed("daemonset-controller")
    }

    fn setpoint_kind(&self) -> Option<Text> {
        Some(Text::Fixed(kind::DAEMON_SET))
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        if change.is(kind::NODE) && (change.touches("metadata.labels") || change.touches("spec.taints")) {
            return view.store.all(kind::DAEMON_SET).map(|set| set.key().clone()).collect();
        }
        revisions::route(change, kind::DAEMON_SET, view.store)
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let set = Workload::from(view.store.get(key)?);
        let (claim, spec) = (Claim::pods(&set, view.store), tolerant_spec(&set));
        let mut by_node: Map<Text, Vec<Pod>> = Map::new();
        for pod in sorted(&claim.matching::<Pod>(), &|left, right| left.created() < right.created()) {
            let node = target_node(&pod);
            by_node.insert_mut(
                node.clone(),
                by_node.get(&node).into_iter().flatten().cloned().chain([pod]).collect(),
            );
        }
        let minds = |taint: &&Taint| {
            !spec.get("tolerations").items().iter().any(|toleration| taint.is_tolerated_by(toleration))
        };
        let post = |node: Node| {
            let suits =
                node.suits(&spec) && spec.find("nodeName").is_none_or(|name| name.str() == node.name());
            let pods = by_node.get(node.name()).map_or(&[][..], Vec::as_slice);
            Post {
                node: node.key().name.clone(),
                is_eligible: suits && !node.taints().iter().filter(minds).any(Taint::bars_new_pods),
                may_stay: suits && !node.taints().iter().filter(minds).any(Taint::evicts),
                pods: pods.iter().filter(|pod| !pod.is_deleting()).cloned().collect(),
                has_terminating_pod: pods.iter().any(|pod| pod.is_deleting()),
            }
        };
        let homeless =
            by_node.iter().filter(|(node, _)| view.store.node(node).is_none()).flat_map(|(_, pods)| pods);
        Some(Rc::new(Seen {
            posts: view.store.all(kind::NODE).map(Node::from).map(post).collect(),
            strays: homeless.filter(|pod| !pod.is_scheduled() && !pod.is_deleting()).cloned().collect(),
            revisions: Revisions::of(&set, view.store),
            is_behind: view.is_behind,
            now: view.now,
            set,
            claim,
        }))
    }
}

impl Observation for Seen {
    fn sight(&self) -> Sight {
        let (want, have) = (self.eligible().count(), self.count(&|_| true));
        Sight::of(msg!("daemon.sees", want = want, nodes = self.posts.len(), have = have))
            .gauge(want as i64, have, self.count(&Pod::is_ready))
            .counting(&self.all())
    }

    fn diff(&self) -> Plan {
        if self.set.is_deleting() {
            return Plan::rest(msg!("set.deleting"));
        }
        (self.claim.plan(&self.set))
            .or_else(|| self.revisions.plan())
            .or_else(|| self.is_behind.then(|| Plan::rest(msg!("plan.expecting"))))
            .or_else(|| self.staff())
            .or_else(|| self.update())
            .unwrap_or_else(|| {
                Plan::of(msg!("daemon.equal", n = self.eligible().count()), self.revisions.prune(&self.all()))
            })
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let (set, want, available) =
            (&self.set, self.eligible().count(), self.count(&|pod| self.is_available(pod)));
        let status = obj! {
            "observedGeneration": set.generation(),
            "desiredNumberScheduled": want,
            "currentNumberScheduled": self.count(&|_| true),
            "numberMisscheduled": self.posts.iter().filter(|post| !post.is_eligible && !post.pods.is_empty()).count(),
            "numberReady": self.count(&Pod::is_ready),
            "updatedNumberScheduled": Json::from(self.count(&|pod| !self.is_old(pod))).omit_empty(),
            "numberAvailable": Json::from(available).omit_empty(),
            "numberUnavailable": Json::from(want - available).omit_empty(),
        };
        Report::status(set, status)
            .events(pod_events(set, done))
            .requeue_at(next_available(&self.all(), set.min_ready(), self.now), msg!("wait.available"))
            .requeue_at(
                self.all().iter().any(Pod::is_finished).then_some(self.now + SECOND),
                msg!("wait.retry", object = set.key()),
            )
    }
}

impl Seen {
    fn all(&self) -> Vec<Pod> {
        self.posts.iter().flat_map(|post| &post.pods).cloned().collect()
    }

    fn eligible(&self) -> impl Iterator<Item = &Post> {
        self.posts.iter().filter(|post| post.is_eligible)
    }

    /// The eligible nodes whose oldest pod passes.
    fn count(&self, test: &dyn Fn(&Pod) -> bool) -> usize {
        self.eligible().filter(|post| post.pods.first().is_some_and(test)).count()
    }

    fn is_old(&self, pod: &Pod) -> bool {
        pod.labels().get(HASH_LABEL).str() != self.revisions.hash
    }

    fn is_available(&self, pod: &Pod) -> bool {
        pod.is_available(self.set.min_ready(), self.now)
    }

    fn limit(&self, field: &str) -> usize {
        if self.set.updates_on_delete() {
            return 0;
        }
        scaled(
            self.set.at("spec.updateStrategy.rollingUpdate").get(field),
            self.eligible().count() as i64,
            true,
        )
        .max(0) as usize
    }

    /// A pod for each node that lacks one, and none where none belongs.
    fn staff(&self) -> Option<Plan> {
        let vacant = self.eligible().filter(|post| post.pods.is_empty() && !post.has_terminating_pod);
        let creations: Vec<Action> = vacant.take(BURST).map(|post| self.create_on(post)).collect();
        let mut surplus: Vec<&Pod> = self.strays.iter().collect();
        for post in &self.posts {
            // While it surges, a node has an old pod and a new one.
            let is_twin = |index: usize, pod: &Pod| {
                post.pods[..index]
                    .iter()
                    .any(|other| self.limit("maxSurge") == 0 || self.is_old(other) == self.is_old(pod))
            };
            let has_failed = |pod: &Pod| pod.is_finished() && pod.created() + SECOND <= self.now;
            surplus.extend(
                post.pods
                    .iter()
                    .enumerate()
                    .filter(|(index, pod)| !post.may_stay || has_failed(pod) || is_twin(*index, pod))
                    .map(|(_, pod)| pod),
            );
        }
        let verdict = match (creations.len(), surplus.len()) {
            (0, 0) => return None,
            (0, n) => msg!("daemon.surplus", n = n),
            (n, _) => msg!("daemon.missing", n = n),
        };
        Some(
            Plan::slow_start(verdict, creations)
                .then(surplus.into_iter().take(BURST).map(|pod| Action::delete(pod)).collect()),
        )
    }

    fn update(&self) -> Option<Plan> {
        let outdated: Vec<(&Post, &Pod)> = self
            .eligible()
            .filter_map(|post| Some((post, post.pods.iter().find(|pod| self.is_old(pod))?)))
            .collect();
        if outdated.is_empty() {
            return None;
        }
        if self.set.updates_on_delete() {
            return Some(Plan::rest(msg!("revision.on-delete", n = outdated.len())));
        }
        let (surge, successor) =
            (self.limit("maxSurge"), |post: &Post| post.pods.iter().find(|pod| !self.is_old(pod)).cloned());
        let (limit, field) = if surge > 0 {
            (surge, "maxSurge")
        } else {
            (self.limit("maxUnavailable").max(1), "maxUnavailable")
        };
        let mut busy = match surge {
            0 => self.eligible().count() - self.count(&|pod| self.is_available(pod)),
            _ => outdated
                .iter()
                .filter(|(post, _)| successor(post).is_some_and(|new| !self.is_available(&new)))
                .count(),
        };
        let reason = msg!("daemon.limit", busy = busy, limit = limit, field = field);
        let mut actions = Vec::new();
        for (post, old) in &outdated {
            match successor(post) {
                Some(new) => actions.extend(self.is_available(&new).then(|| Action::delete(old))),
                None if self.is_available(old) && busy >= limit => {}
                None => {
                    busy += usize::from(self.is_available(old));
                    actions.push(if surge > 0 { self.create_on(post) } else { Action::delete(old) });
                }
            }
        }
        Some(Plan::of(msg!("daemon.outdated", n = outdated.len()), actions).because([reason]))
    }

    /// The pod is pinned to the node, and the scheduler binds it like any other.
    fn create_on(&self, post: &Post) -> Action {
        let mut pod = self.set.new_pod().with("spec", tolerant_spec(&self.set));
        pod.set(REQUIRED_TERMS, list![obj! {"matchFields": list![obj! {"key": "metadata.name", "operator": "In", "values": list![&post.node]}]}]);
        pod.set(
            "metadata.labels",
            pod.at("metadata.labels").with_entry(HASH_LABEL, self.revisions.hash.as_str()),
        );
        Action::create(pod).saying(msg!("did.create-for", node = post.node))
    }
}
