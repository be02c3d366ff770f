//! Turning a link, a slot or a file into work, which may first need a file of the site to arrive.

use super::{
    Tab,
    saver::HOME_SLOT,
    target::Target,
    work::{LessonSource, Work},
};
use crate::{
    explain::Msg,
    manifest,
    playground::{Address, Save, SaveError, Session, link, slots::Slot},
    script,
    sh::{self, Dialect, SyntaxError},
};

/// Why something is not open.
pub enum Obstacle {
    /// This file of the site has to arrive first.
    Needs(String),
    /// It never will be, for the reason in these sentences.
    Refused(Vec<Msg>),
}

impl From<SaveError> for Obstacle {
    fn from(error: SaveError) -> Obstacle {
        match error {
            SaveError::NeedsInterpreter => Obstacle::Needs(script::INTERPRETER.to_owned()),
            other => Obstacle::Refused(vec![other.message()]),
        }
    }
}

/// None means the work that is on show already.
pub type Loaded = Result<Option<Work>, Obstacle>;

impl Tab {
    pub(super) fn load(&mut self, target: &Target) -> Loaded {
        match target {
            Target::Home => self.load_home(),
            Target::FirstScreen => Ok(Some(self.new_work(Session::first_screen()))),
            Target::Link(address) => self.load_link(address),
            Target::Slot(key) => self.load_slot(key),
            Target::SaveFile(text, _) => Ok(Some(self.work_from(Save::read(text)?)?.adopted())),
            Target::LessonFile(text, _) => {
                // Its text is in no address, so only a slot can bring it back after a reload.
                let work = self.load_lesson(LessonSource::File(text.clone()), None)?;
                Ok(work.map(|work| if work.stored.is_none() { work.adopted() } else { work }))
            }
            Target::Rewound(packed) => {
                let work = self.work_from(Save::read(&link::unpack(packed, link::MAX_SAVE_BYTES)?)?)?;
                self.tell(vec![msg!("page.rewound")]);
                Ok(Some(work.adopted()))
            }
        }
    }

    fn load_home(&mut self) -> Loaded {
        if self.is_embedded() {
            return self.load(&Target::FirstScreen);
        }
        let is_playground = |work: &Work| work.lesson.is_none() && !work.is_embedded;
        if self.has_shown_work && is_playground(&self.work) {
            return Ok(None);
        }
        let last_shown = self.parked.iter().rfind(|work| is_playground(work)).map(|work| work.key.clone());
        let storage = self.browser.storage();
        let own = || self.browser.tab_storage().get(HOME_SLOT).filter(|key| storage.get(key).is_some());
        let latest = || Slot::all(storage).into_iter().find(|slot| slot.summary.lesson.is_none());
        match last_shown.or_else(own).or_else(|| latest().map(|slot| slot.key)) {
            Some(key) => self.load_slot(&key),
            None => self.load(&Target::FirstScreen),
        }
    }

    /// Whether there is work with this key, in the tab's memory or in the storage.
    pub(super) fn knows_work(&self, key: &str) -> bool {
        self.parked.iter().chain([&self.work]).any(|work| work.key == key)
            || self.browser.storage().get(key).is_some()
    }

    pub(super) fn load_slot(&mut self, key: &str) -> Loaded {
        let slot = Slot::read(self.browser.storage(), key);
        // What is in memory still has its history to rewind, so it is preferred unless another tab has moved on.
        let is_current = |work: &Work| {
            let is_as_stored = slot.as_ref().is_none_or(|slot| Some(&slot.packed) == work.stored.as_ref());
            work.key == key && (is_as_stored || work.has_unsaved_changes())
        };
        if self.has_shown_work && is_current(&self.work) {
            return Ok(None);
        }
        if let Some(index) = self.parked.iter().rposition(is_current) {
            let work = self.parked.remove(index);
            let was_deleted = slot.is_none() && work.stored.is_some();
            return Ok(Some(if was_deleted { work.adopted() } else { work }));
        }
        let slot = slot.ok_or_else(|| Obstacle::Refused(vec![msg!("saved.gone")]))?;
        let text = slot.unpack()?;
        let work = self.work_from(Save::read(&text)?)?;
        self.browser.keep_for_rescue(&text);
        Ok(Some(work.stored_in(&slot)))
    }

    fn load_link(&mut self, address: &Address) -> Loaded {
        let part = address.get("part");
        let work = if let Some(name) = address.get("lesson") {
            self.load_lesson(LessonSource::BuiltIn(name.into()), part.as_deref())?
        } else if let Some(packed) = address.get("lesson-file") {
            self.load_lesson(
                LessonSource::File(link::unpack(&packed, manifest::MAX_BYTES)?.into()),
                part.as_deref(),
            )?
        } else if let Some(packed) = address.get("s") {
            let save = Save::read(&link::unpack(&packed, link::MAX_LINK_BYTES)?)?;
            Some(self.new_work(Session::open(save)))
        } else {
            let commands = address.get("run").unwrap_or_default();
            Some(self.new_work(session_running(&commands, address.has("empty"))?))
        };
        Ok(work.map(|work| Work { link: address.content(), ..work }))
    }

    /// In its lesson, if it was saved in one that still has that part.
    fn work_from(&mut self, save: Save) -> Result<Work, Obstacle> {
        let (source, view, session) = (LessonSource::of(&save), save.view.clone(), Session::open(save));
        let lesson = match source.map(|source| self.resume_lesson(source, &view, &session)) {
            Some(Err(needs @ Obstacle::Needs(_))) => return Err(needs),
            Some(Ok(lesson)) => lesson,
            // The cluster and the files are still worth having.
            Some(Err(Obstacle::Refused(_))) | None => None,
        };
        Ok(self.new_work_in(lesson, session))
    }
}

/// The session of a `#run=` link, with its commands yet to be pumped.
fn session_running(commands: &str, is_empty: bool) -> Result<Session, SaveError> {
    if commands.len() > manifest::MAX_BYTES {
        return Err(SaveError::TooLarge(manifest::MAX_BYTES));
    }
    if matches!(sh::parse(commands, Dialect::Typed), Err(SyntaxError::Incomplete(_))) {
        return Err(SaveError::CutOff);
    }
    let mut session = if is_empty { Session::empty() } else { Session::first_screen() };
    session.submit(commands);
    session.player.hurry();
    Ok(session)
}
