//! The page's state. Each part has its own actions, and this file does what involves several parts.

pub mod course;
pub mod dialogs;
pub mod editor;
pub mod panels;
mod part;
pub mod player;
pub mod prompt;
mod saving;
pub mod settings;
mod shortcuts;
pub mod stage;

use std::rc::Rc;

use self::{
    dialogs::Dialogs, editor::Editor, panels::Panels, part::Part, player::Player, saving::Saving,
    settings::Settings, stage::Stage,
};
use super::{
    action::{
        Action, BrowserEvent, Dialog, EditorAction, PanelAction, PromptAction, SettingAction, TimeAction,
    },
    browser::RealBrowser,
    host,
};
use crate::{
    lesson::Attempt,
    playground::Session,
    scene::{
        Scene, Viewer,
        frame::{Frame, Panel, Shape, Wishes},
    },
    script,
    tab::{FileKind, Tab},
};

pub struct State {
    pub tab: Tab,
    pub player: Player,
    pub stage: Stage,
    pub panels: Panels,
    pub editor: Editor,
    pub part: Part,
    pub dialogs: Dialogs,
    pub settings: Settings,
    /// What was last drawn.
    pub scene: Option<Scene>,
    is_scene_stale: bool,
    saving: Saving,
    /// The serial number of the work that all this is for.
    work: u64,
}

impl State {
    pub fn start() -> State {
        let mut state = State {
            tab: Tab::open_in(Rc::new(RealBrowser)),
            player: Player::default(),
            stage: Stage::default(),
            panels: Panels::measured(),
            editor: Editor::default(),
            part: Part::default(),
            dialogs: Dialogs::default(),
            settings: Settings::stored(),
            scene: None,
            is_scene_stale: true,
            saving: Saving::default(),
            work: 0,
        };
        state.follow_address();
        state.catch_up();
        state
    }

    pub fn session(&self) -> &Session {
        &self.tab.work.session
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.tab.work.attempt()
    }

    /// A lesson is not saved until its part is set up, so nothing may be typed into one that is held up before that.
    pub fn is_waiting_for_files(&self) -> bool {
        let is_held_up = self.session().terminal.needed_asset().is_some()
            && self.attempt().is_some_and(Attempt::is_setting_up);
        self.tab.is_opening() || is_held_up
    }

    /// Says whether the page needs drawing again.
    pub fn update(&mut self, action: Action) -> bool {
        // A large cluster is saved in hundreds of slices, and none but the last changes the page.
        if action == BrowserEvent::Save.into() && !self.saving.save_some(&mut self.tab) {
            return false;
        }
        let is_tick = action == TimeAction::Tick.into();
        let is_typing = matches!(
            action,
            Action::Prompt(PromptAction::Typed(_)) | Action::Editor(EditorAction::Edited { .. })
        );
        self.is_scene_stale |= !is_typing;
        self.reduce(action);
        self.catch_up();
        !is_tick || self.player.is_worth_drawing()
    }

    pub fn before_drawing(&mut self) {
        self.player.note_drawing_begun();
        // A part of a lesson is set up out of sight, so that the stage goes from one picture straight to the next.
        let is_setting_up = self.attempt().is_some_and(Attempt::is_setting_up) && self.scene.is_some();
        if self.is_scene_stale && !is_setting_up {
            self.scene = Some(Scene::of(self.session(), &self.viewer()));
            self.is_scene_stale = false;
        }
    }

    pub fn after_drawing(&mut self) {
        let in_use = self.scene.as_ref().and_then(|scene| scene.in_use.as_ref());
        self.editor.draw(&mut self.tab, in_use);
        prompt::show(&self.tab.work.session);
        self.player.note_drawing_done();
    }

    fn viewer(&self) -> Viewer {
        let session = self.session();
        Viewer {
            board_size: self.panels.board_size,
            selected: self.stage.selected().cloned(),
            is_running: self.player.is_playing || session.terminal.is_busy() || session.player.is_stepping(),
            is_welcome: self.attempt().is_none(),
            guess: self.stage.guess,
        }
    }

    /// Which panels are on show.
    pub fn frame(&self) -> Frame {
        let embedded = self.tab.address().get("embed");
        let named = match (self.attempt(), embedded.as_deref()) {
            (Some(attempt), _) => Some(attempt.step().panels.iter().map(|panel| &**panel).collect()),
            (None, Some("")) => Some(vec!["controller", "cluster"]),
            (None, panels) => panels.map(|panels| panels.split(',').collect()),
        };
        Frame::of(&Wishes {
            window: self.panels.window,
            is_presenting: self.settings.is_presenting,
            named,
            has_lesson: self.attempt().is_some(),
            has_operator: self.session().cluster().operators().next().is_some(),
            has_causes: self.session().recording.causes().is_some(),
            has_details: self.stage.topic.is_some(),
            front: self.panels.front,
            is_lesson_folded: self.panels.is_lesson_folded,
        })
    }

    fn reduce(&mut self, action: Action) {
        let is_users = !matches!(
            action,
            Action::Browser(_)
                | Action::Time(TimeAction::Tick)
                | Action::Editor(EditorAction::Review)
                | Action::Panel(PanelAction::BoardMeasured(_))
        );
        if is_users {
            self.stage.remark = None;
        }
        match action {
            Action::Run(commands) => self.tab.work.session.submit_from_page(&commands),
            Action::Time(action) => {
                if action == TimeAction::SwitchBranch {
                    self.dialogs.close(&mut self.tab);
                }
                if matches!(action, TimeAction::Step | TimeAction::TogglePlay) && !self.player.is_playing {
                    self.stage.remark = self.scene.as_ref().and_then(Scene::why_nothing_moves);
                }
                self.player.reduce(action, &mut self.tab.work.session);
            }
            Action::Stage(action) => self.stage.reduce(action, &mut self.tab),
            Action::Panel(action) => self.reduce_panel(action),
            Action::Prompt(action) => {
                self.panels.is_drawer_tall |= action == PromptAction::Enter;
                prompt::reduce(action, &mut self.tab.work.session);
            }
            Action::Editor(action) => self.reduce_editor(action),
            Action::Lesson(action) => self.reduce_lesson(action),
            Action::Dialog(action) => {
                self.dialogs.reduce(action, &mut self.tab);
                // A link holds this moment, so this moment stays on show.
                if self.dialogs.open == Some(Dialog::Share) {
                    self.player.pause();
                }
            }
            Action::Setting(action) => {
                if action == SettingAction::TogglePresenting && self.attempt().is_none() {
                    self.panels.front = None;
                }
                self.settings.reduce(action, &mut self.tab);
            }
            Action::Shortcut(shortcut) => self.press(shortcut),
            Action::Browser(event) => self.hear(event),
        }
    }

    fn reduce_panel(&mut self, action: PanelAction) {
        match action {
            PanelAction::Show(panel) => self.show(panel),
            PanelAction::Toggle(panel) if self.frame().shows(panel) => self.panels.put_away(panel),
            PanelAction::Toggle(panel) => self.show(panel),
            PanelAction::Why(key) => {
                self.tab.work.session.recording.ask_why(&key);
                self.show(Panel::Why);
            }
            PanelAction::WhyAt(moment) => {
                self.tab.work.session.recording.ask_why_at(moment);
                self.show(Panel::Why);
            }
            PanelAction::ToggleDrawerHeight => self.panels.toggle_drawer_height(),
            PanelAction::DrawerHeight(pixels) => self.panels.drawer_height = Some(pixels),
            PanelAction::EditorWidth(pixels) => self.panels.editor_width = Some(pixels),
            PanelAction::BoardMeasured(size) => self.panels.board_size = size,
        }
    }

    /// Brings a panel to the front, and closes the details if they are in its place.
    fn show(&mut self, panel: Panel) {
        let frame = self.frame();
        let is_behind_details = match (frame.shape, panel) {
            (Shape::Wide, _) => panel == Panel::Editor,
            (_, Panel::Lesson) => frame.has_one_sheet,
            _ => true,
        };
        if is_behind_details {
            self.stage.close_details();
        }
        self.panels.bring_to_front(panel, &frame);
    }

    fn reduce_editor(&mut self, action: EditorAction) {
        if matches!(action, EditorAction::Create(_)) {
            self.dialogs.close(&mut self.tab);
        }
        let news = self.editor.reduce(action, &mut self.tab);
        if news == editor::News::OperatorStarted && self.frame().shape == Shape::Wide {
            self.show(Panel::Wiring);
        }
    }

    fn hear(&mut self, event: BrowserEvent) {
        match event {
            BrowserEvent::Fetched(path, text) => {
                if path == script::INTERPRETER && text.is_ok() {
                    host::install_interpreter();
                    self.editor.review(&self.tab.work.session);
                }
                self.tab.receive(&path, text.as_deref().map_err(String::as_str));
            }
            BrowserEvent::FileRead(name, Ok(bytes)) => match self.tab.open_bytes(&name, &bytes) {
                Some(FileKind::Progress) => self.dialogs.show(Dialog::Course, &mut self.tab),
                Some(FileKind::Text) => self.show(Panel::Editor),
                _ => {}
            },
            BrowserEvent::FileRead(name, Err(why)) => {
                self.tab.refuse_file(&name, msg!("hint.refused", reason = why))
            }
            BrowserEvent::Retry => self.tab.downloads.retry(),
            BrowserEvent::Navigated => {
                if self.tab.navigate() {
                    self.follow_address();
                }
            }
            BrowserEvent::Resized => self.panels.measure_window(),
            BrowserEvent::Leaving => self.tab.prepare_to_leave(),
            BrowserEvent::Save => self.dialogs.list_saved_work(&self.tab),
            BrowserEvent::StorageChanged => {
                self.tab.note_storage_changed();
                self.dialogs.list_saved_work(&self.tab);
            }
            BrowserEvent::OpenElsewhere(keys) => {
                self.tab.note_open_elsewhere(keys);
                self.dialogs.list_saved_work(&self.tab);
            }
        }
    }

    fn follow_address(&mut self) {
        self.settings.take_from_address(&mut self.tab);
        if self.tab.address().has("lessons") {
            self.dialogs.show(Dialog::Course, &mut self.tab);
        } else {
            self.dialogs.close(&mut self.tab);
        }
    }

    /// What follows any action: the engine runs, and whatever depends on it is brought up to date.
    fn catch_up(&mut self) {
        if self.work != self.tab.work.serial {
            self.take_up_other_work();
        }
        if self.settings.take_words(&self.tab) {
            self.editor.review(&self.tab.work.session);
        }
        self.player.drive(&mut self.tab);
        self.notice_goals();
        self.stage.forget_what_is_gone(&self.tab.work.session);
        if self.editor.notice_changes(&self.tab.work.session) == editor::News::EditOpened {
            self.show(Panel::Editor);
        }
        prompt::show(&self.tab.work.session);
        self.saving.plan(&mut self.tab);
    }

    fn take_up_other_work(&mut self) {
        self.work = self.tab.work.serial;
        self.player.pause();
        self.editor = Editor::default();
        host::forget_undo_history();
        self.stage = Stage::default();
        (self.scene, self.is_scene_stale) = (None, true);
        self.panels.put_away_front();
        self.enter_part();
    }
}
