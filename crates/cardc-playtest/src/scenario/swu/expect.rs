//! The `expect` lines.

use cardc_formats::scenario::CardName;
use cardc_formats::scenario::swu::{Expect, Fact, Fixture, Item, Player, Winner, Zone};
use cardc_interp::{CardId, Seat};
use cardc_ir::swu::Swu;
use cardc_swu::Outcome;

use super::{Checked, Failure, terms};
use crate::names::fold;
use crate::scenario::check::{Check, list};

impl Check<'_, Swu> {
    pub fn expectation(&self, expect: &Expect) -> Checked<()> {
        let game = self.game;
        match expect {
            Expect::Fact(fact) => self.fact(fact),
            Expect::Count(player, zone, count) => {
                let found = self.content(*player, *zone);
                self.same(*count as usize, found.len()).map_err(|mut failure| {
                    failure.found += &format!(": {}", self.with_blanks(&found));
                    failure
                })
            }
            Expect::Power(name, power) => self.of_card(name, |id| self.same(*power, game.stats(id).power)),
            Expect::Hp(name, hp) => self.of_card(name, |id| self.same(*hp, game.stats(id).hp)),
            Expect::Keywords(name, keywords) => self.of_card(name, |id| self.keywords(id, keywords)),
            Expect::Controller(name, player) => self.of_card(name, |id| self.player(*player, game.controller(id))),
            Expect::Zone(name, zone) => self.same(zone.name(), terms::zone(game.position(self.subject(name)?)).name()),
            Expect::Winner(winner) => {
                let found = match game.outcome() {
                    Some(Outcome::Won(seat)) => Winner::Player(terms::player(*seat)),
                    Some(Outcome::Draw) => Winner::Draw,
                    Some(Outcome::EndlessLoop(_)) | None => Winner::None,
                };
                self.same(winner.name(), found.name())
            }
        }
    }

    fn fact(&self, fact: &Fact) -> Checked<()> {
        let game = self.game;
        match fact {
            Fact::Phase(phase) => self.same(phase.name(), terms::phase(game.step()).name()),
            Fact::Initiative(player) => self.player(*player, game.initiative()),
            Fact::Active(player) => self.player(*player, game.active()),
            Fact::Fixture(fixture, name) => {
                let found = match *fixture {
                    Fixture::Base(player) => Some(game.base(terms::seat(player))),
                    Fixture::Leader(player) => game.leader(terms::seat(player)),
                };
                self.cards(std::slice::from_ref(name), found.as_slice())
            }
            Fact::Zone(player, zone, items) => self.zone(&self.content(*player, *zone), items, *zone == Zone::Deck),
            Fact::ReadyResources(player, count) => self.same(*count, game.ready_resources(terms::seat(*player))),
            Fact::Damage(name, amount) => self.of_card(name, |id| self.same(*amount, game.damage(id))),
            Fact::Exhausted(name, is_so) => self.of_card(name, |id| self.yes_or_no(*is_so, game.is_exhausted(id))),
            Fact::Upgrades(name, names) => self.of_card(name, |id| self.cards(names, &game.upgrades(id))),
            Fact::Captives(name, names) => self.of_card(name, |id| self.cards(names, &game.captured(id))),
            Fact::Owner(name, player) => self.player(*player, game.owner(self.subject(name)?)),
        }
    }

    /// A failure says where the card is, if it is not in play.
    fn of_card(&self, name: &CardName, check: impl FnOnce(CardId) -> Checked<()>) -> Checked<()> {
        let id = self.subject(name)?;
        check(id).map_err(|mut failure| {
            let position = self.game.position(id);
            if !position.is_face_up() {
                failure.found += &format!(", since the zone of {name} is \"{}\"", terms::zone(position).name());
            }
            failure
        })
    }

    fn player(&self, expected: Player, found: Seat) -> Checked<()> {
        self.same(expected.name(), terms::player(found).name())
    }

    fn content(&self, player: Player, zone: Zone) -> Vec<CardId> {
        terms::position(zone).map_or(Vec::new(), |position| self.game.cards_in(terms::seat(player), position))
    }

    fn zone(&self, found: &[CardId], items: &[Item], is_ordered: bool) -> Checked<()> {
        let (mut names, mut wanted) = (Vec::new(), Vec::new());
        for item in items {
            match item {
                Item::Card(name) if self.cast.card(name) != Some(self.game.library().blank()) => {
                    names.push(name.clone());
                    wanted.push(false);
                }
                Item::Card(_) => wanted.push(true),
                // One too many is enough to fail.
                Item::Blanks(count) => wanted.extend(std::iter::repeat_n(true, (*count as usize).min(found.len() + 1))),
            }
        }
        let named: Vec<CardId> = found.iter().copied().filter(|&id| !self.is_blank(id)).collect();
        let holds = if is_ordered {
            found.iter().map(|&id| self.is_blank(id)).eq(wanted) && self.cards_in_order(&names, &named).is_ok()
        } else {
            found.len() == wanted.len() && self.cards(&names, &named).is_ok()
        };
        let written = items.iter().map(|item| match item {
            Item::Card(name) => name.to_string(),
            Item::Blanks(count) => blanks(*count as usize),
        });
        if holds { Ok(()) } else { Err(Failure::at(self.line, list(written), self.with_blanks(found))) }
    }

    fn with_blanks(&self, cards: &[CardId]) -> String {
        let runs = cards.chunk_by(|&a, &b| self.is_blank(a) && self.is_blank(b));
        list(
            runs.map(
                |run| if self.is_blank(run[0]) { blanks(run.len()) } else { self.cast.name_of(self.game, run[0]) },
            ),
        )
    }

    fn is_blank(&self, id: CardId) -> bool {
        self.game.card_index(id) == self.game.library().blank()
    }

    fn keywords(&self, id: CardId, expected: &[(String, Option<i32>)]) -> Checked<()> {
        let sorted = |keywords: Vec<(&str, Option<i32>)>| {
            let text = |(name, number): (&str, Option<i32>)| number.map_or(name.to_owned(), |n| format!("{name} {n}"));
            let mut texts: Vec<String> = keywords.into_iter().map(text).collect();
            texts.sort_by_key(|text| fold(text));
            if texts.is_empty() { "no keywords".to_owned() } else { texts.join(", ") }
        };
        let expected = sorted(expected.iter().map(|(name, number)| (name.as_str(), *number)).collect());
        let found = sorted(self.game.keywords(id).iter().map(|(name, number)| (&**name, *number)).collect());
        if fold(&expected) == fold(&found) { Ok(()) } else { Err(Failure::at(self.line, expected, found)) }
    }
}

fn blanks(count: usize) -> String {
    if count == 1 { "1 blank".to_owned() } else { format!("{count} blanks") }
}
