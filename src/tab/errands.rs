//! Work out of sight that the user has asked for, such as checking a lesson. It gets the time that the session leaves.

use super::{Tab, downloads::Downloads};
use crate::{lesson::Job, playground::Pumped};

pub(super) enum Advanced<T> {
    Done(T),
    OutOfTime,
    /// For a file of the site.
    Waiting,
}

pub(super) fn advance<T>(
    job: &mut Job<T>,
    downloads: &mut Downloads,
    has_time: &mut dyn FnMut() -> bool,
) -> Advanced<T> {
    loop {
        if let Some(path) = job.needed_asset() {
            let Some(text) = downloads.need(path) else { return Advanced::Waiting };
            job.provide(text);
        }
        if let Some(result) = job.advance() {
            return Advanced::Done(result);
        }
        if !has_time() {
            return Advanced::OutOfTime;
        }
    }
}

impl Tab {
    pub(super) fn send_on_errand<T: 'static>(
        &mut self,
        job: Job<T>,
        then: impl FnOnce(&mut Tab, T) + 'static,
    ) {
        self.errands.push(job.map(|result| Box::new(|tab: &mut Tab| then(tab, result)) as _));
    }

    pub(super) fn run_errands(&mut self, has_time: &mut dyn FnMut() -> bool) -> Pumped {
        for index in 0..self.errands.len() {
            match advance(&mut self.errands[index], &mut self.downloads, has_time) {
                Advanced::Done(then) => {
                    self.errands.remove(index);
                    then(self);
                    return Pumped::Busy;
                }
                Advanced::OutOfTime => return Pumped::Busy,
                Advanced::Waiting => {}
            }
        }
        self.grade_some(has_time)
    }

    pub(super) fn give_up_errands(&mut self, missing: &str) {
        self.errands.retain(|errand| errand.needed_asset() != Some(missing));
        self.gradebook.pause_without(missing);
    }
}
