//! What things cost now, and what a player can spend.

use cardc_interp::{Evaluate, ModifierCode, Object, OpId, Scope};
use cardc_ir::swtcg::{Resource, Rule, Side};

use super::rules::Act;
use super::{Board, Tariff, Topics};
use crate::CardId;
use crate::state::{seat_of, unsigned};

/// A cost that a rule adds, with the scope in which the payer reads it.
pub(crate) type Tax = (OpId, Scope);

impl<'a> Board<'a> {
    pub fn is_waived(self, acts: &[Act]) -> bool {
        self.any_rule(
            Topics::WAIVE,
            |it| matches!(it.rule, Rule::Waive(deed) if acts.iter().any(|act| it.covers(deed, *act))),
        )
    }

    /// The changes to one resource of what `card` costs.
    #[inline]
    pub fn tariff(&self, acts: &[Act], card: Object, wanted: Resource) -> Tariff {
        let may_change = acts.iter().any(|act| self.has_rule(Topics::COST | Topics::of_act(*act)));
        if may_change { self.changed_tariff(acts, card, wanted) } else { Tariff::default() }
    }

    fn changed_tariff(&self, acts: &[Act], card: Object, wanted: Resource) -> Tariff {
        let changes = self.rulings(Topics::COST, |ruling| match ruling.rule {
            Rule::Cost { deed, resource, floor, only_if_due, .. }
                if *resource == wanted && acts.iter().any(|act| ruling.covers(deed, *act)) =>
            {
                Some((ruling.amount(card)?, *floor, *only_if_due))
            }
            _ => None,
        });
        let mut tariff = Tariff::default();
        for (by, floor, only_if_due) in changes {
            if by >= 0 && only_if_due {
                tariff.increase_if_due = tariff.increase_if_due.saturating_add(unsigned(by));
            } else if by >= 0 {
                tariff.increase = tariff.increase.saturating_add(unsigned(by));
            } else {
                tariff.decreases.push((by.unsigned_abs(), unsigned(floor)));
            }
        }
        tariff.decreases.sort_by_key(|(_, floor)| std::cmp::Reverse(*floor));
        tariff
    }

    /// What stands in for a cost that the card prints.
    pub fn reduced(self, card: CardId, printed: u32) -> u32 {
        let object = self.object(card);
        let costs = self.rulings(Topics::COST_IS, |it| match it.rule {
            Rule::CostIs { cards, .. } if it.board.playing(object).test(cards, object, it.scope.context()) => {
                it.amount(object)
            }
            _ => None,
        });
        costs.map(unsigned).fold(printed, u32::min)
    }

    pub fn taxes(self, act: Act, payer: Side) -> Vec<Tax> {
        let taxes = self.rulings(Topics::TAX, |ruling| match ruling.modifier() {
            ModifierCode::Rule { rule: Rule::Tax { deed, .. }, cost, .. } if ruling.covers(deed, act) => {
                let mut scope = ruling.scope.clone();
                scope.you = seat_of(payer);
                Some(((*cost)?, scope))
            }
            _ => None,
        });
        taxes.collect()
    }

    /// How much of a resource the player can spend.
    pub fn spendable(self, side: Side, resource: Resource) -> u32 {
        if self.forbids(Act::Spend(side, resource)) { 0 } else { self.table.resource(side, resource) }
    }
}
