//! What a program works with: its flags, its input and its output.

use crate::sh::{
    flow::{Blocker, Flow, Stop, complain, lacks},
    host::{FileError, Host},
    scope::Scope,
};

/// What one program may read, however many files it names.
const MAX_READ_BYTES: usize = 16 << 20;

pub struct Call<'a> {
    pub name: &'a str,
    pub scope: &'a Scope,
    pub host: &'a mut dyn Host,
    input: Option<&'a mut String>,
    has_keyboard: bool,
    pub out: String,
    pub err: String,
    pub bytes_read: usize,
    /// It has complained of one operand, and gone on to the next.
    pub has_failed: bool,
}

pub struct Options<'a> {
    given: Vec<(&'static str, &'a str)>,
    pub operands: Vec<&'a str>,
}

impl<'a> Options<'a> {
    /// A flag goes by the first of its spellings.
    pub fn value(&self, flag: &str) -> Option<&'a str> {
        self.given.iter().rfind(|(name, _)| *name == flag).map(|(_, value)| *value)
    }

    pub fn has(&self, flag: &str) -> bool {
        self.value(flag).is_some()
    }

    pub fn number(&self, flag: &str) -> Flow<Option<usize>> {
        let parse = |word: &str| word.parse().or_else(|_| complain(format!("invalid number '{word}'")));
        self.value(flag).map(parse).transpose()
    }
}

impl<'a> Call<'a> {
    pub fn new(
        name: &'a str,
        scope: &'a Scope,
        host: &'a mut dyn Host,
        input: Option<&'a mut String>,
        has_keyboard: bool,
    ) -> Call<'a> {
        let (out, err) = (String::new(), String::new());
        Call { name, scope, host, input, has_keyboard, out, err, bytes_read: 0, has_failed: false }
    }

    /// `known` lists the flags, as in `q|quiet O|output-document=`. One with `=` takes a value.
    pub fn options<'w>(&self, known: &'static str, words: &[&'w str]) -> Flow<Options<'w>> {
        let find = |spelling: &str, dashes: &str| {
            let is_named = |flag: &&str| flag.trim_end_matches('=').split('|').any(|one| one == spelling);
            match known.split_whitespace().find(is_named) {
                Some(flag) => Ok((flag.split(['|', '=']).next().unwrap_or(flag), flag.ends_with('='))),
                None => lacks(&format!("{} {dashes}{spelling}", self.name)),
            }
        };
        let (mut options, mut words) =
            (Options { given: Vec::new(), operands: Vec::new() }, words.iter().copied());
        while let Some(word) = words.next() {
            if word == "--" {
                options.operands.extend(words.by_ref());
            } else if let Some(long) = word.strip_prefix("--") {
                let (spelling, value) =
                    long.split_once('=').map_or((long, None), |(name, value)| (name, Some(value)));
                let (flag, takes_value) = find(spelling, "--")?;
                let value = value.or_else(|| if takes_value { words.next() } else { None });
                options.given.push((flag, value.unwrap_or_default()));
            } else if let Some(mut letters) = word.strip_prefix('-').filter(|letters| !letters.is_empty()) {
                while let Some(letter) = letters.chars().next() {
                    let (spelling, rest) = letters.split_at(letter.len_utf8());
                    let (flag, takes_value) = find(spelling, "-")?;
                    let value =
                        if takes_value && rest.is_empty() { words.next().unwrap_or_default() } else { rest };
                    options.given.push((flag, value));
                    letters = if takes_value { "" } else { rest };
                }
            } else {
                options.operands.push(word);
            }
        }
        Ok(options)
    }

    pub fn line(&mut self, text: &str) {
        self.out.extend([text, "\n"]);
    }

    /// Complains, and will exit with 1 in the end.
    pub fn warn(&mut self, problem: &str) {
        self.err += &format!("{}: {problem}\n", self.name);
        self.has_failed = true;
    }

    pub fn read_file(&mut self, path: &str) -> Result<String, FileError> {
        if path == "/dev/null" {
            return Ok(String::new());
        }
        if self.bytes_read > MAX_READ_BYTES {
            let limit = format!("one command may read at most {} MiB of files", MAX_READ_BYTES >> 20);
            return Err(FileError::Refused(limit));
        }
        self.host.read(&self.scope.resolve(path)).inspect(|text| self.bytes_read += text.len())
    }

    pub fn write_file(&mut self, path: &str, text: &str, appends: bool) -> Result<(), FileError> {
        if path == "/dev/null" { Ok(()) } else { self.host.write(&self.scope.resolve(path), text, appends) }
    }

    pub fn read_input(&mut self) -> Flow<String> {
        match &mut self.input {
            Some(input) => {
                self.bytes_read += input.len();
                Ok(std::mem::take(input))
            }
            None if self.has_keyboard => Err(Stop::Blocks(Blocker::Input)),
            None if self.scope.is_terminal() => {
                complain("there is no input; give it with <<EOF or a pipe".into())
            }
            None => Ok(String::new()),
        }
    }

    /// The files one after another, or with none the input.
    pub fn read_all(&mut self, paths: &[&str]) -> Flow<String> {
        let mut text = String::new();
        for path in if paths.is_empty() { &["-"] } else { paths } {
            match if *path == "-" { Ok(self.read_input()?) } else { self.read_file(path) } {
                Ok(more) => text += &more,
                Err(FileError::Refused(why)) => return complain(why),
                Err(FileError::IsDirectory) => self.warn("read error: Is a directory"),
                Err(why) if self.name == "cat" => self.warn(&format!("can't open '{path}': {why}")),
                Err(why) => self.warn(&format!("{path}: {why}")),
            }
        }
        Ok(text)
    }
}
