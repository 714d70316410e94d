//! Something for each action and each choice to work on.

use cardc_interp::CardId;
use cardc_ir::Slot;
use cardc_ir::swu::{
    Action, Attack, CardType, Choice, Damage, Destination, Extent, Fate, Pick, Play, Player, Selector, Trait,
};
use cardc_swu::{Move, opponent};

use super::actor::Place;
use super::prop::Trick;
use super::selector::other_arena;
use super::{Bound, Stage};
use crate::trial::stage::{Conditions, Effects, Selectors, Stagehand};

/// What a player who may pay any number of resources is given.
const SOME_RESOURCES: i32 = 4;

impl Stage<'_> {
    pub fn prepare(&mut self, action: &Action) {
        let (you, enemy) = (self.scope.you, self.enemy());
        match action {
            Action::Damage(Damage { amount, targets, source, .. }) => {
                source.iter().for_each(|source| _ = self.meant(source));
                for target in self.cast_for(enemy, targets) {
                    self.within(|scope| scope.candidate = target, |stage| stage.raise_extent(amount));
                    self.fated.insert(Fate::Damaged, target);
                }
            }
            Action::IndirectDamage { amount, player } => {
                self.raise(amount);
                let seat = self.player(player).unwrap_or(enemy);
                let victim = if self.attempt.is_multiple_of(2) { self.bases[seat] } else { self.add_unit() };
                self[victim].wish_side(Some(seat));
                self.plan.choices.push(Move::Card(victim));
                self.fated.insert(Fate::Damaged, victim);
            }
            Action::Heal { amount, targets, .. } => {
                self.cast_for(you, targets).into_iter().for_each(|card| _ = self[card].damage.get_or_insert(3));
                self.raise_extent(amount);
            }
            Action::Prevent(amount) => self.raise_extent(amount),
            Action::Redirect(target) => _ = self.meant(target),
            Action::Defeat(cards) => _ = self.befall(Fate::Defeated, cards),
            Action::Exhaust(cards) => {
                self.befall(Fate::Exhausted, cards)
                    .into_iter()
                    .for_each(|it| _ = self[it].exhausted.get_or_insert(false));
            }
            Action::Ready(cards) => {
                self.cast_for(you, cards).into_iter().for_each(|card| _ = self[card].exhausted.get_or_insert(true));
            }
            Action::Pay { player, amount, aspects } => {
                let (payer, amount) =
                    (self.player(player).unwrap_or(you), self.number(amount).unwrap_or(SOME_RESOURCES));
                let price = amount.saturating_add(self.penalty(payer, aspects));
                self.budget[payer] = self.budget[payer].saturating_add(price);
            }
            Action::Draw { count, .. } | Action::Create { count, .. } => self.raise(count),
            Action::DrawCards(cards) => _ = self.befall(Fate::Drawn, cards),
            Action::Discard(cards) => _ = self.befall(Fate::Discarded, cards),
            Action::Reveal(cards) => _ = self.befall(Fate::Revealed, cards),
            Action::Search(cards) => _ = self.befall(Fate::Searched, cards),
            Action::Look { cards, .. } => _ = self.cast_all(cards),
            Action::Move { cards, to } => {
                for card in self.cast_for(enemy, cards) {
                    if let Destination::Arena(arena) = to {
                        self[card].arena.get_or_insert(other_arena(*arena));
                        // Only a Pilot can leave its unit for an arena.
                        if self[card].is(CardType::Upgrade) && !self[card].is_printed {
                            self[card].card_type = Some(CardType::Unit);
                        }
                    }
                }
            }
            Action::Give { count, to, .. } => {
                self.cast_for(you, to);
                self.raise(count);
            }
            Action::Capture { captor, units } => {
                let captor = self.meant(captor);
                self[captor].lean.get_or_insert(you);
                self.cast_for(enemy, units);
            }
            Action::Rescue(cards) => {
                self.cast_all(cards).into_iter().for_each(|it| self[it].wish_place(Place::Captured))
            }
            Action::TakeControl { player: Player::OwnerOf(_), objects } if !self.scope.is_later => {
                for card in self.cast_all(objects) {
                    let owner = opponent(self.side_of(card));
                    self[card].owner.get_or_insert(owner);
                }
            }
            Action::TakeControl { player, objects } => {
                let taker = self.player(player).unwrap_or(you);
                for card in self.cast_for(opponent(taker), objects) {
                    self[card].wish_side(Some(opponent(taker)));
                }
            }
            Action::Attach { card, to } => {
                self.cast_all(card).into_iter().for_each(|card| _ = self[card].lean.get_or_insert(you));
                self.meant(to);
            }
            Action::Deploy { onto } => {
                let this = self.scope.this;
                if self[this].is(CardType::Leader) {
                    self[this].start.get_or_insert(Place::BaseZone);
                }
                if let Some(unit) = onto {
                    let unit = self.meant(unit);
                    self.attach(this, unit);
                }
            }
            Action::Play(Play { player, cards, card_type, using, discount, .. }) => {
                let seat = self.player(player).unwrap_or(you);
                for card in self.cast_for(seat, cards) {
                    // What is to be played by this action must not be played before it.
                    self.within(
                        |scope| scope.is_later = true,
                        |stage| stage.plan_play(card, *card_type, using.as_deref(), None),
                    );
                    self[card].is_played = true;
                    self[card].wish_place(Place::Hand);
                    self[card].player = Some(seat);
                }
                discount.iter().for_each(|discount| self.raise(discount));
            }
            Action::Attack(attack) => self.give_attack(attack),
            Action::Use { abilities, of, .. } => {
                self.cast_all(of).into_iter().for_each(|card| self.teach(card, Trick::reusable(*abilities)));
            }
            Action::UseAgain | Action::ExtraAction | Action::LoseGame(_) => {}
        }
    }

    fn befall(&mut self, fate: Fate, cards: &Selector) -> Vec<CardId> {
        let cards = self.cast_for(self.enemy(), cards);
        self.fated.insert(fate, cards[0]);
        cards
    }

    fn raise_extent(&mut self, extent: &Extent) {
        match extent {
            Extent::Exactly(amount) | Extent::UpTo(amount) => self.raise(amount),
            Extent::All | Extent::Any | Extent::AllBut(_) => {}
        }
    }

    fn give_attack(&mut self, Attack { attacker, even_if_exhausted, target }: &Attack) {
        for attacker in self.cast_for(self.scope.you, attacker) {
            let index = self.fight(Some(attacker), None);
            self.fights[index].is_given = true;
            self[attacker].exhausted.get_or_insert(*even_if_exhausted);
            if let Some(target) = target {
                let defender = self.opposing(attacker, self.fights[index].defender, target);
                self.fight(Some(attacker), Some(defender));
            }
        }
    }

    pub fn plan_choice(&mut self, choice: &Choice, slot: Slot) {
        let (bound, answer) = match choice {
            Choice::Objects { among, count, .. } => {
                let cards = self.chosen(among, count);
                self.plan.choices.extend(cards.iter().map(|card| Move::Card(*card)));
                (Bound::Cards(cards), None)
            }
            Choice::Number { up_to } => return up_to.iter().for_each(|most| self.raise(most)),
            Choice::Player | Choice::Game(Pick::Opponent) => {
                let seat = if *choice == Choice::Player && self.attempt > 0 { self.any_seat() } else { self.enemy() };
                (Bound::Player(seat), Some(Move::Player(seat)))
            }
            Choice::Game(Pick::Arena) => (Bound::Arena(self.arena), Some(Move::Arena(self.arena))),
            Choice::Game(Pick::Name) => {
                let title = "Named Card".to_owned();
                (Bound::Trait(Trait::Named(title.clone())), Some(Move::Name(title)))
            }
        };
        self.scope.slots.insert(slot, bound);
        self.plan.choices.extend(answer);
    }
}
