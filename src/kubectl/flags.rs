//! kubectl's command line, parsed by the tables in `assets/kubectl/`, which also give help and completion.

use lexopt::Arg;

use crate::{
    api::{Millis, names, time},
    apiserver::Subresource,
    command::Failure,
};

const GLOBAL_FLAGS: &str = "namespace help";
const UNSIMULATED_GLOBAL_FLAGS: &str = "allow-missing-template-keys as as-group cluster context field-manager \
    insecure-skip-tls-verify kubeconfig kustomize k request-timeout server show-managed-fields subresource \
    template token user v";
/// Real commands that need something Setpoint lacks.
const UNSIMULATED_COMMANDS: &str =
    "alpha attach auth certificate completion debug kustomize options plugin proxy";

fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('|').collect())
}

#[derive(Clone, Copy)]
pub struct Flag {
    /// What commands list it as. That is its name, followed by `/VERB` where two flags have one name.
    id: &'static str,
    pub name: &'static str,
    pub short: &'static str,
    /// Empty for a switch; `=DEFAULT` if the value is optional.
    pub value: &'static str,
    pub help: &'static str,
}

impl Flag {
    fn all() -> impl Iterator<Item = Flag> {
        rows(include_str!("../../assets/kubectl/flags.txt")).map(|row| {
            let (id, short) = row[0].split_once(' ').unwrap_or((row[0], ""));
            Flag {
                id,
                name: id.split_once('/').map_or(id, |(name, _)| name),
                short,
                value: row[1],
                help: row[2],
            }
        })
    }

    fn needs_value(&self) -> bool {
        !self.value.is_empty() && !self.value.starts_with('=')
    }
}

#[derive(Clone, Copy)]
pub struct Command {
    /// The verb, then any subcommand and its aliases.
    names: &'static str,
    pub arguments: &'static str,
    pub summary: &'static str,
    flags: &'static str,
    unsimulated_flags: &'static str,
    pub example: &'static str,
}

impl Command {
    pub fn all() -> impl Iterator<Item = Command> {
        rows(include_str!("../../assets/kubectl/commands.txt")).map(|row| Command {
            names: row[0],
            arguments: row[1],
            summary: row[2],
            flags: row[3],
            unsimulated_flags: row[4],
            example: row[5],
        })
    }

    pub fn verb(&self) -> &'static str {
        self.names.split(' ').next().unwrap_or_default()
    }

    pub fn subcommand(&self) -> Option<&'static str> {
        self.names.split(' ').nth(1)
    }

    /// Such as `get` or `set image`.
    pub fn name(&self) -> &'static str {
        &self.names[..self.verb().len() + self.subcommand().map_or(0, |word| word.len() + 1)]
    }

    pub fn flags(&self) -> impl Iterator<Item = Flag> {
        let own = self.flags;
        Flag::all().filter(move |flag| has_word(own, flag.id) || has_word(GLOBAL_FLAGS, flag.name))
    }

    /// The command that these words start with.
    pub fn find(words: &[&str]) -> Option<Command> {
        let family = || Command::all().filter(|command| Some(&command.verb()) == words.first());
        let is_named =
            |command: &Command| command.names.split(' ').skip(1).any(|name| Some(&name) == words.get(1));
        family().find(is_named).or_else(|| family().find(|command| command.subcommand().is_none()))
    }
}

fn has_word(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|other| other == word)
}

/// The words that are neither flags nor their values. Flags may come before the verb.
pub fn bare_words(words: &[String]) -> Vec<&str> {
    let takes_next = |word: &str| {
        let is = |flag: &Flag| word.strip_prefix("--") == Some(flag.name) || word[1..] == *flag.short;
        word.len() > 1 && Flag::all().any(|flag| flag.needs_value() && is(&flag))
            || matches!(word, "--context" | "--kubeconfig")
    };
    let (mut bare, mut words) = (Vec::new(), words.iter().take_while(|word| *word != "--"));
    while let Some(word) = words.next() {
        if !word.starts_with('-') {
            bare.push(word.as_str());
        } else if takes_next(word) {
            words.next();
        }
    }
    bare
}

pub fn unknown_command(words: &[&str]) -> Failure {
    let verb = words.first().copied().unwrap_or_default();
    let subcommands: Vec<&str> =
        Command::all().filter(|command| command.verb() == verb).filter_map(|c| c.subcommand()).collect();
    match verb {
        "top" if words.len() > 1 => Failure::usage(&format!("unknown command \"{}\"", words[1]), verb),
        _ if !subcommands.is_empty() => {
            let asked = words.get(1).map_or(String::new(), |word| format!(", not \"{word}\""));
            format!("Setpoint simulates 'kubectl {verb}' with {}{asked}", subcommands.join(", ")).into()
        }
        "rolling-update" => {
            "'kubectl rolling-update' was removed in 1.18. Use a Deployment and 'kubectl rollout'".into()
        }
        _ if has_word(UNSIMULATED_COMMANDS, verb) => format!(
            "'kubectl {verb}' is real, but Setpoint does not simulate it. 'kubectl help' lists what it does"
        )
        .into(),
        _ => {
            let likely = names::closest(
                verb,
                &mut Command::all().filter(|c| c.subcommand().is_none()).map(|c| c.verb()),
            );
            let advice = likely.map_or(String::new(), |likely| format!("\n\nDid you mean this?\n\t{likely}"));
            format!("unknown command \"{verb}\" for \"kubectl\"{advice}").into()
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum DryRun {
    No,
    Client,
    Server,
}

#[derive(Clone)]
pub struct Args {
    pub command: Command,
    /// What follows the command's name.
    pub words: Vec<String>,
    /// What follows `--`.
    pub trailing: Vec<String>,
    pub dry_run: DryRun,
    /// All that followed `kubectl`.
    pub as_typed: Vec<String>,
    values: Vec<(&'static str, String)>,
    context_namespace: String,
}

impl Args {
    pub fn parse(command: Command, words: &[String]) -> Result<Args, Failure> {
        let usage = |problem: String| {
            Failure::from(format!("{problem}\nSee 'kubectl {} --help' for usage.", command.name()))
        };
        let (own, trailing) =
            words.split_at(words.iter().position(|word| word == "--").unwrap_or(words.len()));
        let mut args = Args {
            command,
            words: Vec::new(),
            trailing: trailing.iter().skip(1).cloned().collect(),
            dry_run: DryRun::No,
            as_typed: words.to_vec(),
            values: Vec::new(),
            context_namespace: String::new(),
        };
        let text = |word: std::ffi::OsString| word.into_string().unwrap_or_default();
        let mut parser = lexopt::Parser::from_args(own);
        while let Some(arg) = parser.next().map_err(|error| usage(error.to_string()))? {
            let (name, is_short) = match arg {
                Arg::Value(word) => {
                    args.words.push(text(word));
                    continue;
                }
                Arg::Long(name) => (name.to_owned(), false),
                Arg::Short(letter) => (letter.to_string(), true),
            };
            let spelt = format!("{}{name}", if is_short { "-" } else { "--" });
            let Some(flag) =
                command.flags().find(|flag| name == if is_short { flag.short } else { flag.name })
            else {
                return Err(usage(match () {
                    _ if has_word(command.unsimulated_flags, &name)
                        || has_word(UNSIMULATED_GLOBAL_FLAGS, &name) =>
                    {
                        format!("{spelt} is a real flag, but Setpoint does not simulate it")
                    }
                    _ if is_short => format!("unknown shorthand flag: '{name}' in {spelt}"),
                    _ => format!("unknown flag: {spelt}"),
                }));
            };
            let value = match flag.value.strip_prefix('=') {
                _ if flag.needs_value() => {
                    text(parser.value().map_err(|_| usage(format!("flag needs an argument: {spelt}")))?)
                }
                // In a cluster of short switches such as -Aw, what follows is the next switch.
                None if is_short && !own.iter().any(|word| word.starts_with(&format!("{spelt}="))) => {
                    "true".to_owned()
                }
                default => parser.optional_value().map_or(default.unwrap_or("true").to_owned(), text),
            };
            if let Some(expected) = expectation(&flag, &value) {
                return Err(usage(format!(
                    "invalid argument \"{value}\" for \"--{}\" flag: expected {expected}",
                    flag.name
                )));
            }
            args.values.push((flag.name, value));
        }
        args.words.drain(..args.words.len().min(command.name().split(' ').count()));
        args.dry_run = match args.get("dry-run") {
            None | Some("none" | "false") => DryRun::No,
            Some("client" | "true" | "unchanged") => DryRun::Client,
            Some("server") => DryRun::Server,
            Some(other) => {
                return Err(format!(
                    "Invalid dry-run value ({other}). Must be \"none\", \"server\", or \"client\"."
                )
                .into());
            }
        };
        Ok(args)
    }

    /// The whole command, as `--record` writes it down.
    pub fn line(&self) -> String {
        format!("kubectl {}", self.as_typed.join(" "))
    }

    pub fn with(&self, flag: &'static str, value: &str) -> Args {
        let mut more = self.clone();
        more.values.push((flag, value.to_owned()));
        more
    }

    pub fn without(&self, flag: &str) -> Args {
        let mut rest = self.clone();
        rest.values.retain(|(name, _)| *name != flag);
        rest
    }

    pub fn all(&self, flag: &str) -> impl Iterator<Item = &str> {
        self.values.iter().filter(move |(name, _)| *name == flag).map(|(_, value)| value.as_str())
    }

    /// Every value of a flag that takes lists separated by commas.
    pub fn list(&self, flag: &str) -> impl Iterator<Item = &str> {
        self.all(flag).flat_map(|value| value.split(',')).filter(|item| !item.is_empty())
    }

    pub fn get(&self, flag: &str) -> Option<&str> {
        self.all(flag).last()
    }

    pub fn required(&self, flag: &str) -> Result<&str, Failure> {
        self.get(flag).ok_or_else(|| format!("required flag(s) \"{flag}\" not set").into())
    }

    pub fn switch(&self, flag: &str) -> Option<bool> {
        self.get(flag).and_then(boolean)
    }

    pub fn is_on(&self, flag: &str) -> bool {
        self.switch(flag) == Some(true)
    }

    pub fn number(&self, flag: &str) -> Option<i64> {
        self.get(flag)?.parse().ok()
    }

    pub fn timeout(&self) -> Option<Millis> {
        let text = self.get("timeout")?;
        if text.starts_with('-') { Some(7 * time::DAY) } else { time::parse_duration(text) }
    }

    pub fn namespace(&self) -> &str {
        let choices = [self.get("namespace").unwrap_or_default(), &self.context_namespace];
        choices.into_iter().find(|name| !name.is_empty()).unwrap_or("default")
    }

    pub fn in_context(self, namespace: &str) -> Args {
        Args { context_namespace: namespace.to_owned(), ..self }
    }

    pub fn as_server_dry_run(&self) -> Args {
        Args { dry_run: DryRun::Server, ..self.clone() }
    }

    pub fn is_dry_run(&self) -> bool {
        self.dry_run != DryRun::No
    }

    pub fn subresource(&self) -> Result<Option<Subresource>, Failure> {
        match self.get("subresource") {
            None => Ok(None),
            Some("status") => Ok(Some(Subresource::Status)),
            Some("scale") => Ok(Some(Subresource::Scale)),
            Some(other) => {
                Err(format!("Setpoint simulates the subresources status and scale, not \"{other}\"").into())
            }
        }
    }

    pub fn usage_error(&self, problem: &str) -> Failure {
        Failure::usage(problem, self.command.name())
    }

    /// What kubectl adds to a confirmation.
    pub fn dry_run_suffix(&self) -> &'static str {
        match self.dry_run {
            DryRun::No => "",
            DryRun::Client => " (dry run)",
            DryRun::Server => " (server dry run)",
        }
    }
}

pub fn boolean(word: &str) -> Option<bool> {
    match word {
        "true" | "True" | "TRUE" | "t" | "T" | "1" => Some(true),
        "false" | "False" | "FALSE" | "f" | "F" | "0" => Some(false),
        _ => None,
    }
}

/// What the flag expects, if `value` is not that.
fn expectation(flag: &Flag, value: &str) -> Option<&'static str> {
    match flag.value {
        "" => boolean(value).is_none().then_some("true or false"),
        "N" | "SECONDS" => value.parse::<i32>().is_err().then_some("a whole number up to 2147483647"),
        "DURATION" => {
            time::parse_duration(value.trim_start_matches('-')).is_none().then_some("a duration such as 30s")
        }
        _ => None,
    }
}
