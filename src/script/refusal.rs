//! Why the script API refuses a call.

use crate::{
    api::{Json, Key, SelectorError, Text},
    apiserver::Status,
};

/// The script gets it as an error that it can catch.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("one pass may make {calls} calls and move {} MiB", .bytes >> 20)]
    TooManyCalls { calls: usize, bytes: usize },
    #[error("one pass may ask for {0} writes")]
    TooManyWrites(usize),
    #[error("one pass may record {0} Events")]
    TooManyEvents(usize),
    #[error("a list may hold {0} objects; narrow it with labels")]
    ListTooLong(usize),
    #[error(
        "a script may not create more once the cluster has {0} objects. Does it check what exists first?"
    )]
    TooManyObjects(usize),
    #[error("a script may not create more once the cluster holds {} MiB. Does it check what exists first?", .0 >> 20)]
    ClusterTooLarge(usize),
    #[error("requeue_after takes a whole number of seconds, at least 1")]
    BadDelay,
    #[error("a patch is a map to merge in, or an array of JSON patch operations")]
    BadPatch,
    #[error(r#"a condition needs a type, a reason, and a status of "True", "False" or "Unknown""#)]
    BadCondition,
    #[error(r#"event takes an object from get or list, "Normal" or "Warning", a reason and a message"#)]
    BadEvent,
    #[error("no kind \"{0}\" is known to the API server")]
    UnknownKind(Text),
    #[error("a map function only reads; it cannot {0}")]
    ReadOnly(Text),
    #[error("{0} needs an object with an apiVersion and a kind")]
    NotAnObject(Text),
    #[error("{0} has no status subresource; add subresources.status to its CRD")]
    NoStatus(Text),
    #[error("the owner must be an object from get or list. Write it as pod.set_controller_reference(owner)")]
    OwnerNotStored,
    #[error("{0} is already owned by another controller")]
    AlreadyOwned(Key),
    #[error(transparent)]
    Selector(#[from] SelectorError),
    #[error(
        "cluster-scoped resource must not have a namespace-scoped owner, owner's namespace {owners}. \
        Set the object's metadata.namespace first"
    )]
    NoNamespace { owners: Text },
    #[error(
        "cross-namespace owner references are disallowed, owner's namespace {owners}, obj's namespace {own}"
    )]
    OtherNamespace { owners: Text, own: Text },
    #[error("{:?}: {}", .status.reason, .status.message)]
    Server {
        status: Status,
        /// The write was to an object that is not there.
        is_gone: bool,
    },
}

impl Refusal {
    /// What `catch` gets. The server's refusals have a reason to tell them apart by.
    pub fn as_thrown(&self) -> Json {
        match self {
            Refusal::Server { status, .. } => {
                obj! {"reason": format!("{:?}", status.reason), "message": status.message.as_str()}
            }
            other => other.to_string().into(),
        }
    }

    /// It is one of Setpoint's own limits, which a real operator would not meet.
    pub fn is_a_limit(&self) -> bool {
        use Refusal::*;
        matches!(
            self,
            TooManyCalls { .. }
                | TooManyWrites(_)
                | TooManyEvents(_)
                | TooManyObjects(_)
                | ClusterTooLarge(_)
        )
    }

    /// A script written for the first release may make this mistake, and worked there.
    pub fn was_once_let_pass(&self) -> bool {
        matches!(self, Refusal::NoNamespace { .. } | Refusal::Server { is_gone: true, .. })
    }
}
