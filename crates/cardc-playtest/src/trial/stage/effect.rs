//! Something for each step of an effect to work on.

use cardc_ir::Slot;
use cardc_ir::swtcg::{Action, Arena, Argument, Choice, Count, Duration, Effect, Pick, Side, Trait};
use cardc_ir::walk;
use cardc_swtcg::{CardId, Move, Position};

use super::prop::Trick;
use super::{Bound, Stage};

/// No choice needs more cards to choose from.
const MAX_CHOSEN: i32 = 8;

impl Stage<'_> {
    /// The cards in a cost are the payer's own, unless it says otherwise.
    pub fn cost(&mut self, cost: &Effect) {
        let (known, you) = (self.actors.len(), self.scope.you);
        self.effect(cost);
        self.actors[known..].iter_mut().for_each(|actor| actor.wish_side(Some(you)));
    }

    pub fn effect(&mut self, effect: &Effect) {
        match effect {
            Effect::Choose { choice, slot, such_that, .. } => {
                self.choice(choice, *slot);
                such_that.iter().for_each(|condition| self.make(condition, true));
            }
            Effect::If { condition, then, otherwise } => {
                let branch = otherwise.as_ref().filter(|_| self.coin());
                self.make(condition, branch.is_none());
                self.effect(branch.unwrap_or(then));
            }
            Effect::May { player, effect: price, then, otherwise } => {
                let (known, payer) = (self.actors.len(), self.player(player));
                self.effect(price);
                if then.is_some() || otherwise.is_some() {
                    self.actors[known..].iter_mut().for_each(|actor| actor.wish_side(payer));
                }
                then.iter().chain(otherwise).for_each(|branch| self.effect(branch));
            }
            Effect::Must { cost, then } => {
                self.cost(cost);
                then.iter().for_each(|then| self.effect(then));
            }
            Effect::OneOf { options, .. } => {
                let index = self.random.below(options.len());
                self.plan.choices.push(Move::Option(index));
                options.get(index).into_iter().for_each(|option| self.effect(option));
            }
            Effect::ForEach { objects, slot, effect } => {
                let cards = self.cast_all(objects);
                self.scope.slots.insert(*slot, Bound::Cards(cards));
                self.effect(effect);
            }
            Effect::ForEachPlayer { slot, effect } => {
                for side in Side::BOTH {
                    self.within(
                        |scope| _ = scope.slots.insert(*slot, Bound::Player(side)),
                        |stage| stage.effect(effect),
                    );
                }
            }
            Effect::Lasting { continuous, duration } => {
                let was_later = self.scope.is_later;
                self.scope.is_later |= self.coin();
                self.continuous(continuous);
                self.scope.is_later = was_later;
                if let Duration::While(condition) = duration {
                    self.make(condition, true);
                }
            }
            Effect::Delayed { trigger, .. } => {
                let is_later = !self.sometimes(3);
                self.within(|scope| scope.is_later = is_later, |stage| stage.triggered(trigger));
            }
            Effect::Keyword(keyword) => self.keyword(keyword),
            Effect::Parameter => {
                if let Argument::Effect(printed) = self.scope.argument.clone() {
                    let is_cost = walk::any(&*printed, |action: &Action| matches!(action, Action::Pay { .. }));
                    let stage_printed = if is_cost || self.coin() { Self::cost } else { Self::effect };
                    let leave =
                        |scope: &mut super::Scope| (scope.argument, scope.slots) = (Argument::None, Default::default());
                    self.within(leave, |stage| stage_printed(stage, &printed));
                }
            }
            Effect::Do(action) | Effect::Tally { action, .. } => self.action(action),
            Effect::Sequence(steps) => steps.iter().for_each(|step| self.effect(step)),
            Effect::Instead => {}
            Effect::Repeat { effect, until } => {
                self.effect(effect);
                self.make(until, true);
            }
        }
    }

    fn choice(&mut self, choice: &Choice, slot: Slot) {
        let (bound, answer) = match choice {
            Choice::Objects { among, count, .. } => {
                let (Count::Exactly(fewest) | Count::AtLeast(fewest) | Count::Between(fewest, _) | Count::UpTo(fewest)) =
                    count;
                self.raise(fewest);
                let needed = if let Count::UpTo(_) = count { 1 } else { self.number(fewest).unwrap_or(2) };
                let cards: Vec<CardId> = (0..needed.clamp(1, MAX_CHOSEN)).flat_map(|_| self.cast_all(among)).collect();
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
