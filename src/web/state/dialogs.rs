//! Which dialog is open, what it lists, and what its buttons do.

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;

use crate::{
    lesson::homework::Submission,
    playground::{
        Address,
        slots::{LessonSummary, Slot},
    },
    tab::{SlotState, Tab},
    web::{
        action::{Dialog, DialogAction, HomeworkAction},
        address::url_of,
        dom, events, host,
    },
};

/// The id of a frame's "Open in a new tab".
pub const LINK_OUT_OF_FRAME: &str = "link-out-of-frame";

/// Reading the storage or packing a link takes too long to do whenever the page is drawn, so the results are kept.
#[derive(Default)]
pub struct Dialogs {
    pub open: Option<Dialog>,
    /// The one that the open dialog offers. None if there can be none, or is none yet.
    pub link: Option<Address>,
    pub saved_work: Rc<Vec<(Slot, SlotState)>>,
    /// The latest at each lesson.
    pub attempts: Vec<(Slot, LessonSummary)>,
    pub student: String,
}

impl Dialogs {
    pub fn reduce(&mut self, action: DialogAction, tab: &mut Tab) {
        match action {
            DialogAction::Open(dialog) => self.show(dialog, tab),
            DialogAction::Close => self.close(tab),
            DialogAction::Dismiss(topic) => tab.dismiss(topic),
            DialogAction::PickFiles => {
                if self.open != Some(Dialog::Grades) {
                    self.close(tab);
                }
                let picked = host::pick_files();
                spawn_local(async { picked.await.into_iter().for_each(events::read_files) });
            }
            DialogAction::ExportSave => {
                host::download("setpoint.json", &tab.work.session().save().write(usize::MAX))
            }
            DialogAction::ExportProgress => host::download("setpoint-progress.json", &tab.progress().write()),
            DialogAction::DraftLesson => {
                tab.download_draft();
                self.close(tab);
            }
            DialogAction::OpenSlot(key) => {
                self.close(tab);
                tab.open_slot(&key);
            }
            DialogAction::DownloadSlot(key) => {
                host::download("setpoint.json", &tab.slot_text(&key).unwrap_or_default())
            }
            DialogAction::DeleteSlot(key) => tab.delete_slot(&key),
            DialogAction::RestoreSlot(key) => tab.undo_deletion(&key),
            // The browser follows the link as soon as the click is over, which may be before Yew has drawn.
            DialogAction::PrepareLink => {
                dom::point_link(LINK_OUT_OF_FRAME, &url_of(&tab.link_out_of_frame()))
            }
        }
        self.list_saved_work(tab);
    }

    pub fn show(&mut self, dialog: Dialog, tab: &mut Tab) {
        self.open = Some(dialog);
        tab.gradebook.is_open = dialog == Dialog::Grades;
        match dialog {
            Dialog::Share => self.link = tab.link(),
            Dialog::SavedWork => tab.refresh_saved_work(),
            Dialog::Course => {
                tab.load_course();
                self.attempts = tab.latest_attempts();
            }
            Dialog::Homework => {
                self.link = None;
                tab.make_assignment();
            }
            Dialog::HandIn => self.link_to_submission(tab),
            Dialog::Menu | Dialog::Keys | Dialog::NewFile | Dialog::Grades => {}
        }
    }

    pub fn close(&mut self, tab: &mut Tab) {
        self.open = None;
        tab.gradebook.is_open = false;
        tab.drop_parameter("lessons");
        tab.drop_parameter("submission");
    }

    pub fn reduce_homework(&mut self, action: HomeworkAction, tab: &mut Tab, language: &'static str) {
        match action {
            HomeworkAction::DownloadAssignment => tab.download_assignment(),
            HomeworkAction::DownloadLesson => tab.download_lesson(),
            HomeworkAction::Name(name) => {
                self.student = name;
                self.link_to_submission(tab);
            }
            HomeworkAction::DownloadSubmission => tab.download_submission(&self.student),
            HomeworkAction::AddLink(link) => tab.add_linked_submission(&link),
            HomeworkAction::OpenRun { row, part } => {
                self.close(tab);
                tab.open_run(row, part, language);
            }
            HomeworkAction::DownloadGrades => tab.download_grades(),
            HomeworkAction::ClearGrades => tab.gradebook.clear(),
        }
    }

    fn link_to_submission(&mut self, tab: &Tab) {
        self.link = tab.submission(&self.student).map(|text| Submission::link(&text));
    }

    /// An assignment takes a moment to make.
    pub fn notice_assignment(&mut self, tab: &Tab) {
        if self.open == Some(Dialog::Homework)
            && self.link.is_none()
            && let Some(Ok(text)) = tab.assignment()
        {
            self.link = Some(Tab::link_to_lesson_file(text));
        }
    }

    pub fn list_saved_work(&mut self, tab: &Tab) {
        let is_on_show = self.open == Some(Dialog::SavedWork);
        self.saved_work = Rc::new(if is_on_show { tab.saved_work() } else { Vec::new() });
    }
}
