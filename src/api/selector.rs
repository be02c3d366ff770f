//! Label selectors: the equality maps of an RC, matchExpressions, and the text after `-l`.

use std::fmt;

use super::{Json, Text, names};
use crate::api::order::Sort;

/// Every requirement must hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selector(Vec<Requirement>);

#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    key: Text,
    operator: Operator,
    values: Vec<Text>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    Equals,
    NotEquals,
    In,
    NotIn,
    Exists,
    DoesNotExist,
    GreaterThan,
    LessThan,
}

impl Requirement {
    pub fn key(&self) -> &Text {
        &self.key
    }

    pub fn values(&self) -> &[Text] {
        &self.values
    }

    /// Whether only a label with one of its values meets it, so that an index can find the matches.
    pub fn demands_a_value(&self) -> bool {
        matches!(self.operator, Operator::Equals | Operator::In)
    }

    pub fn matches(&self, labels: &Json) -> bool {
        let label = labels.find(&self.key).map(Json::str);
        let listed = || label.is_some_and(|label| self.values.iter().any(|value| *value == label));
        let numbers = || label?.parse::<i64>().ok().zip(self.values.first()?.parse::<i64>().ok());
        match self.operator {
            Operator::Equals | Operator::In => listed(),
            Operator::NotEquals | Operator::NotIn => !listed(),
            Operator::Exists => label.is_some(),
            Operator::DoesNotExist => label.is_none(),
            Operator::GreaterThan => numbers().is_some_and(|(label, bound)| label > bound),
            Operator::LessThan => numbers().is_some_and(|(label, bound)| label < bound),
        }
    }
}

impl Selector {
    pub const EVERYTHING: &'static Selector = &Selector(Vec::new());

    pub fn from_labels(labels: &Json) -> Selector {
        let equals = |(key, value): &(Text, Json)| Requirement {
            key: key.clone(),
            operator: Operator::Equals,
            values: vec![value.text()],
        };
        Selector(labels.entries().iter().map(equals).collect())
    }

    pub fn from_expressions(expressions: &Json) -> Selector {
        let requirement = |expression: &Json| {
            let operator = match expression.get("operator").str() {
                "NotIn" => Operator::NotIn,
                "Exists" => Operator::Exists,
                "DoesNotExist" => Operator::DoesNotExist,
                "Gt" => Operator::GreaterThan,
                "Lt" => Operator::LessThan,
                _ => Operator::In,
            };
            let mut values: Vec<Text> = expression.get("values").items().iter().map(Json::text).collect();
            values.order();
            Requirement { key: expression.get("key").text(), operator, values }
        };
        Selector(expressions.items().iter().map(requirement).collect())
    }

    /// From `matchLabels` and `matchExpressions`.
    pub fn from_label_selector(selector: &Json) -> Selector {
        let mut all = Selector::from_labels(selector.get("matchLabels")).0;
        for requirement in Selector::from_expressions(selector.get("matchExpressions")).0 {
            all.insert(all.partition_point(|other| other.key <= requirement.key), requirement);
        }
        Selector(all)
    }

    /// As `matchLabels` and `matchExpressions`. The error is an operator that they have no form for.
    pub fn to_label_selector(&self) -> Result<Json, &'static str> {
        let mut selector = obj! {};
        for Requirement { key, operator, values } in &self.0 {
            let values: Json = values.iter().map(Json::from).collect();
            let operator = match operator {
                Operator::Equals => {
                    selector.edit("matchLabels", &mut |labels| {
                        labels.insert(key.clone(), values.items().first().into())
                    });
                    continue;
                }
                Operator::NotEquals => return Err("!="),
                Operator::GreaterThan => return Err("gt"),
                Operator::LessThan => return Err("lt"),
                other => format!("{other:?}"),
            };
            let mut values = values.items().to_vec();
            values.order_by(Json::text);
            selector.push(
                "matchExpressions",
                obj! {"key": key, "operator": operator, "values": Json::from(values).omit_empty()},
            );
        }
        Ok(selector)
    }

    /// Reads kubectl's syntax.
    pub fn parse(text: &str) -> Result<Selector, SelectorError> {
        let mut tokens = Tokens(text);
        let mut all = Vec::new();
        while !tokens.peek().is_empty() {
            all.push(tokens.requirement()?);
            match tokens.take() {
                "" => {}
                "," if tokens.peek().is_empty() => return Err(SelectorError::TrailingComma),
                "," => {}
                other => return Err(SelectorError::NoComma(other.into())),
            }
        }
        Ok(Selector(all))
    }

    pub fn matches(&self, labels: &Json) -> bool {
        self.0.iter().all(|requirement| requirement.matches(labels))
    }

    /// For testing many pods in a row. Those of one template share their labels, which are then tested once.
    pub fn matcher(&self) -> impl FnMut(&Json) -> bool {
        let mut last = (Json::Null, self.matches(Json::NULL));
        move |labels| {
            if *labels != last.0 {
                last = (labels.clone(), self.matches(labels));
            }
            last.1
        }
    }

    pub fn requirements(&self) -> &[Requirement] {
        &self.0
    }
}

/// In the API server's words.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SelectorError {
    #[error("found '', expected: identifier after ','")]
    TrailingComma,
    #[error("found '{0}', expected: ',' or 'end of string'")]
    NoComma(String),
    #[error("unable to parse requirement: found '{found}', expected: {expected}")]
    Unexpected { found: String, expected: &'static str },
    #[error("unable to parse requirement: found '{0}' expected: '('")]
    NoSet(String),
    #[error("unable to parse requirement: <nil>: Invalid value: \"{key}\": {problem}")]
    Key { key: String, problem: String },
    #[error("unable to parse requirement: values[0][{key}]: Invalid value: \"{value}\": {problem}")]
    Value { key: String, value: Text, problem: String },
}

fn unexpected(found: &str, expected: &'static str) -> SelectorError {
    SelectorError::Unexpected { found: found.into(), expected }
}

struct Tokens<'a>(&'a str);

const SYMBOLS: &str = "=!(),<>";

fn is_word(token: &str) -> bool {
    token.starts_with(|first| !SYMBOLS.contains(first))
}

impl<'a> Tokens<'a> {
    fn peek(&self) -> &'a str {
        let rest = self.0.trim_start();
        let length = match rest.find(|c: char| c.is_whitespace() || SYMBOLS.contains(c)) {
            Some(0) if rest.starts_with("!=") || rest.starts_with("==") => 2,
            Some(0) => 1,
            Some(end) => end,
            None => rest.len(),
        };
        &rest[..length]
    }

    fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.0 = &self.0.trim_start()[token.len()..];
        token
    }

    fn take_if(&mut self, wanted: fn(&str) -> bool) -> &'a str {
        if wanted(self.peek()) { self.take() } else { "" }
    }

    fn requirement(&mut self) -> Result<Requirement, SelectorError> {
        let negated = !self.take_if(|token| token == "!").is_empty();
        let key = self.take();
        if !is_word(key) {
            return Err(unexpected(key, "identifier"));
        }
        if let Some(problem) = names::qualified_name(key).first() {
            return Err(SelectorError::Key { key: key.into(), problem: problem.to_string() });
        }
        let operator = match self.peek() {
            _ if negated => Operator::DoesNotExist,
            "" | "," => Operator::Exists,
            "=" | "==" => Operator::Equals,
            "!=" => Operator::NotEquals,
            "in" => Operator::In,
            "notin" => Operator::NotIn,
            ">" => Operator::GreaterThan,
            "<" => Operator::LessThan,
            other => return Err(unexpected(other, "in, notin, =, ==, !=, gt, lt")),
        };
        let values = if matches!(operator, Operator::Exists | Operator::DoesNotExist) {
            Vec::new()
        } else {
            self.take();
            let is_set = matches!(operator, Operator::In | Operator::NotIn);
            if is_set { self.set()? } else { vec![self.take_if(is_word).into()] }
        };
        match values.iter().find_map(|value| Some((value, names::label_value(value).pop()?))) {
            Some((value, problem)) => {
                Err(SelectorError::Value { key: key.into(), value: value.clone(), problem })
            }
            None => Ok(Requirement { key: key.into(), operator, values }),
        }
    }

    fn set(&mut self) -> Result<Vec<Text>, SelectorError> {
        match self.take() {
            "(" => {}
            other => return Err(SelectorError::NoSet(other.into())),
        }
        let mut values = Vec::new();
        loop {
            values.push(self.take_if(is_word).into());
            match self.take() {
                "," => {}
                ")" => return Ok(values),
                other => return Err(unexpected(other, "',' or ')'")),
            }
        }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (key, values) = (&self.key, self.values.join(","));
        match self.operator {
            Operator::Equals => write!(f, "{key}={values}"),
            Operator::NotEquals => write!(f, "{key}!={values}"),
            Operator::In => write!(f, "{key} in ({values})"),
            Operator::NotIn => write!(f, "{key} notin ({values})"),
            Operator::Exists => write!(f, "{key}"),
            Operator::DoesNotExist => write!(f, "!{key}"),
            Operator::GreaterThan => write!(f, "{key}>{values}"),
            Operator::LessThan => write!(f, "{key}<{values}"),
        }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Requirement::to_string).collect::<Vec<_>>().join(","))
    }
}
