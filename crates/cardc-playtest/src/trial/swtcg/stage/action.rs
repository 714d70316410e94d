//! What each action needs in order to change anything.

use cardc_ir::swtcg::{Action, CardType, Counter, Destination, Extent, Resource, Response, Selector};
use cardc_swtcg::{CardId, Position};

use super::prop::Trick;
use super::{Opening, Stage};
use crate::trial::stage::{Conditions, Selectors, Stagehand};

impl Stage<'_> {
    pub fn prepare(&mut self, action: &Action) {
        match action {
            Action::Pay { resource, amount, .. } | Action::Lose { resource, amount, .. } => {
                self.raise(amount);
                if *resource == Resource::BuildPoints {
                    self.reach(Opening::Build);
                }
            }
            Action::Gain { amount, .. } | Action::Draw { count: amount, .. } | Action::Roll { dice: amount, .. } => {
                self.raise(amount);
            }
            Action::Discard { cards }
            | Action::Look { cards, .. }
            | Action::Reveal { cards, .. }
            | Action::Retreat { units: cards, .. } => _ = self.cast_all(cards),
            Action::Move { cards, to, .. } => {
                self.cast_all(cards).into_iter().for_each(|card| self.destination(card, to))
            }
            Action::Tap { cards } | Action::Untap { cards } => {
                for card in self.cast_all(cards) {
                    self[card].tapped.get_or_insert(matches!(action, Action::Untap { .. }));
                }
            }
            Action::Damage(damage) => {
                damage.source.iter().for_each(|source| _ = self.cast(source));
                self.cast_all(&damage.targets);
                self.raise(&damage.amount);
            }
            Action::Prevent { extent, to, from } => {
                self.extent(extent);
                let target = self.cast(to);
                let source = from.as_ref().map(|from| self.recast(self.attacker, from));
                if self.defender != Some(target) || source.is_some() {
                    self.hurt(source, target);
                }
            }
            Action::PutCounters { counter, amount, on } => {
                self.raise(amount);
                for card in self.cast_all(on).into_iter().filter(|_| *counter == Counter::Build) {
                    self.put_counters(card, counter, 1);
                }
            }
            Action::RemoveCounters { counter, extent, from, .. } => self.lay_counters(counter, extent, from),
            Action::MoveCounters { counter, extent, from, to } => {
                self.lay_counters(counter, extent, from);
                for card in self.cast_all(to).into_iter().filter(|_| *counter == Counter::Build) {
                    self.put_counters(card, counter, 1);
                }
            }
            Action::Disrupt(responses) => self.one_of(responses).into_iter().for_each(|it| self.provoke(it)),
            Action::Reroll { player, dice, extent } => {
                self.extent(extent);
                self.dice(dice);
                let side = self.player(player).filter(|_| self.coin());
                self.attacker.into_iter().for_each(|attacker| self[attacker].wish_side(side));
            }
            Action::AddDice(amount) | Action::AddDamage(amount) => {
                self.raise(amount);
                self.fight(None, None);
            }
            Action::Redirect { to } => {
                let (unit, defender) = (self.cast(to), self.defender.unwrap_or_else(|| self.add()));
                let attacked = self.attacker.and_then(|attacker| self[attacker].side).map(|side| side.opponent());
                let side = self[unit].side.or(self[defender].side).or(attacked).unwrap_or(self.scope.you);
                [unit, defender].into_iter().for_each(|card| self[card].wish_side(Some(side)));
                self.gather(unit, defender);
                self.fight(None, Some(defender));
            }
            Action::Note { objects } => self.noted = Some(self.cast(objects)),
            Action::EndAttack => self.fight(None, None),
            Action::Attack { attacker, defenders, .. } => {
                let (attacker, defender) = (self.cast(attacker), self.cast(defenders));
                self.oppose(attacker, defender);
            }
            Action::Shuffle { .. } | Action::Search { .. } | Action::Win { .. } => {}
            Action::RepeatBattle(arena) | Action::SkipBattle(arena) => {
                let arena = self.arena(arena);
                self.arena.get_or_insert(arena);
            }
        }
    }

    /// Stages the extent's amount, and says how much there should be of what it takes.
    fn extent(&mut self, extent: &Extent) -> u32 {
        let (Extent::Exactly(amount) | Extent::UpTo(amount) | Extent::AllBut(amount)) = extent else { return 2 };
        self.raise(amount);
        let number = self.number(amount).unwrap_or(2).clamp(1, 50).unsigned_abs();
        number + u32::from(matches!(extent, Extent::AllBut(_)))
    }

    fn lay_counters(&mut self, counter: &Counter, extent: &Extent, on: &Selector) {
        let count = self.extent(extent);
        self.cast_all(on).into_iter().for_each(|card| self.put_counters(card, counter, count));
    }

    fn destination(&mut self, card: CardId, to: &Destination) {
        match to {
            Destination::Arena(arena) => {
                let arena = self.arena(arena);
                self.belong(card, arena);
            }
            Destination::PartiallyBuilt(counters) => self.raise(counters),
            Destination::Under(unit) => _ = self.meant(unit),
            Destination::Stack(unit, _) => {
                let unit = self.meant(unit);
                if unit != card {
                    self.make_version(card, unit);
                }
            }
            Destination::Onto(units) => {
                let unit = self.cast(units);
                self.suit(card, unit);
                if self[card].is(CardType::Equipment) {
                    self[card].wish_position(Position::BuildZone);
                }
            }
            Destination::Hand
            | Destination::Deck(_)
            | Destination::OwnArena
            | Destination::BuildZone
            | Destination::OutOfGame
            | Destination::SetAside => {}
        }
    }

    /// The opponent is to do what the disrupt answers.
    fn provoke(&mut self, response: &Response) {
        match response {
            Response::Card(cards) => {
                let card = self.provoker(self.answered, cards);
                self[card].wish_type(CardType::Battle);
                self.play(card);
            }
            Response::Ability(cards) => {
                let card = self.provoker(self.answered, cards);
                self.perform(card, Trick::Draw, None);
            }
            Response::Attack(units) => {
                let unit = self.provoker(self.attacker.or(self.answered), units);
                self.fight(Some(unit), None);
            }
            Response::Deployment(units) => {
                let unit = self.provoker(self.answered, units);
                self.play_from_hand(unit);
            }
            Response::Disrupt => self.answered = Some(self.disrupt(self.scope.you.opponent())),
        }
    }

    /// A card of the opponent's for a disrupt to answer.
    fn provoker(&mut self, holder: Option<CardId>, selector: &Selector) -> CardId {
        let (card, opponent) = (self.recast(holder, selector), self.scope.you.opponent());
        self.answered = Some(card);
        self[card].wish_side(Some(opponent));
        card
    }
}
