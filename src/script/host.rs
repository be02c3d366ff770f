//! The script API: one run of a script, and the calls that it makes. Its writes are in `writes.rs`.

use std::{cell::RefCell, rc::Rc};

use super::{Operator, ScriptError, Wiring, helpers, refusal::Refusal};
use crate::{
    api::{
        Json, Key, Millis, Object, Pod, Resource, Selector, Text, condition, shortened,
        time::{self, SECOND},
    },
    apiserver::{ApiServer, Store},
    explain::Msg,
    runtime::{Action, Event},
};

const MAX_CALLS: usize = 2000;
const MAX_BYTES: usize = 4 << 20;
const MAX_LISTED: usize = 1000;
const MAX_EVENTS: usize = 20;
const MAX_LINES: usize = 8;
const MAX_LOG_BYTES: usize = 400;

/// All that a run of a script can reach.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// What it reads. Its own writes do not show here, as they would not in an informer's cache.
    pub cache: Store,
    /// A copy, which answers its writes. Without one it may only read.
    pub server: Option<ApiServer>,
    pub now: Millis,
    /// That of the request.
    pub namespace: Text,
}

/// What one run of a script read and asked for.
#[derive(Default)]
pub struct Run {
    pub reads: Vec<Msg>,
    pub seen: Vec<Object>,
    /// The writes that it asks for, its warnings, and what it logged before its first write.
    pub remarks: Vec<Msg>,
    /// What it logged from then on, which may rest on the server's answers.
    pub later_remarks: Vec<Msg>,
    /// The writes that changed something or were refused, in order.
    pub actions: Vec<Action>,
    /// Each object that they changed, with the line that did it.
    pub changed: Vec<(Key, i64)>,
    /// The objects that it called for a write to, if only for one that changed nothing.
    pub targets: Vec<Key>,
    pub events: Vec<Event>,
    pub requeue_at: Option<Millis>,
    pub error: Option<ScriptError>,
}

/// The other side of the script API, for the length of one run.
#[derive(Default)]
pub(super) struct Host {
    pub(super) around: Surroundings,
    pub(super) run: Run,
    wiring: Wiring,
    /// It lets pass, with a warning, what the first release let pass.
    is_lenient: bool,
    calls: usize,
    bytes: usize,
    /// The script's line that made the call in hand.
    pub(super) line: i64,
    last_refusal: Option<Refusal>,
}

impl Operator {
    pub(super) fn run(&self, function: &str, argument: &Json, around: &Surroundings) -> (Run, Json) {
        let (mut host, mut value) = self.run_once(function, argument, around, false);
        // Scripts that people wrote for the first release must go on working.
        let is_of_first_release = host.run.error.as_ref().is_some_and(|error| !error.uses_later_api);
        if is_of_first_release && host.fatal_refusal().is_some_and(Refusal::was_once_let_pass) {
            (host, value) = self.run_once(function, argument, around, true);
        }
        (host.finish(), value)
    }

    fn run_once(
        &self,
        function: &str,
        argument: &Json,
        around: &Surroundings,
        is_lenient: bool,
    ) -> (Host, Json) {
        let host =
            Host { around: around.clone(), wiring: self.wiring.clone(), is_lenient, ..Host::default() };
        let host = Rc::new(RefCell::new(host));
        let shared = host.clone();
        let result = self.call(function, argument, Rc::new(move |call| shared.borrow_mut().answer(call)));
        let mut host = host.take();
        let value = result.map_err(|error| host.run.error = Some(error)).unwrap_or_default();
        (host, value)
    }
}

impl Host {
    /// The refusal that the script ended on, because it did not catch it or threw it again.
    fn fatal_refusal(&self) -> Option<&Refusal> {
        let error = self.run.error.as_ref()?.says.value("error");
        self.last_refusal
            .as_ref()
            .filter(|refusal| !error.is_empty() && refusal.to_string().starts_with(error))
    }

    fn finish(mut self) -> Run {
        let is_runaway = self.run.error.as_ref().is_some_and(|error| error.says.id() != "script.runtime")
            || self.fatal_refusal().is_some_and(Refusal::is_a_limit);
        let ended_on_a_write = matches!(self.fatal_refusal(), Some(Refusal::Server { .. }));
        if is_runaway {
            self.run.abandon();
        } else if let Some(last) = self.run.actions.iter_mut().rfind(|action| action.is_refusal_caught) {
            last.is_refusal_caught = !ended_on_a_write;
        }
        self.run
    }

    fn answer(&mut self, text: &str) -> String {
        if text == "{}" {
            return text.to_owned();
        }
        self.calls += 1;
        let result = match self.calls > MAX_CALLS || self.bytes + text.len() > MAX_BYTES {
            true => Err(Refusal::TooManyCalls { calls: MAX_CALLS, bytes: MAX_BYTES }),
            false => self.dispatch(&Json::parse(text).unwrap_or_default()),
        };
        let answer = match result {
            Ok(value) => obj! {"value": value},
            Err(refusal) => obj! {"error": self.last_refusal.insert(refusal).as_thrown()},
        };
        let answer = answer.to_string();
        self.bytes += text.len() + answer.len();
        answer
    }

    fn dispatch(&mut self, call: &Json) -> Result<Json, Refusal> {
        let (name, arguments) = (call.get("call").str(), call.get("arguments").items());
        let [first, second, third, fourth] =
            [0, 1, 2, 3].map(|index| arguments.get(index).unwrap_or(Json::NULL));
        self.line = call.get("line").count();
        match name {
            "get" => self.get(first.str(), second.str()),
            "get_existing" => {
                let (_, key) = self.locate("create_or_update", first)?;
                Ok(self.read(&key))
            }
            "list" => self.list(first.str(), second),
            "now" => Ok((self.around.now / SECOND).into()),
            "is_ready" => Ok(Pod(Object::new(first.clone())).is_ready().into()),
            "contains_finalizer" => Ok(first.at("metadata.finalizers").contains(second.str()).into()),
            "add_finalizer" => Ok(helpers::with_finalizer(first, second)),
            "remove_finalizer" => Ok(helpers::without_finalizer(first, second)),
            "set_controller_reference" => self.set_owner(first, second, true),
            "set_owner_reference" => self.set_owner(first, second, false),
            "set_condition" => helpers::with_condition(first, second, self.around.now),
            "find_condition" => Ok(condition::find(first.get("status"), second.str()).0.clone()),
            "log" => Ok(self.log(first)),
            "event" => self.event(first, second.str(), third.str(), &fourth.plain()),
            "requeue_after" => self.requeue_after(first),
            _ => self.write(name, first, second),
        }
    }

    /// Of two kinds with one name, it means the one that the operator is for, unless it watches the other too.
    fn resource(&self, word: &str) -> Result<Resource, Refusal> {
        let mut named = self.around.cache.resources();
        named.retain(|resource| resource.answers_to(word));
        let watched = named.iter().find(|it| self.wiring.watches.iter().any(|watch| watch.kind == it.id));
        let own = || named.iter().find(|resource| resource.id == self.wiring.for_kind);
        watched.or_else(own).or(named.first()).cloned().ok_or_else(|| Refusal::UnknownKind(word.into()))
    }

    pub(super) fn key(&self, resource: &Resource, namespace: &str, name: &str) -> Key {
        let namespace = [namespace, &self.around.namespace, "default"]
            .into_iter()
            .find(|one| !one.is_empty())
            .filter(|_| resource.namespaced);
        Key { kind: resource.id.clone(), namespace: namespace.unwrap_or_default().into(), name: name.into() }
    }

    /// The kind of an object that the script has made or read, and where it is stored.
    pub(super) fn locate(&self, function: &str, object: &Json) -> Result<(Resource, Key), Refusal> {
        if !object.has("apiVersion") || !object.has("kind") {
            return Err(Refusal::NotAnObject(function.into()));
        }
        let named = Key::of(object);
        let resource = self.around.cache.resource(&named.kind).ok_or(Refusal::UnknownKind(named.kind))?;
        let key = self.key(&resource, &named.namespace, &named.name);
        Ok((resource, key))
    }

    fn get(&mut self, of: &str, name: &str) -> Result<Json, Refusal> {
        Ok(self.read(&self.key(&self.resource(of)?, "", name)))
    }

    fn read(&mut self, key: &Key) -> Json {
        let found = self.around.cache.get(key).cloned();
        let says = match found {
            Some(_) => msg!("script.got", object = key),
            None => msg!("script.not-found", object = key),
        };
        note(&mut self.run.reads, says);
        self.run.seen.extend(found.clone());
        found.map_or(Json::Null, |object| object.json().clone())
    }

    fn list(&mut self, of: &str, labels: &Json) -> Result<Json, Refusal> {
        let key = self.key(&self.resource(of)?, "", "");
        let selector =
            if labels.is_map() { Selector::from_labels(labels) } else { Selector::parse(labels.str())? };
        let all = self.around.cache.starting_at(key);
        let found: Vec<Object> = all.filter(|object| selector.matches(object.labels())).cloned().collect();
        if found.len() > MAX_LISTED {
            return Err(Refusal::ListTooLong(MAX_LISTED));
        }
        note(&mut self.run.reads, msg!("script.listed", n = found.len(), kind = of, selector = selector));
        self.run.seen.extend(found.iter().cloned());
        Ok(found.iter().map(|object| object.json().clone()).collect())
    }

    fn set_owner(&mut self, object: &Json, owner: &Json, is_controller: bool) -> Result<Json, Refusal> {
        if let Err(refusal) = helpers::check_owner(object, owner) {
            self.let_pass(refusal)?;
        }
        helpers::with_owner(object, owner, is_controller)
    }

    /// Turns the refusal into a warning, if this run is lenient and the first release had no such refusal.
    pub(super) fn let_pass(&mut self, refusal: Refusal) -> Result<(), Refusal> {
        if !self.is_lenient || !refusal.was_once_let_pass() {
            return Err(refusal);
        }
        let warning = msg!("script.would-fail", line = self.line, error = refusal);
        if !self.run.remarks.contains(&warning) {
            self.run.remarks.insert(0, warning);
            self.run.remarks.truncate(MAX_LINES);
        }
        Ok(())
    }

    fn log(&mut self, value: &Json) -> Json {
        let lines =
            if self.run.targets.is_empty() { &mut self.run.remarks } else { &mut self.run.later_remarks };
        note(lines, msg!("script.log", text = shortened(&value.plain(), MAX_LOG_BYTES)));
        Json::Null
    }

    fn event(&mut self, about: &Json, of_type: &str, reason: &str, message: &str) -> Result<Json, Refusal> {
        if self.around.server.is_none() {
            return Err(Refusal::ReadOnly("record an Event".into()));
        }
        if self.run.events.len() >= MAX_EVENTS {
            return Err(Refusal::TooManyEvents(MAX_EVENTS));
        }
        let about = Object::new(about.clone());
        let event = Event::custom(&about, of_type, reason, message).ok_or(Refusal::BadEvent)?;
        self.run.events.push(event);
        Ok(Json::Null)
    }

    fn requeue_after(&mut self, seconds: &Json) -> Result<Json, Refusal> {
        let seconds = seconds.int().filter(|seconds| (1..=time::END / SECOND).contains(seconds));
        self.run.requeue_at = Some(self.around.now + seconds.ok_or(Refusal::BadDelay)? * SECOND);
        Ok(Json::Null)
    }
}

impl Run {
    /// A script that Setpoint has had to stop sends nothing, so that each retry does not add to the heap.
    pub fn abandon(&mut self) {
        self.actions.clear();
        self.changed.clear();
        self.remarks.retain(|remark| remark.id() != "script.asks");
        self.events.clear();
        self.later_remarks.clear();
        self.targets.clear();
    }
}

pub(super) fn note(lines: &mut Vec<Msg>, line: Msg) {
    lines.extend((lines.len() < MAX_LINES).then_some(line));
}
