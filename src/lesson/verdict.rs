//! What to tell the learner once the goals are met. It is read from their cluster, never taken on the author's word.

use super::{format::Step, tally::Tally};
use crate::api::{Millis, Text};

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The cluster does not bear the explanation out, but it has yet to come to rest.
    Pending,
    /// The explanation is true of this cluster.
    AsMeant {
        /// For its `{name}`s.
        values: Vec<(Text, String)>,
        /// It was true until this time, and the cluster has since moved on by itself.
        until: Option<Millis>,
    },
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
        Some(if evidence.is_borne_out {
            let readings = evidence.readings.iter().skip(step.given.len()).cloned();
            let values = step.values.iter().map(|(name, _)| name.clone()).zip(readings).collect();
            Verdict::AsMeant { values, until: evidence.is_dated.then_some(evidence.time) }
        } else if evidence.is_at_rest {
            Verdict::Otherwise(Difference {
                outcome: step.other_outcome(&evidence.readings).cloned(),
                failed_premises: step.failed_premises(&evidence.readings),
                detours: detours(&evidence.commands, expected),
                commands: evidence.commands.clone(),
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

/// The command without its names and values, such as `kubectl delete rc --cascade`.
fn sort_of(command: &str) -> Vec<&str> {
    let is_incidental = |flag: &&str| ["--wait", "--overwrite"].contains(flag);
    let flags =
        command.split(' ').filter(|word| word.starts_with("--")).flat_map(|flag| flag.split('=').next());
    let words = command.split([' ', '/']).take(3).map(|word| word.trim_end_matches('s'));
    words.chain(flags.filter(|flag| !is_incidental(flag))).collect()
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
    fn a_flag_that_the_solution_lacks_makes_a_detour() {
        let given = texts(&["kubectl delete rc web --cascade=orphan --wait=false"]);
        assert_eq!(detours(&given, &texts(&["kubectl delete rc web"])), given);
    }

    #[test]
    fn deleting_another_pod_is_no_detour_but_deleting_a_second_is() {
        let given = texts(&["kubectl delete pod a", "sim node revive n", "kubectl delete pod c"]);
        assert_eq!(
            detours(&given, &texts(&["kubectl delete pod/b --wait=false", "sim node kill n"])),
            given[1..]
        );
    }
}
