//! A test of a number, as a person types it.

use std::ops::RangeInclusive;

use cardc_ir::swtcg::Printed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Within(RangeInclusive<i64>),
    Not(i64),
    /// `X` or `*`.
    Variable,
}

impl Bound {
    pub fn read(typed: &str) -> Result<Self, String> {
        Self::parse(&typed.replace(char::is_whitespace, "")).ok_or_else(|| {
            format!("\"{typed}\" is no number or comparison; write 4, 4+, 4-, 2..4, \">4\", \"<=4\", \"!=4\" or X")
        })
    }

    fn parse(text: &str) -> Option<Self> {
        let number = |text: &str| text.parse::<i32>().ok().map(i64::from);
        let (before, after) = (|sign| text.strip_prefix(sign), |sign| text.strip_suffix(sign));
        if ["X", "x", "*"].contains(&text) {
            return Some(Self::Variable);
        }
        if let Some(rest) = before("!=") {
            return number(rest).map(Self::Not);
        }
        let (least, most) = if let Some(rest) = before(">=").or(after("+")) {
            (number(rest)?, i64::MAX)
        } else if let Some(rest) = before("<=").or(after("-")) {
            (i64::MIN, number(rest)?)
        } else if let Some(rest) = before(">") {
            (number(rest)? + 1, i64::MAX)
        } else if let Some(rest) = before("<") {
            (i64::MIN, number(rest)? - 1)
        } else if let Some(exact) = number(text.trim_start_matches('=')) {
            (exact, exact)
        } else {
            let (least, most) = text.split_once("..").or(text.split_once('-'))?;
            (number(least)?, number(most)?)
        };
        (least <= most).then_some(Self::Within(least..=most))
    }

    pub fn admits(&self, printed: Printed) -> bool {
        match (self, printed) {
            (Self::Within(range), Printed::Number(number)) => range.contains(&number.into()),
            (Self::Not(barred), Printed::Number(number)) => *barred != i64::from(number),
            (Self::Variable, Printed::Variable) => true,
            (Self::Variable, Printed::Number(_)) | (Self::Within(_) | Self::Not(_), Printed::Variable) => false,
        }
    }
}
