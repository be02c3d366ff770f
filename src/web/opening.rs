//! Where a session comes from and where it is kept: links, files and the browser's storage.

use gloo_timers::callback::Timeout;

use super::{
    action::{Action, SlotAction},
    address::{self, Address},
    app::{App, Dialog, Drawer, after},
    host,
    storage::{self, Storage},
    words,
};
use crate::{
    api::{Text, kind},
    explain::Msg,
    lesson::Progress,
    manifest,
    playground::{File, Line, Save, SaveError, Session, link},
    script,
};

const AUTOSAVE_MILLISECONDS: u32 = 300;
/// Saving a larger cluster would be felt, so that is left until the tab is hidden or closed.
const MAX_OBJECTS_TO_AUTOSAVE: usize = 1500;
const STORED_TRACE: usize = 150;
/// Some chat programs cut a link that is longer.
const SHORT_LINK: usize = 1900;

/// A save's text, and where it is from.
pub struct Opening {
    text: Result<String, SaveError>,
    source: Source,
}

enum Source {
    /// This tab's own work, after a reload.
    Storage,
    /// The earlier moment that this tab was showing before a reload.
    Rewound,
    Link,
    Chosen(String),
}

#[derive(Default)]
pub struct Keeping {
    pub storage: Storage,
    /// What a save would hold, in brief, when it was last saved or opened.
    saved: Option<(u64, Vec<File>)>,
    timer: Option<Timeout>,
    has_complained: bool,
    /// Waits for the interpreter.
    pub postponed: Option<Opening>,
    /// The commands of a `#run=` link are not the visitor's own work.
    is_running_link: bool,
}

impl App {
    pub fn arrive(&mut self) {
        self.mark_as_saved();
        let is_embedded = Address::current().get("embed").is_some();
        if !is_embedded && !storage::is_available() {
            self.complain_of_storage();
        }
        if let Some(slot) = self.keeping.storage.resume().filter(|_| !is_embedded) {
            self.open(Opening {
                text: link::unpack(&slot.packed, link::MAX_SAVE_BYTES),
                source: Source::Storage,
            });
        }
        let is_in_a_lesson =
            ["lesson", "lesson-file"].iter().any(|name| Address::current().get(name).is_some());
        match storage::bookmark().filter(|packed| !packed.is_empty() && !is_embedded) {
            bookmark if is_in_a_lesson => self.course.bookmark = bookmark,
            Some(packed) => self
                .open(Opening { text: link::unpack(&packed, link::MAX_SAVE_BYTES), source: Source::Rewound }),
            None => {}
        }
        self.navigate();
    }

    pub fn navigate(&mut self) {
        let address = Address::current();
        self.ui.embedded =
            address.get("embed").map(|panels| panels.split_terminator(',').map(Text::from).collect());
        self.ui.dialog = None;
        address
            .get("lang")
            .and_then(words::language_for)
            .into_iter()
            .for_each(|language| self.speak(language));
        address.get("theme").into_iter().for_each(|theme| self.set_dark(theme == "dark"));
        self.set_presenting(self.ui.is_presenting || address.get("present").is_some());
        if let Some(name) = address.get("lesson") {
            return self.want_lesson(name);
        }
        if let Some(packed) = address.get("lesson-file") {
            return match link::unpack(packed, manifest::MAX_BYTES) {
                Ok(text) => self.begin_lesson(&t!("page.link"), text),
                Err(error) => self.refuse(&t!("page.link"), &error.message()),
            };
        }
        self.leave_lesson();

        if let Some(packed) = address.get("s") {
            self.open(Opening { text: link::unpack(packed, link::MAX_LINK_BYTES), source: Source::Link });
        } else if address.get("run").is_some() || address.get("empty").is_some() {
            self.start_anew(if address.get("empty").is_some() {
                Session::empty()
            } else {
                Session::first_screen()
            });
            let commands = address.get("run").unwrap_or_default();
            if commands.len() > manifest::MAX_BYTES || !self.session.submit(commands) {
                self.refuse(&t!("page.link"), &SaveError::CutOff.message());
            }
            self.session.hurry();
            self.keeping.is_running_link = true;
        }
        if address.get("lessons").is_some() {
            self.open_dialog(Some(Dialog::Course));
        }
    }

    pub fn refuse(&mut self, what: &str, why: &Msg) {
        self.ui.notice = Some(msg!("page.cannot-open", what = what, why = words::say(why)));
    }

    pub fn open(&mut self, Opening { text, source }: Opening) {
        match (text.clone().and_then(|text| Save::read(&text)), source) {
            (Err(SaveError::NeedsInterpreter), source) => {
                // Until it is open, nothing may be saved over it.
                self.keeping.storage.branch();
                self.keeping.postponed = Some(Opening { text, source });
                self.fetch(script::INTERPRETER);
            }
            (Err(error), Source::Storage) => {
                self.keeping.storage.branch();
                self.ui.notice = Some(msg!("page.bad-storage", why = words::say(&error.message())));
            }
            (Ok(save), Source::Rewound) if !save.view.has("lesson") => {
                self.adopt(Session::open(save));
                self.ui.notice = Some(msg!("page.rewound"));
            }
            (_, Source::Rewound) => {}
            (Err(error), Source::Link) => self.refuse(&t!("page.link"), &error.message()),
            (Err(error), Source::Chosen(name)) => self.refuse(&name, &error.message()),
            (Ok(_), Source::Storage) if self.course.attempt.is_some() => {}
            (Ok(save), Source::Storage) => {
                self.keeping.storage.resume();
                self.take_session(Session::open(save));
                self.mark_as_saved();
                host::keep_for_rescue(&text.unwrap_or_default());
            }
            (Ok(save), Source::Link) => self.start_anew(Session::open(save)),
            (Ok(save), Source::Chosen(_)) => self.adopt(Session::open(save)),
        }
    }

    /// Shows another session, and returns the one that was on show.
    pub fn take_session(&mut self, session: Session) -> Session {
        self.player.pause();
        (self.ui.selected, self.ui.guess, self.ui.why, self.ui.dialog) = (None, None, Vec::new(), None);
        self.show(Drawer::Terminal);
        std::mem::replace(&mut self.session, session)
    }

    /// The work so far stays in its slot. The new session gets one when it first changes.
    fn start_anew(&mut self, session: Session) {
        self.leave_lesson();
        self.autosave();
        self.keeping.storage.branch();
        self.keeping.postponed = None;
        self.take_session(session);
        self.mark_as_saved();
    }

    /// Makes a session the user's own work at once.
    pub fn adopt(&mut self, session: Session) {
        self.start_anew(session);
        self.keeping.saved = None;
        self.autosave();
    }

    pub fn reset(&mut self) {
        if self.ui.embedded.is_none() {
            return self.adopt(Session::first_screen());
        }
        self.take_session(Session::first_screen());
        self.navigate();
    }

    pub fn open_bytes(&mut self, name: &str, bytes: &[u8]) {
        let text = match manifest::decode(bytes) {
            Ok(text) => text,
            Err(why) => return self.refuse(name, &msg!("hint.refused", reason = why)),
        };
        let opening: String = text.chars().take(200).collect();
        match () {
            _ if opening.contains("\"setpoint-save\"") => {
                self.open(Opening { text: Ok(text), source: Source::Chosen(name.into()) })
            }
            _ if text.contains(Progress::FORMAT) && name.ends_with(".json") => {
                self.import_progress(name, &text)
            }
            _ if text.len() > manifest::MAX_BYTES => {
                self.refuse(name, &SaveError::TooLarge(manifest::MAX_BYTES).message())
            }
            _ if text.lines().any(|line| line.starts_with("lesson:")) => self.begin_lesson(name, text),
            _ => {
                let file = self.session.workspace.add(name, text.replace("\r\n", "\n").into());
                self.session.screen.push(Line::Remark(msg!("editor.opened", file = file)));
            }
        }
    }

    pub fn use_slot(&mut self, action: SlotAction, key: &str) {
        let Some(slot) = storage::slot(key) else { return };
        let text = link::unpack(&slot.packed, link::MAX_SAVE_BYTES);
        match action {
            SlotAction::Open => {
                self.ui.dialog = None;
                self.open(Opening { text, source: Source::Chosen(slot.summary) });
            }
            SlotAction::Download => host::download("setpoint.json", &text.unwrap_or(slot.packed)),
            SlotAction::Delete => storage::remove(key),
        }
    }

    /// The fragment for this very moment, with as much of the trace as a short link has room for.
    pub fn link(&self) -> String {
        if let Some(fragment) = self.lesson_link() {
            return fragment;
        }
        let save = self.session.save();
        let texts = [60, 12, 3].into_iter().map(|entries| save.write(entries));
        let mut packed = String::new();
        for text in texts {
            if text.len() > link::MAX_LINK_BYTES {
                return String::new();
            }
            packed = link::pack(&text);
            if !(SHORT_LINK..4 * SHORT_LINK).contains(&packed.len()) {
                break;
            }
        }
        format!("s={packed}")
    }

    fn state(&self) -> Option<(u64, Vec<File>)> {
        Some((self.session.history().changes, self.session.workspace.files().to_vec()))
    }

    fn mark_as_saved(&mut self) {
        self.keeping.saved = self.state();
    }

    fn has_unsaved_work(&self) -> bool {
        self.ui.embedded.is_none() && self.course.attempt.is_none() && self.keeping.saved != self.state()
    }

    pub fn plan_autosave(&mut self) {
        if self.keeping.is_running_link {
            self.keeping.is_running_link = self.session.is_busy();
            self.mark_as_saved();
        }
        let objects = self.session.cluster().store().size();
        if host::is_whole() && self.has_unsaved_work() && objects <= MAX_OBJECTS_TO_AUTOSAVE {
            // The longer a save takes, the rarer it is.
            self.keeping.timer.get_or_insert_with(|| {
                after(AUTOSAVE_MILLISECONDS.max(5 * objects as u32), Action::Autosave)
            });
        }
    }

    pub fn autosave(&mut self) {
        self.keeping.timer = None;
        if !self.has_unsaved_work() {
            return;
        }
        self.mark_as_saved();
        let (text, cluster) = (self.session.save_latest().write(STORED_TRACE), self.session.cluster());
        host::keep_for_rescue(&text);
        let tops = cluster
            .store()
            .everything()
            .filter(|object| object.kind() != kind::SERVICE && object.controller().is_none());
        let names: Vec<String> = tops
            .filter(|object| cluster.in_charge_of(object.key()).is_some())
            .take(3)
            .map(|object| object.key().to_string())
            .collect();
        match self.keeping.storage.save(names.join(", "), link::pack(&text)) {
            Some(()) => address::clear(),
            None => self.complain_of_storage(),
        }
    }

    /// What this tab shows that its slot does not hold: a lesson, or a moment that was rewound to.
    pub fn keep_bookmark(&self) {
        let bookmark = match &self.course.attempt {
            _ if self.ui.embedded.is_some() => return,
            Some(attempt) => attempt.bookmark(&self.session),
            None => self.session.is_in_the_past().then(|| self.session.save()),
        };
        storage::set_bookmark(
            &bookmark.map(|save| link::pack(&save.write(STORED_TRACE))).unwrap_or_default(),
        );
    }

    pub fn complain_of_storage(&mut self) {
        if !std::mem::replace(&mut self.keeping.has_complained, true) {
            self.ui.notice = Some(if storage::is_available() {
                msg!("page.storage-full")
            } else {
                msg!("page.storage-blocked")
            });
        }
    }
}
