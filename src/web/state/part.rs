//! What is kept for one part of a lesson, and not saved.

use crate::lesson::clicker::Clicker;

#[derive(Default)]
pub struct Part {
    /// The term of the glossary that is being explained.
    pub term: Option<String>,
    pub clicker: Clicker,
    /// None until the part is set up.
    pub index: Option<usize>,
    /// This try has had its verdict, or has broken a rule.
    pub(super) has_ended: bool,
    /// Brings the verdict to the front.
    pub(super) timer: Option<gloo_timers::callback::Timeout>,
}
