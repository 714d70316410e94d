//! The worth of an effect, step by step.

use cardc_interp::{Choose, KeywordUse, Op, OpId, PlayedCode, TriggerCode};
use cardc_ir::{Choice, Count, Game, Selector, Slot, walk};

use super::{Bits, Bound, DEEPEST, FAVOUR, FUEL, Forecast, Frame, PILES, SLOTS, SOME, Scenery, Set, each, sign};

const HIGHEST_X: u8 = 10;

impl<S: Scenery> Forecast<S> {
    /// The effect less its cost, with the best X. `effect` is the ability's own, or one of its options.
    pub fn played(&self, played: &PlayedCode<S::Game>, effect: OpId, frame: &Frame) -> f32 {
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
        best((0..=HIGHEST_X.min(self.scene.means(frame.own).max(SOME) as u8)).map(with), frame.own)
    }

    /// What follows a choice that is made so, and then `effect`.
    pub fn after(&self, choose: &Choose<S::Game>, value: Bound, effect: Option<OpId>, mut frame: Frame) -> f32 {
        self.fuel.set(FUEL);
        frame.bind(choose.slot, value);
        let rest = self.sequence(&choose.followers, &mut frame);
        frame.is_cost = false;
        rest + effect.map_or(0.0, |effect| self.effect(effect, &mut frame))
    }

    /// The worth of taking up the offer of a "may", or of turning it down. `None` if `op` is no such offer.
    pub fn may(&self, op: OpId, accepts: bool, mut frame: Frame) -> Option<f32> {
        let Op::May { effect, then, otherwise, .. } = &self.scene.code()[op] else { return None };
        let steps = if accepts { [Some(*effect), *then] } else { [*otherwise, None] };
        // An offer of the bot's own card is taken unless it is seen to do harm.
        let trust = if accepts && frame.own { 0.01 } else { 0.0 };
        Some(trust + steps.into_iter().flatten().map(|step| self.effect(step, &mut frame)).sum::<f32>())
    }

    /// The worth of one option of a "choose one".
    pub fn option(&self, op: OpId, option: usize, mut frame: Frame) -> Option<f32> {
        let Op::OneOf { options, .. } = &self.scene.code()[op] else { return None };
        Some(self.effect(*options.get(option)?, &mut frame))
    }

    pub fn effect(&self, op: OpId, frame: &mut Frame) -> f32 {
        if !self.burns() {
            return 0.0;
        }
        let code = self.scene.code();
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
            Op::Lasting { continuous, duration } => S::lasting(self, *continuous, duration, frame),
            Op::Delayed { trigger, repeats, .. } => self.delayed(&code[*trigger], *repeats, frame),
            Op::Instead => S::instead(self, frame),
            Op::Keyword(used) => match (&code[used.keyword].action, self.call(used, frame)) {
                (Some(action), Some(mut inner)) => self.effect(action.effect, &mut inner),
                _ => 0.0,
            },
            Op::Parameter => match frame.argument {
                Some((op, outer)) => {
                    self.effect(op, &mut Frame { own: frame.own, is_delayed: frame.is_delayed, ..*outer })
                }
                None => sign(frame.own) * FAVOUR,
            },
            Op::Do { action, tally, .. } => {
                let (worth, done) = S::action(self, action, frame);
                tally.iter().for_each(|slot| frame.bind(*slot, Bound::Guess(done)));
                worth
            }
        }
    }

    /// The frame in which a keyword's definition is read.
    pub fn call<'f>(&self, used: &KeywordUse<S::Game>, frame: &'f Frame<'f>) -> Option<Frame<'f>> {
        (frame.depth < DEEPEST).then(|| Frame {
            parameter: used.number.as_ref().map_or(0.0, |number| self.amount(number, frame)),
            argument: used.effect.map(|op| (op, frame)),
            depth: frame.depth + 1,
            slots: [Bound::Nothing; SLOTS as usize],
            ..*frame
        })
    }

    /// Binds each card that the event remembers to one that it is likely to be.
    pub fn set_off(&self, trigger: &TriggerCode<S::Game>, frame: &mut Frame) -> f32 {
        walk::each(&trigger.event, |selector: &Selector<S::Game>| {
            if let Selector::Remember { slot, .. } = selector {
                let bits = self.filter(selector, self.scene.all(), frame).bits;
                frame.bind(*slot, Bound::Cards(Set::of(self.scene.likeliest(bits, frame)).at_most(1.0)));
            }
        });
        trigger.condition.as_ref().map_or(1.0, |it| self.chance(it, frame)) * self.effect(trigger.effect, frame)
    }

    /// Whether there is fuel for one more node.
    pub fn burns(&self) -> bool {
        self.fuel.replace(self.fuel.get().saturating_sub(1)) > 0
    }

    /// The slot of the X in a cost.
    fn named_number(&self, cost: OpId) -> Option<Slot> {
        let code = self.scene.code();
        let steps = if let Op::Sequence(steps) = &code[cost] { steps } else { std::slice::from_ref(&cost) };
        steps.iter().find_map(|step| match &code[*step] {
            Op::Choose(choose) if matches!(choose.choice, Choice::Number { .. }) => Some(choose.slot),
            _ => None,
        })
    }

    fn delayed(&self, trigger: &TriggerCode<S::Game>, repeats: bool, frame: &Frame) -> f32 {
        let often = S::likelihood(trigger) * if repeats { 1.5 } else { 0.9 };
        often * self.set_off(trigger, &mut Frame { is_delayed: true, ..*frame })
    }

    fn sequence(&self, steps: &[OpId], frame: &mut Frame) -> f32 {
        let mut total = 0.0;
        for (index, step) in steps.iter().enumerate() {
            if let Op::Choose(choose) = &self.scene.code()[*step] {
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
    fn choose(&self, choose: &Choose<S::Game>, rest: &[OpId], frame: &mut Frame) -> f32 {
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
                let reach =
                    if frame.is_cost && !names_side(among) { self.scene.of_side(own) } else { self.scene.all() };
                let options = self.filter(among, reach, frame).bits;
                Bound::Cards(self.choose_cards(choose, options, count, own != *at_random, rest, frame))
            }
            Choice::Number { .. } if matches!(frame.get(choose.slot), Bound::Number(_)) => frame.get(choose.slot),
            Choice::Number { up_to } => {
                let limit = up_to.as_ref().map_or(self.scene.means(own), |limit| self.natural(limit, frame));
                pick(&mut (0..=HIGHEST_X.min(limit as u8)).map(|number| Bound::Guess(number.into())))
            }
            Choice::Player => pick(&mut [true, false].into_iter().map(Bound::Player)),
            Choice::Game(choice) => {
                let answer;
                (answer, brought) = S::choice(self, choice, pick, frame);
                answer
            }
        };
        frame.bind(choose.slot, value);
        sign(own) * brought + self.sequence(rest, frame)
    }

    /// Takes the cards that are best one by one, for the bot if `own`.
    fn choose_cards(
        &self,
        choose: &Choose<S::Game>,
        options: Bits,
        count: &Count<S::Game>,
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
}

/// The greatest if the bot picks, and the least if its opponent does.
fn best(worths: impl IntoIterator<Item = f32>, own: bool) -> f32 {
    worths.into_iter().reduce(if own { f32::max } else { f32::min }).unwrap_or(0.0)
}

/// A cost takes only its payer's cards unless it says whose it means.
fn names_side<G: Game>(selector: &Selector<G>) -> bool {
    selector.conjuncts().iter().any(|test| matches!(test, Selector::ControlledBy(_) | Selector::Is(_)))
}
