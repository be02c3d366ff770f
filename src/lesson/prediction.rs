//! A question that the learner answers first, and the cluster afterwards.

use std::ops::RangeInclusive;

use super::{
    field::{Field, Read, Words},
    probe::Probe,
};
use crate::api::Text;

#[derive(Clone)]
pub struct Prediction {
    pub question: Words,
    pub choices: Vec<Choice>,
    /// An assignment has none.
    pub answer: Option<Answer>,
}

#[derive(Clone)]
pub struct Choice {
    pub text: Words,
    /// What the probe would read if it were right.
    value: Text,
    /// Other readings that mean the same, as 350 and 360 seconds are both "about six minutes".
    also: Option<RangeInclusive<i64>>,
}

#[derive(Clone)]
pub struct Answer {
    /// What comes of the part's solution.
    pub choice: usize,
    pub probe: Probe,
}

impl Prediction {
    pub(super) fn read(field: &Field, is_in_assignment: bool) -> Read<Prediction> {
        match is_in_assignment {
            true => field.allow("question choices")?,
            false => field.allow(&format!("question choices answer {}", Probe::KEYS))?,
        }
        let mut choices = Vec::new();
        for choice in field.required("choices")?.items()? {
            choices.push(Choice::read(&choice, is_in_assignment)?);
        }
        if choices.is_empty() {
            return field.get("choices").wrong(msg!("format.missing"));
        }
        let answer = (!is_in_assignment).then(|| Answer::read(field, &choices)).transpose()?;
        Ok(Prediction { question: field.required("question")?.words()?, choices, answer })
    }

    /// The choice that says what the probe has read, if one does.
    pub fn choice_for(&self, reading: &str) -> Option<usize> {
        let is_near = |choice: &Choice| {
            choice
                .also
                .as_ref()
                .zip(reading.parse().ok())
                .is_some_and(|(also, number)| also.contains(&number))
        };
        let exact = self.choices.iter().position(|choice| choice.value == reading);
        exact.or_else(|| self.choices.iter().position(is_near))
    }
}

impl Choice {
    fn read(field: &Field, is_in_assignment: bool) -> Read<Choice> {
        if !field.value.is_map() {
            return Ok(Choice { text: field.words()?, value: field.text()?, also: None });
        }
        field.allow("text value atLeast atMost")?;
        let value = if is_in_assignment { Text::EMPTY } else { field.required("value")?.text()? };
        let (least, most) = (field.get("atLeast").number()?, field.get("atMost").number()?);
        let also = least.or(most).map(|_| least.unwrap_or(i64::MIN)..=most.unwrap_or(i64::MAX));
        Ok(Choice { text: field.required("text")?.words()?, value, also })
    }
}

impl Answer {
    fn read(field: &Field, choices: &[Choice]) -> Read<Answer> {
        let value = field.required("answer")?.text()?;
        let right: Vec<usize> = (0..choices.len()).filter(|index| choices[*index].value == value).collect();
        let [choice] = right[..] else { return field.get("answer").wrong(msg!("format.answer")) };
        Ok(Answer { choice, probe: Probe::read(field)? })
    }
}
