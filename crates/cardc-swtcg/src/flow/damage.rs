//! Damage: its prevention chances, and its counters.

use cardc_interp::{Context, Evaluate};
use cardc_ir::swtcg::{Damage, Extent, Selector, Share, Side};

use super::triggers::Pool;
use super::{Going, Task};
use crate::board::{Subjects, Topics};
use crate::state::{Bar, Blast, Blow, Facets, Happened, Instance, count_of, side_of, source_of};
use crate::{CardId, Chance, Entry, Game, Logged, Move, Pending, Purpose, Question};

impl Game {
    pub(super) fn damage_by_effect(&mut self, damage: &Damage, targets: Subjects, context: Context) -> Going {
        let (board, player) = (self.board(), side_of(context.scope.you));
        let amount = board.natural(&damage.amount, context);
        let source = damage.source.as_ref().map(|source| board.select(source, context).first().copied());
        if source == Some(None) || amount == 0 || targets.cards.is_empty() {
            self.done(0, targets.are_all && source != Some(None));
            return Ok(());
        }
        let mut cards = targets.cards;
        let shares = if damage.share == Share::Divided && cards.len() > 1 {
            self.divide(player, amount, cards.iter().map(|id| (*id, u32::MAX)).collect())?
        } else {
            // The order of the rolls can matter only where the dice are scripted.
            if damage.dice && !self.dice.script().is_empty() {
                cards = self.order(player, cards)?;
            }
            cards.into_iter().map(|id| (id, amount)).collect()
        };
        let blow = Blow { source: source.flatten(), is_attack: false, effect_of: Some(player) };
        let mut instances = Vec::new();
        for (card, mut amount) in shares {
            let target = self.table.object(card);
            if damage.dice {
                let (hit_on, dice) =
                    (self.board().hit_on(target), self.roll_dice(player, Purpose::Damage(card), amount)?);
                amount = count_of(&dice.into_iter().filter(|face| i32::from(*face) >= hit_on).collect::<Vec<_>>());
            }
            let bar = damage
                .bar
                .as_ref()
                .filter(|bar| !bar.except.as_ref().is_some_and(|it| self.board().picks(it, card, context)));
            let bar = bar.map(|bar| bar.keyword.clone().map_or(Bar::All, Bar::Keyword));
            let cause = self.flow.doer.source;
            instances.push(Instance { bar, cause, ..Instance::new(self.stamp(), blow, target, amount) });
        }
        // Until its counters are placed, the run is told of the damage as it is dealt.
        let dealt = instances.iter().map(|it| it.amount).fold(0, u32::saturating_add);
        if self.table.blast.is_some() || dealt == 0 {
            self.done(dealt, true);
        } else {
            instances.iter_mut().for_each(|instance| instance.is_awaited = true);
        }
        self.deal(instances);
        Ok(())
    }

    /// Damage that is made during a prevention chance waits for the next.
    pub(super) fn deal(&mut self, mut instances: Vec<Instance>) {
        instances.retain(|it| (it.amount > 0 || it.is_secret) && self.table.current(it.target).is_some());
        if instances.is_empty() {
            return;
        }
        match &mut self.table.blast {
            Some(blast) => blast.waiting.extend(instances),
            none => {
                *none = Some(Blast { open: instances, ..Blast::default() });
                self.by_the_rules();
                self.next([Task::OpenPrevention]);
            }
        }
    }

    pub(super) fn open_prevention(&mut self) {
        let stamp = self.stamp();
        for instance in self.table.pending().filter(|it| it.amount > 0).cloned().collect::<Vec<_>>() {
            let what = Happened::WouldDamage { source: instance.blow.source, target: instance.target };
            self.announce_now(self.damage_event(what, &instance, instance.stamp), stamp);
        }
        self.wake(Pool::Prevention, stamp);
        self.next([Task::PreventByRule, Task::chance(Chance::Prevention), Task::PreventByRule, Task::ClosePrevention]);
        self.next_triggers(Pool::Now(stamp));
    }

    fn damage_event(&self, what: Happened, instance: &Instance, stamp: u32) -> crate::state::Occurrence {
        let source = instance.blow.source.map(|source| self.board().last_controller(source));
        crate::state::Occurrence {
            actor: source.or(instance.blow.effect_of),
            ..what.stamped(stamp).of(instance.amount)
        }
    }

    pub(super) fn prevent_by_rule(&mut self) {
        let board = self.board();
        if !board.has_rule(Topics::PREVENT_DAMAGE) {
            return;
        }
        let stopper = |instance: &Instance| {
            board.stopper(instance).map(|by| (instance.stamp, instance.amount, source_of(by.origin), side_of(by.you)))
        };
        for (stamp, amount, source, player) in self.table.pending().filter_map(stopper).collect::<Vec<_>>() {
            self.flow.doer.source = Some(source);
            self.lessen(stamp, amount, player);
        }
    }

    pub(super) fn prevent(
        &mut self,
        extent: &Extent,
        to: &Selector,
        from: Option<&Selector>,
        context: Context,
    ) -> Going {
        let player = side_of(context.scope.you);
        let mut open: Vec<Instance> = self.board().preventable(to, from, context).into_iter().cloned().collect();
        let mut plan = Vec::new();
        while let Some(target) = open.first().map(|instance| instance.target) {
            let mut on_unit: Vec<Instance> = open.extract_if(.., |instance| instance.target == target).collect();
            if *extent != Extent::All && on_unit.len() > 1 {
                let options =
                    on_unit.iter().map(|instance| Move::Damage(self.pending_as_seen(instance, player))).collect();
                let index = self.question(player, Question::Instance, options, Some(0))?.index;
                on_unit = vec![on_unit.swap_remove(index)];
            }
            for instance in on_unit {
                let amount = match self.board().span_of(extent, instance.amount, context) {
                    (least, most) if least == most || instance.is_secret => most,
                    span => self.number(player, Question::Prevent(self.table.card_of(target)), span, Some(span.1))?,
                };
                plan.push((instance.stamp, amount));
            }
        }
        for &(stamp, amount) in &plan {
            self.flow.runs.last_mut().into_iter().for_each(|resolution| resolution.answered.push(stamp));
            self.lessen(stamp, amount, player);
        }
        let prevented = plan.iter().map(|(_, amount)| *amount).fold(0, u32::saturating_add);
        self.done(prevented, prevented > 0);
        Ok(())
    }

    pub(crate) fn pending_of(&self, instance: &Instance) -> Pending {
        let card = |object| self.table.card_of(object);
        Pending { source: instance.blow.source.map(card), target: card(instance.target), amount: instance.amount }
    }

    /// To a player who has not seen the dice, each may be a hit.
    pub(crate) fn pending_as_seen(&self, instance: &Instance, side: Side) -> Pending {
        let pending = self.pending_of(instance);
        match self.table.attack.as_ref().filter(|attack| instance.is_secret && attack.player != side) {
            Some(attack) => Pending { amount: attack.dice.as_deref().map_or(0, count_of), ..pending },
            None => pending,
        }
    }

    fn lessen(&mut self, stamp: u32, amount: u32, player: Side) {
        let mut open = self.table.blast.iter_mut().flat_map(|blast| &mut blast.open);
        let Some(instance) = open.find(|instance| instance.stamp == stamp).filter(|_| amount > 0) else { return };
        instance.amount = instance.amount.saturating_sub(amount);
        let (target, stamp) = (instance.target, self.stamp());
        self.record(Logged::Prevented { target: self.table.card_of(target), amount });
        self.announce(Happened::Prevents(target).stamped(stamp).by(player).of(amount));
    }

    /// Adds to the instance that set the trigger off or, failing that, to the attack's damage.
    pub(super) fn add_damage(&mut self, amount: u32, event: u32) {
        let table = self.edit(Facets::DETAILS);
        let open = table.blast.as_mut().map(|blast| &mut blast.open[..]).unwrap_or_default();
        let index =
            open.iter().position(|it| it.stamp == event).or_else(|| open.iter().position(|it| it.blow.is_attack));
        let (target, total) = match (index, &mut table.attack) {
            (Some(index), _) if amount > 0 => (open[index].target, &mut open[index].amount),
            (None, Some(attack)) if amount > 0 && !attack.stopped => (attack.fight.defender, &mut attack.extra_damage),
            _ => return self.done(0, false),
        };
        *total = total.saturating_add(amount);
        self.record(Logged::DamageAdded { target: self.table.card_of(target), amount });
        self.done(amount, true);
    }

    /// Opens the chance for the damage that has waited or, if there is none, places all the counters.
    pub(super) fn close_prevention(&mut self) {
        let Some(Blast { mut settled, open, waiting }) = self.table.blast.take() else { return };
        settled.extend(open);
        if let Some(first) = waiting.first() {
            let looping = first.cause.map(|source| source.card);
            self.table.blast = Some(Blast { settled, open: waiting, waiting: Vec::new() });
            self.next([Task::OpenPrevention]);
            return looping.into_iter().for_each(|card| self.lap(card));
        }
        if settled.iter().any(|instance| instance.is_secret) {
            self.table.attack.iter_mut().for_each(|attack| attack.is_secret = false);
        }
        let board = self.board();
        let is_awaited = settled.iter().any(|instance| instance.is_awaited);
        settled
            .retain(|it| it.amount > 0 && self.table.current(it.target).is_some_and(|id| board.is_unit_or_pilot(id)));
        if is_awaited {
            let done = settled.iter().filter(|it| it.is_awaited).map(|it| it.amount).fold(0, u32::saturating_add);
            self.done(done, true);
        }
        self.place(&settled);
    }

    fn place(&mut self, instances: &[Instance]) {
        let card = |game: &Self, instance: &Instance| -> CardId { game.table.card_of(instance.target) };
        let fresh = instances.iter().filter(|it| !self.board().has_lethal_damage(card(self, it)));
        let blows = fresh.map(|instance| (instance.target, instance.blow)).collect();
        for instance in instances {
            let Pending { source, target, amount } = self.pending_of(instance);
            let extra = self.board().counters_for(instance) - amount;
            let table = self.edit(Facets::COUNTERS | Facets::DETAILS);
            table[target].status.damage = table[target].status.damage.saturating_add(amount);
            if let Some(attack) = table.attack.as_mut().filter(|_| instance.blow.is_attack) {
                attack.damage_done = attack.damage_done.saturating_add(amount);
            }
            self.log.push(Entry {
                cause: instance.cause,
                cost: false,
                event: Logged::Damaged { source, target, amount },
            });
            self.add_counters(target, &cardc_ir::swtcg::Counter::Damage, extra);
        }
        for instance in instances {
            let (what, stamp) =
                (Happened::Damages { source: instance.blow.source, target: instance.target }, self.stamp());
            self.announce(self.damage_event(what, instance, stamp));
        }
        self.next([Task::Health(blows)]);
    }
}
