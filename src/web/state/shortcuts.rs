//! What the page-wide keys do.

use super::{State, prompt, stage::STEP};
use crate::{
    lesson::clicker::Click,
    scene::frame::Panel,
    web::{
        action::{Action, Dialog, DialogAction, SettingAction, Shortcut, StageAction, TimeAction},
        address, dom,
    },
};

impl State {
    pub(super) fn press(&mut self, shortcut: Shortcut) {
        let is_presenting = self.settings.is_presenting;
        let is_presenting_lesson = is_presenting && self.attempt().is_some();
        let action: Action = match shortcut {
            Shortcut::Forward | Shortcut::Back if is_presenting_lesson => return self.click(shortcut),
            Shortcut::Forward => TimeAction::Step.into(),
            Shortcut::Back => TimeAction::Back.into(),
            Shortcut::Play => TimeAction::TogglePlay.into(),
            Shortcut::Help => DialogAction::Open(Dialog::Keys).into(),
            Shortcut::Present if self.tab.is_embedded() => return,
            Shortcut::Present => SettingAction::TogglePresenting.into(),
            Shortcut::Terminal => {
                self.show(Panel::Terminal);
                return dom::focus_when_drawn(prompt::FIELD);
            }
            Shortcut::LeaveTerminal => {
                if self.frame().has_extra_panel {
                    self.panels.put_away_front();
                }
                return dom::focus_when_drawn(STEP);
            }
            Shortcut::Escape if self.stage.topic.is_some() => StageAction::CloseDetails.into(),
            Shortcut::Escape if self.frame().has_extra_panel => return self.panels.put_away_front(),
            Shortcut::Escape if is_presenting => SettingAction::TogglePresenting.into(),
            Shortcut::Escape => return,
        };
        self.reduce(action);
    }

    fn click(&mut self, key: Shortcut) {
        let (session, Some(attempt)) = (self.tab.work.session(), self.tab.work.attempt()) else { return };
        let click = match key {
            Shortcut::Back => self.part.clicker.back(attempt, session),
            _ => self.part.clicker.forward(attempt, session),
        };
        match click {
            Click::Nothing => self.player.pause(),
            Click::Move(what) => self.player.by_hand(what, &mut self.tab.work),
            Click::NextLesson => {
                if let Some(next) = self.next_lesson().filter(|_| !self.tab.is_embedded()) {
                    // Like a click on the link to it, so that the browser's Back returns here.
                    dom::window().location().set_href(&address::url_of(&next)).ok();
                }
            }
        }
    }
}
