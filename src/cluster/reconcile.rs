//! Takes one key through observe, diff and act, a phase at a time.

use std::rc::Rc;

use super::{
    Cluster, Worker,
    in_flight::{InFlight, World},
};
use crate::{
    api::{Key, time},
    apiserver::{Request, Subresource},
    runtime::{
        Action, Alarm, Cause, EVERYTHING, Outcome, Pass, Phase, Report, What, Write, carry_out, events,
    },
};

/// More writes than this are counted, not listed.
const MAX_LISTED_WRITES: usize = 20;

impl Cluster {
    /// The requests that the unfinished pass will send when it acts.
    pub fn planned(&self) -> impl Iterator<Item = &Action> {
        self.in_flight.iter().flat_map(|in_flight| in_flight.batches.iter().flatten())
    }

    /// Says whether there was a phase to run.
    pub(super) fn run_phase(&mut self) -> bool {
        match self.in_flight.take() {
            None => self.in_flight = self.observe_next(),
            Some(mut in_flight) if in_flight.pass.phase == Phase::Observe => {
                Rc::make_mut(&mut in_flight.pass).phase = Phase::Diff;
                self.in_flight = Some(in_flight);
            }
            Some(in_flight) => {
                self.moment += 1;
                self.act(in_flight);
                return true;
            }
        }
        self.moment += u64::from(self.in_flight.is_some());
        self.in_flight.is_some()
    }

    /// Workers take turns, each draining the keys that it had when its turn began. So one reconcile absorbs
    /// a whole round's events, and no worker can starve another.
    fn next_worker(&mut self) -> Option<usize> {
        let count = self.workers.len();
        let backlog = |index: usize| {
            Some(&self.workers[index]).filter(|worker| worker.is_on).map_or(0, |worker| worker.queue.len())
        };
        let (current, left) = self.turn;
        if left == 0 || backlog(current % count) == 0 {
            let first = current + usize::from(left > 0);
            let next = (first..first + count).map(|index| index % count).find(|index| backlog(*index) > 0);
            self.turn = next.map_or((0, 0), |index| (index, backlog(index)));
            next?;
        }
        let (index, left) = self.turn;
        self.turn = if left == 1 { (index + 1, 0) } else { (index, left - 1) };
        Some(index % count)
    }

    fn observe_next(&mut self) -> Option<InFlight> {
        loop {
            let index = self.next_worker()?;
            let Some((key, wake)) = Rc::make_mut(&mut self.workers[index]).queue.pop() else { continue };
            let worker = &self.workers[index];
            let view = self.view(worker);
            if key == EVERYTHING {
                let keys = worker.reconciler.everything(&view);
                let queue = &mut Rc::make_mut(&mut self.workers[index]).queue;
                keys.iter().for_each(|key| queue.add(key, &wake));
                continue;
            }
            let world = World {
                store: view.store.clone(),
                machines: self.machines.clone(),
                now: view.now,
                memory: worker.queue.memory(&key).clone(),
                is_behind: worker.queue.is_behind(&key, self.informer.revision(&self.server), view.now),
            };
            match InFlight::begin(index, worker, &key, wake, world) {
                Some(in_flight) => return Some(in_flight),
                None => Rc::make_mut(&mut self.workers[index]).queue.forget(&key),
            }
        }
    }

    fn act(&mut self, in_flight: InFlight) {
        let InFlight { worker: index, mut pass, world, observation, batches, orders } = in_flight;
        let was_behind = world.is_behind;
        // While a snapshot lives, every write has to copy its way down the store's trees.
        drop(world);

        let (observation, batches) = match observation.with_answers_of(&self.server) {
            Some(answered) => (answered.clone(), Rc::new(answered.diff().batches)),
            None => (observation, batches),
        };
        let done = carry_out(&batches, &mut self.server);
        let key = &pass.key;
        let ((), aftermath) =
            self.operate(|runtime| orders.iter().for_each(|(order, _)| runtime.carry_out(key, order)));
        if !orders.is_empty() {
            self.machines.note_cause(key, self.moment);
        }
        let mut report = observation.report_afresh(&done, &self.view(&self.workers[index]));
        let told = Rc::make_mut(&mut pass);
        told.phase = Phase::Act;
        told.writes = in_words(&done);
        if done.len() > told.writes.len() {
            told.afterwards.push(msg!("did.more", n = done.len() - told.writes.len()));
        }
        let ordered = orders.iter().filter_map(|(_, says)| says.clone());
        told.writes.extend(ordered.map(|says| Write { says, key: told.key.clone(), failed: false }));
        // A conflict means that a newer version is on its way, and its event will bring another pass.
        let status =
            report.status.take().map(|object| Request::update(object).on(Subresource::Status).typed());
        if status.is_some_and(|request| self.server.handle(request).is_ok()) {
            told.afterwards.push(msg!("did.status"));
        }
        events::record(&report.events, &told.controller, &mut self.server);

        self.plan_next_pass(index, told, report, &done);
        self.note_expectations(index, &told.key, &done, was_behind);
        let moment = self.moment;
        self.tell_kubelets(aftermath, |_| Cause::controller(moment, 0));
        let changes = self.prompt_watch.catch_up(&self.server);
        self.publish(What::Pass(pass), &changes);
    }

    /// Sets the key's timer, for a retry or for what the report asks.
    fn plan_next_pass(&mut self, index: usize, pass: &mut Pass, report: Report, done: &[Outcome]) {
        let (now, key) = (self.now(), &pass.key);
        let Worker { queue, reconciler, operator, .. } = Rc::make_mut(&mut self.workers[index]);
        if operator.is_some() && !done.is_empty() {
            queue.count_writing_pass(now);
        }
        let has_failed = report.failure.is_some() || done.iter().any(|outcome| outcome.failure().is_some());
        let delay = queue.finish(key, has_failed.then(|| reconciler.retry()), &report.memory);
        pass.afterwards.extend(report.remarks.into_iter().chain(report.failure));
        pass.afterwards.extend(delay.map(|delay| msg!("did.retry", delay = time::duration(delay))));

        let retry = delay.map(|delay| (now + delay, msg!("wait.retry", object = key)));
        let asked = retry
            .into_iter()
            .chain(report.requeue)
            .map(|(at, why)| Alarm::new(at.max(now + 1), why, self.moment));
        let standing = queue.alarm(key).filter(|_| !reconciler.restates_its_timer()).cloned();
        queue.set_alarm(key, standing.into_iter().chain(asked).min_by_key(|alarm| alarm.at));
    }

    /// A controller that has created or deleted something does not trust its count until its cache shows that.
    fn note_expectations(&mut self, index: usize, key: &Key, done: &[Outcome], was_behind: bool) {
        let counted = done.iter().filter(|outcome| outcome.is_create() || outcome.is_delete());
        let last_written = counted.filter_map(|outcome| outcome.result.as_ref().ok()).next_back();
        if last_written.is_none() && was_behind {
            return;
        }
        let may_lag = self.informer.is_slow() && self.workers[index].reads_the_cache();
        let expects = last_written.filter(|_| may_lag).map(|object| (object.resource_version(), self.now()));
        Rc::make_mut(&mut self.workers[index]).queue.expect(key, expects);
    }
}

/// The first of the outcomes, and always the first failure.
fn in_words(done: &[Outcome]) -> Vec<Write> {
    let write = |outcome: &Outcome| {
        let key = outcome.key().clone();
        let says = match &outcome.result {
            Ok(_) => outcome.action.says.clone().with("name", &key.name).with("object", &key.to_string()),
            Err(error) if outcome.action.is_refusal_caught => {
                msg!("did.caught", reason = format!("{:?}", error.reason), object = key)
            }
            Err(error) => msg!("did.refused", error = error.message),
        };
        Write { says, key, failed: outcome.result.is_err() && !outcome.action.is_refusal_caught }
    };
    let late_failure = done.iter().skip(MAX_LISTED_WRITES).find(|outcome| outcome.failure().is_some());
    done.iter().take(MAX_LISTED_WRITES).chain(late_failure).map(write).collect()
}
