//! Programs that count, order and cut lines.

use super::call::Call;
use crate::{
    api::{Sort, base64},
    sh::flow::{Blocker, Flow, Stop, complain, lacks},
};

/// `head` and `tail`.
pub fn ends(call: &mut Call, words: &[&str]) -> Flow {
    // `-5` is short for `-n 5`.
    let is_count = |word: &str| word.strip_prefix('-').is_some_and(|count| count.parse::<usize>().is_ok());
    let spelt_out =
        words.iter().flat_map(|word| if is_count(word) { vec!["-n", &word[1..]] } else { vec![*word] });
    let options = call.options("n|lines= f|F|follow", &spelt_out.collect::<Vec<_>>())?;
    let count = options.number("n")?.unwrap_or(10);
    let follows = call.name == "tail" && options.has("f");
    if follows && options.operands.len() > 1 {
        return lacks("tail -f of several files");
    }
    // `-F` waits for a file that is not there yet.
    let is_awaited =
        words.contains(&"-F") && options.operands.iter().any(|path| call.read_file(path).is_err());
    let text = if is_awaited { String::new() } else { call.read_all(&options.operands)? };

    let lines = text.split_inclusive('\n');
    call.out = match options.value("n") {
        _ if call.name == "head" => lines.take(count).collect(),
        Some(first) if first.starts_with('+') => lines.skip(count.saturating_sub(1)).collect(),
        _ => lines.skip(text.lines().count().saturating_sub(count)).collect(),
    };
    match options.operands[..] {
        ["/dev/null"] if follows => Err(Stop::Blocks(Blocker::Forever)),
        [path] if follows && !call.has_failed => {
            Err(Stop::Blocks(Blocker::Appends(call.scope.resolve(path), text.len())))
        }
        _ => Ok(0),
    }
}

pub fn wc(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("l w c", words)?;
    if options.operands.len() > 1 {
        return lacks("wc of several files; use cat and a pipe");
    }
    let text = call.read_all(&options.operands)?;
    let all = [("l", text.matches('\n').count()), ("w", text.split_whitespace().count()), ("c", text.len())];
    let wants_all = all.iter().all(|(flag, _)| !options.has(flag));
    let counts: Vec<usize> =
        all.iter().filter(|(flag, _)| wants_all || options.has(flag)).map(|(_, n)| *n).collect();
    let width = if counts.len() == 1 { 0 } else { 9 };
    let columns = counts.iter().map(|count| format!("{count:width$}"));
    if !call.has_failed {
        call.line(
            &columns
                .chain(options.operands.iter().map(|path| path.to_string()))
                .collect::<Vec<_>>()
                .join(" "),
        );
    }
    Ok(0)
}

pub fn sort(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("r n u k=", words)?;
    let (text, column) = (call.read_all(&options.operands)?, options.number("k")?);
    let mut lines: Vec<(i64, &str, &str)> = Vec::new();
    for line in text.lines() {
        let key =
            column.map_or(line, |column| line.split_whitespace().nth(column.saturating_sub(1)).unwrap_or(""));
        let digits =
            key.trim_start().split(|c: char| !c.is_ascii_digit() && c != '-').next().unwrap_or_default();
        lines.push((digits.parse().ok().filter(|_| options.has("n")).unwrap_or(0), key, line));
    }
    lines.order();
    if options.has("u") {
        lines.dedup();
    }
    if options.has("r") {
        lines.reverse();
    }
    lines.iter().for_each(|(.., line)| call.line(line));
    Ok(0)
}

pub fn uniq(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("c", words)?;
    let text = call.read_all(&options.operands)?;
    for same in text.lines().collect::<Vec<_>>().chunk_by(|left, right| left == right) {
        let count = if options.has("c") { format!("{:7} ", same.len()) } else { String::new() };
        call.line(&(count + same[0]));
    }
    Ok(0)
}

pub fn cut(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("d= f=", words)?;
    let fields: Option<Vec<usize>> =
        options.value("f").unwrap_or_default().split(',').map(|n| n.parse().ok()).collect();
    let Some(fields) = fields else { return lacks("cut with anything but -d and -f N,N") };
    let delimiter = options.value("d").and_then(|text| text.chars().next()).unwrap_or('\t');
    for line in call.read_all(&options.operands)?.lines() {
        let is_kept = |(number, _): &(usize, &str)| fields.contains(number) || !line.contains(delimiter);
        let kept: Vec<&str> =
            (1..).zip(line.split(delimiter)).filter(is_kept).map(|(_, field)| field).collect();
        call.line(&kept.join(&delimiter.to_string()));
    }
    Ok(0)
}

pub fn base64(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("d|D|decode w|wrap=", words)?;
    let text = call.read_all(&options.operands)?;
    if options.has("d") {
        let bytes = base64::decode(&text).or_else(|_| complain("invalid input".into()))?;
        call.out = String::from_utf8(bytes).or_else(|_| lacks("data that is not text"))?;
        return Ok(0);
    }
    let encoded = base64::encode(&text);
    match options.number("w")?.unwrap_or(76) {
        0 => call.out = encoded,
        width => encoded.as_bytes().chunks(width).for_each(|line| call.line(&String::from_utf8_lossy(line))),
    }
    Ok(0)
}
