//! How the nodes fared with the scheduler: a line in a node's head, or the whole table.

use yew::prelude::*;

use crate::{
    api::Sort,
    runtime::{Ballot, CRITERIA, Filter},
    scene::board::placement::{Mark, all_marks},
    web::words,
};

fn name(filter: Filter) -> String {
    match filter {
        Filter::Cordon => t!("filter.cordon"),
        Filter::Taints => t!("filter.taints"),
        Filter::NodeAffinity => t!("filter.node-affinity"),
        Filter::Ports => t!("filter.ports"),
        Filter::Resources => t!("filter.resources"),
        Filter::Volumes => t!("filter.volumes"),
        Filter::Spread => t!("filter.spread"),
        Filter::PodAffinity => t!("filter.pod-affinity"),
    }
}

pub fn mark(mark: Mark) -> Html {
    match mark {
        Mark::Passed(filter) | Mark::Failed(filter) => labelled(mark, format!(" {}", name(filter))),
        Mark::Score { .. } => labelled(mark, format!(" {}", t!("ballot.points"))),
        Mark::Blank => labelled(mark, String::new()),
    }
}

fn labelled(mark: Mark, label: String) -> Html {
    match mark {
        Mark::Passed(_) => html! { <span class="vote is-passed">{"✓"}{label}</span> },
        Mark::Failed(_) => html! { <span class="vote is-failed">{"✗"}{label}</span> },
        Mark::Score { points, has_won } => {
            html! { <span class={classes!("vote", has_won.then_some("has-won"))}><b>{points}</b><span class="if-wide">{label}</span></span> }
        }
        Mark::Blank => html! { <span class="vote" /> },
    }
}

/// A column for each node: the filters, then each score with its weight, then the total.
pub fn table(ballot: &Ballot, winner: &str) -> Html {
    let mut nodes: Vec<_> = ballot.nodes.iter().collect();
    nodes.order_by(|(node, _)| (node.len(), node));
    let marks: Vec<Vec<Mark>> = nodes.iter().map(|(node, _)| all_marks(ballot, node, winner)).collect();
    let marks_on = |line: usize| marks.iter().map(|all| labelled(all[line], String::new())).collect();
    let scores_on = |line: usize| {
        nodes
            .iter()
            .map(|(_, result)| html! { {result.map_or(String::new(), |scores| scores[line].to_string())} })
            .collect()
    };
    let row = |label: String, cells: Vec<Html>| {
        html! { <tr><th scope="row">{label}</th>{for cells.into_iter().map(|cell| html! { <td>{cell}</td> })}</tr> }
    };
    html! {
        <div class="ballot" role="region" tabindex="0" aria-label={t!("ballot.title")}>
            <table>
                <tr><td />{for nodes.iter().map(|(node, _)| html! { <th scope="col">{node}</th> })}</tr>
                for (line, filter) in ballot.filters.iter().enumerate() {
                    {row(name(*filter), marks_on(line))}
                }
                if nodes.iter().any(|(_, result)| result.is_ok()) {
                    for (line, (criterion, weight)) in CRITERIA.iter().enumerate() {
                        {row(format!("{} × {weight}", words::named("score", criterion)), scores_on(line))}
                    }
                    {row(t!("ballot.points"), marks_on(ballot.filters.len()))}
                }
            </table>
        </div>
    }
}
