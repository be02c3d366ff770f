//! The page's state. Each part has its own actions, and this file does what involves several parts.

pub mod course;
pub mod dialogs;
mod drawing;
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
    host, messages,
};
use crate::{
    api::kind,
    lesson::Attempt,
    playground::{Input, Session},
    scene::{
        Scene,
        frame::{Frame, Panel, Shape, Wishes},
    },
    script,
    tab::{FileKind, Messenger, Tab},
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
    messenger: Messenger,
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
            messenger: Messenger::default(),
            work: 0,
        };
        state.follow_address();
        state.catch_up();
        state
    }

    pub fn session(&self) -> &Session {
        self.tab.work.session()
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.tab.work.attempt()
    }

    /// A lesson is not saved until its part is set up, so nothing may be typed into one that is held up before that.
    pub fn is_waiting_for_files(&self) -> bool {
        let work = &self.tab.work;
        self.tab.is_opening()
            || work.is_setting_up() && (work.needed_asset().is_some() || self.scene.is_none())
    }

    /// Says whether the page needs drawing again.
    pub fn update(&mut self, action: Action) -> bool {
        // A large cluster is saved in hundreds of slices, and none but the last changes the page.
        if action == BrowserEvent::Save.into() && !self.saving.save_some(&mut self.tab) {
            return false;
        }
        let is_tick = matches!(action, Action::Time(TimeAction::Tick | TimeAction::Painted));
        let is_typing = matches!(
            action,
            Action::Prompt(PromptAction::Typed(_)) | Action::Editor(EditorAction::Edited { .. })
        );
        self.is_scene_stale |= !is_typing;
        self.reduce(action);
        self.catch_up();
        !is_tick || self.player.is_worth_drawing()
    }

    /// Headings and the shelf take height from the pods. The cluster's own Service is not shown.
    pub fn is_board_crowded(&self) -> bool {
        let store = self.session().cluster().store();
        store.count(kind::DEPLOYMENT) + store.count(kind::CLAIM) > 0 || store.count(kind::SERVICE) > 1
    }

    /// Which panels are on show.
    pub fn frame(&self) -> Frame {
        let embedded = self.tab.address().get("embed");
        let named = match (self.attempt(), embedded.as_deref()) {
            (Some(attempt), _) => {
                // The stage keeps its picture while the next part is set up, so it must keep its size.
                let on_show = attempt.index.saturating_sub(usize::from(attempt.is_setting_up()));
                Some(attempt.lesson.steps[on_show].panels.iter().map(|panel| &**panel).collect())
            }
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
            is_editing: self.session().workspace.current().is_some_and(|file| file.edit.is_some()),
            is_board_crowded: self.is_board_crowded(),
            has_details: self.stage.topic.is_some(),
            front: self.panels.front,
            is_lesson_folded: self.panels.is_lesson_folded,
        })
    }

    fn reduce(&mut self, action: Action) {
        let is_users = !matches!(
            action,
            Action::Browser(_)
                | Action::Time(TimeAction::Tick | TimeAction::Painted)
                | Action::Editor(EditorAction::Review)
                | Action::Panel(PanelAction::BoardMeasured(_))
        );
        if is_users {
            self.stage.remark = None;
        }
        match action {
            Action::Run(commands) => self.tab.work.perform(Input::Run(commands.into())),
            Action::Time(action) => {
                if action == TimeAction::SwitchBranch {
                    self.dialogs.close(&mut self.tab);
                }
                if matches!(action, TimeAction::Step | TimeAction::TogglePlay) && !self.player.is_playing {
                    self.stage.remark = self.scene.as_ref().and_then(Scene::why_nothing_moves);
                }
                self.make_way_for_the_stage(action);
                self.player.reduce(action, &mut self.tab.work);
            }
            Action::Stage(action) => self.stage.reduce(action, &mut self.tab),
            Action::Panel(action) => self.reduce_panel(action),
            Action::Prompt(action) => {
                if action == PromptAction::Enter {
                    self.panels.typed_at = Some(self.session().terminal.screen.written());
                }
                prompt::reduce(action, &mut self.tab.work);
            }
            Action::Editor(action) => self.reduce_editor(action),
            Action::Lesson(action) => self.reduce_lesson(action),
            Action::Dialog(action) => {
                self.dialogs.reduce(action, &mut self.tab);
                // A link or a submission holds this moment, so this moment stays on show.
                if matches!(self.dialogs.open, Some(Dialog::Share | Dialog::HandIn)) {
                    self.player.pause();
                }
            }
            Action::Homework(action) => {
                self.dialogs.reduce_homework(action, &mut self.tab, self.settings.language)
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
                self.tab.work.ask_why(&key);
                self.show(Panel::Why);
            }
            PanelAction::WhyAt(moment) => {
                self.tab.work.ask_why_at(moment);
                self.show(Panel::Why);
            }
            PanelAction::ToggleDrawerHeight => self.panels.toggle_drawer_height(),
            PanelAction::DrawerHeight(pixels) => self.panels.drawer_height = Some(pixels),
            PanelAction::EditorWidth(pixels) => self.panels.editor_width = Some(pixels),
            PanelAction::BoardMeasured(size) => self.panels.board_size = size,
        }
    }

    /// On a small screen the details hide the loop or the lesson, which is what a learner moves time to see.
    fn make_way_for_the_stage(&mut self, action: TimeAction) {
        let starts =
            action == TimeAction::Step || action == TimeAction::TogglePlay && !self.player.is_playing;
        if starts && self.attempt().is_some() && self.frame().has_one_sheet {
            self.stage.close_details();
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
        if news == editor::News::TestStarted {
            self.show(Panel::Terminal);
            self.panels.is_drawer_tall = true;
        }
    }

    fn hear(&mut self, event: BrowserEvent) {
        match event {
            BrowserEvent::Fetched(path, text) => {
                if path == script::INTERPRETER && text.is_ok() {
                    host::install_interpreter();
                    self.editor.review(self.tab.work.session());
                }
                self.tab.receive(&path, text.as_deref().map_err(String::as_str));
            }
            BrowserEvent::FileRead(name, Ok(bytes)) => match self.tab.open_bytes(&name, &bytes) {
                Some(FileKind::Progress) => self.dialogs.show(Dialog::Course, &mut self.tab),
                Some(FileKind::Homework) => self.dialogs.show(Dialog::Grades, &mut self.tab),
                Some(FileKind::Text) => self.show(Panel::Editor),
                _ => {}
            },
            BrowserEvent::FileRead(name, Err(why)) => {
                self.tab.refuse_file(&name, msg!("hint.refused", reason = why))
            }
            BrowserEvent::Message(message) => self.messenger.hear(message),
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
        messages::listen_to(self.tab.message_origin());
        if self.tab.address().has("submission") {
            self.tab.add_linked_submission(&format!("#{}", self.tab.address()));
            self.dialogs.show(Dialog::Grades, &mut self.tab);
        } else if self.tab.address().has("lessons") {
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
            self.editor.review(self.tab.work.session());
        }
        self.player.drive(&mut self.tab, self.scene.as_ref().map_or(0, |scene| scene.pods_at_stake));
        self.answer_messages();
        if self.work != self.tab.work.serial {
            self.take_up_other_work();
        }
        self.notice_lesson();
        self.panels.make_room_for_answer(&self.tab.work.session().terminal);
        self.dialogs.notice_assignment(&self.tab);
        self.stage.forget_what_is_gone(self.tab.work.session());
        if self.editor.notice_changes(self.tab.work.session()) == editor::News::EditOpened {
            self.show(Panel::Editor);
        }
        prompt::show(self.tab.work.session());
        self.saving.plan(&mut self.tab);
    }

    /// In a frame that the page around it drives.
    fn answer_messages(&mut self) {
        let Some(origin) = self.tab.message_origin() else { return };
        self.messenger.news(&mut self.tab).iter().for_each(|message| messages::post(message, &origin));
        if self.messenger.carry_on(&mut self.tab) {
            self.player.go_on_at_once();
        }
    }

    fn take_up_other_work(&mut self) {
        self.work = self.tab.work.serial;
        self.player.go_on_at_once();
        self.editor = Editor::default();
        host::forget_undo_history();
        self.stage = Stage::default();
        (self.scene, self.is_scene_stale) = (None, true);
        self.panels.put_away_front();
        self.part = Part::default();
    }
}
