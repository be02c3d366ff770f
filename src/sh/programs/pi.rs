//! The one thing that `perl` does here: the digits of π, as in Kubernetes' own example of a Job.

use super::call::Call;
use crate::{
    api::time::SECOND,
    sh::flow::{Blocker, Flow, Stop, lacks},
};

const MAX_DIGITS: usize = 5000;
/// Numbers are lists of this base's digits, with the point after the first.
const BASE: i64 = 10_000;

pub fn perl(call: &mut Call, words: &[&str]) -> Flow {
    let asked =
        words.last().and_then(|code| code.strip_prefix("print bpi(")?.strip_suffix(')')?.parse().ok());
    let Some(count @ 2..=MAX_DIGITS) = asked else {
        return lacks(&format!("perl, but for 'print bpi(N)' with up to {MAX_DIGITS} digits"));
    };
    call.line(&pi(count));
    // The work is paid for as if it were reading, so that a loop of it cannot hang the tab.
    call.bytes_read += count * count;
    Err(Stop::Blocks(Blocker::Until(call.host.now() + 5 * SECOND, String::new(), 0)))
}

/// Machin's formula, 16 arctan(1/5) − 4 arctan(1/239), rounded to `count` digits.
fn pi(count: usize) -> String {
    let mut sum = vec![0; count / 4 + 4];
    add_arctangent(&mut sum, 16, 5);
    add_arctangent(&mut sum, -4, 239);
    // Half a unit of the last place makes cutting off the same as rounding.
    sum[(count - 1) / 4 + 1] += 5 * 10_i64.pow(3 - (count - 1) as u32 % 4);
    for place in (1..sum.len()).rev() {
        sum[place - 1] += sum[place].div_euclid(BASE);
        sum[place] = sum[place].rem_euclid(BASE);
    }
    let decimals: String = sum[1..].iter().map(|digit| format!("{digit:04}")).collect();
    format!("{}.{}", sum[0], &decimals[..count - 1])
}

fn add_arctangent(sum: &mut [i64], factor: i64, inverse: i64) {
    let mut power = vec![0; sum.len()];
    power[0] = factor.abs() * inverse;
    let (mut odd, mut sign) = (1, factor.signum());
    while power.iter().any(|digit| *digit != 0) {
        let (mut power_left, mut term_left) = (0, 0);
        for (digit, total) in power.iter_mut().zip(sum.iter_mut()) {
            let dividend = power_left * BASE + *digit;
            (*digit, power_left) = (dividend / (inverse * inverse), dividend % (inverse * inverse));
            let term = term_left * BASE + *digit;
            *total += sign * (term / odd);
            term_left = term % odd;
        }
        (odd, sign) = (odd + 2, -sign);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pi_is_rounded_at_its_last_digit() {
        assert_eq!([2, 5, 6].map(pi), ["3.1", "3.1416", "3.14159"]);
        // Six nines in a row start at the 762nd decimal.
        assert_eq!(pi(2000).find("999999"), Some(763));
    }
}
