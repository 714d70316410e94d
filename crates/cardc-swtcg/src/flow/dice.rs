//! Rolling and rerolling.

use cardc_interp::{Context, Generator};
use cardc_ir::swtcg::{self as ir, Extent, Side};
use serde::{Deserialize, Serialize};

use super::triggers::Pool;
use super::{Going, Stop, Task};
use crate::state::{Facets, Happened, count_of};
use crate::{Chance, Game, Logged, Move, Outcome, Purpose, Question};

/// No roll has more dice than this.
const MOST_DICE: u32 = 1000;

/// All that is left to chance.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Dice {
    generator: Generator,
    script: Option<Vec<u8>>,
}

impl Dice {
    pub fn new(seed: u64, script: Option<Vec<u8>>) -> Self {
        Self { generator: Generator::new(seed), script }
    }

    pub fn script(&self) -> &[u8] {
        self.script.as_deref().unwrap_or_default()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.generator.shuffle(items);
    }

    /// `None` if the script has too few.
    fn roll(&mut self, count: usize) -> Option<Vec<u8>> {
        match &mut self.script {
            Some(script) => (script.len() >= count).then(|| script.drain(..count).collect()),
            None => Some((0..count).map(|_| self.generator.below(6) as u8 + 1).collect()),
        }
    }
}

impl Game {
    fn throw(&mut self, count: u32) -> Going<Vec<u8>> {
        let needed = count.min(MOST_DICE);
        self.dice.roll(needed as usize).ok_or_else(|| {
            self.finish(Outcome::OutOfDice { needed, left: count_of(self.dice.script()) });
            Stop
        })
    }

    pub(super) fn roll_dice(&mut self, player: Side, purpose: Purpose, count: u32) -> Going<Vec<u8>> {
        let dice = self.throw(count)?;
        self.record(Logged::Rolled { player, purpose, dice: dice.clone() });
        Ok(dice)
    }

    pub(super) fn open_rerolls(&mut self) {
        let Some(roll) = self.table.roll.as_ref().filter(|roll| !roll.dice.is_empty()) else { return };
        let (stamp, fight) = (roll.stamp, self.board().fight().filter(|_| roll.purpose == Purpose::Attack));
        self.announce_now(Happened::Rolled(fight).stamped(stamp).by(roll.player).of(count_of(&roll.dice)), stamp);
        self.wake(Pool::Reroll, stamp);
        self.next([Task::chance(Chance::Reroll)]);
        self.next_triggers(Pool::Late(stamp));
        self.next_triggers(Pool::Now(stamp));
    }

    pub(super) fn reroll(&mut self, picker: Side, which: &ir::Dice, extent: &Extent, context: Context) -> Going {
        let Some(mut roll) = self.table.roll.clone().filter(|_| self.board().may_reroll(which, context)) else {
            self.done(0, false);
            return Ok(());
        };
        let (fewest, max) = self.board().span_of(extent, count_of(&roll.dice), context);
        let is_blind = self.table.attack.as_ref().is_some_and(|attack| attack.is_secret && attack.player != picker);
        let option =
            |(place, die): (_, &usize)| if is_blind { Move::Hidden(place) } else { Move::Die(roll.dice[*die]) };
        let faces = |_: &mut Self, dice: &[usize]| (0..).zip(dice).map(option).collect();
        let all = (0..roll.dice.len()).collect();
        let picked =
            self.pick(picker, all, (fewest, max), |picked| Question::Reroll { picked, max }, faces, |_, _, _| true)?;
        let to = self.throw(count_of(&picked))?;
        let from = picked.iter().zip(&to).map(|(die, face)| std::mem::replace(&mut roll.dice[*die], *face)).collect();
        if !picked.is_empty() {
            self.record(Logged::Rerolled { player: picker, from, to });
            self.table.roll = Some(roll);
        }
        self.done(count_of(&picked), !picked.is_empty());
        Ok(())
    }

    pub(super) fn add_dice(&mut self, count: u32) -> Going {
        let Some(attack) = self.table.attack.as_ref().filter(|attack| count > 0 && !attack.stopped) else {
            self.done(0, false);
            return Ok(());
        };
        if attack.dice.is_none() {
            self.edit(Facets::DETAILS)
                .attack
                .iter_mut()
                .for_each(|attack| attack.extra_dice = attack.extra_dice.saturating_add(count));
            self.record(Logged::Lasting { cards: Vec::new(), what: format!("the attack rolls {count} more") });
        } else {
            let dice = self.roll_dice(attack.player, Purpose::Attack, count)?;
            let table = self.edit(Facets::DETAILS);
            let kept = table.attack.as_mut().and_then(|attack| attack.dice.as_mut());
            table.roll.as_mut().map(|roll| &mut roll.dice).or(kept).into_iter().for_each(|rolled| rolled.extend(&dice));
        }
        self.done(count, true);
        Ok(())
    }
}
