//! kubectl, as a client of the API server. Each verb has a file.

mod apply;
mod autoscale;
mod config;
mod containers;
mod cp;
mod delete;
mod diff;
mod discover;
mod drain;
mod edit;
mod events;
mod exec;
mod explain;
mod expose;
pub mod flags;
mod generate;
mod get;
mod help;
mod label;
mod logs;
mod node;
mod patch;
mod port_forward;
pub mod print;
mod relay;
mod rollout;
mod rollout_status;
mod run;
mod scale;
mod set;
mod set_env;
mod set_image;
mod sources;
pub mod targets;
mod top;
mod wait_for;
mod write;

use self::flags::{Args, Command};
use crate::command::{Context, Done, Progress, Run};

pub fn run(context: &mut Context, words: &[String]) -> Run {
    let bare = flags::bare_words(words);
    let (wants_help, named) = match &bare[..] {
        ["help", rest @ ..] => (true, rest),
        all => (
            all.is_empty()
                || words.iter().take_while(|word| *word != "--").any(|word| word == "-h" || word == "--help"),
            all,
        ),
    };
    let found = Command::find(named);
    if wants_help {
        let verb = named.first().copied().unwrap_or_default();
        if !verb.is_empty() && Command::all().all(|command| command.verb() != verb) {
            return Err(flags::unknown_command(named));
        }
        context.out.write(found.map_or_else(|| help::overview(verb), help::of));
        return Ok(Progress::Done);
    }
    // `kubectl create role` names a subcommand, not a file.
    let command = found.filter(|command| command.name() != "create" || named.len() == 1);
    let args = Args::parse(command.ok_or_else(|| flags::unknown_command(named))?, words)?;
    let args = &args.in_context(context.cluster.context_namespace());
    if args.is_on("record") {
        context.out.warn("Flag --record has been deprecated, --record will be removed in the future");
    }
    if matches!(args.get("dry-run"), Some("unchanged" | "true")) {
        context.out.warn("Warning: --dry-run is deprecated and can be replaced with --dry-run=client.");
    }
    match command_of(args) {
        Verb::Waits(verb) => verb(context, args),
        Verb::Immediate(verb) => verb(context, args).map(|()| Progress::Done),
    }
}

enum Verb {
    Immediate(fn(&mut Context, &Args) -> Done),
    Waits(fn(&mut Context, &Args) -> Run),
}

fn command_of(args: &Args) -> Verb {
    use Verb::{Immediate, Waits};
    match args.command.name() {
        "get" => Waits(get::get),
        "describe" => Immediate(get::describe),
        "create" => Immediate(apply::create),
        "apply" => Immediate(apply::apply),
        "apply view-last-applied" => Immediate(apply::view_last_applied),
        "replace" => Waits(apply::replace),
        "edit" => Waits(edit::start),
        "patch" => Immediate(patch::patch),
        "scale" => Immediate(scale::scale),
        "set image" => Immediate(set_image::set_image),
        "set env" => Immediate(set_env::set_env),
        "set resources" => Immediate(set::set_resources),
        "autoscale" => Immediate(autoscale::autoscale),
        "diff" => Immediate(diff::diff),
        "events" => Waits(events::events),
        name if name.starts_with("top ") => Immediate(top::top),
        name if name.starts_with("config ") => Immediate(config::config),
        "api-versions" => Immediate(discover::api_versions),
        "cluster-info" => Immediate(discover::cluster_info),
        "delete" => Waits(delete::delete),
        "label" | "annotate" => Immediate(label::label),
        "expose" => Immediate(expose::expose),
        "cordon" | "uncordon" => Immediate(node::cordon),
        "drain" => Waits(drain::drain),
        "taint" => Immediate(node::taint),
        "rollout status" => Waits(rollout_status::status),
        name if name.starts_with("rollout ") => Immediate(rollout::rollout),
        "run" => Waits(run::run),
        "logs" => Waits(logs::logs),
        "exec" => Waits(exec::exec),
        "cp" => Immediate(cp::cp),
        "port-forward" => Waits(port_forward::port_forward),
        "wait" => Waits(wait_for::wait),
        "explain" => Waits(explain::explain),
        "api-resources" => Immediate(discover::api_resources),
        "version" => Immediate(discover::version),
        _ => Immediate(generate::generate),
    }
}
