//! A command that is waiting for something, driven a tick at a time by its caller.

use std::{
    cell::{Cell, RefCell},
    future::poll_fn,
    rc::Rc,
    task::{self, Poll, Waker},
};

use super::{
    context::Context,
    failure::{Done, Failure},
};
use crate::{
    api::{
        Millis,
        time::{self, HOUR, MINUTE, SECOND},
    },
    cluster::Cluster,
};

/// How far a command without a timeout looks ahead before it calls itself stuck.
const PATIENCE: Millis = HOUR;
/// The same for one whose retries are in vain. An autoscaler has had its say by then.
const PATIENCE_IN_VAIN: Millis = 30 * SECOND;
/// `sim settle` gives up on a cluster that never goes quiet.
pub const LONGEST_SETTLING: Millis = 2 * MINUTE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// `sim`: the result is what matters.
    Fast,
    /// kubectl waiting for the controllers, whose work is worth watching.
    Visible,
    /// `get -w`, which in the page leaves time to the user.
    Passive,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waited {
    Moved,
    /// Its time is up, as the next poll will say.
    RanOut,
    /// Time alone will not end it.
    Stuck,
    Done,
}

enum Limit {
    Deadline(Millis),
    Quiet(Millis),
    None(Millis),
    /// It works on copies of the cluster, whose own clock stands still meanwhile.
    Aside,
}

/// Says whether the command is done. It may print and write.
type Check = Box<dyn FnMut(&mut Context) -> Result<bool, Failure>>;

/// A [`Check`] that is also told whether its time is up, so that it can say what it was still waiting for.
type TimedCheck = Box<dyn FnMut(&mut Context, bool) -> Result<bool, Failure>>;

/// Set by a command that is waiting and has something to do by itself.
pub type AlarmClock = Rc<Cell<Option<Retry>>>;

#[derive(Clone, Copy)]
pub struct Retry {
    pub at: Millis,
    /// Since when it has known that trying again is of no use unless something else changes.
    pub in_vain_since: Option<Millis>,
}

pub struct Wait {
    pub pace: Pace,
    pub command: String,
    limit: Limit,
    has_run_out: bool,
    alarm: AlarmClock,
    check: TimedCheck,
}

impl Wait {
    fn start(pace: Pace, limit: Limit, check: TimedCheck) -> Wait {
        Wait { pace, command: String::new(), limit, has_run_out: false, alarm: AlarmClock::default(), check }
    }

    pub fn woken_by(self, alarm: AlarmClock) -> Wait {
        Wait { alarm, ..self }
    }

    fn end(&self) -> Millis {
        let in_vain_since = self.alarm.get().and_then(|retry| retry.in_vain_since);
        match (&self.limit, in_vain_since) {
            (Limit::None(end), Some(since)) => (since + PATIENCE_IN_VAIN).min(*end),
            (Limit::Deadline(end) | Limit::None(end) | Limit::Quiet(end), _) => *end,
            (Limit::Aside, _) => time::END,
        }
    }

    /// The alarm, if it rings before the wait is over.
    fn next_alarm(&self) -> Option<Millis> {
        self.alarm.get().map(|retry| retry.at).filter(|at| *at < self.end())
    }

    /// With a timeout, `late` is the error for running out of it.
    pub fn until(now: Millis, timeout: Option<Millis>, late: Failure, mut check: Check) -> Wait {
        let timed = move |context: &mut Context, is_time_up: bool| match check(context)? {
            false if is_time_up => Err(late.clone()),
            is_done => Ok(is_done),
        };
        Wait::timed(now, timeout, Box::new(timed))
    }

    pub fn timed(now: Millis, timeout: Option<Millis>, check: TimedCheck) -> Wait {
        // A timeout that the clock can never reach is none at all.
        let deadline = timeout.map(|timeout| now + timeout).filter(|deadline| *deadline < time::END);
        Wait::start(Pace::Visible, deadline.map_or(Limit::None(now + PATIENCE), Limit::Deadline), check)
    }

    pub fn watching(now: Millis, mut check: Check) -> Wait {
        Wait::start(Pace::Passive, Limit::None(now + 10 * MINUTE), Box::new(move |context, _| check(context)))
    }

    pub fn for_time(end: Millis) -> Wait {
        Wait::start(Pace::Fast, Limit::Deadline(end), Box::new(|_, is_time_up| Ok(is_time_up)))
    }

    pub fn for_quiet(now: Millis, mut check: Check) -> Wait {
        Wait::start(
            Pace::Fast,
            Limit::Quiet(now + LONGEST_SETTLING),
            Box::new(move |context, _| check(context)),
        )
    }

    /// Takes the work from one [`pause`] to the next at each poll, and then ends with what that came to.
    pub fn aside<Work: Future + 'static>(
        begin: impl FnOnce(Printer) -> Work,
        end: impl Fn(&mut Context, Work::Output) -> Done + 'static,
    ) -> Wait {
        let printer = Printer::default();
        let mut work = Box::pin(begin(printer.clone()));
        let check = move |context: &mut Context, _| {
            let state = work.as_mut().poll(&mut task::Context::from_waker(Waker::noop()));
            printer.0.take().into_iter().for_each(|line| context.out.line(line));
            match state {
                Poll::Ready(result) => end(context, result).map(|()| true),
                Poll::Pending => Ok(false),
            }
        };
        Wait::start(Pace::Fast, Limit::Aside, Box::new(check))
    }

    /// How far the clock may jump for this wait's sake.
    pub fn horizon(&self, cluster: &Cluster) -> Millis {
        match self.limit {
            Limit::Deadline(_) | Limit::None(_) => self.next_alarm().unwrap_or(self.end()),
            Limit::Quiet(end) => end.min(cluster.short_horizon()),
            Limit::Aside => cluster.now(),
        }
    }

    /// Whether it ends as soon as nothing is left to do right now.
    pub fn ends_at_rest(&self) -> bool {
        matches!(self.limit, Limit::Quiet(_))
    }

    /// Looks whether it is over, without moving anything.
    pub fn poll(&mut self, context: &mut Context) -> bool {
        let is_time_up = self.is_time_up(context.cluster);
        let was_answered = !context.out.console.typed.is_empty();
        let result = (self.check)(context, is_time_up);
        context.cluster.commit(&self.command);
        // At a container's prompt, time is left to the user. What is typed there may take time again.
        if context.out.console.prompt.is_some() {
            (self.pace, self.limit) = (Pace::Passive, Limit::None(context.cluster.now() + PATIENCE));
        } else if was_answered {
            self.pace = Pace::Visible;
        }
        let is_over = context.out.attempt(result).unwrap_or(true) || context.out.has_overflowed();
        context.out.flush_failures();
        is_over
    }

    fn is_time_up(&self, cluster: &Cluster) -> bool {
        let Limit::Deadline(end) = self.limit else { return false };
        self.has_run_out || cluster.now() >= end && !cluster.has_work()
    }

    /// Lets one moment go by. Call it whenever [`Wait::poll`] says that the command is not over.
    pub fn advance(&mut self, clockwork: &mut dyn Clockwork) -> Waited {
        if matches!(self.limit, Limit::Aside) || clockwork.tick_for(self) {
            return Waited::Moved;
        }
        if let Some(at) = self.next_alarm() {
            clockwork.wake_at(at);
            return Waited::Moved;
        }
        match self.limit {
            Limit::Deadline(end) => {
                clockwork.skip_for(self, end);
                self.has_run_out = true;
                Waited::RanOut
            }
            Limit::Quiet(_) => Waited::Done,
            Limit::None(_) | Limit::Aside => Waited::Stuck,
        }
    }
}

/// Lets work that goes on aside tell how far it has come.
#[derive(Clone, Default)]
pub struct Printer(Rc<RefCell<Vec<String>>>);

impl Printer {
    pub fn line(&self, text: String) {
        self.0.borrow_mut().push(text);
    }
}

/// In long work that is written as an `async fn`, lets the page have a turn.
pub async fn pause() {
    let mut has_paused = false;
    poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }).await
}

/// What moves a cluster on for a waiting command: the cluster itself, or a history that records it.
pub trait Clockwork {
    /// Runs a phase, or rings a timer within the wait's horizon. Says whether there was either.
    fn tick_for(&mut self, wait: &Wait) -> bool;

    /// Nothing more will happen before the deadline.
    fn skip_for(&mut self, wait: &Wait, deadline: Millis);

    /// Nothing more will happen before the command's own alarm.
    fn wake_at(&mut self, time: Millis);
}

impl Clockwork for Cluster {
    fn tick_for(&mut self, wait: &Wait) -> bool {
        self.tick(wait.horizon(self))
    }

    fn skip_for(&mut self, _: &Wait, deadline: Millis) {
        self.set_clock(deadline);
    }

    fn wake_at(&mut self, time: Millis) {
        self.set_clock(time);
    }
}
