//! Files that the user picks or drops, and links for others.

use super::{Tab, target::Target, work::LessonSource};
use crate::{
    explain::Msg,
    lesson::{Progress, homework::Submission},
    manifest,
    playground::{Address, Input, Save, SaveError, declared_format, link},
};

/// What a file turned out to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Save,
    Progress,
    Lesson,
    /// It has gone to the gradebook.
    Homework,
    /// A manifest or a script, for the editor.
    Text,
}

impl FileKind {
    /// A file is known by its top-level fields, in whatever order, and whatever its name.
    fn of(text: &str) -> FileKind {
        match declared_format(text).as_deref() {
            Some(Save::FORMAT) => return FileKind::Save,
            Some(Progress::FORMAT) => return FileKind::Progress,
            Some(Submission::FORMAT) => return FileKind::Homework,
            _ if Submission::packed_in(text).is_some() => return FileKind::Homework,
            _ => {}
        }
        let yaml = manifest::parse(&manifest::normalized(text));
        if (yaml.starts_with_key("lesson") || yaml.starts_with_key("steps")) && !yaml.starts_with_key("kind")
        {
            FileKind::Lesson
        } else {
            FileKind::Text
        }
    }
}

impl Tab {
    /// None if it was refused, which a notice then says.
    pub fn open_bytes(&mut self, name: &str, bytes: &[u8]) -> Option<FileKind> {
        let opened = manifest::decode(bytes).map_err(|why| msg!("hint.refused", reason = why));
        if self.gradebook.is_open {
            match opened {
                Ok(text) if FileKind::of(&text) == FileKind::Lesson => self.set_answer_key(name, &text),
                Ok(text) => self.add_submission(name, Submission::read(&text)),
                Err(_) => self.add_submission(name, Err(msg!("grade.not-a-submission"))),
            }
            return Some(FileKind::Homework);
        }
        opened.and_then(|text| self.open_text(name, &text)).map_err(|why| self.refuse_file(name, why)).ok()
    }

    pub fn refuse_file(&mut self, name: &str, why: Msg) {
        self.tell(vec![msg!("page.cannot-open", what = name), why]);
    }

    fn open_text(&mut self, name: &str, text: &str) -> Result<FileKind, Msg> {
        let kind = FileKind::of(text);
        match kind {
            FileKind::Save => self.open_by_choice(Target::SaveFile(text.into(), name.into())),
            FileKind::Progress => {
                self.import_progress(&Progress::read(text).map_err(|error| error.message())?)
            }
            FileKind::Homework => self.add_submission(name, Submission::read(text)),
            _ if text.len() > manifest::MAX_BYTES => {
                return Err(SaveError::TooLarge(manifest::MAX_BYTES).message());
            }
            FileKind::Lesson => self.open_by_choice(Target::LessonFile(text.into(), name.into())),
            FileKind::Text => {
                let room = self.work.session.workspace.check_room("", text.len());
                room.map_err(|why| msg!("hint.refused", reason = why))?;
                self.work.perform(Input::Add { file: name.into(), text: manifest::normalized(text).into() });
            }
        }
        Ok(kind)
    }

    /// What opens this very moment, or this lesson, for someone else. None if it is too large for a link.
    pub fn link(&self) -> Option<Address> {
        Some(Address::parse(&match self.work.lesson.as_ref().map(|lesson| &lesson.source) {
            Some(LessonSource::BuiltIn(name)) => format!("lesson={name}"),
            Some(LessonSource::File(text)) => return Some(Tab::link_to_lesson_file(text)),
            None => format!("s={}", link::pack_for_link(&self.work.session.save())?),
        }))
    }

    /// Where a frame's "Open in a new tab" leads: to what the frame shows, and never to the visitor's own work.
    pub fn link_out_of_frame(&self) -> Address {
        self.out_of_frame(self.link().unwrap_or_else(|| self.address().content()))
    }

    /// The same for the frame's start, which takes no work to make.
    pub fn link_to_start_of_frame(&self) -> Address {
        self.out_of_frame(self.address().content())
    }

    fn out_of_frame(&self, content: Address) -> Address {
        // Running no commands gives the first screen.
        let content = if content.is_empty() { Address::parse("run=") } else { content };
        self.address().without("embed").without("messages").with_content(&content)
    }
}
