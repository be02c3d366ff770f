//! What every controller runs on: the reconcile loop's types, the work queue, the informer and the trace.

mod action;
mod ballot;
pub mod events;
mod informer;
mod queue;
mod reconciler;
mod trace;

pub use action::{Action, Outcome, carry_out};
pub use ballot::{Ballot, CRITERIA, Filter, Scores, total};
pub use events::Event;
pub use informer::{InTransit, Informer, SavedInformer, Watch};
pub use queue::{Alarm, Cause, Retry, Wake, WorkQueue, is_plausible_memory};
pub use reconciler::{
    EVERYTHING, Gauge, Observation, Observed, Plan, Reconciler, Report, Rollout, Routing, Scaling, Summary,
    View, keys_of,
};
pub use trace::{Causes, Entry, Pass, Phase, Trace, What, Write};
