//! The `expect` lines.

use cardc_formats::scenario::CardName;
use cardc_formats::scenario::swtcg::{Expect, Fact, Stat};
use cardc_ir::swtcg::{Counter, Side, Swtcg};
use cardc_swtcg::{Outcome, Position, Zone};

use super::{Checked, Failure, terms};
use crate::scenario::check::Check;

impl Check<'_, Swtcg> {
    pub fn expectation(&self, expect: &Expect) -> Checked<()> {
        let game = self.game;
        match expect {
            Expect::Step(step) => self.same(terms::step(*step), game.step()),
            Expect::Fact(fact) => self.fact(fact),
            Expect::Stat(name, stat, expected) => {
                let stats = game.stats(self.subject(name)?);
                let found = match stat {
                    Stat::Speed => stats.speed,
                    Stat::Power => stats.power,
                    Stat::Health => stats.health,
                };
                self.same(expected.to_string(), found.map_or("none".into(), |total| total.to_string()))
            }
            Expect::Zone(name, zone) => {
                self.same(terms::zone_name(terms::zone(*zone)), terms::zone_name(game.zone(self.subject(name)?)))
            }
            Expect::Winner(player) => {
                let name = |side: Option<Side>| side.map_or("none".into(), terms::side_name);
                self.same(name(player.map(terms::side)), name(game.winner()))
            }
            Expect::Stopped(names) => match game.outcome() {
                Some(Outcome::EndlessLoop(cards)) => self.cards(names, cards),
                Some(outcome) => Err(Failure::at(self.line, "an endless loop", game.describe_outcome(outcome))),
                None => Err(Failure::at(self.line, "an endless loop", "the game goes on")),
            },
        }
    }

    fn fact(&self, fact: &Fact) -> Checked<()> {
        let game = self.game;
        match fact {
            Fact::Force(player, amount) => self.same(*amount, game.force(terms::side(*player))),
            Fact::BuildPoints(player, amount) => self.same(*amount, game.build_points(terms::side(*player))),
            Fact::Zone(player, zone, names) => self.zone(terms::side(*player), terms::zone(*zone), names),
            Fact::Damage(name, amount) => self.counters(name, &Counter::Damage, *amount),
            Fact::BuildCounters(name, amount) => self.counters(name, &Counter::Build, *amount),
            Fact::Counters(name, kind, amount) => self.counters(name, &Counter::Named(kind.clone()), *amount),
            Fact::Tapped(name, tapped) => self.yes_or_no(*tapped, game.is_tapped(self.subject(name)?)),
            Fact::Controller(name, player) => self
                .same(terms::side_name(terms::side(*player)), terms::side_name(game.controller(self.subject(name)?))),
            Fact::Pilots(name, names) => self.cards(names, &game.pilots(self.subject(name)?)),
            Fact::Equipment(name, names) => self.cards(names, &game.equipment(self.subject(name)?)),
            Fact::Beneath(name, names) => self.cards(names, &game.beneath(self.subject(name)?)),
            Fact::Under(name, names) => {
                let under = Position::Under(self.subject(name)?);
                self.cards(names, &game.ids().filter(|&id| game.position(id) == under).collect::<Vec<_>>())
            }
        }
    }

    /// As in a `given` line, the cards that are on another card are not part of the list.
    fn zone(&self, side: Side, zone: Zone, names: &[CardName]) -> Checked<()> {
        let mut found = self.game.cards_in(side, zone);
        found.retain(|&id| self.game.position(id).host().is_none());
        if zone == Zone::Deck { self.cards_in_order(names, &found) } else { self.cards(names, &found) }
    }

    fn counters(&self, name: &CardName, counter: &Counter, expected: u32) -> Checked<()> {
        let card = self.subject(name)?;
        self.same(expected, self.game.counters(card, counter)).map_err(|mut failure| {
            if self.game.zone(card) == Zone::Discard {
                failure.found += &format!(", since {name} is in the discard pile");
            }
            failure
        })
    }
}
