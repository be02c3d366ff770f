//! The lines of a file that the phase on show rests on, for the editor to light.

use std::ops::RangeInclusive;

use super::{followed::Followed, writes};
use crate::{
    api::{Key, Text, kind},
    controllers::room::ROOM,
    manifest::{self, Document},
    playground::File,
    runtime::Phase,
};

#[derive(Clone, Debug, PartialEq)]
pub enum InUse {
    /// A field of an object's manifest, such as `spec.selector`.
    Field { object: Key, path: &'static str },
    /// The lines at which a script asked for its writes.
    Script { source: Text, lines: Vec<usize> },
}

impl InUse {
    pub(super) fn of(followed: &Followed) -> Option<InUse> {
        let pass = followed.current()?;
        if let Some(operator) = &followed.worker?.operator {
            let remarks = pass.reasons.iter().filter(|_| pass.phase != Phase::Observe);
            let lines = remarks.filter_map(|remark| remark.value("line").parse().ok()).collect();
            return Some(InUse::Script { source: operator.source.clone(), lines });
        }
        // The garbage collector looks at a ReplicaSet too, but not at what its file asks for.
        followed.worker.filter(|worker| worker.holds_setpoint_of(&pass.key))?;
        let has_created = pass.writes.iter().any(|write| writes::is_creation(&write.says));
        let path = match (pass.phase, &*pass.key.kind) {
            (Phase::Observe | Phase::Diff, kind::CRON_JOB) => "spec.schedule",
            (Phase::Observe | Phase::Diff, kind::AUTOSCALER) => "spec.metrics",
            (Phase::Act, kind::AUTOSCALER) if pass.has_actions => "spec.scaleTargetRef",
            (Phase::Observe, _) => "spec.selector",
            (Phase::Diff, ROOM) => "spec.setpoint",
            (Phase::Diff, kind::JOB) => "spec.completions",
            (Phase::Diff, _) if pass.verdict.id().starts_with("claim.") => "spec.selector",
            (Phase::Diff, _) => "spec.replicas",
            (Phase::Act, kind::CRON_JOB) if has_created => "spec.jobTemplate",
            (Phase::Act, _) if has_created => "spec.template",
            (Phase::Act, _) => return None,
        };
        Some(InUse::Field { object: pass.key.clone(), path })
    }

    /// Counted from 1. The caller knows whether a manifest still says what the live object does.
    pub fn lines_in(&self, file: &File) -> Vec<RangeInclusive<usize>> {
        match self {
            InUse::Script { source, lines } if *source == file.text => {
                lines.iter().map(|line| *line..=*line).collect()
            }
            InUse::Field { object, path } if !file.is_script() => {
                Vec::from_iter(lines_of_field(&file.text, object, path))
            }
            _ => Vec::new(),
        }
    }
}

fn lines_of_field(text: &str, object: &Key, path: &str) -> Option<RangeInclusive<usize>> {
    let is_the_object = |document: &Document| {
        let key = Key::of(&document.value);
        let namespace = if key.namespace.is_empty() { "default" } else { &key.namespace };
        key.kind == object.kind && key.name == object.name && object.namespace == namespace
    };
    let document =
        manifest::parse(text).documents.into_iter().flat_map(Document::objects).find(is_the_object)?;
    let first = document.value.has(path).then(|| document.line_of(text, path))?;

    // The field goes on for as long as the lines are indented further than its key.
    let indentation = |line: &str| line.len() - line.trim_start().len();
    let is_content = |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let mut lines = (1..).zip(text.lines()).skip(first - 1);
    let depth = indentation(lines.next()?.1);
    let inner = lines.filter(|(_, line)| is_content(line)).take_while(|(_, line)| indentation(line) > depth);
    Some(first..=inner.last().map_or(first, |(number, _)| number))
}
