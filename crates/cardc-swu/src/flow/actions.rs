//! Carries out the primitive actions of effects and costs.

use cardc_interp::{CardId, Context, Evaluate, Going, OpId, count_of};
use cardc_ir::swu::{Action, Destination, Fate, Player, Selector, Trait};
use cardc_ir::walk;

use super::Task;
use super::threats::Peril;
use crate::board::Subjects;
use crate::{Game, Logged, Position, SEATS};

impl Game {
    /// Begins the action of the latest run. What it comes to is added up as it happens.
    pub(super) fn act(&mut self, op: OpId) -> Going {
        let Some((library, scope)) = self.running() else { return Ok(()) };
        let (Some(action), context, you) = (library.code.action(op), scope.context(), scope.you) else { return Ok(()) };
        let Subjects { cards, are_all } = self.board().subjects(action, context);
        let (board, count) = (self.last_board(), count_of(&cards));
        // Each arm gives what is done at once, and whether the action counts as done in full (8.10.2).
        let (tally, in_full) = match action {
            Action::Damage(damage) => self.damage_by(damage, &cards, context).map(|()| (0, are_all))?,
            Action::IndirectDamage { amount, player } => {
                self.indirect_damage(amount, player, context).map(|()| (0, true))?
            }
            Action::Heal { amount, share, .. } => self.heal(amount, *share, &cards, context).map(|()| (0, false))?,
            Action::Prevent(extent) => self.prevent(extent, context).map(|()| (0, false))?,
            Action::Redirect(to) => {
                self.redirect(to, context);
                (0, false)
            }
            Action::Defeat(_) => {
                self.defeat(&cards);
                (0, are_all)
            }
            Action::Exhaust(_) => {
                self.exhaust(&cards);
                (count, are_all)
            }
            Action::Ready(_) => {
                self.ready(&cards);
                (count, are_all)
            }
            Action::Pay { player, amount, .. } => self.pay(player, board.natural(amount, context), context),
            Action::Draw { player, count } => {
                (self.draw_or_suffer(board.players(player, context), board.natural(count, context)), true)
            }
            Action::DrawCards(_) => {
                for owner in SEATS {
                    let own: Vec<CardId> = cards.iter().copied().filter(|id| self.table[*id].owner == owner).collect();
                    self.draw_cards(owner, &own);
                }
                (count, are_all)
            }
            Action::Discard(_) => {
                let in_full = are_all || board.discards_whole_hand(action);
                self.send(&cards, Peril::Discard);
                (0, in_full)
            }
            Action::Move { to, .. } => (self.move_cards(&cards, to, context)?, are_all),
            Action::Reveal(_) => {
                self.reveal(&cards);
                (count, are_all)
            }
            Action::Look { player, .. } => {
                board.players(player, context).for_each(|seat| self.look_at(&cards, seat));
                (count, are_all)
            }
            Action::Search(selector) => {
                self.search(&cards, you, is_from_top(selector));
                (count, are_all)
            }
            Action::Create { player, token, count } => {
                let places: Vec<_> = board.players(player, context).map(|seat| (seat, None)).collect();
                (self.create(token, board.natural(count, context), &places), true)
            }
            Action::Give { token, count, .. } => {
                let places: Vec<_> = cards.iter().map(|unit| (you, Some(*unit))).collect();
                let made = self.create(token, board.natural(count, context), &places);
                (if made == 0 { 0 } else { count_of(&cards) }, are_all)
            }
            Action::Capture { captor, .. } => {
                let captor = board.unit_named(captor, context).map(|id| board.object(id));
                captor.into_iter().for_each(|captor| self.send(&cards, Peril::Capture(captor)));
                (0, are_all)
            }
            Action::Rescue(_) => {
                self.rescue(&cards);
                (count, are_all)
            }
            Action::TakeControl { player, .. } => {
                board.player(player, context).into_iter().for_each(|player| self.take_control(&cards, player));
                (0, are_all)
            }
            Action::Attach { to, .. } => {
                if let Some(unit) = board.unit_named(to, context) {
                    cards.iter().for_each(|card| self.attach(*card, unit, you));
                }
                (count, are_all)
            }
            Action::Deploy { onto } => {
                let on = onto.as_ref().and_then(|unit| board.unit_named(unit, context));
                cards.iter().for_each(|leader| self.deploy(*leader, on));
                (count, are_all)
            }
            Action::Play(_) => self.for_each_in_turn(&cards, |card, is_last| Task::PlayBy { op, card, is_last }),
            Action::Attack(_) => {
                if cards.is_empty() {
                    self.drop_attack_effects(crate::state::Tie::Coming(scope.marks.run));
                }
                self.for_each_in_turn(&cards, |attacker, is_last| Task::AttackBy { op, attacker, is_last })
            }
            Action::Use { abilities, of, all } => {
                self.use_abilities(&board.select(of, context), *abilities, *all, &scope).map(|()| (0, false))?
            }
            Action::UseAgain => {
                self.use_again(&scope);
                (0, false)
            }
            Action::ExtraAction => {
                self.flow.extra_action = Some(you);
                self.record(Logged::ExtraAction(you));
                (1, true)
            }
            Action::LoseGame(player) => {
                self.lose(&board.players(player, context).collect::<Vec<_>>());
                (1, true)
            }
        };
        self.did(tally, in_full);
        Ok(())
    }

    fn for_each_in_turn(&mut self, cards: &[CardId], task: impl Fn(cardc_interp::Object, bool) -> Task) -> (u32, bool) {
        let tasks: Vec<Task> = cards.iter().map(|id| task(self.object(*id), cards.last() == Some(id))).collect();
        self.next(tasks);
        (0, false)
    }

    /// Nothing is paid unless all can be.
    fn pay(&mut self, player: &Player, amount: u32, context: Context) -> (u32, bool) {
        if self.flow.runs.last().is_some_and(|it| it.skips_payment()) {
            return (0, true);
        }
        let payer = self.last_board().player(player, context);
        let Some(player) = payer.filter(|seat| self.table.ready_resources(*seat) >= amount) else { return (0, false) };
        self.spend(player, amount);
        if amount > 0 {
            self.record(Logged::Paid { player, amount });
        }
        (amount, true)
    }

    /// Says how many have moved at once.
    fn move_cards(&mut self, cards: &[CardId], to: &Destination, context: Context) -> Going<u32> {
        match to {
            Destination::Hand => self.send(cards, Peril::ToHand),
            Destination::Deck { position, random_order } => {
                // Cards that go back from a hand are put in order by the player who holds them.
                let holder = cards.first().map(|id| &self.table[*id]).filter(|piece| piece.position == Position::Hand);
                self.send_to_deck(
                    cards,
                    *position,
                    *random_order,
                    holder.map_or(context.scope.you, |it| it.controller),
                )?;
            }
            Destination::Resources(player) => {
                self.last_board()
                    .player(player, context)
                    .into_iter()
                    .for_each(|it| self.send(cards, Peril::ToResources(it)));
            }
            Destination::Arena(arena) => {
                self.new_moment();
                cards.iter().for_each(|card| self.relocate(*card, Position::Arena(*arena)));
                return Ok(count_of(cards));
            }
        }
        Ok(0)
    }

    fn reveal(&mut self, cards: &[CardId]) {
        SEATS.into_iter().for_each(|seat| self.show(cards, seat));
        cards.iter().for_each(|id| self.seal(self.object(*id), Fate::Revealed));
        if !cards.is_empty() && !self.log.is_off {
            self.record(Logged::Revealed(cards.to_vec()));
        }
    }
}

fn is_from_top(selector: &Selector) -> bool {
    walk::any(selector, |property: &Trait| matches!(property, Trait::Top { .. }))
}
