//! Runs the shells in a container, a slice at a time.

use super::{
    host::ContainerHost,
    runtime::{ContainerRuntime, Place},
    sandbox::{NOT_SIMULATED, Process, Purpose},
};
use crate::{
    api::{Millis, time::SECOND},
    sh::{self, Blocker, Dialect, Host, Scope, Shell, State, Stdin, Stream},
};

const MAX_PROCESSES: usize = 20;
/// How many steps a process takes before it lets the clock move, and how far that then moves.
const SLICE: usize = 2000;
const PAUSE: Millis = 10;
/// A process may take this many steps more than it has earned. After that it is as slow as it earns them,
/// so a loop that never sleeps costs little more than one that sleeps for a second.
const CREDIT: u64 = 200_000;
const STEPS_EARNED_A_SECOND: u64 = 50;

impl ContainerRuntime<'_> {
    /// A shell that is about to run these words. The error is runc's.
    pub(super) fn shell_for(
        &mut self,
        place: &Place,
        words: &[String],
        stdin: Stdin,
    ) -> Result<Shell, String> {
        let mut shell = Shell::new(Scope::in_directory(place.spec().working_directory()), stdin);
        let program = words.first().map_or("", String::as_str);
        let script = sh::parse(&sh::join(words), Dialect::Posix).ok();
        let exists = shell.can_run(program, &ContainerHost::new(self, place, Purpose::Job));
        let cause = match () {
            _ if program.contains('/') => format!("stat {program}: no such file or directory"),
            _ => "executable file not found in $PATH".to_owned(),
        };
        let script = script.filter(|_| exists);
        shell.start(script.ok_or_else(|| {
            format!("unable to start container process: exec: \"{program}\": {cause}: unknown")
        })?);
        Ok(shell)
    }

    /// It runs at the container's next [`ContainerRuntime::ring_timers`].
    pub(super) fn spawn(
        &mut self,
        place: &Place,
        purpose: Purpose,
        words: &[String],
        stdin: Stdin,
    ) -> Result<(), String> {
        let shell = self.shell_for(place, words, stdin)?;
        self.add_process(place, Process { purpose, shell, ..Process::default() });
        Ok(())
    }

    fn add_process(&mut self, place: &Place, process: Process) {
        let resumes_at = Some(self.now);
        self.run_mut(place)
            .into_iter()
            .for_each(|run| run.processes.push(Process { resumes_at, ..process.clone() }));
    }

    pub(super) fn has_room_for_process(&self, place: &Place) -> bool {
        self.run(place).is_some_and(|run| run.processes.len() < MAX_PROCESSES)
    }

    pub(super) fn run_processes(&mut self, place: &Place) {
        let now = self.now;
        let is_due = |process: &Process| process.due().is_some_and(|at| at <= now);
        while self.fuel > 0
            && let Some(index) = self.run(place).and_then(|run| run.processes.iter().position(is_due))
            && let Some(process) = self.run_mut(place).map(|run| run.processes.remove(index))
        {
            self.run_slice(place, process);
        }
    }

    fn run_slice(&mut self, place: &Place, mut process: Process) {
        let (mut fuel, now) = (SLICE, self.now);
        let leader = process.parent.unwrap_or(process.purpose);
        let mut host = ContainerHost::new(self, place, leader);
        host.is_job = process.parent.is_some();
        host.is_routine = process.shell.is_looping();
        let state = process.shell.run(&mut host, &mut fuel);
        let serves = match &state {
            State::Calls { words, .. } => Some(host.call(words, &mut process.shell)),
            _ => None,
        };
        let lacking = match (&state, serves) {
            (State::Unsimulated(what), _) => Some(what.clone()),
            (_, Some(Err(what))) => Some(what),
            (State::Forks(_), _) if !host.runtime.has_room_for_process(place) => {
                Some(format!("Setpoint does not simulate more than {MAX_PROCESSES} processes in a container"))
            }
            _ => None,
        };
        if let (Some(what), Purpose::Exec(_)) = (&lacking, leader) {
            host.print(Stream::Err, &format!("{what}\n"));
        }
        host.hand_over_output(&mut process);

        let spent = (SLICE - fuel).max(1);
        self.fuel = self.fuel.saturating_sub(spent);
        let rested_at = process.pay(spent as u64, now);
        process.resumes_at = match (&state, process.shell.blocker()) {
            (State::OutOfFuel, _) => Some(rested_at.max(now + PAUSE)),
            (_, None) => Some(rested_at),
            _ => process.shell.wakes_at().filter(|at| *at < rested_at).map(|_| rested_at),
        };
        match (state, lacking) {
            (_, Some(what)) => self.abandon(place, process, &what),
            (State::Ended(status), _) => self.end_process(place, process, status),
            (state, _) => {
                // A job starts in debt as its parent is, or forking would be a way round the limit.
                let debt = process.debt;
                self.run_mut(place).into_iter().for_each(|run| run.processes.push(process.clone()));
                if let State::Forks(shell) = state {
                    self.has_left_a_mark = true;
                    self.add_process(
                        place,
                        Process { parent: Some(leader), shell, debt, ..Process::default() },
                    );
                }
            }
        }
    }

    /// It has come to something that Setpoint lacks.
    fn abandon(&mut self, place: &Place, process: Process, what: &str) {
        let is_stand_in = self.run(place).is_some_and(|run| self.machines.image(&run.image).is_stand_in());
        match process.purpose {
            _ if matches!(process.parent.unwrap_or(process.purpose), Purpose::Exec(_)) => {
                self.end_process(place, process, 126)
            }
            // A stand-in has none of its real programs, and a pod that is leaving must not be held up.
            Purpose::PreStop | Purpose::PostStart if is_stand_in || process.purpose == Purpose::PreStop => {
                self.remark(place, true, NOT_SIMULATED, format!("{what}, so the hook was skipped"));
                self.end_hook(place, process.purpose, true);
            }
            _ => self.give_up(place, what),
        }
    }

    fn end_process(&mut self, place: &Place, process: Process, status: i32) {
        match process.purpose {
            Purpose::Main => self.end(place, status),
            Purpose::PostStart | Purpose::PreStop => self.end_hook(place, process.purpose, status == 0),
            Purpose::Job => self.wake_where(place, |blocker| *blocker == Blocker::Jobs),
            // kubectl has yet to read what it printed.
            Purpose::Exec(_) => {
                let ended = Process { status: Some(status), shell: Shell::default(), ..process };
                self.run_mut(place).into_iter().for_each(|run| run.processes.push(ended.clone()));
            }
        }
    }

    /// Lets the processes that wait for such a thing look again.
    pub(super) fn wake_where(&mut self, place: &Place, is_concerned: fn(&Blocker) -> bool) {
        let (now, waits) = (self.now, |process: &Process| process.shell.blocker().is_some_and(is_concerned));
        if self.run(place).is_some_and(|run| run.processes.iter().any(waits)) {
            let processes = self.run_mut(place).into_iter().flat_map(|run| &mut run.processes);
            for process in processes.filter(|process| waits(process)) {
                process.resumes_at = Some(process.pay(0, now));
            }
        }
    }
}

impl Process {
    /// Notes that it has taken these steps, and says when it may take more.
    fn pay(&mut self, steps: u64, now: Millis) -> Millis {
        let (debt, since) = self.debt;
        let seconds = (now / SECOND - since / SECOND).max(0) as u64;
        let debt = debt.saturating_sub(seconds * STEPS_EARNED_A_SECOND).saturating_add(steps).min(2 * CREDIT);
        self.debt = (debt, now);
        now + (debt.saturating_sub(CREDIT) / STEPS_EARNED_A_SECOND) as Millis * SECOND
    }
}
