//! What kubectl does inside a container: starts a process, types into it, and copies files.

use super::{
    host::ContainerHost,
    machines::Machines,
    runtime::{ContainerRuntime, Place},
    sandbox::{Process, Purpose, Run},
};
use crate::{
    api::{Key, Pod},
    sh::{Blocker, Host, Shell, Stdin},
};

/// A process, wherever in the cluster it runs.
#[derive(Clone)]
pub struct ProcessId {
    pub pod: Key,
    pub container: usize,
    /// That of the container's run.
    pub restarts: u32,
    purpose: Purpose,
}

pub enum ExecError {
    NotRunning,
    /// In runc's words.
    CannotStart(String),
    TooMany,
}

impl ProcessId {
    /// PID 1 of one run of a container.
    pub fn main(pod: &Key, container: usize, restarts: u32) -> ProcessId {
        ProcessId { pod: pod.clone(), container, restarts, purpose: Purpose::Main }
    }

    pub fn is_main(&self) -> bool {
        self.purpose == Purpose::Main
    }
}

impl Machines {
    /// The run that the process belongs to, even if that is over.
    pub fn run_of(&self, id: &ProcessId) -> Option<&Run> {
        let container = self.sandbox(&id.pod)?.containers.get(id.container)?;
        match container.restarts.checked_sub(id.restarts)? {
            0 => container.run.as_deref(),
            1 => container.previous.as_deref(),
            _ => None,
        }
    }

    pub fn process(&self, id: &ProcessId) -> Option<&Process> {
        self.run_of(id)?.process(id.purpose)
    }
}

impl ContainerRuntime<'_> {
    /// Starts the command and lets it run until it first waits.
    pub fn exec(
        &mut self,
        pod: &Pod,
        index: usize,
        words: &[String],
        stdin: Stdin,
    ) -> Result<ProcessId, ExecError> {
        let place = Place { pod: pod.clone(), index };
        self.run_mut(&place).ok_or(ExecError::NotRunning)?.processes.retain(|process| {
            // A shell that was left at its prompt has nobody to come back to it.
            let is_deserted = matches!(process.purpose, Purpose::Exec(_))
                && process.shell.blocker() == Some(&Blocker::Keyboard);
            process.status.is_none() && !is_deserted
        });
        if !self.has_room_for_process(&place) {
            return Err(ExecError::TooMany);
        }
        self.machines.serial = self.machines.serial.wrapping_add(1);
        let purpose = Purpose::Exec(self.machines.serial);
        self.spawn(&place, purpose, words, stdin).map_err(ExecError::CannotStart)?;
        self.ring_timers(&place);
        let restarts = self.container_mut(&place).map_or(0, |container| container.restarts);
        Ok(ProcessId { pod: pod.key().clone(), container: index, restarts, purpose })
    }

    pub fn type_line(&mut self, id: &ProcessId, line: &str) {
        self.at_keyboard(id, &|shell, host| shell.type_line(line, host));
    }

    /// Ctrl-C.
    pub fn interrupt(&mut self, id: &ProcessId) {
        self.at_keyboard(id, &|shell, host| shell.interrupt(host));
    }

    /// Gives the process all of its input at once.
    pub fn pipe_in(&mut self, id: &ProcessId, text: &str) {
        self.at_keyboard(id, &|shell, host| shell.pipe_in(text, host));
    }

    fn at_keyboard(&mut self, id: &ProcessId, press: &dyn Fn(&mut Shell, &mut dyn Host)) {
        let is_alive = self.machines.run_of(id).is_some_and(|run| run.exit.is_none());
        let Some(place) =
            self.pod(&id.pod).filter(|_| is_alive).map(|pod| Place { pod, index: id.container })
        else {
            return;
        };
        let Some(run) = self.run_mut(&place) else { return };
        let Some(index) = run.processes.iter().position(|process| process.purpose == id.purpose) else {
            return;
        };
        let mut process = run.processes.remove(index);
        let mut host = ContainerHost::new(self, &place, id.purpose);
        press(&mut process.shell, &mut host);
        host.hand_over_output(&mut process);
        (process.resumes_at, process.debt) = (Some(self.now), (0, self.now));
        self.run_mut(&place).into_iter().for_each(|run| run.processes.push(process.clone()));
        self.ring_timers(&place);
    }

    /// Lets `work` use the container's files. None if it is not running.
    pub fn with_files<T>(
        &mut self,
        pod: &Pod,
        index: usize,
        work: impl FnOnce(&mut dyn Host) -> T,
    ) -> Option<T> {
        let place = Place { pod: pod.clone(), index };
        self.run(&place)?;
        Some(work(&mut ContainerHost::new(self, &place, Purpose::Exec(0))))
    }
}
