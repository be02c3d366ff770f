//! The kubelet's probe workers. They ask on their own, and wake the kubelet only when a verdict changes.

use super::{
    host::ContainerHost,
    runtime::{ContainerRuntime, Place},
    sandbox::{NOT_SIMULATED, Probing, Purpose},
};
use crate::{
    api::{
        Handler, Millis, Probe, ProbeKind, Text, shortened,
        time::{self, MINUTE},
    },
    sh::{NetError, State, Stdin},
};

/// An exec probe that takes more steps than this has timed out.
const FUEL: usize = 500;
/// The event recorder drops what comes after this many, but for one at each refill. A probe that cannot but
/// fail again need not run any more often.
const FAILURES_RECORDED: u32 = 25;
const REFILL: Millis = 5 * MINUTE;
const MAX_OUTPUT_BYTES: usize = 1000;

enum Answer {
    Success,
    Failure(String),
    /// The probe could not be made, and counts for nothing.
    Error(String),
    Unsimulated(String),
}

impl ContainerRuntime<'_> {
    pub(super) fn start_probes(&mut self, place: &Place) {
        for (kind, probe) in
            ProbeKind::ALL.into_iter().filter_map(|kind| Some((kind, place.spec().probe(kind)?)))
        {
            // The kubelet asks at once whether a new container is ready. Otherwise it keeps to the pod's rhythm.
            let is_prompt = kind == ProbeKind::Readiness && probe.initial_delay() == 0;
            let next_at = Some(if is_prompt { self.now } else { self.next_turn(place, probe, self.now) });
            let probing =
                Probing { kind, passes: None, failure: Text::EMPTY, streak: 0, next_at, is_in_doubt: true };
            self.run_mut(place).into_iter().for_each(|run| run.probes.push(probing.clone()));
        }
    }

    fn next_turn(&self, place: &Place, probe: Probe, after: Millis) -> Millis {
        let origin = self.machines.sandbox(place.pod.key()).map_or(0, |sandbox| sandbox.created_at);
        let earliest = self.run(place).map_or(0, |run| run.started_at) + probe.initial_delay();
        origin + time::next_tick(after.max(earliest - 1) - origin, probe.period())
    }

    /// Something has changed that a probe may see. If it `is_news`, the result is worth waiting for.
    pub(super) fn doubt_probes(&mut self, place: &Place, is_news: bool) {
        for index in 0..self.run(place).map_or(0, |run| run.probes.len()) {
            let Some((mut probing, probe)) = self.worker(place, index) else { continue };
            let next = self.next_turn(place, probe, self.now);
            probing.next_at = Some(probing.next_at.map_or(next, |planned| planned.min(next)));
            probing.is_in_doubt |= is_news;
            self.set_worker(place, index, probing);
        }
    }

    fn worker<'p>(&self, place: &'p Place, index: usize) -> Option<(Probing, Probe<'p>)> {
        let probing = self.run(place)?.probes.get(index)?.clone();
        place.spec().probe(probing.kind).map(|probe| (probing, probe))
    }

    fn set_worker(&mut self, place: &Place, index: usize, probing: Probing) {
        if let Some(worker) = self.run_mut(place).and_then(|run| run.probes.get_mut(index)) {
            *worker = probing;
        }
    }

    pub(super) fn run_probes(&mut self, place: &Place) {
        let now = self.now;
        for index in 0..self.run(place).map_or(0, |run| run.probes.len()) {
            let Some(run) =
                self.run(place).filter(|run| run.probes[index].next_at.is_some_and(|at| at <= now))
            else {
                continue;
            };
            let mut probing = run.probes[index].clone();
            let is_wanted = match probing.kind {
                ProbeKind::Startup => {
                    probing.passes.is_none() && run.stopping.is_none() && !run.is_being_set_up()
                }
                ProbeKind::Liveness => run.has_started() && run.stopping.is_none(),
                ProbeKind::Readiness => run.has_started(),
            };
            match place.spec().probe(probing.kind).filter(|_| is_wanted) {
                Some(probe) => self.run_probe(place, index, probe, probing),
                None => {
                    probing.next_at = None;
                    self.set_worker(place, index, probing);
                }
            }
        }
    }

    fn run_probe(&mut self, place: &Place, index: usize, probe: Probe, mut probing: Probing) {
        let (kind, verdict_before) = (probing.kind, probing.passes);
        let (answer, is_volatile) = self.ask(place, probe);
        let (result, reason, complaint) = match answer {
            Answer::Success => (Some(true), "", String::new()),
            Answer::Failure(why) => (Some(false), "Unhealthy", format!("{kind:?} probe failed: {why}")),
            Answer::Error(why) => {
                (None, "Unhealthy", format!("{kind:?} probe errored and resulted in unknown state: {why}"))
            }
            Answer::Unsimulated(what) => {
                (None, NOT_SIMULATED, format!("{what}, so the {} cannot tell", kind.field()))
            }
        };
        let goes_as_before = complaint.is_empty() == probing.failure.is_empty();
        probing.streak = if goes_as_before { probing.streak.saturating_add(1) } else { 1 };
        probing.failure = complaint.as_str().into();
        if let Some(passes) = result {
            // A container is taken to be alive and unready until its probes say otherwise.
            let is_presumed = verdict_before.is_none()
                && kind != ProbeKind::Startup
                && passes == (kind == ProbeKind::Liveness);
            if is_presumed || probing.streak >= probe.threshold(passes) {
                probing.passes = Some(passes);
            }
        }
        probing.is_in_doubt = result.is_some() && result != probing.passes;
        let is_settled = !probing.is_in_doubt && !is_volatile;
        probing.next_at = match result {
            Some(true) if is_settled => None,
            _ if is_settled && probing.streak > FAILURES_RECORDED => {
                Some(self.next_turn(place, probe, self.now + REFILL))
            }
            _ => Some(self.next_turn(place, probe, self.now)),
        };
        let verdict = probing.passes;
        self.set_worker(place, index, probing);
        if !complaint.is_empty() {
            self.remark(place, true, reason, complaint);
        }

        let presumed = (kind != ProbeKind::Startup).then_some(kind == ProbeKind::Liveness);
        if verdict.or(presumed) == verdict_before.or(presumed) {
            return;
        }
        let (pod, field) = (place.pod.name(), kind.field());
        if verdict == Some(false) {
            return self.tell_kubelet(place, msg!("wake.probe-fails", pod = pod, probe = field));
        }
        self.tell_kubelet(place, msg!("wake.probe-passes", pod = pod, probe = field));
        if kind == ProbeKind::Startup {
            self.start_other_probes(place);
        }
    }

    fn start_other_probes(&mut self, place: &Place) {
        self.doubt_probes(place, true);
        let now = self.now;
        let delay = place.spec().probe(ProbeKind::Readiness).map_or(0, Probe::initial_delay);
        let Some(run) = self.run_mut(place).filter(|run| run.started_at + delay <= now) else { return };
        run.probes
            .iter_mut()
            .filter(|it| it.kind == ProbeKind::Readiness)
            .for_each(|it| it.next_at = Some(now));
    }

    /// The answer, and whether it may be another next time with nothing changed meanwhile.
    fn ask(&mut self, place: &Place, probe: Probe) -> (Answer, bool) {
        let Some(run) = self.run(place) else { return (Answer::Success, false) };
        let counts_requests = run.server.as_ref().is_some_and(|server| server.requests_left.is_some());
        let (is_unhealthy, is_stand_in) = (run.is_unhealthy, self.machines.image(&run.image).is_stand_in());
        let ip = self.machines.sandbox(place.pod.key()).map_or(Text::EMPTY, |sandbox| sandbox.ip.clone());
        let refusal = |port: u16| format!("dial tcp {ip}:{port}: connect: connection refused");
        let answer = match probe.handler(place.spec()) {
            Some(Handler::Http { port: Err(name), .. } | Handler::Tcp(Err(name))) => {
                Answer::Error(format!("strconv.Atoi: parsing \"{name}\": invalid syntax"))
            }
            Some(Handler::Http { port: Ok(port), path }) => match self
                .answer(&place.pod, port, &path, 1, None)
            {
                Ok(served) if served.failed == 0 => Answer::Success,
                Ok(served) => {
                    Answer::Failure(format!("HTTP probe failed with statuscode: {}", served.response.status))
                }
                Err(NetError::NotHttp) => Answer::Failure(format!("Get \"http://{ip}:{port}{path}\": EOF")),
                Err(_) => Answer::Failure(format!("Get \"http://{ip}:{port}{path}\": {}", refusal(port))),
            },
            Some(Handler::Tcp(Ok(port))) if self.machines.listener(&place.pod, port).is_err() => {
                Answer::Failure(refusal(port))
            }
            _ if is_unhealthy => Answer::Failure("the container was made unhealthy".into()),
            Some(Handler::Exec(words)) if !is_stand_in => {
                return self.ask_by_command(place, &words, probe.timeout());
            }
            Some(Handler::Tcp(_)) => Answer::Success,
            _ if is_stand_in => Answer::Success,
            _ => Answer::Unsimulated("Setpoint does not simulate gRPC".into()),
        };
        (answer, counts_requests)
    }

    /// The command runs at once, on a clock of its own.
    fn ask_by_command(&mut self, place: &Place, words: &[String], timeout: Millis) -> (Answer, bool) {
        let mut shell = match self.shell_for(place, words, Stdin::Closed) {
            Ok(shell) => shell,
            Err(why) => {
                return (Answer::Error(format!("OCI runtime exec failed: exec failed: {why}")), false);
            }
        };
        let (start, mut fuel) = (self.now, FUEL);
        let mut host = ContainerHost::new(self, place, Purpose::Exec(0));
        host.is_routine = true;
        let answer = loop {
            match (shell.run(&mut host, &mut fuel), shell.wakes_at()) {
                (State::Ended(0), _) => break Answer::Success,
                (State::Ended(_), _) => {
                    break Answer::Failure(
                        shortened(host.printed.concat().trim_end(), MAX_OUTPUT_BYTES).to_string(),
                    );
                }
                (State::Unsimulated(what), _) => break Answer::Unsimulated(what),
                (State::Calls { .. } | State::Forks(_), _) => {
                    break Answer::Unsimulated(format!(
                        "Setpoint does not simulate {} as a probe",
                        words.join(" ")
                    ));
                }
                (_, Some(at)) if at < start + timeout => host.runtime.now = at,
                _ => {
                    let (command, timeout) = (words.join(" "), time::duration(timeout));
                    break Answer::Failure(format!(
                        "command timed out: \"{command}\" timed out after {timeout}"
                    ));
                }
            }
        };
        let is_volatile = host.is_volatile;
        (self.now, self.fuel) = (start, self.fuel.saturating_sub(FUEL - fuel));
        (answer, is_volatile)
    }
}
