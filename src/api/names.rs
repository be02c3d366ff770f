//! The syntax of names and labels, and the making of generated names.
//!
//! Each check returns the API server's complaints, word for word; none means that the text is valid.

/// No vowels, so that a generated name spells no word.
const ALPHABET: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";

fn shaped(text: &str, at_ends: fn(u8) -> bool, inside: &[u8]) -> bool {
    let bytes = text.as_bytes();
    [bytes.first(), bytes.last()].into_iter().all(|end| end.is_some_and(|byte| at_ends(*byte)))
        && bytes.iter().all(|byte| at_ends(*byte) || inside.contains(byte))
}

fn is_dns_label(text: &str) -> bool {
    shaped(text, |byte| byte.is_ascii_lowercase() || byte.is_ascii_digit(), b"-")
}

fn is_label_word(text: &str) -> bool {
    shaped(text, |byte| byte.is_ascii_alphanumeric(), b"-_.")
}

fn complaints(text: &str, limit: usize, well_formed: bool, rule: &str) -> Vec<String> {
    let too_long = (text.len() > limit).then(|| format!("must be no more than {limit} characters"));
    too_long.into_iter().chain((!well_formed).then(|| rule.to_owned())).collect()
}

pub fn dns_subdomain(text: &str) -> Vec<String> {
    let rule = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', \
        and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is \
        '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
    complaints(text, 253, text.split('.').all(is_dns_label), rule)
}

pub fn dns_label(text: &str) -> Vec<String> {
    let rule = if text.split('.').all(is_dns_label) {
        "must not contain dots"
    } else {
        "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must start \
        and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is \
        '[a-z0-9]([-a-z0-9]*[a-z0-9])?')"
    };
    complaints(text, 63, is_dns_label(text), rule)
}

pub fn service_name(text: &str) -> Vec<String> {
    let rule = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an \
        alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used \
        for validation is '[a-z]([-a-z0-9]*[a-z0-9])?')";
    complaints(text, 63, is_dns_label(text) && !text.starts_with(|c: char| c.is_ascii_digit()), rule)
}

pub fn port_name(text: &str) -> Vec<String> {
    let allowed = text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-');
    let rule = "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)";
    let mut found = complaints(text, 15, allowed, rule);
    let rules = [
        (!text.bytes().any(|byte| byte.is_ascii_lowercase()), "must contain at least one letter (a-z)"),
        (text.contains("--"), "must not contain consecutive hyphens"),
        (text.starts_with('-') || text.ends_with('-'), "must not begin or end with a hyphen"),
    ];
    found.extend(rules.iter().filter(|(broken, _)| *broken).map(|(_, rule)| rule.to_string()));
    found
}

pub fn config_key(text: &str) -> Vec<String> {
    let rule = "a valid config key must consist of alphanumeric characters, '-', '_' or '.' (e.g. 'key.name',  \
        or 'KEY_NAME',  or 'key-name', regex used for validation is '[-._a-zA-Z0-9]+')";
    complaints(text, 253, shaped(text, |b| b.is_ascii_alphanumeric() || b"-._".contains(&b), b""), rule)
}

pub fn variable_name(text: &str) -> Vec<String> {
    let rule =
        "a valid environment variable name must consist only of printable ASCII characters other than '='";
    let is_allowed = |byte: u8| (b' '..=b'~').contains(&byte) && byte != b'=';
    Vec::from_iter((!text.bytes().all(is_allowed)).then(|| rule.to_owned()))
}

/// Any name that can be one step of a URL's path.
pub fn path_segment(text: &str) -> Vec<String> {
    if matches!(text, "." | "..") {
        return vec![format!("may not be '{text}'")];
    }
    ['/', '%']
        .iter()
        .filter(|barred| text.contains(**barred))
        .map(|barred| format!("may not contain '{barred}'"))
        .collect()
}

pub fn label_value(text: &str) -> Vec<String> {
    let rule = "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', \
        and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', \
        regex used for validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')";
    complaints(text, 63, text.is_empty() || is_label_word(text), rule)
}

/// The key of a label, annotation or taint: a name with an optional `prefix/`.
pub fn qualified_name(text: &str) -> Vec<String> {
    let rule = "must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an \
        alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is \
        '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')";
    let (prefix, name) = match text.split_once('/') {
        Some((_, name)) if name.contains('/') => {
            let prefix = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
            return vec![format!("a qualified name {rule} {prefix}")];
        }
        Some((prefix, name)) => (dns_subdomain(prefix), name),
        None => (Vec::new(), text),
    };
    let prefix = prefix.into_iter().map(|problem| format!("prefix part {problem}"));
    let emptiness = name.is_empty().then(|| "must be non-empty".to_owned());
    let name = emptiness.into_iter().chain(complaints(name, 63, is_label_word(name), rule));
    prefix.chain(name.map(|problem| format!("name part {problem}"))).collect()
}

/// A stable stand-in for randomness: FNV-1a, then SplitMix64's finaliser to spread the bits.
pub fn hash(text: &str, salt: u64) -> u64 {
    let mut hasher = Hasher::default();
    hasher.add(text);
    hasher.finish(salt)
}

/// [`hash`], for text that comes in pieces.
#[derive(Clone, Copy)]
pub struct Hasher(u64);

impl Default for Hasher {
    fn default() -> Hasher {
        Hasher(0xcbf2_9ce4_8422_2325)
    }
}

impl Hasher {
    pub fn add(&mut self, text: &str) {
        self.0 =
            text.bytes().fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
    }

    pub fn finish(self, salt: u64) -> u64 {
        let mut mixed = self.0.wrapping_add(salt.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}

/// Up to 13 characters that spell `hash`, such as the `x7k2p` of a pod's name.
pub fn suffix(hash: u64, length: u32) -> String {
    let base = ALPHABET.len() as u64;
    (0..length).map(|place| char::from(ALPHABET[(hash / base.pow(place) % base) as usize])).collect()
}

/// The candidate that `word` is most likely a misspelling of, if exactly one is close.
pub fn closest<'a>(word: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_ascii_lowercase();
    let allowed = if word.len() > 4 { 2 } else { 1 };
    let near = candidates.filter(|candidate| candidate.len().abs_diff(word.len()) <= allowed);
    let scored: Vec<(usize, &str)> =
        near.map(|name| (distance(&word, &name.to_ascii_lowercase()), name)).collect();
    let best = scored.iter().map(|(distance, _)| *distance).min().filter(|best| *best <= allowed)?;
    let mut winners = scored.iter().filter(|(distance, _)| *distance == best);
    winners.next().filter(|_| winners.next().is_none()).map(|(_, name)| *name)
}

/// Edits from one word to the other, where swapping two neighbours is one edit.
fn distance(from: &str, to: &str) -> usize {
    let (from, to) = (from.as_bytes(), to.as_bytes());
    let mut table = vec![vec![0; to.len() + 1]; from.len() + 1];
    for i in 0..=from.len() {
        for j in 0..=to.len() {
            table[i][j] = if i == 0 || j == 0 {
                i + j
            } else if i > 1
                && j > 1
                && from[i - 1] == to[j - 2]
                && from[i - 2] == to[j - 1]
                && from[i - 1] != to[j - 1]
            {
                table[i - 2][j - 2] + 1
            } else {
                let replace = table[i - 1][j - 1] + usize::from(from[i - 1] != to[j - 1]);
                replace.min(table[i - 1][j] + 1).min(table[i][j - 1] + 1)
            };
        }
    }
    table[from.len()][to.len()]
}
