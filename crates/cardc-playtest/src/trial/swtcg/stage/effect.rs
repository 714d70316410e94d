//! Something for each choice to pick.

use cardc_ir::Slot;
use cardc_ir::swtcg::{Arena, Choice, Pick, Trait};
use cardc_swtcg::{Move, Position};

use super::prop::Trick;
use super::{Bound, Stage};
use crate::trial::stage::{Conditions, Effects, Selectors, Stagehand};

impl Stage<'_> {
    pub fn plan_choice(&mut self, choice: &Choice, slot: Slot) {
        let (bound, answer) = match choice {
            Choice::Objects { among, count, .. } => {
                let cards = self.chosen(among, count);
                self.plan.choices.extend(cards.iter().map(|card| Move::Card(*card)));
                (Bound::Cards(cards), None)
            }
            Choice::Number { up_to } => return up_to.iter().for_each(|most| self.raise(most)),
            Choice::Player | Choice::Game(Pick::HighestBidder) => {
                let side = self.any_side();
                (Bound::Player(side), Some(Move::Player(side)))
            }
            Choice::Game(Pick::Arena(arenas)) => {
                let main = self.arena.filter(|arena| arenas.contains(arena) && !self.sometimes(3));
                let arena = main.or_else(|| self.one_of(arenas).copied()).unwrap_or(Arena::Space);
                self.arena.get_or_insert(arena);
                (Bound::Arena(arena), Some(Move::Arena(arena)))
            }
            Choice::Game(Pick::Subtype(subtypes)) => {
                let subtype = self.one_of(subtypes).cloned().unwrap_or_else(|| "Soldier".into());
                (Bound::Trait(Trait::Subtype(subtype.clone())), Some(Move::Name(subtype)))
            }
            Choice::Game(Pick::Type(types)) => {
                let Some(&card_type) = self.one_of(types) else { return };
                (Bound::Trait(Trait::Type(card_type)), Some(Move::Type(card_type)))
            }
            Choice::Game(Pick::Subordinates { count, .. }) => return self.raise(count),
            Choice::Game(Pick::FromSupply { count, among }) => {
                let card = self.add();
                self[card].wish_position(Position::OutOfGame);
                self.fit(card, among, true);
                return self.raise(count);
            }
            Choice::Game(Pick::Title) => {
                let title = "Named Stand-in".to_owned();
                (Bound::Trait(Trait::Named(title.clone())), Some(Move::Name(title)))
            }
            Choice::Game(Pick::AnySubtype) => {
                // Only a subtype that some card of the game prints is offered.
                let (model, subtype) = (self.add(), "Soldier".to_owned());
                self[model].subtypes.push(subtype.clone());
                self[model].wish_position(Position::Discard);
                (Bound::Trait(Trait::Subtype(subtype.clone())), Some(Move::Name(subtype)))
            }
            Choice::Game(Pick::Ability { of, .. }) => {
                let model = self.cast(of);
                self[model].trick.get_or_insert(Trick::Draw);
                return;
            }
        };
        self.scope.slots.insert(slot, bound);
        self.plan.choices.extend(answer);
    }
}
