//! The `postMessage` interface of a frame, without the posting. `docs/embedding.md` describes it.

use std::collections::VecDeque;

use super::Tab;
use crate::{
    api::{Json, time::SECOND},
    lesson::Move,
    manifest,
    playground::{Input, Line},
    runtime::Phase,
};

const MAX_WAITING: usize = 1000;

/// Takes the requests of the page around the frame one at a time, and tells it what has changed.
#[derive(Default)]
pub struct Messenger {
    waiting: VecDeque<Json>,
    /// The request being carried out, and the first line of the terminal that it may have printed.
    under_way: Option<(Json, usize)>,
    refusals: Vec<Json>,
    /// None until the frame has said that it is ready.
    told: Option<Seen>,
}

#[derive(Clone, PartialEq)]
struct Seen {
    work: u64,
    moment: u64,
    part: Option<usize>,
    goals: Vec<bool>,
    is_met: bool,
    is_finished: bool,
}

impl Tab {
    /// The origin that the frame's link lets it talk to, which may be `*`. None if it is not to talk at all.
    pub fn message_origin(&self) -> Option<String> {
        let origin = self.address().get("messages").filter(|_| self.is_embedded())?;
        Some(if origin.is_empty() { "*".to_owned() } else { origin.trim_end_matches('/').to_owned() })
    }
}

impl Messenger {
    /// A page sends all sorts of messages to its frames. Only those with a `setpoint` field are for this one.
    pub fn hear(&mut self, message: Json) {
        if !message.has("setpoint") {
            return;
        }
        let commands = message.get("commands");
        let problem = match message.get("setpoint").str() {
            _ if self.waiting.len() >= MAX_WAITING => "too many requests are waiting",
            "run" if commands.str().is_empty() => "run needs commands, as text",
            "run" if commands.str().len() > manifest::MAX_BYTES => "the commands are too long",
            "run" | "step" | "back" | "reset" => return self.waiting.push_back(message),
            _ => "setpoint must be run, step, back or reset",
        };
        self.refusals.push(obj! {"setpoint": "error", "id": message.get("id"), "message": problem});
    }

    /// Starts the next request once the one before is over. Says whether it has.
    pub fn carry_on(&mut self, tab: &mut Tab) -> bool {
        let is_free = self.under_way.is_none() && self.told.is_some() && is_ready(tab);
        let Some(request) = is_free.then(|| self.waiting.pop_front()).flatten() else { return false };
        tab.work.session.terminal.take_failures();
        let first_line = tab.work.session.terminal.screen.written();
        match request.get("setpoint").str() {
            "run" => tab.work.perform(Input::Submit(request.get("commands").text())),
            "step" => tab.work.perform(Input::Step),
            "back" => tab.work.perform(Input::back(&tab.work.session)),
            _ if tab.work.attempt().is_some() => tab.work.perform(Move::Reset),
            _ => tab.reset(),
        }
        self.under_way = Some((request, first_line));
        true
    }

    /// What to post.
    pub fn news(&mut self, tab: &mut Tab) -> Vec<Json> {
        let mut news = std::mem::take(&mut self.refusals);
        let session = &tab.work.session;
        if !is_ready(tab) || session.player.is_stepping() || self.told.is_none() && session.is_busy() {
            return news;
        }
        let now = Seen::in_tab(tab);
        match self.told.replace(now.clone()) {
            None => news.push(obj! {"setpoint": "ready"}),
            Some(before) if (before.work, before.part) == (now.work, now.part) => {
                news.extend((before.moment != now.moment).then(|| step_message(tab)));
                news.extend(lesson_messages(&before, &now));
            }
            // A part without goals is met as soon as it begins.
            Some(_) => {
                news.extend(lesson_messages(&Seen { is_met: false, is_finished: false, ..now.clone() }, &now))
            }
        }
        if let Some((request, first_line)) = self.under_way.take_if(|_| !tab.work.session.is_busy()) {
            news.push(done_message(tab, &request, first_line));
        }
        news
    }
}

fn is_ready(tab: &Tab) -> bool {
    !tab.is_opening() && !tab.work.is_setting_up()
}

impl Seen {
    fn in_tab(tab: &Tab) -> Seen {
        let attempt = tab.work.attempt();
        let goals = attempt.and_then(|attempt| {
            let readings = attempt.step().goals.iter().zip(&attempt.tally()?.readings);
            Some(readings.map(|(goal, reading)| !goal.is_rule() && goal.accepts(reading)).collect())
        });
        Seen {
            work: tab.work.serial,
            moment: tab.work.session.cluster().moment(),
            part: attempt.map(|attempt| attempt.index + 1),
            goals: goals.unwrap_or_default(),
            is_met: attempt.is_some_and(|attempt| attempt.is_met()),
            is_finished: attempt.is_some_and(|attempt| attempt.is_finished()),
        }
    }
}

fn step_message(tab: &Tab) -> Json {
    let session = &tab.work.session;
    let pass = session.recording.current_pass();
    let phase = pass.map(|pass| match pass.phase {
        Phase::Observe => "observe",
        Phase::Diff => "diff",
        Phase::Act => "act",
    });
    obj! {
        "setpoint": "stepped",
        "seconds": session.cluster().now() / SECOND,
        "controller": session.recording.followed(),
        "phase": phase,
        "object": pass.map(|pass| pass.key.to_string()),
    }
}

fn lesson_messages(before: &Seen, now: &Seen) -> Vec<Json> {
    let newly_met =
        (1_usize..).zip(before.goals.iter().zip(&now.goals)).filter(|(_, (held, holds))| **holds && !**held);
    let mut messages: Vec<Json> =
        newly_met.map(|(goal, _)| obj! {"setpoint": "goal", "part": now.part, "goal": goal}).collect();
    if now.is_met && !before.is_met {
        messages.push(obj! {"setpoint": "met", "part": now.part});
    }
    if now.is_finished && !before.is_finished {
        messages.push(obj! {"setpoint": "finished"});
    }
    messages
}

fn done_message(tab: &mut Tab, request: &Json, first_line: usize) -> Json {
    let done = obj! {"setpoint": "done", "id": request.get("id"), "request": request.get("setpoint")};
    if request.get("setpoint").str() != "run" {
        return done;
    }
    let terminal = &mut tab.work.session.terminal;
    let output = |(number, line): (usize, &Line)| match line {
        Line::Output(_, text) if number >= first_line => Some(format!("{text}\n")),
        _ => None,
    };
    let output: String = terminal.screen.lines().filter_map(output).collect();
    done.with("output", output).with("failed", !terminal.take_failures().is_empty())
}
