//! `$((...))`: whole numbers, variables, and C's operators without assignment.

use super::flow::{Flow, Stop, lacks};

/// From the loosest to the tightest. Of two that start alike, the longer comes first.
const LEVELS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];
const MAX_NESTING: usize = 40;

struct Reader<'a> {
    rest: &'a str,
    value_of: &'a mut dyn FnMut(&str) -> i64,
}

pub fn evaluate(expression: &str, value_of: &mut dyn FnMut(&str) -> i64) -> Flow<i64> {
    let mut reader = Reader { rest: expression, value_of };
    let is_assigning = expression.contains("++") || expression.contains("--");
    let value = if is_assigning { reader.refuse() } else { reader.binary(0, 0) }?;
    if reader.rest.trim().is_empty() { Ok(value) } else { reader.refuse() }
}

impl Reader<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).inspect(|rest| self.rest = rest).is_some()
    }

    fn refuse(&self) -> Flow<i64> {
        if self.rest.contains(|c| "=?&|^~<>*,+-".contains(c)) {
            return lacks("this in $((...)); there are + - * / %, comparisons, !, && and ||");
        }
        Err(Stop::Fatal("arithmetic syntax error".into()))
    }

    fn binary(&mut self, level: usize, depth: usize) -> Flow<i64> {
        let Some(operators) = LEVELS.get(level) else { return self.operand(depth) };
        let mut left = self.binary(level + 1, depth)?;
        while let Some(operator) = operators.iter().find(|operator| self.eat(operator)) {
            left = apply(operator, left, self.binary(level + 1, depth)?)?;
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Flow<i64> {
        if depth > MAX_NESTING {
            return lacks("arithmetic that nests this deeply");
        } else if self.eat("-") {
            return Ok(self.operand(depth + 1)?.wrapping_neg());
        } else if self.eat("!") {
            return Ok((self.operand(depth + 1)? == 0).into());
        } else if self.eat("(") {
            let value = self.binary(0, depth + 1)?;
            return if self.eat(")") { Ok(value) } else { self.refuse() };
        }
        let start = self.rest.trim_start();
        let rest = start.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        let token = &start[..start.len() - rest.len()];
        let value = match token.parse() {
            Ok(number) => number,
            Err(_) if token.starts_with(|c: char| !c.is_ascii_digit()) => (self.value_of)(token),
            Err(_) => return self.refuse(),
        };
        self.rest = rest;
        Ok(value)
    }
}

fn apply(operator: &str, left: i64, right: i64) -> Flow<i64> {
    Ok(match operator {
        "/" | "%" if right == 0 => return Err(Stop::Fatal("divide by zero".into())),
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        "/" => left.wrapping_div(right),
        "%" => left.wrapping_rem(right),
        "<" => (left < right).into(),
        "<=" => (left <= right).into(),
        ">" => (left > right).into(),
        ">=" => (left >= right).into(),
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "&&" => (left != 0 && right != 0).into(),
        _ => (left != 0 || right != 0).into(),
    })
}
