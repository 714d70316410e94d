//! Works out the words with which each rule can open.

use std::collections::{BTreeMap, BTreeSet};

use pest_meta::optimizer::{OptimizedExpr as Expr, OptimizedRule};

/// What an expression looks for at the place where it starts.
#[derive(Clone, Default)]
pub struct Openings<'g> {
    pub wanted: BTreeSet<Opening<'g>>,
    /// Those after a `!`.
    pub barred: BTreeSet<Opening<'g>>,
    /// Whether it matches where none of them stands.
    passes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opening<'g> {
    Words(&'g str),
    Digit,
    End,
}

struct Analysis<'g> {
    rules: BTreeMap<&'g str, &'g Expr>,
    known: BTreeMap<&'g str, Option<Openings<'g>>>,
}

/// Each rule that surely fails where none of its openings stands.
pub fn of(rules: &[OptimizedRule]) -> impl Iterator<Item = (&str, Openings<'_>)> {
    let by_name = rules.iter().map(|rule| (rule.name.as_str(), &rule.expr)).collect();
    let mut analysis = Analysis { rules: by_name, known: BTreeMap::new() };
    rules.iter().filter_map(move |rule| Some((&*rule.name, analysis.rule(&rule.name).filter(|it| !it.passes)?)))
}

impl<'g> Analysis<'g> {
    /// This comes to an end, since pest refuses left recursion.
    fn rule(&mut self, name: &'g str) -> Option<Openings<'g>> {
        if !self.known.contains_key(name) {
            let openings = match name {
                "EOI" => Some(Opening::End.into()),
                "ASCII_DIGIT" => Some(Opening::Digit.into()),
                _ => self.expression(self.rules.get(name)?),
            };
            self.known.insert(name, openings);
        }
        self.known[name].clone()
    }

    /// `None` if no list of openings tells.
    fn expression(&mut self, expression: &'g Expr) -> Option<Openings<'g>> {
        match expression {
            Expr::Str(words) if !words.is_empty() => Some(Opening::Words(words).into()),
            Expr::Ident(name) => self.rule(name),
            Expr::Seq(first, second) | Expr::Choice(first, second) => {
                let first = self.expression(first)?;
                // A sequence goes on if its first part passes, and a choice if that fails.
                if first.passes != matches!(expression, Expr::Seq(..)) {
                    return Some(first);
                }
                let mut both = self.expression(second)?;
                both.wanted.extend(first.wanted);
                both.barred.extend(first.barred);
                Some(both)
            }
            Expr::Opt(inner) | Expr::Rep(inner) => Some(Openings { passes: true, ..self.expression(inner)? }),
            Expr::PosPred(inner) => self.expression(inner),
            Expr::NegPred(inner) => {
                let Openings { wanted, barred, passes } = self.expression(inner)?;
                Some(Openings { wanted: barred, barred: wanted, passes: !passes })
            }
            _ => None,
        }
    }
}

impl<'g> From<Opening<'g>> for Openings<'g> {
    fn from(opening: Opening<'g>) -> Self {
        Self { wanted: [opening].into(), ..Self::default() }
    }
}
