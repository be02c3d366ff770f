//! `test` and `[`.

use super::call::Call;
use crate::sh::{
    flow::{Flow, Stop, lacks},
    host::Entry,
};

pub fn test(call: &mut Call, words: &[&str]) -> Flow {
    let holds = match words {
        [inner @ .., "]"] if call.name == "[" => any(call, inner),
        _ if call.name == "[" => Err(Stop::Complaint("missing ]".into())),
        _ => any(call, words),
    };
    match holds {
        Err(Stop::Complaint(problem)) => {
            call.err = format!("sh: {problem}\n");
            Ok(2)
        }
        holds => Ok((!holds?).into()),
    }
}

/// `-a` binds more tightly than `-o`.
fn any(call: &mut Call, words: &[&str]) -> Flow<bool> {
    let mut has_one_held = false;
    for alternative in words.split(|word| *word == "-o") {
        let mut have_all_held = true;
        for part in alternative.split(|word| *word == "-a") {
            let negations = part.iter().take_while(|word| **word == "!").count();
            have_all_held &= holds(call, &part[negations..])? == (negations % 2 == 0);
        }
        has_one_held |= have_all_held;
    }
    Ok(has_one_held)
}

fn holds(call: &mut Call, words: &[&str]) -> Flow<bool> {
    let entry = |path: &str| call.host.entry(&call.scope.resolve(path));
    let number =
        |word: &str| word.trim().parse::<i64>().map_err(|_| Stop::Complaint(format!("{word}: bad number")));
    Ok(match *words {
        [] => false,
        [text] | ["-n", text] => !text.is_empty(),
        ["-z", text] => text.is_empty(),
        ["-e" | "-r" | "-x", path] => entry(path).is_some(),
        ["-f", path] => entry(path) == Some(Entry::File),
        ["-d", path] => entry(path) == Some(Entry::Directory),
        ["-s", path] => call.read_file(path).is_ok_and(|text| !text.is_empty()),
        [left, "=" | "==", right] => left == right,
        [left, "!=", right] => left != right,
        [left, "-eq", right] => number(left)? == number(right)?,
        [left, "-ne", right] => number(left)? != number(right)?,
        [left, "-lt", right] => number(left)? < number(right)?,
        [left, "-le", right] => number(left)? <= number(right)?,
        [left, "-gt", right] => number(left)? > number(right)?,
        [left, "-ge", right] => number(left)? >= number(right)?,
        [flag @ ("-w" | "-L" | "-h" | "-S" | "-p" | "-t" | "("), ..] | [_, flag @ ("-nt" | "-ot"), _] => {
            return lacks(&format!("test {flag}"));
        }
        [_, operand, ..] => return Err(Stop::Complaint(format!("{operand}: unknown operand"))),
    })
}
