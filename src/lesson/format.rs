//! The lesson file. `docs/lessons.md` describes it for authors.

use super::{
    field::{Field, Mistake, Read, Words},
    goal::Goal,
    log::Move,
    prediction::Prediction,
    probe::Probe,
};
use crate::{
    api::{Json, Text},
    manifest,
};

const VERSION: i64 = 1;
pub const PANELS: [&str; 7] =
    ["controller", "cluster", "editor", "terminal", "trace", "controllers", "routing"];

#[derive(Clone)]
pub struct Lesson {
    pub id: Text,
    pub title: Words,
    /// A packed save to start from, in place of three empty nodes.
    pub start: Text,
    pub files: Vec<(Text, Text)>,
    pub steps: Vec<Step>,
    /// If it is an assignment, the fingerprint of the lesson that it was made from.
    pub assignment_of: Option<Text>,
    /// The file as it was read.
    pub document: Json,
}

#[derive(Clone)]
pub struct Step {
    pub line: usize,
    /// What the step before had, if it names none.
    pub panels: Vec<Text>,
    /// A packed save that the step always starts from.
    pub start: Text,
    pub setup: Text,
    /// The file to show in the editor, and the controller to follow.
    pub open: Text,
    pub follow: Text,
    pub say: Words,
    pub prediction: Option<Prediction>,
    pub goals: Vec<Goal>,
    pub hints: Vec<Words>,
    pub solution: Text,
    /// What `why` takes for granted, besides the goals and the prediction's answer.
    pub given: Vec<Goal>,
    /// What stands for `{name}` in `why`.
    pub values: Vec<(Text, Probe)>,
    pub why: Words,
}

impl Step {
    /// The prediction's right choice, if there is a prediction and its answer is known.
    pub fn answer(&self) -> Option<usize> {
        Some(self.prediction.as_ref()?.answer.as_ref()?.choice)
    }

    /// The probes that the verdict rests on, besides the goals: the premises, the values, and the prediction's.
    pub(super) fn evidence(&self) -> impl Iterator<Item = &Probe> {
        let answer = self.prediction.iter().flat_map(|prediction| &prediction.answer);
        let values = self.values.iter().map(|(_, probe)| probe);
        self.given
            .iter()
            .map(|premise| &premise.probe)
            .chain(values)
            .chain(answer.map(|answer| &answer.probe))
    }

    /// Each goal that does not hold, with its reading.
    pub fn unmet_goals<'a>(&'a self, readings: &'a [String]) -> impl Iterator<Item = (&'a Goal, &'a String)> {
        self.goals.iter().zip(readings).filter(|(goal, reading)| !goal.accepts(reading))
    }

    pub fn goals_hold(&self, readings: &[String]) -> bool {
        self.unmet_goals(readings).next().is_none()
    }

    /// Each premise that does not hold, with its reading. `evidence` are the readings of [`Step::evidence`].
    pub(super) fn failed_premises(&self, evidence: &[String]) -> Vec<(usize, String)> {
        let premises = self.given.iter().zip(evidence).enumerate();
        premises
            .filter(|(_, (premise, reading))| !premise.accepts(reading))
            .map(|(at, (_, it))| (at, it.clone()))
            .collect()
    }

    /// What the prediction's probe has read, if that is not its answer.
    pub(super) fn other_outcome<'a>(&self, evidence: &'a [String]) -> Option<&'a String> {
        let (prediction, answer) = self.prediction.as_ref().zip(self.answer())?;
        evidence.last().filter(|reading| prediction.choice_for(reading) != Some(answer))
    }

    /// Whether `why` is true of a cluster with these readings.
    pub(super) fn is_borne_out_by(&self, goals: &[String], evidence: &[String]) -> bool {
        self.goals_hold(goals)
            && self.failed_premises(evidence).is_empty()
            && self.other_outcome(evidence).is_none()
    }

    pub(super) fn probes(&self) -> impl Iterator<Item = &Probe> {
        self.goals.iter().map(|goal| &goal.probe).chain(self.evidence())
    }
}

impl Lesson {
    /// It has no solutions, answers or explanations.
    pub fn is_assignment(&self) -> bool {
        self.assignment_of.is_some()
    }

    /// The part that a move in this one leads to, if it leads to another.
    pub(super) fn part_after(&self, index: usize, what: &Move) -> Option<usize> {
        let wanted = match what {
            Move::Next => index + 1,
            Move::GoTo(part) if self.is_assignment() && *part != index => *part,
            _ => return None,
        };
        (wanted < self.steps.len()).then_some(wanted)
    }

    pub fn parse(text: &str) -> Read<Lesson> {
        let text = &manifest::normalized(text);
        let manifest = manifest::parse(text);
        let duplicate = manifest.warnings.into_iter().find(|hint| hint.says.id() == "hint.duplicate");
        if let Some(hint) = manifest.error.map(|error| error.hint).or(duplicate) {
            return Err(Mistake { line: hint.line, says: hint.says });
        }
        let [document] = &manifest.documents[..] else {
            return Err(Mistake { line: 1, says: msg!("format.not-a-lesson") });
        };
        let root = Field::root(text, document);
        match root.get("lesson").value.int() {
            Some(VERSION) => root.allow("lesson id title start files steps assignment")?,
            Some(newer @ 2..) => {
                return root.get("lesson").wrong(msg!("save.newer", version = newer, known = VERSION));
            }
            _ => return root.wrong(msg!("format.not-a-lesson")),
        }
        let mut lesson = Lesson {
            id: root.required("id")?.text()?,
            title: root.required("title")?.words()?,
            start: root.get("start").text()?,
            files: Vec::new(),
            steps: Vec::new(),
            assignment_of: root
                .value
                .find("assignment")
                .map(|_| root.get("assignment").text())
                .transpose()?,
            document: document.value.clone(),
        };
        for (name, _) in root.get("files").value.entries() {
            lesson.files.push((name.clone(), root.get("files").get(name).text()?));
        }
        for field in root.required("steps")?.items()? {
            lesson.steps.push(step(&field, &lesson)?);
        }
        if lesson.steps.is_empty() { root.get("steps").wrong(msg!("format.missing")) } else { Ok(lesson) }
    }
}

fn step(field: &Field, lesson: &Lesson) -> Read<Step> {
    field.allow(match lesson.is_assignment() {
        true => "panels start open follow say predict goals hints",
        false => "panels start setup open follow say predict goals hints solution given values why",
    })?;
    let read_prediction = |_| Prediction::read(&field.get("predict"), lesson.is_assignment());
    let mut step = Step {
        line: field.line(),
        panels: Vec::new(),
        start: field.get("start").text()?,
        setup: field.get("setup").text()?,
        open: field.get("open").text()?,
        follow: field.get("follow").text()?,
        say: field.required("say")?.words()?,
        prediction: field.value.find("predict").map(read_prediction).transpose()?,
        goals: Vec::new(),
        hints: Vec::new(),
        solution: field.get("solution").text()?,
        given: Vec::new(),
        values: Vec::new(),
        why: field.get("why").words()?,
    };
    for panel in field.get("panels").items()? {
        step.panels.push(if PANELS.contains(&panel.value.str()) {
            panel.text()?
        } else {
            panel.wrong(msg!("format.unknown", known = PANELS.join(" ")))?
        });
    }
    if step.panels.is_empty() {
        step.panels = lesson.steps.last().map_or_else(
            || vec![Text::Fixed("controller"), Text::Fixed("cluster")],
            |before| before.panels.clone(),
        );
    }
    for goal in field.get("goals").items()? {
        step.goals.push(Goal::read(&goal)?);
    }
    for premise in field.get("given").items()? {
        step.given.push(Goal::read_premise(&premise)?);
    }
    for (name, value) in field.get("values").fields()? {
        if !name.chars().all(char::is_alphanumeric) {
            return value.wrong(msg!("format.value-name"));
        }
        value.allow(Probe::KEYS)?;
        step.values.push((name, Probe::read(&value)?));
    }
    for hint in field.get("hints").items()? {
        step.hints.push(hint.words()?);
    }
    if lesson.is_assignment() {
        field.required("start")?;
    }
    if step.prediction.is_some() || !step.goals.is_empty() {
        field.required("goals")?;
        if !lesson.is_assignment() {
            field.required("solution")?;
        }
    }
    Ok(step)
}
