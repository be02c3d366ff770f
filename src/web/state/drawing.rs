//! Which scene is drawn. After a press, whatever would hold up the first frame waits for the second.

use super::{State, player::FirstFrame, prompt};
use crate::{
    scene::{Scene, Viewer},
    web::action::{TimeAction, after_paint},
};

impl State {
    pub fn before_drawing(&mut self) {
        self.player.note_drawing_begun();
        let first_frame = self.player.take_first_frame();
        if first_frame == Some(FirstFrame::SettingOut) {
            return after_paint(TimeAction::Painted);
        }
        // A part of a lesson is set up out of sight, so that the stage goes from one picture straight to the next.
        if !self.is_scene_stale || self.tab.work.is_setting_up() {
            return;
        }
        let mut scene = Scene::of(self.session(), &self.viewer());
        match &self.scene {
            // Dots come by the hundred, and take several times as long to draw as the rest of the page.
            Some(last) if first_frame.is_some() && (last.world.has_dots() || scene.world.has_dots()) => {
                scene.world = last.world.clone();
                after_paint(TimeAction::Painted);
            }
            _ => self.is_scene_stale = false,
        }
        self.scene = Some(scene);
    }

    pub fn after_drawing(&mut self) {
        let in_use = self.scene.as_ref().and_then(|scene| scene.in_use.as_ref());
        self.editor.draw(&mut self.tab, in_use);
        prompt::show(self.tab.work.session());
        self.player.note_drawing_done();
    }

    /// The picture is about to change without another press.
    pub fn is_busy(&self) -> bool {
        let work = &self.tab.work;
        self.is_scene_stale
            || self.session().player.is_stepping()
            || work.is_setting_up()
            || work.is_starting()
    }

    fn viewer(&self) -> Viewer {
        let session = self.session();
        Viewer {
            board_size: self.panels.board_size,
            selected: self.stage.selected().cloned(),
            is_running: self.player.is_playing || session.is_busy(),
            is_welcome: self.attempt().is_none(),
            guess: self.stage.guess,
        }
    }
}
