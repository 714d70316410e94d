//! Dealing, preventing and healing damage (1.9 and 8.36).

use cardc_interp::{CardId, Context, Evaluate, Going, Seat, unsigned};
use cardc_ir::swu::{self, Amount, Damage, DamageKind, Extent, Fate, Harm, Player, Reference};

use super::threats::{Batch, Blow, Peril, Threat};
use super::triggers::Parties;
use crate::board::Staleness;
use crate::state::What;
use crate::{Game, Logged, Share, opponent};

impl Game {
    pub(super) fn damage_by(&mut self, damage: &Damage, cards: &[CardId], context: Context) -> Going {
        let (board, you) = (self.board(), context.scope.you);
        let source = damage.source.as_ref().and_then(|it| board.unit_named(it, context)).map(|id| board.object(id));
        let player = source.map_or(you, |unit| board.table[board.table.card_of(unit)].controller);
        let room: Vec<(CardId, u32)> = cards.iter().map(|id| (*id, unsigned(board.remaining_hp(*id)))).collect();
        let shares = self.share_out(Share::Damage, (&damage.amount, damage.share), room, context)?;
        let source = source.or(Some(context.scope.this));
        let blow =
            Blow { source, kind: DamageKind::NonCombat, is_unpreventable: damage.unpreventable, is_on_defender: false };
        let mut threats = Vec::with_capacity(shares.len());
        for (id, amount) in shares {
            if damage.unpreventable || self.board().can_harm(id, Harm::Damage, you) {
                threats.push(Threat::new(self.object(id), Peril::Damage(blow), amount, Some(player)));
            } else if amount > 0 {
                self.record(Logged::Prevented { target: id, amount });
            }
        }
        self.threaten(threats, true);
        Ok(())
    }

    pub(super) fn indirect_damage(&mut self, amount: &Amount, player: &Player, context: Context) -> Going {
        let (this, you) = (context.scope.this, context.scope.you);
        let blow =
            Blow { source: Some(this), kind: DamageKind::Indirect, is_unpreventable: true, is_on_defender: false };
        let mut threats = Vec::new();
        for seat in self.board().players(player, context) {
            let board = self.board();
            let (total, assigner) = board.indirect_damage(board.natural(amount, context), this, you, seat);
            let units = board.table.units().filter(|id| board.table[*id].controller == seat);
            let room = units
                .map(|id| (id, unsigned(board.remaining_hp(id))))
                .chain([(board.table.players[seat].base, u32::MAX)]);
            let room = room.collect();
            for (id, amount) in self.divide(assigner, Share::IndirectDamage, (total, true), room)? {
                threats.push(Threat::new(self.object(id), Peril::Damage(blow), amount, Some(you)));
            }
        }
        self.threaten(threats, true);
        Ok(())
    }

    /// The damage that a player deals to their own base for drawing from an empty deck.
    pub(super) fn self_damage(&self, player: Seat, amount: u32) -> Threat {
        let blow = Blow { source: None, kind: DamageKind::NonCombat, is_unpreventable: false, is_on_defender: false };
        Threat::new(self.object(self.table.players[player].base), Peril::Damage(blow), amount, Some(player))
    }

    pub(super) fn heal(&mut self, amount: &Extent, share: swu::Share, cards: &[CardId], context: Context) -> Going {
        let room = cards.iter().map(|id| (*id, self.table[*id].damage)).collect();
        let mut shares = self.share_out(Share::Healing, (amount, share), room, context)?;
        shares.retain(|(_, amount)| *amount > 0);
        self.new_moment();
        for &(card, amount) in &shares {
            self.edit(Staleness::Details)[card].damage -= amount;
            self.record(Logged::Healed { card, amount });
            self.did(amount, true);
        }
        for (card, amount) in shares {
            self.emit(What::Healed, Parties::of(context.scope.you, self.object(card)).amount(amount));
        }
        Ok(())
    }

    /// How much falls on each card, which has so much remaining HP or damage. Only healing is limited by that.
    fn share_out(
        &mut self,
        what: Share,
        (extent, share): (&Extent, swu::Share),
        mut room: Vec<(CardId, u32)>,
        context: Context,
    ) -> Going<Vec<(CardId, u32)>> {
        let is_capped = what == Share::Healing;
        match share {
            swu::Share::Each => {
                for (id, own) in &mut room {
                    let (most, in_full) = self.extent(extent, *own, context.testing(self.object(*id)));
                    let most = if is_capped { most.min(*own) } else { most };
                    *own = if in_full || most == 0 { most } else { self.number_up_to(context.scope.you, most)? };
                }
                Ok(room)
            }
            swu::Share::Divided => {
                let total = self.extent(extent, room.iter().map(|(_, own)| *own).fold(0, u32::saturating_add), context);
                room.iter_mut().filter(|_| !is_capped).for_each(|(_, own)| *own = u32::MAX);
                self.divide(context.scope.you, what, total, room)
            }
        }
    }

    /// The most that the extent takes where `all` is all, and whether it takes just that.
    fn extent(&mut self, extent: &Extent, all: u32, context: Context) -> (u32, bool) {
        let board = self.board();
        match extent {
            Extent::All => (all, true),
            Extent::Exactly(amount) => (board.natural(amount, context), true),
            Extent::UpTo(amount) => (board.natural(amount, context), false),
            Extent::Any => (all, false),
            Extent::AllBut(amount) => (all.saturating_sub(board.natural(amount, context)), true),
        }
    }

    pub(super) fn prevent(&mut self, extent: &Extent, context: Context) -> Going {
        let stamp = context.scope.marks.event;
        let is_preventable = |it: &&mut Threat| matches!(it.peril, Peril::Damage(blow) if !blow.is_unpreventable);
        let Some((target, all)) = self.threat_mut(stamp).filter(is_preventable).map(|it| (it.target, it.amount)) else {
            return Ok(());
        };
        let (most, in_full) = self.extent(extent, all, context);
        let amount = if in_full { most.min(all) } else { self.number_up_to(context.scope.you, most.min(all))? };
        if amount > 0 {
            self.threat_mut(stamp).into_iter().for_each(|threat| threat.amount -= amount);
            self.record(Logged::Prevented { target: self.table.card_of(target), amount });
            self.did(amount, true);
        }
        Ok(())
    }

    pub(super) fn redirect(&mut self, to: &Reference, context: Context) {
        let board = self.board();
        let id = board.refer(to, context).first().and_then(|object| board.reach(*object, context.scope));
        let Some(object) = id.filter(|id| board.table[*id].is_unit() || board.is_base(*id)).map(|id| board.object(id))
        else {
            return;
        };
        if let Some(Threat { target, peril: Peril::Damage(blow), .. }) = self.threat_mut(context.scope.marks.event) {
            blow.is_on_defender = false;
            let spared = std::mem::replace(target, object);
            self.record(Logged::Replaced(self.table.card_of(spared)));
            self.did(1, true);
        }
    }

    /// Works out the excess of the attacker's damage, and sends it on to the base if it spills (7.5.7).
    pub(super) fn settle_damage(&mut self, card: CardId, index: usize, threat: &Threat, blow: Blow) {
        let Some(attack) = self.table.fight().copied().filter(|_| blow.is_on_defender) else { return };
        let board = self.board();
        let excess = threat.amount.saturating_sub(unsigned(board.remaining_hp(card)));
        if excess == 0 || board.endures(card) {
            return;
        }
        if board.table.unit(attack.attacker).is_some_and(|attacker| board.spills_damage(attacker)) {
            let base = board.object(board.table.players[opponent(attack.player)].base);
            let Some(batch) = self.flow.batches.last_mut() else { return };
            batch.threats[index].amount -= excess;
            batch.threats.push(Threat::new(
                base,
                Peril::Damage(Blow { is_on_defender: false, ..blow }),
                excess,
                threat.player,
            ));
        } else if let Some(attack) = self.edit(Staleness::Details).attacks.last_mut() {
            attack.excess = excess;
        }
    }

    pub(super) fn deal_damage(&mut self, mut batch: Batch) {
        let board = self.last_board();
        let has_hp = |id: CardId| board.table[id].is_unit() || board.is_base(id);
        batch.threats.retain(|threat| threat.amount > 0 && board.table.current(threat.target).is_some_and(has_hp));
        self.new_moment();
        for threat in &batch.threats {
            let (Peril::Damage(blow), target) = (threat.peril, self.table.card_of(threat.target)) else { continue };
            let piece = &mut self.edit(Staleness::Details)[target];
            piece.damage = piece.damage.saturating_add(threat.amount);
            self.flow.hurt.extend(threat.player.map(|player| (target, player)));
            let source = blow.source.map(|source| self.table.card_of(source));
            self.record(Logged::Damaged {
                source,
                target,
                amount: threat.amount,
                combat: blow.kind == DamageKind::Combat,
            });
            self.seal(threat.target, Fate::Damaged);
            if batch.is_action {
                self.did(threat.amount, false);
            }
        }
        for threat in &batch.threats {
            let Peril::Damage(blow) = threat.peril else { continue };
            self.emit(
                What::Damaged(blow.kind),
                Parties::of(threat.player, threat.target).with(blow.source).amount(threat.amount),
            );
        }
    }
}
