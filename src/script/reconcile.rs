//! A script on the same loop as the built-in controllers.
//!
//! A script reads, decides and writes all in one go, and the loop has three phases. So it runs twice, reading the
//! same cache. For Observe and Diff, its writes are answered as if the cache were the truth: that is what it
//! intends. For Act they are answered by the API server as that is then, which may refuse what the cache allowed.

use std::rc::Rc;

use super::{
    Operator,
    host::{Run, Surroundings},
};
use crate::{
    api::{Key, Text, time::SECOND},
    apiserver::{ApiServer, Change},
    explain::Msg,
    runtime::{Observation, Observed, Outcome, Plan, Reconciler, Report, Routing, Summary, View},
};

/// How many passes in a row may write, each hard on the heels of the last, for one key.
const MAX_STREAK: i64 = 100;
/// How many passes may write in one simulated second, over all keys.
const MAX_PER_SECOND: u32 = 300;

/// All that a pass starts from.
struct Start {
    operator: Operator,
    key: Key,
    around: Surroundings,
    /// How many passes in a row have written for this key, if this one follows hard on their heels.
    streak: i64,
    writing_passes: u32,
}

struct ScriptRun {
    start: Rc<Start>,
    run: Run,
    /// Why the pass fails, and is to be retried.
    error: Option<Msg>,
    streak: i64,
}

impl Reconciler for Operator {
    fn name(&self) -> Text {
        Operator::name_for(&self.file).into()
    }

    fn setpoint_kind(&self) -> Option<Text> {
        Some(self.wiring.for_kind.clone())
    }

    fn restates_its_timer(&self) -> bool {
        false
    }

    fn shows_every_pass(&self) -> bool {
        true
    }

    fn route(&self, change: &Change, view: &View) -> Vec<Key> {
        self.routings(change, view).into_iter().flat_map(|routing| routing.keys).collect()
    }

    fn explained_routes(&self, change: &Change, view: &View) -> Option<Vec<Routing>> {
        Some(self.routings(change, view))
    }

    fn observe(&self, key: &Key, view: &View) -> Observed {
        let streak = view.memory.get("streak").count().min(MAX_STREAK);
        let is_unbroken =
            streak == MAX_STREAK || view.now < view.memory.get("at").count().saturating_add(SECOND);
        let start = Start {
            operator: self.clone(),
            key: key.clone(),
            around: Surroundings {
                cache: view.store.clone(),
                server: None,
                now: view.now,
                namespace: key.namespace.clone(),
            },
            streak: if is_unbroken { streak } else { 0 },
            writing_passes: view.writing_passes,
        };
        Some(Rc::new(ScriptRun::against(ApiServer::imagined(view.store, view.now), Rc::new(start))))
    }
}

impl ScriptRun {
    fn against(server: ApiServer, start: Rc<Start>) -> ScriptRun {
        let request = obj! {"name": &start.key.name, "namespace": &start.key.namespace};
        let around = Surroundings { server: Some(server), ..start.around.clone() };
        let (mut run, _) = start.operator.run("reconcile", &request, &around);

        let streak = if run.changed.is_empty() { 0 } else { start.streak + 1 };
        let runaway = if streak > MAX_STREAK {
            Some(msg!("script.wakes-itself", n = MAX_STREAK))
        } else if streak > 0 && start.writing_passes >= MAX_PER_SECOND {
            Some(msg!("script.too-busy", n = MAX_PER_SECOND))
        } else {
            None
        };
        if runaway.is_some() {
            run.abandon();
        }
        let error = runaway.or(run.error.take().map(|error| error.says));
        ScriptRun { start, run, error, streak }
    }
}

impl Observation for ScriptRun {
    fn summary(&self) -> Summary {
        let request = msg!("script.request", key = self.start.key.name);
        let lines = [request].into_iter().chain(self.run.reads.iter().cloned());
        Summary { lines: lines.collect(), ..Summary::default() }.counting(&self.run.seen)
    }

    fn diff(&self) -> Plan {
        let verdict = match (&self.error, self.run.actions.len()) {
            (Some(error), 0) => error.clone(),
            (None, 0) => msg!("script.content"),
            (_, n) => msg!("script.writes", n = n),
        };
        // The script has decided for itself what follows a refusal, so they are all one batch.
        Plan::of(verdict, self.run.actions.clone()).because(self.run.remarks.iter().cloned())
    }

    fn with_answers_of(&self, server: &ApiServer) -> Observed {
        // Most passes change nothing, and the server would only tell them so again.
        let is_as_cached = |key: &Key| server.store().get(key) == self.start.around.cache.get(key);
        if self.run.actions.is_empty() && self.run.targets.iter().all(is_as_cached) {
            return None;
        }
        Some(Rc::new(ScriptRun::against(server.clone(), self.start.clone())))
    }

    fn report(&self, _done: &[Outcome]) -> Report {
        let ScriptRun { start, run, error, streak } = self;
        let recorded = run.events.iter().map(|event| msg!("script.event", reason = event.reason()));
        // An error that came before any write has been told in Diff.
        let failure =
            error.clone().map(|error| if run.actions.is_empty() { msg!("script.failed") } else { error });
        let report = Report {
            remarks: run.later_remarks.iter().cloned().chain(recorded).collect(),
            failure,
            ..Report::default()
        };
        report
            .events(run.events.iter().cloned())
            .requeue_at(run.requeue_at.filter(|_| error.is_none()), msg!("wait.requeue", object = start.key))
            .remember((*streak > 0).then(|| obj! {"streak": *streak, "at": start.around.now}))
    }
}
