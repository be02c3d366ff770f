//! Programs that only print.

use super::call::Call;
use crate::sh::flow::{Flow, MAX_TEXT_BYTES, complain, lacks, too_long};

fn unescaped(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text.chars());
    while let Some(c) = rest.next() {
        match (c, if c == '\\' { rest.next() } else { None }) {
            (_, Some('n')) => plain.push('\n'),
            (_, Some('t')) => plain.push('\t'),
            (_, Some('r')) => plain.push('\r'),
            (_, Some('\\') | None) => plain.push(c),
            (_, Some(other)) => plain.extend([c, other]),
        }
    }
    plain
}

pub fn echo(call: &mut Call, words: &[&str]) -> Flow {
    let count = words.iter().take_while(|word| matches!(**word, "-n" | "-e" | "-ne" | "-en")).count();
    let (switches, text) = (words[..count].concat(), words[count..].join(" "));
    call.out = if switches.contains('e') { unescaped(&text) } else { text };
    if !switches.contains('n') {
        call.out.push('\n');
    }
    Ok(0)
}

pub fn printf(call: &mut Call, words: &[&str]) -> Flow {
    let Some((format, mut values)) = words.split_first() else { return complain("missing format".into()) };
    let format = unescaped(format);
    // The format is used again for as long as there are values.
    loop {
        let (before, mut rest) = (values.len(), format.chars());
        while let Some(c) = rest.next() {
            match if c == '%' { rest.next() } else { None } {
                None | Some('%') => call.out.push(c),
                Some('s' | 'd') => call.out += values.split_off_first().unwrap_or(&""),
                Some(_) => return lacks("formats of printf other than %s and %d"),
            }
        }
        if call.out.len() > MAX_TEXT_BYTES {
            return too_long();
        } else if values.is_empty() || values.len() == before {
            return Ok(0);
        }
    }
}

/// `env` and `printenv`.
pub fn env(call: &mut Call, names: &[&str]) -> Flow {
    let environment = call.scope.environment(call.host);
    if call.name == "env" && !names.is_empty() {
        return lacks("env with arguments; write NAME=value COMMAND");
    }
    if names.is_empty() {
        environment.entries().iter().for_each(|(name, value)| call.line(&format!("{name}={}", value.str())));
    }
    for name in names {
        match environment.find(name) {
            Some(value) => call.line(value.str()),
            None => call.has_failed = true,
        }
    }
    Ok(0)
}

pub fn hostname(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("i s", words)?;
    let name = call.host.read("/etc/hostname").or_else(|_| lacks("a hostname for the terminal"))?;
    let addresses = if options.has("i") { call.host.look_up(name.trim()).ok() } else { None };
    call.out = addresses.map_or(name, |(_, addresses)| addresses.join(" ") + "\n");
    Ok(0)
}

pub fn pwd(call: &mut Call, _: &[&str]) -> Flow {
    if call.scope.is_terminal() {
        return lacks("pwd in the terminal, since the editor's files are in no folder");
    }
    call.line(&call.scope.directory);
    Ok(0)
}

pub fn seq(call: &mut Call, words: &[&str]) -> Flow {
    let numbers: Option<Vec<i32>> = words.iter().map(|word| word.parse().ok()).collect();
    let (first, step, last) = match numbers.as_deref() {
        Some([last]) => (1, 1, *last),
        Some([first, last]) => (*first, 1, *last),
        Some([first, step, last]) => (*first, *step, *last),
        _ => return lacks("seq with anything but one to three whole numbers"),
    };
    let mut next = Some(first);
    while let Some(number) = next.filter(|number| if step < 0 { *number >= last } else { *number <= last }) {
        call.line(&number.to_string());
        next = number.checked_add(step);
        if call.out.len() > MAX_TEXT_BYTES {
            return too_long();
        }
    }
    Ok(0)
}
