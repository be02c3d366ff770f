//! What the page has to tell the user about loading, opening and saving.

use super::Tab;
use crate::{explain::Msg, playground::slots::StorageError};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    /// A file of the site did not arrive. It can be tried again.
    Loading,
    /// The work cannot be saved. It goes by itself once it can.
    Storage,
    /// Something that happened once, such as a refused link.
    News,
    /// What is on show is a student's work, from the table of grades.
    Run,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub topic: Topic,
    pub sentences: Vec<Msg>,
}

impl Tab {
    pub fn notices(&self) -> Vec<Notice> {
        let storage = self.saver.trouble_to_tell().map(|error| match error {
            StorageError::Full => msg!("page.storage-full"),
            StorageError::Blocked => msg!("page.storage-blocked"),
        });
        let all = [
            (Topic::Loading, self.downloads.failures()),
            (Topic::Storage, Vec::from_iter(storage)),
            (Topic::News, self.news.clone()),
            (Topic::Run, self.work.whose.clone()),
        ];
        let notices = all.into_iter().map(|(topic, sentences)| Notice { topic, sentences });
        notices.filter(|notice| !notice.sentences.is_empty()).collect()
    }

    pub fn tell(&mut self, sentences: Vec<Msg>) {
        self.news = sentences;
    }

    pub fn dismiss(&mut self, topic: Topic) {
        match topic {
            Topic::Loading => self.do_without_failed_downloads(),
            Topic::Storage => self.saver.dismiss_trouble(),
            Topic::News => self.news.clear(),
            Topic::Run => self.work.whose.clear(),
        }
    }
}
