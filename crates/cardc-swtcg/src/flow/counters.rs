//! Putting, removing and moving counters.

use cardc_interp::{Context, Mode};
use cardc_ir::swtcg::{Counter, Extent, Selector, Share};

use super::{Going, Task};
use crate::board::Subjects;
use crate::state::{Blow, side_of, signed};
use crate::{CardId, Game, Logged, Position, Question};

impl Game {
    pub(super) fn add_counters(&mut self, card: CardId, counter: &Counter, added: u32) {
        let count = self.table[card].status.count(counter).saturating_add(added);
        self.set_counters(card, counter, count);
    }

    fn set_counters(&mut self, card: CardId, counter: &Counter, count: u32) {
        let by = signed(count) - signed(self.table[card].status.count(counter));
        if by != 0 {
            let (player, face_down) = (self.board().side(card), self.table[card].position == Position::PartiallyBuilt);
            self.edit()[card].status.set_count(counter, count);
            self.record(Logged::Counters { player, card, counter: counter.clone(), by, face_down });
        }
    }

    pub(super) fn put_counters(&mut self, counter: &Counter, amount: u32, on: Subjects, context: Context) {
        on.cards.iter().for_each(|card| self.add_counters(*card, counter, amount));
        self.done(amount.saturating_mul(on.count()), on.are_all);
        self.check_after_counters(counter, &on.cards, context);
    }

    /// The rest of the effect finds a unit with lethal damage gone, unless a prevention chance is open.
    fn check_after_counters(&mut self, counter: &Counter, cards: &[CardId], context: Context) {
        if *counter == Counter::Damage
            && self.table.blast.is_none()
            && cards.iter().any(|id| self.board().has_lethal_damage(*id))
        {
            let blow = Blow { effect_of: Some(side_of(context.scope.you)), ..Blow::default() };
            self.next([Task::Health(cards.iter().map(|id| (self.table.object(*id), blow)).collect())]);
        }
    }

    /// Returns how many were removed, and whether that is all that was asked for.
    pub(super) fn remove_counters(
        &mut self,
        counter: &Counter,
        extent: &Extent,
        share: Share,
        from: &Subjects,
        context: Context,
    ) -> Going<(u32, bool)> {
        let (shares, in_full) = self.share_removal(counter, extent, share, from, context)?;
        Ok((self.take_counters(counter, &shares), in_full))
    }

    fn take_counters(&mut self, counter: &Counter, shares: &[(CardId, u32)]) -> u32 {
        for &(card, taken) in shares {
            self.set_counters(card, counter, self.table[card].status.count(counter).saturating_sub(taken));
        }
        total(shares)
    }

    fn share_removal(
        &mut self,
        counter: &Counter,
        extent: &Extent,
        share: Share,
        from: &Subjects,
        context: Context,
    ) -> Going<(Vec<(CardId, u32)>, bool)> {
        let player = side_of(context.scope.you);
        let piles: Vec<(CardId, u32)> =
            from.cards.iter().map(|id| (*id, self.table[*id].status.count(counter))).collect();
        let how_many = |game: &mut Self, available| match game.board().span_of(extent, available, context) {
            (least, most) if least == most => Ok(most),
            span => game.number(player, Question::Number, span, None),
        };
        let is_enough = |game: &Self, available| game.board().is_enough(extent, available, context);
        if share == Share::Divided && piles.len() > 1 {
            let (wanted, in_full) = (how_many(self, total(&piles))?, is_enough(self, total(&piles)));
            return Ok((if wanted == total(&piles) { piles } else { self.divide(player, wanted, piles)? }, in_full));
        }
        let has_all = from.are_all || share == Share::Divided && !piles.is_empty();
        let in_full = has_all && piles.iter().all(|(_, pile)| is_enough(self, *pile));
        let shares = piles.into_iter().map(|(card, pile)| Ok((card, how_many(self, pile)?)));
        Ok((shares.collect::<Going<_>>()?, in_full))
    }

    pub(super) fn move_counters(
        &mut self,
        counter: &Counter,
        extent: &Extent,
        from: Subjects,
        to: &Selector,
        context: Context,
    ) -> Going {
        let board = self.board();
        let takers = board.select_cards(to, Mode::Effect, context, |id| board.takes_counter(id, counter)).cards;
        if takers.is_empty() {
            self.done(0, false);
            return Ok(());
        }
        let (taken, in_full) = self.share_removal(counter, extent, Share::Each, &from, context)?;
        let given = match takers[..] {
            [only] => vec![(only, total(&taken))],
            _ => self.divide(
                side_of(context.scope.you),
                total(&taken),
                takers.iter().map(|id| (*id, u32::MAX)).collect(),
            )?,
        };
        let moved = self.take_counters(counter, &taken);
        given.into_iter().for_each(|(card, count)| self.add_counters(card, counter, count));
        self.done(moved, in_full);
        self.check_after_counters(counter, &takers, context);
        Ok(())
    }
}

fn total(shares: &[(CardId, u32)]) -> u32 {
    shares.iter().map(|(_, share)| *share).fold(0, u32::saturating_add)
}
