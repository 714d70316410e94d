//! What an effect would be worth to the bot, with each choice in it made as is best for its chooser.

use std::cell::Cell;

use cardc_interp::{Choose, KeywordUse, Op, OpId, PlayedCode, TriggerCode};
use cardc_ir::swtcg::{Choice, Count, Pick, Selector, Swtcg};
use cardc_ir::{Slot, walk};
use cardc_swtcg::{Position, Seen, Underway};

use super::frame::SLOTS;
use super::lasting::Span;
use super::scene::{PILES, each};
use super::{Bits, Bound, FAVOUR, Frame, SOME, Scene, Set, merit, sign, unit};

/// One forecast reads no more nodes than this, whatever its choices multiply to.
pub(super) const FUEL: u32 = 3000;
/// Keywords may use one another without end.
pub(super) const DEEPEST: u8 = 5;
const HIGHEST_X: u8 = 10;

pub(in crate::bot) struct Forecast<'a> {
    pub scene: Scene<'a>,
    /// What a build point would bring if it were spent on something else.
    pub point_price: f32,
    /// The Force that the bot would rather keep.
    pub reserve: f32,
    pub(super) fuel: Cell<u32>,
}

impl<'a> Forecast<'a> {
    pub fn new(scene: Scene<'a>) -> Self {
        Self { scene, point_price: 0.8, reserve: 0.0, fuel: Cell::new(FUEL) }
    }

    /// Begins the forecast of an ability of that card.
    pub fn frame(&mut self, bearer: Seen) -> Frame<'static> {
        self.fuel.set(FUEL);
        let this = self.scene.include(bearer);
        Frame::new(this, self.scene.host(this), self.scene.is_own(this))
    }

    /// Takes up an ability that is under way, with the choices that were made for it.
    pub fn resume(&mut self, underway: &Underway) -> Frame<'static> {
        let mut frame = underway.bearer().map_or(Frame::new(0, 0, true), |bearer| self.frame(bearer));
        let is_me = |side| side == self.scene.side(true);
        (frame.own, frame.parameter) = (is_me(underway.controller()), underway.parameter() as f32);
        frame.is_cost = underway.pays_for.is_some();
        for slot in (0..SLOTS).map(Slot) {
            let cards = underway.cards(slot).fold(0, |bits, card| bits | self.scene.include(card));
            let bound = (cards != 0).then(|| Bound::Cards(Set::of(cards)));
            let bound = bound.or_else(|| Some(Bound::Number(underway.number(slot)? as f32)));
            let bound = bound.or_else(|| Some(Bound::Player(underway.player(slot)? == self.scene.side(true))));
            frame.bind(slot, bound.or_else(|| underway.arena(slot).map(Bound::Arena)).unwrap_or(Bound::Nothing));
        }
        frame
    }

    /// The effect less its cost, with the best X. `effect` is the ability's own, or one of its options.
    pub fn played(&self, played: &PlayedCode<Swtcg>, effect: OpId, frame: &Frame) -> f32 {
        let net = |mut frame: Frame| {
            frame.is_cost = true;
            let cost = played.cost.map_or(0.0, |cost| self.effect(cost, &mut frame));
            frame.is_cost = false;
            cost + self.effect(effect, &mut frame)
        };
        let Some(slot) = played.cost.and_then(|cost| self.named_number(cost)) else {
            return net(*frame);
        };
        let with = |number: u8| {
            let mut frame = *frame;
            frame.bind(slot, Bound::Number(number.into()));
            net(frame)
        };
        best((0..=HIGHEST_X.min(self.scene.force(frame.own).max(SOME) as u8)).map(with), frame.own)
    }

    /// What follows a choice that is made so, and then `effect`.
    pub fn after(&self, choose: &Choose<Swtcg>, value: Bound, effect: Option<OpId>, mut frame: Frame) -> f32 {
        self.fuel.set(FUEL);
        frame.bind(choose.slot, value);
        let rest = self.sequence(&choose.followers, &mut frame);
        frame.is_cost = false;
        rest + effect.map_or(0.0, |effect| self.effect(effect, &mut frame))
    }

    pub fn effect(&self, op: OpId, frame: &mut Frame) -> f32 {
        if !self.burns() {
            return 0.0;
        }
        let code = self.scene.library.code();
        let optional = |op: &Option<OpId>, frame: &mut Frame| op.map_or(0.0, |op| self.effect(op, frame));
        match &code[op] {
            Op::Sequence(steps) => self.sequence(steps, frame),
            Op::Choose(choose) => self.choose(choose, &[], frame),
            Op::May { player, effect, then, otherwise } => {
                let declined = optional(otherwise, &mut frame.clone());
                let accepted = self.effect(*effect, frame) + optional(then, frame);
                best([accepted, declined], self.is_me(player, frame).unwrap_or(frame.own))
            }
            Op::Must { cost, then } => self.effect(*cost, frame) + optional(then, frame),
            Op::If { condition, then, otherwise } => {
                let chance = self.chance(condition, frame);
                let if_not = if chance < 1.0 { (1.0 - chance) * optional(otherwise, frame) } else { 0.0 };
                if_not + if chance > 0.0 { chance * self.effect(*then, frame) } else { 0.0 }
            }
            Op::OneOf { player, options } => {
                let worths = options.iter().map(|option| self.effect(*option, &mut frame.clone()));
                best(worths, self.is_me(player, frame).unwrap_or(frame.own))
            }
            Op::ForEach { objects, slot, effect } => {
                let set = self.select(objects, frame);
                self.sum(set, |bit| self.with(*slot, Bound::Cards(Set::of(bit).at_most(1.0)), &[*effect], frame))
            }
            Op::Repeat { effect, .. } => SOME * self.effect(*effect, frame),
            Op::ForEachPlayer { slot, effect } => {
                [true, false].map(|own| self.with(*slot, Bound::Player(own), &[*effect], frame)).iter().sum()
            }
            Op::Lasting { continuous, duration } => self.continuous(*continuous, Span::of(duration), frame),
            Op::Delayed { trigger, repeats, .. } => self.delayed(&code[*trigger], *repeats, frame),
            Op::Instead => self.instead(frame),
            Op::Keyword(used) => match (&code[used.keyword].action, self.call(used, frame)) {
                (Some(action), Some(mut inner)) => self.effect(action.effect, &mut inner),
                _ => 0.0,
            },
            Op::Parameter => match frame.argument {
                Some((op, outer)) => self.effect(op, &mut Frame { is_delayed: frame.is_delayed, ..*outer }),
                None => sign(frame.own) * FAVOUR,
            },
            Op::Do { action, tally, .. } => {
                let (worth, done) = self.action(action, frame);
                tally.iter().for_each(|slot| frame.bind(*slot, Bound::Guess(done)));
                worth
            }
        }
    }

    /// The frame in which a keyword's definition is read.
    pub(super) fn call<'f>(&self, used: &KeywordUse<Swtcg>, frame: &'f Frame<'f>) -> Option<Frame<'f>> {
        (frame.depth < DEEPEST).then(|| Frame {
            parameter: used.number.as_ref().map_or(0.0, |number| self.amount(number, frame)),
            argument: used.effect.map(|op| (op, frame)),
            depth: frame.depth + 1,
            slots: [Bound::Nothing; SLOTS as usize],
            ..*frame
        })
    }

    /// Binds each card that the event remembers to one that it could be, an enemy if possible.
    pub(super) fn set_off(&self, trigger: &TriggerCode<Swtcg>, frame: &mut Frame) -> f32 {
        walk::each(&trigger.event, |selector: &Selector| {
            if let Selector::Remember { slot, .. } = selector {
                let bits = self.filter(selector, self.scene.all, frame).bits;
                let foes = bits & self.scene.foes(frame.this);
                let likely = [foes, bits & self.scene.units, bits].into_iter().find_map(|bits| each(bits).next());
                frame.bind(*slot, Bound::Cards(Set::of(likely.unwrap_or(0)).at_most(1.0)));
            }
        });
        trigger.condition.as_ref().map_or(1.0, |it| self.chance(it, frame)) * self.effect(trigger.effect, frame)
    }

    /// Whether there is fuel for one more node.
    fn burns(&self) -> bool {
        self.fuel.replace(self.fuel.get().saturating_sub(1)) > 0
    }

    /// The slot of the X in a cost.
    fn named_number(&self, cost: OpId) -> Option<Slot> {
        let code = self.scene.library.code();
        let steps = if let Op::Sequence(steps) = &code[cost] { steps } else { std::slice::from_ref(&cost) };
        steps.iter().find_map(|step| match &code[*step] {
            Op::Choose(choose) if matches!(choose.choice, Choice::Number { .. }) => Some(choose.slot),
            _ => None,
        })
    }

    fn delayed(&self, trigger: &TriggerCode<Swtcg>, repeats: bool, frame: &Frame) -> f32 {
        let often = merit::occasion(&trigger.event).times.min(1.0) * if repeats { 1.5 } else { 0.9 };
        often * self.set_off(trigger, &mut Frame { is_delayed: true, ..*frame })
    }

    fn sequence(&self, steps: &[OpId], frame: &mut Frame) -> f32 {
        let mut total = 0.0;
        for (index, step) in steps.iter().enumerate() {
            if let Op::Choose(choose) = &self.scene.library.code()[*step] {
                return total + self.choose(choose, &steps[index + 1..], frame);
            }
            total += self.effect(*step, frame);
        }
        total
    }

    fn with(&self, slot: Slot, value: Bound, steps: &[OpId], frame: &Frame) -> f32 {
        let mut frame = *frame;
        frame.bind(slot, value);
        self.sequence(steps, &mut frame)
    }

    /// The worth of `rest`, which follows the choice. The best answer is left bound.
    fn choose(&self, choose: &Choose<Swtcg>, rest: &[OpId], frame: &mut Frame) -> f32 {
        if !self.burns() {
            return 0.0;
        }
        let own = self.is_me(&choose.player, frame).unwrap_or(frame.own);
        let pick = |values: &mut dyn Iterator<Item = Bound>| {
            let tried = values.map(|value| (sign(own) * self.with(choose.slot, value, rest, frame), value));
            tried.reduce(|best, next| if next.0 > best.0 { next } else { best }).map_or(Bound::Nothing, |it| it.1)
        };
        let mut brought = 0.0;
        let value = match &choose.choice {
            Choice::Objects { among, count, at_random } => {
                let reach = if frame.is_cost && !names_side(among) { self.scene.of_side(own) } else { self.scene.all };
                let options = self.filter(among, reach, frame).bits;
                Bound::Cards(self.choose_cards(choose, options, count, own != *at_random, rest, frame))
            }
            Choice::Number { .. } if matches!(frame.get(choose.slot), Bound::Number(_)) => frame.get(choose.slot),
            Choice::Number { up_to } => {
                let limit = up_to.as_ref().map_or(self.scene.force(own), |limit| self.natural(limit, frame));
                pick(&mut (0..=HIGHEST_X.min(limit as u8)).map(|number| Bound::Guess(number.into())))
            }
            Choice::Player => pick(&mut [true, false].into_iter().map(Bound::Player)),
            Choice::Game(Pick::Arena(arenas)) => pick(&mut arenas.iter().copied().map(Bound::Arena)),
            Choice::Game(Pick::Subordinates { count, card }) => {
                brought = self.natural(count, frame) * unit::printed_worth(&card.face, 0.0);
                Bound::Nothing
            }
            Choice::Game(Pick::FromSupply { count, .. }) => {
                brought = self.natural(count, frame) * SOME;
                Bound::Nothing
            }
            Choice::Game(Pick::HighestBidder) => Bound::Player(self.scene.force(true) >= self.scene.force(false)),
            Choice::Game(Pick::Subtype(_) | Pick::Type(_) | Pick::AnySubtype | Pick::Ability { .. } | Pick::Title) => {
                Bound::Nothing
            }
        };
        frame.bind(choose.slot, value);
        sign(own) * brought + self.sequence(rest, frame)
    }

    /// Takes the cards that are best one by one, for the bot if `own`.
    fn choose_cards(
        &self,
        choose: &Choose<Swtcg>,
        options: Bits,
        count: &Count,
        own: bool,
        rest: &[OpId],
        frame: &Frame,
    ) -> Set {
        let number = |amount| self.natural(amount, frame);
        let (fewest, most) = match count {
            Count::Exactly(count) => (number(count), number(count)),
            Count::UpTo(most) => (0.0, number(most)),
            Count::AtLeast(fewest) => (number(fewest), number(fewest) + SOME),
            Count::Between(fewest, most) => (number(fewest), number(most)),
        };
        let worth = |bit| sign(own) * self.with(choose.slot, Bound::Cards(Set::of(bit).at_most(1.0)), rest, frame);
        let mut worths = [f32::MIN; Bits::BITS as usize];
        let mut left = each(options).filter(|bit| bit & PILES == 0 || self.scene.pile_size(*bit) > 0.0).sum::<Bits>();
        each(left).for_each(|bit| worths[bit.trailing_zeros() as usize] = worth(bit));
        let of_none = if fewest < most { worth(0) } else { 0.0 };
        let (mut picked, mut count) = (0, 0.0);
        while count < most {
            let known = |bit: Bits| worths[bit.trailing_zeros() as usize];
            let next = each(left).reduce(|best, bit| if known(bit) > known(best) { bit } else { best });
            let Some(bit) = next.filter(|bit| count < fewest || known(*bit) > of_none) else { break };
            (picked, left) = (picked | bit, left ^ bit);
            count = if bit & PILES == 0 { count + 1.0 } else { most };
        }
        Set::of(picked).at_most(most)
    }

    /// A replacement saves what it is about from damage or a discard, or else takes a turn to attack.
    fn instead(&self, frame: &Frame) -> f32 {
        let scene = &self.scene;
        let slots = frame.slots.iter().map(|bound| if let Bound::Cards(set) = bound { set.bits } else { 0 });
        let named = slots.fold(frame.this, |all, bits| all | bits) & !scene.at(Position::Hand);
        let is_attacker = scene.sight.is_none() && frame.this == scene.attacker;
        let signed = |bit, worth: f32| sign(scene.is_own(bit)) * worth;
        if let Some((bit, damage)) = self.threats(named, frame).next().filter(|_| !is_attacker) {
            return signed(bit, scene.piece(bit).harm(damage));
        }
        match each(named & scene.units).find(|bit| scene.piece(*bit).left <= 0) {
            Some(bit) => signed(bit, scene.piece(bit).worth),
            None => -signed(frame.this, self.lost_attack(frame.this)),
        }
    }
}

/// The greatest if the bot picks, and the least if its opponent does.
fn best(worths: impl IntoIterator<Item = f32>, own: bool) -> f32 {
    worths.into_iter().reduce(if own { f32::max } else { f32::min }).unwrap_or(0.0)
}

/// A cost takes only its payer's cards unless it says whose it means.
fn names_side(selector: &Selector) -> bool {
    selector.conjuncts().iter().any(|test| matches!(test, Selector::ControlledBy(_) | Selector::Is(_)))
}
