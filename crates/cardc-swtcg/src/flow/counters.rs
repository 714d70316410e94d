//! Putting, removing and moving counters.

use cardc_interp::{Context, Mode};
use cardc_ir::swtcg::{Counter, Extent, Selector, Share, Side};

use super::{Going, Task};
use crate::board::Subjects;
use crate::log::counter_kind;
use crate::state::{Blow, Facets, Happened, side_of, signed};
use crate::{CardId, Game, Logged, Move, Position, Question};

impl Game {
    pub(super) fn add_counters(&mut self, card: CardId, counter: &Counter, added: u32) {
        let count = self.table[card].status.count(counter).saturating_add(added);
        self.set_counters(card, counter, count);
    }

    fn set_counters(&mut self, card: CardId, counter: &Counter, count: u32) {
        let by = signed(count) - signed(self.table[card].status.count(counter));
        if by != 0 {
            let (player, face_down) = (self.board().side(card), self.table[card].position == Position::PartiallyBuilt);
            self.edit(Facets::COUNTERS)[card].status.set_count(counter, count);
            self.record(Logged::Counters { player, card, counter: counter.clone(), by, face_down });
            let (what, stamp) = (
                Happened::Counters { on: self.table.object(card), counter: counter.clone(), added: by > 0 },
                self.stamp(),
            );
            self.announce(what.stamped(stamp).by(self.flow.doer.player.unwrap_or(player)).of(by.unsigned_abs()));
        }
    }

    /// For counters of any type, the kind that the player picks.
    pub(super) fn kind_to_put(&mut self, counter: &Counter, player: Side) -> Going<Counter> {
        if *counter != Counter::Any {
            return Ok(counter.clone());
        }
        let mut kinds = std::collections::BTreeSet::from([Counter::Damage]);
        for piece in &self.table.pieces {
            cardc_ir::walk::each(&self.library.pool().cards[piece.card].abilities, |kind: &Counter| {
                kinds.extend(matches!(kind, Counter::Named(_)).then(|| kind.clone()));
            });
        }
        let mut kinds: Vec<Counter> = kinds.into_iter().collect();
        let options = kinds.iter().map(|kind| Move::Name(counter_kind(kind).to_owned())).collect();
        Ok(kinds.swap_remove(self.question(player, Question::Name, options, None)?.index))
    }

    pub(super) fn put_counters(&mut self, counter: &Counter, amount: u32, on: Subjects, context: Context) {
        on.cards.iter().for_each(|card| self.add_counters(*card, counter, amount));
        self.done(amount.saturating_mul(on.count()), on.are_all);
        self.check_after_counters(counter, &on.cards, context);
    }

    /// The rest of the effect finds a unit with lethal damage gone, unless a prevention chance is open.
    fn check_after_counters(&mut self, counter: &Counter, cards: &[CardId], context: Context) {
        if matches!(counter, Counter::Damage | Counter::Any)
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
        let picked = self.pick_kinds(counter, &shares, side_of(context.scope.you))?;
        self.take_counters(&picked);
        Ok((total(&shares), in_full))
    }

    /// Which counters make up each card's share.
    fn pick_kinds(
        &mut self,
        counter: &Counter,
        shares: &[(CardId, u32)],
        player: Side,
    ) -> Going<Vec<(CardId, Counter, u32)>> {
        let mut picked = Vec::new();
        for &(card, mut left) in shares {
            let mut piles = self.table[card].status.piles();
            piles.retain(|(kind, _)| *counter == Counter::Any || kind == counter);
            while left > 0 && !piles.is_empty() {
                let all = piles.iter().map(|(_, count)| *count).fold(0, u32::saturating_add);
                let index = if piles.len() == 1 || left >= all {
                    0
                } else {
                    let kinds = piles.iter().map(|(kind, _)| Move::Name(counter_kind(kind).to_owned())).collect();
                    self.question(player, Question::Name, kinds, None)?.index
                };
                let (kind, count) = piles.remove(index);
                let span = (left.saturating_sub(all.saturating_sub(count)).clamp(1, count), left.min(count));
                let taken =
                    if span.0 >= span.1 { span.1 } else { self.number(player, Question::Number, span, Some(span.1))? };
                picked.push((card, kind, taken));
                left -= taken;
            }
        }
        Ok(picked)
    }

    fn take_counters(&mut self, picked: &[(CardId, Counter, u32)]) {
        for (card, kind, taken) in picked {
            self.set_counters(*card, kind, self.table[*card].status.count(kind).saturating_sub(*taken));
        }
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
        let mut picked = self.pick_kinds(counter, &taken, side_of(context.scope.you))?;
        self.take_counters(&picked);
        for (card, mut left) in given {
            for (_, kind, count) in &mut picked {
                let moved = left.min(*count);
                (left, *count) = (left - moved, *count - moved);
                self.add_counters(card, kind, moved);
            }
        }
        self.done(total(&taken), in_full);
        self.check_after_counters(counter, &takers, context);
        Ok(())
    }
}

fn total(shares: &[(CardId, u32)]) -> u32 {
    shares.iter().map(|(_, share)| *share).fold(0, u32::saturating_add)
}
