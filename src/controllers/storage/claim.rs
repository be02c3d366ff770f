//! The binder's pass over a claim.

use crate::{
    api::{Json, PersistentVolume, StorageClass, VolumeClaim, kind, mark},
    apiserver::Store,
    explain::Msg,
    runtime::{Action, Event, Observation, Outcome, Plan, Report, Summary},
};

pub struct ObservedClaim {
    claim: VolumeClaim,
    free_volumes: usize,
    step: Step,
}

/// What the claim needs next.
enum Step {
    Bind(PersistentVolume),
    /// It said nothing of a class, and there is a default one by now.
    TakeClass(StorageClass),
    AskProvisioner(StorageClass),
    /// With the type, the reason and the message of its Event, if it gets one.
    Wait(Msg, Option<(bool, &'static str, String)>),
    /// With the reason and the message of its Event.
    Lose(&'static str, &'static str),
}

impl ObservedClaim {
    pub fn of(claim: VolumeClaim, store: &Store) -> ObservedClaim {
        let step = match claim.volume() {
            None => seek_volume(&claim, store),
            Some(key) => follow_name(&claim, &key.name, store.get(&key).map(PersistentVolume::from)),
        };
        let free_volumes = if claim.is_bound() { 0 } else { store.awaiting_match(kind::VOLUME).count() };
        ObservedClaim { claim, free_volumes, step }
    }
}

fn normal(verdict: Msg, reason: &'static str, message: &str) -> Step {
    Step::Wait(verdict, Some((false, reason, message.to_owned())))
}

fn warning(verdict: Msg, reason: &'static str, message: String) -> Step {
    Step::Wait(verdict, Some((true, reason, message)))
}

fn seek_volume(claim: &VolumeClaim, store: &Store) -> Step {
    let (name, class) = (claim.class_name(), store.get(&claim.class_key()).map(StorageClass::from));
    // It is then the scheduler that chooses among the free volumes, since it knows the node.
    let is_left_to_scheduler = class.as_ref().is_some_and(StorageClass::waits_for_first_consumer);
    let free =
        store.awaiting_match(kind::VOLUME).filter(|_| !is_left_to_scheduler).map(PersistentVolume::from);
    if let Some(volume) = store.volume_for(claim).or_else(|| claim.best_of(free)) {
        return Step::Bind(volume);
    }
    match (class, StorageClass::default_among(store.all(kind::STORAGE_CLASS))) {
        (_, Some(default)) if claim.leaves_class_open() => Step::TakeClass(default),
        (None, _) if name.is_empty() => normal(
            msg!("pvc.no-class"),
            "FailedBinding",
            "no persistent volumes available for this claim and no storage class is set",
        ),
        (None, _) => warning(
            msg!("pvc.unknown-class", class = name),
            "ProvisioningFailed",
            format!("storageclass.storage.k8s.io \"{name}\" not found"),
        ),
        _ if is_left_to_scheduler && claim.selected_node().is_empty() => normal(
            msg!("pvc.first-consumer"),
            "WaitForFirstConsumer",
            "waiting for first consumer to be created before binding",
        ),
        (Some(class), _) if class.provisioner().starts_with("kubernetes.io/") => warning(
            msg!("pvc.no-provisioner", class = name),
            "ProvisioningFailed",
            format!("no volume plugin matched name: {}", class.provisioner()),
        ),
        (Some(class), _) => Step::AskProvisioner(class),
    }
}

/// For a claim that names a volume, because it is bound to it or because a person wrote that.
fn follow_name(claim: &VolumeClaim, name: &str, volume: Option<PersistentVolume>) -> Step {
    let cannot = || msg!("pvc.cannot-have", volume = name);
    match volume {
        None if claim.is_bound() => {
            Step::Lose("ClaimLost", "Bound claim has lost its PersistentVolume. Data on the volume is lost!")
        }
        None => Step::Wait(cannot(), None),
        Some(volume) if volume.claim().is_none() => {
            match claim.objection_to(&volume).filter(|_| !claim.is_bound()) {
                Some(why) => warning(
                    cannot(),
                    "VolumeMismatch",
                    format!("Cannot bind to requested volume \"{name}\": {why}"),
                ),
                None => Step::Bind(volume),
            }
        }
        Some(volume) if volume.is_for(claim) => Step::Bind(volume),
        Some(_) if claim.is_bound() => Step::Lose(
            "ClaimMisbound",
            "Two claims are bound to the same volume, this one is bound incorrectly",
        ),
        Some(_) => warning(
            cannot(),
            "FailedBinding",
            format!("volume \"{name}\" already bound to a different claim."),
        ),
    }
}

impl Observation for ObservedClaim {
    fn summary(&self) -> Summary {
        let claim = &self.claim;
        let line = match claim.volume().filter(|_| claim.is_bound()) {
            Some(volume) => msg!("pvc.sees-bound", claim = claim.name(), volume = volume.name),
            None => {
                msg!("pvc.sees", claim = claim.name(), size = claim.request().str(), n = self.free_volumes)
            }
        };
        Summary::of(line).counting(&[claim])
    }

    fn diff(&self) -> Plan {
        let claim = &self.claim;
        match &self.step {
            // The volume is written first. If another claim has taken it meanwhile, that is a conflict and nothing is bound.
            Step::Bind(volume) => {
                let reserve = (*claim.uid() != volume.claim_uid()).then(|| {
                    Action::update(volume.bound_to(claim), msg!("did.reserve", claim = claim.name()))
                });
                let bind = (!claim.is_bound()).then(|| {
                    Action::update(claim.bound_to(volume), msg!("did.bind-claim", volume = volume.name()))
                });
                let verdict = if claim.is_bound() {
                    msg!("pvc.is-bound")
                } else {
                    msg!("pvc.match", volume = volume.name())
                };
                Plan::of(verdict, reserve).then(bind)
            }
            Step::TakeClass(class) => {
                let says = msg!("did.set-class", class = class.name());
                Plan::of(
                    msg!("pvc.default-class", class = class.name()),
                    [Action::update(claim.with_class(class), says)],
                )
            }
            Step::AskProvisioner(class) => {
                let name = class.provisioner();
                let asking = claim
                    .with_annotation(mark::PROVISIONER, name)
                    .with_annotation(mark::BETA_PROVISIONER, name);
                let ask = (asking != *claim.json())
                    .then(|| Action::update(asking, msg!("did.ask-provisioner", provisioner = name)));
                Plan::of(msg!("pvc.provision", provisioner = name), ask)
            }
            Step::Wait(why, _) => Plan::rest(msg!("pvc.waits")).because([why.clone()]),
            Step::Lose(..) => Plan::rest(msg!("pvc.lost")),
        }
    }

    fn report(&self, done: &[Outcome]) -> Report {
        let claim = &self.claim;
        match &self.step {
            // Its own write brings the pass that sets the phase.
            Step::Bind(_) | Step::TakeClass(_) if !done.is_empty() => Report::default(),
            Step::Bind(volume) if claim.phase() != "Bound" => {
                let facts: Json = obj! {"phase": "Bound", "accessModes": volume.access_modes(), "capacity": volume.capacity()};
                Report::status(claim, facts)
            }
            Step::Bind(_) if claim.wants_to_grow() => {
                let message = "waiting for an external controller to expand this PVC";
                Report::default().events([Event::normal(claim, "ExternalExpanding", message)])
            }
            Step::AskProvisioner(class) if done.is_empty() => {
                let message = format!(
                    "Waiting for a volume to be created either by the external provisioner '{}' or manually by the \
                    system administrator. If volume creation is delayed, please verify that the provisioner is running \
                    and correctly registered.",
                    class.provisioner()
                );
                Report::default().events([Event::normal(claim, "ExternalProvisioning", &message)])
            }
            Step::Wait(_, Some((is_warning, reason, message))) => {
                let new = if *is_warning { Event::warning } else { Event::normal };
                Report::default().events([new(claim, reason, message)])
            }
            Step::Lose(reason, message) if claim.phase() != "Lost" => {
                Report::status(claim, obj! {"phase": "Lost"}).events([Event::warning(claim, reason, message)])
            }
            _ => Report::default(),
        }
    }
}
