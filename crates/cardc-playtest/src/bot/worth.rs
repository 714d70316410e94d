//! What the default bot thinks of an option. Doing nothing is worth 0.

use cardc_ir::swtcg::{Action, Alteration, Amount, Arena, Counter, Destination, Pool, Printed, Rule};
use cardc_ir::walk;
use cardc_swtcg::{CardId, CardView, Chance, Context, Decision, Move, Position, Price, Question, Source, Spot, View};

const NEVER: i64 = -100;
/// Taken about every other time that it is offered.
const PERHAPS: i64 = 0;
const GOOD: i64 = 20;

pub(super) struct Judge<'a> {
    pub pool: &'a Pool,
    pub view: &'a View,
    pub decision: &'a Decision,
}

impl Judge<'_> {
    pub fn worth(&self, option: &Move) -> i64 {
        match option {
            Move::Pass | Move::Decline | Move::Done | Move::Tap(_) => 0,
            Move::Accept if matches!(self.question(), Some(Question::StayTapped(_))) => NEVER,
            Move::Accept | Move::TakeTurn(_) | Move::Draw => GOOD,
            Move::Attack { attacker, defender } => self.attack(*attacker, *defender),
            // A card that is played from the discard pile costs no card from the hand.
            Move::Play { card, enhanced, .. } => {
                self.play(false) + i64::from(*enhanced) + 2 * i64::from(self.is_at(*card, |at| at == Position::Discard))
            }
            Move::Use(usable)
                if self.is_at(usable.card, |at| matches!(at, Position::Attached(_))) && self.is_building() =>
            {
                NEVER
            }
            Move::Use(usable) => self.play(usable.keyword.is_some()),
            Move::Equip { ability, unit } if self.is_at(ability.card, |at| at == Position::BuildZone) => {
                GOOD + self.cost(*unit)
            }
            Move::Deploy { card, to, price } => {
                self.deploy(*card, *to) - 3 * i64::from(price.force) + self.saving(*card, *price)
            }
            Move::Complete { to: Some(Spot::Arena(arena)), .. } if self.has_own_location(*arena) => NEVER,
            Move::Complete { card, enhanced, price, .. } => {
                3 * GOOD + i64::from(*enhanced) + self.saving(*card, *price)
            }
            Move::Build(card) => self.build(*card),
            Move::Relocate { card, to: Spot::Arena(arena) } if self.is_at(*card, |at| at == Position::BuildZone) => {
                10 * GOOD + self.need(*arena)
            }
            Move::Pilot { pilot, unit } => self.pilot(*pilot, *unit),
            Move::Equip { .. }
            | Move::Relocate { .. }
            | Move::Detach(_)
            | Move::Rearrange { .. }
            | Move::Retreat(_) => NEVER,
            Move::Card(card) => self.pick(*card),
            Move::Assign { to, amount } => self.assign(*to, *amount),
            Move::Number(number) => self.number(i64::from(*number)),
            Move::Die(face) => self.reroll(*face),
            Move::Damage(pending) => 10 * i64::from(pending.amount),
            Move::Hidden(_) => GOOD,
            Move::Resolve { .. }
            | Move::Option(_)
            | Move::Arena(_)
            | Move::Player(_)
            | Move::Type(_)
            | Move::Name(_) => PERHAPS,
        }
    }

    fn attack(&self, attacker: CardId, defender: CardId) -> i64 {
        let (Some(attacker), Some(defender)) = (self.view.card(attacker), self.view.card(defender)) else {
            return GOOD;
        };
        if defender.controller == self.view.side {
            return NEVER;
        }
        // Every other die hits, so this is the share of the defender that one attack destroys, in percent.
        let share = (50 * power(attacker) / remaining_health(defender).max(1)).min(100);
        let threat = power(defender) + if defender.tapped { 1 } else { 3 };
        GOOD + share * threat / 5
    }

    /// A Battle card or an activated ability.
    fn play(&self, is_keyword: bool) -> i64 {
        let view = self.view;
        let good_if = |holds: bool| if holds { GOOD } else { NEVER };
        match self.decision.context {
            Context::Chance(Chance::Prevention) => good_if(view.pending.iter().any(|hit| self.is_own(hit.target))),
            Context::Chance(Chance::Disrupt) => good_if(view.disruptable.is_some_and(|(_, side)| side != view.side)),
            Context::Chance(Chance::Discard | Chance::Arrival) => GOOD,
            Context::Chance(Chance::Reroll) => good_if(
                view.roll.as_ref().is_some_and(|roll| roll.dice.iter().map(|die| self.reroll(*die)).sum::<i64>() > 0),
            ),
            Context::Chance(Chance::Attack) if is_keyword => 4,
            Context::Chance(Chance::Attack) if view.attack.as_ref().is_some_and(|it| self.is_own(it.attacker)) => 3,
            Context::WouldAttack => GOOD + 10,
            Context::Build => PERHAPS + 2,
            _ => PERHAPS - 4,
        }
    }

    fn deploy(&self, card: CardId, to: Spot) -> i64 {
        match to {
            Spot::Arena(_) | Spot::BuildZone if self.is_duplicate(card) => NEVER,
            Spot::Arena(arena) => 4 * GOOD + 2 * self.cost(card) + self.need(arena),
            Spot::OnTop(_) | Spot::Beneath(_) => 3 * GOOD,
            Spot::BuildZone => GOOD,
        }
    }

    /// Another cost is worth paying for a card that still lacks several build counters, and not for one that is built.
    fn saving(&self, card: CardId, price: Price) -> i64 {
        let counters = self.view.card(card).map_or(0, |seen| i64::from(seen.build_counters));
        if price.way.is_some() { (5 * (self.cost(card) - counters - 2)).clamp(-10, 10) } else { 0 }
    }

    /// What is left of the build points goes on a card that is already begun, or else on a unit where one is needed.
    fn build(&self, card: CardId) -> i64 {
        let Some(seen) = self.view.card(card) else { return NEVER };
        if self.is_duplicate(card) {
            return NEVER;
        }
        if seen.position == Position::PartiallyBuilt {
            return if i64::from(seen.build_counters) < self.cost(card) { 2 * GOOD } else { NEVER };
        }
        let arenas = self.pool.cards[seen.card].face.unit_arenas();
        arenas.map(|arena| GOOD + self.need(arena) / 4).max().unwrap_or(GOOD / 2)
    }

    /// A Pilot boards when the Character arena can spare it.
    fn pilot(&self, pilot: CardId, unit: CardId) -> i64 {
        let is_spare = self.units(Arena::Character).filter(|it| it.controller == self.view.side).count() > 1;
        let is_on_foot = self.is_at(pilot, |at| at.host().is_none());
        let fights = self.is_own(unit) && self.is_at(unit, |at| matches!(at, Position::Arena(_)));
        if is_spare && is_on_foot && fights { GOOD + self.cost(unit) } else { NEVER }
    }

    fn pick(&self, card: CardId) -> i64 {
        let Context::Question { source, question, .. } = &self.decision.context else { return PERHAPS };
        if matches!(question, Question::Mulligan { .. }) {
            return GOOD;
        }
        let does_harm = source.is_none_or(|source| self.does_harm(source));
        let fights = self.view.attack.as_ref().is_some_and(|attack| [attack.attacker, attack.defender].contains(&card));
        match (does_harm, self.is_own(card)) {
            (true, false) | (false, true) if fights => 3 * GOOD,
            (true, false) | (false, true) => GOOD + 2 * self.cost(card),
            (true, true) | (false, false) => -GOOD - 2 * self.cost(card),
        }
    }

    fn assign(&self, to: CardId, amount: u32) -> i64 {
        let health = self.view.card(to).map_or(0, remaining_health);
        let worth = 10 * i64::from(amount).min(health);
        if self.is_own(to) { -worth } else { worth }
    }

    fn number(&self, number: i64) -> i64 {
        let wanted = match self.question() {
            Some(Question::BuildCounters(card)) => {
                self.cost(*card) - self.view.card(*card).map_or(0, |seen| i64::from(seen.build_counters))
            }
            Some(Question::Bid { own, other, other_bid }) => {
                let enough = self.cost(*other) + i64::from(*other_bid) - self.cost(*own) + 1;
                if enough <= i64::from(self.view.force[self.view.side]).min(self.cost(*own)) { enough } else { 0 }
            }
            Some(Question::SecretBid) => i64::from(self.view.force[self.view.side]) / 3,
            Some(Question::Prevent(unit)) if !self.is_own(*unit) => 0,
            _ => return 10 * number.min(8),
        };
        -10 * (number - wanted).abs()
    }

    /// The bot rolls its own misses again, and its opponent's hits.
    fn reroll(&self, face: u8) -> i64 {
        let Some(roll) = &self.view.roll else { return PERHAPS };
        let hits = i32::from(face) >= roll.hits_on.unwrap_or(4);
        if hits == (roll.player == self.view.side) { -GOOD } else { GOOD }
    }

    /// Whether a card that the ability picks is likely to be the worse for it.
    fn does_harm(&self, source: Source) -> bool {
        let card = self.view.card(source.card).map(|seen| &self.pool.cards[seen.card]);
        let Some(ability) = card.and_then(|card| card.abilities.get(source.ability)) else { return true };
        let harms = |action: &Action| {
            matches!(
                action,
                Action::Damage(_)
                    | Action::Discard { .. }
                    | Action::Retreat { .. }
                    | Action::PutCounters { counter: Counter::Damage, .. }
                    | Action::Move { to: Destination::OutOfGame, .. }
            )
        };
        let weakens =
            |change: &Alteration| matches!(change, Alteration::Add(_, Amount::Number(..0) | Amount::Multiple(..0, _)));
        let is_harmful_keyword =
            |name: &str| self.pool.keyword(name).is_some_and(|it| walk::any(&it.definition, harms));
        walk::any(ability, harms)
            || walk::any(ability, weakens)
            || walk::any(ability, |rule: &Rule| matches!(rule, Rule::Forbid(_)))
            || ability.keywords().any(is_harmful_keyword)
    }

    /// From 0 to 40: how much the arena needs another unit of the bot's.
    fn need(&self, arena: Arena) -> i64 {
        let strength = |own: bool| -> i64 {
            let units = self.units(arena).filter(|unit| (unit.controller == self.view.side) == own);
            units.map(|unit| power(unit) + remaining_health(unit)).sum()
        };
        if strength(true) == 0 { 40 } else { (15 + strength(false) - strength(true)).clamp(0, 30) }
    }

    fn units(&self, arena: Arena) -> impl Iterator<Item = &CardView> {
        let is_unit = |seen: &CardView| self.pool.cards[seen.card].face.is_unit();
        self.view.cards.iter().filter(move |seen| seen.position == Position::Arena(arena) && is_unit(seen))
    }

    /// Whether the bot has a unique card of that title in play already, so that one of the two would be lost.
    fn is_duplicate(&self, card: CardId) -> bool {
        let unique_title = |seen: &CardView| {
            let face = &self.pool.cards[seen.card].face;
            face.version.is_some().then_some(&face.title)
        };
        let Some(title) = self.view.card(card).and_then(unique_title) else { return false };
        self.view.cards.iter().any(|seen| {
            let is_in_play = matches!(seen.position, Position::Arena(_) | Position::BuildZone | Position::Piloting(_));
            is_in_play && seen.controller == self.view.side && unique_title(seen) == Some(title)
        })
    }

    fn has_own_location(&self, arena: Arena) -> bool {
        let mut own = self.view.cards.iter().filter(|seen| seen.controller == self.view.side);
        own.any(|seen| seen.position == Position::Arena(arena) && !self.pool.cards[seen.card].face.is_unit())
    }

    fn cost(&self, card: CardId) -> i64 {
        match self.view.card(card).and_then(|seen| self.pool.cards[seen.card].face.cost) {
            Some(Printed::Number(cost)) => i64::from(cost),
            Some(Printed::Variable) => 5,
            None => 0,
        }
    }

    fn is_own(&self, card: CardId) -> bool {
        self.view.card(card).is_some_and(|seen| seen.controller == self.view.side)
    }

    fn is_at(&self, card: CardId, test: impl Fn(Position) -> bool) -> bool {
        self.view.card(card).is_some_and(|seen| test(seen.position))
    }

    fn is_building(&self) -> bool {
        self.decision.context == Context::Build
    }

    fn question(&self) -> Option<&Question> {
        self.decision.context.question()
    }
}

fn power(unit: &CardView) -> i64 {
    i64::from(unit.stats.power.unwrap_or(0)).max(0)
}

fn remaining_health(unit: &CardView) -> i64 {
    i64::from(unit.stats.health.unwrap_or(0)) - i64::from(unit.damage)
}
