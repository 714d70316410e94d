//! Cards that fit a selector.

use cardc_interp::CardId;
use cardc_ir::{Comparison, Game, Reference, Selector};

use super::condition::opposite;
use super::{Bound, Conditions, Goal, Stagehand};

impl<G: Game, S: Stagehand<G>> Selectors<G> for S {}

pub(in crate::trial) trait Selectors<G: Game>: Stagehand<G> {
    /// A card that is made to fit: the one that the selector names, or else mostly a new one.
    fn cast(&mut self, selector: &Selector<G>) -> CardId {
        self.cast_all(selector)[0]
    }

    /// As [`Self::cast`], but all the cards of a slot.
    fn cast_all(&mut self, selector: &Selector<G>) -> Vec<CardId> {
        if let [Selector::Or(options)] = selector.conjuncts()
            && let Some(option) = self.one_of(options)
        {
            let cards = self.cast_all(option);
            self.remember(selector, &cards);
            return cards;
        }
        let cards = selector.conjuncts().iter().find_map(|part| self.named_by(part));
        let cards = cards.unwrap_or_else(|| vec![self.understudy(selector)]);
        cards.iter().for_each(|card| self.fit(*card, selector, true));
        self.remember(selector, &cards);
        cards
    }

    /// As [`Self::cast`], for a part that `holder` may have already.
    fn recast(&mut self, holder: Option<CardId>, selector: &Selector<G>) -> CardId {
        let names_one = selector.conjuncts().iter().any(|part| matches!(part, Selector::Is(_)));
        match holder.filter(|_| !names_one) {
            Some(card) => {
                self.fit(card, selector, true);
                card
            }
            None => self.cast(selector),
        }
    }

    fn named_by(&mut self, part: &Selector<G>) -> Option<Vec<CardId>> {
        if let Selector::Is(reference) = part {
            return Some(self.all_meant(reference));
        }
        if let Selector::Has(test) = part { self.singled_out(test) } else { None }
    }

    /// One card may have to meet several wishes, as in "if a Jedi is attacking, one of your units gets".
    fn known_or_new(&mut self, selector: &Selector<G>) -> CardId {
        let this = self.scope().this;
        let bars_this = selector.conjuncts().contains(&Selector::THIS.negated());
        let known: Vec<CardId> = self.ids().filter(|card| !bars_this || *card != this).collect();
        self.one_of(&known).copied().filter(|_| self.sometimes(6)).unwrap_or_else(|| self.add())
    }

    fn remember(&mut self, selector: &Selector<G>, cards: &[CardId]) {
        if let Selector::Remember { slot, .. } = selector {
            self.scope().slots.insert(*slot, Bound::Cards(cards.to_vec()));
        }
    }

    /// Wishes that the card pass the test, or that it fail.
    fn fit(&mut self, card: CardId, selector: &Selector<G>, passes: bool) {
        match selector {
            Selector::Is(Reference::Role(role)) if passes => self.give_role(card, role),
            Selector::Is(_) => {}
            Selector::And(parts) | Selector::Or(parts) if matches!(selector, Selector::And(_)) == passes => {
                // What a card is settles where it can be, so the plain traits go first.
                let (first, rest): (Vec<_>, Vec<_>) = parts.iter().partition(|part| Self::is_plain(part));
                first.into_iter().chain(rest).for_each(|part| self.fit(card, part, passes));
            }
            Selector::And(parts) | Selector::Or(parts) => {
                let is_noun =
                    |part: &&Selector<G>| !passes && matches!(part, Selector::Has(test) if Self::is_noun(test));
                let open: Vec<&Selector<G>> = parts.iter().filter(|part| !is_noun(part)).collect();
                if let Some(part) = self.one_of(&open) {
                    self.fit(card, part, passes);
                }
            }
            Selector::Not(inner) => self.fit(card, inner, !passes),
            Selector::Has(test) => self.wish_trait(card, test, passes),
            Selector::ControlledBy(player) => self.wish_controller(card, player, passes),
            Selector::Compare { measure, comparison, amount } => {
                let comparison: Comparison = if passes { *comparison } else { opposite(*comparison) };
                self.within(
                    |scope| scope.candidate = card,
                    |stage| {
                        let goal: Goal = stage.goal_against(comparison, amount);
                        stage.set_measure(card, measure, goal);
                    },
                );
            }
            Selector::Past(event) if passes => self.within(|scope| scope.candidate = card, |stage| stage.past(event)),
            Selector::Past(_) => {}
            Selector::Remember { selector: inner, .. } => {
                self.fit(card, inner, passes);
                self.remember(selector, &[card]);
            }
            // A keyword's definition is filled in before it is staged.
            Selector::Parameter => {}
        }
    }

    /// The cards that the reference stands for: at least one.
    fn all_meant(&mut self, reference: &Reference<G>) -> Vec<CardId> {
        if let Reference::Slot(slot) = reference
            && let Some(Bound::Cards(cards)) = self.scope().slots.get(slot)
        {
            return cards.clone();
        }
        vec![self.meant(reference)]
    }

    fn meant(&mut self, reference: &Reference<G>) -> CardId {
        match reference {
            Reference::This => self.scope().this,
            Reference::Grantor => self.scope().grantor,
            Reference::Candidate => self.scope().candidate,
            Reference::Affected => self.scope().affected,
            Reference::Slot(slot) => match self.scope().slots.get(slot) {
                Some(Bound::Cards(cards)) => cards[0],
                _ => {
                    let card = self.add();
                    self.scope().slots.insert(*slot, Bound::Cards(vec![card]));
                    card
                }
            },
            Reference::Role(role) => self.in_role(role),
        }
    }
}
