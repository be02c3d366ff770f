//! The binder's pass over a volume: its phase, and what becomes of it when its claim is gone.

use crate::{
    api::{PersistentVolume, VolumeClaim, mark},
    apiserver::Store,
    runtime::{Action, Event, Observation, Outcome, Plan, Report, Summary},
};

pub struct ObservedVolume {
    volume: PersistentVolume,
    state: State,
}

enum State {
    Available,
    /// It names a claim that does not name it back yet.
    Promised,
    Bound,
    /// It was set aside for a claim that has taken another volume.
    Jilted,
    Released,
}

impl ObservedVolume {
    pub fn of(volume: PersistentVolume, store: &Store) -> ObservedVolume {
        let claim = volume.claim().and_then(|key| store.get(&key)).map(VolumeClaim::from);
        let state = match claim.filter(|claim| volume.is_for(claim)).map(|claim| claim.volume()) {
            _ if volume.claim_uid().is_empty() => State::Available,
            None => State::Released,
            Some(None) => State::Promised,
            Some(Some(chosen)) if chosen == *volume.key() => State::Bound,
            Some(Some(_)) if volume.has_mark(mark::PROVISIONED_BY) && volume.reclaim_policy() == "Delete" => {
                State::Released
            }
            Some(Some(_)) => State::Jilted,
        };
        ObservedVolume { volume, state }
    }

    /// Whether it falls to the binder to delete it, and why that fails. A provisioner deletes the volumes that it made.
    fn deletion(&self) -> Option<Result<(), String>> {
        let volume = &self.volume;
        let is_due = matches!(self.state, State::Released) && volume.reclaim_policy() == "Delete";
        if !is_due
            || volume.has_mark(mark::PROVISIONED_BY)
            || volume.is_of_csi_driver()
            || volume.is_deleting()
        {
            return None;
        }
        Some(match volume.host_path() {
            Some(path) if path.strip_prefix("/tmp/").is_some_and(|rest| !rest.is_empty()) => Ok(()),
            Some(path) => {
                Err(format!("host_path deleter only supports /tmp/.+ but received provided {path}"))
            }
            None => Err(format!(
                "error getting deleter volume plugin for volume \"{}\": no deletable volume plugin matched",
                volume.name()
            )),
        })
    }
}

impl Observation for ObservedVolume {
    fn summary(&self) -> Summary {
        let name = self.volume.name();
        let line = match self.volume.claim() {
            Some(claim) => msg!("volume.sees-claim", volume = name, claim = claim.name),
            None => msg!("volume.sees-none", volume = name),
        };
        Summary::of(line).counting(&[&self.volume])
    }

    fn diff(&self) -> Plan {
        let volume = &self.volume;
        match (&self.state, self.deletion()) {
            (_, Some(Ok(()))) => Plan::of(msg!("volume.reclaim"), [Action::delete(volume)]),
            (_, Some(Err(why))) => {
                Plan::rest(msg!("volume.reclaim")).because([msg!("scene.verbatim", text = why)])
            }
            (State::Available, _) => Plan::rest(msg!("volume.available")),
            (State::Promised | State::Bound, _) => Plan::rest(msg!("pvc.is-bound")),
            (State::Jilted, _) => {
                Plan::of(msg!("volume.jilted"), [Action::update(volume.unbound(), msg!("did.update"))])
            }
            (State::Released, _) if volume.reclaim_policy() == "Delete" => {
                Plan::rest(msg!("volume.left-to-provisioner"))
            }
            (State::Released, _) => Plan::rest(msg!("volume.released")).because([msg!("volume.retained")]),
        }
    }

    fn report(&self, _done: &[Outcome]) -> Report {
        let (volume, failure) = (&self.volume, self.deletion().and_then(Result::err));
        let phase = match self.state {
            State::Available => "Available",
            State::Promised | State::Jilted => volume.phase(),
            State::Bound => "Bound",
            State::Released if failure.is_some() || volume.phase() == "Failed" => "Failed",
            State::Released => "Released",
        };
        if phase == volume.phase() {
            return Report::default();
        }
        Report::status(volume, obj! {"phase": phase, "message": failure.clone()})
            .events(failure.map(|why| Event::warning(volume, "VolumeFailedDelete", &why)))
    }
}
