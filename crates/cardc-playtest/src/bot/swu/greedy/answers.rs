//! The questions of effects and of the rules.

use cardc_interp::Op;
use cardc_swu::{Move, Question, Seen, Share};

use super::Judge;
use crate::bot::NEVER;
use crate::bot::swu::worth::{Bound, Frame, Set, sign};

/// Higher numbers are not weighed one by one.
const HIGHEST_NUMBER: u32 = 30;
/// What it is worth to save the resources of an exploited unit.
const SAVING: f32 = 0.8;

impl Judge<'_> {
    pub(super) fn answer(&mut self, question: &Question, worths: &mut Vec<f32>) {
        let frame = self.sight.asking().map(|asking| self.forecast.resume(&asking));
        for option in &self.decision.options {
            let sets = self.forecast.scene.sets;
            worths.push(self.worth_of_answer(question, option, frame).unwrap_or(0.0));
            self.forecast.scene.restore(sets);
        }
    }

    /// `frame` is that of the ability that asks. `None` is as good as saying nothing.
    fn worth_of_answer(&mut self, question: &Question, option: &Move, frame: Option<Frame>) -> Option<f32> {
        let card = if let Move::Card(card) = option { self.card(*card) } else { None };
        let (scene, is_me) = (&self.forecast.scene, *option == Move::Player(self.sight.seat()));
        let op = || self.sight.asking().map(|asking| asking.op);
        match (question, option) {
            (Question::FirstPlayer | Question::FirstToResolve, _) => Some(f32::from(is_me)),
            (Question::Mulligan, _) => Some(f32::from(self.wants_new_hand() == (*option == Move::Accept))),
            (Question::Resource { .. }, _) => Some(self.as_resource(card?)),
            (Question::May, _) => {
                let accepts = *option == Move::Accept;
                op().zip(frame)
                    .and_then(|(op, frame)| self.forecast.may(op, accepts, frame))
                    .or(Some(f32::from(accepts)))
            }
            (Question::Cards { .. }, _) => self.pick(card, option, frame?),
            (Question::Order { .. }, _) => Some(scene.entry(card?).worth * sign(card?.owner() == self.sight.seat())),
            (Question::OneOf, Move::Option(index)) => self.forecast.option(op()?, *index, frame?),
            (Question::Number, Move::Number(number)) if *number > HIGHEST_NUMBER => Some(NEVER),
            (Question::Number, Move::Number(number)) => {
                frame.and_then(|frame| self.chosen(Bound::Guess(*number as f32), frame)).or(Some(*number as f32))
            }
            // A point is worth what it does in the best of the shares that are on offer.
            (Question::Divide { share, .. }, Move::Assign { to, amount }) => {
                let (bit, amount) = (self.bit(*to), *amount as f32);
                let gain = match share {
                    Share::Damage => -scene.harm(bit, amount, true),
                    Share::IndirectDamage => -scene.harm(bit, amount, false),
                    Share::Healing => scene.relief(bit, amount),
                };
                Some(sign(scene.is_own(bit)) * gain / amount.max(1.0) + 0.0001 * amount)
            }
            (Question::Attack, Move::Attack { attacker, defender }) => Some(self.attack(*attacker, *defender)),
            (Question::Play, Move::Play(play)) => self.gain(play),
            (Question::Exploit { .. }, _) => Some(SAVING - scene.loss(self.bit(card?.id()))),
            (Question::Duplicate, _) => Some(-scene.loss(self.bit(card?.id())) - f32::from(!card?.is_exhausted())),
            (Question::Arena, Move::Arena(arena)) => self.chosen(Bound::Arena(*arena as usize), frame?),
            (Question::Player, _) => self.chosen(Bound::Player(is_me), frame?),
            // A name is taken for harm to the opponent's cards, of which more copies may come.
            (Question::Name, Move::Name(name)) => {
                let is_named = |card: &Seen| card.face().title == *name && card.controller() != self.sight.seat();
                Some(self.sight.units().filter(is_named).map(|card| scene.entry(card).worth).sum())
            }
            (Question::Replacement(_) | Question::Ability, _)
            | (Question::OneOf | Question::Number | Question::Divide { .. } | Question::Attack, _)
            | (Question::Play | Question::Arena | Question::Name, _) => None,
        }
    }

    /// The worth of what follows the choice that is being made, if it is made so.
    fn chosen(&self, value: Bound, frame: Frame) -> Option<f32> {
        let asking = self.sight.asking()?;
        let Op::Choose(choose) = &self.sight.library().code()[asking.op] else { return None };
        Some(self.forecast.after(choose, value, asking.pays_for, frame))
    }

    fn pick(&mut self, card: Option<Seen>, option: &Move, frame: Frame) -> Option<f32> {
        let Some(card) = card else {
            // A hidden card is better than none, since the bot has played this on purpose.
            return Some(self.chosen(Bound::Cards(Set::of(0)), frame)? + 0.001 * f32::from(*option != Move::Done));
        };
        let bit = self.forecast.scene.include(card);
        Some(self.chosen(Bound::Cards(Set::of(bit)), frame)? + 0.001 * self.forecast.scene.entry(card).worth)
    }
}
