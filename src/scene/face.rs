//! The thermostat's face: what the followed controller last observed, against what is wanted now.

use super::{
    followed::Followed,
    reading::{self, Reading},
    scaling::{self, Look},
    trouble,
};
use crate::{
    api::{Autoscaler, Key, Object, Text, kind, time},
    controllers::{name, room::ROOM},
    explain::Msg,
    runtime::{Gauge, Pass, Phase, Rollout},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    pub mood: Mood,
    /// The small words above the figure.
    pub heading: Option<Msg>,
    pub figure: Figure,
    /// The arithmetic, once Diff has done it.
    pub sum: Option<Msg>,
    /// What the colour says, in words.
    pub words: Msg,
    pub scale: Option<Scale>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    /// It has not looked yet, is switched off, or has nothing to look after.
    Unaware,
    Heating,
    Cooling,
    Content,
    /// It is at work on something other than a count: a rollout, or a decision.
    Busy,
    Failing,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// The scale's `want`.
    Setpoint,
    Text(String),
    None,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    pub low: i64,
    pub high: i64,
    pub want: i64,
    /// What was observed.
    pub have: Option<i64>,
    /// A rollout's floor and its surge ceiling.
    pub band: Option<(i64, i64)>,
    pub unit: Text,
    /// How far one press of a button turns it.
    pub step: i64,
    /// The object that turning the knob changes. A DaemonSet or a Job has no such knob.
    pub knob: Option<Key>,
}

/// The command that sets an object's dial.
pub fn turn(key: &Key, value: i64) -> String {
    if key.kind == ROOM {
        let patch = obj! {"spec": obj! {"setpoint": value}};
        return format!("kubectl patch {} --type=merge -p '{patch}'", key.arguments());
    }
    if key.kind == kind::AUTOSCALER {
        let path = "/spec/metrics/0/resource/target/averageUtilization";
        let patch = list![obj! {"op": "replace", "path": path, "value": value.max(1)}];
        return format!("kubectl patch {} --type=json -p '{patch}'", key.arguments());
    }
    format!("kubectl scale {} --replicas={}", key.arguments(), value.max(0))
}

impl Face {
    pub(super) fn of(followed: &Followed) -> Face {
        let counts = |object: &&Object| {
            let has_dial = followed.worker.is_some_and(|worker| worker.holds_setpoint_of(object.key()));
            has_dial && !followed.is_operator() && object.kind() != kind::CRON_JOB
        };
        let face = match followed.object().filter(counts) {
            Some(object) if object.kind() == kind::AUTOSCALER => {
                of_autoscaler(&object.into(), Look::last(followed, object).as_ref())
            }
            Some(object) => counting(followed, object),
            None => deciding(followed),
        };
        if followed.is_on() {
            face
        } else {
            Face { mood: Mood::Unaware, sum: None, words: msg!("face.off"), ..face }
        }
    }

    fn saying(mood: Mood, words: Msg) -> Face {
        Face { mood, heading: None, figure: Figure::None, sum: None, words, scale: None }
    }

    fn showing(self, heading: Msg, text: String) -> Face {
        Face { heading: Some(heading), figure: Figure::Text(text), ..self }
    }
}

fn counting(followed: &Followed, object: &Object) -> Face {
    // A controller that has just started remembers nothing.
    let is_starting = followed.has_unread_news()
        && followed
            .waiting()
            .is_some_and(|(_, wake)| wake.events.iter().any(|event| event.id() == "wake.start"));
    let reading = Reading::last(followed.cluster, object).filter(|_| !is_starting);
    let scale = scale(object, reading);
    let is_turned = reading.is_some_and(|reading| reading.gauge.want != scale.want);
    let (mood, sum, words) = match reading {
        Some(reading) if !is_turned && !followed.has_unread_news() => judge(object, reading),
        _ => (Mood::Unaware, None, msg!("face.unaware")),
    };
    // The count can be right while a pod is outdated, or a ReplicaSet was turned by hand.
    let has_work = followed.current().is_some_and(|pass| pass.phase != Phase::Observe && pass.has_actions);
    let (mood, words) = match (mood, object.kind()) {
        (_, ROOM | kind::JOB) => (mood, words),
        (Mood::Busy, _) if trouble::is_stalled(object) && !has_work => (Mood::Failing, msg!("face.stalled")),
        (Mood::Content, _) if has_work => (Mood::Busy, msg!("face.other-work")),
        _ => (mood, words),
    };
    let sum = sum.filter(|_| followed.phase != Some(Phase::Observe)).map(|sum| {
        let rollout = reading.and_then(|reading| reading.rollout);
        let outdated = rollout.filter(|read| reading::available_unlike(*read, followed).is_some());
        outdated.map_or(sum, |read| msg!("face.reported", n = read.available))
    });
    let heading = match object.kind() {
        kind::JOB => msg!("face.completions"),
        kind::DAEMON_SET => msg!("face.nodes"),
        kind::SERVICE => msg!("face.ready-pods"),
        kind::BUDGET => msg!("face.must-stay"),
        _ => msg!("face.set-to"),
    };
    Face { mood, heading: Some(heading), figure: Figure::Setpoint, sum, words, scale: Some(scale) }
}

fn scale(object: &Object, reading: Option<Reading>) -> Scale {
    // These are told by the cluster how many they want, so that is an observation too.
    let is_derived = matches!(object.kind(), kind::DAEMON_SET | kind::SERVICE | kind::BUDGET);
    let observed = reading.map(|reading| reading.gauge.want).filter(|_| is_derived);
    let want = observed.or_else(|| reading::setpoint(object)).unwrap_or(0);
    let rollout = reading.and_then(|reading| reading.rollout);
    let have = rollout.map(|rollout| rollout.available).or(reading.map(|reading| reading.gauge.have));
    let band = rollout.filter(|rollout| rollout.old > 0).map(|rollout| (rollout.fewest, rollout.most));
    let knob = (!is_derived && object.kind() != kind::JOB).then(|| object.key().clone());
    if object.kind() == ROOM {
        return Scale { low: 18, high: 34, want, have, band, unit: Text::Fixed("°"), step: 1, knob };
    }
    // The surge ceiling counts even at rest, so that the scale does not change when a rollout starts.
    let largest = want.max(have.unwrap_or(0)).max(rollout.map_or(0, |rollout| rollout.most));
    let mut round_numbers = (0..10).flat_map(|power| [6, 10, 20].map(|size| size * 10_i64.pow(power)));
    let high = round_numbers.find(|size| *size > largest).unwrap_or(largest);
    Scale { low: 0, high, want, have, band, unit: Text::EMPTY, step: 1, knob }
}

/// The mood, the sum and the words for one reading.
fn judge(object: &Object, reading: Reading) -> (Mood, Option<Msg>, Msg) {
    let Gauge { want, have, .. } = reading.gauge;
    if let Some(rollout) = reading.rollout {
        return judge_rollout(reading.gauge, rollout);
    }
    let gap = (want - have).abs();
    let sum = Some(match gap {
        0 => msg!("face.equal", n = want),
        _ => msg!("face.minus", larger = want.max(have), smaller = want.min(have), n = gap),
    });
    match object.kind() {
        ROOM if have > want => (Mood::Cooling, sum, msg!("face.too-warm", n = gap)),
        ROOM if have < want => (Mood::Content, None, msg!("face.cool-enough")),
        kind::BUDGET if have > want => (Mood::Content, sum, msg!("face.may-go", n = gap)),
        kind::BUDGET => (Mood::Heating, sum.filter(|_| have == want), msg!("face.may-go", n = 0)),
        kind::JOB if object.condition("Failed").holds() => (Mood::Failing, None, msg!("face.gave-up")),
        kind::JOB if have < want => (Mood::Heating, sum, msg!("face.to-go", n = gap)),
        kind::JOB => (Mood::Content, sum, msg!("face.complete")),
        _ if have < want => (Mood::Heating, sum, msg!("face.too-few", n = gap)),
        _ if have > want => (Mood::Cooling, sum, msg!("face.too-many", n = gap)),
        _ => (Mood::Content, sum, msg!("face.just-right")),
    }
}

fn judge_rollout(gauge: Gauge, rollout: Rollout) -> (Mood, Option<Msg>, Msg) {
    let Rollout { available, old, .. } = rollout;
    let sum = Some(msg!("face.available", n = available));
    let gap = (gauge.want - available).abs();
    if old > 0 {
        (Mood::Busy, sum, msg!("face.rolling", new = gauge.have, old = old))
    } else if available < gauge.want {
        (Mood::Heating, sum, msg!("face.too-few", n = gap))
    } else if available > gauge.want {
        (Mood::Cooling, sum, msg!("face.too-many", n = gap))
    } else {
        (Mood::Content, sum, msg!("face.just-right"))
    }
}

/// Its setpoint is what each pod should use, and its needle what they do.
pub(super) fn of_autoscaler(autoscaler: &Autoscaler, look: Option<&Look>) -> Face {
    let (mood, words) = match look.map(|look| (look, look.change())) {
        None => (Mood::Unaware, msg!("face.unaware")),
        Some((look, _)) if !look.has_decided => (Mood::Unaware, msg!("face.looking")),
        Some((look, _)) if look.is_blind => (Mood::Failing, msg!("face.no-reading")),
        Some((Look { numbers: None, .. }, _)) => (Mood::Unaware, msg!("face.waiting")),
        Some((_, more @ 1..)) => (Mood::Heating, msg!("face.too-few", n = more)),
        Some((_, fewer @ ..=-1)) => (Mood::Cooling, msg!("face.too-many", n = -fewer)),
        Some((Look { held_for: Some(_), .. }, _)) => (Mood::Busy, msg!("face.holds")),
        Some((look, _)) => match look.remark.id() {
            "hpa.at-max" => (Mood::Heating, msg!("face.at-max")),
            "hpa.at-min" => (Mood::Content, msg!("face.at-min")),
            "hpa.set-aside" | "hpa.rate" | "hpa.held" => (Mood::Busy, msg!("face.waiting")),
            _ => (Mood::Content, msg!("face.just-right")),
        },
    };
    let numbers = look.and_then(|look| look.numbers.as_ref());
    let held_for = look.filter(|look| look.has_decided).and_then(|look| look.held_for);
    let adjustable = scaling::utilization_target(autoscaler);
    let Some(want) = adjustable.or(numbers.map(|numbers| numbers.target.into())) else {
        return Face::saying(mood, words);
    };
    let scale = Scale {
        low: 0,
        high: (want / 100 + 2) * 100,
        want,
        have: numbers.map(|numbers| numbers.measured.into()),
        band: None,
        unit: numbers.map_or(Text::Fixed("%"), |numbers| numbers.unit.clone()),
        step: 10,
        knob: adjustable.map(|_| autoscaler.key().clone()),
    };
    Face {
        heading: Some(msg!("face.target")),
        figure: Figure::Setpoint,
        sum: held_for.map(|left| msg!("scene.verbatim", text = time::stopwatch(left))),
        scale: Some(scale),
        ..Face::saying(mood, words)
    }
}

/// A loop with nothing to count shows its decision.
fn deciding(followed: &Followed) -> Face {
    let Some(pass) = followed.pass.filter(|_| !followed.has_unread_news()) else {
        let words = if followed.waiting().is_some() { msg!("face.unaware") } else { msg!("face.idle") };
        return Face::saying(Mood::Unaware, words);
    };
    if pass.phase == Phase::Observe {
        return Face::saying(Mood::Unaware, msg!("face.looking"));
    }
    if pass.controller == name::SCHEDULER {
        return scheduling(pass);
    }
    let alarm = followed.worker.and_then(|worker| worker.queue.alarm(&pass.key));
    let has_failed = pass.writes.iter().any(|write| write.failed) || pass.script_error().is_some();
    match alarm {
        _ if has_failed => Face::saying(Mood::Failing, msg!("face.failed")),
        _ if pass.has_actions && followed.phase.is_none() && followed.session.recording.is_at_rest() => {
            Face::saying(Mood::Unaware, msg!("face.asleep"))
        }
        _ if pass.has_actions => Face::saying(Mood::Busy, pass.verdict.clone()),
        Some(alarm) => {
            let left = time::stopwatch(alarm.at - followed.cluster.now());
            let heading =
                if pass.key.kind == kind::CRON_JOB { msg!("face.next-run") } else { msg!("face.timer") };
            Face::saying(Mood::Content, msg!("face.waiting")).showing(heading, left)
        }
        None => Face::saying(Mood::Content, pass.verdict.clone()),
    }
}

fn scheduling(pass: &Pass) -> Face {
    match pass.verdict.value("node") {
        "" if pass.verdict.id() == "scheduler.preempts" => Face::saying(Mood::Busy, msg!("face.makes-room")),
        "" if !pass.verdict.value("on").is_empty() => Face::saying(Mood::Busy, msg!("face.waiting")),
        "" => Face::saying(Mood::Failing, msg!("face.no-fit")),
        node => {
            let fitting = pass.summary.lines.first().map_or("", |line| line.value("fitting"));
            Face::saying(Mood::Busy, msg!("face.best-of", n = fitting))
                .showing(msg!("face.picks"), node.to_owned())
        }
    }
}
