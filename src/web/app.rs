//! The page's state, and the one reducer that changes it.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;
use yew::{Component, Context, Html};

use super::{
    action::{self, Action, send},
    course::Course,
    editor::Editor,
    host,
    opening::{Keeping, Opening},
    player::Player,
    storage,
    terminal::Prompt,
    view, words,
};
use crate::{
    api::{Key, Text},
    explain::{Catalogue, Msg},
    playground::Session,
    runtime::Entry,
    script,
    shell::line,
};

const LANGUAGE: &str = "setpoint.language";
const THEME: &str = "setpoint.theme";

pub struct App {
    pub session: Session,
    pub player: Player,
    pub editor: Editor,
    pub prompt: Prompt,
    pub course: Course,
    pub keeping: Keeping,
    pub ui: Ui,
    /// What has been asked of the host and has not come yet.
    fetching: Vec<String>,
}

/// What is on show. None of it changes the cluster.
#[derive(Default)]
pub struct Ui {
    pub language: &'static str,
    pub is_dark: bool,
    pub is_presenting: bool,
    /// The panels that an embedding page asked for.
    pub embedded: Option<Vec<Text>>,
    pub drawer: Drawer,
    pub is_drawer_tall: bool,
    pub dialog: Option<Dialog>,
    pub notice: Option<Msg>,
    pub selected: Option<Key>,
    pub open_node: Option<Text>,
    pub turning: Option<i64>,
    pub guess: Option<usize>,
    pub why: Vec<Rc<Entry>>,
    /// For the Share dialog: the fragment, the panels to embed, and how copying went.
    pub link: String,
    pub panels_to_embed: Vec<&'static str>,
    pub copied: Option<bool>,
    drawn_moment: u64,
    /// To be given the focus once it is drawn.
    pub to_focus: Option<&'static str>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Drawer {
    #[default]
    Terminal,
    /// On a phone, where it has no column of its own.
    Editor,
    Trace,
    Controllers,
    Wiring,
    Why,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Menu,
    Share,
    Keys,
    SavedWork,
    Course,
    NewFile,
}

pub fn after(milliseconds: u32, action: Action) -> Timeout {
    Timeout::new(milliseconds, move || send(action))
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<App>) -> App {
        action::connect(context.link().callback(|action| action));
        host::listen();
        let mut app = App {
            session: Session::first_screen(),
            player: Player::default(),
            editor: Editor::default(),
            prompt: Prompt::default(),
            course: Course::default(),
            keeping: Keeping::default(),
            ui: Ui { language: "en", panels_to_embed: vec!["controller", "cluster"], ..Ui::default() },
            fetching: Vec::new(),
        };
        let preferred = host::window()
            .navigator()
            .languages()
            .iter()
            .filter_map(|tag| tag.as_string())
            .collect::<Vec<_>>();
        let language =
            storage::get(LANGUAGE).into_iter().chain(preferred).find_map(|tag| words::language_for(&tag));
        app.speak(language.unwrap_or("en"));
        app.set_dark(storage::get(THEME).as_deref() == Some("dark"));
        app.arrive();
        app.catch_up();
        app
    }

    fn update(&mut self, _: &Context<App>, action: Action) -> bool {
        self.reduce(action);
        self.catch_up();
        true
    }

    fn view(&self, _: &Context<App>) -> Html {
        view::page(self).build()
    }

    fn rendered(&mut self, _: &Context<App>, _is_first: bool) {
        self.editor.draw(&self.session);
        self.prompt.follow_output(&self.session);
        if std::mem::replace(&mut self.ui.drawn_moment, self.session.cluster().moment())
            != self.ui.drawn_moment
        {
            host::reveal_current_card();
        }
        if let Some(dialog) = host::element("dialog").map(JsCast::unchecked_into::<HtmlDialogElement>) {
            match (self.ui.dialog.is_some(), dialog.open()) {
                (true, false) => drop(dialog.show_modal()),
                (false, true) => dialog.close(),
                _ => {}
            }
        }
        self.ui.to_focus.take().into_iter().for_each(host::focus);
    }
}

impl App {
    /// What follows any action: the engine runs, and whatever depends on it is brought up to date.
    fn catch_up(&mut self) {
        self.drive();
        self.update_lesson();
        self.editor.notice_changes(&self.session);
        if self.session.workspace.current().is_some_and(|file| file.is_script())
            && !script::is_installed()
            && self.ui.notice.is_none()
        {
            self.fetch(script::INTERPRETER);
        }
        self.plan_autosave();
    }

    pub fn fetch(&mut self, path: &str) {
        if !self.fetching.iter().any(|other| other == path) {
            self.fetching.push(path.to_owned());
            host::fetch(path);
        }
    }

    fn reduce(&mut self, action: Action) {
        match action {
            Action::Run(commands) => self.run(&commands),
            Action::Interrupt => self.interrupt(),
            Action::Step => self.by_hand(Session::step),
            Action::SkipWait => self.session.step(),
            Action::Back => self.by_hand(Session::back),
            Action::Forward => self.by_hand(Session::forward),
            Action::Seek(moment) => {
                self.player.pause();
                self.session.seek(moment);
            }
            Action::TogglePlay => self.player.toggle(),
            Action::Speed(speed) => self.player.set_speed(&speed),
            Action::Tick => self.tick(),
            Action::Reset => self.reset(),
            Action::Follow(controller) => self.session.follow(&controller.into(), None),
            Action::Turn(value) => self.ui.turning = value,
            Action::Guess(guess, command) => {
                (self.ui.guess, self.ui.to_focus) = (Some(guess), Some("step"));
                self.run(&command);
            }
            Action::Select(key) => self.select(key),
            Action::AddLabel(key) => self.add_label(&key),
            Action::OpenNode(node) => {
                self.ui.open_node = self.ui.open_node.take().filter(|open| *open == node).xor(Some(node))
            }
            Action::Why(moment) => {
                self.ui.why = self.session.cluster().trace().chain(moment);
                self.show(Drawer::Why);
            }
            Action::Show(drawer) => self.show(drawer),
            Action::ToggleDrawer => self.ui.is_drawer_tall ^= true,
            Action::Open(dialog) => self.open_dialog(dialog),
            Action::Dismiss => self.ui.notice = None,
            Action::TogglePresent => self.set_presenting(!self.ui.is_presenting),
            Action::ToggleTheme => {
                self.set_dark(!self.ui.is_dark);
                storage::set(THEME, if self.ui.is_dark { "dark" } else { "light" });
            }
            Action::Language(code) => {
                storage::set(LANGUAGE, &code);
                self.speak(words::language_for(&code).unwrap_or("en"));
            }
            Action::TogglePanel(panel) => {
                match self.ui.panels_to_embed.iter().position(|other| *other == panel) {
                    Some(index) => drop(self.ui.panels_to_embed.remove(index)),
                    None => self.ui.panels_to_embed.push(panel),
                }
            }
            Action::Copy(text) => host::copy(&text),
            Action::Copied(worked) => self.ui.copied = Some(worked),
            Action::Key(key) => self.press(&key),
            Action::Enter => self.enter(),
            Action::Complete => self.prompt.complete(&mut self.session),
            Action::Recall(distance) => self.prompt.recall(distance),
            Action::Apply => {
                self.session.apply();
                self.editor.review(&self.session);
            }
            Action::Edited(name, text) => self.editor.take_edit(&mut self.session, &name, text),
            Action::Review => self.editor.review(&self.session),
            Action::Mend(index) => self.editor.mend(&mut self.session, index),
            Action::GoToLine(line) => host::go_to_line(line),
            Action::OpenFile(name) => self.open_file(&name),
            Action::NewFile => self.new_file(),
            Action::Reopen => {
                drop(self.editor.closed.take().map(|file| self.session.workspace.add(&file.name, file.text)))
            }
            Action::CloseFile => self.close_file(),
            Action::DownloadFile => self
                .session
                .workspace
                .current()
                .into_iter()
                .for_each(|file| host::download(&file.name, &file.text)),
            Action::PickFiles => {
                self.ui.dialog = None;
                host::pick_files();
            }
            Action::OpenBytes(name, bytes) => self.open_bytes(&name, &bytes),
            Action::Fetched(path, result) => self.receive(&path, result),
            Action::Navigated => {
                self.ui.notice = None;
                self.navigate();
            }
            Action::Autosave => {
                self.autosave();
                self.keep_bookmark();
            }
            Action::Export => host::download("setpoint.json", &self.session.save().write(usize::MAX)),
            Action::Slot(action, key) => self.use_slot(action, &key),
            Action::Lesson(action) => self.reduce_lesson(action),
        }
    }

    pub fn run(&mut self, commands: &str) {
        self.ui.turning = None;
        self.session.submit(commands);
    }

    fn by_hand(&mut self, go: fn(&mut Session)) {
        self.player.pause();
        go(&mut self.session);
    }

    fn press(&mut self, key: &str) {
        self.reduce(match key {
            "PageDown" | "ArrowRight" => Action::Step,
            "PageUp" | "ArrowLeft" => Action::Back,
            " " => Action::TogglePlay,
            "p" if self.ui.embedded.is_none() => Action::TogglePresent,
            "?" => Action::Open(Some(Dialog::Keys)),
            "Escape" if self.ui.is_presenting && self.ui.selected.is_none() => Action::TogglePresent,
            _ => Action::Select(None),
        });
    }

    /// Choosing an object that has a controller also puts it on the dial.
    fn select(&mut self, key: Option<Key>) {
        self.ui.selected = key.filter(|key| self.ui.selected.as_ref() != Some(key));
        let Some(key) = &self.ui.selected else { return };
        let is_led = self.course.attempt.as_ref().is_some_and(|attempt| !attempt.step().follow.is_empty());
        let in_charge = self.session.cluster().in_charge_of(key).map(|worker| worker.name.clone());
        if let Some(controller) =
            in_charge.filter(|controller| !is_led || controller == self.session.followed())
        {
            self.session.follow(&controller, Some(key.clone()));
            self.session.unpin();
        }
        (self.ui.to_focus, self.ui.is_drawer_tall) =
            (Some("inspector"), self.ui.is_drawer_tall && self.course.attempt.is_some());
    }

    fn add_label(&mut self, key: &Key) {
        let Some(field) = host::element("new-label") else { return };
        let labels: Vec<String> = host::value_of(&field).split_whitespace().map(line::quote).collect();
        if !labels.is_empty() {
            field.unchecked_into::<web_sys::HtmlInputElement>().set_value("");
            self.run(&format!("kubectl label {} {} --overwrite", key.arguments(), labels.join(" ")));
        }
    }

    pub fn show(&mut self, drawer: Drawer) {
        self.ui.drawer = drawer;
        self.ui.is_drawer_tall = !matches!(drawer, Drawer::Terminal | Drawer::Editor);
    }

    pub fn open_dialog(&mut self, dialog: Option<Dialog>) {
        (self.ui.dialog, self.ui.copied) = (dialog, None);
        match dialog {
            Some(Dialog::Share) => self.ui.link = self.link(),
            Some(Dialog::SavedWork) => self.autosave(),
            Some(Dialog::Course) => self.fetch_course(),
            Some(Dialog::NewFile) => self.ui.to_focus = Some("file-name"),
            _ => {}
        }
    }

    pub fn set_presenting(&mut self, holds: bool) {
        self.ui.is_presenting = holds;
        host::mark_page("data-mode", if holds { "present" } else { "" });
    }

    pub fn set_dark(&mut self, holds: bool) {
        self.ui.is_dark = holds;
        host::mark_page("data-theme", if holds { "dark" } else { "light" });
    }

    pub fn speak(&mut self, language: &'static str) {
        self.ui.language = language;
        if language == "en" {
            self.take_words(Catalogue::default())
        } else {
            self.fetch(&format!("i18n/{language}.txt"))
        }
    }

    fn take_words(&mut self, catalogue: Catalogue) {
        words::switch_to(catalogue);
        host::mark_page("lang", if self.ui.language == "zh" { "zh-Hans" } else { self.ui.language });
        self.editor.review(&self.session);
        // These are shown when nothing can be drawn any more.
        for (id, text) in [
            ("crash-text", t!("crash.text")),
            ("crash-reload", t!("crash.reload")),
            ("crash-download", t!("crash.download")),
        ] {
            host::element(id).inspect(|element| element.set_text_content(Some(&text)));
        }
    }

    fn receive(&mut self, path: &str, result: Result<String, String>) {
        self.fetching.retain(|other| other != path);
        match (&result, path.split_once('/')) {
            (Err(why), _) => self.ui.notice = Some(msg!("page.fetch-failed", path = path, why = why)),
            (Ok(text), Some(("i18n", file))) if file.trim_end_matches(".txt") == self.ui.language => {
                self.take_words(Catalogue::parse(text))
            }
            (Ok(text), Some(("lessons", file))) => self.receive_lesson(file.trim_end_matches(".yaml"), text),
            _ if path == script::INTERPRETER => {
                host::install_interpreter();
                self.editor.review(&self.session);
                self.resume_lesson();
                self.keeping.postponed.take().into_iter().for_each(|opening: Opening| self.open(opening));
            }
            _ => {}
        }
        self.session.provide(path, result.as_deref().map_err(String::as_str));
    }
}
