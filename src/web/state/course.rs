//! The page's side of a lesson: its buttons, and the panels that each part brings to the front.

use super::{State, part::Part};
use crate::{
    lesson::{self, Goal, Move, clicker::Clicker},
    playground::{Address, File, Input},
    scene::{caption::Caption, frame::Panel},
    web::{
        action::{LessonAction, PanelAction, after},
        dom,
    },
};

/// The id of the lesson's panel.
pub const LESSON: &str = "lesson";

/// On a small screen the verdict covers the terminal, so it waits if the terminal is what the part was about.
const TIME_TO_READ_OUTPUT: u32 = 3000;

impl State {
    /// The address of the lesson that comes after the open one in the course.
    pub fn next_lesson(&self) -> Option<Address> {
        match self.place_on_path() {
            Some(index) => lesson::short_path().nth(index + 1).map(|next| self.address_on_path(next)),
            None => {
                lesson::after(self.tab.work.built_in_lesson()?).map(|next| self.tab.address_of_lesson(next))
            }
        }
    }

    /// Counted from 0, if the lesson was opened as one of the short path.
    pub fn place_on_path(&self) -> Option<usize> {
        let own = self.tab.work.built_in_lesson().filter(|_| self.tab.address().has("path"))?;
        lesson::short_path().position(|name| *own == name)
    }

    pub fn address_on_path(&self, name: &str) -> Address {
        self.tab.address_of_lesson(name).with("path".to_owned())
    }

    /// Follows the attempt to another part, and to what comes of one.
    pub(super) fn notice_lesson(&mut self) {
        let Some(attempt) = self.attempt().filter(|attempt| !attempt.is_setting_up()) else { return };
        let has_verdict = attempt.has_verdict();
        let is_broken = attempt.tally().is_some_and(|tally| tally.broken_at.is_some());
        let (is_met, has_ended) =
            (attempt.is_met(), has_verdict && !attempt.step().goals.is_empty() || is_broken);
        let is_about_output = attempt.step().goals.iter().any(Goal::reads_output);
        if self.part.index != Some(attempt.index) {
            self.enter_part();
        } else if has_ended && !self.part.has_ended {
            // What the goals asked for stays on the stage, and the lesson comes to the front to say why.
            self.player.is_playing = false;
            let frame = self.frame();
            if is_about_output && frame.has_one_sheet && frame.shows(Panel::Terminal) {
                self.part.timer = Some(after(TIME_TO_READ_OUTPUT, PanelAction::Show(Panel::Lesson)));
            } else {
                self.show(Panel::Lesson);
            }
        }
        self.part.has_ended = has_ended || is_met && self.part.has_ended;
    }

    fn enter_part(&mut self) {
        self.part = Part { index: self.attempt().map(|attempt| attempt.index), ..Part::default() };
        let Some(attempt) = self.attempt() else { return };
        let panels: Vec<Panel> = attempt.step().panels.iter().filter_map(|name| Panel::named(name)).collect();
        let list = panels.iter().rev().find(|panel| !matches!(panel, Panel::Editor | Panel::Terminal));
        // On a small screen any other sheet would cover the lesson.
        self.panels.front = list.or(panels.first()).copied().filter(|_| !self.frame().has_one_sheet);
        // A lesson shows the drawer because what is in it matters.
        self.panels.is_drawer_tall = panels.iter().any(|panel| panel.is_in_drawer());
        self.panels.is_lesson_folded = false;
        self.stage.close_details();
        self.player.pause();
        if !self.tab.is_embedded() {
            dom::focus_when_drawn(LESSON);
        }
    }

    fn reset_playground(&mut self) {
        let has_typed = self.session().workspace.files().iter().any(File::is_own_work);
        self.tab.reset();
        self.take_up_other_work();
        if has_typed && !self.tab.is_embedded() {
            self.stage.remark =
                Some(Caption::new(msg!("caption.fresh-start")).and(msg!("caption.work-kept")));
        }
    }

    pub(super) fn reduce_lesson(&mut self, action: LessonAction) {
        // Nothing is saved while the next part is set up, and a reload may come then.
        if matches!(action, LessonAction::Next | LessonAction::GoTo(_)) {
            self.tab.save_now();
        }
        let work = &mut self.tab.work;
        if work.attempt().is_none() {
            if action == LessonAction::Reset {
                self.reset_playground();
            }
            return;
        }
        match action {
            LessonAction::Guess(choice) => {
                work.perform(Move::Predict(choice));
                dom::focus_when_drawn(LESSON);
            }
            LessonAction::Run(command) => {
                work.perform(Input::Submit(command.into()));
                if self.frame().tabs.contains(&Panel::Terminal) {
                    self.show(Panel::Terminal);
                    self.panels.is_drawer_tall = true;
                }
            }
            LessonAction::Hint => work.perform(Move::Hint),
            LessonAction::ShowMe => {
                self.player.by_hand(Move::ShowMe, work);
                self.part.has_ended = false;
                dom::focus_when_drawn(LESSON);
            }
            LessonAction::Reset => {
                self.player.by_hand(Move::Reset, work);
                self.part.clicker = Clicker::default();
            }
            LessonAction::Next => self.player.by_hand(Move::Next, work),
            LessonAction::GoTo(part) => {
                self.player.by_hand(Move::GoTo(part), work);
                self.dialogs.close(&mut self.tab);
            }
            LessonAction::Define(term) => {
                self.part.term = (self.part.term.as_ref() != Some(&term)).then_some(term);
            }
            LessonAction::Leave => self.tab.leave_lesson(),
            LessonAction::Keep => self.tab.keep_lesson_cluster(),
            LessonAction::Restart => {
                self.tab.restart_lesson();
                self.take_up_other_work();
                if !self.tab.is_embedded() {
                    self.stage.remark =
                        Some(Caption::new(msg!("caption.fresh-start")).and(msg!("lesson.attempt-kept")));
                }
            }
        }
    }
}
