//! kubectl's dialect of JSONPath, with its `{range}` templates.

use std::fmt;

use super::{Extent, Json};

const MAX_NESTING: usize = 16;

#[derive(Debug, PartialEq)]
pub enum PathError {
    OutOfBounds { index: i64, length: i64 },
    TooMuchWork,
}

/// Why a path or a template cannot be read, in kubectl's words.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SyntaxError {
    #[error("filters nest more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("unterminated array")]
    UnterminatedArray,
    #[error("unrecognized identifier {0}")]
    Identifier(String),
    #[error("invalid array index {0}")]
    Index(String),
    #[error("unrecognized filter operator")]
    Operator,
    #[error("unclosed action")]
    UnclosedAction,
    #[error("not in range, nothing to end")]
    NothingToEnd,
}

impl fmt::Display for PathError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            PathError::OutOfBounds { index, length } => {
                write!(f, "array index out of bounds: index {index}, length {length}")
            }
            PathError::TooMuchWork => write!(
                f,
                "the path visits or prints more than Setpoint's limit of {} times the size of its input",
                Budget::PER_BYTE
            ),
        }
    }
}

/// What one query may still spend. A value visited costs one, and so does a byte printed.
///
/// Ranges, wildcards and filters multiply each other's work, so they all draw on the same budget.
struct Budget<'a> {
    left: usize,
    /// What is queried, until the budget has been raised to suit its size. Few queries need it measured.
    unmeasured: Option<&'a Json>,
}

impl<'a> Budget<'a> {
    const AT_FIRST: usize = 10_000;
    const PER_BYTE: usize = 10;
    const AT_MOST: usize = 100_000_000;

    fn for_query_of(root: &'a Json) -> Budget<'a> {
        Budget { left: Budget::AT_FIRST, unmeasured: Some(root) }
    }

    fn spend(&mut self, cost: usize) -> Result<(), PathError> {
        if let Some(root) = self.unmeasured.take_if(|_| cost > self.left) {
            let bytes = Extent::up_to(root, Budget::AT_MOST / Budget::PER_BYTE).bytes;
            self.left += bytes * Budget::PER_BYTE;
        }
        self.left = self.left.checked_sub(cost).ok_or(PathError::TooMuchWork)?;
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub struct Path {
    from_root: bool,
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
enum Step {
    Field(String),
    Descend,
    Every,
    Index(i64),
    Slice(Option<i64>, Option<i64>),
    Union(Vec<Step>),
    Path(Path),
    Filter(Path, Option<(&'static str, Json)>),
}

/// Where `wanted` first stands outside quotes and brackets.
fn find_outside(text: &str, wanted: &dyn Fn(char) -> bool) -> Option<usize> {
    let (mut quote, mut depth, mut escaped) = (None, 0, false);
    for (index, c) in text.char_indices() {
        match (c, quote) {
            _ if escaped => escaped = false,
            ('\\', _) => escaped = true,
            (_, Some(open)) => quote = Some(open).filter(|open| *open != c),
            _ if depth == 0 && wanted(c) => return Some(index),
            ('"' | '\'', _) => quote = Some(c),
            ('[', _) => depth += 1,
            (']', _) => depth -= 1,
            _ => {}
        }
    }
    None
}

fn unquote(text: &str) -> Option<String> {
    let inner = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))?;
    Some(Json::parse(&format!("\"{inner}\"")).map_or_else(|_| inner.to_owned(), |json| json.plain()))
}

impl Path {
    /// Reads a column or a sort key, where the braces and the leading dot are optional.
    pub fn relaxed(text: &str) -> Result<Path, SyntaxError> {
        let text = text.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(text);
        Path::parse(&format!("{}{text}", if text.starts_with(['.', '$']) { "" } else { "." }), 0)
    }

    fn parse(text: &str, nesting: usize) -> Result<Path, SyntaxError> {
        if nesting > MAX_NESTING {
            return Err(SyntaxError::TooDeep);
        }
        let mut rest = text.trim().trim_start_matches(['$', '@']);
        let mut steps = Vec::new();
        while !rest.is_empty() {
            if let Some(inside) = rest.strip_prefix('[') {
                let end = find_outside(inside, &|c| c == ']').ok_or(SyntaxError::UnterminatedArray)?;
                steps.push(Step::bracket(inside[..end].trim(), nesting)?);
                rest = &inside[end + 1..];
                continue;
            }
            rest = rest.strip_prefix('.').ok_or_else(|| SyntaxError::Identifier(rest.into()))?;
            if let Some(after) = rest.strip_prefix('.') {
                steps.push(Step::Descend);
                rest = after;
            }
            let (name, after) =
                rest.split_at(find_outside(rest, &|c| c == '.' || c == '[').unwrap_or(rest.len()));
            match name {
                "" => {}
                "*" => steps.push(Step::Every),
                _ => steps.push(Step::Field(name.replace('\\', ""))),
            }
            rest = after;
        }
        Ok(Path { from_root: text.starts_with('$'), steps })
    }

    /// Everything that the path selects. A missing field selects nothing; a missing index is an error.
    fn select<'a>(&self, from: &'a Json, budget: &mut Budget) -> Result<Vec<&'a Json>, PathError> {
        let mut nodes = vec![from];
        for step in &self.steps {
            let mut found = Vec::new();
            budget.spend(1)?;
            // A union gives all that its first member selects, and then all of the second.
            let members = if let Step::Union(members) = step { members } else { std::slice::from_ref(step) };
            for member in members {
                nodes.iter().try_for_each(|node| member.select(node, &mut found, budget))?;
            }
            nodes = found;
        }
        Ok(nodes)
    }

    /// Like [`Path::select`], but a missing index selects nothing too.
    fn select_present<'a>(&self, from: &'a Json, budget: &mut Budget) -> Result<Vec<&'a Json>, PathError> {
        match self.select(from, budget) {
            Err(PathError::OutOfBounds { .. }) => Ok(Vec::new()),
            other => other,
        }
    }

    /// The texts of all that it selects, for a cell of a table.
    pub fn texts(&self, from: &Json) -> Result<Vec<String>, PathError> {
        let budget = &mut Budget::for_query_of(from);
        self.select_present(from, budget)?
            .into_iter()
            .map(|value| paid_for(in_go_syntax(value), budget))
            .collect()
    }

    /// Null if it selects nothing.
    pub fn first<'a>(&self, from: &'a Json) -> Result<&'a Json, PathError> {
        let found = self.select_present(from, &mut Budget::for_query_of(from))?;
        Ok(found.first().copied().unwrap_or(Json::NULL))
    }
}

fn paid_for(text: String, budget: &mut Budget) -> Result<String, PathError> {
    budget.spend(text.len())?;
    Ok(text)
}

/// As Go's `%v` prints it, which is what a custom column shows: `map[size:1 tags:[a b]]`.
pub fn in_go_syntax(value: &Json) -> String {
    match value {
        Json::List(items) => format!("[{}]", items.iter().map(in_go_syntax).collect::<Vec<_>>().join(" ")),
        Json::Map(entries) => {
            let pairs: Vec<String> =
                entries.iter().map(|(key, value)| format!("{key}:{}", in_go_syntax(value))).collect();
            format!("map[{}]", pairs.join(" "))
        }
        other => other.plain(),
    }
}

fn children(node: &Json) -> impl Iterator<Item = &Json> {
    node.items().iter().chain(node.entries().iter().map(|(_, value)| value))
}

impl Step {
    fn bracket(text: &str, nesting: usize) -> Result<Step, SyntaxError> {
        let number = |word: &str| {
            word.trim().parse::<i32>().map(i64::from).map_err(|_| SyntaxError::Index(text.into()))
        };
        if let Some(filter) = text.strip_prefix("?(").and_then(|inner| inner.strip_suffix(')')) {
            let Some(at) = find_outside(filter, &|c| "=!<>".contains(c)) else {
                return Ok(Step::Filter(Path::parse(filter, nesting + 1)?, None));
            };
            let operator =
                ["==", "!=", "<=", ">=", "<", ">"].into_iter().find(|op| filter[at..].starts_with(op));
            let operator = operator.ok_or(SyntaxError::Operator)?;
            let literal = filter[at + operator.len()..].trim();
            let value = unquote(literal).map(Json::from).or_else(|| Json::parse(literal).ok());
            let value = value.ok_or_else(|| SyntaxError::Identifier(literal.into()))?;
            return Ok(Step::Filter(Path::parse(&filter[..at], nesting + 1)?, Some((operator, value))));
        }
        if find_outside(text, &|c| c == ',').is_some() {
            return text
                .split(',')
                .map(|part| Step::bracket(part.trim(), nesting))
                .collect::<Result<_, _>>()
                .map(Step::Union);
        }
        let bound = |word: &str| (!word.trim().is_empty()).then(|| number(word)).transpose();
        Ok(match (unquote(text), text.split_once(':')) {
            _ if text == "*" => Step::Every,
            _ if text.is_empty() => Step::Index(0),
            // In quotes too, a dot leads further in unless it is escaped.
            (Some(path), _) => Step::Path(Path::parse(&format!(".{path}"), nesting + 1)?),
            (_, Some((from, to))) => Step::Slice(bound(from)?, bound(to)?),
            _ => Step::Index(number(text)?),
        })
    }

    fn select<'a>(
        &self,
        node: &'a Json,
        found: &mut Vec<&'a Json>,
        budget: &mut Budget,
    ) -> Result<(), PathError> {
        let items = node.items();
        let length = items.len() as i64;
        let place = |index: i64| if index < 0 { index + length } else { index };
        let before = found.len();
        match self {
            Step::Field(name) => found.extend(node.find(name)),
            Step::Path(path) => found.extend(path.select(node, budget)?),
            Step::Every => found.extend(children(node)),
            Step::Descend => {
                found.push(node);
                budget.spend(1)?;
                return children(node).try_for_each(|child| self.select(child, found, budget));
            }
            Step::Index(index) => {
                let item = usize::try_from(place(*index)).ok().and_then(|index| items.get(index));
                found.push(item.ok_or(PathError::OutOfBounds { index: *index, length })?);
            }
            Step::Slice(from, to) => {
                let bound = |index: &Option<i64>, open| index.map_or(open, place).clamp(0, length) as usize;
                found.extend(items.get(bound(from, 0)..bound(to, length)).unwrap_or_default());
            }
            Step::Union(steps) => return steps.iter().try_for_each(|step| step.select(node, found, budget)),
            Step::Filter(path, test) => {
                for item in items {
                    let value = path.select_present(item, budget)?.first().copied().unwrap_or(Json::NULL);
                    // Comparing a list or an object prints it first.
                    budget.spend(if test.is_some() { Extent::of(value).bytes } else { 1 })?;
                    found.extend(passes(value, test).then_some(item));
                }
            }
        }
        budget.spend(1 + found.len() - before)
    }
}

fn passes(value: &Json, test: &Option<(&str, Json)>) -> bool {
    let Some((operator, wanted)) = test.as_ref().filter(|_| !value.is_null()) else {
        return !value.is_null();
    };
    let order =
        value.int().zip(wanted.int()).map_or_else(|| value.plain().cmp(&wanted.plain()), |(a, b)| a.cmp(&b));
    match *operator {
        "==" => order.is_eq(),
        "!=" => order.is_ne(),
        "<" => order.is_lt(),
        "<=" => order.is_le(),
        ">" => order.is_gt(),
        _ => order.is_ge(),
    }
}

#[derive(Clone, Debug)]
pub struct Template(Vec<Part>);

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Value(Path),
    Range(Path, Template),
}

impl Template {
    pub fn parse(mut text: &str) -> Result<Template, SyntaxError> {
        Template::until_end(&mut text, 0)
    }

    fn until_end(rest: &mut &str, nesting: usize) -> Result<Template, SyntaxError> {
        let mut parts = Vec::new();
        while let Some((text, after)) = rest.split_once('{') {
            parts.push(Part::Text(text.to_owned()));
            let end = find_outside(after, &|c| c == '}').ok_or(SyntaxError::UnclosedAction)?;
            let action = after[..end].trim();
            *rest = &after[end + 1..];
            parts.push(match (action.strip_prefix("range "), unquote(action)) {
                _ if action == "end" && nesting > 0 => return Ok(Template(parts)),
                _ if action == "end" => return Err(SyntaxError::NothingToEnd),
                (Some(path), _) => {
                    Part::Range(Path::parse(path, nesting)?, Template::until_end(rest, nesting + 1)?)
                }
                (_, Some(literal)) => Part::Text(literal),
                _ => Part::Value(Path::parse(action, nesting)?),
            });
        }
        parts.push(Part::Text(std::mem::take(rest).to_owned()));
        Ok(Template(parts))
    }

    pub fn render(&self, root: &Json) -> Result<String, PathError> {
        let mut output = String::new();
        let budget = &mut Budget::for_query_of(root);
        // A template's own text is printed for each item, so a small list needs more than its size suggests.
        budget.left += 1_000_000;
        self.write(root, root, &mut output, budget)?;
        Ok(output)
    }

    fn write(
        &self,
        root: &Json,
        here: &Json,
        output: &mut String,
        budget: &mut Budget,
    ) -> Result<(), PathError> {
        let start_of = |path: &Path| if path.from_root { root } else { here };
        for part in &self.0 {
            budget.spend(1)?;
            match part {
                Part::Text(text) => {
                    budget.spend(text.len())?;
                    output.push_str(text);
                }
                Part::Value(path) => {
                    for (index, value) in path.select(start_of(path), budget)?.into_iter().enumerate() {
                        let text = if value.is_null() { "null".to_owned() } else { value.plain() };
                        output.extend([if index > 0 { " " } else { "" }, &paid_for(text, budget)?]);
                    }
                }
                Part::Range(path, body) => {
                    for value in path.select(start_of(path), budget)? {
                        body.write(root, value, output, budget)?;
                    }
                }
            }
        }
        Ok(())
    }
}
