//! From what the pods use to how many there should be: ceil(pods × measured ÷ target).

use std::cmp::Ordering;

use crate::{
    api::{
        Json, Metric, MetricTarget, Millis, Pod, quantity,
        time::{MINUTE, SECOND},
    },
    node::{METRICS_WINDOW, Meter},
};

/// This near the target, nothing changes. Otherwise the replicas would never be still.
const TOLERANCE: f64 = 0.1;
/// A program works hard while it starts, so a young pod's CPU counts only after a whole window of being Ready.
const CPU_INITIALISATION: Millis = 5 * MINUTE;
const INITIAL_READINESS_DELAY: Millis = 30 * SECOND;

pub struct Proposal {
    pub replicas: i64,
    /// In the target's terms: percent of the requests, or thousandths for each pod.
    pub measured: i128,
    /// How many pods that is the average of.
    pub pods: usize,
    /// How many more were not Ready or had no metrics.
    pub set_aside: usize,
    pub is_within_tolerance: bool,
    /// Its entry in `status.currentMetrics`.
    pub status: Json,
}

/// In the controller's words.
#[derive(Debug, thiserror::Error)]
pub enum NoReading {
    #[error("unable to get metrics for resource {0}: no metrics returned from resource metrics API")]
    NoMetrics(String),
    #[error("did not receive metrics for targeted pods (pods might be unready)")]
    NoneReady,
    #[error("missing request for {resource} in container {container} of Pod {pod}")]
    NoRequest { resource: String, container: String, pod: String },
}

/// What one pod uses, and what it would use if it were just on target. Both are in thousandths.
#[derive(Clone, Copy)]
struct Sample {
    used: i128,
    /// Its request, or for a target that is no percentage, that target.
    basis: i128,
}

pub fn propose(
    metric: Metric,
    pods: &[Pod],
    replicas: i64,
    meter: &Meter,
    now: Millis,
) -> Result<Proposal, NoReading> {
    let readings: Vec<Option<i128>> = pods.iter().map(|pod| use_of(metric, pod, meter)).collect();
    if readings.iter().all(Option::is_none) {
        return Err(NoReading::NoMetrics(metric.name().to_owned()));
    }
    let (mut ready, mut unready, mut unheard) = (Vec::new(), Vec::new(), Vec::new());
    for (pod, used) in
        pods.iter().zip(readings).filter(|(pod, _)| !pod.is_deleting() && pod.phase() != "Failed")
    {
        match used {
            _ if pod.phase() == "Pending" => unready.push((pod, 0)),
            None => unheard.push((pod, 0)),
            Some(_) if metric.name() == "cpu" && is_still_starting(pod, now) => unready.push((pod, 0)),
            Some(used) => ready.push((pod, used)),
        }
    }
    if ready.is_empty() {
        return Err(NoReading::NoneReady);
    }
    let samples = |pods: Vec<(&Pod, i128)>| -> Result<Vec<Sample>, NoReading> {
        pods.into_iter().map(|(pod, used)| Ok(Sample { used, basis: basis_of(metric, pod)? })).collect()
    };
    let (ready, unready, unheard) = (samples(ready)?, samples(unready)?, samples(unheard)?);

    let target = metric.target();
    let (measured, ratio) = measure(target, &ready);
    let average = ready.iter().map(|sample| sample.used).sum::<i128>() / ready.len() as i128;
    let utilization =
        matches!(target, MetricTarget::Utilization(_)).then(|| measured.min(i32::MAX.into()) as i64);
    Ok(Proposal {
        replicas: damped(target, ratio, replicas, &ready, &unready, &unheard),
        measured,
        pods: ready.len(),
        set_aside: unready.len() + unheard.len(),
        is_within_tolerance: is_near(ratio),
        status: metric.measured_as(quantity::format(average, metric.name() == "memory"), utilization),
    })
}

fn is_near(ratio: f64) -> bool {
    (1.0 - TOLERANCE..=1.0 + TOLERANCE).contains(&ratio)
}

/// The pods that were set aside are counted after all, each in the way that argues against the change.
fn damped(
    target: MetricTarget,
    ratio: f64,
    replicas: i64,
    ready: &[Sample],
    unready: &[Sample],
    unheard: &[Sample],
) -> i64 {
    let scaled = |ratio: f64, pods: usize| (ratio * pods as f64).ceil().min(i32::MAX.into()) as i64;
    let fully_busy = |sample: &Sample| match target {
        MetricTarget::Utilization(percent) => {
            Sample { used: sample.basis * i128::from(percent.max(100)) / 100, ..*sample }
        }
        MetricTarget::AverageValue(_) => Sample { used: sample.basis, ..*sample },
    };
    let assumed: Vec<Sample> = match ratio.total_cmp(&1.0) {
        Ordering::Greater => [unready, unheard].concat(),
        Ordering::Less => unheard.iter().map(fully_busy).collect(),
        Ordering::Equal => Vec::new(),
    };
    if assumed.is_empty() {
        return if is_near(ratio) { replicas } else { scaled(ratio, ready.len()) };
    }
    let all = [ready, &assumed].concat();
    let (_, new_ratio) = measure(target, &all);
    match new_ratio {
        _ if is_near(new_ratio) || (ratio > 1.0) != (new_ratio > 1.0) => replicas,
        _ if new_ratio > 1.0 => scaled(new_ratio, all.len()).max(replicas),
        _ => scaled(new_ratio, all.len()).min(replicas),
    }
}

/// The measurement in the target's terms, and its ratio to the target.
fn measure(target: MetricTarget, samples: &[Sample]) -> (i128, f64) {
    let used: i128 = samples.iter().map(|sample| sample.used).sum();
    let (measured, wanted) = match target {
        MetricTarget::Utilization(percent) => {
            (used * 100 / samples.iter().map(|sample| sample.basis).sum::<i128>().max(1), percent.into())
        }
        MetricTarget::AverageValue(value) => (used / samples.len() as i128, value),
    };
    (measured, measured as f64 / wanted.max(1) as f64)
}

fn is_counted(metric: Metric, container: &str) -> bool {
    metric.container().is_empty() || metric.container() == container
}

fn use_of(metric: Metric, pod: &Pod, meter: &Meter) -> Option<i128> {
    let usages = meter.read(pod);
    let counted = usages.iter().filter(|usage| is_counted(metric, &usage.container));
    counted.filter_map(|usage| usage.of(metric.name())).reduce(|sum, used| sum + used)
}

fn basis_of(metric: Metric, pod: &Pod) -> Result<i128, NoReading> {
    if let MetricTarget::AverageValue(value) = metric.target() {
        return Ok(value);
    }
    let lasting = pod.all_containers().filter(|container| !container.is_init || container.is_sidecar());
    let requests = lasting.filter(|container| is_counted(metric, container.name())).map(|container| {
        container.amount("requests", metric.name()).ok_or_else(|| NoReading::NoRequest {
            resource: metric.name().to_owned(),
            container: container.name().to_owned(),
            pod: pod.name().to_owned(),
        })
    });
    requests.sum()
}

fn is_still_starting(pod: &Pod, now: Millis) -> bool {
    let ready = pod.condition("Ready");
    let Some((started, since)) = pod.start_time().zip(ready.since()) else { return true };
    if now < started + CPU_INITIALISATION {
        !ready.holds() || now < since + METRICS_WINDOW
    } else {
        // It has never been Ready.
        !ready.holds() && since < started + INITIAL_READINESS_DELAY
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replicas_for(used: &[i128], unready: usize, unheard: usize) -> i64 {
        let (target, idle) = (MetricTarget::Utilization(50), Sample { used: 0, basis: 100 });
        let ready: Vec<Sample> = used.iter().map(|used| Sample { used: *used, basis: 100 }).collect();
        let replicas = (used.len() + unready + unheard) as i64;
        damped(
            target,
            measure(target, &ready).1,
            replicas,
            &ready,
            &vec![idle; unready],
            &vec![idle; unheard],
        )
    }

    #[test]
    fn within_a_tenth_of_the_target_nothing_changes() {
        assert_eq!([44, 45, 55, 56].map(|used| replicas_for(&[used; 10], 0, 0)), [9, 10, 10, 12]);
    }

    #[test]
    fn pods_that_are_set_aside_argue_against_a_change() {
        assert_eq!(replicas_for(&[100, 100], 0, 0), 4);
        assert_eq!(
            replicas_for(&[100, 100], 3, 0),
            5,
            "they are taken to be idle, which turns the ratio round"
        );
        assert_eq!(replicas_for(&[1, 1, 1], 0, 1), 2, "it is taken to use all that it requests");
    }
}
