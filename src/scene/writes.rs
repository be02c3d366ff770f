//! What a controller did, in a sentence or two however many requests it sent.

use crate::{
    api::kind,
    explain::Msg,
    runtime::{Pass, Write},
};

const MAX_SENTENCES: usize = 3;

/// How many of its writes a pass had, listed or not.
pub fn count(pass: &Pass) -> usize {
    let unlisted = pass.afterwards.iter().find(|message| message.id() == "did.more");
    pass.writes.len() + unlisted.and_then(|more| more.value("n").parse().ok()).unwrap_or(0)
}

pub fn refusal(pass: &Pass) -> Option<&Write> {
    pass.writes.iter().find(|write| write.failed)
}

pub fn is_creation(message: &Msg) -> bool {
    matches!(message.id(), "did.create" | "did.create-for" | "did.create-set")
}

/// Whether all that the pass did was to create pods.
pub fn only_created_pods(pass: &Pass) -> bool {
    let created_pod = |write: &Write| is_creation(&write.says) && write.key.kind == kind::POD;
    !pass.writes.is_empty() && pass.writes.iter().all(created_pod)
}

/// One pass, or several of one controller. Writes of a kind are counted, and a refusal comes first.
pub fn summary(passes: &[&Pass]) -> Vec<Msg> {
    // An eviction is two requests, and the second says it all.
    let is_prelude = |write: &&Write| write.says.id() == "did.mark-disrupted" && !write.failed;
    let (preludes, writes): (Vec<&Write>, Vec<&Write>) =
        passes.iter().flat_map(|pass| &pass.writes).partition(is_prelude);
    if let Some(refused) = writes.iter().find(|write| write.failed) {
        return vec![refused.says.clone()];
    }
    let alike =
        |left: &&Write, right: &&Write| left.says.id() == right.says.id() && left.key.kind == right.key.kind;
    let runs: Vec<&[&Write]> = writes.chunk_by(alike).collect();
    let total = passes.iter().map(|pass| count(pass)).sum::<usize>() - preludes.len();
    let unlisted = total - writes.len();
    let mut sentences = Vec::new();
    for run in &runs {
        let length = if runs.len() == 1 { run.len() + unlisted } else { run.len() };
        match counted(run[0], length) {
            Some(sentence) => sentences.push((sentence, length)),
            None => sentences.extend(run.iter().map(|write| (write.says.clone(), 1))),
        }
    }
    // "And 1 more" takes as much room as saying what that was.
    sentences.truncate(if sentences.len() > MAX_SENTENCES { MAX_SENTENCES - 1 } else { MAX_SENTENCES });
    let told: usize = sentences.iter().map(|(_, writes)| writes).sum();
    let mut sentences: Vec<Msg> = sentences.into_iter().map(|(sentence, _)| sentence).collect();
    if told < total {
        sentences.push(msg!("did.more", n = total - told));
    }
    sentences
}

/// Words for `n` writes like this one, if there are several and they are done to pods.
fn counted(write: &Write, n: usize) -> Option<Msg> {
    if n == 1 || write.key.kind != kind::POD {
        return None;
    }
    Some(match write.says.id() {
        _ if is_creation(&write.says) => msg!("writes.created", n = n),
        "did.delete" => msg!("writes.deleted", n = n),
        "did.adopt" => msg!("writes.adopted", n = n),
        "did.release" | "did.orphan" => msg!("writes.released", n = n),
        "did.evict" => msg!("writes.evicted", n = n),
        "did.mark-failed" => msg!("writes.marked-failed", n = n),
        "did.bind" => msg!("writes.bound", n = n),
        "did.start" => msg!("writes.started", n = n),
        "did.stop" => msg!("writes.stopped", n = n),
        _ => return None,
    })
}
