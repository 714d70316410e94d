//! Carries out one action of the latest run.

use std::sync::Arc;

use cardc_interp::{Context, Evaluate, Mode, OpId};
use cardc_ir::swtcg::{Action, Amount, Place, Player, Resource, Selector, Side, Trait};

use super::Going;
use super::triggers::Pool;
use crate::board::{Act, Subjects};
use crate::state::{Facets, Happened, Stage, count_of};
use crate::{CardId, Game, Logged, Outcome, Position, Purpose};

impl Game {
    pub(super) fn act(&mut self, op: OpId, mode: Mode) -> Going {
        let library = Arc::clone(&self.library);
        let (Some(action), Some(resolution)) = (library.code.action(op), self.flow.runs.last()) else { return Ok(()) };
        let scope = resolution.run.scope().clone();
        let context = scope.context();
        let subjects = self.board().subjects(action, mode, context);
        let (count, are_all) = (subjects.count(), subjects.are_all);
        let side = |game: &Self, player: &Player| game.board().side_for(player, context);
        let natural = |game: &Self, amount: &Amount| game.board().natural(amount, context);
        // An action whose player is not there is not answered, which the run takes as not done.
        macro_rules! player {
            ($player:expr) => {
                match side(self, $player) {
                    Some(side) => side,
                    None => return Ok(()),
                }
            };
        }
        match action {
            Action::Pay { player, resource, amount } => {
                self.pay_printed(player, *resource, natural(self, amount), mode, context)
            }
            Action::Gain { player, resource, amount } => {
                let (side, amount) = (player!(player), natural(self, amount));
                let is_allowed = !self.board().forbids(Act::Gain(side, *resource));
                self.gain(side, *resource, if is_allowed { amount } else { 0 });
                self.done(if is_allowed { amount } else { 0 }, is_allowed);
            }
            Action::Lose { player, resource, amount } => {
                let (side, wanted) = (player!(player), natural(self, amount));
                let amount = wanted.min(self.table.resource(side, *resource));
                if amount > 0 {
                    *self.edit(Facets::RESOURCES).resource_mut(side, *resource) -= amount;
                    self.record(Logged::Lost { player: side, resource: *resource, amount });
                }
                self.done(amount, amount == wanted);
            }
            Action::Draw { player, count } => {
                let (side, wanted) = (player!(player), natural(self, count));
                let drawn = self.draw(side, wanted);
                self.done(drawn, drawn == wanted);
            }
            Action::Discard { .. } => self.discard_by_effect(subjects),
            Action::Move { player, to, tapped, .. } => {
                self.move_by_effect(player!(player), subjects, to, *tapped, context)?
            }
            Action::Shuffle { player } => {
                self.shuffle(player!(player));
                self.done(1, true);
            }
            Action::Search { player, owner, places } => self.search(player!(player), player!(owner), places, context),
            Action::Look { player, .. } => self.show(player!(player), subjects, false),
            Action::Reveal { player, .. } => self.show(player!(player), subjects, true),
            Action::Tap { .. } => {
                subjects.cards.iter().for_each(|card| self.tap(*card));
                self.done(count, are_all);
            }
            Action::Untap { .. } => {
                self.untap(&subjects.cards);
                self.done(count, are_all);
            }
            Action::Retreat { player, .. } => {
                self.retreat(player!(player), &subjects.cards);
                self.done(count, are_all);
            }
            Action::Damage(damage) => self.damage_by_effect(damage, subjects, context)?,
            Action::Prevent { .. } if self.table.blast.is_none() => self.wait_for(Pool::Prevention, op, context),
            Action::Prevent { extent, to, from } => self.prevent(extent, to, from.as_ref(), context)?,
            Action::PutCounters { counter, amount, .. } => {
                let counter = self.kind_to_put(counter, crate::state::side_of(scope.you))?;
                self.put_counters(&counter, natural(self, amount), subjects, context)
            }
            Action::RemoveCounters { counter, extent, share, .. } => {
                let (removed, in_full) = self.remove_counters(counter, extent, *share, &subjects, context)?;
                self.done(removed, in_full);
            }
            Action::MoveCounters { counter, extent, to, .. } => {
                self.move_counters(counter, extent, subjects, to, context)?
            }
            Action::Disrupt(responses) => {
                let disrupts = self.board().may_disrupt(responses, context);
                if disrupts {
                    self.disrupt();
                }
                self.done(disrupts.into(), disrupts);
            }
            Action::Roll { player, dice } => {
                let dice = self.roll_dice(player!(player), Purpose::Effect, natural(self, dice))?;
                self.done(dice.into_iter().map(u32::from).sum(), true);
            }
            Action::Reroll { .. } if self.table.roll.is_none() => self.wait_for(Pool::Reroll, op, context),
            Action::Reroll { player, dice, extent } => self.reroll(player!(player), dice, extent, context)?,
            Action::AddDice(dice) => self.add_dice(natural(self, dice))?,
            Action::AddDamage(damage) => self.add_damage(natural(self, damage), scope.marks.event),
            Action::Redirect { .. } => {
                subjects.cards.first().into_iter().for_each(|defender| self.redirect(*defender));
                self.done(count.min(1), are_all);
            }
            Action::EndAttack => {
                let stops = self.stop_attack();
                self.done(stops.into(), stops);
            }
            Action::Attack { .. } => {
                self.done(count, are_all);
                self.order_attacks(op, &subjects.cards, &scope);
            }
            Action::Note { .. } => {
                if let Some(keeper) = self.board().reach(scope.this, &scope) {
                    let objects = subjects.cards.iter().map(|id| self.table.object(*id)).collect();
                    let cards = subjects.cards.into_iter().filter(|id| self.board().is_public(*id)).collect();
                    self.edit(Facets::DETAILS)[keeper].status.noted = Some((objects, scope.marks));
                    if count > 0 {
                        self.record(Logged::Noted { keeper, cards });
                    }
                    self.done(count, are_all);
                }
            }
            Action::RepeatBattle(arena) | Action::SkipBattle(arena) => {
                let Some(arena) = self.board().arena(arena, context) else { return Ok(()) };
                let is_skipped = matches!(action, Action::SkipBattle(_));
                let changes = self.table.fought.contains(&arena) != is_skipped;
                if changes {
                    let fought = &mut self.edit(Facets::DETAILS).fought;
                    fought.retain(|it| *it != arena);
                    fought.extend(is_skipped.then_some(arena));
                    let what =
                        format!("{} {} battle step this turn", if is_skipped { "no" } else { "another" }, arena.name());
                    self.record(Logged::Lasting { cards: Vec::new(), what });
                }
                self.done(changes.into(), changes);
            }
            Action::Win { player } => {
                let side = player!(player);
                if !self.board().forbids(Act::LoseGame(side.opponent())) {
                    self.finish(Outcome::Won(side));
                }
            }
        }
        Ok(())
    }

    fn wait_for(&mut self, chance: Pool, op: OpId, context: Context) {
        self.record(Logged::Delayed);
        self.defer(op, context.scope.clone(), chance);
        self.done(0, true);
    }

    fn pay_printed(&mut self, player: &Player, resource: Resource, printed: u32, mode: Mode, context: Context) {
        let Some(side) = self.board().payer(player, mode, context) else { return };
        let due = self.flow.runs.last_mut().map_or(printed, |it| it.ledger.charge(side, resource, printed, mode));
        let can_pay = due <= self.board().spendable(side, resource);
        self.pay(side, resource, if can_pay { due } else { 0 });
        self.done(if can_pay { printed } else { 0 }, can_pay);
    }

    pub(super) fn pay(&mut self, player: Side, resource: Resource, amount: u32) {
        let amount = amount.min(self.table.resource(player, resource));
        if amount > 0 {
            *self.edit(Facets::RESOURCES).resource_mut(player, resource) -= amount;
            self.record(Logged::Paid { player, resource, amount });
        }
    }

    pub(super) fn gain(&mut self, player: Side, resource: Resource, amount: u32) {
        if amount > 0 {
            let total = self.edit(Facets::RESOURCES).resource_mut(player, resource);
            *total = total.saturating_add(amount);
            self.record(Logged::Gained { player, resource, amount });
            let stamp = self.stamp();
            self.announce(Happened::Gains(resource).stamped(stamp).by(player).of(amount));
        }
    }

    /// Returns how many cards there were to draw.
    pub(crate) fn draw(&mut self, player: Side, count: u32) -> u32 {
        let cards: Vec<CardId> = self.table.decks[player].iter().copied().take(count as usize).collect();
        let stamp = self.stamp();
        for &card in &cards {
            self.shift(&[(card, Position::Hand)], stamp);
            self.record(Logged::Drew { player, card });
            self.announce(Happened::Draws(self.table.object(card)).stamped(stamp).by(player).of(1));
        }
        self.next_triggers(Pool::Now(stamp));
        count_of(&cards)
    }

    pub(crate) fn shuffle(&mut self, player: Side) {
        let mut deck = self.table.decks[player].clone();
        self.dice.shuffle(&mut deck);
        self.notes.seen.retain(|(object, _)| !deck.contains(&self.table.card_of(*object)));
        self.edit(Facets::PILES).decks[player] = deck;
        self.record(Logged::Shuffled { player });
    }

    fn search(&mut self, player: Side, owner: Side, places: &[Place], context: Context) {
        let board = self.board();
        let within = Selector::Or(places.iter().map(|place| Selector::Has(Trait::In(place.clone()))).collect());
        let found = self.table.ids().filter(|id| board.side(*id) == owner && board.picks(&within, *id, context));
        let seen: Vec<_> = found.map(|id| (board.object(id), player)).collect();
        self.record(Logged::Searched { player, owner });
        self.done(count_of(&seen), true);
        self.notes.seen.extend(seen);
    }

    fn show(&mut self, player: Side, subjects: Subjects, to_both: bool) {
        self.done(subjects.count(), subjects.are_all);
        let cards = subjects.cards;
        for &card in &cards {
            let object = self.table.object(card);
            self.notes
                .seen
                .extend(Side::BOTH.into_iter().filter(|side| to_both || *side == player).map(|side| (object, side)));
            if to_both {
                let stamp = self.stamp();
                self.announce(Happened::Reveals(object).stamped(stamp).by(player));
            }
        }
        if !cards.is_empty() && !to_both {
            let (seen, stamp) = (cards.iter().map(|id| self.table.object(*id)).collect(), self.stamp());
            self.announce(Happened::Looks(seen).stamped(stamp).by(player));
        }
        if !cards.is_empty() {
            self.record(if to_both { Logged::Revealed { player, cards } } else { Logged::Looked { player, cards } });
        }
    }

    pub(super) fn tap(&mut self, card: CardId) {
        self.set_tapped(card, true);
        self.record(Logged::Tapped { card });
    }

    pub(super) fn untap(&mut self, cards: &[CardId]) {
        for &card in cards {
            self.set_tapped(card, false);
            let status = &mut self.edit(Facets::DETAILS)[card].status;
            status.untappings = status.untappings.wrapping_add(1);
            self.record(Logged::Untapped { card });
        }
        for &card in cards {
            let (stamp, side) = (self.stamp(), self.board().side(card));
            self.announce(Happened::Untaps(self.table.object(card)).stamped(stamp).by(side));
        }
    }

    /// The units hear of it while they are still in their arenas.
    pub(super) fn retreat(&mut self, player: Side, units: &[CardId]) {
        for &unit in units {
            let stamp = self.stamp();
            self.announce(Happened::Retreats(self.table.object(unit)).stamped(stamp).by(player));
        }
        for &card in units {
            if !self.table[card].position.host().is_some_and(|host| units.contains(&host)) {
                self.shift(&[(card, Position::BuildZone)], 0);
            }
            self.record(Logged::Retreated { card });
        }
    }

    fn disrupt(&mut self) {
        let Some(play) = self.table.plays.iter_mut().rfind(|play| play.stage != Stage::Paying) else { return };
        play.stage = Stage::Disrupted;
        let object = play.object;
        self.record(Logged::Disrupted { card: self.table.card_of(object) });
    }
}
