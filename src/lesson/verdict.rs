//! What to tell the learner once the goals are met. It is read from their cluster, never taken on the author's word.

use super::{format::Step, tally::Tally};
use crate::api::Text;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The cluster does not bear the explanation out, but it has yet to come to rest.
    Pending,
    /// The explanation is true of this cluster, with these values for its `{name}`s.
    AsMeant(Vec<(Text, String)>),
    Otherwise(Difference),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// What the prediction's probe reads, if that is not its answer.
    pub outcome: Option<String>,
    /// Those of the step's `given` that do not hold, each with its reading.
    pub failed_premises: Vec<(usize, String)>,
    /// The learner's commands that the solution has nothing like.
    pub detours: Vec<Text>,
    /// All of their commands, for when the difference lies in the objects or the timing.
    pub commands: Vec<Text>,
}

impl Verdict {
    /// `expected` are the commands by which the solution changes the cluster.
    pub fn of(step: &Step, tally: &Tally, expected: &[Text]) -> Option<Verdict> {
        let evidence = tally.evidence.as_ref()?;
        let (premises, rest) = evidence.readings.split_at(step.given.len());
        let (values, predicted) = rest.split_at(step.values.len());

        let failed_premises: Vec<(usize, String)> = premises
            .iter()
            .cloned()
            .enumerate()
            .filter(|(at, reading)| !step.given[*at].accepts(reading))
            .collect();
        let outcome = step.prediction.as_ref().zip(predicted.first()).and_then(|(prediction, reading)| {
            let answer = prediction.answer.as_ref()?;
            (prediction.choice_for(reading) != Some(answer.choice)).then(|| reading.clone())
        });
        let goals_hold = step.goals.iter().zip(&tally.readings).all(|(goal, reading)| goal.accepts(reading));

        Some(if goals_hold && outcome.is_none() && failed_premises.is_empty() {
            Verdict::AsMeant(step.values.iter().map(|(name, _)| name.clone()).zip(values.to_vec()).collect())
        } else if evidence.is_at_rest {
            let commands = evidence.commands.clone();
            Verdict::Otherwise(Difference {
                outcome,
                failed_premises,
                detours: detours(&commands, expected),
                commands,
            })
        } else {
            Verdict::Pending
        })
    }
}

/// Each of the solution's commands accounts for one of the learner's: the same one, or else the first of its sort.
fn detours(given: &[Text], expected: &[Text]) -> Vec<Text> {
    let (mut detours, mut unmatched) = (given.to_vec(), Vec::new());
    for command in expected {
        match detours.iter().position(|own| own == command) {
            Some(index) => drop(detours.remove(index)),
            None => unmatched.push(command),
        }
    }
    for command in unmatched {
        if let Some(index) = detours.iter().position(|own| sort_of(own) == sort_of(command)) {
            detours.remove(index);
        }
    }
    detours
}

/// `kubectl delete` or `sim node kill`.
fn sort_of(command: &str) -> Vec<&str> {
    let has_group =
        ["sim node ", "sim controller ", "sim operator "].iter().any(|it| command.starts_with(it));
    command.split(' ').take(2 + usize::from(has_group)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(commands: &[&str]) -> Vec<Text> {
        commands.iter().map(|command| Text::from(*command)).collect()
    }

    #[test]
    fn the_same_command_accounts_for_one_before_a_similar_one_does() {
        let given =
            texts(&["kubectl set image d/shop shop=shop:v22", "kubectl set image d/shop shop=shop:v2"]);
        assert_eq!(detours(&given, &given[1..]), given[..1]);
    }

    #[test]
    fn deleting_another_pod_is_no_detour_but_deleting_a_second_is() {
        let given = texts(&["kubectl delete pod a", "sim node revive n", "kubectl delete pod c"]);
        assert_eq!(detours(&given, &texts(&["kubectl delete pod b", "sim node kill n"])), given[1..]);
    }
}
