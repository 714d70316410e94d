//! A unit's turn to attack, and the twelve steps of an attack.

use cardc_interp::{Object, offered_numbers};
use cardc_ir::swtcg::{Arena, Edition, Event, Moment, Period, Rule, Side};

use super::triggers::Pool;
use super::{Going, Task};
use crate::board::Act;
use crate::board::Topics;
use crate::state::{
    Attack, Blow, Facets, Fight, Happened, Happenings, Instance, Intent, Listener, Play, Roll, Span, When, unsigned,
};
use crate::{CardId, Chance, Checkpoint, Context, Decision, Game, Logged, Move, Position, Purpose, Question};

impl Game {
    pub(super) fn turn_to_attack(&mut self, arena: Arena, only: Option<Object>) -> Going {
        let board = self.board();
        let is_ready = |id: &CardId| {
            board.is_unit(*id) && board.position(*id) == Position::Arena(arena) && !board.table[*id].status.tapped
        };
        let units = match only {
            Some(unit) => self.table.current(unit).into_iter().filter(is_ready).collect(),
            None => board.next_to_attack(arena),
        };
        let then = [Task::Settle, Task::chance(Chance::General), Task::TurnToAttack(arena, None)];
        let Some(&first) = units.first() else {
            self.next(then.into_iter().filter(|_| only.is_some()));
            return Ok(());
        };
        let (player, mut opening) = (board.side(first), None);
        let answer = self.ask(|board| {
            let (options, open) = board.turn_moves(&units);
            opening = Some(open);
            let default = options.iter().position(|option| matches!(option, Move::Tap(_) | Move::TakeTurn(_)));
            Decision {
                player,
                context: Context::WouldAttack,
                default: default.or((options.len() == 1).then_some(0)),
                options,
            }
        })?;
        self.flow.turn_to_attack = None;
        match answer.chosen {
            Move::Attack { attacker, defender } => {
                self.next(then);
                self.launch(attacker, defender, true);
            }
            Move::Tap(unit) => {
                self.next(then);
                self.tap(unit);
            }
            Move::TakeTurn(unit) => {
                let (stamp, object) = (self.stamp(), self.table.object(unit));
                self.note_turn_taken(unit);
                self.flow.turn_to_attack = Some((stamp, object));
                self.announce_now(Happened::WouldAttack(object).stamped(stamp).by(player), stamp);
                let triggers = Task::Triggers(Pool::Now(stamp), Side::Dark);
                self.next([triggers, Task::Settle, Task::TurnToAttack(arena, Some(object))]);
            }
            chosen => {
                let opening = opening.unwrap_or_else(|| self.board().turn_moves(&units).1);
                self.play(player, &chosen, &opening, then.into())?;
                if let Move::Use(ability) = chosen {
                    self.flow.turn_to_attack = Some((0, self.table.object(ability.card)));
                }
            }
        }
        self.lap(first);
        Ok(())
    }

    pub(super) fn launch(&mut self, attacker: CardId, defender: CardId, taps: bool) {
        self.by_the_rules();
        let (board, objects) = (self.board(), [attacker, defender].map(|id| self.table.object(id)));
        let (player, way) = (board.side(attacker), board.way_to_attack(attacker, defender, true).unwrap_or_default());
        let fight = Fight { attacker: objects[0], defender: objects[1], using: way.using };
        let taxes = board.taxes(Act::Attack(objects[0], objects[1]), player);
        self.undertake_with(player, attacker, Intent::Attack { fight, power: way.power, taps }, taxes);
    }

    /// Step 1. A unit whose tax was not paid only taps.
    pub(super) fn declare_attack(&mut self, play: &Play, fight: Fight, power: Option<i32>, taps: bool) {
        let [attacker, defender] = [fight.attacker, fight.defender].map(|object| self.table.card_of(object));
        if taps && self.table.current(fight.attacker).is_some() {
            self.set_tapped(attacker, true);
        }
        if play.unpaid {
            return;
        }
        self.record(Logged::Attacks { attacker, defender, using: self.library.code.keyword_name(fight.using) });
        let zones = [attacker, defender].map(|id| self.table.zone(id));
        self.edit(Facets::FIGHT).attack = Some(Attack::new(play, fight, zones, power, taps));
    }

    /// The attack was not disrupted.
    pub(super) fn go_on_with_attack(&mut self) {
        let Some(Attack { stamp, player, fight, .. }) = self.table.attack else { return };
        self.announce_some(Happened::Attacks { fight, redirected: false }.stamped(stamp).by(player), Some(false));
        let (start, dice) = (When::Start(Span::Attack), When::End(Span::BeforeAttackDice));
        for when in [start, When::Start(Span::BeforeAttackDice)] {
            self.announce(Happened::At(when).stamped(stamp));
            self.expire(when, stamp);
        }
        let chance = Task::Chance { chance: Chance::Attack, when: Some(start), player: Side::Dark, passes: 0 };
        self.next([Task::Settle, chance, Task::Moment(dice), Task::RollAttackDice, Task::Settle, Task::EndAttack]);
    }

    /// A disrupted attack is as if it never took place.
    pub(super) fn call_off_attack(&mut self) {
        if self.table.attack.is_some() {
            self.expire(When::End(Span::Attack), 0);
            self.next([Task::CloseAttack]);
        }
    }

    pub(super) fn redirect(&mut self, defender: CardId) {
        let (object, zone, stamp) = (self.table.object(defender), self.table.zone(defender), self.stamp());
        let Some(attack) = &mut self.edit(Facets::FIGHT).attack else { return };
        (attack.fight.defender, attack.zones[1]) = (object, zone);
        let occurrence = Happened::Attacks { fight: attack.fight, redirected: true }.stamped(stamp).by(attack.player);
        self.record(Logged::Redirected { defender });
        self.announce(occurrence);
    }

    /// Returns whether there was an attack to stop.
    pub(super) fn stop_attack(&mut self) -> bool {
        let table = self.edit(Facets::DETAILS);
        let Some(attack) = table.attack.as_mut().filter(|attack| !attack.stopped) else { return false };
        attack.stopped = true;
        table.roll.take_if(|roll| roll.purpose == Purpose::Attack);
        if let Some(blast) = &mut table.blast {
            blast.open.iter_mut().chain(&mut blast.settled).filter(|it| it.blow.is_attack).for_each(|it| it.amount = 0);
        }
        self.record(Logged::AttackStopped);
        true
    }

    fn live_attack(&self) -> Option<&Attack> {
        self.table.attack.as_ref().filter(|attack| !attack.stopped)
    }

    /// Steps 3 and 4.
    pub(super) fn roll_attack_dice(&mut self) -> Going {
        let board = self.board();
        let is_on = |it: &&Attack| {
            board.is_still_in(it.fight.attacker, it.zones[0]) && board.is_still_in(it.fight.defender, it.zones[1])
        };
        let Some(&Attack { player, fight, extra_dice, .. }) = self.live_attack().filter(is_on) else { return Ok(()) };
        let attacker = self.table.card_of(fight.attacker);
        let count = board.attack_dice(attacker).saturating_add(extra_dice);
        let listeners = board.triggers(Happenings::NATURAL);
        let listeners = listeners.map(|(trigger, scope)| Listener { trigger, scope: scope.clone() }).collect();
        let die_bonus = board.die_bonus(attacker);
        let is_secret = board.any_rule(
            Topics::SECRET_DICE,
            |it| matches!(it.rule, Rule::SecretDice { units } if it.picks(units, attacker)),
        );
        let (dice, stamp) = (self.roll_dice(player, Purpose::Attack, count)?, self.stamp());
        let table = self.edit(Facets::DETAILS);
        table.roll = Some(Roll { stamp, player, purpose: Purpose::Attack, dice: dice.clone() });
        if let Some(attack) = &mut table.attack {
            (attack.dice, attack.die_bonus, attack.listeners) = (Some(dice), die_bonus, listeners);
            attack.is_secret = is_secret;
        }
        self.next([Task::Reroll, Task::KeepAttackDice, Task::CountHits, Task::AssignHits]);
        self.announce_naturals(true);
        Ok(())
    }

    fn announce_naturals(&mut self, before_rerolls: bool) {
        let Some(Attack { player, fight, dice: Some(dice), listeners, .. }) = self.live_attack() else { return };
        let (what, player) = (Happened::Natural { fight: *fight, dice: dice.clone(), before_rerolls }, *player);
        let (listeners, stamp) = (listeners.clone(), self.stamp());
        self.announce_to(what.stamped(stamp).by(player), Pool::Now(stamp), None, Some(&listeners));
        self.next_triggers(Pool::Now(stamp));
    }

    pub(super) fn keep_attack_dice(&mut self) {
        let table = self.edit(Facets::DETAILS);
        if let (Some(roll), Some(attack)) = (table.roll.take(), &mut table.attack) {
            attack.dice = Some(roll.dice);
        }
        self.announce_naturals(false);
    }

    /// Step 5.
    pub(super) fn count_hits(&mut self) {
        let Some(attack @ &Attack { player, fight, die_bonus, .. }) = self.live_attack() else { return };
        let hit_on = self.board().hit_on(fight.defender);
        let hits = attack.dice.iter().flatten().filter(|face| die_bonus.saturating_add(i32::from(**face)) >= hit_on);
        let (hits, stamp) = (hits.map(|_| 1).sum(), self.stamp());
        self.edit(Facets::DETAILS).attack.iter_mut().for_each(|attack| (attack.hits, attack.counted) = (hits, stamp));
        self.record(Logged::Hits { attacker: self.table.card_of(fight.attacker), hits });
        self.announce_now(Happened::HitsCounted(fight.attacker).stamped(stamp).by(player).of(hits), stamp);
        self.next_triggers(Pool::Now(stamp));
    }

    /// Steps 6 and 7. The damage then has its prevention chance, its counters and its discard chance.
    pub(super) fn assign_hits(&mut self) -> Going {
        let Some(&Attack { player, fight, hits, extra_damage, is_secret, .. }) = self.live_attack() else {
            return Ok(());
        };
        let options = self.ways_to_divide(fight, hits);
        let moved = match options.len() {
            1 => None,
            _ => match self.question(player, Question::DivideHits, options, Some(0))?.chosen {
                Move::Assign { to, amount } => Some((to, amount)),
                _ => None,
            },
        };
        let blow = |is_attack| Blow { source: Some(fight.attacker), is_attack, effect_of: None };
        let kept = (hits - moved.map_or(0, |(_, amount)| amount)).saturating_add(extra_damage);
        let mut instances =
            vec![Instance { is_secret, ..Instance::new(self.stamp(), blow(true), fight.defender, kept) }];
        if let Some((to, hits)) = moved {
            self.record(Logged::HitsMoved { to, hits });
            instances.push(Instance::new(self.stamp(), blow(false), self.table.object(to), hits));
        }
        self.deal(instances);
        Ok(())
    }

    /// `Done` comes first.
    fn ways_to_divide(&self, fight: Fight, hits: u32) -> Vec<Move> {
        let (board, mut options) = (self.board(), vec![Move::Done]);
        let (Some(attacker), Some(defender)) = (self.table.current(fight.attacker), self.table.current(fight.defender))
        else {
            return options;
        };
        let excess = hits.saturating_sub(board.now(defender).remaining_health().map_or(hits, unsigned));
        let movable = board.rulings(Topics::DIVIDE_HITS, |ruling| match ruling.rule {
            Rule::DivideHits { attacker: by, excess_only } if ruling.picks(by, attacker) => {
                Some(if *excess_only { excess } else { hits })
            }
            _ => None,
        });
        if let (Some(most @ 1..), Some(arena)) = (movable.max(), self.table.zone(defender).arena()) {
            for to in board.units_in(arena).filter(|unit| *unit != defender) {
                options.extend(offered_numbers(1, most).map(|amount| Move::Assign { to, amount }));
            }
        }
        options
    }

    /// Step 12.
    pub(super) fn end_attack(&mut self) {
        let Some(Attack { player, fight, .. }) = self.table.attack else { return };
        if let Some(attacker) = self.table.current(fight.attacker) {
            self.edit(Facets::DETAILS)[attacker].status.last_defender = Some(fight.defender);
        }
        self.drop_waiting_triggers();
        let stamp = self.stamp();
        self.announce(Happened::AttackEnds(fight.attacker).stamped(stamp).by(player));
        self.next([Task::Moment(When::End(Span::Attack)), Task::CloseAttack]);
    }

    pub(super) fn close_attack(&mut self) {
        self.edit(Facets::FIGHT).attack = None;
        self.drop_waiting_triggers();
        let code = &self.library.code;
        self.notes.delayed.retain(|(_, it)| code[it.trigger].event != Event::At(Moment::End(Period::Attack)));
        // Under today's rules a chance to play comes between an attack and one that follows from it.
        let has_chance =
            self.library.edition() != Edition::Hoth && self.table.step.is_battle_phase() && self.flow.runs.is_empty();
        for follow_up in std::mem::take(&mut self.flow.follow_ups).into_iter().rev() {
            self.next(
                has_chance
                    .then(|| Task::chance(Chance::General))
                    .into_iter()
                    .chain([Task::FollowUp(Box::new(follow_up))]),
            );
        }
        self.next([Task::Settle, Task::Checkpoint(Checkpoint::AttackEnded)]);
    }
}
