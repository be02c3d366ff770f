//! Chooses the caption for the moment on show.

use super::{
    Viewer,
    caption::{Caption, Wait},
    circuit::{self, Heard},
    followed::Followed,
    reading, requests,
    scaling::Look,
    trouble, welcome, writes,
};
use crate::{
    api::{Key, Object, kind},
    controllers::name,
    explain::Msg,
    runtime::{Gauge, Pass, Phase},
};

pub fn caption(followed: &Followed, viewer: &Viewer) -> Caption {
    if let Some(ending) = followed.session.recording.ending_on_show() {
        return Caption::new(msg!("caption.run-ends")).and(msg!("scene.verbatim", text = ending));
    }
    let caption = match followed.current() {
        Some(pass) => Caption { phase: Some(pass.phase), ..of_phase(followed, pass) },
        None if followed.session.recording.is_at_rest() => at_rest(followed, viewer),
        None => between_passes(followed, viewer),
    };
    let now = followed.cluster.now();
    let wait =
        followed.session.recording.wait().map(|alarm| Wait { left: alarm.at - now, brings: alarm.why });
    Caption { wait, ..caption }
}

fn of_phase(followed: &Followed, pass: &Pass) -> Caption {
    match pass.phase {
        Phase::Observe => observing(followed, pass),
        Phase::Diff => deciding(pass),
        Phase::Act if pass.writes.is_empty() => leaving_alone(pass),
        Phase::Act => acting(pass),
    }
}

fn observing(followed: &Followed, pass: &Pass) -> Caption {
    let mut lines = pass.summary.lines.iter().cloned();
    let first = lines.next().unwrap_or_default();
    let have = first.value("have");
    match first.id() {
        "room.sees" => Caption::new(msg!("caption.measures", n = have)),
        "set.sees" => {
            let remark =
                claim_ahead(followed).or_else(|| terminating(followed, pass)).or_else(|| lines.next());
            Caption::new(msg!("caption.counts", n = have)).and(remark)
        }
        "script.request" => {
            let reads = lines.take(3).collect();
            Caption { aside: reads, ..Caption::new(msg!("caption.script-reads", key = pass.key)) }
        }
        _ => Caption::new(first).and(outdated_status(followed, pass).or_else(|| lines.next())),
    }
}

fn outdated_status(followed: &Followed, pass: &Pass) -> Option<Msg> {
    let available = reading::available_unlike(pass.summary.rollout?, followed)?;
    Some(msg!("caption.outdated-status", n = available))
}

/// The pod that it has seen stop or start matching, and will release or adopt.
fn claim_ahead(followed: &Followed) -> Option<Msg> {
    let action = followed.cluster.planned().next()?;
    let pod = &action.request.key.name;
    match action.says.id() {
        "did.release" => Some(msg!("caption.stopped-matching", pod = pod)),
        "did.adopt" => Some(msg!("caption.started-matching", pod = pod)),
        _ => None,
    }
}

/// One of its pods is still on the board, with labels that match, and was left out all the same.
fn terminating(followed: &Followed, pass: &Pass) -> Option<Msg> {
    let mut own = followed.store.dependents(followed.object()?.uid());
    let is_left_out = |pod: &Object| pod.is_deleting() && !pass.summary.counted.contains(pod.key());
    own.any(is_left_out).then(|| msg!("caption.terminating"))
}

fn deciding(pass: &Pass) -> Caption {
    let verdict = &pass.verdict;
    let (want, have, n) = (verdict.value("want"), verdict.value("have"), verdict.value("n"));
    let lead = match verdict.id() {
        "set.too-few" => msg!("caption.too-few", want = want, have = have, n = n),
        "set.too-many" => msg!("caption.too-many", want = want, have = have, n = n),
        "room.too-warm" => msg!("caption.too-warm", want = want, have = have, n = n),
        _ => verdict.clone(),
    };
    // The board marks each pod that goes with its rule. The caption has room for why the first one does.
    let is_told = |reason: &&Msg| !reason.id().starts_with("rank.") || reason.value("place") == "1";
    let reasons = pass.reasons.iter().filter(is_told);
    // With no dial to show what it is about, a verdict needs what was observed beside it.
    let has_no_dial = pass.summary.gauge.is_none() && pass.reasons.is_empty();
    let observed = pass.summary.lines.first().filter(|line| has_no_dial && line.id() != "script.request");
    Caption { aside: reasons.take(2).chain(observed).cloned().collect(), ..Caption::new(lead) }
}

fn leaving_alone(pass: &Pass) -> Caption {
    match pass.verdict.id() {
        "room.too-warm" => Caption::new(msg!("caption.stays-on")).and(msg!("caption.measures-again")),
        "room.cool-enough" => Caption::new(msg!("caption.stays-off")).and(msg!("caption.measures-again")),
        _ => deciding(pass),
    }
}

fn acting(pass: &Pass) -> Caption {
    if let Some(refused) = writes::refusal(pass) {
        let cause = pass.afterwards.iter().find(|says| says.id() == "script.own-conflict").cloned();
        let error = msg!("scene.verbatim", text = refused.says.value("error"));
        return Caption::new(msg!("caption.refused")).and(cause.unwrap_or(error));
    }
    if let Some(error) = pass.script_error() {
        return Caption { lead: writes::summary(&[pass]), ..Caption::default() }.and(error.clone());
    }
    let (count, first) = (writes::count(pass), &pass.writes[0]);
    let aside = match first.says.id() {
        _ if writes::only_created_pods(pass) => {
            return Caption::new(msg!("caption.creates", n = count))
                .and(msg!("caption.not-its-job", n = count));
        }
        "did.release" if first.key.kind == kind::POD => Some(msg!("caption.released")),
        "did.adopt" if first.key.kind == kind::POD => Some(msg!("caption.adopted")),
        "did.scale" | "did.create-set" => Some(msg!("caption.only-dials")),
        "did.rescale" => Some(msg!("caption.only-a-dial")),
        "did.cool" | "did.stop-cooling" => Some(msg!("caption.measures-again")),
        _ => None,
    };
    Caption { lead: writes::summary(&[pass]), ..Caption::default() }.and(aside)
}

/// There is work, but no phase of the followed controller was the last thing to happen.
fn between_passes(followed: &Followed, viewer: &Viewer) -> Caption {
    if let Some(caption) = requests::failure(followed).or_else(|| of_other_controller(followed)) {
        return caption;
    }
    if viewer.is_running {
        return Caption::new(msg!("caption.working"));
    }
    trouble::pending_collection(followed)
        .or_else(|| of_unread_news(followed))
        .or_else(|| dropped_event(followed))
        .or_else(|| trouble::unnoticed_death(followed))
        .or_else(|| held_back(followed))
        .unwrap_or_else(|| Caption::new(msg!("caption.pending")).and(msg!("caption.press-step")))
}

fn of_unread_news(followed: &Followed) -> Option<Caption> {
    let (_, wake) = followed.waiting().filter(|_| followed.is_on())?;
    let setpoint = followed.object().and_then(reading::setpoint);
    let seen = followed.pass.and_then(|pass| pass.summary.gauge).map(|gauge| gauge.want);
    if followed.is_thermostat() {
        return Some(
            Caption::new(msg!("caption.thermostat", n = setpoint?)).and(msg!("caption.not-measured")),
        );
    }
    let is_spec_change = wake.events.first().is_some_and(|event| event.id() == "wake.spec");
    let lead = match setpoint.zip(seen) {
        Some((now, before)) if now != before && is_spec_change => msg!("caption.turned", n = now),
        _ => circuit::news(wake),
    };
    Some(Caption::new(lead).and(msg!("caption.news-waits")))
}

/// An operator has missed what just happened, because of how it is wired.
fn dropped_event(followed: &Followed) -> Option<Caption> {
    let heard: Vec<Heard> = circuit::watches(followed).into_iter().filter_map(|watch| watch.heard).collect();
    let is_missed = !heard.is_empty() && !heard.contains(&Heard::Queued) && followed.waiting().is_none();
    // Its own writes need not come back to it.
    let is_news = followed.is_overtaken_by_command();
    (is_missed && is_news).then(|| Caption::new(msg!("caption.dropped")).and(msg!("caption.asleep")))
}

/// What another controller did, if that was the very last thing to happen.
fn of_other_controller(followed: &Followed) -> Option<Caption> {
    let last = followed
        .cluster
        .latest_pass()
        .filter(|pass| pass.controller != *followed.session.recording.followed())?;
    of_writes(followed, &last.controller)
}

fn of_writes(followed: &Followed, controller: &str) -> Option<Caption> {
    let own = followed.meanwhile.iter().filter(|pass| pass.controller == controller);
    let passes: Vec<&Pass> = own.map(|pass| &***pass).collect();
    let first = &passes.first()?.writes.first()?.says;
    let lead = match (controller, passes.len()) {
        (name::SCHEDULER, 1) if first.id() == "did.bind" => {
            return Some(Caption::new(msg!("caption.scheduled", node = first.value("node"))));
        }
        (name::AUTOSCALER, _) => msg!("caption.autoscaler"),
        (name::SCHEDULER, _) => msg!("caption.scheduler"),
        (name::GARBAGE_COLLECTOR, _) => msg!("caption.collector"),
        (name::TAINT_EVICTION, _) => msg!("caption.eviction"),
        _ => msg!("caption.other-loop", controller = controller),
    };
    Some(Caption { aside: writes::summary(&passes), ..Caption::new(lead) })
}

fn at_rest(followed: &Followed, viewer: &Viewer) -> Caption {
    if !followed.is_on() {
        let controller = followed.session.recording.followed();
        return Caption::new(msg!("caption.off", controller = controller)).and(msg!("caption.no-healing"));
    }
    let last = followed.pass.filter(|_| followed.object().is_some());
    requests::failure(followed)
        .or_else(|| trouble::stale_cache(followed))
        .or_else(|| trouble::held_drain(followed))
        .or_else(|| dropped_event(followed))
        .or_else(|| trouble::stalled_rollout(followed))
        .or_else(|| held_back(followed))
        .or_else(|| trouble::in_cluster(followed))
        .or_else(|| of_autoscaler(followed))
        .or_else(|| welcome::tour(followed, viewer))
        .or_else(|| of_writes(followed, name::GARBAGE_COLLECTOR))
        .or_else(|| last.map(|pass| settled(followed, pass)))
        .unwrap_or_else(|| idle(followed))
}

/// The followed controller has nothing to do, and the autoscaler of its workload is about to give it something, or is not.
fn of_autoscaler(followed: &Followed) -> Option<Caption> {
    let autoscaler = followed.store.autoscalers_of(followed.subject.as_ref()?).next()?;
    let look = Look::last(followed, &autoscaler)?;
    let lead = match &look.numbers {
        _ if look.is_blind => msg!("hpa.blind"),
        Some(numbers) => msg!(
            "caption.autoscaler-reads",
            resource = numbers.resource,
            measured = format!("{}{}", numbers.measured, numbers.unit),
            target = format!("{}{}", numbers.target, numbers.unit)
        ),
        None => msg!("caption.autoscaler-on"),
    };
    Some(Caption::new(lead).and(look.remark))
}

/// The last pass was refused, or had its reasons for waiting, and that is still how things stand.
fn held_back(followed: &Followed) -> Option<Caption> {
    let pass = followed.pass.filter(|_| followed.object().is_some())?;
    // An autoscaler and a budget give their sums every time, which is not waiting.
    let does_sums = matches!(&*pass.key.kind, kind::AUTOSCALER | kind::BUDGET);
    let is_waiting = !pass.has_actions && !pass.reasons.is_empty() && !does_sums;
    if is_waiting {
        return trouble::holding_up(followed).or_else(|| Some(of_phase(followed, pass)));
    }
    writes::refusal(pass).map(|_| of_phase(followed, pass))
}

fn settled(followed: &Followed, pass: &Pass) -> Caption {
    let since = followed.session.recording.history().stop_before(followed.cluster.moment());
    let mut recent = followed.cluster.trace().newest_first().take_while(|entry| entry.moment > since);
    let is_same = |key: &Key, controller: &str| *key == pass.key && pass.controller == controller;
    let has_just_looked =
        recent.any(|entry| entry.pass().is_some_and(|one| is_same(&one.key, &one.controller)));
    // What it did long ago would read as news, and so would what it saw of a pod or a clock that has moved on.
    let has_no_reading = !pass.summary.has_reading() && !followed.is_operator();
    let is_stale = if pass.has_actions { !has_just_looked } else { has_no_reading };
    match pass.summary.gauge {
        Some(Gauge { want, .. }) if has_just_looked && pass.verdict.id() == "set.equal" => {
            Caption::new(msg!("caption.looks-again", n = want)).and(msg!("caption.nothing-to-do"))
        }
        _ if is_stale && !followed.is_thermostat() => {
            Caption::new(msg!("caption.asleep")).and(msg!("caption.until-woken"))
        }
        _ => of_phase(followed, pass),
    }
}

fn idle(followed: &Followed) -> Caption {
    let has_nothing_to_show =
        followed.store.count(kind::POD) == 0 && followed.store.definitions().next().is_none();
    let is_empty = has_nothing_to_show && followed.cluster.trace().newest_first().next().is_none();
    if is_empty {
        Caption::new(msg!("caption.empty")).and(msg!("caption.apply-something"))
    } else {
        Caption::new(msg!("caption.idle"))
    }
}
