//! The loop: its three stations, the thermostat inside them, and what travels on its wires.

use std::rc::Rc;

use super::{
    face::{Face, Mood},
    followed::Followed,
    writes,
};
use crate::{
    api::{Key, Millis, Text, kind},
    cluster::{Routed, describe},
    explain::Msg,
    runtime::{EVERYTHING, Phase, Wake},
    script::Handler,
};

/// More would crowd out the thermostat. The Wiring panel has them all.
const MAX_WATCHES: usize = 4;
const MAX_IN_TRANSIT: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Circuit {
    pub controller: Text,
    /// All that could be followed.
    pub controllers: Vec<Text>,
    pub is_on: bool,
    /// It is a room's thermostat, with no API server or queue to speak of.
    pub is_thermostat: bool,
    pub subject: Option<Key>,
    pub phase: Option<Phase>,
    pub face: Face,
    /// The words at the first and the last station.
    pub observed: Said,
    pub acted: Said,
    pub envelope: Option<Envelope>,
    /// An operator's watches, each a wire of its own.
    pub watches: Vec<Watch>,
    pub lag: Option<Lag>,
    pub request: Option<Request>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Said {
    pub fact: Vec<Msg>,
    /// The same in the thermostat's terms, or something else that is said more quietly.
    pub aside: Option<Msg>,
}

/// A key on its way to Observe.
#[derive(Clone, Debug, PartialEq)]
pub struct Envelope {
    pub state: EnvelopeState,
    /// How many watch events were merged into it.
    pub events: u32,
    /// The object that the first of them is about, as in `pod/web-d7df5`.
    pub source: String,
    /// The moment of that event, which tells one envelope from the next.
    pub sent: u64,
    /// How many other keys wait behind it.
    pub behind: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EnvelopeState {
    Waiting,
    /// Observe has just taken it in.
    Opened,
    /// The controller asked to look again after this long.
    Timer(Millis),
    /// The last pass failed, and is retried after this long.
    BackOff(Millis),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Watch {
    /// As controller-runtime's builder has it: `For Tracker`, `Owns Pod`. Just the kind, if nothing watches it.
    pub name: String,
    /// What became of the last step's event.
    pub heard: Option<Heard>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    Queued,
    Dropped(Msg),
}

/// A slow watch, and the cache at the end of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Lag {
    pub delay: Millis,
    /// The first few events on their way, with the time until each arrives.
    pub in_transit: Vec<(Msg, Millis)>,
    pub behind: usize,
}

/// What Act has just sent to the API server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    pub count: usize,
    pub is_refused: bool,
    /// Tells one from the next.
    pub sent: u64,
}

impl Circuit {
    pub(super) fn of(followed: &Followed) -> Circuit {
        let face = Face::of(followed);
        let is_thermostat = followed.is_thermostat();
        Circuit {
            controller: followed.session.recording.followed().clone(),
            controllers: followed.cluster.listed_workers().map(|worker| worker.name.clone()).collect(),
            is_on: followed.is_on(),
            is_thermostat,
            subject: followed.subject.clone().filter(|key| *key != EVERYTHING),
            phase: followed.phase,
            observed: observed(followed, &face),
            acted: acted(followed, &face),
            envelope: envelope(followed).filter(|_| !is_thermostat),
            watches: watches(followed),
            lag: lag(followed),
            request: request(followed),
            face,
        }
    }
}

/// What a controller's "26 degrees" is.
pub fn purpose(controller: &str, is_operator: bool) -> Msg {
    Msg::named("wants", if is_operator { "operator" } else { controller })
}

fn observed(followed: &Followed, face: &Face) -> Said {
    let is_woken_by_user =
        followed.phase.is_none() && followed.waiting().is_some_and(|(_, wake)| wake.cause.by_user);
    let is_unread = (followed.has_unread_news() || is_woken_by_user) && !followed.is_thermostat();
    match (followed.pass, followed.waiting()) {
        (_, Some((key, wake))) if is_unread => {
            Said { fact: vec![news(wake)], aside: Some(msg!("circuit.queued", key = key)) }
        }
        (Some(pass), _) if followed.is_thermostat() && pass.summary.gauge.is_some() => {
            let have = pass.summary.gauge.map_or(0, |gauge| gauge.have);
            Said { fact: vec![msg!("circuit.sensor", n = have)], aside: None }
        }
        // A count stays true of what was counted. What was seen of one pod, or of the clock, soon is not.
        (Some(pass), _) if followed.phase.is_some() || pass.summary.has_reading() => {
            let aside = match &*pass.key.kind {
                kind::DEPLOYMENT => Some(msg!("analogy.reads-dials")),
                _ if face.scale.is_some() => Some(msg!("analogy.observe")),
                _ => None,
            };
            Said { fact: pass.summary.lines.iter().take(1).cloned().collect(), aside }
        }
        _ if followed.is_thermostat() => Said::default(),
        _ => Said {
            fact: vec![purpose(followed.session.recording.followed(), followed.is_operator())],
            aside: None,
        },
    }
}

/// What woke a controller, as a sentence.
pub(super) fn news(wake: &Wake) -> Msg {
    let first = wake.events.first().cloned().unwrap_or_default();
    let object = first.value("object");
    let is_about_one = wake.events.iter().all(|event| event.value("object") == object);
    match first.id() {
        _ if !is_about_one => msg!("news.many", n = wake.count),
        "wake.deleted" | "wake.removed" => msg!("news.deleted", object = object),
        "wake.added" => msg!("news.added", object = object),
        "wake.labels" => msg!("news.relabelled", object = object),
        "wake.timer" => msg!("news.timer"),
        "wake.start" | "wake.resync" => msg!("news.started"),
        _ if object.is_empty() => msg!("news.other"),
        _ => msg!("news.changed", object = object),
    }
}

fn acted(followed: &Followed, face: &Face) -> Said {
    let is_past = followed.has_unread_news() || followed.is_overtaken_by_command();
    let Some(pass) = followed.pass.filter(|pass| pass.phase == Phase::Act && !is_past) else {
        return Said::default();
    };
    if pass.writes.is_empty() {
        let fact = followed.phase.map(|_| msg!("did.nothing"));
        return Said { fact: Vec::from_iter(fact), aside: None };
    }
    if writes::refusal(pass).is_some() {
        let retry = pass.afterwards.iter().find(|message| message.id() == "did.retry");
        return Said { fact: vec![msg!("circuit.refused")], aside: retry.cloned() };
    }
    let aside = match (face.mood, pass.writes[0].says.id()) {
        (_, "did.scale" | "did.create-set" | "did.rescale") => Some(msg!("analogy.turns-dials")),
        (Mood::Heating, _) if writes::only_created_pods(pass) => Some(msg!("analogy.heat")),
        (Mood::Cooling, "did.delete") => Some(msg!("analogy.cool")),
        _ => None,
    };
    Said { fact: writes::summary(&[pass]), aside }
}

fn envelope(followed: &Followed) -> Option<Envelope> {
    let queue = &followed.worker?.queue;
    let carrying = |state, wake: &Wake, behind| Envelope {
        state,
        events: wake.count,
        source: wake.events.first().map_or("", |event| event.value("object")).to_owned(),
        sent: wake.cause.moment,
        behind,
    };
    if let Some(pass) = followed.current().filter(|pass| pass.phase == Phase::Observe) {
        return Some(carrying(EnvelopeState::Opened, &pass.wake, queue.len()));
    }
    if let Some((_, wake)) = followed.waiting() {
        return Some(carrying(EnvelopeState::Waiting, wake, queue.len() - 1));
    }
    let own = followed.subject.as_ref().and_then(|key| Some((key, queue.alarm(key)?)));
    let (key, alarm) = own.or_else(|| queue.alarms().next())?;
    let left = alarm.at - followed.cluster.now();
    let state =
        if queue.failures(key) > 0 { EnvelopeState::BackOff(left) } else { EnvelopeState::Timer(left) };
    Some(Envelope { state, events: 1, source: String::new(), sent: alarm.cause, behind: 0 })
}

pub(super) fn watches(followed: &Followed) -> Vec<Watch> {
    let Some(operator) = followed.worker.and_then(|worker| worker.operator.as_deref()) else {
        return Vec::new();
    };
    let since = followed.session.recording.history().stop_before(followed.cluster.moment());
    let is_recent = |routed: &&Rc<Routed>| routed.moment > since;
    let own = followed
        .cluster
        .routings()
        .filter(|routed| routed.controller == *followed.session.recording.followed());
    let recent: Vec<&Routed> = own.take_while(is_recent).map(|routed| &**routed).collect();
    let heard_by = |handler: &str, of_kind: &str| {
        let events = recent.iter().filter(|routed| routed.kind == of_kind);
        let routings =
            || events.clone().flat_map(|routed| &routed.routings).filter(|one| one.handler == handler);
        if routings().any(|routing| !routing.keys.is_empty()) {
            return Some(Heard::Queued);
        }
        routings().find_map(|routing| routing.remark.clone()).map(Heard::Dropped)
    };
    let bare = |kind: &Text| kind.split('.').next().unwrap_or_default().to_owned();

    let wiring = &operator.wiring;
    let mut watches = vec![Watch {
        name: format!("For {}", bare(&wiring.for_kind)),
        heard: heard_by("For", &wiring.for_kind),
    }];
    for watch in wiring.watches.iter().take(MAX_WATCHES - 1) {
        let name = match watch.handler {
            Handler::Owns => format!("Owns {}", bare(&watch.kind)),
            handler => format!("Watches {}:{}", bare(&watch.kind), handler.word()),
        };
        watches.push(Watch { name, heard: heard_by(watch.handler.go_name(), &watch.kind) });
    }
    // An event that no watch hears is drawn as a wire that ends in the air.
    let is_telling = |routed: &&&Routed| matches!(&*routed.kind, kind::POD | kind::CONFIG_MAP);
    let unheard = recent.iter().filter(is_telling).find(|routed| heard_by("", &routed.kind).is_some());
    if let Some(routed) = unheard {
        watches
            .push(Watch { name: bare(&routed.kind), heard: Some(Heard::Dropped(msg!("circuit.no-watch"))) });
    }
    watches
}

fn lag(followed: &Followed) -> Option<Lag> {
    let informer = followed.cluster.informer();
    if !informer.is_slow() || !followed.worker?.reads_the_cache() {
        return None;
    }
    let now = followed.cluster.now();
    let events = followed.cluster.in_transit().take(MAX_IN_TRANSIT);
    Some(Lag {
        delay: informer.delay,
        in_transit: events.map(|event| (describe(&event.change), event.due - now)).collect(),
        behind: informer.lag(),
    })
}

fn request(followed: &Followed) -> Option<Request> {
    let pass = followed.current().filter(|pass| pass.phase == Phase::Act && !pass.writes.is_empty())?;
    Some(Request {
        count: writes::count(pass),
        is_refused: writes::refusal(pass).is_some(),
        sent: followed.cluster.moment(),
    })
}
