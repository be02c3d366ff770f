//! A container from its start to its end: hooks, TERM, KILL, and the faults that can befall it.

use super::{
    runtime::{ContainerRuntime, Place},
    sandbox::{Exit, NOT_SIMULATED, Purpose, Run, STEP, Server, Stopping},
};
use crate::{
    api::{
        ContainerSpec, Handler, Json, Millis, Pod, Text, expand_references, shortened,
        time::{self, SECOND},
    },
    sh::Stdin,
};

/// How long a stand-in runs if it is not meant to run for ever.
const STAND_IN_RUN_TIME: Millis = 5 * SECOND;
/// However short the grace period, a container gets this long after TERM.
const SHORTEST_GRACE: Millis = 2 * SECOND;
const KILLED: i32 = 137;
const MAX_TERMINATION_MESSAGE_BYTES: usize = 4096;

impl ContainerRuntime<'_> {
    pub(super) fn start(&mut self, place: &Place, env: &Json, back_off: Millis) {
        let (now, image) = (self.now, place.spec().image());
        self.machines.note_pull(place.pod.node(), &image);
        let Some(container) = self.container_mut(place).filter(|container| container.running().is_none())
        else {
            return;
        };
        let run = Run { image, started_at: now, env: env.clone(), ..Run::default() };
        container.restarts = container.restarts.saturating_add(container.run.is_some().into());
        container.previous = container.run.replace(run.into());
        (container.hold, container.back_off) = (None, back_off);
        if !self.launch(place) {
            return;
        }
        self.remark(place, false, "Started", format!("Started container {}", place.spec().name()));
        self.start_hook(place, Purpose::PostStart, place.spec().post_start());
        self.start_probes(place);
        self.ring_timers(place);
    }

    /// Sets its program going. Says whether there was such a program.
    pub(super) fn launch(&mut self, place: &Place) -> bool {
        let (spec, now) = (place.spec(), self.now);
        let image = self.machines.image(&spec.image());
        let Some(run) = self.run_mut(place) else { return false };
        let crashes = run.tag() == "crash";
        let must_end = place.pod.restart_policy_of(spec) != "Always" || spec.is_init && !spec.is_sidecar();
        if crashes || image.is_stand_in() && must_end {
            run.ends = Some((now.max(run.started_at + stand_in_run_time(spec)), crashes.into()));
        }
        if image.is_stand_in() {
            run.server = Some(Server::default());
            if spec.has_real_work() {
                let why =
                    format!("Setpoint does not know the image {}, so its command is not run", spec.image());
                self.remark(place, true, NOT_SIMULATED, why);
            }
            return true;
        }
        let words = image.command_line(spec.command(), spec.args());
        let words: Vec<String> = words.iter().map(|word| expand_references(word, &run.env)).collect();
        if image.is_server(&words[0])
            && self.start_server(place, &words, &spec.working_directory()) == Ok(true)
        {
            return true;
        }
        let stdin = if spec.has_stdin() { Stdin::Keyboard } else { Stdin::Closed };
        let Err(why) = self.spawn(place, Purpose::Main, &words, stdin) else { return true };
        let message = format!(
            "failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create \
            failed: {why}"
        );
        self.remark(place, true, "Failed", format!("Error: {message}"));
        self.end_for(place, 128, "StartError", &message);
        false
    }

    /// Says whether there is a hook to wait for.
    fn start_hook(&mut self, place: &Place, purpose: Purpose, hook: Option<Handler>) -> bool {
        let words = match hook {
            Some(Handler::Exec(words)) => words,
            Some(Handler::Sleep(span)) => vec!["sleep".into(), (span / SECOND).to_string()],
            Some(Handler::Http { port: Ok(port), path }) => {
                if self.answer(&place.pod, port, &path, 1, None).is_err() {
                    self.end_hook(place, purpose, false);
                }
                return false;
            }
            _ => return false,
        };
        let has_started = self.spawn(place, purpose, &words, Stdin::Closed).is_ok();
        if !has_started {
            self.end_hook(place, purpose, false);
        }
        has_started
    }

    pub(super) fn end_hook(&mut self, place: &Place, purpose: Purpose, has_succeeded: bool) {
        if purpose == Purpose::PreStop {
            if !has_succeeded {
                self.remark(place, true, "FailedPreStopHook", "PreStopHook failed".into());
            }
            return self.send_term(place);
        }
        if !has_succeeded {
            self.remark(place, true, "FailedPostStartHook", "PostStartHook failed".into());
            self.run_mut(place).into_iter().for_each(|run| run.has_failed_post_start = true);
        }
        self.tell_kubelet(place, msg!("wake.hook", pod = place.pod.name()));
        self.doubt_probes(place, true);
    }

    /// A second order to stop can only shorten the wait.
    pub(super) fn stop(&mut self, place: &Place, grace: Millis, restarts: bool) {
        let kill_at = self.now + grace.max(SHORTEST_GRACE);
        let Some(run) = self.run_mut(place) else { return };
        if let Some(stopping) = &mut run.stopping {
            stopping.kill_at = stopping.kill_at.min(kill_at);
            return;
        }
        run.stopping = Some(Stopping { kill_at, has_had_term: false, restarts });
        if !self.start_hook(place, Purpose::PreStop, place.spec().pre_stop()) {
            self.send_term(place);
        }
        self.ring_timers(place);
    }

    /// As PID 1, a program without a handler for TERM ignores it.
    fn send_term(&mut self, place: &Place) {
        let now = self.now;
        let Some(image) = self.run(place).map(|run| self.machines.image(&run.image)) else { return };
        let Some(run) = self.run_mut(place) else { return };
        let Some(stopping) = run.stopping.as_mut().filter(|stopping| !stopping.has_had_term) else { return };
        (stopping.has_had_term, stopping.kill_at) = (true, stopping.kill_at.max(now + SHORTEST_GRACE));

        let is_serving = run.server.as_ref().is_some_and(|server| !server.is_in_background);
        if let Some(main) = run.processes.iter_mut().find(|process| process.purpose == Purpose::Main)
            && main.shell.signal()
        {
            main.resumes_at = Some(now);
        } else if is_serving && !image.ignores_term() {
            run.server.iter_mut().for_each(|server| server.port = Some(0));
            // A stand-in that was to end by itself is cut short, which is no success.
            let code = if run.ends.is_some() { 143 } else { 0 };
            run.ends = run.ends.filter(|(at, _)| *at < now + STEP).or(Some((now + STEP, code)));
            self.doubt_probes(place, true);
        }
    }

    /// Does what is due in one container.
    pub(super) fn ring_timers(&mut self, place: &Place) {
        let now = self.now;
        let Some(run) = self.run(place).filter(|run| run.timers().any(|(at, _)| at <= now)) else { return };
        match (run.ends, run.stopping) {
            (Some((at, code)), _) if at <= now => return self.end(place, code),
            (_, Some(stopping)) if stopping.kill_at <= now && stopping.has_had_term => {
                return self.end(place, KILLED);
            }
            // A hook that uses up the grace period is not waited for.
            (_, Some(stopping)) if stopping.kill_at <= now => self.send_term(place),
            _ => {}
        }
        self.ring_server_timers(place);
        self.run_processes(place);
        self.run_probes(place);
    }

    pub(super) fn end(&mut self, place: &Place, code: i32) {
        let has_own_files = self.run(place).is_some_and(|run| run.files.is_some());
        let message =
            has_own_files.then(|| self.read_file(place, place.spec().termination_message_path()).ok());
        let reason = if code == 0 { "Completed" } else { "Error" };
        self.end_for(place, code, reason, &message.flatten().unwrap_or_default());
    }

    /// Ends a run of which nobody can say how it would have gone on.
    pub(super) fn give_up(&mut self, place: &Place, why: &str) {
        self.log(place, &format!("{why}\n"));
        self.remark(place, true, NOT_SIMULATED, why.to_owned());
        self.end_for(place, 126, NOT_SIMULATED, why);
    }

    fn end_for(&mut self, place: &Place, code: i32, reason: &'static str, message: &str) {
        let message =
            if message.is_empty() { Text::EMPTY } else { shortened(message, MAX_TERMINATION_MESSAGE_BYTES) };
        let exit = Exit { at: self.now, code, reason: Text::Fixed(reason), message };
        let Some(run) = self.run_mut(place) else { return };
        (run.exit, run.files, run.env, run.probes) = (Some(exit), None, Json::Null, Vec::new());
        run.processes.retain(|process| matches!(process.purpose, Purpose::Exec(_)));
        run.processes.iter_mut().for_each(|process| process.status = process.status.or(Some(KILLED)));
        self.tell_kubelet(place, msg!("wake.crash", pod = place.pod.name()));
    }

    pub fn crash(&mut self, pod: &Pod, index: usize) {
        self.end_for(&Place { pod: pod.clone(), index }, 1, "Error", "");
    }

    pub fn make_unhealthy(&mut self, pod: &Pod, index: usize) {
        self.turn_unhealthy(&Place { pod: pod.clone(), index });
    }

    /// containerd finds its containers gone after a reboot, and cannot tell how they ended.
    pub fn cut_power(&mut self, node: &str) {
        self.machines.note_power_loss(node);
        for pod in self.store.pods_on(node) {
            self.places_in(&pod).iter().for_each(|place| self.end_for(place, 255, "Unknown", ""));
        }
    }
}

/// The seconds after the word `sleep` in its command, if it has that.
fn stand_in_run_time(spec: ContainerSpec) -> Millis {
    let words = spec.command().items().iter().chain(spec.args().items());
    let mut words = words
        .flat_map(|word| word.str().split([' ', ';', '&', '\n']))
        .skip_while(|word| !word.ends_with("sleep"));
    let seconds = words.nth(1).and_then(|seconds| seconds.parse::<u32>().ok());
    seconds.map_or(STAND_IN_RUN_TIME, |seconds| (Millis::from(seconds) * SECOND).min(time::END))
}
