//! What the user has picked on the stage, and their handling of pods and labels.

use crate::{
    api::{Key, Pod, Text},
    explain::Msg,
    playground::{Input, Session},
    scene::{board::Landing, caption::Caption, details::Topic, relabel},
    tab::{Tab, Work},
    web::{action::StageAction, dom},
};

/// The ids of elements that the focus is sent to.
pub const DETAILS: &str = "details";
pub const STEP: &str = "step";
pub const CHIP_FIELD: &str = "chip-field";
pub const NEW_LABEL_FIELD: &str = "new-label";

#[derive(Default)]
pub struct Stage {
    /// What the details are open for.
    pub topic: Option<Topic>,
    /// The answer given to the first screen's question.
    pub guess: Option<i64>,
    /// The label whose chip on the board is a field.
    pub edited_label: Option<(Key, Text)>,
    pub refused_label: Option<RefusedLabel>,
    /// Such as why a pod was not moved. It stands in for the caption until the next thing is done.
    pub remark: Option<Caption>,
}

#[derive(Clone, PartialEq)]
pub struct RefusedLabel {
    /// The id of the field that it was typed in.
    pub field: String,
    pub error: String,
}

/// The id of the button that opens an object's details, where it has one on the board.
pub fn opener_of(key: &Key) -> String {
    format!("open-{}", key.path())
}

impl Stage {
    pub fn selected(&self) -> Option<&Key> {
        if let Some(Topic::Object(key)) = &self.topic { Some(key) } else { None }
    }

    pub fn reduce(&mut self, action: StageAction, tab: &mut Tab) {
        let work = &mut tab.work;
        match action {
            StageAction::Follow(controller) => work.perform(Input::Follow(controller)),
            StageAction::Inspect(topic) if self.topic.as_ref() != Some(&topic) => {
                self.open_details(topic, tab)
            }
            StageAction::Inspect(_) | StageAction::CloseDetails => {
                dom::focus_when_drawn(&self.selected().map_or(STEP.to_owned(), opener_of));
                self.close_details();
            }
            StageAction::Guess(guess, command) => {
                self.guess = Some(guess);
                work.perform(Input::Run(command.into()));
                dom::focus_when_drawn(STEP);
            }
            StageAction::Move(pod, landing) => self.move_pod(&pod, landing, work),
            StageAction::EditLabel(pod, label) => {
                (self.edited_label, self.refused_label) = (Some((pod, label)), None);
                dom::focus_when_drawn(CHIP_FIELD);
            }
            StageAction::SetLabels { object, field, labels } => {
                self.set_labels(&object, field, &labels, work)
            }
            StageAction::LeaveLabel(left) => {
                if self.edited_label.take_if(|(pod, _)| *pod == left).is_some() {
                    self.refused_label = None;
                }
            }
            StageAction::CancelLabel => {
                self.refused_label = None;
                if let Some((pod, _)) = self.edited_label.take() {
                    dom::focus_when_drawn(&opener_of(&pod));
                }
            }
        }
    }

    pub fn close_details(&mut self) {
        (self.topic, self.refused_label) = (None, None);
    }

    /// Choosing an object that has a controller also puts it on the dial, unless a lesson follows another.
    fn open_details(&mut self, topic: Topic, tab: &mut Tab) {
        (self.topic, self.edited_label, self.refused_label) = (Some(topic), None, None);
        dom::focus_when_drawn(DETAILS);
        let Some(key) = self.selected() else { return };
        let is_led = tab.work.attempt().is_some_and(|attempt| !attempt.step().follow.is_empty());
        let session = tab.work.session();
        let in_charge = session.cluster().in_charge_of(key).map(|worker| worker.name.clone());
        if let Some(controller) =
            in_charge.filter(|controller| !is_led || controller == session.recording.followed())
        {
            tab.work.perform(Input::Inspect { controller, object: key.path().into() });
        }
    }

    /// A refusal is shown beside the field as well as in the terminal, which may be out of sight.
    fn set_labels(&mut self, object: &Key, field: String, labels: &[String], work: &mut Work) {
        // kubectl would take any other word for the name of another object, and label this one all the same.
        if labels.iter().any(|label| label.find('=').is_none_or(|at| at == 0)) {
            self.refused_label = Some(RefusedLabel { field, error: t!("details.label-form") });
            return;
        }
        let command = relabel::label_command(object, labels);
        let outcome = work.session().try_out(&command);
        work.perform(Input::Run(command.into()));
        if let Err(error) = outcome {
            self.refused_label = Some(RefusedLabel { field, error });
            return;
        }
        self.refused_label = None;
        if field == NEW_LABEL_FIELD {
            dom::empty_field(NEW_LABEL_FIELD);
        } else if self.edited_label.take().is_some() {
            dom::focus_when_drawn(STEP);
        }
    }

    fn move_pod(&mut self, key: &Key, landing: Landing, work: &mut Work) {
        let store = work.session().cluster().store();
        let say = |lead: Msg, aside: Option<Msg>| Some(Caption::new(lead).and(aside));
        match landing {
            Landing::Nowhere => {}
            Landing::OtherNode if store.get(key).is_some_and(|pod| Pod::from(pod).is_scheduled()) => {
                self.remark = say(msg!("move.never"), Some(msg!("move.replace")));
            }
            Landing::OtherNode => self.remark = say(msg!("move.scheduler"), None),
            Landing::Row(owner) => match relabel::command(store, key, owner.as_ref()) {
                Ok(command) => work.perform(Input::Run(command.into())),
                Err(why) => self.remark = say(why, None),
            },
        }
    }

    /// Details of an object that is gone would only hold the editor's place.
    pub fn forget_what_is_gone(&mut self, session: &Session) {
        let is_gone = |key: &Key| session.cluster().store().get(key).is_none();
        if self.selected().is_some_and(is_gone) {
            self.close_details();
        }
        self.edited_label.take_if(|(pod, _)| is_gone(pod));
    }
}
