//! A presenter's clicker has two keys, forward and back. With those alone it answers, steps and turns parts.

use super::{attempt::Attempt, log::Move};
use crate::{
    playground::{Input, Session},
    sh::{self, Dialect, SyntaxError},
};

/// How far the clicker has come in one part of a lesson.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clicker {
    /// The answer that forward would give.
    pub choice: usize,
    /// How many of the solution's commands it has run.
    commands_run: usize,
}

/// What a press comes to.
#[derive(Clone, Debug, PartialEq)]
pub enum Click {
    Nothing,
    Move(Move),
    NextLesson,
}

impl Clicker {
    pub fn back(&mut self, attempt: &Attempt, session: &Session) -> Click {
        match attempt.step().prediction.as_ref().filter(|_| attempt.awaits_guess()) {
            Some(prediction) => {
                self.choice = (self.choice + 1) % prediction.choices.len();
                Click::Nothing
            }
            None => Click::Move(Input::back(session).into()),
        }
    }

    /// Steps while there is work. At rest it does what the learner would do next, as the solution has it.
    pub fn forward(&mut self, attempt: &Attempt, session: &Session) -> Click {
        let has_verdict = attempt.has_verdict();
        // A part that starts in the middle of a reconcile is about what a command does to that.
        let is_held_for_a_command = session.cluster().unfinished_pass().is_some()
            && session.cluster().moment() == session.recording.history().start()
            && self.commands_run == 0;
        let is_learners_turn = session.recording.is_at_rest() || is_held_for_a_command;
        Click::Move(match () {
            _ if attempt.is_setting_up() || session.terminal.is_busy() => return Click::Nothing,
            _ if attempt.awaits_guess() => Move::Predict(self.choice),
            _ if session.recording.is_in_the_past() => Input::Step.into(),
            _ if has_verdict && attempt.is_last_step() => return Click::NextLesson,
            _ if has_verdict => Move::Next,
            _ if is_learners_turn && !attempt.lesson.is_assignment() => {
                self.go_on_from_rest(attempt, session)
            }
            _ => Input::Step.into(),
        })
    }

    fn go_on_from_rest(&mut self, attempt: &Attempt, session: &Session) -> Move {
        // A teacher who has given commands of their own is not to have the solution's on top of them.
        let is_led_by_hand =
            self.commands_run == 0 && session.recording.history().later_marks().next().is_some();
        let commands = commands_of(&attempt.step().solution);
        // A wait would play by itself what the teacher wants to talk through, so it is stepped through instead.
        let is_a_wait = |command: &&String| command.starts_with("kubectl wait ");
        let is_over = |wait: &String| session.try_out(&format!("{} --timeout=0", wait.trim_end())).is_ok();
        while !is_led_by_hand && commands.get(self.commands_run).filter(is_a_wait).is_some_and(is_over) {
            self.commands_run += 1;
        }
        match commands.get(self.commands_run).filter(|_| !is_led_by_hand) {
            Some(command) if is_a_wait(&command) && session.recording.wait().is_some() => Input::Step.into(),
            Some(command) => {
                self.commands_run += 1;
                Move::ShowCommand(command.as_str().into())
            }
            None if is_led_by_hand && session.recording.wait().is_some() => Input::Step.into(),
            // Stepping between the commands can spoil a solution that depends on their timing.
            None => Move::ShowMe,
        }
    }
}

/// A heredoc stays with its command. `sim settle` is left out, since the clicker steps through that.
fn commands_of(solution: &str) -> Vec<String> {
    let mut commands = Vec::new();
    let mut pending = String::new();
    for text in solution.split_inclusive('\n') {
        pending.push_str(text);
        if !matches!(sh::parse(&pending, Dialect::Typed), Err(SyntaxError::Incomplete(_))) {
            commands.push(std::mem::take(&mut pending));
        }
    }
    commands.retain(|command| !matches!(command.trim(), "" | "sim settle"));
    commands
}
