//! Works out the words that a rule can't do without, wherever in it they stand.

use std::collections::{BTreeMap, BTreeSet};

use pest_meta::optimizer::{OptimizedExpr as Expr, OptimizedRule};

/// Literals of which every match has at least one.
pub type Cues<'g> = BTreeSet<&'g str>;

pub struct Analysis<'g> {
    rules: BTreeMap<&'g str, &'g Expr>,
    known: BTreeMap<&'g str, Option<Cues<'g>>>,
}

impl<'g> Analysis<'g> {
    pub fn new(rules: &'g [OptimizedRule]) -> Self {
        Self { rules: rules.iter().map(|rule| (rule.name.as_str(), &rule.expr)).collect(), known: BTreeMap::new() }
    }

    pub fn rule(&mut self, name: &'g str) -> Option<Cues<'g>> {
        if !self.known.contains_key(name) {
            // Where a rule leads back to itself, nothing is known of it.
            self.known.insert(name, None);
            let cues = self.expression(self.rules.get(name)?);
            self.known.insert(name, cues);
        }
        self.known[name].clone()
    }

    fn expression(&mut self, expression: &'g Expr) -> Option<Cues<'g>> {
        match expression {
            Expr::Str(words) => Some([words.as_str()].into()),
            Expr::Ident(name) => self.rule(name),
            Expr::PosPred(inner) => self.expression(inner),
            Expr::Seq(first, second) => {
                [first, second].into_iter().filter_map(|it| self.expression(it)).min_by_key(commonness)
            }
            Expr::Choice(first, second) => Some(&self.expression(first)? | &self.expression(second)?),
            _ => None,
        }
    }
}

/// A guess at how often a line has one of the cues: the longer a literal, the rarer.
fn commonness(cues: &Cues) -> usize {
    cues.iter().map(|words| 10_000 / words.len().max(1).pow(2)).sum()
}
