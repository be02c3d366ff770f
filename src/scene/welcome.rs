//! The first screen's guided tour: delete a pod, then guess what relabelling one will do.

use super::{
    Viewer,
    caption::{Caption, Question},
    followed::Followed,
    reading::Reading,
};
use crate::{
    api::{Key, kind},
    runtime::Gauge,
};

/// None once the visitor has gone their own way.
pub fn tour(followed: &Followed, viewer: &Viewer) -> Option<Caption> {
    let is_unchanged = followed.object()?.at("metadata.generation").count() == 1;
    let is_first_screen = is_unchanged && followed.subject == Some(Key::new(kind::RC, "default", "web"));
    if !viewer.is_welcome || !is_first_screen || followed.session.recording.wait().is_some() {
        return None;
    }
    let Gauge { want, ready, .. } = Reading::last(followed.cluster, followed.object()?)?.gauge;
    if want != ready || want == 0 {
        return None;
    }
    let is_deletion = |command: &str| command.starts_with("kubectl delete pod");
    match commands(followed)[..] {
        [] => {
            let caption = Caption::new(msg!("welcome.thermostat", n = want)).and(msg!("welcome.delete-one"));
            Some(Caption { invites_deletion: true, ..caption })
        }
        [only] if is_deletion(only) => ask(followed, want),
        [second, first] if is_deletion(first) && second.contains(" app=debug") => {
            Some(reveal(followed, viewer))
        }
        _ => None,
    }
}

/// The latest of the visitor's commands, newest first. The first screen's own does not count.
fn commands<'a>(followed: &Followed<'a>) -> Vec<&'a str> {
    let all = followed.cluster.trace().newest_first().filter_map(|entry| entry.command());
    all.filter(|command| *command != "kubectl apply -f rc.yaml").take(3).collect()
}

fn ask(followed: &Followed, want: i64) -> Option<Caption> {
    let pod = followed.store.all(kind::POD).next()?;
    let question = Question {
        choices: vec![want - 1, want, want + 1],
        command: format!("kubectl label {} app=debug --overwrite", pod.key().arguments()),
    };
    let caption = Caption::new(msg!("caption.looks-again", n = want)).and(msg!("welcome.question"));
    Some(Caption { question: Some(question), ..caption })
}

fn reveal(followed: &Followed, viewer: &Viewer) -> Caption {
    let count = followed.store.count(kind::POD);
    let verdict = if viewer.guess == Some(count as i64) {
        msg!("welcome.right", n = count)
    } else {
        msg!("welcome.count", n = count)
    };
    Caption { lead: vec![verdict, msg!("welcome.reveal")], ..Caption::default() }.and(msg!("welcome.onward"))
}
