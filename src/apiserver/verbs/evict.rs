//! Evicting a pod: a deletion that its disruption budget must have room for.

use crate::{
    api::{DisruptionBudget, Json, Pod, Resource, kind, time},
    apiserver::{
        request::{DeleteOptions, Request, Response, Subresource},
        server::ApiServer,
        status::{Reason, Status},
    },
};

impl ApiServer {
    /// It first says on the pod why it is going, and then deletes it.
    pub(in crate::apiserver) fn evict(
        &mut self,
        resource: &Resource,
        request: &Request,
        eviction: &Json,
    ) -> Result<Response, Status> {
        if resource.id == kind::POD {
            self.draw_on_budget(&Pod(self.stored(resource, &request.key, "")?))?;
        }
        self.update(resource, request, eviction)?;
        let grace_seconds = eviction.at("deleteOptions.gracePeriodSeconds").int();
        self.delete(resource, &request.key, &DeleteOptions { grace_seconds, ..DeleteOptions::default() })
    }

    /// The allowance is lowered here and now. The budget's controller would be too late for the next eviction.
    fn draw_on_budget(&mut self, pod: &Pod) -> Result<(), Status> {
        let budget = match self.store.selecting(kind::BUDGET, pod)[..] {
            // It serves nobody, so nothing is disrupted.
            _ if !pod.is_active() || pod.phase() == "Pending" => return Ok(()),
            [] => return Ok(()),
            [only] => DisruptionBudget::from(only),
            _ => {
                let why = "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.";
                return Err(Status::new(Reason::InternalError, why));
            }
        };
        let is_met = budget.desired_healthy() > 0 && budget.current_healthy() >= budget.desired_healthy();
        if !pod.is_ready() && (is_met || budget.always_lets_unhealthy_pods_go()) {
            return Ok(());
        }
        if !budget.is_observed() || budget.disruptions_allowed() <= 0 {
            let why = "Cannot evict pod as it would violate the pod's disruption budget.";
            return Err(Status::new(Reason::TooManyRequests, why));
        }
        let disrupted = budget.disrupted_pods().with_entry(pod.name(), time::stamp(self.now));
        let status = budget.status().with("disruptedPods", disrupted);
        let status = DisruptionBudget::allowing(status, budget.disruptions_allowed() - 1, None, self.now);
        self.handle(Request::update(budget.with("status", status)).on(Subresource::Status).typed()).map(drop)
    }
}
