//! Sandboxes for the pods of a save that has none, as those of the first release do not.

use super::{
    runtime::{ContainerRuntime, Place},
    sandbox::{Container, Exit, Run},
};
use crate::api::{ContainerSpec, Json, Key, Pod, Text, time};

impl ContainerRuntime<'_> {
    /// Makes up a sandbox from the pod's status. Its programs start over.
    /// `env_of` gives a container's variables.
    pub fn adopt(&mut self, pod: &Pod, sources: Vec<Key>, env_of: &dyn Fn(ContainerSpec) -> Json) {
        let now = self.now;
        let time_of = |stamp: &Json| time::read(stamp).unwrap_or(now).clamp(0, now);
        let created_at = time_of(pod.at("status.startTime"));
        self.create_sandbox(pod, sources, created_at);
        self.sandbox_mut(pod.key()).into_iter().for_each(|sandbox| sandbox.ip = pod.ip().into());
        for (index, spec) in pod.all_containers().enumerate().filter(|_| pod.has_ip()) {
            let status = pod.status_of(spec);
            let run_from = |state: &Json, is_over: bool| {
                let exit = Exit {
                    at: time_of(state.get("finishedAt")),
                    code: state.get("exitCode").count() as i32,
                    reason: state.find("reason").map_or(Text::Fixed("Completed"), Json::text),
                    message: Text::EMPTY,
                };
                let started_at = state.find("startedAt").map_or(created_at, time_of);
                let env = if is_over { Json::Null } else { env_of(spec) };
                Box::new(Run {
                    image: spec.image(),
                    started_at,
                    exit: is_over.then_some(exit),
                    env,
                    ..Run::default()
                })
            };
            let last = status.get("lastState").find("terminated").map(|state| run_from(state, true));
            let (run, previous) = match status.get("state").entries().first() {
                Some((name, state)) if *name != "waiting" => {
                    (Some(run_from(state, *name == "terminated")), last)
                }
                // The first release ran no init containers, so its pods are past them.
                None if spec.is_init => (Some(run_from(Json::NULL, !spec.is_sidecar())), None),
                _ => (last, None),
            };
            let (place, restarts) =
                (Place { pod: pod.clone(), index }, status.get("restartCount").count() as u32);
            if let Some(container) = self.container_mut(&place) {
                *container = Container { restarts, run, previous, ..Container::default() };
            }
            if self.launch(&place) {
                self.start_probes(&place);
                let has_passed = status.is_null() || status.get("ready").is_true();
                let probes = self.run_mut(&place).into_iter().flat_map(|run| &mut run.probes);
                probes.for_each(|probing| probing.passes = has_passed.then_some(true));
            }
        }
    }
}
