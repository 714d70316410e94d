//! The questions of effects and of the rules.

use cardc_interp::Op;
use cardc_ir::swtcg::{Action, Arena, Counter, Measure, Side};
use cardc_swtcg::{CardId, Move, Question, Seen};

use super::{Judge, NEVER};
use crate::bot::swtcg::field::Field;
use crate::bot::swtcg::worth::{Bound, Piece, Set, sign};

/// Only units can be put into battle in setup, so the starting hand keeps no more other cards than this.
const MOST_OTHER_CARDS: usize = 1;
/// Higher numbers are not weighed one by one.
const HIGHEST_NUMBER: u32 = 30;

impl<'a> Judge<'a> {
    pub(super) fn answer(&mut self, question: &Question, worths: &mut Vec<f32>) {
        if *question == Question::Attack {
            return self.attacks(worths);
        }
        if matches!(question, Question::May | Question::Number) && self.is_for_force() {
            self.keep_reserve();
        }
        for option in &self.decision.options {
            let worth = self.worth_of_answer(question, option);
            worths.push(worth.unwrap_or(0.0));
        }
    }

    fn is_for_force(&self) -> bool {
        let code = self.sight.library().code();
        let is_payment = |action: &Action| matches!(action, Action::Pay { .. });
        self.sight.asking().is_some_and(|asking| asking.pays_for.is_some() || code.any_action(asking.op, is_payment))
    }

    /// `None` is as good as saying nothing.
    fn worth_of_answer(&mut self, question: &Question, option: &Move) -> Option<f32> {
        let number = if let Move::Number(number) = option { *number } else { 0 };
        let card = if let Move::Card(card) = option { self.card(*card) } else { None };
        let nearest = |wanted: u32| Some(-(number.abs_diff(wanted) as f32));
        match question {
            Question::Mulligan { .. } => {
                let (others, worth) = (self.decision.options.len() - 1, self.entry(card?).worth);
                Some(if others > MOST_OTHER_CARDS { 1.0 / (1.0 + worth) } else { -worth })
            }
            Question::May => self.may(*option == Move::Accept),
            Question::Cards { .. } => self.pick(card, option),
            Question::Order { .. } => Some(self.entry(card?).worth * sign(self.is_own(card?))),
            Question::OneOf => self.one_of(if let Move::Option(index) = option { *index } else { 0 }),
            Question::Number => self.number(number),
            Question::Prevent(unit) => Some(number as f32 * sign(self.is_own(self.card(*unit)?))),
            Question::Instance => {
                let Move::Damage(pending) = option else { return None };
                Some(pending.amount as f32)
            }
            Question::BuildCounters(card) => nearest(self.lacking(self.card(*card)?)),
            Question::Bid { own, other, other_bid } => nearest(self.bid(*own, *other, *other_bid)?),
            Question::SecretBid => nearest(self.sight.force(self.sight.side()) / 2),
            Question::Reroll { .. } => self.reroll(option),
            Question::DivideHits | Question::Divide { .. } => self.assign(question, option),
            Question::Trap => Some(if *option == Move::Decline { 0.0 } else { self.play(option).max(0.01) }),
            Question::Arena => {
                let Move::Arena(arena) = *option else { return None };
                self.chosen(Bound::Arena(arena as usize))
                    .map_or_else(|| self.need(arena), |it| Some(it + 0.01 * self.need(arena)?))
            }
            Question::Player => self.chosen(Bound::Player(*option == Move::Player(self.sight.side()))),
            // A word is taken for harm to the opponent's cards or for help to the bot's, so it should fit many.
            Question::Type | Question::Name => {
                let fits = |card: &Seen| match option {
                    Move::Type(wanted) => card.face().is(*wanted),
                    Move::Name(word) => card.face().title == *word || card.face().subtypes.contains(word),
                    _ => false,
                };
                let helps = self.helps_named();
                Some(self.sight.in_play().filter(fits).map(|it| sign(self.is_own(it) == helps)).sum())
            }
            Question::StayTapped(_) | Question::Contest | Question::Attack => None,
            Question::Duplicate | Question::Unload(_) => Some(-self.piece(card?).worth),
        }
    }

    fn may(&mut self, accepts: bool) -> Option<f32> {
        let Some(asking) = self.sight.asking() else { return Some(f32::from(accepts)) };
        let frame = self.forecast().resume(&asking);
        self.forecast().may(asking.op, accepts, frame).or(Some(f32::from(accepts)))
    }

    fn one_of(&mut self, option: usize) -> Option<f32> {
        let Some(asking) = self.sight.asking() else { return self.leading_option(option) };
        let frame = self.forecast().resume(&asking);
        self.forecast().option(asking.op, option, frame)
    }

    /// The worth of what follows the choice that is being made, if it is made so.
    fn chosen(&mut self, value: Bound) -> Option<f32> {
        let asking = self.sight.asking()?;
        let Op::Choose(choose) = self.op(asking.op) else { return None };
        let frame = self.forecast().resume(&asking);
        Some(self.forecast().after(choose, value, asking.pays_for, frame))
    }

    fn pick(&mut self, card: Option<Seen>, option: &Move) -> Option<f32> {
        let Some(card) = card else {
            // A hidden card is better than none, since the bot has played this on purpose.
            let of_none = self.chosen(Bound::Cards(Set::of(0)))?;
            return Some(of_none + if *option == Move::Done { 0.0 } else { 0.001 });
        };
        let (all, worth) = (self.forecast().scene.all, self.entry(card).worth);
        let bit = self.forecast().scene.include(card);
        let follows = self.chosen(Bound::Cards(Set::of(bit))).unwrap_or(0.0);
        self.forecast().scene.keep(all);
        Some(follows + 0.001 * worth)
    }

    fn number(&mut self, number: u32) -> Option<f32> {
        if number > HIGHEST_NUMBER {
            return Some(NEVER);
        }
        // Where the number changes nothing that the bot can see, it is a guess at hits or at a die.
        let likely = self.sight.attack().map_or(3, |(attacker, _)| attacker.attack_dice() / 2);
        match self.chosen(Bound::Guess(number as f32)) {
            Some(worth) => Some(worth - 0.001 * number.abs_diff(likely) as f32),
            None => Some(number as f32),
        }
    }

    fn helps_named(&mut self) -> bool {
        let Some(asking) = self.sight.asking() else { return true };
        let Op::Choose(choose) = self.op(asking.op) else { return true };
        let forecast = self.forecast();
        let frame = forecast.resume(&asking);
        // The word fits any card so far, so what the effect does to the bot's own units shows which kind it is.
        forecast.scene.ignored = forecast.scene.of_side(false);
        let on_own = forecast.after(choose, Bound::Nothing, None, frame);
        forecast.scene.ignored = 0;
        on_own > 0.0
    }

    fn need(&self, arena: Arena) -> Option<f32> {
        let typical = Piece { power: 3, left: 3, worth: 3.0, ..Piece::default() };
        Some(Field::of(self.sight, self.book).with(&typical, arena).prospect())
    }

    /// The winner of a contest stays in the arena, and pays. The Dark Side wins a tie.
    fn bid(&mut self, own: CardId, other: CardId, other_bid: u32) -> Option<u32> {
        let (own, other) = (self.card(own)?, self.card(other)?);
        let cost = |card: Seen| card.measure(&Measure::BuildCost).unwrap_or(0).max(0).unsigned_abs();
        let to_beat = cost(other).saturating_add(other_bid).saturating_add(u32::from(self.sight.side() == Side::Light));
        let enough = to_beat.saturating_sub(cost(own));
        let at_stake = 0.3 * (self.piece(own).worth + self.piece(other).worth);
        let is_worth_it = self.forecast().force_price(enough as f32) < at_stake;
        Some(if is_worth_it && enough <= self.sight.force(self.sight.side()) { enough } else { 0 })
    }

    /// The bot rolls its own misses again, and its opponent's hits. Both players get the roll for build points.
    fn reroll(&self, option: &Move) -> Option<f32> {
        let (Move::Die(face), Some(roll)) = (option, self.sight.roll()) else { return None };
        let above = f32::from(*face) + 0.5 - roll.hits_on.unwrap_or(3) as f32;
        Some(if roll.player == self.sight.side() || roll.hits_on.is_none() { -above } else { above })
    }

    fn assign(&self, question: &Question, option: &Move) -> Option<f32> {
        let Move::Assign { to, amount } = *option else { return None };
        let (unit, amount) = (self.piece(self.card(to)?), amount as f32);
        let action = self.sight.asking().and_then(|asking| self.sight.library().code().action(asking.op));
        let worth = match action {
            Some(Action::RemoveCounters { counter, .. }) => {
                sign(unit.own == (*counter == Counter::Damage)) * amount * unit.worth / 8.0
            }
            Some(Action::Damage(damage)) if damage.dice => -sign(unit.own) * unit.harm_by_dice(amount, 0.5),
            _ => -sign(unit.own) * unit.harm(amount),
        };
        // What is moved or assigned here is missing elsewhere.
        let missed = match self.sight.attack().filter(|_| *question == Question::DivideHits) {
            Some((_, defender)) => {
                let (defender, hits) = (self.piece(defender), self.sight.hits()? as f32);
                defender.harm(hits) - defender.harm(hits - amount)
            }
            None => 0.2 * amount,
        };
        Some(worth - missed)
    }
}
