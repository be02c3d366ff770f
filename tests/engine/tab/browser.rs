//! A pretend browser: a profile with its storage and network, and windows with their histories.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use crate::{
    lesson::{Attempt, Move, commonmark, markdown::Node},
    playground::{
        Address, Input, Pumped, Session,
        slots::{Storage, StorageError},
    },
    script,
    tab::{Browser, HistoryEntry, Tab},
    tests::read,
};

#[derive(Default)]
pub struct Memory {
    pub items: RefCell<BTreeMap<String, String>>,
    pub quota: Cell<Option<usize>>,
    pub is_blocked: Cell<bool>,
}

impl Memory {
    pub fn used(&self) -> usize {
        self.items.borrow().values().map(String::len).sum()
    }
}

impl Storage for Memory {
    fn get(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> Result<(), StorageError> {
        self.keys()?;
        let after = self.used() + value.len() - self.get(key).map_or(0, |old| old.len());
        if self.quota.get().is_some_and(|quota| after > quota) {
            return Err(StorageError::Full);
        }
        self.items.borrow_mut().insert(key.into(), value.into());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.items.borrow_mut().remove(key);
    }

    fn keys(&self) -> Result<Vec<String>, StorageError> {
        if self.is_blocked.get() {
            Err(StorageError::Blocked)
        } else {
            Ok(self.items.borrow().keys().cloned().collect())
        }
    }
}

#[derive(Default)]
pub struct Profile {
    pub storage: Memory,
    /// Requests for paths that start with one of these fail.
    pub unreachable: RefCell<Vec<&'static str>>,
    /// As on a page served without HTTPS.
    pub lacks_locks: Cell<bool>,
    pub is_persistent: Cell<bool>,
    locks: RefCell<BTreeMap<u32, String>>,
    clock: Cell<i64>,
    serial: Cell<u32>,
}

#[derive(Default)]
pub struct Window {
    id: u32,
    profile: Rc<Profile>,
    pub tab_storage: Memory,
    entries: RefCell<Vec<HistoryEntry>>,
    at: Cell<usize>,
    requests: RefCell<Vec<String>>,
    awaits_locks: Cell<bool>,
    downloaded: Cell<Option<(String, String)>>,
}

impl Browser for Window {
    fn now(&self) -> i64 {
        self.profile.clock.get()
    }

    fn random(&self) -> u32 {
        self.profile.serial.replace(self.profile.serial.get() + 1)
    }

    fn storage(&self) -> &dyn Storage {
        &self.profile.storage
    }

    fn tab_storage(&self) -> &dyn Storage {
        &self.tab_storage
    }

    fn ask_for_persistence(&self) {
        self.profile.is_persistent.set(true);
    }

    fn entry(&self) -> HistoryEntry {
        self.entries.borrow()[self.at.get()].clone()
    }

    fn replace_entry(&self, entry: &HistoryEntry) {
        self.entries.borrow_mut()[self.at.get()] = entry.clone();
    }

    fn push_entry(&self, entry: &HistoryEntry) {
        let mut entries = self.entries.borrow_mut();
        entries.truncate(self.at.get() + 1);
        entries.push(entry.clone());
        self.at.set(entries.len() - 1);
    }

    fn hold_slot(&self, key: Option<&str>) {
        let mut locks = self.profile.locks.borrow_mut();
        locks.remove(&self.id);
        if let Some(key) =
            key.filter(|key| !self.profile.lacks_locks.get() && locks.values().all(|held| held != key))
        {
            locks.insert(self.id, key.into());
        }
        self.awaits_locks.set(true);
    }

    fn fetch(&self, path: &str) {
        self.requests.borrow_mut().push(path.into());
    }

    fn download(&self, name: &str, text: &str) {
        self.downloaded.set(Some((name.into(), text.into())));
    }

    fn parse_markdown(&self, text: &str) -> Vec<Node> {
        commonmark::parse(text)
    }

    fn keep_for_rescue(&self, _save: &str) {}
}

/// A tab in its window, used as a person would.
pub struct Visit {
    pub tab: Tab,
    pub window: Rc<Window>,
}

fn unmarked(fragment: &str) -> HistoryEntry {
    HistoryEntry { address: Address::parse(fragment), work: None }
}

impl Visit {
    pub fn new(profile: &Rc<Profile>, fragment: &str) -> Visit {
        let id = profile.serial.replace(profile.serial.get() + 1);
        let entries = RefCell::new(vec![unmarked(fragment)]);
        Visit::load(Rc::new(Window { id, profile: profile.clone(), entries, ..Window::default() }))
    }

    /// A page starts without the interpreter.
    fn load(window: Rc<Window>) -> Visit {
        script::install(None);
        let mut visit = Visit { tab: Tab::open_in(window.clone()), window };
        visit.run_until_idle();
        visit
    }

    /// Lets commands run and requests be answered, with no time for a save to fall due.
    pub fn run_until_idle(&mut self) {
        loop {
            self.window.profile.clock.set(self.window.now() + 1);
            let pumped = self.tab.pump(&mut || true);
            if self.window.awaits_locks.take() {
                let locks = self.window.profile.locks.borrow();
                let others =
                    locks.iter().filter(|(id, _)| **id != self.window.id).map(|(_, key)| key.clone());
                self.tab.note_open_elsewhere(others.collect());
            }
            let requests = self.window.requests.take();
            if pumped == Pumped::Idle && requests.is_empty() {
                return;
            }
            requests.iter().for_each(|path| self.answer(path));
        }
    }

    fn answer(&mut self, path: &str) {
        if self.window.profile.unreachable.borrow().iter().any(|start| path.starts_with(start)) {
            self.tab.receive(path, Err("HTTP 503"));
        } else if path == script::INTERPRETER {
            script::install(Some(Rc::new(script::interpret)));
            self.tab.receive(path, Ok(""));
        } else if path == crate::lesson::markdown::PARSER {
            self.tab.receive(path, Ok(""));
        } else {
            self.tab.receive(path, Ok(&read(&format!("assets/{path}"))));
        }
    }

    /// Waits until the tab has nothing more to do, saving included. Returns how many slices the save took.
    pub fn rest(&mut self) -> usize {
        self.run_until_idle();
        let mut slices = 0;
        while let Some(delay) = self.tab.save_due_in() {
            self.window.profile.clock.set(self.window.now() + delay);
            self.tab.save_some(&mut || false);
            slices += 1;
        }
        self.run_until_idle();
        slices
    }

    pub fn session(&mut self) -> &mut Session {
        self.tab.work.session_mut()
    }

    pub fn run(&mut self, commands: &str) {
        self.tab.work.perform(Input::Submit(commands.into()));
        self.rest();
    }

    /// With no time for a save to fall due.
    pub fn make(&mut self, what: impl Into<Move>) {
        self.tab.work.perform(what);
        self.run_until_idle();
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.tab.open_bytes(name, text.as_bytes());
        self.run_until_idle();
    }

    pub fn attempt(&self) -> &Attempt {
        self.tab.work.attempt().unwrap()
    }

    /// The name and the text of the file that the tab last handed over.
    pub fn downloaded(&mut self) -> (String, String) {
        self.run_until_idle();
        self.window.downloaded.take().unwrap()
    }

    pub fn scale(&mut self, replicas: usize) {
        self.run(&format!("kubectl scale rc web --replicas={replicas}"));
    }

    pub fn replicas(&mut self) -> usize {
        self.session().ask("kubectl get rc web -o jsonpath={.spec.replicas}").parse().unwrap_or(0)
    }

    pub fn address(&self) -> String {
        self.window.entry().address.to_string()
    }

    pub fn notices(&self) -> String {
        let sentences = self.tab.notices().into_iter().flat_map(|notice| notice.sentences);
        sentences.map(|sentence| sentence.english()).collect::<Vec<_>>().join(" ")
    }

    pub fn close(mut self) -> Rc<Window> {
        self.tab.prepare_to_leave();
        self.crash()
    }

    /// The tab ends without a chance to do anything.
    pub fn crash(self) -> Rc<Window> {
        self.window.profile.locks.borrow_mut().remove(&self.window.id);
        self.window
    }

    /// As in a real browser, the entry to reload is settled before the page is told to leave.
    pub fn reload(self) -> Visit {
        let entry = self.window.entry();
        let window = self.close();
        window.replace_entry(&entry);
        Visit::load(window)
    }

    /// Goes to another site, and from there to this address.
    pub fn come_back_to(self, fragment: &str) -> Visit {
        let window = self.close();
        window.push_entry(&unmarked(fragment));
        Visit::load(window)
    }

    pub fn follow(&mut self, fragment: &str) {
        self.window.push_entry(&unmarked(fragment));
        self.tab.navigate();
        self.rest();
    }

    /// The browser's Back, or with a positive distance its Forward.
    pub fn go(&mut self, distance: isize) {
        self.window.at.set(self.window.at.get().checked_add_signed(distance).unwrap());
        self.tab.navigate();
        self.rest();
    }
}
