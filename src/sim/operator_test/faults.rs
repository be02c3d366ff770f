//! What a run does to the operator: something that gives it work, and something that gets in the way of that work.

use std::fmt;

use super::{
    finding::Finding,
    trial::{PATIENCE, Trial},
};
use crate::{
    api::{Key, Object, names, time::SECOND},
    apiserver::{DeleteOptions, Patch, Request, Verb},
};

/// How many times the operator is given work in a run of mixed faults.
const ROUNDS: usize = 3;
/// How far behind a stale cache is.
const DELAY_SECONDS: i64 = 4;

/// How many faults of each sort there have been.
#[derive(Default)]
pub struct Tally {
    deleted_children: u32,
    recreated: u32,
    restarts: u32,
    stale_caches: u32,
    conflicts: u32,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Tally { deleted_children, recreated, restarts, stale_caches, conflicts } = self;
        write!(
            f,
            "deleted children {deleted_children}, recreated resources {recreated}, restarts {restarts}, \
            stale caches {stale_caches}, conflicts {conflicts}"
        )
    }
}

/// The same seed gives the same throws.
struct Dice(u64);

impl Dice {
    fn below(&mut self, sides: usize) -> usize {
        self.0 = names::hash("fault", self.0);
        ((self.0 >> 32) % sides as u64) as usize
    }

    fn pick(&mut self, objects: &[Object]) -> Object {
        objects[self.below(objects.len())].clone()
    }
}

#[derive(Clone, Copy)]
enum Work {
    DeletedChild,
    RecreatedResource,
}

#[derive(Clone, Copy)]
enum Obstacle {
    None,
    Conflict,
    Restart,
    /// With a stale cache, it comes before the operator has heard of its own writes.
    SecondWake,
}

const WORKS: [Work; 2] = [Work::DeletedChild, Work::RecreatedResource];
const OBSTACLES: [Obstacle; 4] =
    [Obstacle::None, Obstacle::Conflict, Obstacle::Restart, Obstacle::SecondWake];

/// Whether the cache is stale, and the rounds.
///
/// A later round may heal what an earlier one broke, and a short run is easier to follow. So the first runs have
/// one round each, in every combination, and only those after them are mixed by the dice.
fn plan(run: usize, dice: &mut Dice) -> (bool, Vec<(Work, Obstacle)>) {
    let pairs: Vec<(Work, Obstacle)> =
        OBSTACLES.into_iter().flat_map(|obstacle| WORKS.map(|work| (work, obstacle))).collect();
    match run.checked_sub(1).filter(|index| *index < 2 * pairs.len()) {
        Some(index) => (index >= pairs.len(), vec![pairs[index % pairs.len()]]),
        None => (dice.below(2) == 0, (0..ROUNDS).map(|_| pairs[dice.below(pairs.len())]).collect()),
    }
}

pub async fn inflict(trial: &mut Trial, run: usize, tally: &mut Tally) -> Result<(), Finding> {
    let mut dice = Dice(run as u64);
    let (is_stale, rounds) = plan(run, &mut dice);
    if is_stale {
        trial.delay_watches(DELAY_SECONDS);
        tally.stale_caches += 1;
    }
    for (work, obstacle) in rounds {
        let (resource, children) = (dice.pick(&trial.resources), trial.live_children());
        match work {
            Work::DeletedChild if !children.is_empty() => {
                tally.deleted_children += u32::from(delete(trial, dice.pick(&children).key()));
            }
            _ => {
                // The operator meets a new one while the old one's children are still there.
                delete_resource(trial, resource.key()).await?;
                create_again(trial, &resource);
                tally.recreated += 1;
            }
        }
        match obstacle {
            Obstacle::None => {}
            Obstacle::Conflict => tally.conflicts += u32::from(get_in_first(trial).await?),
            Obstacle::Restart => {
                await_plan(trial).await?;
                trial.restart();
                tally.restarts += 1;
            }
            Obstacle::SecondWake => {
                trial.run(2 * SECOND).await?;
                touch(trial, resource.key());
            }
        }
        trial.run(3 * DELAY_SECONDS * SECOND).await?;
    }
    trial.delay_watches(0);
    Ok(())
}

pub fn delete(trial: &mut Trial, key: &Key) -> bool {
    let command = format!("kubectl delete {} --wait=false", key.arguments());
    trial.request(&command, Request::delete(key, DeleteOptions::default()))
}

/// Deletes it, and waits for its finalizers.
pub async fn delete_resource(trial: &mut Trial, key: &Key) -> Result<(), Finding> {
    let is_gone = |trial: &Trial| trial.cluster.store().get(key).is_none_or(|it| !it.is_deleting());
    if delete(trial, key) && !trial.run_until(PATIENCE, &is_gone).await? {
        return Err(Finding::NeverLetsGo(key.clone()));
    }
    Ok(())
}

/// Deletes the resources and whatever that leaves of their children, and creates the resources again.
pub async fn start_from_nothing(trial: &mut Trial) -> Result<(), Finding> {
    let (resources, children) = (trial.resources.clone(), trial.children());
    for resource in &resources {
        delete_resource(trial, resource.key()).await?;
    }
    trial.come_to_rest().await?;
    for child in &children {
        delete(trial, child.key());
    }
    trial.come_to_rest().await?;
    resources.iter().for_each(|resource| create_again(trial, resource));
    trial.come_to_rest().await
}

fn create_again(trial: &mut Trial, resource: &Object) {
    let metadata = obj! {
        "name": resource.name(),
        "namespace": resource.at("metadata.namespace"),
        "labels": resource.labels(),
        "annotations": resource.annotations(),
    };
    let mut manifest = resource.with("metadata", metadata);
    manifest.remove("status");
    trial.request(&format!("kubectl create -f - # {} again", resource.key()), Request::create(manifest));
}

/// Gives the object a new resourceVersion, as any other writer's change would.
fn touch(trial: &mut Trial, key: &Key) -> bool {
    let mark = trial.cluster.moment().to_string();
    let command = format!("kubectl annotate {} touched={mark} --overwrite", key.arguments());
    trial.request(&command, Request::patch(key, Patch::Merge(obj! {}.with_annotation("touched", mark))))
}

/// Runs until the operator has decided on writes and has yet to send them, if that comes soon.
async fn await_plan(trial: &mut Trial) -> Result<bool, Finding> {
    let has_a_plan = |trial: &Trial| trial.unfinished_pass().is_some_and(|pass| pass.has_actions);
    trial.run_until(2 * DELAY_SECONDS * SECOND, &has_a_plan).await
}

/// Changes an object between the operator's reading and its updating it. Says whether there was such a moment.
async fn get_in_first(trial: &mut Trial) -> Result<bool, Finding> {
    let about_to_update = |trial: &Trial| {
        trial.unfinished_pass()?;
        let update = trial.cluster.planned().find(|action| matches!(action.request.verb, Verb::Update(_)));
        Some(update?.request.key.clone())
    };
    trial.run_until(2 * DELAY_SECONDS * SECOND, &|trial| about_to_update(trial).is_some()).await?;
    Ok(about_to_update(trial).is_some_and(|key| touch(trial, &key)))
}
